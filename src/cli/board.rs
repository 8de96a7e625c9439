//! The options that say which board to use, shared by every problem on a board.

use std::path::PathBuf;

use super::files;
use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::text::read_all;
use crate::grid::{Board, MOST_TEXT_BYTES};

#[derive(clap::Args)]
pub(super) struct BoardOptions {
    /// ROWSxCOLUMNS, ROWSxCOLUMNSxLAYERS, aztec:N, or a file with a drawing [default: standard
    /// input]
    board: Option<PathBuf>,
    /// The characters that are cells in the drawing, such as '.' or 'SE.'
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    cell: Option<String>,
    /// Read the drawing as a solid, with blank lines between its layers
    #[arg(long)]
    layers: bool,
    /// Let the last column touch the first, or the last row, or both
    #[arg(long, value_name = "SIDES", ignore_case = true)]
    wrap: Option<Wrap>,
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

    pub(super) fn read(&self, control: &Control) -> Result<Board> {
        let board = self.read_unwrapped(control)?;
        Ok(match self.wrap {
            None => board,
            Some(Wrap::Columns) => board.wrap_columns(),
            Some(Wrap::Rows) => board.wrap_rows(),
            Some(Wrap::Both) => board.wrap_columns().wrap_rows(),
        })
    }

    /// A size is a size even where a file has that name; `./8x8` names the file.
    fn read_unwrapped(&self, control: &Control) -> Result<Board> {
        let path = self.board.as_deref();
        if let Some((path, text)) =
            path.filter(|&path| path != "-").and_then(|path| Some((path, path.to_str()?)))
        {
            let looks_like_size = text.to_lowercase().starts_with("aztec:")
                || (text.starts_with(|first: char| first.is_ascii_digit())
                    && !text.contains(['.', '/']));
            match Board::parse(text) {
                Ok(_) if self.cell.is_some() || self.layers => {
                    return Err(Error::input(format!(
                        "--cell and --layers say how to read a drawing, and {text} is a size"
                    )));
                }
                Err(_) if path.exists() || !looks_like_size => {}
                board => {
                    let advice = "a board is a size such as 8x8, 3x4x5 or aztec:10, or else a file";
                    return board.map_err(|error| error.advise(ErrorKind::Input, advice));
                }
            }
        }
        let (board, reading) = files::read(path, |file| {
            Board::read(&read_all(file, MOST_TEXT_BYTES)?, self.cell.as_deref(), self.layers)
        })?;
        control.note(reading);
        Ok(board)
    }
}
