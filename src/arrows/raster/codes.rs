//! Samples of any type, narrowed to one byte each before their encoding is known.
//!
//! Few numbers are a code in any encoding, so a cell holds a symbol: the place of its value in
//! [`CODES`], or [`MISSING`] or [`STRAY`].

use rayon::prelude::*;

use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::memory::Buffer;

pub(in crate::arrows) const CODES: [i16; 23] =
    [-8, -7, -6, -5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 16, 32, 64, 128, 255];
/// The nodata value.
pub(in crate::arrows) const MISSING: u8 = CODES.len() as u8;
/// Any other value.
pub(in crate::arrows) const STRAY: u8 = MISSING + 1;
/// The bits that a symbol uses.
pub(in crate::arrows) const SYMBOL: u8 = 0x1f;

/// Counts are 32 bits wide, and the largest value is kept for nodata.
const MOST_CELLS: usize = u32::MAX as usize - 1;

/// A type of number in which flow directions can be given: any primitive integer or float.
pub trait Sample: Copy + Sync {
    /// The value. Only one too large to be a code may be rounded.
    fn to_f64(self) -> f64;
}

macro_rules! samples {
    ($($number:ty),*) => {$(
        impl Sample for $number {
            fn to_f64(self) -> f64 {
                self as f64
            }
        }
    )*};
}

samples!(u8, i8, u16, i16, u32, i32, u64, i64, f32, f64);

/// A byte for each cell, if the grid is within the limit and the budget has room for its counts.
pub(in crate::arrows) fn allocate(
    [rows, columns]: [usize; 2],
    control: &Control,
) -> Result<Buffer<u8>> {
    let cells = rows.saturating_mul(columns);
    if cells > MOST_CELLS {
        return Err(Error::limit(format!(
            "{rows}×{columns} cells are past the limit of {MOST_CELLS} for upstream counts"
        )));
    }
    control.reserve(5 * cells as u64, "the grid and its upstream counts")?;
    control.zeros(cells, "the grid")
}

pub(in crate::arrows) struct Codes {
    pub(in crate::arrows) size: [usize; 2],
    pub(in crate::arrows) symbols: Buffer<u8>,
    pub(in crate::arrows) census: Census,
}

impl Codes {
    pub(in crate::arrows) fn from_samples<T: Sample>(
        samples: &[T],
        columns: usize,
        nodata: Option<f64>,
        control: &Control,
    ) -> Result<Self> {
        const PART: usize = 1 << 16;
        if samples.is_empty() || !samples.len().is_multiple_of(columns) {
            let message = format!("{} codes do not make rows of {columns}", samples.len());
            return Err(Error::input(message));
        }
        let (size, sorter) = ([samples.len() / columns, columns], Sorter::new(nodata));
        let mut symbols = allocate(size, control)?;
        let census = control.in_parallel(|| {
            let parts = symbols.par_chunks_mut(PART).zip(samples.par_chunks(PART)).enumerate();
            let censuses = parts.map(|(number, (symbols, samples))| {
                let values = samples.iter().map(|sample| sample.to_f64());
                control.proceed().map(|()| sorter.sort(values, symbols, number * PART))
            });
            censuses.try_reduce(Census::default, |one, other| Ok(one.followed_by(other)))
        })?;
        Ok(Self { size, symbols, census })
    }
}

/// Which values a run of cells holds.
#[derive(Clone, Copy, Default)]
pub(in crate::arrows) struct Census {
    /// A bit for each symbol.
    symbols: u32,
    /// A cell's index, and its value.
    pub(in crate::arrows) first_stray: Option<(usize, f64)>,
    pub(in crate::arrows) strays_vary: bool,
}

impl Census {
    pub(in crate::arrows) fn codes(&self) -> impl Iterator<Item = i16> {
        (0..).zip(CODES).filter(|(bit, _)| self.symbols >> bit & 1 != 0).map(|(_, code)| code)
    }

    pub(super) fn followed_by(self, later: Self) -> Self {
        let strays = self.first_stray.zip(later.first_stray);
        let differ = strays.is_some_and(|((_, one), (_, other))| one.to_bits() != other.to_bits());
        Self {
            symbols: self.symbols | later.symbols,
            first_stray: self.first_stray.or(later.first_stray),
            strays_vary: self.strays_vary || later.strays_vary || differ,
        }
    }
}

/// Turns values into symbols.
pub(super) struct Sorter {
    /// The symbols of the whole numbers from −256 to 255.
    small: [u8; 512],
    nodata: Option<f64>,
}

impl Sorter {
    pub(super) fn new(nodata: Option<f64>) -> Self {
        let small = std::array::from_fn(|index| {
            let value = index as i16 - 256;
            let code = CODES.iter().position(|&code| code == value);
            if nodata == Some(value.into()) { MISSING } else { code.map_or(STRAY, |at| at as u8) }
        });
        Self { small, nodata }
    }

    /// Fills `symbols`, which start at the cell with index `first`.
    #[inline]
    pub(super) fn sort(
        &self,
        values: impl Iterator<Item = f64>,
        symbols: &mut [u8],
        first: usize,
    ) -> Census {
        let (mut seen, mut strays) = (0, Census::default());
        for (offset, (symbol, value)) in symbols.iter_mut().zip(values).enumerate() {
            let whole = value as i32;
            *symbol = match self.small.get(whole.wrapping_add(256) as usize) {
                Some(&symbol) if f64::from(whole) == value => symbol,
                _ if self.is_nodata(value) => MISSING,
                _ => STRAY,
            };
            seen |= 1 << *symbol;
            if *symbol == STRAY {
                let first_stray = Some((first + offset, value));
                strays = strays.followed_by(Census { first_stray, ..Census::default() });
            }
        }
        Census { symbols: seen, ..strays }
    }

    /// A float's nodata is often written with fewer digits than it has, as in `-3.40282e+38`, or
    /// with more. A whole number of ordinary size must match exactly.
    fn is_nodata(&self, value: f64) -> bool {
        self.nodata.is_some_and(|nodata| {
            let is_rounded =
                || nodata.is_finite() && (nodata.abs() > 1e16 || nodata.fract() != 0.0);
            value == nodata
                || (value.is_nan() && nodata.is_nan())
                || ((value - nodata).abs() < 1e-5 * nodata.abs() && is_rounded())
        })
    }
}
