//! The primes under which exact results are computed.

/// The primes below 2^`bits`, largest first.
pub(crate) fn large_primes(bits: u32) -> impl Iterator<Item = u64> {
    (2..=u64::MAX >> (64 - bits)).rev().filter(|&candidate| machine_prime::is_prime(candidate))
}
