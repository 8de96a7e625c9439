//! The problem as the questions see it.

use std::sync::Arc;

use serde_json::Value;

use super::probability::Probability;
use super::task::{OnBoard, Setting};
use super::terminals::Terminal;
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::connected::graph::Graph;
use crate::connected::model::{Statistic, refuse_floor, strip_sample};
use crate::connected::route::Route;
use crate::frontier::{Machine, Tabulated};
use crate::grid::Board;
use crate::number::Weight;
use crate::question::{Model, Question, Request, Task, clash, on_cells, on_edges, unknown_kind};
use crate::solution::Part;

/// The statistic that a probability needs beside the edges or the cells.
const ABSENT: &str = "absent items";

#[derive(Clone, Debug)]
pub(in crate::connected) struct Network {
    pub(super) board: Board,
    /// Whether a solution is a set of edges, or else of cells.
    pub(super) of_edges: bool,
    pub(super) terminals: Vec<Terminal>,
    /// Whether the solutions are the sets that fail to connect them.
    pub(super) is_opposite: bool,
    /// Under one probability for all, those of the items that a set has and lacks.
    pub(super) weights: Vec<(String, Weight)>,
}

impl Network {
    pub(in crate::connected) fn new(
        board: Board,
        of_edges: bool,
        terminals: Vec<Terminal>,
    ) -> Self {
        Self { board, of_edges, terminals, is_opposite: false, weights: Vec::new() }
    }

    pub(in crate::connected) fn ask(
        self,
        problem: &'static str,
        options: Value,
        probability: Option<Probability>,
    ) -> Question {
        let item = self.item();
        match probability {
            None | Some(Probability::File(_)) => Question::new(problem, options, self),
            Some(Probability::Uniform([present, absent])) => {
                let weights = vec![(format!("{item}s"), present), (ABSENT.into(), absent)];
                Question::new(problem, options, Self { weights, ..self })
            }
            Some(Probability::OfItems(weights)) => {
                Question::new(problem, options, self).with_probabilities(item, weights)
            }
        }
    }

    /// The kind of its items.
    pub(super) fn item(&self) -> &'static str {
        if self.of_edges { "edge" } else { "cell" }
    }

    /// Refuses what has no meaning, and gives the statistics.
    fn check(&self, request: &Request) -> Result<Vec<Statistic>> {
        if self.of_edges {
            refuse_floor(&self.board)?;
        } else if self.terminals.contains(&Terminal::All) {
            return Err(
                clash("{connect=all}", "{several}").hint("without both, regions are connected")
            );
        }
        let statistic = |name: &String| match &*name.to_lowercase() {
            "components" => Ok(Statistic::Pieces),
            "edges" if self.of_edges => Ok(Statistic::Length),
            ABSENT if !self.weights.is_empty() => Ok(Statistic::Absent),
            "cells" if !self.of_edges => Ok(Statistic::Cells),
            _ => Err(Error::input(format!(
                "a {} has no statistic {name:?}; it has {}s and components",
                self.noun(),
                self.item()
            ))),
        };
        request.statistics.iter().map(statistic).collect()
    }
}

impl Model for Network {
    fn board(&self) -> &Board {
        &self.board
    }

    fn on(&self, board: Board) -> Arc<dyn Model> {
        Arc::new(Self { board, ..self.clone() })
    }

    fn noun(&self) -> &'static str {
        if self.of_edges { "subgraph" } else { "set of cells" }
    }

    fn weights(&self) -> &[(String, Weight)] {
        &self.weights
    }

    fn opposite(&self) -> Option<Arc<dyn Model>> {
        Some(Arc::new(Self { is_opposite: !self.is_opposite, ..self.clone() }))
    }

    fn items(&self, kind: &str, _: &Control) -> Result<Vec<Part>> {
        if !kind.eq_ignore_ascii_case(self.item()) {
            return Err(unknown_kind(kind, format!("it has {}", self.item())));
        }
        (if self.of_edges { on_edges } else { on_cells })(&self.board, self.item())
    }

    fn task<'a>(&'a self, request: &'a Request) -> Result<Option<Box<dyn Task + 'a>>> {
        let statistics = self.check(request)?;
        if self.board.area().is_zero() && !self.terminals.is_empty() {
            request.control.note("the board has no cells");
            return Ok(None);
        }
        match self.terminals.iter().try_for_each(|terminal| terminal.check(&self.board)) {
            Err(_) if request.is_term => return Ok(None),
            checked => checked?,
        }
        let task = OnBoard::new(self, statistics, request);
        if let Some(reason) = task.reason_for_none()? {
            request.control.note(reason);
            return Ok(None);
        }
        Ok(Some(Box::new(task)))
    }

    fn strip(&self, axis: usize, request: &Request) -> Result<Arc<dyn Machine>> {
        let (statistics, control) = (self.check(request)?, &request.control);
        let ends = self.terminals.iter().filter_map(|terminal| terminal.end());
        let sample = &strip_sample(&self.board, axis, ends)?;
        let setting = Setting::new(self, sample, Graph::of(sample, control)?, statistics)?;
        let (graph, length) = (&setting.graph, sample.size[axis]);
        let mut order = Vec::from_iter(graph.vertices());
        order.sort_by_key(|&vertex| graph.cells[vertex as usize][axis]);
        if setting.is_free() {
            return Ok(setting.spell_freely(&order, Some(length))?);
        }
        match Route::along(graph, length, control)? {
            Some(route) if setting.has_blocks(control) => Ok(setting.spell(route, Some(length))?),
            _ => {
                let whole = setting.spell_whole(order, Some(length), control)?;
                Ok(Arc::new(Tabulated::new(whole, control)?))
            }
        }
    }
}
