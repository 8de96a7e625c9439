//! Sets of cells without a position.

use std::collections::BTreeSet;

use super::lattice::{Grid, Lattice};
use super::turn::Turn;
use crate::base::components::components;
use crate::base::error::Result;
use crate::base::lists::Lists;

/// Row, column and layer.
pub(crate) type Cell = [i32; 3];

/// Cells without a position: sorted, and moved so that each coordinate starts at zero.
#[derive(Clone, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub(crate) struct Shape {
    cells: Vec<Cell>,
    pub(crate) grid: Grid,
}

impl Shape {
    /// Of square cells.
    pub(crate) fn new(cells: Vec<Cell>) -> Self {
        Self::in_grid(Grid::default(), cells)
    }

    pub(crate) fn in_grid(grid: Grid, mut cells: Vec<Cell>) -> Self {
        let corner = [0, 1, 2].map(|axis| cells.iter().map(|cell| cell[axis]).min().unwrap_or(0));
        cells.iter_mut().for_each(|cell| *cell = [0, 1, 2].map(|axis| cell[axis] - corner[axis]));
        cells.sort_unstable();
        Self { cells, grid: grid.counted_from(corner) }
    }

    /// The same positions as cells of a lattice.
    pub(crate) fn on(&self, lattice: Lattice) -> Result<Self> {
        Ok(Self { cells: self.cells.clone(), grid: Grid::through(lattice, &self.cells)? })
    }

    pub(crate) fn block(sides: [i32; 3]) -> Self {
        Self { cells: Grid::parallelogram(Lattice::Square, sides), grid: Grid::default() }
    }

    /// Every flat, connected shape of this many cells, in every position.
    pub(crate) fn polyforms(lattice: Lattice, size: usize) -> BTreeSet<Self> {
        Self::grown(lattice, &[], size)
    }

    /// Every connected solid of this many cubes, in every position.
    pub(crate) fn polycubes(size: usize) -> BTreeSet<Self> {
        Self::grown(Lattice::Square, &[[0, 0, 1], [0, 0, -1]], size)
    }

    /// Adds one cell at a time, across a side or by one of the steps `between_layers`.
    fn grown(lattice: Lattice, between_layers: &[Cell], size: usize) -> BTreeSet<Self> {
        let alone = |cell| Self::in_grid(Grid::of(lattice), vec![cell]);
        let mut shapes: BTreeSet<_> =
            Grid::parallelogram(lattice, [1; 3]).into_iter().map(alone).collect();
        for _ in 1..size {
            let mut larger = BTreeSet::new();
            for Self { cells, grid } in &shapes {
                let around = cells.iter().flat_map(|&cell| {
                    grid.sides(cell)
                        .iter()
                        .chain(between_layers)
                        .map(move |&step| shifted(cell, step))
                });
                larger.extend(
                    around
                        .filter(|cell| !cells.contains(cell))
                        .map(|cell| Self::in_grid(*grid, [cells, &[cell][..]].concat())),
                );
            }
            shapes = larger;
        }
        shapes
    }

    pub(crate) fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The rows, columns and layers of its drawing.
    pub(crate) fn extent(&self) -> [i32; 3] {
        [0, 1, 2].map(|axis| self.cells.iter().map(|cell| cell[axis] + 1).max().unwrap_or(0))
    }

    /// The sides of the least box or parallelogram around it.
    pub(crate) fn sides(&self) -> [i32; 3] {
        let repeats = self.cells.iter().map(|&cell| self.grid.upright(cell)[1]);
        let [rows, _, layers] = self.extent();
        [
            rows,
            repeats.clone().max().zip(repeats.min()).map_or(0, |(last, first)| last - first + 1),
            layers,
        ]
    }

    pub(crate) fn turned(&self, turn: Turn) -> Self {
        Self::in_grid(
            self.grid,
            self.cells.iter().map(|&cell| self.grid.turned(cell, turn)).collect(),
        )
    }

    pub(crate) fn is_connected(&self) -> bool {
        parts(self.grid, &self.cells, shifted).len() <= 1
    }
}

/// The indices of sorted `cells`, grouped by the part that they are joined to. `moved` gives the
/// position one step from a cell.
pub(crate) fn parts(grid: Grid, cells: &[Cell], moved: impl Fn(Cell, Cell) -> Cell) -> Lists<u32> {
    let moved = &moved;
    let edges = (0..).zip(cells).flat_map(|(index, &cell)| {
        let onward = grid.sides(cell).iter().copied().filter(|&step| step > [0; 3]);
        onward.chain([[0, 0, 1]]).filter_map(move |step| {
            Some((index, cells.binary_search(&moved(cell, step)).ok()? as u32))
        })
    });
    components(cells.len(), edges)
}

fn shifted(cell: Cell, step: Cell) -> Cell {
    [0, 1, 2].map(|axis| cell[axis] + step[axis])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Orientation;

    /// OEIS A001931 counts the positions, and A000162 the solids.
    #[test]
    fn polycubes_match_the_published_counts() {
        let turns = Orientation::Free.turns(Lattice::Square, true);
        let least = |shape: &Shape| turns.iter().map(|&turn| shape.turned(turn)).min();
        for (size, positions, solids) in [(3, 15, 2), (4, 86, 8), (5, 534, 29)] {
            let all = Shape::polycubes(size);
            assert_eq!(all.len(), positions);
            assert_eq!(BTreeSet::from_iter(all.iter().map(least)).len(), solids);
        }
    }

    /// OEIS A001168, A001207 and A001420 count the positions, and A000105, A000228 and A000577 the
    /// shapes.
    #[test]
    fn polyforms_match_the_published_counts() {
        for (lattice, positions, shapes) in [
            (Lattice::Square, [1, 2, 6, 19, 63, 216, 760], [1, 1, 2, 5, 12, 35, 108]),
            (Lattice::Hex, [1, 3, 11, 44, 186, 814, 3652], [1, 1, 3, 7, 22, 82, 333]),
            (Lattice::Triangle, [2, 3, 6, 14, 36, 94, 250], [1, 1, 1, 3, 4, 12, 24]),
        ] {
            let turns = lattice.turns(false);
            let least = |shape: &Shape| turns.iter().map(|&turn| shape.turned(turn)).min();
            for size in 1..=7 {
                let all = Shape::polyforms(lattice, size);
                assert_eq!(all.len(), positions[size - 1]);
                assert_eq!(BTreeSet::from_iter(all.iter().map(least)).len(), shapes[size - 1]);
                assert!(all.iter().all(Shape::is_connected));
            }
        }
    }
}
