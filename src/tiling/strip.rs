//! The tilings of a strip of fixed width, as a sequence in its length.

use super::pieces::Pieces;
use super::problem::Tilings;
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::frontier::Lengths;
use crate::grid::{Board, Grid, Lattice};
use crate::number::{Count, Modulus};
use crate::question::{Along, LONGEST_STEP, Problem, Question};
use crate::recurrence::Recurrence;

/// The sequence a(n) of the tilings of step·n rows, for a fixed width and fixed pieces.
///
/// ```
/// use gridcount::{Control, Pieces, Strip};
///
/// let control = Control::new();
/// let strip = Strip::new(2, Pieces::parse("domino,L3")?);
/// assert_eq!(strip.recurrence(&control)?.to_string(), "a(n) = 2*a(n-1) + a(n-3)");
///
/// let mut terms = Vec::new();
/// strip.terms(5, None, &control, |term| {
///     terms.push(term);
///     true
/// })?;
/// assert_eq!(terms, [1, 1, 2, 5, 11]);
///
/// assert!(Strip::new(0, Pieces::parse("domino")?).recurrence(&control).is_err());
/// # Ok::<(), gridcount::Error>(())
/// ```
///
/// # Errors
///
/// Every method fails if the width or the step is zero, or the states of a row do not fit in
/// memory.
#[derive(Clone, Debug)]
pub struct Strip {
    board: Board,
    pieces: Pieces,
    step: Option<u64>,
}

/// The factors by which a strip's tilings multiply in the long run. Each is cut, not rounded, to
/// twelve decimals, and every digit is proved.
#[derive(Clone, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub struct Growth {
    /// For each row added.
    pub per_row: String,
    /// For each cell added.
    pub per_cell: String,
}

impl Strip {
    /// A flat strip of `width` columns, on the lattice of the pieces.
    pub fn new(width: u64, pieces: Pieces) -> Self {
        let lattice = pieces.lattice().unwrap_or_default();
        Self { board: Board::parallelogram(lattice, u64::MAX, width), pieces, step: None }
    }

    /// A solid tower, each of whose rows is `columns` by `layers`.
    pub fn tower(columns: u64, layers: u64, pieces: Pieces) -> Self {
        Self { board: Board::cuboid(u64::MAX, columns, layers), pieces, step: None }
    }

    /// Makes it a parallelogram on this lattice, with `width` hexagons or pairs of triangles in a row.
    #[must_use]
    pub fn lattice(self, lattice: Lattice) -> Self {
        Self { board: Board { grid: Grid::of(lattice), ..self.board }, ..self }
    }

    /// Lets the last column touch the first, which makes a cylinder.
    #[must_use]
    pub fn wrap_columns(self) -> Self {
        Self { board: self.board.wrap_columns(), ..self }
    }

    /// Sets the rows between terms. The default is the greatest common divisor of the lengths that
    /// have a tiling.
    #[must_use]
    pub fn with_step(self, rows: u64) -> Self {
        Self { step: Some(rows), ..self }
    }

    /// The shortest recurrence, proved from the transfer matrix.
    pub fn recurrence(&self, control: &Control) -> Result<Recurrence> {
        let (along, lengths) = self.along(None, control)?;
        along.recurrence(lengths)
    }

    /// The recurrence, and the growth that it implies.
    pub fn recurrence_and_growth(&self, control: &Control) -> Result<(Recurrence, Growth)> {
        let recurrence = self.recurrence(control)?;
        let faces = self.board.lattice().description().faces.len() as u64;
        let (step, width) = (recurrence.step(), self.board.size[1] * self.board.size[2] * faces);
        let [per_row, per_cell] =
            recurrence.growth_rates([step, step * width].map(|root| root as usize), control)?;
        Ok((recurrence, Growth { per_row, per_cell }))
    }

    /// Gives `each` the first `how_many` terms from a(0), for as long as it returns true, and
    /// returns the step. The terms are exact unless there is a `modulus`. No recurrence is needed.
    pub fn terms(
        &self,
        how_many: u64,
        modulus: Option<u64>,
        control: &Control,
        mut each: impl FnMut(Count) -> bool,
    ) -> Result<u64> {
        let (modulus, mut step) = (modulus.map(Modulus::new).transpose()?, 0);
        self.stream_terms(how_many, modulus, control, |found| step = found, |term| Ok(each(term)))?;
        Ok(step)
    }

    /// As [`Strip::terms`], but tells `announce` the step before the first term.
    pub(crate) fn stream_terms(
        &self,
        how_many: u64,
        modulus: Option<Modulus>,
        control: &Control,
        announce: impl FnOnce(u64),
        mut each: impl FnMut(Count) -> Result<bool>,
    ) -> Result<()> {
        let (along, lengths) = self.along(modulus, control)?;
        announce(lengths.step);
        along.terms(lengths, how_many, |term| each(Count(term.into_parts().1)))
    }

    pub(super) fn along(
        &self,
        modulus: Option<Modulus>,
        control: &Control,
    ) -> Result<(Along, Lengths)> {
        if self.board.size.contains(&0) || self.step == Some(0) {
            return Err(Error::input("a strip's width and step must be at least 1"));
        }
        if self.step > Some(LONGEST_STEP) {
            return Err(Error::limit(format!("the limit on a step is {LONGEST_STEP} rows")));
        }
        let question = Tilings::new(self.board.clone(), self.pieces.clone()).ask();
        let question = modulus.map(Modulus::get).into_iter().fold(question, Question::modulo);
        let along = Along::new(&question, &self.board, 0, control)?;
        let period = along.period()?;
        if period == 0 {
            control.note("these pieces tile no strip of this width that has any rows");
        }
        Ok((along, Lengths { first: 0, step: self.step.unwrap_or(period.max(1)) }))
    }
}
