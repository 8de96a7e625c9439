//! Pages of one size. Any page serves any shard, so memory never fragments, and none goes back to
//! the system only to be cleared and handed out again.

use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::memory::Reservation;

/// The values of a page. A shard wastes half a page, and a run is cut at the end of each.
pub(super) const PAGE: usize = 1 << 11;

pub(super) type Page = Box<[i32; PAGE]>;

/// With its share of the tables of shards.
const PAGE_BYTES: u64 = size_of::<[i32; PAGE]>() as u64 + 64;

pub(super) struct Pool {
    spare: Vec<Page>,
    /// The pages that exist, and the most that may.
    made: usize,
    pub(super) most: usize,
    reservation: Reservation,
}

impl Pool {
    pub(super) fn new(most_bytes: u64, control: &Control) -> Result<Self> {
        let reservation = control.reserve(0, "the residues of the frontier's states")?;
        let most = usize::try_from(most_bytes / PAGE_BYTES).unwrap_or(usize::MAX);
        Ok(Self { spare: Vec::new(), made: 0, most, reservation })
    }

    pub(super) fn has(&self, pages: usize) -> bool {
        self.made - self.spare.len() + pages <= self.most
    }

    /// Pages that hold anything. Only the budget can refuse them, so ask [`Pool::has`] first.
    pub(super) fn take(&mut self, pages: usize) -> Result<Vec<Page>> {
        let missing = pages.saturating_sub(self.spare.len());
        self.reservation.grow(missing as u64 * PAGE_BYTES)?;
        self.made += missing;
        self.spare.extend((0..missing).map(|_| Box::new([0; PAGE])));
        Ok(self.spare.split_off(self.spare.len() - pages))
    }

    pub(super) fn give(&mut self, pages: &mut Vec<Page>) {
        self.spare.extend(std::mem::take(pages));
    }

    pub(super) fn bytes(pages: usize) -> u64 {
        pages as u64 * PAGE_BYTES
    }
}
