//! A strip's transfer matrix, which is one lap of the sweep, and the ways to raise it to a power:
//! replaying the lap, or jumping by the recurrence that it implies.
//!
//! Under fractions the matrix is multiplied out, so its own terms are whole.

mod cost;
mod growth;
mod order;
mod rounded;

use dashu_int::ops::{EstimatedLog2, Gcd};
use dashu_int::{IBig, UBig};

use super::counts::{Arithmetic, Counts, UNREACHED};
use super::measure::{Distribution, Measure, divided, single};
use super::plan::Direction;
use super::run::{Front, Goal, Sweep};
use super::trellis::{HEAD, LAP, Rows, TAIL, Trellis};
use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result};
use crate::number::{Modulus, Number, Rational, clear_fractions};
use crate::recurrence::{Multiplied, Recurrence, Sequence, check_length, prove};
use order::Fraction;

/// Twice the order determines a recurrence, and a fit wants this many terms to spare.
const SPARE_TERMS: usize = 16;

/// The terms that show how fast an exact answer grows: at most this many, and as few as two where
/// they would take more than this many steps.
const PROBE_TERMS: u64 = 32;
const PROBE_STEPS: u64 = 1 << 14;

/// Computing and printing an exact answer takes about this many bytes for each of its digits.
const BYTES_PER_DIGIT: f64 = 2.0;

/// A shorter strip is swept in doubles from end to end, which no jump in floats beats.
const MOST_ROUNDED_STEPS: u64 = 1 << 12;

/// Term n counts `first` + `step`·n rows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lengths {
    pub(crate) first: u64,
    pub(crate) step: u64,
}

/// The terms of a strip, a(n) = u·M^n·v.
pub(crate) struct Transfer {
    /// `None` where every term is zero.
    trellis: Option<Trellis>,
    /// The laps before the first term, and between two terms.
    first_laps: u64,
    stride: u64,
    control: Control,
}

impl Transfer {
    /// The first length has at least the rows of the head and the tail.
    pub(crate) fn new(
        rows: Rows,
        lengths: Lengths,
        measure: &Measure,
        control: &Control,
    ) -> Result<Self> {
        // A lap of a whole period leaves out the states that only the other lengths have.
        let lap_rows = lengths.step.gcd(rows.period.max(1));
        Self::with_lap(rows, lap_rows, lengths, measure, control)
    }

    fn with_lap(
        rows: Rows,
        lap_rows: u64,
        lengths: Lengths,
        measure: &Measure,
        control: &Control,
    ) -> Result<Self> {
        let trellis = rows.trellis(lap_rows, lengths.first, measure)?;
        let first_laps =
            trellis.as_ref().map_or(0, |trellis| (lengths.first - trellis.rows) / lap_rows);
        Ok(Self { trellis, first_laps, stride: lengths.step / lap_rows, control: control.clone() })
    }

    /// The rows of the matrix.
    pub(crate) fn dimension(&self) -> usize {
        let states = |trellis: &Trellis| trellis.sets.size(trellis.sections[LAP][0].old) as usize;
        self.trellis.as_ref().map_or(0, states)
    }

    /// What the first term of the matrix is multiplied out by, and each later one once more.
    fn denominators(&self) -> [UBig; 2] {
        let Some(trellis) = &self.trellis else { return [UBig::ONE; 2] };
        let lap = &trellis.denominators()[1];
        let step = if lap.is_one() { UBig::ONE } else { lap.pow(self.stride as usize) };
        [trellis.denominator(self.first_laps), step]
    }

    /// Gives `each` the answers for the first `how_many` terms, until it returns false.
    pub(crate) fn terms(
        &self,
        how_many: u64,
        modulus: Option<Modulus>,
        mut each: impl FnMut(Distribution) -> Result<bool>,
    ) -> Result<()> {
        let [mut denominator, step] = self.denominators();
        self.multiplied_terms(how_many, modulus, &mut |answer| {
            let answer = divided(answer, &denominator);
            denominator *= &step;
            each(answer)
        })
    }

    fn multiplied_terms(
        &self,
        how_many: u64,
        modulus: Option<Modulus>,
        each: &mut dyn FnMut(Distribution) -> Result<bool>,
    ) -> Result<()> {
        let Some(trellis) = self.trellis.as_ref().filter(|_| how_many > 0) else {
            let mut zeros = (0..how_many)
                .map(|_| self.control.proceed().and_then(|()| each(Distribution::new())));
            return zeros.find(|outcome| !matches!(outcome, Ok(true))).transpose().map(drop);
        };
        let (laps, arithmetic) = (Laps::new(self, trellis, how_many)?, trellis.arithmetic(modulus));
        let (exits, mut front) = (laps.exits(arithmetic)?, laps.first(arithmetic, IBig::ONE)?);
        for index in 1..=how_many {
            let (cost, count) = front.counts.dot(&exits);
            let solutions = (cost < UNREACHED / 2).then_some((cost, Vec::new(), count));
            if !each(laps.sweep.distribution(solutions))? || index == how_many {
                break;
            }
            laps.advance(&mut front)?;
        }
        Ok(())
    }

    fn first_terms(&self, how_many: usize, modulus: Option<Modulus>) -> Result<Vec<IBig>> {
        let (mut terms, mut reservation) =
            (Vec::new(), self.control.reserve(0, "the terms of the strip")?);
        self.multiplied_terms(how_many as u64, modulus, &mut |answer| {
            let term: Number = answer.into_values().sum();
            reservation.grow((size_of::<IBig>() + term.heap_bytes()) as u64)?;
            terms.push(term.as_whole().clone());
            Ok(true)
        })?;
        Ok(terms)
    }

    /// The shortest recurrence of `earlier` followed by these terms, proved. Nothing is rounded.
    pub(crate) fn recurrence(&self, earlier: &[Number]) -> Result<Multiplied> {
        let [first, step] = self.denominators();
        let multiplied = |(index, term): (usize, &Number)| {
            let term = term * &Number::whole(&first * step.pow(index));
            term.to_rational().expect("it is exact")
        };
        let (earlier, more) =
            clear_fractions(&Vec::from_iter(earlier.iter().enumerate().map(multiplied)));
        let recurrence = self.whole_recurrence(&earlier, &(&more * step.pow(earlier.len())))?;
        Ok(Multiplied { recurrence, first: first * more, step })
    }

    /// The same for `earlier` followed by the matrix's own terms, each of those `times` over.
    fn whole_recurrence(&self, earlier: &[IBig], times: &UBig) -> Result<Recurrence> {
        if let Some(Fraction { signature, mut numerator }) = self.fraction(None)? {
            numerator.iter_mut().for_each(|coefficient| *coefficient *= times);
            return Recurrence::of_series(earlier, signature, numerator, None, &self.control);
        }
        let terms = |how_many: usize, modulus| {
            let later = self.first_terms(how_many.saturating_sub(earlier.len()), modulus)?;
            let later = later.into_iter().map(|term| term * times);
            Ok::<_, Error>(earlier.iter().cloned().chain(later).take(how_many))
        };
        let residues = |prime: u64, how_many: usize| {
            let prime = Modulus::new(prime)?;
            Ok(terms(how_many, Some(prime))?.map(|term| prime.reduce_signed(&term)).collect())
        };
        // Each earlier term is one more row of the matrix.
        prove(
            self.dimension() + earlier.len(),
            residues,
            |how_many| Ok(terms(how_many, None)?.collect()),
            &self.control,
        )
    }

    /// Whether term `index` is reached sooner by a jump than by replaying the laps.
    pub(crate) fn is_far(&self, index: u64, modulus: Option<Modulus>) -> bool {
        if let Some(trellis) = self.rounded() {
            return trellis.length(self.laps(index)) > MOST_ROUNDED_STEPS;
        }
        let enough_terms = (2 * self.dimension() + 4 * SPARE_TERMS) as u64;
        // A composite modulus needs the recurrence over the integers, whose terms grow by about a
        // bit a step and so average this many limbs.
        let is_composite = modulus.is_some_and(|modulus| !machine_prime::is_prime(modulus.get()));
        let steps = self.trellis.as_ref().map_or(0, |trellis| trellis.sections[LAP].len() as u64);
        let limbs = if is_composite { 1 + enough_terms.saturating_mul(steps) / 128 } else { 1 };
        // Replaying runs from both ends at once, so it wins up to twice the terms of a jump.
        index > (2 * enough_terms).saturating_mul(limbs)
    }

    fn rounded(&self) -> Option<&Trellis> {
        self.trellis.as_ref().filter(|trellis| trellis.weighing.measure.is_rounded())
    }

    /// Term `index`, or a number congruent to it, lap by lap.
    pub(crate) fn replay(&self, index: u64, goal: &mut Goal) -> Result<Distribution> {
        self.require_room_for_answer(index, goal.modulus)?;
        let total = |trellis: &Trellis| trellis.total(self.laps(index), goal, &self.control);
        self.trellis.as_ref().map_or_else(|| Ok(single(Number::ZERO)), total)
    }

    /// The same, by the recurrence.
    pub(crate) fn jump(&self, index: u64, modulus: Option<Modulus>) -> Result<Distribution> {
        self.require_room_for_answer(index, modulus)?;
        if let Some(trellis) = self.rounded() {
            return self.far_rounded_term(trellis, index).map(single);
        }
        let recurrence = self.recurrence_for(modulus)?;
        let term = match modulus {
            Some(modulus) => {
                Number::whole(recurrence.term_modulo(index, modulus.get(), &self.control)?)
            }
            None => recurrence.term(index, &self.control)?.into(),
        };
        let denominator = |trellis: &Trellis| trellis.denominator(self.laps(index));
        Ok(single(term.over(&self.trellis.as_ref().map_or(UBig::ONE, denominator))))
    }

    /// One that gives the matrix's own terms under this modulus.
    fn recurrence_for(&self, modulus: Option<Modulus>) -> Result<Recurrence> {
        match modulus.filter(|modulus| machine_prime::is_prime(modulus.get())) {
            None => self.whole_recurrence(&[], &UBig::ONE),
            Some(prime) => self.recurrence_modulo(prime).map_err(|error| {
                error.hint_if(ErrorKind::Limit, "the strip is too wide for a jump by recurrence")
            }),
        }
    }

    fn recurrence_modulo(&self, prime: Modulus) -> Result<Recurrence> {
        if let Some(Fraction { signature, numerator }) = self.fraction(Some(prime.get()))? {
            return Recurrence::of_series(&[], signature, numerator, Some(prime), &self.control);
        }
        // No recurrence is longer than the dimension, so this many terms leave no doubt.
        let enough = 2 * self.dimension() + SPARE_TERMS;
        check_length(enough)?;
        let terms = self.first_terms(enough, Some(prime))?.into_iter().map(Rational::integer);
        Recurrence::find_modulo(&Sequence::new(terms), prime.get(), &self.control)
    }

    fn laps(&self, index: u64) -> u64 {
        self.first_laps.saturating_add(self.stride.saturating_mul(index))
    }

    /// Refuses an answer that cannot be held, without first finding the recurrence. Where solutions
    /// end as they begin, joining them shows a(k·n) ≥ a(k)^n, so the first counts bound the digits
    /// from below.
    fn require_room_for_answer(&self, index: u64, modulus: Option<Modulus>) -> Result<()> {
        let Some(trellis) = self.trellis.as_ref().filter(|_| modulus.is_none()) else {
            return Ok(());
        };
        if trellis.weighing.measure.is_rounded() {
            return Ok(());
        }
        let bits = f64::from(trellis.denominators()[1].log2_est()) * self.laps(index) as f64;
        self.control.reserve(bits as u64, "the answer's denominator")?;
        let may_join = trellis.length(0) == 0
            && self.first_laps == 0
            && !trellis.weighing.measure.has_negative_weight()
            && trellis.ends().map(|(rank, _)| rank).eq([trellis.start_rank()]);
        if !may_join || trellis.length(self.laps(index)) < 1 << 20 {
            return Ok(());
        }
        let last = 2 * (PROBE_STEPS / trellis.length(self.laps(2))).clamp(1, PROBE_TERMS / 2);
        let terms = self.first_terms(last as usize + 1, None)?;
        let digits = |index: u64| {
            f64::from(terms[index as usize].clone().max(IBig::ONE).log2_est())
                * std::f64::consts::LOG10_2
        };
        let least = digits(last) * (index / last) as f64;
        if least * BYTES_PER_DIGIT < self.control.free_memory() as f64 {
            return Ok(());
        }
        let slope = (digits(last) - digits(last / 2)) / (last / 2) as f64;
        let estimate = least.max(slope * index as f64);
        Err(Error::limit(format!(
            "the exact count has about {estimate:.1e} digits, too many to hold"
        ))
        .hint("{mod} gives its remainder"))
    }

    /// The whole matrix of one lap, for a strip with few states and no head.
    pub(crate) fn matrix(&self) -> Result<Vec<Vec<UBig>>> {
        let Some(trellis) = &self.trellis else { return Ok(Vec::new()) };
        let sweep = Sweep::fused(trellis, 1, &[], &self.control)?;
        let row = |state| {
            let counts =
                sweep.counts_at(0, Arithmetic::Exact, std::iter::once((state, IBig::ONE)))?;
            let mut front = Front { direction: Direction::Forward, position: 0, counts };
            sweep.run(&mut front, sweep.length())?;
            Ok((0..self.dimension())
                .map(|state| front.counts.count(state).into_parts().1)
                .collect())
        };
        (0..self.dimension()).map(row).collect()
    }
}

/// Multiplication by M, and the vectors u and v.
struct Laps<'a> {
    sweep: Sweep<'a>,
    start_rank: usize,
    /// The positions of the first two terms. Laps are all alike, so every later term uses these too.
    span: [u64; 2],
}

impl<'a> Laps<'a> {
    /// `expected` terms only decide how the progress is shown and the plans are made.
    fn new(transfer: &'a Transfer, trellis: &'a Trellis, expected: u64) -> Result<Self> {
        let sweep = Sweep::fused(trellis, transfer.laps(expected.max(2)), &[], &transfer.control)?;
        let [head, lap] = [HEAD, LAP].map(|section| trellis.sections[section].len() as u64);
        let span = [0, 1].map(|index| head + lap * transfer.laps(index));
        Ok(Self { sweep, start_rank: trellis.start_rank(), span })
    }

    /// A multiple of v: the head takes a multiple of the start there.
    fn first(&self, arithmetic: Arithmetic, factor: IBig) -> Result<Front> {
        let start = std::iter::once((self.start_rank, factor));
        let counts = self.sweep.counts_at(0, arithmetic, start)?;
        let mut front = Front { direction: Direction::Forward, position: 0, counts };
        self.sweep.run(&mut front, self.span[0])?;
        Ok(front)
    }

    /// u: the ways through the tail from each state.
    fn exits(&self, arithmetic: Arithmetic) -> Result<Counts> {
        let mut exits = self.sweep.start(arithmetic, Direction::Backward)?;
        let tail = self.sweep.trellis.sections[TAIL].len() as u64;
        self.sweep.run(&mut exits, self.sweep.length() - tail)?;
        exits.counts.rest();
        Ok(exits.counts)
    }

    fn advance(&self, front: &mut Front) -> Result<()> {
        front.position = self.span[0];
        self.sweep.run(front, self.span[1])
    }
}
