//! The region to be tiled.

use std::borrow::Cow;
use std::sync::Arc;

use dashu_int::UBig;

use super::cells::{MOST_CELLS, listed_cells};
use super::drawing::{Form, Reader};
use super::shape::{Cell, Shape};
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::number::parse_natural;

/// The most positions in the box around listed cells: as many as the longest drawing has.
const MOST_POSITIONS: u128 = 1 << 25;

/// A rectangle, a box, an Aztec diamond or any drawn set of cells.
///
/// ```
/// use gridcount::Board;
///
/// assert_eq!(Board::parse("8x8")?, Board::rectangle(8, 8));
/// assert_eq!(Board::parse("aztec:2")?, Board::from_drawing(".##.\n####\n####\n.##.", None)?);
/// assert!(Board::from_drawing("# # #", None).is_err());
/// # Ok::<(), gridcount::Error>(())
/// ```
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub struct Board {
    /// Rows, columns and layers, blank margins included.
    pub(crate) size: [u64; 3],
    /// Sorted. `None` where every position is a cell.
    pub(crate) drawn: Option<Arc<[Cell]>>,
    /// Whether pieces turn in space, which they do in a box even of one layer.
    pub(crate) is_solid: bool,
    /// For each axis, whether its last position touches its first.
    pub(crate) wraps: [bool; 3],
    /// The empty rows, columns and layers before listed cells. They keep the positions as given,
    /// and are no part of the way round, since a list may count from one.
    pub(crate) lead_in: Cell,
}

impl Board {
    /// A flat rectangle.
    pub fn rectangle(rows: u64, columns: u64) -> Self {
        Self {
            size: [rows, columns, 1],
            drawn: None,
            is_solid: false,
            wraps: [false; 3],
            lead_in: [0; 3],
        }
    }

    /// A box, in which pieces turn in space.
    pub fn cuboid(rows: u64, columns: u64, layers: u64) -> Self {
        Self { size: [rows, columns, layers], is_solid: true, ..Self::rectangle(0, 0) }
    }

    /// Reads `8x8`, `2x1e18`, `3x4x5` or `aztec:10`.
    ///
    /// # Errors
    ///
    /// If the text is none of these, or the diamond has more than 2^22 cells.
    pub fn parse(text: &str) -> Result<Self> {
        if let Some(order) = text.trim().to_lowercase().strip_prefix("aztec:") {
            return Self::aztec(parse_natural(order)?);
        }
        match parse_size(text)?[..] {
            [rows, columns] => Ok(Self::rectangle(rows, columns)),
            [rows, columns, layers] => Ok(Self::cuboid(rows, columns, layers)),
            _ => Err(Error::input(format!("{text:?} is not a size such as 8x8 or 3x4x5"))),
        }
    }

    /// Reads a flat drawing, a table, a list of coordinates or JSON. `cell_marks` names the
    /// characters that are cells, where they are not one of `#`, `X`, `x`, `*` and `1`.
    ///
    /// # Errors
    ///
    /// If the drawing has no cell, or could mean more than one thing.
    pub fn from_drawing(text: &str, cell_marks: Option<&str>) -> Result<Self> {
        Ok(Self::read(text, cell_marks, false, &Control::new())?.0)
    }

    /// Reads a solid: flat drawings of its layers, with blank lines or columns of spaces between
    /// them, or a list of coordinates.
    ///
    /// # Errors
    ///
    /// As for [`Board::from_drawing`].
    pub fn from_layers(text: &str, cell_marks: Option<&str>) -> Result<Self> {
        Ok(Self::read(text, cell_marks, true, &Control::new())?.0)
    }

    /// The cells at `[row, column]`, or a solid of those at `[row, column, layer]`. They keep their
    /// positions, except along an axis that wraps or has a negative one: that starts at zero.
    ///
    /// ```
    /// use gridcount::Board;
    ///
    /// assert_eq!(Board::from_cells([[0, 0], [0, 1], [1, 0]])?, Board::from_drawing("##\n#.", None)?);
    /// assert!(Board::from_cells([[0, 0], [0, 0]]).is_err());
    /// # Ok::<(), gridcount::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no cell, one comes twice, or they are not all pairs or all triples. Also past
    /// 2^22 cells, a coordinate of 2^24, or 2^25 positions in the box around them.
    pub fn from_cells(cells: impl IntoIterator<Item = impl AsRef<[i64]>>) -> Result<Self> {
        let mut cells = cells.into_iter().peekable();
        let is_solid = cells.peek().is_some_and(|cell| cell.as_ref().len() == 3);
        Self::around(listed_cells(cells)?, is_solid)
    }

    /// Lets the last column touch the first.
    #[must_use]
    pub fn wrap_columns(self) -> Self {
        self.wrap(1)
    }

    /// Lets the last row touch the first.
    #[must_use]
    pub fn wrap_rows(self) -> Self {
        self.wrap(0)
    }

    fn wrap(mut self, axis: usize) -> Self {
        self.wraps[axis] = true;
        let lead_in = std::mem::take(&mut self.lead_in[axis]);
        if let Some(cells) = self.drawn.as_mut().filter(|_| lead_in > 0) {
            Arc::make_mut(cells).iter_mut().for_each(|cell| cell[axis] -= lead_in);
            self.size[axis] -= lead_in as u64;
            if self.size.iter().product::<u64>() == cells.len() as u64 {
                self.drawn = None;
            }
        }
        self
    }

    /// The board, and how it was read, such as `62 cells (#) in 8×8`.
    pub(crate) fn read(
        text: &str,
        cell_marks: Option<&str>,
        is_solid: bool,
        control: &Control,
    ) -> Result<(Self, String)> {
        let mut drawing = Reader { cell_marks, control }.board(text, is_solid)?;
        drawing.reserve_copy()?;
        let cells = drawing.cells.len();
        let (board, source) = match drawing.form {
            Form::Rows { size, marks } => {
                (Self::within(drawing.cells, size, is_solid)?, marks.escape_debug().to_string())
            }
            Form::List { .. } => (Self::around(drawing.cells, is_solid)?, "listed".into()),
        };
        let sides: Vec<_> =
            board.size[..if is_solid { 3 } else { 2 }].iter().map(u64::to_string).collect();
        let plural = if cells == 1 { "" } else { "s" };
        Ok((board, format!("{cells} cell{plural} ({source}) in {}", sides.join("×"))))
    }

    /// The board of listed cells, from position zero to the last of them.
    fn around(mut cells: Vec<Cell>, is_solid: bool) -> Result<Self> {
        let (mut size, mut lead_in) = ([0; 3], [0; 3]);
        for axis in 0..3 {
            let first = cells.iter().map(|cell| cell[axis]).min().unwrap_or(0);
            cells.iter_mut().for_each(|cell| cell[axis] -= first.min(0));
            size[axis] = cells.iter().map(|cell| cell[axis] as u64 + 1).max().unwrap_or(0);
            lead_in[axis] = first.max(0);
        }
        let positions: u128 = size.into_iter().map(u128::from).product();
        if positions > MOST_POSITIONS {
            return Err(Error::limit(format!(
                "the cells span {positions} positions from zero, and the limit is {MOST_POSITIONS}"
            )));
        }
        Ok(Self { lead_in, ..Self::within(cells, size, is_solid)? })
    }

    fn within(mut cells: Vec<Cell>, size: [u64; 3], is_solid: bool) -> Result<Self> {
        require_listable(&cells.len().into())?;
        cells.sort_unstable();
        let is_full =
            size.iter().map(|&side| u128::from(side)).product::<u128>() == cells.len() as u128;
        Ok(Self {
            size,
            drawn: (!is_full).then(|| cells.into()),
            is_solid,
            ..Self::rectangle(0, 0)
        })
    }

    fn aztec(order: UBig) -> Result<Self> {
        require_listable(&(2_u8 * &order * (&order + 1_u8)))?;
        let order = i32::try_from(order).expect("the order is below the number of cells");
        let row = |row: i32| {
            let half_width = (row + 1).min(2 * order - row);
            (order - half_width..order + half_width).map(move |column| [row, column, 0])
        };
        let side = 2 * order as u64;
        Self::within((0..2 * order).flat_map(row).collect(), [side, side, 1], false)
    }

    pub(crate) fn area(&self) -> UBig {
        self.drawn.as_ref().map_or_else(
            || self.size.into_iter().map(UBig::from).product(),
            |cells| cells.len().into(),
        )
    }

    /// The first of the longest, if several are equal.
    pub(crate) fn longest_axis(&self) -> usize {
        (0..3).rev().max_by_key(|&axis| self.size[axis]).unwrap_or(0)
    }

    pub(crate) fn is_listable(&self) -> bool {
        require_listable(&self.area()).is_ok()
    }

    /// Every cell, sorted.
    pub(crate) fn cells(&self) -> Result<Cow<'_, [Cell]>> {
        require_listable(&self.area())?;
        Ok(match &self.drawn {
            Some(cells) => Cow::Borrowed(cells),
            None if self.size.contains(&0) => Cow::Borrowed(&[]),
            // No side is longer than the area.
            None => Shape::block(self.size.map(|side| side as i32)).cells().to_vec().into(),
        })
    }

    /// The position `step` away, around any wrapped axis. It need not be a cell. The board's cells
    /// must be listable, so that its sides fit.
    pub(crate) fn moved(&self, cell: Cell, step: Cell) -> Cell {
        [0, 1, 2].map(|axis| {
            let position = cell[axis] + step[axis];
            if self.wraps[axis] { position.rem_euclid(self.size[axis] as i32) } else { position }
        })
    }

    pub(crate) fn is_wrapped(&self) -> bool {
        self.wraps.contains(&true)
    }
}

fn require_listable(cells: &UBig) -> Result<()> {
    if *cells > MOST_CELLS.into() {
        return Err(Error::limit(format!(
            "the board has {cells} cells, and the limit for this work is {MOST_CELLS}"
        )));
    }
    Ok(())
}

/// The numbers in `8`, `8x8`, `8×8` or `3x4x5`.
pub(crate) fn parse_size(text: &str) -> Result<Vec<u64>> {
    let side = |side| {
        u64::try_from(parse_natural(side)?)
            .map_err(|_| Error::limit(format!("{side} is past the longest side, 2^64-1")))
    };
    text.split(['x', 'X', '×']).map(side).collect()
}
