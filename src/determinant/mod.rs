//! Determinants of sparse matrices.

mod elimination;
mod plan;

use dashu_int::UBig;
use rayon::prelude::*;

use crate::base::control::Control;
use crate::base::error::Result;
use crate::number::{combine_residues, large_primes};
pub(crate) use elimination::determinant;
pub(crate) use plan::{Outcome, Plan, Step, Summand};

/// Under all primes together, fewer additions end before a second thread has woken.
const FEWEST_PARALLEL_ADDITIONS: usize = 1 << 18;

pub(crate) fn exact(plan: &Plan, control: &Control) -> Result<UBig> {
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
