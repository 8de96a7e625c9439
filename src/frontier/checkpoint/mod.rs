//! Saving a count part way, and resuming it.
//!
//! A file is tied to its problem by a description, and to each sweep by a digest of its live
//! states. Nothing is written until all the work in the file has been matched, so one that does not
//! match is left as it was. Saved counts carry their own radix and position, so they do not depend
//! on how steps are fused.

mod file;
mod version_1;

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use xxhash_rust::xxh64::xxh64;

use super::counts::{Arithmetic, Arrays, Counts};
use super::measure::Distribution;
use super::plan::Direction;
use super::run::{Front, Sweep};
use super::trellis::Trellis;
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use file::{Answer, Contents, Header, Pass, SavedFront, damaged};

/// Saves are at least this far apart, and take at most one part in `TIME_SHARE` of the time.
const SHORTEST_INTERVAL: Duration = Duration::from_secs(1);
const TIME_SHARE: u32 = 20;

/// Until a save has been timed, the disk is taken to be this fast.
const BYTES_PER_SECOND: f64 = 5e8;

pub(crate) struct Checkpoint {
    path: PathBuf,
    control: Control,
    header: Header,
    /// The counts that the file held, until their pass takes them.
    arrays: Vec<Arrays>,
    is_version_1: bool,
    /// The last sweep of which the file held any work when it was opened.
    last_stored: u64,
    sweeps_begun: u64,
    /// When the file was opened or last saved, and how long that save took.
    saved_at: Instant,
    save_time: Option<Duration>,
    /// Whether the header has finished passes that the file lacks.
    has_news: bool,
}

impl Checkpoint {
    /// Reads the file, or makes it, so that a path that cannot be written fails before the work.
    /// `problem` is any text that differs whenever the count would, and `in_version_1` is that
    /// version's text, if it could ask this question.
    pub(crate) fn open(
        path: &Path,
        problem: &str,
        in_version_1: Option<&str>,
        control: &Control,
    ) -> Result<Self> {
        let digest = |text: &str| xxh64(text.as_bytes(), 0);
        let open = || match File::open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                let header =
                    Header { problem: digest(problem), mirrors: true, ..Header::default() };
                file::write(path, &header, &[])?;
                Ok(Contents { header, arrays: Vec::new(), is_version_1: false })
            }
            file => file::read(file?, control),
        };
        let Contents { header, arrays, is_version_1 } =
            open().map_err(|error| error.in_file(path.display()))?;
        if Some(header.problem)
            != if is_version_1 { in_version_1 } else { Some(problem) }.map(digest)
        {
            let cause =
                "the checkpoint belongs to another board, pieces or options; name another file";
            return Err(Error::input(cause).in_file(path.display()));
        }
        let finished = header.finished.iter().map(|(pass, _)| pass);
        let sweeps: Vec<u64> = finished
            .chain(header.current.as_ref().map(|(pass, _)| pass))
            .map(|pass| pass.sweep)
            .collect();
        if !sweeps.is_sorted() || sweeps.contains(&0) {
            return Err(damaged().in_file(path.display()));
        }
        let mirrors = header.mirrors || sweeps.is_empty();
        Ok(Self {
            path: path.to_owned(),
            control: control.clone(),
            header: Header { problem: digest(problem), mirrors, ..header },
            arrays,
            is_version_1,
            last_stored: sweeps.last().copied().unwrap_or(0),
            sweeps_begun: 0,
            saved_at: Instant::now(),
            save_time: None,
            has_news: false,
        })
    }

    /// Whether a sweep may cover only half of a board whose ends are mirror images.
    pub(crate) fn may_mirror(&self) -> bool {
        self.header.mirrors
    }

    fn write(&mut self, fronts: &[&Counts]) -> Result<()> {
        let start = Instant::now();
        file::write(&self.path, &self.header, fronts)?;
        (self.saved_at, self.has_news) = (Instant::now(), false);
        self.save_time = Some(start.elapsed());
        Ok(())
    }

    /// Saves the passes finished since the last save.
    pub(crate) fn close(mut self, is_finished: bool) -> Result<()> {
        if is_finished && self.sweeps_begun == 0 {
            self.control.note("this count needed no sweep, so it saved nothing in the checkpoint");
        }
        if self.has_news { self.write(&[]) } else { Ok(()) }
    }
}

/// The part of a checkpoint that belongs to one sweep.
pub(super) struct SavedSweep<'a> {
    checkpoint: &'a mut Checkpoint,
    digest: u64,
    /// Whether the file's pass under way was saved before this run.
    holds_earlier_work: bool,
}

impl<'a> SavedSweep<'a> {
    /// Checks all that the file holds of the next sweep against its trellis.
    pub(super) fn begin(
        checkpoint: &'a mut Checkpoint,
        trellis: &Trellis,
        laps: u64,
        wanted: Arithmetic,
    ) -> Result<Self> {
        checkpoint.sweeps_begun += 1;
        let mut saved = Self { checkpoint, digest: trellis.digest(), holds_earlier_work: false };
        if saved.number() <= saved.checkpoint.last_stored {
            saved
                .adopt(trellis, laps, wanted)
                .map_err(|error| error.in_file(saved.checkpoint.path.display()))?;
            saved.holds_earlier_work = saved.current().is_some();
        }
        if saved.number() == saved.checkpoint.last_stored {
            saved
                .checkpoint
                .control
                .note(format_args!("resumed at row {}", saved.checkpoint.header.row));
        }
        Ok(saved)
    }

    fn adopt(&mut self, trellis: &Trellis, laps: u64, wanted: Arithmetic) -> Result<()> {
        let (number, digest, finished) = (self.number(), self.digest, self.finished_range());
        let Checkpoint { header, is_version_1, arrays, .. } = &mut *self.checkpoint;
        let stored_digest = if *is_version_1 { version_1::outline(trellis) } else { digest };
        let mut matched = 0;
        let mut check = |pass: &mut Pass| {
            let is_residue = matches!(pass.arithmetic, Arithmetic::Modulo(prime) if machine_prime::is_prime(prime));
            if pass.arithmetic != wanted && !(wanted == Arithmetic::Exact && is_residue) {
                return Err(damaged());
            }
            matched += 1;
            if std::mem::replace(&mut pass.digest, digest) == stored_digest {
                Ok(())
            } else {
                Err(other_states())
            }
        };
        for (pass, answer) in &mut header.finished[finished] {
            check(pass)?;
            let counts =
                if *is_version_1 { version_1::answer(answer, trellis) } else { parse(answer) };
            let measure = &trellis.weighing.measure;
            let key_length = measure.by.len() + usize::from(measure.optimum.is_some());
            let is_sound = |counts: &Distribution| {
                !counts.is_empty() && counts.keys().all(|key| key.len() == key_length)
            };
            *answer = decimal(&counts.filter(is_sound).ok_or_else(damaged)?);
        }
        if let Some((pass, fronts)) =
            header.current.as_mut().filter(|(pass, _)| pass.sweep == number)
        {
            check(pass)?;
            let fits = |(front, arrays): (&SavedFront, &Arrays)| {
                front.position <= trellis.length(laps)
                    && front.states as u64
                        == trellis.sets.size(trellis.set_at(front.position, laps))
                    && front.has_costs == trellis.weighing.measure.optimum.is_some()
                    && arrays
                        .costs
                        .iter()
                        .flat_map(|costs| costs.iter())
                        .all(|cost| cost.unsigned_abs() >> 29 == 0)
            };
            let is_ordered = !fronts.is_empty() && fronts.is_sorted_by_key(|front| front.position);
            // Past the mirror the second front is needed, and with `by` it never moves.
            let mirror = trellis.problem.schedule().mirror.map(|position| position as u64);
            let is_whole = mirror
                .zip(fronts.first())
                .is_none_or(|(mirror, first)| first.position <= mirror || fronts.len() == 2);
            let may_move = mirror.is_none() && trellis.weighing.measure.by.is_empty();
            let is_placed = fronts
                .get(1)
                .is_none_or(|second| may_move || second.position == trellis.length(laps));
            if !(is_ordered && is_whole && is_placed && fronts.iter().zip(&*arrays).all(fits)) {
                return Err(damaged());
            }
        }
        if matched == 0 { Err(other_states()) } else { Ok(()) }
    }

    fn number(&self) -> u64 {
        self.checkpoint.sweeps_begun
    }

    fn pass(&self, arithmetic: Arithmetic) -> Pass {
        Pass { sweep: self.number(), digest: self.digest, arithmetic }
    }

    fn finished_range(&self) -> std::ops::Range<usize> {
        let before = |number| {
            self.checkpoint.header.finished.partition_point(|(pass, _)| pass.sweep < number)
        };
        before(self.number())..before(self.number() + 1)
    }

    fn current(&self) -> Option<&(Pass, Vec<SavedFront>)> {
        self.checkpoint.header.current.as_ref().filter(|(pass, _)| pass.sweep == self.number())
    }

    /// The answer of this pass, if it was finished.
    pub(super) fn finished(&self, arithmetic: Arithmetic) -> Option<Distribution> {
        let passes = &self.checkpoint.header.finished[self.finished_range()];
        parse(&passes.iter().find(|(pass, _)| pass.arithmetic == arithmetic)?.1)
    }

    /// The primes under which an exact count has been begun.
    pub(super) fn primes_begun(&self, wanted: Arithmetic) -> Vec<u64> {
        let finished =
            self.checkpoint.header.finished[self.finished_range()].iter().map(|(pass, _)| pass);
        let prime = |pass: &Pass| match pass.arithmetic {
            Arithmetic::Modulo(prime) if wanted == Arithmetic::Exact => Some(prime),
            _ => None,
        };
        let primes = finished.chain(self.current().map(|(pass, _)| pass)).filter_map(prime);
        primes.collect::<indexmap::IndexSet<_>>().into_iter().collect()
    }

    /// Where the saved fronts stand.
    pub(super) fn positions(&self) -> Vec<u64> {
        self.current()
            .into_iter()
            .flat_map(|(_, fronts)| fronts)
            .map(|front| front.position)
            .collect()
    }

    pub(super) fn holds_earlier_work(&self) -> bool {
        self.holds_earlier_work
    }

    /// The saved fronts of this pass, the forward one first. There are none for a new pass.
    pub(super) fn resume(&mut self, arithmetic: Arithmetic, sweep: &Sweep) -> Result<Vec<Front>> {
        if self.number() < self.checkpoint.last_stored {
            return Err(other_states().in_file(self.checkpoint.path.display()));
        }
        let fronts = self.current().filter(|(pass, _)| pass.arithmetic == arithmetic);
        let fronts = fronts.map_or(Vec::new(), |(_, fronts)| fronts.clone());
        let arrays = std::mem::take(&mut self.checkpoint.arrays);
        let front = |((saved, arrays), direction): ((SavedFront, Arrays), Direction)| {
            let counts = Counts::restored(
                sweep.format(arithmetic),
                arrays,
                (saved.radix, saved.limbs),
                sweep.control,
            )?;
            Ok(Front { direction, position: saved.position, counts })
        };
        fronts
            .into_iter()
            .zip(arrays)
            .zip([Direction::Forward, Direction::Backward])
            .map(front)
            .collect()
    }

    /// When a save of about this size is next due.
    pub(super) fn next_save(&self, bytes: u64) -> Instant {
        let expected = Duration::from_secs_f64(bytes as f64 / BYTES_PER_SECOND);
        self.checkpoint.saved_at
            + SHORTEST_INTERVAL.max(self.checkpoint.save_time.unwrap_or(expected) * TIME_SHARE)
    }

    pub(super) fn save(
        &mut self,
        arithmetic: Arithmetic,
        row: u64,
        fronts: &[Front; 2],
    ) -> Result<()> {
        let begun = || fronts.iter().filter(|front| front.counts.states() > 0);
        let describe = |Front { position, counts, .. }: &Front| SavedFront {
            position: *position,
            states: counts.states(),
            radix: counts.format.radix(),
            limbs: counts.format.limbs,
            has_costs: counts.costs().is_some(),
        };
        self.checkpoint.header.current =
            Some((self.pass(arithmetic), begun().map(describe).collect()));
        (self.checkpoint.header.row, self.holds_earlier_work) = (row, false);
        self.checkpoint.write(&begun().map(|front| &front.counts).collect::<Vec<_>>())
    }

    pub(super) fn finish(
        &mut self,
        arithmetic: Arithmetic,
        row: u64,
        answer: &Distribution,
    ) -> Result<()> {
        let (pass, is_due) = (self.pass(arithmetic), Instant::now() >= self.next_save(0));
        let checkpoint = &mut *self.checkpoint;
        (checkpoint.header.row, checkpoint.header.current, checkpoint.has_news) = (row, None, true);
        checkpoint.header.finished.push((pass, decimal(answer)));
        self.holds_earlier_work = false;
        if is_due { checkpoint.write(&[]) } else { Ok(()) }
    }
}

fn other_states() -> Error {
    Error::input("the checkpoint's states are not those of this count; name another file")
}

fn parse(answer: &Answer) -> Option<Distribution> {
    answer.iter().map(|(key, count)| Some((key.clone(), count.parse().ok()?))).collect()
}

fn decimal(answer: &Distribution) -> Answer {
    answer.iter().map(|(key, count)| (key.clone(), count.to_string())).collect()
}
