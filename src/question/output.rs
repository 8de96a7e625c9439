//! An answer as the command prints it: as text, and as JSON.

use std::io::Write;

use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use super::{Answer, Derived, Estimate, Guess, Line};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::memory::Bytes;
use crate::base::printable::{printable, write_json_line};
use crate::grid::Board;
use crate::grid::graph::as_word;
use crate::number::Number;
use crate::solution::{Part, Solution};

/// The terms that are shown beside a recurrence.
const FIRST_TERMS: u64 = 12;

impl Answer {
    /// Writes its lines for a person. A recurrence's terms and growth are worked out for that.
    pub fn write_text(&self, out: &mut dyn Write, control: &Control) -> Result<()> {
        match self {
            Self::Count(Line { index, variables, optimum, by, count, .. }) => {
                let values = variables.iter().map(|&(_, value)| value).filter(|_| index.is_none());
                let key = optimum.iter().map(|one| one.1).chain(by.iter().map(|one| one.1));
                for value in
                    index.iter().copied().chain(values).map(i128::from).chain(key.map(i128::from))
                {
                    write!(out, "{value} ")?;
                }
                writeln!(out, "{count}")?;
            }
            Self::Solution(solution) => writeln!(out, "{solution}")?,
            Self::Marginals(marginals) => {
                for (part, count) in &marginals.parts {
                    let cells = part.cells.iter().map(|&cell| marginals.board.spell(cell));
                    let cells = Vec::from_iter(cells).join(" ");
                    writeln!(out, "{} {cells} {count}", printable(&as_word(part.name())))?;
                }
            }
            Self::Estimate(Estimate { method, width, states, bytes, seconds, guess }) => {
                writeln!(out, "method: {method}")?;
                width.iter().try_for_each(|width| writeln!(out, "width: {width}"))?;
                let more = |figure: u64| if figure == u64::MAX { " or more" } else { "" };
                writeln!(out, "states: {states}{}", more(*states))?;
                writeln!(out, "memory: {}{}", Bytes(*bytes), more(*bytes))?;
                writeln!(out, "time: about {}{}", duration(*seconds), more(*states))?;
                if let Some(Guess { basis, bytes, seconds }) = guess {
                    let ([least, most], [shortest, longest]) =
                        (bytes.map(Bytes), seconds.map(duration));
                    writeln!(out, "by {basis}: {least} to {most}, and {shortest} to {longest}")?;
                }
            }
            Self::Recurrence(derived) => {
                let (terms, growth) = (first_terms(derived, control)?, derived.growth(control)?);
                writeln!(out, "terms: {}\n{}", terms.join(", "), derived.side.step_line())?;
                derived.recurrence.write_text(out, control)?;
                if let Some(growth) = growth {
                    writeln!(out, "growth per row: {}", growth.per_row)?;
                    writeln!(out, "growth per cell: {}", growth.per_cell)?;
                }
            }
            Self::Growth(growth) => writeln!(out, "{growth}")?,
        }
        Ok(())
    }

    /// Writes it as `--json` does: one object on a line, or for marginals one for each.
    pub fn write_json(&self, out: &mut dyn Write, control: &Control) -> Result<()> {
        let object = match self {
            Self::Count(Line { index, variables, optimum, by, count, remarks, of_probability }) => {
                let mut fields = Map::from_iter(index.map(|index| ("index".into(), index.into())));
                fields.extend(variables.iter().map(|&(name, value)| (name.into(), value.into())));
                fields.extend(optimum.map(|(name, value)| (name.into(), value.into())));
                fields
                    .extend((!by.is_empty()).then(|| ("by".into(), by.iter().cloned().collect())));
                fields.extend(count_json(count));
                if let Some(question) = of_probability {
                    let complement = question.complement_of(count, control)?;
                    fields.insert("complement".into(), complement.to_string().into());
                }
                fields.extend(remarks.clone());
                fields.into()
            }
            Self::Solution(solution) => {
                let _text = control.reserve(solution.most_text_bytes(), "the solution's text")?;
                let (grid, Solution { pieces, board, .. }) = (solution.to_string(), solution);
                let pieces = Each(pieces.iter().map(|part| part_json(part, board, Map::new())));
                return Ok(write_json_line(
                    out,
                    &SolutionJson { grid: Each(grid.lines()), pieces },
                )?);
            }
            Self::Marginals(marginals) => {
                for (part, count) in &marginals.parts {
                    let mut more = count_json(count);
                    let probability = count.share_of(&marginals.total);
                    more.extend(
                        count.is_decimal().then(|| ("probability".into(), probability.into())),
                    );
                    write_json_line(out, &part_json(part, &marginals.board, more))?;
                }
                return Ok(());
            }
            Self::Estimate(estimate @ Estimate { method, states, bytes, .. }) => {
                let seconds = rounded(estimate.seconds);
                let mut object =
                    json!({"method": method, "states": states, "bytes": bytes, "seconds": seconds});
                estimate.width.into_iter().for_each(|width| object["width"] = width.into());
                if let Some(Guess { basis, bytes, seconds }) = estimate.guess {
                    object["guess"] =
                        json!({"basis": basis, "bytes": bytes, "seconds": seconds.map(rounded)});
                }
                object
            }
            Self::Recurrence(derived @ Derived { recurrence, .. }) => {
                let mut object = Value::from(recurrence.json_fields());
                object["terms"] = first_terms(derived, control)?.into();
                object["generating_function"] = recurrence.generating_function(control)?.into();
                if let Some(growth) = derived.growth(control)? {
                    object["growth_per_row"] = growth.per_row.into();
                    object["growth_per_cell"] = growth.per_cell.into();
                }
                object
            }
            Self::Growth(growth) => json!({"growth": growth}),
        };
        Ok(write_json_line(out, &object)?)
    }
}

/// An array that is written as it is made, since a [`Value`] takes 300 bytes for a cell.
struct Each<Items>(Items);

impl<Items: Iterator<Item: Serialize> + Clone> Serialize for Each<Items> {
    fn serialize<S: Serializer>(&self, to: S) -> std::result::Result<S::Ok, S::Error> {
        to.collect_seq(self.0.clone())
    }
}

#[derive(Serialize)]
struct SolutionJson<Lines, Parts> {
    grid: Lines,
    pieces: Parts,
}

#[derive(Serialize)]
struct PartJson<'a, Cells> {
    name: &'a str,
    cells: Cells,
    #[serde(flatten)]
    more: Map<String, Value>,
}

fn part_json(part: &Part, board: &Board, more: Map<String, Value>) -> impl Serialize {
    let cells = part.cells.iter().map(|cell| match board.vertex_name(cell[0] as usize) {
        Some(name) => json!(name),
        None => json!(cell[..board.axes()]),
    });
    PartJson { name: part.name(), cells: Each(cells), more }
}

/// Zero has no logarithm, so there it is null.
fn count_json(count: &Number) -> Map<String, Value> {
    let log = count.is_decimal().then(|| ("log".into(), count.log().into()));
    [("count".into(), count.to_string().into())].into_iter().chain(log).collect()
}

/// Two digits are more than an estimate can promise.
fn rounded(seconds: f64) -> f64 {
    format!("{:.1e}", seconds.max(0.001)).parse().unwrap_or(seconds)
}

/// In seconds, and past two hours also in a longer unit.
fn duration(seconds: f64) -> String {
    let spelt = |number: f64| match rounded(number) {
        number @ ..1e9 => number.to_string(),
        number => format!("{number:e}"),
    };
    let units = [(365.25 * 86400.0, "years"), (86400.0, "days"), (3600.0, "hours")];
    match units.into_iter().find(|&(length, _)| seconds >= 2.0 * length) {
        Some((length, unit)) => {
            format!("{} s ({} {unit})", spelt(seconds), spelt(seconds / length))
        }
        None => format!("{} s", spelt(seconds)),
    }
}

fn first_terms(Derived { recurrence, .. }: &Derived, control: &Control) -> Result<Vec<String>> {
    let term =
        |index| Ok(recurrence.term(recurrence.offset() as u64 + index, control)?.to_string());
    (0..FIRST_TERMS).map(term).collect()
}
