//! From a trellis to its answer, in the quickest way that fits: from both ends, from one, in shards,
//! or modulo one prime after another.

use super::Sweep;
use super::passes::Meeting;
use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result};
use crate::frontier::checkpoint::{Checkpoint, SavedSweep};
use crate::frontier::counts::{Arithmetic, MOST_ROUNDINGS};
use crate::frontier::measure::{Distribution, divided};
use crate::frontier::shards::Scratch;
use crate::frontier::trellis::{HEAD, LAP, TAIL, Trellis};
use crate::number::Modulus;

/// What a count asks of each of its sweeps.
#[derive(Default)]
pub(crate) struct Goal {
    pub(crate) modulus: Option<Modulus>,
    /// There are fewer solutions than 2 to this power.
    pub(crate) most_bits: u64,
    pub(crate) checkpoint: Option<Checkpoint>,
    pub(crate) scratch: Option<Scratch>,
    /// The roundings to doubles that earlier factors of the same product may have had.
    pub(crate) roundings: u64,
    /// If those are past a limit, the statistic can still be a level of the states.
    pub(crate) has_tried_polynomials: bool,
}

impl Trellis {
    pub(in crate::frontier) fn arithmetic(&self, modulus: Option<Modulus>) -> Arithmetic {
        Arithmetic::new(modulus, &self.weighing.measure)
    }

    /// The answer for this many laps, or numbers congruent to it.
    pub(crate) fn total(
        &self,
        laps: u64,
        goal: &mut Goal,
        control: &Control,
    ) -> Result<Distribution> {
        Ok(divided(self.multiplied_total(laps, goal, control)?, &self.denominator(laps)))
    }

    fn multiplied_total(
        &self,
        laps: u64,
        goal: &mut Goal,
        control: &Control,
    ) -> Result<Distribution> {
        // A short sweep leaves most of them to the other factors.
        let plenty = self.length(laps).saturating_add(16).saturating_mul(4 * (self.fan_in + 1));
        let most_roundings = plenty.min(MOST_ROUNDINGS - goal.roundings);
        goal.roundings = (goal.roundings + most_roundings + 32).min(MOST_ROUNDINGS);
        let (arithmetic, bits) = (self.arithmetic(goal.modulus), self.most_bits(laps, goal));
        let begin = |checkpoint| SavedSweep::begin(checkpoint, self, laps, arithmetic);
        let mut saved = goal.checkpoint.as_mut().map(begin).transpose()?;
        if let Some(answer) = saved.as_ref().and_then(|saved| saved.finished(arithmetic)) {
            return Ok(answer);
        }
        let stops = saved.as_ref().map_or(Vec::new(), SavedSweep::positions);
        let sweep = Sweep { most_roundings, ..Sweep::fused(self, laps, &stops, control)? };
        if self.weighing.measure.degree.is_some() {
            goal.has_tried_polynomials = true;
            return sweep.by_degree(arithmetic, bits);
        }
        let (scratch, mut saved) = (goal.scratch.as_ref(), saved.as_mut());
        if saved.as_ref().is_none_or(|saved| saved.primes_begun(arithmetic).is_empty()) {
            let mut meetings = sweep.meetings(arithmetic, bits);
            if meetings.is_empty() && !stops.is_empty() {
                meetings.push(Meeting::End);
            }
            if let Some(answer) =
                sweep.first_to_fit(arithmetic, &meetings, scratch, saved.as_deref_mut())?
            {
                return Ok(answer);
            }
        }
        if arithmetic == Arithmetic::Rounded {
            return Err(Error::limit(
                "out of memory for the counts, which take 16 bytes a state or more as decimals",
            ));
        }
        sweep.by_primes(arithmetic, bits, scratch, saved)
    }

    /// The size of every exact answer is below 2 to this power, with a bit to spare for its sign.
    pub(super) fn most_bits(&self, laps: u64, goal: &Goal) -> u64 {
        let measure = &self.weighing.measure;
        let [head, lap, tail] = [HEAD, LAP, TAIL].map(|section| {
            let steps = (0..self.sections[section].len()).filter(|_| measure.is_weighed());
            steps.map(|index| self.effects((section, index)).bits()).sum::<f64>()
        });
        // The answer for half a board has the weights of both halves.
        let halves = if self.problem.schedule().mirror.is_some() { 2.0 } else { 1.0 };
        let weights = (halves * (head + lap * laps as f64 + tail)).ceil() as u64;
        goal.most_bits.saturating_add(weights).saturating_add(measure.has_negative_weight().into())
    }
}

impl Sweep<'_> {
    /// One pass, by the first of these meetings that fits, or else in shards. `None` if nothing fits,
    /// and the arithmetic is too wide for shards.
    pub(super) fn first_to_fit(
        &self,
        arithmetic: Arithmetic,
        meetings: &[Meeting],
        scratch: Option<&Scratch>,
        mut saved: Option<&mut SavedSweep>,
    ) -> Result<Option<Distribution>> {
        let is_for_shards = saved.as_ref().is_some_and(|saved| saved.is_in_shards(arithmetic))
            || self.are_shards_quicker(arithmetic);
        for &meeting in meetings.iter().filter(|_| !is_for_shards) {
            match self.pass(arithmetic, meeting, saved.as_deref_mut()) {
                Err(error) if error.kind() == ErrorKind::Limit => {
                    // Primes would start again, and overwrite work that the file holds.
                    let holds_work = saved.as_ref().is_some_and(|saved| saved.needs_its_memory());
                    if holds_work
                        && arithmetic.narrow().is_none()
                        && Some(&meeting) == meetings.last()
                    {
                        return Err(
                            error.hint("the checkpoint needs the {memory} that it began with")
                        );
                    }
                }
                answer => return answer.map(Some),
            }
        }
        arithmetic.narrow().map(|modulus| self.pass_in_shards(modulus, scratch, saved)).transpose()
    }

    /// The meetings that are worth a try, quickest first.
    pub(super) fn meetings(&self, arithmetic: Arithmetic, bits: u64) -> Vec<Meeting> {
        let is_exact = arithmetic == Arithmetic::Exact;
        // The bound is for all solutions, and the best ones are often very few.
        let is_long = is_exact && self.trellis.weighing.measure.optimum.is_none();
        let limbs = if is_long { bits.div_ceil(self.format(arithmetic).radix().into()) } else { 1 };
        // The bound on a count can be twice its size, so half of these words must fit.
        let may_fit = |words: u64| {
            self.control
                .reserve(words.saturating_mul(4).saturating_mul(self.most_states as u64), "")
                .is_ok()
        };
        // Each half has half the limbs, and a third array waits for the second half.
        let halves = self.trellis.weighing.measure.by.is_empty() && may_fit(3 * limbs.div_ceil(2));
        let whole = !is_exact || (self.mirror().is_none() && may_fit(2 * limbs));
        [(halves, Meeting::Middle), (whole, Meeting::End)]
            .into_iter()
            .filter(|way| way.0)
            .map(|way| way.1)
            .collect()
    }
}
