//! Domino tilings of any flat set of cells, by Kasteleyn's determinant.
//!
//! Colour the cells like a chessboard. With the right signs, the matrix of which white cell touches
//! which black one has the count as its determinant. Most of it needs no division: the equation of
//! a white cell gives the black cell below it as a sum of earlier ones. The `plan` lists those
//! steps once, and `elimination` runs them under a modulus.
//!
//! A board with n cells, w across, takes O(n·w) additions, and O(w²) products for each cell with
//! nothing below it. An exact count repeats that under about n/128 primes.

mod elimination;
mod plan;

#[cfg(test)]
mod tests;

use dashu_int::UBig;
use rayon::prelude::*;

use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::number::{Modulus, combine_residues, large_primes};
use elimination::determinant;
use plan::Plan;

/// A row and a column.
type Cell = (usize, usize);

/// The copies of the cells, their neighbours and the plan take this much for each cell.
const BYTES_PER_CELL: u64 = 96;

/// Under all primes together, fewer additions end before a second thread has woken.
const FEWEST_PARALLEL_ADDITIONS: usize = 1 << 18;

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

fn exact(plan: &Plan, control: &Control) -> Result<UBig> {
    // Each prime is above 2^63.99, and the extra bit covers the rounding of the bound.
    let needed = ((plan.most_bits + 1.0) / 63.99).ceil() as usize;
    let primes: Vec<u64> = large_primes(64).take(needed).collect();
    let residue =
        |&prime: &u64| Ok((determinant(plan, prime, |_| control.proceed(), control)?, prime));
    // The budget decides how many matrices are held at once, and never whether the count succeeds.
    let is_small = needed * plan.steps.len() * plan.unknowns < FEWEST_PARALLEL_ADDITIONS;
    let is_serial =
        is_small || control.free_memory() / plan.bytes() < control.thread_count() as u64;
    let mut residues = Vec::new();
    for batch in primes.chunks(if is_serial { 1 } else { 4 * control.thread_count() }) {
        control.report("primes", residues.len() as u64, needed as u64, 0)?;
        residues.extend(match batch {
            [prime] => vec![residue(prime)?],
            _ => control.in_parallel(|| batch.par_iter().map(residue).collect())?,
        });
    }
    Ok(combine_residues(residues).0)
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
