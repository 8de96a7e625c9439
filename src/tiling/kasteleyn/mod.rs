//! Domino tilings of any flat set of cells, by Kasteleyn's determinant.
//!
//! Colour the cells like a chessboard. With the right signs, the matrix of which white cell touches
//! which black one has the count as its determinant. The equation of a white cell gives the
//! black cell below it as a sum of earlier ones, which suits [`crate::determinant`].
//!
//! A board with n cells, w across, takes O(n·w) additions, and O(w²) products for each cell with
//! nothing below it. An exact count repeats that under about n/128 primes.

mod matrix;
mod shortcut;

#[cfg(test)]
mod tests;

use dashu_int::UBig;

use crate::base::components::components;
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::number::Modulus;

pub(super) use shortcut::Dominoes;

/// A row and a column.
type Cell = (usize, usize);

/// The copies of the cells, their neighbours and the plan take this much for each cell.
const BYTES_PER_CELL: u64 = 96;

/// The count, or its residue. The cells are `(row, column)`, in any order.
pub(crate) fn count(cells: &[Cell], modulus: Option<Modulus>, control: &Control) -> Result<UBig> {
    if cells.len() >= u32::MAX as usize {
        return Err(Error::limit("a determinant takes fewer than 2^32 cells"));
    }
    let _memory = control.reserve(cells.len() as u64 * BYTES_PER_CELL, "the board's matrix")?;
    let reduced = |value: UBig| match modulus {
        Some(modulus) => modulus.reduce(&value).into(),
        None => value,
    };
    let mut product = reduced(UBig::ONE);
    for part in separate_parts(cells) {
        if product.is_zero() {
            break;
        }
        product = match matrix::plan(&along_its_length(part)) {
            Some((plan, most_bits)) => reduced(product * plan.value(most_bits, modulus, control)?),
            None => UBig::ZERO,
        };
    }
    Ok(product)
}

/// The connected parts, each in reading order.
fn separate_parts(cells: &[Cell]) -> impl Iterator<Item = Vec<Cell>> {
    let mut cells = cells.to_vec();
    cells.sort_unstable();
    cells.dedup();
    let edges = (0..).zip(matrix::neighbours(&cells)).flat_map(|(cell, sides)| {
        sides
            .iter()
            .map(move |(_, other)| (cell, other as u32))
            .filter(|(cell, other)| cell < other)
    });
    let parts = components(cells.len(), edges);
    (0..parts.len())
        .map(move |part| parts.get(part).iter().map(|&cell| cells[cell as usize]).collect())
}

/// The part or its transpose, whichever has the shorter rows for most of its cells.
fn along_its_length(part: Vec<Cell>) -> Vec<Cell> {
    let mut transposed: Vec<Cell> = part.iter().map(|&(row, column)| (column, row)).collect();
    transposed.sort();
    let cost =
        |cells: &[Cell]| matrix::rows(cells).map(|row| (row.len() as u64).pow(2)).sum::<u64>();
    if cost(&transposed) < cost(&part) { transposed } else { part }
}
