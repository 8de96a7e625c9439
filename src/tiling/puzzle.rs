//! The search, as the questions see it.

use super::cover::Cover;
use super::search::{self, FewTilings, Search};
use super::symmetry::Symmetries;
use super::task::Tiler;
use crate::base::error::Result;
use crate::frontier::{Cost, Distribution, Goal};
use crate::question::{Draw, Need, Shortcut, Visit};

/// A rough rate on one thread.
const NODES_PER_SECOND: f64 = 3e7;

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
        for (values, count) in
            self.search.count(symmetries.transpose()?.as_ref(), &request.control)?
        {
            request.measure.tally(&values, count.into(), &mut answer);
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
