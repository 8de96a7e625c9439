//! The options that say which pieces to use, shared by `tile` and `strip`.

use std::path::PathBuf;

use super::files;
use crate::base::error::Result;
use crate::base::text::read_all;
use crate::grid::MOST_TEXT_BYTES;
use crate::tiling::{Orientation, Pieces};

pub(super) const VOCABULARY: &str = "\
TILES is a comma list, in any letter case, of:
  monomino domino tromino tetromino pentomino hexomino heptomino octomino
  I3 L3  I4 O4 T4 S4 Z4 L4 J4  F5 I5 L5 N5 P5 T5 U5 V5 W5 X5 Y5 Z5  (add m to mirror)
  2x3 1x2x2  squares bars rectangles  soma
each with an optional quantity, as in L3:4 or pentomino:0..1.";

#[derive(clap::Args)]
pub(super) struct PieceOptions {
    /// The pieces, such as domino,L3
    #[arg(short, long, value_name = "TILES", required_unless_present = "tiles_file")]
    tiles: Vec<String>,
    /// Drawings of pieces, with blank lines between them
    #[arg(long, value_name = "FILE")]
    pub(super) tiles_file: Option<PathBuf>,
    /// Which positions of a shape are the same piece
    #[arg(long, value_name = "RULE", ignore_case = true, default_value = "free")]
    orient: Orient,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Orient {
    /// Pieces turn and flip
    Free,
    /// Pieces only turn
    OneSided,
    /// Pieces stay as drawn
    Fixed,
}

impl PieceOptions {
    pub(super) fn read(&self, control: &crate::base::control::Control) -> Result<Pieces> {
        let mut pieces = if self.tiles.is_empty() {
            Pieces::default()
        } else {
            Pieces::parse(&self.tiles.join(","))?
        };
        if let Some(path) = &self.tiles_file {
            let drawn = files::read(Some(path), |file| {
                Pieces::from_drawings(&read_all(file, MOST_TEXT_BYTES)?)
            })?;
            control.note(format_args!("pieces read: {}", drawn.summary()));
            pieces = pieces.and(drawn);
        }
        Ok(pieces.orientation(match self.orient {
            Orient::Free => Orientation::Free,
            Orient::OneSided => Orientation::OneSided,
            Orient::Fixed => Orientation::Fixed,
        }))
    }
}
