//! A problem of connected things, as the questions see it.

use std::sync::Arc;

use serde_json::{Value, json};

use super::end::End;
use super::graph::Graph;
use super::import;
use super::options::{CycleOptions, PathOptions};
use super::plane;
use super::population;
use super::route::Route;
use super::sizes::{Bounds, Sizes};
use super::spelling::Setting;
use super::task::OnBoard;
use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::hint::{Hint, hint};
use crate::base::stated::digest;
use crate::frontier::{self, Imported, Tabulated};
use crate::grid::Board;
use crate::question::{Method, Model, Need, Request, Task, Widths, clash};
use crate::solution::Part;

/// The rows of a strip's sample that feel an end of it, or a named cell, with some to spare.
const MARGIN: u64 = 4;

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Kind {
    Paths(PathOptions),
    /// Disjoint paths, one between the two ends of each link.
    Links {
        is_hamiltonian: bool,
    },
    Cycles(CycleOptions),
    Region,
    Parts {
        parts: u64,
        is_equal: bool,
    },
    AnyParts,
    Trees,
    Forests,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Statistic {
    Length,
    Cells,
    /// The cycles, parts or trees.
    Pieces,
    /// The edges between different parts.
    Cut,
    /// The edges or the cells that a subgraph lacks.
    Absent,
}

impl Kind {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Paths(_) | Self::Links { .. } => "paths",
            Self::Cycles(_) => "cycles",
            Self::Region | Self::Parts { .. } | Self::AnyParts => "regions",
            Self::Trees | Self::Forests => "trees",
        }
    }

    pub(super) fn ends(self) -> impl Iterator<Item = End> {
        let ends = if let Self::Paths(paths) = self { [paths.from, paths.to] } else { [None; 2] };
        ends.into_iter().flatten()
    }

    fn has_parts(self) -> bool {
        matches!(self, Self::Parts { .. } | Self::AnyParts)
    }

    /// The number of parts, where it is given.
    pub(super) fn parts(self) -> Option<u64> {
        if let Self::Parts { parts, .. } = self { Some(parts) } else { None }
    }

    /// Whether a solution is any solution on each separate piece of the board.
    pub(super) fn is_product(self) -> bool {
        matches!(
            self,
            Self::Cycles(CycleOptions { several: true, .. }) | Self::AnyParts | Self::Forests
        )
    }

    fn statistic(self, name: &str) -> Result<Statistic> {
        match (self, &*name.to_lowercase()) {
            (Self::Paths(_) | Self::Links { .. } | Self::Cycles(_), "length") => {
                Ok(Statistic::Length)
            }
            (Self::Region | Self::Parts { .. } | Self::AnyParts, "cells") => Ok(Statistic::Cells),
            (Self::Parts { .. } | Self::AnyParts, "cut") => Ok(Statistic::Cut),
            (Self::Cycles(CycleOptions { several: true, .. }), "cycles")
            | (Self::AnyParts, "parts")
            | (Self::Forests, "trees") => Ok(Statistic::Pieces),
            _ => {
                let known: Hint = match self {
                    Self::Paths(_) | Self::Links { .. } => "they have length",
                    Self::Cycles(_) => "they have length, and with {several} also cycles",
                    Self::Region | Self::Parts { .. } | Self::AnyParts => {
                        "they have cells, with {parts} also cut, with {parts=any} also parts, and with {several} components"
                    }
                    Self::Trees | Self::Forests => "with {forests} they have trees",
                }
                .into();
                Err(Error::input(format!("these {} have no statistic {name:?}", self.name()))
                    .hint(known))
            }
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Connected {
    pub(super) board: Board,
    pub(super) kind: Kind,
    /// The two ends of each link.
    pub(super) links: Vec<[[u64; 3]; 2]>,
    /// Those of the parts, which are sums of the cells' population if there is one.
    pub(super) sizes: Option<Sizes>,
    pub(super) population: Option<Arc<[u64]>>,
}

impl Connected {
    pub(super) fn new(board: Board, kind: Kind) -> Self {
        let sizes = matches!(kind, Kind::Parts { is_equal: true, .. }).then_some(Sizes::EQUAL);
        Self { board, kind, links: Vec::new(), sizes, population: None }
    }

    /// The size of the whole board, unless that is too long to be anything but a strip.
    pub(super) fn total(&self) -> Option<u64> {
        let cells = u64::try_from(self.board.area()).ok().filter(|&cells| cells < 1 << 62);
        self.population.as_ref().map_or(cells, |people| Some(people.iter().sum()))
    }

    /// `None` where every size is allowed, and where none is.
    pub(super) fn bounds(&self, total: Option<u64>) -> Option<Bounds<'_>> {
        let sizes = self.sizes.filter(|sizes| total.is_some() || !sizes.is_relative())?;
        let bounds = sizes.bounds((total, self.kind.parts()), self.population.as_deref())?;
        let lightest = u64::from(self.population.is_none());
        (bounds.least > lightest || bounds.most.is_some()).then_some(bounds)
    }

    fn check_sizes(&self) -> Result<()> {
        if let Some(sizes) =
            self.sizes.filter(|one| one.is_relative() && self.kind == Kind::AnyParts)
        {
            return Err(
                clash(hint!("{sizes=}", sizes), "{parts=any}").hint("give the number of parts")
            );
        }
        self.sizes.iter().try_for_each(|sizes| sizes.check())?;
        self.population.iter().try_for_each(|people| population::check(&self.board, people))
    }

    /// Refuses what has no meaning, and gives the statistics.
    fn check(&self, request: &Request) -> Result<Vec<Statistic>> {
        if self.kind.name() != "regions" {
            refuse_floor(&self.board)?;
        }
        self.check_sizes()?;
        if let Kind::Parts { parts: 0, .. } = self.kind {
            return Err(Error::with_options(ErrorKind::Input, "{parts} must be at least 1"));
        }
        request.statistics.iter().map(|name| self.kind.statistic(name)).collect()
    }

    fn locate_ends(&self, board: &Board) -> Result<Vec<[u64; 3]>> {
        let links = self.links.as_flattened().iter().copied().map(Ok);
        self.kind.ends().map(|end| end.locate(board)).chain(links).collect()
    }
}

impl Model for Connected {
    fn board(&self) -> &Board {
        &self.board
    }

    fn on(&self, board: Board) -> Arc<dyn Model> {
        Arc::new(Self { board, ..self.clone() })
    }

    fn noun(&self) -> &'static str {
        match self.kind {
            Kind::Paths(_) => "path",
            Kind::Links { .. } => "solution",
            Kind::Cycles(cycles) if cycles.several => "solution",
            Kind::Cycles(_) => "cycle",
            Kind::Region => "region",
            Kind::Parts { .. } | Kind::AnyParts => "cut",
            Kind::Trees => "tree",
            Kind::Forests => "forest",
        }
    }

    fn facts(&self) -> Vec<&'static str> {
        let has_many = matches!(self.kind, Kind::Parts { parts: 3.., .. } | Kind::AnyParts);
        let links = matches!(self.kind, Kind::Links { .. }).then_some("{links}");
        has_many.then_some("more than two {parts}").into_iter().chain(links).collect()
    }

    fn contents(&self, _: &Request) -> Result<Value> {
        Ok(match &self.population {
            Some(people) => json!(digest(people.iter().map(|&one| one as i64))),
            None => json!(matches!(self.kind, Kind::Links { .. }).then_some([&self.links])),
        })
    }

    fn items(&self, kind: &str, _: &Control) -> Result<Vec<Part>> {
        self.items_of(kind)
    }

    fn usual_kind(&self, names_items: bool) -> Option<&'static str> {
        (self.kind.has_parts() && (names_items || !self.is_tiled())).then_some("cut")
    }

    fn equivalent(&self, request: &Request) -> Result<Option<(Arc<dyn Model>, Request)>> {
        self.check(request)?;
        Ok(self.as_tilings(request))
    }

    fn imported(&self, _: &Request) -> Result<Option<Imported>> {
        Ok((!matches!(self.kind, Kind::Links { .. }) && !self.board.is_plane)
            .then(|| import::name(self)))
    }

    fn task<'a>(&'a self, request: &'a Request) -> Result<Option<Box<dyn Task + 'a>>> {
        let mut statistics = self.check(request)?;
        // The marginals of items take a counter for each, which would multiply a tiling's states.
        let shows_items = request.need == Need::Marginals && request.names_items;
        if self.is_tiled() && !shows_items && request.economies.equivalents {
            return Ok(self.tiled(&statistics, request)?.map(|tiled| Box::new(tiled) as _));
        }
        // The states that count the cut edges are those whose choices tell which they are.
        statistics.extend((self.kind.has_parts() && request.names_items).then_some(Statistic::Cut));
        let ends = match self.board.size.contains(&0) {
            true => Vec::new(),
            false => match self.locate_ends(&self.board) {
                Err(_) if request.is_term => return Ok(None),
                ends => ends?,
            },
        };
        let task = OnBoard::new(self, ends, statistics, request);
        if let Some(reason) = task.reason_for_none()? {
            request.control.note(reason);
            return Ok(None);
        }
        Ok(Some(Box::new(task)))
    }

    fn widths(&self, request: &Request) -> Result<Option<Box<dyn Widths>>> {
        if !self.board.is_plane {
            return Ok(None);
        }
        self.check(request)?;
        plane::widths(self.board.lattice(), self.kind, request).map(Some)
    }

    fn strip(&self, axis: usize, request: &Request) -> Result<Arc<dyn frontier::Machine>> {
        let statistics = &self.check(request)?;
        match self.kind {
            Kind::Links { .. } => return Err(clash("{links}", "a strip, whose rows must repeat,")),
            Kind::Parts { is_equal: true, .. } => {
                return Err(clash("{equal}", "a strip, whose parts would grow with it,"));
            }
            Kind::Parts { parts, .. } if parts >= u32::MAX.into() => {
                return Err(Error::with_options(
                    ErrorKind::Limit,
                    hint!("a strip has fewer {parts} than {}", u32::MAX),
                ));
            }
            _ => {}
        }
        let bounds = self.bounds(None);
        let is_one_board = !request.is_term && request.method != Some(Method::Recurrence);
        match self.sizes {
            Some(sizes) if sizes.is_relative() || self.population.is_some() => {
                return Err(clash(
                    hint!("{sizes=}", sizes),
                    "a strip, whose parts would grow with it,",
                ));
            }
            // One board does better to drop the states whose parts cannot share the rest of it.
            Some(_) if self.kind.parts().is_some() && is_one_board && self.board.is_listable() => {
                return Err(clash("{sizes}", "a strip"));
            }
            Some(sizes) if sizes.bounds((None, self.kind.parts()), None).is_none() => {
                return Err(Error::limit("the parts of a strip have fewer than 2^62 cells"));
            }
            _ => {}
        }
        let sample = strip_sample(&self.board, axis, self.kind.ends())?;
        let graph = &Graph::of(&sample, &request.control)?;
        let ends = if graph.cells.is_empty() { Vec::new() } else { self.locate_ends(&sample)? };
        let ends = ends.into_iter().map(|end| graph.vertex(end)).collect();
        let (setting, control) =
            (Setting { graph, kind: self.kind, ends, bounds, statistics }, &request.control);
        let length = Some(sample.size[axis]);
        let order = match Route::along(graph, sample.size[axis], control)? {
            Some(route) if setting.has_blocks(request) => return Ok(setting.spell(route, length)?),
            Some(route) if !request.economies.colours => {
                return import::rivals(&setting, route, length, control);
            }
            Some(route) => route.turns().collect(),
            None => {
                let mut order = Vec::from_iter(graph.vertices());
                order.sort_by_key(|&vertex| graph.cells[vertex as usize][axis]);
                order
            }
        };
        Ok(Arc::new(Tabulated::new(setting.spell_whole(order, length, control)?, control)?))
    }
}

/// Contests ask for walks on a floor, and draw its obstacles as a board's cells are drawn.
pub(super) fn refuse_floor(board: &Board) -> Result<()> {
    let Some(floor) = board.floor else { return Ok(()) };
    let cause = hint!(
        "the drawing has a size line and more gaps than marks, so the marks could be obstacles; choose {cell=} for the floor, or name the marks with {cell}",
        floor
    );
    Err(Error::with_options(ErrorKind::Input, cause))
}

/// A length of the strip along `axis` whose middle rows feel neither end, nor any of the named cells.
pub(super) fn strip_sample(
    board: &Board,
    axis: usize,
    ends: impl Iterator<Item = End>,
) -> Result<Board> {
    let named = ends.filter_map(|end| end.coordinates().get(axis).copied());
    // Longer than any lattice has levels across, so that the route cannot mistake its direction.
    let half = named.fold(board.size[usize::from(axis == 0)], u64::max);
    board.strip_sample(axis, half.saturating_add(MARGIN * board.reach()).saturating_mul(2))
}
