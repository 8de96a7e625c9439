//! `gridcount completions`.

use std::io::Write;

use clap::CommandFactory;
use clap_complete::Shell;

use super::{CommandLine, Session, Status};
use crate::base::error::{Error, Result};

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(gridcount completions bash)")]
pub(super) struct Arguments {
    /// The shell to write for
    shell: Shell,
}

pub(super) fn run(arguments: Arguments, session: &mut Session) -> Result<Status> {
    if session.json {
        return Err(Error::input("a completion script has no JSON form"));
    }
    // The generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut CommandLine::command(), "gridcount", &mut script);
    session.write_all(&script)?;
    Ok(Status::Answer)
}
