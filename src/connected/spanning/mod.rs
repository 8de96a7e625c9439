//! Spanning trees without a sweep.
//!
//! Their number is the determinant of the Laplacian, less one row and its column (Kirchhoff, 1847).
//! A random one grows from random walks with their loops erased (Wilson, 1996).

mod weighed;

use super::graph::Graph;
use super::route::Route;
use crate::base::costs;
use crate::base::error::Result;
use crate::base::forecast::{Cost, Doubt};
use crate::base::lists::Lists;
use crate::determinant::Program;
use crate::frontier::{Distribution, Goal, Precision, single};
use crate::grid::Board;
use crate::number::{Float, Number, Random, Rational};
use crate::question::{Choice, Determinant, Draw, Need, Request, Shortcut};
use weighed::{Weighed, places};

/// A walk takes the square of a strip's length to cross it, so a thin, long one is sampled by a sweep.
const WIDEST_SWEPT: u64 = 4;
const SHORTEST_SWEPT: u64 = 500;

/// The steps of a walk between two looks at the cancellation.
const STEPS_PER_CHECK: u32 = 1 << 16;

/// A walk bounces along a heavy edge about as often as that outweighs the others. It is never expected
/// to beat a sweep where they are more than 2 to this power apart.
const MOST_WALKED_BITS: i64 = 30;

/// For a board in one piece, with at least one cell.
pub(super) struct Spanning<'a> {
    pub(super) board: &'a Board,
    /// Built on demand, as a long strip has no use for it.
    pub(super) graph: Box<dyn Fn() -> Result<&'a Graph> + 'a>,
    pub(super) request: &'a Request,
    /// For each edge, unless they have none.
    pub(super) weights: Vec<Rational>,
}

impl Spanning<'_> {
    fn turns(&self) -> Result<Vec<u32>> {
        let (graph, control) = ((self.graph)()?, &self.request.control);
        let route = if graph.is_planar_lattice { Route::narrowest(graph, control)? } else { None };
        route.map_or_else(
            || Ok(graph.quick_order(control)?.turns),
            |route| Ok(route.turns().collect()),
        )
    }

    fn weighed(&self) -> Result<Option<Weighed<'_>>> {
        let graph = (!self.weights.is_empty()).then(&self.graph).transpose()?;
        Ok(graph.map(|graph| Weighed { graph, weights: &self.weights }))
    }

    /// The plan of the determinant without weights, and a bound on its log2.
    fn plan(&self) -> Result<(Program, f64)> {
        let (graph, turns) = ((self.graph)()?, self.turns()?);
        let columns = places(&turns);
        let size = turns.len() - 1;
        let row = |row: usize| {
            let around = graph.around(turns[row]);
            let mut entries = vec![(row as u32, around.len() as i32)];
            entries.extend(
                around
                    .map(|(other, _)| (columns[other as usize], -1))
                    .filter(|&(column, _)| (column as usize) < size),
            );
            entries.sort_unstable();
            entries
        };
        // In a tree every vertex but the root has one edge that leads towards the root.
        let most_bits =
            turns[..size].iter().map(|&vertex| (graph.around(vertex).len() as f64).log2()).sum();
        Ok((Program::new(size, row).expect("a board in one piece has a spanning tree"), most_bits))
    }

    /// From each vertex in turn, walks at random until the tree is hit, and adds the walk without its
    /// loops. To remember only the last exit from each vertex is to erase them.
    fn sample(
        &self,
        graph: &Graph,
        chances: Option<&Lists<u64>>,
        random: &mut Random,
    ) -> Result<Vec<Choice>> {
        let (mut is_in_tree, mut exits) =
            (vec![false; graph.cells.len()], vec![(0, 0); graph.cells.len()]);
        let (mut edges, mut steps) = (Vec::with_capacity(graph.cells.len()), 0_u32);
        is_in_tree[graph.cells.len() / 2] = true;
        for start in 0..graph.cells.len() {
            let mut vertex = start;
            while !is_in_tree[vertex] {
                let mut around = graph.around(vertex as u32);
                let exit = match chances {
                    None => random.below(around.len() as u64) as usize,
                    Some(chances) => {
                        let drawn = random.below(u64::MAX);
                        chances.get(vertex as u32).partition_point(|&chance| chance <= drawn)
                    }
                };
                exits[vertex] = around.nth(exit).expect("it is one of them");
                vertex = exits[vertex].0 as usize;
                steps = steps.wrapping_add(1);
                if steps.is_multiple_of(STEPS_PER_CHECK) {
                    self.request.control.proceed()?;
                }
            }
            vertex = start;
            while !std::mem::replace(&mut is_in_tree[vertex], true) {
                edges.push(exits[vertex].1);
                vertex = exits[vertex].0 as usize;
            }
        }
        Ok(edges)
    }
}

impl Shortcut for Spanning<'_> {
    /// An exact determinant costs the square of the length, and a residue the length. A strip's
    /// recurrence costs about 16^width once.
    fn is_quicker(&self) -> bool {
        let Board { size, drawn, wraps, .. } = self.board;
        if !self.weights.is_empty() {
            let magnitudes =
                self.weights.iter().filter_map(|weight| Float::from(weight).magnitude());
            let bits = magnitudes
                .clone()
                .max()
                .zip(magnitudes.min())
                .map_or(0, |(most, least)| most - least);
            // A sweep of so many edges has about 2 to this power states.
            let swept = self.weights.len().isqrt() as i64 * 3 / 2;
            return self.request.need == Need::Count || bits <= swept.clamp(8, MOST_WALKED_BITS);
        }
        let axis = usize::from(size[1] > size[0]);
        let is_strip = drawn.is_none() && !wraps[axis] && self.board.is_planar_lattice();
        if self.request.need != Need::Count {
            return !is_strip || size[1 - axis] > WIDEST_SWEPT || size[axis] < SHORTEST_SWEPT;
        }
        let far_bits = 2 * size[1 - axis] + if self.request.modulus.is_some() { 6 } else { 2 };
        !is_strip || u64::from(size[axis].ilog2()) < far_bits
    }

    fn cost(&self) -> Result<Cost> {
        let (graph, Request { modulus, control, need, .. }) = ((self.graph)()?, self.request);
        let (cells, bytes) = (graph.cells.len() as f64, graph.bytes() as f64);
        if *need != Need::Count {
            // On a grid, the walks take about this many steps in all, and one sample differs from the next.
            let longest = if self.board.graph.is_some() {
                0.0
            } else {
                self.board.size[self.board.longest_axis()] as f64
            };
            let steps = (cells * cells.ln()).max(longest * longest);
            let cost = Cost::of(steps * costs::SECONDS_PER_WALKED_EDGE, bytes);
            return Ok(Cost { doubt: Doubt::extrapolation(4.0, 1.5), ..cost });
        }
        if modulus.is_some()
            && self.weights.is_empty()
            && self.board.is_rectangle()
            && self.board.is_planar_lattice()
        {
            // The plan would be half of the work. Each cell adds up four others, each a row long.
            let additions = 4.0 * cells * self.board.size[0].min(self.board.size[1]) as f64;
            let seconds =
                cells * costs::SECONDS_PER_PLANNED_CELL + additions / costs::ADDITIONS_PER_SECOND;
            return Ok(Cost::of(seconds, bytes));
        }
        let (start, (plan, most_bits)) = (control.clock(), self.plan()?);
        let planning = control.clock() - start;
        let weight_bits = self.weights.iter().map(Rational::bits).max().unwrap_or(0) as f64;
        let seconds = match (self.weights.is_empty(), self.request.measure.precision) {
            (true, _) => plan.seconds(most_bits, *modulus, control),
            (false, Precision::Quick) => {
                cells * plan.bytes() as f64 / 16.0 / costs::FLOATS_PER_SECOND
            }
            (false, _) => 2.0 * plan.seconds(most_bits + cells * weight_bits, *modulus, control),
        };
        Ok(Cost::of(
            planning + seconds,
            bytes + (plan.bytes() * control.thread_count() as u64) as f64,
        ))
    }

    fn count(&self, goal: &mut Goal) -> Result<Distribution> {
        if let Some(weighed) = self.weighed()? {
            let (turns, control) = (self.turns()?, &self.request.control);
            return Ok(single(match self.request.measure.precision {
                Precision::Quick => weighed.rounded(&turns, control)?.into(),
                _ => weighed.exact(&turns, goal.modulus, control)?,
            }));
        }
        let (plan, most_bits) = self.plan()?;
        plan.value(most_bits, goal.modulus, &self.request.control).map(Number::whole).map(single)
    }

    fn sampler(&self) -> Result<Option<Draw<'_>>> {
        let graph = (self.graph)()?;
        let chances = match self.weighed()?.map(|weighed| weighed.exits()) {
            Some(None) => return Ok(None),
            chances => chances.flatten(),
        };
        Ok(Some(Box::new(move |random, batch| {
            (0..batch).map(|_| self.sample(graph, chances.as_ref(), random)).collect()
        })))
    }
}

impl Determinant for Spanning<'_> {}
