//! Mazes that break solutions.

use super::Escape;
use crate::judge::generate::{Dice, Shape, grid};

pub(super) const ALL: &[Shape<Escape>] = &[
    ("random", |dice, size| {
        let size = [dice.roll(3..=size), dice.roll(3..=size)];
        scattered(dice, size, b"URDL")
    }),
    ("smallest", |dice, _| scattered(dice, [3, 3], b"URDL")),
    ("largest", |dice, size| scattered(dice, [size, size], b"URDL")),
    ("serpentine", serpentine),
    ("spiral", spiral),
    ("cycle", cycle),
    ("two-cycles", two_cycles),
    ("rivers", |dice, size| {
        let arrows = [dice.pick(b"UD"), dice.pick(b"LR")];
        scattered(dice, [size, size], &arrows)
    }),
    ("thin", |dice, size| {
        let size = dice.pick(&[[3, size], [size, 3]]);
        scattered(dice, size, b"URDL")
    }),
];

fn scattered(dice: &mut Dice, size: [usize; 2], arrows: &[u8]) -> Escape {
    Escape { arrows: grid(size, |_, _| dice.pick(arrows)) }
}

/// A square maze or, half the time, its transpose.
fn either_way(dice: &mut Dice, size: usize, arrow: impl Fn(usize, usize) -> u8) -> Escape {
    if dice.pick(&[true, false]) {
        return Escape { arrows: grid([size, size], arrow) };
    }
    let transposed = |row, column| match arrow(column, row) {
        b'U' => b'L',
        b'L' => b'U',
        b'D' => b'R',
        _ => b'D',
    };
    Escape { arrows: grid([size, size], transposed) }
}

/// The arrow of a path that sweeps columns `first..=last` row after row.
fn sweeping(row: usize, column: usize, [first, last]: [usize; 2]) -> u8 {
    let (end, along) = if row.is_multiple_of(2) { (last, b'R') } else { (first, b'L') };
    if column == end { b'D' } else { along }
}

/// One path from the first cell through all the others, and out.
fn serpentine(dice: &mut Dice, size: usize) -> Escape {
    either_way(dice, size, |row, column| sweeping(row, column, [0, size - 1]))
}

/// One path through every cell: from the centre outwards and out, or inwards to a 2-cycle.
fn spiral(dice: &mut Dice, size: usize) -> Escape {
    let mut arrows = vec![vec![0; size]; size];
    let is_inward = dice.pick(&[true, false]);
    // The path comes in from the left, and its straight runs shrink at every other turn.
    let runs = [size].into_iter().chain((1..size).rev().flat_map(|run| [run, run]));
    let (mut row, mut column) = (0_usize, usize::MAX);
    let mut previous = None::<(usize, usize)>;
    let turns = [(0, 1, b"RL"), (1, 0, b"DU"), (0, -1, b"LR"), (-1, 0, b"UD")];
    for (run, (down, right, &[forward, back])) in runs.zip(turns.into_iter().cycle()) {
        for _ in 0..run {
            (row, column) = (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
            arrows[row][column] = back;
            if let Some((row, column)) = previous.filter(|_| is_inward) {
                arrows[row][column] = forward;
            }
            previous = Some((row, column));
        }
    }
    Escape { arrows }
}

/// One cycle through every cell. An odd square has none, so there the last row drains into it.
fn cycle(dice: &mut Dice, size: usize) -> Escape {
    let last_row = size / 2 * 2 - 1;
    either_way(dice, size, |row, column| match (row, column) {
        (0, 0) => b'R',
        _ if column == 0 || row > last_row => b'U',
        _ if row == last_row => b'L',
        _ => sweeping(row, column, [1, size - 1]),
    })
}

/// Pairs of cells that point at each other. An odd square has one cell over, which joins a pair.
fn two_cycles(dice: &mut Dice, size: usize) -> Escape {
    let even = size / 2 * 2;
    let is_flat = grid([size / 2; 2], |_, _| dice.pick(&[true, false]));
    let arrow = |row: usize, column: usize| match (row < even, column < even) {
        (false, false) => b'L',
        (true, true) if is_flat[row / 2][column / 2] => b"RL"[column % 2],
        (false, true) => b"RL"[column % 2],
        (true, _) => b"DU"[row % 2],
    };
    Escape { arrows: grid([size, size], arrow) }
}
