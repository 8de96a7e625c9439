//! The search's state, and the legal moves from it.
//!
//! One bitboard holds the covered cells and the copies used. Each of its bytes looks up the
//! placements that it leaves possible at the first empty cell, so only legal moves are ever tried.

use std::collections::BTreeMap;

use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::memory::Reservation;
use crate::tiling::cover::{Cover, Quota};
use crate::tiling::order::Order;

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
pub(super) struct Layout {
    counters: Vec<Option<(Field, Quota)>>,
    pub(super) bits: usize,
}

impl Layout {
    /// `None` if a counter that is needed would not fit in a byte. A kind with no rule gets one too
    /// where it fits, as the room that other pieces leave prunes the search.
    pub(super) fn new(cover: &Cover) -> Option<Self> {
        let mut layout = Self { counters: Vec::new(), bits: cover.cells.len() + 1 };
        for &quota in &cover.quotas {
            let mut field = Field { offset: layout.bits, most: quota.most };
            let fits = field.width() <= 8;
            if fits {
                if field.offset % 8 + field.width() > 8 {
                    field.offset = field.offset.next_multiple_of(8);
                }
                layout.bits = field.offset + field.width();
            } else if quota.is_counted() {
                return None;
            }
            layout.counters.push(fits.then_some((field, quota)));
        }
        Some(layout)
    }
}

/// Up to 64 placements with the same first cell.
pub(super) struct Batch<const WORDS: usize> {
    placements: Vec<u32>,
    /// What each adds to the bitboard. No field overflows, so no carry crosses one.
    changes: Vec<[u64; WORDS]>,
    /// For each byte that matters and each of its values, the placements that it allows.
    allowed: Vec<(usize, [u64; 256])>,
}

impl<const WORDS: usize> Batch<WORDS> {
    #[inline(always)]
    fn legal(&self, state: &[u64; WORDS]) -> u64 {
        let byte = |index: usize| (state[index / 8 % WORDS] >> (index % 8 * 8)) as u8;
        self.allowed
            .iter()
            .fold(u64::MAX, |legal, (index, table)| legal & table[usize::from(byte(*index))])
    }

    /// Each legal placement, and the state that it leads to.
    #[inline(always)]
    pub(super) fn moves(&self, state: [u64; WORDS]) -> impl Iterator<Item = (u32, [u64; WORDS])> {
        let mut legal = self.legal(&state);
        std::iter::from_fn(move || {
            let index = std::num::NonZeroU64::new(legal)?.trailing_zeros() as usize;
            legal &= legal - 1;
            let change = self.changes[index];
            Some((self.placements[index], std::array::from_fn(|word| state[word] + change[word])))
        })
    }
}

pub(super) struct Bitboard<'a, const WORDS: usize> {
    pub(super) cover: &'a Cover,
    layout: Layout,
    /// Each cell's bit.
    steps: Vec<u32>,
    /// For each bit of a cell.
    batches: Vec<Vec<Batch<WORDS>>>,
    reservation: Reservation,
}

impl<'a, const WORDS: usize> Bitboard<'a, WORDS> {
    pub(super) fn new(cover: &'a Cover, layout: Layout, control: &Control) -> Result<Self> {
        let order = Order::new(cover);
        let reservation = control.reserve(0, "the tables of the search")?;
        let mut board =
            Self { cover, layout, steps: order.steps, batches: Vec::new(), reservation };
        for placements in order.placements.iter() {
            let batches: Vec<_> = placements.chunks(64).map(|chunk| board.batch(chunk)).collect();
            let bytes =
                |batch: &Batch<WORDS>| size_of_val(&*batch.allowed) + size_of_val(&*batch.changes);
            board.reservation.grow(batches.iter().map(bytes).sum::<usize>() as u64)?;
            board.batches.push(batches);
        }
        Ok(board)
    }

    /// The fields that a placement adds to, and how much.
    fn additions(&self, placement: u32) -> impl Iterator<Item = (Field, u64)> {
        let cell = |&cell: &u32| (Field { offset: self.steps[cell as usize] as usize, most: 1 }, 1);
        let counter = |(counter, copies): (usize, u32)| {
            Some((self.layout.counters[counter]?.0, copies.into()))
        };
        let cells = self.cover.covered.get(placement).iter().map(cell);
        cells.chain(self.cover.charge(placement).and_then(counter))
    }

    /// The state with this placement alone.
    pub(super) fn change(&self, placement: u32) -> [u64; WORDS] {
        let mut change = [0; WORDS];
        for (field, amount) in self.additions(placement) {
            change[field.offset / 64] |= amount << (field.offset % 64);
        }
        change
    }

    fn batch(&self, placements: &[u32]) -> Batch<WORDS> {
        // For each field and each of its values, the placements that would overfill it.
        let mut refused = BTreeMap::<usize, Vec<u64>>::new();
        for (bit, &placement) in placements.iter().enumerate() {
            for (field, amount) in self.additions(placement) {
                let by_value =
                    refused.entry(field.offset).or_insert_with(|| vec![0; 1 << field.width()]);
                for (value, refused) in (0..).zip(by_value) {
                    *refused |= u64::from(value + amount > field.most) << bit;
                }
            }
        }
        let (everything, mut allowed) = (u64::MAX >> (64 - placements.len()), BTreeMap::new());
        for (offset, by_value) in refused {
            let table = allowed.entry(offset / 8).or_insert([everything; 256]);
            for (byte, allowed) in table.iter_mut().enumerate() {
                *allowed &= !by_value[byte >> (offset % 8) & (by_value.len() - 1)];
            }
        }
        let changes = placements.iter().map(|&placement| self.change(placement)).collect();
        Batch { placements: placements.to_vec(), changes, allowed: allowed.into_iter().collect() }
    }

    /// The batches of the first empty cell, or `None` once every cell is covered.
    #[inline(always)]
    pub(super) fn next_batches(&self, state: &[u64; WORDS]) -> Option<&[Batch<WORDS>]> {
        let word = state.iter().position(|&word| word != u64::MAX)?;
        self.batches.get(64 * word + state[word].trailing_ones() as usize).map(Vec::as_slice)
    }

    /// Whether a cell is empty and no placement can cover the first one.
    #[inline(always)]
    pub(super) fn is_stuck(&self, state: &[u64; WORDS]) -> bool {
        self.next_batches(state)
            .is_some_and(|batches| batches.iter().all(|batch| batch.legal(state) == 0))
    }

    pub(super) fn has_required_copies(&self, state: &[u64; WORDS]) -> bool {
        self.layout.counters.iter().flatten().all(|(field, quota)| field.read(state) >= quota.least)
    }

    pub(super) fn last_step(&self, placement: u32) -> u32 {
        let cells = self.cover.covered.get(placement).iter();
        cells.map(|&cell| self.steps[cell as usize]).max().unwrap_or(0)
    }
}
