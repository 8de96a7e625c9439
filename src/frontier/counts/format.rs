//! How words make up a count.
//!
//! A count is a few signed limbs, each well short of 64 bits, so a step is plain word addition with
//! no carry and no reduction. Those are done only when a word comes near its ceiling. Exact and
//! modular counts therefore share one inner loop.

use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, Sign};
use serde::{Deserialize, Serialize};

use crate::frontier::shards::LARGEST_MODULUS;
use crate::frontier::weighing::Weighing;
use crate::number::Modulus;

/// After a carry, words may grow by this many bits before the next.
const SLACK_BITS: u32 = 8;

/// A step's sums stay within 2 to this power, which leaves room to round them.
const SUM_BITS: u32 = 62;

/// A large factor has at most 2 to this power digits.
const DIGITS_BITS: u32 = 10;

#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Arithmetic {
    Exact,
    Modulo(u64),
}

impl Arithmetic {
    pub(crate) fn new(modulus: Option<Modulus>) -> Self {
        modulus.map_or(Self::Exact, |modulus| Self::Modulo(modulus.get()))
    }

    /// The modulus, if its residues fit shards.
    pub(crate) fn narrow(self) -> Option<Modulus> {
        match self {
            Self::Modulo(modulus @ ..=LARGEST_MODULUS) => Modulus::new(modulus).ok(),
            _ => None,
        }
    }

    pub(crate) fn reduce(self, value: IBig) -> IBig {
        match self {
            Self::Exact => value,
            Self::Modulo(modulus) => {
                Modulus::new(modulus).expect("it is not zero").reduce_signed(&value).into()
            }
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Format {
    pub(crate) arithmetic: Arithmetic,
    /// Between steps every word lies within ±2^`ceiling`.
    pub(crate) ceiling: u32,
    pub(crate) limbs: usize,
    /// The limbs of each large factor.
    pub(super) factors: Vec<Vec<i64>>,
    /// This many top limbs are zero between steps, to take the products with a large factor.
    pub(super) headroom: usize,
}

impl Format {
    /// `growth` bounds how much one step multiplies the largest word, large factors aside.
    pub(crate) fn new(arithmetic: Arithmetic, growth: u64, weighing: &Weighing) -> Self {
        let mut ceiling = SUM_BITS - growth.max(2).next_power_of_two().ilog2();
        if !weighing.large_factors.is_empty() {
            // A word times a digit, which is a limb, must fit beside all the other digits.
            ceiling = (ceiling - DIGITS_BITS + SLACK_BITS) / 2;
        }
        let mut format = Self { arithmetic, ceiling, limbs: 1, factors: Vec::new(), headroom: 0 };
        let digits = |factor: &IBig| format.limbs_of(&arithmetic.reduce(factor.clone())).collect();
        format.factors = weighing.large_factors.iter().map(digits).collect();
        format.headroom = format.factors.iter().map(Vec::len).max().unwrap_or(0).saturating_sub(1);
        if let Arithmetic::Modulo(modulus) = arithmetic
            && (modulus >> (ceiling - 1) > 0 || format.headroom > 0)
        {
            format.limbs = (modulus.ilog2() + 1).div_ceil(format.radix()) as usize;
        }
        format.limbs += format.headroom;
        format
    }

    /// Limb `i` weighs 2^(`i` × radix).
    pub(crate) fn radix(&self) -> u32 {
        self.ceiling - SLACK_BITS
    }

    /// The limbs of a number, lowest first, without zeros on top.
    pub(super) fn limbs_of(&self, value: &IBig) -> impl Iterator<Item = i64> + use<> {
        let sign = if value.sign() == Sign::Negative { -1 } else { 1 };
        let digits = value.unsigned_abs().to_chunks(self.radix() as usize).into_vec();
        digits.into_iter().map(move |digit| sign * i64::try_from(digit).expect("a limb is short"))
    }

    /// The limbs that a count of this size takes.
    pub(super) fn limbs_for(&self, value: &IBig) -> usize {
        match self.arithmetic {
            Arithmetic::Exact => {
                value.unsigned_abs().bit_len().div_ceil(self.radix() as usize) + self.headroom
            }
            Arithmetic::Modulo(_) => self.limbs,
        }
    }

    /// Whether a word has left its range. It is one addition and one `or` for each.
    #[inline(always)]
    pub(super) fn has_high_word(&self, words: &[i64]) -> bool {
        let offset = 1 << self.ceiling;
        words.iter().fold(0, |bits, word| bits | word.wrapping_add(offset)) >> (self.ceiling + 1)
            != 0
    }

    /// Carries or reduces. Returns whether the counts still need more limbs.
    pub(super) fn settle(&self, words: &mut [i64]) -> bool {
        let radix = self.radix();
        match self.arithmetic {
            Arithmetic::Exact => {
                let mut is_full = false;
                for count in words.chunks_exact_mut(self.limbs) {
                    for limb in 1..count.len() {
                        // Rounding to the nearest leaves zeros above a short negative count too.
                        let carry = (count[limb - 1] + (1 << (radix - 1))) >> radix;
                        count[limb] += carry;
                        count[limb - 1] -= carry << radix;
                    }
                    is_full |= match &count[count.len() - self.headroom..] {
                        [] => self.has_high_word(&count[count.len() - 1..]),
                        top => top.iter().any(|&limb| limb != 0),
                    };
                }
                is_full
            }
            Arithmetic::Modulo(modulus) if self.limbs == 1 => {
                // The quotient is off by less than two, so the rest is within twice the modulus,
                // which `new` made sure is within the ceiling. Modulo 1, any multiple of 1 will do.
                let modulus = modulus.max(2);
                let reciprocal = i128::from((u64::MAX / modulus) as i64);
                for word in words {
                    *word -= ((i128::from(*word) * reciprocal) >> 64) as i64 * modulus as i64;
                }
                false
            }
            Arithmetic::Modulo(modulus) => {
                let horner = |high: i128, &limb: &i64| {
                    ((high << radix) + i128::from(limb)).rem_euclid(modulus.into())
                };
                for count in words.chunks_exact_mut(self.limbs) {
                    let mut rest = count.iter().rev().fold(0, horner) as u64;
                    for limb in count {
                        (*limb, rest) = ((rest & ((1 << radix) - 1)) as i64, rest >> radix);
                    }
                }
                false
            }
        }
    }
}

/// The number with these limbs.
pub(crate) fn join(limbs: impl Iterator<Item = IBig>, radix: u32) -> IBig {
    let mut parts: Vec<IBig> = limbs.collect();
    let mut weight = radix as usize;
    // Joining in pairs keeps a count of many limbs from costing their square.
    while parts.len() > 1 {
        let pair = |pair: &[IBig]| &pair[0] + pair.get(1).map_or(IBig::ZERO, |high| high << weight);
        parts = parts.chunks(2).map(pair).collect();
        weight *= 2;
    }
    parts.pop().unwrap_or_default()
}

/// A sum of products of counts, kept as 192-bit sums of the products of their limbs.
#[derive(Clone)]
pub(crate) struct Products {
    columns: Vec<(i128, i64)>,
}

impl Products {
    pub(crate) fn new(one: &Format, other: &Format) -> Self {
        Self { columns: vec![(0, 0); one.limbs + other.limbs - 1] }
    }

    #[inline(always)]
    fn add_to((low, high): &mut (i128, i64), term: i128) {
        let (sum, has_wrapped) = low.overflowing_add(term);
        *low = sum;
        if has_wrapped {
            *high += term.signum() as i64;
        }
    }

    /// Adds the products of two equally many counts, of these many limbs each.
    #[inline(always)]
    pub(super) fn add(
        &mut self,
        (one, limbs): (&[i64], usize),
        (other, other_limbs): (&[i64], usize),
    ) {
        let product = |one: i64, other: i64| i128::from(one) * i128::from(other);
        if let [column] = &mut self.columns[..] {
            // A word is within 2^61, so sixteen products are within 2^126.
            for (one, other) in one.chunks(16).zip(other.chunks(16)) {
                Self::add_to(
                    column,
                    one.iter().zip(other).map(|(&one, &other)| product(one, other)).sum(),
                );
            }
            return;
        }
        for (one, other) in one.chunks_exact(limbs).zip(other.chunks_exact(other_limbs)) {
            for (place, &factor) in other.iter().enumerate().filter(|&(_, &factor)| factor != 0) {
                for (column, &limb) in self.columns[place..].iter_mut().zip(one) {
                    Self::add_to(column, product(limb, factor));
                }
            }
        }
    }

    pub(crate) fn value(&self, format: &Format) -> IBig {
        let columns = self.columns.iter().map(|&(low, high)| (IBig::from(high) << 128) + low);
        format.arithmetic.reduce(join(columns, format.radix()))
    }
}
