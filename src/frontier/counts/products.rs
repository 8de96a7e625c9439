//! Sums of the products of two arrays' counts, as where two fronts meet.

use std::ops::Range;

use dashu_int::IBig;

use super::Counts;
use super::doubles::PRODUCTS_PER_SUM;
use super::format::{Arithmetic, float};
use crate::frontier::plan::{Chunk, Plan};
use crate::number::{Float, Number};

/// A sum of products of words, in 192 bits.
#[derive(Clone, Copy, Default)]
struct Column {
    low: i128,
    high: i64,
}

impl Column {
    #[inline(always)]
    fn add(&mut self, term: i128) {
        let has_wrapped;
        (self.low, has_wrapped) = self.low.overflowing_add(term);
        if has_wrapped {
            self.high += term.signum() as i64;
        }
    }

    /// A word is within 2^61, so sixteen products are within 2^126.
    #[inline(always)]
    fn add_products(&mut self, one: &[i64], other: &[i64]) {
        let sum = |one: &[i64], other: &[i64]| {
            one.iter().zip(other).map(|(&one, &other)| i128::from(one) * i128::from(other)).sum()
        };
        let ((ones, one), (others, other)) = (one.as_chunks::<16>(), other.as_chunks::<16>());
        ones.iter().zip(others).for_each(|(one, other)| self.add(sum(one, other)));
        self.add(sum(one, other));
    }

    fn value(&self) -> IBig {
        (IBig::from(self.high) << 128) + self.low
    }
}

/// A column for each place of a product of two counts, or else a float.
#[derive(Clone)]
struct Sum {
    columns: Vec<Column>,
    rounded: Float,
}

/// Two arrays of one sweep.
#[derive(Clone, Copy)]
pub(in crate::frontier) struct Products<'a>(
    pub(in crate::frontier) &'a Counts,
    pub(in crate::frontier) &'a Counts,
);

impl Counts {
    /// The least sum of a state's two costs, and over the states with that sum, the total of this
    /// count times the other.
    pub(in crate::frontier) fn dot(&self, other: &Self) -> (i64, Number) {
        let states = 0..self.lanes().map_or(0, |_| self.states);
        let least = states.map(|state| self.cost(state) + other.cost(state)).min().unwrap_or(0);
        let (products, mut sum) = (Products(self, other), Products(self, other).zero());
        products.add((0, 0, self.states), least, &mut sum);
        (least, products.value(&sum))
    }
}

impl Products<'_> {
    /// For each tag above zero, the sum over its runs in these chunks of the source in the first array
    /// times the target in the second. There are this many `tags`. For an optimum, only the runs count
    /// whose two ends have the tag's `cost`. A tag without any is left out.
    pub(in crate::frontier) fn by_tag(
        self,
        (plan, chunks): (&Plan, &[Chunk]),
        tags: usize,
        cost: &dyn Fn(usize) -> i64,
    ) -> Vec<(usize, Number)> {
        let (mut is_used, mut pending) = (vec![false; tags], Vec::new());
        let used = |is_used: Vec<bool>| (1..tags).filter(move |&tag| is_used[tag]);
        if self.has_plain_words() {
            // Most runs are one state long, so this loop is kept bare.
            let mut columns = vec![Column::default(); tags];
            for chunk in chunks {
                let (one, other) = (self.0.words(), &self.1.words()[chunk.states.clone()]);
                let (columns, is_used) = (&mut columns[..tags], &mut is_used[..tags]);
                plan.for_each_run(
                    chunk,
                    &mut pending,
                    #[inline(always)]
                    |from, to, length, tag| {
                        is_used[tag.index()] = true;
                        if length == 1 || tag.index() > 0 {
                            columns[tag.index()]
                                .add_products(&one[from..][..length], &other[to..][..length]);
                        }
                    },
                );
            }
            let sum = |tag: usize| Sum { columns: vec![columns[tag]], ..self.zero() };
            return used(is_used).map(|tag| (tag, self.value(&sum(tag)))).collect();
        }
        let mut sums = Vec::from_iter((0..tags).map(|tag| (cost(tag), self.zero())));
        for chunk in chunks {
            plan.for_each_run(chunk, &mut pending, |from, to, length, tag| {
                let (cost, sum) = &mut sums[tag.index()];
                is_used[tag.index()] |= tag.index() > 0
                    && self.add((from, chunk.states.start + to, length), *cost, sum);
            });
        }
        used(is_used).map(|tag| (tag, self.value(&sums[tag].1))).collect()
    }

    fn has_plain_words(self) -> bool {
        [self.0, self.1].iter().all(|counts| counts.format.has_plain_words())
    }

    fn zero(self) -> Sum {
        let places = self.0.format.limbs + self.1.format.limbs - 1;
        Sum { columns: vec![Column::default(); places], rounded: Float::ZERO }
    }

    /// Adds the products of `length` neighbouring counts of each. For an optimum, it takes only those
    /// whose costs add up to `cost`, and returns whether there were any.
    #[inline(always)]
    fn add(self, (from, to, length): (usize, usize, usize), cost: i64, sum: &mut Sum) -> bool {
        let Self(one, other) = self;
        let mut add = |states: Range<usize>| {
            let first = (one.words_of(from + states.start..from + states.end), one.format.limbs);
            let second = (other.words_of(to + states.start..to + states.end), other.format.limbs);
            match one.format.arithmetic {
                Arithmetic::Rounded => sum.add_rounded(first, second),
                _ => sum.add(first, second),
            }
        };
        if one.format.cost_lanes == 0 {
            add(0..length);
            return true;
        }
        let cheapest =
            (0..length).filter(|index| one.cost(from + index) + other.cost(to + index) == cost);
        cheapest.map(|index| add(index..index + 1)).count() > 0
    }

    fn value(self, sum: &Sum) -> Number {
        let format = &self.0.format;
        if format.arithmetic == Arithmetic::Rounded {
            return sum.rounded.shifted(self.0.rounding.scale + self.1.rounding.scale).into();
        }
        let (mut parts, mut weight) =
            (Vec::from_iter(sum.columns.iter().map(Column::value)), format.radix() as usize);
        // Joining in pairs keeps a count of many limbs from costing their square.
        while parts.len() > 1 {
            let pair =
                |pair: &[IBig]| &pair[0] + pair.get(1).map_or(IBig::ZERO, |high| high << weight);
            (parts, weight) = (parts.chunks(2).map(pair).collect(), 2 * weight);
        }
        Number::whole(format.arithmetic.reduce(parts.swap_remove(0)))
    }
}

impl Sum {
    /// Adds the products of two equally many counts, of these many limbs each.
    #[inline(always)]
    fn add(&mut self, (one, limbs): (&[i64], usize), (other, other_limbs): (&[i64], usize)) {
        if let [column] = &mut self.columns[..] {
            return column.add_products(one, other);
        }
        for (one, other) in one.chunks_exact(limbs).zip(other.chunks_exact(other_limbs)) {
            for (place, &factor) in other.iter().enumerate().filter(|&(_, &factor)| factor != 0) {
                for (column, &limb) in self.columns[place..].iter_mut().zip(one) {
                    column.add(i128::from(limb) * i128::from(factor));
                }
            }
        }
    }

    /// The same for rounded counts.
    #[inline(always)]
    fn add_rounded(
        &mut self,
        (one, limbs): (&[i64], usize),
        (other, other_limbs): (&[i64], usize),
    ) {
        if (limbs, other_limbs) != (1, 1) {
            let pairs = one.chunks_exact(limbs).zip(other.chunks_exact(other_limbs));
            let products = pairs.map(|(one, other)| float(one) * float(other));
            return self.rounded = products.fold(self.rounded, |sum, product| sum + product);
        }
        let [one, other]: [&[f64]; 2] = [one, other].map(bytemuck::cast_slice);
        for (one, other) in one.chunks(PRODUCTS_PER_SUM).zip(other.chunks(PRODUCTS_PER_SUM)) {
            let sum = one.iter().zip(other).fold(0.0, |sum, (one, other)| sum + one * other);
            self.rounded = self.rounded + Float::of_double(sum);
        }
    }
}
