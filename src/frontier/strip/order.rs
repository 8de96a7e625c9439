//! A proved bound on the order of a strip's recurrence, far below its number of states.
//!
//! The vectors v, M·v, M²·v, … usually span only a small part of the states' space. If a polynomial
//! q of degree d has q(M)·v = 0, they span at most d dimensions, and so the terms u·M^n·v are those
//! of a matrix with d rows. A fit to a random projection of the vectors suggests q (Wiedemann,
//! 1986), and Horner's rule then checks q(M)·v = 0 exactly, in d more laps. So chance decides only
//! the time.

use dashu_int::IBig;

use super::{Powers, SPARE_TERMS, Transfer, sequence};
use crate::base::error::{ErrorKind, Result};
use crate::frontier::counts::Arithmetic;
use crate::frontier::plan::Direction;
use crate::frontier::run::Front;
use crate::frontier::trellis::Trellis;
use crate::number::{Modulus, Random, large_primes};
use crate::recurrence::Recurrence;

/// Residues under such a prime fit one limb, and a fit under it is rarely too short.
const PRIME_BITS: u32 = 40;

/// The entries of the projection are below this.
const LARGEST_ENTRY: u64 = 1 << 24;

/// A recurrence of the projections, and the terms that came with them.
type Fit = Option<(Recurrence, Vec<IBig>)>;

impl Transfer {
    /// A bound on the order, over the integers or modulo a prime, and any first terms found on the
    /// way.
    pub(super) fn order(&self, prime: Option<Modulus>) -> Result<(usize, Vec<IBig>)> {
        let dimension = self.dimension();
        let is_large = dimension >= self.control.tuning.fewest_states_to_project;
        let Some(trellis) = self.trellis.as_ref().filter(|_| is_large) else {
            return Ok((dimension, Vec::new()));
        };
        let any_prime = large_primes(PRIME_BITS).next().expect("there are primes");
        // Past as many laps as states, the bound would save less than it costs.
        let most = dimension + 2 * SPARE_TERMS as usize;
        let mut fit = self.fit_projection(
            trellis,
            Some(prime.map_or(any_prime, Modulus::get)),
            2 * SPARE_TERMS as usize,
            most,
        )?;
        if let Some((suggestion, _)) = fit.as_ref().filter(|_| prime.is_none()) {
            let enough = 2 * suggestion.initial().len() + SPARE_TERMS as usize;
            fit = self.fit_projection(trellis, None, enough, enough)?;
        }
        Ok(match fit {
            Some((recurrence, terms))
                if self.annihilates(trellis, &recurrence, Arithmetic::new(prime))? =>
            {
                (recurrence.initial().len(), terms)
            }
            _ => (dimension, Vec::new()),
        })
    }

    /// Tries to fit `wanted` projections, and then more and more of them up to `most`.
    fn fit_projection(
        &self,
        trellis: &Trellis,
        prime: Option<u64>,
        mut wanted: usize,
        most: usize,
    ) -> Result<Fit> {
        let mut powers = Powers::new(
            self,
            trellis,
            wanted as u64,
            prime.map_or(Arithmetic::Exact, Arithmetic::Modulo),
        )?;
        let mut random = Random::new(0);
        let mut memory = self
            .control
            .reserve((self.dimension() * size_of::<IBig>()) as u64, "the terms of the strip")?;
        let entries: Vec<IBig> =
            (0..self.dimension()).map(|_| random.below(LARGEST_ENTRY).into()).collect();
        let direction = powers.vector(&entries)?;
        drop(entries);
        let (mut projections, mut terms) = (Vec::new(), Vec::new());
        while wanted <= most {
            while terms.len() < wanted {
                memory
                    .grow(2 * (size_of::<IBig>() + 8 * powers.front.counts.format.limbs) as u64)?;
                projections.push(powers.front.counts.dot(&direction).1);
                terms.push(powers.term());
                powers.advance()?;
            }
            let found = match prime {
                Some(prime) => {
                    Recurrence::find_modulo(&sequence(&projections), prime, &self.control)
                }
                None => Recurrence::find(&sequence(&projections), &self.control),
            };
            match found {
                Ok(found) if found.spare_terms() >= Some(SPARE_TERMS as usize) => {
                    return Ok(Some((found, terms)));
                }
                Err(error) if error.kind() != ErrorKind::Inconclusive => return Err(error),
                _ => wanted += 1 + wanted / 4,
            }
        }
        Ok(None)
    }

    /// Whether M^d·v = c1·M^(d−1)·v + … + cd·v, where d is the number of initial terms.
    fn annihilates(
        &self,
        trellis: &Trellis,
        recurrence: &Recurrence,
        arithmetic: Arithmetic,
    ) -> Result<bool> {
        let degree = recurrence.initial().len();
        let mut powers = Powers::new(self, trellis, degree as u64, arithmetic)?;
        for index in 0..degree {
            powers.advance()?;
            let Some(coefficient) = recurrence.signature().get(index) else { continue };
            let Some(coefficient) = coefficient.clone().into_integer() else { return Ok(false) };
            // The head takes a multiple of the start to that multiple of v.
            let start = std::iter::once((trellis.start_rank(), -coefficient));
            let counts = powers.sweep.counts_at(0, arithmetic, start)?;
            let mut multiple = Front { direction: Direction::Forward, position: 0, counts };
            powers.sweep.run(&mut multiple, powers.span[0])?;
            powers.front.counts.add(&multiple.counts, &self.control)?;
        }
        Ok(powers.front.counts.is_zero())
    }
}
