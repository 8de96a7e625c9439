//! Choosing between the sweep's two backends.
//!
//! The diagrams win where nearly every state is alive, so they lose only to a question that prunes.
//! Then the two compete as a search does: while the diagrams are being described, the sparse backend
//! gets a share of their projected time for an estimate.

use std::sync::Arc;

use super::method::{Means, Route, describe, most_seconds};
use super::model::{Choice, Mark, Need, Request, Search, Task, WholeSpelling};
use super::{advise, clash, within_limits};
use crate::base::error::{ErrorKind, Result};
use crate::frontier::{Goal, Label, Packed, Run, Sparse, Trellis, WholeStates};

/// Diagrams that take less than this are not worth a contest.
const LEAST_CONTESTED_SECONDS: f64 = 0.05;

/// An estimate takes this share of the time that it has to beat, and is not made again until that
/// has grown by the inverse.
const ESTIMATE_SHARE: f64 = 0.125;

/// The time for an estimate that has nothing to beat.
const ESTIMATE_SECONDS: f64 = 1.0;

/// Packed levels take far longer for a state than the estimate allows, so they must win by this much.
const PACKED_MARGIN: f64 = 64.0;

/// A sweep on the sparse backend, and the meaning of its labels.
pub(super) struct SparseSweep {
    pub(super) sparse: Sparse,
    pub(super) choices: Box<dyn Fn(usize, Label) -> Vec<Choice>>,
    pub(super) marks: Box<dyn Fn(usize, Label) -> Vec<Mark>>,
}

impl SparseSweep {
    pub(super) fn new(spelling: Arc<dyn WholeSpelling>, request: &Request) -> Result<Self> {
        let (sparse, marked) = (sparse(spelling.clone(), request)?, spelling.clone());
        Ok(Self {
            sparse,
            choices: Box::new(move |position, label| spelling.choices(position, label)),
            marks: Box::new(move |position, label| marked.marks(position, label)),
        })
    }

    /// For a count whose runs are never read as solutions.
    pub(super) fn without_choices(sparse: Sparse) -> Self {
        Self { sparse, choices: Box::new(|_, _| Vec::new()), marks: Box::new(|_, _| Vec::new()) }
    }

    /// By the task's own whole states if it has any.
    fn of(task: &dyn Task, request: &Request) -> Result<Self> {
        match task.whole_spelling()? {
            Some(spelling) => Self::new(spelling, request),
            None => Self::new(Arc::new(Packed::new(task.spelling()?, &request.control)?), request),
        }
    }
}

fn sparse(rules: Arc<dyn WholeStates>, request: &Request) -> Result<Sparse> {
    let new = if request.need == Need::Count { Sparse::for_totals } else { Sparse::for_solutions };
    new(rules, &request.measure, &request.control)
}

/// The sparse sweep, if nothing else can do the job, or a checkpoint holds some of it.
pub(super) fn without_choice(
    task: &dyn Task,
    request: &Request,
    goal: &Goal,
) -> Result<Option<SparseSweep>> {
    let is_saved = goal.checkpoint.as_ref().is_some_and(|checkpoint| checkpoint.holds_layers());
    if !is_saved && task.has_diagrams()? && !request.control.tuning.is_always_sparse {
        return Ok(None);
    }
    if request.scratch.is_some() {
        return Err(clash("{scratch}", "states that have no diagram").hint("they stay in memory"));
    }
    SparseSweep::of(task, request).map(Some).map_err(advise)
}

/// The diagrams, unless the question prunes and the sparse backend is expected to be quicker.
pub(super) fn contest<'a>(task: &dyn Task, request: &Request, means: Means) -> Result<Route<'a>> {
    let is_saved =
        means.goal.checkpoint.as_ref().is_some_and(|saved| saved.saved_method().is_some());
    if !may_contest(request) || is_saved {
        return Ok(Route::Sweep);
    }
    let mut rival = Rival { task, request, sweep: None, tried: 0.0, seconds: f64::INFINITY };
    let described = describe(task, request, means, &mut |seconds| rival.beats(seconds));
    let is_beaten = match &described {
        Ok(trellises) => {
            let is_slow =
                trellises.iter().flatten().map(most_seconds).sum::<f64>() > LEAST_CONTESTED_SECONDS;
            is_slow
                && rival.spell()?.is_some()
                && rival.beats(seconds(trellises, request, means))?
        }
        // Under a ceiling, the task's own bounds can leave few states of any number.
        Err(error) => {
            error.kind() == ErrorKind::Limit
                && (rival.seconds.is_finite() || request.measure.has_ceiling())
        }
    };
    let has_lost = described.is_ok() && matches!(rival.sweep, Some(Some(_)));
    match (if is_beaten { rival.spell()?.take() } else { None }, described.map_err(advise)) {
        (Some(sweep), _) => Ok(Route::Sparse(sweep)),
        (None, described) if has_lost => described.map(Route::Described),
        (None, described) => last_resort(described, task, request, means),
    }
}

/// Under conditions either backend can win, or else a `search` does, and this is `None`.
pub(super) fn under_conditions<'a>(
    task: &dyn Task,
    search: Option<&dyn Search>,
    request: &Request,
    means: Means,
) -> Result<Option<Route<'a>>> {
    let searches = |seconds| search.map_or(Ok(false), |search| search.beats(seconds));
    let mut rival = Rival { task, request, sweep: None, tried: 0.0, seconds: f64::INFINITY };
    let (mut left, mut trellises) = (f64::INFINITY, None);
    if !rival.beats(2.0 * LEAST_CONTESTED_SECONDS)? {
        let is_beaten = &mut |seconds| Ok(searches(seconds)? || rival.beats(seconds)?);
        trellises = within_limits(describe(task, request, means, is_beaten))?;
        left = trellises.as_deref().map_or(left, |trellises| seconds(trellises, request, means));
        rival.beats(left.min(ESTIMATE_SECONDS / ESTIMATE_SHARE))?;
    }
    if searches(left.min(rival.seconds))? {
        return Ok(None);
    }
    Ok(Some(match trellises.filter(|_| left <= rival.seconds) {
        Some(trellises) => Route::Described(trellises),
        None => Route::Sparse(SparseSweep::of(task, request).map_err(advise)?),
    }))
}

/// The diagrams as they were described. If they are past a limit or very slow, any problem gets a try
/// on the sparse backend, which is taken if its states are expected to fit.
pub(super) fn last_resort<'a>(
    described: Result<Vec<Option<Trellis>>>,
    task: &dyn Task,
    request: &Request,
    means: Means,
) -> Result<Route<'a>> {
    let to_beat = match &described {
        _ if !may_contest(request) => 0.0,
        // Within ranges alone, the diagrams drop all that packed states would.
        Ok(trellises) if request.measure.optimum.is_some() => {
            trellises.iter().flatten().map(most_seconds).sum::<f64>() / PACKED_MARGIN
        }
        Err(error) if error.kind() == ErrorKind::Limit => f64::INFINITY,
        _ => 0.0,
    };
    if to_beat > LEAST_CONTESTED_SECONDS {
        let fitting = SparseSweep::of(task, request).and_then(|sweep| {
            let cost =
                sweep.sparse.sound_cost(request.modulus, to_beat.min(ESTIMATE_SECONDS), to_beat)?;
            Ok(cost.filter(|cost| cost.bytes <= means.control.free_memory() as f64).map(|_| sweep))
        });
        if let Some(sweep) = within_limits(fitting)?.flatten() {
            return Ok(Route::Sparse(sweep));
        }
    }
    described.map(Route::Described)
}

fn may_contest(request: &Request) -> bool {
    request.measure.prunes() && request.scratch.is_none()
}

/// The time that is left for the diagrams, on one thread.
fn seconds(trellises: &[Option<Trellis>], request: &Request, means: Means) -> f64 {
    let Request { need, measure, control, .. } = request;
    let seconds = |trellis: &Trellis| match (need, most_seconds(trellis)) {
        (Need::List | Need::First, _) if measure.optimum.is_none() => 0.0,
        // The backends can list in different orders, so only for a count may the means decide.
        (Need::Count, at_most) if at_most > LEAST_CONTESTED_SECONDS => {
            let cost = trellis.cost((Run::Total, 0), means.goal, means.control, control);
            cost.map_or(at_most, |cost| cost.seconds * control.thread_count() as f64)
        }
        (_, at_most) => at_most,
    };
    trellises.iter().flatten().map(seconds).sum()
}

/// The task's own whole states, which are spelt only once they are needed.
struct Rival<'a> {
    task: &'a dyn Task,
    request: &'a Request,
    sweep: Option<Option<SparseSweep>>,
    /// The time that the last estimate had to beat, and the sweep's own once that is known.
    tried: f64,
    seconds: f64,
}

impl Rival<'_> {
    /// `None` if the task has none, or they are past a limit.
    fn spell(&mut self) -> Result<&mut Option<SparseSweep>> {
        if self.sweep.is_none() {
            let spelling = within_limits(self.task.whole_spelling())?.flatten();
            let sweep =
                spelling.map(|spelling| SparseSweep::new(spelling, self.request)).transpose();
            self.sweep = Some(within_limits(sweep)?.flatten());
        }
        Ok(self.sweep.get_or_insert_default())
    }

    fn beats(&mut self, seconds: f64) -> Result<bool> {
        if self.seconds >= seconds
            && seconds > LEAST_CONTESTED_SECONDS.max(self.tried / ESTIMATE_SHARE)
        {
            let (modulus, budget) = (self.request.modulus, seconds * ESTIMATE_SHARE);
            let cost = self
                .spell()?
                .as_ref()
                .map(|sweep| sweep.sparse.sound_cost(modulus, budget, f64::INFINITY));
            let cost = within_limits(cost.transpose())?.flatten().flatten();
            (self.tried, self.seconds) = (seconds, cost.map_or(f64::INFINITY, |cost| cost.seconds));
        }
        Ok(self.seconds < seconds)
    }
}
