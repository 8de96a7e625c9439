//! The signs of the matrix and the order of its elimination, which no modulus changes.
//!
//! Number the cells in reading order. A domino lying in a row weighs 1, and one standing weighs −1
//! to the number of cells left of its top. Only cells count there, which is all that holes need.
//! In the Pfaffian of these weights a tiling also gets −1 for each two dominoes whose spans of
//! numbers cross. If v(r) dominoes stand on rows r and r + 1, the two signs multiply to −1 to the
//! sum of v(r − 1)·v(r). And v(r) is odd just when rows 0..=r have an odd number of cells. So all
//! tilings have one sign, known beforehand, and a residue needs no absolute value.

use super::Cell;
use crate::determinant::{Outcome, Plan, Step, Summand};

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

impl Plan {
    /// For connected cells in reading order. `None` if their colours already rule a tiling out.
    pub(super) fn new(cells: &[Cell]) -> Option<Self> {
        let is_white = |number: &usize| (cells[*number].0 ^ cells[*number].1) & 1 == 0;
        if 2 * (0..cells.len()).filter(is_white).count() != cells.len() {
            return None;
        }
        let neighbours = neighbours(cells);
        let weighs_minus: Vec<bool> =
            rows(cells).flat_map(|row| (0..row.len()).map(|left| left % 2 == 1)).collect();
        let mut uses: Vec<u8> = neighbours.iter().map(|sides| sides.iter().count() as u8).collect();
        let mut slots = Slots { of_cell: vec![None; cells.len()], free: Vec::new(), count: 0 };
        let mut plan = Self { steps: Vec::with_capacity(cells.len() / 2), ..Self::default() };
        let (mut unknowns, mut pivots) = (Vec::new(), Vec::with_capacity(cells.len()));
        let mut by_degree = [0_u32; 5];

        for white in (0..cells.len()).filter(is_white) {
            by_degree[usize::from(uses[white])] += 1;
            let below =
                neighbours[white].iter().find(|&(side, _)| side == DOWN).map(|(_, cell)| cell);
            let around = || neighbours[white].iter().filter(|&(side, _)| side != DOWN);
            // Solving for the cell below divides the other entries by minus its own.
            let is_flipped = below.is_some() && !weighs_minus[white];
            let mut summands = [None; 3];
            for (side, black) in around() {
                let is_unknown = slots.of_cell[black].is_none();
                if is_unknown {
                    unknowns.push(black);
                }
                uses[black] -= 1;
                // The matrix is antisymmetric, so an earlier cell enters with minus its weight.
                let is_negative = is_flipped ^ (side == LEFT || side == UP && !weighs_minus[black]);
                let (slot, is_last_use) = (slots.get(black), uses[black] == 0);
                summands[side] = Some(Summand { slot, is_negative, is_unknown, is_last_use });
            }
            plan.unknowns = plan.unknowns.max(unknowns.len());
            around()
                .filter(|&(_, black)| uses[black] == 0)
                .for_each(|(_, black)| slots.release(black));

            let (pivot, outcome) = match below {
                Some(black) => {
                    plan.is_negative ^= weighs_minus[white];
                    uses[black] -= 1;
                    (
                        black,
                        if uses[black] == 0 {
                            Outcome::Discard
                        } else {
                            Outcome::Keep(slots.get(black))
                        },
                    )
                }
                None => (unknowns.pop()?, Outcome::Eliminate),
            };
            // Later equations see only the cells in slots, and cannot settle more unknowns.
            if unknowns.len() > slots.count - slots.free.len() {
                return None;
            }
            pivots.extend([white as u32, pivot as u32]);
            plan.steps.push(Step { summands, outcome });
        }
        plan.slots = slots.count;
        plan.is_negative ^= is_odd(pivots) ^ tilings_are_negative(cells);
        plan.most_bits = (2..=4_u8)
            .map(|degree| {
                f64::from(by_degree[usize::from(degree)]) * f64::from(degree).log2() / 2.0
            })
            .sum();
        Some(plan)
    }
}

struct Slots {
    of_cell: Vec<Option<u32>>,
    free: Vec<u32>,
    count: usize,
}

impl Slots {
    fn get(&mut self, cell: usize) -> u32 {
        *self.of_cell[cell].get_or_insert_with(|| {
            self.free.pop().unwrap_or_else(|| {
                self.count += 1;
                self.count as u32 - 1
            })
        })
    }

    fn release(&mut self, cell: usize) {
        self.free.extend(self.of_cell[cell]);
    }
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

fn is_odd(mut permutation: Vec<u32>) -> bool {
    let mut is_odd = false;
    for place in 0..permutation.len() {
        while permutation[place] as usize != place {
            let home = permutation[place] as usize;
            permutation.swap(place, home);
            is_odd = !is_odd;
        }
    }
    is_odd
}
