//! A board as a graph: which cells are joined, and where its corners are.

use super::board::Board;
use super::shape::Cell;

impl Board {
    /// Each two of these sorted cells that share a side, by their indices. The pairs are sorted, and
    /// so is each. Wrapping never doubles an edge or joins a cell to itself.
    pub(crate) fn edges(&self, cells: &[Cell]) -> Vec<(u32, u32)> {
        let mut edges = Vec::with_capacity(2 * cells.len());
        for (index, &cell) in (0..).zip(cells) {
            for step in [[0, 0, 1], [0, 1, 0], [1, 0, 0]] {
                let other =
                    cells.binary_search(&self.moved(cell, step)).ok().map(|other| other as u32);
                edges.extend(
                    other
                        .filter(|&other| other != index)
                        .map(|other| (index.min(other), index.max(other))),
                );
            }
        }
        edges.sort_unstable();
        edges.dedup();
        edges
    }

    /// The row and column of a corner of the box around the cells, of which there is at least one.
    /// `is_last` says for each axis which end is meant.
    pub(crate) fn corner(&self, is_last: [bool; 2]) -> [u64; 2] {
        [0, 1].map(|axis| {
            let Some(cells) = &self.drawn else {
                return if is_last[axis] { self.size[axis] - 1 } else { 0 };
            };
            let positions = cells.iter().map(|cell| cell[axis] as u64);
            if is_last[axis] { positions.max() } else { positions.min() }.unwrap_or(0)
        })
    }
}
