//! A count on the plane is a sum over widths, which can also be asked for one at a time.

use std::sync::Arc;

use super::model::{Need, Request};
use super::{Question, advise};
use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::forecast::Cost;
use crate::base::hint::hint;
use crate::base::memory::Bytes;
use crate::frontier::{Goal, Sparse, WholeStates};
use crate::number::Number;

/// An estimate of memory is extrapolated, so it must be over the budget by this factor to stop a count.
const MARGIN: f64 = 4.0;

/// Independent sweeps whose answers add up to some copies of a problem's.
pub(crate) trait Widths {
    fn count(&self) -> usize;

    fn sweep(&self, index: usize, control: &Control) -> Result<Arc<dyn WholeStates>>;

    fn copies(&self) -> u64;

    /// The number of solutions is proved to be below 2 to this power.
    fn most_bits(&self) -> u64;

    /// That of all the sweeps, on one thread.
    fn cost(&self) -> Cost;
}

impl dyn Widths {
    /// The narrow widths could take days before a wide one ran out of memory.
    pub(super) fn require_room(&self, control: &Control) -> Result<()> {
        let (bytes, free) = (self.cost().bytes, control.free_memory());
        if bytes <= MARGIN * free as f64 {
            return Ok(());
        }
        let [bytes, free] = [bytes as u64, free].map(Bytes);
        let cause = hint!("that size needs about {}, and {memory} allows {}", bytes, free);
        Err(Error::with_options(ErrorKind::Limit, cause))
    }

    /// One sweep, whose progress is told in widths.
    pub(super) fn sparse(&self, index: usize, request: &Request) -> Result<Sparse> {
        let (outer, all) = (request.control.clone(), self.count() as u64);
        let control = request.control.clone().on_progress(move |progress| {
            // The sweep's own report finds out if it is cancelled.
            outer.report("widths", index as u64, all, progress.states).ok();
        });
        Sparse::for_totals(self.sweep(index, &control)?, &request.measure, &control)
    }
}

impl Question {
    /// On the plane: how many widths there are, and the number by which to divide their sum.
    #[doc(hidden)]
    pub fn widths(&self, control: &Control) -> Result<Option<(usize, u64)>> {
        let widths = self.model.widths(&self.request(Need::Count, "a count", control)?)?;
        Ok(widths.map(|widths| (widths.count(), widths.copies())))
    }

    /// What one of those adds to the rows of [`Question::distribution`]. It is exact under any modulus.
    #[doc(hidden)]
    pub fn width(&self, index: usize, control: &Control) -> Result<Vec<(Vec<i64>, Number)>> {
        let request = self.request(Need::Count, "a count", control)?;
        let widths = self.model.widths(&request)?.filter(|widths| index < widths.count());
        let sweep = widths
            .ok_or_else(|| Error::input("there is no such width"))?
            .sparse(index, &request)?;
        sweep.total(&mut Goal::default()).map(Vec::from_iter).map_err(advise)
    }
}
