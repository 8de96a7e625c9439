//! `gridcount flow`.

use std::io::Write;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::json;

use super::walks::{self, Outputs};
use super::{Session, Status, files};
use crate::arrows::{Encoding, Flow, FlowOptions, Loop};
use crate::base::error::Result;

const LOOPS_LISTED: usize = 10;

const EXAMPLES: &str = "\
Encodings, as the codes for E SE S SW W NW N NE:
  esri      1 2 4 8 16 32 64 128   pits 0, 255 and -1
  whitebox  2 4 8 16 32 64 128 1   pit 0
  ldd       6 3 2 1 4 7 8 9        pit 5, nodata 255
  taudem    1 8 7 6 5 4 3 2
  grass     8 7 6 5 4 3 2 1        pit 0; a negative code leaves the region
  richdem   5 6 7 8 1 2 3 4        pit 0

Examples:
  gridcount flow rhine_d8.tif --encoding esri --nodata 247
  gridcount flow dir.tif --encoding ldd --check --upstream upstream.tif --basins basins.tif
  gridcount flow dir.asc --encoding esri --trace 120,45 --picture dir.png";

/// Check a D8 flow-direction raster for loops, and count the cells that drain through each cell
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// A GeoTIFF or an ESRI ASCII grid [default: standard input]
    file: Option<PathBuf>,
    /// What the codes mean; leave it out to see which fit
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = encodings())]
    encoding: Option<Encoding>,
    /// The value of cells without data, in place of the file's own
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    nodata: Option<f64>,
    /// Exit with status 1 if there is a loop
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    outputs: Outputs,
}

fn encodings() -> impl TypedValueParser<Value = Encoding> {
    PossibleValuesParser::new(Encoding::ALL.map(Encoding::name)).try_map(|name| name.parse())
}

pub(super) fn run(arguments: Arguments, session: &mut Session) -> Result<Status> {
    let Arguments { file, encoding, nodata, check, outputs } = arguments;
    let (control, options) = (session.control.clone(), FlowOptions::new());
    let options = encoding.map_or(options, |encoding| options.encoding(encoding));
    let options = nodata.map_or(options, |value| options.nodata(value));
    outputs.check_names(file.as_deref())?;
    let flow = match file.filter(|path| path != "-") {
        Some(path) => Flow::open(path, options, &control),
        None => files::read(None, |bytes| Flow::read(bytes, options, &control)),
    }?;
    let walk = outputs.trace.map(|(row, column)| flow.trace(row, column, &control)).transpose()?;
    outputs.write_files(&flow, walk.as_ref(), &control)?;

    let summary = flow.summary();
    let mut fields = json!({
        "count": (summary.cells - summary.to_loop).to_string(),
        "rows": summary.rows,
        "columns": summary.columns,
        "cells": summary.cells,
        "to_edge": summary.to_edge,
        "to_nodata": summary.to_nodata,
        "to_pit": summary.to_pit,
        "to_loop": summary.to_loop,
        "loops": summary.loops,
        "max_upstream": summary.max_upstream,
    });
    if session.json {
        let described = |Loop { row, column, length, cells }| {
            let (x, y) = flow.coordinates(row, column).unzip();
            json!({ "row": row, "column": column, "x": x, "y": y, "length": length, "cells": cells })
        };
        fields["first_loops"] = flow.loops().take(LOOPS_LISTED).map(described).collect();
        walks::print_json(&fields, walk.as_ref(), session)?;
    } else if let Some(walk) = &walk {
        walks::print_walk(walk, session)?;
    } else {
        walks::print_fields(&fields, session)?;
        print_loops(&flow, session)?;
    }
    Ok(if check && summary.loops > 0 { Status::Fault } else { Status::Answer })
}

fn print_loops(flow: &Flow, session: &mut Session) -> Result<()> {
    // Eight decimals of a degree are a millimetre, and hide the rounding of the transform.
    let short = |value: f64| (value * 1e8).round() / 1e8;
    for Loop { row, column, length, cells } in flow.loops().take(LOOPS_LISTED) {
        let place = flow.coordinates(row, column);
        let place =
            place.map(|(x, y)| format!(" (x {}, y {})", short(x), short(y))).unwrap_or_default();
        writeln!(session, "loop at {row},{column}{place}: {length} cells long, traps {cells}")?;
    }
    if let more @ 1.. = flow.summary().loops.saturating_sub(LOOPS_LISTED as u64) {
        writeln!(session, "and {more} more")?;
    }
    Ok(())
}
