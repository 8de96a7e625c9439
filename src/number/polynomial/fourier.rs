//! The Fourier transform modulo a prime below 2^31 (the number-theoretic transform), in O(n log n).
//!
//! Every level pairs the two halves of its input and interleaves the results (Pease's constant
//! geometry), so one plain loop serves all levels and the compiler vectorises it. Spectra come in
//! bit-reversed order, which a pointwise product does not mind.

use fearless_simd::{Level, dispatch};
use num_modular::{ModularPow, ModularUnaryOps};

/// A level with fewer roots repeats them to this many, so that its inner loop fills vectors.
const SHORTEST_RUN: usize = 64;

/// The shortest transform.
pub(super) const SHORTEST: usize = 2 * SHORTEST_RUN;

/// Arithmetic on residues below an odd prime below 2^31, so that a sum of two fits.
#[derive(Clone, Copy)]
pub(super) struct Field {
    pub(super) prime: u32,
    /// The prime's inverse modulo 2^32.
    inverse: u32,
}

impl Field {
    fn new(prime: u32) -> Self {
        let inverse = u64::from(prime).invm(&(1 << 32)).expect("the prime is odd") as u32;
        Self { prime, inverse }
    }

    #[inline(always)]
    fn add(self, left: u32, right: u32) -> u32 {
        let sum = left.wrapping_add(right);
        sum.min(sum.wrapping_sub(self.prime))
    }

    #[inline(always)]
    pub(super) fn subtract(self, left: u32, right: u32) -> u32 {
        let difference = left.wrapping_sub(right);
        difference.min(difference.wrapping_add(self.prime))
    }

    /// `any` × `residue` / 2^32, by Montgomery's reduction. Both products below are less than
    /// 2^32 × prime and have the same low word.
    #[inline(always)]
    pub(super) fn multiply(self, any: u32, residue: u32) -> u32 {
        let high = |left: u32, right: u32| ((u64::from(left) * u64::from(right)) >> 32) as u32;
        let quotient = any.wrapping_mul(residue).wrapping_mul(self.inverse);
        self.subtract(high(any, residue), high(quotient, self.prime))
    }

    /// The second argument that makes [`Field::multiply`] multiply by `value`.
    pub(super) fn factor(self, value: u64) -> u32 {
        let prime = u64::from(self.prime);
        (((value % prime) << 32) % prime) as u32
    }

    /// The second argument that makes [`Field::multiply`] divide by `value`.
    pub(super) fn divisor(self, value: u64) -> u32 {
        self.factor(value.invm(&self.prime.into()).expect("the prime does not divide the value"))
    }
}

pub(super) struct FourierTransform {
    pub(super) field: Field,
    /// Roots of unity in bit-reversed order, as factors. A shorter transform uses a prefix.
    roots: Vec<u32>,
    inverse_roots: Vec<u32>,
}

impl FourierTransform {
    /// For sizes up to `longest`, a power of two that divides `prime` − 1.
    pub(super) fn new(prime: u32, longest: usize) -> Self {
        let (field, prime) = (Field::new(prime), u64::from(prime));
        let nonsquare = (2..prime).find(|base| base.powm(prime / 2, &prime) != 1);
        let nonsquare = nonsquare.expect("half of all residues are not squares");
        let table = |generator: u64| {
            let mut roots = vec![field.factor(1)];
            while roots.len() < longest / 2 {
                let known = roots.len();
                let root = field.factor(generator.powm((prime - 1) / (4 * known as u64), &prime));
                roots.extend_from_within(..);
                roots[known..].iter_mut().for_each(|value| *value = field.multiply(*value, root));
            }
            roots
        };
        let inverse_roots = table(nonsquare.powm(prime - 2, &prime));
        Self { field, roots: table(nonsquare), inverse_roots }
    }

    /// The values of a polynomial at `size` roots of unity. It has at most that many coefficients.
    pub(super) fn spectrum(&self, polynomial: &[u64], size: usize) -> Vec<u32> {
        let field = self.field;
        let (mut values, mut next) = (vec![0; size], vec![0; size]);
        let (low, high) = (field.factor(1), field.factor(1 << 32));
        dispatch!(Level::new(), _ => {
            for (value, &wide) in values.iter_mut().zip(polynomial) {
                let high = field.multiply((wide >> 32) as u32, high);
                *value = field.add(field.multiply(wide as u32, low), high);
            }
            for level in 0..size.ilog2() {
                split(field, &self.roots[..1 << level], &values, &mut next);
                std::mem::swap(&mut values, &mut next);
            }
        });
        values
    }

    /// The coefficients of row[0]·column[0] + row[1]·column[1], from their spectra.
    pub(super) fn dot_product(&self, row: &[Vec<u32>; 2], column: &[Vec<u32>; 2]) -> Vec<u32> {
        let (field, size) = (self.field, row[0].len());
        let (mut values, mut next) = (vec![0; size], vec![0; size]);
        // Undoes the division by 2^32 in the pointwise products, and the doubling at each level.
        let scale = field.factor(field.divisor(size as u64).into());
        dispatch!(Level::new(), _ => {
            let pairs = row[0].iter().zip(&column[0]).zip(row[1].iter().zip(&column[1]));
            for (value, (first, second)) in values.iter_mut().zip(pairs) {
                let first = field.multiply(*first.0, *first.1);
                let second = field.multiply(*second.0, *second.1);
                *value = field.multiply(field.add(first, second), scale);
            }
            for level in (0..size.ilog2()).rev() {
                join(field, &self.inverse_roots[..1 << level], &values, &mut next);
                std::mem::swap(&mut values, &mut next);
            }
        });
        values
    }
}

/// One level: remainders modulo x^2k − r² become remainders modulo x^k − r and x^k + r.
#[inline(always)]
fn split(field: Field, roots: &[u32], from: &[u32], to: &mut [u32]) {
    let repeated = repeat(roots);
    let roots = if roots.len() < SHORTEST_RUN { &repeated } else { roots };
    let (low, high) = from.split_at(from.len() / 2);
    let runs = low.chunks_exact(roots.len()).zip(high.chunks_exact(roots.len()));
    for ((low, high), pairs) in runs.zip(to.as_chunks_mut().0.chunks_exact_mut(roots.len())) {
        for (((&low, &high), &root), pair) in low.iter().zip(high).zip(roots).zip(pairs) {
            let turned = field.multiply(high, root);
            *pair = [field.add(low, turned), field.subtract(low, turned)];
        }
    }
}

/// Twice the inverse of [`split`], given the inverse roots.
#[inline(always)]
fn join(field: Field, roots: &[u32], from: &[u32], to: &mut [u32]) {
    let repeated = repeat(roots);
    let roots = if roots.len() < SHORTEST_RUN { &repeated } else { roots };
    let (low, high) = to.split_at_mut(from.len() / 2);
    let runs = low.chunks_exact_mut(roots.len()).zip(high.chunks_exact_mut(roots.len()));
    for ((low, high), pairs) in runs.zip(from.as_chunks().0.chunks_exact(roots.len())) {
        for (((low, high), &root), &[plus, minus]) in low.iter_mut().zip(high).zip(roots).zip(pairs)
        {
            *low = field.add(plus, minus);
            *high = field.multiply(field.subtract(plus, minus), root);
        }
    }
}

/// The number of roots is a power of two.
#[inline(always)]
fn repeat(roots: &[u32]) -> [u32; SHORTEST_RUN] {
    std::array::from_fn(|index| roots[index & (roots.len() - 1)])
}
