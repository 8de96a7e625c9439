//! Pizzas that break solutions.

use super::{Cutting, MOST_PIECES};
use crate::judge::generate::{Dice, Shape, grid};

pub(super) const ALL: &[Shape<Cutting>] = &[
    ("random", |dice, size| {
        let size = [dice.roll(1..=size), dice.roll(1..=size)];
        sprinkled(dice, size)
    }),
    ("smallest", |dice, _| {
        let apples = dice.roll(0..=1);
        Cutting { apples: scatter(dice, [1, 1], apples), pieces: dice.roll(1..=2) }
    }),
    ("largest", |dice, size| Cutting { pieces: MOST_PIECES, ..sprinkled(dice, [size, size]) }),
    ("all-apples", |_, size| Cutting {
        apples: grid([size, size], |_, _| true),
        pieces: MOST_PIECES.min(2 * size - 1),
    }),
    ("no-apples", |dice, size| Cutting {
        apples: grid([size, size], |_, _| false),
        pieces: dice.pick(&[1, 2, MOST_PIECES]),
    }),
    ("few-apples", |dice, size| {
        let pieces = dice.roll(2..=MOST_PIECES.min(size + 1));
        Cutting { apples: scatter(dice, [size, size], pieces - 1), pieces }
    }),
    ("k-apples", |dice, size| {
        let pieces = dice.roll(1..=MOST_PIECES.min(size));
        Cutting { apples: scatter(dice, [size, size], pieces), pieces }
    }),
    // From size 20 up, the count before the modulus is past 2^32.
    ("overflow", |dice, size| Cutting {
        apples: scatter(dice, [size, size], (size * size * 3).div_ceil(4)),
        pieces: MOST_PIECES,
    }),
    ("thin", |dice, size| {
        let size = dice.pick(&[[1, size], [size, 1]]);
        sprinkled(dice, size)
    }),
];

/// Any number of apples, and a k that so many might allow.
fn sprinkled(dice: &mut Dice, size @ [rows, columns]: [usize; 2]) -> Cutting {
    let apples = dice.roll(1..=rows * columns);
    let pieces = dice.roll(1..=MOST_PIECES.min(apples).min(rows + columns - 1));
    Cutting { apples: scatter(dice, size, apples), pieces }
}

/// Exactly so many apples, with every placing equally likely.
fn scatter(dice: &mut Dice, size: [usize; 2], mut apples: usize) -> Vec<Vec<bool>> {
    let mut cells = size[0] * size[1];
    grid(size, |_, _| {
        let is_apple = dice.roll(1..=cells) <= apples;
        apples -= usize::from(is_apple);
        cells -= 1;
        is_apple
    })
}
