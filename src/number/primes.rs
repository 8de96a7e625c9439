//! Rebuilding an integer from its residues, by the Chinese remainder theorem.

use dashu_int::UBig;
use num_modular::{ModularCoreOps, ModularUnaryOps};

/// The primes below 2^`bits`, largest first.
pub(crate) fn large_primes(bits: u32) -> impl Iterator<Item = u64> {
    (2..=u64::MAX >> (64 - bits)).rev().filter(|&candidate| machine_prime::is_prime(candidate))
}

/// The least natural number with these `(residue, prime)` pairs, and the product of the primes,
/// which must be distinct.
pub(crate) fn combine_residues(residues: impl IntoIterator<Item = (u64, u64)>) -> (UBig, UBig) {
    let (mut value, mut product) = (UBig::ZERO, UBig::ONE);
    for (residue, prime) in residues {
        let inverse = (&product % prime).invm(&prime).expect("the primes are distinct");
        value += &product * residue.subm(&value % prime, &prime).mulm(inverse, &prime);
        product *= prime;
    }
    (value, product)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn residues_give_the_number_back() {
        let number = UBig::from(3_u8).pow(150);
        let residues = large_primes(64).take(4).map(|prime| (&number % prime, prime));
        assert_eq!(combine_residues(residues).0, number);
    }
}
