//! A task whose steps keep count of the conditions, and weigh the items.

use std::cell::OnceCell;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::model::Conditioned;
use super::search::Searcher;
use super::values::Worth;
use super::weighed::Weighed;
use crate::base::error::{Error, Result};
use crate::base::once::once;
use crate::frontier::{COST, Label, Packed, Precision, Schedule};
use crate::number::{Number, Rational};
use crate::question::{
    Choice, Determinant, Labels, Mark, Request, Search, Spelling, Task, WholeSpelling,
    within_limits,
};
use crate::solution::{Part, Solution};
use crate::tallies::{Counters, Literal, Network, Reasoner, Swept};

pub(super) struct ConditionedTask<'a> {
    model: &'a Conditioned,
    own: Box<dyn Task + 'a>,
    pub(super) request: &'a Request,
    pub(super) network: Network,
    /// `None` where the problem's own steps need no counters.
    settled: Option<Reasoner>,
    /// The items whose marginals are asked for, under each mark that stands for them.
    shown: Option<FxHashMap<Mark, Vec<Part>>>,
    shows_halves: bool,
    worths: FxHashMap<Mark, Worth>,
    /// The defined variables among the marks of both.
    revealed: Vec<Literal>,
    /// The same worths, for a search.
    pub(super) literals: Vec<(Literal, Worth)>,
    own_whole: OnceCell<Arc<dyn WholeSpelling>>,
    in_words: OnceCell<Option<Arc<dyn WholeSpelling>>>,
    in_levels: OnceCell<Option<Arc<dyn Spelling>>>,
}

/// The items whose marginals are asked for, and those that have a weight or a cost.
type Named<'a> = (Option<&'a [Part]>, Vec<(Part, Worth)>);

impl<'a> ConditionedTask<'a> {
    pub(super) fn new(
        (model, own): (&'a Conditioned, Box<dyn Task + 'a>),
        request: &'a Request,
        network: Network,
        (shown, items): Named,
    ) -> Result<Self> {
        let (settled, worths, revealed, literals, own_whole, in_words, in_levels) =
            Default::default();
        let mut task = Self {
            model,
            own,
            request,
            network,
            settled,
            shown: shown.map(|_| FxHashMap::default()),
            shows_halves: false,
            worths,
            revealed,
            literals,
            own_whole,
            in_words,
            in_levels,
        };
        shown.into_iter().flatten().try_for_each(|item| task.show(item))?;
        items.into_iter().try_for_each(|(item, worth)| task.weigh(&item, worth))?;
        Ok(task)
    }

    /// Puts an item under the marks whose marginals add up to its own. A variable for it is the last
    /// resort, since each that is open can double the states.
    fn show(&mut self, item: &Part) -> Result<()> {
        let halves = self.own.halves(item);
        self.shows_halves = halves.is_some();
        // A search knows only the choices.
        let is_known =
            |mark: &Mark| *mark < self.network.choices().into() || !self.network.has_conditions();
        let marks = halves.map(|choices| choices.into_iter().map(Mark::from).collect());
        let marks =
            marks.or_else(|| self.own.marks(item)).filter(|marks| marks.iter().all(is_known));
        let marks = match marks {
            Some(marks) => marks,
            None => {
                let literal = self.own.literal(item, &mut self.network)?;
                self.revealed.extend((!self.network.is_choice(literal)).then_some(literal));
                vec![self.network.as_choice(literal).into()]
            }
        };
        let shown = self.shown.get_or_insert_default();
        marks.into_iter().for_each(|mark| shown.entry(mark).or_default().push(item.clone()));
        Ok(())
    }

    /// Puts an item's worth on the marks that tell it.
    fn weigh(&mut self, item: &Part, worth: Worth) -> Result<()> {
        let mut add = |mark, worth: &Worth| self.worths.entry(mark).or_default().join(worth);
        // To lack an item is to lack all its marks, which no one step can tell.
        let marks = self
            .own
            .marks(item)
            .filter(|marks| marks.len() == 1 || worth.weights[1] == Number::ONE);
        marks.iter().flatten().for_each(|&mark| add(mark, &worth));
        if marks.is_none() || self.network.has_conditions() {
            let literal = self.own.literal(item, &mut self.network)?;
            if marks.is_none() {
                add(self.network.as_choice(literal).into(), &worth);
                self.revealed.extend((!self.network.is_choice(literal)).then_some(literal));
            }
            self.literals.push((literal, worth));
        }
        Ok(())
    }

    /// Lets the reasoner settle what it can. If there is no solution, it gives the conditions to blame.
    pub(super) fn settle(self) -> Result<std::result::Result<Self, Vec<usize>>> {
        if !self.network.has_conditions() && self.revealed.is_empty() {
            return Ok(Ok(self));
        }
        let settled = Reasoner::settle(&self.network, &self.request.control)?;
        Ok(settled.map(|settled| Self { settled: Some(settled), ..self }))
    }

    pub(super) fn settled(&self) -> &Reasoner {
        self.settled.as_ref().expect("it keeps tallies")
    }

    pub(super) fn has_values(&self) -> bool {
        self.model.values.facts().next().is_some()
    }

    /// The exact weight of each choice, if nothing else has one, and no cost is counted.
    fn weights_of_choices(&self) -> Result<Option<FxHashMap<Choice, Rational>>> {
        let (measure, mut weights) = (&self.request.measure, FxHashMap::default());
        let has_one = |(&mark, worth): (&Mark, &Worth)| {
            mark < self.network.choices().into() && worth.weights[1] == Number::ONE
        };
        if measure.prunes() || measure.by.contains(&COST) || !self.worths.iter().all(has_one) {
            return Ok(None);
        }
        let exact = self.request.with_precision(Precision::Exact);
        let Some(items) = within_limits(self.model.values.worths(&*self.model.own, &exact))? else {
            return Ok(None);
        };
        let network = &mut self.own.network()?;
        for (item, Worth { weights: [weight, _], .. }) in items {
            let weight = weight.to_rational().expect("it is exact");
            let weight = if measure.precision == Precision::Quick { weight.abs() } else { weight };
            let literal =
                |_| self.own.literal(&item, network).map(|own| vec![network.as_choice(own).into()]);
            for mark in self.own.marks(&item).ok_or(()).or_else(literal)? {
                let product = weights.entry(mark as Choice).or_insert(Rational::from(1));
                *product = &*product * &weight;
            }
        }
        Ok(Some(weights))
    }

    /// The problem's own steps, as whole states.
    pub(super) fn own_whole(&self) -> Result<&Arc<dyn WholeSpelling>> {
        once(&self.own_whole, || match self.own.whole_spelling()? {
            Some(whole) => Ok(whole),
            None => Ok(Arc::new(Packed::new(self.own.spelling()?, &self.request.control)?)),
        })
    }

    fn counters(&self, schedule: &Schedule, own: &dyn Labels) -> Result<Counters> {
        let offer = |position| {
            let labels = own.labels(position).into_iter();
            let offer = labels.map(|label| (label, own.choices(position, label)));
            [(0, Vec::new())].into_iter().chain(offer).collect()
        };
        Counters::new(
            (&self.network, self.settled()),
            self.revealed.iter().copied(),
            (schedule, &offer),
            &self.request.control,
        )
    }

    fn in_levels(&self) -> Result<&Option<Arc<dyn Spelling>>> {
        once(&self.in_levels, || {
            let own = self.own.has_diagrams()?.then(|| within_limits(self.own.spelling()));
            let Some(mut steps) = own.transpose()?.flatten() else { return Ok(None) };
            if self.keeps_tallies() {
                let counters = self.counters(steps.schedule(), &*steps)?;
                let Some(swept) = Swept::in_levels(steps, counters) else { return Ok(None) };
                steps = Arc::new(swept);
            }
            if self.has_values() {
                steps = Arc::new(self.weighed(steps.clone(), steps.schedule())?);
            }
            Ok(Some(steps))
        })
    }

    fn weighed<Own: Labels + ?Sized>(
        &self,
        own: Arc<Own>,
        schedule: &Schedule,
    ) -> Result<Weighed<Own>> {
        Weighed::new(own, schedule, &self.worths, &self.request.control)
    }

    fn own_choices(&self, choices: &[Choice]) -> Vec<Choice> {
        choices.iter().copied().filter(|&choice| choice < self.network.choices()).collect()
    }
}

/// Its choices are the problem's, and after them the defined variables.
impl Task for ConditionedTask<'_> {
    fn most_bits(&self) -> u64 {
        self.own.most_bits()
    }

    fn most_per_cell(&self, statistic: usize) -> u64 {
        self.own.most_per_cell(statistic)
    }

    fn width(&self) -> Result<Option<u32>> {
        self.own.width()
    }

    fn has_diagrams(&self) -> Result<bool> {
        Ok(self.in_levels()?.is_some())
    }

    fn spelling(&self) -> Result<Arc<dyn Spelling>> {
        self.in_levels()?.clone().ok_or_else(|| Error::limit("these states have no diagram"))
    }

    fn whole_spelling(&self) -> Result<Option<Arc<dyn WholeSpelling>>> {
        let steps = once(&self.in_words, || {
            let mut steps = if self.keeps_tallies() {
                let own = self.own_whole()?;
                Arc::new(Swept::in_words(own.clone(), self.counters(own.schedule(), &**own)?))
            } else {
                let Some(own) = self.own.whole_spelling()? else { return Ok(None) };
                own
            };
            if self.has_values() {
                steps = Arc::new(self.weighed(steps.clone(), steps.schedule())?);
            }
            Ok(Some(steps))
        });
        steps.cloned()
    }

    fn keeps_tallies(&self) -> bool {
        self.settled.is_some()
    }

    fn solution(&self, choices: &[Choice]) -> Option<Solution> {
        self.own.solution(&self.own_choices(choices))
    }

    fn representative(&self, choices: &[Choice]) -> Vec<Choice> {
        self.own_choices(choices)
    }

    fn items(&self, choice: Choice) -> Vec<Part> {
        if choice < self.network.choices() { self.own.items(choice) } else { Vec::new() }
    }

    fn marked_items(&self, mark: Mark) -> Vec<Part> {
        match &self.shown {
            Some(shown) => shown.get(&mark).cloned().unwrap_or_default(),
            None => Choice::try_from(mark).map_or(Vec::new(), |choice| self.items(choice)),
        }
    }

    fn counts_items_twice(&self) -> bool {
        self.shows_halves
    }

    fn network(&self) -> Result<Network> {
        self.own.network()
    }

    fn literal(&self, item: &Part, network: &mut Network) -> Result<Literal> {
        self.own.literal(item, network)
    }

    /// Only where it just picks some of the problem's own marginals, or weighs its choices.
    fn determinant(&self) -> Result<Option<Box<dyn Determinant + '_>>> {
        let is_own = |(&mark, _): (&Mark, _)| mark < self.network.choices().into();
        let only_picks = !self.network.has_conditions() && self.shown.iter().flatten().all(is_own);
        match (only_picks, self.has_values()) {
            (false, _) => Ok(None),
            (true, false) => self.own.determinant(),
            (true, true) => {
                self.weights_of_choices()?.map_or(Ok(None), |all| self.own.weighed_determinant(all))
            }
        }
    }

    fn search(&self) -> Result<Option<Box<dyn Search + '_>>> {
        Ok(self.network.has_conditions().then(|| Box::new(Searcher::new(self)) as _))
    }
}

impl<Own: Labels + ?Sized> Labels for Swept<Own> {
    fn labels(&self, position: usize) -> Vec<Label> {
        self.counters.labels(position)
    }

    fn choices(&self, position: usize, label: Label) -> Vec<Choice> {
        self.counters.choices(position, label, |position| self.own.choices(position, label))
    }

    fn marks(&self, position: usize, label: Label) -> Vec<Mark> {
        self.counters.choices(position, label, |position| self.own.marks(position, label))
    }
}
