//! The named end of a path.

use std::fmt;
use std::str::FromStr;

use crate::base::error::{Error, Result};
use crate::grid::Board;
use crate::number::parse_natural;

/// Where a path ends: a cell, or a corner.
///
/// On square cells the corners are those of the box around the board. On others they are the ends of
/// its first and its last row.
///
/// ```
/// use gridcount::connected::End;
///
/// assert_eq!("2,5".parse::<End>()?, End::Cell(2, 5));
/// assert_eq!("NW".parse::<End>()?, End::NorthWest);
/// assert!("north".parse::<End>().is_err());
/// # Ok::<(), gridcount::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub enum End {
    /// A row and a column, counted from zero.
    Cell(u64, u64),
    /// The top left corner, `nw`.
    NorthWest,
    /// The top right corner, `ne`.
    NorthEast,
    /// The bottom left corner, `sw`.
    SouthWest,
    /// The bottom right corner, `se`.
    SouthEast,
}

impl End {
    const CORNERS: [Self; 4] = [Self::NorthWest, Self::NorthEast, Self::SouthWest, Self::SouthEast];

    /// Its row and column on a board that has cells.
    ///
    /// # Errors
    ///
    /// If no cell is there.
    pub(super) fn locate(self, board: &Board) -> Result<[u64; 2]> {
        let position @ [row, column] = match self {
            Self::Cell(row, column) => [row, column],
            Self::NorthWest => board.corner(false, false),
            Self::NorthEast => board.corner(false, true),
            Self::SouthWest => board.corner(true, false),
            Self::SouthEast => board.corner(true, true),
        };
        let extent = board.extent();
        let cause = if let Some(axis) = (0..2).find(|&axis| position[axis] >= extent[axis]) {
            let (name, last) = (["row", "column"][axis], extent[axis] - 1);
            format!("is off the board, whose {name}s go from 0 to {last}")
        } else if board.has_cell(position) {
            return Ok(position);
        } else if matches!(self, Self::Cell(..)) {
            format!(
                "is in a gap: the board has no cell at row {row}, column {column}, counted from 0"
            )
        } else {
            format!("is a corner that the board lacks: it has no cell at {row},{column}")
        };
        Err(Error::input(format!("the end {self} {cause}")))
    }
}

impl fmt::Display for End {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Cell(row, column) => return write!(formatter, "{row},{column}"),
            Self::NorthWest => "nw",
            Self::NorthEast => "ne",
            Self::SouthWest => "sw",
            Self::SouthEast => "se",
        })
    }
}

impl FromStr for End {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let number = |text| u64::try_from(parse_natural(text).ok()?).ok();
        let cell = || {
            text.split_once(',')
                .and_then(|(row, column)| Some(Self::Cell(number(row)?, number(column)?)))
        };
        let corner = Self::CORNERS
            .into_iter()
            .find(|corner| corner.to_string().eq_ignore_ascii_case(text.trim()));
        corner.or_else(cell).ok_or_else(|| {
            Error::input(format!(
                "an end is ROW,COLUMN counted from 0, or nw, ne, sw or se, not {text:?}"
            ))
        })
    }
}
