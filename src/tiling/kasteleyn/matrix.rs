//! The matrix, and its signs.
//!
//! Number the cells in reading order. A domino lying in a row weighs 1, and one standing weighs −1
//! to the number of cells left of its top. Only cells count there, which is all that holes need.
//! In the Pfaffian of these weights a tiling also gets −1 for each two dominoes whose spans of
//! numbers cross. If v(r) dominoes stand on rows r and r + 1, the two signs multiply to −1 to the
//! sum of v(r − 1)·v(r). And v(r) is odd just when rows 0..=r have an odd number of cells. So all
//! tilings have one sign, known beforehand, and a residue needs no absolute value.

use super::Cell;
use crate::determinant::{Entry, Plan, is_odd};

const UP: usize = 0;
const LEFT: usize = 1;
const RIGHT: usize = 2;
const DOWN: usize = 3;

/// The numbers of the cells on each side of one.
#[derive(Clone, Copy)]
pub(super) struct Neighbours([u32; 4]);

impl Neighbours {
    const NONE: u32 = u32::MAX;

    /// Each side that has a cell, and that cell. The one below comes last.
    pub(super) fn iter(self) -> impl Iterator<Item = (usize, usize)> {
        let sides = self.0.into_iter().enumerate();
        sides.filter(|&(_, cell)| cell != Self::NONE).map(|(side, cell)| (side, cell as usize))
    }
}

/// The cells must be in reading order.
pub(super) fn neighbours(cells: &[Cell]) -> Vec<Neighbours> {
    let mut all = vec![Neighbours([Neighbours::NONE; 4]); cells.len()];
    let mut above = 0;
    for (number, &(row, column)) in cells.iter().enumerate() {
        if number > 0 && column > 0 && cells[number - 1] == (row, column - 1) {
            all[number].0[LEFT] = number as u32 - 1;
            all[number - 1].0[RIGHT] = number as u32;
        }
        while row > 0 && cells[above] < (row - 1, column) {
            above += 1;
        }
        if row > 0 && cells[above] == (row - 1, column) {
            all[number].0[UP] = above as u32;
            all[above].0[DOWN] = number as u32;
        }
    }
    all
}

pub(super) fn rows(cells: &[Cell]) -> impl Iterator<Item = &[Cell]> {
    cells.chunk_by(|left, right| left.0 == right.0)
}

/// For connected cells in reading order: the plan whose value is the count, and Hadamard's bound on
/// its log2. `None` if their colours already rule a tiling out.
pub(super) fn plan(cells: &[Cell]) -> Option<(Plan, f64)> {
    let is_white = |&number: &u32| (cells[number as usize].0 ^ cells[number as usize].1) & 1 == 0;
    let (whites, blacks): (Vec<u32>, Vec<u32>) = (0..cells.len() as u32).partition(is_white);
    if whites.len() != blacks.len() {
        return None;
    }
    let mut columns = vec![0; cells.len()];
    (0..).zip(&blacks).for_each(|(column, &black)| columns[black as usize] = column);
    let neighbours = neighbours(cells);
    let standing: Vec<i8> =
        rows(cells).flat_map(|row| (0..row.len()).map(|left| [1, -1][left % 2])).collect();
    let row = |row: usize| {
        let (white, columns, standing) = (whites[row] as usize, &columns, &standing);
        // The matrix is antisymmetric, so an earlier cell enters with minus its weight.
        neighbours[white].iter().map(move |(side, black)| -> Entry {
            (columns[black], [-standing[black], -1, 1, standing[white]][side])
        })
    };
    let mut plan = Plan::new(whites.len(), row)?;
    // The Pfaffian is the determinant, times the sign of pairing each row with its own column.
    let pairs = whites.iter().zip(&blacks).flat_map(|(&white, &black)| [white, black]);
    plan.is_negative ^= is_odd(pairs.collect()) ^ tilings_are_negative(cells);
    let mut by_degree = [0_u32; 5];
    whites.iter().for_each(|&white| by_degree[neighbours[white as usize].iter().count()] += 1);
    let bits = |degree: usize| f64::from(by_degree[degree]) * (degree as f64).log2() / 2.0;
    Some((plan, (2..=4).map(bits).sum()))
}

/// The sign that every tiling has in the Pfaffian.
fn tilings_are_negative(cells: &[Cell]) -> bool {
    let (mut odd_above, mut is_negative) = (false, false);
    for row in rows(cells) {
        let odd_below = odd_above ^ (row.len() % 2 == 1);
        is_negative ^= odd_above && odd_below;
        odd_above = odd_below;
    }
    is_negative
}
