//! Terms as people keep them: an OEIS b-file of `n a(n)` lines, or a list.

use std::io::Read;

use super::{Rational, check_length};
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::memory::Reservation;
use crate::base::text;

const MOST_BYTES: u64 = 1 << 30;

const OPENING: [char; 3] = ['[', '(', '{'];
const CLOSING: [char; 3] = [']', ')', '}'];

/// Consecutive terms, and the index of the first.
///
/// ```
/// use gridcount::{Control, Sequence};
///
/// let sequence = Sequence::read("# squares\n1 1\n2 4\n3 9\n".as_bytes(), &Control::new())?;
/// assert_eq!(sequence, Sequence::new([1, 4, 9]).with_offset(1));
/// # Ok::<(), gridcount::Error>(())
/// ```
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Sequence {
    terms: Vec<Rational>,
    offset: i64,
}

impl Sequence {
    /// These terms, from a(0).
    pub fn new(terms: impl IntoIterator<Item = impl Into<Rational>>) -> Self {
        Self { terms: terms.into_iter().map(Into::into).collect(), offset: 0 }
    }

    /// Gives the first term this index.
    #[must_use]
    pub fn with_offset(self, offset: i64) -> Self {
        Self { offset, ..self }
    }

    /// The terms.
    pub fn terms(&self) -> &[Rational] {
        &self.terms
    }

    /// The index of the first term.
    pub fn offset(&self) -> i64 {
        self.offset
    }

    /// Reads a b-file, or terms separated by commas, semicolons or spaces, in brackets or not.
    ///
    /// # Errors
    ///
    /// The text has no terms, has something else among them, or is a b-file that skips an index.
    pub fn read(bytes: impl Read, control: &Control) -> Result<Self> {
        let (text, _memory) = read_text(bytes, control)?;
        let mut lines = Vec::new();
        for (number, line) in text::numbered_lines(&text) {
            let line = Line { number, text: without_comment(line) };
            if lines.is_empty() && line.is_title() {
                control.note(format_args!("line {number} is read as a title"));
            } else if line.fields().next().is_some() {
                lines.push(line);
            }
        }
        check_length(lines.len())?;
        let is_bracketed =
            text::numbered_lines(&text).any(|(_, line)| line.trim_start().starts_with(OPENING));
        let sequence = if !is_bracketed && is_table(&lines) {
            read_table(&lines)?
        } else {
            read_list(&lines)?
        };
        if sequence.terms.is_empty() {
            return Err(Error::input("there are no terms"));
        }
        Ok(sequence)
    }
}

/// A whole text, and the memory for it and for the numbers in it.
pub(super) fn read_text(bytes: impl Read, control: &Control) -> Result<(String, Reservation)> {
    let text = text::read_all(bytes, MOST_BYTES)?;
    let numbers =
        text.as_bytes().chunk_by(|left, right| left.is_ascii_digit() == right.is_ascii_digit());
    let bytes = 2 * text.len() + numbers.count() * size_of::<Rational>();
    Ok((text, control.reserve(bytes as u64, "the terms")?))
}

/// A spreadsheet's `#N/A` or `#REF!` is no comment: it stands where a term is missing.
fn without_comment(line: &str) -> &str {
    let is_error = |rest: &str| {
        ["N/A", "REF!", "NUM!", "VALUE!", "DIV/0!", "NAME?"]
            .iter()
            .any(|name| rest.starts_with(name))
    };
    line.split_once('#').filter(|(_, rest)| !is_error(rest)).map_or(line, |(before, _)| before)
}

/// A line without its comment.
struct Line<'a> {
    number: usize,
    text: &'a str,
}

impl<'a> Line<'a> {
    fn fields(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let separates = |mark: char| mark.is_whitespace() || matches!(mark, ',' | ';' | '"' | '\'');
        self.text.split(separates).filter(|field| !field.is_empty())
    }

    /// Words, such as `n,a(n)` or `A000045 Fibonacci`, with no number that might be a term.
    fn is_title(&self) -> bool {
        let has_word = self.fields().any(|field| field.starts_with(char::is_alphabetic));
        has_word
            && self.fields().all(|field| {
                field.starts_with(char::is_alphabetic) || !field.contains(char::is_numeric)
            })
            && !self.text.contains('=')
    }

    fn index(&self) -> Option<i64> {
        self.fields().next()?.replace('−', "-").parse().ok()
    }

    /// The text before and after `field`, which is a part of this line.
    fn around(&self, field: &str) -> (&'a str, &'a str) {
        let start = field.as_ptr().addr() - self.text.as_ptr().addr();
        (&self.text[..start], &self.text[start + field.len()..])
    }

    fn error(&self, field: &str, message: impl Into<String>) -> Error {
        Error::input(message).at(self.number, self.around(field).0.chars().count() + 1)
    }

    /// Only plain digits will do: a spreadsheet's `1.23457E+15` has lost some.
    fn term(&self, field: &str) -> Result<Rational> {
        let digits = field.strip_prefix(['-', '−', '+']).unwrap_or(field);
        if let Some(mark) = digits.chars().find(|mark| !matches!(mark, '0'..='9' | '/' | '_')) {
            let mark = text::describe(mark);
            return Err(
                self.error(field, format!("{mark} has no place in a term such as 12, -3 or 1/2"))
            );
        }
        if digits.len() == 3 && digits.starts_with('0') && !digits.contains('/') {
            return Err(self.error(field, THOUSANDS));
        }
        field.parse().map_err(|error: Error| self.error(field, error.to_string()))
    }

    /// In `987, 1,597` the second comma groups digits: it has no space, while other gaps have.
    /// In a column of terms, so does any comma before three digits.
    fn check_commas(&self, is_column: bool) -> Result<()> {
        let follows_gap = |field: &&str| {
            let before = self.around(field).0.trim_end().strip_suffix([',', ';']);
            before.is_some_and(|before| before.trim_end().ends_with([',', ';']))
        };
        if let Some(field) = self.fields().skip(1).find(follows_gap) {
            return Err(self.error(field, "a term is missing before this one"));
        }
        let gaps =
            || self.fields().skip(1).map(|field| (self.around(field).0.ends_with(','), field));
        let is_group = |field: &str| field.trim_end_matches(CLOSING).len() == 3;
        let mut tight = gaps().filter(|&(is_tight, _)| is_tight).map(|(_, field)| field).peekable();
        match tight.peek().copied() {
            Some(field)
                if tight.all(is_group) && (is_column || gaps().any(|(is_tight, _)| !is_tight)) =>
            {
                Err(self.error(field, THOUSANDS))
            }
            _ => Ok(()),
        }
    }
}

const THOUSANDS: &str = "this looks like a group of thousands; write each term without separators";

/// Lines that mostly count up in their first column are a table. So are lines that mostly hold two
/// numbers, unless a comma at the end shows that a list goes on.
fn is_table(lines: &[Line]) -> bool {
    let is_pair = |line: &&Line| line.fields().count() == 2 && !line.text.trim_end().ends_with(',');
    let counts_up = |pair: &&[Line]| {
        let next = pair[0].index().and_then(|index| index.checked_add(1));
        next.is_some() && next == pair[1].index() && pair[0].fields().count() > 1
    };
    let most = |count: usize| count >= 2 && 2 * count > lines.len();
    most(lines.iter().filter(is_pair).count()) || most(lines.windows(2).filter(counts_up).count())
}

fn read_table(lines: &[Line]) -> Result<Sequence> {
    let offset = lines[0].index().unwrap_or(0);
    let term = |(expected, line): (i128, &Line)| {
        let fields: Vec<&str> = line.fields().collect();
        let advice = "if this is a list and not a b-file, put it in brackets";
        let [index, term] = fields[..] else {
            let found = fields.len();
            return Err(line.error(
                fields[0],
                format!("expected two fields, n and a(n), and found {found}; {advice}"),
            ));
        };
        line.term(index)?;
        if line.index().map(i128::from) != Some(expected) {
            return Err(line.error(index, format!("expected index {expected}; {advice}")));
        }
        line.term(term)
    };
    Ok(Sequence { terms: (offset.into()..).zip(lines).map(term).collect::<Result<_>>()?, offset })
}

fn read_list(lines: &[Line]) -> Result<Sequence> {
    let (mut terms, mut is_open, mut has_ended) = (Vec::new(), false, false);
    let is_column =
        lines.first().is_some_and(|line| line.index().is_some() && !line.text.contains(','));
    for line in lines {
        line.check_commas(is_column)?;
        for mut field in line.fields() {
            if let Some(rest) = field.strip_prefix(OPENING).filter(|_| terms.is_empty() && !is_open)
            {
                (field, is_open) = (rest, true);
            }
            let term = field.trim_end_matches(CLOSING).trim_end_matches(['.', '…']);
            if !term.is_empty() {
                if has_ended {
                    return Err(line.error(term, "a term follows the end of the list"));
                }
                terms.push(line.term(term)?);
                check_length(terms.len())?;
            }
            has_ended |= term.len() < field.len();
        }
    }
    Ok(Sequence { terms, offset: 0 })
}
