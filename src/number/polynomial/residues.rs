//! Products of polynomials under any modulus below 2^64.
//!
//! Short ones are multiplied term by term. Long ones go through the transform: under the modulus
//! itself if that has the roots of unity, and otherwise under enough primes to hold the integer
//! product, which is three for a 30-bit modulus and five for a 64-bit one.

use fearless_simd::{Level, dispatch};
use num_modular::{ModularCoreOps, ModularUnaryOps};
use rayon::prelude::*;

use super::fourier::{self, FourierTransform};
use super::{MOST_COEFFICIENTS, Pair, Ring};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::memory::Reservation;

/// Each is above 2^30 and has roots of unity of order 2^25.
const PRIMES: [u32; 5] = [63 << 25 | 1, 60 << 25 | 1, 54 << 25 | 1, 51 << 25 | 1, 33 << 25 | 1];

// The primes multiply to more than 2^153, which must hold a sum of 2·MOST_COEFFICIENTS 128-bit
// products.
const _: () = assert!(2 * MOST_COEFFICIENTS < 1 << (153 - 128));

/// A factor with at most this many coefficients is multiplied term by term.
pub(crate) const LONGEST_PLAIN_FACTOR: usize = 24;

/// Shorter transforms end before a second thread has woken.
const SHORTEST_PARALLEL: usize = 1 << 14;

pub(crate) struct Residues<'a> {
    pub(crate) modulus: u64,
    pub(crate) control: &'a Control,
    transforms: Vec<FourierTransform>,
    _memory: Reservation,
}

impl<'a> Residues<'a> {
    /// For products of at most `longest` coefficients.
    pub(crate) fn new(modulus: u64, longest: usize, control: &'a Control) -> Result<Self> {
        let size = transform_size(longest);
        let has_roots =
            || modulus < 1 << 31 && modulus % size as u64 == 1 && machine_prime::is_prime(modulus);
        let primes = if longest <= LONGEST_PLAIN_FACTOR {
            &[]
        } else if has_roots() {
            &[modulus as u32][..]
        } else {
            // A coefficient is a sum of at most `size` products. The slack covers the rounding.
            let mut bits = 2.0 * (modulus as f64).log2() + (size as f64).log2() + 0.01;
            let needed = PRIMES.iter().take_while(|&&prime| {
                let is_needed = bits > 0.0;
                bits -= f64::from(prime).log2();
                is_needed
            });
            &PRIMES[..needed.count()]
        };
        // Sixteen polynomials; and for each prime its roots, eight spectra, four results and
        // their scratch space.
        let bytes = 16 * 8 * longest + primes.len() * 16 * 4 * size;
        let _memory = control.reserve(bytes as u64, "products of polynomials")?;
        let transforms = primes.iter().map(|&prime| FourierTransform::new(prime, size)).collect();
        Ok(Self { modulus, control, transforms, _memory })
    }

    fn plain_product(&self, row: &Pair<u64>, column: &Pair<u64>, length: usize) -> Vec<u64> {
        let modulus = u128::from(self.modulus);
        let coefficient = |power: usize| {
            let mut sum = 0_u128;
            for (left, right) in row.iter().zip(column) {
                for index in (power + 1).saturating_sub(right.len())..left.len().min(power + 1) {
                    let product = u128::from(left[index]) * u128::from(right[power - index]);
                    // A product and a residue add up to less than modulus².
                    sum = sum.checked_add(product).unwrap_or_else(|| sum % modulus + product);
                }
            }
            (sum % modulus) as u64
        };
        (0..length).map(coefficient).collect()
    }

    /// The first `length` coefficients, from their residues under each prime (Garner's method).
    fn combine(&self, mut digits: Vec<Vec<u32>>, length: usize) -> Vec<u64> {
        if u64::from(self.transforms[0].field.prime) == self.modulus {
            return digits[0][..length].iter().map(|&residue| residue.into()).collect();
        }
        let mut weights = vec![1];
        for (place, transform) in self.transforms.iter().enumerate() {
            let (field, (lower, current)) = (transform.field, digits.split_at_mut(place));
            for (lower, radix) in lower.iter().zip(PRIMES) {
                let divisor = field.divisor(radix.into());
                dispatch!(Level::new(), _ => {
                    for (digit, &lower) in current[0][..length].iter_mut().zip(lower) {
                        // All primes are within a factor of two of each other.
                        let lower = lower.min(lower.wrapping_sub(field.prime));
                        *digit = field.multiply(field.subtract(*digit, lower), divisor);
                    }
                });
            }
            weights.push(weights[place].mulm(u64::from(field.prime), &self.modulus));
        }
        let coefficient = |power: usize| {
            let places = digits.iter().zip(&weights);
            let sum: u128 = places
                .map(|(digits, &weight)| u128::from(digits[power]) * u128::from(weight))
                .sum();
            (sum % u128::from(self.modulus)) as u64
        };
        (0..length).map(coefficient).collect()
    }

    /// `work` for each of `0..jobs`, on all threads if transforms of this `size` repay them.
    fn each<T: Send>(
        &self,
        jobs: usize,
        size: usize,
        work: impl Fn(usize) -> T + Sync,
    ) -> Result<Vec<T>> {
        let work = |job| self.control.proceed().map(|()| work(job));
        if size < SHORTEST_PARALLEL {
            return (0..jobs).map(work).collect();
        }
        self.control.in_parallel(|| (0..jobs).into_par_iter().map(work).collect())
    }
}

impl Ring for Residues<'_> {
    type Element = u64;

    fn negate(&self, value: &u64) -> u64 {
        value.negm(&self.modulus)
    }

    fn products(
        &self,
        rows: &[Pair<u64>],
        columns: &[Pair<u64>],
        length: usize,
    ) -> Result<Vec<Vec<u64>>> {
        let longest = |pairs: &[Pair<u64>]| pairs.iter().flatten().map(Vec::len).max().unwrap_or(0);
        let (longest_left, longest_right) = (longest(rows), longest(columns));
        let whole = (longest_left + longest_right).saturating_sub(1);
        let (length, size) = (length.min(whole), transform_size(whole));
        let entries = rows.len() * columns.len();
        let place = |entry: usize| (entry % rows.len(), entry / rows.len());
        if longest_left.min(longest_right) <= LONGEST_PLAIN_FACTOR {
            return self.each(entries, length, |entry| {
                let (row, column) = place(entry);
                self.plain_product(&rows[row], &columns[column], length)
            });
        }
        let factors: Vec<_> = rows.iter().chain(columns).flatten().collect();
        let spectra = self.each(self.transforms.len() * factors.len(), size, |job| {
            self.transforms[job / factors.len()].spectrum(factors[job % factors.len()], size)
        })?;
        self.each(entries, size, |entry| {
            let (row, column) = place(entry);
            let primes = self.transforms.iter().zip(spectra.chunks(factors.len()));
            let residues = primes.map(|(transform, spectra)| {
                let pairs = spectra.as_chunks().0;
                transform.dot_product(&pairs[row], &pairs[rows.len() + column])
            });
            self.combine(residues.collect(), length)
        })
    }
}

fn transform_size(coefficients: usize) -> usize {
    coefficients.next_power_of_two().max(fourier::SHORTEST)
}
