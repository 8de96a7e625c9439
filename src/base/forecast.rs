//! What a job will cost, and the clock that keeps an estimate quick.
//!
//! An estimate makes the same preparations as its job, and those can be most of the work. So each long
//! one keeps telling what it *foresees*. Once the estimate has had its time, the next report of progress
//! ends it, and the last of those figures stands.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard};
use std::time::Instant;

use super::control::Control;
use super::error::{Error, ErrorKind, Result};

/// An estimate may take this share of the time that it foresees, within these seconds.
const SHARE: f64 = 1.0 / 16.0;
const SECONDS: [f64; 2] = [0.7, 10.0];

/// However late it is, each of several jobs gets this long.
const SECONDS_PER_JOB: f64 = 0.08;

/// Once a job is prepared, its method gets half as long again to find the rest, up to these seconds.
const MOST_GRACE: f64 = 0.18;

/// What a method is expected to need.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cost {
    /// The most states alive at once.
    pub(crate) states: u64,
    pub(crate) bytes: f64,
    pub(crate) seconds: f64,
    pub(crate) doubt: Option<Doubt>,
}

/// Why figures are less sure than usual, and the factors by which they may be off either way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Doubt {
    pub(crate) basis: &'static str,
    pub(crate) time: f64,
    pub(crate) memory: f64,
}

impl Doubt {
    pub(crate) fn sample(time: f64, memory: f64) -> Option<Self> {
        Some(Self { basis: "sample", time, memory })
    }

    pub(crate) fn extrapolation(time: f64, memory: f64) -> Option<Self> {
        Some(Self { basis: "extrapolation", time, memory })
    }
}

impl Cost {
    /// That of work without states.
    pub(crate) fn of(seconds: f64, bytes: f64) -> Self {
        Self { seconds, bytes, ..Self::default() }
    }

    /// The cost of doing this and then the other. It has the doubt of the one that can take longer.
    pub(crate) fn then(self, next: Self) -> Self {
        let (states, bytes) = (self.states.max(next.states), self.bytes.max(next.bytes));
        let longest = |cost: Self| cost.seconds * cost.doubt.map_or(1.0, |doubt| doubt.time);
        let doubt = if longest(self) > longest(next) { self.doubt } else { next.doubt };
        Self { states, bytes, seconds: self.seconds + next.seconds, doubt }
    }

    /// The cost of doing it this often.
    pub(crate) fn times(self, times: f64) -> Self {
        Self { seconds: self.seconds * times, ..self }
    }
}

/// A preparation that can foresee its job. Several can compete for one.
#[derive(Clone, Copy, Eq, PartialEq)]
pub(crate) enum Source {
    Diagrams,
    /// A sample of a sparse sweep that has not reached the end.
    PartOfSample,
    Sample,
    Search,
    Recurrence,
}

/// The state of one estimate.
pub(crate) struct Forecast {
    start: Instant,
    /// The most that has been reserved.
    pub(crate) peak_bytes: AtomicU64,
    /// The likely length of a state's count, in the term that is being estimated.
    pub(crate) count_bits: AtomicU64,
    job: Mutex<Job>,
}

#[derive(Default)]
struct Job {
    /// When it began, until when it is not late, and the time that all before it are expected to take.
    start: f64,
    grace: f64,
    earlier: f64,
    foreseen: Vec<(Source, Cost)>,
}

impl Job {
    /// The quickest wins, as it would in the job.
    fn quickest(&self) -> Option<(Source, Cost)> {
        self.foreseen.iter().copied().min_by(|one, other| one.1.seconds.total_cmp(&other.1.seconds))
    }
}

impl Forecast {
    pub(crate) fn new() -> Self {
        let (peak_bytes, count_bits, job) = Default::default();
        Self { start: Instant::now(), peak_bytes, count_bits, job }
    }

    fn job(&self) -> MutexGuard<'_, Job> {
        self.job.lock().expect("no thread has panicked")
    }

    fn seconds(&self) -> f64 {
        self.start.elapsed().as_secs_f64()
    }

    /// Ends the current job's preparations, and returns the time and the memory that they have taken.
    pub(crate) fn end_preparations(&self) -> Cost {
        let (mut job, now) = (self.job(), self.seconds());
        job.grace = now + ((now - job.start) / 2.0).min(MOST_GRACE);
        Cost::of(now - job.start, self.peak_bytes.load(Ordering::Relaxed) as f64)
    }

    /// What is left of the current job, as last foreseen. Nothing ends the estimate until more is.
    pub(crate) fn take(&self) -> Option<(Source, Cost)> {
        let mut job = self.job();
        job.quickest().inspect(|_| job.foreseen.clear())
    }

    /// Ends the current job, which will take this long.
    pub(crate) fn end_job(&self, seconds: f64) {
        let mut job = self.job();
        *job = Job { start: self.seconds(), earlier: job.earlier + seconds, ..Job::default() };
    }

    fn seconds_left(&self) -> f64 {
        let job = self.job();
        let Some((_, cost)) = job.quickest() else { return f64::INFINITY };
        let likely = cost.seconds / cost.doubt.map_or(1.0, |doubt| doubt.time.sqrt());
        let allowed = ((job.earlier + likely) * SHARE).clamp(SECONDS[0], SECONDS[1]);
        allowed.max(job.start + SECONDS_PER_JOB).max(job.grace) - self.seconds()
    }
}

impl Control {
    /// The seconds since an estimate began. No other work reads a clock, so there it stays zero.
    pub(crate) fn clock(&self) -> f64 {
        self.forecast.as_ref().map_or(0.0, |forecast| forecast.seconds())
    }

    /// The words that an estimate expects a state's count to fill.
    pub(crate) fn likely_words(&self) -> f64 {
        let bits = |forecast: &Forecast| forecast.count_bits.load(Ordering::Relaxed);
        1.0 + self.forecast.as_deref().map_or(0, bits) as f64 / 56.0
    }

    /// Tells an estimate what is left of its job. Fails as cancelled once it has had its time.
    pub(crate) fn foresee(&self, source: Source, cost: impl FnOnce() -> Cost) -> Result<()> {
        if let Some(forecast) = &self.forecast {
            let (cost, foreseen) = (cost(), &mut forecast.job().foreseen);
            foreseen.retain(|&(other, _)| other != source && other != Source::PartOfSample);
            let has_whole = foreseen.iter().any(|&(other, _)| other == Source::Sample);
            foreseen
                .extend((source != Source::PartOfSample || !has_whole).then_some((source, cost)));
        }
        self.require_time()
    }

    /// What an estimate has left. Any other work has no end.
    pub(crate) fn seconds_left(&self) -> f64 {
        self.forecast.as_ref().map_or(f64::INFINITY, |forecast| forecast.seconds_left())
    }

    /// Fails as cancelled once an estimate has had its time.
    pub(crate) fn require_time(&self) -> Result<()> {
        let is_late = self.seconds_left() < 0.0;
        if is_late { Err(Error::new(ErrorKind::Cancelled, "the estimate is due")) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::time::Duration;

    use super::*;

    #[test]
    fn an_estimate_is_due_once_it_has_had_its_share_of_the_quickest_way() {
        let start = Instant::now() - Duration::from_secs_f64(2.0 * SECONDS[0]);
        let (forecast, mut control) =
            (Arc::new(Forecast { start, ..Forecast::new() }), Control::new());
        control.forecast = Some(forecast.clone());
        let foresee = |source, seconds| control.foresee(source, || Cost::of(seconds, 0.0)).is_ok();
        assert!(control.require_time().is_ok());
        assert!(foresee(Source::Diagrams, 1e6) && foresee(Source::Sample, 1e5));
        // A part of a sample does not replace a whole one.
        assert!(foresee(Source::PartOfSample, 1.0));
        assert!(!foresee(Source::Search, 2.0) && control.report("steps", 0, 1, 0).is_err());
        assert!(forecast.take().is_some_and(|(source, _)| source == Source::Search));
        assert!(control.require_time().is_ok() && control.proceed().is_ok());
    }
}
