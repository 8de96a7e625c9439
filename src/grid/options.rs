//! The part of a statement that says which board to use.

use clap::{Args, ValueEnum};
use serde::{Deserialize, Serialize};

use super::board::names_plane;
use super::drawing::{MOST_TEXT_BYTES, landmarks};
use super::{Board, Cell, Family, Lattice, Moves, named};
use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::input::Input;
use crate::base::stated::json_as_word;

#[derive(Args, Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct BoardOptions {
    /// ROWSxCOLUMNS, ROWSxCOLUMNSxLAYERS, aztec:N, triangle:N, hexagon:A,B,C, plane, or a file
    /// with a drawing or a graph [default: standard input]
    pub(crate) board: Option<Input>,
    /// The shape of the cells: square, hex or triangle [default: that of the pieces or the drawing]
    #[arg(long, value_name = "CELLS")]
    pub(crate) lattice: Option<Lattice>,
    /// The characters that are cells in a drawing, such as '.' or 'SE.'
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    pub(crate) cell: Option<String>,
    /// Read the drawing as a solid, with blank lines or columns of spaces between its layers
    #[arg(long)]
    pub(crate) layers: bool,
    /// Let the last column touch the first, or the last row, or both
    #[arg(long, value_name = "SIDES", ignore_case = true)]
    pub(crate) wrap: Option<Wrap>,
    /// Join the cells by the move of a knight or a king, in place of their sides
    #[arg(long, value_name = "PIECE")]
    pub(crate) moves: Option<Moves>,
    /// Read the file as a graph: an edge list, DIMACS, graph6 or NetworkX's JSON
    #[arg(long)]
    pub(crate) graph: bool,
}

#[derive(Clone, Copy, Debug, Serialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Wrap {
    Columns,
    Rows,
    Both,
}

json_as_word!(Wrap, "wrap");

impl BoardOptions {
    /// The boards that it stands for, if its size has a variable.
    pub(crate) fn family(&self) -> Option<Family> {
        if let Some(Input::Size(size)) = &self.board { Family::parse(size).ok() } else { None }
    }

    pub(crate) fn is_plane(&self) -> bool {
        matches!(&self.board, Some(Input::Size(size)) if names_plane(size))
    }

    /// The board, or an example of its family.
    pub(crate) fn read(&self, control: &Control) -> Result<Board> {
        self.read_beside(None, false, control)
    }

    /// Whether a character can name a cell of it.
    pub(crate) fn is_drawing(&self) -> bool {
        !self.graph && matches!(self.board, Some(Input::File(_) | Input::Text { .. }))
    }

    /// The board, and the cell of each of these marks, which stand once in its drawing.
    pub(crate) fn read_marked(
        &self,
        marks: &[char],
        control: &Control,
    ) -> Result<(Board, Vec<Cell>)> {
        let Some(drawing) = self.board.as_ref().filter(|_| !marks.is_empty()) else {
            return Ok((self.read(control)?, Vec::new()));
        };
        drawing.parse(MOST_TEXT_BYTES, control, |text| {
            let cell = Some(landmarks::cell_marks(text, self.cell.as_deref(), marks)?);
            let read = |text: &str, control: &Control| {
                let board = Some(Input::Text { text: text.into(), file: None });
                Self { board, cell: cell.clone(), ..self.clone() }.read(control)
            };
            let (board, quiet) = (read(text, control)?, &control.clone().on_note(|_| {}));
            let locate =
                |&mark: &char| landmarks::locate(mark, (text, &board), |text| read(text, quiet));
            let cells = marks.iter().map(locate).collect::<Result<_>>()?;
            Ok((board, cells))
        })
    }

    /// As [`BoardOptions::read`], after pieces that may have told the lattice, and may have `used_cell`
    /// so that the board need not.
    pub(crate) fn read_beside(
        &self,
        lattice: Option<Lattice>,
        used_cell: bool,
        control: &Control,
    ) -> Result<Board> {
        let lattice = self.lattice.or(lattice);
        let board = match &self.board {
            None => return Err(Error::input("the statement has no board")),
            Some(Input::Size(_) | Input::Cells { .. }) if self.graph => {
                let cause = "{graph} says how to read a file, and this board is none";
                return Err(Error::with_options(ErrorKind::Input, cause));
            }
            Some(graph) if self.graph => graph.parse(MOST_TEXT_BYTES, control, |text| {
                let (board, reading) = Board::read_graph(text, control)?;
                control.note(reading);
                Ok(board)
            })?,
            Some(Input::Size(_) | Input::Cells { .. })
                if self.layers || (self.cell.is_some() && !used_cell) =>
            {
                let cause = "{cell} and {layers} say how to read a drawing, and this board is a size or a list";
                return Err(Error::with_options(ErrorKind::Input, cause));
            }
            Some(Input::Size(size)) => of_size(lattice.unwrap_or_default(), size)?,
            Some(Input::Cells { cells, .. }) => match lattice {
                Some(lattice) => Board::from_cells_on(lattice, cells)?,
                None => Board::from_cells(cells)?,
            },
            Some(drawing) => drawing.parse(MOST_TEXT_BYTES, control, |text| {
                let occurs = |marks: &str| text.contains(|mark| marks.contains(mark));
                let marks = self.cell.as_deref().filter(|marks| !used_cell || occurs(marks));
                let advise = |error: Error| match Board::read_graph(
                    text,
                    &control.clone().on_note(|_| {}),
                ) {
                    Ok(_) => error.hint_if(ErrorKind::Input, "or if it is a graph, add {graph}"),
                    Err(_) => error,
                };
                let (board, reading) =
                    Board::read(text, lattice, marks, self.layers, control).map_err(advise)?;
                control.note(reading);
                Ok(board)
            })?,
        };
        let board = Board { moves: self.moves, ..board };
        Ok(match self.wrap {
            None => board,
            Some(Wrap::Columns) => board.wrap_columns(),
            Some(Wrap::Rows) => board.wrap_rows(),
            Some(Wrap::Both) => board.wrap_columns().wrap_rows(),
        })
    }
}

fn of_size(lattice: Lattice, size: &str) -> Result<Board> {
    match (Family::parse(size), Board::parse_on(lattice, size)) {
        (Ok(family), _) => family.example_on(lattice),
        (_, Err(error)) if !Board::is_size(size) => Err(error.hint_if(
            ErrorKind::Input,
            "a board is a size such as 8x8, 3x4x5 or aztec:10, or else a file",
        )),
        (_, board) => board,
    }
}

impl Board {
    /// Whether the text is a size, or starts as `aztec:`, `triangle:` and `hexagon:` do.
    pub(crate) fn is_size(text: &str) -> bool {
        named::split(&text.trim().to_lowercase()).is_some() || Self::parse(text).is_ok()
    }
}
