//! The shortest recurrence of a sequence that a transfer matrix generates, with proof.
//!
//! Let a(n) = u·M^n·v, where M has D rows. What a recurrence of length L gets wrong at index L + n
//! is u·M^n·w, for one fixed vector w. By Cayley–Hamilton M^D is a combination of lower powers, so
//! a recurrence that is right at D indices in a row is right for ever.

use dashu_int::IBig;

use super::berlekamp_massey::shortest_signature;
use super::{Fit, PRIME_BITS, SPARE_BITS, fit, lift};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::number::polynomial::integers::bytes;
use crate::number::{Modulus, large_primes};
use crate::recurrence::{Rational, Recurrence, RecurrenceStatus, check_length};

/// A length suggested by this many spare terms is worth the cost of the exact terms.
const SPARE_TERMS: usize = 32;

/// The caller guarantees that a(n) = u·M^n·v for all n ≥ 0, for an integer matrix M with
/// `dimension` rows. `terms_modulo(prime, n)` and `exact_terms(n)` give a(0)..a(n−1).
///
/// The residues only suggest the length L, under one prime below 2^62. The exact terms are then
/// asked for once, `dimension` + L of them, unless the suggestion was too short.
pub(crate) fn prove(
    dimension: usize,
    terms_modulo: impl FnMut(u64, usize) -> Result<Vec<u64>>,
    mut exact_terms: impl FnMut(usize) -> Result<Vec<IBig>>,
    control: &Control,
) -> Result<Recurrence> {
    let mut length = suggest_length(dimension, terms_modulo, control)?;
    loop {
        check_length(dimension + length)?;
        let terms = exact_terms(dimension + length)?;
        assert_eq!(terms.len(), dimension + length, "the proof needs every term it asks for");
        let _memory = control.reserve(bytes(&terms), "the exact terms")?;
        match fit(&terms, length, control)? {
            Fit::Exact(signature) => {
                let initial = terms.into_iter().take(signature.len()).map(Rational::integer);
                let status = RecurrenceStatus::Proved;
                return Ok(Recurrence { status, ..Recurrence::new(signature, initial)? });
            }
            Fit::Longer(longer) => {
                assert!(longer <= dimension, "no matrix of {dimension} rows gives these terms");
                length = longer.max(2 * length).min(dimension);
            }
        }
    }
}

/// The integers that `modulo` gives the residues of, very likely, starting from those under a first
/// prime. `None` if a prime was unlucky.
pub(crate) fn lift_signature(
    first: (u64, Vec<u64>),
    primes: &mut impl Iterator<Item = u64>,
    modulo: impl Fn(u64) -> Result<Vec<u64>> + Sync,
    control: &Control,
) -> Result<Option<Vec<IBig>>> {
    let signature = lift(first, primes, modulo, SPARE_BITS, control)?;
    Ok(signature.and_then(|signature| signature.into_iter().map(Rational::into_integer).collect()))
}

impl Recurrence {
    /// `earlier`, followed by the series of P/Q, which the caller has proved to be the sequence. Q
    /// has this signature, and P as many coefficients. Without a modulus the result is the shortest.
    pub(crate) fn of_series(
        earlier: &[IBig],
        signature: Vec<IBig>,
        numerator: Vec<IBig>,
        modulus: Option<Modulus>,
        control: &Control,
    ) -> Result<Self> {
        let (mut terms, mut memory) = (Vec::new(), control.reserve(0, "the exact terms")?);
        for coefficient in numerator {
            control.proceed()?;
            let term = coefficient + next_term(&signature, &terms);
            terms.push(modulus.map_or(term.clone(), |modulus| modulus.reduce_signed(&term).into()));
            memory.grow(2 * bytes(&terms[terms.len() - 1..]))?;
        }
        let mut terms = [earlier, &terms].concat();
        let rationals =
            |values: &[IBig]| Vec::from_iter(values.iter().cloned().map(Rational::integer));
        let status = RecurrenceStatus::Proved;
        let whole =
            Self { status, modulus, ..Self::new(rationals(&signature), rationals(&terms))? };
        let reduced = whole.in_lowest_terms(control)?;
        // By Gauss's lemma a factor of Q is whole too.
        let signature = Vec::from_iter(
            reduced.signature.iter().filter_map(|value| value.clone().into_integer()),
        );
        while let [before @ .., last] = &terms[..]
            && before.len() >= signature.len()
            && next_term(&signature, before) == *last
        {
            control.proceed()?;
            terms.pop();
        }
        Ok(Self { initial: rationals(&terms), ..reduced })
    }
}

/// Terms before the first are zero.
fn next_term(signature: &[IBig], terms: &[IBig]) -> IBig {
    signature.iter().zip(terms.iter().rev()).map(|(coefficient, term)| coefficient * term).sum()
}

fn suggest_length(
    dimension: usize,
    mut terms_modulo: impl FnMut(u64, usize) -> Result<Vec<u64>>,
    control: &Control,
) -> Result<usize> {
    if dimension <= SPARE_TERMS {
        return Ok(dimension);
    }
    let prime = large_primes(PRIME_BITS).next().expect("there are primes");
    let mut count = 2 * SPARE_TERMS;
    loop {
        check_length(count)?;
        let length = shortest_signature(&terms_modulo(prime, count)?, prime, control)?.len();
        if 2 * length + SPARE_TERMS <= count || count == 2 * dimension {
            return Ok(length.min(dimension));
        }
        count = 2 * count.min(dimension);
    }
}
