//! `gridcount strip`.

use std::io::Write;

use serde_json::json;

use super::board::LatticeOption;
use super::options::{Modulo, positive};
use super::pieces::{PieceOptions, VOCABULARY};
use super::recurrence::print_recurrence;
use super::{Session, Status};
use crate::base::error::{Error, Result};
use crate::grid::{Side, parse_size};
use crate::number::Modulus;
use crate::question::Derived;
use crate::recurrence::Recurrence;
use crate::tiling::Strip;

const FIRST_TERMS: u64 = 12;

const EXAMPLES: &str = "\
Examples:
  gridcount strip 2 -t domino,L3
  gridcount strip 4 -t tetromino --terms 200 > b.txt
  gridcount strip 2x2 -t domino --json > tower.json";

/// Derive and prove the recurrence for the tilings of a strip
#[derive(clap::Args)]
#[command(after_help = format!("{VOCABULARY}\n\n{EXAMPLES}"))]
#[command(mut_arg("modulus", |option| option.requires("terms").help("Print the --terms modulo M")))]
pub(super) struct Arguments {
    /// The number of columns, or COLUMNSxLAYERS for a tower
    width: String,
    #[command(flatten)]
    pieces: PieceOptions,
    #[command(flatten)]
    lattice: LatticeOption,
    /// The characters that are cells in the drawings of the pieces, such as 'O'
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true, requires = "tiles_file")]
    cell: Option<String>,
    /// Let the last column touch the first, which makes a cylinder
    #[arg(long, value_name = "SIDES", ignore_case = true, value_parser = ["columns"])]
    wrap: Option<String>,
    /// Print a b-file instead: `n a(n)` for n from 0 to N-1
    #[arg(long, value_name = "N", value_parser = positive::<u64>)]
    terms: Option<u64>,
    /// Let a(n) count S*n rows [default: the gcd of the lengths that can be tiled]
    #[arg(long, value_name = "S", value_parser = positive::<u64>)]
    step: Option<u64>,
    #[command(flatten)]
    modulo: Modulo,
}

pub(super) fn run(arguments: Arguments, session: &mut Session) -> Result<Status> {
    let pieces = arguments.pieces.read(
        arguments.lattice.given,
        arguments.cell.as_deref(),
        &session.control,
    )?;
    let mut strip = match parse_size(&arguments.width)?[..] {
        [width] => Strip::new(width, pieces),
        [columns, layers] => Strip::tower(columns, layers, pieces),
        _ => return Err(Error::input("a strip's width is one number, or two for a tower")),
    };
    if let Some(lattice) = arguments.lattice.given {
        strip = strip.lattice(lattice);
    }
    if arguments.wrap.is_some() {
        strip = strip.wrap_columns();
    }
    if let Some(step) = arguments.step {
        strip = strip.with_step(step);
    }
    match arguments.terms {
        Some(how_many) => print_terms(&strip, how_many, arguments.modulo.modulus, session)?,
        None => {
            let (recurrence, growth) = strip.recurrence_and_growth(&session.control)?;
            let rows = rows_of(recurrence.step());
            print_with_growth(
                &recurrence,
                &rows,
                Some([growth.per_row, growth.per_cell]),
                session,
            )?;
        }
    }
    Ok(Status::Answer)
}

fn print_terms(
    strip: &Strip,
    how_many: u64,
    modulus: Option<Modulus>,
    session: &mut Session,
) -> Result<()> {
    let control = session.control.clone();
    let (transfer_step, mut index) = (std::cell::Cell::new(0), 0_u64);
    let announce = |step| {
        control.note(step_line(step, &rows_of(step)));
        transfer_step.set(step);
    };
    strip.stream_terms(how_many, modulus, &control, announce, |term| {
        if session.json {
            session.print_json(
                &json!({"n": index, "count": term.to_string(), "step": transfer_step.get()}),
            )?;
        } else {
            writeln!(session, "{index} {term}")?;
        }
        index += 1;
        Ok(true)
    })
}

/// Prints what `strip` does, for any problem.
pub(super) fn print_summary(
    Derived { recurrence, side, row_cells }: &Derived,
    session: &mut Session,
) -> Result<()> {
    let roots = |cells: u64| [side.factor, side.factor * cells].map(|root| root as usize);
    let growth = row_cells.map(|cells| recurrence.growth_rates(roots(cells), &session.control));
    let rows = Side { variable: Some('n'), ..*side }.to_string();
    print_with_growth(recurrence, &rows, growth.transpose()?, session)
}

/// `growth` is for each row and for each cell.
fn print_with_growth(
    recurrence: &Recurrence,
    rows: &str,
    growth: Option<[String; 2]>,
    session: &mut Session,
) -> Result<()> {
    let terms = (0..FIRST_TERMS)
        .map(|index| {
            Ok(recurrence.term(recurrence.offset() as u64 + index, &session.control)?.to_string())
        })
        .collect::<Result<Vec<_>>>()?;
    let mut growth = ["row", "cell"].into_iter().zip(growth.into_iter().flatten());
    if session.json {
        let mut fields = recurrence.json_fields();
        fields.insert("terms".into(), terms.into());
        fields.insert(
            "generating_function".into(),
            recurrence.generating_function(&session.control)?.into(),
        );
        fields.extend(growth.map(|(unit, rate)| (format!("growth_per_{unit}"), rate.into())));
        return session.print_json(&fields);
    }
    writeln!(session, "terms: {}", terms.join(", "))?;
    writeln!(session, "{}", step_line(recurrence.step(), rows))?;
    print_recurrence(recurrence, session)?;
    Ok(growth.try_for_each(|(unit, rate)| writeln!(session, "growth per {unit}: {rate}"))?)
}

fn rows_of(step: u64) -> String {
    if step == 1 { "n".into() } else { format!("{step}*n") }
}

fn step_line(step: u64, rows: &str) -> String {
    format!("step: {step} (a(n) counts {rows} rows)")
}
