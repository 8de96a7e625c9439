//! The items of connected things, and what each problem implies of its edges.

use super::model::{Connected, Kind};
use super::spelling::Setting;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::question::{on_cells, on_edges, unknown_kind};
use crate::solution::Part;
use crate::tallies::{Literal, Network, Tally};

impl Connected {
    pub(super) fn items_of(&self, kind: &str) -> Result<Vec<Part>> {
        let (kinds, known): (&[&str], _) = match self.kind {
            Kind::Paths(_) | Kind::Links { .. } | Kind::Cycles(_) => {
                (&["edge", "cell"], "it has edge and cell")
            }
            Kind::Trees | Kind::Forests => (&["edge"], "it has edge"),
            Kind::Region => (&["cell"], "it has cell, and with {parts} it has cut"),
            Kind::Parts { .. } | Kind::AnyParts => (&["cell", "cut"], "it has cut and cell"),
        };
        match kinds.iter().find(|own| own.eq_ignore_ascii_case(kind)) {
            Some(&"cell") => on_cells(&self.board, "cell"),
            Some(kind) => on_edges(&self.board, kind),
            None => Err(unknown_kind(kind, known)),
        }
    }
}

impl Setting<'_> {
    fn edges_at(&self, vertex: u32) -> impl Iterator<Item = u32> {
        self.graph.around(vertex).map(|(_, edge)| edge)
    }

    /// The choices are a region's cells, or else the edges that are taken or lie within a part.
    pub(super) fn network(&self, control: &Control) -> Result<Network> {
        let (vertices, edges) = (self.graph.cells.len(), &self.graph.edges);
        let mut network =
            Network::new(if self.kind == Kind::Region { vertices } else { edges.len() }, control)?;
        let (is_hamiltonian, has_free_end) = match self.kind {
            Kind::Region | Kind::Parts { .. } | Kind::AnyParts => return Ok(network),
            Kind::Paths(_) if self.is_point() => {
                return network.imply(Tally::of(0..=0, 0..edges.len() as u32)).map(|()| network);
            }
            Kind::Trees | Kind::Forests => {
                network.forbid_loops(vertices, edges, false);
                if self.kind == Kind::Trees && vertices > 1 {
                    network
                        .imply(Tally::of(vertices as u64 - 1..=u64::MAX, 0..edges.len() as u32))?;
                    self.graph
                        .vertices()
                        .try_for_each(|one| network.imply(Tally::any(self.edges_at(one))))?;
                }
                return Ok(network);
            }
            Kind::Paths(paths) => (paths.hamiltonian, self.ends.len() < 2),
            Kind::Links { is_hamiltonian } => (is_hamiltonian, false),
            Kind::Cycles(cycles) => (cycles.hamiltonian, false),
        };
        if !matches!(self.kind, Kind::Cycles(cycles) if cycles.several) {
            network.forbid_loops(vertices, edges, matches!(self.kind, Kind::Cycles(_)));
        }
        for vertex in self.graph.vertices() {
            let edges = || self.edges_at(vertex);
            let degree = match (is_hamiltonian, has_free_end) {
                _ if self.ends.contains(&vertex) => Tally::of(1..=1, edges()),
                (_, true) => Tally::of(is_hamiltonian.into()..=2, edges()),
                (true, false) => Tally::of(2..=2, edges()),
                // It has two edges, or is not visited.
                (false, false) => {
                    let unvisited = !network.define(Tally::any(edges()))?;
                    let terms = edges().map(|edge| (Literal::of(edge), 1));
                    Tally::weighted(2..=2, terms.chain([(unvisited, 2)]))
                }
            };
            network.imply(degree)?;
        }
        Ok(network)
    }

    /// A line whose ends are all named has two edges at each of its cells, or one at an end.
    pub(super) fn halves(&self, item: &Part) -> Option<Vec<u32>> {
        let has_no_free_end = match self.kind {
            Kind::Paths(_) => self.ends.len() == 2 && !self.is_point(),
            Kind::Links { .. } | Kind::Cycles(_) => true,
            _ => false,
        };
        (has_no_free_end && item.name == "cell").then(|| {
            let vertex = self.graph.vertex(item.cells[0].map(|at| at as u64));
            Vec::from_iter(self.edges_at(vertex))
                .repeat(1 + usize::from(self.ends.contains(&vertex)))
        })
    }

    pub(super) fn literal(&self, item: &Part, network: &mut Network) -> Result<Literal> {
        let vertex = |index: usize| self.graph.vertex(item.cells[index].map(|at| at as u64));
        let edge = || self.graph.edge_of(item);
        let is_in_all = matches!(self.kind, Kind::Parts { .. } | Kind::AnyParts)
            || self.ends.contains(&vertex(0))
            || (self.is_point() && self.ends.is_empty());
        match &*item.name {
            "edge" => Ok(Literal::of(edge())),
            "cut" => network.define(Tally::of(0..=0, [edge()])),
            _ if self.kind == Kind::Region => Ok(Literal::of(vertex(0))),
            _ if is_in_all => network.define(Tally::of(0..=0, [])),
            _ => network.define(Tally::any(self.edges_at(vertex(0)))),
        }
    }
}
