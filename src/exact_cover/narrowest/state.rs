//! A partial solution, and the choice of where to go on from it.

use super::frame::Frame;
use crate::exact_cover::ExactCover;
use crate::exact_cover::bits::{below, flip, ones};

/// What a node turns out to be.
#[derive(Clone, Copy, Eq, PartialEq)]
pub(super) enum Outlook {
    Dead,
    Solved,
    /// Each live option of this item is a child.
    Branch(usize),
}

/// The options taken so far. The live ones are kept apart, since their bits depend on the frame.
pub(super) struct State<'a> {
    cover: &'a ExactCover,
    /// For each quota, the most that one option charges to it.
    largest_charges: &'a [u32],
    pub(super) path: Vec<u32>,
    /// A bit for each item that is not yet covered.
    pub(super) open: Vec<u64>,
    /// For each quota.
    used: Vec<u32>,
}

impl<'a> State<'a> {
    pub(super) fn new(cover: &'a ExactCover, largest_charges: &'a [u32]) -> Self {
        let open = below(cover.items, vec![0; cover.items.div_ceil(64)]);
        Self { cover, largest_charges, path: Vec::new(), open, used: vec![0; cover.quotas.len()] }
    }

    /// Adds an option, and strikes out those that clash with it.
    #[inline(always)]
    pub(super) fn take(&mut self, option: u32, frame: &Frame, live: &mut [u64]) {
        self.path.push(option);
        let items = self.cover.covered.get(option);
        items.iter().for_each(|&item| frame.strike(item as usize, live));
        items.iter().for_each(|&item| flip(&mut self.open, item as usize));
        for charge in self.cover.charges.get(option) {
            let quota = charge.quota as usize;
            self.used[quota] += charge.amount;
            if self.used[quota] >= self.cover.quotas[quota].most {
                frame.strike(self.cover.items + quota, live);
            }
        }
    }

    /// Takes back the last option.
    #[inline(always)]
    pub(super) fn undo(&mut self) {
        let option = self.path.pop().expect("an option was taken");
        self.cover.covered.get(option).iter().for_each(|&item| flip(&mut self.open, item as usize));
        for charge in self.cover.charges.get(option) {
            self.used[charge.quota as usize] -= charge.amount;
        }
    }

    /// A node is dead once an open item has no live option, or a quota has too few to reach its least.
    #[inline(always)]
    pub(super) fn outlook(&self, frame: &Frame, live: &[u64]) -> Outlook {
        // The options are in the high half and the item in the low, so one minimum finds both.
        let mut best = u64::MAX;
        for (index, &word) in self.open.iter().enumerate() {
            for item in ones(word).map(|bit| 64 * index + bit) {
                let options = frame.count(item, live);
                if options == 0 {
                    return Outlook::Dead;
                }
                best = best.min(options << 32 | item as u64);
            }
        }
        for (index, (quota, &used)) in self.cover.quotas.iter().zip(&self.used).enumerate() {
            let is_out_of_reach = used < quota.least
                && frame.count(self.cover.items + index, live)
                    * u64::from(self.largest_charges[index])
                    < u64::from(quota.least - used);
            if used > quota.most || is_out_of_reach {
                return Outlook::Dead;
            }
        }
        if best == u64::MAX { Outlook::Solved } else { Outlook::Branch(best as u32 as usize) }
    }
}
