//! A sweep whose states hold [polynomials](crate::frontier::polynomials): its passes, and the exact
//! answer from their residues.

use std::collections::BTreeMap;

use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};

use super::Sweep;
use crate::base::error::{Error, Result};
use crate::frontier::counts::Arithmetic;
use crate::frontier::measure::Distribution;
use crate::frontier::plan::Direction;
use crate::frontier::polynomials::{Arrays, FIRST_PERIOD, MODULUS_BITS, Polynomials, Ring};
use crate::frontier::trellis::HEAD;
use crate::number::{Modulus, Number, Remainders, large_primes};

/// Each prime takes a whole sweep.
const MOST_PRIMES: u64 = 1 << 14;

/// About this share of the values that single strides allow is reached in a row.
const USED_SPREAD: f64 = 0.6;

/// For each row of the answer, a number congruent to it.
type Residues = BTreeMap<Vec<i64>, u64>;

/// The outcome of some steps, or else a shorter period with which to start again.
type Attempt<T> = Result<std::result::Result<T, u32>>;

struct Passes<'a> {
    sweep: &'a Sweep<'a>,
    ring: Ring,
    spare: Vec<Arrays>,
    /// The steps taken so far, and those that are expected in all.
    steps: [u64; 2],
}

impl Sweep<'_> {
    /// The answer, or numbers congruent to it. An exact one has counts within 2^`bits`.
    pub(super) fn by_degree(&self, arithmetic: Arithmetic, bits: u64) -> Result<Distribution> {
        let reach = self.spreads().max().unwrap_or(0) as usize + 2;
        let ring = Ring { modulus: 1, period: FIRST_PERIOD, reach };
        let mut passes = Passes { sweep: self, ring, spare: Vec::new(), steps: [0, self.length()] };
        if let Arithmetic::Modulo(modulus) = arithmetic
            && modulus >> MODULUS_BITS == 0
        {
            let residues = passes.under(modulus)?.into_iter();
            return Ok(residues
                .map(|(key, residue)| (key, Number::whole(residue % modulus)))
                .collect());
        }
        // No count is above the least with its residues, so all are known once those add up to the total.
        let is_signed = self.trellis.weighing.measure.has_negative_weight();
        let total = (!is_signed).then(|| self.plain_total(bits)).transpose()?;
        let bits = total.as_ref().map_or(bits, |total| total.bit_len() as u64);
        let primes = bits / u64::from(MODULUS_BITS - 1) + 1;
        if primes > MOST_PRIMES {
            return Err(Error::limit("the counts have too many digits")
                .hint("{mod} gives their remainders"));
        }
        passes.steps[1] *= primes;
        let mut known = None;
        for prime in large_primes(MODULUS_BITS).take(primes as usize) {
            let (keys, residues): (Vec<_>, Vec<_>) = passes.under(prime)?.into_iter().unzip();
            let Remainders { values, product } = {
                let known = known.get_or_insert_with(|| Remainders::new(keys.len()));
                known.include(&residues, Modulus::new(prime)?)?;
                &*known
            };
            if total.as_ref().map_or(product.bit_len() as u64 > bits, |total| {
                values.iter().sum::<UBig>() == *total
            }) {
                let nearest = |value: &UBig| match is_signed && value << 1 > *product {
                    true => Number::whole(IBig::from(value.clone()) - product),
                    false => Number::whole(value.clone()),
                };
                return Ok(keys.into_iter().zip(values.iter().map(nearest)).collect());
            }
        }
        panic!("the counts by a statistic add up to the total")
    }

    fn plain_total(&self, bits: u64) -> Result<UBig> {
        let meetings = self.meetings(Arithmetic::Exact, bits);
        let answer = match self.first_to_fit(Arithmetic::Exact, &meetings, None, None)? {
            Some(answer) => answer,
            None => return Err(Error::limit("out of memory for the exact counts")),
        };
        Ok(answer.into_values().sum::<Number>().to_count().expect("no weight is negative").0)
    }

    /// For each stride, by how much the gains of two ways can differ.
    fn spreads(&self) -> impl Iterator<Item = i64> {
        self.strides.sections[HEAD].iter().map(|&(first, _)| {
            let gains = &self.effects(first.into()).costs;
            gains.iter().max().zip(gains.iter().min()).map_or(0, |(most, least)| most - least)
        })
    }

    /// How many arrays a pass holds, and a guess at the words of each state in them. Degrees have been
    /// seen that lie `span` apart, and all differ by multiples of `period`.
    pub(super) fn polynomials(&self, span: u64, period: u64) -> (f64, f64) {
        let meets = self.trellis.weighing.measure.by.is_empty();
        let share = if meets && self.mirror().is_none() { 0.5 } else { 1.0 };
        let span = (USED_SPREAD * self.spreads().sum::<i64>() as f64).max(span as f64);
        (if meets { 3.0 } else { 2.0 }, (share * span / period as f64 + 8.0) / 2.0)
    }
}

impl Passes<'_> {
    fn under(&mut self, modulus: u64) -> Result<Residues> {
        self.ring.modulus = modulus as u32;
        let done = self.steps[0];
        loop {
            match self.pass()? {
                Ok(residues) => return Ok(residues),
                Err(period) => (self.ring.period, self.steps[0]) = (period, done),
            }
        }
    }

    fn pass(&mut self) -> Attempt<Residues> {
        let (sweep, trellis, end) = (self.sweep, self.sweep.trellis, self.sweep.length());
        let has_levels = !trellis.weighing.measure.by.is_empty();
        let middle =
            sweep.mirror().unwrap_or(if has_levels { end } else { sweep.middle([0, end]) });
        let start = self.ones(0, [trellis.start_rank()].into_iter())?;
        let forward = match self.run(&start, [0, middle])? {
            Ok(moved) => moved.unwrap_or(start),
            Err(period) => return Ok(Err(period)),
        };
        let mut residues = Residues::new();
        if has_levels {
            for (rank, values) in trellis.ends() {
                for (value, residue) in forward.coefficients(rank) {
                    *residues.entry([&values[..], &[value]].concat()).or_default() += residue;
                }
            }
        } else {
            // The ways to finish from the end of half a board are the ways to reach its mirror.
            let ends = sweep
                .mirror()
                .is_none()
                .then(|| self.ones(end, trellis.ends().map(|(rank, _)| rank)))
                .transpose()?;
            let (from, span) =
                ends.as_ref().map_or((&forward, [middle, end]), |ends| (ends, [end, middle]));
            let other = match self.run(from, span)? {
                Ok(moved) => moved,
                Err(period) => return Ok(Err(period)),
            };
            let coefficients = forward.dot(other.as_ref().unwrap_or(from), sweep.control)?;
            residues
                .extend(coefficients.into_iter().map(|(value, residue)| (vec![value], residue)));
            self.spare.extend(other.map(Polynomials::into_arrays));
        }
        self.spare.push(forward.into_arrays());
        Ok(Ok(residues))
    }

    fn ones(&self, position: u64, ranks: impl Iterator<Item = usize>) -> Result<Polynomials> {
        let states = self.sweep.states_at(position);
        Polynomials::ones(self.ring, (states, ranks), &mut Vec::new(), self.sweep.control)
    }

    /// The polynomials at another position, unless it is the same.
    fn run(
        &mut self,
        first: &Polynomials,
        [mut position, goal]: [u64; 2],
    ) -> Attempt<Option<Polynomials>> {
        let (sweep, mut last) = (self.sweep, None::<Polynomials>);
        let direction = if position < goal { Direction::Forward } else { Direction::Backward };
        while position != goal {
            let ((stride, next), old) =
                (sweep.stride_from(position, direction), last.as_ref().unwrap_or(first));
            sweep.control.report("steps", self.steps[0], self.steps[1], old.states() as u64)?;
            let step = (&*sweep.plan(stride, direction)?, &*sweep.effects(position.min(next)));
            let new = old.after(step, &mut self.spare, sweep.control)?;
            self.spare.extend(last.take().map(Polynomials::into_arrays));
            match new {
                Ok(new) => last = Some(new),
                Err(period) => return Ok(Err(period)),
            }
            (self.steps[0], position) = (self.steps[0] + position.abs_diff(next), next);
        }
        Ok(Ok(last))
    }
}
