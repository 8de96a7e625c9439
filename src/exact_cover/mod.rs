//! Depth-first search, for puzzles whose pieces are nearly all different. There the sweep's states
//! rarely repeat, because each also says which pieces are used up.
//!
//! It visits every tiling, so 64 bits hold any count that it can finish.

#[path = "in_order.rs"]
mod bitboard;
#[path = "../tiling/few_tilings.rs"]
mod large;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

use super::cover::Cover;
use super::symmetry::Symmetries;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::number::Random;
use crate::question::Visit;
use bitboard::{Bitboard, Layout};
pub(super) use large::FewTilings;

/// With fewer combinations of copies than this, the sweep's states repeat enough.
const FEWEST_COMBINATIONS: u64 = 1 << 5;

/// With more combinations than this, the sweep is slow however often its states repeat.
const MOST_SWEPT_COMBINATIONS: u64 = 1 << 16;

/// Between the two, the search takes puzzles that seem to have fewer tilings than this, and
/// hardly more pieces than kinds.
const MOST_TILINGS: f64 = 1e7;
const MOST_PIECES_PER_KIND: u64 = 3;

const PROBES: u32 = 1 << 8;

const MOST_WORDS: usize = 8;

/// Tilings by the values of their statistics.
type Histogram = BTreeMap<Vec<u64>, u64>;

/// The value of each statistic for the tiling with these placements.
fn statistics(cover: &Cover, path: &[u32]) -> Vec<u64> {
    let mut values = vec![0; cover.statistics.len()];
    for &placement in path.iter().filter(|_| !cover.statistics.is_empty()) {
        values
            .iter_mut()
            .zip(cover.gains(placement))
            .for_each(|(sum, gain)| *sum += u64::from(gain));
    }
    values
}

/// A search, whatever the size of its bitboard.
pub(super) trait Search {
    /// Estimates the tree from random descents (Knuth, 1975). The seed is fixed.
    fn estimate(&self) -> Size;

    /// With `symmetries`, one piece is tried in only one of each set of equivalent places.
    fn count(&self, symmetries: Option<&Symmetries>, control: &Control) -> Result<Histogram>;

    fn for_each_path(&self, control: &Control, visit: Visit) -> Result<()>;

    /// For each task of a fixed division of the work, the tilings that it finds.
    fn count_by_task(&self, control: &Control) -> Result<Vec<u64>>;

    /// The placements of the tilings with these ranks, given the counts of the tasks.
    fn paths(&self, task_counts: &[u64], ranks: &[u64], control: &Control)
    -> Result<Vec<Vec<u32>>>;
}

/// The search for this cover, if its bitboard is small enough.
pub(super) fn build<'a>(
    cover: &'a Cover,
    control: &Control,
) -> Result<Option<Box<dyn Search + 'a>>> {
    Ok(match Layout::new(cover) {
        Some(layout) if layout.bits <= 128 => {
            Some(Box::new(Bitboard::<2>::new(cover, layout, control)?))
        }
        Some(layout) if layout.bits <= 64 * MOST_WORDS => {
            Some(Box::new(Bitboard::<MOST_WORDS>::new(cover, layout, control)?))
        }
        _ => None,
    })
}

/// The combinations of copies that a sweep would have to tell apart.
fn combinations(cover: &Cover) -> u64 {
    let counted = cover.quotas.iter().filter(|quota| quota.is_counted());
    counted.map(|quota| quota.last_counted().saturating_add(1)).fold(1, u64::saturating_mul)
}

/// Whether the cover has many kinds with few copies each. Otherwise the sweep is quicker.
pub(super) fn is_puzzle(cover: &Cover) -> bool {
    let kinds = cover.quotas.iter().filter(|quota| quota.is_counted()).count() as u64;
    let smallest = cover.covered.iter().map(<[u32]>::len).min().unwrap_or(1).max(1);
    let copies = cover.quotas.iter().map(|quota| quota.most).fold(0, u64::saturating_add);
    let pieces = copies.min((cover.cells.len() / smallest) as u64);
    combinations(cover) >= FEWEST_COMBINATIONS && pieces <= MOST_PIECES_PER_KIND * kinds
}

/// Listings and seeds depend on this choice, since each method has its own order.
pub(super) fn beats_the_sweep(search: &dyn Search, cover: &Cover) -> bool {
    is_puzzle(cover)
        && (combinations(cover) > MOST_SWEPT_COMBINATIONS
            || search.estimate().tilings < MOST_TILINGS)
}

/// The means of random descents.
pub(super) struct Size {
    pub(super) tilings: f64,
    pub(super) nodes: f64,
}

/// A start for a search: the bitboard, the placements in it, and how many times it counts.
struct Task<const WORDS: usize> {
    state: [u64; WORDS],
    path: Vec<u32>,
    weight: u64,
}

impl<const WORDS: usize> Bitboard<'_, WORDS> {
    /// Calls `found` with the placements of each tiling, until it returns false. The depth is
    /// at most the number of cells, which is below 512.
    fn descend(
        &self,
        state: [u64; WORDS],
        path: &mut Vec<u32>,
        control: &Control,
        found: Visit,
    ) -> Result<bool> {
        let Some(batches) = self.next_batches(&state) else {
            let is_tiling = self.has_required_copies(&state) && self.cover.demands.are_met_by(path);
            return if is_tiling { found(path) } else { Ok(true) };
        };
        control.proceed()?;
        for batch in batches {
            for (placement, next) in batch.moves(state) {
                // Most moves lead nowhere at once, and looking costs less than a call.
                if self.is_stuck(&next) {
                    continue;
                }
                path.push(placement);
                if !self.descend(next, path, control, found)? {
                    return Ok(false);
                }
                path.pop();
            }
        }
        Ok(true)
    }

    /// Divides the work the same way for any number of threads.
    fn divide(&self, mut tasks: Vec<Task<WORDS>>, control: &Control) -> Vec<Task<WORDS>> {
        while tasks.len() < control.tuning.search_tasks
            && tasks.iter().any(|task| self.next_batches(&task.state).is_some())
        {
            for task in std::mem::take(&mut tasks) {
                let Some(batches) = self.next_batches(&task.state) else {
                    tasks.push(task);
                    continue;
                };
                for (placement, state) in batches.iter().flat_map(|batch| batch.moves(task.state)) {
                    let path = [&task.path[..], &[placement]].concat();
                    tasks.push(Task { state, path, weight: task.weight });
                }
            }
        }
        tasks
    }

    fn all_tasks(&self, control: &Control) -> Vec<Task<WORDS>> {
        self.divide(vec![Task { state: [0; WORDS], path: Vec::new(), weight: 1 }], control)
    }

    fn histograms(&self, tasks: &[Task<WORDS>], control: &Control) -> Result<Vec<Histogram>> {
        let finished = AtomicU64::new(0);
        let histogram = |task: &Task<WORDS>| {
            let mut histogram = Histogram::new();
            self.descend(task.state, &mut task.path.clone(), control, &mut |path| {
                *histogram.entry(statistics(self.cover, path)).or_default() += task.weight;
                Ok(true)
            })?;
            let done = finished.fetch_add(1, Ordering::Relaxed) + 1;
            control.report("searches", done, tasks.len() as u64, 0).map(|()| histogram)
        };
        control.in_parallel(|| tasks.par_iter().with_max_len(1).map(histogram).collect())
    }
}

impl<const WORDS: usize> Search for Bitboard<'_, WORDS> {
    fn estimate(&self) -> Size {
        let (mut random, mut nodes) = (Random::new(0), 0.0);
        let probe = |_| {
            let (mut state, mut choices) = ([0; WORDS], 1.0);
            while let Some(batches) = self.next_batches(&state) {
                let moves = batches.iter().flat_map(|batch| batch.moves(state));
                let moves: Vec<_> = moves.filter(|(_, next)| !self.is_stuck(next)).collect();
                if moves.is_empty() {
                    return 0.0;
                }
                choices *= moves.len() as f64;
                nodes += choices;
                state = moves[random.below(moves.len() as u64) as usize].1;
            }
            if self.has_required_copies(&state) { choices } else { 0.0 }
        };
        let tilings: f64 = (0..PROBES).map(probe).sum();
        Size { tilings: tilings / f64::from(PROBES), nodes: nodes / f64::from(PROBES) }
    }

    fn count(&self, symmetries: Option<&Symmetries>, control: &Control) -> Result<Histogram> {
        let opening = |(placement, weight)| Task {
            state: self.change(placement),
            path: vec![placement],
            weight,
        };
        let tasks = match symmetries
            .and_then(|symmetries| symmetries.openings(|placement| self.last_step(placement)))
        {
            Some(openings) => self.divide(openings.into_iter().map(opening).collect(), control),
            None => self.all_tasks(control),
        };
        let mut total = Histogram::new();
        for (values, count) in self.histograms(&tasks, control)?.into_iter().flatten() {
            *total.entry(values).or_default() += count;
        }
        Ok(total)
    }

    fn for_each_path(&self, control: &Control, visit: Visit) -> Result<()> {
        self.descend([0; WORDS], &mut Vec::new(), control, visit).map(drop)
    }

    fn count_by_task(&self, control: &Control) -> Result<Vec<u64>> {
        let histograms = self.histograms(&self.all_tasks(control), control)?;
        Ok(histograms.iter().map(|histogram| histogram.values().sum()).collect())
    }

    fn paths(
        &self,
        task_counts: &[u64],
        ranks: &[u64],
        control: &Control,
    ) -> Result<Vec<Vec<u32>>> {
        let mut paths: BTreeMap<u64, Vec<u32>> =
            ranks.iter().map(|&rank| (rank, Vec::new())).collect();
        let mut first = 0;
        for (mut task, count) in self.all_tasks(control).into_iter().zip(task_counts) {
            if let Some((&last, _)) = paths.range(first..first + count).next_back() {
                let mut rank = first;
                self.descend(task.state, &mut task.path, control, &mut |path| {
                    paths.entry(rank).and_modify(|wanted| *wanted = path.to_vec());
                    rank += 1;
                    Ok(rank <= last)
                })?;
            }
            first += count;
        }
        Ok(ranks.iter().map(|rank| paths[rank].clone()).collect())
    }
}
