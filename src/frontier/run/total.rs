//! From a trellis to its answer, in the quickest way that fits: from both ends, from one, or modulo
//! one prime after another.

use std::collections::BTreeMap;

use dashu_int::ops::{BitTest, EstimatedLog2};
use dashu_int::{IBig, UBig};

use super::Sweep;
use super::passes::Meeting;
use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::hint::hint;
use crate::frontier::checkpoint::{Checkpoint, SavedSweep};
use crate::frontier::counts::Arithmetic;
use crate::frontier::measure::Distribution;
use crate::frontier::trellis::{Stage, Trellis};
use crate::number::{Modulus, combine_residues, large_primes};

/// A residue may grow by this many bits before it is reduced.
const PRIME_SLACK_BITS: u32 = 4;

/// Under large weights a residue takes several limbs anyway.
const FEWEST_PRIME_BITS: u32 = 31;

/// Each prime takes a whole sweep.
const MOST_PRIMES: u64 = 1 << 12;

/// What a count asks of each of its sweeps.
pub(crate) struct Goal {
    pub(crate) modulus: Option<Modulus>,
    /// There are fewer solutions than 2 to this power.
    pub(crate) most_bits: u64,
    pub(crate) checkpoint: Option<Checkpoint>,
}

impl Trellis {
    /// The answer for this many laps, or numbers congruent to it.
    pub(crate) fn total(
        &self,
        laps: u64,
        goal: &mut Goal,
        control: &Control,
    ) -> Result<Distribution> {
        let (arithmetic, bits) = (Arithmetic::new(goal.modulus), self.most_bits(laps, goal));
        let begin = |checkpoint| SavedSweep::begin(checkpoint, self, laps, arithmetic);
        let mut saved = goal.checkpoint.as_mut().map(begin).transpose()?;
        if let Some(answer) = saved.as_ref().and_then(|saved| saved.finished(arithmetic)) {
            return Ok(answer);
        }
        let stops = saved.as_ref().map_or(Vec::new(), SavedSweep::positions);
        let sweep = Sweep::fused(self, laps, &stops, control)?;
        let primes = saved.as_ref().map_or(Vec::new(), |saved| saved.primes_begun(arithmetic));
        if primes.is_empty() {
            let mut meetings = sweep.meetings(arithmetic, bits);
            if meetings.is_empty() && !stops.is_empty() {
                meetings.push(Meeting::End);
            }
            for meeting in meetings {
                match sweep.pass(arithmetic, meeting, saved.as_mut()) {
                    Err(error) if error.kind() == ErrorKind::Limit => {
                        // Another way would start again, and overwrite work that the file holds.
                        if saved.as_ref().is_some_and(SavedSweep::holds_earlier_work) {
                            return Err(
                                error.hint("the checkpoint needs the {memory} that it began with")
                            );
                        }
                        if goal.modulus.is_some() && meeting == Meeting::End {
                            return Err(error);
                        }
                    }
                    answer => return answer,
                }
            }
        }
        sweep.by_primes(primes, bits, saved.as_mut())
    }

    /// The size of every exact answer is below 2 to this power, with a bit to spare for its sign.
    pub(super) fn most_bits(&self, laps: u64, goal: &Goal) -> u64 {
        let measure = &self.weighing.measure;
        let section = |stages: &Vec<Stage>| {
            let largest = |step| {
                measure.factors(&*self.problem, step).iter().map(weight_bits).fold(0.0, f64::max)
            };
            stages
                .iter()
                .filter(|_| !measure.weights.is_empty())
                .map(|stage| largest(stage.step))
                .sum::<f64>()
        };
        let [head, lap, tail] = self.sections.each_ref().map(section);
        // The answer for half a board has the weights of both halves.
        let halves = if self.problem.schedule().mirror.is_some() { 2.0 } else { 1.0 };
        let weights = (halves * (head + lap * laps as f64 + tail)).ceil() as u64;
        goal.most_bits.saturating_add(weights).saturating_add(measure.has_negative_weight().into())
    }
}

/// At least the binary logarithm of a factor's size.
fn weight_bits(factor: &IBig) -> f64 {
    f64::from(factor.log2_bounds().1).max(0.0)
}

impl Sweep<'_> {
    /// The ways to make one pass that are worth a try, quickest first. Under a modulus the last is
    /// always there, since nothing needs less memory.
    pub(super) fn meetings(&self, arithmetic: Arithmetic, bits: u64) -> Vec<Meeting> {
        let is_exact = arithmetic == Arithmetic::Exact;
        let limbs =
            if is_exact { bits.div_ceil(self.format(arithmetic).radix().into()) } else { 1 };
        // The bound on a count can be twice its size, so half of these words must fit.
        let may_fit = |words: u64| {
            self.control.reserve(words.saturating_mul(4 * self.most_states as u64), "").is_ok()
        };
        // Each half has half the limbs, and a third array waits for the second half.
        let halves = self.trellis.weighing.measure.by.is_empty() && may_fit(3 * limbs.div_ceil(2));
        let whole = !is_exact || (self.mirror().is_none() && may_fit(2 * limbs));
        [(halves, Meeting::Middle), (whole, Meeting::End)]
            .into_iter()
            .filter(|way| way.0)
            .map(|way| way.1)
            .collect()
    }

    pub(in crate::frontier) fn prime_bits(&self) -> u32 {
        (self.format(Arithmetic::Exact).ceiling - PRIME_SLACK_BITS).max(FEWEST_PRIME_BITS)
    }

    /// Rebuilds exact counts from residues. `primes` are those that a checkpoint has begun.
    fn by_primes(
        &self,
        mut primes: Vec<u64>,
        bits: u64,
        mut saved: Option<&mut SavedSweep>,
    ) -> Result<Distribution> {
        if bits / u64::from(self.prime_bits()) >= MOST_PRIMES {
            return Err(
                Error::limit("out of memory for the exact counts").hint("{mod} needs far less")
            );
        }
        let mut product: UBig = primes.iter().map(|&prime| UBig::from(prime)).product();
        for prime in large_primes(self.prime_bits()) {
            if product.bit_len() as u64 > bits {
                break;
            }
            if !primes.contains(&prime) {
                primes.push(prime);
                product *= prime;
            }
        }
        let mut residues = BTreeMap::<Vec<u64>, Vec<(u64, u64)>>::new();
        for (number, &prime) in (1..).zip(&primes) {
            let arithmetic = Arithmetic::Modulo(prime);
            let answer = match saved.as_ref().and_then(|saved| saved.finished(arithmetic)) {
                Some(answer) => answer,
                None => {
                    self.control.note(hint!(
                        "exact counts would pass {memory}, so counting modulo prime {} of {}",
                        number,
                        primes.len()
                    ));
                    self.pass(arithmetic, Meeting::End, saved.as_deref_mut())?
                }
            };
            for (key, count) in answer {
                residues
                    .entry(key)
                    .or_default()
                    .push((Modulus::new(prime)?.reduce_signed(&count), prime));
            }
        }
        let is_signed = self.trellis.weighing.measure.has_negative_weight();
        let lift = |residues| match combine_residues(residues) {
            (value, product) if is_signed && &value * 2_u8 > product => IBig::from(value) - product,
            (value, _) => value.into(),
        };
        Ok(residues.into_iter().map(|(key, residues)| (key, lift(residues))).collect())
    }
}
