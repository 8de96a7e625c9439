//! Reading a drawing: marks such as `#` and `.`, or a table of ones and zeros.
//!
//! Whatever could mean two different boards is refused, with the line and the way to say which.

use std::collections::BTreeSet;

use super::shape::Cell;
use crate::base::error::{Error, Result};
use crate::base::text::describe;

/// Keeps every coordinate far inside `i32`.
pub(crate) const MOST_TEXT_BYTES: u64 = 1 << 25;

const CELL_MARKS: &str = "#Xx*";
const GAP_MARKS: &str = "._ ";
const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// A line's number and text.
type Line<'a> = (usize, &'a str);

pub(crate) struct Drawing {
    pub(crate) cells: Vec<Cell>,
    pub(crate) size: [u64; 3],
    /// The characters that were taken as cells.
    pub(crate) marks: String,
}

impl Drawing {
    /// With `has_layers`, blank lines separate layers.
    pub(crate) fn parse(
        lines: &[Line],
        cell_marks: Option<&str>,
        has_layers: bool,
    ) -> Result<Self> {
        if lines.iter().map(|(_, text)| text.len() as u64).sum::<u64>() > MOST_TEXT_BYTES {
            return Err(Error::limit("the drawing is longer than the limit of 32 MiB"));
        }
        let (header, lines) = split_header(without_blank_ends(lines))?;
        let is_table = is_table(lines);
        let mut marks = Marks::new(cell_marks, is_table)?;
        if is_table {
            refuse_indented_rows(lines)?
        } else {
            refuse_spaced_marks(lines)?
        }
        let mut drawing = Self { cells: Vec::new(), size: [0; 3], marks: String::new() };
        for (layer, rows) in (0..).zip(split_layers(lines, has_layers)) {
            for (row, &(line, text)) in (0..).zip(rows) {
                let entries =
                    if is_table { table_entries(line, text)? } else { marks.entries(text) };
                for (column, &(position, character)) in (0..).zip(&entries) {
                    if marks.is_cell(character).map_err(|error| error.at(line, position))? {
                        drawing.cells.push([row, column, layer]);
                    }
                }
                drawing.size = [
                    drawing.size[0].max(row as u64 + 1),
                    drawing.size[1].max(entries.len() as u64),
                    layer as u64 + 1,
                ];
            }
        }
        if !has_layers {
            refuse_blank_rows(lines)?;
        }
        if let Some((line, [rows, columns])) =
            header.filter(|(_, size)| size[..] != drawing.size[..2])
        {
            let [drawn_rows, drawn_columns, _] = drawing.size;
            let cause = format!(
                "this line says {rows}×{columns}, but the drawing is {drawn_rows}×{drawn_columns}"
            );
            return Err(Error::input(cause).at(line, 1));
        }
        if drawing.cells.is_empty() {
            let advice = match cell_marks {
                Some(marks) => format!("--cell says that they are marked {marks:?}"),
                None => "draw them with #, or name their mark, as in --cell .".into(),
            };
            return Err(
                Error::input(format!("the drawing has no cells; {advice}")).at(lines[0].0, 1)
            );
        }
        drawing.marks = marks.cells;
        Ok(drawing)
    }
}

/// A spreadsheet saves a blank row as its separators.
fn is_blank(text: &str) -> bool {
    text.chars().all(|character| character.is_whitespace() || SEPARATORS.contains(&character))
}

fn without_blank_ends<'a>(lines: &'a [Line<'a>]) -> &'a [Line<'a>] {
    let start = lines.iter().position(|(_, text)| !is_blank(text)).unwrap_or(0);
    let end = lines.iter().rposition(|(_, text)| !is_blank(text)).map_or(0, |last| last + 1);
    &lines[start..end]
}

type Header = Option<(usize, [u64; 2])>;

/// Takes off a first line `ROWS COLUMNS`. Above a table, a line that could be its first row is
/// that.
fn split_header<'a>(lines: &'a [Line<'a>]) -> Result<(Header, &'a [Line<'a>])> {
    let Some((&(line, text), rest)) = lines.split_first() else {
        return Err(Error::input("the drawing is empty").at(1, 1));
    };
    let rest = without_blank_ends(rest);
    let numbers: Option<Vec<u64>> = text.split_whitespace().map(|word| word.parse().ok()).collect();
    Ok(match numbers.as_deref() {
        Some(&[rows, columns])
            if !rest.is_empty() && (rows.max(columns) > 1 || !is_table(rest)) =>
        {
            (Some((line, [rows, columns])), rest)
        }
        _ => (None, lines),
    })
}

/// Judged by the last row, so that a title or a stray character is reported where it stands.
fn is_table(lines: &[Line]) -> bool {
    lines.last().is_some_and(|(_, text)| {
        text.trim_start_matches([' ', '"', ',', ';', '\t']).starts_with(['0', '1'])
    })
}

fn split_layers<'a>(
    lines: &'a [Line<'a>],
    has_layers: bool,
) -> impl Iterator<Item = &'a [Line<'a>]> {
    lines.split(move |(_, text)| has_layers && is_blank(text)).filter(|layer| !layer.is_empty())
}

fn refuse_blank_rows(lines: &[Line]) -> Result<()> {
    // Where spaces are the only gaps, a full row of them was typed on purpose.
    let width = lines.iter().map(|(_, text)| text.trim_end().len()).max().unwrap_or(0);
    let has_other_gaps = is_table(lines) || lines.iter().any(|(_, text)| text.contains(['.', '_']));
    let is_empty_row = |text: &str| {
        !has_other_gaps && text.len() >= width && text.bytes().all(|byte| byte == b' ')
    };
    match lines.iter().find(|(_, text)| is_blank(text) && !is_empty_row(text)) {
        None => Ok(()),
        Some(&(line, _)) => Err(Error::input(
            "a blank line inside a drawing could be a gap, a new layer or a slip; draw a gap as a row of dots or zeros, use --layers, or delete the line",
        )
        .at(line, 1)),
    }
}

/// Refuses marks that never touch but stand a space apart.
fn refuse_spaced_marks(lines: &[Line]) -> Result<()> {
    let words = |text: &str| {
        text.split(' ')
            .filter(|word| !word.is_empty())
            .map(|word| word.chars().count())
            .collect::<Vec<_>>()
    };
    if lines.iter().all(|(_, text)| words(text).iter().all(|&length| length == 1))
        && let Some(&(line, text)) = lines.iter().find(|(_, text)| words(text).len() > 1)
    {
        let column = text.len() - text.trim_start().len() + 2;
        let cause = "the marks are spaced out, so a space could be padding or a gap; remove the spaces, and draw gaps as dots";
        return Err(Error::input(cause).at(line, column));
    }
    Ok(())
}

/// In a table a space is no gap, but a short row that is indented looks as if it were.
fn refuse_indented_rows(lines: &[Line]) -> Result<()> {
    let rows = lines.iter().filter(|(_, text)| text.contains(['0', '1']));
    let indent = |text: &str| text.len() - text.trim_start_matches(' ').len();
    let digits = |text: &str| text.matches(['0', '1']).count();
    let least_indent = rows.clone().map(|(_, text)| indent(text)).min();
    let most_digits = rows.clone().map(|(_, text)| digits(text)).max();
    let mut doubtful = rows
        .filter(|(_, text)| Some(indent(text)) > least_indent && Some(digits(text)) < most_digits);
    doubtful.next().map_or(Ok(()), |&(line, _)| {
        Err(Error::input(
            "this short row is indented, but a space is no gap in a table; write 0 for a gap",
        )
        .at(line, 1))
    })
}

/// The digits of a table's row, each with its column in the text.
fn table_entries(line: usize, text: &str) -> Result<Vec<(usize, char)>> {
    let text = text.trim_end_matches([' ', ',', ';', '\t']);
    let is_separated = text.trim_start().contains([' ', ',', ';', '\t']);
    let mut entries = Vec::new();
    let (mut field_has_digit, mut previous) = (false, ' ');
    for (column, character) in (1..).zip(text.chars()).filter(|&(_, character)| character != '"') {
        let refuse = |cause: String| Err(Error::input(cause).at(line, column));
        match character {
            ' ' => {}
            '0' | '1' if is_separated && previous.is_ascii_digit() => {
                return refuse("a separated row needs a separator after every digit".into());
            }
            '0' | '1' => {
                entries.push((column, character));
                field_has_digit = true;
            }
            ',' | ';' | '\t' if field_has_digit => field_has_digit = false,
            ',' | ';' | '\t' => {
                return refuse("an empty field could be a gap or a slip; write 0 for a gap".into());
            }
            _ => {
                return refuse(format!(
                    "{} has no place in a table of 1 and 0; remove any title or labels",
                    describe(character)
                ));
            }
        }
        previous = character;
    }
    Ok(entries)
}

/// Which characters are cells, as far as the drawing has shown.
struct Marks {
    cells: String,
    are_named: bool,
    /// Beside named cells, one unusual character may stand for walls. A second is likely a title.
    unusual: BTreeSet<char>,
}

impl Marks {
    fn new(named: Option<&str>, is_table: bool) -> Result<Self> {
        if named == Some("") {
            return Err(Error::input("--cell needs at least one character"));
        }
        let named = named.or(is_table.then_some("1"));
        Ok(Self {
            cells: named.unwrap_or("").into(),
            are_named: named.is_some(),
            unusual: BTreeSet::new(),
        })
    }

    /// Spaces at the end of a line cannot be seen, so they are no margin.
    fn entries(&self, text: &str) -> Vec<(usize, char)> {
        (1..).zip(if self.cells.contains(' ') { text } else { text.trim_end() }.chars()).collect()
    }

    fn is_cell(&mut self, character: char) -> Result<bool> {
        if self.cells.contains(character) {
            return Ok(true);
        }
        let is_usual_cell = CELL_MARKS.contains(character);
        if GAP_MARKS.contains(character)
            || (self.are_named && (is_usual_cell || "01".contains(character)))
        {
            return Ok(false);
        }
        if is_usual_cell && self.cells.is_empty() {
            self.cells.push(character);
            return Ok(true);
        }
        if is_usual_cell {
            let marks = format!("{}{character}", self.cells);
            return Err(Error::input(format!(
                "the drawing mixes the marks {marks}; use one, or name the cells, as in --cell '{marks}'"
            )));
        }
        let is_visible = !(character.is_whitespace()
            || character.is_control()
            || character == char::REPLACEMENT_CHARACTER);
        self.unusual.insert(character);
        if self.are_named
            && is_visible
            && !SEPARATORS.contains(&character)
            && self.unusual.len() == 1
        {
            return Ok(false);
        }
        Err(Error::input(format!(
            "{} is neither a cell (#, X, x or *) nor a gap (., _ or space); name other marks for cells with --cell, and remove any title or separators",
            describe(character)
        )))
    }
}

#[cfg(test)]
mod tests {
    use crate::Board;

    #[test]
    fn every_way_to_save_a_drawing_gives_the_same_board() {
        let clean = Board::from_drawing("##.\n.##", None).unwrap();
        for text in [
            "\u{feff}XX_\r\n_XX\r\n",
            "\n\n**\n ** \n\n",
            "2 3\n\nxx.\r.xx",
            "110\n011",
            "1 1 0\n 0 1 1",
            "1;1;0;\n0;1;1;\n;;;",
            "1\t1\n0\t1\t1",
            "\"1\",\"1\",\"0\"\n\"0\", \"1\",\"1\"",
            "2 3\n110\n011",
        ] {
            assert_eq!(Board::from_drawing(text, None).unwrap(), clean, "{text:?}");
        }
        for (text, marks) in [("..#\n#..", "."), ("S.@\n@.E", ".SE"), ("001\n100", "0")] {
            assert_eq!(Board::from_drawing(text, Some(marks)).unwrap(), clean, "{text:?}");
        }
        assert_eq!(
            Board::from_drawing("##\n  \n##", None).unwrap(),
            Board::from_drawing("##\n..\n##", None).unwrap()
        );
    }

    #[test]
    fn a_doubtful_drawing_is_refused_at_its_line() {
        for (text, message) in [
            ("", "line 1, column 1: the drawing is empty"),
            ("...\n...", "line 1, column 1: the drawing has no cells"),
            ("##\n#X", "line 2, column 2: the drawing mixes"),
            ("##\n#o", "line 2, column 2: 'o' is neither"),
            ("Board\n##", "line 1, column 1: 'B' is neither"),
            ("Board\n11", "line 1, column 1: 'B' has no place"),
            ("# # #\n# . #", "line 1, column 2: the marks are spaced out"),
            ("##\n\n##", "line 2, column 1: a blank line"),
            ("3 2\n##\n##", "line 1, column 1: this line says 3×2"),
            (" 11\n1111", "line 1, column 1: this short row is indented"),
            ("Board\n\n##", "line 1, column 1: 'B' is neither"),
            ("1,1\n1,,1", "line 2, column 3: an empty field"),
            ("1 1\n11 1", "line 2, column 2: a separated row"),
            ("#\t#", "line 1, column 2: '\\t' is neither"),
        ] {
            let error = Board::from_drawing(text, None).unwrap_err().to_string();
            assert!(error.starts_with(message), "{text:?}: {error}");
        }
        assert!(Board::from_drawing("Fig. 1\n..#", Some(".")).is_err());
    }
}
