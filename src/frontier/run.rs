//! Running counts along a trellis, one step at a time.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use dashu_int::UBig;

use super::counts::{Arithmetic, Counts, Format};
use super::plan::{Direction, Plan};
use super::trellis::Trellis;
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::number::Modulus;

/// Compiling a plan takes one thread. From here on the others would wait for it, so it is done
/// during the step before.
const FEWEST_STATES_TO_PLAN_AHEAD: usize = if cfg!(test) { 64 } else { 1 << 20 };

/// Some laps of a trellis.
pub(crate) struct Sweep<'a> {
    pub(crate) trellis: &'a Trellis,
    pub(crate) control: &'a Control,
    pub(crate) laps: u64,
    /// For each stage, how often it is run, and the plans kept for running it again.
    uses: Vec<u64>,
    plans: Vec<[OnceLock<Arc<Plan>>; 2]>,
    pub(crate) most_states: usize,
    pub(crate) steps_done: AtomicU64,
}

impl<'a> Sweep<'a> {
    pub(crate) fn new(trellis: &'a Trellis, laps: u64, control: &'a Control) -> Result<Self> {
        if laps.checked_mul(trellis.cells).is_none_or(|steps| steps >> 48 > 0) {
            return Err(Error::limit("the sweep would take more than 2^48 cells"));
        }
        let mut uses = vec![0; trellis.stages.len()];
        trellis.lap.iter().for_each(|&stage| uses[stage as usize] += laps);
        let plans = uses.iter().map(|_| Default::default()).collect();
        Ok(Self {
            trellis,
            control,
            laps,
            uses,
            plans,
            most_states: trellis.most_states(),
            steps_done: AtomicU64::new(0),
        })
    }

    pub(crate) fn steps(&self) -> u64 {
        self.laps * self.trellis.lap.len() as u64
    }

    /// Gives `each` the number of tilings after no lap, `stride` laps, twice as many, and so on up
    /// to the last, until it returns false.
    pub(crate) fn each_lap(
        &self,
        stride: u64,
        modulus: Option<Modulus>,
        mut each: impl FnMut(UBig) -> Result<bool>,
    ) -> Result<()> {
        let mut tally = self.start(Arithmetic::new(modulus), Direction::Forward)?;
        let ends: Vec<_> = self.trellis.ends().collect();
        let lap = self.trellis.lap.len() as u64;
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
    pub(crate) fn ways_from(&self, state: usize) -> Result<Vec<UBig>> {
        let mut tally = self.zeros(Arithmetic::Exact, self.trellis.dimension())?;
        tally.set_to_one(state);
        self.run(&mut tally, 0..self.trellis.lap.len() as u64, Direction::Forward)?;
        Ok((0..tally.states()).map(|state| tally.count(state)).collect())
    }

    pub(crate) fn cells_before(&self, step: u64) -> u64 {
        let lap = self.trellis.lap.len() as u64;
        step / lap * self.trellis.cells
            + u64::from(self.trellis.cells_before[(step % lap) as usize])
    }

    /// The inverse of [`Sweep::cells_before`], if a step ends there.
    pub(crate) fn step_after(&self, cells: u64) -> Option<u64> {
        let (laps, rest) = (cells / self.trellis.cells, cells % self.trellis.cells);
        let within_lap = self.trellis.cells_before.binary_search(&(rest as u32)).ok()?;
        (cells <= self.laps * self.trellis.cells)
            .then(|| laps * self.trellis.lap.len() as u64 + within_lap as u64)
    }

    pub(crate) fn states_before(&self, step: u64) -> usize {
        match step.checked_sub(1) {
            None => self.trellis.dimension(),
            Some(last) => self.trellis.charts.size(self.trellis.stage(last).new) as usize,
        }
    }

    pub(crate) fn row_at(&self, step: u64) -> u64 {
        (u128::from(self.cells_before(step)) * u128::from(self.trellis.rows)
            / u128::from(self.trellis.cells)) as u64
    }

    fn zeros(&self, arithmetic: Arithmetic, states: usize) -> Result<Counts> {
        Counts::new(
            Format::new(arithmetic, self.trellis.fan_in),
            states,
            self.most_states,
            self.control,
        )
    }

    pub(crate) fn start(&self, arithmetic: Arithmetic, direction: Direction) -> Result<Counts> {
        if direction == Direction::Forward {
            self.steps_done.store(0, Ordering::Relaxed);
            let mut tally = self.zeros(arithmetic, self.states_before(0))?;
            tally.set_to_one(0);
            return Ok(tally);
        }
        let mut tally =
            self.zeros(arithmetic, self.states_before(self.trellis.lap.len() as u64))?;
        self.trellis.ends().for_each(|(rank, _)| tally.set_to_one(rank));
        Ok(tally)
    }

    /// Takes these steps. Cancelling leaves the tally after a whole number of them.
    pub(crate) fn run(
        &self,
        tally: &mut Counts,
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
                self.laps * self.trellis.rows,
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
        let index = self.trellis.stage_index(step);
        let (stage, uses) = (self.trellis.stages[index], self.uses[index]);
        let kept = &self.plans[index][direction as usize];
        if let Some(plan) = kept.get() {
            return Ok(plan.clone());
        }
        let plan = Arc::new(Plan::new(&self.trellis.charts, stage, direction, uses, self.control)?);
        if uses > 1 {
            kept.get_or_init(|| plan.clone());
        }
        Ok(plan)
    }
}
