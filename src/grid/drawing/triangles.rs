//! Triangles, as `^` and `v` in turn along rows and columns.

use super::marks::GAP_MARKS;
use super::{Reader, Sheet, refusal};
use crate::base::error::{Error, Result};
use crate::base::hint::hint;
use crate::base::text::{Line, describe};
use crate::grid::lattice::{Grid, Lattice};

/// The marks of the lattice's two faces.
const MARKS: &str = "v^";

fn face(mark: char) -> Option<usize> {
    MARKS.find(mark.to_ascii_lowercase())
}

/// Whether a line has triangles, and gaps alone besides. A capital `V` alone is a letter.
pub(crate) fn is_row(text: &str) -> bool {
    text.contains(['v', '^'])
        && text.trim_end().chars().all(|mark| face(mark).is_some() || GAP_MARKS.contains(mark))
}

/// Marks that the user has named are square cells, unless the lattice is given.
pub(super) fn matches(lines: &[Line], reader: Reader) -> bool {
    reader.lattice == Some(Lattice::Triangle)
        || (reader.cell_marks.is_none() && lines.iter().any(|(_, text)| is_row(text)))
}

pub(super) fn read_row((line, text): Line, reader: Reader, sheet: &mut Sheet) -> Result<()> {
    if reader.cell_marks.is_some() {
        return Err(refusal("triangles are drawn with ^ and v, so {cell} has nothing to name"));
    }
    (1..).zip(text.trim_end().chars()).try_for_each(|(column, mark)| {
        read_mark(mark, reader, sheet).map_err(|error| error.at(line, column))
    })
}

fn read_mark(mark: char, reader: Reader, sheet: &mut Sheet) -> Result<()> {
    if GAP_MARKS.contains(mark) {
        return sheet.push(false);
    }
    let Some(face) = face(mark) else {
        return Err(Error::input(format!(
            "{} is neither a triangle (^ or v) nor a gap (., _ or space)",
            describe(mark)
        )));
    };
    if let Some(other) = reader.lattice.filter(|&lattice| lattice != Lattice::Triangle) {
        let cells = other.description().cells;
        return Err(refusal(hint!(
            "{} draws a triangle, and the cells are {}; draw them with #, or name their marks with {cell}",
            describe(mark),
            cells
        )));
    }
    let grid = Grid::with_face(Lattice::Triangle, sheet.next, face);
    if *sheet.grid.get_or_insert(grid) != grid {
        return Err(Error::input(format!(
            "{} points the wrong way; ^ and v alternate along rows and columns, as .^ above ^v^",
            describe(mark)
        )));
    }
    sheet.push(true)
}
