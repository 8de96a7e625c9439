//! The twin: tries every array, and reads each rule straight from its definition.

use std::collections::{BTreeMap, BTreeSet};

use crate::filling::{Fillings, Rule};
use crate::grid::{Board, Cell, Lattice, Orientation};

/// An arbitrary function: it fails on about one window in `rarity`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Whim {
    pub(super) seed: u64,
    pub(super) rarity: u64,
    /// Whether it sees only which values are equal.
    pub(super) is_blind: bool,
}

impl Whim {
    fn holds(self, window: &[Option<u8>]) -> bool {
        let seen = |value: &Option<u8>| match value {
            None => u8::MAX,
            Some(_) if self.is_blind => {
                window.iter().position(|other| other == value).unwrap() as u8
            }
            Some(value) => *value,
        };
        let bytes: Vec<u8> = window.iter().map(seen).collect();
        !xxhash_rust::xxh64::xxh64(&bytes, self.seed).is_multiple_of(self.rarity)
    }
}

#[derive(Clone, Debug)]
pub(super) enum Stated {
    Name(&'static str),
    Pattern(Vec<Vec<u8>>, Orientation),
    Neighbours(Vec<Cell>, Whim),
    Block([i32; 2], Whim),
}

#[derive(Clone, Debug)]
pub(super) struct Case {
    pub(super) board: Board,
    pub(super) values: u8,
    pub(super) rules: Vec<Stated>,
    pub(super) exceptions: u64,
    pub(super) is_up_to_renaming: bool,
}

type Array = BTreeMap<Cell, u8>;

impl Case {
    pub(super) fn fillings(&self) -> Fillings {
        let rule = |stated: &Stated| match stated.clone() {
            Stated::Name(name) => Rule::named(name),
            Stated::Pattern(rows, orientation) => {
                Rule::forbid(str::from_utf8(&rows.join(&b'/')).unwrap(), orientation)
            }
            Stated::Neighbours(offsets, whim) => {
                let axes = if self.board.is_solid { 3 } else { 2 };
                let offsets = offsets.iter().map(|offset| offset.map(i64::from)[..axes].to_vec());
                Rule::neighbours(offsets, move |value, near| {
                    whim.holds(&[&[Some(value)], near].concat())
                })
            }
            Stated::Block([rows, columns], whim) => {
                Rule::block(rows as usize, columns as usize, move |block| {
                    assert_eq!(block.len(), rows as usize);
                    whim.holds(&Vec::from_iter(block.concat().into_iter().map(Some)))
                })
            }
        };
        let plain = Fillings::new(self.board.clone()).values(self.values.into());
        let rules = self.rules.iter().map(|stated| rule(stated).unwrap());
        let fillings = rules.fold(plain.exceptions(self.exceptions), Fillings::rule);
        if self.is_up_to_renaming { fillings.up_to_renaming() } else { fillings }
    }

    /// The values of each solution in reading order. A class is given by its least member.
    pub(super) fn solutions(&self) -> BTreeSet<Vec<u8>> {
        let (cells, base) = (self.board.cells().unwrap(), u64::from(self.values));
        let mut found = BTreeSet::new();
        for number in 0..base.pow(cells.len() as u32) {
            let digit = |place| (number / base.pow(place) % base) as u8;
            let mut values: Vec<u8> = (0..cells.len() as u32).map(digit).collect();
            if self.holds(&cells.iter().copied().zip(values.clone()).collect()) {
                if self.is_up_to_renaming {
                    let mut names = indexmap::IndexSet::new();
                    values.iter_mut().for_each(|value| *value = names.insert_full(*value).0 as u8);
                }
                found.insert(values);
            }
        }
        found
    }

    fn holds(&self, array: &Array) -> bool {
        let mut exceptions = 0;
        for rule in &self.rules {
            let failures = array.keys().filter(|&&cell| !self.holds_at(rule, array, cell)).count();
            match rule {
                Stated::Neighbours(..) | Stated::Block(..) => exceptions += failures as u64,
                _ if failures > 0 => return false,
                _ => {}
            }
        }
        exceptions == self.exceptions
    }

    fn holds_at(&self, rule: &Stated, array: &Array, cell: Cell) -> bool {
        let (value, Board { size, wraps, .. }) = (array[&cell], &self.board);
        let moved = |step: Cell| {
            let around = |axis: usize| (cell[axis] + step[axis]).rem_euclid(size[axis] as i32);
            [0, 1, 2].map(|axis| if wraps[axis] { around(axis) } else { cell[axis] + step[axis] })
        };
        let at = |step: Cell| array.get(&moved(step)).copied();
        // Whether another cell, at one of these squared distances, holds the value.
        let is_near = |distances: &[i32], value: u8| {
            let steps = (0..75).map(|code| [code % 5 - 2, code / 5 % 5 - 2, code / 25 - 1]);
            let mut steps =
                steps.filter(|step| distances.contains(&step.iter().map(|x| x * x).sum()));
            steps.any(|step| moved(step) != cell && at(step) == Some(value))
        };
        let is_joined = |value: u8| match self.board.lattice() {
            Lattice::Square => is_near(&[1], value),
            Lattice::Hex => {
                is_near(&[2], value) || [at([0, 2, 0]), at([0, -2, 0])].contains(&Some(value))
            }
            Lattice::Triangle => {
                let base = if self.board.grid.face(cell) == 1 { 1 } else { -1 };
                [at([0, 1, 0]), at([0, -1, 0]), at([base, 0, 0])].contains(&Some(value))
            }
        };
        match rule {
            Stated::Name("independent") => value != 1 || !is_joined(1),
            Stated::Name("kings") => value != 1 || !is_near(&[1, 2], 1),
            Stated::Name("knights") => value != 1 || !is_near(&[5], 1),
            Stated::Name("dominating") => value != 0 || is_joined(1),
            Stated::Name("maximal-independent") => value > 1 || is_joined(1) == (value == 0),
            Stated::Name(_) => !is_joined(value),
            Stated::Pattern(rows, orientation) => {
                positions(rows, *orientation).iter().all(|rows| {
                    let mut digits = Vec::new();
                    for (row, marks) in (0..).zip(rows) {
                        let marks = (0..).zip(marks).filter(|&(_, &mark)| mark != b'.');
                        digits.extend(marks.map(|(column, mark)| (row, column, mark - b'0')));
                    }
                    let (top, left, _) = digits[0];
                    digits.iter().any(|&(row, column, digit)| {
                        at([row - top, column - left, 0]) != Some(digit)
                    })
                })
            }
            Stated::Neighbours(offsets, whim) => {
                whim.holds(&Vec::from_iter([[0; 3]].iter().chain(offsets).map(|&step| at(step))))
            }
            &Stated::Block([rows, columns], whim) => {
                let block =
                    (0..rows * columns).map(|index| at([index / columns, index % columns, 0]));
                let block: Vec<_> = block.collect();
                let is_too_large = rows as u64 > size[0] || columns as u64 > size[1];
                is_too_large || block.contains(&None) || whim.holds(&block)
            }
        }
    }
}

fn positions(rows: &[Vec<u8>], orientation: Orientation) -> Vec<Vec<Vec<u8>>> {
    let turned = |rows: &Vec<Vec<u8>>| {
        let column = |column| rows.iter().rev().map(|row| row[column]).collect();
        Some((0..rows[0].len()).map(column).collect())
    };
    let turns = |rows| std::iter::successors(Some(rows), turned).take(4);
    match orientation {
        Orientation::Fixed => vec![rows.to_vec()],
        Orientation::OneSided => turns(rows.to_vec()).collect(),
        Orientation::Free => {
            turns(rows.to_vec()).chain(turns(rows.iter().rev().cloned().collect())).collect()
        }
    }
}
