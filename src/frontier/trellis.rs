//! The live states before and after every step: those that some whole tiling passes through.

use dashu_int::ops::Gcd;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::diagram::{Diagram, Ranks, Symbol};
use super::set_cache::{Charts, Set, SetCache};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::tiling::encoding::Encoding;

/// One step, between two sets of live states.
#[derive(Clone, Copy, Eq, Hash, PartialEq)]
pub(crate) struct Stage {
    pub(crate) old: Set,
    pub(crate) step: u32,
    pub(crate) new: Set,
}

/// One lap of stages. It starts from the all-zero state, whose rank is zero. A board is one lap;
/// a strip's lap ends in the set that it began with, and can be run again and again.
pub(crate) struct Trellis {
    pub(crate) charts: Charts,
    pub(crate) stages: IndexSet<Stage, FxBuildHasher>,
    /// Indices into `stages`.
    pub(crate) lap: Vec<u32>,
    /// The cells of a lap, and for each step those before it.
    pub(crate) cells: u64,
    pub(crate) cells_before: Vec<u32>,
    /// A digest of the number of states after each cell, which ties saved counts to this trellis.
    pub(crate) outline: u64,
    /// The states after a lap that end a tiling.
    pub(crate) finish: Set,
    /// For half a board: the cells after which the counts are also the ways to finish from the end.
    pub(crate) mirror: Option<u64>,
    /// The most counts that any step adds into one.
    pub(crate) fan_in: u64,
    pub(crate) rows: u64,
}

impl Trellis {
    /// The trellis across a whole board, or `None` if it has no tiling.
    pub(crate) fn to_count(encoding: &Encoding, control: &Control) -> Result<Option<Self>> {
        Self::across(SetCache::new(encoding, true, control)?, encoding.rows, None, control)
    }

    /// The same, for a walk that keeps no counts, so that the states need not fit in memory.
    pub(crate) fn to_list(encoding: &Encoding, control: &Control) -> Result<Option<Self>> {
        Self::across(SetCache::new(encoding, false, control)?, encoding.rows, None, control)
    }

    /// The trellis through the middle row of a [`mirror`](crate::tiling::mirror) cover.
    pub(crate) fn to_mirror(encoding: &Encoding, control: &Control) -> Result<Option<Self>> {
        let rows = encoding.rows / 2 + 1;
        let cells_below = (encoding.rows - rows) * encoding.steps.len() as u64 / encoding.rows;
        Self::across(SetCache::new(encoding, true, control)?, rows, Some(cells_below), control)
    }

    fn across(
        mut cache: SetCache,
        rows: u64,
        mirror: Option<u64>,
        control: &Control,
    ) -> Result<Option<Self>> {
        let encoding = cache.encoding;
        let steps =
            &encoding.steps[..(encoding.steps.len() as u64 * rows / encoding.rows) as usize];
        let start = cache.add(encoding.start())?;
        let reached = reach(&mut cache, start, steps, rows, control)?;
        let finish = mirror
            .map_or_else(|| cache.add(encoding.finish()), |cells| Ok(reached[cells as usize]))?;
        let finish = cache.intersection(reached[steps.len()], finish)?;
        if cache.size(finish) == 0 {
            return Ok(None);
        }
        let live = trim(&mut cache, &reached, steps, finish, rows, control)?;
        // Flipping a tiling swaps what it leaves for below with what it had at the mirror.
        assert!(
            mirror.is_none_or(|cells| live[cells as usize] == finish),
            "the halves have the same states"
        );
        Ok(Some(Self { mirror, ..Self::new(cache, &live, steps, finish, rows) }))
    }

    /// The trellis along an endless strip whose every row is like the encoding's, or `None` if no
    /// length has a tiling, not even zero. `lap_rows` gets the greatest common divisor of the
    /// lengths that have one, and chooses how many rows make a lap.
    pub(crate) fn along(
        encoding: &Encoding,
        lap_rows: impl FnOnce(u64) -> u64,
        control: &Control,
    ) -> Result<Option<Self>> {
        let mut cache = SetCache::new(encoding, true, control)?;
        let (start, finish) = (cache.add(encoding.start())?, cache.add(encoding.finish())?);

        // Each row's set decides the next, so the sets run into a cycle.
        let mut after_row = IndexSet::<Set, FxBuildHasher>::default();
        let mut next = start;
        while after_row.insert(next) {
            next = reach(&mut cache, next, &encoding.steps, 1, control)?[encoding.steps.len()];
        }
        let cycle_start = after_row.get_index_of(&next).unwrap_or(0);
        let cycle = after_row.len() - cycle_start;
        let set_after = |rows: usize| {
            after_row[rows.checked_sub(cycle_start).map_or(rows, |past| cycle_start + past % cycle)]
        };

        let mut period = None;
        for rows in 0..after_row.len() + cycle {
            let ends = cache.intersection(set_after(rows), finish)?;
            if cache.size(ends) > 0 {
                period = Some(
                    period
                        .filter(|&period| period > 0)
                        .map_or(rows, |period: usize| period.gcd(rows)),
                );
            }
        }
        let Some(period) = period else { return Ok(None) };
        let rows = lap_rows(period as u64);
        let steps = encoding.steps.repeat(rows as usize);

        let lap_starts = (0..=after_row.len() + cycle).map(|laps| set_after(laps * rows as usize));
        let lap_starts: Vec<Set> =
            IndexSet::<Set, FxBuildHasher>::from_iter(lap_starts).into_iter().collect();
        let starts = cache.union(&lap_starts)?;
        let reached = reach(&mut cache, starts, &steps, rows, control)?;
        let finish = cache.intersection(starts, finish)?;
        // Grow the set of states that can finish, a lap at a time, until it grows no more.
        let mut finishers = finish;
        loop {
            let mut live = trim(&mut cache, &reached, &steps, finishers, rows, control)?;
            live[0] = cache.union(&[live[0], finish])?;
            if live[0] == finishers {
                let trellis = Self::new(cache, &live, &steps, finish, rows);
                let start = vec![0; encoding.levels];
                return Ok(trellis.charts.diagram(finishers).contains(&start).then_some(trellis));
            }
            finishers = live[0];
        }
    }

    fn new(cache: SetCache, live: &[Set], steps: &[u32], finish: Set, rows: u64) -> Self {
        let fan_in = cache.encoding.fan_in();
        let charts = cache.close();
        let mut stages = IndexSet::default();
        let stage = |(sets, &step): (&[Set], _)| {
            stages.insert_full(Stage { old: sets[0], step, new: sets[1] }).0 as u32
        };
        let lap = live.windows(2).zip(steps).map(stage).collect();
        let mut outline = xxhash_rust::xxh64::Xxh64::new(0);
        live.iter().for_each(|&set| outline.update(&charts.size(set).to_le_bytes()));
        let (cells, cells_before) = (steps.len() as u64, (0..steps.len() as u32).collect());
        Self {
            charts,
            stages,
            lap,
            cells,
            cells_before,
            outline: outline.digest(),
            finish,
            mirror: None,
            fan_in,
            rows,
        }
    }

    /// Each state that ends a tiling: its rank after a lap, and its first symbol.
    pub(crate) fn ends(&self) -> impl Iterator<Item = (usize, Symbol)> {
        let (finish, last) =
            (self.charts.diagram(self.finish), self.after(self.lap.len() as u64 - 1));
        let (finish_ranks, last_ranks) = (Ranks::new(finish), Ranks::new(last));
        (0..finish_ranks.total()).filter_map(move |rank| {
            let state = finish_ranks.string(finish, rank);
            Some((last_ranks.rank(last, &state)?, state[0]))
        })
    }

    /// The index of the stage for a step, counted from the start of the first lap.
    pub(crate) fn stage_index(&self, step: u64) -> usize {
        self.lap[(step % self.lap.len() as u64) as usize] as usize
    }

    pub(crate) fn stage(&self, step: u64) -> Stage {
        self.stages[self.stage_index(step)]
    }

    pub(crate) fn after(&self, step: u64) -> &Diagram {
        self.charts.diagram(self.stage(step).new)
    }

    /// The live states at the start of a lap: the order of the transfer matrix.
    pub(crate) fn dimension(&self) -> usize {
        self.charts.size(self.stage(0).old) as usize
    }

    /// The live states of all steps of a lap together.
    pub(crate) fn work(&self) -> u64 {
        self.lap.iter().map(|&stage| self.charts.size(self.stages[stage as usize].new)).sum()
    }

    pub(crate) fn most_states(&self) -> usize {
        let sizes = self
            .lap
            .iter()
            .map(|&stage| self.charts.size(self.stages[stage as usize].new) as usize);
        sizes.fold(self.dimension(), usize::max)
    }
}

/// The sets reachable from `start`: before the first step, and after each.
fn reach(
    cache: &mut SetCache,
    start: Set,
    steps: &[u32],
    rows: u64,
    control: &Control,
) -> Result<Vec<Set>> {
    let mut sets = vec![start];
    for (index, &step) in steps.iter().enumerate() {
        control.report("rows explored", index as u64 * rows / steps.len() as u64, rows, 0)?;
        sets.push(cache.image(sets[index], step)?);
    }
    Ok(sets)
}

/// The states of each reached set from which the remaining steps lead into `finish`.
fn trim(
    cache: &mut SetCache,
    reached: &[Set],
    steps: &[u32],
    finish: Set,
    rows: u64,
    control: &Control,
) -> Result<Vec<Set>> {
    let mut live = vec![finish; reached.len()];
    for (index, &step) in steps.iter().enumerate().rev() {
        let done = (steps.len() - 1 - index) as u64 * rows / steps.len() as u64;
        control.report("rows trimmed", done, rows, cache.size(live[index + 1]))?;
        live[index] = cache.trim(reached[index], step, live[index + 1])?;
    }
    Ok(live)
}
