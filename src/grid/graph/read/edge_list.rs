//! An edge list: a table with the two ends of an edge in each row.
//!
//! Almost any text is such a table, so most of this file looks for signs that it is something else.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};
use rustc_hash::FxHashSet;

use super::{BYTES_PER_BYTE, directed};
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::fields::{DELIMITERS, without_end};
use crate::base::text::{Line, all_lines, numbered_lines};
use crate::grid::graph::named::{Builder, NamedGraph};

/// The usual names of the two columns, in lower case and without `node`, `vertex` or `id`.
const HEADINGS: [[&str; 2]; 11] = [
    ["source", "target"],
    ["from", "to"],
    ["u", "v"],
    ["src", "dst"],
    ["src", "dest"],
    ["source", "destination"],
    ["origin", "destination"],
    ["start", "end"],
    ["tail", "head"],
    ["node1", "node2"],
    ["vertex1", "vertex2"],
];

struct Row {
    number: usize,
    fields: Vec<String>,
}

impl Row {
    fn fault(&self, cause: impl Into<String>) -> Error {
        Error::input(cause).at(self.number, 1)
    }

    /// With and without the empty fields at its end.
    fn lengths(&self) -> [usize; 2] {
        let last = self.fields.iter().rposition(|field| !field.is_empty());
        [self.fields.len(), last.map_or(0, |last| last + 1)]
    }
}

pub(super) fn read(lines: &[Line], control: &Control) -> Result<NamedGraph> {
    let rows = rows(lines, control)?;
    let Some((first, rest)) = rows.split_first() else {
        return Err(Error::input("the edge list has no edges"));
    };
    let (rows, columns) = match heading(first, rest) {
        Some(columns) => {
            control.note(format_args!("line {} is taken for a heading", first.number));
            require_undirected(first, rest)?;
            (rest, columns)
        }
        None => {
            require_edge(first, rest, control)?;
            (&rows[..], [0, 1])
        }
    };
    let mut builder = Builder::default();
    for row in rows {
        control.proceed()?;
        let mut add = || {
            let [one, other] = columns.map(|column| builder.vertex(&row.fields[column]));
            builder.edge(one?, other?)
        };
        add().map_err(|error| error.at(row.number, 1))?;
    }
    if rows.is_empty() {
        return Err(first.fault("the edge list has no edges after its heading"));
    }
    builder.finish(|index, error| error.at(rows[index].number, 1))
}

/// The number of a line, and the two ends and the value on it.
type ValuedEdge = (usize, [String; 3]);

/// `None` unless the text starts with the usual heading of an edge's two ends, perhaps after an index.
/// The values are in the only further column, or else under `name`.
pub(crate) fn valued_edges(
    text: &str,
    name: &str,
    control: &Control,
) -> Result<Option<Vec<ValuedEdge>>> {
    let Some(first) = numbered_lines(text).find(is_row) else { return Ok(None) };
    let Ok(first) = rows(&[first], control).map(|mut rows| rows.remove(0)) else { return Ok(None) };
    let start =
        usize::from(first.fields[0].is_empty() || first.fields[0].eq_ignore_ascii_case("id"));
    if heading(&first, &[]) != Some([start, start + 1]) {
        return Ok(None);
    }
    let _memory = control.reserve(BYTES_PER_BYTE * text.len() as u64, "the file's items")?;
    let mut columns = Vec::from_iter(start + 2..first.lengths()[1]);
    if columns.len() > 1 {
        columns.retain(|&column| {
            first.fields[column].trim_end_matches(['s', 'S']).eq_ignore_ascii_case(name)
        });
    }
    let &[column] = &columns[..] else {
        return Err(first.fault(format!(
            "the numbers must be in the only further column, or in one headed {name}"
        )));
    };
    control.note(format_args!("the numbers are those under {:?}", first.fields[column]));
    let edge =
        |row: &Row| (row.number, [start, start + 1, column].map(|at| row.fields[at].clone()));
    let mut edges =
        Vec::from_iter(rows(&all_lines(text, control)?.0, control)?[1..].iter().map(edge));
    // A graph may list every edge in both directions.
    let mut seen = FxHashSet::default();
    edges.retain(|(_, [one, other, value])| {
        let is_new = !seen.contains(&[other, one, value].map(String::clone));
        seen.insert([one, other, value].map(String::clone));
        is_new
    });
    Ok(Some(edges))
}

fn is_row(&(_, line): &Line) -> bool {
    let line = without_end(line).trim_start();
    !(line.is_empty() || line.starts_with(['#', '%']) || line == "sep=")
}

/// The rows that are no comments. They are equally long, and have at least two fields.
fn rows(lines: &[Line], control: &Control) -> Result<Vec<Row>> {
    let lines = lines.iter().map(|&(number, line)| (number, without_remarks(line)));
    let lines = Vec::from_iter(lines.filter(is_row));
    let separator = separator(&lines)?;
    let mut reader = ReaderBuilder::new().delimiter(separator as u8).build();
    let mut rows: Vec<Row> = Vec::with_capacity(lines.len());
    for (number, line) in lines {
        control.proceed()?;
        let mut row = Row { number, fields: fields(&mut reader, line, separator) };
        let [length, filled] = row.lengths();
        if line.matches('"').count() % 2 == 1 && row.fields.iter().all(|one| !one.contains('"')) {
            return Err(row.fault("a quotation mark is never closed"));
        }
        if filled < 2 {
            let by = if separator == ' ' { "spaces".into() } else { format!("{separator:?}") };
            return Err(row.fault(format!("an edge needs two names, parted by {by}")));
        }
        if let Some(first) = rows.first() {
            let [first_length, first_filled] = first.lengths();
            if length != first_length && filled != first_filled {
                return Err(row.fault(format!(
                    "this row has {filled} columns, and line {} has {first_filled}; put a name that holds the separator in double quotes",
                    first.number
                )));
            }
            row.fields.resize(first_length, String::new());
        }
        // In the first column such a name would hide its row.
        if row.fields[1].starts_with(['#', '%']) && !line.contains('"') {
            return Err(row.fault("a name that starts with # or % must stand in double quotes"));
        }
        rows.push(row);
    }
    Ok(rows)
}

/// Without a comment at its end, or the attributes that NetworkX writes there as `{'weight': 2}`.
fn without_remarks(line: &str) -> &str {
    let is_attributes = |rest: &str| rest.starts_with("{}") || rest.starts_with("{'");
    let mut is_quoted = false;
    for (at, letter) in line.char_indices() {
        is_quoted ^= letter == '"';
        let rest = &line[at + letter.len_utf8()..];
        let is_gap = letter.is_whitespace();
        let parts = is_gap || DELIMITERS.contains(&letter);
        if !is_quoted && ((is_gap && rest.starts_with("# ")) || (parts && is_attributes(rest))) {
            return &line[..at];
        }
    }
    line
}

/// The delimiter that most lines have outside quotes, or else a space.
fn separator(lines: &[Line]) -> Result<char> {
    let lines_with = |delimiter: char| {
        let has =
            |line| without_end(line).trim().split('"').step_by(2).any(|x| x.contains(delimiter));
        lines.iter().filter(|&&(_, line)| has(line)).count()
    };
    let counted = DELIMITERS.map(|delimiter| (lines_with(delimiter), delimiter));
    let most = counted.into_iter().rev().max_by_key(|&(count, _)| count);
    let Some((1.., separator)) = most else { return Ok(' ') };
    // As in `0,0 0,1`, `(0, 0) (0, 1)` and `a b 0,5`.
    let is_numeric = |word: &str| word.chars().all(|one| "0123456789+-.,()[]".contains(one));
    let may_be_spaced = |&(_, line): &Line| {
        let has_gap = |field: &str| field.trim().contains(' ');
        let with_commas = line.split_whitespace().filter(|word| word.contains(','));
        line.split(',').any(has_gap) && with_commas.into_iter().all(is_numeric)
    };
    if separator == ',' && lines.iter().all(may_be_spaced) {
        let cause = "the columns could be parted by commas or by spaces; put the names in double quotes, or part them by tabs";
        return Err(Error::input(cause).at(lines[0].0, 1));
    }
    Ok(separator)
}

/// Without their padding and quotes. Only double quotes count, since `a'` is not `a`.
fn fields(reader: &mut Reader, line: &str, separator: char) -> Vec<String> {
    let line = if separator == ' ' { line.trim() } else { line };
    let (mut rest, mut fields, mut bytes) = (line, Vec::new(), vec![0; line.len() + 1]);
    loop {
        rest =
            rest.trim_start_matches(|one: char| one == ' ' || (separator != '\t' && one == '\t'));
        reader.reset();
        let (outcome, read, written) = reader.read_field(rest.as_bytes(), &mut bytes);
        fields.push(String::from_utf8_lossy(&bytes[..written]).trim().into());
        if outcome != (ReadFieldResult::Field { record_end: false }) {
            return fields;
        }
        rest = &rest[read..];
    }
}

/// The columns of the two ends, if the first row is a usual heading whose words stand nowhere else.
fn heading(first: &Row, rest: &[Row]) -> Option<[usize; 2]> {
    let column = |word: &str| {
        first.fields.iter().position(|field| {
            let plain = field.to_lowercase().replace(|one: char| !one.is_alphanumeric(), "");
            plain == word
                || plain.replace("node", "").replace("vertex", "").replace("id", "") == word
        })
    };
    let mut pairs = HEADINGS.iter().filter_map(|[one, other]| Some([column(one)?, column(other)?]));
    pairs.find(|&columns| stands_alone(first, rest, columns))
}

fn stands_alone(first: &Row, rest: &[Row], columns: [usize; 2]) -> bool {
    let words = columns.map(|column| &first.fields[column]);
    rest.iter().all(|row| columns.iter().all(|&column| !words.contains(&&row.fields[column])))
}

/// Gephi's tables say so in a column `Type`.
fn require_undirected(heading: &Row, rows: &[Row]) -> Result<()> {
    let column = heading.fields.iter().position(|field| field.eq_ignore_ascii_case("type"));
    let says_so =
        |row: &&Row| column.is_some_and(|at| row.fields[at].eq_ignore_ascii_case("directed"));
    rows.iter().find(says_so).map_or(Ok(()), |row| Err(directed().at(row.number, 1)))
}

/// Fails if the first row could be the graph's size, or a heading that is not a usual one.
fn require_edge(first: &Row, rest: &[Row], control: &Control) -> Result<()> {
    if rest.is_empty() {
        return Ok(());
    }
    let names = FxHashSet::from_iter(rest.iter().flat_map(|row| &row.fields[..2]));
    if let [Ok(vertices), Ok(edges)] = [0, 1].map(|column| first.fields[column].parse::<usize>())
        && vertices >= names.len()
        && (edges == rest.len() || edges.checked_mul(2) == Some(rest.len()))
    {
        return Err(first.fault(
            "this line could be an edge, or the numbers of vertices and edges; remove it, or put a heading such as source, target above it",
        ));
    }
    if !stands_alone(first, rest, [0, 1]) {
        return Ok(());
    }
    let is_number = |row: &Row, column: usize| row.fields[column].parse::<f64>().is_ok();
    let is_odd_one =
        |column| !is_number(first, column) && rest.iter().all(|row| is_number(row, column));
    if (0..first.fields.len()).any(is_odd_one) {
        return Err(first.fault(
            "this line could be an edge, or a heading; remove it, or call the two columns source and target",
        ));
    }
    if rest.len() >= names.len() {
        let number = first.number;
        control.note(format_args!("line {number} is taken for an edge, though it meets no other"));
    }
    Ok(())
}
