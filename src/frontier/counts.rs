//! One count for each state, in a flat array of words.
//!
//! A count is a few limbs, each well short of 64 bits, so a step is plain word addition with no
//! carry and no reduction. Those are done only when a word comes near its ceiling. Exact and
//! modular counts therefore share one inner loop.

use dashu_int::UBig;
use fearless_simd::{Level, dispatch};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::plan::{Call, Chunk, Plan};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::memory::Buffer;
use crate::number::Modulus;

/// After a carry, words may grow by this many bits before the next.
const SLACK_BITS: u32 = 8;

/// Smaller steps take less time than waking another thread.
const FEWEST_PARALLEL_WORDS: usize = if cfg!(test) { 64 } else { 1 << 17 };

const PURPOSE: &str = "the counts of the frontier's states";

#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Arithmetic {
    Exact,
    Modulo(u64),
}

impl Arithmetic {
    pub(crate) fn new(modulus: Option<Modulus>) -> Self {
        modulus.map_or(Self::Exact, |modulus| Self::Modulo(modulus.get()))
    }
}

/// How words make up a count.
#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
pub(crate) struct Format {
    pub(crate) arithmetic: Arithmetic,
    /// Between steps every word is below 2^`ceiling`, so a step's sums stay below 2^63.
    pub(crate) ceiling: u32,
    pub(crate) limbs: usize,
}

impl Format {
    pub(crate) fn new(arithmetic: Arithmetic, fan_in: u64) -> Self {
        // A step has fewer than 2^26 moves, so a limb has at least 29 bits and three hold a
        // residue.
        let ceiling = 63 - fan_in.next_power_of_two().ilog2();
        let limbs = match arithmetic {
            Arithmetic::Modulo(modulus) if modulus >> (ceiling - 1) > 0 => {
                64_u32.div_ceil(ceiling - SLACK_BITS)
            }
            _ => 1,
        };
        Self { arithmetic, ceiling, limbs: limbs as usize }
    }

    /// Limb `i` weighs 2^(`i` × radix).
    pub(crate) fn radix(self) -> u32 {
        self.ceiling - SLACK_BITS
    }

    /// Carries or reduces. Returns whether a word is still at its ceiling.
    fn settle(self, words: &mut [u64]) -> bool {
        let (radix, mask) = (self.radix(), (1 << self.radix()) - 1);
        match self.arithmetic {
            Arithmetic::Exact => {
                let mut top_limbs = 0;
                for count in words.chunks_exact_mut(self.limbs) {
                    for limb in 1..count.len() {
                        count[limb] += count[limb - 1] >> radix;
                        count[limb - 1] &= mask;
                    }
                    top_limbs |= count[count.len() - 1];
                }
                top_limbs >> self.ceiling > 0
            }
            Arithmetic::Modulo(modulus) if self.limbs == 1 => {
                // The quotient is short by at most one, so the rest is below twice the modulus,
                // which `new` made sure is below the ceiling.
                let reciprocal = u128::from(u64::MAX / modulus);
                for word in words {
                    *word -= ((u128::from(*word) * reciprocal) >> 64) as u64 * modulus;
                }
                false
            }
            Arithmetic::Modulo(modulus) => {
                for count in words.chunks_exact_mut(self.limbs) {
                    let horner = |high: u128, &limb: &u64| {
                        ((high << radix) + u128::from(limb)) % u128::from(modulus)
                    };
                    let mut rest = count.iter().rev().fold(0, horner) as u64;
                    for limb in count {
                        (*limb, rest) = (rest & mask, rest >> radix);
                    }
                }
                false
            }
        }
    }

    /// The number with these limbs, reduced if there is a modulus.
    fn value(self, limbs: impl Iterator<Item = UBig>) -> UBig {
        let mut parts: Vec<UBig> = limbs.collect();
        let mut weight = self.radix() as usize;
        // Joining in pairs keeps a count of many limbs from costing their square.
        while parts.len() > 1 {
            parts = parts
                .chunks(2)
                .map(|pair| &pair[0] + pair.get(1).map_or(UBig::ZERO, |high| high << weight))
                .collect();
            weight *= 2;
        }
        let value = parts.pop().unwrap_or_default();
        match self.arithmetic {
            Arithmetic::Modulo(modulus) => (value % modulus).into(),
            Arithmetic::Exact => value,
        }
    }
}

pub(crate) struct Counts {
    pub(crate) format: Format,
    states: usize,
    most_states: usize,
    words: Buffer<u64>,
    /// Where the next step writes. It is allocated only then.
    spare: Option<Buffer<u64>>,
}

impl Counts {
    /// Zeros for `states` states, with room for `most_states`.
    pub(crate) fn new(
        format: Format,
        states: usize,
        most_states: usize,
        control: &Control,
    ) -> Result<Self> {
        let words = control.zeros(most_states.saturating_mul(format.limbs), PURPOSE)?;
        Ok(Self { format, states, most_states, words, spare: None })
    }

    /// A copy with no room to advance.
    pub(crate) fn snapshot(&self, control: &Control) -> Result<Self> {
        self.copy(self.states, control)
    }

    pub(crate) fn copy(&self, most_states: usize, control: &Control) -> Result<Self> {
        let mut copy = Self::new(self.format, self.states, most_states, control)?;
        copy.words_mut().copy_from_slice(self.words());
        Ok(copy)
    }

    pub(crate) fn words(&self) -> &[u64] {
        &self.words[..self.states * self.format.limbs]
    }

    pub(crate) fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words[..self.states * self.format.limbs]
    }

    pub(crate) fn states(&self) -> usize {
        self.states
    }

    /// Whether steps can lead to these counts from counts in the format `first`.
    pub(crate) fn can_follow(&self, first: Format) -> bool {
        let limbs = match first.arithmetic {
            Arithmetic::Exact => self.format.limbs.max(first.limbs),
            Arithmetic::Modulo(_) => first.limbs,
        };
        self.format == Format { limbs, ..first }
            && self.words().iter().all(|word| word >> first.ceiling == 0)
    }

    pub(crate) fn set_to_one(&mut self, state: usize) {
        self.words[state * self.format.limbs] = 1;
    }

    pub(crate) fn count(&self, state: usize) -> UBig {
        let limbs = self.format.limbs;
        self.format.value(self.words[state * limbs..][..limbs].iter().map(|&word| word.into()))
    }

    /// Frees what only advancing needs.
    pub(crate) fn rest(&mut self) {
        self.spare = None;
    }

    /// Takes one step. If it is cancelled, the counts are as they were.
    pub(crate) fn advance(&mut self, plan: &Plan, control: &Control) -> Result<()> {
        let (format, source) = (self.format, &*self.words);
        let mut spare =
            self.spare.take().map_or_else(|| control.zeros(source.len(), PURPOSE), Ok)?;
        let states = plan.chunks.last().map_or(0, |chunk| chunk.states.end);
        let mut rest = &mut *spare;
        let mut parts = plan.chunks.iter().map(|chunk| {
            (
                chunk,
                rest.split_off_mut(..chunk.states.len() * format.limbs)
                    .expect("there is room for the most states"),
            )
        });
        let fill = |pending: &mut Vec<Call>, (chunk, target): (&Chunk, &mut [u64])| {
            control.proceed()?;
            let highest = dispatch!(Level::new(), _simd => fill_chunk(plan, chunk, source, target, format.limbs, pending));
            Ok(highest >> format.ceiling > 0 && format.settle(target))
        };
        let is_full =
            if states * format.limbs < FEWEST_PARALLEL_WORDS || control.thread_count() == 1 {
                let mut pending = Vec::new();
                parts.try_fold(false, |is_full, part| {
                    fill(&mut pending, part).map(|full| full | is_full)
                })?
            } else {
                let parts: Vec<_> = parts.collect();
                control.in_parallel(|| {
                    parts
                        .into_par_iter()
                        .map_init(Vec::new, fill)
                        .try_reduce(|| false, |one, other| Ok(one | other))
                })?
            };
        self.spare = Some(std::mem::replace(&mut self.words, spare));
        self.states = states;
        if is_full { self.make_room(control) } else { Ok(()) }
    }

    /// Brings every word of exact counts below the ceiling again, by adding limbs.
    fn make_room(&mut self, control: &Control) -> Result<()> {
        let limbs = self.format.limbs;
        self.rest();
        // Long counts grow by a share of their length, so that copying them stays cheap.
        let format = Format { limbs: limbs + 1 + limbs / 16, ..self.format };
        let mut wider = Self::new(format, self.states, self.most_states, control)?;
        for (new, old) in
            wider.words.chunks_exact_mut(format.limbs).zip(self.words().chunks_exact(limbs))
        {
            new.iter_mut().zip(old).for_each(|(new, old)| *new = *old);
            format.settle(new);
        }
        *self = wider;
        Ok(())
    }

    /// The sum over all states of this count times the other.
    pub(crate) fn dot(&self, other: &Self) -> UBig {
        // Each column is a 192-bit sum of products below 2^126, of which there are fewer than 2^64.
        let mut columns = vec![(0_u128, 0_u64); self.format.limbs + other.format.limbs - 1];
        for (one, other) in self
            .words()
            .chunks_exact(self.format.limbs)
            .zip(other.words().chunks_exact(other.format.limbs))
        {
            for (place, &limb) in one.iter().enumerate() {
                for ((low, high), &factor) in columns[place..].iter_mut().zip(other) {
                    let (sum, carried) = low.overflowing_add(u128::from(limb) * u128::from(factor));
                    (*low, *high) = (sum, *high + u64::from(carried));
                }
            }
        }
        self.format.value(columns.into_iter().map(|(low, high)| (UBig::from(high) << 128) + low))
    }
}

/// Computes one chunk of the next array, and returns the union of its words' bits.
#[inline(always)]
fn fill_chunk(
    plan: &Plan,
    chunk: &Chunk,
    source: &[u64],
    target: &mut [u64],
    limbs: usize,
    pending: &mut Vec<Call>,
) -> u64 {
    target.fill(0);
    match limbs {
        1 => plan.add(chunk, source, target, 1, pending),
        2 => plan.add(chunk, source, target, 2, pending),
        3 => plan.add(chunk, source, target, 3, pending),
        4 => plan.add(chunk, source, target, 4, pending),
        5 => plan.add(chunk, source, target, 5, pending),
        6 => plan.add(chunk, source, target, 6, pending),
        _ => plan.add(chunk, source, target, limbs, pending),
    }
    target.iter().fold(0, |highest, word| highest | word)
}
