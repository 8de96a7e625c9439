//! All that cutting needs to know of a pizza: the last apple of each row and of each column.
//!
//! A horizontal cut is legal once it has passed a row with an apple in what is left, and a row has
//! one exactly when its last apple is not yet given away. Columns are alike.

use super::{Cut, Pizza};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::memory::Buffer;

pub(super) struct Outline {
    /// For each row, one past the column of its last apple, or 0.
    pub(super) row_ends: Buffer<u32>,
    /// For each column, one past the row of its last apple, or 0.
    pub(super) column_ends: Buffer<u32>,
    /// For each row, the largest of `row_ends` from there down. Corners that start at or past this
    /// column hold no apple.
    pub(super) reach: Buffer<u32>,
    apples: usize,
}

impl Outline {
    pub(super) fn of(pizza: &Pizza, control: &Control) -> Result<Self> {
        Self::new(pizza.rows, pizza.columns, pizza.apples(), control)
    }

    /// The outline of the pizza or of its transpose, whichever has fewer columns. Both have the
    /// same counts.
    pub(super) fn upright(pizza: &Pizza, control: &Control) -> Result<Self> {
        if pizza.columns <= pizza.rows {
            return Self::of(pizza, control);
        }
        let apples = pizza.apples().map(|(row, column)| (column, row));
        Self::new(pizza.columns, pizza.rows, apples, control)
    }

    /// Along each row and each column, `positions` must ascend.
    fn new(
        rows: usize,
        columns: usize,
        mut positions: impl Iterator<Item = (usize, usize)>,
        control: &Control,
    ) -> Result<Self> {
        let zeros = |length| control.zeros::<u32>(length, "the pizza's outline");
        let (mut row_ends, mut column_ends) = (zeros(rows)?, zeros(columns)?);
        let mut apples = 0;
        positions.try_for_each(|(row, column)| {
            // A pizza has fewer than 2^32 cells.
            row_ends[row] = column as u32 + 1;
            column_ends[column] = row as u32 + 1;
            apples += 1;
            control.proceed()
        })?;
        let (mut reach, mut farthest) = (zeros(rows)?, 0);
        for row in (0..rows).rev() {
            farthest = row_ends[row].max(farthest);
            reach[row] = farthest;
        }
        Ok(Self { row_ends, column_ends, reach, apples })
    }

    pub(super) fn rows(&self) -> usize {
        self.row_ends.len()
    }

    pub(super) fn columns(&self) -> usize {
        self.column_ends.len()
    }

    pub(super) fn apple_in_row(&self, (row, column): (usize, usize)) -> bool {
        self.row_ends[row] as usize > column
    }

    pub(super) fn apple_in_column(&self, (row, column): (usize, usize)) -> bool {
        self.column_ends[column] as usize > row
    }

    /// The horizontal cuts of a corner that give away an apple, in order.
    pub(super) fn horizontal_cuts(&self, corner: (usize, usize)) -> impl Iterator<Item = Cut> {
        let rows = (corner.0..self.rows()).find(|&row| self.apple_in_row((row, corner.1)));
        (rows.map_or(self.rows(), |first| first + 1)..self.rows()).map(Cut::Horizontal)
    }

    /// The vertical cuts of a corner that give away an apple, in order.
    pub(super) fn vertical_cuts(&self, corner: (usize, usize)) -> impl Iterator<Item = Cut> {
        let end = self.columns();
        let columns = (corner.1..end).find(|&column| self.apple_in_column((corner.0, column)));
        (columns.map_or(end, |first| first + 1)..end).map(Cut::Vertical)
    }

    /// A quick test that spares the work for an absurd number of cuts. Each cut uses up an
    /// apple and a row or column that holds one; the last piece keeps an apple, a row and a column.
    pub(super) fn rules_out(&self, cuts: usize) -> bool {
        let lines = self.row_ends.iter().chain(&*self.column_ends).filter(|&&end| end > 0).count();
        cuts >= self.apples || cuts + 2 > lines
    }

    /// The most pieces that the whole pizza yields. Leaving out the last cut joins two pieces, so
    /// every smaller number is possible too. `visit` gets each row's figures, from the bottom up.
    pub(super) fn most_pieces(
        &self,
        control: &Control,
        mut visit: impl FnMut(usize, &[u32]),
    ) -> Result<usize> {
        let zeros = || control.zeros::<u32>(self.columns(), "a row of the pizza");
        // A larger corner never yields fewer pieces, so the first legal cut is the best one.
        let (mut most, mut after_horizontal) = (zeros()?, zeros()?);
        for row in (0..self.rows()).rev() {
            control.proceed()?;
            let (mut to_the_right, mut after_vertical) = (0, 0);
            for column in (0..self.reach[row] as usize).rev() {
                if self.apple_in_row((row, column)) {
                    after_horizontal[column] = most[column];
                }
                if self.apple_in_column((row, column)) {
                    after_vertical = to_the_right;
                }
                to_the_right = 1 + after_horizontal[column].max(after_vertical);
                most[column] = to_the_right;
            }
            visit(row, &most);
        }
        Ok(most[0] as usize)
    }
}
