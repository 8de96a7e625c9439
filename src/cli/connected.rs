//! `gridcount paths`, `cycles`, `regions` and `trees`.

use super::board::BoardOptions;
use super::options::positive;
use super::question::{Posed, QuestionOptions};
use super::{Session, Status};
use crate::base::error::{Error, Result};
use crate::connected::{self, End};
use crate::grid::Board;
use crate::question::{Problem, clash};

/// Count, list or sample self-avoiding paths
#[derive(clap::Args)]
#[command(after_help = "\
The statistic is length, in edges.

Examples:
  gridcount paths 12x12 --from nw --to se
  gridcount paths board.txt --hamiltonian --from 0,3 --sample 1
  gridcount paths 3xn --from nw --to se --recurrence")]
pub(super) struct Paths {
    /// Only the paths with an end at ROW,COLUMN, counted from 0, or at nw, ne, sw or se
    #[arg(long, value_name = "CELL")]
    from: Option<End>,
    /// Only the paths with their other end here
    #[arg(long, value_name = "CELL")]
    to: Option<End>,
    /// Only the paths through every cell
    #[arg(long)]
    hamiltonian: bool,
    #[command(flatten)]
    shared: Shared,
}

/// Count, list or sample simple cycles
#[derive(clap::Args)]
#[command(after_help = "\
The statistics are length, in edges, and with --several also cycles.

Examples:
  gridcount cycles 14x14 --hamiltonian
  gridcount cycles 6x6 --by length
  gridcount cycles nxn --wrap columns --for n=3..8")]
pub(super) struct Cycles {
    /// Only the cycles through every cell
    #[arg(long)]
    hamiltonian: bool,
    /// Sets of cycles that share no cell, the empty set too
    #[arg(long)]
    several: bool,
    #[command(flatten)]
    shared: Shared,
}

/// Count, list or sample connected sets of cells, or cuts into connected parts
#[derive(clap::Args)]
#[command(after_help = "\
The statistics are cells, and with --parts any also parts.

Examples:
  gridcount regions 5x5 --by cells
  gridcount regions 6x6 --parts 6 --equal --sample 4 --picture districts.svg")]
pub(super) struct Regions {
    /// Cut the whole board into K unlabelled parts, or into any number
    #[arg(long, value_name = "K|any", value_parser = parts)]
    parts: Option<Parts>,
    /// Only the cuts into parts of one size
    #[arg(long, requires = "parts")]
    equal: bool,
    #[command(flatten)]
    shared: Shared,
}

/// Count, list or sample spanning trees
#[derive(clap::Args)]
#[command(after_help = "\
With --forests, the statistic is trees.

Examples:
  gridcount trees 100x100
  gridcount trees 30x30 --sample 1 --picture maze.svg")]
pub(super) struct Trees {
    /// Spanning forests, the one without edges too
    #[arg(long)]
    forests: bool,
    #[command(flatten)]
    shared: Shared,
}

#[derive(clap::Args)]
struct Shared {
    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    question: QuestionOptions,
}

#[derive(Clone, Copy)]
enum Parts {
    Exactly(u64),
    Any,
}

fn parts(text: &str) -> Result<Parts> {
    if text.trim().eq_ignore_ascii_case("any") {
        return Ok(Parts::Any);
    }
    positive(text)
        .map(Parts::Exactly)
        .map_err(|_| Error::input("expected a number from 1 to 2^64-1, or any"))
}

impl Shared {
    fn answer<P: Problem>(
        &self,
        noun: &'static str,
        session: &mut Session,
        pose: impl FnOnce(Board) -> P,
    ) -> Result<Status> {
        let (board, family) =
            self.board.read(self.question.family_option().is_some(), false, &session.control)?;
        self.question.answer(&Posed::new(pose(board).ask(), family, noun), session)
    }
}

impl Paths {
    pub(super) fn run(self, session: &mut Session) -> Result<Status> {
        self.shared.answer("path", session, |board| {
            let paths =
                self.from.into_iter().fold(connected::Paths::new(board), connected::Paths::from);
            let paths = self.to.into_iter().fold(paths, connected::Paths::to);
            if self.hamiltonian { paths.hamiltonian() } else { paths }
        })
    }
}

impl Cycles {
    pub(super) fn run(self, session: &mut Session) -> Result<Status> {
        self.shared.answer(if self.several { "solution" } else { "cycle" }, session, |board| {
            let cycles = connected::Cycles::new(board);
            let cycles = if self.several { cycles.several() } else { cycles };
            if self.hamiltonian { cycles.hamiltonian() } else { cycles }
        })
    }
}

impl Regions {
    pub(super) fn run(self, session: &mut Session) -> Result<Status> {
        let regions = connected::Regions::new;
        match (self.parts, self.equal) {
            (None, _) => self.shared.answer("region", session, regions),
            (Some(Parts::Any), true) => {
                Err(clash("{equal}", "{parts=any}").hint("give the number of parts"))
            }
            (Some(Parts::Any), false) => {
                self.shared.answer("cut", session, |board| regions(board).any_parts())
            }
            (Some(Parts::Exactly(parts)), true) => {
                self.shared.answer("cut", session, |board| regions(board).equal_parts(parts))
            }
            (Some(Parts::Exactly(parts)), false) => {
                self.shared.answer("cut", session, |board| regions(board).parts(parts))
            }
        }
    }
}

impl Trees {
    pub(super) fn run(self, session: &mut Session) -> Result<Status> {
        match self.forests {
            true => self
                .shared
                .answer("forest", session, |board| connected::Trees::new(board).forests()),
            false => self.shared.answer("tree", session, connected::Trees::new),
        }
    }
}
