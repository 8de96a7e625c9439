//! From the first layer to the answer.
//!
//! An optimum takes several *attempts*, each of which drops what would cost more than its ceiling.
//! The first that has a solution has all the best ones. The ceiling rises by steps that are meant
//! to double the work, so the failed attempts together cost about as much as the last.

use serde::{Deserialize, Serialize};

use super::Sparse;
use super::layer::Layer;
use super::step::{Gate, Sieve, Step};
use crate::base::error::Result;
use crate::frontier::counts::Arithmetic;
use crate::frontier::measure::{Distribution, divided};
use crate::frontier::run::Goal;

#[derive(Clone, Copy, Deserialize, Serialize)]
pub(in crate::frontier) struct Attempt {
    pub(super) ceiling: i64,
    /// The least ceiling that would have kept one more state.
    missed: i64,
    /// How far the ceiling rose for this attempt.
    rise: i64,
    /// The states met so far, and in the whole attempt before.
    work: u64,
    earlier_work: u64,
}

impl Attempt {
    /// It drops the start, which shows where to begin.
    pub(super) const FIRST: Self =
        Self { ceiling: i64::MIN, missed: i64::MAX, rise: 1, work: 0, earlier_work: 0 };

    pub(super) fn work(&self) -> u64 {
        self.work
    }

    pub(super) fn add_work(&mut self, states: u64) {
        self.work = self.work.saturating_add(states);
    }

    /// The one after this has failed, unless its ceiling was not the reason.
    pub(super) fn next(self) -> Option<Self> {
        let has_doubled = self.work / 2 >= self.earlier_work;
        let rise = if has_doubled { self.rise } else { self.rise.saturating_mul(2) };
        let ceiling = self.missed.max(self.ceiling.saturating_add(rise));
        let rise = if self.work == 0 { 1 } else { ceiling.saturating_sub(self.ceiling) };
        (self.missed < i64::MAX).then_some(Self {
            ceiling,
            rise,
            earlier_work: self.work,
            ..Self::FIRST
        })
    }
}

impl Sparse {
    /// The answer, or numbers congruent to it.
    pub(crate) fn total(&self, goal: &mut Goal) -> Result<Distribution> {
        Ok(divided(self.multiplied_total(goal)?, &self.denominator()))
    }

    fn multiplied_total(&self, goal: &mut Goal) -> Result<Distribution> {
        let arithmetic = Arithmetic::new(goal.modulus, &self.measure);
        let mut restored = None;
        if let Some(checkpoint) = &goal.checkpoint {
            let key = self.measure.by.len() + usize::from(self.measure.optimum.is_some());
            if let Some(answer) = checkpoint.sparse_answer(key, arithmetic)? {
                return Ok(answer);
            }
            restored = self.restore(arithmetic, checkpoint)?;
        }
        let begin = |attempt| self.first_layer(arithmetic).map(|layer| (attempt, layer));
        let (mut attempt, mut layer) = restored.map_or_else(|| begin(Attempt::FIRST), Ok)?;
        let answer = loop {
            while !self.is_over(&layer) {
                layer = match &mut goal.checkpoint {
                    Some(checkpoint) => self.advance_saving(layer, &mut attempt, checkpoint)?,
                    None => self.advance(layer, &mut attempt, None)?,
                };
            }
            let answer = self.answer(layer, &mut attempt)?;
            match attempt.next().filter(|_| answer.is_empty()) {
                Some(next) => (attempt, layer) = begin(next)?,
                None => break answer,
            }
        };
        goal.checkpoint.iter_mut().try_for_each(|checkpoint| checkpoint.finish_layers(&answer))?;
        Ok(answer)
    }

    pub(super) fn is_over(&self, layer: &Layer) -> bool {
        layer.position == self.steps.len() || layer.records == 0
    }

    pub(super) fn advance(
        &self,
        layer: Layer,
        attempt: &mut Attempt,
        sieve: Option<Sieve>,
    ) -> Result<Layer> {
        let (layer, tally) =
            Step::new(self, layer.position)?.advance(layer, attempt.ceiling, sieve)?;
        self.report(&layer, tally.states)?;
        attempt.add_work(tally.states);
        attempt.missed = attempt.missed.min(tally.missed);
        Ok(layer)
    }

    /// Adds up the solutions in a layer that is over.
    pub(super) fn answer(&self, layer: Layer, attempt: &mut Attempt) -> Result<Distribution> {
        let (format, gate) =
            (layer.format.holding(layer.bits), Gate::new(self, layer.position, attempt.ceiling)?);
        let parts = layer.read(
            format,
            &self.control,
            &|| Ok((Distribution::new(), i64::MAX)),
            &|(answer, missed), _, table| {
                table.for_each(format, |key, terms| {
                    if self.rules.may_end(&key[..self.width]) {
                        for term in gate.pass(format, key, terms, missed).chunks(format.term()) {
                            let (degree, count) = format.value(term);
                            *answer.entry(self.row(key, degree)).or_default() += count;
                        }
                    }
                    Ok(())
                })
            },
        )?;
        let mut answer = Distribution::new();
        for (part, missed) in parts {
            part.into_iter().for_each(|(row, count)| *answer.entry(row).or_default() += count);
            attempt.missed = attempt.missed.min(missed);
        }
        self.measure.keep_best(&mut answer);
        Ok(answer)
    }

    /// The key in a distribution of the solutions that end in this term.
    fn row(&self, key: &[u64], degree: i64) -> Vec<i64> {
        let degree = self.degree.as_ref().map_or(0, |counter| counter.sign * degree);
        let value = |&statistic: &usize| {
            let place = self.counters.iter().position(|counter| counter.statistic == statistic);
            place.map_or(degree, |place| key[self.width + place] as i64)
        };
        let optimum = self.measure.optimum.map(|_| degree);
        optimum.into_iter().chain(self.measure.by.iter().map(value)).collect()
    }
}
