//! The live states before and after every step: those that some whole solution passes through.
//!
//! A pass forward finds the states that can be reached, and a pass backward keeps those that can
//! also finish. Both work on diagrams alone. Coding theory calls the layered graph that is left a
//! trellis: its paths from the start to an end are the solutions.

mod fuse;
mod pace;
mod rows;

use std::sync::Arc;

use dashu_int::UBig;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh64::Xxh64;

use super::counted::Counted;
use super::measure::{Effects, Measure};
use super::problem::{Label, Machine, Schedule, StepId};
use super::sets::{Diagram, Meter, Ranks, Room, Set, SetCache, Sets, Tag, Transducer};
use super::weighing::Weighing;
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::memory::Reservation;
pub(super) use fuse::{Stride, Strides};
use pace::Pace;
pub(crate) use rows::Rows;

/// One step, between two sets of live states.
#[derive(Clone, Copy, Eq, Hash, PartialEq)]
pub(super) struct Stage {
    pub(super) old: Set,
    /// It stands for all that are [like](Machine::like) it.
    pub(super) step: StepId,
    pub(super) new: Set,
}

impl Stage {
    pub(super) fn transducer(
        self,
        trellis: &Trellis,
        tag: &dyn Fn(Label) -> Tag,
        meter: &mut Meter,
    ) -> Result<Transducer> {
        let (old, new) = (trellis.sets.diagram(self.old), trellis.sets.diagram(self.new));
        Transducer::new(&*trellis.problem, self.step, (old, Some(new)), tag, meter)
    }
}

/// A step's stage, its place among the strides, and its sets while they are being trimmed.
const BYTES_PER_STEP: u64 = 40;

/// Indices of [`Trellis::sections`].
pub(super) const HEAD: usize = 0;
pub(super) const LAP: usize = 1;
pub(super) const TAIL: usize = 2;

pub(crate) struct Trellis {
    pub(super) problem: Arc<dyn Machine>,
    pub(super) weighing: Weighing,
    pub(super) sets: Sets,
    /// The head, the lap and the tail. A lap ends in the set that it began with.
    pub(super) sections: [Vec<Stage>; 3],
    /// The states before the first step, and those after the last that end a solution.
    first: Set,
    finish: Set,
    /// The most counts that one step adds into one.
    pub(super) fan_in: u64,
    /// The rows of the head and the tail together, and those of a lap.
    pub(super) rows: u64,
    pub(super) lap_rows: u64,
    _reservation: Reservation,
}

impl Trellis {
    /// The trellis across a board, or `None` if it has no solution.
    pub(crate) fn across(
        problem: Arc<dyn Machine>,
        measure: &Measure,
        room: Room,
        control: &Control,
    ) -> Result<Option<Self>> {
        Self::unless(problem, measure, room, control, &mut |_| Ok(false))
    }

    /// As [`Trellis::across`]. After each step forward `gives_up` is told how many seconds the whole
    /// is projected to take, and can end it as past a limit.
    pub(crate) fn unless(
        problem: Arc<dyn Machine>,
        measure: &Measure,
        room: Room,
        control: &Control,
        gives_up: &mut dyn FnMut(f64) -> Result<bool>,
    ) -> Result<Option<Self>> {
        let levels = measure.by.len() - usize::from(measure.degree.is_some());
        let measure = &Measure { by: measure.by[..levels].into(), ..measure.clone() };
        let problem = Counted::wrap(problem, measure)?;
        let steps = &Vec::from_iter(problem.schedule().steps().map(|step| problem.like(step)));
        let rows = problem.schedule().rows;
        let mut cache = SetCache::new(Arc::clone(&problem), room, control)?;
        let start = cache.start()?;
        let mut pace = Pace::new(steps.len(), !measure.within.is_empty());
        let reached =
            reach_while(&mut cache, start, (steps, rows), &mut |cache, set| match gives_up(
                pace.reached(cache, set)?,
            )? {
                true => Err(Error::limit("the frontier's states take too long to describe")),
                false => Ok(()),
            })?;
        let mirror = problem.schedule().mirror;
        let finish = match mirror {
            Some(position) => cache.intersection(reached[steps.len()], reached[position])?,
            None => cache.ending(reached[steps.len()])?,
        };
        if cache.sets.size(finish) == 0 {
            return Ok(None);
        }
        let each = &mut |cache: &SetCache, set| pace.trimmed(cache, set);
        let live = trim_while(&mut cache, &reached, (steps, rows), finish, each)?;
        // Flipping a solution swaps what it leaves for below with what it had at the mirror.
        assert!(
            mirror.is_none_or(|position| live[position] == finish),
            "the halves have the same states"
        );
        let sections = [stages(&live, steps), Vec::new(), Vec::new()];
        Self::new(cache, measure, sections, [live[0], finish], [rows, 0]).map(Some)
    }

    fn new(
        cache: SetCache,
        measure: &Measure,
        sections: [Vec<Stage>; 3],
        [first, finish]: [Set; 2],
        [rows, lap_rows]: [u64; 2],
    ) -> Result<Self> {
        let SetCache { problem, control, sets, fan_in, .. } = cache;
        let steps = sections.iter().flatten().count() as u64;
        let _reservation = control.reserve(steps * BYTES_PER_STEP, "the steps")?;
        let weighing = Weighing::new(&*problem, fan_in, measure, &control)?;
        Ok(Self {
            problem,
            weighing,
            sets,
            sections,
            first,
            finish,
            fan_in,
            rows,
            lap_rows,
            _reservation,
        })
    }

    /// The steps of the head, this many laps and the tail.
    pub(crate) fn length(&self, laps: u64) -> u64 {
        let [head, lap, tail] = self.sections.each_ref().map(|section| section.len() as u64);
        lap.saturating_mul(laps).saturating_add(head + tail)
    }

    /// The section of the step at this position, and its index there.
    pub(super) fn locate(&self, position: u64, laps: u64) -> (usize, usize) {
        let [head, lap] = [HEAD, LAP].map(|section| self.sections[section].len() as u64);
        match position.checked_sub(head) {
            None => (HEAD, position as usize),
            Some(past) if past < laps * lap => (LAP, (past % lap) as usize),
            Some(past) => (TAIL, (past - laps * lap) as usize),
        }
    }

    /// The step at this place of a section. Only across a board can it differ from its stage's.
    pub(super) fn step(&self, (section, index): (usize, usize)) -> StepId {
        let Schedule { head, lap, .. } = self.problem.schedule();
        if lap.is_empty() && section == HEAD {
            head[index]
        } else {
            self.sections[section][index].step
        }
    }

    /// What each label of that step does.
    pub(super) fn effects(&self, place: (usize, usize)) -> &Effects {
        self.weighing.effects(self.step(place))
    }

    /// What exact counts are multiplied by in the head and the tail together, and in a lap. The
    /// answer for half a board has the weights of both halves.
    pub(super) fn denominators(&self) -> [UBig; 2] {
        let product = |section: usize, steps: usize| {
            let mut powers = FxHashMap::<&UBig, usize>::default();
            for index in (0..steps).filter(|_| self.weighing.has_effects()) {
                *powers.entry(&self.effects((section, index)).denominator).or_default() += 1;
            }
            powers.into_iter().map(|(denominator, power)| denominator.pow(power)).product::<UBig>()
        };
        let [head, lap, tail] = [HEAD, LAP, TAIL].map(|one| product(one, self.sections[one].len()));
        [head * tail * product(HEAD, self.problem.schedule().mirror.unwrap_or(0)), lap]
    }

    /// The same for the whole of a sweep with this many laps.
    pub(super) fn denominator(&self, laps: u64) -> UBig {
        let [ends, lap] = self.denominators();
        if lap.is_one() { ends } else { ends * lap.pow(laps as usize) }
    }

    /// The live states after this many steps.
    pub(super) fn set_at(&self, position: u64, laps: u64) -> Set {
        position.checked_sub(1).map_or(self.first, |last| {
            let (section, index) = self.locate(last, laps);
            self.sections[section][index].new
        })
    }

    /// The live states at the start, and after each step of the head, one lap and the tail.
    pub(super) fn live_sets(&self) -> impl Iterator<Item = Set> {
        std::iter::once(self.first).chain(self.sections.iter().flatten().map(|stage| stage.new))
    }

    /// The most states alive at once.
    pub(crate) fn most_states(&self) -> u64 {
        self.live_sets().map(|set| self.sets.size(set)).max().unwrap_or(1)
    }

    pub(super) fn start_rank(&self) -> usize {
        let first = self.sets.diagram(self.first);
        Ranks::new(first).rank(first, &self.problem.start()).expect("the start is live")
    }

    /// Each state that ends a solution: its rank after the last step, and its values of `by`.
    pub(super) fn ends(&self) -> impl Iterator<Item = (usize, Vec<i64>)> {
        let [finish, last]: [&Diagram; 2] =
            [self.finish, self.set_at(self.length(1), 1)].map(|set| self.sets.diagram(set));
        let (finish_ranks, last_ranks) = (Ranks::new(finish), Ranks::new(last));
        (0..finish_ranks.total()).filter_map(move |rank| {
            let state = finish_ranks.string(finish, rank);
            let values = state[..self.weighing.measure.by.len()].iter().map(|&value| value as i64);
            Some((last_ranks.rank(last, &state)?, values.collect()))
        })
    }

    /// Ties saved counts to the live states of every step, symbol for symbol. The states at one
    /// step would not do: all strings of 0 and 1 are the same set however the levels are ordered.
    pub(super) fn digest(&self) -> u64 {
        let (mut digest, mut known) = (Xxh64::new(0), FxHashMap::default());
        for set in self.live_sets() {
            let one = known.entry(set).or_insert_with(|| self.sets.diagram(set).digest());
            digest.update(&one.to_le_bytes());
        }
        digest.digest()
    }
}

fn stages(live: &[Set], steps: &[StepId]) -> Vec<Stage> {
    live.windows(2)
        .zip(steps)
        .map(|(sets, &step)| Stage { old: sets[0], step, new: sets[1] })
        .collect()
}

/// The sets reachable from `start`: before the first step, and after each.
fn reach(cache: &mut SetCache, start: Set, steps: &[StepId], rows: u64) -> Result<Vec<Set>> {
    reach_while(cache, start, (steps, rows), &mut |_, _| Ok(()))
}

/// Is shown each new set, and ends the pass if it fails.
type Watcher<'a> = &'a mut dyn FnMut(&SetCache, Set) -> Result<()>;

fn reach_while(
    cache: &mut SetCache,
    start: Set,
    (steps, rows): (&[StepId], u64),
    each: Watcher,
) -> Result<Vec<Set>> {
    let mut sets = vec![start];
    for (index, &step) in steps.iter().enumerate() {
        cache.control.report("rows explored", index as u64 * rows / steps.len() as u64, rows, 0)?;
        sets.push(cache.image(sets[index], step)?);
        each(cache, sets[index + 1])?;
    }
    Ok(sets)
}

/// The states of each reached set from which the remaining steps lead into `finish`.
fn trim(
    cache: &mut SetCache,
    reached: &[Set],
    steps: &[StepId],
    finish: Set,
    rows: u64,
) -> Result<Vec<Set>> {
    trim_while(cache, reached, (steps, rows), finish, &mut |_, _| Ok(()))
}

fn trim_while(
    cache: &mut SetCache,
    reached: &[Set],
    (steps, rows): (&[StepId], u64),
    finish: Set,
    each: Watcher,
) -> Result<Vec<Set>> {
    let mut live = vec![finish; reached.len()];
    for (index, &step) in steps.iter().enumerate().rev() {
        let done = (steps.len() - 1 - index) as u64 * rows / steps.len() as u64;
        cache.control.report("rows trimmed", done, rows, cache.sets.size(live[index + 1]))?;
        live[index] = cache.trim(reached[index], step, live[index + 1])?;
        each(cache, live[index])?;
    }
    Ok(live)
}
