//! Testing a learner's program: the samples, then every shape from small to large, then every other
//! input if they are few. At the first failure it searches for a smaller input that fails too.

mod children;
mod excerpt;
mod limits;
mod program;
mod shrink;
mod solution;
mod tester;
mod verdict;

use std::time::{Duration, Instant};

use super::Exercise;
use super::cases::{self, Plan};
use crate::base::control::Control;
use crate::base::error::Result;
pub(crate) use limits::{Limits, Usage};
pub(crate) use program::{Outcome, Program};
pub(crate) use solution::Solution;
use tester::Tester;
pub(crate) use verdict::Verdict;

pub(crate) struct Report {
    /// The inputs answered rightly before any failure.
    pub(crate) passed: usize,
    /// The most that a run on one input took, up to the first failure.
    pub(crate) usage: Usage,
    pub(crate) fault: Option<Fault>,
}

pub(crate) struct Fault {
    /// Which sample failed first, or the command that writes the input that did.
    pub(crate) origin: String,
    pub(crate) first_verdict: Verdict,
    pub(crate) smallest: Failure,
    /// False if the time for shrinking ran out, or the failure was expected.
    pub(crate) is_minimal: bool,
}

pub(crate) struct Failure {
    pub(crate) input: String,
    pub(crate) expected: u64,
    pub(crate) outcome: Outcome,
}

/// A failure with the `expected` verdict needs no explaining, so it is not shrunk.
pub(crate) fn check<E: Exercise>(
    program: &Program,
    plan: Plan,
    expected: Verdict,
    shrink_time: Duration,
    control: &Control,
) -> Result<Report> {
    let mut tester = Tester::new(program, control);
    let found = first_failure::<E>(&mut tester, plan, control)?;
    let (passed, usage) = (tester.passed(), tester.usage);
    let Some((origin, input, mut smallest)) = found else {
        return Ok(Report { passed, usage, fault: None });
    };
    let (first_verdict, start) = (smallest.outcome.verdict(), Instant::now());
    let is_minimal = first_verdict != expected && {
        control.note(format_args!("{first_verdict} on {origin}; looking for a smaller input"));
        let fails = |input: &E| Ok(tester.failure(input)?.map(|found| smallest = found).is_some());
        shrink::shrink(input, fails, || start.elapsed() < shrink_time)?
    };
    Ok(Report { passed, usage, fault: Some(Fault { origin, first_verdict, smallest, is_minimal }) })
}

/// With its origin and its input.
fn first_failure<E: Exercise>(
    tester: &mut Tester,
    plan: Plan,
    control: &Control,
) -> Result<Option<(String, E, Failure)>> {
    let samples = (1..).zip(cases::samples::<E>(control)?);
    let samples = samples.map(|(number, input)| (format!("sample {number}"), input));
    let shaped = cases::shaped::<E>(plan).map(|recipe| (recipe.to_string(), recipe.make()));
    let others = cases::exhaustive::<E>()?;
    let first_other = E::SAMPLES.len() + cases::shaped::<E>(plan).count();
    let report =
        |done: usize| control.report("inputs", done as u64, (first_other + others.len()) as u64, 0);
    for (done, (origin, input)) in samples.chain(shaped).enumerate() {
        report(done)?;
        if let Some(failure) = tester.failure(&input)? {
            return Ok(Some((origin, input, failure)));
        }
    }
    let inputs: Vec<_> = others.iter().map(|recipe| recipe.make()).collect();
    for (done, recipe) in others.iter().enumerate() {
        report(first_other + done)?;
        tester.pass_in_one_run(&inputs[done..])?;
        if let Some(failure) = tester.failure(&inputs[done])? {
            return Ok(Some((recipe.to_string(), recipe.make(), failure)));
        }
    }
    Ok(None)
}
