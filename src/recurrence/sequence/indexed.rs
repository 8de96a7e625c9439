//! Terms that come with their indices, which must rise evenly.

use super::Sequence;
use super::line::Line;
use crate::base::error::Result;
use crate::recurrence::{Rational, check_length};

#[derive(Default)]
pub(super) struct Indexed {
    terms: Vec<Rational>,
    first: i64,
    /// Set by the second index.
    step: Option<i64>,
}

impl Indexed {
    /// `place` is where the index stands in the line, and `value` is a part of the line too.
    /// `advice` is for an index out of turn.
    pub(super) fn push(
        &mut self,
        line: &Line,
        (place, index): (&str, i64),
        value: &str,
        advice: &str,
    ) -> Result<()> {
        match self.terms.len() {
            0 => self.first = index,
            1 => self.step = index.checked_sub(self.first).filter(|&step| step > 0),
            _ => {}
        }
        let expected =
            i128::from(self.first) + self.terms.len() as i128 * i128::from(self.step.unwrap_or(1));
        if i128::from(index) != expected {
            return Err(line.error(
                place,
                format!("expected index {expected}, as the indices must rise evenly; {advice}"),
            ));
        }
        if value.is_empty() {
            return Err(line.error(place, format!("index {index} has no value")));
        }
        self.terms.push(line.term(value)?);
        check_length(self.terms.len())
    }

    pub(super) fn finish(self) -> Sequence {
        let step = self.step.unwrap_or(1);
        Sequence {
            terms: self.terms,
            offset: self.first.div_euclid(step),
            step: step as u64,
            remainder: self.first.rem_euclid(step) as u64,
        }
    }
}
