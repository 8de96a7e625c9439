//! The sparse backend: the sweep for states that no diagram describes well, as on a graph that is
//! not planar, or where a bound leaves only a few of them alive.
//!
//! Each state is packed into a few words, its *key*. Take the paths from a to c on the triangle
//! abc, with at most one edge. The first step is a's turn:
//!
//! ```text
//!     key                     terms       the problem's outlook
//!     the path has reached b  x           one edge more, at least: dropped
//!     the path is complete    x           no more: kept
//! ```
//!
//! A state holds its ways as *terms*, one for each value so far of a statistic, so the rules and the
//! outlook are asked once for all of them. Further statistics are [`counter`]s in the key.
//!
//! 1. [`states`]: a problem states its steps on keys. Any problem of the diagrams can be [`packed`].
//! 2. [`layer`]: the [`record`]s after a step lie in shards, and a [`table`] adds up each shard.
//! 3. [`step`]: threads take the shards in turn, and write the next layer as they free this one.
//! 4. [`total`] runs the steps, [`saved`] on the way. For an optimum it starts at the best conceivable
//!    value, and widens.
//! 5. [`ways`] goes back through the layers for listings, samples and marginals, and [`beams`]
//!    sample them for an [`estimate`]. A strip is [`tabulated`], which gives it to the diagrams' transfer matrix.
//!
//! Time is proportional to the states that can be reached × steps, and memory to the records of one
//! layer.

mod beams;
mod counter;
mod estimate;
mod layer;
mod packed;
mod record;
mod saved;
mod states;
mod step;
mod table;
mod tabulated;
mod total;
mod ways;

use std::sync::Arc;

use dashu_int::UBig;

use super::counts::Arithmetic;
use super::measure::{Effects, Measure};
use super::probe::probe_states;
use super::problem::{Label, StepId};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::memory::Reservation;
use crate::number::Float;
use counter::Counter;
use layer::{Layer, Writer};
pub(crate) use packed::Packed;
use record::{Format, Terms};
pub(crate) use states::{Field, Outlook, Successors, WholeStates};
use step::Step;
pub(crate) use tabulated::Tabulated;
pub(super) use total::Attempt;
pub(crate) use ways::Ways;

/// A problem on a board, and a question about it, ready to sweep.
pub(crate) struct Sparse {
    rules: Arc<dyn WholeStates>,
    steps: Vec<StepId>,
    measure: Measure,
    /// The words of a key that are the problem's. Each of the `counters` has one more.
    width: usize,
    counters: Vec<Counter>,
    /// The statistic that tells a state's terms apart.
    degree: Option<Counter>,
    /// The key before the first step, unless it is dead already.
    start: Option<Vec<u64>>,
    control: Control,
    _reservation: Reservation,
}

impl Sparse {
    /// For a total or its estimate.
    pub(crate) fn for_totals(
        rules: Arc<dyn WholeStates>,
        measure: &Measure,
        control: &Control,
    ) -> Result<Self> {
        Self::new(rules, measure, true, control)
    }

    /// For single solutions and marginals, which need a state to have one term.
    pub(crate) fn for_solutions(
        rules: Arc<dyn WholeStates>,
        measure: &Measure,
        control: &Control,
    ) -> Result<Self> {
        Self::new(rules, measure, false, control)
    }

    fn new(
        rules: Arc<dyn WholeStates>,
        measure: &Measure,
        has_many_terms: bool,
        control: &Control,
    ) -> Result<Self> {
        let steps = rules.schedule().head.clone();
        let mut counted = measure.counted();
        // What is bounded prunes, so it comes first.
        counted.sort_by_key(|&statistic| *measure.range(statistic).end());
        let bytes =
            steps.len() * (size_of::<StepId>() + (counted.len() + 1) * size_of::<[i64; 2]>());
        let _reservation = control.reserve(bytes as u64, "the steps")?;
        let counter = |statistic| {
            let is_shown = measure.by.contains(&statistic);
            Counter::new(&*rules, (statistic, 1), measure.range(statistic), is_shown)
        };
        let degree = match measure.optimum {
            Some((statistic, extreme)) => {
                let sign = extreme.sign();
                let mut cost =
                    Counter::new(&*rules, (statistic, sign), measure.range(statistic), true);
                // A state keeps only its cheapest ways, so a least cost needs a counter of its own.
                if cost.range[0] == i64::MIN && !measure.by.contains(&statistic) {
                    counted.retain(|&other| other != statistic);
                }
                // It has a ceiling in every attempt.
                cost.range = [i64::MIN, cost.range[1].min(i64::MAX - 1)];
                Some(cost)
            }
            None => (has_many_terms && !counted.is_empty()).then(|| counter(counted.remove(0))),
        };
        let (counters, state) = (Vec::from_iter(counted.into_iter().map(counter)), rules.start());
        let (width, mut start) = (state.len(), Some(state.clone()));
        for counter in &counters {
            let value = counter.window(&*rules, 0)?.settle(&state, 0);
            start = start.zip(value).map(|(key, value)| [key, vec![value as u64]].concat());
        }
        let (measure, control) = (measure.clone(), control.clone());
        Ok(Self { rules, steps, measure, width, counters, degree, start, control, _reservation })
    }

    fn format(&self, arithmetic: Arithmetic) -> Format {
        let terms = match (&self.degree, self.measure.optimum) {
            (None, _) => Terms::Plain,
            (_, Some(_)) => Terms::Cheapest,
            _ => Terms::All,
        };
        let limbs = if arithmetic == Arithmetic::Rounded { Float::WORDS } else { 1 };
        Format { key: self.width + self.counters.len(), limbs, terms, arithmetic }
    }

    fn effects(&self, position: usize) -> Effects {
        let (rules, step) = (&*self.rules, self.steps[position]);
        self.measure.effects_of(|statistic| rules.gains(step, statistic), rules.local(step))
    }

    /// What exact counts are multiplied by, over all the steps.
    fn denominator(&self) -> UBig {
        let positions = (0..self.steps.len()).filter(|_| self.measure.is_weighed());
        positions.map(|position| self.effects(position).denominator).product()
    }

    fn first_layer(&self, arithmetic: Arithmetic) -> Result<Layer> {
        let (format, mut writer) = (self.format(arithmetic), Writer::new(0, &self.control)?);
        if let Some(key) = &self.start {
            let term = match arithmetic {
                Arithmetic::Rounded => [&[0], &Float::ONE.words()[..]].concat(),
                _ => vec![0, u64::from(arithmetic != Arithmetic::Modulo(1))],
            };
            writer.push(format, key, &term[term.len() - format.term()..], 0)?;
        }
        Ok(Layer::new(0, format, 0.0, vec![writer]))
    }

    fn report(&self, layer: &Layer, states: u64) -> Result<()> {
        self.control.report("steps", layer.position as u64, self.steps.len() as u64, states)
    }

    /// As [`probe`](super::probe()), within the ranges of a question that has no optimum.
    pub(crate) fn probe(&self, each: impl FnMut(&[Label]) -> Result<bool>) -> Result<bool> {
        let Some(start) = self.start.clone() else { return Ok(true) };
        let mut next = Successors::new(start.len());
        let successors = |position, key: &[u64]| {
            Step::new(self, position)?.successors(key, &mut next);
            let mut found = Vec::from_iter(next.iter().map(|(label, key)| (label, key.to_vec())));
            found.sort_by_key(|&(label, _)| label);
            Ok(found)
        };
        let may_end = |key: &[u64]| self.rules.may_end(&key[..self.width]);
        probe_states((start, self.steps.len()), successors, may_end, &self.control, each)
    }
}
