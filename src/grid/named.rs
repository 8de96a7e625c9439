//! Boards that go by a name: `aztec:N`, `triangle:N` and `hexagon:A,B,C`.

use dashu_int::UBig;

use super::board::{Board, require_listable};
use super::lattice::{Grid, Lattice};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::hint::hint;
use crate::number::parse_natural;

const NAMES: [&str; 3] = ["aztec", "triangle", "hexagon"];

/// The name and what follows its colon, if the text starts with a name in lower case.
pub(super) fn split(text: &str) -> Option<(&str, &str)> {
    text.split_once(':').filter(|(name, _)| NAMES.contains(name))
}

pub(super) fn board(lattice: Lattice, name: &str, sides: &str) -> Result<Board> {
    if (name == "aztec") != (lattice == Lattice::Square) {
        let cause = match lattice {
            Lattice::Square => {
                hint!("a {} has no square cells; choose {lattice=hex} or {lattice=triangle}", name)
            }
            _ => hint!("an Aztec diamond has square cells, and {lattice=} has none", lattice),
        };
        return Err(Error::with_options(ErrorKind::Input, cause));
    }
    if name == "aztec" {
        return aztec(parse_natural(sides)?);
    }
    match (name, &sides.split(',').map(parse_natural).collect::<Result<Vec<_>>>()?[..]) {
        ("triangle", [side]) => polygon(lattice, [&UBig::ONE, side, side], true),
        ("hexagon", [side]) => polygon(lattice, [side; 3], false),
        ("hexagon", [top, upper, lower]) => polygon(lattice, [top, upper, lower], false),
        _ => Err(Error::input(
            "a triangle has one side, as in triangle:5, and a hexagon one or three, as in hexagon:2,3,4",
        )),
    }
}

fn aztec(order: UBig) -> Result<Board> {
    require_listable(&(2_u8 * &order * (&order + 1_u8)))?;
    let order = i32::try_from(order).expect("the order is below the number of cells");
    let row = |row: i32| {
        let half_width = (row + 1).min(2 * order - row);
        (order - half_width..order + half_width).map(move |column| [row, column, 0])
    };
    let side = 2 * order as u64;
    Board::within((0..2 * order).flat_map(row).collect(), [side, side, 1], false, Grid::default())
}

/// The cells whose centres lie in a hexagon along the lines between triangles. Its sides run
/// clockwise from the top one. A triangle is the upper half of a hexagon whose top is a point.
fn polygon(lattice: Lattice, sides: [&UBig; 3], is_triangle: bool) -> Result<Board> {
    // The centres of hexagons are the corners of triangles, so a side of n has n − 1 steps.
    let has_corners = Grid::of(lattice).point([0; 3]) == [0; 3];
    let empty = Board::parallelogram(lattice, 0, 0);
    if has_corners && sides.contains(&&UBig::ZERO) {
        return Ok(empty);
    }
    let [mut a, b, c] = sides.map(|side| side - u8::from(has_corners));
    let (triangles, perimeter) = if is_triangle {
        a = UBig::ZERO;
        (&b * &b, 3_u8 * &b)
    } else {
        (2_u8 * (&a * &b + &b * &c + &c * &a), 2_u8 * (&a + &b + &c))
    };
    // Pick's theorem counts the corners.
    let area = if has_corners { (triangles + perimeter) / 2_u8 + 1_u8 } else { triangles };
    require_listable(&area)?;
    if area.is_zero() {
        return Ok(empty);
    }
    let [a, b, c] = [a, b, c].map(|side| i32::try_from(side).expect("a side is below the area"));
    let last = if is_triangle { b } else { b + c };
    let grid = Grid::of(lattice);
    let mut cells = Vec::new();
    for row in 0..=last {
        // The top left corner is the point (0, 0).
        let columns = (row - c).abs() - c - 2..2 * a + b - (row - b).abs() + 2;
        cells.extend(columns.map(|column| [row, column, 0]).filter(|&cell| {
            grid.is_cell(cell) && {
                let [down, right, _] = grid.point(cell);
                down <= 3 * last
                    && 3 * (right + c) >= (down - 3 * c).abs()
                    && 3 * right <= 3 * (2 * a + b) - (down - 3 * b).abs()
            }
        }));
    }
    debug_assert_eq!(area, cells.len().into());
    let first = cells.iter().map(|cell| cell[1]).min().unwrap_or(0);
    cells.iter_mut().for_each(|cell| cell[1] -= first);
    let size =
        [0, 1, 2].map(|axis| cells.iter().map(|cell| cell[axis] as u64 + 1).max().unwrap_or(0));
    Board::within(cells, size, false, grid.counted_from([0, first, 0]))
}
