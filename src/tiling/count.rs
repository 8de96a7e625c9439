//! Choosing how to count. The choice changes the time, and never the number.

use std::collections::BTreeMap;

use dashu_int::UBig;

use super::cover::Cover;
use super::inventory::Inventory;
use super::problem::Tilings;
use super::symmetry::Symmetries;
use super::transfer::Transfer;
use super::{bound, kasteleyn, mirror, search, zero_proof};
use crate::base::control::Control;
use crate::base::error::{ErrorKind, Result};
use crate::frontier::{ADVICE, Encoding, Goal, Sweep, TRACK_CELLS, Trellis};
use crate::grid::Board;
use crate::number::Modulus;

/// A full board is a strip from this length on, if it is also this many times as long as wide.
/// Shorter ones gain more from the few states near their ends than from repeating one row.
pub(super) const SHORTEST_STRIP: u64 = 48;
const STRIP_ASPECT: u64 = 4;

/// From this width on, dominoes are counted sooner by the determinant than by the sweep.
pub(super) const NARROWEST_DETERMINANT: u64 = 11;

/// The tilings, or numbers congruent to them, by the copies of the reported piece, or all under
/// zero if there is none. A number of copies that no tiling has is absent.
pub(super) type Counts = BTreeMap<u64, UBig>;

pub(super) struct Counter<'a> {
    pub(super) goal: &'a mut Goal,
    pub(super) control: &'a Control,
}

impl Counter<'_> {
    pub(super) fn count(mut self, problem: &Tilings, reported: Option<&str>) -> Result<Counts> {
        let board = &problem.board;
        let inventory = Inventory::growing(&problem.pieces, board, reported)?;
        if !zero_proof::may_have_tilings(board, &inventory, self.control)? {
            return Ok(Counts::new());
        }
        if board.area().is_zero() {
            return Ok(single(UBig::ONE));
        }
        self.goal.most_bits = bound::most_bits(board, &inventory);
        if !problem.is_up_to_symmetry {
            return self.all_tilings(board, &inventory);
        }
        let whole =
            Cover::new(board, &Inventory::whole(&problem.pieces, board, reported)?, self.control)?;
        let symmetries = Symmetries::new(board, &whole, self.control)?;
        // The sum is divided by the order, so it is needed modulo that much more, or else exactly.
        let order = symmetries.motions.len() as u64;
        self.goal.modulus = self
            .goal
            .modulus
            .and_then(|modulus| modulus.get().checked_mul(order))
            .map(Modulus::new)
            .transpose()?;
        let mut sums = Counts::new();
        for (motion, class_size) in symmetries.classes() {
            for (copies, count) in self.cover(&symmetries.folded(motion, self.control)?, None)? {
                *sums.entry(copies).or_default() += count * class_size;
            }
        }
        for (copies, count) in self.all_tilings(board, &inventory)? {
            *sums.entry(copies).or_default() += count;
        }
        assert!(
            sums.values().all(|sum| sum % order == 0),
            "by Burnside's lemma the order divides the sum"
        );
        Ok(sums.into_iter().map(|(copies, sum)| (copies, sum / order)).collect())
    }

    fn all_tilings(&mut self, board: &Board, inventory: &Inventory) -> Result<Counts> {
        let long_axis = long_axis(board, inventory);
        let [width, length] = [board.size[0].min(board.size[1]), board.size[0].max(board.size[1])];
        // An exact determinant costs the square of the length, and a recurrence about 4^width once.
        let is_far = long_axis.is_some()
            && self.goal.modulus.is_none()
            && width < 32
            && length >> (width + 2) > 0;
        let is_plane = board.size[2] == 1 && !board.is_wrapped() && board.is_listable();
        if is_plane && inventory.is_dominoes() && width >= NARROWEST_DETERMINANT && !is_far {
            let cells = board.cells()?;
            let cells: Vec<_> =
                cells.iter().map(|&[row, column, _]| (row as usize, column as usize)).collect();
            return kasteleyn::count(&cells, self.goal.modulus, self.control).map(single);
        }
        if let Some(axis) = long_axis {
            let transfer = Transfer::new(board, axis, inventory, |period| period, self.control)?;
            return transfer.count(board.size[axis], self.goal, self.control).map(single);
        }
        self.cover(&Cover::new(board, inventory, self.control)?, Some((board, inventory)))
    }

    /// `source` is what the cover was made from, unless it is folded.
    fn cover(&mut self, cover: &Cover, source: Option<(&Board, &Inventory)>) -> Result<Counts> {
        if let Some(search) = search::choose(cover, self.control)? {
            let symmetries = source.map(|(board, _)| Symmetries::new(board, cover, self.control));
            let counts = search.count(symmetries.transpose()?.as_ref(), self.control)?;
            return Ok(counts.into_iter().map(|(copies, count)| (copies, count.into())).collect());
        }
        let Some(parts) = cover.split(self.control) else {
            // A checkpoint holds one array of counts, and a mirrored sweep needs two.
            if let Some((board, inventory)) = source.filter(|_| self.goal.checkpoint.is_none())
                && let Some(half) = mirror::upper_half(board, inventory, cover, self.control)?
            {
                return self.sweep(&half, Trellis::to_mirror);
            }
            return self.sweep(cover, Trellis::to_count);
        };
        let mut product = UBig::ONE;
        for part in parts {
            let Some((_, count)) = self.sweep(&part?, Trellis::to_count)?.pop_first() else {
                return Ok(Counts::new());
            };
            product *= count;
            if let Some(modulus) = self.goal.modulus {
                product %= UBig::from(modulus.get());
            }
        }
        Ok(single(product))
    }

    fn sweep(
        &mut self,
        cover: &Cover,
        trellis: fn(&Encoding, &Control) -> Result<Option<Trellis>>,
    ) -> Result<Counts> {
        let encoding = Encoding::new(cover, self.control)?;
        let mut sweep = || {
            let Some(trellis) = trellis(&encoding, self.control)? else {
                return Ok(Counts::new());
            };
            let trellis = trellis.fused(self.control)?;
            let sweep = Sweep::new(&trellis, 1, self.control)?;
            if cover.report.is_none() {
                return sweep.total(self.goal).map(single);
            }
            let mut counts = Counts::new();
            for (copies, count) in sweep.by_first_counter(self.goal)? {
                *counts.entry(copies).or_default() += count;
            }
            Ok(counts)
        };
        sweep().map_err(|error| error.advise(ErrorKind::Limit, ADVICE))
    }
}

fn single(count: UBig) -> Counts {
    Counts::from([(0, count)])
}

/// The axis along which the board is best taken as a strip.
fn long_axis(board: &Board, inventory: &Inventory) -> Option<usize> {
    let mut axes = [0, 1, 2];
    axes.sort_by_key(|&axis| board.size[axis]);
    let [_, second, axis] = axes;
    let is_long =
        board.size[axis] >= SHORTEST_STRIP && board.size[axis] / STRIP_ASPECT >= board.size[second];
    let is_uniform = board.drawn.is_none() && !board.wraps[axis] && !inventory.has_report;
    let is_only_way = !board.is_listable();
    let pieces_fit = inventory.extent()[axis] <= TRACK_CELLS as u64;
    (is_long && is_uniform && (pieces_fit || is_only_way)).then_some(axis)
}
