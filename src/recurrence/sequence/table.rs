//! A row for each term: an OEIS b-file, or a table with a column of indices and one of values.

use super::Sequence;
use super::indexed::Indexed;
use super::line::{Line, integer};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::fields::{DELIMITERS, fields, without_end};

/// A wider table is told from a list by these first columns.
const MOST_COLUMNS: usize = 16;

/// A first row that counts up for this long is a row of indices.
const SHORTEST_INDEX_ROW: usize = 6;

const ADVICE: &str = "if this is a list and not a table, put it in brackets";

fn values<'a>(line: &Line<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
    fields(without_end(line.text)).filter(|field| !field.is_empty())
}

/// Tells a table from a list that is wrapped over several lines. `title` is the line above.
pub(super) fn matches(lines: &[Line], title: Option<&Line>) -> bool {
    let Some(first) = lines.first() else { return false };
    let most = |count: usize| count >= 2 && 2 * count > lines.len();
    let width = |line: &Line| line.words().count();
    let goes_on = |line: &Line| line.text.trim_end().ends_with(',');
    if most(lines.iter().filter(|line| width(line) == 2 && !goes_on(line)).count()) {
        return true;
    }
    let columns = width(first).min(MOST_COLUMNS);
    // The last line of a wrapped list may be short.
    let is_short = columns > 2 && lines.last().is_some_and(|last| width(last) < columns);
    let full = &lines[..lines.len() - usize::from(is_short)];
    let steps: Vec<_> = (0..columns).map(|column| usual_step(full, column)).collect();
    let has_heading = names(title, first).is_some();
    if lines.iter().all(|line| width(line) == 1) {
        // Indices whose values are all missing.
        let is_open =
            lines.iter().all(|line| line.text.trim_end_matches(' ').ends_with(DELIMITERS));
        let names_index =
            title.is_some_and(|title| width(title) > 1 && title.words().next() == Some("n"));
        return steps[0].is_some() && (is_open || has_heading || names_index);
    }
    if usual_step(lines, 0) == Some(1) || has_index_row(lines) {
        return true;
    }
    // A wrapped list of evenly spaced terms has one step in every column.
    let is_even_list = columns > 1 && !steps.contains(&Some(1)) && !steps.contains(&None);
    let is_wrapped = columns > 2 && goes_on(first) && !has_heading;
    let is_block =
        lines.len() > columns && lines.iter().all(|line| width(line) == columns && !goes_on(line));
    let is_exported = has_heading || first.text.contains(DELIMITERS) && !first.text.contains(", ");
    (steps.iter().any(Option::is_some) && !is_even_list && !is_wrapped) || (is_block && is_exported)
}

/// The difference other than zero between most neighbours in a column, if there is one.
fn usual_step(lines: &[Line], column: usize) -> Option<i64> {
    let numbers = || lines.iter().map(|line| line.words().nth(column).and_then(integer));
    let steps = || numbers().zip(numbers().skip(1)).map(|(one, next)| next?.checked_sub(one?));
    let is_usual = |step: &i64| {
        let count = steps().filter(|other| *other == Some(*step)).count();
        *step != 0 && count >= 2 && 2 * count > lines.len()
    };
    [Some(1), steps().next()?].into_iter().flatten().find(is_usual)
}

/// Whether the table lies on its side, with the indices in a row above the values.
fn has_index_row(lines: &[Line]) -> bool {
    let [indices, values] = lines else { return false };
    let (width, start) = (indices.words().count(), indices.words().next().and_then(integer));
    let counting = |word: (usize, &str)| {
        integer(word.1).is_some()
            && integer(word.1) == start.and_then(|start| start.checked_add(word.0 as i64))
    };
    width >= SHORTEST_INDEX_ROW
        && values.words().count() == width
        && indices.words().enumerate().all(counting)
        && !(width..).zip(values.words()).all(counting)
}

/// The names of the columns, if the title has a delimited field for each field of the first row.
fn names<'a>(title: Option<&Line<'a>>, first: &Line) -> Option<Vec<&'a str>> {
    let delimiters = |line: &Line| line.text.matches(DELIMITERS).count();
    let title =
        title.filter(|title| delimiters(title) > 0 && delimiters(title) == delimiters(first))?;
    Some(fields(title.text).take(MOST_COLUMNS + 1).collect())
}

pub(super) fn read(lines: &[Line], title: Option<&Line>, control: &Control) -> Result<Sequence> {
    let (first, found) = (&lines[0], values(&lines[0]).count());
    let names = names(title, first).unwrap_or_default();
    // A data frame numbers its rows in a column without a name, or prints no name above it.
    let named = names.iter().filter(|name| !name.is_empty()).count();
    let is_printed_frame = found > 2
        && title.is_some_and(|title| title.words().count() + 1 == found)
        && integer(values(first).next().unwrap_or("")) == Some(0)
        && usual_step(lines, 0) == Some(1)
        && usual_step(lines, 1).is_some();
    let is_saved_frame = named > 1 && names[0].is_empty() && fields(first.text).next() != Some("");
    let skipped = usize::from(is_saved_frame || is_printed_frame);
    let width = found.max(named + usize::from(is_saved_frame)).max(2);
    if let Some(line) = lines.iter().find(|line| values(line).count() != width) {
        let cause = match values(line).count() {
            found if found < width => "a value is missing from this row".into(),
            found => format!("expected {width} fields, as in the first row, and found {found}"),
        };
        return Err(line.error(line.text, format!("{cause}; {ADVICE}")));
    }
    let Some([index_column, value_column]) = choose_columns(lines, skipped, width) else {
        let cause = format!(
            "expected two columns, n and a(n), and found {width}; keep only those two, or, {ADVICE}"
        );
        return Err(first.error(first.text, cause));
    };
    if width > 2 {
        control.note(format_args!(
            "column {} is read as n, and column {} as a(n)",
            index_column + 1,
            value_column + 1
        ));
    }
    let mut indexed = Indexed::default();
    for line in lines {
        let [place, value] = [index_column, value_column]
            .map(|column| values(line).nth(column).unwrap_or(line.text));
        line.term(place)?;
        let index = integer(place)
            .ok_or_else(|| line.error(place, format!("expected an index; {ADVICE}")))?;
        indexed.push(line, (place, index), value, ADVICE)?;
    }
    Ok(indexed.finish())
}

/// The columns of n and a(n). The value is last; before it, a column that never changes or only
/// repeats the index says nothing.
fn choose_columns(lines: &[Line], skipped: usize, width: usize) -> Option<[usize; 2]> {
    if width - skipped == 2 {
        return Some([skipped, skipped + 1]);
    }
    let column = |column: usize| lines.iter().map(move |line| values(line).nth(column));
    let changes = |&at: &usize| column(at).any(|field| Some(field) != column(at).next());
    let mut changing = (skipped..width - 1).filter(changes);
    let index = (width <= MOST_COLUMNS).then(|| changing.next())??;
    (changing.all(|other| column(other).eq(column(index))) && changes(&(width - 1)))
        .then_some([index, width - 1])
}
