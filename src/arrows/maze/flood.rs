//! Floods a maze against its arrows, 64 cells at a time: a cell is reached once the cell that it
//! points to is.
//!
//! A block is visited again only when one of its cells is sure to be reached, so the time is linear
//! whatever the shape of the paths. The state is 12 bytes a block.

use super::blocks::{Arrows, Blocks, SIDE};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::memory::Buffer;

const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;
const RIGHT_COLUMN: u64 = LEFT_COLUMN << 7;

/// Visits or steps between two looks at the cancellation flag.
const PATIENCE: u64 = 1 << 18;

pub(super) struct Flood<'a> {
    maze: &'a Blocks,
    /// Padding counts as reached, being outside.
    reached: Buffer<u64>,
    pending: Pending,
    control: &'a Control,
}

impl<'a> Flood<'a> {
    /// Reaches every cell whose walk leaves the maze.
    pub(super) fn from_outside(maze: &'a Blocks, control: &'a Control) -> Result<Self> {
        let (length, stride) = (maze.all().len(), maze.stride());
        let mut reached = control.zeros(length, "the cells that escape")?;
        for row in reached.chunks_mut(stride) {
            row[stride - 1] = LEFT_COLUMN * u64::from(u8::MAX << (maze.columns % SIDE));
        }
        if !maze.rows.is_multiple_of(SIDE) {
            let padding = u64::MAX << (maze.rows % SIDE * SIDE);
            reached[length - stride..].iter_mut().for_each(|block| *block |= padding);
        }
        let pending = Pending { below: control.zeros(length, "the blocks to visit")?, top: BOTTOM };
        let mut flood = Self { maze, reached, pending, control };
        flood.spread_everywhere()?;
        Ok(flood)
    }

    pub(super) fn cells_reached(&self) -> u64 {
        let unreached: u64 = self.reached.iter().map(|block| u64::from(block.count_zeros())).sum();
        self.maze.rows as u64 * self.maze.columns as u64 - unreached
    }

    /// What is unreached falls into basins with one cycle each. Floods them all, and counts them.
    pub(super) fn count_loops(mut self) -> Result<u64> {
        let mut loops = self.reach_facing_pairs();
        self.spread_everywhere()?;
        let stride = self.maze.stride();
        for index in 0..self.reached.len() {
            while self.reached[index] != u64::MAX {
                let bit = self.reached[index].trailing_ones() as usize;
                let (top, left) = (index / stride * SIDE, index % stride * SIDE);
                self.reach_along_walk([top + bit / SIDE, left + bit % SIDE])?;
                self.spread()?;
                loops += 1;
            }
        }
        Ok(loops)
    }

    /// Reaches one cell of each cycle of two, which most cycles are, and counts them.
    fn reach_facing_pairs(&mut self) -> u64 {
        let (blocks, stride) = (self.maze.all(), self.maze.stride());
        let arrows =
            |index: usize| blocks.get(index).map(|block| block.arrows()).unwrap_or_default();
        let mut pairs = 0;
        for (index, reached) in self.reached.iter_mut().enumerate() {
            let here = arrows(index);
            let faced_from_right =
                (here.left >> 1 & !RIGHT_COLUMN) | (arrows(index + 1).left << 7 & RIGHT_COLUMN);
            let faced_from_below = here.up >> 8 | arrows(index + stride).up << 56;
            // A cell that faces padding has escaped already.
            let firsts = (here.right & faced_from_right | here.down & faced_from_below) & !*reached;
            pairs += u64::from(firsts.count_ones());
            *reached |= firsts;
        }
        pairs
    }

    /// Reaches the walk from an unreached cell. It stays among such cells, so it ends on itself.
    fn reach_along_walk(&mut self, mut cell: [usize; 2]) -> Result<()> {
        let reached = &mut *self.reached;
        for step in 0_u64.. {
            let (index, bit) = self.maze.locate(cell);
            if reached[index] & bit != 0 {
                break;
            }
            reached[index] |= bit;
            self.pending.push(index);
            let [down, right] = self.maze.arrow(cell);
            cell = [cell[0].wrapping_add_signed(down), cell[1].wrapping_add_signed(right)];
            if step.is_multiple_of(PATIENCE) {
                self.control.proceed()?;
            }
        }
        Ok(())
    }

    /// Starts in the corner that most arrows point to, so that where the maze has a slope, one
    /// visit settles a block.
    fn spread_everywhere(&mut self) -> Result<()> {
        let (blocks, stride) = (self.maze.all(), self.maze.stride());
        let (mut downwards, mut rightwards) = (0, 0);
        // A sample is enough, since the order changes only the speed.
        for Arrows { up, right, down, left } in blocks.iter().step_by(61).map(|b| b.arrows()) {
            downwards += i64::from(down.count_ones()) - i64::from(up.count_ones());
            rightwards += i64::from(right.count_ones()) - i64::from(left.count_ones());
        }
        let ordered = |length: usize, is_ascending: bool| {
            (0..length).map(move |index| if is_ascending { index } else { length - 1 - index })
        };
        for row in ordered(blocks.len() / stride, downwards > 0) {
            for column in ordered(stride, rightwards > 0) {
                self.pending.push(row * stride + column);
            }
        }
        self.spread()
    }

    fn spread(&mut self) -> Result<()> {
        let (blocks, stride) = (self.maze.all(), self.maze.stride());
        let reached = &mut *self.reached;
        let mut visits = 0_u64;
        while let Some(index) = self.pending.pop() {
            let neighbours =
                [index.wrapping_sub(stride), index + 1, index + stride, index.wrapping_sub(1)];
            let [above, after, below, before] =
                neighbours.map(|index| reached.get(index).copied().unwrap_or(u64::MAX));
            let arrows = blocks[index].arrows();
            let entered = (arrows.up & above >> 56)
                | (arrows.right & after << 7 & RIGHT_COLUMN)
                | (arrows.down & below << 56)
                | (arrows.left & before >> 7 & LEFT_COLUMN);
            let cells = fill(arrows, reached[index] | entered);
            reached[index] = cells;

            // Each neighbour's unreached cells that touch a reached cell here. A missing neighbour
            // has none.
            let mut offer = |side: usize, touching: u64, inwards: fn(Arrows) -> u64| {
                if touching != 0 && touching & inwards(blocks[neighbours[side]].arrows()) != 0 {
                    self.pending.push(neighbours[side]);
                }
            };
            offer(0, !above & cells << 56, |arrows| arrows.down);
            offer(1, !after & cells >> 7 & LEFT_COLUMN, |arrows| arrows.left);
            offer(2, !below & cells >> 56, |arrows| arrows.up);
            offer(3, !before & cells << 7 & RIGHT_COLUMN, |arrows| arrows.right);

            visits += 1;
            if visits.is_multiple_of(PATIENCE) {
                self.control.proceed()?;
            }
        }
        Ok(())
    }
}

/// Adds the cells of a block that lead to one of `cells` without leaving the block.
fn fill(Arrows { up, right, down, left }: Arrows, mut cells: u64) -> u64 {
    let (right, left) = (right & !RIGHT_COLUMN, left & !LEFT_COLUMN);
    loop {
        let wider = cells
            | (up & cells << 8)
            | (right & cells >> 1)
            | (down & cells >> 8)
            | (left & cells << 1);
        if wider == cells {
            return cells;
        }
        cells = wider;
    }
}

const ABSENT: u32 = 0;
const BOTTOM: u32 = u32::MAX;

/// A stack that holds each block at most once, as a list linked by block number plus one.
struct Pending {
    below: Buffer<u32>,
    top: u32,
}

impl Pending {
    fn push(&mut self, index: usize) {
        let below = &mut self.below[index];
        if *below == ABSENT {
            // There are fewer than `BOTTOM` blocks.
            *below = std::mem::replace(&mut self.top, index as u32 + 1);
        }
    }

    fn pop(&mut self) -> Option<usize> {
        let index = (self.top != BOTTOM).then(|| self.top as usize - 1)?;
        self.top = std::mem::replace(&mut self.below[index], ABSENT);
        Some(index)
    }
}
