//! One question on a whole family of boards: tables, recurrences and growth.

use std::ops::RangeInclusive;

use dashu_int::IBig;

use super::count::{answer, rows};
use super::model::{Need, Request};
use super::{Along, LONGEST_STEP, Question, Setting, clash};
use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::hint::hint;
use crate::frontier::{Checkpoint, Lengths};
use crate::grid::{Board, Family, Side};
use crate::recurrence::{Rational, Recurrence};

/// Takes the values of the variables, the statistics as in [`Question::distribution`], and the
/// count. Returns whether to go on.
type Line<'a> = &'a mut dyn FnMut(&[u64], &[u64], Rational) -> bool;

/// A recurrence, and the side whose variable is its index.
pub(crate) struct Derived {
    pub(crate) recurrence: Recurrence,
    #[cfg(feature = "cli")]
    pub(crate) side: Side,
    /// The cells of one row, unless a negative weight leaves the terms without a growth.
    #[cfg(feature = "cli")]
    pub(crate) row_cells: Option<u64>,
}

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
        mut each: impl FnMut(&[u64], &[u64], Rational) -> bool,
    ) -> Result<()> {
        self.tabulate(family, ranges, "rows", control, |table| {
            let mut values: Vec<u64> = ranges.iter().map(|(_, range)| *range.start()).collect();
            while table.row(&mut values, &mut each)? {
                // Like an odometer, whose last wheel has just gone round.
                let can_turn = |&wheel: &usize| values[wheel] < *ranges[wheel].1.end();
                let Some(wheel) = (0..ranges.len() - 1).rfind(can_turn) else { break };
                values[wheel] += 1;
                (wheel + 1..ranges.len())
                    .for_each(|later| values[later] = *ranges[later].1.start());
            }
            Ok(())
        })
    }

    /// As [`Question::table`] for two variables, in the order T(1,1), T(1,2), T(2,1), T(1,3), … over
    /// the whole antidiagonals that fit the ranges.
    pub fn antidiagonals(
        &self,
        family: &Family,
        ranges: &[(char, RangeInclusive<u64>)],
        control: &Control,
        mut each: impl FnMut(&[u64], &[u64], Rational) -> bool,
    ) -> Result<()> {
        self.refuse("{antidiagonals}", &[Setting::By])?;
        let [(_, down), (_, across)] = ranges else {
            return Err(clash("{antidiagonals}", "a {for} without exactly two variables"));
        };
        self.tabulate(family, ranges, "antidiagonals", control, |table| {
            for diagonal in 0..=(down.end() - down.start()).min(across.end() - across.start()) {
                for row in 0..=diagonal {
                    if !table
                        .entry(&[down.start() + row, across.start() + diagonal - row], &mut each)?
                    {
                        return Ok(());
                    }
                }
            }
            Ok(())
        })
    }

    fn tabulate(
        &self,
        family: &Family,
        ranges: &[(char, RangeInclusive<u64>)],
        order: &str,
        control: &Control,
        fill: impl FnOnce(&mut Table) -> Result<()>,
    ) -> Result<()> {
        let [mut given, mut needed] =
            [ranges.iter().map(|(name, _)| *name).collect(), family.variables()];
        [&mut given, &mut needed].into_iter().for_each(|names| names.sort_unstable());
        if given != needed || ranges.iter().any(|(_, range)| range.is_empty()) {
            let example =
                Vec::from_iter(needed.iter().map(|name| format!("{name}=1..5"))).join(",");
            let cause = hint!(
                "the board {} needs one rising range for each variable, as in {for=}",
                family,
                example
            );
            return Err(Error::with_options(ErrorKind::Input, cause));
        }
        let request = self.request(Need::Count, control)?;
        // The reason for each zero would be noise in a table.
        let quiet = Request { control: control.clone().on_note(|_| {}), ..request.clone() };
        let describe = || {
            let last = Vec::from_iter(ranges.iter().map(|(name, range)| (*name, *range.end())));
            let model = self.model.on(family.board(self.model.board(), &last)?);
            Ok(format!("{family} {ranges:?} by {order} to {}", model.description(&request)?))
        };
        self.with_checkpoint(describe, &request, |checkpoint| {
            fill(&mut Table { question: self, family, ranges, request: &quiet, checkpoint })
        })
    }

    /// The shortest recurrence of the counts on a rectangle or box with one side in a variable,
    /// proved. Term n is the count at n.
    ///
    /// ```
    /// use gridcount::{Control, Family, Pieces, Problem, Tilings};
    ///
    /// let family = Family::parse("2xn")?;
    /// let colours = Tilings::new(family.example()?, Pieces::parse("domino")?).ask().weight("domino", 2);
    /// assert_eq!(colours.recurrence(&family, &Control::new())?.to_string(), "a(n) = 2*a(n-1) + 4*a(n-2)");
    /// assert_eq!(colours.growth(&family, &Control::new())?, "3.236067977499");
    /// assert!(colours.recurrence(&Family::parse("nxn")?, &Control::new()).is_err());
    /// # Ok::<(), gridcount::Error>(())
    /// ```
    pub fn recurrence(&self, family: &Family, control: &Control) -> Result<Recurrence> {
        Ok(self.derive(family, control)?.recurrence)
    }

    pub(crate) fn derive(&self, family: &Family, control: &Control) -> Result<Derived> {
        let (along, side, lengths) = self.along("{recurrence}", family, control)?;
        let offset = i64::try_from(side.least_value())
            .map_err(|_| Error::limit("the first index is past 2^63"))?;
        Ok(Derived {
            recurrence: along.recurrence(lengths)?.with_offset(offset),
            #[cfg(feature = "cli")]
            side,
            #[cfg(feature = "cli")]
            row_cells: along.row_cells(),
        })
    }

    /// The factor by which those counts grow for each step of the variable in the long run. It is
    /// cut to twelve decimals, the last within one.
    pub fn growth(&self, family: &Family, control: &Control) -> Result<String> {
        let (along, _, lengths) = self.along("{growth}", family, control)?;
        along.growth(lengths)
    }

    fn along(
        &self,
        option: &'static str,
        family: &Family,
        control: &Control,
    ) -> Result<(Along, Side, Lengths)> {
        use Setting::{By, Checkpoint, Classes, Modulus, Optimum, Scratch};
        self.refuse(option, &[Modulus, Optimum, By, Checkpoint, Scratch, Classes])?;
        let variables = family.variables();
        let Some((axis, side)) = family.only_side_in(variables[0]).filter(|_| variables.len() == 1)
        else {
            return Err(clash(option, hint!("the board {}, whose rows do not repeat,", family))
                .hint("put just one side in n"));
        };
        let board = family.board(self.model.board(), &[(variables[0], side.least_value())])?;
        if board.wraps[axis] {
            return Err(clash(option, "a {wrap} of the side in n"));
        }
        if board.size[axis].max(side.factor) > LONGEST_STEP {
            return Err(Error::limit(format!(
                "the limit on a step, and on the first length, is {LONGEST_STEP} rows"
            )));
        }
        let lengths = Lengths { first: board.size[axis], step: side.factor };
        Ok((Along::new(self, &board, axis, control)?, side, lengths))
    }
}

struct Table<'a> {
    question: &'a Question,
    family: &'a Family,
    ranges: &'a [(char, RangeInclusive<u64>)],
    request: &'a Request,
    checkpoint: &'a mut Option<Checkpoint>,
}

impl Table<'_> {
    fn board(&self, values: &[u64]) -> Result<Board> {
        let named =
            Vec::from_iter(self.ranges.iter().map(|(name, _)| *name).zip(values.iter().copied()));
        self.family.board(self.question.model.board(), &named)
    }

    /// Counts one board. Returns whether to go on.
    fn entry(&mut self, values: &[u64], each: Line) -> Result<bool> {
        self.request.control.proceed()?;
        let answer =
            answer(&*self.question.model.on(self.board(values)?), self.request, self.checkpoint)?;
        Ok(rows(answer).into_iter().all(|(statistics, count)| each(values, &statistics, count)))
    }

    /// Runs the last variable through its range, by one sweep where it only lengthens the board.
    fn row(&mut self, values: &mut [u64], each: Line) -> Result<bool> {
        let (last, (name, range)) = (values.len() - 1, &self.ranges[values.len() - 1]);
        let (board, Request { measure, control, .. }) = (self.board(values)?, self.request);
        let is_one_sum = measure.by.is_empty()
            && measure.optimum.is_none()
            && self.question.model.classes().is_none();
        // A checkpoint saves whole boards, and where the rows do not repeat each is counted alone.
        if let Some((axis, side)) =
            self.family.only_side_in(*name).filter(|&(axis, _)| !board.wraps[axis])
            && is_one_sum
            && self.checkpoint.is_none()
            && let Ok(along) = Along::new(self.question, &board, axis, control)
        {
            // What is wrong with the first board or the last would go unseen in a strip.
            self.question.model.on(board.clone()).task(self.request)?;
            side.at(*range.end())?;
            let (mut indices, mut goes_on) = (range.clone(), true);
            let line = |term: IBig| {
                values[last] = indices.next().expect("there is an index for each term");
                goes_on = each(values, &[], Rational::integer(term));
                Ok(goes_on)
            };
            let how_many = (range.end() - range.start()).saturating_add(1);
            along.terms(Lengths { first: board.size[axis], step: side.factor }, how_many, line)?;
            return Ok(goes_on);
        }
        for value in range.clone() {
            values[last] = value;
            if !self.entry(values, each)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
