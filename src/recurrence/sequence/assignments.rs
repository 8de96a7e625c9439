//! Terms with their indices, such as `a(0)=2, a(1)=5`, `f[1] = 1;` or `T_3 := 7`.

use super::Sequence;
use super::indexed::Indexed;
use super::line::{Line, integer};
use crate::base::error::Result;

pub(super) fn matches(lines: &[Line]) -> bool {
    lines.iter().any(|line| line.text.contains('='))
}

pub(super) fn read(lines: &[Line]) -> Result<Sequence> {
    let is_between = |mark: char| mark.is_whitespace() || matches!(mark, ',' | ';' | '"');
    let (mut indexed, mut first_name) = (Indexed::default(), None);
    for line in lines {
        let mut rest = line.text.trim_start_matches(is_between);
        while !rest.trim_end_matches(['.', '…']).is_empty() {
            let assignment = rest
                .split_once('=')
                .and_then(|(target, value)| Some((split_target(target)?, value)));
            let Some(((name, index), value)) = assignment else {
                return Err(line.error(rest, "expected a term with its index, such as a(0) = 1"));
            };
            if *first_name.get_or_insert(name) != name {
                return Err(
                    line.error(rest, "this belongs to another sequence; give one at a time")
                );
            }
            let value = value.trim_start();
            let (value, after) = value.split_at(value.find(is_between).unwrap_or(value.len()));
            indexed.push(
                line,
                (rest, index),
                value.trim_end_matches('.'),
                "give every term, in order",
            )?;
            rest = after.trim_matches(is_between);
        }
    }
    Ok(indexed.finish())
}

/// The name and index in `a(3)`, `a[3]`, `a_3`, `a_{3}` or `a3`.
fn split_target(target: &str) -> Option<(&str, i64)> {
    let target = target.trim_end_matches(':').trim_end();
    let (name, index) = match target.strip_suffix([')', ']', '}']) {
        Some(open) => open.split_once(['(', '[', '{'])?,
        None => target.split_at(target.trim_end_matches(|mark: char| mark.is_ascii_digit()).len()),
    };
    let name = name.trim_end();
    let is_name = name.starts_with(char::is_alphabetic)
        && name.chars().all(|mark| mark.is_alphanumeric() || mark == '_');
    Some((name, integer(index.trim()).filter(|_| is_name)?))
}
