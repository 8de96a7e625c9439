//! Boards, shapes and the drawings that describe them.

mod board;
mod cells;
pub(crate) mod drawing;
mod shape;

pub use board::Board;
pub(crate) use board::parse_size;
pub(crate) use cells::listed_cells;
pub(crate) use shape::{Cell, NEIGHBOURS, Shape, Turn, parts};
