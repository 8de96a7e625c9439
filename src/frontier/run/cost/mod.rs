//! What a sweep will take, found from its diagrams alone: the [`work`] of a pass, the [`typical`] length
//! of its counts, and their [`layout`].

mod layout;
mod typical;
mod work;

use super::{Goal, Sweep};
use crate::base::control::Control;
use crate::base::costs;
use crate::base::error::Result;
use crate::base::forecast::{Cost, Doubt};
use crate::frontier::counts::{Arithmetic, MOST_ROUNDINGS};
use crate::frontier::measure::Precision;
use crate::frontier::trellis::Trellis;
use crate::number::Float;
use layout::Layout;
use typical::Typical;

/// Fusing and planning need this many more bytes for each byte of the diagrams.
const PLAN_BYTES_PER_DIAGRAM_BYTE: f64 = 1.0;

/// With the room that a sum keeps to grow, and the choices that a walk does not meet.
const BYTES_PER_MARGINAL_BIT: f64 = 0.2;

/// A count takes about this share of the roundings that its diagrams allow.
const USED_ROUNDINGS: f64 = 0.68;

/// What is done with a trellis.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Run {
    Total,
    /// One front along a strip, which is read after each lap.
    Terms,
    Marginals,
    /// This many, in this many batches.
    Samples(u64, u64),
}

impl Trellis {
    /// The cost of a run under the budget of `counting`. The work of finding it out is charged to
    /// `control`. It reads no clock.
    pub(crate) fn cost(
        &self,
        (run, laps): (Run, u64),
        goal: &Goal,
        counting: &Control,
        control: &Control,
    ) -> Result<Cost> {
        let (arithmetic, measure) = (self.arithmetic(goal.modulus), &self.weighing.measure);
        let mut sweep = match run {
            Run::Total | Run::Terms => Sweep::fused(self, laps, &[], control)?,
            Run::Marginals => Sweep::for_marginals(self, arithmetic, control)?,
            Run::Samples(..) => Sweep::stepwise(self, control)?,
        };
        let (work, is_exact) = (sweep.work()?, arithmetic == Arithmetic::Exact);
        let typical = match is_exact || measure.degree.is_some() {
            true => self.typical(laps, control)?,
            false => Typical::default(),
        };
        let typical = Typical { bits: if is_exact { typical.bits } else { 0.0 }, ..typical };
        // Each of two fronts has half of the roundings, and goes on in floats after those.
        let fronts = if run == Run::Total && measure.by.is_empty() { 2.0 } else { 1.0 };
        let in_doubles = fronts / 2.0 * MOST_ROUNDINGS as f64 / work.roundings;
        let in_floats = match measure.precision {
            Precision::Exact => 0.0,
            Precision::Quick => (1.0 - in_doubles / USED_ROUNDINGS).max(0.0),
            Precision::Wide => 1.0,
        };
        sweep.control = counting;
        let mut format = sweep.format(arithmetic);
        format.limbs = if in_floats > 0.0 { Float::WORDS } else { format.limbs };
        let Layout { bytes, limbs, passes } = sweep.layout(run, format, typical, goal);
        let slowdown = match (measure.is_weighed(), measure.optimum.is_some()) {
            _ if in_floats > 0.0 => {
                (costs::SLOWDOWN_BY_WEIGHTS + in_floats * costs::SLOWDOWN_BY_FLOATS) / limbs
            }
            (false, false) => 1.0,
            (true, false) => costs::SLOWDOWN_BY_WEIGHTS,
            (false, true) if limbs <= 2.0 => costs::SLOWDOWN_BY_COSTS,
            (_, true) => costs::SLOWDOWN_BY_BOTH,
        };
        // Counts grow along the way, but a residue has all its limbs from the start.
        let words =
            work.additions * ((format.limbs as f64 + limbs) / 2.0).powf(costs::LIMB_EXPONENT);
        let shared = passes * words * slowdown / costs::SWEPT_WORDS_PER_SECOND
            + bytes * costs::SECONDS_PER_FRESH_BYTE;
        let strides: f64 = sweep.uses.iter().map(|&uses| uses as f64).sum();
        let (plans, samples) = match run {
            Run::Total | Run::Terms => (1.0, 0),
            Run::Marginals => (3.0, 0),
            Run::Samples(how_many, _) => (2.0, how_many),
        };
        let walked_step = self.problem.start().len() as f64 * costs::SECONDS_PER_WALKED_LEVEL
            + limbs * costs::SECONDS_PER_WALKED_LIMB;
        // Each marginal is about as long as the count.
        let marginals = if run == Run::Marginals { typical.choices } else { 0.0 };
        // Only the count shows how long the numbers of the best ways are, and when doubles widen.
        let is_guessed = (is_exact && measure.optimum.is_some())
            || (measure.precision == Precision::Quick && in_doubles < 1.0);
        Ok(Cost {
            states: self.most_states(),
            bytes: bytes
                + marginals * typical.bits * BYTES_PER_MARGINAL_BIT
                + self.sets.bytes() as f64 * (1.0 + PLAN_BYTES_PER_DIAGRAM_BYTE),
            seconds: shared / sweep.gain(run, limbs)
                + passes * strides * costs::SECONDS_PER_STRIDE
                + plans * work.links * costs::SECONDS_PER_LINK
                + marginals * costs::PRODUCTS_PER_DECIMAL * costs::long_product(typical.bits)
                + samples as f64 * strides * walked_step,
            doubt: Doubt::extrapolation(4.0, 3.0).filter(|_| is_guessed),
        })
    }
}

impl Sweep<'_> {
    /// By how much threads or the cache speed up a run whose counts have these `limbs`.
    fn gain(&self, run: Run, limbs: f64) -> f64 {
        if self.most_states as f64 * limbs >= self.control.tuning.fewest_parallel_words as f64 {
            return self.control.gain(usize::MAX);
        }
        let has_two_fronts =
            run == Run::Total && self.runs_side_by_side() && self.mirror().is_none();
        self.control.gain(1 + usize::from(has_two_fronts)) * costs::CACHE_GAIN
    }
}
