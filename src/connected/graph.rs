//! Cells and the edges between them. Past this point nothing knows the lattice.

use std::sync::OnceLock;

use super::route::Route;
use crate::base::components::components;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::lists::Lists;
use crate::base::memory::Reservation;
use crate::grid::graph::{Planner, VertexOrder, neighbours_of};
use crate::grid::{Board, Cell};
use crate::solution::Part;

/// The graph itself, and beside it two routes, or a route and the plan of a determinant.
const BYTES_PER_CELL: u64 = 120;
const BYTES_PER_EDGE: u64 = 60;

/// One more vertex on the frontier multiplies the states by about this much.
const GROWTH: f64 = 2.7;

/// A vertex is the index of its cell.
pub(super) struct Graph {
    /// Sorted.
    pub(super) cells: Vec<Cell>,
    pub(super) edges: Vec<(u32, u32)>,
    /// For each vertex, twice the number of each of its edges, plus one where it is the second end.
    incidences: Lists<u32>,
    /// The axis that goes round the cylinder.
    pub(super) wrapped_axis: Option<usize>,
    /// Whether the cells are known to lie on a plane or a cylinder, where no two edges cross.
    pub(super) is_planar_lattice: bool,
    order: OnceLock<VertexOrder>,
    _reservation: Reservation,
}

impl Graph {
    pub(super) fn of(board: &Board, control: &Control) -> Result<Self> {
        // To list the cells and edges already takes a part of this.
        control.reserve(board.cells_to_list() * BYTES_PER_CELL, "the board's graph")?;
        Self::within(board, board.cells()?.into_owned(), control)
    }

    /// For some of a board's cells, sorted.
    pub(super) fn within(board: &Board, cells: Vec<Cell>, control: &Control) -> Result<Self> {
        let edges = board.edges(&cells);
        let wrapped_axis = (0..2).find(|&axis| board.wraps[axis] && board.size[axis] > 2);
        let is_planar_lattice = board.is_planar_lattice();
        Ok(Self { is_planar_lattice, ..Self::new(cells, edges, wrapped_axis, control)? })
    }

    pub(super) fn new(
        cells: Vec<Cell>,
        edges: Vec<(u32, u32)>,
        wrapped_axis: Option<usize>,
        control: &Control,
    ) -> Result<Self> {
        let _reservation = control.reserve(bytes(&cells, &edges), "the board's graph")?;
        let incidences =
            Lists::grouping(cells.len(), edges.iter().flat_map(|&(one, other)| [one, other]));
        Ok(Self {
            cells,
            edges,
            incidences,
            wrapped_axis,
            is_planar_lattice: false,
            order: OnceLock::new(),
            _reservation,
        })
    }

    pub(super) fn bytes(&self) -> u64 {
        bytes(&self.cells, &self.edges)
    }

    /// The vertices in the order of their turns. At its turn a vertex settles its remaining edges,
    /// for which its neighbours come onto the frontier, and then it leaves.
    pub(super) fn order(&self, control: &Control) -> Result<Vec<u32>> {
        if let Some(order) = self.order.get() {
            return Ok(order.turns.clone());
        }
        let order = match self.is_planar_lattice {
            true => self.quick_order(control)?,
            false => Planner::new(&self.neighbours(), control).search(&self.cells, GROWTH)?,
        };
        Ok(self.order.get_or_init(|| order).turns.clone())
    }

    /// The most vertices on the frontier of the route, or else in [`Graph::order`].
    pub(super) fn width(&self, control: &Control) -> Result<u32> {
        let turns = match Route::narrowest(self, control)? {
            Some(route) => route.turns().collect(),
            None if self.order.get().is_some() => self.order(control)?,
            // A short path has done without the search, which can take seconds.
            None => self.quick_order(control)?.turns,
        };
        Ok(Planner::new(&self.neighbours(), control).measured(turns).width)
    }

    /// For work that does not grow exponentially with the width.
    pub(super) fn quick_order(&self, control: &Control) -> Result<VertexOrder> {
        Planner::new(&self.neighbours(), control).quick(&self.cells)
    }

    pub(super) fn neighbours(&self) -> Lists<u32> {
        neighbours_of(self.cells.len(), &self.edges)
    }

    pub(super) fn vertices(&self) -> std::ops::Range<u32> {
        0..self.cells.len() as u32
    }

    /// The vertex at a position that has one.
    pub(super) fn vertex(&self, position: [u64; 3]) -> u32 {
        self.cells.binary_search(&position.map(|at| at as i32)).expect("the position is a cell")
            as u32
    }

    /// The edge between the two cells of an item.
    pub(super) fn edge_of(&self, item: &Part) -> u32 {
        let [one, other] = [0, 1].map(|end| self.vertex(item.cells[end].map(|at| at as u64)));
        self.around(one).find(|&(next, _)| next == other).expect("the item's cells are joined").1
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

fn bytes(cells: &[Cell], edges: &[(u32, u32)]) -> u64 {
    cells.len() as u64 * BYTES_PER_CELL + edges.len() as u64 * BYTES_PER_EDGE
}
