//! A sheet of tilings, with a line around each piece and a solid's layers side by side.

use dashu_int::UBig;
use indexmap::IndexSet;

use super::canvas::{Colour, Picture, Point, rectangle};
use super::lines;
use crate::base::error::{Error, Result};
use crate::grid::{Cell, Shape};
use crate::solution::{Part, Solution, Style};

const COLOURS: [Colour; 7] = [
    Colour::SKY_BLUE,
    Colour::ORANGE,
    Colour::GREEN,
    Colour::YELLOW,
    Colour::BLUE,
    Colour::PURPLE,
    Colour::VERMILION,
];

/// Of the cells that no piece covers.
const UNUSED: Colour = Colour(0xe8e8e8);

/// In pixels. Cells shrink to keep the sheet's longer side within its limit, but not below the
/// least.
const LARGEST_CELL: f32 = 32.0;
const SMALLEST_CELL: f32 = 3.0;
const LARGEST_SHEET: f32 = 1600.0;

/// The most cells on one sheet.
const MOST_CELLS: usize = 1 << 20;

impl Picture {
    /// Draws tilings of one board in a grid. Pieces of one name share a colour; where all have the
    /// same name, the colour shows how each lies.
    ///
    /// ```
    /// use gridcount::{Board, Control, Picture, Pieces, Tilings};
    ///
    /// let mut samples = Vec::new();
    /// let tilings = Tilings::new(Board::parse("aztec:4")?, Pieces::parse("domino")?);
    /// tilings.sample(2, 7, &Control::new(), |tiling| {
    ///     samples.push(tiling);
    ///     true
    /// })?;
    /// assert!(Picture::of_tilings(&samples)?.svg().contains("<svg"));
    /// # Ok::<(), gridcount::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the tilings have more than 2^20 cells in all.
    pub fn of_tilings(tilings: &[Solution]) -> Result<Self> {
        let areas = || tilings.iter().filter(|tiling| tiling.style != Style::Lines);
        let pieces = || areas().flat_map(|tiling| &tiling.pieces);
        if tilings.iter().map(|tiling| tiling.board.area()).sum::<UBig>() > MOST_CELLS.into() {
            return Err(Error::limit(format!("a picture holds at most {MOST_CELLS} cells")));
        }
        let sizes =
            tilings.iter().map(|tiling| tiling.board.size).filter(|size| !size.contains(&0));
        let [rows, columns, layers] =
            [0, 1, 2].map(|axis| sizes.clone().map(|size| size[axis]).max().unwrap_or(1) as f32);
        // In cells: half a cell between layers, and one between tilings and around the sheet.
        let panel = [layers * (columns + 0.5) + 0.5, rows + 1.0];
        let count = tilings.len().max(1);
        let across = ((count as f32 * panel[1] / panel[0]).sqrt().ceil() as usize).clamp(1, count);
        let sheet =
            [across as f32 * panel[0] + 1.0, count.div_ceil(across) as f32 * panel[1] + 1.0];
        let side =
            (LARGEST_SHEET / sheet[0].max(sheet[1])).floor().clamp(SMALLEST_CELL, LARGEST_CELL);

        let mut palette = Palette::new(pieces());
        let (mut fills, mut outlines) = (vec![Vec::new(); 2 * COLOURS.len()], Vec::new());
        let (mut unused, mut segments) = (Vec::new(), Vec::new());
        for (index, tiling) in tilings.iter().enumerate() {
            let corner = |[row, column, layer]: Cell| -> Point {
                let left = (index % across) as f32 * panel[0]
                    + layer as f32 * (columns + 0.5)
                    + column as f32;
                [left + 1.0, (index / across) as f32 * panel[1] + row as f32 + 1.0]
                    .map(|cells| (cells * side).round())
            };
            let owners =
                if tiling.style == Style::Lines { Default::default() } else { tiling.owners() };
            let cells = tiling.board.cells()?;
            unused.extend(cells.iter().filter(|&cell| !owners.contains_key(cell)).map(
                |&cell @ [row, column, layer]| {
                    rectangle(corner(cell), corner([row + 1, column + 1, layer]))
                },
            ));
            if tiling.style == Style::Lines {
                segments.extend(lines::segments(tiling, corner));
                continue;
            }
            for (owner, piece) in tiling.pieces.iter().enumerate() {
                let shade = palette.shade(piece) % fills.len();
                for &cell @ [row, column, layer] in &piece.cells {
                    let square = rectangle(corner(cell), corner([row + 1, column + 1, layer]));
                    // A piece that goes on across a wrapped edge is left open there.
                    for (edge, step) in
                        [[-1, 0, 0], [0, 1, 0], [1, 0, 0], [0, -1, 0]].into_iter().enumerate()
                    {
                        if owners.get(&tiling.board.moved(cell, step)) != Some(&owner) {
                            outlines.push(vec![square[edge], square[(edge + 1) % 4]]);
                        }
                    }
                    fills[shade].push(square);
                }
            }
        }
        let mut picture = Self::new(
            format!("tilings drawn: {}", tilings.len()),
            (sheet[0] * side) as u32,
            (sheet[1] * side) as u32,
        );
        picture.fill(unused, UNUSED);
        for (squares, colour) in
            fills.into_iter().zip(COLOURS.into_iter().chain(COLOURS.map(paler)))
        {
            picture.fill(squares, colour);
        }
        picture.stroke(outlines, Colour::INK, (side / 14.0).max(0.6));
        picture.stroke(segments, Colour::BLUE, side * lines::WIDTH);
        Ok(picture)
    }
}

/// Numbers the ways that pieces are told apart.
struct Palette<'a> {
    names: IndexSet<&'a str>,
    positions: IndexSet<Shape>,
    /// Two positions alone are split by their square of a chessboard, which shows where a domino
    /// tiling is frozen.
    has_two_positions: bool,
}

impl<'a> Palette<'a> {
    fn new(pieces: impl Iterator<Item = &'a Part>) -> Self {
        let (mut names, mut positions): (IndexSet<_>, IndexSet<_>) =
            pieces.map(|piece| (piece.name(), Shape::new(piece.cells.clone()))).unzip();
        names.sort();
        positions.sort();
        Self { names, has_two_positions: positions.len() == 2, positions }
    }

    fn shade(&mut self, piece: &'a Part) -> usize {
        if self.names.len() > 1 {
            return self.names.insert_full(piece.name()).0;
        }
        let position = self.positions.insert_full(Shape::new(piece.cells.clone())).0;
        position
            + if self.has_two_positions {
                2 * (piece.cells[0].iter().sum::<i32>() % 2) as usize
            } else {
                0
            }
    }
}

/// Halfway to white.
fn paler(colour: Colour) -> Colour {
    Colour((colour.0 >> 1 & 0x7f7f7f) + 0x808080)
}
