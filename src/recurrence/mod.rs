//! Linear recurrences with constant coefficients: finding, proving and evaluating them.
//!
//! A recurrence a(n) = c1·a(n−1) + … + cd·a(n−d) is the power series of P(x)/Q(x), where
//! Q = 1 − c1·x − … − cd·x^d. The files here work on Q, "the denominator", and every long job
//! comes down to products of polynomials, which `number::polynomial` supplies.

mod evaluate;
mod find;
mod formula;
mod growth;
mod json;
mod multiplied;
mod sequence;

#[cfg(test)]
mod tests;

use std::fmt;

use dashu_int::IBig;
use serde::{Deserialize, Serialize};

use crate::base::error::{Error, Result};
pub(crate) use crate::number::Rational;
use crate::number::polynomial::MOST_COEFFICIENTS;
use crate::number::{Modulus, clear_fractions};
pub(crate) use evaluate::Size;
pub(crate) use find::berlekamp_massey::shortest_signature;
pub(crate) use find::prove::{lift_signature, prove};
pub(crate) use growth::twelve_decimals;
pub(crate) use multiplied::Multiplied;
pub use sequence::Sequence;

/// The longest signature, and the most terms to fit.
const MOST_TERMS: usize = MOST_COEFFICIENTS;

/// How far a [`Recurrence`] can be trusted.
#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum RecurrenceStatus {
    /// It holds for every term of the sequence it was derived from.
    Proved,
    /// It agrees with the terms that were given, and nothing more is known.
    #[default]
    Fitted,
}

impl fmt::Display for RecurrenceStatus {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Proved => "proved",
            Self::Fitted => "fitted",
        })
    }
}

/// A sequence given by its first terms and a(n) = c1·a(n−1) + … + cd·a(n−d).
///
/// ```
/// use gridcount::{Control, Recurrence, Sequence};
///
/// let control = Control::new();
/// let terms = Sequence::new([1, 1, 2, 5, 11, 24, 53, 117]);
/// let recurrence = Recurrence::find(&terms, &control)?;
/// assert_eq!(recurrence.to_string(), "a(n) = 2*a(n-1) + a(n-3)");
/// assert_eq!(recurrence.term(30, &control)?.to_string(), "9312342245");
/// assert_eq!(recurrence.term_modulo(30, 1_000_000_007, &control)?, 312_342_182);
/// # Ok::<(), gridcount::Error>(())
/// ```
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Recurrence {
    /// Its last entry is not zero, and it is no longer than `initial`.
    signature: Vec<Rational>,
    initial: Vec<Rational>,
    offset: i64,
    step: u64,
    /// Less than `step`.
    remainder: u64,
    status: RecurrenceStatus,
    modulus: Option<Modulus>,
    spare_terms: Option<usize>,
}

impl Recurrence {
    /// The sequence that starts with `initial`, from a(0), and goes on by `signature`, c1..cd.
    ///
    /// # Errors
    ///
    /// There are fewer initial terms than coefficients, or more than four million.
    ///
    /// ```
    /// assert!(gridcount::Recurrence::new([2, 0, 1], [1, 1]).is_err());
    /// ```
    pub fn new(
        signature: impl IntoIterator<Item = impl Into<Rational>>,
        initial: impl IntoIterator<Item = impl Into<Rational>>,
    ) -> Result<Self> {
        let mut signature: Vec<Rational> = signature.into_iter().map(Into::into).collect();
        let initial: Vec<Rational> = initial.into_iter().map(Into::into).collect();
        if initial.len() < signature.len() {
            let (order, given) = (signature.len(), initial.len());
            return Err(Error::input(format!(
                "a signature of length {order} needs as many initial terms, and has only {given}"
            )));
        }
        check_length(initial.len())?;
        while signature.pop_if(|last| last.numerator.is_zero()).is_some() {}
        let status = RecurrenceStatus::Fitted;
        Ok(Self {
            signature,
            initial,
            offset: 0,
            step: 1,
            remainder: 0,
            status,
            modulus: None,
            spare_terms: None,
        })
    }

    /// Gives the first term this index.
    #[must_use]
    pub fn with_offset(self, offset: i64) -> Self {
        Self { offset, ..self }
    }

    pub(crate) fn with_step(self, step: u64) -> Self {
        Self { step, ..self }
    }

    /// The number of coefficients. It is zero for a sequence that ends in zeros.
    pub fn order(&self) -> usize {
        self.signature.len()
    }

    /// The coefficients c1..cd, as the OEIS lists them. The last is not zero.
    pub fn signature(&self) -> &[Rational] {
        &self.signature
    }

    /// The terms before the recurrence takes over: at least [`Recurrence::order`] of them.
    pub fn initial(&self) -> &[Rational] {
        &self.initial
    }

    /// The index of the first term.
    pub fn offset(&self) -> i64 {
        self.offset
    }

    /// The index of the first term that the recurrence gives.
    pub fn holds_from(&self) -> i128 {
        i128::from(self.offset) + self.initial.len() as i128
    }

    /// For a strip, a(n) counts the tilings of `step`·n rows. For a fit, it is how far apart
    /// the indices of the terms were.
    pub fn step(&self) -> u64 {
        self.step
    }

    /// For a fit, a(n) is the term that was given at the index `step`·n + `remainder`.
    pub fn remainder(&self) -> u64 {
        self.remainder
    }

    /// Says which of the given indices a(n) has, unless it is n.
    #[cfg(any(feature = "cli", test))]
    pub(crate) fn indexing(&self) -> Option<String> {
        let remainder =
            if self.remainder == 0 { String::new() } else { format!(" + {}", self.remainder) };
        (self.step > 1).then(|| format!("a(n) is the term at index {}*n{remainder}", self.step))
    }

    /// Whether it was proved or only fitted.
    pub fn status(&self) -> RecurrenceStatus {
        self.status
    }

    /// The prime of a modular fit. Such a recurrence says nothing under any other modulus.
    pub fn modulus(&self) -> Option<u64> {
        self.modulus.map(Modulus::get)
    }

    /// How many terms confirmed a fit, beyond those that determine it.
    pub fn spare_terms(&self) -> Option<usize> {
        self.spare_terms
    }

    /// Q, times the least number that clears its fractions.
    fn denominator(&self) -> Vec<IBig> {
        denominator_of(&self.signature)
    }
}

fn denominator_of(signature: &[Rational]) -> Vec<IBig> {
    let (coefficients, scale) = clear_fractions(signature);
    std::iter::once(scale.into()).chain(coefficients.into_iter().map(|value| -value)).collect()
}

pub(crate) fn check_length(terms: usize) -> Result<()> {
    if terms > MOST_TERMS {
        return Err(Error::limit(format!("{terms} terms are more than the limit of {MOST_TERMS}")));
    }
    Ok(())
}
