//! What a few runs through a trellis show of its answer.
//!
//! The product of the numbers of choices along a random run has the count as its mean (Knuth, 1975),
//! and no live state is a dead end. Two more runs take the least gain and the most wherever they can.

use dashu_int::ops::Gcd;

use crate::base::control::Control;
use crate::base::error::Result;
use crate::frontier::problem::successors;
use crate::frontier::trellis::{LAP, Trellis};
use crate::number::Random;

/// The random runs, the laps that each may take, and the
/// symbols that all but the first may read.
const WALKS: u64 = 16;
const MOST_WALKED_LAPS: u64 = 32;
const MOST_WALKED_SYMBOLS: u64 = 1 << 19;

/// The best solutions are taken to have this share of the bits of all.
const OPTIMAL_SHARE: f64 = 0.2;

#[derive(Clone, Copy, Default)]
pub(in crate::frontier) struct Typical {
    /// About the binary logarithm of the count.
    pub(in crate::frontier) bits: f64,
    /// About how many choices some solution makes.
    pub(in crate::frontier) choices: f64,
    /// How far apart the runs' degrees lie, and the greatest common divisor of their differences.
    pub(in crate::frontier) span: u64,
    pub(in crate::frontier) period: u64,
}

impl Trellis {
    pub(in crate::frontier) fn typical(&self, laps: u64, control: &Control) -> Result<Typical> {
        let (mut random, walked_laps) = (Random::new(0), laps.min(MOST_WALKED_LAPS));
        let (mut most, mut degrees, mut met) = (0.0_f64, Vec::new(), 0);
        let symbols = self.length(walked_laps) * self.problem.start().len() as u64;
        let walks = vec![0; WALKS.min(1 + MOST_WALKED_SYMBOLS / symbols.max(1)) as usize];
        let greedy = [-1, 1].into_iter().filter(|_| self.weighing.measure.degree.is_some());
        for sign in walks.into_iter().chain(greedy) {
            let (mut state, mut bits, mut degree) = (self.problem.start(), 0.0, 0);
            for position in 0..self.length(walked_laps) {
                control.proceed()?;
                let (section, index) = self.locate(position, walked_laps);
                let stage = self.sections[section][index];
                let mut choices = successors(&*self.problem, stage.step, &state);
                choices.retain(|(_, next)| self.sets.diagram(stage.new).contains(next));
                // A strip's states can finish, but not after every number of laps.
                if choices.is_empty() {
                    break;
                }
                met += choices.iter().filter(|&&(label, _)| label > 0).count();
                let effects = self.effects((section, index));
                let size = |label| effects.factor(label).to_f64().abs().min(1e300);
                let ways: f64 = choices.iter().map(|&(label, _)| size(label)).sum();
                bits += ways.max(1.0).log2()
                    * if section == LAP { laps as f64 / walked_laps as f64 } else { 1.0 };
                let best = choices.iter().map(|&(label, _)| sign * effects.cost(label)).max();
                choices.retain(|&(label, _)| Some(sign * effects.cost(label)) == best);
                let (label, next) =
                    choices.swap_remove(random.below(choices.len() as u64) as usize);
                (state, degree) = (next, degree + effects.cost(label));
            }
            most = if sign == 0 { most.max(bits) } else { most };
            degrees.push(degree);
        }
        let least = degrees.iter().copied().min().unwrap_or(0);
        let gaps = degrees.iter().map(|degree| degree.abs_diff(least)).filter(|&gap| gap > 0);
        let (span, period) = (gaps.clone().max().unwrap_or(0), gaps.reduce(Gcd::gcd).unwrap_or(1));
        let share = if self.weighing.measure.optimum.is_some() { OPTIMAL_SHARE } else { 1.0 };
        // One run meets about half of them.
        let choices = 2.0 * met as f64 / degrees.len() as f64;
        Ok(Typical { bits: share * most, choices, span, period })
    }
}
