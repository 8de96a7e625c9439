//! What an answer will cost, found without giving it.
//!
//! The jobs are prepared just as they would be, on the [clock](crate::base::forecast). Each then costs
//! what that has taken, and what its method says is left.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::Question;
use super::count::goal;
use super::jobs::{Term, for_each_term};
use super::method::Method;
use super::model::{Model, Need, Request};
use super::options::Ask;
use crate::base::control::Control;
use crate::base::costs;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::forecast::{Cost, Doubt, Forecast, Source};
use crate::base::hint::hint;
use crate::base::memory::Bytes;
use crate::frontier::{Goal, Precision, Room, Run};

/// The program itself, with its threads.
const PROGRAM_BYTES: f64 = (11 << 20) as f64;

/// A board has about this many lines of marginals for each cell, and each takes this much.
const PARTS_PER_CELL: f64 = 2.0;
const BYTES_PER_PART: f64 = 250.0;

/// A shorter job needs no range.
const TRIFLING_SECONDS: f64 = 0.01;

/// Lines of a table that cannot add more than this share of the others are left out.
const SLIGHT_SHARE: f64 = 0.2;

/// What an answer is expected to need.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The method that would be used, or the one with the most work if there are several.
    pub method: Method,
    /// The most vertices on the frontier of a sweep, in the order that was found for a graph. A
    /// sweep that follows the rows of a lattice has none.
    pub width: Option<u32>,
    /// The most states alive at once. It is zero for a method that has none, and stops at 2^64−1.
    pub states: u64,
    /// The peak memory of a process that does nothing else.
    pub bytes: u64,
    /// The time, usually to within a factor of two.
    pub seconds: f64,
    /// How far off the figures may be, where the work could not be counted.
    pub guess: Option<Guess>,
}

/// The likely ranges of an [`Estimate`] that rests on a part of the work.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Guess {
    /// `"sample"` or `"extrapolation"`.
    pub basis: &'static str,
    /// The least and the most memory.
    pub bytes: [u64; 2],
    /// The least and the most time.
    pub seconds: [f64; 2],
}

/// An estimate under way.
pub(super) struct Estimator<'a> {
    /// The user's, whose budget decides how the jobs would be done.
    pub(super) counting: &'a Control,
    /// It has the clock, and at least the machine's memory.
    pub(super) control: Control,
    forecast: Arc<Forecast>,
    /// How many jobs the next one stands for, in a table of which only some lines are looked at.
    times: f64,
    total: Cost,
    slowest: Option<(Method, f64)>,
    width: Option<u32>,
}

impl Question {
    /// The method, the states, the memory and the time that counting would take, found without
    /// counting. It describes the states under the machine's memory even where the budget is less.
    pub fn estimate(&self, control: &Control) -> Result<Estimate> {
        self.estimate_of(&Ask::default(), control)
    }

    /// The same for the marginals, the samples or the table that is asked for, if any is.
    pub(super) fn estimate_of(&self, ask: &Ask, control: &Control) -> Result<Estimate> {
        if cfg!(target_family = "wasm") {
            return Err(Error::input("an estimate needs a clock, which WebAssembly lacks"));
        }
        self.check("{estimate}")?;
        let mut estimator = Estimator::new(control);
        let (roomy, cells) = (&estimator.control.clone(), self.board().cells_to_list() as f64);
        if let Some(family) = self.family.as_ref().filter(|_| !ask.spans.is_empty()) {
            self.estimate_table(family, &ask.spans, &mut estimator)?;
        } else if ask.shows_marginals() {
            let question = self.for_marginals(ask.kind_of_marginals());
            let request = question.request(Need::Marginals, "{marginals}", roomy)?;
            estimator.add_whole(&*question.model, &request, Run::Marginals)?;
            estimator.add_result(PARTS_PER_CELL * cells, PARTS_PER_CELL * cells * BYTES_PER_PART);
        } else if let Some(how_many) = ask.sample {
            let request = self.request(Need::Samples, "{sample}", roomy)?;
            let run = Run::Samples(how_many, how_many.div_ceil(self.largest_batch()));
            estimator.add_whole(&*self.model, &request, run)?;
            estimator.add_result(how_many as f64 * cells, 0.0);
        } else {
            estimator.add_count(&*self.model, &self.request(Need::Count, "a count", roomy)?)?;
        }
        Ok(estimator.finish(self.settings.method.unwrap_or(Method::Sweep)))
    }
}

impl<'a> Estimator<'a> {
    fn new(counting: &'a Control) -> Self {
        let (mut control, forecast) = (counting.clone(), Arc::new(Forecast::new()));
        control.budget = control.budget.filter(|&budget| budget > Control::new().free_memory());
        control.forecast = Some(forecast.clone());
        Self {
            counting,
            control,
            forecast,
            times: 1.0,
            total: Cost::default(),
            slowest: None,
            width: None,
        }
    }

    pub(super) fn add_count(&mut self, model: &dyn Model, request: &Request) -> Result<()> {
        if let Some(widths) = model.widths(request)? {
            let cost = widths.cost().times(1.0 / self.counting.gain(usize::MAX));
            return self.add(|| Ok((Method::Sweep, cost)));
        }
        // Decimals with a negative weight usually take these two passes.
        if request.is_decimal && !request.measure.is_rounded() {
            self.add_count(model, &request.with_precision(Precision::Wide))?;
            return self.add_count(model, &request.with_precision(Precision::Quick));
        }
        let each = &mut |term: Term, goal: &mut Goal| self.add_term(&term, Run::Total, goal);
        for_each_term(model, request, &mut goal(request), each).map(drop)
    }

    /// Adds this many lines of a table. The last are the dearest, so the others are looked at ever more
    /// thinly, until two in a row have added next to nothing.
    pub(super) fn add_lines(
        &mut self,
        lines: u64,
        add: &mut dyn FnMut(u64, &mut Self) -> Result<()>,
    ) -> Result<()> {
        let (times, start, mut done, mut slight) = (self.times, self.total.seconds, 0, 0);
        while done < lines && slight < 2 {
            let (before, run) = (self.total.seconds, (done / 2).clamp(1, lines - done));
            self.times = times * run as f64;
            add(lines - 1 - done - run / 2, self)?;
            let (each, all) =
                ((self.total.seconds - before) / run as f64, self.total.seconds - start);
            done += run;
            slight =
                if each * ((lines - done) as f64) < SLIGHT_SHARE * all { slight + 1 } else { 0 };
        }
        self.times = times;
        Ok(())
    }

    fn add_whole(&mut self, model: &dyn Model, request: &Request, run: Run) -> Result<()> {
        let Some(task) = model.task(request)? else { return Ok(()) };
        self.add_term(&Term::whole(&*task, request), run, &mut goal(request))
    }

    fn add_term(&mut self, term: &Term, run: Run, goal: &mut Goal) -> Result<()> {
        let (counting, control) = (self.counting, &self.control.clone());
        // A state holds half of a count that is a third as long as its bound.
        let bits = if term.is_exact() { goal.most_bits / 6 } else { 0 };
        self.forecast.count_bits.store(bits, Ordering::Relaxed);
        let prepared = term.for_each_job((Room::NotNeeded, counting), goal, &mut |job, goal| {
            self.add(|| job.cost(run, goal, counting, control)).map(|()| true)
        });
        if let Err(error) = prepared {
            self.add(|| Err(error))?;
        }
        if self.slowest.is_some_and(|(method, _)| method == Method::Sweep) {
            self.width = term.width()?;
        }
        Ok(())
    }

    /// Adds the job that has just been prepared. If time runs out, what was foreseen stands for the `rest`.
    pub(super) fn add(&mut self, rest: impl FnOnce() -> Result<(Method, Cost)>) -> Result<()> {
        let spent = self.forecast.end_preparations();
        let (method, rest) = match (rest(), self.forecast.take()) {
            (Err(error), Some((source, cost))) if error.kind() == ErrorKind::Cancelled => {
                self.control.proceed()?;
                let cost = Cost { doubt: cost.doubt.or(Doubt::extrapolation(3.0, 3.0)), ..cost };
                let method = match source {
                    Source::Diagrams | Source::PartOfSample | Source::Sample => Method::Sweep,
                    Source::Search => Method::Search,
                    Source::Recurrence => Method::Recurrence,
                };
                (method, cost)
            }
            (outcome, _) => outcome?,
        };
        let cost = spent.then(rest).times(self.times);
        self.slowest = self
            .slowest
            .filter(|slowest| slowest.1 > cost.seconds)
            .or(Some((method, cost.seconds)));
        self.total = self.total.then(cost);
        self.forecast.end_job(cost.seconds);
        Ok(())
    }

    /// For making and writing this many cells or lines, which take these `bytes` beside the rest.
    fn add_result(&mut self, cells: f64, bytes: f64) {
        self.total = self.total.then(Cost::of(cells * costs::SECONDS_PER_SHOWN_CELL, 0.0));
        self.total.bytes += bytes;
    }

    fn finish(self, usual: Method) -> Estimate {
        let Cost { states, bytes, seconds, doubt } = self.total;
        let budget = self.counting.free_memory();
        if bytes > budget as f64 {
            self.counting
                .note(hint!("this needs more than the {} that {memory} allows", Bytes(budget)));
        }
        let with_program = |bytes: f64| (bytes + PROGRAM_BYTES) as u64;
        Estimate {
            method: self.slowest.map_or(usual, |(method, _)| method),
            width: self.width,
            states,
            bytes: with_program(bytes),
            seconds,
            guess: doubt.filter(|doubt| seconds * doubt.time > TRIFLING_SECONDS).map(|doubt| {
                Guess {
                    basis: doubt.basis,
                    bytes: [bytes / doubt.memory, bytes * doubt.memory].map(with_program),
                    seconds: [seconds / doubt.time, seconds * doubt.time],
                }
            }),
        }
    }
}
