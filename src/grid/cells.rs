//! Cells given one by one, by their coordinates.

use super::shape::Cell;
use crate::base::error::{Error, Result};

/// The most cells that are ever listed one by one. A rectangle or box can be far larger.
pub(super) const MOST_CELLS: u64 = 1 << 22;

/// Keeps sums and differences of coordinates far inside `i32`.
const FARTHEST: u64 = 1 << 24;

/// The cells at `[row, column]` or `[row, column, layer]`, sorted. There is at least one.
pub(crate) fn listed_cells(
    coordinates: impl IntoIterator<Item = impl AsRef<[i64]>>,
) -> Result<Vec<Cell>> {
    let (mut cells, mut axes) = (Vec::new(), None);
    for position in coordinates {
        let position = position.as_ref();
        if !matches!(position.len(), 2 | 3) || *axes.get_or_insert(position.len()) != position.len()
        {
            return Err(Error::input(format!(
                "the cells must all be (row, column) or all (row, column, layer), and one is {position:?}"
            )));
        }
        if position.iter().any(|coordinate| coordinate.unsigned_abs() > FARTHEST) {
            return Err(Error::limit(format!(
                "the cell {position:?} has a coordinate past the limit of {FARTHEST}"
            )));
        }
        cells.push([0, 1, 2].map(|axis| position.get(axis).map_or(0, |&at| at as i32)));
    }
    let axes = axes.ok_or_else(|| Error::input("the list has no cells"))?;
    cells.sort_unstable();
    match cells.windows(2).find(|pair| pair[0] == pair[1]) {
        Some(pair) => Err(Error::input(format!("the cell {:?} is listed twice", &pair[0][..axes]))),
        None => Ok(cells),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Board, ErrorKind};

    #[test]
    fn listed_cells_keep_their_positions_unless_negative_or_wrapped() {
        let drawn = |text| Board::from_drawing(text, None).unwrap();
        let from_one = Board::from_cells([[1, 1], [1, 2], [2, 1], [2, 2]]).unwrap();
        assert_eq!(from_one.cells().unwrap(), drawn("...\n.##\n.##").cells().unwrap());
        assert_eq!(
            from_one.wrap_rows().wrap_columns(),
            Board::rectangle(2, 2).wrap_rows().wrap_columns()
        );
        assert_eq!(Board::from_cells([[0, -1], [-1, 0], [0, 0]]).unwrap(), drawn(".#\n##"));
        assert_eq!(Board::from_cells([[0, 0, 0], [0, 0, 1]]).unwrap(), Board::cuboid(1, 1, 2));
    }

    #[test]
    fn a_faulty_list_is_refused() {
        let kind = |cells: &[&[i64]]| Board::from_cells(cells).unwrap_err().kind();
        for cells in [&[][..], &[&[0][..]], &[&[0, 0], &[0, 0, 1]], &[&[1, 1], &[1, 1]]] {
            assert_eq!(kind(cells), ErrorKind::Input);
        }
        let farthest = FARTHEST as i64;
        assert!(Board::from_cells([[0, farthest]]).is_ok());
        for cell in [[0, farthest + 1], [i64::MIN, 0], [farthest, farthest]] {
            assert_eq!(kind(&[&cell]), ErrorKind::Limit);
        }
    }
}
