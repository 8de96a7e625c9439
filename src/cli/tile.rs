//! `gridcount tile`.

use std::path::PathBuf;

use serde_json::{Map, json};

use super::board::BoardOptions;
use super::files;
use super::pieces::{PieceOptions, VOCABULARY};
use super::question::{Posed, QuestionOptions};
use super::{Session, Status};
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::text::read_in_budget;
use crate::grid::drawing::MOST_TEXT_BYTES;
use crate::question::{Problem, clash};
use crate::tiling::Tilings;

const EXAMPLES: &str = "\
Examples:
  gridcount tile 10x10 -t tetromino
  gridcount tile 2x1e18 -t domino,L3 --mod 1e9+7
  gridcount tile board.txt -t pentomino --each-once --up-to-symmetry
  gridcount tile 6x10 -t pentomino --each-once --placed so-far.txt --first 1
  gridcount tile 8x8 -t monomino,domino --by domino
  gridcount tile 9x9 -t O4 --pack --most pieces
  gridcount tile nxn -t domino --for n=1..10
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
    /// A drawing of the board's size, in which each letter is a piece that is already down
    #[arg(long, value_name = "FILE")]
    placed: Option<PathBuf>,
    /// Take tilings as the same where a symmetry of the board relates them
    #[arg(long)]
    up_to_symmetry: bool,
    /// The same, without reflections
    #[arg(long)]
    up_to_rotation: bool,
    /// Let cells stay empty
    #[arg(long)]
    pack: bool,
    /// Take the packings to which no piece can be added
    #[arg(long)]
    maximal: bool,
    /// Let no four pieces meet at a point
    #[arg(long)]
    tatami: bool,
    /// Make every grid line across the rectangle pass through a piece
    #[arg(long)]
    fault_free: bool,
    /// The old name of --by, for one piece
    #[arg(long, value_name = "NAME", conflicts_with_all = ["by", "list", "first", "sample", "seed"])]
    by_piece: Option<String>,
    #[command(flatten)]
    question: QuestionOptions,
}

pub(super) fn run(mut arguments: Arguments, session: &mut Session) -> Result<Status> {
    let control = &session.control;
    let is_piped = |path: &Option<PathBuf>| path.as_deref().is_some_and(|path| path == "-");
    let inputs = [
        ("the board", arguments.board.is_piped()),
        ("the pieces", is_piped(&arguments.pieces.tiles_file)),
        ("the placed pieces", is_piped(&arguments.placed)),
    ];
    if let [(one, _), (other, _), ..] = Vec::from_iter(inputs.iter().filter(|input| input.1))[..] {
        return Err(Error::input(format!(
            "{one} and {other} cannot both come from standard input"
        )));
    }
    arguments.question.by.extend(arguments.by_piece);
    let needs_family = arguments.question.family_option().is_some();
    let (pieces, (board, family)) =
        arguments.pieces.read_with_board(&arguments.board, needs_family, control)?;
    let mut tilings =
        Tilings::new(board, if arguments.each_once { pieces.each_once() } else { pieces });
    for (is_on, refine) in [
        (arguments.up_to_symmetry, Tilings::up_to_symmetry as fn(_) -> _),
        (arguments.up_to_rotation, Tilings::up_to_rotation),
        (arguments.pack, Tilings::pack),
        (arguments.maximal, Tilings::maximal),
        (arguments.tatami, Tilings::tatami),
        (arguments.fault_free, Tilings::fault_free),
    ] {
        if is_on {
            tilings = refine(tilings);
        }
    }
    if let Some(path) = &arguments.placed {
        if family.is_some() {
            return Err(clash("{placed}", "a board with a variable"));
        }
        tilings = files::read(Some(path), |file| {
            let (text, _memory) = read_in_budget(file, MOST_TEXT_BYTES, control)?;
            tilings.placed(&text)
        })?;
    }
    let remarks = &|control: &Control| {
        let mut fields = Map::new();
        if (arguments.up_to_symmetry || arguments.up_to_rotation)
            && let Some(group) = tilings.group_if_tileable(control)?
        {
            control.note(format_args!("symmetry group of {group}"));
            let group = json!({"order": group.order, "shifts": group.shifts, "reflections": group.reflections});
            fields.insert("group".into(), group);
        }
        Ok(fields)
    };
    let posed =
        Posed { by_field: Some("copies"), remarks, ..Posed::new(tilings.ask(), family, "tiling") };
    arguments.question.answer(&posed, session)
}
