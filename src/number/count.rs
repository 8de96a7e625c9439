//! The public face of a big integer, which keeps the big-integer crate out of the API.

use std::fmt;

use dashu_int::UBig;

use super::Remainders;
use crate::base::error::Result;

/// A natural number of any size.
///
/// ```
/// let count = gridcount::Count::from(300);
/// assert_eq!(count.to_string(), "300");
/// assert_eq!(count.to_le_bytes(), [44, 1]);
/// ```
#[derive(Clone, Debug, Default, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub struct Count(pub(crate) UBig);

impl Count {
    /// The value, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(&self.0).ok()
    }

    /// Base-256 digits, least significant first: the way into any big-integer library.
    pub fn to_le_bytes(&self) -> Vec<u8> {
        self.0.to_le_bytes().into_vec()
    }

    /// The inverse of [`Count::to_le_bytes`].
    pub fn from_le_bytes(bytes: &[u8]) -> Self {
        Self(UBig::from_le_bytes(bytes))
    }

    /// The least number with these `(residue, modulus)` pairs, which joins counts that were made
    /// apart.
    ///
    /// # Errors
    ///
    /// A modulus is zero, or two of them share a factor.
    ///
    /// ```
    /// assert_eq!(gridcount::Count::from_residues([(2, 3), (1, 5)])?, 11);
    /// # Ok::<(), gridcount::Error>(())
    /// ```
    pub fn from_residues(residues: impl IntoIterator<Item = (u64, u64)>) -> Result<Self> {
        Ok(Self(Remainders::of_one(residues)?.0))
    }
}

impl From<u64> for Count {
    fn from(value: u64) -> Self {
        Self(value.into())
    }
}

impl PartialEq<u64> for Count {
    fn eq(&self, other: &u64) -> bool {
        self.to_u64() == Some(*other)
    }
}

impl fmt::Display for Count {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
