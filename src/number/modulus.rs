//! A modulus from 1 to 2^64 − 1, prime or not.

use std::num::NonZeroU64;

use dashu_int::ops::UnsignedAbs;
use dashu_int::{IBig, UBig};
use num_modular::ModularUnaryOps;

use crate::base::error::{Error, Result};

#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(crate) struct Modulus(NonZeroU64);

impl Modulus {
    pub(crate) fn new(value: u64) -> Result<Self> {
        NonZeroU64::new(value).map(Self).ok_or_else(|| Error::input("a modulus must be at least 1"))
    }

    pub(crate) fn get(self) -> u64 {
        self.0.get()
    }

    pub(crate) fn reduce(self, value: &UBig) -> u64 {
        value % self.get()
    }

    /// The residue from 0 up, whatever the sign.
    pub(crate) fn reduce_signed(self, value: &IBig) -> u64 {
        let magnitude = self.reduce(&value.unsigned_abs());
        if *value < IBig::ZERO { magnitude.negm(&self.get()) } else { magnitude }
    }
}
