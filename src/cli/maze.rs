//! `gridcount maze`.

use std::io::Write;
use std::path::PathBuf;

use serde_json::json;

use super::options::Modulo;
use super::{Session, Status, files};
use crate::arrows::Maze;
use crate::error::Result;

const EXAMPLES: &str = "\
Examples:
  gridcount maze maze.txt
  printf 'RRDD\\nRRDR\\nDULU\\n' | gridcount maze --summary";

/// Count the cells of a grid of arrows from which the walk leaves the grid
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// Rows of URDL, ^>v< or ↑→↓←, under an optional line ROWS COLUMNS [default: standard input]
    file: Option<PathBuf>,
    /// Also print the size, the cells that never leave, and the loops
    #[arg(long)]
    summary: bool,
    #[command(flatten)]
    modulo: Modulo,
}

pub(super) fn run(arguments: Arguments, session: &mut Session) -> Result<Status> {
    let control = session.control.clone();
    let maze = files::read(arguments.file.as_deref(), |text| Maze::read(text, &control))?;
    let modulus = arguments.modulo.modulus.map_or(u64::MAX, |modulus| modulus.get());
    if !arguments.summary && !session.json {
        writeln!(session, "{}", maze.count_modulo(modulus, &control)?)?;
        return Ok(Status::Answer);
    }
    let summary = maze.summary(&control)?;
    let fields = json!({
        "count": (summary.to_edge % modulus).to_string(),
        "rows": summary.rows,
        "columns": summary.columns,
        "cells": summary.cells,
        "to_edge": summary.to_edge,
        "to_loop": summary.to_loop,
        "loops": summary.loops,
    });
    if session.json {
        session.print_json(&fields)?;
    } else {
        for (name, value) in fields.as_object().into_iter().flatten() {
            writeln!(session, "{name:<8}{}", value.to_string().trim_matches('"'))?;
        }
    }
    Ok(Status::Answer)
}
