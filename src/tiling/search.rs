//! Depth-first search, for puzzles whose pieces are nearly all different. There the sweep's states
//! rarely repeat, because each also says which pieces are used up.
//!
//! One bitboard holds the covered cells and the copies used. Each of its bytes looks up the
//! placements that it leaves possible at the first empty cell, so only legal moves are ever tried.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::cover::{Cover, Quota};
use super::order::Order;
use crate::control::Control;
use crate::error::Result;
use crate::memory::Reservation;

/// With fewer counted kinds, or more copies for each, states repeat and the sweep is quicker.
const FEWEST_KINDS: usize = 5;
const MOST_PIECES_PER_KIND: u64 = 3;

const MOST_WORDS: usize = 8;

/// The top of the tree is cut into this many searches, for threads to share.
const TASKS: usize = if cfg!(test) { 8 } else { 1 << 10 };

/// Whether the search should take this cover, and can.
pub(super) fn suits(cover: &Cover) -> bool {
    let kinds = cover.quotas.iter().filter(|quota| quota.is_counted()).count();
    let pieces = cover.quotas.iter().fold(0_u64, |pieces, quota| pieces.saturating_add(quota.most));
    let smallest = cover.covered.iter().map(<[u32]>::len).min().unwrap_or(1).max(1);
    let pieces = pieces.min((cover.cells.len() / smallest) as u64);
    kinds >= FEWEST_KINDS
        && pieces <= MOST_PIECES_PER_KIND * kinds as u64
        && Layout::new(cover).is_some()
}

/// A bit field within one byte: a cell, or a counter.
#[derive(Clone, Copy)]
struct Field {
    offset: usize,
    most: u64,
}

impl Field {
    fn width(self) -> usize {
        (u64::BITS - self.most.leading_zeros()).max(1) as usize
    }

    fn read(self, state: &[u64]) -> u64 {
        state[self.offset / 64] >> (self.offset % 64) & ((1 << self.width()) - 1)
    }
}

/// The cells in order, a bit that is never set, and the counters.
struct Layout {
    counters: Vec<Option<(Field, Quota)>>,
    bits: usize,
}

impl Layout {
    fn new(cover: &Cover) -> Option<Self> {
        let mut bits = cover.cells.len() + 1;
        let mut counters = Vec::new();
        for quota in cover.counters() {
            // Even without a rule, the room that other pieces leave prunes the search.
            let mut field = Field { offset: bits, most: quota.most };
            if field.width() > 8 {
                counters.push(if quota.is_counted() { return None } else { None });
                continue;
            }
            if bits % 8 + field.width() > 8 {
                field.offset = bits.next_multiple_of(8);
            }
            bits = field.offset + field.width();
            counters.push(Some((field, quota)));
        }
        (bits <= 64 * MOST_WORDS).then_some(Self { counters, bits })
    }
}

/// Up to 64 placements with the same first cell.
struct Batch<const WORDS: usize> {
    placements: Vec<u32>,
    /// What each adds to the bitboard. No field overflows, so no carry crosses one.
    changes: Vec<[u64; WORDS]>,
    /// For each byte that matters and each of its values, the placements that it allows.
    allowed: Vec<(usize, [u64; 256])>,
}

/// Tilings by the value of the report's counter. A search visits each, so 64 bits hold them.
type Histogram = BTreeMap<u64, u64>;

pub(super) trait Search: Sync {
    /// `openings` is a weighted choice of placements, one of which every tiling is taken to have.
    fn count(&self, openings: Option<Vec<(u32, u64)>>, control: &Control) -> Result<Histogram>;

    /// Gives `each` the placements of every tiling in turn, until it returns false.
    fn for_each_path(
        &self,
        control: &Control,
        each: &mut dyn FnMut(&[u32]) -> Result<bool>,
    ) -> Result<()>;

    /// For each search of a fixed division of the work, the tilings that it finds.
    fn count_by_task(&self, control: &Control) -> Result<Vec<u64>>;

    /// The placements of the tilings with these ranks, given the counts of the tasks.
    fn paths(&self, task_counts: &[u64], ranks: &[u64], control: &Control)
    -> Result<Vec<Vec<u32>>>;

    /// The step at which the search would reach a placement's last cell.
    fn lateness(&self, placement: u32) -> u32;
}

/// The search for a cover that [`suits`] it, on the smallest bitboard that will do.
pub(super) fn new<'a>(cover: &'a Cover, control: &Control) -> Result<Box<dyn Search + 'a>> {
    let layout = Layout::new(cover).expect("the cover suits the search");
    Ok(match layout.bits {
        ..=128 => Box::new(Bitboard::<2>::new(cover, layout, control)?),
        _ => Box::new(Bitboard::<MOST_WORDS>::new(cover, layout, control)?),
    })
}

struct Bitboard<'a, const WORDS: usize> {
    cover: &'a Cover,
    layout: Layout,
    /// Each cell's bit.
    steps: Vec<u32>,
    /// For each bit of a cell.
    batches: Vec<Vec<Batch<WORDS>>>,
    _reservation: Reservation,
}

/// A start for a search: the bitboard, the placements in it, and how many times it counts.
#[derive(Clone)]
struct Task<const WORDS: usize> {
    state: [u64; WORDS],
    path: Vec<u32>,
    weight: u64,
}

impl<'a, const WORDS: usize> Bitboard<'a, WORDS> {
    fn new(cover: &'a Cover, layout: Layout, control: &Control) -> Result<Self> {
        let order = Order::new(cover);
        let mut steps = vec![0; order.cells.len()];
        (0..).zip(&order.cells).for_each(|(step, &cell)| steps[cell as usize] = step);
        let mut reservation = control.reserve(0, "the tables of the search")?;
        let mut search = Self {
            cover,
            layout,
            steps,
            batches: Vec::new(),
            _reservation: control.reserve(0, "")?,
        };
        for placements in order.placements.iter() {
            let batches: Vec<_> =
                placements.chunks(64).map(|placements| search.batch(placements)).collect();
            reservation.grow(
                batches
                    .iter()
                    .map(|batch| {
                        (size_of_val(&*batch.allowed) + size_of_val(&*batch.changes)) as u64
                    })
                    .sum(),
            )?;
            search.batches.push(batches);
        }
        Ok(Self { _reservation: reservation, ..search })
    }

    /// The fields that a placement adds to, and how much.
    fn additions(&self, placement: u32) -> impl Iterator<Item = (Field, u64)> {
        let cells = self
            .cover
            .covered
            .get(placement)
            .iter()
            .map(|&cell| (Field { offset: self.steps[cell as usize] as usize, most: 1 }, 1));
        let counters = self.cover.charges(placement).filter_map(|(counter, copies)| {
            Some((self.layout.counters[counter]?.0, copies.into()))
        });
        cells.chain(counters)
    }

    fn change(&self, placement: u32) -> [u64; WORDS] {
        let mut change = [0; WORDS];
        self.additions(placement)
            .for_each(|(field, amount)| change[field.offset / 64] |= amount << (field.offset % 64));
        change
    }

    fn batch(&self, placements: &[u32]) -> Batch<WORDS> {
        // For each field and each of its values, the placements that would overfill it.
        let mut refused = BTreeMap::<usize, Vec<u64>>::new();
        for (bit, &placement) in placements.iter().enumerate() {
            for (field, amount) in self.additions(placement) {
                let by_value =
                    refused.entry(field.offset).or_insert_with(|| vec![0; 1 << field.width()]);
                (0..)
                    .zip(by_value)
                    .filter(|(value, _)| value + amount > field.most)
                    .for_each(|(_, refused)| *refused |= 1 << bit);
            }
        }
        let mut allowed = BTreeMap::new();
        for (offset, by_value) in refused {
            let table =
                allowed.entry(offset / 8).or_insert([u64::MAX >> (64 - placements.len()); 256]);
            table.iter_mut().enumerate().for_each(|(byte, allowed)| {
                *allowed &= !by_value[byte >> (offset % 8) & (by_value.len() - 1)]
            });
        }
        let changes = placements.iter().map(|&placement| self.change(placement)).collect();
        Batch { placements: placements.to_vec(), changes, allowed: allowed.into_iter().collect() }
    }

    /// The batches of the first empty cell, or `None` once every cell is covered.
    #[inline(always)]
    fn next_batches(&self, state: &[u64; WORDS]) -> Option<&[Batch<WORDS>]> {
        let word = state.iter().position(|&word| word != u64::MAX)?;
        self.batches.get(64 * word + state[word].trailing_ones() as usize).map(Vec::as_slice)
    }

    fn has_required_copies(&self, state: &[u64; WORDS]) -> bool {
        self.layout.counters.iter().flatten().all(|(field, quota)| field.read(state) >= quota.least)
    }

    /// Calls `found` with each finished bitboard and its path, until it returns false. The depth is
    /// at most the number of cells, which is below 512.
    fn descend(
        &self,
        state: [u64; WORDS],
        path: &mut Vec<u32>,
        control: &Control,
        found: &mut dyn FnMut(&[u64; WORDS], &[u32]) -> Result<bool>,
    ) -> Result<bool> {
        let Some(batches) = self.next_batches(&state) else {
            return if self.has_required_copies(&state) { found(&state, path) } else { Ok(true) };
        };
        control.proceed()?;
        for batch in batches {
            let mut legal = batch.legal(&state);
            while legal != 0 {
                let index = legal.trailing_zeros() as usize;
                legal &= legal - 1;
                let next = sum(state, batch.changes[index]);
                // Most moves lead nowhere at once, and looking costs less than a call.
                if self
                    .next_batches(&next)
                    .is_some_and(|batches| batches.iter().all(|batch| batch.legal(&next) == 0))
                {
                    continue;
                }
                path.push(batch.placements[index]);
                let goes_on = self.descend(next, path, control, found)?;
                path.pop();
                if !goes_on {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// Divides the work the same way for any number of threads.
    fn tasks(&self, mut tasks: Vec<Task<WORDS>>) -> Vec<Task<WORDS>> {
        while tasks.len() < TASKS
            && tasks.iter().any(|task| self.next_batches(&task.state).is_some())
        {
            let mut next = Vec::new();
            for task in tasks {
                let Some(batches) = self.next_batches(&task.state) else {
                    next.push(task);
                    continue;
                };
                for batch in batches {
                    let legal = batch.legal(&task.state);
                    next.extend((0..64).filter(|index| legal >> index & 1 == 1).map(|index| {
                        Task {
                            state: sum(task.state, batch.changes[index]),
                            path: [&task.path[..], &[batch.placements[index]]].concat(),
                            weight: task.weight,
                        }
                    }));
                }
            }
            tasks = next;
        }
        tasks
    }

    fn all_tasks(&self) -> Vec<Task<WORDS>> {
        self.tasks(vec![Task { state: [0; WORDS], path: Vec::new(), weight: 1 }])
    }

    fn histograms(&self, tasks: &[Task<WORDS>], control: &Control) -> Result<Vec<Histogram>> {
        let report = self.cover.report.and(self.layout.counters.first().copied().flatten());
        let done = std::sync::atomic::AtomicU64::new(0);
        let histogram = |task: &Task<WORDS>| {
            let mut histogram = Histogram::new();
            self.descend(task.state, &mut Vec::new(), control, &mut |state, _| {
                *histogram.entry(report.map_or(0, |(field, _)| field.read(state))).or_default() +=
                    task.weight;
                Ok(true)
            })?;
            control.report(
                "searches",
                done.fetch_add(1, std::sync::atomic::Ordering::Relaxed) + 1,
                tasks.len() as u64,
                0,
            )?;
            Ok(histogram)
        };
        control.in_parallel(|| tasks.par_iter().with_max_len(1).map(histogram).collect())
    }
}

impl<const WORDS: usize> Search for Bitboard<'_, WORDS> {
    fn count(&self, openings: Option<Vec<(u32, u64)>>, control: &Control) -> Result<Histogram> {
        let opening = |(placement, weight)| Task {
            state: self.change(placement),
            path: vec![placement],
            weight,
        };
        let tasks = openings.map_or_else(
            || self.all_tasks(),
            |openings| self.tasks(openings.into_iter().map(opening).collect()),
        );
        let mut total = Histogram::new();
        for (copies, count) in self.histograms(&tasks, control)?.into_iter().flatten() {
            *total.entry(copies).or_default() += count;
        }
        Ok(total)
    }

    fn for_each_path(
        &self,
        control: &Control,
        each: &mut dyn FnMut(&[u32]) -> Result<bool>,
    ) -> Result<()> {
        self.descend([0; WORDS], &mut Vec::new(), control, &mut |_, path| each(path)).map(drop)
    }

    fn count_by_task(&self, control: &Control) -> Result<Vec<u64>> {
        Ok(self
            .histograms(&self.all_tasks(), control)?
            .iter()
            .map(|histogram| histogram.values().sum())
            .collect())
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
        for (mut task, count) in self.all_tasks().into_iter().zip(task_counts) {
            if let Some((&last, _)) = paths.range(first..first + count).next_back() {
                let mut rank = first;
                self.descend(task.state, &mut task.path, control, &mut |_, path| {
                    paths.entry(rank).and_modify(|wanted| *wanted = path.to_vec());
                    rank += 1;
                    Ok(rank <= last)
                })?;
            }
            first += count;
        }
        Ok(ranks.iter().map(|rank| paths[rank].clone()).collect())
    }

    fn lateness(&self, placement: u32) -> u32 {
        self.cover
            .covered
            .get(placement)
            .iter()
            .map(|&cell| self.steps[cell as usize])
            .max()
            .unwrap_or(0)
    }
}

impl<const WORDS: usize> Batch<WORDS> {
    #[inline(always)]
    fn legal(&self, state: &[u64; WORDS]) -> u64 {
        let byte = |index: usize| (state[index / 8 % WORDS] >> (index % 8 * 8)) as u8;
        self.allowed
            .iter()
            .fold(u64::MAX, |legal, (index, table)| legal & table[usize::from(byte(*index))])
    }
}

fn sum<const WORDS: usize>(state: [u64; WORDS], change: [u64; WORDS]) -> [u64; WORDS] {
    std::array::from_fn(|word| state[word] + change[word])
}
