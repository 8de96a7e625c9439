//! Running counts along a trellis, and every answer that comes of it.

mod by_degree;
mod cost;
mod in_shards;
mod marginals;
mod passes;
mod primes;
mod total;
mod walk;
mod ways;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use dashu_int::IBig;

use super::counts::{Arithmetic, Counts, Format, MOST_ROUNDINGS};
use super::measure::Effects;
use super::plan::{Direction, Layout, Plan};
use super::sets::{Meter, most_paths};
use super::trellis::{LAP, Stride, Strides, Trellis};
use crate::base::control::Control;
use crate::base::error::{Error, Result};
pub(crate) use cost::Run;
pub(super) use in_shards::NarrowFront;
pub(crate) use total::Goal;
pub(crate) use walk::Sampler;

/// A plan that is run this often repays counting its additions.
const LEAST_COUNTED_USES: u64 = 4;

/// Counts on their way along a sweep: forward, the ways from the start to each state, and backward,
/// the ways from each state to an end.
pub(super) struct Front {
    pub(super) direction: Direction,
    /// The steps between the start and these counts.
    pub(super) position: u64,
    pub(super) counts: Counts,
}

impl Front {
    fn copy(&self, control: &Control) -> Result<Self> {
        Ok(Self { counts: self.counts.copy(control)?, ..*self })
    }
}

/// A trellis with a number of laps, ready to run.
pub(super) struct Sweep<'a> {
    pub(super) trellis: &'a Trellis,
    pub(super) control: &'a Control,
    laps: u64,
    strides: Strides,
    /// For each stride, how often it is run, and the plans kept for running it again.
    uses: Vec<u64>,
    plans: Vec<[OnceLock<Arc<Plan>>; 2]>,
    /// For each stride, what its tags do, if that is the same wherever it is run.
    effects: Vec<OnceLock<Effects>>,
    /// Its share of the roundings that an answer may have.
    most_roundings: u64,
    /// Between strides.
    most_states: usize,
    steps_done: AtomicU64,
}

impl<'a> Sweep<'a> {
    /// A sweep whose fronts can stand at the ends of its sections, and at these `stops`.
    pub(super) fn fused(
        trellis: &'a Trellis,
        laps: u64,
        stops: &[u64],
        control: &'a Control,
    ) -> Result<Self> {
        if trellis.length(laps) >> 48 > 0 {
            return Err(Error::limit("the sweep would take more than 2^48 cells"));
        }
        let mirror = trellis.problem.schedule().mirror.map(|position| position as u64);
        let stops: Vec<_> =
            stops.iter().chain(&mirror).map(|&stop| trellis.locate(stop, laps)).collect();
        let strides = Strides::new(
            trellis,
            |section, [_, index]| !stops.contains(&(section, index)),
            control,
        )?;
        Ok(Self::new(trellis, laps, strides, control))
    }

    /// A sweep across a board whose fronts can stand after any step.
    fn stepwise(trellis: &'a Trellis, control: &'a Control) -> Result<Self> {
        Ok(Self::new(trellis, 0, Strides::new(trellis, |_, _| false, control)?, control))
    }

    fn new(trellis: &'a Trellis, laps: u64, strides: Strides, control: &'a Control) -> Self {
        let (mut uses, mut most_states) = (vec![0; strides.distinct.len()], 1);
        for (section, list) in strides.sections.iter().enumerate() {
            for &(_, index) in list {
                uses[index as usize] += if section == LAP { laps } else { 1 };
                let Stride { old, new, .. } = strides.distinct[index as usize];
                most_states = most_states.max(trellis.sets.size(old)).max(trellis.sets.size(new));
            }
        }
        let (plans, most_states) =
            (uses.iter().map(|_| Default::default()).collect(), most_states as usize);
        Self {
            trellis,
            control,
            laps,
            strides,
            effects: uses.iter().map(|_| OnceLock::new()).collect(),
            most_roundings: MOST_ROUNDINGS,
            uses,
            plans,
            most_states,
            steps_done: AtomicU64::new(0),
        }
    }

    /// The same sweep, with rounded counts as floats from its first step.
    pub(super) fn without_doubles(self) -> Self {
        Self { most_roundings: 0, ..self }
    }

    pub(super) fn length(&self) -> u64 {
        self.trellis.length(self.laps)
    }

    pub(super) fn states_at(&self, position: u64) -> usize {
        self.trellis.sets.size(self.trellis.set_at(position, self.laps)) as usize
    }

    fn rows(&self) -> u64 {
        self.trellis.rows + self.laps * self.trellis.lap_rows
    }

    /// The whole rows in this many steps.
    fn rows_in(&self, steps: u64) -> u64 {
        (u128::from(steps) * u128::from(self.rows()) / u128::from(self.length().max(1))) as u64
    }

    pub(super) fn format(&self, arithmetic: Arithmetic) -> Format {
        let mut format = Format::new(arithmetic, self.strides.growth, &self.trellis.weighing);
        format.most_roundings = self.most_roundings / 2;
        format
    }

    fn has_costs(&self) -> bool {
        self.trellis.weighing.measure.optimum.is_some()
    }

    /// Counts for the states at a position, zero where `values` has none.
    pub(super) fn counts_at(
        &self,
        position: u64,
        arithmetic: Arithmetic,
        values: impl Iterator<Item = (usize, IBig)> + Clone,
    ) -> Result<Counts> {
        Counts::from_values(self.format(arithmetic), self.states_at(position), values, self.control)
    }

    /// A front that has taken no step.
    pub(super) fn start(&self, arithmetic: Arithmetic, direction: Direction) -> Result<Front> {
        if direction == Direction::Backward && self.mirror().is_some() {
            // It has no counts until the forward front passes the mirror.
            let counts = Counts::zeros(self.format(arithmetic), 0, self.control)?;
            return Ok(Front { direction, position: self.length(), counts });
        }
        let (position, ranks) = match direction {
            Direction::Forward => (0, vec![self.trellis.start_rank()]),
            Direction::Backward => {
                (self.length(), self.trellis.ends().map(|(rank, _)| rank).collect())
            }
        };
        let counts =
            self.counts_at(position, arithmetic, ranks.iter().map(|&rank| (rank, IBig::ONE)))?;
        Ok(Front { direction, position, counts })
    }

    /// The stride that has the step at this position, and the positions that it goes from and to.
    fn stride_over(&self, position: u64) -> (usize, [u64; 2]) {
        let (section, index) = self.trellis.locate(position, self.laps);
        let list = &self.strides.sections[section];
        let next = list.partition_point(|&(first, _)| first as usize <= index);
        let end = list
            .get(next)
            .map_or(self.trellis.sections[section].len(), |&(first, _)| first as usize);
        let ((first, stride), base) = (list[next - 1], position - index as u64);
        (stride as usize, [base + u64::from(first), base + end as u64])
    }

    /// The next stride from a position, and where it leads.
    fn stride_from(&self, position: u64, direction: Direction) -> (usize, u64) {
        let (stride, [from, to]) =
            self.stride_over(position - u64::from(direction == Direction::Backward));
        (stride, if direction == Direction::Forward { to } else { from })
    }

    pub(super) fn run(&self, front: &mut Front, goal: u64) -> Result<()> {
        self.run_until(front, goal, &|| false)
    }

    /// Takes strides up to the position `goal`, or until it is time to `pause`. Cancelling leaves
    /// the front after a whole number of them.
    fn run_until(
        &self,
        front: &mut Front,
        goal: u64,
        pause: &(dyn Fn() -> bool + Sync),
    ) -> Result<()> {
        let (control, direction) = (self.control, front.direction);
        let mut ahead = None;
        while front.position != goal {
            let (stride, next) = self.stride_from(front.position, direction);
            let done = self.steps_done.fetch_add(next.abs_diff(front.position), Ordering::Relaxed);
            let states = front.counts.states();
            control.report(
                "rows",
                self.rows_in(done % self.length()),
                self.rows(),
                states as u64,
            )?;
            let plan = ahead.take().map_or_else(|| self.plan(stride, direction), Ok)?;
            let effects = self.effects(front.position.min(next));
            let mut advance = || front.counts.advance((&plan, &effects), self.most_states, control);
            if next == goal || states < control.tuning.fewest_states_to_plan_ahead {
                advance()?;
            } else {
                // A plan that does not fit beside the current one gets another try on its own.
                let plan_ahead = || self.plan(self.stride_from(next, direction).0, direction).ok();
                let (advanced, planned) =
                    control.in_parallel(|| Ok(rayon::join(advance, plan_ahead)))?;
                advanced?;
                ahead = planned;
            }
            front.position = next;
            if pause() {
                break;
            }
        }
        Ok(())
    }

    /// What the tags do in the stride that has the step at this position.
    fn effects(&self, position: u64) -> Cow<'_, Effects> {
        if !self.trellis.weighing.has_effects() {
            return Cow::Borrowed(Effects::none());
        }
        let (stride, [from, to]) = self.stride_over(position);
        let step = self.trellis.step(self.trellis.locate(from, self.laps));
        match self.trellis.problem.local(step) {
            Some(_) => Cow::Owned(self.fused_effects(from..to)),
            None => {
                Cow::Borrowed(self.effects[stride].get_or_init(|| self.fused_effects(from..to)))
            }
        }
    }

    fn fused_effects(&self, positions: Range<u64>) -> Effects {
        let Trellis { problem, weighing, .. } = self.trellis;
        let steps = positions.map(|at| self.trellis.step(self.trellis.locate(at, self.laps)));
        weighing.fused_effects(&**problem, steps.filter(|_| weighing.has_effects()))
    }

    fn plan(&self, index: usize, direction: Direction) -> Result<Arc<Plan>> {
        let (stride, uses) = (&self.strides.distinct[index], self.uses[index]);
        let kept = &self.plans[index][direction as usize];
        if let Some(plan) = kept.get() {
            return Ok(plan.clone());
        }
        let has_degree = self.trellis.weighing.measure.degree.is_some();
        let layout = if has_degree { Layout::Polynomials } else { Layout::Arrays };
        let plan = Arc::new(self.compile(stride, direction, uses, layout)?);
        // A strip's head is run again for each multiple of its first vector, and polynomials for each prime.
        if uses > 1 || self.laps > 0 || has_degree {
            kept.get_or_init(|| plan.clone());
        }
        Ok(plan)
    }

    fn compile(
        &self,
        stride: &Stride,
        direction: Direction,
        uses: u64,
        layout: Layout,
    ) -> Result<Plan> {
        let sets = (self.trellis.sets.diagram(stride.old), self.trellis.sets.diagram(stride.new));
        let mut fan_in = None;
        let links = |meter: &mut Meter| {
            let links = stride.links(self.trellis, meter)?;
            if self.trellis.weighing.measure.is_rounded() {
                fan_in = Some(most_paths(links.iter(), |link| match direction {
                    Direction::Forward => (link.new_edge, link.child, 1),
                    Direction::Backward => (link.old_edge, link.child, 1),
                }));
            }
            Ok(links)
        };
        let mut plan = Plan::new(links, sets, direction, uses, layout, self.control)?;
        // The bound can be many times too high, and floats take four times as long as doubles.
        // A plan that is seldom run is counted only if it would widen them even with half as many steps.
        let most = self.most_roundings * if uses >= LEAST_COUNTED_USES { 1 } else { 2 };
        let may_widen = |bound: u64| most > 0 && bound.saturating_mul(self.length()) > most;
        plan.fan_in = match fan_in {
            Some(bound) if may_widen(bound) && bound <= u32::MAX.into() => {
                Some(plan.most_additions(self.control)?)
            }
            bound => bound,
        };
        Ok(plan)
    }
}
