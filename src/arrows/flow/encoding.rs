//! The numbers by which tools name the eight directions.

use std::fmt;
use std::str::FromStr;

use super::network::{LEAVES, NODATA, PIT};
use crate::base::error::Error;

/// A convention for the codes of a flow-direction raster. Each lists its codes for east,
/// south-east, and so on clockwise.
///
/// ```
/// assert_eq!("LDD".parse::<gridcount::Encoding>()?, gridcount::Encoding::Ldd);
/// # Ok::<(), gridcount::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub enum Encoding {
    /// 1 2 4 8 16 32 64 128. Pits are 0, and MERIT Hydro's 255 and −1.
    Esri,
    /// 2 4 8 16 32 64 128 1. Pits are 0.
    Whitebox,
    /// 6 3 2 1 4 7 8 9. Pits are 5, and 255 is nodata.
    Ldd,
    /// 1 8 7 6 5 4 3 2.
    Taudem,
    /// 8 7 6 5 4 3 2 1. Pits are 0, and a negative code leaves the region.
    Grass,
    /// 5 6 7 8 1 2 3 4. Pits are 0.
    Richdem,
}

impl Encoding {
    pub(crate) const ALL: [Self; 6] =
        [Self::Esri, Self::Whitebox, Self::Ldd, Self::Taudem, Self::Grass, Self::Richdem];

    pub(crate) fn name(self) -> &'static str {
        ["esri", "whitebox", "ldd", "taudem", "grass", "richdem"][self as usize]
    }

    /// The kind of cell that a code stands for.
    pub(super) fn meaning(self, code: i16) -> Option<u8> {
        let directions = match (self, code) {
            (Self::Esri, 0 | 255 | -1) | (Self::Ldd, 5) => return Some(PIT),
            (Self::Whitebox | Self::Grass | Self::Richdem, 0) => return Some(PIT),
            (Self::Ldd, 255) => return Some(NODATA),
            (Self::Grass, -8..=-1) => return Some(LEAVES),
            (Self::Esri, _) => [1, 2, 4, 8, 16, 32, 64, 128],
            (Self::Whitebox, _) => [2, 4, 8, 16, 32, 64, 128, 1],
            (Self::Ldd, _) => [6, 3, 2, 1, 4, 7, 8, 9],
            (Self::Taudem, _) => [1, 8, 7, 6, 5, 4, 3, 2],
            (Self::Grass, _) => [8, 7, 6, 5, 4, 3, 2, 1],
            (Self::Richdem, _) => [5, 6, 7, 8, 1, 2, 3, 4],
        };
        (0..).zip(directions).find_map(|(kind, known)| (known == code).then_some(kind))
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::ALL.into_iter().find(|known| known.name().eq_ignore_ascii_case(name)).ok_or_else(
            || {
                let names = Self::ALL.map(Self::name).join(", ");
                Error::input(format!("{name:?} is not an encoding; choose from {names}"))
            },
        )
    }
}
