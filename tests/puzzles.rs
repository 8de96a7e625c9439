//! Puzzles through the command: first solutions of large ones, and a search that is resumed.
#![cfg(feature = "cli")]

use std::collections::BTreeSet;
use std::process::{Command, Output};

use serde_json::Value;

/// A cell's centre, along two axes that are a quarter or a sixth of a turn apart.
type Point = [i64; 2];

/// A lattice, in terms that share nothing with the library's.
struct Lattice {
    /// From a row and a column of a drawing.
    centre: fn(Point) -> Point,
    turn: fn(Point) -> Point,
    /// Whether two cells this far apart share a side.
    touches: fn(Point) -> bool,
}

const SQUARE: Lattice =
    Lattice { centre: |cell| cell, turn: |[x, y]| [-y, x], touches: |[x, y]| x * x + y * y == 1 };

const HEX: Lattice = Lattice {
    centre: |[row, column]| [(column - row) / 2, row],
    turn: |[x, y]| [-y, x + y],
    touches: |[x, y]| x * x + x * y + y * y == 1,
};

/// In thirds of a side. A parallelogram starts with a `v`.
const TRIANGLE: Lattice = Lattice {
    centre: |[row, column]| {
        let (pair, face) = ((column - row) / 2, (column - row) % 2);
        [3 * pair + face, 3 * row + face]
    },
    turn: HEX.turn,
    touches: |[x, y]| x * x + x * y + y * y == 3,
};

impl Lattice {
    fn is_joined(&self, cells: &[Point]) -> bool {
        let (mut reached, mut rest) = (vec![cells[0]], cells[1..].to_vec());
        while let Some([x, y]) = reached.pop() {
            reached
                .extend(rest.extract_if(.., |other| (self.touches)([other[0] - x, other[1] - y])));
        }
        rest.is_empty()
    }

    /// The same for all the positions of a shape, and for no other shape.
    fn free_form(&self, mut cells: Vec<Point>) -> Vec<Point> {
        let position = |index| {
            let moved = |&[x, y]: &Point| (self.turn)(if index == 6 { [y, x] } else { [x, y] });
            cells = cells.iter().map(moved).collect();
            cells.sort_unstable();
            Vec::from_iter(cells.iter().map(|[x, y]| [x - cells[0][0], y - cells[0][1]]))
        };
        (0..12).map(position).min().unwrap()
    }
}

fn gridcount(words: &str, file: &str) -> Output {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("file"), file).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridcount"));
    command.current_dir(folder.path()).args(words.split_whitespace()).output().unwrap()
}

/// The rows of a drawing, given each one's first column, step and cells.
fn rows(count: i64, row: impl Fn(i64) -> [i64; 3]) -> Vec<Point> {
    let cells = |index| {
        let [first, step, cells] = row(index);
        (0..cells).map(move |cell| [index, first + step * cell])
    };
    (0..count).flat_map(cells).collect()
}

/// As many different joined shapes of one size as there are, which cover the board, are the family.
#[test]
fn the_first_solution_of_a_large_puzzle_has_each_piece_once() {
    let staircase = String::from_iter((1..=20).map(|cells| "#".repeat(cells) + "\n"));
    for (puzzle, lattice, board, shapes) in [
        ("file -t hexomino", SQUARE, rows(20, |row| [0, 1, row + 1]), 35),
        ("10x11 -t pentahex", HEX, rows(10, |row| [row, 2, 11]), 22),
        ("7x12 -t heptiamond", TRIANGLE, rows(7, |row| [row, 1, 24]), 24),
    ] {
        let run = |threads| {
            gridcount(
                &format!("tile {puzzle} --each-once --first 1 --json --threads {threads}"),
                &staircase,
            )
        };
        let output = run(1);
        assert_eq!(output, run(3));
        let tiling: Value = serde_json::from_slice(&output.stdout).unwrap();
        let cells =
            |piece: &Value| serde_json::from_value::<Vec<Point>>(piece["cells"].clone()).unwrap();
        let pieces = Vec::from_iter(tiling["pieces"].as_array().unwrap().iter().map(cells));
        let mut covered = pieces.concat();
        covered.sort_unstable();
        assert_eq!(covered, board, "{puzzle}");
        let form = |piece: Vec<Point>| {
            let centres = Vec::from_iter(piece.into_iter().map(lattice.centre));
            assert!(
                centres.len() * shapes == board.len() && lattice.is_joined(&centres),
                "{puzzle}"
            );
            lattice.free_form(centres)
        };
        assert_eq!(BTreeSet::from_iter(pieces.into_iter().map(form)).len(), shapes, "{puzzle}");
    }
}

#[test]
fn first_solutions_are_found_on_boards_too_wide_to_count() {
    for problem in [
        "tile 60x60 -t tetromino",
        "tile aztec:30 -t domino",
        "paths 40x40 --from nw --to se",
        "cycles 40x40",
        "regions 40x40",
        "trees 40x40",
        "fill 40x40 --rule colouring --values 3",
    ] {
        let output = gridcount(&format!("{problem} --first 3 --json --memory 100M"), "");
        let different = BTreeSet::from_iter(std::str::from_utf8(&output.stdout).unwrap().lines());
        assert_eq!((output.status.code(), different.len()), (Some(0), 3), "{problem}");
    }
}

#[test]
fn placed_pieces_have_their_statuses() {
    for (words, file, status, message) in [
        ("2x3 --first 1", "AA.\n...", 0, ""),
        ("2x3 --first 1", ".A.\n.A.", 0, ""),
        ("2x4 --first 1", ".AA.\nBB..", 1, "there is no tiling"),
        ("2x3", "...\n.AAA", 2, "file: line 2, column 4: 'A' is off the board"),
        ("2xn --for n=3..3", "AA.\n...", 2, "--placed and a board with a variable"),
        ("2x3 --method recurrence", "AA.\n...", 2, "does not apply"),
    ] {
        let output = gridcount(&format!("tile {words} -t domino --placed file"), file);
        assert_eq!(output.status.code(), Some(status), "{words}: {output:?}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(message), "{words}: {output:?}");
    }
}

/// Conway's cube has 572 solutions up to symmetry. Some of its symmetries are counted by sweeps.
#[test]
fn an_interrupted_search_resumes() {
    use gridcount::{Board, Control, ErrorKind, Method, Pieces, Problem, Tilings};
    use std::sync::{Arc, Mutex};

    let folder = tempfile::tempdir().unwrap();
    let pieces = Pieces::parse("1x2x4:13,2x2x2:1,1x2x2:1,1x1x3:3").unwrap();
    let classes = Tilings::new(Board::cuboid(5, 5, 5), pieces).up_to_symmetry();
    let question = classes.ask().checkpoint(folder.path().join("work"));
    let (mut runs, notes) = (0, Arc::new(Mutex::new(String::new())));
    let count = loop {
        let (plain, notes) = (Control::new().threads(1 + runs % 2), Arc::clone(&notes));
        let control = plain.clone().on_note(move |note| notes.lock().unwrap().push_str(note));
        let control = control.on_progress(move |progress| {
            if progress.unit == "parts searched" && progress.done % 100 == 0 {
                plain.cancel();
            }
        });
        runs += 1;
        match question.count(&control) {
            Err(error) => assert_eq!(error.kind(), ErrorKind::Cancelled, "{error}"),
            Ok(count) => break count,
        }
    };
    assert_eq!(count, 572.into());
    assert!(runs > 1 && notes.lock().unwrap().contains("resumed at part 10"));

    let dominoes = Tilings::new(Board::rectangle(4, 4), Pieces::parse("domino").unwrap());
    let question = dominoes.ask().checkpoint(folder.path().join("swept"));
    assert_eq!(question.count(&Control::new()).unwrap(), 36.into());
    let error = question.method(Method::Search).count(&Control::new()).unwrap_err();
    assert!(error.to_string().contains("holds a sweep"), "{error}");
}
