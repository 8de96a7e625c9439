//! The growth rate ρ of a counting sequence, with every printed digit certified.
//!
//! Let χ(x) = x^d − c1·x^(d−1) − … − cd be the shortest recurrence of a sequence with no negative
//! term. By Pringsheim's theorem ρ is a root of χ, and no root is larger in size. So for u > ρ all
//! roots of χ(u·(1 + y)) lie to the left of zero and its coefficients are positive, while for u < ρ
//! it has a positive root and so a negative coefficient. Bisection on this test does not mind
//! repeated roots, or several of the same size. One full test takes d²/2 additions.

use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::Recurrence;
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::number::polynomial::integers::most_bits;

/// The digits after the point.
const DECIMALS: usize = 12;

impl Recurrence {
    /// ρ^(1/k) for each k ≥ 1 in `roots`, cut (not rounded) to twelve decimals, or "0" for a
    /// sequence that ends in zeros. The recurrence must come from [`prove`](super::prove).
    pub(crate) fn growth_rates<const N: usize>(
        &self,
        roots: [usize; N],
        control: &Control,
    ) -> Result<[String; N]> {
        if self.order() == 0 {
            return Ok(roots.map(|_| "0".to_owned()));
        }
        let polynomial = self.denominator();
        let mut places = 64;
        // This ends: a root of ρ is an algebraic integer, so it is whole or it is irrational.
        loop {
            let middle = nearest(&polynomial, places, control)?;
            let whole = &middle >> places;
            let value = || polynomial.iter().fold(IBig::ZERO, |sum, next| sum * &whole + next);
            let is_root = &whole << places == middle && value().is_zero();
            let bounds = [&middle * 2_u8 - u8::from(!is_root), &middle * 2_u8 + 1_u8];
            let digits =
                roots.map(|root| bounds.each_ref().map(|bound| decimal(bound, places + 1, root)));
            if digits.iter().all(|[low, high]| low == high) {
                return Ok(digits.map(|[low, _]| low));
            }
            places *= 2;
        }
    }
}

/// The `root`-th root of `value` / 2^`places`, cut to [`DECIMALS`].
fn decimal(value: &UBig, places: usize, root: usize) -> String {
    let unit = UBig::from(10_u8).pow(DECIMALS);
    let scaled = ((value * unit.pow(root)) >> places).nth_root(root);
    format!("{}.{:0DECIMALS$}", &scaled / &unit, &scaled % &unit)
}

/// The integer nearest to ρ·2^`places`.
fn nearest(polynomial: &[IBig], places: usize, control: &Control) -> Result<UBig> {
    // 1 ≤ ρ as the roots multiply to a nonzero integer, and ρ ≤ 2·max |cj|^(1/j) (Fujiwara).
    let root_bits = |(power, value): (usize, &IBig)| value.unsigned_abs().bit_len().div_ceil(power);
    let bits = polynomial.iter().enumerate().skip(1).map(root_bits).max().unwrap_or(0) + 1;
    let is_above = |point: &UBig, coefficients: usize| {
        let mut precision = 2 * places;
        // This ends, as the point has too large a denominator to be a root of χ or a derivative.
        loop {
            let point = (point * 2_u8 + 1_u8, places + 1);
            match starts_positive(polynomial, point, coefficients, precision, control)? {
                Some(answer) => return Ok::<_, Error>(answer),
                None => precision *= 2,
            }
        }
    };
    // The first few coefficients nearly always decide, so the full test runs only on the result.
    let (mut low, mut coefficients) = (UBig::ONE << places, 4);
    loop {
        let mut high = UBig::ONE << (places + bits);
        while low < high {
            let middle = (&low + &high) >> 1;
            if is_above(&middle, coefficients)? {
                high = middle;
            } else {
                low = middle + 1_u8;
            }
        }
        if is_above(&low, polynomial.len())? {
            return Ok(low);
        }
        coefficients *= 4;
    }
}

/// Whether the lowest `coefficients` of χ(u·(1 + y)) are positive, where u = `point` / 2^`places`
/// is above 1. `None` if `precision` bits after the point cannot tell.
fn starts_positive(
    polynomial: &[IBig],
    (point, places): (UBig, usize),
    coefficients: usize,
    precision: usize,
    control: &Control,
) -> Result<Option<bool>> {
    let terms = polynomial.len();
    let guard = most_bits(polynomial) + terms.bit_len() + 1;
    let _memory =
        control.reserve((terms * (precision + guard + terms) / 8) as u64, "the growth rate")?;
    // The coefficients of χ(u·z)/u^d, highest first. Power j of 1/u is off by at most j units,
    // which the guard bits absorb, so each coefficient is off by less than two.
    let mut power = UBig::ONE << (precision + guard);
    let mut scaled = Vec::with_capacity(terms);
    for coefficient in polynomial {
        scaled.push((coefficient * &power) >> guard);
        power = (power << places) / &point;
    }
    // Each division by z − 1 leaves the next coefficient in y, off by less than 2·C(d + 1, k).
    let (mut error, mut is_certain) = (IBig::from(2), true);
    for done in 0..coefficients.min(terms) {
        control.proceed()?;
        for index in 1..scaled.len() {
            let (before, after) = scaled.split_at_mut(index);
            after[0] += &before[index - 1];
        }
        error = error * (terms - done) / (done + 1);
        let coefficient = scaled.pop().expect("each division removes one of the terms");
        if coefficient < -&error {
            return Ok(Some(false));
        }
        is_certain &= coefficient > error;
    }
    Ok(is_certain.then_some(true))
}
