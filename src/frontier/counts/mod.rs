//! One count for each state, in a flat array of words. For an optimum, each state also has the
//! least cost of reaching it, and its count is of the ways at that cost.

mod format;
mod kernel;

use std::ops::Range;

use dashu_int::IBig;
use rayon::prelude::*;

use super::plan::{Call, Chunk, Plan};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::memory::Buffer;
use format::join;
pub(super) use format::{Arithmetic, Format, Products};
use kernel::{Kernel, Slices, Target};

const PURPOSE: &str = "the counts of the frontier's states";

/// Room for some counts.
pub(super) struct Arrays {
    pub(super) words: Buffer<i64>,
    pub(super) costs: Option<Buffer<i32>>,
}

impl Arrays {
    pub(super) fn zeros(
        states: usize,
        limbs: usize,
        has_costs: bool,
        control: &Control,
    ) -> Result<Self> {
        let words = control.zeros(states.saturating_mul(limbs), PURPOSE)?;
        Ok(Self { words, costs: has_costs.then(|| control.zeros(states, PURPOSE)).transpose()? })
    }
}

pub(super) struct Counts {
    pub(super) format: Format,
    states: usize,
    arrays: Arrays,
    /// Where the next step writes. It is allocated only then.
    spare: Option<Arrays>,
}

impl Counts {
    pub(super) fn zeros(
        format: Format,
        states: usize,
        has_costs: bool,
        control: &Control,
    ) -> Result<Self> {
        let arrays = Arrays::zeros(states, format.limbs, has_costs, control)?;
        Ok(Self { format, states, arrays, spare: None })
    }

    /// Counts with these values at these ranks, and with as many limbs as the longest needs.
    pub(super) fn from_values(
        mut format: Format,
        states: usize,
        has_costs: bool,
        values: impl Iterator<Item = (usize, IBig)> + Clone,
        control: &Control,
    ) -> Result<Self> {
        if format.arithmetic == Arithmetic::Exact {
            format.limbs = values
                .clone()
                .map(|(_, value)| format.limbs_for(&value))
                .fold(format.limbs, usize::max);
        }
        let mut counts = Self::zeros(format, states, has_costs, control)?;
        let Self { format, arrays, .. } = &mut counts;
        for (state, value) in values {
            let count = &mut arrays.words[state * format.limbs..][..format.limbs];
            let value = format.arithmetic.reduce(value);
            match (format.arithmetic, count) {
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
        Ok(counts)
    }

    /// Counts from arrays that were saved with this radix and these limbs.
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
            return Ok(Self { format: Format { limbs, ..format }, states, arrays, spare: None });
        }
        let value = |count: &[i64]| join(count.iter().map(|&word| word.into()), radix);
        let values = arrays.words.chunks_exact(limbs).map(value).enumerate();
        let mut counts = Self::from_values(format, states, false, values, control)?;
        counts.arrays.costs = arrays.costs;
        Ok(counts)
    }

    pub(super) fn copy(&self, control: &Control) -> Result<Self> {
        let mut copy =
            Self::zeros(self.format.clone(), self.states, self.costs().is_some(), control)?;
        copy.arrays.words.copy_from_slice(self.words());
        if let Some((copy, costs)) = copy.costs_mut().zip(self.costs()) {
            copy.copy_from_slice(costs);
        }
        Ok(copy)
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

    #[inline]
    pub(super) fn costs(&self) -> Option<&[i32]> {
        Some(&self.arrays.costs.as_ref()?[..self.states])
    }

    pub(super) fn costs_mut(&mut self) -> Option<&mut [i32]> {
        Some(&mut self.arrays.costs.as_mut()?[..self.states])
    }

    /// Zero where no optimum is wanted.
    pub(super) fn cost(&self, state: usize) -> i32 {
        self.costs().map_or(0, |costs| costs[state])
    }

    pub(super) fn count(&self, state: usize) -> IBig {
        let words = &self.arrays.words[state * self.format.limbs..][..self.format.limbs];
        let limbs = words.iter().map(|&word| word.into());
        self.format.arithmetic.reduce(join(limbs, self.format.radix()))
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
        plan: &Plan,
        most_states: usize,
        control: &Control,
    ) -> Result<()> {
        let spare = self.spare.take();
        let (next, is_full) = self.fill(plan, spare, most_states, control)?;
        self.spare = Some(std::mem::replace(self, next).arrays);
        if is_full { self.make_room(control) } else { Ok(()) }
    }

    /// The counts after one step, leaving these as they are. They take the arrays of one of the
    /// `spent` counts if they can, since fresh pages cost more than a step does.
    pub(super) fn after(
        &self,
        plan: &Plan,
        spent: &mut Vec<Self>,
        control: &Control,
    ) -> Result<Self> {
        let words = plan.states() * self.format.limbs;
        spent.sort_by_key(|counts| counts.arrays.words.len());
        let index = spent.iter().position(|counts| counts.arrays.words.len() >= words).unwrap_or(0);
        let spare = (!spent.is_empty()).then(|| spent.remove(index).arrays);
        let (mut next, is_full) = self.fill(plan, spare, plan.states(), control)?;
        if is_full {
            next.make_room(control)?;
        }
        Ok(next)
    }

    /// The counts after one step, and whether they need more limbs. They are in `spare` if it is
    /// large enough, or else in new arrays with this much `room`.
    fn fill(
        &self,
        plan: &Plan,
        spare: Option<Arrays>,
        room: usize,
        control: &Control,
    ) -> Result<(Self, bool)> {
        let (format, states) = (&self.format, plan.states());
        let is_large_enough = |spare: &Arrays| {
            spare.words.len() >= states * format.limbs
                && spare.costs.as_ref().is_none_or(|costs| costs.len() >= states)
        };
        let new = || Arrays::zeros(room, format.limbs, self.arrays.costs.is_some(), control);
        let mut spare = spare.filter(is_large_enough).map_or_else(new, Ok)?;

        let source = &Slices { words: self.words(), costs: self.costs() };
        let (mut words, mut costs) = (&mut *spare.words, spare.costs.as_deref_mut());
        let mut parts = plan.chunks.iter().map(|chunk| {
            let words =
                words.split_off_mut(..chunk.states.len() * format.limbs).expect("there is room");
            let costs = costs.as_mut().and_then(|costs| costs.split_off_mut(..chunk.states.len()));
            (chunk, Slices { words, costs })
        });
        let fill = |pending: &mut Vec<Call>, (chunk, target): (&Chunk, Target)| {
            control.proceed().map(|()| Kernel { plan, chunk, format, source }.fill(target, pending))
        };
        let is_small = states * format.limbs < control.tuning.fewest_parallel_words;
        let is_full = if is_small || control.thread_count() == 1 {
            let mut pending = Vec::new();
            parts.try_fold(false, |is_full, part| {
                fill(&mut pending, part).map(|full| full | is_full)
            })?
        } else {
            let parts: Vec<_> = parts.collect();
            control.in_parallel(|| {
                let filled = parts.into_par_iter().map_init(Vec::new, fill);
                filled.try_reduce(|| false, |one, other| Ok(one | other))
            })?
        };
        Ok((Self { format: format.clone(), states, arrays: spare, spare: None }, is_full))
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
        let format = Format { limbs: kept.len(), ..self.format.clone() };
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
        let format = self.format.clone();
        let others = other.words().chunks_exact(other.format.limbs).cycle();
        for (count, other) in self.words_mut().chunks_exact_mut(format.limbs).zip(others) {
            count.iter_mut().zip(other).for_each(|(sum, word)| *sum += word);
        }
        if format.settle(self.words_mut()) { self.make_room(control) } else { Ok(()) }
    }

    /// Adds to `sum` the products of `length` neighbouring counts of each. For an optimum, it takes
    /// only those whose costs add up to `cost`, and returns whether there were any.
    #[inline(always)]
    pub(super) fn add_products(
        &self,
        (from, other, to): (usize, &Self, usize),
        length: usize,
        cost: i32,
        sum: &mut Products,
    ) -> bool {
        let (limbs, other_limbs) = (self.format.limbs, other.format.limbs);
        let one = &self.arrays.words[from * limbs..][..length * limbs];
        let two = &other.arrays.words[to * other_limbs..][..length * other_limbs];
        let Some((costs, other_costs)) = self.costs().zip(other.costs()) else {
            sum.add((one, limbs), (two, other_limbs));
            return true;
        };
        let cheapest =
            (0..length).filter(|index| costs[from + index] + other_costs[to + index] == cost);
        let add = |index: usize| {
            sum.add(
                (&one[index * limbs..][..limbs], limbs),
                (&two[index * other_limbs..][..other_limbs], other_limbs),
            );
        };
        cheapest.map(add).count() > 0
    }

    /// The least sum of a state's two costs, and over the states with that sum, the total of this
    /// count times the other.
    pub(super) fn dot(&self, other: &Self) -> (i32, IBig) {
        let costs = self.costs().zip(other.costs());
        let least = costs
            .and_then(|(one, other)| one.iter().zip(other).map(|(one, other)| one + other).min());
        let mut sum = Products::new(&self.format, &other.format);
        self.add_products((0, other, 0), self.states, least.unwrap_or(0), &mut sum);
        (least.unwrap_or(0), sum.value(&self.format))
    }
}
