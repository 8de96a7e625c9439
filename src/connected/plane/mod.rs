//! Regions and cycles on the plane, up to translation and up to some size.
//!
//! Each solution has a smallest box around it, and a mirror swaps the box's width and length. So it is
//! enough to count, for each width, the solutions that are exactly that wide and at least as long. On
//! rows and columns of squares, the 19 tetrominoes would be
//!
//! ```text
//!     width 1:   1 of length 4, counted twice                         2
//!     width 2:   1 of length 2, and 8 of length 3, counted twice     17
//! ```
//!
//! A [`chart`] gives the rows and columns, and each [`width`] is one sweep on the sparse backend. Nearly
//! every state of a wide one needs more cells or edges than are left. The bounds that say so, in
//! [`regions`] and [`cycles`], decide the time and the memory, which grow exponentially with the size.
//!
//! The method is Jensen's. Barequet and Ben-Shachar found that polyominoes leave far fewer states
//! along diagonals.

mod chart;
mod cycles;
mod regions;
mod width;

#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::model::Kind;
use crate::base::control::Control;
use crate::base::costs::{self, Series};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::forecast::{Cost, Doubt};
use crate::base::hint::hint;
use crate::frontier::WholeStates;
use crate::grid::Lattice;
use crate::question::{Request, Widths};
use chart::{
    Chart, DIAGONALS, HEXAGONS, Lane, SINGLE_HEXAGONS, SQUARES, TRIANGLES_IN_CHAINS,
    TRIANGLES_IN_PAIRS,
};
use cycles::Cycles;
use regions::Regions;
use width::Width;

/// The most bands across. A frontier then fits one word, and a gap one byte.
const WIDEST: i64 = 50;

/// The solutions up to a size.
#[derive(Clone, Copy)]
struct Plane {
    chart: &'static Chart,
    series: Series,
    are_cycles: bool,
    size: i64,
}

/// Every statistic of the request is the size.
pub(super) fn widths(lattice: Lattice, kind: Kind, request: &Request) -> Result<Box<dyn Widths>> {
    let are_cycles = matches!(kind, Kind::Cycles(_));
    let statistic = if are_cycles { "length" } else { "cells" };
    let ends = request.measure.within.iter().map(|(_, range)| *range.end());
    let Some(size) = ends.min().filter(|&size| size < i64::MAX) else {
        let example = format!("{statistic}=..20");
        let cause = hint!(
            "the plane has endless {}; limit their size, as in {where=}",
            kind.name(),
            example
        );
        return Err(Error::with_options(ErrorKind::Input, cause));
    };
    let plane = Plane::new(lattice, are_cycles, size.max(0));
    if plane.widest() > WIDEST {
        let fits = |&size: &i64| Plane { size, ..plane }.widest() <= WIDEST;
        let (limit, cells) = ((0..).take_while(fits).count() - 1, lattice.description().cells);
        return Err(Error::limit(format!(
            "on the plane of {cells}, the limit is {statistic}={limit}"
        )));
    }
    Ok(Box::new(plane))
}

impl Plane {
    fn new(lattice: Lattice, are_cycles: bool, size: i64) -> Self {
        let (chart, series) = match (lattice, are_cycles) {
            (Lattice::Square, false) => (&DIAGONALS, costs::POLYOMINOES),
            (Lattice::Square, true) => (&SQUARES, costs::CYCLES_ON_SQUARES),
            (Lattice::Hex, false) => (&HEXAGONS, costs::POLYHEXES),
            (Lattice::Hex, true) => (&SINGLE_HEXAGONS, costs::CYCLES_ON_HEXAGONS),
            (Lattice::Triangle, false) => (&TRIANGLES_IN_PAIRS, costs::POLYIAMONDS),
            (Lattice::Triangle, true) => (&TRIANGLES_IN_CHAINS, costs::CYCLES_ON_TRIANGLES),
        };
        Self { chart, series, are_cycles, size }
    }

    /// The most bands that cells can lie in, if they are at most this many rows apart.
    fn bands(self, rows: i64) -> i64 {
        let period = i64::from(self.chart.period());
        let rows = rows.saturating_add(period - 1 + i64::from(self.chart.trim()));
        rows.div_euclid(period).saturating_add(1)
    }

    /// An edge gains at most one row, and a cycle has to come back.
    fn longest(self) -> i64 {
        self.bands(if self.are_cycles { self.size / 2 } else { self.size - 1 })
    }

    /// No edge of upright squares gains both a row and a column, so there the length takes half of them.
    fn widest(self) -> i64 {
        let upright = self.bands(self.size / 4);
        if *self.chart == SQUARES { upright } else { self.longest() }
    }
}

impl Widths for Plane {
    fn count(&self) -> usize {
        self.widest() as usize
    }

    fn sweep(&self, index: usize, control: &Control) -> Result<Arc<dyn WholeStates>> {
        let lane = Lane { chart: self.chart, bands: index as i32 + 1 };
        // A region closes only once the sweep has passed its neighbours.
        let length = self.longest() as i32 + 1;
        Ok(match self.are_cycles {
            true => Arc::new(Width::new(lane, length, Cycles::new(lane, length, control)?)),
            false => Arc::new(Width::new(lane, length, Regions::new(lane, length))),
        })
    }

    fn copies(&self) -> u64 {
        self.chart.copies
    }

    /// A search from the first cell, which has one of two faces, asks at most 6 questions of each cell or
    /// edge. Its answers are yes or no, and they tell the solution.
    fn most_bits(&self) -> u64 {
        6 * self.size as u64 + 2
    }

    fn cost(&self) -> Cost {
        let (size, seconds, bytes) = self.series;
        let [seconds, bytes] =
            [seconds, bytes].map(|[known, factor]| known * factor.powf(self.size as f64 - size));
        // Each factor is known to about a fiftieth.
        let spread = 1.5 * 1.02_f64.powf((self.size as f64 - size).max(0.0));
        let states = (bytes / costs::BYTES_PER_PLANE_STATE).ceil() as u64;
        Cost { states, bytes, seconds, doubt: Doubt::extrapolation(spread, spread) }
    }
}
