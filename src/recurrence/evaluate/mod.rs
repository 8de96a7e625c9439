//! Far terms of a recurrence: here under a modulus, and `exact` ones with a check of their length.

mod bostan_mori;
mod cost;
mod exact;

use dashu_int::{IBig, UBig};

use super::{Rational, Recurrence};
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::number::polynomial::Ring;
use crate::number::polynomial::residues::Residues;
use crate::number::{Count, Modulus};
use bostan_mori::extend;
pub(crate) use cost::Size;

/// Where an index falls in a sequence.
enum Place<'a> {
    Initial(&'a Rational),
    /// `distance` places after the first of `window`, the terms that the recurrence starts from.
    Later {
        window: &'a [Rational],
        distance: UBig,
    },
}

impl Recurrence {
    /// The term a(`index`) modulo `modulus`, which need not be prime.
    ///
    /// # Errors
    ///
    /// The modulus is zero, shares a factor with a denominator, or is not the one of a modular
    /// fit; or the index comes before the first term.
    pub fn term_modulo(
        &self,
        index: impl Into<Count>,
        modulus: u64,
        control: &Control,
    ) -> Result<u64> {
        let modulus = Modulus::new(modulus)?;
        self.check_modulus(Some(modulus))?;
        let (window, distance) = match self.place(index.into())? {
            Place::Initial(term) => return term.residue(modulus),
            Place::Later { window, distance } => (window, distance),
        };
        let ring = Residues::new(modulus.get(), self.order() + 2, control)?;
        let mut denominator = vec![1 % modulus.get()];
        for coefficient in &self.signature {
            denominator.push(ring.negate(&coefficient.residue(modulus)?));
        }
        let window = window.iter().map(|term| term.residue(modulus)).collect::<Result<Vec<_>>>()?;
        Ok(extend(&ring, &window, denominator, &distance, control)?.0)
    }

    fn check_modulus(&self, wanted: Option<Modulus>) -> Result<()> {
        match self.modulus {
            Some(own) if wanted != Some(own) => Err(Error::input(format!(
                "this recurrence was fitted modulo {}, and gives terms under that modulus only",
                own.get()
            ))),
            _ => Ok(()),
        }
    }

    fn place(&self, index: Count) -> Result<Place<'_>> {
        let position = UBig::try_from(IBig::from(index.0) - self.offset).map_err(|_| {
            Error::input(format!("the sequence starts at index {}, after this one", self.offset))
        })?;
        let irregular = self.initial.len() - self.order();
        Ok(match usize::try_from(&position).ok().and_then(|position| self.initial.get(position)) {
            Some(term) => Place::Initial(term),
            None => {
                Place::Later { window: &self.initial[irregular..], distance: position - irregular }
            }
        })
    }
}
