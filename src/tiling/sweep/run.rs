//! Running counts along a course: from both ends, or modulo several primes where memory is short.

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use dashu_int::UBig;

use super::checkpoint::{Checkpoint, Pass};
use super::course::Course;
use super::plan::{Direction, Plan};
use super::tally::{Arithmetic, Format, Tally};
use crate::control::Control;
use crate::error::{Error, ErrorKind, Result};
use crate::number::{Modulus, combine_residues, large_primes};

/// Less work than this, in states × steps, is done before a second thread has started.
const LEAST_PARALLEL_WORK: u64 = if cfg!(test) { 100 } else { 200_000 };

/// A residue may grow by this many bits before it is reduced.
const PRIME_SLACK_BITS: u32 = 4;

/// Each prime takes a whole sweep.
const MOST_PRIMES: usize = 1 << 12;

/// What a count asks of each of its sweeps.
pub(in crate::tiling) struct Goal {
    pub(in crate::tiling) modulus: Option<Modulus>,
    /// Every exact count is below 2 to this power.
    pub(in crate::tiling) most_bits: u64,
    pub(in crate::tiling) checkpoint: Option<Checkpoint>,
}

/// Some laps of a course.
pub(in crate::tiling) struct Sweep<'a> {
    pub(super) course: &'a Course,
    pub(super) control: &'a Control,
    laps: u64,
    /// For each stage, how often it is run, and the plans kept for running it again.
    uses: Vec<u64>,
    plans: Vec<[OnceLock<Plan>; 2]>,
    most_states: usize,
    steps_done: AtomicU64,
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

    /// The number of tilings, or a number congruent to it.
    pub(in crate::tiling) fn total(&self, goal: &mut Goal) -> Result<UBig> {
        // Each half has half the limbs, and a third array waits for the second half.
        if goal.checkpoint.is_none() && self.may_fit(3 * self.exact_limbs(goal).div_ceil(2)) {
            match self.meet_in_the_middle(arithmetic(goal.modulus)) {
                Err(error) if error.kind() == ErrorKind::Limit => {}
                total => return total,
            }
        }
        Ok(self.counts_at_ends(goal)?.into_iter().sum())
    }

    /// The tilings by the final value of the first counter.
    pub(in crate::tiling) fn by_first_counter(&self, goal: &mut Goal) -> Result<Vec<(u64, UBig)>> {
        Ok(self.course.ends().map(|(_, copies)| copies).zip(self.counts_at_ends(goal)?).collect())
    }

    /// The most limbs that a count can need, or one where there is a modulus.
    fn exact_limbs(&self, goal: &Goal) -> u64 {
        let radix = Format::new(Arithmetic::Exact, self.course.fan_in).radix();
        if goal.modulus.is_some() { 1 } else { goal.most_bits.div_ceil(radix.into()) }
    }

    /// Whether this many words for each state are worth a try. The bound on a count can be twice
    /// its size, so half of them must fit.
    fn may_fit(&self, words: u64) -> bool {
        self.control.reserve(words.saturating_mul(4 * self.most_states as u64), "").is_ok()
    }

    /// Gives `each` the number of tilings after no lap, `stride` laps, twice as many, and so on up to
    /// the last, until it returns false.
    pub(in crate::tiling) fn each_lap(
        &self,
        stride: u64,
        modulus: Option<Modulus>,
        mut each: impl FnMut(UBig) -> Result<bool>,
    ) -> Result<()> {
        let mut tally = self.start(arithmetic(modulus), Direction::Forward)?;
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

    /// Two halves need no coordination, and each has counts of half the length.
    fn meet_in_the_middle(&self, arithmetic: Arithmetic) -> Result<UBig> {
        if let Some(cells) = self.course.mirror {
            return self.meet_mirror_image(self.step_after(cells), arithmetic);
        }
        let middle = self.middle();
        let half = |steps, direction| {
            let mut tally = self.start(arithmetic, direction)?;
            self.run(&mut tally, steps, direction)?;
            tally.rest();
            Ok::<_, Error>(tally)
        };
        let (first, second) = (
            || half(0..middle, Direction::Forward),
            || half(middle..self.steps(), Direction::Backward),
        );
        let is_small = self.course.work().saturating_mul(self.laps) < LEAST_PARALLEL_WORK;
        // Where a step keeps all threads busy, taking turns saves one array.
        let is_large = self.most_states >= 1 << 22;
        let (first, second) = if is_small || is_large {
            (first()?, second()?)
        } else {
            let (first, second) = self.control.in_parallel(|| Ok(rayon::join(first, second)))?;
            (first?, second?)
        };
        Ok(first.dot(&second))
    }

    fn meet_mirror_image(&self, step: u64, arithmetic: Arithmetic) -> Result<UBig> {
        let mut tally = self.start(arithmetic, Direction::Forward)?;
        self.run(&mut tally, 0..step, Direction::Forward)?;
        let image = tally.snapshot(self.control)?;
        self.run(&mut tally, step..self.steps(), Direction::Forward)?;
        Ok(tally.dot(&image))
    }

    /// The step before which half the work lies.
    fn middle(&self) -> u64 {
        if self.laps != 1 {
            return self.steps() / 2;
        }
        let mut left = self.course.work() / 2;
        let fits = |&step: &u64| {
            left.checked_sub(self.course.charts.size(self.course.stage(step).new))
                .map(|rest| left = rest)
                .is_some()
        };
        (0..self.steps()).take_while(fits).count() as u64
    }

    /// The count of each end state, or of all together for half a board. Exact counts that do not fit are rebuilt from residues.
    fn counts_at_ends(&self, goal: &mut Goal) -> Result<Vec<UBig>> {
        let sweep = goal.checkpoint.as_mut().map_or(0, Checkpoint::begin_sweep);
        let pass = |arithmetic| Pass { sweep, outline: self.course.outline, arithmetic };
        let prime_bits =
            Format::new(Arithmetic::Exact, self.course.fan_in).ceiling - PRIME_SLACK_BITS;
        let has_begun = |arithmetic| {
            goal.checkpoint.as_ref().is_some_and(|checkpoint| checkpoint.knows(pass(arithmetic)))
        };
        let has_begun_primes =
            large_primes(prime_bits).take(1).map(Arithmetic::Modulo).any(has_begun);
        let may_fit = has_begun(Arithmetic::Exact) || self.may_fit(2 * self.exact_limbs(goal));
        if goal.modulus.is_some() || (may_fit && !has_begun_primes) {
            match self.forward(pass(arithmetic(goal.modulus)), goal.checkpoint.as_mut()) {
                Err(error) if error.kind() == ErrorKind::Limit && goal.modulus.is_none() => {}
                counts => return counts,
            }
        }
        // Each prime is within a hundredth of a bit of its limit, so their product passes the bound.
        let primes = (goal.most_bits as f64 / (f64::from(prime_bits) - 0.01)).ceil() as usize;
        if primes > MOST_PRIMES {
            return Err(Error::limit("out of memory for the exact counts; --mod needs far less"));
        }
        let mut residues = Vec::new();
        for (number, prime) in (1..).zip(large_primes(prime_bits).take(primes)) {
            self.control.note(format_args!(
                "exact counts would pass --memory, so counting modulo prime {number} of {primes}"
            ));
            let counts = self.forward(pass(Arithmetic::Modulo(prime)), goal.checkpoint.as_mut())?;
            residues.resize(counts.len(), Vec::new());
            residues
                .iter_mut()
                .zip(counts)
                .for_each(|(residues, count)| residues.push((count % prime, prime)));
        }
        Ok(residues.into_iter().map(|residues| combine_residues(residues).0).collect())
    }

    /// One pass from start to finish, or from where the checkpoint left it.
    fn forward(&self, pass: Pass, checkpoint: Option<&mut Checkpoint>) -> Result<Vec<UBig>> {
        let counts = |tally: &Tally| {
            self.course.ends().map(|(rank, _)| tally.count(rank)).collect::<Vec<_>>()
        };
        let Some(checkpoint) = checkpoint else {
            if self.course.mirror.is_some() {
                return Ok(vec![self.meet_in_the_middle(pass.arithmetic)?]);
            }
            let mut tally = self.start(pass.arithmetic, Direction::Forward)?;
            self.run(&mut tally, 0..self.steps(), Direction::Forward)?;
            return Ok(counts(&tally));
        };
        if let Some(counts) = checkpoint.finished(pass) {
            return Ok(counts);
        }
        let (first_step, mut tally) = match checkpoint.resume(pass, self.most_states)? {
            Some((cells, tally)) => (self.step_after(cells), tally),
            None => (0, self.start(pass.arithmetic, Direction::Forward)?),
        };
        self.steps_done.store(first_step, Ordering::Relaxed);
        for step in first_step..self.steps() {
            let outcome = self.run(&mut tally, step..step + 1, Direction::Forward);
            let is_cancelled =
                outcome.as_ref().is_err_and(|error| error.kind() == ErrorKind::Cancelled);
            if is_cancelled || (outcome.is_ok() && checkpoint.is_due()) {
                let taken = step + u64::from(!is_cancelled);
                checkpoint.save(pass, self.cells_before(taken), self.row_at(taken), &tally)?;
            }
            outcome?;
        }
        checkpoint.finish(pass, self.row_at(self.steps()), counts(&tally));
        Ok(counts(&tally))
    }

    fn cells_before(&self, step: u64) -> u64 {
        let lap = self.course.lap.len() as u64;
        step / lap * self.course.cells + u64::from(self.course.cells_before[(step % lap) as usize])
    }

    /// The inverse of [`Sweep::cells_before`].
    fn step_after(&self, cells: u64) -> u64 {
        let within_lap =
            self.course.cells_before.binary_search(&((cells % self.course.cells) as u32));
        cells / self.course.cells * self.course.lap.len() as u64
            + within_lap.expect("saves fall between steps") as u64
    }

    fn row_at(&self, step: u64) -> u64 {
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
            let mut tally = self.zeros(arithmetic, self.course.dimension())?;
            tally.set_to_one(0);
            return Ok(tally);
        }
        let last = self.course.stage(self.course.lap.len() as u64 - 1).new;
        let mut tally = self.zeros(arithmetic, self.course.charts.size(last) as usize)?;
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
        for taken in 0..steps.end - steps.start {
            let done = self.steps_done.fetch_add(1, Ordering::Relaxed) % self.steps();
            self.control.report(
                "rows",
                self.row_at(done),
                self.laps * self.course.rows,
                tally.states() as u64,
            )?;
            let step = if direction == Direction::Forward {
                steps.start + taken
            } else {
                steps.end - 1 - taken
            };
            let index = self.course.stage_index(step);
            let kept = &self.plans[index][direction as usize];
            if let Some(plan) = kept.get() {
                tally.advance(plan, self.control)?;
                continue;
            }
            let plan = Plan::new(
                &self.course.charts,
                self.course.stages[index],
                direction,
                self.uses[index],
                self.control,
            )?;
            tally.advance(&plan, self.control)?;
            if self.uses[index] > 1 {
                kept.get_or_init(|| plan);
            }
        }
        Ok(())
    }
}

fn arithmetic(modulus: Option<Modulus>) -> Arithmetic {
    modulus.map_or(Arithmetic::Exact, |modulus| Arithmetic::Modulo(modulus.get()))
}
