//! Single solutions, as paths through the live states. No live state is a dead end, so listing
//! never backtracks in vain. A solution is given as its labels, one for each step.

use dashu_int::{IBig, UBig};

use super::ways::WaysToFinish;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::frontier::counts::Arithmetic;
use crate::frontier::problem::{Label, Symbol, successors};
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
    /// Below the number of ways to finish from `state`, at this cost.
    rank: IBig,
    cost: i32,
    state: Vec<Symbol>,
    labels: Vec<Label>,
}

impl<'a> Sampler<'a> {
    pub(crate) fn new(trellis: &'a Trellis, control: &'a Control) -> Result<Self> {
        WaysToFinish::new(trellis, Arithmetic::Exact, control).map(Self)
    }

    pub(crate) fn total(&self) -> UBig {
        self.0.total.clone().try_into().expect("no weight is negative")
    }

    /// The solutions with these ranks, which are below the total.
    pub(crate) fn paths(&self, ranks: Vec<UBig>) -> Result<Vec<Vec<Label>>> {
        let Trellis { problem, sets, sections, weighing, .. } = self.0.sweep.trellis;
        let walker = |rank: UBig| Walker {
            rank: rank.into(),
            cost: self.0.cost,
            state: problem.start(),
            labels: Vec::new(),
        };
        let mut walkers: Vec<_> = ranks.into_iter().map(walker).collect();
        self.0.for_each_step(|position, counts| {
            let stage = sections[HEAD][position as usize];
            let (live, measure) = (sets.diagram(stage.new), &weighing.measure);
            let (factors, costs) =
                (measure.factors(&**problem, stage.step), measure.costs(&**problem, stage.step));
            let ranks = Ranks::new(live);
            for walker in &mut walkers {
                let choices = successors(&**problem, stage.step, &walker.state);
                let take = |(label, next): (Label, Vec<Symbol>)| {
                    let cost = walker.cost - costs.get(label as usize).unwrap_or(&0);
                    let rank = ranks.rank(live, &next).filter(|&rank| counts.cost(rank) == cost)?;
                    let (ways, factor) = (counts.count(rank), factors.get(label as usize));
                    let weight = factor.map_or_else(|| ways.clone(), |factor| factor * &ways);
                    if walker.rank >= weight {
                        walker.rank -= weight;
                        return None;
                    }
                    walker.rank %= ways;
                    Some((label, next, cost))
                };
                let (label, next, cost) = choices
                    .into_iter()
                    .find_map(take)
                    .expect("a state's ways are the sum of its successors'");
                (walker.state, walker.cost) = (next, cost);
                walker.labels.push(label);
            }
            Ok(())
        })?;
        Ok(walkers.into_iter().map(|walker| walker.labels).collect())
    }
}
