//! One question on a whole family of boards: a table of counts.

use std::ops::RangeInclusive;

use super::count::answer;
use super::estimate::Estimator;
use super::method::{Method, suits_a_strip};
use super::model::{Need, Request};
use super::options::Span;
use super::{Along, Question, clash};
use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::hint::hint;
use crate::frontier::{Checkpoint, Distribution, Lengths};
use crate::grid::{Board, Family};
use crate::number::Number;

/// Takes the values of the variables, the statistics as in [`Question::distribution`], and the
/// count. Returns whether to go on.
type Each<'a> = &'a mut dyn FnMut(&[u64], &[i64], Number) -> bool;

impl Question {
    /// Asks the question on the boards of a family instead of the problem's own, whose wrapping they
    /// take. `each` gets every line as soon as it is known: the values of the variables, the
    /// statistics as in [`Question::distribution`], and the count. The last range runs fastest.
    ///
    /// ```
    /// use gridcount::{Control, Family, Pieces, Problem, Tilings};
    ///
    /// let family = Family::parse("2nx2n")?;
    /// let dominoes = Tilings::new(family.example()?, Pieces::parse("domino")?);
    /// let mut lines = Vec::new();
    /// dominoes.ask().table(&family, &[('n', 1..=3)], &Control::new(), |n, _, count| {
    ///     lines.push(format!("{} {count}", n[0]));
    ///     true
    /// })?;
    /// assert_eq!(lines, ["1 2", "2 36", "3 6728"]);
    /// # Ok::<(), gridcount::Error>(())
    /// ```
    pub fn table(
        &self,
        family: &Family,
        ranges: &[(char, RangeInclusive<u64>)],
        control: &Control,
        mut each: impl FnMut(&[u64], &[i64], Number) -> bool,
    ) -> Result<()> {
        self.tabulate(family, &spans(ranges), false, control, &mut each)
    }

    /// As [`Question::table`] for two variables, in the order T(1,1), T(1,2), T(2,1), T(1,3), … over
    /// the whole antidiagonals that fit the ranges.
    pub fn antidiagonals(
        &self,
        family: &Family,
        ranges: &[(char, RangeInclusive<u64>)],
        control: &Control,
        mut each: impl FnMut(&[u64], &[i64], Number) -> bool,
    ) -> Result<()> {
        self.check("{antidiagonals}")?;
        self.tabulate(family, &spans(ranges), true, control, &mut each)
    }

    pub(super) fn tabulate(
        &self,
        family: &Family,
        spans: &[Span],
        by_antidiagonals: bool,
        control: &Control,
        each: Each,
    ) -> Result<()> {
        if by_antidiagonals && spans.len() != 2 {
            return Err(clash("{antidiagonals}", "a {for} without exactly two variables"));
        }
        require_spans(family, spans)?;
        let question = &self.over(family);
        let request = question.request(Need::Count, "{for}", control)?;
        let saved = Some((family, spans, by_antidiagonals));
        question.with_checkpoint(saved, &request, |request, checkpoint| {
            // The reason for each zero would be noise in a table.
            let request = &Request { control: control.clone().on_note(|_| {}), ..request.clone() };
            let mut table = Table { question, family, spans, request, checkpoint };
            if by_antidiagonals { table.by_antidiagonals(each) } else { table.by_rows(each) }
        })
    }

    pub(super) fn estimate_table(
        &self,
        family: &Family,
        spans: &[Span],
        estimator: &mut Estimator,
    ) -> Result<()> {
        require_spans(family, spans)?;
        let request =
            &self.request(Need::Count, "{for}", &estimator.control.clone().on_note(|_| {}))?;
        let table = Table { question: self, family, spans, request, checkpoint: &mut None };
        table.estimate(&mut Vec::from_iter(spans.iter().map(|span| span.first)), 0, estimator)
    }

    pub(super) fn over(&self, family: &Family) -> Self {
        Self { family: Some(family.clone()), ..self.clone() }
    }
}

fn require_spans(family: &Family, spans: &[Span]) -> Result<()> {
    let [mut given, mut needed] =
        [spans.iter().map(|span| span.variable).collect(), family.variables()];
    [&mut given, &mut needed].into_iter().for_each(|names| names.sort_unstable());
    if given != needed || spans.iter().any(|span| span.first > span.last || span.step == 0) {
        let example = Vec::from_iter(needed.iter().map(|name| format!("{name}=1..5"))).join(",");
        let cause = hint!(
            "the board {} needs one rising range for each variable, as in {for=}",
            family,
            example
        );
        return Err(Error::with_options(ErrorKind::Input, cause));
    }
    Ok(())
}

fn spans(ranges: &[(char, RangeInclusive<u64>)]) -> Vec<Span> {
    ranges.iter().map(|(variable, range)| Span::new(*variable, range)).collect()
}

struct Table<'a> {
    question: &'a Question,
    family: &'a Family,
    spans: &'a [Span],
    request: &'a Request,
    checkpoint: &'a mut Option<Checkpoint>,
}

impl Table<'_> {
    fn by_rows(&mut self, each: Each) -> Result<()> {
        let spans = self.spans;
        let mut values = Vec::from_iter(spans.iter().map(|span| span.first));
        while self.row(&mut values, each)? {
            // Like an odometer, whose last wheel has just gone round.
            let can_turn = |&wheel: &usize| spans[wheel].last - values[wheel] >= spans[wheel].step;
            let Some(wheel) = (0..spans.len() - 1).rfind(can_turn) else { break };
            values[wheel] += spans[wheel].step;
            (wheel + 1..spans.len()).for_each(|later| values[later] = spans[later].first);
        }
        Ok(())
    }

    fn by_antidiagonals(&mut self, each: Each) -> Result<()> {
        let (down, across) = (self.spans[0], self.spans[1]);
        for diagonal in 0..=down.steps().min(across.steps()) {
            for row in 0..=diagonal {
                if !self.entry(&[down.at(row), across.at(diagonal - row)], each)? {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn board(&self, values: &[u64]) -> Result<Board> {
        let named = self.spans.iter().map(|span| span.variable).zip(values.iter().copied());
        self.family.board(self.question.board(), &Vec::from_iter(named))
    }

    /// Counts one board. Returns whether to go on.
    fn entry(&mut self, values: &[u64], each: Each) -> Result<bool> {
        self.request.control.proceed()?;
        let model = self.question.model.on(self.board(values)?);
        self.question.facts(&*model).refuse_clashes()?;
        let answer = answer(&*model, self.request, self.checkpoint)?;
        Ok(answer.into_iter().all(|(statistics, count)| each(values, &statistics, count)))
    }

    /// Runs the last variable through its span. Returns whether to go on.
    fn row(&mut self, values: &mut [u64], each: Each) -> Result<bool> {
        let (last, span) = (values.len() - 1, self.spans[values.len() - 1]);
        let mut later = (0..=span.steps()).map(|index| span.at(index));
        if let Some((along, lengths)) = self.along(values)? {
            let mut goes_on = true;
            let line = |answer: Distribution| {
                values[last] = later.next().expect("there is a value for each term");
                goes_on = answer.into_iter().all(|(optimum, count)| each(values, &optimum, count));
                Ok(goes_on)
            };
            along.terms(lengths, span.steps().saturating_add(1), line)?;
            return Ok(goes_on);
        }
        for value in later {
            values[last] = value;
            if !self.entry(values, each)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The row that starts with these values as a strip, if its last variable only lengthens the board.
    fn along(&self, values: &[u64]) -> Result<Option<(Along, Lengths)>> {
        let (board, span) = (self.board(values)?, self.spans[values.len() - 1]);
        let Request { measure, control, method, .. } = self.request;
        let is_swept = method.is_none_or(|method| method == Method::Sweep);
        let is_one_row = suits_a_strip(measure)
            && (measure.optimum.is_none() || is_swept)
            && !self.question.model.has_classes();
        // A checkpoint saves whole boards, and where the rows do not repeat each is counted alone.
        if let Some((axis, side)) =
            self.family.only_side_in(span.variable).filter(|&(axis, _)| !board.wraps[axis])
            && is_one_row
            && self.checkpoint.is_none()
            && let Ok(along) = Along::new(self.question, &board, axis, control)
        {
            // What is wrong with the first board or the last would go unseen in a strip.
            self.question.model.on(board.clone()).task(self.request)?;
            side.at(span.last)?;
            let step = side.factor.saturating_mul(span.step);
            return Ok(Some((along, Lengths { first: board.size[axis], step })));
        }
        Ok(None)
    }

    /// Adds the lines in which the variables before this `wheel` have their values.
    fn estimate(&self, values: &mut [u64], wheel: usize, estimator: &mut Estimator) -> Result<()> {
        let Some(&span) = self.spans.get(wheel) else {
            let model = self.question.model.on(self.board(values)?);
            self.question.facts(&*model).refuse_clashes()?;
            return estimator.add_count(&*model, self.request);
        };
        let mut alone = span.steps().saturating_add(1);
        values[wheel] = span.first;
        if wheel + 1 == values.len()
            && let Some((along, lengths)) = self.along(values)?
        {
            alone = along.estimate(lengths, alone, estimator)?;
        }
        estimator.add_lines(alone, &mut |index, estimator| {
            values[wheel] = span.at(index);
            self.estimate(values, wheel + 1, estimator)
        })
    }
}
