//! How words make up a count.
//!
//! A count is a few signed limbs, each well short of 64 bits, so a step is plain word addition with
//! no carry and no reduction. Those are done only when a word comes near its ceiling. Exact and
//! modular counts therefore share one inner loop. A rounded count is a [double](super::doubles), or a `Float`.

use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, Sign};
use serde::{Deserialize, Serialize};

use super::kernel::Factors;
use crate::frontier::measure::{Measure, Precision};
use crate::frontier::shards::LARGEST_MODULUS;
use crate::frontier::weighing::Weighing;
use crate::number::{Float, Modulus, Number};

/// After a carry, words may grow by this many bits before the next.
const SLACK_BITS: u32 = 8;

/// A step's sums stay within 2 to this power, which leaves room to round them.
const SUM_BITS: u32 = 62;

/// A limb leaves room for at least 2 to this power digits of a large factor.
const LEAST_DIGITS_BITS: u32 = 10;

#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Arithmetic {
    Exact,
    Modulo(u64),
    Rounded,
}

impl Arithmetic {
    pub(crate) fn new(modulus: Option<Modulus>, measure: &Measure) -> Self {
        let unreduced = if measure.is_rounded() { Self::Rounded } else { Self::Exact };
        modulus.map_or(unreduced, |modulus| Self::Modulo(modulus.get()))
    }

    /// The modulus, if its residues fit shards.
    pub(crate) fn narrow(self) -> Option<Modulus> {
        match self {
            Self::Modulo(modulus @ ..=LARGEST_MODULUS) => Modulus::new(modulus).ok(),
            _ => None,
        }
    }

    fn modulus(self) -> Option<Modulus> {
        let Self::Modulo(modulus) = self else { return None };
        Some(Modulus::new(modulus).expect("it is not zero"))
    }

    pub(crate) fn reduce(self, value: IBig) -> IBig {
        self.modulus().map(|modulus| modulus.reduce_signed(&value).into()).unwrap_or(value)
    }

    pub(crate) fn reduced(self, value: Number) -> Number {
        value.reduced(self.modulus())
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Format {
    pub(crate) arithmetic: Arithmetic,
    /// Between steps every word lies within ±2^`ceiling`.
    pub(crate) ceiling: u32,
    pub(crate) limbs: usize,
    pub(super) has_large_factors: bool,
    /// This many top limbs are zero between steps, to take the products with a large factor.
    pub(super) headroom: usize,
    /// See [`Weighing::cost_lanes`].
    pub(crate) cost_lanes: usize,
    /// Doubles are widened before they have been rounded more often than this.
    pub(crate) most_roundings: u64,
}

impl Format {
    /// `growth` bounds how much one step multiplies the largest word, large factors aside.
    pub(crate) fn new(arithmetic: Arithmetic, growth: u64, weighing: &Weighing) -> Self {
        let mut format = Self {
            arithmetic,
            ceiling: SUM_BITS - growth.max(2).next_power_of_two().ilog2(),
            limbs: 1,
            has_large_factors: weighing.large_factor_bits.is_some(),
            headroom: 0,
            cost_lanes: weighing.cost_lanes,
            most_roundings: 0,
        };
        let modulus_bits = arithmetic.modulus().map(|modulus| modulus.get().ilog2() + 1);
        if modulus_bits.is_some_and(|bits| bits < format.ceiling) {
            return format;
        }
        if let Some(bits) = weighing.large_factor_bits {
            let bits = modulus_bits.map_or(bits, |bits| bits as usize);
            // A word times a digit, which is a limb of four bits or more, must fit beside all the
            // other digits.
            let digits_bits = LEAST_DIGITS_BITS.max(bits.div_ceil(4).next_power_of_two().ilog2());
            format.ceiling = (format.ceiling - digits_bits + SLACK_BITS) / 2;
            format.headroom = bits.div_ceil(format.radix() as usize) - 1;
        }
        format.limbs = match (modulus_bits, weighing.measure.precision) {
            (Some(bits), _) => bits.div_ceil(format.radix()) as usize + format.headroom,
            (None, Precision::Wide) => Float::WORDS,
            (None, _) => 1 + format.headroom,
        };
        format
    }

    pub(super) fn has_doubles(&self) -> bool {
        self.arithmetic == Arithmetic::Rounded && self.limbs == 1
    }

    /// Whether a count is one whole word, without a cost.
    pub(crate) fn has_plain_words(&self) -> bool {
        self.arithmetic != Arithmetic::Rounded && self.limbs == 1 && self.cost_lanes == 0
    }

    /// The form in which these factors multiply counts that are not doubles.
    pub(super) fn factors(&self, factors: &[Number]) -> Factors {
        let wholes = factors.iter().map(Number::as_whole);
        match (self.arithmetic.modulus(), self.has_large_factors) {
            _ if self.arithmetic == Arithmetic::Rounded => {
                Factors::Floats(factors.iter().map(Number::to_float).collect())
            }
            _ if factors.iter().all(|factor| *factor == Number::ONE) => Factors::Ones,
            (_, false) => {
                Factors::Small(wholes.map(|one| one.try_into().expect("it is small")).collect())
            }
            // The modulus is below 2^60, so all of this fits.
            (Some(modulus), true) if self.limbs == 1 => {
                let word = modulus.get() as i64;
                let with_ratio = |factor| {
                    let residue = modulus.reduce_signed(factor) as i64;
                    let nearest = if 2 * residue >= word { residue - word } else { residue };
                    [nearest, ((i128::from(nearest) << 64) / i128::from(word)) as i64]
                };
                Factors::Residues(wholes.map(with_ratio).collect(), word)
            }
            (_, true) => {
                let digits =
                    |one: &IBig| self.limbs_of(&self.arithmetic.reduce(one.clone())).collect();
                Factors::Large(wholes.map(digits).collect())
            }
        }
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
            _ => self.limbs,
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
            Arithmetic::Rounded => false,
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

/// The number with these limbs, which may have either sign and be longer than the radix.
pub(super) fn join(limbs: &[i64], radix: u32) -> IBig {
    let mut bytes = Vec::with_capacity(size_of_val(limbs) + size_of::<i128>());
    // The shifts are distinct and below 64, so the terms of `rest` add up to less than 2^127.
    let (mut rest, mut shift) = (0_i128, 0);
    for &limb in limbs {
        (rest, shift) = (rest + (i128::from(limb) << shift), shift + radix);
        if shift >= u64::BITS {
            bytes.extend((rest as u64).to_le_bytes());
            (rest, shift) = (rest >> u64::BITS, shift - u64::BITS);
        }
    }
    bytes.extend(rest.to_le_bytes());
    IBig::from_le_bytes(&bytes)
}

/// One rounded count, without its array's scale.
#[inline(always)]
pub(super) fn float(words: &[i64]) -> Float {
    match *words {
        [double] => Float::of_double(f64::from_bits(double as u64)),
        _ => Float::read(bytemuck::cast_slice(words)),
    }
}

#[test]
fn limbs_of_any_size_and_sign_are_joined() {
    let mut random = crate::number::Random::new(5);
    for (radix, length) in (1..64).flat_map(|radix| [(radix, 1), (radix, 70)]) {
        let limb =
            |_| [i64::MIN, i64::MAX, random.below(u64::MAX) as i64][random.below(3) as usize];
        let limbs = Vec::from_iter((0..length).map(limb));
        let horner = limbs.iter().rfold(IBig::ZERO, |high, &limb| (high << radix) + limb);
        assert_eq!(join(&limbs, radix as u32), horner, "{radix}");
    }
}
