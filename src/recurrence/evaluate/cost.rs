//! What a far term will take.
//!
//! Each halving doubles the length of the coefficients. The polynomials get shorter only once the
//! index that is left is below the order. At that point they are at their largest: the index times
//! the bits of the first denominator's coefficients.

use dashu_int::ops::EstimatedLog2;

use super::exact::bits_per_index;
use crate::base::control::Control;
use crate::base::costs;
use crate::base::error::Result;
use crate::base::forecast::Cost;
use crate::recurrence::Recurrence;

/// For each bit of the largest polynomial, and of the term as it is written.
const BYTES_PER_POLYNOMIAL_BIT: f64 = 5.8;
const BYTES_PER_TERM_BIT: f64 = 1.9;

#[derive(Clone, Copy)]
pub(crate) struct Size {
    pub(crate) order: f64,
    /// The bits of the largest coefficient, and those that a term gains for each index.
    pub(crate) height: f64,
    pub(crate) growth: f64,
}

impl Recurrence {
    /// A residue has no growth.
    pub(crate) fn size(&self, is_exact: bool, control: &Control) -> Result<Size> {
        let bits = self.signature.iter().map(|coefficient| coefficient.numerator.log2_est());
        let growth = if is_exact { bits_per_index(&self.denominator(), control)? } else { 0.0 };
        Ok(Size { order: self.order() as f64, height: bits.fold(0.0, f32::max).into(), growth })
    }
}

impl Size {
    /// For an exact term and its decimals, or else for a residue.
    pub(crate) fn cost_of_term(self, index: u64, control: &Control) -> Cost {
        if self.growth == 0.0 {
            let residues = self.order * (index as f64 + 2.0).log2();
            return Cost::of(residues * costs::SECONDS_PER_HALVED_RESIDUE, 0.0);
        }
        let bits = index as f64 * self.growth;
        let largest = bits.max(index as f64 * self.height.min(self.order * self.growth));
        let halvings =
            costs::PRODUCTS_PER_FAR_TERM * costs::long_product(largest) / control.gain(4);
        Cost::of(
            halvings + costs::PRODUCTS_PER_DECIMAL * costs::long_product(bits),
            (BYTES_PER_POLYNOMIAL_BIT * (largest - bits)).max(BYTES_PER_TERM_BIT * bits),
        )
    }
}
