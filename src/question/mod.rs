//! Every question, written once for all problems.
//!
//! A problem is a [`model::Model`]. A [`Question`] adds what is asked of it, [`method::choose`]
//! picks the way, and the other files each give one kind of answer.

mod along;
mod count;
mod first;
mod marginals;
mod method;
mod model;
mod solutions;
mod table;

use std::path::PathBuf;
use std::sync::Arc;

use dashu_int::IBig;
use indexmap::IndexSet;

use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::hint::{Hint, hint};
use crate::frontier::{Extreme, Measure, Scratch};
use crate::number::{Count, Modulus};
use crate::recurrence::Rational;
pub(crate) use along::{Along, LONGEST_STEP};
pub use count::Estimate;
pub use marginals::Marginals;
pub use method::Method;
pub(crate) use model::{
    Choice, Draw, Finder, Model, Need, Request, Search, Shortcut, Spelling, Symmetries, Task, Visit,
};
#[cfg(feature = "cli")]
pub(crate) use table::Derived;

/// What every problem on a board answers. The methods here are the plainest questions, and
/// [`Problem::ask`] leads to the rest.
pub trait Problem {
    /// The question "how many?", which can then be refined.
    fn ask(&self) -> Question;

    /// The exact number of solutions.
    fn count(&self, control: &Control) -> Result<Count> {
        Ok(self.ask().count(control)?.numerator())
    }

    /// The number modulo any `modulus` from 1 up.
    fn count_modulo(&self, modulus: u64, control: &Control) -> Result<u64> {
        let residue = self.ask().modulo(modulus).count(control)?.numerator();
        Ok(residue.to_u64().expect("a residue is below its modulus"))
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
/// assert_eq!(error.to_string(), "--list and --mod do not go together");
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
    model: Arc<dyn Model>,
    modulus: Option<u64>,
    weights: Vec<(String, Rational)>,
    optimum: Option<(String, Extreme)>,
    by: Vec<String>,
    method: Option<Method>,
    checkpoint: Option<PathBuf>,
    scratch: Option<PathBuf>,
}

/// Something that a question may have been given.
#[derive(Clone, Copy)]
enum Setting {
    Modulus,
    Weights,
    Optimum,
    By,
    Checkpoint,
    Scratch,
    Classes,
}

impl Question {
    pub(crate) fn new(model: impl Model + 'static) -> Self {
        Self {
            model: Arc::new(model),
            modulus: None,
            weights: Vec::new(),
            optimum: None,
            by: Vec::new(),
            method: None,
            checkpoint: None,
            scratch: None,
        }
    }

    /// Reduces every count by any `modulus` from 1 up.
    pub fn modulo(self, modulus: u64) -> Self {
        Self { modulus: Some(modulus), ..self }
    }

    /// Counts each solution as `weight`, a whole number of either sign, to the power of its
    /// `statistic`. Several weights multiply.
    pub fn weight(mut self, statistic: &str, weight: impl Into<Rational>) -> Self {
        self.weights.push((statistic.into(), weight.into()));
        self
    }

    /// Keeps only the solutions with the least of this statistic.
    pub fn fewest(self, statistic: &str) -> Self {
        Self { optimum: Some((statistic.into(), Extreme::Fewest)), ..self }
    }

    /// Keeps only the solutions with the most of this statistic.
    pub fn most(self, statistic: &str) -> Self {
        Self { optimum: Some((statistic.into(), Extreme::Most)), ..self }
    }

    /// Makes [`Question::distribution`] count apart for each value of this statistic too.
    pub fn by(mut self, statistic: &str) -> Self {
        self.by.push(statistic.into());
        self
    }

    /// Answers by this method, or fails if it does not apply.
    pub fn method(self, method: Method) -> Self {
        Self { method: Some(method), ..self }
    }

    /// Makes counts save their work to this file at intervals and when cancelled, and resume from
    /// it.
    pub fn checkpoint(self, path: impl Into<PathBuf>) -> Self {
        Self { checkpoint: Some(path.into()), ..self }
    }

    /// Lets counts keep in this folder the states that the memory budget cannot hold. The files have
    /// no names, and are gone when the process is.
    pub fn scratch(self, folder: impl Into<PathBuf>) -> Self {
        Self { scratch: Some(folder.into()), ..self }
    }

    /// The option that gave this setting, as a template.
    fn option(&self, setting: Setting) -> Option<&'static str> {
        match setting {
            Setting::Modulus => self.modulus.map(|_| "{mod}"),
            Setting::Weights => self.weights.first().map(|_| "{weights}"),
            Setting::Optimum => self.optimum.as_ref().map(|(_, extreme)| match extreme {
                Extreme::Fewest => "{fewest}",
                Extreme::Most => "{most}",
            }),
            Setting::By => self.by.first().map(|_| "{by}"),
            Setting::Checkpoint => self.checkpoint.as_ref().map(|_| "{checkpoint}"),
            Setting::Scratch => self.scratch.as_ref().map(|_| "{scratch}"),
            Setting::Classes => self.model.classes(),
        }
    }

    /// Fails if there is any of these settings, which have no meaning for the `answer`.
    fn refuse(&self, answer: &'static str, settings: &[Setting]) -> Result<()> {
        let option = settings.iter().find_map(|&setting| self.option(setting));
        option.map_or(Ok(()), |option| Err(clash(answer, option)))
    }

    pub(crate) fn request(&self, need: Need, control: &Control) -> Result<Request> {
        self.model.board().check()?;
        if !matches!(need, Need::Count | Need::Marginals) {
            self.model.board().require_printable()?;
        }
        if let Some(method) =
            self.method.filter(|&method| method != Method::Sweep && self.scratch.is_some())
        {
            return Err(clash("{scratch}", hint!("{method=}", method)));
        }
        let mut statistics = IndexSet::new();
        let mut index = |name: &String| statistics.insert_full(name.trim().to_owned()).0;
        let by = self.by.iter().map(&mut index).collect();
        let optimum = self.optimum.as_ref().map(|(name, extreme)| (index(name), *extreme));
        let weight = |(name, weight): &(String, Rational)| {
            let whole: Option<IBig> = weight.clone().into_integer();
            Ok((
                index(name),
                whole.ok_or_else(|| {
                    Error::input(format!("the weight {weight} is not a whole number"))
                })?,
            ))
        };
        let weights = self.weights.iter().map(weight).collect::<Result<_>>()?;
        Ok(Request {
            need,
            statistics: statistics.into_iter().collect(),
            measure: Measure { weights, optimum, by },
            modulus: self.modulus.map(Modulus::new).transpose()?,
            method: self.method,
            scratch: self.scratch.as_deref().map(Scratch::new).transpose()?,
            control: control.clone(),
        })
    }
}

/// Adds what to try when a sweep's states do not fit.
fn advise(error: Error) -> Error {
    error.hint_if(ErrorKind::Limit, "try a narrower board, a simpler problem, or more {memory}")
}

/// The error for two things that cannot be asked together. Both are templates, as in `"{mod}"`.
pub(crate) fn clash(one: impl Into<Hint>, other: impl Into<Hint>) -> Error {
    let mut message = one.into();
    message.push(" and ");
    message.push(other);
    message.push(" do not go together");
    Error::with_options(ErrorKind::Input, message)
}
