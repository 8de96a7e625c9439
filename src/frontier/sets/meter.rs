//! The memory of work on diagrams, whose size is known only afterwards.

use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::memory::Reservation;

/// Charges one operation's temporary edges to the memory budget, and lets it be cancelled.
pub(crate) struct Meter<'a> {
    control: &'a Control,
    reservation: Reservation,
    pub(crate) edges: usize,
    paid_edges: usize,
}

impl<'a> Meter<'a> {
    /// An edge, its share of a node and a hash table, and room for the vectors to double.
    const BYTES_PER_EDGE: u64 = 32;
    const EDGES_PER_PAYMENT: usize = 1 << 10;

    pub(crate) fn new(control: &'a Control) -> Result<Self> {
        let reservation = control.reserve(0, "describing the frontier's states")?;
        Ok(Self { control, reservation, edges: 0, paid_edges: 0 })
    }

    #[inline]
    pub(crate) fn spend(&mut self, edges: usize) -> Result<()> {
        self.edges += edges;
        if self.edges < self.paid_edges + Self::EDGES_PER_PAYMENT { Ok(()) } else { self.pay() }
    }

    #[cold]
    fn pay(&mut self) -> Result<()> {
        if self.edges >= 1 << 31 {
            return Err(Error::limit("the frontier's states are too varied to describe"));
        }
        self.paid_edges = self.edges;
        self.reservation.resize(self.edges as u64 * Self::BYTES_PER_EDGE)?;
        self.control.proceed()
    }
}
