//! A problem on one board: its methods, and how their choices read as a solution.

use std::cell::OnceCell;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::graph::Graph;
use super::model::{Connected, Kind, Statistic};
use super::route::Route;
use super::sizes::Bounds;
use super::spanning::Spanning;
use super::spelling::Setting;
use super::{import, zero_proof};
use crate::base::components::components;
use crate::base::error::{Error, Result};
use crate::frontier;
use crate::number::Rational;
use crate::question::{Choice, Determinant, Need, Request, Spelling, Task, WholeSpelling};
use crate::solution::{Part, Solution, Style};
use crate::tallies::{Literal, Network};

/// The graph of a full board is built before any method needs it only up to this many cells. A
/// larger one that can be counted at all is a strip, or goes by a determinant.
const MOST_CELLS_INSPECTED: u32 = 1 << 16;

pub(super) struct OnBoard<'a> {
    problem: &'a Connected,
    ends: Vec<[u64; 3]>,
    bounds: Option<Bounds<'a>>,
    statistics: Vec<Statistic>,
    request: &'a Request,
    graph: OnceCell<Graph>,
    has_route: OnceCell<bool>,
}

impl<'a> OnBoard<'a> {
    pub(super) fn new(
        problem: &'a Connected,
        ends: Vec<[u64; 3]>,
        statistics: Vec<Statistic>,
        request: &'a Request,
    ) -> Self {
        Self {
            problem,
            ends,
            bounds: problem.bounds(problem.total()),
            statistics,
            request,
            graph: OnceCell::new(),
            has_route: OnceCell::new(),
        }
    }

    pub(super) fn reason_for_none(&self) -> Result<Option<String>> {
        let Connected { board, kind, .. } = self.problem;
        let reason = zero_proof::by_area(*kind, &board.area())
            .or_else(|| zero_proof::by_sizes(self.problem));
        if reason.is_some() || (board.drawn.is_none() && board.area() > MOST_CELLS_INSPECTED.into())
        {
            return Ok(reason);
        }
        Ok(zero_proof::by_graph(&self.setting(self.graph()?)))
    }

    fn graph(&self) -> Result<&Graph> {
        if let Some(graph) = self.graph.get() {
            return Ok(graph);
        }
        let graph = Graph::of(&self.problem.board, &self.request.control)?;
        Ok(self.graph.get_or_init(|| graph))
    }

    /// Whether a planar route crosses the graph.
    fn has_route(&self) -> Result<bool> {
        if self.has_route.get().is_none() {
            let graph = self.graph()?;
            let has_route = graph.is_planar_lattice
                || Route::narrowest(graph, &self.request.control)?.is_some();
            self.has_route.set(has_route).ok();
        }
        Ok(self.has_route.get() == Some(&true))
    }

    fn route(&self, graph: &Graph) -> Result<Route> {
        Ok(Route::narrowest(graph, &self.request.control)?.expect("it has a route"))
    }

    /// For a count on the board, or on one of its pieces.
    fn steps(&self, graph: &Graph) -> Result<Arc<dyn frontier::Machine>> {
        let (setting, route) = (self.setting(graph), self.route(graph)?);
        match setting.rules() {
            Some(_) => Ok(setting.spell(route, None)?),
            None => import::rivals(&setting, route, None, &self.request.control),
        }
    }

    /// The graph that choices were made on.
    fn known_graph(&self) -> &Graph {
        self.graph.get().expect("a method has made choices")
    }

    fn setting<'b>(&'b self, graph: &'b Graph) -> Setting<'b> {
        let ends = self.ends.iter().map(|&end| graph.vertex(end)).collect();
        Setting {
            graph,
            kind: self.problem.kind,
            ends,
            bounds: self.bounds,
            statistics: &self.statistics,
        }
    }

    fn named(&self, name: impl Into<String>, vertices: &[u32]) -> Part {
        Part { cells: self.known_graph().cells_of(vertices), name: name.into() }
    }

    /// The vertices of each part, in order.
    fn parts(&self, setting: &Setting, choices: &[Choice]) -> Vec<Vec<u32>> {
        let Graph { cells, edges, .. } = setting.graph;
        // Blocks choose the cells of one part, and whole states the edges within the parts.
        if !(setting.has_blocks(self.request) && self.has_route.get() == Some(&true)) {
            let parts = components(cells.len(), choices.iter().map(|&edge| edges[edge as usize]));
            return parts.iter().map(Vec::from).collect();
        }
        let (chosen, rest) =
            setting.graph.vertices().partition(|vertex| choices.binary_search(vertex).is_ok());
        let mut parts: Vec<Vec<u32>> = vec![chosen, rest];
        parts.retain(|part| !part.is_empty());
        parts.sort();
        parts
    }
}

impl Task for OnBoard<'_> {
    fn most_bits(&self) -> u64 {
        let cells = u64::try_from(self.problem.board.area()).unwrap_or(u64::MAX);
        // Its cycles are sums of those in a basis, which in the plane are the faces.
        let half = self.problem.board.most_neighbours().div_ceil(2).max(3);
        let (edges, faces) = self.graph.get().map_or(
            (cells.saturating_mul(half), cells.saturating_mul(half - 1)),
            |graph| {
                let edges = graph.edges.len() as u64;
                (edges, edges + u64::from(graph.pieces().len()) - cells)
            },
        );
        let end_bits = u64::from(u64::BITS - cells.leading_zeros());
        // Two sets of lines with the same ends differ by the outlines of some faces.
        match self.problem.kind {
            Kind::Paths(_) => faces.saturating_add(end_bits * (2 - self.ends.len() as u64)),
            Kind::Links { .. } | Kind::Cycles(_) => faces,
            Kind::Region | Kind::Parts { parts: ..=2, .. } => cells,
            Kind::Parts { .. } | Kind::AnyParts | Kind::Trees | Kind::Forests => edges,
        }
        .saturating_add(1)
    }

    fn spelling(&self) -> Result<Arc<dyn Spelling>> {
        let graph = self.graph()?;
        if self.setting(graph).rules().is_none() || !self.has_route()? {
            return Err(Error::limit("these states have no diagram"));
        }
        self.setting(graph).spell(self.route(graph)?, None)
    }

    fn has_diagrams(&self) -> Result<bool> {
        let has_blocks = self.setting(self.graph()?).has_blocks(self.request);
        Ok((has_blocks || !self.request.economies.colours) && self.has_route()?)
    }

    fn whole_spelling(&self) -> Result<Option<Arc<dyn WholeSpelling>>> {
        let (graph, Request { measure, control, .. }) = (self.graph()?, self.request);
        let is_length =
            |statistic: usize| self.statistics.get(statistic) == Some(&Statistic::Length);
        let mut pruning =
            measure.within.iter().map(|range| range.0).chain(measure.optimum.map(|one| one.0));
        if self.has_diagrams()? && !pruning.any(is_length) && !self.request.names_items {
            return Ok(None);
        }
        let narrowest = || match graph.is_planar_lattice {
            true => Ok(self.route(graph)?.turns().collect()),
            false => graph.order(control),
        };
        self.setting(graph).spell_in_best_order(&narrowest, measure, control).map(Some)
    }

    fn most_per_cell(&self, statistic: usize) -> u64 {
        let has_pairs = self.statistics[statistic] == Statistic::Cut;
        if has_pairs { self.problem.board.most_neighbours().div_ceil(2) } else { 1 }
    }

    fn solution(&self, choices: &[Choice]) -> Option<Solution> {
        let setting = self.setting(self.known_graph());
        let mut choices = choices.to_vec();
        choices.sort_unstable();
        let (style, pieces) = match self.problem.kind {
            Kind::Region => (Style::Areas, vec![self.named("region", &choices)]),
            Kind::Parts { .. } | Kind::AnyParts => {
                let part = |(number, vertices): (u32, &Vec<u32>)| {
                    self.named(format!("part {number}"), vertices)
                };
                (Style::Areas, (1..).zip(&self.parts(&setting, &choices)).map(part).collect())
            }
            _ if setting.is_point() => {
                (Style::Lines, vec![self.named("cell", &[*setting.ends.first().unwrap_or(&0)])])
            }
            _ => (Style::Lines, choices.iter().flat_map(|&edge| self.items(edge)).collect()),
        };
        Some(Solution::new(&self.problem.board, pieces, style))
    }

    fn items(&self, choice: Choice) -> Vec<Part> {
        vec![match self.problem.kind {
            Kind::Region => self.named("cell", &[choice]),
            _ => self.named("edge", &<[u32; 2]>::from(self.known_graph().edges[choice as usize])),
        }]
    }

    fn network(&self) -> Result<Network> {
        self.setting(self.graph()?).network(&self.request.control)
    }

    fn literal(&self, item: &Part, network: &mut Network) -> Result<Literal> {
        self.setting(self.graph()?).literal(item, network)
    }

    fn halves(&self, item: &Part) -> Option<Vec<Choice>> {
        self.setting(self.known_graph()).halves(item)
    }

    fn factors(
        &self,
        each: &mut dyn FnMut(Arc<dyn frontier::Machine>) -> Result<bool>,
    ) -> Result<()> {
        let (graph, control) = (self.graph()?, &self.request.control);
        let pieces = graph.pieces();
        if !self.problem.kind.is_product() || pieces.len() < 2 || !graph.is_planar_lattice {
            return each(self.steps(graph)?).map(drop);
        }
        for piece in pieces.iter() {
            let piece = Graph::within(&self.problem.board, graph.cells_of(piece), control)?;
            if !each(self.steps(&piece)?)? {
                break;
            }
        }
        Ok(())
    }

    fn width(&self) -> Result<Option<u32>> {
        let Connected { board, .. } = self.problem;
        let is_searched = !board.is_planar_lattice() && self.graph.get().is_some();
        is_searched.then(|| self.known_graph().width(&self.request.control)).transpose()
    }

    fn determinant(&self) -> Result<Option<Box<dyn Determinant + '_>>> {
        self.weighed_determinant(FxHashMap::default())
    }

    fn weighed_determinant(
        &self,
        own: FxHashMap<Choice, Rational>,
    ) -> Result<Option<Box<dyn Determinant + '_>>> {
        let Connected { board, kind, .. } = self.problem;
        if *kind != Kind::Trees
            || !board.is_listable()
            || !matches!(self.request.need, Need::Count | Need::Samples | Need::First)
        {
            return Ok(None);
        }
        let edges = if own.is_empty() { 0 } else { self.graph()?.edges.len() as Choice };
        Ok(Some(Box::new(Spanning {
            weights: (0..edges).map(|edge| own.get(&edge).cloned().unwrap_or(1.into())).collect(),
            board,
            graph: Box::new(|| self.graph()),
            request: self.request,
        })))
    }
}
