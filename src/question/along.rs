//! A problem on a full board whose length varies: its terms, its recurrence and its growth.

use std::sync::Arc;

use super::count::{answer, finished, goal};
use super::estimate::Estimator;
use super::method::{HIGHEST_STRIP_LIMIT, Method, STRIP_ASPECT, does_not_apply};
use super::model::{Model, Need, Request};
use super::{Question, advise, within_limits};
use crate::base::control::Control;
use crate::base::costs;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::hint::hint;
use crate::frontier::{self, Distribution, Lengths, Precision, Room, Rows, Run, Transfer};
use crate::grid::Board;
use crate::recurrence::{Multiplied, twelve_decimals};

/// Terms this many times further out than they are many are not worth a replay from the start.
const FAR_TERM: u64 = 10_000;

pub(crate) struct Along {
    /// On the longest board, which has room for every piece and window that any length has.
    model: Arc<dyn Model>,
    axis: usize,
    request: Request,
    problem: Arc<dyn frontier::Machine>,
    /// Whether the user's own weights can make a term negative.
    has_signs: bool,
}

impl Along {
    /// `board` is full, and not wrapped along `axis`. The question counts by no statistic.
    pub(super) fn new(
        question: &Question,
        board: &Board,
        axis: usize,
        control: &Control,
    ) -> Result<Self> {
        if (0..3).any(|other| other != axis && board.size[other] == 0) {
            return Err(Error::input("a strip's width must be at least 1"));
        }
        let mut longest = board.clone();
        longest.size[axis] = u64::MAX;
        let model = question.model.on(longest);
        let request = Request { is_term: true, ..question.request(Need::Count, "{for}", control)? };
        if request.measure.highest_limit() > HIGHEST_STRIP_LIMIT {
            let cause = hint!("a strip takes {where} with limits up to {}", HIGHEST_STRIP_LIMIT);
            return Err(Error::with_options(ErrorKind::Limit, cause));
        }
        let has_signs = request.measure.has_negative_weight();
        let equivalent = request.equivalent(&*model)?;
        let is_short =
            |(_, request): &(_, Request)| request.measure.highest_limit() <= HIGHEST_STRIP_LIMIT;
        let (model, request) = equivalent.filter(is_short).unwrap_or((model, request));
        let problem = request.measure.restrict(model.strip(axis, &request)?)?;
        Ok(Self { problem, model, axis, request, has_signs })
    }

    fn rows(&self, room: Room) -> Result<Rows> {
        Rows::new(Arc::clone(&self.problem), room, &self.request.control).map_err(advise)
    }

    /// The greatest common divisor of the lengths that have a solution, or zero if no positive one
    /// has. It leaves out boards too short to have a middle row.
    pub(super) fn period(&self) -> Result<u64> {
        Ok(self.rows(Room::NotNeeded)?.period)
    }

    /// The first length has a head and a tail.
    pub(crate) fn transfer(&self, lengths: Lengths) -> Result<Transfer> {
        let Request { measure, control, .. } = &self.request;
        Transfer::new(self.rows(Room::ForCounts)?, lengths, measure, control).map_err(advise)
    }

    /// The cells of one row, unless a negative weight leaves the terms without a growth.
    pub(super) fn row_cells(&self) -> Option<u64> {
        let cells = u64::try_from(self.with_length(1).board().area()).ok();
        cells.filter(|_| !self.has_signs)
    }

    fn with_length(&self, rows: u64) -> Arc<dyn Model> {
        let mut board = self.model.board().clone();
        board.size[self.axis] = rows;
        self.model.on(board)
    }

    /// The request for single boards, whose reasons for zero would be noise here.
    fn quiet_request(&self, rows: u64) -> Request {
        // A short board is an initial term of the recurrence.
        let is_short = rows < self.fewest_rows();
        let method =
            self.request.method.filter(|&method| !(is_short && method == Method::Recurrence));
        Request {
            control: self.request.control.clone().on_note(|_| {}),
            method,
            ..self.request.clone()
        }
    }

    fn count_board(&self, rows: u64) -> Result<Distribution> {
        answer(&*self.with_length(rows), &self.quiet_request(rows), &mut None)
    }

    /// Gives `each` the first `how_many` terms, until it returns false. Boards are counted one by one
    /// for as long as that is quicker than one sweep along them all.
    pub(super) fn terms(
        &self,
        mut lengths: Lengths,
        how_many: u64,
        mut each: impl FnMut(Distribution) -> Result<bool>,
    ) -> Result<()> {
        let (mut most_states, mut terms_left, mut has_room) = (None, how_many, true);
        while terms_left > 0 {
            if has_room && !self.is_quicker_alone(lengths, terms_left, &mut most_states)? {
                let (wanted, modulus) = (terms_left, self.request.modulus);
                let swept = self.transfer(lengths).and_then(|transfer| {
                    transfer.terms(wanted, modulus, |term| {
                        (terms_left, lengths.first) =
                            (terms_left - 1, lengths.first.saturating_add(lengths.step));
                        each(finished(term, &self.request))
                    })
                });
                // One board has more frugal ways than a sweep along them all.
                has_room =
                    swept.as_ref().err().is_none_or(|error| error.kind() != ErrorKind::Limit);
                if has_room || terms_left == 0 {
                    return swept;
                }
            }
            terms_left -= 1;
            if !each(self.count_board(lengths.first)?)? {
                break;
            }
            lengths.first = lengths.first.saturating_add(lengths.step);
        }
        Ok(())
    }

    /// Adds the one sweep that [`Along::terms`] would make. Returns how many of the first terms it leaves out.
    pub(super) fn estimate(
        &self,
        lengths: Lengths,
        how_many: u64,
        estimator: &mut Estimator,
    ) -> Result<u64> {
        let length =
            |index: u64| Lengths { first: lengths.first + index * lengths.step, ..lengths };
        let short = self.fewest_rows().saturating_sub(lengths.first).div_ceil(lengths.step);
        if short >= how_many
            || self.is_quicker_alone(length(how_many - 1), how_many - short, &mut None)?
        {
            return Ok(how_many);
        }
        let (Request { measure, control, .. }, counting) = (&self.request, estimator.counting);
        let transfer = Transfer::new(self.rows(Room::NotNeeded)?, length(short), measure, control)?;
        let cost =
            || transfer.cost((Run::Terms, how_many - short - 1), &goal(&self.request), counting);
        estimator.add(|| Ok((Method::Sweep, cost()?))).map(|()| short)
    }

    /// Boards with fewer rows are counted alone. One that is shorter than wide has the narrower
    /// frontier when swept the other way, and `squares` means fewer pieces on it.
    fn fewest_rows(&self) -> u64 {
        let sides =
            (0..3).filter(|&axis| axis != self.axis).map(|axis| self.model.board().size[axis]);
        sides.fold(self.problem.schedule().rows, u64::max)
    }

    fn is_quicker_alone(
        &self,
        lengths: Lengths,
        terms_left: u64,
        most_states: &mut Option<u64>,
    ) -> Result<bool> {
        if lengths.first < self.fewest_rows() {
            return Ok(true);
        }
        let has_optimum = self.request.measure.optimum.is_some();
        if let Some(method) = self.request.method.filter(|_| !has_optimum) {
            return Ok(method != Method::Sweep);
        }
        // One board is swept from both ends, and a far one is reached by a jump.
        if terms_left < 2 || lengths.first / lengths.step / FAR_TERM > terms_left {
            return Ok(true);
        }
        let (model, request) = (self.with_length(lengths.first), self.quiet_request(lengths.first));
        let Some(task) = model.task(&request)? else { return Ok(true) };
        if has_optimum && (most_states.is_some() || task.whole_spelling()?.is_some()) {
            // Its own bounds can leave one board next to no states, and then its time is in its steps.
            if most_states.is_none() && lengths.first / STRIP_ASPECT < self.fewest_rows() {
                return Ok(true);
            }
            let states = self.most_states(most_states)? as f64;
            return Ok(lengths.first as f64 * costs::SECONDS_PER_LAYER
                < states * costs::MOST_SECONDS_PER_STATE);
        }
        let Some(determinant) = task.determinant()?.filter(|determinant| determinant.is_quicker())
        else {
            return Ok(false);
        };
        let states = self.most_states(most_states)?;
        let limbs =
            if request.modulus.is_some() { 1.0 } else { 1.0 + task.most_bits() as f64 / 64.0 };
        let words = states as f64
            * limbs
            * (lengths.step * self.problem.schedule().lap.len() as u64) as f64;
        Ok(determinant.cost()?.seconds < words / costs::LAP_WORDS_PER_SECOND)
    }

    /// Between two rows. It is found once, and is endless where the states are past a limit.
    fn most_states(&self, known: &mut Option<u64>) -> Result<u64> {
        if let Some(states) = *known {
            return Ok(states);
        }
        let rows = within_limits(self.rows(Room::NotNeeded))?;
        Ok(*known.insert(rows.map_or(u64::MAX, |rows| rows.most_states())))
    }

    /// The lengths that are counted alone, and those after them.
    fn split(
        &self,
        Lengths { first, step }: Lengths,
    ) -> Result<(impl Iterator<Item = u64>, Lengths)> {
        if let Some(method @ (Method::Search | Method::Determinant)) = self.request.method {
            return Err(does_not_apply(method));
        }
        let short = self.fewest_rows().saturating_sub(first).div_ceil(step);
        Ok((
            (0..short).map(move |index| first + index * step),
            Lengths { first: first + short * step, step },
        ))
    }

    /// The shortest recurrence, proved.
    pub(super) fn recurrence(&self, lengths: Lengths) -> Result<Multiplied> {
        let (short, later) = self.split(lengths)?;
        let transfer = self.transfer(later)?;
        let earlier = short
            .map(|rows| Ok(self.count_board(rows)?.into_values().sum()))
            .collect::<Result<Vec<_>>>()?;
        let found = transfer.recurrence(&earlier)?;
        Ok(Multiplied { recurrence: found.recurrence.with_step(lengths.step), ..found })
    }

    /// The growth for each step, to twelve decimals, or under decimals to twelve digits.
    pub(super) fn growth(&self, lengths: Lengths) -> Result<String> {
        let Request { measure, control, method, .. } = &self.request;
        // A weight of zero leaves states that no solution of any weight passes through.
        // Under a range, states never lead back to those with a lower counter.
        if *method != Some(Method::Recurrence)
            && measure.within.is_empty()
            && !measure.has_negative_weight()
            && measure.weights.iter().all(|(_, weight)| !weight.is_zero())
        {
            let bracket = Transfer::growth(
                self.rows(Room::ForCounts)?,
                self.split(lengths)?.1,
                measure,
                control,
            );
            if let Some(growth) = bracket.map_err(advise)? {
                let exact = growth.to_rational().filter(|_| !self.request.is_decimal);
                return Ok(exact.map_or_else(
                    || growth.to_float().to_string(),
                    |exact| twelve_decimals(&exact),
                ));
            }
        }
        if measure.is_rounded() {
            return self.under(self.request.with_precision(Precision::Exact)).growth(lengths);
        }
        let exact = self.under(Request { is_decimal: false, ..self.request.clone() });
        // The short boards, each of which is counted alone, have no say in the growth.
        let recurrence = exact.recurrence(self.split(lengths)?.1)?;
        if self.request.is_decimal {
            return Ok(recurrence.growth(control)?.to_float().to_string());
        }
        let [growth] = recurrence.growth_rates([1], control)?;
        Ok(growth)
    }

    /// The same strip under a request that differs only in how it is weighed.
    fn under(&self, request: Request) -> Self {
        Self { model: self.model.clone(), problem: self.problem.clone(), request, ..*self }
    }
}
