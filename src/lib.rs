//! Counts things on grids, exactly and fast.
//!
//! | to count | start at |
//! | --- | --- |
//! | tilings of a [`Board`] by [`Pieces`] | [`Tilings`] |
//! | tilings by length, with a proved [`Recurrence`] | [`Strip`] |
//! | paths, cycles, regions, spanning trees and subgraphs | [`connected`] |
//! | arrays under local rules | [`filling::Fillings`] |
//! | walks that escape a grid of arrows | [`Maze`], [`Flow`] |
//! | ways to cut a pizza | [`Pizza`] |
//!
//! Each problem on a board is a [`Problem`], and its [`Question`] gives weights, optima, marginals,
//! samples, tables and recurrences. It also takes a puzzle's clues, and any [`Condition`].
//!
//! Every computation takes a [`Control`], which sets its threads and memory and can cancel it, and
//! fails with the one [`Error`] type.
//!
//! The Cargo features `cli`, `rasters`, `pictures` and `judge` are on by default. Counting needs
//! none of them.

#![cfg_attr(
    not(all(feature = "cli", feature = "rasters", feature = "pictures", feature = "judge")),
    allow(dead_code, unused_imports, reason = "some code serves only a feature that is off")
)]

// Imports point down this list only.

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

#[cfg(doctest)]
mod manual;

#[cfg(feature = "judge")]
mod judge;

mod statement;

#[cfg_attr(not(feature = "pictures"), path = "picture/absent.rs")]
mod picture;

pub mod filling;

pub mod connected;

mod tiling;

mod question;

mod solution;

mod tallies;

mod frontier;

mod exact_cover;

mod arrows;

mod determinant;

mod recurrence;

mod pizza;

mod grid;

mod number;

mod base;

#[cfg(feature = "rasters")]
pub use arrows::{
    Catchment, Encoding, Flow, FlowOptions, FlowSummary, FlowWeights, Layer, Loop, Outlet, Sample,
    WeightedLayer,
};
pub use arrows::{Ending, Maze, MazeSummary, Walk};
pub use base::control::{Control, Progress};
pub use base::error::{Error, ErrorKind};
pub use grid::{Board, Family, Lattice, Moves, Orientation};
#[cfg(feature = "judge")]
#[doc(hidden)]
pub use judge::work::Work;
pub use number::{Count, Number, Rational, Weight};
#[cfg(feature = "pictures")]
pub use picture::Picture;
pub use pizza::{Cut, Pizza};
pub use question::{
    Answer, Condition, Derived, Estimate, Growth, Guess, Line, Marginals, Method, Problem, Question,
};
pub use recurrence::{Recurrence, RecurrenceStatus, Sequence};
pub use solution::{Part, Solution};
pub use statement::Statement;
pub use tiling::{Group, Pieces, Strip, Tilings};
