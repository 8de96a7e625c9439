//! The few lines of a long standard error that are worth showing: the last ones, and those that
//! name a cause. Java names it above the stack, and a chained Python error ends with its last
//! effect, so either may be far from the end.

use std::collections::{BTreeMap, VecDeque};
use std::io::{self, BufRead, Read};

const LAST_LINES: usize = 5;

/// So many lines about causes are kept from the start, and as many from the end.
const CAUSE_LINES: usize = 4;

const LONGEST_LINE: u64 = 4096;

/// Stands where lines were left out.
const GAP: &str = "…";

pub(super) fn excerpt(mut errors: impl BufRead) -> io::Result<Vec<String>> {
    let (mut kept, mut causes, mut last) = (BTreeMap::new(), VecDeque::new(), VecDeque::new());
    let (mut bytes, mut number) = (Vec::new(), 0_usize);
    let (mut in_traceback, mut is_announced) = (false, false);
    while errors.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)? > 0 {
        if !bytes.ends_with(b"\n") {
            errors.skip_until(b'\n')?;
        }
        let line = String::from_utf8_lossy(&bytes).trim_end().to_owned();
        bytes.clear();
        if line.is_empty() {
            continue;
        }
        let ends_traceback = in_traceback && !line.starts_with(' ');
        if ends_traceback || is_announced || names_a_cause(&line) {
            if kept.len() < CAUSE_LINES {
                kept.insert(number, line.clone());
            } else {
                push_out(&mut causes, (number, line.clone()), CAUSE_LINES);
            }
        }
        // Debugging output without a line end can come before these words on their line.
        in_traceback = line.ends_with("Traceback (most recent call last):")
            || (in_traceback && !ends_traceback);
        // Java gives the place on the next line, and Rust the message.
        is_announced = line.contains("Exception in thread ") || line.contains(" panicked at ");
        push_out(&mut last, (number, line), LAST_LINES);
        number += 1;
    }
    kept.extend(causes.into_iter().chain(last));
    let (mut lines, mut next) = (Vec::new(), 0);
    for (number, line) in kept {
        lines.extend((number > next).then(|| GAP.into()));
        lines.push(line);
        next = number + 1;
    }
    Ok(lines)
}

fn push_out<T>(queue: &mut VecDeque<T>, item: T, room: usize) {
    if queue.len() == room {
        queue.pop_front();
    }
    queue.push_back(item);
}

/// As Java, Node.js, Rust, Go, the C++ runtime, the sanitizers and compilers write one.
fn names_a_cause(line: &str) -> bool {
    const STARTS: [&str; 5] =
        ["Caused by: ", "panic: ", "fatal error: ", "terminate called", "  what():"];
    const MARKS: [&str; 6] = [
        "Exception in thread ",
        " panicked at ",
        " error: ",
        "==ERROR: ",
        "Assertion `",
        "undefined reference",
    ];
    let name = line.split(':').next().unwrap_or_default();
    STARTS.iter().any(|start| line.starts_with(start))
        || MARKS.iter().any(|mark| line.contains(mark))
        || (!name.contains([' ', '\t']) && (name.ends_with("Error") || name.ends_with("Exception")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cause_is_kept_however_far_from_either_end() {
        let (noise, frames) = ("step\n".repeat(5000), "\tat Main.f(Main.java:3)\n".repeat(1024));
        let traceback = "Traceback (most recent call last):\n  File \"a.py\", line 5\n    f()\n";
        for (before, cause) in [
            ("", "Exception in thread \"main\" java.lang.StackOverflowError"),
            ("", "Caused by: java.lang.ArithmeticException: / by zero"),
            (traceback, "StopIteration"),
            ("", "RangeError: Maximum call stack size exceeded"),
            ("thread 'main' panicked at a.rs:2:5:\n", "attempt to add with overflow"),
            ("", "Main.cc:3:1: error: expected ';'"),
        ] {
            let text = format!("{noise}{before}{cause}\n{frames}{traceback}NameError: x\n");
            let lines = excerpt(text.as_bytes()).unwrap();
            assert!(lines.len() <= 10 && lines.iter().any(|line| line == cause), "{lines:?}");
            assert_eq!([&lines[0], &lines[lines.len() - 1]], [GAP, "NameError: x"]);
        }
    }

    #[test]
    fn a_short_text_is_whole_and_a_long_line_is_cut() {
        assert_eq!(excerpt(&b"one\r\n\n two"[..]).unwrap(), ["one", " two"]);
        let lines = excerpt(format!("{}\nend", "x".repeat(9000)).as_bytes()).unwrap();
        assert_eq!(lines, ["x".repeat(4096), "end".into()]);
    }
}
