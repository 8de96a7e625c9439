//! A filling as the sweep's steps: each gives one cell its value.
//!
//! | level | symbol |
//! | --- | --- |
//! | up to renaming | how many values have appeared; a cell takes one of those, or the next |
//! | with exceptions | how many have been made |
//! | each column | the states of the open checks that end in that column, in mixed radix |
//!
//! The two counters come first, so that the levels past a cell's neighbours stay untouched and the
//! engine adds long runs. They guess what the cell will do, and the carry holds it to their guess.
//!
//! A label is 1 + the cell's value + the number of values × its earlier neighbours that are equal to it,
//! where those are counted. Where pairs have weights of their own, it has a bit for each in place of that number.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::automaton::Layer;
use super::checks::Checks;
use super::problem::Fillings;
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::lists::Lists;
use crate::frontier::{Carry, Emit, Label, Machine, Schedule, StepId, Symbol};
use crate::question::{Choice, Labels, Mark};

pub(super) struct Encoding {
    checks: Checks,
    values: usize,
    counters: Vec<Counter>,
    levels: usize,
    steps: IndexSet<Step, FxBuildHasher>,
    schedule: Schedule,
    statistics: Vec<Statistic>,
    /// If labels tell the pairs apart: for each position, the earlier neighbours from the highest bit.
    neighbours: Option<Lists<u32>>,
}

/// The mark of two joined cells, by their indices, that are equal or not.
pub(super) fn pair_mark([one, other]: [u32; 2], is_equal: bool) -> Mark {
    1 << 63
        | Mark::from(one.min(other)) << 32
        | Mark::from(one.max(other)) << 1
        | Mark::from(is_equal)
}

#[derive(Clone, Copy, Eq, PartialEq)]
pub(super) enum Statistic {
    /// The cells that hold it.
    Value(u8),
    /// The joined pairs of cells with the same value, or with different ones.
    Equal,
    Unequal,
}

impl Statistic {
    pub(super) fn is_of_pairs(&self) -> bool {
        !matches!(self, Self::Value(_))
    }
}

#[derive(Clone, Copy)]
enum Counter {
    ValuesSeen,
    Exceptions { wanted: u64 },
}

#[derive(Eq, Hash, PartialEq)]
struct Step {
    /// The levels that the cell's value concerns, at least one, with their digits from the lowest.
    rewrites: BTreeMap<usize, Vec<Digit>>,
    most_exceptions: u32,
    /// The earlier neighbours that the cell is compared with.
    pairs: u32,
}

/// One check's part of a symbol.
#[derive(Clone, Copy, Eq, Hash, PartialEq)]
enum Digit {
    Kept { radix: u32 },
    Advanced { automaton: u32, layer: u32 },
}

/// The carry: the values that the cell may yet have, the exceptions that it must yet make, and the
/// neighbours found equal so far.
#[derive(Clone, Copy)]
struct Promise {
    least: usize,
    most: usize,
    exceptions: u32,
    equal: u32,
}

impl Promise {
    /// Zero stands for any value and no exception. Values fit 8 bits, and `lay_out` keeps the
    /// others within 16.
    fn carry(self, values: usize) -> Carry {
        (self.least | (values - 1 - self.most) << 8) as Carry
            | Carry::from(self.exceptions) << 16
            | Carry::from(self.equal) << 32
    }

    fn of(carry: Carry, values: usize) -> Self {
        let [least, above, ..] = carry.to_le_bytes().map(usize::from);
        Self {
            least,
            most: values - 1 - above,
            exceptions: carry as u32 >> 16,
            equal: (carry >> 32) as u32,
        }
    }
}

impl Encoding {
    /// It `marks_pairs` only where a cell has fewer than 16 neighbours.
    pub(super) fn board(
        fillings: &Fillings,
        statistics: Vec<Statistic>,
        marks_pairs: bool,
        control: &Control,
    ) -> Result<Self> {
        let compares = marks_pairs || statistics.iter().any(Statistic::is_of_pairs);
        let checks = Checks::new(fillings, &fillings.board, None, compares, control)?;
        let rows = checks.rows().count() as u64;
        let mut encoding = Self::new(fillings, checks, statistics);
        encoding.neighbours = marks_pairs.then(Lists::default);
        // With enough shelves each check has a level to itself, so this ends.
        let mut shelves = 1;
        loop {
            if let Some(steps) = encoding.lay_out(shelves, control)? {
                return Ok(Self { schedule: Schedule::board(steps, rows), ..encoding });
            }
            shelves *= 2;
        }
    }

    pub(super) fn strip(
        fillings: &Fillings,
        axis: usize,
        statistics: Vec<Statistic>,
        control: &Control,
    ) -> Result<Self> {
        // A check that is open in a row ends at most `span` rows below it, and its windows lie
        // within `span` rows of that end. So a row with `span` above it and twice that below feels
        // neither edge. Rows that only look like it may not be dropped: a function can single out
        // the board that is so short that one window meets both edges.
        let spans = fillings.conditions().map(|one| one.window.spans(&fillings.board));
        let compares = statistics.iter().any(Statistic::is_of_pairs);
        let least = if compares { fillings.board.reach() } else { 0 };
        let span = spans.map(|spans| spans[axis]).fold(least, u64::max);
        let sample = fillings.board.strip_sample(axis, 3 * span + 1)?;
        let checks = Checks::new(fillings, &sample, Some(axis), compares, control)?;
        let mut encoding = Self::new(fillings, checks, statistics);
        let Some(mut head) = encoding.lay_out(1, control)? else {
            return Err(Error::limit(
                "the rules remember too much for a strip: the limit is 64 bits for each column",
            ));
        };
        let width = head.len() / sample.size[axis] as usize;
        let tail = head.split_off((span as usize + 1) * width);
        let lap = head.split_off(span as usize * width);
        Ok(Self {
            schedule: Schedule { head, lap, tail, rows: 3 * span, mirror: None },
            ..encoding
        })
    }

    fn new(fillings: &Fillings, checks: Checks, statistics: Vec<Statistic>) -> Self {
        let wanted = fillings.switches.exceptions;
        let counters = [
            fillings.switches.up_to_renaming.then_some(Counter::ValuesSeen),
            (wanted > 0).then_some(Counter::Exceptions { wanted }),
        ];
        Self {
            checks,
            values: fillings.switches.values(),
            counters: counters.into_iter().flatten().collect(),
            levels: 0,
            steps: IndexSet::default(),
            schedule: Schedule::default(),
            statistics,
            neighbours: None,
        }
    }

    /// The level of each check. A column has one, unless several checks end at one cell or its rows
    /// take turns on several `shelves`.
    fn levels_of_checks(&self, shelves: i32) -> Vec<usize> {
        let Checks { coordinates, positions, .. } = &self.checks;
        // On a long slanting board, columns that are never in one row take turns in one place.
        let widest_row = self.checks.rows().map(|row| row[row.len() - 1][1] - row[0][1] + 1).max();
        let columns = BTreeSet::from_iter(coordinates.iter().map(|cell| cell[1])).len() as i32;
        let period = widest_row.filter(|&widest| 2 * widest < columns).unwrap_or(i32::MAX);

        let ends: Vec<u32> = positions.iter().map(|read| read[read.len() - 1]).collect();
        let homes = ends.chunk_by(u32::eq).flat_map(|group| {
            let [row, column, layer] = coordinates[group[0] as usize];
            (0..group.len())
                .map(move |member| (column.rem_euclid(period), layer, row % shelves, member))
        });
        let distinct = Vec::from_iter(BTreeSet::from_iter(homes.clone()));
        homes
            .map(|home| self.counters.len() + distinct.partition_point(|&one| one < home))
            .collect()
    }

    /// Makes the steps, and returns that of each cell. `None` if a symbol would overflow.
    fn lay_out(&mut self, shelves: i32, control: &Control) -> Result<Option<Vec<StepId>>> {
        let levels = self.levels_of_checks(shelves);
        self.levels = levels.iter().max().unwrap_or(&self.counters.len()) + 1;
        self.steps.clear();
        let mut neighbours = Lists::default();
        let Checks { order, numbers, positions, .. } = &self.checks;
        let readings: Vec<(usize, u32)> = (positions.iter().enumerate())
            .flat_map(|(check, read)| (0..read.len() as u32).map(move |layer| (check, layer)))
            .collect();
        // For each level, its checks that have more than one state, and how many.
        let mut open = vec![BTreeMap::<usize, u32>::new(); self.levels];
        let mut ids = Vec::with_capacity(order.len());
        for at_cell in Lists::grouping(order.len(), positions.items().iter().copied()).iter() {
            control.proceed()?;
            let mut digits = BTreeMap::<usize, BTreeMap<usize, Digit>>::new();
            let (mut most_exceptions, mut compared) = (0, BTreeSet::new());
            for (check, index) in at_cell.iter().map(|&reading| readings[reading as usize]) {
                let layer = self.layer(numbers[check], index);
                if layer.is_idle {
                    continue;
                }
                let open = &mut open[levels[check]];
                let kept =
                    || open.iter().map(|(&check, &radix)| (check, Digit::Kept { radix })).collect();
                let digits = digits.entry(levels[check]).or_insert_with(kept);
                digits.insert(check, Digit::Advanced { automaton: numbers[check], layer: index });
                most_exceptions += layer.most_exceptions;
                compared.extend(layer.compares.then_some((levels[check], check)));
                match layer.widths[1] {
                    1 => open.remove(&check),
                    states => open.insert(check, states),
                };
            }
            let pairs = compared.len() as u32;
            neighbours.push(compared.iter().map(|&(_, check)| positions.get(check as u32)[0]));
            if u16::try_from(most_exceptions.max(pairs)).is_err() {
                return Err(Error::limit(
                    "a cell takes part in more than 65535 exceptions or pairs",
                ));
            }
            let size = |level: &usize| {
                open[*level]
                    .values()
                    .try_fold(1, |size: Symbol, &radix| size.checked_mul(radix.into()))
            };
            if digits.keys().any(|level| size(level).is_none()) {
                return Ok(None);
            }
            let mut rewrites: BTreeMap<usize, Vec<Digit>> = digits
                .into_iter()
                .map(|(level, digits)| (level, digits.into_values().collect()))
                .collect();
            if rewrites.is_empty() {
                // No check cares, but some level has to choose the value.
                rewrites.insert(self.counters.len(), Vec::new());
            }
            ids.push(self.steps.insert_full(Step { rewrites, most_exceptions, pairs }).0 as StepId);
        }
        self.neighbours = self.neighbours.take().map(|_| neighbours);
        Ok(Some(ids))
    }

    fn last_label(&self, step: StepId) -> Label {
        let pairs = self.steps[step as usize].pairs;
        self.values as Label * if self.neighbours.is_some() { 1 << pairs } else { pairs + 1 }
    }

    fn layer(&self, automaton: u32, layer: u32) -> &Layer {
        &self.checks.automata[automaton as usize].layers[layer as usize]
    }

    /// The symbol after a cell takes `value`, the exceptions made and the `equal` neighbours with those found here.
    /// `None` if a check fails.
    fn rewritten(
        &self,
        digits: &[Digit],
        mut old: Symbol,
        value: usize,
        mut equal: u32,
    ) -> Option<(Symbol, u32, u32)> {
        let (mut new, mut unit, mut exceptions): (Symbol, Symbol, _) = (0, 1, 0);
        for &digit in digits {
            let (widths, layer) = match digit {
                Digit::Kept { radix } => ([radix; 2], None),
                Digit::Advanced { automaton, layer } => {
                    let layer = self.layer(automaton, layer);
                    (layer.widths, Some(layer))
                }
            };
            let mut state = old % Symbol::from(widths[0]);
            old /= Symbol::from(widths[0]);
            if let Some(layer) = layer {
                let edge = layer.edges[state as usize * self.values + value]?;
                equal <<= u32::from(layer.compares && self.neighbours.is_some());
                equal += u32::from(layer.compares && state == value as Symbol);
                state = edge.next.into();
                exceptions += edge.exceptions;
            }
            // `lay_out` saw that the product of the new widths fits.
            new += state * unit;
            unit *= Symbol::from(widths[1]);
        }
        // Only a level without digits has anything left, and it stays.
        Some((new + old, exceptions, equal))
    }

    fn guess(&self, counter: Counter, step: &Step, promise: Promise, old: Symbol, emit: Emit) {
        let mut emit = |new, promise: Promise| emit(new, promise.carry(self.values), 0);
        match counter {
            Counter::ValuesSeen => {
                let seen = old as usize;
                if seen > 0 {
                    emit(old, Promise { most: seen - 1, ..promise });
                }
                if seen < self.values {
                    emit(old + 1, Promise { least: seen, most: seen, ..promise });
                }
            }
            Counter::Exceptions { wanted } => {
                for made in 0..=u64::from(step.most_exceptions).min(wanted - old) {
                    emit(old + made, Promise { exceptions: made as u32, ..promise });
                }
            }
        }
    }
}

impl Machine for Encoding {
    fn start(&self) -> Vec<Symbol> {
        vec![0; self.levels]
    }

    fn schedule(&self) -> &Schedule {
        &self.schedule
    }

    fn read(&self, step: StepId, level: usize, carry: Carry, old: Symbol, emit: Emit) {
        let (step, promise) = (&self.steps[step as usize], Promise::of(carry, self.values));
        if let Some(&counter) = self.counters.get(level) {
            return self.guess(counter, step, promise, old, emit);
        }
        let Some(digits) = step.rewrites.get(&level) else { return emit(old, carry, 0) };
        let is_first = step.rewrites.keys().next() == Some(&level);
        let is_last = step.rewrites.keys().next_back() == Some(&level);
        for value in promise.least..=promise.most {
            let Some((new, made, equal)) = self.rewritten(digits, old, value, promise.equal) else {
                continue;
            };
            let is_known = if step.pairs == 0 { is_first } else { is_last };
            let label =
                if is_known { 1 + value as Label + self.values as Label * equal } else { 0 };
            match promise.exceptions.checked_sub(made) {
                Some(0) if is_last => emit(new, 0, label),
                Some(exceptions) if !is_last => {
                    let promise = Promise { least: value, most: value, exceptions, equal };
                    emit(new, promise.carry(self.values), label);
                }
                _ => {}
            }
        }
    }

    fn accepts(&self, _: StepId, _: Carry) -> bool {
        true
    }

    fn may_end(&self, level: usize, symbol: Symbol) -> bool {
        !matches!(self.counters.get(level), Some(&Counter::Exceptions { wanted }) if symbol != wanted)
    }

    fn gains(&self, step: StepId, statistic: usize) -> Vec<u32> {
        let (pairs, values) = (self.steps[step as usize].pairs, self.values as u32);
        let equal = |told: u32| if self.neighbours.is_some() { told.count_ones() } else { told };
        let gain = |index: u32| match self.statistics[statistic] {
            Statistic::Value(value) => (index % values == u32::from(value)).into(),
            Statistic::Equal => equal(index / values),
            Statistic::Unequal => pairs - equal(index / values),
        };
        [0].into_iter().chain((0..self.last_label(step)).map(gain)).collect()
    }
}

impl Labels for Encoding {
    fn labels(&self, position: usize) -> Vec<Label> {
        (1..=self.last_label(self.schedule.head[position])).collect()
    }

    /// A cell's index among the board's, times the number of values, plus its value. That is below
    /// 2^22 · 2^8.
    fn choices(&self, position: usize, label: Label) -> Vec<Choice> {
        vec![self.checks.order[position] * self.values as u32 + (label - 1) % self.values as u32]
    }

    fn marks(&self, position: usize, label: Label) -> Vec<Mark> {
        let (order, bits) = (&self.checks.order, (label - 1) / self.values as u32);
        let earlier = self.neighbours.iter().flat_map(|all| all.get(position as u32).iter().rev());
        let pairs = earlier.enumerate().map(|(bit, &other)| {
            pair_mark([order[position], order[other as usize]], bits >> bit & 1 == 1)
        });
        self.choices(position, label).into_iter().map(Mark::from).chain(pairs).collect()
    }
}
