//! `gridcount flow`.

use std::io::Write;
use std::path::PathBuf;
use std::str::FromStr;

use serde_json::json;

use super::walks::{self, Outputs};
use super::{Session, Status, files, verdict};
use crate::arrows::{Encoding, Flow, FlowOptions, Loop, Walk, rounded};
use crate::base::error::{Error, Result};

const LOOPS_LISTED: usize = 10;

const EXAMPLES: &str = "\
Encodings, as the codes for E SE S SW W NW N NE:
  esri      1 2 4 8 16 32 64 128   pits 0, 255 and -1
  whitebox  2 4 8 16 32 64 128 1   pit 0
  ldd       6 3 2 1 4 7 8 9        pit 5, nodata 255
  taudem    1 8 7 6 5 4 3 2
  grass     8 7 6 5 4 3 2 1        pit 0; a negative code leaves the region
  richdem   5 6 7 8 1 2 3 4        pit 0
  invest    0 7 6 5 4 3 2 1        nodata 128
  saga      2 3 4 5 6 7 0 1        pit -1
  agnps     3 4 5 6 7 8 1 2        pit 0; also for VIC

Examples:
  gridcount flow rhine_d8.tif --encoding esri --nodata 247
  gridcount flow dir.tif --encoding ldd --check --upstream upstream.tif --basins basins.tif
  gridcount flow dir.tif --encoding 360,315,270,225,180,135,90,45 --pits -1 --trace-at 6.96,50.94
  gridcount flow dir.asc --encoding esri --trace 120,45 --picture dir.png";

/// Check a D8 flow-direction raster for loops, and count the cells that drain through each cell
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// A GeoTIFF or an ESRI ASCII grid [default: standard input]
    file: Option<PathBuf>,
    /// A name from below, or eight codes for E,SE,S,SW,W,NW,N,NE; leave it out to see which fit
    #[arg(long, value_name = "NAME", allow_hyphen_values = true, value_parser = |text: &str| encoding(text).map(Box::new))]
    encoding: Option<Box<FlowOptions>>,
    /// More values that are pits, such as 5,193 for ArcGIS's sinks or -2,-1 for pysheds
    #[arg(long, value_name = "VALUES", allow_hyphen_values = true, value_parser = codes)]
    pits: Vec<Codes>,
    /// The value of cells without data, in place of the file's own
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    nodata: Option<f64>,
    /// Exit with status 1 if there is a loop
    #[arg(long)]
    check: bool,
    /// Like --trace, from the cell that holds this point on the map
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = point, conflicts_with = "trace")]
    trace_at: Option<(f64, f64)>,
    #[command(flatten)]
    outputs: Outputs,
}

/// Under its own name, clap takes this for one value and not for several.
type Codes = Vec<i64>;

/// The numbers of an option, parted by commas or spaces.
fn numbers<T: FromStr>(text: &str) -> Option<Vec<T>> {
    let words = text.split([',', ' ']).filter(|word| !word.is_empty());
    words.map(|word| word.replace('−', "-").parse().ok()).collect()
}

fn codes(text: &str) -> Result<Codes> {
    numbers(text).ok_or_else(|| Error::input("expected whole numbers, such as -2,-1"))
}

fn encoding(text: &str) -> Result<FlowOptions> {
    if text.starts_with(char::is_alphabetic) {
        return Ok(FlowOptions::new().encoding(text.parse::<Encoding>()?));
    }
    FlowOptions::new().directions(codes(text)?.try_into().map_err(|codes: Codes| {
        Error::input(format!("expected eight codes for E,SE,S,SW,W,NW,N,NE, not {}", codes.len()))
    })?)
}

fn point(text: &str) -> Result<(f64, f64)> {
    match numbers::<f64>(text).as_deref() {
        Some(&[x, y]) if x.is_finite() && y.is_finite() => Ok((x, y)),
        _ => Err(Error::input("expected X,Y in the raster's own coordinates, such as 6.96,50.94")),
    }
}

pub(super) fn run(arguments: Arguments, session: &mut Session) -> Result<Status> {
    let Arguments { file, encoding, pits, nodata, check, trace_at, outputs } = arguments;
    let control = session.control.clone();
    let options = encoding.unwrap_or_default().pits(&pits.concat())?;
    let options = nodata.map_or(options, |value| options.nodata(value));
    outputs.check_names(file.as_deref())?;
    let flow = match file.filter(|path| path != "-") {
        Some(path) => Flow::open(path, options, &control),
        None => files::read(None, |bytes| Flow::read(bytes, options, &control)),
    }?;
    let start = trace_at.map(|(x, y)| flow.cell_at(x, y)).transpose()?.or(outputs.trace);
    let walk = start.map(|(row, column)| flow.trace(row, column, &control)).transpose()?;
    outputs.write_files(&flow, walk.as_ref(), &control)?;
    let fault = (check && flow.summary().loops > 0).then_some("the raster has a loop");
    verdict::report(fault, session, |session| print(&flow, walk.as_ref(), session))
}

fn print(flow: &Flow, walk: Option<&Walk>, session: &mut Session) -> Result<()> {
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
        walks::print_json(&fields, walk, session)
    } else if let Some(walk) = walk {
        walks::print_walk(walk, session)
    } else {
        walks::print_fields(&fields, session)?;
        print_loops(flow, session)
    }
}

fn print_loops(flow: &Flow, session: &mut Session) -> Result<()> {
    for Loop { row, column, length, cells } in flow.loops().take(LOOPS_LISTED) {
        let place = flow.coordinates(row, column);
        let place = place
            .map(|(x, y)| format!(" (x {}, y {})", rounded(x), rounded(y)))
            .unwrap_or_default();
        writeln!(session, "loop at {row},{column}{place}: {length} cells long, traps {cells}")?;
    }
    if let more @ 1.. = flow.summary().loops.saturating_sub(LOOPS_LISTED as u64) {
        writeln!(session, "and {more} more")?;
    }
    Ok(())
}
