//! Reading a tiles file.

use std::collections::BTreeSet;

use super::{Entry, Shapes, split_quantity};
use crate::base::error::{Error, Result};
use crate::base::text::numbered_lines;
use crate::grid::{Drawing, Shape};

pub(super) fn parse(text: &str) -> Result<Vec<Entry>> {
    let lines: Vec<_> = numbered_lines(text).collect();
    let blocks = lines
        .split(|(_, text)| text.trim_matches([' ', '\t', ',', ';']).is_empty())
        .filter(|block| !block.is_empty());
    let entries: Vec<_> =
        (1..).zip(blocks).map(|(number, block)| entry(number, block)).collect::<Result<_>>()?;
    if entries.is_empty() {
        return Err(Error::input("the file has no pieces").at(1, 1));
    }
    Ok(entries)
}

fn entry(number: usize, block: &[(usize, &str)]) -> Result<Entry> {
    let (line, first) = (block[0].0, block[0].1.trim());
    let has_name = is_name(first, &block[1..]).map_err(|error| error.at(line, 1))?;
    if has_name && !first.contains(':') && first.split_whitespace().skip(1).any(is_multiplier) {
        let cause = "could be a name or have a quantity; write NAME:2, or end a name with a colon";
        return Err(Error::input(format!("{first:?} {cause}")).at(line, 1));
    }
    let label = if has_name { first.trim_end_matches(':') } else { "" };
    let (name, quantity) = split_quantity(label).map_err(|error| error.at(line, 1))?;
    let rows = block[usize::from(has_name)..]
        .iter()
        .map(|&(line, text)| (line, if text.trim() == "---" { "" } else { text }));
    let rows: Vec<_> = rows.collect();
    if rows.iter().all(|(_, text)| text.is_empty()) {
        return Err(Error::input(format!(
            "{first:?} has no drawing right under it; remove it if it is a title"
        ))
        .at(line, 1));
    }
    let shape = Shape::new(Drawing::parse(&rows, None, true)?.cells);
    let name = if name.is_empty() { format!("piece{number}") } else { name.into() };
    Ok(Entry { name, shapes: Shapes::One(shape), quantity, is_drawn: true })
}

/// Whether a word is like `x2`, `2x` or `(×2)`.
fn is_multiplier(word: &str) -> bool {
    let word = word.trim_matches(['(', ')']);
    let number = word.strip_prefix(['x', '×']).or(word.strip_suffix(['x', '×']));
    number.is_some_and(|number| number.parse::<u64>().is_ok())
}

/// Tells a name from a first row. `X`, `x` and `1` can be either, so the rows below decide.
fn is_name(first: &str, below: &[(usize, &str)]) -> Result<bool> {
    if first.contains(':') {
        return Ok(true);
    }
    let is_size = first.split_whitespace().map(|word| word.parse::<u64>().is_ok()).eq([true, true]);
    if is_size || first.contains(['#', '*']) || !first.contains(char::is_alphanumeric) {
        return Ok(false);
    }
    let marks_below =
        below.iter().flat_map(|(_, text)| text.chars()).find(|mark| "#*Xx1".contains(*mark));
    let own_marks = match marks_below {
        Some('#' | '*') => {
            return Ok(
                first.chars().count() == 1 || !first.chars().all(|mark| "Xx._ ".contains(mark))
            );
        }
        Some('1') => "01 ,;\t\"",
        Some(_) => "Xx._ ",
        None => "Xx._01 ,;\t\"",
    };
    let is_name = first.chars().any(|mark| !own_marks.contains(mark));
    let is_doubtful = if is_name {
        // It may be a row whose gaps have an unknown mark, such as `-X-`.
        first.contains(marks_below.unwrap_or('X')) && BTreeSet::from_iter(first.chars()).len() <= 2
    } else if first == "1" {
        below.iter().any(|(_, text)| text.trim().len() > 1)
    } else {
        first.eq_ignore_ascii_case("x")
            && below.first().is_some_and(|(_, text)| text.starts_with(['.', '_', ' ']))
    };
    if is_doubtful {
        return Err(Error::input(format!(
            "{first:?} could be a name or a row; end a name with a colon, or draw with #"
        )));
    }
    Ok(is_name)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn summary(text: &str) -> Vec<(String, usize, Option<u64>)> {
        let describe = |entry: Entry| {
            let Shapes::One(shape) = entry.shapes else { panic!("a file has no families") };
            (entry.name, shape.cells().len(), entry.quantity.map(|quantity| quantity.least))
        };
        parse(text).unwrap().into_iter().map(describe).collect()
    }

    #[test]
    fn names_quantities_and_layers_are_read() {
        let read = summary(
            "\r\nX\r\n.#.\r\n###\r\n\r\n\r\nXX\r\nX\r\n\r\nbig one: 2\r\n11\r\n\r\n:3\r\n##\r\n---\r\n#.\r\n\r\nL:\r\n*",
        );
        let expected = [
            ("X", 4, None),
            ("piece2", 3, None),
            ("big one", 2, Some(2)),
            ("piece4", 3, Some(3)),
            ("L", 1, None),
        ];
        assert_eq!(read, expected.map(|(name, cells, least)| (name.to_owned(), cells, least)));
    }

    #[test]
    fn a_faulty_first_row_or_quantity_is_never_taken_for_a_name() {
        for text in [
            "#o#\n###",
            "XOX\nXXX",
            "-X-\nXXX",
            "OX\nXX",
            "1\n11",
            "121\n111",
            "XX\n##",
            "X\n.X.\nXXX",
            "My pieces\n\n##",
            "",
            "a:b\n#",
            "hook x2\n#",
            "hook (2×)\n#",
        ] {
            assert!(parse(text).unwrap_err().to_string().starts_with("line "), "{text:?}");
        }
    }
}
