//! What a tiling must be like, beyond its board and its pieces.
//!
//! A packing is a tiling with one more kind of piece, the gap of one cell. Every other condition
//! becomes [`demands`](super::demands) on the placements.

use super::pieces::{Pieces, Quantity};
use crate::base::error::Result;
use crate::grid::{Board, Lattice, Shape};
use crate::question::clash;

#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub(super) struct Conditions {
    pub(super) has_gaps: bool,
    pub(super) is_maximal: bool,
    pub(super) is_tatami: bool,
    pub(super) is_fault_free: bool,
}

impl Conditions {
    pub(super) fn has_demands(self) -> bool {
        self.is_maximal || self.is_tatami || self.is_fault_free
    }

    /// Fails where a condition has no one meaning.
    pub(super) fn check(self, board: &Board, pieces: &Pieces) -> Result<()> {
        // A quantity of zero only takes a piece out of its family.
        let is_limited = |quantity: Quantity| quantity != Quantity::ANY && quantity.most != Some(0);
        if self.is_maximal && pieces.entries.iter().any(|entry| is_limited(pieces.quantity(entry)))
        {
            return Err(clash("{maximal}", "quantities of pieces"));
        }
        if self.is_tatami && board.is_solid {
            return Err(clash("{tatami}", "a solid board"));
        }
        if self.is_tatami && board.lattice() != Lattice::Square {
            return Err(clash("{tatami}", "cells that are not square"));
        }
        if self.is_fault_free && board.is_wrapped() {
            return Err(clash("{fault-free}", "{wrap}"));
        }
        if self.is_fault_free && !is_rectangle(board) {
            return Err(clash("{fault-free}", "a board that is not a flat rectangle"));
        }
        Ok(())
    }
}

/// A drawing may have blank margins.
fn is_rectangle(board: &Board) -> bool {
    let is_full = |cells: &[_]| {
        let sides = Shape::new(cells.to_vec()).extent();
        sides.into_iter().map(|side| side as usize).product::<usize>() == cells.len()
    };
    board.lattice() == Lattice::Square
        && !board.is_solid
        && board.drawn.as_deref().is_none_or(is_full)
}
