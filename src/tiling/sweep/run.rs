//! Running counts along a course, one step at a time.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use dashu_int::UBig;

use super::course::Course;
use super::plan::{Direction, Plan};
use super::tally::{Arithmetic, Format, Tally};
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::number::Modulus;

/// Compiling a plan takes one thread. From here on the others would wait for it, so it is done
/// during the step before.
const FEWEST_STATES_TO_PLAN_AHEAD: usize = if cfg!(test) { 64 } else { 1 << 20 };

/// Some laps of a course.
pub(in crate::tiling) struct Sweep<'a> {
    pub(super) course: &'a Course,
    pub(super) control: &'a Control,
    pub(super) laps: u64,
    /// For each stage, how often it is run, and the plans kept for running it again.
    uses: Vec<u64>,
    plans: Vec<[OnceLock<Arc<Plan>>; 2]>,
    pub(super) most_states: usize,
    pub(super) steps_done: AtomicU64,
}

impl<'a> Sweep<'a> {
    pub(in crate::tiling) fn new(
        course: &'a Course,
        laps: u64,
        control: &'a Control,
    ) -> Result<Self> {
        if laps.checked_mul(course.cells).is_none_or(|steps| steps >> 48 > 0) {
            return Err(Error::limit("the sweep would take more than 2^48 cells"));
        }
        let mut uses = vec![0; course.stages.len()];
        course.lap.iter().for_each(|&stage| uses[stage as usize] += laps);
        let plans = uses.iter().map(|_| Default::default()).collect();
        Ok(Self {
            course,
            control,
            laps,
            uses,
            plans,
            most_states: course.most_states(),
            steps_done: AtomicU64::new(0),
        })
    }

    pub(super) fn steps(&self) -> u64 {
        self.laps * self.course.lap.len() as u64
    }

    /// Gives `each` the number of tilings after no lap, `stride` laps, twice as many, and so on up
    /// to the last, until it returns false.
    pub(in crate::tiling) fn each_lap(
        &self,
        stride: u64,
        modulus: Option<Modulus>,
        mut each: impl FnMut(UBig) -> Result<bool>,
    ) -> Result<()> {
        let mut tally = self.start(Arithmetic::new(modulus), Direction::Forward)?;
        let ends: Vec<_> = self.course.ends().collect();
        let lap = self.course.lap.len() as u64;
        for laps in (0..=self.laps).step_by(stride as usize) {
            self.run(
                &mut tally,
                laps.saturating_sub(stride) * lap..laps * lap,
                Direction::Forward,
            )?;
            let total: UBig = ends.iter().map(|&(rank, _)| tally.count(rank)).sum();
            if !each(if let Some(modulus) = modulus {
                (total % modulus.get()).into()
            } else {
                total
            })? {
                break;
            }
        }
        Ok(())
    }

    /// The ways from one state to each state in one lap: a row of the transfer matrix.
    #[cfg(feature = "cli")]
    pub(in crate::tiling) fn ways_from(&self, state: usize) -> Result<Vec<UBig>> {
        let mut tally = self.zeros(Arithmetic::Exact, self.course.dimension())?;
        tally.set_to_one(state);
        self.run(&mut tally, 0..self.course.lap.len() as u64, Direction::Forward)?;
        Ok((0..tally.states()).map(|state| tally.count(state)).collect())
    }

    pub(super) fn cells_before(&self, step: u64) -> u64 {
        let lap = self.course.lap.len() as u64;
        step / lap * self.course.cells + u64::from(self.course.cells_before[(step % lap) as usize])
    }

    /// The inverse of [`Sweep::cells_before`], if a step ends there.
    pub(super) fn step_after(&self, cells: u64) -> Option<u64> {
        let (laps, rest) = (cells / self.course.cells, cells % self.course.cells);
        let within_lap = self.course.cells_before.binary_search(&(rest as u32)).ok()?;
        (cells <= self.laps * self.course.cells)
            .then(|| laps * self.course.lap.len() as u64 + within_lap as u64)
    }

    pub(super) fn states_before(&self, step: u64) -> usize {
        match step.checked_sub(1) {
            None => self.course.dimension(),
            Some(last) => self.course.charts.size(self.course.stage(last).new) as usize,
        }
    }

    pub(super) fn row_at(&self, step: u64) -> u64 {
        (u128::from(self.cells_before(step)) * u128::from(self.course.rows)
            / u128::from(self.course.cells)) as u64
    }

    fn zeros(&self, arithmetic: Arithmetic, states: usize) -> Result<Tally> {
        Tally::new(
            Format::new(arithmetic, self.course.fan_in),
            states,
            self.most_states,
            self.control,
        )
    }

    pub(super) fn start(&self, arithmetic: Arithmetic, direction: Direction) -> Result<Tally> {
        if direction == Direction::Forward {
            self.steps_done.store(0, Ordering::Relaxed);
            let mut tally = self.zeros(arithmetic, self.states_before(0))?;
            tally.set_to_one(0);
            return Ok(tally);
        }
        let mut tally = self.zeros(arithmetic, self.states_before(self.course.lap.len() as u64))?;
        self.course.ends().for_each(|(rank, _)| tally.set_to_one(rank));
        Ok(tally)
    }

    /// Takes these steps. Cancelling leaves the tally after a whole number of them.
    pub(super) fn run(
        &self,
        tally: &mut Tally,
        steps: Range<u64>,
        direction: Direction,
    ) -> Result<()> {
        let length = steps.end - steps.start;
        let plan = |taken| match direction {
            Direction::Forward => self.plan(steps.start + taken, direction),
            Direction::Backward => self.plan(steps.end - 1 - taken, direction),
        };
        let mut ahead = None;
        for taken in 0..length {
            let done = self.steps_done.fetch_add(1, Ordering::Relaxed) % self.steps();
            self.control.report(
                "rows",
                self.row_at(done),
                self.laps * self.course.rows,
                tally.states() as u64,
            )?;
            let current = ahead.take().map_or_else(|| plan(taken), Ok)?;
            if taken + 1 == length || tally.states() < FEWEST_STATES_TO_PLAN_AHEAD {
                tally.advance(&current, self.control)?;
                continue;
            }
            // A plan that does not fit beside the current one gets another try on its own.
            let (advanced, next) = self.control.in_parallel(|| {
                Ok(rayon::join(|| tally.advance(&current, self.control), || plan(taken + 1).ok()))
            })?;
            advanced?;
            ahead = next;
        }
        Ok(())
    }

    fn plan(&self, step: u64, direction: Direction) -> Result<Arc<Plan>> {
        let index = self.course.stage_index(step);
        let (stage, uses) = (self.course.stages[index], self.uses[index]);
        let kept = &self.plans[index][direction as usize];
        if let Some(plan) = kept.get() {
            return Ok(plan.clone());
        }
        let plan = Arc::new(Plan::new(&self.course.charts, stage, direction, uses, self.control)?);
        if uses > 1 {
            kept.get_or_init(|| plan.clone());
        }
        Ok(plan)
    }
}
