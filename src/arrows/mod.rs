//! Walks on a grid of arrows: text mazes and flow-direction rasters.

mod lines;
mod maze;

pub use maze::{Maze, MazeSummary};
