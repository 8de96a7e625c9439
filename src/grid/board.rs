//! The region to be tiled.

use std::borrow::Cow;
use std::sync::Arc;

use dashu_int::UBig;
use serde_json::{Value, json};

use super::cells::{MOST_CELLS, listed_cells};
use super::drawing::{Form, Reader, size};
use super::graph::{Moves, NamedGraph};
use super::lattice::{Grid, Lattice};
use super::named;
use super::shape::{Cell, Shape, parts};
use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::hint::hint;
use crate::base::stated::digest;
use crate::number::parse_natural;

/// The most positions in the box around listed cells: as many as the longest drawing has.
const MOST_POSITIONS: u128 = 1 << 25;

/// The most places at which to try cutting a piece that goes right round a wrapped board.
const MOST_STARTS: usize = 64;

/// A rectangle, a box, a named shape, any drawn set of cells, or [any graph](Board::from_edges).
/// Cells are square unless a [`Lattice`] is given, or they are drawn as `^` and `v`.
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
    /// The rows, columns and layers of a drawing, blank margins included, or else the sides of the
    /// box or parallelogram.
    pub(crate) size: [u64; 3],
    /// Sorted. `None` for a full box or parallelogram, which may be too large to list.
    pub(crate) drawn: Option<Arc<[Cell]>>,
    pub(crate) grid: Grid,
    /// Whether pieces turn in space, which they do in a box even of one layer.
    pub(crate) is_solid: bool,
    /// For each axis, whether its last position touches its first.
    pub(crate) wraps: [bool; 3],
    /// The empty rows, columns and layers before listed cells. They keep the positions as given,
    /// and are no part of the way round, since a list may count from one.
    pub(crate) lead_in: Cell,
    /// The gap of its drawing, where that could be a contest's floor and the cells its obstacles.
    pub(crate) floor: Option<char>,
    /// What joins the cells in place of their sides, if anything does.
    pub(crate) moves: Option<Moves>,
    pub(crate) graph: Option<Arc<NamedGraph>>,
    /// Whether it is [the plane](Board::plane). Its size is then zero.
    pub(crate) is_plane: bool,
}

impl Board {
    /// A flat rectangle.
    pub fn rectangle(rows: u64, columns: u64) -> Self {
        Self {
            size: [rows, columns, 1],
            drawn: None,
            grid: Grid::default(),
            is_solid: false,
            wraps: [false; 3],
            lead_in: [0; 3],
            floor: None,
            moves: None,
            graph: None,
            is_plane: false,
        }
    }

    /// The board that has no edge, on which solutions that differ by a translation are one. It takes
    /// regions and cycles, within a limit on their size.
    ///
    /// ```
    /// use gridcount::connected::Regions;
    /// use gridcount::{Board, Control, Lattice, Problem};
    ///
    /// let (polyominoes, control) = (Regions::new(Board::plane(Lattice::Square)), Control::new());
    /// assert_eq!(polyominoes.ask().within("cells", 5..=5).count(&control)?, 63.into());
    /// assert!(polyominoes.count(&control).is_err());
    /// # Ok::<(), gridcount::Error>(())
    /// ```
    pub fn plane(lattice: Lattice) -> Self {
        Self { is_plane: true, ..Self::parallelogram(lattice, 0, 0) }
    }

    /// Rows of `length` hexagons or pairs of triangles, each one column right of the row above. Of
    /// square cells it is a rectangle.
    pub fn parallelogram(lattice: Lattice, rows: u64, length: u64) -> Self {
        Self { grid: Grid::of(lattice), ..Self::rectangle(rows, length) }
    }

    /// A box, in which pieces turn in space.
    pub fn cuboid(rows: u64, columns: u64, layers: u64) -> Self {
        Self { size: [rows, columns, layers], is_solid: true, ..Self::rectangle(0, 0) }
    }

    /// Reads `8x8`, `2x1e18`, `3x4x5`, `aztec:10` or `plane`.
    ///
    /// # Errors
    ///
    /// If the text is none of these, or the diamond has more than 2^22 cells.
    pub fn parse(text: &str) -> Result<Self> {
        Self::parse_on(Lattice::Square, text)
    }

    /// As [`Board::parse`], on any lattice. Hexagons and triangles make parallelograms such as
    /// `4x7`, and also `triangle:5`, `hexagon:3` and `hexagon:2,3,4`.
    ///
    /// # Errors
    ///
    /// If the lattice has no such board, or a named one has more than 2^22 cells.
    pub fn parse_on(lattice: Lattice, text: &str) -> Result<Self> {
        if names_plane(text) {
            return Ok(Self::plane(lattice));
        }
        if let Some((name, sides)) = named::split(&text.trim().to_lowercase()) {
            return named::board(lattice, name, sides);
        }
        match parse_size(text)?[..] {
            [rows, columns] => Ok(Self::parallelogram(lattice, rows, columns)),
            [rows, columns, layers] => {
                Self { grid: Grid::of(lattice), ..Self::cuboid(rows, columns, layers) }.checked()
            }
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
        Ok(Self::read(text, None, cell_marks, false, &Control::new())?.0)
    }

    /// As [`Board::from_drawing`], on this lattice.
    ///
    /// ```
    /// use gridcount::{Board, Lattice};
    ///
    /// let drawn = Board::from_drawing_on(Lattice::Hex, ".#.#\n#.#.#\n.#.#", None)?;
    /// assert_eq!(drawn, Board::parse_on(Lattice::Hex, "hexagon:2")?);
    /// assert!(Board::from_drawing_on(Lattice::Hex, "##", None).is_err());
    /// # Ok::<(), gridcount::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Also if a mark does not fit the lattice.
    pub fn from_drawing_on(lattice: Lattice, text: &str, cell_marks: Option<&str>) -> Result<Self> {
        Ok(Self::read(text, Some(lattice), cell_marks, false, &Control::new())?.0)
    }

    /// Reads a solid: flat drawings of its layers, with blank lines or columns of spaces between
    /// them, or a list of coordinates.
    ///
    /// # Errors
    ///
    /// As for [`Board::from_drawing`].
    pub fn from_layers(text: &str, cell_marks: Option<&str>) -> Result<Self> {
        Ok(Self::read(text, None, cell_marks, true, &Control::new())?.0)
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
    /// 2^22 cells, a coordinate of 2^24, or 2^25 positions in the box around them. Pairs of which no
    /// two touch could be edges or hexagons, and need [`Board::from_cells_on`].
    pub fn from_cells(cells: impl IntoIterator<Item = impl AsRef<[i64]>>) -> Result<Self> {
        Self::from_cells_on(Lattice::Square, cells)?.known_as_squares(true)
    }

    /// As [`Board::from_cells`], with the positions of a drawing on this lattice.
    ///
    /// # Errors
    ///
    /// Also if a position is between hexagons, and for triangles, whose positions do not say which
    /// way they point.
    pub fn from_cells_on(
        lattice: Lattice,
        cells: impl IntoIterator<Item = impl AsRef<[i64]>>,
    ) -> Result<Self> {
        let mut cells = cells.into_iter().peekable();
        let is_solid = cells.peek().is_some_and(|cell| cell.as_ref().len() == 3);
        let cells = listed_cells(cells)?;
        let grid = Grid::through(lattice, &cells)?;
        Self::around(cells, is_solid, grid)
    }

    /// The shape of its cells.
    pub fn lattice(&self) -> Lattice {
        self.grid.lattice
    }

    /// Lets the last column touch the first. Questions refuse that unless the cells are square.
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
            if self.grid.is_square() && self.size.iter().product::<u64>() == cells.len() as u64 {
                self.drawn = None;
            }
        }
        self
    }

    /// The board, and how it was read, such as `62 cells (#) in 8×8`.
    pub(crate) fn read(
        text: &str,
        lattice: Option<Lattice>,
        cell_marks: Option<&str>,
        is_solid: bool,
        control: &Control,
    ) -> Result<(Self, String)> {
        if let Some([rows, columns]) =
            size::alone(text).filter(|_| cell_marks.is_none() && !is_solid)
        {
            let board = Self::parallelogram(lattice.unwrap_or_default(), rows, columns);
            return Ok((board, format!("a full board of {rows}×{columns}")));
        }
        let mut drawing = Reader { lattice, cell_marks, control }.board(text, is_solid)?;
        drawing.reserve_copy()?;
        let (cells, grid) = (drawing.cells.len(), drawing.grid);
        let could_be_edges = matches!(drawing.form, Form::List { names_axes: false, .. });
        let (board, source) = match drawing.form {
            Form::Rows { size, marks, floor } => (
                Self { floor, ..Self::within(drawing.cells, size, is_solid, grid)? },
                marks.escape_debug().to_string(),
            ),
            Form::List { .. } => (Self::around(drawing.cells, is_solid, grid)?, "listed".into()),
        };
        let board =
            if lattice.is_some() { board } else { board.known_as_squares(could_be_edges)? };
        let sides: Vec<_> =
            board.size[..if is_solid { 3 } else { 2 }].iter().map(u64::to_string).collect();
        let name = if grid.is_square() { "cells" } else { grid.lattice.description().cells };
        let name = if cells == 1 { name.trim_end_matches('s') } else { name };
        Ok((board, format!("{cells} {name} ({source}) in {}", sides.join("×"))))
    }

    /// Where no lattice is given, refuses cells that never touch and make better sense otherwise.
    fn known_as_squares(self, could_be_edges: bool) -> Result<Self> {
        let cells = self.drawn.as_deref().unwrap_or_default();
        let step = |cell, step| self.moved(cell, step);
        let touches = |&cell| self.neighbours(cell).any(|next| cells.binary_search(&next).is_ok());
        if self.is_solid || !self.grid.is_square() || cells.len() < 2 || cells.iter().any(touches) {
            return Ok(self);
        }
        let cause = match Grid::through(Lattice::Hex, cells) {
            Ok(hexagons) if parts(hexagons, cells, step).len() == 1 => {
                "these cells never touch as squares, but are joined as hexagons; choose {lattice=hex} or {lattice=square}"
            }
            _ if could_be_edges => {
                "no two of these cells touch, so the pairs could be a graph's edges; draw the board, or choose {lattice=square} if they are its cells"
            }
            _ => return Ok(self),
        };
        Err(Error::with_options(ErrorKind::Input, cause))
    }

    /// The board of listed cells, from position zero to the last of them.
    fn around(mut cells: Vec<Cell>, is_solid: bool, mut grid: Grid) -> Result<Self> {
        let (mut size, mut lead_in) = ([0; 3], [0; 3]);
        for axis in 0..3 {
            let first = cells.iter().map(|cell| cell[axis]).min().unwrap_or(0);
            cells.iter_mut().for_each(|cell| cell[axis] -= first.min(0));
            size[axis] = cells.iter().map(|cell| cell[axis] as u64 + 1).max().unwrap_or(0);
            lead_in[axis] = first.max(0);
            grid = grid
                .counted_from([0, 1, 2].map(|other| if other == axis { first.min(0) } else { 0 }));
        }
        let positions: u128 = size.into_iter().map(u128::from).product();
        if positions > MOST_POSITIONS {
            return Err(Error::limit(format!(
                "the cells span {positions} positions from zero, and the limit is {MOST_POSITIONS}"
            )));
        }
        Ok(Self { lead_in, ..Self::within(cells, size, is_solid, grid)? })
    }

    pub(super) fn within(
        mut cells: Vec<Cell>,
        size: [u64; 3],
        is_solid: bool,
        grid: Grid,
    ) -> Result<Self> {
        require_listable(&cells.len().into())?;
        cells.sort_unstable();
        let is_full = grid.is_square()
            && size.iter().map(|&side| u128::from(side)).product::<u128>() == cells.len() as u128;
        let drawn = (!is_full).then(|| cells.into());
        Self { size, drawn, grid, is_solid, ..Self::rectangle(0, 0) }.checked()
    }

    fn checked(self) -> Result<Self> {
        self.check().map(|()| self)
    }

    /// Only square cells make solids, wrap, or have moves.
    pub(crate) fn check(&self) -> Result<()> {
        let is_square = self.grid.is_square() && self.graph.is_none();
        let cells =
            if self.graph.is_some() { "a graph" } else { self.lattice().description().cells };
        let cause = match (self.is_solid, self.is_wrapped(), self.moves.is_some()) {
            (true, _, _) if !is_square => hint!("layers and {} do not go together", cells),
            (_, true, _) if !is_square => hint!("{wrap} and {} do not go together", cells),
            (_, _, true) if !is_square => hint!("{moves} and {} do not go together", cells),
            (true, _, true) => hint!("{moves} and a box do not go together"),
            _ => return Ok(()),
        };
        Err(Error::with_options(ErrorKind::Input, cause))
    }

    pub(crate) fn area(&self) -> UBig {
        let faces = self.lattice().description().faces.len();
        self.drawn.as_ref().map_or_else(
            || self.size.into_iter().map(UBig::from).product::<UBig>() * faces,
            |cells| cells.len().into(),
        )
    }

    /// The rows, columns and layers of its drawing.
    pub(crate) fn extent(&self) -> [u64; 3] {
        let ([rows, length, layers], description) = (self.size, self.lattice().description());
        if self.drawn.is_some() || self.size.contains(&0) {
            return self.size;
        }
        let (period, faces) = (description.period as u64, description.faces.len() as u64);
        let first_row = (length - 1).saturating_mul(period).saturating_add(faces);
        [rows, first_row.saturating_add((rows - 1) * (period - 1)), layers]
    }

    /// A solution's text has a mark for each position. A slanting board of n cells can have n² of them.
    pub(crate) fn require_printable(&self) -> Result<()> {
        let positions = self.extent().into_iter().map(u128::from).product::<u128>();
        if self.grid.is_square() || positions <= MOST_POSITIONS {
            return Ok(());
        }
        Err(Error::limit(format!(
            "a drawing of this board has {positions} positions, and the limit is {MOST_POSITIONS}; try it lying along its rows"
        )))
    }

    /// Whether a shape is small enough for the outline. It may be longer than the way round a wrapped
    /// axis, as long as it misses itself.
    pub(crate) fn has_room_for(&self, shape: &Shape) -> bool {
        let needed = if self.drawn.is_some() { shape.extent() } else { shape.sides() };
        self.graph.is_some()
            || (0..3).all(|axis| self.wraps[axis] || needed[axis] as u64 <= self.size[axis])
    }

    /// The first of the longest, if several are equal.
    pub(crate) fn longest_axis(&self) -> usize {
        (0..3).rev().max_by_key(|&axis| self.size[axis]).unwrap_or(0)
    }

    pub(crate) fn is_listable(&self) -> bool {
        require_listable(&self.area()).is_ok()
    }

    /// The cells that work on each one must have room for. None of a board that it will refuse.
    pub(crate) fn cells_to_list(&self) -> u64 {
        u64::try_from(self.area()).ok().filter(|_| self.is_listable()).unwrap_or(0)
    }

    /// The same board with this many rows along `axis`, as a sample of an endless strip.
    pub(crate) fn strip_sample(&self, axis: usize, rows: u64) -> Result<Self> {
        let mut sample = self.clone();
        sample.size[axis] = rows;
        let is_narrow = sample.is_listable();
        is_narrow.then_some(sample).ok_or_else(|| Error::limit("the strip is wider than the limit"))
    }

    /// Every cell, sorted.
    pub(crate) fn cells(&self) -> Result<Cow<'_, [Cell]>> {
        require_listable(&self.area())?;
        Ok(match &self.drawn {
            Some(cells) => Cow::Borrowed(cells),
            None if self.size.contains(&0) => Cow::Borrowed(&[]),
            // No side is longer than the area.
            None => Grid::parallelogram(self.lattice(), self.size.map(|side| side as i32)).into(),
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

    /// The shape that some sorted cells make, and the cell that is the first in it. A seam does not cut
    /// it: it starts after its widest gap round each wrapped axis.
    pub(crate) fn shape_of(&self, cells: &[Cell]) -> (Shape, Cell) {
        let starts = |axis: usize| {
            if !self.wraps[axis] {
                return vec![0];
            }
            let mut used = Vec::from_iter(cells.iter().map(|cell| cell[axis]));
            used.sort_unstable();
            let before = used.last().map(|last| last - self.size[axis] as i32);
            let gaps =
                used.iter().zip(before.iter().chain(&used)).map(|(at, before)| (at - before, *at));
            let widest = gaps.clone().map(|(gap, _)| gap).max();
            gaps.filter(|&(gap, _)| Some(gap) == widest).map(|(_, at)| at).collect()
        };
        let (rows, columns) = (starts(0), starts(1));
        let backs =
            rows.iter().flat_map(|row| columns.iter().map(move |column| [-row, -column, 0]));
        let whole = |back| {
            let first = cells.iter().copied().min_by_key(|&cell| self.moved(cell, back));
            let moved = cells.iter().map(|&cell| self.moved(cell, back));
            (Shape::in_grid(self.grid, moved.collect()), first.unwrap_or_default())
        };
        // Gaps tie where a piece goes right round. Small pieces have few such starts.
        backs.take(MOST_STARTS).map(whole).min().expect("there is a cell")
    }

    pub(crate) fn is_wrapped(&self) -> bool {
        self.wraps.contains(&true)
    }

    /// Whether it is a flat rectangle of squares. A drawing may have blank margins.
    pub(crate) fn is_rectangle(&self) -> bool {
        let is_full = |cells: &[Cell]| {
            let side = |axis: usize| {
                let positions = || cells.iter().map(|cell| cell[axis]);
                positions().max().zip(positions().min()).map_or(0, |(last, first)| last - first + 1)
            };
            side(0) as usize * side(1) as usize == cells.len()
        };
        self.grid.is_square() && !self.is_solid && self.drawn.as_deref().is_none_or(is_full)
    }

    /// The coordinates that a cell has: two, or three in a solid.
    pub fn axes(&self) -> usize {
        2 + usize::from(self.is_solid)
    }

    /// What tells it from every other board in the name of saved work.
    pub(crate) fn stated(&self) -> Value {
        let cells = self.drawn.as_ref().map(|cells| digest(cells.iter().flatten().copied()));
        // The order of a sweep follows the numbers of the vertices, and never their names.
        let graph = self.graph.as_ref().map(|graph| {
            let lists = graph.neighbours.iter().flat_map(|list| list.iter().chain(&[u32::MAX]));
            json!({"edges": digest(lists.copied()), "longest": graph.contest.longest})
        });
        json!({"graph": graph, "moves": self.moves, "size": self.size, "cells": cells, "lattice": self.grid.tag(), "layers": self.is_solid, "wrap": self.wraps, "plane": self.is_plane})
    }
}

pub(super) fn names_plane(text: &str) -> bool {
    text.trim().eq_ignore_ascii_case("plane")
}

pub(super) fn require_listable(cells: &UBig) -> Result<()> {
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
