//! The `gridcount` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(gridcount::cli::run(std::env::args_os()))
}
