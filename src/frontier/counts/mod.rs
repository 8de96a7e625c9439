//! One count for each state, in a flat array of words. For an optimum, each state also has the
//! least cost of reaching it, and its count is of the ways at that cost.

mod doubles;
mod format;
mod kernel;
mod products;

use std::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut};
use dashu_int::IBig;
use rayon::prelude::*;

use super::measure::Effects;
use super::plan::{Call, Chunk, Plan};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::memory::Buffer;
use crate::number::{Float, MOST_EXPONENT, Number};
use doubles::Spread;
pub(super) use doubles::{MOST_ROUNDINGS, Rounding};
pub(super) use format::{Arithmetic, Format};
use format::{float, join};
pub(super) use kernel::UNREACHED;
use kernel::{Factors, Kernel, Slices, Target, Written};
pub(super) use products::Products;

const PURPOSE: &str = "the counts of the frontier's states";

/// Room for some counts.
pub(super) struct Arrays {
    pub(super) words: Buffer<i64>,
    /// Lanes of 32 bits, of which a cost takes one or two.
    costs: Option<Buffer<i64>>,
}

impl Arrays {
    pub(super) fn zeros(
        states: usize,
        limbs: usize,
        cost_lanes: usize,
        control: &Control,
    ) -> Result<Self> {
        let words = control.zeros(states.saturating_mul(limbs), PURPOSE)?;
        let costs = || control.zeros(states.saturating_mul(cost_lanes).div_ceil(2), PURPOSE);
        Ok(Self { words, costs: (cost_lanes > 0).then(costs).transpose()? })
    }

    pub(super) fn lanes_mut(&mut self) -> Option<&mut [i32]> {
        self.costs.as_deref_mut().map(cast_slice_mut)
    }
}

pub(super) struct Counts {
    pub(super) format: Format,
    states: usize,
    arrays: Arrays,
    /// Where the next step writes. It is allocated only then.
    spare: Option<Arrays>,
    pub(super) rounding: Rounding,
    spread: Spread,
}

/// A plan, and what its tags do where it is now run.
pub(super) type Move<'a> = (&'a Plan, &'a Effects);

impl Counts {
    pub(super) fn zeros(format: Format, states: usize, control: &Control) -> Result<Self> {
        let arrays = Arrays::zeros(states, format.limbs, format.cost_lanes, control)?;
        Ok(Self::of(format, states, arrays, Rounding::default()))
    }

    fn of(format: Format, states: usize, arrays: Arrays, rounding: Rounding) -> Self {
        Self { format, states, arrays, spare: None, rounding, spread: Spread::EMPTY }
    }

    fn with_spread(self) -> Self {
        let spread = if self.format.has_doubles() { Spread::of(self.words()) } else { self.spread };
        Self { spread, ..self }
    }

    /// Counts with these values at these ranks, at no cost, and with as many limbs as the longest needs.
    pub(super) fn from_values(
        mut format: Format,
        states: usize,
        values: impl Iterator<Item = (usize, IBig)> + Clone,
        control: &Control,
    ) -> Result<Self> {
        if format.arithmetic == Arithmetic::Exact {
            format.limbs = values
                .clone()
                .map(|(_, value)| format.limbs_for(&value))
                .fold(format.limbs, usize::max);
        }
        let mut counts = Self::zeros(format, states, control)?;
        let Self { format, arrays, .. } = &mut counts;
        let mut wide_costs = arrays.costs.as_deref_mut().filter(|_| format.cost_lanes > 1);
        wide_costs.iter_mut().for_each(|costs| costs.fill(UNREACHED));
        for (state, value) in values {
            wide_costs.iter_mut().for_each(|costs| costs[state] = 0);
            let count = &mut arrays.words[state * format.limbs..][..format.limbs];
            let value = format.arithmetic.reduce(value);
            match (format.arithmetic, count) {
                (Arithmetic::Rounded, [word]) => *word = value.to_f64().value().to_bits() as i64,
                (Arithmetic::Rounded, count) => {
                    count.copy_from_slice(cast_slice(&Float::from(&value).words()))
                }
                // The one word of a residue can be longer than a limb.
                (Arithmetic::Modulo(_), [word]) => {
                    *word = value.try_into().expect("the residue fits")
                }
                (_, count) => count
                    .iter_mut()
                    .zip(format.limbs_of(&value))
                    .for_each(|(word, limb)| *word = limb),
            }
            control.proceed()?;
        }
        Ok(counts.with_spread())
    }

    /// Rounded counts from arrays that were saved with these limbs, unless no sweep leaves such.
    pub(super) fn restored_rounded(
        format: Format,
        arrays: Arrays,
        (rounding, limbs): (Rounding, usize),
    ) -> Option<Self> {
        let (format, states) = (Format { limbs, ..format }, arrays.words.len() / limbs);
        let counts = Self::of(format, states, arrays, rounding).with_spread();
        let is_sound = match limbs {
            1 => counts.spread.is_sound(),
            Float::WORDS => counts.words().chunks_exact(limbs).all(|count| float(count).is_sound()),
            _ => false,
        };
        (is_sound && rounding.scale.unsigned_abs() < MOST_EXPONENT as u64).then_some(counts)
    }

    /// Other counts from arrays that were saved with this radix and these limbs.
    pub(super) fn restored(
        format: Format,
        arrays: Arrays,
        (radix, limbs): (u32, usize),
        control: &Control,
    ) -> Result<Self> {
        let states = arrays.words.len() / limbs;
        let is_alike = (radix == format.radix() || limbs == 1)
            && (limbs == format.limbs
                || (format.arithmetic == Arithmetic::Exact && limbs > format.limbs));
        if is_alike && format.headroom == 0 && !format.has_high_word(&arrays.words) {
            return Ok(Self::of(Format { limbs, ..format }, states, arrays, Rounding::default()));
        }
        let value = |count: &[i64]| join(count, radix);
        let values = arrays.words.chunks_exact(limbs).map(value).enumerate();
        let mut counts =
            Self::from_values(Format { cost_lanes: 0, ..format }, states, values, control)?;
        (counts.arrays.costs, counts.format.cost_lanes) = (arrays.costs, format.cost_lanes);
        Ok(counts)
    }

    pub(super) fn copy(&self, control: &Control) -> Result<Self> {
        let mut copy = Self::zeros(self.format, self.states, control)?;
        copy.arrays.words.copy_from_slice(self.words());
        if let Some((copy, lanes)) = copy.arrays.lanes_mut().zip(self.lanes()) {
            copy[..lanes.len()].copy_from_slice(lanes);
        }
        Ok(Self { rounding: self.rounding, spread: self.spread, ..copy })
    }

    pub(super) fn states(&self) -> usize {
        self.states
    }

    pub(super) fn words(&self) -> &[i64] {
        &self.arrays.words[..self.states * self.format.limbs]
    }

    fn words_mut(&mut self) -> &mut [i64] {
        &mut self.arrays.words[..self.states * self.format.limbs]
    }

    /// The lanes of the costs.
    #[inline]
    pub(super) fn lanes(&self) -> Option<&[i32]> {
        Some(&cast_slice(self.arrays.costs.as_ref()?)[..self.states * self.format.cost_lanes])
    }

    /// Zero where no optimum is wanted.
    #[inline]
    pub(super) fn cost(&self, state: usize) -> i64 {
        match &self.arrays.costs {
            None => 0,
            Some(costs) if self.format.cost_lanes == 1 => cast_slice::<_, i32>(costs)[state].into(),
            Some(costs) => costs[state],
        }
    }

    /// For counts that are not rounded.
    pub(super) fn count(&self, state: usize) -> IBig {
        self.format.arithmetic.reduce(join(self.words_of(state..state + 1), self.format.radix()))
    }

    pub(super) fn number(&self, state: usize) -> Number {
        if self.format.arithmetic != Arithmetic::Rounded {
            return Number::whole(self.count(state));
        }
        float(self.words_of(state..state + 1)).shifted(self.rounding.scale).into()
    }

    #[inline(always)]
    fn words_of(&self, states: Range<usize>) -> &[i64] {
        &self.arrays.words[states.start * self.format.limbs..states.end * self.format.limbs]
    }

    pub(super) fn clear(&mut self, state: usize) {
        let limbs = self.format.limbs;
        self.arrays.words[state * limbs..][..limbs].fill(0);
    }

    pub(super) fn is_zero(&self) -> bool {
        (0..self.states).all(|state| self.count(state).is_zero())
    }

    /// Frees what only advancing needs.
    pub(super) fn rest(&mut self) {
        self.spare = None;
    }

    /// Takes one step. If it is cancelled, the counts are as they were. `most_states` is the room
    /// that later steps will need.
    pub(super) fn advance(
        &mut self,
        step: Move,
        most_states: usize,
        control: &Control,
    ) -> Result<()> {
        let Some(factors) = self.factors(step) else {
            return self.widen(control).and_then(|()| self.advance(step, most_states, control));
        };
        let spare = self.spare.take();
        let (next, is_full) = self.fill(step, factors, (spare, most_states), control)?;
        self.spare = Some(std::mem::replace(self, next).arrays);
        if is_full { self.make_room(control) } else { Ok(()) }
    }

    /// The counts after one step, leaving these as they are. They take the arrays of one of the
    /// `spent` counts if they can, since fresh pages cost more than a step does.
    pub(super) fn after(
        &self,
        step: Move,
        spent: &mut Vec<Self>,
        control: &Control,
    ) -> Result<Self> {
        let Some(factors) = self.factors(step) else {
            let mut wide = self.copy(control)?;
            return wide.widen(control).and_then(|()| wide.after(step, spent, control));
        };
        let words = step.0.states() * self.format.limbs;
        spent.sort_by_key(|counts| counts.arrays.words.len());
        let index = spent.iter().position(|counts| counts.arrays.words.len() >= words).unwrap_or(0);
        let spare = (!spent.is_empty()).then(|| spent.remove(index).arrays);
        let (mut next, is_full) = self.fill(step, factors, (spare, step.0.states()), control)?;
        if is_full {
            next.make_room(control)?;
        }
        Ok(next)
    }

    /// The factors of a step, and the rounding after it. `None` if doubles cannot take it.
    fn factors(&self, (plan, effects): Move) -> Option<(Factors, Rounding)> {
        match self.format.factors(&effects.factors) {
            Factors::Floats(factors) if self.format.has_doubles() => {
                let (doubles, scale) = self.spread.scaled(&factors)?;
                // A term's factor is rounded, then its product, and then each sum but the first.
                let roundings = self.rounding.roundings.saturating_add(plan.fan_in? + 1);
                let rounding = Rounding { scale: self.rounding.scale + scale, roundings };
                (roundings <= self.format.most_roundings)
                    .then_some((Factors::Doubles(doubles), rounding))
            }
            factors => Some((factors, self.rounding)),
        }
    }

    /// From doubles to floats.
    fn widen(&mut self, control: &Control) -> Result<()> {
        self.rest();
        let mut words = control.zeros(self.states * Float::WORDS, PURPOSE)?;
        for (new, old) in words.chunks_exact_mut(Float::WORDS).zip(self.words().chunks_exact(1)) {
            new.copy_from_slice(cast_slice(&float(old).words()));
        }
        (self.arrays.words, self.format.limbs) = (words, Float::WORDS);
        Ok(())
    }

    /// The counts after one step, and whether they need more limbs. They are in `spare` if it is
    /// large enough, or else in new arrays with this much `room`.
    fn fill(
        &self,
        (plan, effects): Move,
        (factors, rounding): (Factors, Rounding),
        (spare, room): (Option<Arrays>, usize),
        control: &Control,
    ) -> Result<(Self, bool)> {
        let (format, states) = (&self.format, plan.states());
        let is_large_enough = |spare: &Arrays| {
            spare.words.len() >= states * format.limbs
                && spare
                    .costs
                    .as_ref()
                    .is_none_or(|costs| 2 * costs.len() >= states * format.cost_lanes)
        };
        let new = || Arrays::zeros(room, format.limbs, format.cost_lanes, control);
        let mut spare = spare.filter(is_large_enough).map_or_else(new, Ok)?;

        let source = &Slices { words: self.words(), costs: self.lanes() };
        let (mut words, mut lanes) =
            (&mut *spare.words, spare.costs.as_deref_mut().map(cast_slice_mut));
        let mut parts = plan.chunks.iter().map(|chunk| {
            let states = chunk.states.len();
            let words = words.split_off_mut(..states * format.limbs).expect("there is room");
            let costs =
                lanes.as_mut().and_then(|lanes| lanes.split_off_mut(..states * format.cost_lanes));
            (chunk, Slices { words, costs })
        });
        let fill = |pending: &mut Vec<Call>, (chunk, target): (&Chunk, Target)| {
            let kernel =
                Kernel { plan, chunk, format, factors: &factors, costs: &effects.costs, source };
            control.proceed().map(|()| kernel.fill(target, pending))
        };
        let is_small = states * format.limbs < control.tuning.fewest_parallel_words;
        let Written { is_full, spread } = if is_small || control.thread_count() == 1 {
            let mut pending = Vec::new();
            parts.try_fold(Written::NOTHING, |written, part| {
                fill(&mut pending, part).map(|more| written.with(more))
            })?
        } else {
            let parts: Vec<_> = parts.collect();
            control.in_parallel(|| {
                let filled = parts.into_par_iter().map_init(Vec::new, fill);
                filled.try_reduce(|| Written::NOTHING, |one, other| Ok(one.with(other)))
            })?
        };
        Ok((Self { spread, ..Self::of(*format, states, spare, rounding) }, is_full))
    }

    /// Brings exact counts within their bounds again, by adding limbs.
    fn make_room(&mut self, control: &Control) -> Result<()> {
        // Long counts grow by a share of their length, so that copying them stays cheap.
        let more = 1 + self.format.limbs / 16 + self.format.headroom;
        self.reshape(0..self.format.limbs + more, control)
    }

    /// Keeps these limbs of each count, with zeros past the old ones, and carries.
    fn reshape(&mut self, kept: Range<usize>, control: &Control) -> Result<()> {
        self.rest();
        let format = Format { limbs: kept.len(), ..self.format };
        let room = self.arrays.words.len() / self.format.limbs;
        let mut words = control.zeros(room.saturating_mul(format.limbs), PURPOSE)?;
        let mut is_full = false;
        let old = self.words().chunks_exact(self.format.limbs);
        for (new, old) in words.chunks_exact_mut(format.limbs).zip(old) {
            new.iter_mut().zip(&old[kept.start..]).for_each(|(new, old)| *new = *old);
            is_full |= format.settle(new);
        }
        (self.arrays.words, self.format) = (words, format);
        if is_full { self.make_room(control) } else { Ok(()) }
    }

    /// Divides exact counts by 2^(`limbs` × radix), to within 2^9 each.
    pub(super) fn drop_low_limbs(&mut self, limbs: usize, control: &Control) -> Result<()> {
        self.reshape(limbs..self.format.limbs.max(limbs + 1 + self.format.headroom), control)
    }

    /// Adds the counts of the same states, or one count to all of them.
    pub(super) fn add(&mut self, other: &Self, control: &Control) -> Result<()> {
        if other.format.limbs > self.format.limbs {
            self.reshape(0..other.format.limbs, control)?;
        }
        let format = self.format;
        let others = other.words().chunks_exact(other.format.limbs).cycle();
        for (count, other) in self.words_mut().chunks_exact_mut(format.limbs).zip(others) {
            count.iter_mut().zip(other).for_each(|(sum, word)| *sum += word);
        }
        if format.settle(self.words_mut()) { self.make_room(control) } else { Ok(()) }
    }
}
