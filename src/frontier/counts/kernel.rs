//! One chunk of one step: the loops in which a sweep spends its time.

use std::ops::{Add, Mul};

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use fearless_simd::{Level, dispatch};

use super::doubles::Spread;
use super::format::{Arithmetic, Format};
use crate::frontier::plan::{Call, Chunk, Plan};
use crate::frontier::sets::Tag;
use crate::number::Float;

/// The cost of a state that no way leads to, as along a strip. Gains move it by far less than half,
/// and two of it can be added.
pub(in crate::frontier) const UNREACHED: i64 = i64::MAX / 2;

/// The words of some states, and the lanes of their least costs if an optimum is wanted.
pub(super) struct Slices<W, C> {
    pub(super) words: W,
    pub(super) costs: Option<C>,
}

pub(super) type Source<'a> = Slices<&'a [i64], &'a [i32]>;
pub(super) type Target<'a> = Slices<&'a mut [i64], &'a mut [i32]>;

/// The factor of each tag, in the form that multiplies a count.
pub(super) enum Factors {
    Ones,
    Small(Vec<i64>),
    /// The limbs of each.
    Large(Vec<Vec<i64>>),
    /// Each below half the modulus, with its ratio to that in 64 bits after the point.
    Residues(Vec<[i64; 2]>, i64),
    Doubles(Vec<f64>),
    Floats(Vec<Float>),
}

/// One chunk of a plan, and the counts that it reads.
pub(super) struct Kernel<'a> {
    pub(super) plan: &'a Plan,
    pub(super) chunk: &'a Chunk,
    pub(super) format: &'a Format,
    pub(super) factors: &'a Factors,
    /// What each tag adds to the cost.
    pub(super) costs: &'a [i64],
    pub(super) source: &'a Source<'a>,
}

/// What the next step must know of some new counts.
#[derive(Clone, Copy)]
pub(super) struct Written {
    /// Whether they need more limbs.
    pub(super) is_full: bool,
    pub(super) spread: Spread,
}

impl Written {
    pub(super) const NOTHING: Self = Self { is_full: false, spread: Spread::EMPTY };

    pub(super) fn with(self, other: Self) -> Self {
        Self { is_full: self.is_full || other.is_full, spread: self.spread.with(other.spread) }
    }
}

trait Cost: Pod + Ord + Add<Output = Self> {
    const MAX: Self;

    /// The width was chosen so that it fits.
    fn of(cost: i64) -> Self;
}

impl Cost for i32 {
    const MAX: Self = Self::MAX;

    fn of(cost: i64) -> Self {
        cost as Self
    }
}

impl Cost for i64 {
    const MAX: Self = UNREACHED;

    fn of(cost: i64) -> Self {
        cost
    }
}

impl Kernel<'_> {
    /// Computes the chunk's part of the next array.
    pub(super) fn fill(&self, Slices { words, costs }: Target, pending: &mut Vec<Call>) -> Written {
        let (format, mut written) = (self.format, Written::NOTHING);
        let is_high = dispatch!(Level::new(), _simd => {
            words.fill(0);
            // Each arm is compiled on its own, with the number of limbs a constant where it is small.
            match (self.source.costs.zip(costs), self.factors, format.limbs) {
                (Some(costs), _, _) if format.cost_lanes == 1 => self.add_cheapest(costs, words, pending),
                (Some((old, new)), _, _) => self.add_cheapest::<i64>((cast_slice(old), cast_slice_mut(new)), words, pending),
                (None, Factors::Ones, 1) => self.add(words, 1, pending),
                (None, Factors::Ones, 2) => self.add(words, 2, pending),
                (None, Factors::Ones, 3) => self.add(words, 3, pending),
                (None, Factors::Ones, 4) => self.add(words, 4, pending),
                (None, Factors::Ones, 5) => self.add(words, 5, pending),
                (None, Factors::Ones, 6) => self.add(words, 6, pending),
                (None, Factors::Ones, limbs) => self.add(words, limbs, pending),
                (None, Factors::Small(factors), 1) => self.add_products(factors, words, pending),
                (None, Factors::Doubles(factors), _) => self.add_products(factors, words, pending),
                (None, _, _) => self.plan.for_each_run(self.chunk, pending, #[inline(always)] |from, to, length, tag| {
                    self.add_multiple((from, to, length), tag, words)
                }),
            }
            if format.has_doubles() {
                written.spread = Spread::of(words);
            }
            format.arithmetic != Arithmetic::Rounded && format.has_high_word(words)
        });
        written.is_full = (is_high || format.headroom > 0) && format.settle(words);
        written
    }

    #[inline(always)]
    fn add(&self, target: &mut [i64], limbs: usize, pending: &mut Vec<Call>) {
        self.plan.add(self.chunk, self.source.words, target, limbs, pending);
    }

    /// For counts of one word.
    #[inline(always)]
    fn add_products<Word>(&self, factors: &[Word], target: &mut [i64], pending: &mut Vec<Call>)
    where
        Word: Pod + Add<Output = Word> + Mul<Output = Word>,
    {
        let (source, target) = (cast_slice(self.source.words), cast_slice_mut(target));
        self.plan.for_each_run(
            self.chunk,
            pending,
            #[inline(always)]
            |from, to, length, tag| {
                let (source, target) = (&source[from..from + length], &mut target[to..to + length]);
                add_scaled(source, factors[tag.index()], target);
            },
        );
    }

    /// One run, in any format.
    #[inline(always)]
    fn add_multiple(&self, (from, to, length): (usize, usize, usize), tag: Tag, words: &mut [i64]) {
        let [from, to, length] = [from, to, length].map(|states| states * self.format.limbs);
        let (source, target) =
            (&self.source.words[from..from + length], &mut words[to..to + length]);
        match self.factors {
            Factors::Ones => add_scaled(source, 1, target),
            Factors::Small(factors) => add_scaled(source, factors[tag.index()], target),
            // Each digit shifts the words by one more limb. That spills nothing into the next count,
            // because of the format's headroom.
            Factors::Large(factors) => {
                for (place, &digit) in factors[tag.index()].iter().enumerate() {
                    add_scaled(source, digit, &mut target[place..]);
                }
            }
            // The quotient is off by less than two, so the product is within twice the modulus.
            Factors::Residues(factors, modulus) => {
                let [factor, ratio] = factors[tag.index()];
                for (sum, &word) in target.iter_mut().zip(source) {
                    let quotient = ((i128::from(word) * i128::from(ratio)) >> 64) as i64;
                    *sum += word.wrapping_mul(factor).wrapping_sub(quotient.wrapping_mul(*modulus));
                }
            }
            Factors::Doubles(factors) => {
                add_scaled(cast_slice(source), factors[tag.index()], cast_slice_mut(target))
            }
            Factors::Floats(factors) => {
                add_floats(cast_slice(source), factors[tag.index()], cast_slice_mut(target))
            }
        }
    }

    /// Adds only the sources that reach a state at its least cost.
    #[inline(always)]
    fn add_cheapest<C: Cost>(
        &self,
        (costs, least): (&[C], &mut [C]),
        target: &mut [i64],
        pending: &mut Vec<Call>,
    ) {
        // Only a strip has states without a source, and its costs are wide.
        least.fill(C::MAX);
        match (self.factors, self.format.limbs) {
            (Factors::Ones, 1) => self.add_masked::<C, 1>((costs, least), target, pending),
            (Factors::Ones, 2) => self.add_masked::<C, 2>((costs, least), target, pending),
            _ => self.add_one_by_one((costs, least), target, pending),
        }
    }

    /// For short counts without factors, and without a branch.
    #[inline(always)]
    fn add_masked<C: Cost, const LIMBS: usize>(
        &self,
        (costs, least): (&[C], &mut [C]),
        target: &mut [i64],
        pending: &mut Vec<Call>,
    ) {
        let source = self.source.words.as_chunks::<LIMBS>().0;
        let target = target.as_chunks_mut::<LIMBS>().0;
        self.plan.for_each_run(
            self.chunk,
            pending,
            #[inline(always)]
            |from, to, length, tag| {
                let added = C::of(self.costs[tag.index()]);
                let sources = source[from..from + length].iter().zip(&costs[from..from + length]);
                let targets = target[to..to + length].iter_mut().zip(&mut least[to..to + length]);
                for ((sum, least), (count, &cost)) in targets.zip(sources) {
                    let cost = cost + added;
                    let [keeps, adds] =
                        [cost >= *least, cost <= *least].map(|holds| -i64::from(holds));
                    (0..LIMBS)
                        .for_each(|limb| sum[limb] = (sum[limb] & keeps) + (count[limb] & adds));
                    *least = cost.min(*least);
                }
            },
        );
    }

    #[inline(never)]
    fn add_one_by_one<C: Cost>(
        &self,
        (costs, least): (&[C], &mut [C]),
        target: &mut [i64],
        pending: &mut Vec<Call>,
    ) {
        self.plan.for_each_run(self.chunk, pending, |from, to, length, tag| {
            for (from, to) in (from..from + length).zip(to..) {
                let cost = costs[from] + C::of(self.costs[tag.index()]);
                if cost < least[to] {
                    least[to] = cost;
                    target[to * self.format.limbs..][..self.format.limbs].fill(0);
                }
                if cost == least[to] {
                    self.add_multiple((from, to, 1), tag, target);
                }
            }
        });
    }
}

#[inline(always)]
fn add_scaled<Word>(source: &[Word], factor: Word, target: &mut [Word])
where
    Word: Copy + Add<Output = Word> + Mul<Output = Word>,
{
    target.iter_mut().zip(source).for_each(|(sum, &word)| *sum = *sum + word * factor);
}

#[inline(never)]
fn add_floats(source: &[u64], factor: Float, target: &mut [u64]) {
    let sums = target.as_chunks_mut::<{ Float::WORDS }>().0;
    for (sum, count) in sums.iter_mut().zip(source.as_chunks::<{ Float::WORDS }>().0) {
        let term =
            if factor == Float::ONE { Float::read(count) } else { Float::read(count) * factor };
        *sum = (Float::read(sum) + term).words();
    }
}
