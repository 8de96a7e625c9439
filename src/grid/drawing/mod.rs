//! Reading a board or a piece from text. Each form has a file:
//!
//! | form | example |
//! | --- | --- |
//! | [`marks`] | `##.` |
//! | [`triangles`] | `^v^` |
//! | [`table`] | `1,1,0`, `TRUE TRUE FALSE` or `x,x,` |
//! | [`pairs`] | `(0, 0) (0, 1)` |
//! | [`columns`] | `0,1` under `row,column` |
//! | [`json`] | `[[1, 1, 0]]` |
//! | [`letters`] | `AAB`, for several pieces |
//! | [`side_by_side`] | `##  ###`, for several pieces or layers |
//! | [`overlay`] | `AA.`, for pieces on a known board |
//!
//! Whatever could mean two different things is refused, with the line and the way to say which.

pub(crate) mod columns;
pub(crate) mod json;
pub(crate) mod letters;
pub(crate) mod marks;
pub(crate) mod overlay;
pub(crate) mod pairs;
pub(crate) mod side_by_side;
pub(crate) mod table;
pub(crate) mod triangles;

#[cfg(test)]
mod tests;

use super::cells::{MOST_CELLS, listed_cells};
use super::lattice::{Grid, Lattice};
use super::shape::{Cell, Shape};
use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::fields::without_end;
use crate::base::hint::{Hint, hint};
use crate::base::memory::Reservation;
use crate::base::text::{Line, all_lines};
use columns::Heading;
use marks::Marks;
use side_by_side::SideBySide;
use table::Table;

/// Keeps every coordinate far inside `i32`.
pub(crate) const MOST_TEXT_BYTES: u64 = 1 << 25;

/// Cells are reserved in batches of this many.
const BATCH_CELLS: usize = 256;

/// The cells that a text describes.
pub(crate) struct Drawing {
    pub(crate) cells: Vec<Cell>,
    pub(crate) grid: Grid,
    pub(crate) form: Form,
    memory: Reservation,
}

pub(crate) enum Form {
    /// Rows, with their blank margins and the characters that were taken as cells.
    Rows { size: [u64; 3], marks: String },
    /// Coordinates, with two or three numbers for each cell.
    List { axes: usize },
}

/// Where a drawing may have its layers.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Layers {
    One,
    /// With blank lines between them.
    Stacked,
    StackedOrSideBySide,
}

/// What the reader of every form is given.
#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    /// Where there is none, the cells are square unless they are drawn as triangles.
    pub(crate) lattice: Option<Lattice>,
    /// The characters that are cells, where the user has named them.
    pub(crate) cell_marks: Option<&'a str>,
    pub(crate) control: &'a Control,
}

impl Reader<'_> {
    /// Reads a whole text as one board.
    pub(crate) fn board(self, text: &str, is_solid: bool) -> Result<Drawing> {
        require_short(text)?;
        let drawing = if json::matches(text, self) {
            json::board(text, is_solid, self)?
        } else {
            let (lines, _memory) = all_lines(text, self.control)?;
            self.lines(&lines, if is_solid { Layers::StackedOrSideBySide } else { Layers::One })?
        };
        match drawing.form {
            Form::List { axes: 3 } if !is_solid => Err(refusal(
                "rows of three numbers could be a table or a solid's cells; remove the brackets, or use {layers}",
            ).at(1, 1)),
            Form::List { .. } if self.cell_marks.is_some() => {
                Err(refusal("{cell} says how to read a drawing, and this is a list of cells"))
            }
            _ => Ok(drawing),
        }
    }

    /// Reads one board or piece, in any form but JSON.
    pub(crate) fn lines(self, lines: &[Line], layers: Layers) -> Result<Drawing> {
        let lines = without_blank_ends(lines);
        if pairs::matches(lines, self) {
            pairs::read(lines, self)
        } else if let Some(heading) = Heading::above(lines) {
            heading.read(&lines[1..], self)
        } else {
            self.rows(lines, layers)
        }
    }

    /// Reads marks or a table, under an optional line with their size.
    fn rows(self, lines: &[Line], layers: Layers) -> Result<Drawing> {
        let (header, lines) = split_header(lines, self)?;
        let has_triangles = triangles::matches(lines, self);
        let table = Table::find(lines, self).filter(|_| !has_triangles);
        match table {
            Some(_) => table::refuse_indented_rows(lines)?,
            None => marks::refuse_spaced_marks(lines, self)?,
        }
        let mut marks = Marks::new(self.cell_marks.or(table.and_then(Table::cell_mark)))?;
        let mut sheet = Sheet::new(self)?;
        let mut read_layer = |rows: &[Line]| {
            sheet.start_layer();
            rows.iter().try_for_each(|&row| {
                self.control.proceed()?;
                sheet.start_row();
                match table {
                    Some(table) => table.read_row(row, &mut marks, &mut sheet),
                    None if has_triangles => triangles::read_row(row, self, &mut sheet),
                    None => marks.read_row(row, &mut sheet),
                }
            })
        };
        if layers == Layers::One {
            read_layer(lines)?;
            refuse_blank_rows(lines, table)?;
        } else if layers == Layers::StackedOrSideBySide
            && let Some(blocks) = SideBySide::find(lines, self)?
        {
            blocks.require_layers()?;
            blocks.each(read_layer)?;
        } else {
            paragraphs(lines).try_for_each(read_layer)?;
        }
        if let Some((line, [rows, columns])) =
            header.filter(|(_, size)| size[..] != sheet.size[..2])
        {
            let [drawn_rows, drawn_columns, _] = sheet.size;
            let cause = format!(
                "this line says {rows}×{columns}, but the drawing is {drawn_rows}×{drawn_columns}"
            );
            return Err(Error::input(cause).at(line, 1));
        }
        if has_triangles {
            marks.cells = "^v".into();
        }
        sheet.finish(marks, self).map_err(|error| error.at(lines[0].0, 1))
    }

    /// The columns between two cells that touch.
    fn padding(self) -> usize {
        let description = self.lattice.unwrap_or_default().description();
        description.period as usize - description.faces.len()
    }

    /// Collects at most `most` positions, of a list that starts on `line`.
    fn list(
        self,
        most: usize,
        line: usize,
        positions: impl Iterator<Item = Result<Vec<i64>>>,
    ) -> Result<Drawing> {
        // A vector of coordinates, its allocation and its cell.
        let memory = self.control.reserve(80 * most as u64, "the list of cells")?;
        let positions = positions.take(MOST_CELLS as usize + 1).collect::<Result<Vec<_>>>()?;
        require_room(positions.len().saturating_sub(1))?;
        let cells = listed_cells(&positions).map_err(|error| error.at(line, 1))?;
        let grid = Grid::through(self.lattice.unwrap_or_default(), &cells)
            .map_err(|error| error.at(line, 1))?;
        Ok(Drawing { cells, grid, form: Form::List { axes: positions[0].len() }, memory })
    }
}

impl Drawing {
    pub(crate) fn into_shape(self) -> Shape {
        Shape::in_grid(self.grid, self.cells)
    }

    /// Reserves what the caller will make of the cells, for as long as the drawing lasts.
    pub(super) fn reserve_copy(&mut self) -> Result<()> {
        self.memory.grow(size_of_val(&*self.cells) as u64)
    }
}

/// Takes positions layer by layer and row by row, and keeps the cells among them.
struct Sheet {
    cells: Vec<Cell>,
    size: [u64; 3],
    next: Cell,
    lattice: Lattice,
    /// Known from the first cell on.
    grid: Option<Grid>,
    memory: Reservation,
}

impl Sheet {
    fn new(reader: Reader) -> Result<Self> {
        let lattice = reader.lattice.unwrap_or_default();
        let memory = reader.control.reserve(0, "the drawing")?;
        Ok(Self { cells: Vec::new(), size: [0; 3], next: [-1; 3], lattice, grid: None, memory })
    }

    fn start_layer(&mut self) {
        self.next = [-1, 0, self.next[2] + 1];
        self.size[2] += 1;
    }

    fn start_row(&mut self) {
        self.next = [self.next[0] + 1, 0, self.next[2]];
        self.size[0] = self.size[0].max(self.next[0] as u64 + 1);
    }

    /// Passes on whether the next position is a cell, unless the lattice has none there.
    fn admit(&mut self, is_cell: bool) -> Result<bool> {
        if is_cell {
            let grid = self.grid.map_or_else(|| Grid::through(self.lattice, &[self.next]), Ok)?;
            self.grid.insert(grid).require_cell(self.next)?;
        }
        Ok(is_cell)
    }

    fn push(&mut self, is_cell: bool) -> Result<()> {
        if is_cell {
            if self.cells.len().is_multiple_of(BATCH_CELLS) {
                require_room(self.cells.len())?;
                self.memory.grow((BATCH_CELLS * size_of::<Cell>()) as u64)?;
            }
            self.cells.push(self.next);
        }
        self.next[1] += 1;
        self.size[1] = self.size[1].max(self.next[1] as u64);
        Ok(())
    }

    fn finish(self, marks: Marks, reader: Reader) -> Result<Drawing> {
        let Some(grid) = self.grid else {
            return Err(Error::input("the drawing has no cells").hint(match reader.cell_marks {
                Some(marks) => hint!("{cell} says that they are marked {}", format!("{marks:?}")),
                None => "draw them with #, or name their mark, as in {cell=.}".into(),
            }));
        };
        let form = Form::Rows { size: self.size, marks: marks.cells };
        Ok(Drawing { cells: self.cells, grid, form, memory: self.memory })
    }
}

/// Fails unless one more cell may follow this many.
fn require_room(cells: usize) -> Result<()> {
    if cells as u64 >= MOST_CELLS {
        return Err(Error::limit(format!(
            "the drawing has more cells than the limit of {MOST_CELLS}"
        )));
    }
    Ok(())
}

pub(crate) fn require_short(text: &str) -> Result<()> {
    if text.len() as u64 > MOST_TEXT_BYTES {
        return Err(Error::limit("the drawing is longer than the limit of 32 MiB"));
    }
    Ok(())
}

/// Bad input, in a sentence that names options.
fn refusal(message: impl Into<Hint>) -> Error {
    Error::with_options(ErrorKind::Input, message)
}

/// A spreadsheet saves a blank row as its delimiters.
fn is_blank(text: &str) -> bool {
    without_end(text).is_empty()
}

/// The runs of lines between blank ones.
pub(crate) fn paragraphs<'a>(
    lines: &'a [Line<'a>],
) -> impl Iterator<Item = &'a [Line<'a>]> + Clone {
    lines.split(|(_, text)| is_blank(text)).filter(|paragraph| !paragraph.is_empty())
}

fn without_blank_ends<'a>(lines: &'a [Line<'a>]) -> &'a [Line<'a>] {
    let start = lines.iter().position(|(_, text)| !is_blank(text)).unwrap_or(0);
    let end = lines.iter().rposition(|(_, text)| !is_blank(text)).map_or(0, |last| last + 1);
    &lines[start..end]
}

/// The two numbers of a line `ROWS COLUMNS`.
pub(crate) fn size_line(text: &str) -> Option<[u64; 2]> {
    let mut numbers = text.split_whitespace().map(|word| word.parse().ok());
    let size = [numbers.next()??, numbers.next()??];
    numbers.next().is_none().then_some(size)
}

type Header = Option<(usize, [u64; 2])>;

/// Takes off a first line `ROWS COLUMNS`. Above a table, a line that could be its first row is
/// that.
fn split_header<'a>(lines: &'a [Line<'a>], reader: Reader) -> Result<(Header, &'a [Line<'a>])> {
    let Some((&(line, text), rest)) = lines.split_first() else {
        return Err(Error::input("the drawing is empty").at(1, 1));
    };
    let rest = without_blank_ends(rest);
    let is_header = |&[rows, columns]: &[u64; 2]| {
        !rest.is_empty() && (rows.max(columns) > 1 || Table::find(rest, reader).is_none())
    };
    Ok(size_line(text).filter(is_header).map_or((None, lines), |size| (Some((line, size)), rest)))
}

fn refuse_blank_rows(lines: &[Line], table: Option<Table>) -> Result<()> {
    // Where gaps are spaces or empty fields, a full row of them was made on purpose.
    let width = lines.iter().map(|(_, text)| text.trim_end().len()).max().unwrap_or(0);
    let has_dots = lines.iter().any(|(_, text)| text.contains(['.', '_']));
    let is_empty_row = |text: &str| match table {
        Some(table) => table.has_empty_gaps && !text.trim_matches(' ').is_empty(),
        None => !has_dots && text.len() >= width && text.bytes().all(|byte| byte == b' '),
    };
    match lines.iter().find(|(_, text)| is_blank(text) && !is_empty_row(text)) {
        None => Ok(()),
        Some(&(line, _)) => Err(refusal(
            "a blank line inside a drawing could be a gap, a new layer or a slip; draw a gap as a row of dots or zeros, use {layers}, or delete the line",
        )
        .at(line, 1)),
    }
}
