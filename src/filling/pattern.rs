//! Forbidden patterns, such as `1./.1`.

use std::collections::BTreeSet;

use super::window::MOST_REACH;
use crate::base::error::{Error, Result};
use crate::base::text::{describe, numbered_lines};
use crate::grid::{Cell, Lattice, Orientation, Turn};

/// Digits at offsets from the first of them, in reading order. Dots leave no trace.
#[derive(Clone, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub(super) struct Pattern(pub(super) Vec<(Cell, u8)>);

impl Pattern {
    /// Rows end at `/` or at the end of a line, and blanks around them do not count.
    pub(super) fn parse(text: &str) -> Result<Self> {
        let fault = |cause: String| Error::input(format!("the pattern {text:?} {cause}"));
        let lines = numbered_lines(text).map(|(_, line)| line.trim());
        let lines: Vec<&str> = lines.collect();
        let joined = lines.join("/");
        // Blank lines before and after are no rows, but a stray `/` is.
        let before = lines.iter().take_while(|line| line.is_empty()).count();
        let after = lines.iter().rev().take_while(|line| line.is_empty()).count();
        if before == lines.len() {
            return Err(Error::input("a pattern is empty; write one such as 101 or 1./.1"));
        }
        let rows: Vec<&str> =
            joined[before..joined.len() - after].split('/').map(str::trim).collect();
        let mut marks = rows.iter().flat_map(|row| row.chars());
        if let Some(mark) = marks.find(|mark| !matches!(mark, '0'..='9' | '.')) {
            return Err(fault(format!(
                "has {}; a pattern is digits, with . for any cell and / between rows",
                describe(mark)
            )));
        }
        let width = rows[0].len();
        if let Some(row) = rows.iter().position(|row| row.len() != width) {
            return Err(fault(format!(
                "is ragged: row 1 has length {width}, and row {} has length {}; fill rows up with .",
                row + 1,
                rows[row].len()
            )));
        }
        if rows.len().max(width) as u64 > MOST_REACH {
            return Err(Error::limit(format!(
                "a pattern of {}×{width} is past the limit of {MOST_REACH} rows and columns",
                rows.len()
            )));
        }
        let mut digits = Vec::new();
        for (row, marks) in (0..).zip(rows) {
            let marks = (0..).zip(marks.bytes()).filter(|&(_, mark)| mark != b'.');
            digits.extend(marks.map(|(column, digit)| ([row, column, 0], digit - b'0')));
        }
        if digits.is_empty() {
            return Err(fault("has no digit".into()));
        }
        Ok(Self::new(digits))
    }

    fn new(mut digits: Vec<(Cell, u8)>) -> Self {
        digits.sort_unstable();
        let first = digits[0].0;
        let moved =
            |(cell, digit): (Cell, u8)| ([0, 1, 2].map(|axis| cell[axis] - first[axis]), digit);
        Self(digits.into_iter().map(moved).collect())
    }

    /// Its different positions.
    pub(super) fn oriented(&self, orientation: Orientation) -> BTreeSet<Self> {
        let turned = |turn: Turn| {
            Self::new(self.0.iter().map(|&(cell, digit)| (turn.apply(cell), digit)).collect())
        };
        orientation.turns(Lattice::Square, false).into_iter().map(turned).collect()
    }

    pub(super) fn renamed(&self, rename: impl Fn(u8) -> u8) -> Self {
        Self(self.0.iter().map(|&(cell, digit)| (cell, rename(digit))).collect())
    }

    /// Whether `part` occurs wherever this pattern does.
    pub(super) fn contains(&self, part: &Self) -> bool {
        self.0.iter().any(|(start, _)| {
            part.0.iter().all(|&(offset, digit)| {
                let cell = [0, 1, 2].map(|axis| start[axis] + offset[axis]);
                self.0.binary_search(&(cell, digit)).is_ok()
            })
        })
    }
}
