//! Exact far terms, and the estimate that refuses one too long to hold before work starts.

use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::Place;
use super::bostan_mori::{extend, mirror_and_column};
use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::hint::{Hint, hint};
use crate::number::Count;
use crate::number::clear_fractions;
use crate::number::polynomial::Ring;
use crate::number::polynomial::integers::{Integers, most_bits};
use crate::recurrence::{Rational, Recurrence};

/// The longest exact term.
const MOST_DIGITS: f64 = 1e9;

/// Reducing a fraction takes quadratic time, so its denominator has a lower limit.
const MOST_DENOMINATOR_DIGITS: f64 = 1e6;

/// Computing and printing a term takes about this much memory.
const BYTES_PER_DIGIT: f64 = 8.0;

/// A term that surely has fewer bits is computed without an estimate.
const FEW_BITS: usize = 1 << 20;

/// A power of the growth rate with this many bits gives the rate's logarithm to about 1%.
const TELLING_BITS: f64 = 1000.0;

impl Recurrence {
    /// The term a(`index`), exactly.
    ///
    /// # Errors
    ///
    /// The term has more than 10^9 digits or does not fit the memory budget, and the message
    /// estimates its length; the recurrence is a modular fit; or the index comes before the first
    /// term.
    ///
    /// ```
    /// let fibonacci = gridcount::Recurrence::new([1, 1], [0, 1])?;
    /// let error = fibonacci.term(10_u64.pow(18), &gridcount::Control::new()).unwrap_err();
    /// assert!(error.to_string().contains("about 2.1e17 digits"));
    /// # Ok::<(), gridcount::Error>(())
    /// ```
    pub fn term(&self, index: impl Into<Count>, control: &Control) -> Result<Rational> {
        self.check_modulus(None)?;
        let index = index.into();
        let (window, distance) = match self.place(index.clone())? {
            Place::Initial(term) => return Ok(term.clone()),
            Place::Later { window, distance } => (window, distance),
        };
        let denominator = self.denominator();
        let mut advice = hint!("{mod} gives its remainder");
        if &distance * (most_bits(&denominator) + 1) > FEW_BITS.into() {
            // A factor that cancels would make the work and the estimate grow, and not the term.
            let shortest = self.in_lowest_terms(control)?;
            if shortest.order() < self.order() {
                return shortest.term(index, control);
            }
            advice = check_length(&denominator, &distance, control)?.unwrap_or(advice);
        }
        let (window, scale) = clear_fractions(window);
        let (dividend, divisor) =
            extend(&Integers(control), &window, denominator, &distance, control)
                .map_err(|error| error.hint_if(ErrorKind::Limit, advice))?;
        Ok(Rational::reduced(dividend, &(divisor.unsigned_abs() * scale)))
    }
}

/// Refuses a term that is too long. Otherwise, if it grows, gives advice for a later lack of
/// memory.
fn check_length(denominator: &[IBig], distance: &UBig, control: &Control) -> Result<Option<Hint>> {
    // The counts of digits are kept as logarithms, because the index can be past any float.
    let digits = |bits_per_index: f64| {
        (log2(distance) + bits_per_index.log2()) * 2_f64.log10() + 2_f64.log10().log10()
    };
    let about = |digits: f64| {
        let exponent = (digits - 0.995_f64.log10()).floor();
        format!("about {:.1}e{exponent} digits", 10_f64.powf(digits - exponent))
    };
    let below = digits(log2(&(&denominator[0]).unsigned_abs()));
    if below > MOST_DENOMINATOR_DIGITS.log10() {
        return Err(Error::limit(format!(
            "the exact term is a fraction whose denominator can have {}, and the limit is \
             {MOST_DENOMINATOR_DIGITS:e}",
            about(below)
        ))
        .hint("{mod} gives its remainder"));
    }
    let digits = digits(bits_per_index(denominator, control)?);
    if digits < 0.0 {
        return Ok(None);
    }
    let advice = hint!("the exact term has {}, and {mod} gives its remainder", about(digits));
    if digits > MOST_DIGITS.log10() {
        let mut message = Hint::plain(format!("past the limit of {MOST_DIGITS:e} digits: "));
        message.push(advice);
        return Err(Error::with_options(ErrorKind::Limit, message));
    }
    control
        .reserve((10_f64.powf(digits) * BYTES_PER_DIGIT) as u64, "the term")
        .map_err(|error| error.hint_if(ErrorKind::Limit, advice.clone()))?;
    Ok(Some(advice))
}

/// A close lower bound on log2 ρ, where ρ is the growth rate; zero if ρ is at most 1.
///
/// After k squarings of the roots (Graeffe's method), coefficient j of Q/Q(0) is a sum of at most
/// d^j products of j numbers, each at most ρ^(2^k) in size.
pub(super) fn bits_per_index(denominator: &[IBig], control: &Control) -> Result<f64> {
    let ring = Integers(control);
    let slack = (denominator.len() as f64).log2();
    let mut best = 0.0_f64;
    // Fast growth shows in a few steps, and those need only the first coefficients.
    for steps in [10, 13, 16, 20, 40] {
        let mut polynomial = denominator.to_vec();
        for step in 1..=steps {
            let length = polynomial.len().min((1_usize << (steps - step).min(30)) + 1);
            let (mirror, column) = mirror_and_column(&ring, &polynomial);
            polynomial = ring.products(&[mirror], &[column], length)?.swap_remove(0);
            let size = |power: usize| log2(&(&polynomial[power]).unsigned_abs());
            let bits = (1..length).map(|power| (size(power) - size(0)) / power as f64 - slack);
            let bits = bits.fold(0.0, f64::max);
            best = best.max(bits / 2_f64.powi(step));
            if bits.max(size(0)) > TELLING_BITS {
                return Ok(best);
            }
        }
    }
    Ok(best)
}

fn log2(value: &UBig) -> f64 {
    let dropped = value.bit_len().saturating_sub(64);
    (value >> dropped).to_f64().value().log2() + dropped as f64
}
