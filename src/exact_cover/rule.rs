//! What a branching rule offers to the rest of the search.

use serde::{Deserialize, Serialize};

use super::Visit;
use crate::base::error::Result;

/// The name of a rule. Checkpoints store it.
#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Branching {
    Narrowest,
    InOrder,
}

/// A node of a tree.
#[derive(Clone, Copy, Default)]
pub(super) struct Start<'a> {
    /// The options taken. No two share an item.
    pub(super) path: &'a [u32],
    /// Options that no solution below may have.
    pub(super) banned: &'a [u32],
}

/// What one node is, without its subtree.
#[derive(Default)]
pub(super) struct Expansion {
    pub(super) is_solved: bool,
    /// The options that lead to a child that is not plainly dead, in rising order.
    pub(super) children: Vec<u32>,
    /// The time that a walk spends here, and that finding this out took, from rates measured once.
    pub(super) seconds: f64,
    pub(super) spent: f64,
}

/// Visits each solution below a node. Returns whether it came to the end.
pub(super) type Walker<'a> = Box<dyn FnMut(Start, Visit) -> Result<bool> + 'a>;

pub(super) trait Rule: Send + Sync {
    fn expand(&self, start: Start) -> Expansion;

    /// A walker for one thread.
    fn walker(&self) -> Result<Walker<'_>>;
}
