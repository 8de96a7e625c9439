//! One tiling, and its letter grid.

use std::fmt;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::grid::{Board, Cell, NEIGHBOURS};

/// A partition of a board into pieces. It displays as a grid with a letter for each piece, a dot
/// for each gap, and a solid's layers side by side.
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub struct Tiling {
    pub(crate) board: Board,
    pub(crate) pieces: Vec<PlacedPiece>,
}

/// One piece of a [`Tiling`].
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub struct PlacedPiece {
    pub(crate) cells: Vec<Cell>,
    pub(crate) name: String,
}

impl PlacedPiece {
    /// The name of its kind, such as `L3` or `2x3`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The row, column and layer of each of its cells, in order.
    pub fn cells(&self) -> impl Iterator<Item = [usize; 3]> {
        self.cells.iter().map(|cell| cell.map(|coordinate| coordinate as usize))
    }
}

impl Tiling {
    /// The pieces, in the order of their first cells.
    pub fn pieces(&self) -> &[PlacedPiece] {
        &self.pieces
    }

    /// For each cell, the index of its piece.
    pub(crate) fn owners(&self) -> FxHashMap<Cell, usize> {
        self.pieces
            .iter()
            .enumerate()
            .flat_map(|(index, piece)| piece.cells.iter().map(move |&cell| (cell, index)))
            .collect()
    }

    /// Pieces with different capital initials keep them. Otherwise they go through the alphabet,
    /// and past its end take letters that no neighbour has.
    fn letters(&self, owners: &FxHashMap<Cell, usize>) -> Vec<char> {
        let initials: Vec<char> = self
            .pieces
            .iter()
            .filter_map(|piece| piece.name.chars().next().filter(char::is_ascii_uppercase))
            .collect();
        if FxHashSet::from_iter(&initials).len() == self.pieces.len() {
            return initials;
        }
        let usual = ('A'..='Z').chain('a'..='z');
        let mut letters: Vec<char> = Vec::new();
        for (index, piece) in self.pieces.iter().enumerate() {
            let neighbours = piece
                .cells
                .iter()
                .flat_map(|&cell| NEIGHBOURS.map(|step| self.board.moved(cell, step)));
            let taken: FxHashSet<char> =
                neighbours.filter_map(|cell| letters.get(*owners.get(&cell)?).copied()).collect();
            let spare = ('À'..=char::MAX).filter(|letter| letter.is_alphabetic());
            let mut choices = usual.clone().cycle().skip(index % 52).take(52).chain(spare);
            letters.push(choices.find(|letter| !taken.contains(letter)).unwrap_or('?'));
        }
        letters
    }
}

impl fmt::Display for Tiling {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.pieces.is_empty() {
            return Ok(());
        }
        let owners = self.owners();
        let letters = self.letters(&owners);
        let [rows, columns, layers] = self.board.size.map(|side| side as i32);
        for row in 0..rows {
            for layer in 0..layers {
                let separator = if layer > 0 {
                    " "
                } else if row > 0 {
                    "\n"
                } else {
                    ""
                };
                let line: String = (0..columns)
                    .map(|column| {
                        owners.get(&[row, column, layer]).map_or('.', |&piece| letters[piece])
                    })
                    .collect();
                write!(formatter, "{separator}{line}")?;
            }
        }
        Ok(())
    }
}
