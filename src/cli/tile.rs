//! `gridcount tile`.

use std::io::Write;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::board::BoardOptions;
use super::files::PictureFile;
use super::options::{Modulo, natural, positive};
use super::pieces::{PieceOptions, VOCABULARY};
use super::{Session, Status};
use crate::base::error::{Error, Result};
use crate::number::{Count, Modulus};
use crate::picture::Picture;
use crate::tiling::{Tiling, Tilings};

/// The most tilings on one sheet.
const MOST_DRAWN: usize = 36;

const EXAMPLES: &str = "\
Examples:
  gridcount tile 10x10 -t tetromino
  gridcount tile 2x1e18 -t domino,L3 --mod 1e9+7
  gridcount tile board.txt -t pentomino --each-once --up-to-symmetry
  gridcount tile 8x8 -t monomino,domino --by-piece domino
  gridcount tile aztec:10 -t domino --sample 1 --seed 7 --picture aztec.svg";

/// Count, list or sample the tilings of a board
#[derive(clap::Args)]
#[command(after_help = format!("{VOCABULARY}\n\n{EXAMPLES}"))]
pub(super) struct Arguments {
    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    pieces: PieceOptions,
    /// Use exactly one of every piece that has no quantity
    #[arg(long)]
    each_once: bool,
    /// Take tilings as the same where a symmetry of the board relates them
    #[arg(long)]
    up_to_symmetry: bool,
    /// Print `copies count` for each number of copies of this piece
    #[arg(long, value_name = "NAME", conflicts_with_all = ["list", "sample", "seed"])]
    by_piece: Option<String>,
    #[command(flatten)]
    modulo: Modulo,
    /// Print every tiling
    #[arg(long, conflicts_with_all = ["sample", "seed", "modulus"])]
    list: bool,
    /// Print N tilings, each drawn uniformly at random
    #[arg(long, value_name = "N", value_parser = positive::<u64>, conflicts_with = "modulus")]
    sample: Option<u64>,
    /// The seed of the samples [default: 0]
    #[arg(long, value_name = "S", value_parser = natural::<u64>, requires = "sample", conflicts_with = "modulus")]
    seed: Option<u64>,
    /// Draw the samples, or else the first tilings, in an .svg or .png file
    #[arg(long, value_name = "FILE", value_parser = PictureFile::parse)]
    picture: Option<PictureFile>,
    /// Save the count to FILE at intervals and on Ctrl-C, and resume from it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["list", "sample", "seed"])]
    checkpoint: Option<PathBuf>,
}

pub(super) fn run(arguments: Arguments, session: &mut Session) -> Result<Status> {
    let control = session.control.clone();
    let is_piped = |path: &Path| path == "-";
    if arguments.board.is_piped() && arguments.pieces.tiles_file.as_deref().is_some_and(is_piped) {
        return Err(Error::input("the board and the pieces cannot both come from standard input"));
    }
    if arguments.checkpoint.as_deref().is_some_and(is_piped) {
        return Err(Error::input("a checkpoint must be a file, not -"));
    }
    let (pieces, board) = arguments.pieces.read_with_board(&arguments.board, &control)?;
    let mut tilings =
        Tilings::new(board, if arguments.each_once { pieces.each_once() } else { pieces });
    let mut fields = json!({});
    if arguments.up_to_symmetry {
        tilings = tilings.up_to_symmetry();
    }
    if arguments.list || arguments.sample.is_some() || arguments.picture.is_some() {
        show_tilings(&tilings, &arguments, session)?;
    }
    let counts = if arguments.list || arguments.sample.is_some() {
        Vec::new()
    } else {
        count(&tilings, &arguments, session)?
    };
    if arguments.up_to_symmetry
        && let Some(group) = tilings.group_if_tileable(&control)?
    {
        control.note(format_args!("symmetry group of {group}"));
        fields["group"] =
            json!({"order": group.order, "shifts": group.shifts, "reflections": group.reflections});
    }
    if let Some(modulus) = arguments.modulo.modulus {
        fields["modulus"] = modulus.get().to_string().into();
    }
    for (copies, count) in counts {
        match (session.json, copies) {
            (false, None) => writeln!(session, "{count}")?,
            (false, Some(copies)) => writeln!(session, "{copies} {count}")?,
            (true, _) => {
                let mut object = serde_json::Map::from_iter(
                    copies.map(|copies| ("copies".into(), copies.into())),
                );
                object.insert("count".into(), count.to_string().into());
                object.extend(fields.as_object().cloned().unwrap_or_default());
                session.print_json(&object)?;
            }
        }
    }
    Ok(Status::Answer)
}

/// The count, or with `--by-piece` each number of copies and its count.
fn count(
    tilings: &Tilings,
    arguments: &Arguments,
    session: &Session,
) -> Result<Vec<(Option<u64>, Count)>> {
    let mut tilings = tilings.clone();
    if let Some(path) = &arguments.checkpoint {
        session.end_in_own_time();
        tilings = tilings.checkpoint(path);
    }
    let control = &session.control;
    Ok(match (&arguments.by_piece, arguments.modulo.modulus.map(Modulus::get)) {
        (Some(name), modulus) => tilings
            .count_by_piece(name, modulus, control)?
            .into_iter()
            .map(|(copies, count)| (Some(copies), count))
            .collect(),
        (None, Some(modulus)) => vec![(None, tilings.count_modulo(modulus, control)?.into())],
        (None, None) => vec![(None, tilings.count(control)?)],
    })
}

/// Prints and draws tilings. The picture is written first, so a closed pipe does not lose it.
fn show_tilings(tilings: &Tilings, arguments: &Arguments, session: &mut Session) -> Result<()> {
    let prints = arguments.list || arguments.sample.is_some();
    // A picture alone is followed by the count, which makes the same notes.
    let control = session.control.clone();
    let control = if prints { control } else { control.on_note(|_| {}) };
    let mut sheet =
        Sheet { file: arguments.picture.as_ref(), prints, held: Vec::new(), printed: 0 };
    let mut outcome = Ok(true);
    let each = |tiling| {
        outcome = sheet.add(tiling, session);
        matches!(outcome, Ok(true))
    };
    match arguments.sample {
        Some(how_many) => tilings.sample(how_many, arguments.seed.unwrap_or(0), &control, each)?,
        None => tilings.list(&control, each)?,
    }
    outcome?;
    if sheet.held.is_empty() && sheet.printed == 0 && (prints || sheet.file.is_some()) {
        session.control.note("there is no tiling to show");
    }
    sheet.release(session)
}

/// Holds the first tilings back until they are drawn.
struct Sheet<'a> {
    file: Option<&'a PictureFile>,
    prints: bool,
    held: Vec<Tiling>,
    printed: u64,
}

impl Sheet<'_> {
    /// Returns whether more tilings are wanted.
    fn add(&mut self, tiling: Tiling, session: &mut Session) -> Result<bool> {
        self.held.push(tiling);
        if self.file.is_some() && self.held.len() <= MOST_DRAWN {
            return Ok(true);
        }
        self.release(session)?;
        Ok(self.prints)
    }

    fn release(&mut self, session: &mut Session) -> Result<()> {
        if let Some(file) = self.file.take() {
            file.write(&Picture::of_tilings(&self.held[..self.held.len().min(MOST_DRAWN)])?)?;
            if self.held.len() > MOST_DRAWN {
                session
                    .control
                    .note(format_args!("the picture shows the first {MOST_DRAWN} tilings"));
            }
        }
        for tiling in self.held.drain(..).filter(|_| self.prints) {
            if session.json {
                session.print_json(&to_json(&tiling))?;
            } else {
                writeln!(session, "{}{tiling}", if self.printed > 0 { "\n" } else { "" })?;
            }
            // A slow search shows each tiling when it is found.
            if self.printed < 1000 {
                session.flush()?;
            }
            self.printed += 1;
        }
        Ok(())
    }
}

fn to_json(tiling: &Tiling) -> Value {
    let axes = if tiling.board.is_solid { 3 } else { 2 };
    let pieces = tiling.pieces().iter().map(|piece| {
        json!({"name": piece.name(), "cells": piece.cells().map(|cell| cell[..axes].to_vec()).collect::<Vec<_>>()})
    });
    json!({"grid": tiling.to_string().lines().collect::<Vec<_>>(), "pieces": pieces.collect::<Vec<_>>()})
}
