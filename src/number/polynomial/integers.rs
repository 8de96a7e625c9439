//! Products of polynomials with big integer coefficients.
//!
//! A long polynomial is packed into one integer, a coefficient to a slot, so that a single fast
//! product of integers does the work (Kronecker substitution).

use dashu_int::ops::BitTest;
use dashu_int::{IBig, Sign, UBig, Word};
use rayon::prelude::*;

use super::{Pair, Ring};
use crate::base::control::Control;
use crate::base::error::Result;

/// A factor with at most this many nonzero coefficients is multiplied term by term.
pub(crate) const LONGEST_PLAIN_FACTOR: usize = 12;

/// A product of integers, with its factors and scratch space, takes this many times its own size.
const WORKSPACE: u64 = 12;

/// Shorter products end before a second thread has woken.
const FEWEST_PARALLEL_BYTES: u64 = 1 << 17;

/// An exact check multiplies this many blocks of terms side by side.
const BLOCKS_AT_ONCE: usize = 4;

pub(crate) struct Integers<'a>(pub(crate) &'a Control);

impl Integers<'_> {
    /// The first `length` coefficients of the product, padded with zeros if it has fewer.
    pub(crate) fn multiply(
        &self,
        left: &[IBig],
        right: &[IBig],
        length: usize,
    ) -> Result<Vec<IBig>> {
        let (left, right) = (&left[..length.min(left.len())], &right[..length.min(right.len())]);
        let (sparse, dense) = if nonzero(left).count() <= nonzero(right).count() {
            (left, right)
        } else {
            (right, left)
        };
        let summands = nonzero(sparse).count();
        // A slot holds a sum of `summands` products, and a sign.
        let bits = most_bits(left) + most_bits(right) + summands.bit_len() + 1;
        let slot = bits.div_ceil(Word::BITS as usize);
        let slots = left.len() + right.len();
        let is_plain = summands <= LONGEST_PLAIN_FACTOR;
        let held = if is_plain { slots as u64 + WORKSPACE } else { slots as u64 * WORKSPACE };
        let _memory = self.0.reserve(held * (slot * size_of::<Word>()) as u64, "a long product")?;
        self.0.proceed()?;

        let mut product = vec![IBig::ZERO; length];
        if is_plain {
            for (power, factor) in nonzero(sparse) {
                for (sum, other) in product[power..].iter_mut().zip(dense) {
                    self.0.proceed()?;
                    *sum += factor * other;
                }
            }
            return Ok(product);
        }
        // With half its range added to each slot, none is negative and none borrows from the next.
        let half = IBig::ONE << (slot * Word::BITS as usize - 1);
        let packed = pack(left.iter(), slot) * pack(right.iter(), slot)
            + pack((0..slots).map(|_| &half), slot);
        for (coefficient, words) in product.iter_mut().zip(packed.as_sign_words().1.chunks(slot)) {
            *coefficient = UBig::from_words(words) - &half;
        }
        Ok(product)
    }

    /// Several products as by [`Integers::multiply`], side by side if they are long and the
    /// budget surely holds them all.
    fn multiply_each(&self, jobs: &[(&[IBig], &[IBig], usize)]) -> Result<Vec<Vec<IBig>>> {
        let work =
            |&(left, right, length): &(&[IBig], &[IBig], usize)| self.multiply(left, right, length);
        let size = |&(left, right, _): &(&[IBig], &[IBig], usize)| {
            (left.len() + right.len()) as u64
                * ((most_bits(left) + most_bits(right)) / 8 + 16) as u64
        };
        let bytes: u64 = jobs.iter().map(size).sum();
        if bytes < FEWEST_PARALLEL_BYTES || 2 * WORKSPACE * bytes > self.0.free_memory() {
            return jobs.iter().map(work).collect();
        }
        self.0.in_parallel(|| jobs.par_iter().map(work).collect())
    }

    /// Whether every term after the first `denominator.len() - 1` obeys that recurrence.
    pub(crate) fn annihilates(&self, denominator: &[IBig], terms: &[IBig]) -> Result<bool> {
        // Block by block, the memory stays in proportion to the order, and early slots stay narrow.
        let order = denominator.len() - 1;
        let blocks = terms.chunks(order.max(256));
        let jobs: Vec<_> = blocks.map(|block| (denominator, block, block.len() + order)).collect();
        let (mut carried, mut done) = (Vec::new(), 0);
        for batch in jobs.chunks(BLOCKS_AT_ONCE) {
            self.0.report("terms checked", done as u64, terms.len() as u64, 0)?;
            for mut sums in self.multiply_each(batch)? {
                sums.iter_mut().zip(carried).for_each(|(sum, carried)| *sum += carried);
                carried = sums.split_off(sums.len() - order);
                if sums.iter().skip(order.saturating_sub(done)).any(|sum| !sum.is_zero()) {
                    return Ok(false);
                }
                done += sums.len();
            }
        }
        Ok(true)
    }
}

impl Ring for Integers<'_> {
    type Element = IBig;

    fn negate(&self, value: &IBig) -> IBig {
        -value
    }

    fn products(
        &self,
        rows: &[Pair<IBig>],
        columns: &[Pair<IBig>],
        length: usize,
    ) -> Result<Vec<Vec<IBig>>> {
        let entries = columns.iter().flat_map(|column| rows.iter().map(move |row| (row, column)));
        let factors = entries.flat_map(|(row, column)| row.iter().zip(column));
        let jobs: Vec<_> = factors.map(|(left, right)| (&left[..], &right[..], length)).collect();
        let mut products = self.multiply_each(&jobs)?.into_iter();
        let entry = || {
            let pairs = products.next()?.into_iter().zip(products.next()?);
            Some(pairs.map(|(first, second)| first + second).collect())
        };
        Ok(std::iter::from_fn(entry).collect())
    }
}

/// Every coefficient is at most 2 to this power in size.
pub(crate) fn most_bits(polynomial: &[IBig]) -> usize {
    polynomial.iter().map(BitTest::bit_len).max().unwrap_or(0)
}

/// The memory that these integers take.
pub(crate) fn bytes(values: &[IBig]) -> u64 {
    values.iter().map(|value| (size_of::<IBig>() + value.bit_len() / 8) as u64).sum()
}

fn nonzero(polynomial: &[IBig]) -> impl Iterator<Item = (usize, &IBig)> {
    polynomial.iter().enumerate().filter(|(_, coefficient)| !coefficient.is_zero())
}

/// The polynomial's value at 2 to the power of `slot` words.
fn pack<'a>(coefficients: impl ExactSizeIterator<Item = &'a IBig>, slot: usize) -> IBig {
    let mut parts = [(); 2].map(|()| vec![0; coefficients.len() * slot]);
    for (power, coefficient) in coefficients.enumerate() {
        let (sign, words) = coefficient.as_sign_words();
        parts[usize::from(sign == Sign::Negative)][power * slot..][..words.len()]
            .copy_from_slice(words);
    }
    let [positive, negative] = parts.map(|words| IBig::from(UBig::from_words(&words)));
    positive - negative
}
