//! Tilings by pieces of two cells, which are the perfect matchings of a [`graph`], by Kasteleyn's
//! method.
//!
//! The Pfaffian of an antisymmetric matrix is a sum over the ways to pair its rows, each with a sign.
//! If the graph is planar, the edges can be given signs that make all those terms agree, and the
//! Pfaffian of that [`matrix`] is the [`count`]. A ring of four cells a, b, c, d has the Pfaffian
//! ab·cd + ad·bc, with no diagonals to subtract, and so two tilings. A torus takes four Pfaffians.
//!
//! The inverse of the same matrix gives the [`marginals`] and a [`sample`]. The Aztec diamond has a
//! quicker way to be drawn, the [`shuffle`].

mod cost;
mod count;
mod graph;
mod marginals;
mod matrix;
mod sample;
mod shortcut;
mod shuffle;

#[cfg(test)]
mod tests;

pub(in crate::tiling) use shortcut::Dimers;
