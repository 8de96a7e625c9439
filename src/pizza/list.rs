//! Every way in turn, like an odometer.
//!
//! A table of the most pieces that each corner yields (four bytes a cell) keeps the search out of
//! dead ends, so each way costs O(k · (rows + columns)) at most.

use super::outline::Outline;
use super::{Cut, Pizza, cuts_for};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::memory::Buffer;

impl Pizza {
    /// The cut sequences that [`Pizza::count`] counts, in ascending order.
    ///
    /// ```
    /// use gridcount::{Control, Cut, Pizza};
    ///
    /// let ways: Vec<_> = Pizza::parse("A.A")?.list(2, &Control::new())?.collect();
    /// assert_eq!(ways, [[Cut::Vertical(1)], [Cut::Vertical(2)]]);
    /// # Ok::<(), gridcount::Error>(())
    /// ```
    pub fn list(
        &self,
        pieces: usize,
        control: &Control,
    ) -> Result<impl Iterator<Item = Vec<Cut>> + Send + Sync + use<>> {
        let (cuts, outline) = (cuts_for(pieces)?, Outline::of(self, control)?);
        let mut most_pieces = control.zeros(self.rows * self.columns, "the table of corners")?;
        let most = outline.most_pieces(control, |row, most| {
            most_pieces[row * self.columns..][..self.columns].copy_from_slice(most);
        })?;
        let odometer = Odometer { outline, most_pieces, cuts };
        let first = (pieces <= most).then(|| odometer.completed(Vec::new()));
        Ok(std::iter::successors(first, move |way| odometer.after(way)))
    }
}

struct Odometer {
    outline: Outline,
    most_pieces: Buffer<u32>,
    cuts: usize,
}

impl Odometer {
    /// Whether `cut`, made after `made` others, leaves enough for the rest.
    fn is_viable(&self, corner: (usize, usize), made: usize, cut: Cut) -> bool {
        let (row, column) = cut.leaves(corner);
        self.most_pieces[row * self.outline.columns() + column] as usize >= self.cuts - made
    }

    /// The first way that begins with these viable cuts.
    fn completed(&self, mut way: Vec<Cut>) -> Vec<Cut> {
        let mut corner = way.iter().fold((0, 0), |corner, cut| cut.leaves(corner));
        while way.len() < self.cuts {
            let horizontal = self.outline.horizontal_cuts(corner).next();
            let cut = horizontal
                .filter(|&cut| self.is_viable(corner, way.len(), cut))
                .or_else(|| self.outline.vertical_cuts(corner).next())
                .expect("a viable cut leaves a corner that has one");
            way.push(cut);
            corner = cut.leaves(corner);
        }
        way
    }

    fn after(&self, way: &[Cut]) -> Option<Vec<Cut>> {
        let mut corners = vec![(0, 0)];
        for (made, cut) in way.iter().enumerate() {
            corners.push(cut.leaves(corners[made]));
        }
        (0..way.len()).rev().find_map(|made| {
            let corner = corners[made];
            let viable = |cut: &Cut| self.is_viable(corner, made, *cut);
            // Later cuts leave less, so once one is not viable, none in its direction is.
            let next = match way[made] {
                Cut::Horizontal(row) => (row + 1 < self.outline.rows())
                    .then_some(Cut::Horizontal(row + 1))
                    .filter(viable)
                    .or_else(|| self.outline.vertical_cuts(corner).next().filter(viable)),
                Cut::Vertical(column) => (column + 1 < self.outline.columns())
                    .then_some(Cut::Vertical(column + 1))
                    .filter(viable),
            }?;
            Some(self.completed([&way[..made], &[next]].concat()))
        })
    }
}
