//! Coordinates in parentheses, such as `(0, 0), (0, 1)`, with or without brackets around the list.

use super::{Drawing, Reader};
use crate::base::error::{Error, Result};
use crate::base::text::{Line, describe};

const OPENING: [char; 3] = ['[', '{', '('];
const CLOSING: [char; 3] = [']', '}', ')'];

/// Judged by the last line with a digit, so that a title is reported where it stands.
pub(crate) fn matches(lines: &[Line], reader: Reader) -> bool {
    let last = lines.iter().rfind(|(_, text)| {
        !text.trim_matches(|mark| is_between(mark) || CLOSING.contains(&mark)).is_empty()
    });
    last.is_some_and(|(_, text)| has_pair(text)) && !reader.cell_marks.unwrap_or("").contains('(')
}

/// Whether a line belongs to a list, and so is no name.
pub(crate) fn is_part_of_list(text: &str) -> bool {
    has_pair(text) || text.trim_matches(OPENING).trim().is_empty()
}

fn has_pair(text: &str) -> bool {
    text.split('(').skip(1).any(|rest| {
        rest.split_once(',').is_some_and(|(first, _)| first.trim().parse::<i64>().is_ok())
    })
}

fn is_between(mark: char) -> bool {
    mark.is_whitespace() || matches!(mark, ',' | ';' | '"')
}

pub(super) fn read(lines: &[Line], reader: Reader) -> Result<Drawing> {
    let most = lines.iter().map(|(_, text)| text.matches('(').count()).sum();
    let mut scanner = Scanner {
        lines: lines.iter(),
        line: lines[0],
        rest: "",
        has_started: false,
        has_ended: false,
    };
    reader.list(most, lines[0].0, std::iter::from_fn(|| scanner.next_position().transpose()))
}

struct Scanner<'a> {
    lines: std::slice::Iter<'a, Line<'a>>,
    line: Line<'a>,
    /// What is still to read of `line`.
    rest: &'a str,
    has_started: bool,
    has_ended: bool,
}

impl Scanner<'_> {
    fn next_position(&mut self) -> Result<Option<Vec<i64>>> {
        loop {
            self.rest = self.rest.trim_start_matches(is_between);
            let mut characters = self.rest.chars();
            let Some(mark) = characters.next() else {
                let Some(&line) = self.lines.next() else { return Ok(None) };
                (self.line, self.rest) = (line, line.1);
                continue;
            };
            let after = characters.as_str();
            let refuse = |cause: &str| Err(Error::input(cause).at_part(self.line, self.rest));
            let opens_pair = mark == '(' && after.trim_start().starts_with(|next| next != '(');
            if self.has_ended {
                return refuse(
                    "this follows the end of the list; pieces need a blank line between them",
                );
            } else if opens_pair {
                let Some((inside, rest)) = after.split_once(')') else {
                    return refuse("this parenthesis is not closed on its line");
                };
                (self.rest, self.has_started) = (rest, true);
                // A fourth number is enough for the list to be refused.
                return inside
                    .split(',')
                    .take(4)
                    .map(|field| coordinate(field, self.line))
                    .collect::<Result<_>>()
                    .map(Some);
            } else if CLOSING.contains(&mark) {
                self.has_ended = true;
            } else if self.has_started || !OPENING.contains(&mark) {
                return refuse(&format!(
                    "{} has no place in a list such as (0, 0), (0, 1); remove any title",
                    describe(mark)
                ));
            }
            (self.rest, self.has_started) = (after, true);
        }
    }
}

/// `field` is a part of `line`.
fn coordinate(field: &str, line: Line) -> Result<i64> {
    field
        .trim()
        .parse()
        .map_err(|_| Error::input("a coordinate must be a whole number").at_part(line, field))
}
