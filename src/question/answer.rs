//! The one answer that every front end receives.

use serde_json::{Map, Value};

use super::options::{Ask, Shown};
use super::{Derived, Estimate, Marginals, Question};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::stated::stated;
use crate::number::{Number, seed_or_fresh};
use crate::solution::Solution;

/// The most cells that a note names.
const MOST_CELLS_NAMED: usize = 24;

/// The answer to a [`Statement`](crate::Statement), or the next part of a listing or a table.
#[derive(Clone, Debug)]
pub enum Answer {
    /// A count, or one line of a distribution or a table.
    Count(Line),
    /// A listed or sampled solution.
    Solution(Solution),
    /// How many solutions have each placement, edge or value.
    Marginals(Marginals),
    /// What the answer would take.
    Estimate(Estimate),
    /// The proved recurrence of a strip.
    Recurrence(Derived),
    /// A strip's growth for each step, to twelve decimals, or under decimals to twelve digits.
    Growth(String),
}

/// A count, and the values that say what it is the count of.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Line {
    /// In a table by antidiagonals, its place in that order, from 1.
    pub index: Option<u64>,
    /// In a table, each variable and its value.
    pub variables: Vec<(char, u64)>,
    /// `"fewest"` or `"most"` if one was asked for, and that value.
    pub optimum: Option<(&'static str, i64)>,
    /// Each statistic that it is counted by, and its value.
    pub by: Vec<(String, i64)>,
    /// The solutions, or the sum of their weights.
    pub count: Number,
    /// Further fields of its JSON, such as the modulus.
    pub(crate) remarks: Map<String, Value>,
    /// Where it is one probability, the question whose complement its JSON has.
    pub(crate) of_probability: Option<Box<Question>>,
}

impl Question {
    /// Gives `each` the parts of the answer as they are found, for as long as it returns true. There
    /// is none where no solution can be shown, or be the optimum.
    pub(crate) fn answer(
        &self,
        ask: &Ask,
        control: &Control,
        each: &mut dyn FnMut(Answer) -> bool,
    ) -> Result<()> {
        self.facts(&*self.model).with_options(&stated(ask)).refuse_clashes()?;
        let single = match &self.family {
            _ if ask.estimate => Answer::Estimate(self.estimate_of(ask, control)?),
            Some(family) if ask.recurrence => Answer::Recurrence(self.derive(family, control)?),
            Some(family) if ask.growth => Answer::Growth(self.growth(family, control)?),
            Some(family) if !ask.spans.is_empty() => {
                let mut index = 0;
                let line = &mut |values: &[u64], key: &[i64], count| {
                    index += 1;
                    let variables = ask.spans.iter().map(|span| span.variable).zip(values.to_vec());
                    each(Answer::Count(Line {
                        index: ask.antidiagonals.then_some(index),
                        variables: variables.collect(),
                        ..self.line(key, count, Map::new())
                    }))
                };
                return self.tabulate(family, &ask.spans, ask.antidiagonals, control, line);
            }
            _ if ask.complement => {
                Answer::Count(self.line(&[], self.complement(control)?, Map::new()))
            }
            _ if ask.shows_marginals() => {
                let marginals = match ask.kind_of_marginals() {
                    Some(kind) => self.marginals_of(kind, control)?,
                    None => self.marginals(control)?,
                };
                if marginals.parts.is_empty() {
                    control.note(format_args!("no {} has anything to show", self.model.noun()));
                    // The one optimal solution can be empty, and a residue can be zero.
                    if self.distribution(&control.clone().on_note(|_| {}))?.is_empty() {
                        return Ok(());
                    }
                }
                Answer::Marginals(marginals)
            }
            _ if ask.shows_solutions() => return self.show(ask, control, each),
            _ => return self.show_counts(control, each),
        };
        each(single);
        Ok(())
    }

    fn show(
        &self,
        ask: &Ask,
        control: &Control,
        each: &mut dyn FnMut(Answer) -> bool,
    ) -> Result<()> {
        let (mut has_any, mut pair) = (false, Vec::new());
        let compares = ask.first == Some(2) && (self.names_items() || !self.clues.is_empty());
        let give = &mut |solution: Solution| {
            has_any = true;
            pair.extend(compares.then(|| solution.clone()));
            each(Answer::Solution(solution))
        };
        match (ask.sample, ask.first) {
            (Some(how_many), _) => {
                self.sample(how_many, seed_or_fresh(ask.seed, control), control, give)?
            }
            (_, Some(how_many)) => self.first(how_many, control, give)?,
            _ => self.list(control, give)?,
        }
        if let [one, other] = &pair[..] {
            let cells = one.differences(other);
            let spelt = |cell: &[usize; 3]| self.board().spell(cell.map(|at| at as i32));
            let named = Vec::from_iter(cells.iter().take(MOST_CELLS_NAMED).map(spelt)).join(" ");
            let more = if cells.len() > MOST_CELLS_NAMED { " and more" } else { "" };
            control.note(format_args!("the two differ at the cells {named}{more}"));
        }
        if !has_any {
            control.note(format_args!("there is no {} to show", self.model.noun()));
        }
        self.model.remarks(control).map(drop)
    }

    fn show_counts(&self, control: &Control, each: &mut dyn FnMut(Answer) -> bool) -> Result<()> {
        let (rows, remarks) = (self.distribution(control)?, self.model.remarks(control)?);
        if let Some((extreme, _)) = self.optimum().filter(|_| rows.is_empty()) {
            let noun = self.model.noun();
            control.note(format_args!("there is no {noun}, so none has the {}", extreme.name()));
        }
        let mut lines =
            rows.into_iter().map(|(key, count)| self.line(&key, count, remarks.clone()));
        let of_probability = || self.is_probability().then(|| Box::new(self.clone()));
        lines.all(|line| each(Answer::Count(Line { of_probability: of_probability(), ..line })));
        Ok(())
    }

    /// `key` is that of a row of [`Question::distribution`].
    fn line(&self, key: &[i64], count: Number, mut remarks: Map<String, Value>) -> Line {
        let (optimum, by) = key.split_at(key.len() - self.settings.by.len());
        let modulus = self.settings.modulus.map(|modulus| modulus.to_string().into());
        remarks.extend(modulus.map(|modulus| ("modulus".into(), modulus)));
        Line {
            index: None,
            variables: Vec::new(),
            optimum: self.optimum().map(|(extreme, _)| (extreme.name(), optimum[0])),
            by: self.settings.by.iter().cloned().zip(by.to_vec()).collect(),
            count,
            remarks,
            of_probability: None,
        }
    }
}

impl Ask {
    pub(crate) fn shows_marginals(&self) -> bool {
        self.marginals.as_ref().is_some_and(|shown| *shown != Shown::Usual(false))
    }

    pub(super) fn kind_of_marginals(&self) -> Option<&str> {
        if let Some(Shown::Kind(kind)) = &self.marginals { Some(kind) } else { None }
    }

    pub(crate) fn shows_solutions(&self) -> bool {
        self.list || self.first.is_some() || self.sample.is_some()
    }
}
