//! The handle through which threads, memory, progress and cancellation reach a computation.

use std::fmt;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::base::costs::THREAD_GAIN;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::forecast::Forecast;
use crate::base::hint::{Hint, as_method};
use crate::base::tuning::Tuning;

/// More threads than this only cost memory for their stacks.
const MOST_THREADS: usize = 256;

type ProgressListener = dyn Fn(&Progress) + Send + Sync;
type NoteListener = dyn Fn(&str) + Send + Sync;
type Spelling = dyn Fn(&str, Option<&str>) -> String + Send + Sync;

/// Resources for computations, and a way to watch and stop them.
///
/// No result depends on these settings. Clones share one memory budget and one cancellation flag.
///
/// ```
/// let control = gridcount::Control::new().threads(2).memory(1 << 30);
/// ```
#[derive(Clone, Default)]
pub struct Control {
    threads: Option<NonZeroUsize>,
    pool: Arc<OnceLock<Option<ThreadPool>>>,
    pub(crate) budget: Option<u64>,
    pub(crate) reserved: Arc<AtomicU64>,
    pub(crate) tuning: &'static Tuning,
    /// Only an estimate has one.
    pub(crate) forecast: Option<Arc<Forecast>>,
    cancelled: Arc<AtomicBool>,
    progress: Option<Arc<ProgressListener>>,
    notes: Option<Arc<NoteListener>>,
    spelling: Option<Arc<Spelling>>,
}

/// How far a computation has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// What `done` and `total` count, such as `"rows"`.
    pub unit: &'static str,
    /// The units finished.
    pub done: u64,
    /// The units in this stage of the work.
    pub total: u64,
    /// The states held now, or zero where the work has none.
    pub states: u64,
    /// The bytes reserved now.
    pub memory: u64,
}

impl Control {
    /// All cores, and three quarters of the memory that the machine or container allows.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses at most this many threads. Zero means all cores.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: NonZeroUsize::new(threads.min(MOST_THREADS)), pool: Arc::default(), ..self }
    }

    /// Refuses work that needs more than this many bytes.
    #[must_use]
    pub fn memory(self, bytes: u64) -> Self {
        Self { budget: Some(bytes), ..self }
    }

    /// Calls `listener` as work advances, from any thread.
    #[must_use]
    pub fn on_progress(self, listener: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(listener)), ..self }
    }

    /// Calls `listener` with remarks for a person, such as how an input was read.
    #[must_use]
    pub fn on_note(self, listener: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { notes: Some(Arc::new(listener)), ..self }
    }

    /// Words the options in notes in another front end's terms, as [`Error::worded`] does in errors.
    #[must_use]
    pub fn wording(
        self,
        spell: impl Fn(&str, Option<&str>) -> String + Send + Sync + 'static,
    ) -> Self {
        Self { spelling: Some(Arc::new(spell)), ..self }
    }

    /// Makes every computation under this handle or its clones end soon, with
    /// [`ErrorKind::Cancelled`].
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// Fails once cancelled. Long loops call this at least ten times a second.
    #[inline]
    pub(crate) fn proceed(&self) -> Result<()> {
        #[cold]
        fn interrupted() -> Error {
            Error::new(ErrorKind::Cancelled, "interrupted")
        }
        if self.cancelled.load(Ordering::Relaxed) { Err(interrupted()) } else { Ok(()) }
    }

    /// Reports progress, and fails once cancelled, or once an estimate is due.
    pub(crate) fn report(
        &self,
        unit: &'static str,
        done: u64,
        total: u64,
        states: u64,
    ) -> Result<()> {
        if let Some(listener) = &self.progress {
            let memory = self.reserved_memory();
            listener(&Progress { unit, done, total, states, memory });
        }
        self.require_time()?;
        self.proceed()
    }

    pub(crate) fn note(&self, note: impl Into<Hint>) {
        if let Some(listener) = &self.notes {
            listener(&note.into().worded(self.spelling.as_deref().unwrap_or(&as_method)));
        }
    }

    /// Runs `work` where `rayon` uses this handle's threads. They start on the first call, so
    /// small jobs that never come here pay nothing for them.
    pub(crate) fn in_parallel<T: Send>(
        &self,
        work: impl FnOnce() -> Result<T> + Send,
    ) -> Result<T> {
        // A browser starts no threads, and `rayon` then does everything on the caller's.
        if cfg!(target_family = "wasm") {
            return work();
        }
        let pool = self
            .pool
            .get_or_init(|| ThreadPoolBuilder::new().num_threads(self.thread_count()).build().ok());
        match pool {
            Some(pool) => pool.install(work),
            None => {
                Err(Error::limit("the system would not start the threads")
                    .hint("try fewer {threads}"))
            }
        }
    }

    /// By how much its threads speed up work that has this many independent parts.
    pub(crate) fn gain(&self, parts: usize) -> f64 {
        1.0 + THREAD_GAIN * (self.thread_count().min(parts).max(1) - 1) as f64
    }

    pub(crate) fn thread_count(&self) -> usize {
        static CORES: OnceLock<usize> = OnceLock::new();
        let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        self.threads.map_or_else(|| *CORES.get_or_init(cores), NonZeroUsize::get)
    }
}

impl fmt::Debug for Control {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Control")
            .field("threads", &self.threads)
            .field("memory", &self.budget)
            .finish_non_exhaustive()
    }
}
