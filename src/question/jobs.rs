//! A count, taken apart into single jobs: a sum over symmetries or over the plane's widths, of
//! products over separate parts of the board. Counting does each job, and an estimate adds up their costs.

use super::advise;
use super::backend::SparseSweep;
use super::method::{Means, Method, Route, choose, factors};
use super::model::{Model, Request, Shortcut, Task};
use super::plane::Widths;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::forecast::Cost;
use crate::frontier::{Checkpoint, Distribution, Goal, Room, Run, Transfer, Trellis};
use crate::number::Modulus;

pub(super) enum Job<'a> {
    Shortcut(Method, Box<dyn Shortcut + 'a>),
    /// This term of a strip, one row after another.
    Replay(Transfer, u64),
    /// The same, by the recurrence.
    Jump(Transfer, u64),
    /// `None` has no solution.
    Sweep(Option<Trellis>),
    Sparse(SparseSweep),
}

impl Job<'_> {
    pub(super) fn count(self, goal: &mut Goal, control: &Control) -> Result<Distribution> {
        match self {
            Self::Shortcut(_, shortcut) => shortcut.count(goal),
            Self::Replay(transfer, index) => transfer.replay(index, goal),
            Self::Jump(transfer, index) => transfer.jump(index, goal.modulus),
            Self::Sweep(Some(trellis)) => trellis.total(0, goal, control).map_err(advise),
            Self::Sparse(sweep) => sweep.sparse.total(goal).map_err(advise),
            Self::Sweep(None) => Ok(Distribution::new()),
        }
    }

    /// What this run of it would cost under the budget of `counting`.
    pub(super) fn cost(
        self,
        run: Run,
        goal: &Goal,
        counting: &Control,
        control: &Control,
    ) -> Result<(Method, Cost)> {
        Ok(match self {
            Self::Shortcut(method, shortcut) => {
                let times = match (run, method) {
                    (Run::Samples(how_many, _), Method::Determinant) => how_many,
                    (Run::Samples(_, batches), _) => batches,
                    _ => 1,
                };
                (method, shortcut.cost()?.times(times as f64))
            }
            Self::Replay(transfer, index) => {
                (Method::Sweep, transfer.cost((run, index), goal, counting)?)
            }
            Self::Jump(transfer, index) => {
                (Method::Recurrence, transfer.cost_of_jump(index, goal, counting)?)
            }
            Self::Sweep(Some(trellis)) => {
                // Most of its time goes on fusing the steps, which the count does too.
                let (start, cost) =
                    (control.clock(), trellis.cost((run, 0), goal, counting, control));
                (Method::Sweep, Cost::of(control.clock() - start, 0.0).then(cost.map_err(advise)?))
            }
            Self::Sparse(sweep) => (Method::Sweep, sweep.sparse.cost(run, goal.modulus)?),
            Self::Sweep(None) => (Method::Sweep, Cost::default()),
        })
    }
}

/// Work whose answer stands `times` in a sum.
pub(super) struct Term<'a> {
    work: Work<'a>,
    request: &'a Request,
    pub(super) times: u64,
}

enum Work<'a> {
    /// With the problem, if the task is the whole of it.
    Task(&'a dyn Task, Option<&'a dyn Model>),
    Width(&'a (dyn Widths + 'static), usize),
}

/// Gives `each` the terms of a sum, and returns the number by which to divide that.
///
/// By Burnside's lemma the classes are the mean, over the group, of the solutions that an element
/// fixes. The widths of the plane also add up to a multiple.
pub(super) fn for_each_term(
    model: &dyn Model,
    request: &Request,
    goal: &mut Goal,
    each: &mut dyn FnMut(Term, &mut Goal) -> Result<()>,
) -> Result<u64> {
    if let Some((model, request)) = request.equivalent(model)? {
        return for_each_term(&*model, &request, goal, each);
    }
    if let Some(widths) = model.widths(request)? {
        widths.require_room(&request.control)?;
        allow_division(goal, widths.copies())?;
        for index in 0..widths.count() {
            each(Term { work: Work::Width(&*widths, index), request, times: 1 }, goal)?;
        }
        return Ok(widths.copies());
    }
    let Some(task) = model.task(request)? else { return Ok(1) };
    goal.most_bits = task.most_bits();
    let mut order = 1;
    if let Some(symmetries) = task.symmetries()? {
        order = symmetries.order();
        allow_division(goal, order)?;
        symmetries.for_each_class(&mut |task, times| {
            each(Term { work: Work::Task(task, None), request, times }, goal)
        })?;
    }
    each(Term { work: Work::Task(&*task, Some(model)), request, times: 1 }, goal)?;
    Ok(order)
}

/// A sum that is to be divided is needed modulo that many times more, or else exactly.
pub(super) fn allow_division(goal: &mut Goal, divisor: u64) -> Result<()> {
    let modulus = goal.modulus.and_then(|modulus| modulus.get().checked_mul(divisor));
    goal.modulus = modulus.map(Modulus::new).transpose()?;
    Ok(())
}

impl<'a> Term<'a> {
    /// The one task of a question that is no count.
    pub(super) fn whole(task: &'a dyn Task, request: &'a Request) -> Self {
        Self { work: Work::Task(task, None), request, times: 1 }
    }

    pub(super) fn is_exact(&self) -> bool {
        self.request.modulus.is_none() && !self.request.measure.is_rounded()
    }

    /// As [`Task::width`].
    pub(super) fn width(&self) -> Result<Option<u32>> {
        if let Work::Task(task, _) = self.work { task.width() } else { Ok(None) }
    }

    /// Gives `each` the jobs whose answers multiply to this term's, while it returns true. They are
    /// chosen for the budget of `counting`.
    pub(super) fn for_each_job(
        &self,
        (room, counting): (Room, &Control),
        goal: &mut Goal,
        each: &mut dyn FnMut(Job, &mut Goal) -> Result<bool>,
    ) -> Result<()> {
        let request = self.request;
        goal.checkpoint.iter_mut().for_each(Checkpoint::begin_job);
        let (task, model) = match self.work {
            Work::Task(task, model) => (task, model),
            Work::Width(widths, index) => {
                let sparse = widths.sparse(index, request)?;
                return each(Job::Sparse(SparseSweep::without_choices(sparse)), goal).map(drop);
            }
        };
        let job = match choose(task, model, request, Means { goal, room, control: counting })? {
            Route::Determinant(determinant) => Job::Shortcut(Method::Determinant, determinant),
            Route::Search(search) => Job::Shortcut(Method::Search, search),
            Route::Sparse(sweep) => Job::Sparse(sweep),
            Route::Replay(transfer, index) => Job::Replay(transfer, index),
            Route::Jump(transfer, index) => Job::Jump(transfer, index),
            Route::Described(trellises) => {
                for trellis in trellises {
                    if !each(Job::Sweep(trellis), goal)? {
                        break;
                    }
                }
                return Ok(());
            }
            Route::Sweep => {
                return factors(task, request, &mut |problem| {
                    let trellis =
                        Trellis::across(problem, &request.measure, room, &request.control);
                    each(Job::Sweep(trellis.map_err(advise)?), goal)
                });
            }
        };
        each(job, goal).map(drop)
    }
}
