//! How words make up a record: a state's key, and then the ways to reach it.
//!
//! | terms | after the key |
//! | --- | --- |
//! | `Plain` | a count |
//! | `Cheapest`, `All` | the number of terms, and for each a degree and a count, in rising order |
//!
//! A degree is the value so far of one statistic. A count is one residue, a float, or else limbs in two's
//! complement, of which each step takes enough that no sum can overflow.

use dashu_int::ops::UnsignedAbs;
use dashu_int::{IBig, UBig};

use crate::frontier::counts::Arithmetic;
use crate::number::{Float, Number};

/// The weight of a limb, against the one below it.
const LIMB: f64 = (1_u128 << 64) as f64;

#[derive(Clone, Copy, Eq, PartialEq)]
pub(super) enum Terms {
    Plain,
    /// Only the term of the least degree is kept.
    Cheapest,
    All,
}

#[derive(Clone, Copy)]
pub(super) struct Format {
    /// The words of a key.
    pub(super) key: usize,
    pub(super) limbs: usize,
    pub(super) terms: Terms,
    pub(super) arithmetic: Arithmetic,
}

/// A weight other than one.
pub(super) struct Factor {
    /// Its limbs, or the words of a float.
    magnitude: Vec<u64>,
    is_negative: bool,
}

impl Factor {
    pub(super) fn new(weight: &Number, arithmetic: Arithmetic) -> Option<Self> {
        if weight.is_decimal() {
            // A pass that only finds the states keeps no counts.
            let (float, is_counted) = (weight.to_float(), arithmetic == Arithmetic::Rounded);
            let factor = Self { magnitude: float.words().into(), is_negative: false };
            return (is_counted && float != Float::ONE).then_some(factor);
        }
        if *weight == Number::ONE {
            return None;
        }
        let weight = arithmetic.reduce(weight.as_whole().clone());
        let limb = |limb| u64::try_from(limb).expect("it has 64 bits");
        let mut magnitude = Vec::from_iter((&weight).unsigned_abs().to_chunks(64).iter().map(limb));
        magnitude.resize(magnitude.len().max(1), 0);
        (weight != IBig::ONE).then_some(Self { magnitude, is_negative: weight < IBig::ZERO })
    }
}

/// Its high bits choose a shard, and its low bits a place in that shard's table.
#[inline(always)]
pub(super) fn hash(key: &[u64]) -> u64 {
    let mix = |word: u64| {
        let product = u128::from(word) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    };
    mix(key.iter().fold(0x243f_6a88_85a3_08d3, |hash, word| mix(hash ^ word)))
}

impl Format {
    /// Runs a copy of `work` in which the usual sizes are constants, so that its loops unroll.
    #[inline(always)]
    pub(super) fn unrolled<T>(self, work: impl FnOnce(Self) -> T) -> T {
        match (self.key, self.limbs) {
            (1, 1) => work(Self { key: 1, limbs: 1, ..self }),
            (1, 2) => work(Self { key: 1, limbs: 2, ..self }),
            (2, 1) => work(Self { key: 2, limbs: 1, ..self }),
            (2, 2) => work(Self { key: 2, limbs: 2, ..self }),
            _ => work(self),
        }
    }

    /// The same, with room for counts whose size is up to 2^`bits`.
    pub(super) fn holding(self, bits: f64) -> Self {
        // One bit is the sign, and the rest of the margin covers the rounding of `bits`.
        let limbs = (bits.max(0.0) + 1.25) as usize / 64 + 1;
        if self.arithmetic == Arithmetic::Exact { Self { limbs, ..self } } else { self }
    }

    /// The words of a term.
    #[inline(always)]
    pub(super) fn term(self) -> usize {
        self.limbs + usize::from(self.terms != Terms::Plain)
    }

    /// Takes the first record off `words`, and returns its key and its terms.
    #[inline(always)]
    pub(super) fn take<'a>(self, words: &mut &'a [u64]) -> Option<(&'a [u64], &'a [u64])> {
        let key = words.split_off(..self.key)?;
        let length = match self.terms {
            Terms::Plain => self.limbs,
            _ => (*words.split_off_first()? as usize).checked_mul(self.term())?,
        };
        Some((key, words.split_off(..length)?))
    }

    /// The degree of the first term, and its count.
    pub(super) fn value(self, terms: &[u64]) -> (i64, Number) {
        let degree = if self.terms == Terms::Plain { 0 } else { terms[0] as i64 };
        let count: IBig = match (self.arithmetic, &terms[self.term() - self.limbs..self.term()]) {
            (Arithmetic::Rounded, count) => return (degree, Float::read(count).into()),
            (Arithmetic::Modulo(_), count) => count[0].into(),
            (_, &[word]) => (word as i64).into(),
            (_, &[low, high]) => (i128::from(high as i64) << 64 | i128::from(low)).into(),
            (_, count) => {
                let bytes = Vec::from_iter(count.iter().flat_map(|limb| limb.to_le_bytes()));
                IBig::from(UBig::from_le_bytes(&bytes))
                    - (IBig::from(sign(count) & 1) << (64 * count.len()))
            }
        };
        (degree, Number::whole(count))
    }

    /// Appends these terms with another number of limbs, which holds them.
    pub(super) fn convert(self, terms: &[u64], to: Self, converted: &mut Vec<u64>) {
        for term in terms.chunks_exact(self.term()) {
            converted
                .extend(term.iter().copied().chain(std::iter::repeat(sign(term))).take(to.term()));
        }
    }

    #[inline(always)]
    pub(super) fn add(self, sum: &mut [u64], count: &[u64]) {
        if let Arithmetic::Modulo(modulus) = self.arithmetic {
            let room = modulus - count[0];
            sum[0] = if sum[0] >= room { sum[0] - room } else { sum[0] + count[0] };
            return;
        }
        if self.limbs == Float::WORDS && self.arithmetic == Arithmetic::Rounded {
            let words = (Float::read(sum) + Float::read(count)).words();
            return sum[..Float::WORDS].copy_from_slice(&words);
        }
        let mut carry = 0;
        for (limb, &other) in sum[..self.limbs].iter_mut().zip(&count[..self.limbs]) {
            let wide = u128::from(*limb) + u128::from(other) + carry;
            (*limb, carry) = (wide as u64, wide >> 64);
        }
    }

    fn multiply(self, count: &mut [u64], Factor { magnitude, is_negative }: &Factor) {
        if let Arithmetic::Modulo(modulus) = self.arithmetic {
            count[0] =
                (u128::from(count[0]) * u128::from(magnitude[0]) % u128::from(modulus)) as u64;
            return;
        }
        if self.arithmetic == Arithmetic::Rounded {
            return count.copy_from_slice(&(Float::read(count) * Float::read(magnitude)).words());
        }
        // From the top down, so that each limb is read before a product lands on it.
        for place in (0..count.len()).rev() {
            let (limb, mut carry) = (u128::from(std::mem::take(&mut count[place])), 0);
            for (index, sum) in count[place..].iter_mut().enumerate() {
                let digit = match magnitude.get(index) {
                    None if carry == 0 => break,
                    digit => u128::from(*digit.unwrap_or(&0)),
                };
                // At most (2^64 − 1)² + 2·(2^64 − 1), which is 2^128 − 1.
                let wide = limb * digit + u128::from(*sum) + carry;
                (*sum, carry) = (wide as u64, wide >> 64);
            }
        }
        if *is_negative {
            let mut carry = true;
            count
                .iter_mut()
                .for_each(|limb| (*limb, carry) = (!*limb).overflowing_add(carry.into()));
        }
    }

    /// Multiplies the count of each term.
    #[inline(always)]
    pub(super) fn scale(self, terms: &mut [u64], factor: Option<&Factor>) {
        if let Some(factor) = factor {
            for term in terms.chunks_exact_mut(self.term()) {
                self.multiply(&mut term[self.term() - self.limbs..], factor);
            }
        }
    }

    /// The binary logarithm of such a [size](Self::size), or zero for one below 1.
    pub(super) fn bits(self, size: f64) -> f64 {
        (size.log2() + 64.0 * (self.limbs - 1) as f64).max(0.0)
    }

    /// At least the sum of the sizes of exact counts, in units of their top limb.
    #[inline(always)]
    pub(super) fn size(self, terms: &[u64]) -> f64 {
        let size = |count: &[u64]| match count[..self.limbs] {
            [.., below, top] => {
                let [below, top] = [below, top].map(|limb| limb ^ sign(&[top]));
                top as i64 as f64 + ((below >> 1) as i64 as f64 + 1.0) * (2.0 / LIMB)
            }
            _ => (count[0] as i64 as f64).abs(),
        };
        match self.terms {
            Terms::Plain => size(terms),
            _ => terms.chunks_exact(self.limbs + 1).map(|term| size(&term[1..])).sum(),
        }
    }
}

/// The limb that continues a count upwards.
#[inline(always)]
fn sign(count: &[u64]) -> u64 {
    (count[count.len() - 1] as i64 >> 63) as u64
}
