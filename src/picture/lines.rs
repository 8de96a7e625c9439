//! Paths, cycles and trees, as lines from the middle of one cell to the next.

use super::canvas::Point;
use crate::grid::Cell;
use crate::solution::Solution;

/// A line's width, in cells. The gaps between lines then read as the walls of a maze.
pub(super) const WIDTH: f32 = 0.45;

/// `corner` gives the top left corner of any position. An edge across a seam is two halves, each out
/// to its side of the board.
pub(super) fn segments(solution: &Solution, corner: impl Fn(Cell) -> Point) -> Vec<Vec<Point>> {
    let shifted =
        |cell: Cell, way: Cell, times: i32| [0, 1, 2].map(|axis| cell[axis] + times * way[axis]);
    let middle = |cell| halfway(corner(cell), corner(shifted(cell, [1, 1, 0], 1)));
    let half = |cell, way, times| {
        vec![middle(cell), halfway(middle(cell), middle(shifted(cell, way, times)))]
    };
    let mut segments: Vec<_> = solution.points().map(|cell| vec![middle(cell); 2]).collect();
    for (cell, way) in solution.edges() {
        let other = solution.board.moved(cell, way);
        if other == shifted(cell, way, 1) {
            segments.push(vec![middle(cell), middle(other)]);
        } else {
            segments.extend([half(cell, way, 1), half(other, way, -1)]);
        }
    }
    segments
}

fn halfway(one: Point, other: Point) -> Point {
    [0, 1].map(|axis| one[axis].midpoint(other[axis]))
}
