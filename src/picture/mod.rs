//! Drawings of finished results.

mod canvas;

mod pizza;

pub use canvas::Picture;
