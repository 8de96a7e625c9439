//! The command line. Each command has a file that parses, calls the library and prints.

mod board;
mod completions;
mod files;
mod flow;
mod judge;
mod maze;
mod options;
mod pieces;
mod pizza;
mod recurrence;
mod session;
mod strip;
mod tile;
mod walks;

use std::ffi::OsString;
use std::io::{self, Write};

use clap::{Parser, Subcommand};

use crate::base::error::{ErrorKind, Result};
use session::Session;

const EXAMPLES: &str = "\
Examples:
  gridcount tile 10x10 -t tetromino
  gridcount tile 2x1e18 -t domino,L3 --mod 1e9+7
  gridcount strip 2 -t domino,L3
  gridcount maze maze.txt
  gridcount pizza pizza.txt -k 3

Exit status: 0 an answer, 1 a check found a fault, 2 bad input, 3 past a limit, 130 interrupted.";

/// Counts things on grids, exactly and fast.
#[derive(Parser)]
#[command(name = "gridcount", bin_name = "gridcount", version, after_help = EXAMPLES)]
struct CommandLine {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: options::Common,
}

#[derive(Subcommand)]
enum Command {
    Tile(tile::Arguments),
    Strip(strip::Arguments),
    Recurrence(recurrence::Arguments),
    Maze(maze::Arguments),
    Flow(flow::Arguments),
    Pizza(pizza::Arguments),
    Judge(judge::Arguments),
    Completions(completions::Arguments),
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
enum Status {
    Answer = 0,
    Fault = 1,
    BadInput = 2,
    PastLimit = 3,
    Interrupted = 130,
}

/// Runs the command with these arguments, the program's name first, and returns its exit status.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let status = match CommandLine::try_parse_from(arguments) {
        Ok(command_line) => execute(command_line).unwrap_or_else(|error| {
            let status = match error.kind() {
                ErrorKind::Io(io::ErrorKind::BrokenPipe) => return Status::Answer,
                ErrorKind::Input | ErrorKind::Io(_) => Status::BadInput,
                ErrorKind::Inconclusive => Status::Fault,
                ErrorKind::Limit => Status::PastLimit,
                ErrorKind::Cancelled => Status::Interrupted,
            };
            writeln!(io::stderr(), "gridcount: {error}").ok();
            status
        }),
        Err(usage) => {
            usage.print().ok();
            if usage.use_stderr() { Status::BadInput } else { Status::Answer }
        }
    };
    status as u8
}

fn execute(command_line: CommandLine) -> Result<Status> {
    let mut session = Session::start(&command_line.common);
    let status = match command_line.command {
        Command::Tile(arguments) => tile::run(arguments, &mut session),
        Command::Strip(arguments) => strip::run(arguments, &mut session),
        Command::Recurrence(arguments) => recurrence::run(arguments, &mut session),
        Command::Maze(arguments) => maze::run(arguments, &mut session),
        Command::Flow(arguments) => flow::run(arguments, &mut session),
        Command::Pizza(arguments) => pizza::run(arguments, &mut session),
        Command::Judge(arguments) => judge::run(arguments, &mut session),
        Command::Completions(arguments) => completions::run(arguments, &mut session),
    }?;
    session.flush()?;
    Ok(status)
}
