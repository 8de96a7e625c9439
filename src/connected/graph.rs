//! Cells and the edges between them. Past this point nothing knows the lattice.

use crate::base::components::components;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::lists::Lists;
use crate::base::memory::Reservation;
use crate::grid::{Board, Cell};

/// The graph itself, and beside it two routes, or a route and the plan of a determinant.
const BYTES_PER_CELL: u64 = 240;

/// A planar graph, drawn on a plane or a cylinder. A vertex is the index of its cell.
pub(super) struct Graph {
    /// Sorted.
    pub(super) cells: Vec<Cell>,
    pub(super) edges: Vec<(u32, u32)>,
    /// For each vertex, twice the number of each of its edges, plus one where it is the second end.
    incidences: Lists<u32>,
    /// The axis that goes round the cylinder.
    pub(super) wrapped_axis: Option<usize>,
    _reservation: Reservation,
}

impl Graph {
    pub(super) fn of(board: &Board, control: &Control) -> Result<Self> {
        Self::within(board, board.cells()?.into_owned(), control)
    }

    /// For some of a board's cells, sorted.
    pub(super) fn within(board: &Board, cells: Vec<Cell>, control: &Control) -> Result<Self> {
        let edges = board.edges(&cells);
        Self::new(
            cells,
            edges,
            (0..2).find(|&axis| board.wraps[axis] && board.size[axis] > 2),
            control,
        )
    }

    pub(super) fn new(
        cells: Vec<Cell>,
        edges: Vec<(u32, u32)>,
        wrapped_axis: Option<usize>,
        control: &Control,
    ) -> Result<Self> {
        let _reservation =
            control.reserve(cells.len() as u64 * BYTES_PER_CELL, "the board's graph")?;
        let incidences =
            Lists::grouping(cells.len(), edges.iter().flat_map(|&(one, other)| [one, other]));
        Ok(Self { cells, edges, incidences, wrapped_axis, _reservation })
    }

    pub(super) fn bytes(&self) -> u64 {
        self.cells.len() as u64 * BYTES_PER_CELL
    }

    pub(super) fn vertices(&self) -> std::ops::Range<u32> {
        0..self.cells.len() as u32
    }

    /// The vertex at a row and column that has one.
    pub(super) fn vertex(&self, [row, column]: [u64; 2]) -> u32 {
        self.cells.binary_search(&[row as i32, column as i32, 0]).expect("the position is a cell")
            as u32
    }

    /// Each neighbour, and the edge to it.
    pub(super) fn around(&self, vertex: u32) -> impl ExactSizeIterator<Item = (u32, u32)> {
        self.incidences.get(vertex).iter().map(|&incidence| {
            let (first, second) = self.edges[incidence as usize / 2];
            (if incidence % 2 == 0 { second } else { first }, incidence / 2)
        })
    }

    /// The vertices of each separate piece.
    pub(super) fn pieces(&self) -> Lists<u32> {
        components(self.cells.len(), self.edges.iter().copied())
    }

    pub(super) fn cells_of(&self, vertices: &[u32]) -> Vec<Cell> {
        vertices.iter().map(|&vertex| self.cells[vertex as usize]).collect()
    }
}
