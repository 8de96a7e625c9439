//! Counts what a method does, and stops it at its budget.

use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::memory::Reservation;

/// About what a judge's time limit allows a compiled program.
pub(super) const STEP_BUDGET: u64 = 100_000_000;

/// This many small frames fit the smallest usual stack, of 1 MiB.
pub(super) const DEEPEST_RECURSION: u64 = 2000;

pub(super) struct Meter<'a> {
    pub(super) control: &'a Control,
    pub(super) steps: u64,
    pub(super) states: u64,
    pub(super) memo_hits: u64,
    memory: Reservation,
}

impl<'a> Meter<'a> {
    pub(super) fn new(control: &'a Control) -> Result<Self> {
        let memory = control.reserve(0, "the method's states")?;
        Ok(Self { control, steps: 0, states: 0, memo_hits: 0, memory })
    }

    pub(super) fn step(&mut self) -> Result<()> {
        self.steps += 1;
        if self.steps > STEP_BUDGET {
            return Err(Error::limit(format!(
                "it takes more than its budget of {STEP_BUDGET} steps"
            )));
        }
        self.control.proceed()
    }

    /// Notes that the method stores the answers of so many more states.
    pub(super) fn keep(&mut self, states: usize, bytes_each: usize) -> Result<()> {
        self.states += states as u64;
        self.memory.grow((states as u64).saturating_mul(bytes_each as u64))
    }

    pub(super) fn allow_depth(&self, calls: u64) -> Result<()> {
        if calls > DEEPEST_RECURSION {
            let limit = format!("its limit of {DEEPEST_RECURSION}");
            return Err(Error::limit(format!("it would recurse {calls} calls deep, past {limit}")));
        }
        Ok(())
    }
}
