//! The ways to pick a board up and lay it down in its own outline.

use super::board::Board;
use super::shape::{Cell, Turn};

/// A turn about the origin, then a shift.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(crate) struct Motion {
    pub(crate) turn: Turn,
    shift: Cell,
}

impl Motion {
    /// A bound on the number of [`Motion::candidates`] of a flat board.
    pub(crate) fn most(board: &Board) -> u64 {
        let [row_shifts, column_shifts] = shifts_around(board);
        row_shifts.saturating_mul(column_shifts).saturating_mul(8)
    }

    /// Every motion that could take the board's `cells` to themselves, the identity first.
    pub(crate) fn candidates(board: &Board, cells: &[Cell]) -> impl Iterator<Item = Self> {
        let [row_shifts, column_shifts] = shifts_around(board);
        let corner = move |turn: Turn| {
            [0, 1, 2]
                .map(|axis| cells.iter().map(|&cell| turn.apply(cell)[axis]).min().unwrap_or(0))
        };
        let cycle = |axis: usize| board.wraps[axis].then_some(board.size[axis]);
        Turn::all(board.is_solid)
            .filter(move |turn| (0..3).all(|axis| cycle(turn.axes[axis]) == cycle(axis)))
            .flat_map(move |turn| {
                let (corner, turned_corner) = (corner(Turn::NONE), corner(turn));
                let back_in_place = [0, 1, 2].map(|axis| corner[axis] - turned_corner[axis]);
                (0..(row_shifts * column_shifts) as i32).map(move |shift| {
                    let around = [shift / column_shifts as i32, shift % column_shifts as i32, 0];
                    let shift =
                        if cells.is_empty() { [0; 3] } else { board.moved(back_in_place, around) };
                    Self { turn, shift }
                })
            })
    }

    pub(crate) fn apply(self, board: &Board, cell: Cell) -> Cell {
        board.moved(self.turn.apply(cell), self.shift)
    }

    /// `first`, and then this motion.
    pub(crate) fn after(self, first: Self, board: &Board) -> Self {
        Self { turn: self.turn.after(first.turn), shift: self.apply(board, first.shift) }
    }

    pub(crate) fn inverse(self, board: &Board) -> Self {
        let turn =
            Turn::all(true).find(|turn| turn.after(self.turn) == Turn::NONE).unwrap_or(Turn::NONE);
        Self { turn, shift: board.moved(turn.apply(self.shift).map(|step| -step), [0; 3]) }
    }
}

/// How many shifts there are along the rows and along the columns, the identity included.
fn shifts_around(board: &Board) -> [u64; 2] {
    [0, 1].map(|axis| if board.wraps[axis] { board.size[axis].max(1) } else { 1 })
}
