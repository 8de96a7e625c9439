//! The determinant, as the questions see it.

use crate::base::error::Result;
use crate::frontier::{Cost, Distribution, Goal, single};
use crate::question::{Need, Shortcut};
use crate::tiling::task::Tiler;

/// A rough rate on one thread.
const ADDITIONS_PER_SECOND: f64 = 1.5e9;

pub(in crate::tiling) struct Dominoes<'a> {
    tiler: &'a Tiler<'a>,
    width: u64,
    length: u64,
}

impl<'a> Dominoes<'a> {
    pub(in crate::tiling) fn new(tiler: &'a Tiler<'a>) -> Option<Self> {
        let board = &tiler.problem.board;
        let is_plane = board.grid.is_square()
            && board.size[2] == 1
            && !board.is_wrapped()
            && board.is_listable();
        let [width, length] = [u64::min, u64::max].map(|pick| pick(board.size[0], board.size[1]));
        // On a board one cell wide only one of the two positions is left.
        let are_dominoes = tiler.inventory.is_dominoes()
            || (width < 2
                && !tiler.inventory.counts_copies()
                && tiler.inventory.shapes().map(|shape| shape.cells().len()).eq([2])
                && tiler.inventory.shapes().all(|shape| shape.is_connected()));
        (tiler.request.need == Need::Count && !tiler.is_folded && is_plane && are_dominoes)
            .then_some(Self { tiler, width, length })
    }
}

impl Shortcut for Dominoes<'_> {
    fn is_quicker(&self) -> bool {
        let (Self { tiler, width, length }, request) = (self, self.tiler.request);
        // An exact determinant costs the square of the length, and a recurrence about 4^width once.
        let is_far = tiler.problem.board.drawn.is_none()
            && request.modulus.is_none()
            && *width < 32
            && length >> (width + 2) > 0;
        *width >= request.control.tuning.narrowest_determinant && !is_far
    }

    fn cost(&self) -> Result<Cost> {
        let (cells, width) = (self.tiler.problem.board.area().to_f64().value(), self.width as f64);
        let primes = if self.tiler.request.modulus.is_some() { 1.0 } else { 1.0 + cells / 128.0 };
        let seconds = primes * (cells + width * width) * width / ADDITIONS_PER_SECOND;
        Ok(Cost { states: 0, bytes: 128.0 * cells + 16.0 * width * width, seconds })
    }

    fn count(&self, goal: &mut Goal) -> Result<Distribution> {
        let cells = self.tiler.problem.board.cells()?;
        let cells: Vec<_> =
            cells.iter().map(|&[row, column, _]| (row as usize, column as usize)).collect();
        super::count(&cells, goal.modulus, &self.tiler.request.control).map(single)
    }
}
