//! How a board's frontier is spelt as a state, and each placement as a move.
//!
//! A state has, in this order:
//! - a counter for each kind of piece with a quantity;
//! - for each column, a *tag* if pieces grow, naming the piece that may still grow there;
//! - for each column, a *track*: a bit for each cell still ahead, set if it is covered.
//!
//! The rest of the sweep knows only edits and symbols, not what they mean.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::lists::Lists;
use crate::base::memory::Reservation;
use crate::frontier::diagram::{Diagram, Symbol};
use crate::frontier::moves::{Edit, Move};
use crate::tiling::cover::Cover;
use crate::tiling::order::Order;

/// The cells of a column that one track can look ahead to. Where a piece reaches further, as
/// across the seam of a long torus, the column gets another track.
pub(crate) const TRACK_CELLS: usize = Symbol::BITS as usize;

/// The highest value of a counter: as many as a board can have cells.
const MOST_COPIES: u64 = 1 << 22;

pub(crate) struct Encoding {
    pub(crate) levels: usize,
    /// For each step, an index into `distinct_steps`.
    pub(crate) steps: Vec<u32>,
    pub(crate) rows: u64,
    /// A step's first move passes over a covered cell; the others are its placements in order.
    distinct_steps: IndexSet<Vec<Move>, FxBuildHasher>,
    placements: Lists<u32>,
    /// The values that each counter may end with.
    final_values: Vec<Vec<Symbol>>,
    _reservation: Reservation,
}

/// Where a cell's bit lives.
#[derive(Clone, Copy)]
struct Slot {
    track: usize,
    /// How many of the track's cells come before it.
    place: usize,
}

impl Encoding {
    pub(super) fn new(cover: &Cover, control: &Control) -> Result<Self> {
        let mut reservation =
            control.reserve(64 * cover.cells.len() as u64, "the moves of the sweep")?;
        let order = Order::new(cover);
        let counters = Counters::new(cover)?;
        let (slots, track_columns) = assign_tracks(&order);

        // Levels follow the columns, so that a piece edits neighbouring levels.
        let mut by_column: Vec<usize> = (0..track_columns.len()).collect();
        by_column.sort_by_key(|&track| track_columns[track]);
        let (mut track_levels, mut tag_levels) = (vec![0; by_column.len()], FxHashMap::default());
        let has_tags = cover.placements.iter().any(|placement| placement.decision.is_some());
        let mut levels = counters.final_values.len();
        let mut next_level = || {
            levels += 1;
            levels - 1
        };
        for track in by_column {
            if has_tags {
                tag_levels.entry(track_columns[track]).or_insert_with(&mut next_level);
            }
            track_levels[track] = next_level();
        }

        let mut passed = vec![0; track_columns.len()];
        let mut distinct_steps = IndexSet::default();
        let mut steps = Vec::with_capacity(order.cells.len());
        for (step, &cell) in order.cells.iter().enumerate() {
            control.proceed()?;
            let own_track = slots[cell as usize].track;
            let tag_level = tag_levels.get(&order.columns[step]);
            let mut twins = FxHashMap::default();
            let mut encode = |cells: &[u32], [from, to]: [u32; 2], counts: Vec<(usize, Edit)>| {
                let mut tracks = BTreeMap::from([(track_levels[own_track], 0)]);
                for &cell in cells {
                    let Slot { track, place } = slots[cell as usize];
                    *tracks.entry(track_levels[track]).or_default() |= 1 << (place - passed[track]);
                }
                let twin = *twins.entry(tracks.clone()).and_modify(|twin| *twin += 1).or_default();
                let track_edit = |(level, cells)| {
                    (
                        level,
                        if level == track_levels[own_track] {
                            Edit::Advance { cells, twin }
                        } else {
                            Edit::Cover(cells)
                        },
                    )
                };
                let tag = tag_level.map(|&level| (level, Edit::Replace { from, to }));
                let mut edits: Vec<_> =
                    tracks.into_iter().map(track_edit).chain(tag).chain(counts).collect();
                edits.sort_unstable();
                Move(edits)
            };
            let mut moves = vec![encode(&[], [0, 0], Vec::new())];
            for &index in order.placements.get(step as u32) {
                let tags = cover.placements[index as usize]
                    .decision
                    .map_or([0, 0], |decision| decision.tags);
                let counts = cover
                    .charges(index)
                    .filter_map(|(counter, copies)| counters.edit(counter, copies));
                moves.push(encode(cover.covered.get(index), tags, counts.collect()));
            }
            let bytes = moves.iter().map(|one| 48 + size_of_val(&*one.0) as u64).sum();
            let (index, is_new) = distinct_steps.insert_full(moves);
            reservation.grow(if is_new { bytes } else { 0 })?;
            steps.push(index as u32);
            passed[own_track] += 1;
        }
        let Order { placements, rows, .. } = order;
        Ok(Self {
            levels,
            steps,
            rows,
            distinct_steps,
            placements,
            final_values: counters.final_values,
            _reservation: reservation,
        })
    }

    /// Keeps only the second row. On a board long enough it has every move that any row can have.
    pub(crate) fn typical_row(mut self) -> Self {
        let width = self.steps.len() / self.rows as usize;
        self.steps = self.steps[width..2 * width].to_vec();
        self.rows = 1;
        self
    }

    pub(crate) fn moves(&self, distinct_step: u32) -> &[Move] {
        &self.distinct_steps[distinct_step as usize]
    }

    /// The placement that a move of a step stands for.
    pub(crate) fn placement(&self, step: usize, move_index: usize) -> Option<u32> {
        Some(self.placements.get(step as u32)[move_index.checked_sub(1)?])
    }

    pub(crate) fn fan_in(&self) -> u64 {
        self.distinct_steps
            .iter()
            .map(|moves| moves.iter().map(Move::fan_in).sum())
            .max()
            .unwrap_or(1)
    }

    pub(crate) fn start(&self) -> Diagram {
        Diagram::product((0..self.levels).map(|_| vec![0]))
    }

    pub(crate) fn finish(&self) -> Diagram {
        Diagram::product(
            (0..self.levels).map(|level| self.final_values.get(level).cloned().unwrap_or(vec![0])),
        )
    }
}

/// Each cell's slot, and each track's column.
fn assign_tracks(order: &Order) -> (Vec<Slot>, Vec<[i32; 2]>) {
    let mut slots = vec![Slot { track: 0, place: 0 }; order.cells.len()];
    let mut track_columns = Vec::new();
    // For each column, its tracks and the steps of their cells.
    let mut columns = FxHashMap::<[i32; 2], Vec<(usize, Vec<u32>)>>::default();
    for (step, (&cell, &column)) in (0..).zip(order.cells.iter().zip(&order.columns)) {
        let opened = order.opened[cell as usize];
        let is_near = |steps: &[u32]| {
            steps.len() - steps.partition_point(|&step| step < opened) < TRACK_CELLS
        };
        let tracks = columns.entry(column).or_default();
        let index = tracks.iter().position(|(_, steps)| is_near(steps)).unwrap_or_else(|| {
            tracks.push((track_columns.len(), Vec::new()));
            track_columns.push(column);
            tracks.len() - 1
        });
        let (track, steps) = &mut tracks[index];
        slots[cell as usize] = Slot { track: *track, place: steps.len() };
        steps.push(step);
    }
    (slots, track_columns)
}

/// The levels that count copies, in the order of the cover's counters.
struct Counters {
    /// For each counter that has a level: the level, its last value, and whether copies may pass
    /// it.
    levels: FxHashMap<usize, (usize, u32, bool)>,
    final_values: Vec<Vec<Symbol>>,
}

impl Counters {
    fn new(cover: &Cover) -> Result<Self> {
        let mut counters = Self { levels: FxHashMap::default(), final_values: Vec::new() };
        for (counter, quota) in cover.counters().enumerate().filter(|(_, quota)| quota.is_counted())
        {
            let last = quota.last_counted();
            if last > MOST_COPIES {
                return Err(Error::limit(format!("the limit on a quantity is {MOST_COPIES}")));
            }
            counters
                .levels
                .insert(counter, (counters.final_values.len(), last as u32, !quota.is_capped));
            counters.final_values.push((quota.least..=last).collect());
        }
        Ok(counters)
    }

    fn edit(&self, counter: usize, copies: u32) -> Option<(usize, Edit)> {
        let &(level, last, may_pass) = self.levels.get(&counter)?;
        Some((
            level,
            if may_pass {
                Edit::CountUpTo { copies, enough: last }
            } else {
                Edit::Count { copies, most: last }
            },
        ))
    }
}
