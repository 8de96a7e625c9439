//! One pass over a sweep, under one arithmetic: two fronts that meet, saved on their way.
//!
//! A front from each end needs no coordination, and each has counts of half the length. Where they
//! meet, the answer is the sum over the states of the ways there times the ways on.

use std::sync::atomic::Ordering;

use super::{Front, Sweep};
use crate::base::error::{ErrorKind, Result};
use crate::frontier::checkpoint::SavedSweep;
use crate::frontier::counts::Arithmetic;
use crate::frontier::measure::Distribution;
use crate::frontier::plan::Direction;
use crate::number::Number;

/// Where the two fronts of a pass meet.
#[derive(Clone, Copy, Eq, PartialEq)]
pub(super) enum Meeting {
    Middle,
    /// The backward front stays where it is, which saves its arrays.
    End,
}

impl Sweep<'_> {
    pub(super) fn pass(
        &self,
        arithmetic: Arithmetic,
        meeting: Meeting,
        mut saved: Option<&mut SavedSweep>,
    ) -> Result<Distribution> {
        let stored = saved.as_ref().map(|saved| saved.stored(arithmetic)).transpose()?;
        let mut stored = stored.into_iter().flatten();
        let mut front = |direction| match stored.next() {
            Some(stored) => {
                let counts = stored.counts(self.format(arithmetic), self.control)?;
                Ok(Front { direction, position: stored.place().1, counts })
            }
            None => self.start(arithmetic, direction),
        };
        let mut fronts = [front(Direction::Forward)?, front(Direction::Backward)?];
        let done =
            |[forward, backward]: &[Front; 2]| forward.position + self.length() - backward.position;
        self.steps_done.store(done(&fronts), Ordering::Relaxed);

        let goal = match meeting {
            Meeting::Middle if self.mirror().is_none() => {
                self.middle(fronts.each_ref().map(|front| front.position))
            }
            _ => fronts[1].position,
        };
        while fronts.iter().any(|front| front.position != goal) {
            let full_size = 16 * self.most_states * fronts[0].counts.format.limbs;
            let due = saved.as_ref().map(|saved| saved.next_save(full_size as u64));
            let pause = || due.is_some_and(|due| std::time::Instant::now() >= due);
            let outcome = self.advance_fronts(&mut fronts, goal, &pause);
            let is_over = fronts.iter().all(|front| front.position == goal);
            let may_save = outcome
                .as_ref()
                .map_or_else(|error| error.kind() == ErrorKind::Cancelled, |()| !is_over);
            if let Some(saved) = saved.as_mut().filter(|_| may_save) {
                saved.save(arithmetic, self.rows_in(done(&fronts)), &fronts)?;
            }
            outcome?;
        }
        let answer = self.answer(&fronts);
        if let Some(saved) = saved {
            saved.finish(arithmetic, self.rows(), &answer)?;
        }
        Ok(answer)
    }

    pub(super) fn mirror(&self) -> Option<u64> {
        self.trellis.problem.schedule().mirror.map(|position| position as u64)
    }

    /// Whether the two fronts are best run at the same time.
    pub(super) fn runs_side_by_side(&self) -> bool {
        let tuning = self.control.tuning;
        let work = self.length().saturating_mul(self.most_states as u64 / 2);
        work >= tuning.least_parallel_work
            && self.most_states < tuning.fewest_states_for_turns
            && self.control.thread_count() > 1
    }

    fn advance_fronts(
        &self,
        [forward, backward]: &mut [Front; 2],
        goal: u64,
        pause: &(dyn Fn() -> bool + Sync),
    ) -> Result<()> {
        let advance = |front: &mut Front, goal| {
            self.run_until(front, goal, pause)?;
            if front.position == goal {
                front.counts.rest();
            }
            Ok(())
        };
        if let Some(mirror) = self.mirror() {
            // The backward front is never run: it is a copy of the forward one at the mirror.
            if forward.position <= mirror {
                self.run_until(forward, mirror, pause)?;
                if forward.position < mirror {
                    return Ok(());
                }
                backward.counts = forward.counts.copy(self.control)?;
            }
            advance(forward, goal)
        } else if backward.position != goal && self.runs_side_by_side() {
            let (first, second) = self.control.in_parallel(|| {
                Ok(rayon::join(|| advance(forward, goal), || advance(backward, goal)))
            })?;
            first.and(second)
        } else if forward.position != goal {
            advance(forward, goal)?;
            if forward.position == goal { advance(backward, goal) } else { Ok(()) }
        } else {
            advance(backward, goal)
        }
    }

    /// The position between strides that halves the work left between the fronts.
    pub(super) fn middle(&self, [forward, backward]: [u64; 2]) -> u64 {
        if forward == backward || self.laps > 0 {
            let half = forward.midpoint(backward);
            return if half == backward { half } else { self.stride_over(half).1[0] };
        }
        let next = |&position: &u64| {
            (position < backward).then(|| self.stride_from(position, Direction::Forward).1)
        };
        let positions = || std::iter::successors(Some(forward), next);
        let mut left = positions().map(|position| self.states_at(position) as u64).sum::<u64>() / 2;
        let is_past = |&position: &u64| {
            left.checked_sub(self.states_at(position) as u64).map(|rest| left = rest).is_none()
        };
        positions().find(is_past).unwrap_or(backward)
    }

    fn answer(&self, [forward, backward]: &[Front; 2]) -> Distribution {
        let counts = &forward.counts;
        if self.trellis.weighing.measure.by.is_empty() {
            let (cost, count) = counts.dot(&backward.counts);
            return self.distribution([(cost, Vec::new(), count)]);
        }
        self.distribution(
            self.trellis
                .ends()
                .map(|(rank, values)| (counts.cost(rank), values, counts.number(rank))),
        )
    }

    /// Adds up solutions that each have a cost and values of `by`.
    pub(in crate::frontier) fn distribution(
        &self,
        counts: impl IntoIterator<Item = (i64, Vec<i64>, Number)>,
    ) -> Distribution {
        let (measure, mut answer) = (&self.trellis.weighing.measure, Distribution::new());
        for (cost, values, count) in counts {
            let optimum = measure.optimum.map(|(_, extreme)| extreme.sign() * cost);
            *answer.entry(optimum.into_iter().chain(values).collect()).or_default() += count;
        }
        measure.keep_best(&mut answer);
        answer
    }
}
