//! A problem's steps across a board, with the weights and costs of the items that their labels have.
//!
//! Each position is a step of its own, since it has weights of its own. It is still *like* the others
//! that the problem does not tell from it, so the sweep finds their sets and plans once.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::values::Worth;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::memory::Reservation;
use crate::frontier::{
    COST, Carry, Emit, Extreme, Label, Local, Machine, Outlook, Schedule, StepId, Successors,
    Symbol, WholeStates,
};
use crate::number::Number;
use crate::question::{Choice, Labels, Mark};

/// A label's weight and cost, without the digits of a long weight.
const BYTES_PER_LABEL: usize = 32;

pub(super) struct Weighed<Own: ?Sized> {
    own: Arc<Own>,
    schedule: Schedule,
    steps: Vec<Step>,
    _memory: Reservation,
}

struct Step {
    own: StepId,
    like: StepId,
    local: Local,
}

impl<Own: Labels + ?Sized> Weighed<Own> {
    /// A solution with a mark is worth what that says, and one without it has its second weight.
    pub(super) fn new(
        own: Arc<Own>,
        schedule: &Schedule,
        worths: &FxHashMap<Mark, Worth>,
        control: &Control,
    ) -> Result<Self> {
        let (mut _memory, mut steps) =
            (control.reserve(0, "the weights of the steps")?, Vec::new());
        let (mut firsts, mut unmet) = (FxHashMap::default(), worths.clone());
        for (position, &step) in schedule.head.iter().enumerate() {
            control.proceed()?;
            let marked = |label| {
                let mut marks = own.marks(position, label);
                marks.retain(|mark| worths.contains_key(mark));
                (label as usize, marks)
            };
            let labels = Vec::from_iter(
                [(0, Vec::new())].into_iter().chain(own.labels(position).into_iter().map(marked)),
            );
            let marks = labels.iter().flat_map(|(_, marks)| marks);
            let here = Vec::from_iter(marks.filter_map(|mark| unmet.remove_entry(mark)));
            let size = labels.iter().map(|(label, _)| label + 1).max().unwrap_or(1);
            let mut local = Local { weights: vec![Number::ONE; size], costs: vec![0; size] };
            let lacked =
                Vec::from_iter(here.iter().filter(|(_, worth)| worth.weights[1] != Number::ONE));
            for (label, marks) in &labels {
                let present = marks.iter().map(|mark| &worths[mark].weights[0]);
                let absent = lacked.iter().filter(|(mark, _)| !marks.contains(mark));
                let all = present.chain(absent.map(|(_, worth)| &worth.weights[1]));
                local.weights[*label] = all.fold(Number::ONE, |product, weight| &product * weight);
                local.costs[*label] = marks.iter().map(|mark| worths[mark].cost).sum();
            }
            let long: usize = local.weights.iter().map(Number::heap_bytes).sum();
            _memory.grow(((size + 4) * BYTES_PER_LABEL + long) as u64)?;
            let like = *firsts.entry(step).or_insert(position as StepId);
            steps.push(Step { own: step, like, local });
        }
        // Every solution lacks the marks that no step has. They are sorted, since products round.
        let mut unmet = Vec::from_iter(unmet);
        unmet.sort_unstable_by_key(|&(mark, _)| mark);
        let lacked =
            unmet.iter().fold(Number::ONE, |product, (_, worth)| &product * &worth.weights[1]);
        let weights = steps.first_mut().into_iter().flat_map(|step| &mut step.local.weights);
        weights.for_each(|weight| *weight = &*weight * &lacked);
        let schedule = Schedule::board((0..steps.len() as StepId).collect(), schedule.rows);
        Ok(Self { own, schedule, steps, _memory })
    }
}

impl<Own: ?Sized> Weighed<Own> {
    fn step(&self, step: StepId) -> &Step {
        &self.steps[step as usize]
    }
}

impl<Own: Machine + ?Sized> Machine for Weighed<Own> {
    fn start(&self) -> Vec<Symbol> {
        self.own.start()
    }

    fn schedule(&self) -> &Schedule {
        &self.schedule
    }

    fn carry_bits(&self) -> u32 {
        self.own.carry_bits()
    }

    fn read(&self, step: StepId, level: usize, carry: Carry, old: Symbol, emit: Emit) {
        self.own.read(self.step(step).own, level, carry, old, emit)
    }

    fn accepts(&self, step: StepId, carry: Carry) -> bool {
        self.own.accepts(self.step(step).own, carry)
    }

    fn may_end(&self, level: usize, symbol: Symbol) -> bool {
        self.own.may_end(level, symbol)
    }

    fn gains(&self, step: StepId, statistic: usize) -> Vec<u32> {
        self.own.gains(self.step(step).own, statistic)
    }

    fn local(&self, step: StepId) -> Option<&Local> {
        Some(&self.step(step).local)
    }

    fn like(&self, step: StepId) -> StepId {
        self.step(step).like
    }
}

impl<Own: WholeStates + ?Sized> WholeStates for Weighed<Own> {
    fn start(&self) -> Vec<u64> {
        self.own.start()
    }

    fn schedule(&self) -> &Schedule {
        &self.schedule
    }

    fn successors(&self, step: StepId, state: &[u64], next: &mut Successors) {
        self.own.successors(self.step(step).own, state, next)
    }

    fn may_end(&self, state: &[u64]) -> bool {
        self.own.may_end(state)
    }

    fn gains(&self, step: StepId, statistic: usize) -> Vec<i64> {
        let Step { own, local, .. } = self.step(step);
        if statistic == COST { local.costs.clone() } else { self.own.gains(*own, statistic) }
    }

    fn local(&self, step: StepId) -> Option<&Local> {
        Some(&self.step(step).local)
    }

    fn outlook(
        &self,
        position: usize,
        statistic: usize,
        extreme: Extreme,
    ) -> Result<Option<Outlook<'_>>> {
        if statistic == COST { Ok(None) } else { self.own.outlook(position, statistic, extreme) }
    }

    fn digest(&self) -> u64 {
        self.own.digest()
    }
}

impl<Own: Labels + ?Sized> Labels for Weighed<Own> {
    fn labels(&self, position: usize) -> Vec<Label> {
        self.own.labels(position)
    }

    fn choices(&self, position: usize, label: Label) -> Vec<Choice> {
        self.own.choices(position, label)
    }

    fn marks(&self, position: usize, label: Label) -> Vec<Mark> {
        self.own.marks(position, label)
    }
}
