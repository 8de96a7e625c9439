//! Which order of the vertices a question takes.
//!
//! The narrowest order is usually the best. Links and short paths use few of its states, and then it
//! matters more where their ends lie. So samples of the states choose among a few orders.

use std::collections::BTreeSet;
use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::base::control::Control;
use crate::base::error::{ErrorKind, Result};
use crate::connected::model::{Kind, Statistic};
use crate::connected::spelling::Setting;
use crate::frontier::{Extreme, Measure, Sparse};
use crate::question::WholeSpelling;

/// The time for a sample of one order's states.
const SAMPLE_SECONDS: f64 = 0.1;

/// An order that promises less time than this leaves no reason to sample another.
const QUICK_SECONDS: f64 = 8.0 * SAMPLE_SECONDS;

type Order<'a> = Box<dyn FnOnce() -> Result<Vec<u32>> + 'a>;

impl Setting<'_> {
    /// `narrowest` searches for that order, which can take seconds.
    pub(in crate::connected) fn spell_in_best_order(
        &self,
        narrowest: &dyn Fn() -> Result<Vec<u32>>,
        measure: &Measure,
        control: &Control,
    ) -> Result<Arc<dyn WholeSpelling>> {
        let is_length = |statistic| self.statistics.get(statistic) == Some(&Statistic::Length);
        let lengths = Measure {
            within: measure.within.iter().filter(|range| is_length(range.0)).cloned().collect(),
            optimum: measure.optimum.filter(|&(statistic, _)| is_length(statistic)),
            ..Measure::default()
        };
        let mut orders: Vec<Order> = vec![Box::new(narrowest)];
        match self.kind {
            Kind::Links { .. } if self.graph.is_planar_lattice => orders.extend(self.by_corners()),
            Kind::Paths(paths) if !paths.hamiltonian && lengths.has_ceiling() => {
                let is_shortest = matches!(lengths.optimum, Some((_, Extreme::Fewest)))
                    && measure.within.iter().all(|(_, range)| *range.start() <= 0);
                // In this order a shortest path only ever grows at one end, however wide the
                // frontier is.
                if let (true, &[from, _]) = (is_shortest, &self.ends[..]) {
                    match self.spell_whole(self.breadth_first(from), None, control) {
                        Err(error) if error.kind() == ErrorKind::Limit => {}
                        spelling => return spelling,
                    }
                }
                let outwards = |&end| Box::new(move || Ok(self.breadth_first(end))) as Order;
                orders.splice(0..0, self.ends.iter().map(outwards));
            }
            _ => {}
        }
        match orders.len() {
            1 => self.spell_whole(narrowest()?, None, control),
            _ => self.quickest(orders, &lengths, control),
        }
    }

    fn quickest(
        &self,
        orders: Vec<Order>,
        measure: &Measure,
        control: &Control,
    ) -> Result<Arc<dyn WholeSpelling>> {
        let (mut best, mut refusal) = (None::<(f64, Arc<dyn WholeSpelling>)>, None);
        for order in orders {
            let sampled = self.spell_whole(order()?, None, control).and_then(|steps| {
                let sparse = Sparse::for_totals(steps.clone(), measure, control)?;
                Ok((sparse.rough_seconds(SAMPLE_SECONDS)?, steps))
            });
            match sampled {
                Ok((seconds, steps)) if seconds < QUICK_SECONDS => return Ok(steps),
                Ok(other) => best = best.filter(|best| best.0 <= other.0).or(Some(other)),
                Err(error) if error.kind() == ErrorKind::Limit => refusal = Some(error),
                Err(error) => return Err(error),
            }
        }
        best.map(|(_, steps)| steps).ok_or_else(|| refusal.expect("there is an order"))
    }

    /// Row by row from each corner. The ends of links lie unevenly, so one corner can be ten times
    /// quicker than the next.
    fn by_corners(&self) -> impl Iterator<Item = Order<'_>> {
        let cells = &self.graph.cells;
        let sides =
            [0, 1].map(|axis| BTreeSet::from_iter(cells.iter().map(|cell| cell[axis])).len());
        // A sample of a far wider sweep is too small to show that.
        let axes = (0..2).filter(move |&axis| sides[1 - axis] <= sides[axis] + 1);
        axes.flat_map(move |axis| {
            [[-1, 1], [1, -1], [-1, -1], [1, 1]].map(|[down, right]| {
                Box::new(move || {
                    let mut order = Vec::from_iter(self.graph.vertices());
                    let place = |cell: [i32; 3]| [down * cell[axis], right * cell[1 - axis]];
                    order.sort_by_key(|&vertex| place(cells[vertex as usize]));
                    Ok(order)
                }) as Order
            })
        })
    }

    /// The vertices by their distance from one, and then those that it does not reach.
    fn breadth_first(&self, from: u32) -> Vec<u32> {
        let (mut order, mut next) = (IndexSet::<u32, FxBuildHasher>::from_iter([from]), 0);
        while let Some(&vertex) = order.get_index(next) {
            order.extend(self.graph.around(vertex).map(|(neighbour, _)| neighbour));
            next += 1;
        }
        order.extend(self.graph.vertices());
        order.into_iter().collect()
    }
}
