//! A modulus from 1 to 2^64 − 1, prime or not.

use std::num::NonZeroU64;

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
}
