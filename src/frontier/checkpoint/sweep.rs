//! Matching one sweep with what a checkpoint holds of it, and saving its passes.

use std::time::{Duration, Instant};

use xxhash_rust::xxh64::xxh64;

use super::file::{Answer, Pass, SavedFront, damaged};
use super::{Checkpoint, version_1};
use crate::base::error::{Error, Result};
use crate::frontier::counts::{Arithmetic, Arrays, Counts};
use crate::frontier::measure::Distribution;
use crate::frontier::plan::Direction;
use crate::frontier::run::{Front, Sweep};
use crate::frontier::trellis::Trellis;

/// Saves are at least this far apart, and take at most one part in `TIME_SHARE` of the time.
const SHORTEST_INTERVAL: Duration = Duration::from_secs(1);
const TIME_SHARE: u32 = 20;

/// Until a save has been timed, the disk is taken to be this fast.
const BYTES_PER_SECOND: f64 = 5e8;

/// The part of a checkpoint that belongs to one sweep.
pub(in crate::frontier) struct SavedSweep<'a> {
    checkpoint: &'a mut Checkpoint,
    digest: u64,
    /// Whether the file's pass under way was saved before this run.
    holds_earlier_work: bool,
}

impl<'a> SavedSweep<'a> {
    /// Checks all that the file holds of the next sweep against its trellis.
    pub(in crate::frontier) fn begin(
        checkpoint: &'a mut Checkpoint,
        trellis: &Trellis,
        laps: u64,
        wanted: Arithmetic,
    ) -> Result<Self> {
        checkpoint.sweeps_begun += 1;
        // Equal states do not make equal counts: all the lengths of a strip have the same.
        let mirror = trellis.problem.schedule().mirror.map_or(0, |position| position as u64);
        let identity =
            [trellis.digest(), laps, mirror, checkpoint.jobs_begun].map(u64::to_le_bytes);
        let digest = xxh64(identity.as_flattened(), 0);
        let mut saved = Self { checkpoint, digest, holds_earlier_work: false };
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
    pub(in crate::frontier) fn finished(&self, arithmetic: Arithmetic) -> Option<Distribution> {
        let passes = &self.checkpoint.header.finished[self.finished_range()];
        parse(&passes.iter().find(|(pass, _)| pass.arithmetic == arithmetic)?.1)
    }

    /// The primes under which an exact count has been begun.
    pub(in crate::frontier) fn primes_begun(&self, wanted: Arithmetic) -> Vec<u64> {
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
    pub(in crate::frontier) fn positions(&self) -> Vec<u64> {
        self.current()
            .into_iter()
            .flat_map(|(_, fronts)| fronts)
            .map(|front| front.position)
            .collect()
    }

    pub(in crate::frontier) fn holds_earlier_work(&self) -> bool {
        self.holds_earlier_work
    }

    /// The saved fronts of this pass, the forward one first. There are none for a new pass.
    pub(in crate::frontier) fn resume(
        &mut self,
        arithmetic: Arithmetic,
        sweep: &Sweep,
    ) -> Result<Vec<Front>> {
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
    pub(in crate::frontier) fn next_save(&self, bytes: u64) -> Instant {
        let expected = Duration::from_secs_f64(bytes as f64 / BYTES_PER_SECOND);
        self.checkpoint.saved_at
            + SHORTEST_INTERVAL.max(self.checkpoint.save_time.unwrap_or(expected) * TIME_SHARE)
    }

    pub(in crate::frontier) fn save(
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

    pub(in crate::frontier) fn finish(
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
