//! How a run would keep its counts, and how often it would pass over them.

use super::Run;
use super::typical::Typical;
use crate::base::costs;
use crate::frontier::counts::{Arithmetic, Format};
use crate::frontier::polynomials::MODULUS_BITS;
use crate::frontier::run::passes::Meeting;
use crate::frontier::run::primes::NARROW_PRIME_BITS;
use crate::frontier::run::{Goal, Sweep};
use crate::frontier::shards::USUAL_PEAK;
use crate::frontier::trellis::HEAD;

pub(super) struct Layout {
    pub(super) bytes: f64,
    /// The limbs of a count at its longest.
    pub(super) limbs: f64,
    pub(super) passes: f64,
}

/// Those of a count with this many bits.
fn limbs(format: Format, bits: f64) -> f64 {
    let above_one_word = (bits - f64::from(format.ceiling)).max(0.0);
    format.limbs as f64 + (above_one_word / f64::from(format.radix())).ceil()
}

impl Sweep<'_> {
    pub(super) fn layout(&self, run: Run, format: Format, typical: Typical, goal: &Goal) -> Layout {
        match run {
            Run::Total => self.layout_of_total(format, typical, goal),
            // The ways through the tail are short beside the front's two arrays.
            Run::Terms => {
                let limbs = limbs(format, typical.bits);
                Layout { bytes: self.bytes_of(format, 2.5, limbs), limbs, passes: 1.0 }
            }
            Run::Marginals | Run::Samples(..) => self.layout_of_ways(format, typical.bits, run),
        }
    }

    /// Of this many arrays of the most states.
    fn bytes_of(&self, format: Format, arrays: f64, limbs: f64) -> f64 {
        arrays * (8.0 * limbs + 4.0 * format.cost_lanes as f64) * self.most_states as f64
    }

    /// The first that fits, as in [`total`](crate::frontier::Trellis::total).
    fn layout_of_total(
        &self,
        format: Format,
        Typical { bits, span, period, .. }: Typical,
        goal: &Goal,
    ) -> Layout {
        let (arithmetic, most_bits) = (format.arithmetic, self.trellis.most_bits(self.laps, goal));
        let arrays = |arrays, limbs, passes| Layout {
            bytes: self.bytes_of(format, arrays, limbs),
            limbs,
            passes,
        };
        if self.trellis.weighing.measure.degree.is_some() {
            let (held, words) = self.polynomials(span, period);
            let primes = (bits / f64::from(MODULUS_BITS)).floor() + 1.0;
            return arrays(held, words, primes * costs::SLOWDOWN_BY_DEGREE);
        }
        let way = |meeting, bits, passes| match meeting {
            _ if self.mirror().is_some() => arrays(3.0, limbs(format, bits), passes),
            Meeting::Middle => arrays(
                if self.runs_side_by_side() { 4.0 } else { 3.0 },
                limbs(format, bits / 2.0),
                passes,
            ),
            Meeting::End => arrays(2.0, limbs(format, bits), passes),
        };
        let fitting =
            (self.meetings(arithmetic, most_bits).into_iter().map(|one| way(one, bits, 1.0)))
                .find(|layout| layout.bytes <= self.control.free_memory() as f64)
                .filter(|_| !self.are_shards_quicker(arithmetic));
        let primes = |bits: u32| most_bits.div_ceil(bits.into()) as f64 + 1.0;
        match fitting {
            Some(layout) => {
                Layout { bytes: layout.bytes * self.touched_share(format, layout.limbs), ..layout }
            }
            None if arithmetic == Arithmetic::Rounded => way(Meeting::End, 0.0, 1.0),
            None if arithmetic == Arithmetic::Exact && self.has_room_for_wide_primes() => {
                way(Meeting::End, 0.0, primes(self.prime_bits()))
            }
            None => {
                let (peak, scratch) =
                    (self.array_bytes() as f64 * USUAL_PEAK, goal.scratch.as_ref());
                let bytes =
                    scratch.map_or(peak, |_| peak.min(self.bytes_for_shards(scratch) as f64));
                let passes =
                    if arithmetic.narrow().is_some() { 1.0 } else { primes(NARROW_PRIME_BITS) };
                let slower = if bytes < peak { costs::SLOWDOWN_ON_DISK } else { 1.0 };
                let halves = if self.mirror().is_some() { 2.0 } else { 1.0 };
                Layout { bytes, limbs: 1.0, passes: passes * slower * halves }
            }
        }
    }

    /// Arrays have room for the most states, but only the pages that are written take memory. Where the
    /// board is at its widest, the counts may not yet have all these `limbs`.
    fn touched_share(&self, format: Format, limbs: f64) -> f64 {
        if self.laps > 0 || self.mirror().is_some() || !self.trellis.weighing.measure.by.is_empty()
        {
            return 1.0;
        }
        let words = |&(position, _): &(u32, u32)| {
            let way = 1.0 - (1.0 - 2.0 * f64::from(position) / self.length() as f64).abs();
            self.states_at(position.into()) as f64 * (way * limbs).ceil().max(format.limbs as f64)
        };
        let most = self.strides.sections[HEAD].iter().map(words).fold(0.0, f64::max);
        most / (self.most_states as f64 * limbs)
    }

    /// The [ways to finish](crate::frontier::run::ways) are held at the end of each stretch, and all along one.
    fn layout_of_ways(&self, format: Format, bits: f64, run: Run) -> Layout {
        let bytes = |&(position, _): &(u32, u32)| {
            let left = 1.0 - f64::from(position) / self.length() as f64;
            let share = self.states_at(position.into()) as f64 / self.most_states as f64;
            self.bytes_of(format, share, limbs(format, left * bits))
        };
        let kept: f64 = self.stretches().map(|stretch| bytes(&stretch[0])).sum();
        let widest =
            self.stretches().map(|stretch| stretch.iter().map(bytes).sum()).fold(0.0, f64::max);
        let limbs = limbs(format, bits);
        let (arrays, passes) = match run {
            Run::Samples(_, batches) => (0.0, 1.0 + batches as f64),
            // The two factors of a product have all the limbs between them.
            _ => (2.0, 3.0 + costs::SLOWDOWN_BY_PRODUCTS * (1.0 + limbs / 2.0)),
        };
        Layout { bytes: kept + widest + self.bytes_of(format, arrays, limbs), limbs, passes }
    }
}
