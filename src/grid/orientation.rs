//! The turns that a user allows.

use super::lattice::Lattice;
use super::turn::Turn;

/// Which positions of a piece or a pattern count as the same.
#[derive(Clone, Copy, Debug, Default, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub enum Orientation {
    /// It turns and flips.
    #[default]
    Free,
    /// It turns, but does not flip.
    OneSided,
    /// It stays as drawn.
    Fixed,
}

impl Orientation {
    /// The turns that it allows. A solid is never mirrored.
    pub(crate) fn turns(self, lattice: Lattice, in_space: bool) -> Vec<Turn> {
        let keeps = |turn: &Turn| match self {
            Self::Fixed => *turn == Turn::NONE,
            Self::Free if !in_space => true,
            _ => turn.is_rotation(),
        };
        lattice.turns(in_space).into_iter().filter(keeps).collect()
    }
}
