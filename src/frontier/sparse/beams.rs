//! Samples of a sparse sweep's states, and how many they stand for.
//!
//! A *beam* is a sweep that drops states at random to stay small. Two independent beams of a and b
//! states, out of n, have about a·b/n in common, and that tells n, as it does for fish in a lake.
//! States that many ways lead to are caught more often than others, so it tells too few.
//!
//! Under a ceiling, the few states with much *slack* are the ancestors of nearly all later ones. A
//! beam that lost them would dry up, so each amount of slack is a *stratum* that is sampled apart.

use rustc_hash::FxHashSet;

use super::Sparse;
use super::layer::Layer;
use super::record::hash;
use super::step::Gate;
use super::total::Attempt;
use crate::base::error::Result;
use crate::frontier::counts::Arithmetic;
use crate::number::Modulus;

/// Beams with fewer states in common, and a smaller share of them, tell only that there are many.
const LEAST_COMMON: f64 = 8.0;
const LEAST_COMMON_SHARE: f64 = 1.0 / 16.0;

/// A beam that seems to have one state in n has at least one in n to this power.
const UNEVENNESS: f64 = 1.3;

/// Usually it has one in this many times n, unless it has nearly all. On 17 problems, with beams of a tenth
/// to a hundredth of their states, this gave from 0.49 to 1.75 times the truth.
const USUAL_SHORTFALL: f64 = 4.4;

/// Slacks that lie further apart than this share strata.
const MOST_STRATA: i128 = 32;

/// What the first beam met in one step.
pub(super) struct Catch {
    /// The steps before this one, and those after it.
    pub(super) position: usize,
    pub(super) steps_left: usize,
    /// For each stratum: its states, and those that the other beam has too.
    strata: Vec<[usize; 2]>,
    /// Whether any state has been dropped yet.
    pub(super) is_sampled: bool,
    /// What the layer had before the step.
    pub(super) records: f64,
    pub(super) words: f64,
    /// The states that went on, the words that they wrote, and how long that took by the control's clock.
    pub(super) kept: f64,
    pub(super) written: f64,
    pub(super) seconds: f64,
}

impl Catch {
    pub(super) fn seen(&self) -> f64 {
        self.sum(|_| 1.0)
    }

    /// The likely states of the whole layer.
    pub(super) fn states(&self) -> f64 {
        self.sum(|ratio| ratio * USUAL_SHORTFALL.min(ratio * ratio))
    }

    /// How many each state that was seen stands for, at least.
    pub(super) fn scale(&self) -> f64 {
        (self.sum(|ratio| ratio.powf(UNEVENNESS)) / self.seen()).max(1.0)
    }

    /// Over the states that were seen, of what each stands for if it seems to be one in so many.
    fn sum(&self, stands_for: impl Fn(f64) -> f64) -> f64 {
        let states = |&[seen, common]: &[usize; 2]| {
            seen as f64 * stands_for(seen as f64 / common.max(1) as f64)
        };
        self.strata.iter().map(states).sum()
    }

    /// If not, there may be far more states than it tells.
    pub(super) fn is_sound(&self) -> bool {
        self.scale() <= (self.seen() / LEAST_COMMON).max(1.0 / LEAST_COMMON_SHARE).powf(UNEVENNESS)
    }
}

impl Sparse {
    /// Takes beams of up to `size` states through all the attempts, for as long as `each` returns true.
    /// After a catch that is not sound, no further attempt is made.
    pub(super) fn survey(
        &self,
        modulus: Option<Modulus>,
        size: f64,
        each: &mut dyn FnMut(Catch) -> Result<bool>,
    ) -> Result<()> {
        let (mut is_sound, mut attempt) = (true, Attempt::FIRST);
        loop {
            let mut beams = vec![self.first_layer(Arithmetic::new(modulus, &self.measure))?];
            while !self.is_over(&beams[0]) {
                if beams.len() == 1 && beams[0].records as f64 > size {
                    beams.push(beams[0].clone());
                }
                let catch = self.catch(&mut beams, size, &mut attempt)?;
                is_sound &= catch.is_sound();
                attempt.add_work(((catch.scale() - 1.0) * catch.seen()) as u64);
                if !each(catch)? {
                    return Ok(());
                }
            }
            let is_solved = !self.answer(beams.swap_remove(0), &mut attempt)?.is_empty();
            match attempt.next().filter(|_| !is_solved && is_sound) {
                Some(next) => attempt = next,
                None => return Ok(()),
            }
        }
    }

    /// Advances each beam, from about half of `size` states if it has more than that.
    fn catch(&self, beams: &mut Vec<Layer>, size: f64, attempt: &mut Attempt) -> Result<Catch> {
        let (&Layer { position, records, words, .. }, is_sampled) = (&beams[0], beams.len() > 1);
        let (mut catches, mut steps) = (Vec::new(), Vec::new());
        for (seed, beam) in (0..).zip(std::mem::take(beams)) {
            let mut strata =
                if is_sampled { self.strata(beam.clone(), attempt.ceiling)? } else { Vec::new() };
            let (mut kept, mut left) = (FxHashSet::default(), strata.len());
            let room = if beam.records as f64 > size { size as usize / 2 } else { usize::MAX };
            // What the small strata leave of their shares goes to the larger ones.
            strata.sort_by_key(Vec::len);
            for stratum in &mut strata {
                let share = ((room - kept.len()) / left).min(stratum.len());
                if share < stratum.len() {
                    stratum.select_nth_unstable_by_key(share, |&state| {
                        hash(&[seed, position as u64, state])
                    });
                }
                kept.extend(stratum[..share].iter().copied());
                left -= 1;
            }
            let (start, work) = (self.control.clock(), attempt.work());
            let sieve = |key: &[u64]| !is_sampled || kept.contains(&hash(key));
            beams.push(self.advance(beam, attempt, Some(&sieve))?);
            steps.push(((attempt.work() - work) as usize, self.control.clock() - start));
            catches.push(strata);
        }
        let (other, (kept, seconds)) =
            (FxHashSet::from_iter(catches[catches.len() - 1].iter().flatten()), steps[0]);
        let sizes = |stratum: &Vec<u64>| {
            [stratum.len(), stratum.iter().filter(|state| other.contains(state)).count()]
        };
        Ok(Catch {
            position,
            steps_left: self.steps.len() - position - 1,
            strata: if is_sampled {
                catches[0].iter().map(sizes).collect()
            } else {
                vec![[kept; 2]]
            },
            is_sampled,
            records: records as f64,
            words: words as f64,
            kept: kept as f64,
            written: beams[0].words as f64,
            seconds,
        })
    }

    /// The hashes of the states that are alive, for each stratum that has any.
    fn strata(&self, layer: Layer, ceiling: i64) -> Result<Vec<Vec<u64>>> {
        let (format, gate) =
            (layer.format.holding(layer.bits), Gate::new(self, layer.position, ceiling)?);
        let has_slack = self.measure.has_ceiling() && self.degree.is_some();
        let parts =
            layer.read(format, &self.control, &|| Ok(Vec::new()), &|states, _, table| {
                table.for_each(format, |key, terms| {
                    if let (&[least, ..], most) = gate.admit(format, key, terms, &mut 0) {
                        let slack = i128::from(most) - i128::from(least as i64);
                        states.push((if has_slack { slack } else { 0 }, hash(key)));
                    }
                    Ok(())
                })
            })?;
        let states = parts.concat();
        let slacks = || states.iter().map(|&(slack, _)| slack);
        let (least, most) = slacks().min().zip(slacks().max()).unwrap_or_default();
        let (breadth, mut strata) =
            ((most - least) / MOST_STRATA + 1, vec![Vec::new(); MOST_STRATA as usize]);
        for &(slack, state) in &states {
            strata[((slack - least) / breadth) as usize].push(state);
        }
        strata.retain(|stratum| !stratum.is_empty());
        Ok(strata)
    }
}
