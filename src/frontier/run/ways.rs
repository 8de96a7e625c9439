//! The ways to finish from every state, stride by stride from the start.
//!
//! They are found from the end, so they must be kept. They are kept for one stride in each stretch of
//! √strides and worked out again for the rest, which doubles the time and saves most of the memory.

use std::ops::Range;

use super::{Front, Sweep};
use crate::base::error::Result;
use crate::frontier::counts::{Arithmetic, Counts};
use crate::frontier::plan::Direction;
use crate::frontier::trellis::HEAD;
use crate::number::Number;

pub(super) struct WaysToFinish<'a> {
    pub(super) sweep: Sweep<'a>,
    /// The front at the end of each stretch, the last stretch first.
    kept: Vec<Front>,
    /// The least cost of a solution, and the solutions with it.
    pub(super) cost: i64,
    pub(super) total: Number,
}

impl Sweep<'_> {
    /// Across a board: the position and the number of each stride, in stretches.
    pub(super) fn stretches(&self) -> impl DoubleEndedIterator<Item = &[(u32, u32)]> {
        let strides = &self.strides.sections[HEAD];
        strides.chunks(strides.len().isqrt().max(1))
    }
}

impl<'a> WaysToFinish<'a> {
    pub(super) fn new(sweep: Sweep<'a>, arithmetic: Arithmetic) -> Result<Self> {
        let (mut front, mut kept) = (sweep.start(arithmetic, Direction::Backward)?, Vec::new());
        for stretch in sweep.stretches().rev() {
            kept.push(front.copy(sweep.control)?);
            sweep.run(&mut front, stretch[0].0.into())?;
        }
        let start = sweep.trellis.start_rank();
        Ok(Self { sweep, kept, cost: front.counts.cost(start), total: front.counts.number(start) })
    }

    /// Gives `each` the positions of the steps of every stride in order, and the counts after it.
    pub(super) fn for_each_stride(
        &self,
        mut each: impl FnMut(Range<u64>, &Counts) -> Result<()>,
    ) -> Result<()> {
        let (sweep, control, mut spent) = (&self.sweep, self.sweep.control, Vec::new());
        for (stretch, last) in sweep.stretches().zip(self.kept.iter().rev()) {
            let mut earlier: Vec<Counts> = Vec::new();
            for &(position, stride) in stretch[1..].iter().rev() {
                let plan = sweep.plan(stride as usize, Direction::Backward)?;
                let step = (&*plan, &*sweep.effects(position.into()));
                earlier
                    .push(earlier.last().unwrap_or(&last.counts).after(step, &mut spent, control)?);
            }
            for (&(first, _), counts) in
                stretch.iter().zip(earlier.iter().rev().chain([&last.counts]))
            {
                let (_, [from, to]) = sweep.stride_over(first.into());
                control.report(
                    "rows",
                    sweep.rows_in(from),
                    sweep.rows(),
                    counts.states() as u64,
                )?;
                each(from..to, counts)?;
            }
            spent = earlier;
        }
        Ok(())
    }
}
