//! A strip's transfer matrix, which is one lap of the sweep, and the two ways to raise it to a
//! power: replaying the lap, or jumping by the recurrence that it implies.

use dashu_int::UBig;
use dashu_int::ops::EstimatedLog2;

use super::cover::Cover;
use super::inventory::Inventory;
use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result};
use crate::frontier::{ADVICE, Encoding, Goal, Sweep, TRACK_CELLS, Trellis};
use crate::grid::Board;
use crate::number::{Count, Modulus};
use crate::recurrence::{Recurrence, Sequence, check_length, prove};

/// Twice the dimension determines a recurrence, and a fit wants this many terms to spare.
const SPARE_TERMS: u64 = 64;

/// The laps whose counts show how fast an exact answer grows.
const PROBE_LAPS: u64 = 32;

/// Computing and printing an exact answer takes about this many bytes for each of its digits.
const BYTES_PER_DIGIT: f64 = 2.0;

pub(super) struct Transfer {
    /// `None` where no length has a tiling, not even zero.
    pub(super) trellis: Option<Trellis>,
    /// The greatest common divisor of the lengths with a tiling. Zero if no positive length has
    /// one.
    pub(super) period: u64,
    /// The cells in a row.
    pub(super) width: u64,
    /// Whether two tilings end to end make a tiling, as they do without quantities.
    is_closed_under_joining: bool,
}

impl Transfer {
    /// The strip with the cross-section of `board`, endless along `axis`. `lap_rows` turns the
    /// period into the rows of one lap, which must divide it.
    pub(super) fn new(
        board: &Board,
        axis: usize,
        inventory: &Inventory,
        lap_rows: impl FnOnce(u64) -> u64,
        control: &Control,
    ) -> Result<Self> {
        let longest = inventory.extent()[axis];
        if longest > TRACK_CELLS as u64 {
            return Err(Error::limit(format!(
                "a piece spans {longest} rows, and a strip's limit is {TRACK_CELLS}"
            )));
        }
        let mut sample = board.clone();
        sample.size[axis] = longest + 2;
        if !sample.is_listable() {
            return Err(Error::limit("the strip is wider than the limit"));
        }
        let mut cover = Cover::new(&sample, inventory, control)?;
        cover.axis = Some(axis);
        cover.set_quotas(inventory, None);
        let mut period = 0;
        let choose = |found| {
            period = found;
            lap_rows(found).max(1)
        };
        let encoding = Encoding::new(&cover, control)?.typical_row();
        let trellis = Trellis::along(&encoding, choose, control)
            .map_err(|error| error.advise(ErrorKind::Limit, ADVICE))?;
        let trellis = trellis.map(|trellis| trellis.fused(control)).transpose()?;
        let width = cover.cells.len() as u64 / sample.size[axis];
        Ok(Self { trellis, period, width, is_closed_under_joining: !inventory.counts_copies() })
    }

    /// The laps in this many rows, which must be a whole number of them.
    fn laps(&self, rows: u64) -> u64 {
        self.trellis.as_ref().map_or(0, |trellis| rows / trellis.rows)
    }

    /// Gives `each` the counts of 0, `step`, 2·`step`, ... rows, `how_many` in all, until it
    /// returns false.
    pub(super) fn terms(
        &self,
        step: u64,
        how_many: u64,
        modulus: Option<Modulus>,
        control: &Control,
        mut each: impl FnMut(UBig) -> Result<bool>,
    ) -> Result<()> {
        let Some(trellis) = self.trellis.as_ref().filter(|_| how_many > 0) else {
            for _ in 0..how_many {
                control.proceed()?;
                if !each(UBig::ZERO)? {
                    break;
                }
            }
            return Ok(());
        };
        let stride = self.laps(step);
        Sweep::new(trellis, stride.saturating_mul(how_many - 1), control)?
            .each_lap(stride, modulus, each)
    }

    fn first_terms(
        &self,
        step: u64,
        how_many: u64,
        modulus: Option<Modulus>,
        control: &Control,
    ) -> Result<Vec<UBig>> {
        let (mut terms, mut reservation) =
            (Vec::new(), control.reserve(0, "the terms of the strip")?);
        self.terms(step, how_many, modulus, control, |term| {
            reservation.grow((size_of::<UBig>() + size_of_val(term.as_words())) as u64)?;
            terms.push(term);
            Ok(true)
        })?;
        Ok(terms)
    }

    /// The shortest recurrence of the counts of 0, `step`, 2·`step`, ... rows, proved.
    pub(super) fn recurrence(&self, step: u64, control: &Control) -> Result<Recurrence> {
        let residues = |prime: u64, how_many: usize| {
            let terms =
                self.first_terms(step, how_many as u64, Some(Modulus::new(prime)?), control)?;
            Ok(terms.iter().map(|term| term % prime).collect())
        };
        let exact = |how_many: usize| self.first_terms(step, how_many as u64, None, control);
        Ok(prove(self.trellis.as_ref().map_or(0, Trellis::dimension), residues, exact, control)?
            .with_step(step))
    }

    /// The tilings of a positive number of rows, or a number congruent to them.
    pub(super) fn count(&self, rows: u64, goal: &mut Goal, control: &Control) -> Result<UBig> {
        let Some(trellis) = self.trellis.as_ref().filter(|_| rows.is_multiple_of(self.period))
        else {
            return Ok(UBig::ZERO);
        };
        let (laps, step, modulus) = (self.laps(rows), trellis.rows, goal.modulus);
        let enough_terms = 2 * trellis.dimension() as u64 + SPARE_TERMS;
        let prime = modulus.filter(|modulus| machine_prime::is_prime(modulus.get()));
        if modulus.is_none() {
            self.require_room_for_answer(laps, step, control)?;
        }
        // A composite modulus needs the recurrence over the integers, whose terms grow by about a
        // bit a cell and so average this many limbs.
        let limbs = if modulus.is_some() && prime.is_none() {
            1 + enough_terms * step * self.width / 128
        } else {
            1
        };
        // Replaying runs from both ends at once, so it wins up to twice the terms of a jump.
        if laps <= (2 * enough_terms).saturating_mul(limbs) {
            return Sweep::new(trellis, laps, control)?.total(goal);
        }
        check_length(enough_terms as usize).map_err(|error| {
            error.advise(ErrorKind::Limit, "the strip is too wide for a jump by recurrence")
        })?;
        // No recurrence is longer than the dimension, so this many terms leave no doubt.
        let recurrence = match prime {
            Some(prime) => {
                let terms = self.first_terms(step, enough_terms, modulus, control)?;
                Recurrence::find_modulo(
                    &Sequence::new(terms.into_iter().map(Count)),
                    prime.get(),
                    control,
                )?
            }
            None => self.recurrence(step, control)?,
        };
        match modulus {
            Some(modulus) => Ok(recurrence.term_modulo(laps, modulus.get(), control)?.into()),
            None => Ok(recurrence.term(laps, control)?.numerator().0),
        }
    }

    /// Refuses an answer that cannot be held, without first finding the recurrence. Joining tilings
    /// shows a(k·n) ≥ a(k)^n, so the first counts bound the digits from below.
    fn require_room_for_answer(&self, laps: u64, step: u64, control: &Control) -> Result<()> {
        if !self.is_closed_under_joining || laps.saturating_mul(step * self.width) < 1 << 20 {
            return Ok(());
        }
        let terms = self.first_terms(step, PROBE_LAPS + 1, None, control)?;
        let digits = |laps: u64| {
            f64::from(terms[laps as usize].clone().max(UBig::ONE).log2_est())
                * std::f64::consts::LOG10_2
        };
        let least = digits(PROBE_LAPS) * (laps / PROBE_LAPS) as f64;
        if least * BYTES_PER_DIGIT < control.free_memory() as f64 {
            return Ok(());
        }
        let slope = (digits(PROBE_LAPS) - digits(PROBE_LAPS / 2)) / (PROBE_LAPS / 2) as f64;
        let estimate = least.max(slope * laps as f64);
        Err(Error::limit(format!(
            "the exact count has about {estimate:.1e} digits, too many to hold; --mod gives its remainder"
        )))
    }
}
