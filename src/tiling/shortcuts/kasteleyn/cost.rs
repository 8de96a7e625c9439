//! What the determinant will take, judged from the cells and the width of each part.

use dashu_int::IBig;

use super::graph::Graph;
use super::shortcut::Dimers;
use super::shuffle::Diamond;
use crate::base::costs;
use crate::base::forecast::Cost;
use crate::question::{Need, Request};

impl Dimers<'_> {
    pub(super) fn cost_of(&self, part: &Graph) -> Cost {
        let Request { need, modulus, control, .. } = self.tiler.request;
        let (cells, is_exact) =
            (part.points.len() as f64, modulus.is_none() || *need != Need::Count);
        let (pfaffians, seams) = if part.is_torus() { (4.0, 2.0) } else { (1.0, 1.0) };
        let width = seams * part.rows().map(<[_]>::len).max().unwrap_or(0) as f64;
        let primes = if is_exact { 1.0 + cells * self.weight_bits() / 128.0 } else { 1.0 };
        let determinant = (cells + width * width) * width / costs::DIMER_ADDITIONS_PER_SECOND;
        let pfaffian = cells * width * width / 2.0 / costs::PRODUCTS_PER_SECOND;
        let each = match (self.weights.len() == 1, part.colouring().is_some()) {
            (true, true) => primes * determinant,
            (false, true) => costs::SLOWDOWN_BY_DIMER_WEIGHTS * primes * determinant,
            (true, false) if is_exact => {
                costs::SLOWDOWN_BY_ODD_CYCLES * primes * determinant + pfaffian
            }
            (_, false) => primes * pfaffian,
        };
        let count =
            Cost::of(pfaffians * each / control.gain(primes as usize), 16.0 * width * width);
        let (limbs, is_diamond) = (part.edges.len() as f64 * primes, Diamond::new(part).is_some());
        let shuffles = self.weights == [IBig::ONE] || self.is_local || self.may_round();
        match need {
            Need::Count if is_diamond && self.may_round() => {
                Cost::of(cells * width / costs::FLOATS_PER_SECOND, 0.0)
            }
            Need::Count => count,
            Need::Marginals => count
                .times(costs::COUNTS_PER_INVERSE)
                .then(Cost::of(limbs * primes * costs::SECONDS_PER_LIFTED_LIMB, 16.0 * limbs)),
            _ if is_diamond && shuffles => {
                Cost::of(cells * width * costs::SECONDS_PER_SHUFFLE, 0.0)
            }
            // A cut has a kernel for each prime.
            _ => {
                Cost { bytes: 12.0 * primes * width * width, ..count.times(costs::COUNTS_PER_DRAW) }
            }
        }
    }
}
