//! How many: in all, and by statistics.

use dashu_int::ops::EstimatedLog2;

use super::Question;
use super::jobs::for_each_term;
use super::model::{Model, Need, Request, Task};
use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result};
use crate::frontier::{Checkpoint, Distribution, Goal, Measure, Room};
use crate::number::{Modulus, Number, Rational};

impl Question {
    /// The number of solutions, or the sum of their weights. It is whole unless a weight is
    /// not, or the question is [approximate](Question::approximate).
    pub fn count(&self, control: &Control) -> Result<Number> {
        self.check("a single count")?;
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
    pub fn distribution(&self, control: &Control) -> Result<Vec<(Vec<i64>, Number)>> {
        let (model, request) = (&*self.model, self.request(Need::Count, "a count", control)?);
        let count = |request: &Request, saved: &mut _| answer(model, request, saved);
        self.with_checkpoint(None, &request, count).map(Vec::from_iter)
    }

    /// A number of bits that is proved to hold the size of the count, found without counting.
    /// Residues modulo primes whose product has more bits than this determine it. The weights must be
    /// whole, and those of statistics.
    pub fn most_bits(&self, control: &Control) -> Result<u64> {
        let request = self.request(Need::Count, "a count", &control.clone().on_note(|_| {}))?;
        if let Some(widths) = self.model.widths(&request)? {
            return Ok(widths.most_bits());
        }
        let is_whole =
            request.measure.weights.iter().all(|(_, weight)| weight.denominator.is_one());
        if !is_whole || request.is_decimal || request.measure.has_local_weights {
            return Err(Error::input(
                "only a sum of whole weights of statistics has a bound on its bits",
            ));
        }
        let cells = self.model.board().area().to_f64().value();
        let bits = |task: Box<dyn Task + '_>| {
            let bits = |(statistic, weight): &(usize, Rational)| {
                task.most_per_cell(*statistic) as f64
                    * f64::from(weight.numerator.log2_bounds().1.max(0.0))
            };
            let for_each_cell: f64 = request.measure.weights.iter().map(bits).sum();
            task.most_bits().saturating_add((cells * for_each_cell).ceil() as u64)
        };
        Ok(self.model.task(&request)?.map_or(0, bits))
    }
}

/// The reduced answer. It has a row without a key unless there are statistics to key it by.
pub(super) fn answer(
    model: &dyn Model,
    request: &Request,
    checkpoint: &mut Option<Checkpoint>,
) -> Result<Distribution> {
    Ok(finished(request.surely(&mut |request| sum(model, request, checkpoint))?, request))
}

pub(super) fn finished(mut answer: Distribution, request: &Request) -> Distribution {
    if request.measure.by.is_empty() && request.measure.optimum.is_none() {
        answer.entry(Vec::new()).or_default();
    }
    answer.into_iter().map(|(key, count)| (key, request.finished(count))).collect()
}

fn sum(
    model: &dyn Model,
    request: &Request,
    checkpoint: &mut Option<Checkpoint>,
) -> Result<Distribution> {
    let (Request { measure, control, .. }, mut answer) = (request, Distribution::new());
    let mut goal = Goal { checkpoint: checkpoint.take(), ..goal(request) };
    let room = Room::ForShards(request.scratch.as_ref().map(|scratch| scratch.free_bytes));
    let order = for_each_term(model, request, &mut goal, &mut |term, goal| {
        let mut product: Option<Distribution> = None;
        goal.roundings = 0;
        term.for_each_job((room, control), goal, &mut |job, goal| {
            let mut next = job.count(goal, control)?;
            product.iter().for_each(|product| next = convolution(product, &next));
            reduce(&mut next, goal.modulus);
            Ok(!product.insert(next).is_empty())
        })?;
        for (key, count) in product.unwrap_or_default() {
            *answer.entry(key).or_default() += &count * &Number::whole(term.times);
        }
        Ok(())
    });
    *checkpoint = goal.checkpoint;
    let order = match order {
        Err(error) if error.kind() == ErrorKind::Limit && goal.has_tried_polynomials => {
            let measure = Measure { degree: None, ..measure.clone() };
            return sum(model, &Request { measure, ..request.clone() }, checkpoint);
        }
        order => order?,
    };
    measure.keep_best(&mut answer);
    let is_whole = measure.weights.iter().all(|(_, weight)| weight.denominator.is_one());
    for sum in answer.values_mut() {
        let was_whole = is_whole && sum.is_whole();
        *sum = std::mem::take(sum).over(&order.into());
        assert!(sum.is_whole() || !was_whole, "the order divides Burnside's sum");
    }
    Ok(answer)
}

pub(super) fn goal(request: &Request) -> Goal {
    Goal { modulus: request.modulus, scratch: request.scratch.clone(), ..Goal::default() }
}

fn reduce(answer: &mut Distribution, modulus: Option<Modulus>) {
    answer.values_mut().for_each(|count| *count = std::mem::take(count).reduced(modulus));
}

/// Statistics add where counts multiply.
fn convolution(one: &Distribution, other: &Distribution) -> Distribution {
    let mut product = Distribution::new();
    for ((key, count), (other_key, other_count)) in
        one.iter().flat_map(|one| other.iter().map(move |other| (one, other)))
    {
        let key = key.iter().zip(other_key).map(|(one, other)| one + other).collect();
        *product.entry(key).or_default() += count * other_count;
    }
    product
}
