//! Choosing how to answer. The choice changes the time, and never a count.
//!
//! What a sweep costs is known only once its states are described, and that can take longer than a
//! search. So the two compete: describing stops as soon as its own projected time is beaten, and if
//! it ends, the estimates of both decide.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::backend::{self, SparseSweep};
use super::model::{Determinant, Model, Need, Request, Search, Task};
use super::{advise, clash};
use crate::base::control::Control;
use crate::base::costs;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::hint::hint;
use crate::base::stated::json_as_text;
use crate::frontier::{
    self, Goal, Lengths, Measure, Room, Rows, Run, SavedMethod, Transfer, Trellis,
};

/// A strip is at least this many times as long as wide.
pub(super) const STRIP_ASPECT: u64 = 4;

/// Each value up to the limit of a range is another copy of a strip's states.
pub(super) const HIGHEST_STRIP_LIMIT: i64 = 1000;

/// A sweep seldom needs more room for a state.
const MOST_BYTES_PER_STATE: u64 = 128;

/// Where the search is the usual method, states that take longer than this to describe will not fit.
const MOST_DESCRIBING_SECONDS: f64 = 60.0;

/// A way to answer.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub enum Method {
    /// Cell by cell, with one count for each state of the frontier. It applies to everything.
    Sweep,
    /// Depth first, visiting every solution. It suits puzzles with many different pieces, or with long conditions.
    Search,
    /// By linear algebra, in polynomial time, for dominoes and spanning trees.
    Determinant,
    /// By the recurrence of a full board's rows, in time that follows the logarithm of its length.
    Recurrence,
}

pub(super) enum Route<'a> {
    Determinant(Box<dyn Determinant + 'a>),
    Search(Box<dyn Search + 'a>),
    /// This term of a strip, one row after another.
    Replay(Transfer, u64),
    /// The same, by the recurrence.
    Jump(Transfer, u64),
    /// A sweep whose states the choice has described, for each factor until one has no solution.
    Described(Vec<Option<Trellis>>),
    Sweep,
    Sparse(SparseSweep),
}

/// What the work will have to go by.
#[derive(Clone, Copy)]
pub(super) struct Means<'a> {
    pub(super) goal: &'a Goal,
    /// Whether counts will be kept.
    pub(super) room: Room,
    /// For an estimate this is not the request's.
    pub(super) control: &'a Control,
}

/// The first route that applies, and is either asked for or expected to be the quickest. `model` is
/// the problem of which `task` is the whole.
pub(super) fn choose<'a>(
    task: &'a dyn Task,
    model: Option<&dyn Model>,
    request: &Request,
    means: Means,
) -> Result<Route<'a>> {
    let may_take = |method| request.method.is_none_or(|wanted| wanted == method);
    let is_wanted = |method| request.method == Some(method);

    if may_take(Method::Determinant)
        && let Some(determinant) = task.determinant()?
        && (is_wanted(Method::Determinant) || determinant.is_quicker())
    {
        return Ok(Route::Determinant(determinant));
    }
    if (may_take(Method::Sweep) || may_take(Method::Recurrence))
        && let Some(model) = model
        && let Some((transfer, index)) = as_strip(model, request, means.room)?
    {
        let jumps = is_wanted(Method::Recurrence)
            || (may_take(Method::Recurrence) && transfer.is_far(index, means.goal.modulus));
        return Ok(if jumps {
            Route::Jump(transfer, index)
        } else {
            Route::Replay(transfer, index)
        });
    }
    let saved = means.goal.checkpoint.as_ref().and_then(|checkpoint| checkpoint.saved_method());
    let is_open = task.keeps_tallies()
        && saved.is_none()
        && request.scratch.is_none()
        && !request.control.tuning.is_always_sparse;
    if is_open && may_take(Method::Sweep) {
        let search = if may_take(Method::Search) { task.search()? } else { None };
        let swept = match search.as_deref() {
            Some(search) if search.is_quicker() => None,
            search => backend::under_conditions(task, search, request, means)?,
        };
        return Ok(swept.or(search.map(Route::Search)).expect("the search has won"));
    }
    if may_take(Method::Sweep)
        && !matches!(saved, Some(SavedMethod::Search))
        && let Some(sweep) = backend::without_choice(task, request, means.goal)?
    {
        return Ok(Route::Sparse(sweep));
    }
    if may_take(Method::Search)
        && let Some(search) = task.search()?
    {
        // Saved work is resumed by the method that did it.
        let searches = match saved {
            Some(SavedMethod::Search) => true,
            _ if search.is_quicker() => true,
            Some(SavedMethod::Unrecorded) if search.is_usual()? => true,
            Some(_) if is_wanted(Method::Search) => {
                return Err(clash(hint!("{method=search}"), "a {checkpoint} that holds a sweep"));
            }
            Some(_) => false,
            None if is_wanted(Method::Search) => true,
            None => match describe_unless_beaten(task, &*search, request, means) {
                Ok(None) => true,
                described => {
                    return backend::last_resort(
                        described.map(Option::unwrap_or_default),
                        task,
                        request,
                        means,
                    );
                }
            },
        };
        if searches {
            return Ok(Route::Search(search));
        }
    }
    match request.method {
        None | Some(Method::Sweep) => backend::contest(task, request, means),
        Some(method) => Err(does_not_apply(method)),
    }
}

/// The trellis of each factor, or `None` if the search is expected to be quicker, or to finish where
/// they do not fit.
fn describe_unless_beaten(
    task: &dyn Task,
    search: &dyn Search,
    request: &Request,
    means: Means,
) -> Result<Option<Vec<Option<Trellis>>>> {
    let control = &request.control;
    let is_beaten =
        |seconds| Ok(seconds > control.tuning.least_contested_seconds && search.beats(seconds)?);
    let mut gives_up = |seconds| {
        if seconds > MOST_DESCRIBING_SECONDS && search.is_usual()? {
            let cause = "neither the sweep nor the search is expected to finish, though {method} starts either and {first} finds single solutions";
            return Err(Error::with_options(ErrorKind::Limit, cause));
        }
        is_beaten(seconds)
    };
    let trellises = match describe(task, request, means, &mut gives_up) {
        Err(error) if error.kind() == ErrorKind::Limit && search.beats(f64::INFINITY)? => {
            return Ok(None);
        }
        described => described.map_err(advise)?,
    };
    // A listing keeps no counts, so its work is done.
    for trellis in trellises.iter().flatten().filter(|_| request.need != Need::List) {
        let (states, free) = (trellis.most_states(), means.control.free_memory());
        let at_most = match states.saturating_mul(MOST_BYTES_PER_STATE) < free {
            true => most_seconds(trellis),
            false => f64::INFINITY,
        };
        // The closer estimate has a cost of its own.
        if is_beaten(at_most)? {
            let cost = trellis.cost((Run::Total, 0), means.goal, means.control, control).ok();
            let fitting = cost.filter(|cost| cost.bytes <= free as f64);
            let threads = control.thread_count() as f64;
            if is_beaten(fitting.map_or(f64::INFINITY, |cost| cost.seconds * threads))? {
                return Ok(None);
            }
        }
    }
    Ok(Some(trellises))
}

/// The trellis of each factor, until one has no solution. See [`Trellis::unless`].
pub(super) fn describe(
    task: &dyn Task,
    request: &Request,
    means: Means,
    gives_up: &mut dyn FnMut(f64) -> Result<bool>,
) -> Result<Vec<Option<Trellis>>> {
    let (Request { measure, control, .. }, mut trellises) = (request, Vec::new());
    factors(task, request, &mut |problem| {
        let trellis = Trellis::unless(problem, measure, means.room, control, gives_up)?;
        let goes_on = trellis.is_some();
        trellises.push(trellis);
        Ok(goes_on)
    })?;
    Ok(trellises)
}

/// As [`Task::factors`] for a count. Solutions and ranges need the board whole.
pub(super) fn factors(
    task: &dyn Task,
    request: &Request,
    each: &mut dyn FnMut(Arc<dyn frontier::Machine>) -> Result<bool>,
) -> Result<()> {
    match request.need {
        Need::Count if request.measure.within.is_empty() => task.factors(each),
        _ => each(task.spelling()?).map(drop),
    }
}

/// A sweep that fits seldom takes longer.
pub(super) fn most_seconds(trellis: &Trellis) -> f64 {
    trellis.most_states() as f64 * trellis.length(0) as f64 * costs::MOST_SECONDS_PER_STATE
}

pub(super) fn does_not_apply(method: Method) -> Error {
    let scope = match method {
        Method::Sweep => "a sweep",
        Method::Search => {
            "problems with conditions, and counts, lists and uniform samples of tilings of up to about a thousand cells"
        }
        Method::Determinant => {
            "spanning trees, and pieces of two joined cells in any number: their count, and off the torus their samples and marginals"
        }
        Method::Recurrence => {
            "one count of a full board that is long enough for its rows to repeat"
        }
    };
    let message =
        hint!("{method=} does not apply to this problem and question; it is for {}", method, scope);
    Error::with_options(ErrorKind::Input, message)
}

/// Whether its answer is one row, with counters that leave a strip few states.
pub(super) fn suits_a_strip(measure: &Measure) -> bool {
    measure.by.is_empty() && measure.highest_limit() <= HIGHEST_STRIP_LIMIT
}

/// The board as a term of a strip, if it is full and long, and its rows repeat.
fn as_strip(model: &dyn Model, request: &Request, room: Room) -> Result<Option<(Transfer, u64)>> {
    let (board, Request { measure, control, .. }) = (model.board(), request);
    let is_wanted = request.method == Some(Method::Recurrence);
    let mut axes = [0, 1, 2];
    axes.sort_by_key(|&axis| {
        (!is_wanted || (!board.wraps[axis] && (axis < 2 || board.is_solid)), board.size[axis])
    });
    let [_, second, axis] = axes;
    let length = board.size[axis];
    // A counter is one more side, and on a board that is short beside it a range can prune.
    let across = board.size[second].max(measure.highest_limit() as u64);
    let is_long = length >= control.tuning.shortest_strip && length / STRIP_ASPECT >= across;
    let is_one_sum =
        request.need == Need::Count && measure.optimum.is_none() && suits_a_strip(measure);
    let is_straight = !board.wraps[axis] && (axis < 2 || board.is_solid);
    let is_uniform = board.drawn.is_none() && is_straight && !board.size.contains(&0);
    if !((is_long || is_wanted) && is_one_sum && is_uniform) {
        return Ok(None);
    }
    let problem = match model.strip(axis, request) {
        // The rows do not repeat, or a piece is too long for a strip, but a sweep can still cross.
        Err(error) if error.kind() != ErrorKind::Cancelled && board.is_listable() => {
            return Ok(None);
        }
        Err(error) if error.kind() == ErrorKind::Limit => {
            let cells = board.area();
            return Err(
                error.hint(format!("the board has {cells} cells, too many to take one by one"))
            );
        }
        problem => problem?,
    };
    let Some(laps) = length.checked_sub(problem.schedule().rows) else { return Ok(None) };
    let rows = Rows::new(measure.restrict(problem)?, room, control).map_err(advise)?;
    let step = rows.period.max(1);
    let lengths = Lengths { first: length - laps / step * step, step };
    Ok(Some((Transfer::new(rows, lengths, measure, control).map_err(advise)?, laps / step)))
}

impl Method {
    const ALL: [Self; 4] = [Self::Sweep, Self::Search, Self::Determinant, Self::Recurrence];
}

impl fmt::Display for Method {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Sweep => "sweep",
            Self::Search => "search",
            Self::Determinant => "determinant",
            Self::Recurrence => "recurrence",
        })
    }
}

json_as_text!(Method);

impl FromStr for Method {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let is_named = |method: &Self| method.to_string().eq_ignore_ascii_case(name.trim());
        Self::ALL.into_iter().find(is_named).ok_or_else(|| {
            Error::input(format!(
                "a method is sweep, search, determinant or recurrence, not {name:?}"
            ))
        })
    }
}
