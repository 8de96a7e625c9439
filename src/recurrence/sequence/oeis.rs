//! The OEIS's internal format (oeis.org/eishelp1.html), in which each line starts with `%` and a
//! letter.

use super::Sequence;
use super::line::{Line, integer};
use crate::base::error::Result;
use crate::base::text::numbered_lines;

/// The lines of terms. Where an older entry has the second set, the first lacks their signs.
const TERM_LINES: [[&str; 3]; 2] = [["%S", "%T", "%U"], ["%V", "%W", "%X"]];

pub(super) fn matches(text: &str) -> bool {
    numbered_lines(text).any(|(_, line)| line.split_whitespace().next() == Some("%S"))
}

pub(super) fn read(text: &str) -> Result<Sequence> {
    // For each set, its terms and how many of its lines have come.
    let (mut sets, mut offset) = ([(Vec::new(), 0), (Vec::new(), 0)], 0);
    for line in numbered_lines(text).map(Line::new) {
        let mut words = line.words().peekable();
        let Some(tag) = words.next() else { continue };
        words
            .next_if(|word| word.strip_prefix('A').is_some_and(|number| integer(number).is_some()));
        if tag == "%O" {
            offset = words
                .next()
                .and_then(integer)
                .ok_or_else(|| line.error(tag, "expected the first index after %O"))?;
        } else if let Some(set) = TERM_LINES.iter().position(|tags| tags.contains(&tag)) {
            let (terms, lines) = &mut sets[set];
            if TERM_LINES[set].get(*lines) != Some(&tag) {
                return Err(line.error(
                    tag,
                    format!("{tag} is out of turn; give one entry, with all its lines of terms"),
                ));
            }
            *lines += 1;
            if let Some(gap) = line.text.trim_end_matches([',', ' ']).matches(",,").next() {
                return Err(line.error(gap, "a term is missing here"));
            }
            for word in words {
                terms.push(line.term(word)?);
            }
        } else if !tag.starts_with('%') && line.words().all(|word| line.term(word).is_ok()) {
            return Err(
                line.error(tag, "these numbers have no tag such as %T; join a wrapped line")
            );
        }
    }
    let [(plain, _), (signed, _)] = sets;
    Ok(Sequence::new(if signed.is_empty() { plain } else { signed }).with_offset(offset))
}
