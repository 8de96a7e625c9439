//! Walks on a grid of arrows: text mazes and flow-direction rasters.

mod flow;
mod maze;
mod raster;
mod walk;

mod growing;
mod lines;

pub use flow::{Encoding, Flow, FlowOptions, FlowSummary, Layer, Loop};
pub use maze::{Maze, MazeSummary};
pub use raster::Sample;
#[cfg(feature = "cli")]
pub(crate) use raster::{Format, rounded};
pub use walk::{Ending, Walk};
