//! Drawings of finished results.

mod arrows;
mod canvas;

mod pizza;

pub use canvas::Picture;
