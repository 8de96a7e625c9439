//! Drawings of finished results.

mod arrows;
mod canvas;
mod lines;
mod pizza;
mod sheet;

pub use canvas::Picture;
