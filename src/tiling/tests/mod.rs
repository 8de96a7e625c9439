//! Every engine against brute force, and at the edges of its range.

mod brute_force;
mod conditions;
mod edges;
mod lattices;
mod pieces;
mod puzzles;
mod random_cases;

use crate::{Board, Control, Pieces, Tilings};

fn tilings(board: &str, pieces: &str) -> Tilings {
    Tilings::new(Board::parse(board).unwrap(), Pieces::parse(pieces).unwrap())
}

fn count(board: &str, pieces: &str) -> String {
    tilings(board, pieces).count(&Control::new()).unwrap().to_string()
}
