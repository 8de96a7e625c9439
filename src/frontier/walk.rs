//! Single tilings, as paths through the live states. No live state is a dead end, so listing never
//! backtracks in vain.

use dashu_int::UBig;

use super::counts::{Arithmetic, Counts};
use super::diagram::{Ranks, Symbol};
use super::plan::Direction;
use super::run::Sweep;
use super::trellis::Trellis;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::tiling::encoding::Encoding;

/// Gives `each` the placements of every tiling in turn, until it returns false.
pub(crate) fn for_each_path(
    encoding: &Encoding,
    trellis: &Trellis,
    control: &Control,
    mut each: impl FnMut(&[u32]) -> Result<bool>,
) -> Result<()> {
    let _states =
        control.reserve((encoding.steps.len() * (encoding.levels + 6) * 8) as u64, "listing")?;
    // For each step taken, the state before it and how many of its moves have been tried.
    let mut path = vec![(vec![0; encoding.levels], 0)];
    while let Some((state, tried)) = path.pop() {
        let step = path.len();
        let Some(&moves) = encoding.steps.get(step) else {
            control.proceed()?;
            let chosen = path
                .iter()
                .enumerate()
                .filter_map(|(step, &(_, tried))| encoding.placement(step, tried - 1));
            if each(&chosen.collect::<Vec<_>>())? { continue } else { break }
        };
        let mut untried = encoding.moves(moves).iter().enumerate().skip(tried);
        let live = trellis.after(step as u64);
        if let Some((index, next)) = untried.find_map(|(index, one)| {
            Some((index, one.apply(&state).filter(|next| live.contains(next))?))
        }) {
            path.extend([(state, index + 1), (next, 0)]);
        }
    }
    Ok(())
}

/// Finds tilings by their place in the listing.
///
/// That needs the ways to finish from every state. They are kept for one step in each stretch of
/// √steps and worked out again for the rest, which doubles the time and saves most of the memory.
pub(crate) struct Sampler<'a> {
    encoding: &'a Encoding,
    sweep: Sweep<'a>,
    stretch: u64,
    /// The counts after the last step of each stretch, the last stretch first.
    kept: Vec<Counts>,
    pub(crate) total: UBig,
}

impl<'a> Sampler<'a> {
    pub(crate) fn new(
        encoding: &'a Encoding,
        trellis: &'a Trellis,
        control: &'a Control,
    ) -> Result<Self> {
        let sweep = Sweep::new(trellis, 1, control)?;
        let stretch = sweep.steps().isqrt();
        let mut tally = sweep.start(Arithmetic::Exact, Direction::Backward)?;
        let mut kept = Vec::new();
        for first in (0..sweep.steps().div_ceil(stretch)).rev().map(|index| index * stretch) {
            kept.push(tally.snapshot(control)?);
            sweep.run(
                &mut tally,
                first..sweep.steps().min(first + stretch),
                Direction::Backward,
            )?;
        }
        Ok(Self { encoding, sweep, stretch, kept, total: tally.count(0) })
    }

    /// The placements of the tilings with these ranks, which are below the total.
    pub(crate) fn paths(&self, ranks: Vec<UBig>) -> Result<Vec<Vec<u32>>> {
        let Sweep { trellis, control, .. } = self.sweep;
        let mut walkers: Vec<_> = ranks
            .into_iter()
            .map(|rank| Walker {
                rank,
                state: vec![0; self.encoding.levels],
                placements: Vec::new(),
            })
            .collect();
        for (first, last_counts) in (0..).step_by(self.stretch as usize).zip(self.kept.iter().rev())
        {
            let steps = first..self.sweep.steps().min(first + self.stretch);
            let mut tally = last_counts.copy(trellis.most_states(), control)?;
            let mut counts = vec![tally.snapshot(control)?];
            for step in (steps.start + 1..steps.end).rev() {
                self.sweep.run(&mut tally, step..step + 1, Direction::Backward)?;
                counts.push(tally.snapshot(control)?);
            }
            for (step, counts) in steps.zip(counts.iter().rev()) {
                control.proceed()?;
                let (live, ranks) = (trellis.after(step), Ranks::new(trellis.after(step)));
                let ways =
                    |state: &[Symbol]| ranks.rank(live, state).map(|rank| counts.count(rank));
                walkers
                    .iter_mut()
                    .for_each(|walker| walker.step(self.encoding, step as usize, ways));
            }
        }
        Ok(walkers.into_iter().map(|walker| walker.placements).collect())
    }
}

struct Walker {
    /// Below the number of ways to finish from `state`.
    rank: UBig,
    state: Vec<Symbol>,
    placements: Vec<u32>,
}

impl Walker {
    fn step(&mut self, encoding: &Encoding, step: usize, ways: impl Fn(&[Symbol]) -> Option<UBig>) {
        for (index, one) in encoding.moves(encoding.steps[step]).iter().enumerate() {
            let Some((ways, next)) =
                one.apply(&self.state).and_then(|next| Some((ways(&next)?, next)))
            else {
                continue;
            };
            if self.rank < ways {
                self.state = next;
                self.placements.extend(encoding.placement(step, index));
                return;
            }
            self.rank -= ways;
        }
        unreachable!("a state's ways are the sum of its successors'");
    }
}
