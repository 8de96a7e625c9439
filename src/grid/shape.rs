//! Sets of cells, and the ways to turn them.

use std::collections::BTreeSet;

use crate::base::components::components;
use crate::base::lists::Lists;

/// Row, column and layer.
pub(crate) type Cell = [i32; 3];

/// The steps to the cells that share a face.
pub(crate) const NEIGHBOURS: [Cell; 6] =
    [[0, 1, 0], [1, 0, 0], [0, -1, 0], [-1, 0, 0], [0, 0, 1], [0, 0, -1]];

/// A rotation or reflection of the grid about the origin.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(crate) struct Turn {
    /// Coordinate `i` of the result is coordinate `axes[i]` times `signs[i]`.
    pub(crate) axes: [usize; 3],
    signs: [i32; 3],
}

impl Turn {
    pub(crate) const NONE: Self = Self { axes: [0, 1, 2], signs: [1; 3] };

    /// The reflection that reverses one axis.
    pub(crate) fn flip(axis: usize) -> Self {
        Self { signs: [0, 1, 2].map(|other| if other == axis { -1 } else { 1 }), ..Self::NONE }
    }

    /// The 48 turns of space, or the 8 of the plane. The first changes nothing.
    pub(crate) fn all(in_space: bool) -> impl Iterator<Item = Self> {
        let orders = [[0, 1, 2], [1, 0, 2], [0, 2, 1], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
        let (order_count, sign_count) = if in_space { (6, 8) } else { (2, 4) };
        orders.into_iter().take(order_count).flat_map(move |axes| {
            (0..sign_count).map(move |flips| Self {
                axes,
                signs: [0, 1, 2].map(|axis| 1 - 2 * (flips >> axis & 1)),
            })
        })
    }

    pub(crate) fn is_rotation(self) -> bool {
        let is_even = (self.axes[0] + 1) % 3 == self.axes[1];
        is_even == (self.signs.iter().product::<i32>() == 1)
    }

    pub(crate) fn apply(self, cell: Cell) -> Cell {
        [0, 1, 2].map(|axis| cell[self.axes[axis]] * self.signs[axis])
    }

    /// `first`, and then this turn.
    pub(crate) fn after(self, first: Self) -> Self {
        Self { axes: self.axes.map(|axis| first.axes[axis]), signs: self.apply(first.signs) }
    }
}

/// Cells without a position: sorted, and moved so that each coordinate starts at zero.
#[derive(Clone, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub(crate) struct Shape(Vec<Cell>);

impl Shape {
    pub(crate) fn new(mut cells: Vec<Cell>) -> Self {
        let corner = [0, 1, 2].map(|axis| cells.iter().map(|cell| cell[axis]).min().unwrap_or(0));
        cells.iter_mut().for_each(|cell| *cell = [0, 1, 2].map(|axis| cell[axis] - corner[axis]));
        cells.sort_unstable();
        Self(cells)
    }

    pub(crate) fn block([rows, columns, layers]: [i32; 3]) -> Self {
        let row = |row| {
            (0..columns).flat_map(move |column| (0..layers).map(move |layer| [row, column, layer]))
        };
        Self((0..rows).flat_map(row).collect())
    }

    /// Every flat, connected shape of this many cells, in every position.
    pub(crate) fn polyominoes(size: usize) -> BTreeSet<Self> {
        let mut shapes = BTreeSet::from([Self::block([1; 3])]);
        for _ in 1..size {
            let mut larger = BTreeSet::new();
            for Self(cells) in &shapes {
                let around = cells
                    .iter()
                    .flat_map(|&cell| NEIGHBOURS[..4].iter().map(move |&step| shifted(cell, step)));
                larger.extend(
                    around
                        .filter(|cell| !cells.contains(cell))
                        .map(|cell| Self::new([cells, &[cell][..]].concat())),
                );
            }
            shapes = larger;
        }
        shapes
    }

    pub(crate) fn cells(&self) -> &[Cell] {
        &self.0
    }

    pub(crate) fn extent(&self) -> [i32; 3] {
        [0, 1, 2].map(|axis| self.0.iter().map(|cell| cell[axis] + 1).max().unwrap_or(0))
    }

    pub(crate) fn turned(&self, turn: Turn) -> Self {
        Self::new(self.0.iter().map(|&cell| turn.apply(cell)).collect())
    }

    pub(crate) fn is_connected(&self) -> bool {
        parts(&self.0, shifted).len() <= 1
    }
}

/// The indices of sorted `cells`, grouped by the part that they are joined to. `moved` gives the
/// position one step from a cell.
pub(crate) fn parts(cells: &[Cell], moved: impl Fn(Cell, Cell) -> Cell) -> Lists<u32> {
    let moved = &moved;
    let edges = (0..).zip(cells).flat_map(|(index, &cell)| {
        [[1, 0, 0], [0, 1, 0], [0, 0, 1]].into_iter().filter_map(move |step| {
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

    #[test]
    fn polyominoes_match_a001168() {
        let counts: Vec<_> = (1..=8).map(|size| Shape::polyominoes(size).len()).collect();
        assert_eq!(counts, [1, 2, 6, 19, 63, 216, 760, 2725]);
    }

    #[test]
    fn turns_compose_and_half_are_rotations() {
        assert_eq!(Turn::all(true).filter(|turn| turn.is_rotation()).count(), 24);
        for (first, second) in
            Turn::all(true).flat_map(|first| Turn::all(true).map(move |second| (first, second)))
        {
            let both = second.after(first);
            assert_eq!(both.apply([1, 2, 3]), second.apply(first.apply([1, 2, 3])));
            assert_eq!(both.is_rotation(), first.is_rotation() == second.is_rotation());
        }
    }
}
