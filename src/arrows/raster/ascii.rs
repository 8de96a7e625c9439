//! Reads an ESRI ASCII grid: a header of keywords, then the values from north to south.

use std::collections::HashMap;
use std::io::Read;

use super::codes::{Census, Codes, Sorter, allocate};
use super::{Georeference, Raster, unsupported};
use crate::arrows::lines::for_each_line;
use crate::base::control::Control;
use crate::base::error::{Error, Result};

const KEYWORDS: [&str; 11] = [
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
    "nodata",
];

pub(super) fn read(bytes: impl Read, nodata: Option<f64>, control: &Control) -> Result<Raster> {
    let (mut header, mut body) = (Header::default(), None::<Body>);
    for_each_line(bytes, control, |number, line| match &mut body {
        Some(body) => body.take_line(number, line, control),
        None if header.take_line(number, line)? => Ok(()),
        None => body.insert(Body::new(&header, nodata, control)?).take_line(number, line, control),
    })?;
    let Body { codes, filled, line_length, .. } =
        body.map_or_else(|| Body::new(&header, nodata, control), Ok)?;
    let [rows, columns] = codes.size;
    if filled < codes.symbols.len() {
        return Err(Error::input(format!(
            "the file is cut short: it has {filled} values, and its header promises {rows}×{columns}"
        )));
    }
    if line_length == Some(rows) && rows != columns {
        control.note(format_args!(
            "warning: the first line of values has {rows}, not {columns}; are ncols and nrows swapped?"
        ));
    }
    Ok((codes, Georeference::from_transform(header.transform(rows)?)))
}

fn is_separator(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t' | b',' | b';')
}

/// The words of a line, each with its column.
fn words(line: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let mut column = 1;
    line.split(is_separator).filter_map(move |word| {
        column += word.len() + 1;
        (!word.is_empty()).then_some((column - word.len() - 1, word))
    })
}

fn number(word: &[u8]) -> Option<f64> {
    // Nearly every word is a short natural number, for which the general parser is slow.
    if (1..=4).contains(&word.len()) && word.iter().all(u8::is_ascii_digit) {
        return Some(word.iter().fold(0, |sum, digit| sum * 10 + i32::from(digit - b'0')).into());
    }
    str::from_utf8(word).ok()?.parse().ok()
}

fn quoted(word: &[u8]) -> String {
    format!("{:?}", String::from_utf8_lossy(&word[..word.len().min(24)]))
}

/// Each keyword's value and line.
#[derive(Default)]
struct Header(HashMap<&'static str, (f64, usize)>);

impl Header {
    /// Returns false at the first line of values.
    fn take_line(&mut self, line_number: usize, line: &[u8]) -> Result<bool> {
        let mut words = words(line);
        let Some((column, word)) = words.next() else { return Ok(true) };
        let fault = |message: String, column| Err(Error::input(message).at(line_number, column));
        let is_word = |keyword: &&str| keyword.as_bytes().eq_ignore_ascii_case(word);
        let Some(keyword) = KEYWORDS.into_iter().find(is_word) else {
            return match word {
                b"north:" => Err(unsupported("a GRASS ASCII grid")),
                _ if self.0.is_empty() => fault(
                    format!(
                        "this is neither a GeoTIFF nor an ESRI ASCII grid: expected ncols, found {}",
                        quoted(word)
                    ),
                    column,
                ),
                _ if number(word).is_some() => Ok(false),
                _ => fault(format!("{} is neither a keyword nor a number", quoted(word)), column),
            };
        };
        let column = words.next().map_or(line.len() + 1, |(column, _)| column);
        let text = String::from_utf8_lossy(&line[column - 1..]);
        // Some tools write the header with the decimal comma of their locale.
        let text = text.trim_end_matches([' ', '\t', ',', ';']).replace(',', ".");
        let may_be_anything = keyword.starts_with("nodata");
        let Some(value) =
            number(text.as_bytes()).filter(|value| value.is_finite() || may_be_anything)
        else {
            return fault(format!("{keyword} must be followed by one number"), column);
        };
        if self.0.insert(keyword, (value, line_number)).is_some() {
            return fault(format!("{keyword} is given twice"), 1);
        }
        Ok(true)
    }

    fn get(&self, keyword: &str) -> Option<f64> {
        self.0.get(keyword).map(|&(value, _)| value)
    }

    fn size(&self, keyword: &str) -> Result<usize> {
        match self.0.get(keyword) {
            // The cast saturates, and a size that large is then past the limit.
            Some(&(value, _)) if value >= 1.0 && value.fract() == 0.0 => Ok(value as usize),
            Some(&(_, line)) => {
                Err(Error::input(format!("{keyword} must be a whole number, at least 1"))
                    .at(line, 1))
            }
            None if self.0.is_empty() => Err(Error::input("the file is empty")),
            None => Err(Error::input(format!("the header has no {keyword}"))),
        }
    }

    /// None for a header that gives only the size.
    fn transform(&self, rows: usize) -> Result<Option<[f64; 6]>> {
        let axis = |step, corner, centre| {
            let step = self.get(step).or(self.get("cellsize")).filter(|&step| step > 0.0)?;
            Some((self.get(corner).or(self.get(centre).map(|centre| centre - step / 2.0))?, step))
        };
        match (axis("dx", "xllcorner", "xllcenter"), axis("dy", "yllcorner", "yllcenter")) {
            (Some((left, width)), Some((bottom, height))) => {
                Ok(Some([left, width, 0.0, bottom + rows as f64 * height, 0.0, -height]))
            }
            _ if self.0.keys().all(|keyword| keyword.starts_with('n')) => Ok(None),
            _ => Err(Error::input("the header needs xllcorner, yllcorner and a positive cellsize")),
        }
    }
}

struct Body {
    codes: Codes,
    sorter: Sorter,
    filled: usize,
    /// The values on the first line. The format lets rows wrap anywhere, but if that line is one
    /// row then every line must be, or a lost value would shift the rest unnoticed.
    line_length: Option<usize>,
}

impl Body {
    fn new(header: &Header, nodata: Option<f64>, control: &Control) -> Result<Self> {
        let size = [header.size("nrows")?, header.size("ncols")?];
        let codes = Codes { size, symbols: allocate(size, control)?, census: Census::default() };
        let sorter = Sorter::new(nodata.or(header.get("nodata_value")).or(header.get("nodata")));
        Ok(Self { codes, sorter, filled: 0, line_length: None })
    }

    fn take_line(&mut self, line_number: usize, line: &[u8], control: &Control) -> Result<()> {
        let fault = |message: String, column| Err(Error::input(message).at(line_number, column));
        let Codes { size: [rows, columns], symbols, census } = &mut self.codes;
        // Old DOS programs end a file with Ctrl-Z.
        let mut words = words(line.strip_suffix(b"\x1a").unwrap_or(line));
        let (mut length, mut bad_word) = (0, None);
        let values = words.by_ref().map_while(|(column, word)| {
            length += 1;
            number(word).or_else(|| {
                bad_word = Some((column, word));
                None
            })
        });
        *census =
            census.followed_by(self.sorter.sort(values, &mut symbols[self.filled..], self.filled));
        if let Some((column, word)) = bad_word {
            return fault(format!("{} is not a number", quoted(word)), column);
        }
        if let Some((column, _)) = words.next() {
            return fault(
                format!("there are more values than the header's {rows}×{columns}"),
                column,
            );
        }
        if length > 0 && *self.line_length.get_or_insert(length) == *columns && length != *columns {
            return fault(format!("this row has length {length}, but ncols is {columns}"), 1);
        }
        self.filled += length;
        if line_number.is_multiple_of(256) {
            control.report("rows read", (self.filled / *columns) as u64, *rows as u64, 0)?;
        }
        Ok(())
    }
}
