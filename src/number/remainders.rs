//! Rebuilding integers from their residues, by the Chinese remainder theorem.
//!
//! A number that is right modulo P stays so when multiples of P are added, and just one of the
//! first p multiples makes it right modulo a new prime p as well. So 2 modulo 3 and 1 modulo 5 give
//! 2 + 3·3 = 11 modulo 15.

use dashu_int::{IBig, UBig};
use num_modular::{ModularCoreOps, ModularUnaryOps};

use super::Modulus;
use crate::base::error::{Error, ErrorKind, Result};

/// Several numbers, known modulo the same product.
pub(crate) struct Remainders {
    /// The least natural numbers with all the residues so far.
    pub(crate) values: Vec<UBig>,
    pub(crate) product: UBig,
}

impl Remainders {
    pub(crate) fn new(numbers: usize) -> Self {
        Self { values: vec![UBig::ZERO; numbers], product: UBig::ONE }
    }

    /// Takes in a residue of each number. Fails if `modulus` shares a factor with an earlier one.
    pub(crate) fn include(&mut self, residues: &[u64], modulus: Modulus) -> Result<()> {
        assert_eq!(residues.len(), self.values.len());
        let word = modulus.get();
        if word == 1 {
            return Ok(());
        }
        let inverse = modulus.reduce(&self.product).invm(&word).ok_or_else(|| {
            Error::input(format!("the modulus {word} shares a factor with an earlier one"))
        })?;
        for (value, residue) in self.values.iter_mut().zip(residues) {
            let multiple = residue.subm(modulus.reduce(&*value), &word).mulm(inverse, &word);
            *value += &self.product * multiple;
        }
        self.product *= word;
        Ok(())
    }

    /// One number, from its `(residue, modulus)` pairs.
    pub(super) fn of_one(residues: impl IntoIterator<Item = (u64, u64)>) -> Result<(UBig, UBig)> {
        let mut known = Self::new(1);
        for (residue, modulus) in residues {
            known.include(&[residue], Modulus::new(modulus)?)?;
        }
        Ok((known.values.swap_remove(0), known.product))
    }
}

/// The least natural number with these `(residue, prime)` pairs, and the product of the primes,
/// which must be distinct.
pub(crate) fn combine_residues(residues: impl IntoIterator<Item = (u64, u64)>) -> (UBig, UBig) {
    Remainders::of_one(residues).expect("the primes are distinct")
}

/// The number with these `(residue, prime)` pairs: the one nearest to zero if it `is_signed`. The last
/// prime is not needed for it. It catches a bound that was too low, or a bit that flipped in a long run.
pub(crate) fn checked_by_spare(residues: &[(u64, u64)], is_signed: bool) -> Result<IBig> {
    let (&(spare, prime), needed) = residues.split_last().expect("there is a spare prime");
    let (value, product) = combine_residues(needed.iter().copied());
    let value =
        if is_signed && &value << 1 > product { IBig::from(value) - product } else { value.into() };
    if Modulus::new(prime)?.reduce_signed(&value) != spare {
        let cause = "the residues of the count contradict each other, so one of them is wrong";
        return Err(
            Error::new(ErrorKind::Inconclusive, cause).hint("count again, without any saved work")
        );
    }
    Ok(value)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::number::large_primes;

    #[test]
    fn residues_give_the_number_back() {
        let number = UBig::from(3_u8).pow(150);
        let residues = large_primes(64).take(4).map(|prime| (&number % prime, prime));
        assert_eq!(combine_residues(residues).0, number);
    }

    #[test]
    fn a_spare_prime_catches_any_wrong_residue_and_too_few_primes() {
        let number = -IBig::from(3).pow(90);
        let residue = |prime| (Modulus::new(prime).unwrap().reduce_signed(&number), prime);
        let residues = Vec::from_iter(large_primes(32).take(6).map(residue));
        assert_eq!(checked_by_spare(&residues, true).unwrap(), number);
        assert!(checked_by_spare(&residues, false).is_err());
        assert!(checked_by_spare(&residues[1..], true).is_err());
        for index in 0..residues.len() {
            let mut damaged = residues.clone();
            damaged[index].0 ^= 1;
            assert_eq!(
                checked_by_spare(&damaged, true).unwrap_err().kind(),
                ErrorKind::Inconclusive
            );
        }
    }

    #[test]
    fn small_moduli_agree_with_a_search() {
        for (first, second) in (1..13).flat_map(|first| (1..13).map(move |second| (first, second)))
        {
            let are_coprime = (2..13).all(|factor| first % factor != 0 || second % factor != 0);
            for number in 0..first * second {
                let found = Remainders::of_one([(number, first), (number % second, second)]);
                assert_eq!(found.ok().map(|found| found.0), are_coprime.then(|| number.into()));
            }
        }
    }
}
