//! What the terms of a strip will take.

use super::Transfer;
use crate::base::control::Control;
use crate::base::costs;
use crate::base::error::Result;
use crate::base::forecast::{Cost, Doubt, Source};
use crate::frontier::run::{Goal, Run};
use crate::frontier::trellis::Trellis;
use crate::number::Modulus;
use crate::recurrence::Size;

/// Until it is found, a recurrence is taken to be this share of the states long, since a mirror pairs
/// them. Its coefficients are taken to have this many bits for each of its terms.
const ORDER_SHARE: f64 = 0.5;
const BITS_PER_ORDER: f64 = 1.1;

/// The order is seldom shorter by more than this factor.
const ORDER_DOUBT: f64 = 8.0;

/// A fit under a prime takes twice its order in terms, and its proof as many as its order.
const TERMS_PER_FIT: f64 = 2.2;
const BITS_PER_PRIME: f64 = 52.0;

/// Rounded counts usually settle within this many terms.
const USUAL_SETTLING: u64 = 100;

impl Transfer {
    /// The cost of a run to term `index`. See [`Trellis::cost`].
    pub(crate) fn cost(
        &self,
        (run, index): (Run, u64),
        goal: &Goal,
        counting: &Control,
    ) -> Result<Cost> {
        self.require_room_for_answer(index, goal.modulus)?;
        let Some(trellis) = &self.trellis else { return Ok(Cost::default()) };
        let sweep = trellis.cost((run, self.laps(index)), goal, counting, &self.control)?;
        let written = if run == Run::Terms { index as f64 / 2.0 } else { 1.0 };
        Ok(sweep.then(self.writing(trellis, index, goal)?.times(written)))
    }

    /// The cost of [`Transfer::jump`]. Nothing but the search for the recurrence tells its order, so an
    /// estimate makes that search while it has the time.
    pub(crate) fn cost_of_jump(&self, index: u64, goal: &Goal, counting: &Control) -> Result<Cost> {
        self.require_room_for_answer(index, goal.modulus)?;
        let (Some(trellis), control) = (&self.trellis, &self.control) else {
            return Ok(Cost::default());
        };
        let terms = |terms: f64, modulus| {
            let goal = &Goal { modulus, ..Goal::default() };
            trellis.cost((Run::Terms, self.laps(terms as u64 + 1)), goal, counting, control)
        };
        if self.rounded().is_some() {
            let cost = terms(index.min(USUAL_SETTLING) as f64, None)?
                .times(costs::SLOWDOWN_BY_FLOATS / 2.0);
            return Ok(Cost { doubt: Doubt::extrapolation(5.0, 2.0), ..cost });
        }
        let order = (self.dimension() as f64 * ORDER_SHARE).ceil();
        let (is_exact, height) = (goal.modulus.is_none(), BITS_PER_ORDER * order);
        let bits = if is_exact { trellis.typical(self.laps(index), control)?.bits } else { 0.0 };
        let term = Size { order, height, growth: bits / index.max(1) as f64 }
            .cost_of_term(index, counting);
        let prime = goal.modulus.filter(|modulus| machine_prime::is_prime(modulus.get()));
        // Any small prime costs the same.
        let fit = terms(TERMS_PER_FIT * order, Some(prime.map_or(Modulus::new(3), Ok)?))?;
        let primes = if prime.is_some() { 0.0 } else { height / BITS_PER_PRIME };
        let finding = fit
            .times(1.0 + primes / counting.gain(primes as usize) + (1.0 + primes) / TERMS_PER_FIT);
        let guess = Cost { doubt: Doubt::extrapolation(ORDER_DOUBT, 3.0), ..finding.then(term) };
        control.foresee(Source::Recurrence, || guess)?;
        if finding.seconds / ORDER_DOUBT > control.seconds_left() {
            return Ok(guess);
        }
        let (start, recurrence) = (control.clock(), self.recurrence_for(goal.modulus)?);
        let finding = Cost { seconds: control.clock() - start, ..fit };
        Ok(finding.then(recurrence.size(is_exact, control)?.cost_of_term(index, counting)))
    }

    /// That of writing term `index` in decimal.
    fn writing(&self, trellis: &Trellis, index: u64, goal: &Goal) -> Result<Cost> {
        if goal.modulus.is_some() || self.rounded().is_some() {
            return Ok(Cost::of(costs::SECONDS_PER_SHOWN_CELL, 0.0));
        }
        let bits = trellis.typical(self.laps(index), &self.control)?.bits;
        Ok(Cost::of(costs::PRODUCTS_PER_DECIMAL * costs::long_product(bits), bits))
    }
}
