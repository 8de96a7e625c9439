//! Domino tilings of any flat set of cells, by Kasteleyn's determinant.
//!
//! Colour the cells like a chessboard. With the right signs, the matrix of which white cell touches
//! which black one has the count as its determinant. Most of it needs no division: the equation of
//! a white cell gives the black cell below it as a sum of earlier ones. The `plan` lists those
//! steps once, and `elimination` runs them under a modulus.
//!
//! A board with n cells, w across, takes O(n·w) additions, and O(w²) products for each cell with
//! nothing below it. An exact count repeats that under about n/128 primes.

mod plan;

#[cfg(test)]
mod tests;

use dashu_int::UBig;

use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::determinant::{Plan, determinant, exact};
use crate::number::Modulus;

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
        Some(modulus) => (value % modulus.get()).into(),
        None => value,
    };
    let mut product = reduced(UBig::ONE);
    for part in separate_parts(cells) {
        if product.is_zero() {
            break;
        }
        product *= match (Plan::new(&along_its_length(part)), modulus) {
            (None, _) => UBig::ZERO,
            (Some(plan), None) => exact(&plan, control)?,
            (Some(plan), Some(modulus)) => {
                let report = |done| control.report("dominoes", done, plan.steps.len() as u64, 0);
                determinant(&plan, modulus.get(), report, control)?.into()
            }
        };
        product = reduced(product);
    }
    Ok(product)
}

/// The connected parts, each in reading order.
fn separate_parts(cells: &[Cell]) -> impl Iterator<Item = Vec<Cell>> {
    let mut cells = cells.to_vec();
    cells.sort_unstable();
    cells.dedup();
    let neighbours = plan::neighbours(&cells);
    let mut is_new = vec![true; cells.len()];
    (0..cells.len()).filter_map(move |first| {
        let mut members = vec![std::mem::take(&mut is_new[first]).then_some(first)?];
        let mut done = 0;
        while let Some(&member) = members.get(done) {
            let around = neighbours[member].iter().map(|(_, neighbour)| neighbour);
            members.extend(around.filter(|&neighbour| std::mem::take(&mut is_new[neighbour])));
            done += 1;
        }
        members.sort_unstable();
        Some(members.into_iter().map(|member| cells[member]).collect())
    })
}

/// The part or its transpose, whichever has the shorter rows for most of its cells.
fn along_its_length(part: Vec<Cell>) -> Vec<Cell> {
    let mut transposed: Vec<Cell> = part.iter().map(|&(row, column)| (column, row)).collect();
    transposed.sort();
    let cost = |cells: &[Cell]| plan::rows(cells).map(|row| (row.len() as u64).pow(2)).sum::<u64>();
    if cost(&transposed) < cost(&part) { transposed } else { part }
}
