//! How many: in all, by statistics, and what finding out will cost.

use dashu_int::IBig;
use dashu_int::ops::EstimatedLog2;

use super::method::{Means, Method, Route, choose};
use super::model::{Model, Need, Request, Task};
use super::{Question, Setting, advise};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::frontier::{Checkpoint, Cost, Distribution, Goal, Room, Trellis};
use crate::number::Modulus;
use crate::recurrence::Rational;

/// The program itself, with its threads.
const PROGRAM_BYTES: f64 = (10 << 20) as f64;

/// What a count is expected to need.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The method that would be used, or the one with the most work if there are several.
    pub method: Method,
    /// The most states alive at once. It is zero for a method that has none.
    pub states: u64,
    /// The peak memory of a process that does nothing else.
    pub bytes: u64,
    /// The time, roughly.
    pub seconds: f64,
}

impl Question {
    /// The number of solutions, or the sum of their weights. It is a whole number, and negative
    /// only under a negative weight.
    pub fn count(&self, control: &Control) -> Result<Rational> {
        self.refuse("a single count", &[Setting::By])?;
        let row = self.distribution(control)?.pop();
        Ok(row.map_or(0.into(), |(_, count)| count))
    }

    /// A row for each combination of statistics that occurs, in rising order. A row has the optimum
    /// if one was asked for, then the values of [`Question::by`], and the count. With neither there
    /// is just one row.
    ///
    /// ```
    /// use gridcount::{Board, Control, Pieces, Problem, Tilings};
    ///
    /// let tilings = Tilings::new(Board::rectangle(3, 3), Pieces::parse("monomino,domino")?);
    /// let rows = tilings.ask().most("domino").distribution(&Control::new())?;
    /// assert_eq!(rows, [(vec![4], 18.into())]);
    /// # Ok::<(), gridcount::Error>(())
    /// ```
    pub fn distribution(&self, control: &Control) -> Result<Vec<(Vec<u64>, Rational)>> {
        let request = self.request(Need::Count, control)?;
        let describe = || self.model.description(&request);
        let answer = self
            .with_checkpoint(describe, &request, |saved| answer(&*self.model, &request, saved))?;
        Ok(rows(answer))
    }

    /// The method, the states, the memory and the time that counting would take, found without
    /// counting. It describes the states under the machine's memory even where the budget is less.
    pub fn estimate(&self, control: &Control) -> Result<Estimate> {
        self.refuse("{estimate}", &[Setting::Checkpoint])?;
        let mut roomy = control.clone();
        roomy.budget = roomy.budget.filter(|&budget| budget > Control::new().free_memory());
        let request = self.request(Need::Count, &roomy)?;
        let goal = goal(&request);
        let mut counter = Counter { request: &request, goal, costs: Some((control, Vec::new())) };
        counter.model(&*self.model)?;
        let costs = counter.costs.map_or(Vec::new(), |(_, costs)| costs);
        let slowest = costs.iter().max_by(|one, other| one.1.seconds.total_cmp(&other.1.seconds));
        let Cost { states, bytes, seconds } =
            costs.iter().fold(Cost::default(), |sum, &(_, cost)| sum.then(cost));
        let method = slowest.map_or(self.method.unwrap_or(Method::Sweep), |&(method, _)| method);
        Ok(Estimate { method, states, bytes: (bytes + PROGRAM_BYTES) as u64, seconds })
    }

    /// A number of bits that is proved to hold the size of the count, found without counting.
    /// Residues modulo primes whose product has more bits than this determine it.
    pub fn most_bits(&self, control: &Control) -> Result<u64> {
        let request = self.request(Need::Count, &control.clone().on_note(|_| {}))?;
        // No statistic is larger than the number of cells.
        let cells = self.model.board().area().to_f64().value();
        let weights = request.measure.weights.iter();
        let for_each_cell: f64 =
            weights.map(|(_, weight)| f64::from(weight.log2_bounds().1.max(0.0))).sum();
        let bits = |task: Box<dyn Task + '_>| {
            task.most_bits().saturating_add((cells * for_each_cell).ceil() as u64)
        };
        Ok(self.model.task(&request)?.map_or(0, bits))
    }

    /// Text that differs whenever the problem's solutions do, and stays the same in later versions.
    #[doc(hidden)]
    pub fn description(&self, control: &Control) -> Result<String> {
        self.model.description(&self.request(Need::Count, control)?)
    }

    /// Runs `work` with the checkpoint open, if there is one, and then closes it.
    pub(super) fn with_checkpoint<T>(
        &self,
        describe: impl FnOnce() -> Result<String>,
        request: &Request,
        work: impl FnOnce(&mut Option<Checkpoint>) -> Result<T>,
    ) -> Result<T> {
        let Some(path) = &self.checkpoint else { return work(&mut None) };
        // Stored files depend on this exact text. Version 1 had no more than its first line.
        let problem = format!("{} {}", describe()?, self.modulus.unwrap_or(0));
        let weights = self.weights.iter().map(|(name, weight)| format!("\nweight {name} {weight}"));
        let optimum = self
            .optimum
            .iter()
            .zip(self.option(Setting::Optimum))
            .map(|((name, _), option)| format!("\n{option} {name}"));
        let by = self.by.iter().map(|name| format!("\nby {name}"));
        let question: String = weights.chain(optimum).chain(by).collect();
        let was_possible = self.weights.is_empty() && self.optimum.is_none() && self.by.len() <= 1;
        let whole = problem.clone() + &question.to_lowercase();
        let mut checkpoint = Some(Checkpoint::open(
            path,
            &whole,
            was_possible.then_some(&problem),
            &request.control,
        )?);
        let outcome = work(&mut checkpoint);
        let closed = checkpoint.map_or(Ok(()), |checkpoint| checkpoint.close(outcome.is_ok()));
        outcome.and_then(|outcome| closed.map(|()| outcome))
    }
}

pub(super) fn rows(answer: Distribution) -> Vec<(Vec<u64>, Rational)> {
    answer.into_iter().map(|(key, count)| (key, Rational::integer(count))).collect()
}

/// The reduced answer. It has a row without a key unless there are statistics to key it by.
pub(super) fn answer(
    model: &dyn Model,
    request: &Request,
    checkpoint: &mut Option<Checkpoint>,
) -> Result<Distribution> {
    let goal = Goal { checkpoint: checkpoint.take(), ..goal(request) };
    let mut counter = Counter { request, goal, costs: None };
    let answer = counter.model(model);
    *checkpoint = counter.goal.checkpoint;
    let (mut answer, measure) = (answer?, &request.measure);
    if measure.by.is_empty() && measure.optimum.is_none() {
        answer.entry(Vec::new()).or_default();
    }
    reduce(&mut answer, request.modulus);
    Ok(answer)
}

fn goal(request: &Request) -> Goal {
    Goal { modulus: request.modulus, scratch: request.scratch.clone(), ..Goal::default() }
}

fn reduce(answer: &mut Distribution, modulus: Option<Modulus>) {
    if let Some(modulus) = modulus {
        answer.values_mut().for_each(|count| *count = modulus.reduce_signed(count).into());
    }
}

/// Takes a problem apart into sums and products of single jobs, and does each.
struct Counter<'a> {
    request: &'a Request,
    goal: Goal,
    /// For an estimate: the control that counting would have, and the cost of each job. No job is
    /// then done, and each stands for an answer with no solution.
    costs: Option<(&'a Control, Vec<(Method, Cost)>)>,
}

impl Counter<'_> {
    fn model(&mut self, model: &dyn Model) -> Result<Distribution> {
        let Some(task) = model.task(self.request)? else { return Ok(Distribution::new()) };
        self.goal.most_bits = task.most_bits();
        let Some(symmetries) = task.symmetries()? else { return self.task(&*task, Some(model)) };
        // By Burnside's lemma the classes are the mean, over the group, of the solutions that an
        // element fixes. The sum is needed modulo the order times more, or else exactly.
        let order = symmetries.order();
        let modulus = self.goal.modulus.and_then(|modulus| modulus.get().checked_mul(order));
        self.goal.modulus = modulus.map(Modulus::new).transpose()?;
        let mut sums = Distribution::new();
        let mut add = |answer: Distribution, times: u64| {
            answer
                .into_iter()
                .for_each(|(key, count)| *sums.entry(key).or_default() += count * times);
        };
        symmetries.for_each_class(&mut |fixed, size| {
            self.task(fixed, None).map(|answer| add(answer, size))
        })?;
        drop(symmetries);
        add(self.task(&*task, Some(model))?, 1);
        self.request.measure.keep_best(&mut sums);
        assert!(sums.values().all(|sum| sum % order == 0), "the order divides Burnside's sum");
        Ok(sums.into_iter().map(|(key, sum)| (key, sum / order)).collect())
    }

    fn task(&mut self, task: &dyn Task, model: Option<&dyn Model>) -> Result<Distribution> {
        self.goal.checkpoint.iter_mut().for_each(Checkpoint::begin_job);
        let control = self.costs.as_ref().map_or(&self.request.control, |(counting, _)| counting);
        let means = Means { goal: &self.goal, room: self.room(), control };
        let route = choose(task, model, self.request, means)?;
        let goal = &mut self.goal;
        let (cost, costs) = match (route, &mut self.costs) {
            (Route::Sweep, _) => return self.product(task, Vec::new()),
            (Route::Described(trellises), _) => return self.product(task, trellises),
            (Route::Shortcut(_, shortcut), None) => return shortcut.count(goal),
            (Route::Replay(transfer, index), None) => return transfer.replay(index, goal),
            (Route::Jump(transfer, index), None) => return transfer.jump(index, goal.modulus),
            (Route::Shortcut(method, shortcut), Some((_, costs))) => {
                ((method, shortcut.cost()?), costs)
            }
            (Route::Replay(transfer, index), Some((counting, costs))) => {
                ((Method::Sweep, transfer.cost(index, false, goal, counting)?), costs)
            }
            (Route::Jump(transfer, index), Some((counting, costs))) => {
                ((Method::Recurrence, transfer.cost(index, true, goal, counting)?), costs)
            }
        };
        costs.push(cost);
        Ok(Distribution::new())
    }

    fn room(&self) -> Room {
        let on_disk = self.goal.scratch.as_ref().map(|scratch| scratch.free_bytes);
        if self.costs.is_some() { Room::NotNeeded } else { Room::ForShards(on_disk) }
    }

    /// Multiplies the answers of the task's factors, whose trellises may be `described` already.
    /// Statistics add where counts multiply.
    fn product(
        &mut self,
        task: &dyn Task,
        described: Vec<Option<Trellis>>,
    ) -> Result<Distribution> {
        let (Request { measure, control, .. }, room) = (self.request, self.room());
        let mut product: Option<Distribution> = None;
        let may_mirror = self.goal.checkpoint.as_ref().is_none_or(Checkpoint::may_mirror);
        let mut multiply = |trellis: Result<Option<Trellis>>| {
            let factor = trellis.and_then(|trellis| self.sweep(trellis)).map_err(advise)?;
            let mut next = product
                .as_ref()
                .map_or_else(|| factor.clone(), |product| convolution(product, &factor));
            reduce(&mut next, self.goal.modulus);
            Ok(!product.insert(next).is_empty() || self.costs.is_some())
        };
        if described.is_empty() {
            task.factors(may_mirror, &mut |problem| {
                multiply(Trellis::across(problem, measure, room, control))
            })?;
        }
        for trellis in described {
            if !multiply(Ok(trellis))? {
                break;
            }
        }
        Ok(product.unwrap_or_default())
    }

    fn sweep(&mut self, trellis: Option<Trellis>) -> Result<Distribution> {
        let control = &self.request.control;
        match (trellis, &mut self.costs) {
            (Some(trellis), None) => return trellis.total(0, &mut self.goal, control),
            (Some(trellis), Some((counting, costs))) => {
                costs.push((Method::Sweep, trellis.cost(0, &self.goal, counting, control)?));
            }
            (None, _) => {}
        }
        Ok(Distribution::new())
    }
}

fn convolution(one: &Distribution, other: &Distribution) -> Distribution {
    let mut product = Distribution::new();
    for ((key, count), (other_key, other_count)) in
        one.iter().flat_map(|one| other.iter().map(move |other| (one, other)))
    {
        let key = key.iter().zip(other_key).map(|(one, other)| one + other).collect();
        *product.entry(key).or_insert(IBig::ZERO) += count * other_count;
    }
    product
}
