//! The determinant and the search, as the questions see them.

use super::cover::Cover;
use super::kasteleyn;
use super::search::{self, FewTilings, Search};
use super::symmetry::Symmetries;
use super::task::Tiler;
use crate::base::error::Result;
use crate::frontier::{Cost, Distribution, Goal, single};
use crate::question::{Draw, Need, Shortcut, Visit};

/// Rough rates on one thread.
const ADDITIONS_PER_SECOND: f64 = 1.5e9;
const NODES_PER_SECOND: f64 = 3e7;

pub(super) struct Dominoes<'a> {
    tiler: &'a Tiler<'a>,
    width: u64,
    length: u64,
}

impl<'a> Dominoes<'a> {
    pub(super) fn new(tiler: &'a Tiler<'a>) -> Option<Self> {
        let board = &tiler.problem.board;
        let is_plane = board.size[2] == 1 && !board.is_wrapped() && board.is_listable();
        let [width, length] = [u64::min, u64::max].map(|pick| pick(board.size[0], board.size[1]));
        // On a board one cell wide only one of the two positions is left.
        let are_dominoes = tiler.inventory.is_dominoes()
            || (width < 2
                && !tiler.inventory.counts_copies()
                && tiler.inventory.shapes().map(|shape| shape.cells().len()).eq([2])
                && tiler.inventory.shapes().all(|shape| shape.is_connected()));
        (tiler.request.need == Need::Count && !tiler.is_folded && is_plane && are_dominoes)
            .then_some(Self { tiler, width, length })
    }
}

impl Shortcut for Dominoes<'_> {
    fn is_quicker(&self) -> bool {
        let (Self { tiler, width, length }, request) = (self, self.tiler.request);
        // An exact determinant costs the square of the length, and a recurrence about 4^width once.
        let is_far = tiler.problem.board.drawn.is_none()
            && request.modulus.is_none()
            && *width < 32
            && length >> (width + 2) > 0;
        *width >= request.control.tuning.narrowest_determinant && !is_far
    }

    fn cost(&self) -> Result<Cost> {
        let (cells, width) = (self.tiler.problem.board.area().to_f64().value(), self.width as f64);
        let primes = if self.tiler.request.modulus.is_some() { 1.0 } else { 1.0 + cells / 128.0 };
        let seconds = primes * (cells + width * width) * width / ADDITIONS_PER_SECOND;
        Ok(Cost { states: 0, bytes: 128.0 * cells + 16.0 * width * width, seconds })
    }

    fn count(&self, goal: &mut Goal) -> Result<Distribution> {
        let cells = self.tiler.problem.board.cells()?;
        let cells: Vec<_> =
            cells.iter().map(|&[row, column, _]| (row as usize, column as usize)).collect();
        kasteleyn::count(&cells, goal.modulus, &self.tiler.request.control).map(single)
    }
}

pub(super) struct Puzzle<'a> {
    tiler: &'a Tiler<'a>,
    cover: &'a Cover,
    search: Box<dyn Search + 'a>,
    /// Whether a first look has already found every tiling.
    is_done: bool,
}

impl<'a> Puzzle<'a> {
    pub(super) fn new(tiler: &'a Tiler<'a>, is_wanted: bool) -> Result<Option<Self>> {
        let (request, cover) = (tiler.request, tiler.cover()?);
        let can_answer = request.need == Need::Count
            || (request.need != Need::Marginals && request.measure.is_plain());
        if can_answer && let Some(found) = FewTilings::find(cover, &request.control)? {
            return Ok(Some(Self { tiler, cover, search: Box::new(found), is_done: true }));
        }
        if !(can_answer && (is_wanted || search::is_puzzle(cover))) {
            return Ok(None);
        }
        Ok(search::build(cover, &request.control)?.map(|search| Self {
            tiler,
            cover,
            search,
            is_done: false,
        }))
    }
}

impl Shortcut for Puzzle<'_> {
    fn is_quicker(&self) -> bool {
        self.is_done || search::beats_the_sweep(&*self.search, self.cover)
    }

    fn cost(&self) -> Result<Cost> {
        let threads = self.tiler.request.control.thread_count() as f64;
        Ok(Cost {
            seconds: self.search.estimate().nodes / NODES_PER_SECOND / threads,
            ..Cost::default()
        })
    }

    fn count(&self, _goal: &mut Goal) -> Result<Distribution> {
        let (request, board) = (self.tiler.request, &self.tiler.problem.board);
        let is_whole = !self.tiler.is_folded && !self.cover.cells.is_empty();
        let symmetries = is_whole.then(|| Symmetries::new(board, self.cover, &request.control));
        let mut answer = Distribution::new();
        for (copies, count) in
            self.search.count(symmetries.transpose()?.as_ref(), &request.control)?
        {
            request.measure.tally(&[copies], count.into(), &mut answer);
        }
        request.measure.keep_best(&mut answer);
        Ok(answer)
    }

    fn list(&self, visit: Visit) -> Result<()> {
        self.search.for_each_path(&self.tiler.request.control, visit)
    }

    fn sampler(&self) -> Result<Option<Draw<'_>>> {
        let control = &self.tiler.request.control;
        let counts = self.search.count_by_task(control)?;
        let total = dashu_int::UBig::from(counts.iter().sum::<u64>());
        Ok((!total.is_zero()).then(|| -> Draw {
            Box::new(move |random, batch| {
                let rank =
                    |_| u64::try_from(random.below_big(&total)).expect("a rank is below the total");
                self.search.paths(&counts, &Vec::from_iter((0..batch).map(rank)), control)
            })
        }))
    }
}
