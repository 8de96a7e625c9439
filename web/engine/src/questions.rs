//! What the page asks about a problem on a board. Counts go out in decimal, as they have any size.

use gridcount::{Control, Error, Family, Part, Rational, Solution};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::events::give;
use crate::statement::Statement;

#[derive(Deserialize)]
#[serde(tag = "for", rename_all = "kebab-case")]
pub(crate) enum Ask {
    Count,
    Sample { seed: u64 },
    List { skip: usize, take: usize },
    Marginals,
    Terms { family: String, last: u64 },
    Recurrence { family: String },
}

pub(crate) fn answer(statement: &Statement, ask: Ask, control: &Control) -> Result<(), Error> {
    let question = statement.question(control)?;
    match ask {
        Ask::Count => give(question.count(control)?.to_string()),
        Ask::Sample { seed } => question.sample(1, seed, control, |solution| {
            give_solution(&solution);
            true
        })?,
        Ask::List { skip, take } => {
            let mut seen = 0;
            question.list(control, |solution| {
                if seen >= skip {
                    give_solution(&solution);
                }
                seen += 1;
                seen < skip + take
            })?;
        }
        Ask::Marginals => {
            let marginals = question.marginals(control)?;
            let total = marginals.total.to_string();
            let rated = |(one, count): &(Part, Rational)| {
                let mut rated = part(one);
                rated["chance"] = ratio(&count.to_string(), &total).into();
                rated
            };
            give(Vec::from_iter(marginals.parts.iter().map(rated)));
        }
        Ask::Terms { family, last } => {
            question.table(
                &Family::parse(&family)?,
                &[('n', 1..=last)],
                control,
                |_, _, term| {
                    give(term.to_string());
                    true
                },
            )?;
        }
        Ask::Recurrence { family } => {
            let recurrence = question.recurrence(&Family::parse(&family)?, control)?;
            give(json!({
                "rule": recurrence.to_string(),
                "order": recurrence.order(),
                "holdsFrom": recurrence.holds_from(),
                "offset": recurrence.offset(),
                "initial": Vec::from_iter(recurrence.initial().iter().map(Rational::to_string)),
            }));
        }
    }
    Ok(())
}

/// Counts can be far past the range of a float, so both are first moved below one.
fn ratio(count: &str, total: &str) -> f64 {
    let moved = |digits| format!("{digits}e-{}", total.len()).parse::<f64>().expect("a count");
    moved(count) / moved(total)
}

fn give_solution(solution: &Solution) {
    give(Vec::from_iter(solution.pieces().iter().map(part)));
}

fn part(part: &Part) -> Value {
    let cells = part.cells().map(|[row, column, _]| cell((row, column)));
    json!({ "name": part.name(), "cells": Vec::from_iter(cells) })
}

pub(crate) fn cell((row, column): (usize, usize)) -> String {
    format!("{row},{column}")
}
