//! Bytes as users save them, turned into text.

use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::base::error::{Error, Result};
use crate::base::memory::Bytes;

/// A reader of UTF-8. A byte-order mark is obeyed and dropped; other bytes pass through unchecked.
pub(crate) fn decoded(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

/// Reads a whole text of at most `limit` bytes. Bad bytes become U+FFFD, for the parser to report
/// through [`describe`].
pub(crate) fn read_all(bytes: impl Read, limit: u64) -> Result<String> {
    let mut text = Vec::new();
    decoded(bytes).take(limit + 1).read_to_end(&mut text)?;
    if text.len() as u64 > limit {
        return Err(Error::limit(format!("the text is longer than the limit of {}", Bytes(limit))));
    }
    Ok(String::from_utf8_lossy(&text).into_owned())
}

/// The lines of a text, numbered from 1, whether they end in LF, CRLF or CR. A text that the
/// caller decoded may still have its byte-order mark.
pub(crate) fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let text = text.trim_start_matches('\u{feff}');
    (1..).zip(text.lines().flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r')))
}

/// Names a character in a message, so that an invisible one can still be found.
pub(crate) fn describe(character: char) -> String {
    match character {
        '\0' | char::REPLACEMENT_CHARACTER => {
            "a byte that is not text (save the file as UTF-8)".into()
        }
        _ => format!("{character:?}"),
    }
}
