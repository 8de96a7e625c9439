//! Drawings of finished results.

mod canvas;

pub use canvas::Picture;
