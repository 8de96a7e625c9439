//! From a trellis to a number: sweeping from both ends, modulo several primes where memory is short,
//! and under a checkpoint.

use std::sync::atomic::Ordering;

use dashu_int::UBig;

use super::checkpoint::{Checkpoint, Pass};
use super::counts::{Arithmetic, Counts, Format};
use super::plan::Direction;
use super::run::Sweep;
use crate::base::error::{Error, ErrorKind, Result};
use crate::number::{Modulus, combine_residues, large_primes};

/// Less work than this, in states × steps, is done before a second thread has started.
const LEAST_PARALLEL_WORK: u64 = if cfg!(test) { 100 } else { 200_000 };

/// A residue may grow by this many bits before it is reduced.
const PRIME_SLACK_BITS: u32 = 4;

/// Each prime takes a whole sweep.
const MOST_PRIMES: usize = 1 << 12;

/// What a count asks of each of its sweeps.
pub(crate) struct Goal {
    pub(crate) modulus: Option<Modulus>,
    /// Every exact count is below 2 to this power.
    pub(crate) most_bits: u64,
    pub(crate) checkpoint: Option<Checkpoint>,
}

impl Sweep<'_> {
    /// The number of tilings, or a number congruent to it.
    pub(crate) fn total(&self, goal: &mut Goal) -> Result<UBig> {
        // Each half has half the limbs, and a third array waits for the second half.
        if goal.checkpoint.is_none() && self.may_fit(3 * self.exact_limbs(goal).div_ceil(2)) {
            match self.meet_in_the_middle(Arithmetic::new(goal.modulus)) {
                Err(error) if error.kind() == ErrorKind::Limit => {}
                total => return total,
            }
        }
        Ok(self.counts_at_ends(goal)?.into_iter().sum())
    }

    /// The tilings by the final value of the first counter.
    pub(crate) fn by_first_counter(&self, goal: &mut Goal) -> Result<Vec<(u64, UBig)>> {
        Ok(self.trellis.ends().map(|(_, copies)| copies).zip(self.counts_at_ends(goal)?).collect())
    }

    /// The most limbs that a count can need, or one where there is a modulus.
    fn exact_limbs(&self, goal: &Goal) -> u64 {
        let radix = Format::new(Arithmetic::Exact, self.trellis.fan_in).radix();
        if goal.modulus.is_some() { 1 } else { goal.most_bits.div_ceil(radix.into()) }
    }

    /// Whether this many words for each state are worth a try. The bound on a count can be twice
    /// its size, so half of them must fit.
    fn may_fit(&self, words: u64) -> bool {
        self.control.reserve(words.saturating_mul(4 * self.most_states as u64), "").is_ok()
    }

    /// Two halves need no coordination, and each has counts of half the length.
    fn meet_in_the_middle(&self, arithmetic: Arithmetic) -> Result<UBig> {
        if let Some(cells) = self.trellis.mirror {
            let step = self.step_after(cells).expect("the mirror lies between steps");
            return self.meet_mirror_image(step, arithmetic);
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
        let is_small = self.trellis.work().saturating_mul(self.laps) < LEAST_PARALLEL_WORK;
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
        let mut left = self.trellis.work() / 2;
        let fits = |&step: &u64| {
            left.checked_sub(self.trellis.charts.size(self.trellis.stage(step).new))
                .map(|rest| left = rest)
                .is_some()
        };
        (0..self.steps()).take_while(fits).count() as u64
    }

    /// The count of each end state, or of all together for half a board. Exact counts that do not
    /// fit are rebuilt from residues.
    fn counts_at_ends(&self, goal: &mut Goal) -> Result<Vec<UBig>> {
        let sweep = goal.checkpoint.as_mut().map_or(0, Checkpoint::begin_sweep);
        let pass = |arithmetic| Pass { sweep, outline: self.trellis.outline, arithmetic };
        let prime_bits =
            Format::new(Arithmetic::Exact, self.trellis.fan_in).ceiling - PRIME_SLACK_BITS;
        let has_begun = |arithmetic| {
            goal.checkpoint.as_ref().is_some_and(|checkpoint| checkpoint.knows(pass(arithmetic)))
        };
        let has_begun_primes =
            large_primes(prime_bits).take(1).map(Arithmetic::Modulo).any(has_begun);
        let may_fit = has_begun(Arithmetic::Exact) || self.may_fit(2 * self.exact_limbs(goal));
        if goal.modulus.is_some() || (may_fit && !has_begun_primes) {
            match self.forward(pass(Arithmetic::new(goal.modulus)), goal.checkpoint.as_mut()) {
                Err(error) if error.kind() == ErrorKind::Limit && goal.modulus.is_none() => {}
                counts => return counts,
            }
        }
        // Each prime is within a hundredth of a bit of its limit, so their product passes the
        // bound.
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
        let counts = |tally: &Counts| {
            self.trellis.ends().map(|(rank, _)| tally.count(rank)).collect::<Vec<_>>()
        };
        let Some(checkpoint) = checkpoint else {
            if self.trellis.mirror.is_some() {
                return Ok(vec![self.meet_in_the_middle(pass.arithmetic)?]);
            }
            let mut tally = self.start(pass.arithmetic, Direction::Forward)?;
            self.run(&mut tally, 0..self.steps(), Direction::Forward)?;
            return Ok(counts(&tally));
        };
        if let Some(counts) = checkpoint.finished(pass, self.trellis.ends().count())? {
            return Ok(counts);
        }
        let (first_step, mut tally) = match checkpoint.resume(pass, self)? {
            Some(saved) => saved,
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
}
