//! Terms one after another, in brackets or not, and perhaps under a line that counts them.

use super::Sequence;
use super::line::{Line, THOUSANDS, integer};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::text::before;
use crate::recurrence::check_length;

pub(super) const OPENING: [char; 3] = ['[', '(', '{'];
const CLOSING: [char; 3] = [']', ')', '}'];

/// Fewer terms than this match a number above them too easily by chance.
const FEWEST_COUNTED: usize = 3;

pub(super) fn read(lines: &[Line], control: &Control) -> Result<Sequence> {
    let lines = without_count(lines, control)?;
    let (mut terms, mut is_open, mut has_ended) = (Vec::new(), false, false);
    let is_column = lines.first().is_some_and(|line| {
        line.words().next().and_then(integer).is_some() && !line.text.contains(',')
    });
    for line in lines {
        check_commas(line, is_column)?;
        for mut field in line.words() {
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
    Ok(Sequence::new(terms))
}

/// Contest programs print how many terms follow. A first line that nearly says so is refused.
fn without_count<'a>(lines: &'a [Line<'a>], control: &Control) -> Result<&'a [Line<'a>]> {
    let [first, rest @ ..] = lines else { return Ok(lines) };
    let numbers: Option<Vec<i64>> = first.words().take(3).map(integer).collect();
    let Some(numbers) = numbers.filter(|numbers| numbers.len() <= 2) else { return Ok(lines) };
    let terms = |line: &Line| line.words().filter(|word| word.contains(char::is_numeric)).count();
    let (next, all) = (rest.first().map_or(0, terms), rest.iter().map(terms).sum::<usize>());
    let counts = |terms: usize, slack: u64| {
        terms >= FEWEST_COUNTED
            && numbers.iter().any(|number| number.abs_diff(terms as i64) <= slack)
    };
    // A comma at the end of the first line says that the list goes on, unless it pads a row.
    if first.text.trim_end().ends_with(',') && first.text.matches(',').count() <= numbers.len() {
        return Ok(lines);
    }
    let stands_alone = next > numbers.len();
    if stands_alone && numbers.len() == 1 && counts(all, 0) {
        control.note(format_args!("line {} is read as the number of terms", first.number));
        return Ok(rest);
    }
    if counts(all, stands_alone.into()) || counts(next, 0) {
        let cause = "this line could count the terms or hold the first; delete a count, or put the terms in brackets";
        return Err(first.error(first.text, cause));
    }
    Ok(lines)
}

/// In `987, 1,597` the second comma groups digits: it has no space, while other gaps have.
/// In a column of terms, so does any comma before three digits.
fn check_commas(line: &Line, is_column: bool) -> Result<()> {
    let follows_gap = |field: &&str| {
        let before = before(line.text, field).trim_end().strip_suffix([',', ';']);
        before.is_some_and(|before| before.trim_end().ends_with([',', ';']))
    };
    if let Some(field) = line.words().skip(1).find(follows_gap) {
        return Err(line.error(field, "a term is missing before this one"));
    }
    let gaps =
        || line.words().skip(1).map(|field| (before(line.text, field).ends_with(','), field));
    let is_group = |field: &str| field.trim_end_matches(CLOSING).len() == 3;
    let mut tight = gaps().filter(|&(is_tight, _)| is_tight).map(|(_, field)| field).peekable();
    match tight.peek().copied() {
        Some(field)
            if tight.all(is_group) && (is_column || gaps().any(|(is_tight, _)| !is_tight)) =>
        {
            Err(line.error(field, THOUSANDS))
        }
        _ => Ok(()),
    }
}
