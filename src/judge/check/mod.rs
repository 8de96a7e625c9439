//! Testing a learner's program: the samples, then every shape from small to large, and at the
//! first failure a search for a smaller input that fails too.

mod children;
mod excerpt;
mod program;
mod shrink;
mod solution;

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::time::{Duration, Instant};

use super::Exercise;
use super::generate::Recipe;
use super::solve::Method;
use crate::base::control::Control;
use crate::base::error::Result;
pub(crate) use program::{Ending, Outcome, Program};
pub(crate) use solution::build;

/// Every size up to this many above the smallest is tried. After that, sizes grow fourfold.
const DENSE_SIZES: usize = 5;

pub(crate) struct Plan {
    /// Each shape is tried at each size with this many seeds.
    pub(crate) rounds: u64,
    pub(crate) seed: u64,
    pub(crate) shrink_time: Duration,
}

pub(crate) struct Report {
    /// The inputs answered rightly before any failure.
    pub(crate) passed: usize,
    pub(crate) fault: Option<Fault>,
}

pub(crate) struct Fault {
    /// Which sample failed first, or the command that writes the input that did.
    pub(crate) origin: String,
    pub(crate) first_verdict: &'static str,
    pub(crate) smallest: Failure,
    /// False if the time for shrinking ran out.
    pub(crate) is_minimal: bool,
}

pub(crate) struct Failure {
    pub(crate) input: String,
    pub(crate) expected: u64,
    pub(crate) outcome: Outcome,
}

pub(crate) fn check<E: Exercise>(
    program: &Program,
    plan: &Plan,
    control: &Control,
) -> Result<Report> {
    let samples = (1..).zip(E::SAMPLES).map(|(number, text)| -> Result<_> {
        Ok((format!("sample {number}"), E::read(&mut text.as_bytes(), control)?))
    });
    let generated = recipes::<E>(plan).map(|recipe| Ok((recipe.to_string(), recipe.make())));
    let shapes_and_sizes = (sizes::<E>().count() * E::SHAPES.len()) as u64;
    let total = shapes_and_sizes * plan.rounds + E::SAMPLES.len() as u64;
    let mut tester = Tester { program, control, passed: HashSet::new() };
    for (done, test) in (0..).zip(samples.chain(generated)) {
        control.report("inputs", done, total, 0)?;
        let (origin, input) = test?;
        let Some(failure) = tester.failure(&input)? else { continue };
        let (passed, first_verdict) = (tester.passed.len(), failure.outcome.verdict());
        control.note(format_args!("{first_verdict} on {origin}; looking for a smaller input"));
        let (start, mut smallest) = (Instant::now(), failure);
        let fails = |input: &E| Ok(tester.failure(input)?.map(|found| smallest = found).is_some());
        let is_minimal = shrink::shrink(input, fails, || start.elapsed() < plan.shrink_time)?;
        let fault = Fault { origin, first_verdict, smallest, is_minimal };
        return Ok(Report { passed, fault: Some(fault) });
    }
    Ok(Report { passed: tester.passed.len(), fault: None })
}

fn sizes<E: Exercise>() -> impl Iterator<Item = usize> {
    let (smallest, largest) = E::SIZES.into_inner();
    std::iter::successors(Some(smallest), move |&size| {
        let next = if size < smallest + DENSE_SIZES { size + 1 } else { 4 * size };
        (size < largest).then_some(next.min(largest))
    })
}

fn recipes<E: Exercise>(plan: &Plan) -> impl Iterator<Item = Recipe<E>> {
    let rounds = sizes::<E>().flat_map(|size| (0..plan.rounds).map(move |_| size));
    let inputs = rounds.flat_map(|size| E::SHAPES.iter().map(move |shape| (shape, size)));
    // Plans with nearby seeds share no input's seed until they pass a million inputs.
    let first_seed = plan.seed.wrapping_mul(1_000_003);
    (0..).zip(inputs).map(move |(index, (shape, size))| Recipe {
        shape,
        size,
        seed: first_seed.wrapping_add(index),
    })
}

struct Tester<'a> {
    program: &'a Program,
    control: &'a Control,
    /// Hashes of inputs, so that none is run twice.
    passed: HashSet<u64>,
}

impl Tester<'_> {
    fn failure<E: Exercise>(&mut self, input: &E) -> Result<Option<Failure>> {
        let text = input.to_string();
        let hash = self.passed.hasher().hash_one(&text);
        if self.passed.contains(&hash) {
            return Ok(None);
        }
        let expected = Method::fastest().run(input, self.control)?.answer;
        let outcome = self.program.run(&text, self.control)?;
        if outcome.ending == Ending::Finished && outcome.output == expected.to_string() {
            self.passed.insert(hash);
            return Ok(None);
        }
        Ok(Some(Failure { input: text, expected, outcome }))
    }
}
