//! The matrix of the cover, cut down to some of its options.

use fearless_simd::{Level, dispatch};

use crate::exact_cover::ExactCover;
use crate::exact_cover::bits::transpose;

/// Rows are made of blocks of this many words, which are one vector.
pub(super) const BLOCK: usize = 8;

/// For each option, a bit for each item that it covers, and then for each quota that it charges.
pub(super) struct Columns {
    /// For each 64 rows, a word for each option.
    bands: Vec<Vec<u64>>,
}

impl Columns {
    pub(super) fn new(cover: &ExactCover) -> Self {
        let rows = cover.items + cover.quotas.len();
        let mut bands = vec![vec![0; cover.covered.len() as usize]; rows.div_ceil(64)];
        for (option, (items, charges)) in cover.covered.iter().zip(cover.charges.iter()).enumerate()
        {
            let quotas = charges.iter().map(|charge| cover.items + charge.quota as usize);
            for row in items.iter().map(|&item| item as usize).chain(quotas) {
                bands[row / 64][option] |= 1 << (row % 64);
            }
        }
        Self { bands }
    }
}

/// Some options, numbered from zero in the order in which they are tried.
#[derive(Default)]
pub(super) struct Frame {
    /// The option of each bit.
    pub(super) options: Vec<u32>,
    /// The length of a row.
    pub(super) words: usize,
    /// For each item the options that cover it, and then for each quota those that charge it.
    rows: Vec<u64>,
}

impl Frame {
    pub(super) fn words_for(options: usize) -> usize {
        options.div_ceil(64 * BLOCK).max(1) * BLOCK
    }

    /// Makes the rows for the frame's options. Transposing their columns is several times quicker
    /// than setting bits one by one.
    pub(super) fn fill(&mut self, columns: &Columns, processor: Level) {
        self.words = Self::words_for(self.options.len());
        self.rows.resize(64 * columns.bands.len() * self.words, 0);
        dispatch!(processor, _simd => {
            for (rows, band) in self.rows.chunks_exact_mut(64 * self.words).zip(&columns.bands) {
                let band = band.as_slice();
                for first in (0..self.words).step_by(BLOCK) {
                    let mut square = [[0; BLOCK]; 64];
                    for (lane, options) in (0..BLOCK).zip(self.options.chunks(64).skip(first)) {
                        for (line, &option) in square.iter_mut().zip(options) {
                            line[lane] = band[option as usize];
                        }
                    }
                    transpose(&mut square);
                    for (row, line) in rows.chunks_exact_mut(self.words).zip(&square) {
                        row[first..][..BLOCK].copy_from_slice(line);
                    }
                }
            }
        });
    }

    /// `words` is the frame's own, from a caller for which it may be a constant.
    #[inline(always)]
    pub(super) fn row(&self, row: usize, words: usize) -> &[u64] {
        &self.rows[row * words..][..words]
    }

    /// How many of the `live` options are in this row.
    #[inline(always)]
    pub(super) fn count(&self, row: usize, live: &[u64]) -> u64 {
        let shared = self.row(row, live.len()).iter().zip(live).map(|(row, live)| row & live);
        shared.map(|word| u64::from(word.count_ones())).sum()
    }

    /// Takes the options of this row out of the `live` ones.
    #[inline(always)]
    pub(super) fn strike(&self, row: usize, live: &mut [u64]) {
        self.row(row, live.len()).iter().zip(live).for_each(|(row, live)| *live &= !row);
    }
}
