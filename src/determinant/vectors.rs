//! Sums and products of vectors of residues. Entries missing at the end of a vector are zeros.

use super::elimination::{Factor, subtract};

/// Primes of this size let 256 products add up in 128 bits.
pub(crate) const PRIME_BITS: u32 = 60;

/// Adds `times` times `source` to `target`, as far as both go.
#[inline(always)]
pub(super) fn add_multiple(target: &mut [u64], source: &[u64], times: u64, modulus: u64) {
    let pairs = target.iter_mut().zip(source);
    if times == 1 {
        pairs.for_each(|(sum, &value)| *sum = subtract(*sum, modulus - value, modulus));
    } else if times == modulus - 1 {
        pairs.for_each(|(sum, &value)| *sum = subtract(*sum, value, modulus));
    } else if times != 0 {
        let negated = Factor::new(modulus - times, modulus);
        pairs.for_each(|(sum, &value)| *sum = subtract(*sum, negated.times(value), modulus));
    }
}

pub(super) fn multiply(vector: &mut [u64], times: u64, modulus: u64) {
    let factor = Factor::new(times, modulus);
    vector.iter_mut().for_each(|value| *value = factor.times(*value));
}

/// The modulus has at most [`PRIME_BITS`] bits.
pub(super) fn dot(one: &[u64], other: &[u64], modulus: u64) -> u64 {
    one.chunks(255).zip(other.chunks(255)).fold(0, |sum, (one, other)| {
        let products =
            one.iter().zip(other).map(|(&one, &other)| u128::from(one) * u128::from(other));
        ((u128::from(sum) + products.sum::<u128>()) % u128::from(modulus)) as u64
    })
}
