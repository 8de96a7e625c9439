//! A board as a graph: which cells are joined, and what they are called.
//!
//! The cells of a lattice are joined by their sides, or by the [`moves`] of a chess piece. A user's
//! own graph is [`read`] from text or built from its edges, and vertex v is then the cell in row v
//! of a single column. Such a graph has no rows to sweep along, so its [`order`] is searched for,
//! and an [`embedding`] tells whether it is a lattice after all.

mod cells;
mod embedding;
mod moves;
mod named;
mod order;
mod read;

#[cfg(test)]
pub(crate) mod tests;

use std::fmt::Display;
use std::sync::Arc;

pub(crate) use cells::{as_word, coordinates};
pub(crate) use embedding::embedding;
pub use moves::Moves;
use named::Builder;
pub(crate) use named::{Attributes, Contest, NamedGraph, neighbours_of};
pub(crate) use order::{Planner, VertexOrder};
pub(crate) use read::valued_edges;

use super::board::Board;
use super::lattice::Grid;
use super::shape::Cell;
use crate::base::control::Control;
use crate::base::error::Result;

impl Board {
    /// The graph with these edges. Its vertices are named by their text, and numbered from zero as
    /// they first appear. In a solution, vertex v is the cell `[v, 0, 0]`.
    ///
    /// ```
    /// use gridcount::connected::Trees;
    /// use gridcount::{Board, Control, Problem};
    ///
    /// let kite = Board::from_edges([("a", "b"), ("b", "c"), ("c", "a"), ("c", "d")])?;
    /// assert_eq!(kite.vertex_name(3), Some("d"));
    /// assert_eq!(Trees::new(kite).count(&Control::new())?, 3);
    /// assert!(Board::from_edges([(1, 2), (2, 2)]).is_err());
    /// # Ok::<(), gridcount::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If an edge is a loop, or is repeated, unless all stand once in each direction. Also if a
    /// name is empty or has a control character, and past 2^20 vertices or 2^22 edges.
    pub fn from_edges<Name: Display>(
        edges: impl IntoIterator<Item = (Name, Name)>,
    ) -> Result<Self> {
        Self::from_graph([], edges)
    }

    /// As [`Board::from_edges`], and these vertices come first. They need not have an edge.
    ///
    /// # Errors
    ///
    /// Also if two of them have one name.
    pub fn from_graph<Name: Display>(
        vertices: impl IntoIterator<Item = Name>,
        edges: impl IntoIterator<Item = (Name, Name)>,
    ) -> Result<Self> {
        let mut builder = Builder::default();
        for vertex in vertices {
            builder.new_vertex(&vertex.to_string())?;
        }
        for (one, other) in edges {
            let [one, other] = [one, other].map(|end| builder.vertex(&end.to_string()));
            builder.edge(one?, other?)?;
        }
        Ok(Self::of_graph(builder.finish(|_, error| error)?))
    }

    /// Reads a graph as an edge list, DIMACS, graph6 or NetworkX's JSON.
    ///
    /// ```
    /// use gridcount::Board;
    ///
    /// assert_eq!(Board::from_graph_text("Bg")?, Board::from_graph_text("from,to\n0,1\n1,2")?);
    /// assert_eq!(Board::from_graph_text("a b\nb c d").unwrap_err().line(), Some(2));
    /// # Ok::<(), gridcount::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Board::from_edges`], and if the text is none of those or could mean two things.
    pub fn from_graph_text(text: &str) -> Result<Self> {
        Ok(Self::read_graph(text, &Control::new())?.0)
    }

    /// The graph, and how it was read, such as `20 vertices and 30 edges (DIMACS)`.
    pub(crate) fn read_graph(text: &str, control: &Control) -> Result<(Self, String)> {
        let (graph, form) = read::read(text, control)?;
        let counted =
            |count: usize, one, many| format!("{count} {}", if count == 1 { one } else { many });
        let vertices = counted(graph.names.len(), "vertex", "vertices");
        let edges = counted(graph.neighbours.items().len() / 2, "edge", "edges");
        Ok((Self::of_graph(graph), format!("{vertices} and {edges} ({form})")))
    }

    fn of_graph(graph: NamedGraph) -> Self {
        let vertices = graph.names.len();
        Self {
            drawn: Some((0..vertices as i32).map(|vertex| [vertex, 0, 0]).collect()),
            graph: Some(Arc::new(graph)),
            ..Self::rectangle(vertices as u64, 1)
        }
    }

    /// Joins the cells by this move, in place of their sides. Questions refuse that unless the board
    /// is flat and its cells are square.
    #[must_use]
    pub fn moves(self, moves: Moves) -> Self {
        Self { moves: Some(moves), ..self }
    }

    /// The name of the vertex with this number, if the board is a graph that has it.
    pub fn vertex_name(&self, vertex: usize) -> Option<&str> {
        Some(self.graph.as_ref()?.names.get_index(vertex)?)
    }

    /// What the board's file asks of its paths.
    pub(crate) fn contest(&self) -> Contest {
        self.graph.as_ref().map(|graph| graph.contest).unwrap_or_default()
    }

    /// Whether the cells that are joined are those that share a side.
    pub(crate) fn is_joined_by_sides(&self) -> bool {
        self.graph.is_none() && self.moves.is_none()
    }

    /// Whether it is a lattice in the plane or round a cylinder, so that no two edges cross.
    pub(crate) fn is_planar_lattice(&self) -> bool {
        let is_torus = (0..2).all(|axis| self.wraps[axis] && self.size[axis] > 2);
        self.is_joined_by_sides() && self.size[2] <= 1 && !is_torus
    }

    /// The most rows or columns between two joined cells of a lattice.
    pub(crate) fn reach(&self) -> u64 {
        if self.moves == Some(Moves::Knight) { 2 } else { 1 }
    }

    /// No cell is joined to more.
    pub(crate) fn most_neighbours(&self) -> u64 {
        let most = match (&self.graph, self.moves) {
            (Some(graph), _) => graph.neighbours.iter().map(<[u32]>::len).max().unwrap_or(0),
            (_, Some(moves)) => moves.all().count(),
            _ => Grid::of(self.lattice()).sides([0; 3]).len() + 2 * usize::from(self.is_solid),
        };
        most as u64
    }

    /// The positions that are joined to a cell. On a lattice they need not be cells, and round a
    /// short cycle one may come twice, or be the cell itself.
    pub(crate) fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let sides = if self.is_joined_by_sides() { self.grid.sides(cell) } else { &[] };
        let layers: &[Cell] = if self.is_solid { &[[0, 0, 1], [0, 0, -1]] } else { &[] };
        let steps =
            sides.iter().chain(layers).copied().chain(self.moves.into_iter().flat_map(Moves::all));
        let vertices =
            self.graph.iter().flat_map(move |graph| graph.neighbours.get(cell[0] as u32));
        steps.map(move |step| self.moved(cell, step)).chain(vertices.map(|&one| [one as i32, 0, 0]))
    }

    /// Each two of these sorted cells that are joined, by their indices. The pairs are sorted, and
    /// so is each. Wrapping never doubles an edge or joins a cell to itself.
    pub(crate) fn edges(&self, cells: &[Cell]) -> Vec<(u32, u32)> {
        let mut edges = Vec::with_capacity(2 * cells.len());
        for (index, &cell) in (0..).zip(cells) {
            let later = self.neighbours(cell).filter(|&other| other > cell);
            edges.extend(
                later.filter_map(|other| Some((index, cells.binary_search(&other).ok()? as u32))),
            );
        }
        edges.sort_unstable();
        edges.dedup();
        edges
    }

    /// For a user's graph, the order of a sweep whose states grow by about `growth` with each vertex
    /// on its frontier.
    pub(crate) fn order(&self, growth: f64, control: &Control) -> Result<Option<VertexOrder>> {
        let search =
            |graph: &Arc<NamedGraph>| Planner::new(&graph.neighbours, control).search(&[], growth);
        self.graph.as_ref().map(search).transpose()
    }

    /// The row and column of each vertex in that order.
    pub(crate) fn places(&self, growth: f64, control: &Control) -> Result<Option<Vec<Cell>>> {
        let order = self.order(growth, control)?.zip(self.graph.as_ref());
        Ok(order.map(|(order, graph)| order.places(&graph.neighbours)))
    }
}
