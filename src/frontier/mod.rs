//! The sweep: counts tilings cell by cell, keeping one number for each state of the frontier.
//!
//! A state is a string with one symbol for each column, saying which cells ahead are covered. The
//! states at one point of the sweep form a set with much shared structure, so a small decision
//! diagram describes millions of them. That allows two phases:
//!
//! 1. On diagrams alone, find the states that are both reachable and can still finish
//!    ([`encoding`], [`moves`], [`diagram`], [`set_cache`], [`trellis`]).
//! 2. Number those states in dictionary order and keep their counts in a flat array. A step
//!    becomes a [`plan`] of array additions, with no keys and no hashing ([`fuse`], [`counts`],
//!    [`run`], [`total`]).
//!
//! Time is proportional to live states × cells × limbs, and memory to live states × limbs.

mod checkpoint;
mod counts;
pub(crate) mod diagram;
mod fuse;
pub(crate) mod moves;
mod plan;
mod run;
mod set_cache;
mod total;
mod trellis;
mod walk;

pub(crate) use crate::tiling::encoding::{Encoding, TRACK_CELLS};
pub(crate) use checkpoint::Checkpoint;
pub(crate) use run::Sweep;
pub(crate) use total::Goal;
pub(crate) use trellis::Trellis;
pub(crate) use walk::{Sampler, for_each_path};

/// What to try when the states do not fit.
pub(crate) const ADVICE: &str = "try a narrower board, fewer kinds of piece, or more --memory";
