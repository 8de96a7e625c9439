//! Dense antisymmetric matrices under a modulus, and the one step that eliminates in them.

use num_modular::{ModularCoreOps, ModularUnaryOps};

use super::vectors::{add_multiple, multiply};

pub(crate) struct Skew {
    modulus: u64,
    /// The entries left of the diagonal.
    rows: Vec<Vec<u64>>,
}

impl Skew {
    /// `entry` is asked for each row and each column before it.
    pub(crate) fn new(size: usize, modulus: u64, entry: impl Fn(usize, usize) -> u64) -> Self {
        let row = |row| (0..row).map(|column| entry(row, column)).collect();
        Self { modulus, rows: (0..size).map(row).collect() }
    }

    pub(crate) fn bytes(size: usize) -> u64 {
        4 * size as u64 * (size as u64 + 8)
    }

    pub(crate) fn get(&self, row: usize, column: usize) -> u64 {
        match self.rows[row].get(column) {
            Some(&value) => value,
            None if row == column => 0,
            None => self.rows[column][row].negm(&self.modulus),
        }
    }

    /// Adds to one entry, and so takes as much from its mirror image.
    pub(crate) fn add(&mut self, row: usize, column: usize, value: u64) {
        let value = if row < column { value.negm(&self.modulus) } else { value };
        let entry = &mut self.rows[row.max(column)][row.min(column)];
        *entry = entry.addm(value, &self.modulus);
    }

    pub(super) fn row(&self, row: usize) -> Vec<u64> {
        (0..self.rows.len()).map(|column| self.get(row, column)).collect()
    }

    /// Adds a last row and column of zeros, and gives their number.
    pub(super) fn grow(&mut self) -> usize {
        self.rows.push(vec![0; self.rows.len()]);
        self.rows.len() - 1
    }

    pub(crate) fn truncate(&mut self, size: usize) {
        self.rows.truncate(size);
    }

    /// Fills a row and its column with zeros.
    pub(super) fn erase(&mut self, row: usize) {
        self.rows[row].fill(0);
        self.rows[row + 1..].iter_mut().for_each(|later| later[row] = 0);
    }

    /// Subtracts multiples of the pivot's row and column from the others, which keeps the Pfaffian.
    /// If the entry of `row` in that column has an inverse, it is the only one left there and the
    /// answer is true. Otherwise the others are left with their remainders after division by it.
    pub(crate) fn clear_row(&mut self, row: usize, pivot: usize) -> bool {
        let (modulus, pivot_row, mut multiples) = (self.modulus, self.row(pivot), self.row(row));
        let value = std::mem::take(&mut multiples[pivot]);
        let inverse = value.invm(&modulus);
        match inverse {
            Some(inverse) => multiply(&mut multiples, inverse, modulus),
            None => multiples.iter_mut().for_each(|multiple| *multiple /= value),
        }
        for (index, entries) in self.rows.iter_mut().enumerate() {
            add_multiple(entries, &pivot_row, multiples[index].negm(&modulus), modulus);
            add_multiple(entries, &multiples, pivot_row[index], modulus);
        }
        inverse.is_some()
    }
}
