//! The four problems, as their users state them.

use super::end::End;
use super::model::{Connected, Kind};
use crate::grid::Board;
use crate::question::{Problem, Question};

/// Self-avoiding paths of two cells or more. A path and its reverse are one.
///
/// The statistic `length` is the number of edges. An end that is no cell of the board makes every
/// question fail.
#[derive(Clone, Debug)]
#[must_use]
pub struct Paths {
    board: Board,
    ends: [Option<End>; 2],
    is_hamiltonian: bool,
}

impl Paths {
    /// Every path on the board.
    pub fn new(board: Board) -> Self {
        Self { board, ends: [None; 2], is_hamiltonian: false }
    }

    /// Only those with an end here.
    pub fn from(self, end: End) -> Self {
        Self { ends: [Some(end), self.ends[1]], ..self }
    }

    /// Only those with their other end here. From a cell to itself there is one path.
    pub fn to(self, end: End) -> Self {
        Self { ends: [self.ends[0], Some(end)], ..self }
    }

    /// Only those through every cell. A lone cell has one.
    pub fn hamiltonian(self) -> Self {
        Self { is_hamiltonian: true, ..self }
    }
}

impl Problem for Paths {
    fn ask(&self) -> Question {
        ask(&self.board, Kind::Paths { ends: self.ends, is_hamiltonian: self.is_hamiltonian })
    }
}

/// Simple cycles, without start or direction.
///
/// The statistic `length` is the number of edges. With [`Cycles::several`] there is also `cycles`.
#[derive(Clone, Debug)]
#[must_use]
pub struct Cycles {
    board: Board,
    is_hamiltonian: bool,
    is_several: bool,
}

impl Cycles {
    /// Every cycle on the board.
    pub fn new(board: Board) -> Self {
        Self { board, is_hamiltonian: false, is_several: false }
    }

    /// Only those through every cell.
    pub fn hamiltonian(self) -> Self {
        Self { is_hamiltonian: true, ..self }
    }

    /// Sets of cycles that share no cell, the empty set too. The Hamiltonian ones are the 2-factors.
    pub fn several(self) -> Self {
        Self { is_several: true, ..self }
    }
}

impl Problem for Cycles {
    fn ask(&self) -> Question {
        ask(
            &self.board,
            Kind::Cycles { is_hamiltonian: self.is_hamiltonian, is_several: self.is_several },
        )
    }
}

/// Connected sets of cells, or ways to cut the whole board into such sets.
///
/// The statistic `cells` is the number of cells. With [`Regions::any_parts`] there is also `parts`.
#[derive(Clone, Debug)]
#[must_use]
pub struct Regions {
    board: Board,
    kind: Kind,
}

impl Regions {
    /// Every connected set of one cell or more.
    pub fn new(board: Board) -> Self {
        Self { board, kind: Kind::Region }
    }

    /// The cuts into this many unlabelled connected parts, from 1 up.
    pub fn parts(self, parts: u64) -> Self {
        Self { kind: Kind::Parts { parts, is_equal: false }, ..self }
    }

    /// The cuts into this many parts of one size.
    pub fn equal_parts(self, parts: u64) -> Self {
        Self { kind: Kind::Parts { parts, is_equal: true }, ..self }
    }

    /// The cuts into any number of parts.
    pub fn any_parts(self) -> Self {
        Self { kind: Kind::AnyParts, ..self }
    }
}

impl Problem for Regions {
    fn ask(&self) -> Question {
        ask(&self.board, self.kind)
    }
}

/// Spanning trees. A uniform sample of them is a perfect maze.
///
/// With [`Trees::forests`] there is the statistic `trees`.
#[derive(Clone, Debug)]
#[must_use]
pub struct Trees {
    board: Board,
    kind: Kind,
}

impl Trees {
    /// Every spanning tree of the board.
    pub fn new(board: Board) -> Self {
        Self { board, kind: Kind::Trees }
    }

    /// Spanning forests, unrooted. The one without edges counts too.
    pub fn forests(self) -> Self {
        Self { kind: Kind::Forests, ..self }
    }
}

impl Problem for Trees {
    fn ask(&self) -> Question {
        ask(&self.board, self.kind)
    }
}

fn ask(board: &Board, kind: Kind) -> Question {
    Question::new(Connected::new(board.clone(), kind))
}
