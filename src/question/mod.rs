//! Every question, written once for all problems.
//!
//! A problem is a [`model::Model`]. A [`Question`] adds what is asked of it, [`method::choose`]
//! picks the way, and the other files each give one kind of answer.

mod along;
mod answer;
mod backend;
mod clashes;
mod complement;
mod conditions;
mod count;
mod estimate;
mod first;
mod import;
mod jobs;
mod marginals;
mod method;
mod model;
mod options;
mod output;
mod plane;
mod saved;
mod solutions;
mod strip;
mod table;
mod weights;
mod within;

#[cfg(test)]
mod tests;

use std::ops::RangeBounds;
use std::path::PathBuf;
use std::sync::Arc;

use indexmap::IndexSet;
use serde::Serialize;
use serde_json::Value;

use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::stated::stated;
use crate::frontier::{COST, Economies, Extreme, MODULUS_BITS, Measure, Precision, Scratch};
use crate::grid::Family;
use crate::grid::drawing::clues;
use crate::number::{Count, Modulus, Weight};
use crate::solution::{Clue, Solution, Sort};
use along::Along;
pub use answer::{Answer, Line};
pub(crate) use clashes::{Facts, clash};
pub use conditions::Condition;
pub(crate) use conditions::{
    ConditionOptions, Puzzle, on_cells, on_edges, split_outside_quotes, unknown_kind,
};
pub use estimate::{Estimate, Guess};
pub use marginals::Marginals;
pub use method::Method;
pub(crate) use model::{
    Choice, Determinant, Draw, Finder, Labels, Mark, Model, Need, Request, Search, Shortcut,
    Spelling, Symmetries, Task, Visit, WholeSpelling,
};
pub(crate) use options::{Ask, Settings, Span};
pub(crate) use plane::Widths;
pub use strip::{Derived, Growth};
use within::Within;

/// For one solution at a time: its parts, and the map by which it is printed.
const BYTES_PER_SOLUTION_CELL: u64 = 160;

/// Under larger costs, most values between the least and the most may never occur.
const LARGEST_DENSE_COST: u64 = 32;

/// What every problem on a board answers. The methods here are the plainest questions, and
/// [`Problem::ask`] leads to the rest.
pub trait Problem {
    /// The question "how many?", which can then be refined.
    fn ask(&self) -> Question;

    /// The exact number of solutions.
    fn count(&self, control: &Control) -> Result<Count> {
        let count = self.ask().count(control)?.to_count();
        count.ok_or_else(|| Error::input("a probability is no count; ask().count() gives it"))
    }

    /// The number modulo any `modulus` from 1 up.
    fn count_modulo(&self, modulus: u64, control: &Control) -> Result<u64> {
        let residue = self.ask().modulo(modulus).count(control)?;
        Ok(residue.to_u64().expect("a residue is below its modulus"))
    }

    /// Gives `each` every solution in a fixed order, for as long as it returns true.
    ///
    /// ```
    /// use gridcount::{Board, Control, Pieces, Problem, Tilings};
    ///
    /// let mut grids = Vec::new();
    /// Tilings::new(Board::rectangle(2, 2), Pieces::parse("domino")?).list(&Control::new(), |tiling| {
    ///     grids.push(tiling.to_string());
    ///     true
    /// })?;
    /// assert_eq!(grids, ["AA\nBB", "AB\nAB"]);
    /// # Ok::<(), gridcount::Error>(())
    /// ```
    fn list(&self, control: &Control, each: impl FnMut(Solution) -> bool) -> Result<()>
    where
        Self: Sized,
    {
        self.ask().list(control, each)
    }
}

/// A problem, and what is asked of it.
///
/// ```
/// use gridcount::{Board, Control, Method, Pieces, Problem, Tilings};
///
/// let control = Control::new();
/// let dominoes = Tilings::new(Board::rectangle(8, 8), Pieces::parse("domino")?);
/// assert_eq!(dominoes.ask().method(Method::Determinant).count(&control)?, 12_988_816.into());
/// assert_eq!(dominoes.ask().estimate(&control)?.method, Method::Sweep);
///
/// let error = dominoes.ask().modulo(7).list(&control, |_| true).unwrap_err();
/// assert_eq!(error.to_string(), "list() and modulo() do not go together");
/// # Ok::<(), gridcount::Error>(())
/// ```
///
/// # Errors
///
/// Every answer fails with [`ErrorKind::Input`] where the problem makes no sense or a setting has no
/// meaning for it, and with [`ErrorKind::Limit`] where the work cannot fit. No setting is ignored.
#[derive(Clone, Debug)]
#[must_use]
pub struct Question {
    pub(crate) model: Arc<dyn Model>,
    /// The problem's name in a statement, and its options there.
    problem: &'static str,
    pub(crate) options: Value,
    /// The boards that the model's own stands for, if its size had a variable.
    family: Option<Family>,
    pub(crate) settings: Settings,
    /// What its solutions show of the puzzle.
    clues: Arc<[Clue]>,
}

impl Question {
    pub(crate) fn new(
        problem: &'static str,
        options: impl Serialize,
        model: impl Model + 'static,
    ) -> Self {
        let (model, options) = (Arc::new(model), stated(options));
        Self {
            model,
            problem,
            options,
            family: None,
            settings: Settings::default(),
            clues: Arc::default(),
        }
    }

    /// Its solutions show these marks too.
    pub(crate) fn marked(self, marks: &[clues::Mark], sort: Sort) -> Self {
        let clues =
            marks.iter().map(|mark| Clue { text: mark.text.clone(), cell: mark.cell, sort });
        Self { clues: self.clues.iter().cloned().chain(clues).collect(), ..self }
    }

    /// As [`Task::solution`], with the clues.
    fn solution(&self, task: &dyn Task, choices: &[Choice]) -> Option<Solution> {
        Some(Solution { clues: self.clues.clone(), ..task.solution(choices)? })
    }

    /// Without a `family` it keeps its own.
    pub(crate) fn stated_with(self, family: Option<Family>, settings: Settings) -> Self {
        Self { family: family.or(self.family), settings, ..self }
    }

    /// Reduces every count by any `modulus` from 1 up.
    pub fn modulo(mut self, modulus: u64) -> Self {
        self.settings.modulus = Some(modulus);
        self
    }

    /// Counts each solution as `weight` to the power of its `statistic`. Several weights multiply.
    pub fn weight(mut self, statistic: &str, weight: impl Into<Weight>) -> Self {
        self.settings.weights.push((statistic.into(), weight.into()));
        self
    }

    /// Makes every count a decimal of twelve digits, which takes less time and memory.
    pub fn approximate(mut self) -> Self {
        self.settings.approximate = true;
        self
    }

    /// Keeps only the solutions whose `statistic` lies in this range. Several ranges must all hold, and
    /// an optimum is that of the solutions within them.
    ///
    /// ```
    /// use gridcount::connected::Cycles;
    /// use gridcount::{Board, Control, Problem};
    ///
    /// let short = Cycles::new(Board::rectangle(3, 3)).ask().within("length", ..=6);
    /// assert_eq!(short.count(&Control::new())?, 8.into());
    /// # Ok::<(), gridcount::Error>(())
    /// ```
    pub fn within(mut self, statistic: &str, range: impl RangeBounds<i64>) -> Self {
        self.settings.within.push(Within::new(statistic, range));
        self
    }

    /// Keeps only the solutions with the least of this statistic.
    pub fn fewest(mut self, statistic: &str) -> Self {
        self.settings.fewest = Some(statistic.into());
        self
    }

    /// Keeps only the solutions with the most of this statistic.
    pub fn most(mut self, statistic: &str) -> Self {
        self.settings.most = Some(statistic.into());
        self
    }

    /// Makes [`Question::distribution`] count apart for each value of this statistic too.
    pub fn by(mut self, statistic: &str) -> Self {
        self.settings.by.push(statistic.into());
        self
    }

    /// Answers by this method, or fails if it does not apply.
    pub fn method(mut self, method: Method) -> Self {
        self.settings.method = Some(method);
        self
    }

    /// Makes counts save their work to this file at intervals and when cancelled, and resume from
    /// it.
    pub fn checkpoint(mut self, path: impl Into<PathBuf>) -> Self {
        self.settings.checkpoint = Some(path.into());
        self
    }

    /// Lets counts keep in this folder the states that the memory budget cannot hold. The files have
    /// no names, and are gone when the process is.
    pub fn scratch(mut self, folder: impl Into<PathBuf>) -> Self {
        self.settings.scratch = Some(folder.into());
        self
    }

    /// The board that the problem is stated on.
    pub fn board(&self) -> &crate::Board {
        self.model.board()
    }

    fn optimum(&self) -> Option<(Extreme, &String)> {
        let fewest = self.settings.fewest.as_ref().map(|name| (Extreme::Fewest, name));
        fewest.or(self.settings.most.as_ref().map(|name| (Extreme::Most, name)))
    }

    /// Its own and its problem's.
    fn statistic_weights(&self) -> impl Iterator<Item = &(String, Weight)> {
        self.settings.weights.iter().chain(self.model.weights())
    }

    fn all_weights(&self) -> impl Iterator<Item = &Weight> {
        self.statistic_weights().map(|(_, weight)| weight).chain(self.local_weights())
    }

    /// What holds of this question where its problem is `model`.
    fn facts(&self, model: &dyn Model) -> Facts {
        let is_negative = self.all_weights().any(|weight| weight.value.is_negative());
        Facts::default()
            .with([self.problem].into_iter().chain(model.facts()))
            .with(is_negative.then_some("negative {weights}"))
            .with(self.all_weights().any(Weight::is_decimal).then_some(clashes::DECIMAL))
            .with_options(&self.options)
            .with_options(&stated(&self.settings))
            .with_board(model.board())
            .with_variable(self.family.is_some())
    }

    /// Refuses what does not combine with the `answer`, or with the rest of the question.
    pub(crate) fn check(&self, answer: &'static str) -> Result<()> {
        self.model.board().check()?;
        self.facts(&*self.model).with([answer]).refuse_clashes()
    }

    /// The last statistic to count by, if polynomials suit it. They cannot be saved, or wait on disk.
    fn degree(&self, measure: &Measure) -> Option<usize> {
        let (Settings { modulus, checkpoint, scratch, .. }, (&last, others)) =
            (&self.settings, measure.by.split_last()?);
        let suits = !measure.is_rounded()
            && measure.optimum.is_none()
            && !others.contains(&last)
            && measure.within.iter().all(|range| range.0 != last)
            && (last != COST || self.largest_cost() <= Some(LARGEST_DENSE_COST))
            && modulus.is_none_or(|modulus| modulus >> MODULUS_BITS == 0)
            && checkpoint.is_none()
            && scratch.is_none();
        suits.then_some(last)
    }

    /// `answer` is the fact that says what is asked for, such as `{list}`.
    pub(crate) fn request(
        &self,
        need: Need,
        answer: &'static str,
        control: &Control,
    ) -> Result<Request> {
        self.check(answer)?;
        let mut room = control.reserve(0, "a solution")?;
        if !matches!(need, Need::Count | Need::Marginals) {
            self.board().require_printable()?;
            room.resize(self.board().cells_to_list() * BYTES_PER_SOLUTION_CELL)?;
        }
        let (settings, mut statistics) = (&self.settings, IndexSet::new());
        let mut index =
            |name: &String| match self.has_costs() && name.trim().eq_ignore_ascii_case("cost") {
                true => COST,
                false => statistics.insert_full(name.trim().to_owned()).0,
            };
        let by = Vec::from_iter(settings.by.iter().map(&mut index));
        let optimum = self.optimum().map(|(extreme, name)| (index(name), extreme));
        let weights =
            self.statistic_weights().map(|(name, weight)| (index(name), weight.value.clone()));
        let (of_cost, weights): (Vec<_>, _) =
            weights.partition(|&(statistic, _)| statistic == COST);
        // A file of the path-counting contest has a range of its own.
        let longest =
            self.board().contest().longest.map(|edges| i64::try_from(edges).unwrap_or(i64::MAX));
        let longest = longest.map(|edges| Within::new("length", ..=edges));
        let range = |within: &Within| Ok((index(&within.statistic), within.values()?));
        let within = settings.within.iter().chain(&longest).map(range).collect::<Result<_>>()?;
        let cost_weights = Vec::from_iter(of_cost.into_iter().map(|(_, weight)| weight));
        let is_decimal = settings.approximate || self.all_weights().any(Weight::is_decimal);
        let mut local =
            self.local_weights().map(|weight| &weight.value).chain(&cost_weights).peekable();
        let mut measure = Measure {
            weights,
            has_local_weights: local.peek().is_some(),
            has_negative_local_weight: local.any(|weight| weight.is_negative()),
            precision: Precision::Exact,
            within,
            optimum,
            by,
            degree: None,
        };
        if is_decimal && !measure.has_negative_weight() {
            measure.precision = Precision::Quick;
        }
        measure.degree = self.degree(&measure);
        let request = Request {
            need,
            statistics: statistics.into_iter().collect(),
            measure,
            cost_weights,
            is_decimal,
            modulus: settings.modulus.map(Modulus::new).transpose()?,
            method: settings.method,
            scratch: settings.scratch.as_deref().map(Scratch::new).transpose()?,
            economies: Economies::default(),
            is_term: false,
            names_items: self.names_items(),
            _room: Arc::new(room),
            control: control.clone(),
        };
        request.checked(self)
    }
}

/// `None` where one way is past a limit, which leaves the work to the next.
fn within_limits<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(error) if error.kind() == ErrorKind::Limit => Ok(None),
        outcome => outcome.map(Some),
    }
}

/// Adds what to try when a sweep's states do not fit.
fn advise(error: Error) -> Error {
    error.hint_if(ErrorKind::Limit, "try a narrower board, a simpler problem, or more {memory}")
}
