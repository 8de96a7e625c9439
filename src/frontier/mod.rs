//! The sweep: counts the solutions of any [`Machine`] step by step, keeping one number for each
//! state of its frontier. It knows nothing of boards or pieces.
//!
//! The textbook keeps a hash table from states to counts, and spends its time hashing. Here no
//! state is ever stored. A state is a string of symbols, and the states at one point of the sweep
//! share so much structure that a small decision diagram describes millions of them.
//!
//! Take dominoes on a board three wide, where a state says which of the next cells is covered in
//! each column. After the first row the states are 001, 100 and 111.
//!
//! 1. [`sets`]: a diagram holds those strings as paths, and a step acts on all of them at once.
//! 2. [`trellis`]: on diagrams alone, find for each step the *live* states, which can be reached
//!    and can still finish.
//! 3. [`counts`]: a diagram numbers its strings in dictionary order, here 0, 1 and 2, so the counts
//!    are a flat array without keys.
//! 4. [`plan`]: a step becomes a list of additions between two arrays, such as "add counts 1..3 to
//!    counts 0..2". Neighbours tend to go to neighbours, so the inner loop is vector addition.
//! 5. [`run`] takes the plans from both ends, and also lists, samples and finds marginals.
//!    [`strip`] repeats one row for sequences, and [`checkpoint`] saves a run.
//!
//! Time is proportional to live states × steps × limbs, and memory to live states × limbs. Where
//! that is too much, a run keeps residues in [`shards`].
//! For a count by a statistic, each state holds one of the [`polynomials`].
//! Where states have no compact diagram, or a bound leaves few alive, [`sparse`] keeps them by hash.
//! `docs/sweep.md` works the example through.

mod checkpoint;
mod counted;
mod counts;
mod measure;
mod plan;
mod polynomials;
mod probe;
mod problem;
mod rank;
mod run;
mod sets;
mod shards;
mod sparse;
mod strip;
mod trellis;
mod weighing;

#[cfg(test)]
pub(crate) mod tests;

pub(crate) use checkpoint::{Checkpoint, Economies, Imported, SavedMethod};
pub(crate) use measure::{Distribution, Extreme, Measure, Precision, single};
pub(crate) use polynomials::MODULUS_BITS;
pub(crate) use probe::probe;
pub(crate) use problem::{COST, Carry, Emit, Label, Local, Machine, Schedule, StepId, Symbol};
pub(crate) use run::{Goal, Run, Sampler};
pub(crate) use sets::Room;
pub(crate) use shards::Scratch;
pub(crate) use sparse::{Field, Outlook, Packed, Sparse, Successors, Tabulated, Ways, WholeStates};
pub(crate) use strip::{Lengths, Transfer};
pub(crate) use trellis::{Rows, Trellis};
