//! A search under conditions, which answers every question by visiting the solutions.
//!
//! The [`Tree`] finds the sets of choices that meet all the tallies. Each is then taken through the
//! problem's own steps, which decide whether it is a solution and give its statistics.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use dashu_int::UBig;
use serde::{Deserialize, Serialize};

use super::task::ConditionedTask;
use crate::base::costs;
use crate::base::error::{Error, Result};
use crate::base::forecast::{Cost, Doubt, Source};
use crate::base::once::once;
use crate::frontier::{Distribution, Goal, Successors};
use crate::number::{Number, Stored};
use crate::question::{
    Choice, Draw, Finder, Need, Search, Shortcut, Visit, WholeSpelling, within_limits,
};
use crate::tallies::{Fork, Literal, Stop, Tree};

/// What one step of the problem costs, in the reasoner's work.
const WORK_PER_STEP: u64 = 40;

/// A search that ends within this much work needs no estimate. It also pauses this often.
const BRIEF_WORK: u64 = 1 << 21;

/// The estimate is more often too low than too high.
const CAUTION: f64 = 2.0;

/// A search that is expected to take longer than this is not worth starting.
const MOST_SECONDS: f64 = 1e6;

pub(super) struct Searcher<'a> {
    task: &'a ConditionedTask<'a>,
    is_brief: OnceCell<bool>,
    seconds: OnceCell<f64>,
}

/// A search under way.
struct Walk<'a> {
    task: &'a ConditionedTask<'a>,
    tree: Tree,
    steps: Arc<dyn WholeSpelling>,
    /// For each position and label, its choices and then its gain in each statistic.
    meanings: Vec<Vec<(Vec<Choice>, Vec<u64>)>>,
    /// For each position, all the choices that it can make.
    offered: Vec<Vec<Choice>>,
    next: Successors,
}

/// A solution's choices, in the order of the steps, its statistics with any cost last, and the weight
/// of its items.
type Found = (Vec<Choice>, Vec<i64>, Number);

/// What a checkpoint holds: the solutions so far for each value of the statistics, and where the
/// search stands unless it is over.
#[derive(Deserialize, Serialize)]
struct Ledger {
    found: Vec<(Vec<i64>, Stored)>,
    path: Option<Vec<Fork>>,
}

impl<'a> Walk<'a> {
    fn new(task: &'a ConditionedTask<'a>) -> Result<Self> {
        let (steps, statistics) = (task.own_whole()?.clone(), task.request.statistics.len());
        let (mut meanings, mut offered) = (Vec::new(), Vec::new());
        for (position, &step) in steps.schedule().head.iter().enumerate() {
            task.request.control.proceed()?;
            let gains = Vec::from_iter((0..statistics).map(|one| steps.gains(step, one)));
            let labels = steps.labels(position);
            let mut own = vec![
                (Vec::new(), Vec::new());
                labels.iter().max().map_or(1, |&last| last as usize + 1)
            ];
            for label in [0].into_iter().chain(labels) {
                let gain =
                    |gains: &Vec<i64>| gains.get(label as usize).map_or(0, |&gain| gain as u64);
                let choices = if label == 0 { Vec::new() } else { steps.choices(position, label) };
                own[label as usize] = (choices, gains.iter().map(gain).collect());
            }
            let mut all = Vec::from_iter(own.iter().flat_map(|(choices, _)| choices).copied());
            all.sort_unstable();
            all.dedup();
            meanings.push(own);
            offered.push(all);
        }
        let next = Successors::new(steps.start().len());
        Ok(Self { task, tree: Tree::new(task.settled()), steps, meanings, offered, next })
    }

    /// The solution at a leaf, if the problem has a run that makes just those choices.
    fn verify(&mut self) -> Option<Found> {
        let (reasoner, network) = (&self.tree.reasoner, &self.task.network);
        let is_made = |choice: &Choice| reasoner.value(Literal::of(*choice)) == Some(true);
        // Each run is its state and then its statistics. Several may agree with the choices so far.
        let (start, statistics) = (self.steps.start(), self.task.request.statistics.len());
        let (width, mut choices) = (start.len(), Vec::new());
        let (mut runs, mut longer) = ([start, vec![0; statistics]].concat(), Vec::new());
        for (position, &step) in self.steps.schedule().head.iter().enumerate() {
            let earlier = choices.len();
            choices.extend(self.offered[position].iter().copied().filter(is_made));
            for run in runs.chunks(width + statistics) {
                self.next.clear();
                self.steps.successors(step, &run[..width], &mut self.next);
                for (label, state) in self.next.iter() {
                    let (own, gains) = &self.meanings[position][label as usize];
                    if own.len() == choices.len() - earlier && own.iter().all(is_made) {
                        longer.extend(state);
                        longer.extend(run[width..].iter().zip(gains).map(|(sum, gain)| sum + gain));
                    }
                }
            }
            runs.clear();
            std::mem::swap(&mut runs, &mut longer);
        }
        let run = runs.chunks(width + statistics).find(|run| self.steps.may_end(&run[..width]))?;
        let is_all = (0..network.choices()).filter(is_made).count() == choices.len();
        choices.extend(network.defined().map(|own| {
            network.as_choice(if reasoner.value(own) == Some(true) { own } else { !own })
        }));
        let mut statistics = Vec::from_iter(run[width..].iter().map(|&value| value as i64));
        let (mut weight, mut cost) = (Number::ONE, 0);
        for (literal, worth) in &self.task.literals {
            let has_it = reasoner.value(*literal) == Some(true);
            weight = &weight * &worth.weights[usize::from(!has_it)];
            cost += if has_it { worth.cost } else { 0 };
        }
        statistics.extend(self.task.has_values().then_some(cost));
        is_all.then_some((choices, statistics, weight))
    }

    /// Gives `each` solutions for about this much more work. Returns true once it has returned false
    /// or seen them all.
    fn go_on(&mut self, work: u64, each: &mut dyn FnMut(Found) -> Result<bool>) -> Result<bool> {
        let most_work = self.tree.work().saturating_add(work);
        loop {
            match self.tree.advance(most_work.min(self.tree.work() + BRIEF_WORK)) {
                Stop::End => return Ok(true),
                Stop::Pause if self.tree.work() > most_work => return Ok(false),
                Stop::Pause => {}
                Stop::Leaf => {
                    self.tree.charge(self.work_per_leaf());
                    if !self.verify().map_or(Ok(true), &mut *each)? {
                        return Ok(true);
                    }
                }
            }
            self.task.request.control.proceed()?;
        }
    }

    fn work_per_leaf(&self) -> u64 {
        self.meanings.len() as u64 * WORK_PER_STEP
    }
}

impl<'a> Searcher<'a> {
    pub(super) fn new(task: &'a ConditionedTask<'a>) -> Self {
        Self { task, is_brief: OnceCell::new(), seconds: OnceCell::new() }
    }

    fn seconds(&self) -> Result<f64> {
        let estimate = || {
            let walk = Walk::new(self.task)?;
            let work_per_leaf = walk.work_per_leaf();
            Ok(walk.tree.estimate(work_per_leaf, &self.task.request.control)?
                / costs::REASONING_PER_SECOND)
        };
        once(&self.seconds, estimate).copied()
    }

    /// The row of the answer that these statistics fall in, and their weight, if they are in range.
    fn row(&self, statistics: &[i64], weight: Number) -> Option<(Vec<i64>, Number)> {
        let mut alone = Distribution::new();
        self.task.request.measure.tally(statistics, weight, &mut alone);
        alone.pop_first()
    }

    /// The optimum if one is asked for, unless there is no solution.
    fn best(&self) -> Result<Option<Vec<i64>>> {
        match self.task.request.measure.optimum {
            None => Ok(Some(Vec::new())),
            Some(_) => Ok(self.count(&mut Goal::default())?.into_keys().next()),
        }
    }

    /// Gives `each` the solutions in the `best` row with their weights, while it returns true.
    fn for_each(
        &self,
        best: &Option<Vec<i64>>,
        each: &mut dyn FnMut(&[Choice], Number) -> Result<bool>,
    ) -> Result<()> {
        let weigh = &mut |(choices, statistics, weight): Found| match self.row(&statistics, weight)
        {
            Some((row, weight)) if Some(&row) == best.as_ref() => each(&choices, weight),
            _ => Ok(true),
        };
        Walk::new(self.task)?.go_on(u64::MAX, weigh).map(drop)
    }
}

impl Shortcut for Searcher<'_> {
    fn is_quicker(&self) -> bool {
        let ends = || Walk::new(self.task)?.go_on(BRIEF_WORK, &mut |_| Ok(true));
        // A limit leaves the work to the sweep, which also reports an interruption.
        *self.is_brief.get_or_init(|| ends().unwrap_or(false))
    }

    fn cost(&self) -> Result<Cost> {
        // A sample walks to count the solutions, and again to find those that are drawn.
        let walks = if self.task.request.need == Need::Samples { 2.0 } else { 1.0 };
        Ok(Cost { doubt: Doubt::sample(4.0, 2.0), ..Cost::of(walks * self.seconds()?, 0.0) })
    }

    fn count(&self, goal: &mut Goal) -> Result<Distribution> {
        let (request, mut walk) = (self.task.request, Walk::new(self.task)?);
        let stored = goal.checkpoint.as_ref().map(|saved| saved.stored_search()).transpose()?;
        let Ledger { found, mut path } =
            stored.flatten().unwrap_or(Ledger { found: Vec::new(), path: Some(Vec::new()) });
        let values = request.statistics.len() + usize::from(self.task.has_values());
        if found.iter().any(|(statistics, _)| statistics.len() != values)
            || !walk.tree.resume(path.as_deref().unwrap_or(&[]), self.task.network.choices())
        {
            return Err(Error::input("the checkpoint holds another search"));
        }
        let mut found = BTreeMap::from_iter(found.into_iter().map(|(key, Stored(sum))| (key, sum)));
        while path.is_some() {
            let is_over = walk.go_on(BRIEF_WORK, &mut |(_, statistics, weight)| {
                *found.entry(statistics).or_default() += weight;
                Ok(true)
            })?;
            path = (!is_over).then(|| walk.tree.path());
            if let Some(checkpoint) = &mut goal.checkpoint {
                checkpoint.save_search(&Ledger {
                    found: found
                        .iter()
                        .map(|(key, sum)| (key.clone(), Stored(sum.clone())))
                        .collect(),
                    path: path.clone(),
                })?;
            }
            request.control.proceed()?;
        }
        let mut answer = Distribution::new();
        found.into_iter().for_each(|(key, count)| request.measure.tally(&key, count, &mut answer));
        request.measure.keep_best(&mut answer);
        Ok(answer)
    }

    fn marginals(&self, each: &mut dyn FnMut(Choice, &Number)) -> Result<Option<Number>> {
        let (mut sums, mut total) = (BTreeMap::<Choice, Number>::new(), Number::ZERO);
        self.for_each(&self.best()?, &mut |choices, weight| {
            choices.iter().for_each(|&choice| *sums.entry(choice).or_default() += &weight);
            total += weight;
            Ok(true)
        })?;
        sums.iter().for_each(|(&choice, sum)| each(choice, sum));
        Ok(Some(total))
    }

    fn sampler(&self) -> Result<Option<Draw<'_>>> {
        let Some((best, total)) = self.count(&mut Goal::default())?.pop_first() else {
            return Ok(None);
        };
        if total.is_zero() {
            return Ok(None);
        }
        // Weights that are not whole take their shares of this many ranks.
        let (best, mut is_whole) = (Some(best), total.is_whole());
        if self.task.request.measure.is_weighed() {
            self.for_each(&best, &mut |_, weight| {
                is_whole &= weight.is_whole();
                Ok(is_whole)
            })?;
        }
        let ranks = if is_whole {
            total.to_count().expect("no weight is negative").0
        } else {
            UBig::ONE << 100_usize
        };
        let unit = if is_whole { Number::ONE } else { total.over(&ranks) };
        Ok(Some(Box::new(move |random, batch| {
            // Each solution takes the ranks from the sum of the weights before it.
            let mut ranks = Vec::from_iter((0..batch).map(|at| (random.below_big(&ranks), at)));
            ranks.sort_unstable_by(|one, other| other.cmp(one));
            let (mut drawn, mut passed) = (vec![Vec::new(); batch], Number::ZERO);
            self.for_each(&best, &mut |choices, weight| {
                passed += weight;
                while let Some((_, at)) = ranks
                    .pop_if(|(rank, _)| (&unit * &Number::whole(rank.clone())).is_below(&passed))
                {
                    drawn[at] = choices.to_vec();
                }
                Ok(!ranks.is_empty())
            })?;
            Ok(drawn)
        })))
    }
}

impl Search for Searcher<'_> {
    fn list(&self, visit: Visit) -> Result<()> {
        self.for_each(&self.best()?, &mut |choices, _| visit(choices))
    }

    fn beats(&self, seconds: f64) -> Result<bool> {
        let Some(cost) = within_limits(self.cost())? else { return Ok(false) };
        self.task.request.control.foresee(Source::Search, || cost)?;
        Ok(CAUTION * self.seconds()? < seconds.min(MOST_SECONDS))
    }

    fn is_usual(&self) -> Result<bool> {
        Ok(false)
    }

    fn finder(&self) -> Result<Finder<'_>> {
        let mut walk = Walk::new(self.task)?;
        Ok(Box::new(move |seconds, visit| {
            let work = (seconds * costs::REASONING_PER_SECOND) as u64;
            walk.go_on(work, &mut |(choices, statistics, weight)| {
                self.row(&statistics, weight).map_or(Ok(true), |_| visit(&choices))
            })
        }))
    }
}
