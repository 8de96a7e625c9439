//! The shortest recurrence of n terms modulo a prime, by Berlekamp–Massey, in O(n log² n).
//!
//! The method keeps two polynomials: the denominator so far, and a correction for the next term
//! that it gets wrong. Each term changes them linearly, by one coefficient of their products with
//! the sequence, "the errors". So a run of terms is a 2×2 matrix of polynomials, and a long run is
//! the product of the matrices of its halves.

use num_modular::{ModularCoreOps, ModularUnaryOps};

use crate::base::control::Control;
use crate::base::error::Result;
use crate::number::polynomial::residues::Residues;
use crate::number::polynomial::{Pair, Ring, pair};

/// At most this many terms are taken one by one.
pub(in crate::recurrence) const LONGEST_PLAIN_RUN: usize = 32;

/// By rows.
type Matrix = [Pair<u64>; 2];

/// The shortest c1..cL that give every term from the L before it. Irregular first terms show as
/// zeros at its end. It is the only such list if there are at least 2L terms.
pub(crate) fn shortest_signature(terms: &[u64], prime: u64, control: &Control) -> Result<Vec<u64>> {
    let ring = Residues::new(prime, 2 * terms.len() + 2, control)?;
    let mut search = Search { ring, length: 0, done: 0 };
    // The denominator starts as 1, and the correction as x, with an error of 1 at the first term.
    let shifted: Vec<u64> = std::iter::once(1).chain(terms.iter().copied()).collect();
    let [[from_one, from_x], _] = search.run([terms, &shifted[..terms.len()]])?;
    let at = |polynomial: &[u64], power: usize| polynomial.get(power).copied().unwrap_or(0);
    let coefficient =
        |power| at(&from_one, power).addm(at(&from_x, power - 1), &prime).negm(&prime);
    Ok((1..=search.length).map(coefficient).collect())
}

struct Search<'a> {
    ring: Residues<'a>,
    /// L, for the terms done.
    length: usize,
    done: usize,
}

impl Search<'_> {
    /// Takes in as many terms as there are errors of the denominator and of the correction.
    fn run(&mut self, errors: [&[u64]; 2]) -> Result<Matrix> {
        let terms = errors[0].len();
        if terms <= LONGEST_PLAIN_RUN {
            return Ok(self.run_one_by_one(errors));
        }
        self.ring.control.proceed()?;
        let half = terms / 2;
        let first = self.run(errors.map(|errors| &errors[..half]))?;
        // The later errors depend on the earlier ones only as far back as the matrix's degree.
        let degree = first.iter().flatten().map(Vec::len).max().unwrap_or(1) - 1;
        let column = errors.map(|errors| errors[half - degree..].to_vec());
        let later = pair(self.ring.products(&first, &[column], degree + terms - half)?);
        let second = self.run([&later[0][degree..], &later[1][degree..]])?;

        let [[top_left, top_right], [bottom_left, bottom_right]] = first;
        let columns = [[top_left, bottom_left], [top_right, bottom_right]];
        let mut entries =
            self.ring.products(&second, &columns, terms + 1)?.into_iter().map(trimmed);
        let ([top_left, bottom_left], [top_right, bottom_right]) =
            (pair(&mut entries), pair(entries));
        Ok([[top_left, top_right], [bottom_left, bottom_right]])
    }

    fn run_one_by_one(&mut self, errors: [&[u64]; 2]) -> Matrix {
        let prime = self.ring.modulus;
        // A row of the matrix, followed by the errors that remain for it.
        let mut current = [vec![1], vec![], errors[0].to_vec()];
        let mut correction = [vec![], vec![1], errors[1].to_vec()];
        for _ in 0..errors[0].len() {
            let error = current[2][0];
            if error != 0 {
                let grows = 2 * self.length <= self.done;
                let before = grows.then(|| current.clone());
                let inverse = correction[2][0].invm(&prime).expect("a correction has an error");
                let factor = u128::from(error.mulm(inverse, &prime).negm(&prime));
                for (target, source) in current.iter_mut().zip(&correction) {
                    target.resize(target.len().max(source.len()), 0);
                    for (target, &source) in target.iter_mut().zip(source) {
                        let sum = u128::from(*target) + factor * u128::from(source);
                        *target = (sum % u128::from(prime)) as u64;
                    }
                }
                if let Some(before) = before {
                    correction = before;
                    self.length = self.done + 1 - self.length;
                }
            }
            // The correction is multiplied by x, so its errors move on with the term.
            correction[..2].iter_mut().for_each(|polynomial| polynomial.insert(0, 0));
            correction[2].pop();
            current[2].remove(0);
            self.done += 1;
        }
        [current, correction].map(|row| pair(row.map(trimmed)))
    }
}

fn trimmed(mut polynomial: Vec<u64>) -> Vec<u64> {
    while polynomial.pop_if(|last| *last == 0).is_some() {}
    polynomial
}
