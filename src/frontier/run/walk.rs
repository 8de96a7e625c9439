//! Single solutions, as paths through the live states. No live state is a dead end, so listing
//! never backtracks in vain. A solution is given as its labels, one for each step.

use std::ops::Range;

use dashu_int::UBig;

use super::Sweep;
use super::ways::WaysToFinish;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::frontier::problem::{Label, Symbol, successors};
use crate::frontier::rank::Rank;
use crate::frontier::sets::Ranks;
use crate::frontier::trellis::{HEAD, Trellis};

impl Trellis {
    /// Gives `each` every solution in the order of the labels, until it returns false.
    pub(crate) fn for_each_path(
        &self,
        control: &Control,
        mut each: impl FnMut(&[Label]) -> Result<bool>,
    ) -> Result<()> {
        let (stages, start) = (&self.sections[HEAD], self.problem.start());
        let _states = control.reserve((stages.len() * (start.len() + 8) * 8) as u64, "listing")?;
        // Each fork has its position, its state and the successors already taken.
        let mut forks = vec![(0, start, 0)];
        let mut labels = vec![0; stages.len()];
        while let Some((first, mut state, mut taken)) = forks.pop() {
            for (position, stage) in stages.iter().enumerate().skip(first) {
                let live = self.sets.diagram(stage.new);
                let choices = successors(&*self.problem, stage.step, &state);
                let mut choices =
                    choices.into_iter().filter(|(_, next)| live.contains(next)).skip(taken);
                let (label, next) = choices.next().expect("a live state has a live successor");
                let before = std::mem::replace(&mut state, next);
                if choices.next().is_some() {
                    forks.push((position, before, taken + 1));
                }
                (labels[position], taken) = (label, 0);
            }
            control.proceed()?;
            if !each(&labels)? {
                break;
            }
        }
        Ok(())
    }
}

/// Finds solutions by their place in the listing. Under weights, which must not be negative, each
/// stands there as often as it weighs. Under an optimum, only the best stand there.
pub(crate) struct Sampler<'a>(WaysToFinish<'a>);

struct Walker {
    /// Among the ways to finish from `state`, at this cost.
    rank: Rank,
    cost: i64,
    state: Vec<Symbol>,
    labels: Vec<Label>,
}

impl<'a> Sampler<'a> {
    pub(crate) fn new(trellis: &'a Trellis, control: &'a Control) -> Result<Self> {
        WaysToFinish::new(Sweep::stepwise(trellis, control)?, trellis.arithmetic(None)).map(Self)
    }

    pub(crate) fn total(&self) -> UBig {
        Rank::bound(&self.0.total)
    }

    /// The solutions with these ranks, which are below the total.
    pub(crate) fn paths(&self, ranks: Vec<UBig>) -> Result<Vec<Vec<Label>>> {
        let trellis @ Trellis { problem, sets, sections, .. } = self.0.sweep.trellis;
        let walker = |rank: UBig| Walker {
            rank: Rank::new(rank, &self.0.total),
            cost: self.0.cost,
            state: problem.start(),
            labels: Vec::new(),
        };
        let mut walkers: Vec<_> = ranks.into_iter().map(walker).collect();
        self.0.for_each_stride(|Range { start: position, .. }, counts| {
            let stage = sections[HEAD][position as usize];
            let (live, effects) =
                (sets.diagram(stage.new), trellis.effects((HEAD, position as usize)));
            let ranks = Ranks::new(live);
            for walker in &mut walkers {
                let mut choices = successors(&**problem, stage.step, &walker.state);
                let ways = |(label, next): &(Label, Vec<Symbol>)| {
                    let cost = walker.cost - effects.cost(*label);
                    let rank = ranks.rank(live, next).filter(|&rank| counts.cost(rank) == cost)?;
                    Some((effects.factor(*label), counts.number(rank)))
                };
                let chosen = walker.rank.choose(choices.iter().map(ways));
                let (label, next) = choices.swap_remove(chosen);
                (walker.state, walker.cost) = (next, walker.cost - effects.cost(label));
                walker.labels.push(label);
            }
            Ok(())
        })?;
        Ok(walkers.into_iter().map(|walker| walker.labels).collect())
    }
}
