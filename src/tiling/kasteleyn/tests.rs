//! The determinant beside a count that lays the dominoes one by one.

use std::collections::{BTreeSet, HashMap};

use dashu_int::UBig;

use super::{Cell, count};
use crate::number::{Modulus, Random};
use crate::{Control, ErrorKind};

const MODULI: [u64; 9] = [1, 2, 4, 6, 720, 1_000_000_000, 1_000_000_007, 1 << 63, u64::MAX];

/// Goes through the cells in reading order, with the ways to reach each set of cells covered ahead.
fn lay_dominoes(cells: &[Cell]) -> UBig {
    let board: BTreeSet<Cell> = cells.iter().copied().collect();
    let mut ways = HashMap::from([(BTreeSet::new(), UBig::ONE)]);
    for &(row, column) in &board {
        for (mut ahead, count) in std::mem::take(&mut ways) {
            if ahead.remove(&(row, column)) {
                *ways.entry(ahead).or_default() += count;
                continue;
            }
            for other in [(row, column + 1), (row + 1, column)] {
                let mut ahead = ahead.clone();
                if board.contains(&other) && ahead.insert(other) {
                    *ways.entry(ahead).or_default() += &count;
                }
            }
        }
    }
    ways.into_values().sum()
}

fn assert_count(cells: &[Cell], expected: &UBig) {
    let control = Control::new().threads(2);
    assert_eq!(&count(cells, None, &control).unwrap(), expected, "{cells:?}");
    for modulus in MODULI {
        let residue = count(cells, Modulus::new(modulus).ok(), &control).unwrap();
        assert_eq!(residue, UBig::from(expected % modulus), "{modulus} {cells:?}");
    }
}

fn rectangle(rows: usize, columns: usize) -> Vec<Cell> {
    (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))).collect()
}

#[test]
fn every_part_of_a_small_rectangle() {
    for mask in 0..1 << 12 {
        let cells =
            rectangle(3, 4).into_iter().filter(|(row, column)| mask >> (4 * row + column) & 1 == 1);
        let cells: Vec<Cell> = cells.collect();
        assert_count(&cells, &lay_dominoes(&cells));
    }
}

#[test]
fn random_boards_with_holes() {
    let (mut random, mut tileable) = (Random::new(6), 0);
    for _ in 0..600 {
        let mut cells = rectangle(3 + random.below(10) as usize, 3 + random.below(7) as usize);
        let holes = 2 * random.below(5) as usize + cells.len() % 2;
        // Holes of alternate colours, so that a tiling is likely.
        for hole in 0..holes {
            let start = random.below(cells.len() as u64) as usize;
            let has_colour = |&place: &usize| (cells[place].0 + cells[place].1) % 2 == hole % 2;
            if let Some(place) = (start..cells.len()).chain(0..start).find(has_colour) {
                cells.swap_remove(place);
            }
        }
        let expected = lay_dominoes(&cells);
        tileable += usize::from(!expected.is_zero());
        assert_count(&cells, &expected);
    }
    assert!(tileable > 300);
}

#[test]
fn an_island_in_a_hole_with_and_without_a_bridge() {
    let ring = |&(row, column): &Cell| row.abs_diff(5).max(column.abs_diff(5));
    let mut cells = rectangle(11, 11);
    cells.retain(|cell| [1, 4, 5].contains(&ring(cell)));
    for bridge in [&[][..], &[(5, 2), (5, 3)], &[(7, 4), (8, 4)]] {
        cells.extend(bridge);
        assert!(!lay_dominoes(&cells).is_zero());
        assert_count(&cells, &lay_dominoes(&cells));
    }
}

/// The Aztec diamond of order n has 2^(n(n+1)/2) tilings (Elkies, Kuperberg, Larsen and Propp).
#[test]
fn aztec_diamonds_and_long_strips() {
    for order in [1, 2, 7, 40] {
        let mut cells = rectangle(2 * order, 2 * order);
        let from_centre = |place: usize| (2 * place + 1).abs_diff(2 * order);
        cells.retain(|&(row, column)| from_centre(row) + from_centre(column) <= 2 * order);
        assert_count(&cells, &(UBig::ONE << (order * (order + 1) / 2)));
    }
    assert_count(&rectangle(4, 700), &lay_dominoes(&rectangle(700, 4)));
}

#[test]
fn a_budget_or_a_cancellation_ends_the_work() {
    let (cells, control) = (rectangle(40, 40), Control::new());
    assert_eq!(
        count(&cells, None, &control.clone().memory(1000)).unwrap_err().kind(),
        ErrorKind::Limit
    );
    control.cancel();
    assert_eq!(count(&cells, None, &control).unwrap_err().kind(), ErrorKind::Cancelled);
}
