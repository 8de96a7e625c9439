//! Boards, pieces and terms as users have brought them. Each row of the table is a command, its
//! standard input, and whole lines of its output or a part of its refusal; `|` ends a line.
#![cfg(feature = "cli")]

use std::fs::{self, File};
use std::io::{Seek, Write};
use std::process::{Command, Output};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/reported");

fn run(arguments: &str, input: &str) -> (Option<i32>, String, String) {
    let mut file: File = tempfile::tempfile().unwrap();
    file.write_all(input.replace('|', "\n").as_bytes()).unwrap();
    file.rewind().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridcount"));
    command.current_dir(FOLDER).args(arguments.split(' ')).stdin(file);
    let Output { status, stdout, stderr } = command.output().unwrap();
    (status.code(), String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap())
}

/// Where the table allows an answer or a refusal, the answer is required.
#[test]
fn every_reported_case_gets_its_answer() {
    let table = fs::read_to_string(format!("{FOLDER}/cases.tsv")).unwrap();
    for row in table.lines().skip(1) {
        let [command, input, answer, status, _] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row} lacks a field")
        };
        let (code, printed, notes) = run(command, input);
        if status == "2" {
            assert!(code == Some(2) && notes.contains(answer), "{row}: {printed}{notes}");
        } else {
            let is_printed = |line| printed.lines().any(|printed| printed == line);
            assert!(
                code == Some(0) && answer.split('|').all(is_printed),
                "{row}: {printed}{notes}"
            );
        }
    }
}

#[test]
fn pieces_of_one_shape_are_one_piece_with_a_note() {
    let (_, printed, notes) = run("tile 2x3 --tiles-file tile/colours.txt", "");
    assert_eq!(printed, "22\n");
    assert!(notes.contains("red, green, blue have one shape") && notes.contains("--distinct"));
}

#[test]
fn named_marks_serve_the_board_or_the_pieces_or_both() {
    for (command, input, printed) in [
        ("tile - --cell O --tiles-file tile/rings.txt", "OOOO|OOOO|OOOO|OOOO", "66\n"),
        ("tile - --cell O --tiles-file tile/rings.txt", "####|####|####|####", "66\n"),
        ("tile - --cell . --tiles-file tile/two-shelves.txt", "....|....|....|....", "81\n"),
        ("strip 2 --terms 3 --cell O --tiles-file -", "OO", "0 1\n1 1\n2 2\n"),
        ("tile 4x4 --cell O --tiles-file tile/two-shelves.txt", "", ""),
        ("strip 2 --cell O --tiles-file -", "##", ""),
    ] {
        let status = if printed.is_empty() { 2 } else { 0 };
        let (code, output, notes) = run(command, input);
        assert_eq!((code, &*output), (Some(status), printed), "{command}: {notes}");
    }
}
