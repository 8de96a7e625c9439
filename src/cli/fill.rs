//! `gridcount fill`.

use super::board::BoardOptions;
use super::options::positive;
use super::pieces::Orient;
use super::question::{Posed, QuestionOptions};
use super::{Session, Status};
use crate::base::error::Result;
use crate::filling::{Fillings, Rule};
use crate::question::Problem;

const AFTER_HELP: &str = "\
Rules:
  independent          no two joined cells are both 1
  kings, knights       no two 1s attack each other as that chess piece
  dominating           every 0 is joined to a 1
  maximal-independent  independent and dominating
  colouring            joined cells differ

A statistic is a value: --by 1 counts by the number of cells that hold 1.

Examples:
  gridcount fill 20x20 --rule independent
  gridcount fill 8x8 --rule kings --most 1
  gridcount fill 5x5 --values 4 --rule colouring --up-to-renaming
  gridcount fill nx4 --forbid 101 --orient free --recurrence";

/// Count the ways to give each cell a value under local rules
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(super) struct Arguments {
    #[command(flatten)]
    board: BoardOptions,
    /// Each cell takes a value from 0 to Q-1
    #[arg(long, value_name = "Q", value_parser = positive::<usize>, default_value = "2")]
    values: usize,
    /// A rule that must hold; may repeat
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    rule: Vec<String>,
    /// A pattern that must not occur, with / between rows and . for any cell or none; may repeat
    #[arg(long, value_name = "PATTERN")]
    forbid: Vec<String>,
    /// Which positions of a pattern are forbidden
    #[arg(
        long,
        value_name = "RULE",
        ignore_case = true,
        default_value = "fixed",
        requires = "forbid"
    )]
    orient: Orient,
    /// Take fillings as the same where a permutation of the values relates them
    #[arg(long)]
    up_to_renaming: bool,
    #[command(flatten)]
    question: QuestionOptions,
}

pub(super) fn run(arguments: Arguments, session: &mut Session) -> Result<Status> {
    let named = arguments.rule.iter().map(|name| Rule::named(name));
    let patterns = arguments.forbid.iter().map(|text| Rule::forbid(text, arguments.orient.into()));
    let rules = named.chain(patterns).collect::<Result<Vec<_>>>()?;
    let needs_family = arguments.question.family_option().is_some();
    let (board, family) = arguments.board.read(needs_family, false, &session.control)?;
    let mut fillings =
        rules.into_iter().fold(Fillings::new(board).values(arguments.values), Fillings::rule);
    if arguments.up_to_renaming {
        fillings = fillings.up_to_renaming();
    }
    arguments.question.answer(&Posed::new(fillings.ask(), family, "filling"), session)
}
