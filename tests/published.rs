//! Conformance to the published tables in `../shared/published`, where that folder exists.
//!
//! `ROWS=checked` or `ROWS=all` adds the large rows; run those with `--release`. A row that is
//! refused as past a limit counts as skipped, unless it is small or checked.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Output};
use std::time::Instant;

fn table(name: &str) -> Option<Vec<Vec<String>>> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/published").join(name);
    let Ok(text) = std::fs::read_to_string(path) else {
        // Written directly, so that the test runner does not swallow it.
        writeln!(std::io::stderr(), "skipped: ../shared/published/{name} is absent").ok();
        return None;
    };
    Some(text.lines().skip(1).map(|line| line.split('\t').map(String::from).collect()).collect())
}

fn gridcount(arguments: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_gridcount"))
        .args(arguments.split_whitespace())
        .output()
        .unwrap()
}

#[test]
fn counts_match() {
    let Some(rows) = table("counts.tsv") else { return };
    let wanted = std::env::var("ROWS").unwrap_or_default();
    let (mut matched, mut wrong, mut skipped) = (0, 0, 0);
    for row in &rows {
        let [_, tiles, board, options, size, checked, count] = &row[..] else { panic!("{row:?}") };
        let is_required = size == "small" || checked == "yes";
        if !(size == "small" || wanted == "all" || (wanted == "checked" && is_required)) {
            skipped += 1;
            continue;
        }
        let command =
            format!("tile {board} -t {tiles} {}", if options == "-" { "" } else { options });
        let start = Instant::now();
        let output = gridcount(&command);
        let printed = String::from_utf8_lossy(&output.stdout);
        let (verdict, tally) = match output.status.code() {
            Some(0) if printed.trim() == count => ("matched", &mut matched),
            Some(3) if !is_required => ("skipped", &mut skipped),
            _ => ("wrong", &mut wrong),
        };
        *tally += 1;
        if verdict != "matched" || start.elapsed().as_secs() > 0 {
            println!(
                "{verdict} in {:.1?}: {command} {}",
                start.elapsed(),
                String::from_utf8_lossy(&output.stderr).trim()
            );
        }
    }
    println!("{matched} matched, {wrong} wrong, {skipped} skipped");
    assert!(matched > 0 && wrong == 0);
}

#[test]
fn recurrences_match_and_are_proved() {
    for row in table("recurrences.tsv").unwrap_or_default() {
        let [_, tiles, width, step, _, signature] = &row[..] else { panic!("{row:?}") };
        let output = gridcount(&format!("strip {width} -t {tiles} --json"));
        let found: serde_json::Value =
            serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
        assert_eq!(
            found["signature"],
            serde_json::json!(signature.split(',').collect::<Vec<_>>()),
            "{tiles} {width}"
        );
        assert_eq!(
            (&found["step"].to_string(), found["status"].as_str()),
            (step, Some("proved")),
            "{tiles} {width}"
        );
    }
}
