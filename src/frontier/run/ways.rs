//! The ways to finish from every state, step by step from the start.
//!
//! They are found from the end, so they must be kept. They are kept for one step in each stretch of
//! √steps and worked out again for the rest, which doubles the time and saves most of the memory.

use dashu_int::IBig;

use super::{Front, Sweep};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::frontier::counts::{Arithmetic, Counts};
use crate::frontier::plan::Direction;
use crate::frontier::trellis::Trellis;

pub(super) struct WaysToFinish<'a> {
    pub(super) sweep: Sweep<'a>,
    stretch: u64,
    /// The front at the end of each stretch, the last stretch first.
    kept: Vec<Front>,
    /// The least cost of a solution, and the solutions with it.
    pub(super) cost: i32,
    pub(super) total: IBig,
}

impl<'a> WaysToFinish<'a> {
    pub(super) fn new(
        trellis: &'a Trellis,
        arithmetic: Arithmetic,
        control: &'a Control,
    ) -> Result<Self> {
        let sweep = Sweep::stepwise(trellis, control)?;
        let stretch = sweep.length().isqrt().max(1);
        let (mut front, mut kept) = (sweep.start(arithmetic, Direction::Backward)?, Vec::new());
        while front.position > 0 {
            kept.push(front.copy(control)?);
            let goal = (front.position - 1) / stretch * stretch;
            sweep.run(&mut front, goal)?;
        }
        let start = trellis.start_rank();
        Ok(Self {
            sweep,
            stretch,
            kept,
            cost: front.counts.cost(start),
            total: front.counts.count(start),
        })
    }

    /// Gives `each` the position of every step in order, and the counts after it.
    pub(super) fn for_each_step(
        &self,
        mut each: impl FnMut(u64, &Counts) -> Result<()>,
    ) -> Result<()> {
        let control = self.sweep.control;
        for (first, last) in (0..).step_by(self.stretch as usize).zip(self.kept.iter().rev()) {
            let (mut front, mut later) = (last.copy(control)?, Vec::new());
            while front.position > first + 1 {
                later.push(front.counts.copy(control)?);
                let goal = front.position - 1;
                self.sweep.run(&mut front, goal)?;
            }
            front.counts.rest();
            later.push(front.counts);
            for (position, counts) in (first..).zip(later.into_iter().rev()) {
                control.proceed()?;
                each(position, &counts)?;
            }
        }
        Ok(())
    }
}
