//! What the steps of a board that are described so far tell of the rest.

use crate::base::costs::{self, PLANNING, TRIMMING};
use crate::base::error::Result;
use crate::base::forecast::{Cost, Doubt, Source};
use crate::frontier::sets::{Set, SetCache};

/// Until trimming tells, this share of the reachable states is taken to be live.
const LIVE_SHARE: f64 = 0.4;

/// A sweep under a range often takes up to this many times as long as its describing.
const USUAL_SWEEP: f64 = 8.0;

/// A sweep holds three arrays.
const BYTES_PER_WORD: f64 = 3.0 * 8.0;

pub(super) struct Pace {
    steps: f64,
    /// Whether a range can leave hardly any of the states live.
    has_range: bool,
    /// After each step forward that is not yet trimmed: the cache's seconds, and the states.
    reached: Vec<[f64; 2]>,
    /// The states that can be reached: the most, and their sum over the steps.
    most: f64,
    sum: f64,
    /// The same sum over the trimmed steps, and their live states.
    trimmed: [f64; 2],
}

impl Pace {
    pub(super) fn new(steps: usize, has_range: bool) -> Self {
        let (steps, reached) = (steps as f64, vec![[0.0, 1.0]]);
        Self { steps, has_range, reached, most: 1.0, sum: 0.0, trimmed: [0.0; 2] }
    }

    /// Takes the set after the next step. Returns the seconds of all the describing, by a rate alone.
    pub(super) fn reached(&mut self, cache: &SetCache, set: Set) -> Result<f64> {
        let (done, states) = (self.reached.len(), cache.sets.size(set) as f64);
        let (seconds, left) = (cache.seconds(), self.steps - done as f64);
        // The other steps are taken to be like this one, or for an estimate like the last eighth.
        let ahead = |steps: usize| (seconds - self.reached[done - steps][0]) / steps as f64 * left;
        let (whole, to_reach) = (2.0 * (seconds + ahead(1)), ahead(done.div_ceil(8)));
        self.reached.push([seconds, states]);
        (self.most, self.sum) = (self.most.max(states), self.sum + states);
        let rest = to_reach + (TRIMMING + PLANNING) * (seconds + to_reach);
        self.foresee(cache, rest, [0.0, self.sum + left * states]).map(|()| whole)
    }

    /// Takes the live states before the last step that is not yet trimmed.
    pub(super) fn trimmed(&mut self, cache: &SetCache, set: Set) -> Result<()> {
        self.reached.pop();
        let [untrimmed, states] = self.reached[self.reached.len() - 1];
        self.trimmed = [self.trimmed[0] + states, self.trimmed[1] + cache.sets.size(set) as f64];
        let forward = (cache.seconds() + TRIMMING * untrimmed) / (1.0 + TRIMMING);
        self.foresee(
            cache,
            TRIMMING * untrimmed + PLANNING * forward,
            [self.trimmed[1], (self.sum - self.trimmed[0]).max(0.0)],
        )
    }

    /// Diagrams that take this much longer by the cache's rate, and then a sweep. Summed over the steps,
    /// it has the `live` states, and a share of those that are only known to be `reached`.
    fn foresee(&self, cache: &SetCache, seconds: f64, [live, reached]: [f64; 2]) -> Result<()> {
        let control = &cache.control;
        control.foresee(Source::Diagrams, || {
            let describing = seconds * cache.clocked / cache.seconds();
            // The words of a count share the work of finding where they go.
            let words = control.likely_words();
            let each = words.sqrt() * costs::MOST_SECONDS_PER_STATE / control.gain(usize::MAX);
            // Under a range, a sweep that seems far longer than its describing may lose most of its states.
            let excess = LIVE_SHARE * reached * each / (USUAL_SWEEP * (cache.clocked + describing));
            let spread = if self.has_range { excess.max(1.0).sqrt() } else { 1.0 };
            let states = live + LIVE_SHARE * reached / spread;
            let most = self.most * states / (self.trimmed[0] + reached).max(1.0);
            let diagrams =
                control.reserved_memory() as f64 * (1.0 + seconds / cache.seconds()).sqrt();
            Cost {
                states: most as u64,
                bytes: diagrams + most * words * BYTES_PER_WORD,
                seconds: describing + states * each,
                doubt: Doubt::extrapolation(4.0 * spread, 4.0 * spread),
            }
        })
    }
}
