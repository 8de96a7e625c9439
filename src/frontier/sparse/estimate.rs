//! What a sparse sweep will take, by its [beams](super::beams).
//!
//! A choice between methods or orders must be the same in every run, so it goes by fixed rates and one
//! sample. An estimate for the user times the beams, since a state of one problem can take five times
//! as long as a state of another. It also widens them while it has time.

use super::Sparse;
use super::beams::Catch;
use super::step::Gate;
use crate::base::control::Control;
use crate::base::costs;
use crate::base::error::Result;
use crate::base::forecast::{Cost, Doubt, Source};
use crate::frontier::run::Run;
use crate::number::Modulus;

/// For a choice, the fewest and the most states of a beam.
const BEAM_SIZES: [f64; 2] = [256.0, 32_768.0];

/// The first beam of an estimate, and the least and the most by which each next one is wider.
const FIRST_BEAM: f64 = 128.0;
const WIDENING: [f64; 2] = [1.5, 12.0];

/// Under an outlook two beams are much alike, so even a sound sample can tell too little work: by up
/// to this factor divided by a beam's states, as measured on grids with a bound on length.
const DOUBT: f64 = 65_536.0;

/// A sample that is too small to be sound is taken to have told this many times too few states.
const UNSOUND_FACTOR: f64 = 16.0;

/// With the heap's gaps, and the part of a layer that is not yet freed. The chunks that are not full
/// add as much again, up to a limit.
const BYTES_PER_WORD: f64 = 9.5;
const MOST_UNFILLED_BYTES: f64 = 1e7;

/// Fewer ways meet in a beam, so a state of the whole sweep has this many times as many terms.
const UNSEEN_TERMS: f64 = 1.6;

/// A state with the ways on from it, times the share of the states that have any.
const BYTES_PER_LIVE_STATE: f64 = 60.0;

impl Sparse {
    /// The seconds of [`Sparse::total`] on one thread, from a sample that takes about these `seconds`.
    pub(crate) fn rough_seconds(&self, seconds: f64) -> Result<f64> {
        let (cost, is_sound) = self.by_rates(None, seconds, None)?;
        Ok(if is_sound { cost.seconds } else { cost.seconds * UNSOUND_FACTOR })
    }

    /// The same for a choice of method, with a time that errs on the long side. It is given up as
    /// soon as it is not sound, or past `most_seconds`.
    pub(crate) fn sound_cost(
        &self,
        modulus: Option<Modulus>,
        seconds: f64,
        most_seconds: f64,
    ) -> Result<Option<Cost>> {
        let (cost, is_sound) = self.by_rates(modulus, seconds, Some(most_seconds))?;
        Ok(is_sound.then_some(cost))
    }

    fn by_rates(
        &self,
        modulus: Option<Modulus>,
        seconds: f64,
        most_seconds: Option<f64>,
    ) -> Result<(Cost, bool)> {
        let outlook =
            if Gate::new(self, 0, 0)?.has_outlook() { costs::SECONDS_PER_OUTLOOK } else { 0.0 };
        let size =
            seconds / (costs::SECONDS_PER_SAMPLE + 3.0 * outlook) / (self.steps.len() + 1) as f64;
        let size = size.clamp(BEAM_SIZES[0], BEAM_SIZES[1]);
        let (mut cost, mut is_sound, mut timed) =
            (Cost::default(), true, Timed::new(&self.control, Run::Total));
        self.survey(modulus, size, &mut |catch| {
            is_sound &= catch.is_sound();
            if most_seconds.is_some_and(|most| !is_sound || cost.seconds > most) {
                is_sound = false;
                return Ok(false);
            }
            let seconds = catch.records * costs::SECONDS_PER_RECORD
                + catch.words * costs::SECONDS_PER_RECORD_WORD
                + catch.seen() * outlook;
            let has_doubt = most_seconds.is_some() && outlook > 0.0 && catch.is_sampled;
            let (doubt, scale) = (if has_doubt { DOUBT / size } else { 1.0 }, catch.scale());
            let seconds = doubt * scale * seconds + costs::SECONDS_PER_LAYER;
            let bytes = 2.0 * scale * catch.words * BYTES_PER_WORD;
            cost = cost
                .then(Cost { states: (scale * catch.seen()) as u64, ..Cost::of(seconds, bytes) });
            timed.add(&catch).map(|()| true)
        })?;
        if is_sound || most_seconds.is_none() {
            self.control.foresee(Source::Sample, || timed.cost())?;
        }
        Ok((cost, is_sound))
    }

    /// For an estimate: the cost of a run on all threads.
    pub(crate) fn cost(self, run: Run, modulus: Option<Modulus>) -> Result<Cost> {
        let (control, mut size) = (&self.control.clone(), FIRST_BEAM);
        // Beams have too few shards to keep threads busy, as the sweep would.
        let sparse = Self { control: control.clone().threads(1), ..self };
        loop {
            let (start, mut timed) = (control.clock(), Timed::new(control, run));
            sparse.survey(modulus, size, &mut |catch| timed.add(&catch).map(|()| true))?;
            let mut cost = timed.cost();
            if timed.is_sampled && !sparse.measure.by.is_empty() {
                cost.bytes *= UNSEEN_TERMS;
            }
            control.foresee(Source::Sample, || cost)?;
            let wider =
                (0.75 * control.seconds_left() / (control.clock() - start)).min(WIDENING[1]);
            if cost.doubt.is_none() || wider < WIDENING[0] {
                return Ok(cost);
            }
            size *= wider;
        }
    }
}

/// The catches of one survey, as an estimate reads them.
struct Timed<'a> {
    control: &'a Control,
    run: Run,
    /// For each step of the last attempt, the states before it and the bytes after it.
    layers: Vec<[f64; 2]>,
    /// Over all the attempts: the cost of a total, the states that were seen, and the likely ones.
    total: Cost,
    seen: f64,
    states: f64,
    is_sound: bool,
    is_sampled: bool,
}

impl<'a> Timed<'a> {
    fn new(control: &'a Control, run: Run) -> Self {
        let (layers, total, seen, states, is_sampled) = Default::default();
        Self { control, run, layers, total, seen, states, is_sound: true, is_sampled }
    }

    fn add(&mut self, catch: &Catch) -> Result<()> {
        if self.control.forecast.is_none() {
            return Ok(());
        }
        let (states, shard) = (catch.states(), self.control.tuning.sparse_shard_words);
        let scale = (states / catch.kept.max(1.0)).max(1.0);
        let bytes = scale * catch.written * BYTES_PER_WORD;
        let seconds =
            scale * catch.seconds / self.control.gain((scale * catch.written) as usize / shard);
        let step = Cost {
            states: states as u64,
            ..Cost::of(seconds, bytes + bytes.min(MOST_UNFILLED_BYTES))
        };
        self.layers.truncate(catch.position);
        self.layers.push([states, bytes]);
        (self.total, self.seen, self.states) =
            (self.total.then(step), self.seen + catch.seen(), self.states + states);
        self.is_sound &= catch.is_sound();
        self.is_sampled |= catch.is_sampled;
        // Should time run out, the steps that are left are taken to be like this one.
        let whole = self.total.then(step.times(catch.steps_left as f64)).times(self.slowdown());
        let doubt = Doubt::extrapolation(UNSOUND_FACTOR, UNSOUND_FACTOR);
        self.control.foresee(Source::PartOfSample, || Cost { doubt, ..whole })
    }

    fn slowdown(&self) -> f64 {
        if self.run == Run::Total { 1.0 } else { costs::SLOWDOWN_BY_WAYS }
    }

    fn cost(&self) -> Cost {
        let spread = 1.3 * (self.states / self.seen.max(1.0)).powf(0.25);
        let doubt = match self.is_sound {
            true => Doubt::sample(spread, spread).filter(|_| self.is_sampled),
            false => Doubt::extrapolation(UNSOUND_FACTOR, UNSOUND_FACTOR),
        };
        Cost {
            doubt,
            bytes: self.total.bytes.max(self.bytes_of_ways()),
            ..self.total.times(self.slowdown())
        }
    }

    /// What the [ways](super::ways) hold: a layer of each stretch, all of one stretch, and for samples the
    /// live states of every step while there is plenty of room.
    fn bytes_of_ways(&self) -> f64 {
        let stretches = self.layers.chunks(self.layers.len().isqrt().max(1));
        let kept: f64 = stretches.clone().map(|stretch| stretch[0][1]).sum();
        let widest =
            stretches.map(|stretch| stretch.iter().map(|layer| layer[1]).sum()).fold(0.0, f64::max);
        let live = self.layers.iter().map(|layer| layer[0] * BYTES_PER_LIVE_STATE).sum::<f64>();
        match self.run {
            Run::Marginals => kept + widest,
            Run::Samples(..) => kept + widest + live.min(self.control.free_memory() as f64 / 4.0),
            Run::Total | Run::Terms => 0.0,
        }
    }
}
