//! The ways to cut a pizza into k pieces that each hold an apple (LeetCode 1444).
//!
//! Each cut runs along a grid line across all that is left, and gives away the top or the left.
//! So what is left is always a lower right *corner*, and the state is its first row and column
//! with the cuts still to make.
//!
//! Limits: fewer than 2^32 cells, any k. A pizza takes one bit a cell. A modular count takes
//! O(rows · columns · k) time and O(min(rows, columns) · k) memory, and an exact one repeats it
//! for every 31 bits that the answer may have.

mod apples;
mod bound;
mod count;
mod list;
mod outline;
mod read;
mod sample;
mod scan;
mod sweep;
#[cfg(test)]
mod tests;

use std::fmt;
use std::sync::Arc;

use crate::base::control::Control;
use crate::base::error::{Error, Result};
use apples::Apples;

/// A grid with an apple on some of its cells.
///
/// ```
/// use gridcount::{Control, Pizza};
///
/// let pizza = Pizza::parse("A..\nAAA\n...")?;
/// assert_eq!(pizza.count(3, &Control::new())?, 3);
/// # Ok::<(), gridcount::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Pizza {
    rows: usize,
    columns: usize,
    apples: Arc<Apples>,
}

/// One cut. Rows and columns count from 0 in the whole pizza.
#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub enum Cut {
    /// Along the top of this row, giving away what is above.
    Horizontal(usize),
    /// Along the left of this column, giving away what is to the left.
    Vertical(usize),
}

impl Pizza {
    /// A pizza with an apple wherever `is_apple(row, column)` holds.
    ///
    /// # Errors
    ///
    /// If it has no cell, 2^32 cells or more, or does not fit the memory budget.
    pub fn from_fn(
        rows: usize,
        columns: usize,
        mut is_apple: impl FnMut(usize, usize) -> bool,
        control: &Control,
    ) -> Result<Self> {
        if rows == 0 || columns == 0 {
            return Err(Error::input("a pizza needs at least one row and one column"));
        }
        let mut apples = Apples::new(control)?;
        apples.make_room(rows.saturating_mul(columns))?;
        for row in 0..rows {
            control.proceed()?;
            apples.extend((0..columns).map(|column| is_apple(row, column)))?;
        }
        Ok(Self { rows, columns, apples: Arc::new(apples) })
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The row and column of each apple, in reading order.
    pub fn apples(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        self.apples.positions().map(|cell| (cell / self.columns, cell % self.columns))
    }
}

impl Cut {
    /// The first row and column of what this cut leaves of a corner.
    pub(crate) fn leaves(self, (row, column): (usize, usize)) -> (usize, usize) {
        match self {
            Self::Horizontal(row) => (row, column),
            Self::Vertical(column) => (row, column),
        }
    }
}

/// `H2` or `V5`.
impl fmt::Display for Cut {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Horizontal(row) => write!(formatter, "H{row}"),
            Self::Vertical(column) => write!(formatter, "V{column}"),
        }
    }
}

fn cuts_for(pieces: usize) -> Result<usize> {
    pieces.checked_sub(1).ok_or_else(|| Error::input("the number of pieces must be at least 1"))
}
