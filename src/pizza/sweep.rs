//! The counts for many numbers of cuts at once, under one modulus.
//!
//! The legal cuts of a corner are all those past its first apple, so the sum over them is a suffix
//! sum that an earlier corner has already seen. Each row and column carries its sums from the
//! lower right to the upper left, with the number of cuts in vector lanes. A cell needs only its
//! own row and column, so the square tiles on an antidiagonal run in parallel.
//!
//! Time: three modular additions a cell and cut. Memory: four residues a column and cut.

use std::ops::{Range, RangeInclusive};

use bytemuck::{Pod, cast_slice_mut};
use fearless_simd::{Level, dispatch, prelude::*, u32x8, u64x8};
use rayon::prelude::*;

use super::outline::Outline;
use crate::base::control::Control;
use crate::base::error::Result;

const LANES: usize = 8;
const CACHE_LINE: usize = 64;

/// The sums of this many columns stay in the second-level cache up to about 1000 cuts.
pub(super) const TILE_SIDE: usize = 64;

/// A thin pizza's band may be taller than wide while it has at most this many blocks: 1 MiB.
const CHEAP_BLOCKS: usize = 1 << 14;

/// Up to here, the sum of two residues fits a `u32`.
const LARGEST_NARROW_MODULUS: u64 = 1 << 31;

/// What a row or column carries for eight numbers of cuts: the ways summed over all its corners so
/// far, then over those that a legal cut of the latest corner leaves.
type Sums<R> = [[R; LANES]; 2];

#[derive(Clone)]
pub(super) struct Sweep<'a> {
    pub(super) outline: &'a Outline,
    pub(super) cuts: RangeInclusive<usize>,
    pub(super) tile_side: usize,
    pub(super) control: &'a Control,
}

impl Sweep<'_> {
    /// Writes the count for each number of cuts. The pizza must hold an apple, and the caller be
    /// inside [`Control::in_parallel`]. `advance` hears of cells as they are finished.
    pub(super) fn run(
        &self,
        modulus: u64,
        counts: &mut [u64],
        advance: impl Fn(u64) -> Result<()> + Sync,
    ) -> Result<()> {
        if modulus <= LARGEST_NARROW_MODULUS {
            self.run_in(modulus as u32, counts, advance)
        } else {
            self.run_in(modulus, counts, advance)
        }
    }

    /// The memory that a run under a narrow modulus takes.
    pub(super) fn narrow_bytes(&self) -> u64 {
        let lines = (self.band_height() + self.outline.columns() + 1) as u64;
        lines.saturating_mul((self.blocks() * size_of::<Sums<u32>>()) as u64)
    }

    fn blocks(&self) -> usize {
        self.cuts.end() / LANES + 1
    }

    /// Rows are taken a band at a time, so that a long pizza costs no more memory than a square.
    fn band_height(&self) -> usize {
        let cheap_rows = self.tile_side.min(CHEAP_BLOCKS / self.blocks());
        self.outline.columns().max(cheap_rows).min(self.outline.rows())
    }

    fn run_in<R: Residue>(
        &self,
        modulus: R,
        counts: &mut [u64],
        advance: impl Fn(u64) -> Result<()> + Sync,
    ) -> Result<()> {
        let (blocks, side, level) = (self.blocks(), self.tile_side, Level::new());
        let lines = self.outline.columns() + self.band_height();
        let length = lines.saturating_mul(blocks).saturating_add(1).saturating_mul(2 * LANES);
        let mut storage = self.control.zeros::<R>(length, "the sums of cuts")?;
        // The one spare block lets the sums start on a cache line, so that no vector straddles two.
        let skipped = storage.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<R>();
        let sums: &mut [Sums<R>] = cast_slice_mut(&mut storage[skipped..][..length - 2 * LANES]);
        let (columns, band) = sums.split_at_mut(self.outline.columns() * blocks);
        for top in (0..self.outline.rows()).step_by(self.band_height()).rev() {
            let height = self.band_height().min(self.outline.rows() - top);
            let rows = &mut band[..height * blocks];
            for (row, sums) in (top..).zip(rows.chunks_exact_mut(blocks)) {
                let last_corner = (row, self.outline.columns() - 1);
                let live = self.live_blocks(last_corner).start..self.live_blocks((row, 0)).end;
                sums[live].fill([[R::from(false); LANES]; 2]);
            }
            let (down, across) = (height.div_ceil(side), self.outline.columns().div_ceil(side));
            for diagonal in (0..down + across - 1).rev() {
                let first_down = diagonal.saturating_sub(across - 1);
                let skipped_across = across - 1 - (diagonal - first_down);
                let row_tiles = rows.par_chunks_mut(side * blocks).enumerate().skip(first_down);
                let column_tiles = columns.par_chunks_mut(side * blocks).enumerate().rev();
                row_tiles.zip(column_tiles.skip(skipped_across)).try_for_each(
                    |((down, rows), (across, columns))| {
                        let origin = (top + down * side, across * side);
                        dispatch!(level, simd => self.tile(simd, modulus, origin, rows, columns))?;
                        advance((rows.len() / blocks * (columns.len() / blocks)) as u64)
                    },
                )?;
            }
        }
        for (count, cuts) in counts.iter_mut().zip(self.cuts.clone()) {
            let ways = cuts.checked_sub(1).map_or(1, |later| {
                let legal = |line: &[Sums<R>]| line[later / LANES][1][later % LANES].into();
                u128::from(legal(band)) + u128::from(legal(columns))
            });
            // The remainder is below the modulus.
            *count = (ways % u128::from(modulus.into())) as u64;
        }
        Ok(())
    }

    #[inline(always)]
    fn tile<S: Simd, R: Residue>(
        &self,
        simd: S,
        modulus: R,
        (top, left): (usize, usize),
        rows: &mut [Sums<R>],
        columns: &mut [Sums<R>],
    ) -> Result<()> {
        let (outline, blocks) = (self.outline, self.blocks());
        let width = columns.len() / blocks;
        let uncut = R::Vector::<S>::splat(simd, R::from(modulus.into() > 1));
        let modulus = R::Vector::<S>::splat(simd, modulus);
        for (down, row_sums) in rows.chunks_exact_mut(blocks).enumerate().rev() {
            self.control.proceed()?;
            let row = top + down;
            for across in (0..(outline.reach[row] as usize).saturating_sub(left).min(width)).rev() {
                let corner = (row, left + across);
                let (in_row, in_column) =
                    (outline.apple_in_row(corner), outline.apple_in_column(corner));
                let live = self.live_blocks(corner);
                let column_sums = &mut columns[across * blocks..][live.clone()];
                let mut fewer_cuts = uncut;
                for (below, right) in column_sums.iter_mut().zip(&mut row_sums[live]) {
                    let (all_below, horizontal) = take_legal::<S, R>(simd, below, in_row);
                    let (all_right, vertical) = take_legal::<S, R>(simd, right, in_column);
                    let one_more_cut = R::add::<S>(horizontal, vertical, modulus);
                    let ways = fewer_cuts.slide::<{ LANES - 1 }>(one_more_cut);
                    fewer_cuts = one_more_cut;
                    R::add::<S>(all_below, ways, modulus).store_slice(&mut below[0]);
                    R::add::<S>(all_right, ways, modulus).store_slice(&mut right[0]);
                }
            }
        }
        Ok(())
    }

    /// A corner has room for only so many cuts, and only so many can come before it. The first
    /// lane of a later block comes out wrong, so one lane more than needed is taken.
    #[inline(always)]
    fn live_blocks(&self, (row, column): (usize, usize)) -> Range<usize> {
        let room = (self.outline.rows() - 1 - row) + (self.outline.columns() - 1 - column);
        let fewest = self.cuts.start().saturating_sub(row + column + 1);
        let end = room.min(*self.cuts.end()) / LANES + 1;
        (fewest / LANES).min(end)..end
    }
}

/// Both of a line's sums. With an apple on the corner's edge, every cut beyond it is legal.
#[inline(always)]
fn take_legal<S: Simd, R: Residue>(
    simd: S,
    [all, legal]: &mut Sums<R>,
    apple_on_edge: bool,
) -> (R::Vector<S>, R::Vector<S>) {
    let all = R::Vector::<S>::from_slice(simd, all);
    if apple_on_edge {
        all.store_slice(legal);
        return (all, all);
    }
    (all, R::Vector::<S>::from_slice(simd, legal))
}

trait Residue: Pod + Send + Sync + From<bool> + Into<u64> {
    type Vector<S: Simd>: SimdBase<S, Element = Self>;

    fn add<S: Simd>(
        left: Self::Vector<S>,
        right: Self::Vector<S>,
        modulus: Self::Vector<S>,
    ) -> Self::Vector<S>;
}

impl Residue for u32 {
    type Vector<S: Simd> = u32x8<S>;

    #[inline(always)]
    fn add<S: Simd>(left: u32x8<S>, right: u32x8<S>, modulus: u32x8<S>) -> u32x8<S> {
        // A sum below the modulus wraps to something larger, and loses the comparison.
        let sum = left + right;
        sum.min(sum - modulus)
    }
}

impl Residue for u64 {
    type Vector<S: Simd> = u64x8<S>;

    #[inline(always)]
    fn add<S: Simd>(left: u64x8<S>, right: u64x8<S>, modulus: u64x8<S>) -> u64x8<S> {
        // The sum is kept only where it is below the modulus, so only where it did not wrap.
        let room = modulus - right;
        left.simd_lt(room).select(left + right, left - room)
    }
}
