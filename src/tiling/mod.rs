//! Tilings of a board by pieces.
//!
//! [`pieces`] and an [`inventory`] turn a request into kinds of piece, and a [`cover`] lists their
//! placements. [`count`] then picks the method: the [`sweep`] for nearly everything, a [`transfer`]
//! matrix along a long rectangle, a [`search`] for puzzles, and a determinant for dominoes.

#[cfg(feature = "cli")]
mod automaton;
mod bound;
mod colouring;
mod count;
mod cover;
pub(crate) mod encoding;
mod growing;
mod inventory;
mod kasteleyn;
mod mirror;
mod order;
mod pieces;
mod problem;
mod search;
mod solution;
mod solve;
mod strip;
mod symmetry;
mod transfer;
mod zero_proof;

#[cfg(test)]
mod tests;

#[cfg(feature = "cli")]
pub(crate) use automaton::Automaton;
pub use pieces::{Orientation, Pieces};
pub use problem::Tilings;
pub use solution::{PlacedPiece, Tiling};
pub use strip::{Growth, Strip};
pub use symmetry::Group;
