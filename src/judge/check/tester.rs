//! Runs a program on inputs, and remembers those that it passed.

use std::collections::HashSet;
use std::hash::BuildHasher;

use super::program::Ending;
use super::{Failure, Program, Usage, Verdict};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::judge::{Exercise, cases};

pub(super) struct Tester<'a> {
    program: &'a Program,
    control: &'a Control,
    /// Hashes of inputs, so that none is run twice.
    passed: HashSet<u64>,
    /// The most that a run on one input took.
    pub(super) usage: Usage,
    /// The most inputs to give to one run.
    batch: usize,
}

impl<'a> Tester<'a> {
    pub(super) fn new(program: &'a Program, control: &'a Control) -> Self {
        let batch = if program.has_driver { usize::MAX } else { 1 };
        Self { program, control, passed: HashSet::new(), usage: Usage::default(), batch }
    }

    pub(super) fn passed(&self) -> usize {
        self.passed.len()
    }

    pub(super) fn failure<E: Exercise>(&mut self, input: &E) -> Result<Option<Failure>> {
        let text = input.to_string();
        if self.passed.contains(&self.hash(&text)) {
            return Ok(None);
        }
        let expected = cases::answer(input, self.control)?;
        let outcome = self.program.run(&[], &text, self.control)?;
        self.usage = self.usage.max(outcome.usage);
        if outcome.ending == Ending::Finished && outcome.output == expected.to_string() {
            self.passed.insert(self.hash(&text));
            return Ok(None);
        }
        Ok(Some(Failure { input: text, expected, outcome }))
    }

    /// Spares starts of a program that has a driver, for inputs of one line each. They share the
    /// limits of one run, so an input can pass here but never fail: that takes a run of its own.
    pub(super) fn pass_in_one_run<E: Exercise>(&mut self, inputs: &[E]) -> Result<()> {
        let inputs = &inputs[..inputs.len().min(self.batch)];
        if inputs.len() < 2 || self.passed.contains(&self.hash(&inputs[0].to_string())) {
            return Ok(());
        }
        let lines: Vec<_> = inputs.iter().map(E::to_string).collect();
        let outcome = self.program.run(&["each-line"], &lines.concat(), self.control)?;
        // A short peak shows only at the end, and then any of the inputs may have caused it.
        if outcome.verdict() == Verdict::TooMuchMemory {
            self.batch = inputs.len() / 2;
            return Ok(());
        }
        let mut answers: Vec<_> = outcome.output.lines().collect();
        // What ended the run may have come just after the last answer.
        if outcome.ending != Ending::Finished {
            answers.pop();
        }
        for ((input, line), answer) in inputs.iter().zip(&lines).zip(answers) {
            if answer != cases::answer(input, self.control)?.to_string() {
                break;
            }
            self.passed.insert(self.hash(line));
        }
        Ok(())
    }

    fn hash(&self, text: &str) -> u64 {
        self.passed.hasher().hash_one(text)
    }
}
