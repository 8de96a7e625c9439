//! The strict reading of an input: the statement's limits, and white space to the byte.
//!
//! It shares nothing with the readers of `solve`, whose job is to forgive.

use std::io::Read;
use std::ops::RangeInclusive;

use super::Exercise;
use crate::base::error::Result;
use crate::base::text::describe;

/// Four times the longest valid input, so a longer file breaks a rule within this many bytes.
const LONGEST_READ: u64 = 1 << 20;

/// The first rule that a text breaks. Lines and columns count from 1.
#[derive(Debug)]
pub(crate) struct Violation {
    pub(crate) line: usize,
    pub(crate) column: usize,
    pub(crate) rule: String,
}

pub(super) type Checked<T = ()> = std::result::Result<T, Violation>;

pub(crate) fn validate<E: Exercise>(file: &mut dyn Read) -> Result<Option<Violation>> {
    let mut bytes = Vec::new();
    file.take(LONGEST_READ).read_to_end(&mut bytes)?;
    let text = String::from_utf8_lossy(&bytes);
    let mut scanner = Scanner { text: &text, at: 0 };
    Ok(E::validate(&mut scanner).and_then(|()| scanner.end_of_file()).err())
}

/// Takes a text from its start, and passes over nothing.
pub(crate) struct Scanner<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Scanner<'a> {
    /// A whole number without a sign or leading zeros.
    pub(super) fn number(&mut self, name: &str, limits: RangeInclusive<usize>) -> Checked<usize> {
        let digits = self.run_of("0123456789");
        if digits.is_empty() {
            return Err(self.expected(&format!("the number {name}")));
        }
        if digits.len() > 1 && digits.starts_with('0') {
            return Err(self.violation(format!("{name} must have no leading zero")));
        }
        let number = self.within(name, digits.parse().unwrap_or(usize::MAX), limits)?;
        self.at += digits.len();
        Ok(number)
    }

    /// A row of cells, each a letter of `alphabet`, which `closer` must follow. Returns its length.
    pub(super) fn row(
        &mut self,
        alphabet: &str,
        lengths: RangeInclusive<usize>,
        closer: char,
    ) -> Checked<usize> {
        let (start, length) = (self.at, self.run_of(alphabet).len());
        self.at += length;
        if length < *lengths.end() && !self.rest().starts_with(closer) {
            return Err(self.expected(&format!("a cell, one of {alphabet:?}")));
        }
        self.at = start;
        self.within("the length of a row", length, lengths)?;
        self.at += length;
        self.symbol(closer).map(|()| length)
    }

    pub(super) fn symbol(&mut self, wanted: char) -> Checked {
        if self.takes(wanted) { Ok(()) } else { Err(self.expected(&named(Some(wanted)))) }
    }

    /// Takes a character if it comes next.
    pub(super) fn takes(&mut self, wanted: char) -> bool {
        let is_next = self.rest().starts_with(wanted);
        self.at += if is_next { wanted.len_utf8() } else { 0 };
        is_next
    }

    pub(super) fn within(
        &self,
        name: &str,
        value: usize,
        limits: RangeInclusive<usize>,
    ) -> Checked<usize> {
        match limits.into_inner() {
            (least, most) if (least..=most).contains(&value) => Ok(value),
            (least, most) if least == most => {
                Err(self.violation(format!("{name} must be {most}, not {value}")))
            }
            (least, most) => Err(self.violation(format!("{name} must be from {least} to {most}"))),
        }
    }

    fn end_of_file(&self) -> Checked {
        if self.rest().is_empty() { Ok(()) } else { Err(self.expected(&named(None))) }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn run_of(&self, alphabet: &str) -> &'a str {
        self.rest().split(|letter| !alphabet.contains(letter)).next().unwrap_or_default()
    }

    fn expected(&self, wanted: &str) -> Violation {
        self.violation(format!(
            "expected {wanted}, but found {}",
            named(self.rest().chars().next())
        ))
    }

    /// All that was taken is ASCII, so its bytes count the columns.
    fn violation(&self, rule: String) -> Violation {
        let lines = self.text[..self.at].split('\n');
        let column = 1 + lines.clone().next_back().map_or(0, str::len);
        Violation { line: lines.count(), column, rule }
    }
}

fn named(character: Option<char>) -> String {
    match character {
        None => "the end of the file".into(),
        Some('\n') => "a line feed".into(),
        Some('\r') => "a carriage return (lines end in a line feed alone)".into(),
        Some(' ') => "a space".into(),
        Some('\t') => "a tab".into(),
        Some('\u{feff}') => "a byte-order mark".into(),
        Some(other) => describe(other),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::control::Control;
    use crate::judge::{Covering, Cutting, Escape};

    fn violation<E: Exercise>(text: &str) -> Option<String> {
        let found = validate::<E>(&mut text.as_bytes()).unwrap();
        found.map(|Violation { line, column, rule }| format!("{line}:{column} {rule}"))
    }

    /// A text is valid if the kind reader takes it, within the limits, and writes it back the same.
    fn agrees_with_writing_back<E: Exercise>(valid: &str) {
        assert_eq!(violation::<E>(valid), None);
        let control = Control::new();
        for at in 0..=valid.len() {
            for new in ["", " ", "\n", "\r", "0", "4", "+", "A", "a", ".", "U", "\"", ",", "]", "é"]
            {
                for end in [at, valid.len().min(at + 1), valid.len()] {
                    let text = format!("{}{new}{}", &valid[..at], &valid[end..]);
                    let is_valid = E::read(&mut text.as_bytes(), &control)
                        .is_ok_and(|input| input.is_within_limits() && input.to_string() == text);
                    assert_eq!(violation::<E>(&text).is_none(), is_valid, "{text:?}");
                }
            }
        }
    }

    #[test]
    fn every_small_edit_is_judged_as_writing_back_judges_it() {
        agrees_with_writing_back::<Escape>("3 4\nRRDD\nRRDR\nDULU\n");
        agrees_with_writing_back::<Cutting>("[\"A.\",\"AA\"]\n1\n");
        agrees_with_writing_back::<Covering>("100\n");
    }

    #[test]
    fn the_line_and_the_rule_are_named_on_both_sides_of_each_limit() {
        let maze = |rows, columns| {
            let row = "U".repeat(columns) + "\n";
            violation::<Escape>(&format!("{rows} {columns}\n{}", row.repeat(rows)))
        };
        let pizza = |rows, columns, pieces: u8| {
            let rows = vec![format!("{:?}", "A".repeat(columns)); rows].join(",");
            violation::<Cutting>(&format!("[{rows}]\n{pieces}\n"))
        };
        let (board, arrows) = (violation::<Covering>, violation::<Escape>);
        let valid =
            [maze(3, 3), maze(500, 500), pizza(1, 1, 1), pizza(50, 50, 10), board("1000\n")];
        assert!(valid.iter().all(Option::is_none), "{valid:?}");
        for (found, start) in [
            (maze(2, 3), "1:1 N must be from 3 to 500"),
            (maze(3, 501), "1:3 M must be from 3 to 500"),
            (arrows("3 3\nUUU\nUU\nUUU\n"), "3:1 the length of a row must be 3, not 2"),
            (arrows("3 3\nUUU\nUuU\nUUU\n"), "3:2 expected a cell, one of \"URDL\", but found"),
            (arrows("3 3\nUUU\nUUU \nUUU\n"), "3:4 expected a line feed, but found a space"),
            (pizza(51, 1, 1), "1:202 the number of rows must be from 1 to 50"),
            (pizza(1, 51, 1), "1:3 the length of a row must be from 1 to 50"),
            (pizza(1, 0, 1), "1:3 the length of a row"),
            (pizza(1, 1, 0), "2:1 k must be from 1 to 10"),
            (pizza(1, 1, 11), "2:1 k must be"),
            (board("0\n"), "1:1 n must be from 1 to 1000"),
            (board("1001\n"), "1:1 n must be"),
            (board(&"9".repeat(2 << 20)), "1:1 n must be"),
            (board("07\n"), "1:1 n must have no leading zero"),
            (board("7\r\n"), "1:2 expected a line feed, but found a carriage return"),
            (board("\u{feff}7\n"), "1:1 expected the number n, but found a byte-order mark"),
            (board("7\n\n"), "2:1 expected the end of the file, but found a line feed"),
        ] {
            assert!(found.as_ref().is_some_and(|found| found.starts_with(start)), "{found:?}");
        }
    }
}
