//! All the conditions on one board, as automata over its cells in the sweep's order.
//!
//! The conditions that end at one cell are joined into one *check*. Its state is then all that the
//! past demands of that cell: for kings, whether it is attacked, and not by whom. That leaves
//! Fibonacci-many states for independent sets, and (1+√2)^w for dominating sets, however the rule
//! was stated.

use std::collections::hash_map::Entry;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::automaton::{Automaton, Binding};
use super::problem::Fillings;
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::lists::Lists;
use crate::base::memory::Reservation;
use crate::grid::{Board, Cell};

/// The orders of the axes, from the slowest to the fastest. Those of the plane come first.
const AXES: [[usize; 3]; 6] = [[0, 1, 2], [1, 0, 2], [0, 2, 1], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// The most cells times conditions. That many take seconds to compile.
const MOST_PLACES: u64 = 1 << 23;

/// Each of these is joined to all those before it.
const MOST_JOINED_IN_TURN: usize = 32;

/// A column of the frontier is about as much work as this many states.
const STATES_PER_COLUMN: f64 = 64.0;

/// What this module and the encoding keep for each cell, and for each cell of a condition.
const BYTES_PER_CELL: u64 = 64;
const BYTES_PER_READING: u64 = 32;

/// The number of an automaton, and the cells that it reads, by their rising positions in the order.
type Check = (u32, Vec<u32>);

pub(super) struct Checks {
    /// For each position in the order, the index of its cell among the board's.
    pub(super) order: Vec<u32>,
    /// For each position, its row of the sweep and its place across the frontier.
    pub(super) coordinates: Vec<Cell>,
    pub(super) automata: IndexSet<Automaton, FxBuildHasher>,
    /// For each check, in the order of their last cells: its automaton, and its positions.
    pub(super) numbers: Vec<u32>,
    pub(super) positions: Lists<u32>,
    memory: Reservation,
}

impl Checks {
    /// In the direction that promises the fewest states. With `axis`, the rows follow one another
    /// along it. If it `compares`, there are also checks that tell which joined cells are equal.
    pub(super) fn new(
        fillings: &Fillings,
        board: &Board,
        axis: Option<usize>,
        compares: bool,
        control: &Control,
    ) -> Result<Self> {
        let (cells, grid) = (board.cells()?, board.grid);
        let places = (cells.len() as u64).saturating_mul(fillings.conditions().count() as u64);
        if places > MOST_PLACES {
            return Err(Error::limit(format!(
                "the cells times the positions of the rules are {places}, and the limit is {MOST_PLACES}"
            )));
        }
        let by = |coordinates: &dyn Fn(Cell) -> Cell| {
            let mut checks = Self::in_order(&cells, coordinates, control)?;
            checks.place(&cells, fillings, board, control)?;
            checks.join(board, fillings.switches.values(), control)?;
            if compares {
                checks.compare(&cells, board, fillings.switches.values(), control)?;
            }
            Ok(checks)
        };
        if let Some(places) = board.places(fillings.switches.values() as f64, control)? {
            // The order keeps few cells waiting for a neighbour that is gone. A comparison needs the
            // opposite, since it keeps a value until the last neighbour comes.
            let sign = if compares { -1 } else { 1 };
            return by(&|cell| places[cell[0] as usize].map(|place| sign * place));
        }
        let mut best: Option<(f64, Self)> = None;
        for bearing in grid.bearings().take(if axis.is_some() { 1 } else { usize::MAX }) {
            for axes in AXES.iter().take(if board.is_solid { 6 } else { 2 }) {
                if axis.is_some_and(|axis| axis != axes[0]) {
                    continue;
                }
                let checks = by(&|cell| {
                    let upright = grid.upright(grid.turned(cell, bearing));
                    axes.map(|axis| upright[axis])
                })?;
                let work = checks.log_work();
                if best.as_ref().is_none_or(|(least, _)| work < *least) {
                    best = Some((work, checks));
                }
            }
        }
        Ok(best.expect("some order of the axes is allowed").1)
    }

    /// No checks yet, on cells that are sorted by their `coordinates`.
    fn in_order(
        cells: &[Cell],
        coordinates: impl Fn(Cell) -> Cell,
        control: &Control,
    ) -> Result<Self> {
        let memory = control.reserve(BYTES_PER_CELL * cells.len() as u64, "the rules")?;
        let mut sorted = Vec::from_iter(cells.iter().map(|&cell| coordinates(cell)).zip(0..));
        sorted.sort_unstable();
        let (coordinates, order) = sorted.into_iter().unzip();
        let (automata, numbers, positions) = Default::default();
        Ok(Self { order, coordinates, automata, numbers, positions, memory })
    }

    /// Makes a check of each condition at each of its places.
    fn place(
        &mut self,
        cells: &[Cell],
        fillings: &Fillings,
        board: &Board,
        control: &Control,
    ) -> Result<()> {
        let mut ranks = vec![0; cells.len()];
        (0..).zip(&self.order).for_each(|(position, &index)| ranks[index as usize] = position);
        let position = |cell| cells.binary_search(&cell).ok().map(|index| ranks[index]);
        let mut known = FxHashMap::<(usize, Binding), u32>::default();
        for &cell in cells {
            for (index, condition) in fillings.conditions().enumerate() {
                control.proceed()?;
                for place in condition.window.places(board, cell, position) {
                    let positions = sorted_set(place.iter().flatten());
                    let layer = |position| rank(&positions, position);
                    let key = (index, place.iter().map(|position| position.map(layer)).collect());
                    let number = if let Some(&number) = known.get(&key) {
                        number
                    } else {
                        let (test, is_lenient) =
                            (&condition.test, fillings.switches.exceptions > 0);
                        let new = Automaton::of(
                            test,
                            &key.1,
                            fillings.switches.values(),
                            is_lenient,
                            control,
                        )?;
                        *known.entry(key).or_insert(self.number(new)?)
                    };
                    self.memory.grow(BYTES_PER_READING * positions.len() as u64)?;
                    self.numbers.push(number);
                    self.positions.push(positions);
                }
            }
        }
        Ok(())
    }

    /// Joins the checks that end at one cell.
    fn join(&mut self, board: &Board, values: usize, control: &Control) -> Result<()> {
        let numbers = std::mem::take(&mut self.numbers);
        let positions = std::mem::take(&mut self.positions);
        let ends: Vec<u32> = positions.iter().map(|read| read[read.len() - 1]).collect();
        // Numbered among themselves, the cells of most groups repeat all over the board.
        let mut known = FxHashMap::<Vec<Check>, Vec<Check>>::default();
        for group in Lists::grouping(self.order.len(), ends.into_iter()).iter() {
            control.proceed()?;
            let cells = sorted_set(group.iter().flat_map(|&check| positions.get(check)));
            let renumbered = |&check: &u32| {
                let ranks = positions.get(check).iter().map(|&position| rank(&cells, position));
                (numbers[check as usize], ranks.collect())
            };
            let group: Vec<Check> = group.iter().map(renumbered).collect();
            if !known.contains_key(&group) {
                // Stored checkpoints depend on the order in which a lattice's checks are joined.
                let joined = match board.graph {
                    Some(_) => self.joined_by_halves(&group, values, control)?,
                    None => self.joined(&group, values, control)?,
                };
                known.insert(group.clone(), joined);
            }
            for (number, ranks) in &known[&group] {
                self.numbers.push(*number);
                self.positions.push(ranks.iter().map(|&rank| cells[rank as usize]));
            }
        }
        Ok(())
    }

    /// Adds a check for each cell that keeps its value until the last of its neighbours.
    fn compare(
        &mut self,
        cells: &[Cell],
        board: &Board,
        values: usize,
        control: &Control,
    ) -> Result<()> {
        let mut ranks = vec![0; cells.len()];
        (0..).zip(&self.order).for_each(|(position, &index)| ranks[index as usize] = position);
        let pairs = board
            .edges(cells)
            .into_iter()
            .map(|pair| <[u32; 2]>::from(pair).map(|end| ranks[end as usize]));
        let mut pairs = Vec::from_iter(pairs.map(|[one, other]| [one.min(other), one.max(other)]));
        pairs.sort_unstable();
        let mut all: Vec<Check> =
            self.numbers.iter().copied().zip(self.positions.iter().map(Vec::from)).collect();
        let mut known = FxHashMap::default();
        for pairs in pairs.chunk_by(|one, other| one[0] == other[0]) {
            control.proceed()?;
            let read = sorted_set(pairs.iter().flatten());
            self.memory.grow(BYTES_PER_CELL + BYTES_PER_READING * read.len() as u64)?;
            let number = match known.entry(read.len()) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(new) => {
                    *new.insert(self.number(Automaton::comparing(read.len(), values))?)
                }
            };
            all.push((number, read));
        }
        all.sort_by_key(|(_, read)| read[read.len() - 1]);
        (self.numbers, self.positions) =
            (all.iter().map(|check| check.0).collect(), Lists::default());
        all.into_iter().for_each(|(_, read)| self.positions.push(read));
        Ok(())
    }

    /// The same conditions in as few checks as will stay small.
    fn joined(&mut self, group: &[Check], values: usize, control: &Control) -> Result<Vec<Check>> {
        let mut joined: Vec<Check> = Vec::new();
        for (number, read) in group {
            control.proceed()?;
            if let Some((earlier, read_earlier)) = joined.last_mut() {
                let cells = sorted_set(read_earlier.iter().chain(read));
                let readers =
                    |cell| [&*read_earlier, read].map(|one| one.binary_search(cell).is_ok());
                let readers: Vec<_> = cells.iter().map(readers).collect();
                let machines = [*earlier, *number].map(|number| &self.automata[number as usize]);
                if let Some(both) = Automaton::both(machines, &readers, values) {
                    (*earlier, *read_earlier) = (self.number(both)?, cells);
                    continue;
                }
            }
            joined.push((*number, read.clone()));
        }
        Ok(joined)
    }

    /// The same without the square of their number, which at a graph's hub can be thousands.
    fn joined_by_halves(
        &mut self,
        group: &[Check],
        values: usize,
        control: &Control,
    ) -> Result<Vec<Check>> {
        if group.len() <= MOST_JOINED_IN_TURN {
            return self.joined(group, values, control);
        }
        let (first, second) = group.split_at(group.len() / 2);
        let halves = [
            self.joined_by_halves(first, values, control)?,
            self.joined_by_halves(second, values, control)?,
        ];
        self.joined(&halves.concat(), values, control)
    }

    fn number(&mut self, automaton: Automaton) -> Result<u32> {
        let bytes = automaton.bytes();
        let (number, is_new) = self.automata.insert_full(automaton);
        self.memory.grow(if is_new { bytes } else { 0 })?;
        Ok(number as u32)
    }

    /// Each check's automaton and positions.
    pub(super) fn iter(&self) -> impl Iterator<Item = (&Automaton, &[u32])> {
        self.numbers
            .iter()
            .map(|&number| &self.automata[number as usize])
            .zip(self.positions.iter())
    }

    /// The coordinates of each row of the sweep.
    pub(super) fn rows(&self) -> impl Iterator<Item = &[Cell]> {
        self.coordinates.chunk_by(|one, other| one[0] == other[0])
    }

    /// Estimates the logarithm of the work for one cell, as if the checks were independent.
    fn log_work(&self) -> f64 {
        // In fixed point, so that the sums are exact and equal directions tie.
        const UNIT: f64 = 256.0;
        let bits = |states: u32| (f64::from(states).log2() * UNIT) as i64;
        let mut changes = vec![0; self.order.len()];
        for (automaton, positions) in self.iter() {
            for (layer, &position) in automaton.layers.iter().zip(positions) {
                changes[position as usize] += bits(layer.widths[1]) - bits(layer.widths[0]);
            }
        }
        let (mut held, mut most) = (0, 0);
        for change in changes {
            held += change;
            most = most.max(held);
        }
        let columns = self.rows().map(<[_]>::len).max().unwrap_or(0);
        (most as f64 / UNIT).max((STATES_PER_COLUMN * columns as f64).log2())
    }
}

fn sorted_set<'a>(positions: impl Iterator<Item = &'a u32>) -> Vec<u32> {
    let mut set: Vec<u32> = positions.copied().collect();
    set.sort_unstable();
    set.dedup();
    set
}

fn rank(set: &[u32], position: u32) -> u32 {
    set.partition_point(|&other| other < position) as u32
}
