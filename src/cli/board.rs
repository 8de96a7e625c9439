//! The options that say which board to use, shared by every problem on a board.

use std::path::PathBuf;

use super::files;
use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::text::read_in_budget;
use crate::grid::drawing::MOST_TEXT_BYTES;
use crate::grid::{Board, Family, Lattice};

#[derive(Clone, clap::Args)]
pub(super) struct BoardOptions {
    /// ROWSxCOLUMNS, ROWSxCOLUMNSxLAYERS, aztec:N, triangle:N, hexagon:A,B,C, or a file with a
    /// drawing [default: standard input]
    board: Option<PathBuf>,
    #[command(flatten)]
    pub(super) lattice: LatticeOption,
    /// The characters that are cells in a drawing, such as '.' or 'SE.'
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    pub(super) cell: Option<String>,
    /// Read the drawing as a solid, with blank lines or columns of spaces between its layers
    #[arg(long)]
    layers: bool,
    /// Let the last column touch the first, or the last row, or both
    #[arg(long, value_name = "SIDES", ignore_case = true)]
    wrap: Option<Wrap>,
}

#[derive(Clone, clap::Args)]
pub(super) struct LatticeOption {
    /// The shape of the cells: square, hex or triangle [default: that of the pieces or the drawing]
    #[arg(id = "lattice", long, value_name = "CELLS")]
    pub(super) given: Option<Lattice>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Wrap {
    Columns,
    Rows,
    Both,
}

impl BoardOptions {
    /// Whether the board comes from standard input, so that nothing else can.
    pub(super) fn is_piped(&self) -> bool {
        self.board.as_deref().is_none_or(|path| path == "-")
    }

    /// Takes the lattice of another input, unless one is given.
    pub(super) fn or_on(&self, lattice: Option<Lattice>) -> Self {
        Self { lattice: LatticeOption { given: self.lattice.given.or(lattice) }, ..self.clone() }
    }

    /// The board, or an example and its family if the sizes have a variable. Those name a file where
    /// there is one, unless the question `needs_family`. `shares_cell` says that another input has
    /// used --cell, so the board need not.
    pub(super) fn read(
        &self,
        needs_family: bool,
        shares_cell: bool,
        control: &Control,
    ) -> Result<(Board, Option<Family>)> {
        let sizes = self.board.as_deref().filter(|path| needs_family || !path.exists());
        let family = sizes.and_then(|path| Family::parse(path.to_str()?).ok());
        let board = match &family {
            None => self.read_unwrapped(shares_cell, control)?,
            Some(family) if (self.cell.is_some() && !shares_cell) || self.layers => {
                return Err(no_drawing(family));
            }
            Some(family) => family.example_on(self.lattice.given.unwrap_or_default())?,
        };
        let board = match self.wrap {
            None => board,
            Some(Wrap::Columns) => board.wrap_columns(),
            Some(Wrap::Rows) => board.wrap_rows(),
            Some(Wrap::Both) => board.wrap_columns().wrap_rows(),
        };
        Ok((board, family))
    }

    /// A size is a size even where a file has that name; `./8x8` names the file.
    fn read_unwrapped(&self, shares_cell: bool, control: &Control) -> Result<Board> {
        let (path, lattice) = (self.board.as_deref(), self.lattice.given);
        if let Some((path, text)) =
            path.filter(|&path| path != "-").and_then(|path| Some((path, path.to_str()?)))
        {
            let looks_like_size = Board::is_named(text)
                || (text.starts_with(|first: char| first.is_ascii_digit())
                    && !text.contains(['.', '/']));
            match Board::parse_on(lattice.unwrap_or_default(), text) {
                Ok(_) if (self.cell.is_some() && !shares_cell) || self.layers => {
                    return Err(no_drawing(text));
                }
                Err(_) if path.exists() || !looks_like_size => {}
                board if Board::is_named(text) || Board::parse(text).is_ok() => return board,
                board => {
                    let advice = "a board is a size such as 8x8, 3x4x5 or aztec:10, or else a file";
                    return board.map_err(|error| error.advise(ErrorKind::Input, advice));
                }
            }
        }
        let (board, reading) = files::read(path, |file| {
            let (text, _memory) = read_in_budget(file, MOST_TEXT_BYTES, control)?;
            let is_used = |marks: &&str| !shares_cell || text.contains(|mark| marks.contains(mark));
            Board::read(&text, lattice, self.cell.as_deref().filter(is_used), self.layers, control)
        })?;
        control.note(reading);
        Ok(board)
    }
}

fn no_drawing(size: impl std::fmt::Display) -> Error {
    Error::input(format!("--cell and --layers say how to read a drawing, and {size} is a size"))
}
