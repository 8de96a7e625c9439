//! The public face of a tiling problem.

use std::fmt::Write;
use std::path::PathBuf;
use std::sync::Arc;

use super::cover::Cover;
use super::encoding::{Encoding, TRACK_CELLS};
use super::inventory::{Inventory, Kind};
use super::pieces::Pieces;
use super::symmetry::{Group, Symmetries};
use super::task::Tiler;
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::frontier;
use crate::grid::Board;
use crate::number::Count;
use crate::question::{Model, Problem, Question, Request, Task};
use crate::solution::Solution;

/// The ways to partition a board into pieces.
///
/// ```
/// use gridcount::{Board, Control, Pieces, Tilings};
///
/// let control = Control::new();
/// let strip = Tilings::new(Board::rectangle(2, 30), Pieces::parse("domino,L3")?);
/// assert_eq!(strip.count(&control)?, 9_312_342_245);
/// assert_eq!(strip.count_modulo(1_000_000_007, &control)?, 312_342_182);
///
/// let puzzle = Tilings::new(Board::rectangle(3, 20), Pieces::parse("pentomino")?.each_once());
/// assert_eq!(puzzle.up_to_symmetry().count(&control)?, 2);
/// # Ok::<(), gridcount::Error>(())
/// ```
///
/// # Errors
///
/// Every method fails with [`ErrorKind::Input`](crate::ErrorKind::Input) where board and pieces
/// make no sense together, such as a solid piece on a flat board, and with
/// [`ErrorKind::Limit`](crate::ErrorKind::Limit) where the work cannot fit.
///
/// ```
/// use gridcount::{Board, Control, ErrorKind, Pieces, Tilings};
///
/// let endless = Tilings::new(Board::parse("2x1e18")?, Pieces::parse("domino")?);
/// assert_eq!(endless.count(&Control::new()).unwrap_err().kind(), ErrorKind::Limit);
/// # Ok::<(), gridcount::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tilings {
    pub(super) board: Board,
    pub(super) pieces: Pieces,
    pub(super) is_up_to_symmetry: bool,
    checkpoint: Option<PathBuf>,
}

impl Tilings {
    /// All tilings of `board` by `pieces`.
    pub fn new(board: Board, pieces: Pieces) -> Self {
        let pieces = pieces.on(board.lattice());
        Self { board, pieces, is_up_to_symmetry: false, checkpoint: None }
    }

    /// Takes tilings as the same where a rotation, reflection or shift of the board relates them.
    #[must_use]
    pub fn up_to_symmetry(self) -> Self {
        Self { is_up_to_symmetry: true, ..self }
    }

    /// Makes counts save their work to this file at intervals and when cancelled, and resume from
    /// it.
    #[must_use]
    pub fn checkpoint(self, path: impl Into<PathBuf>) -> Self {
        Self { checkpoint: Some(path.into()), ..self }
    }

    /// The exact number.
    pub fn count(&self, control: &Control) -> Result<Count> {
        Problem::count(self, control)
    }

    /// The number modulo any `modulus` from 1 up.
    pub fn count_modulo(&self, modulus: u64, control: &Control) -> Result<u64> {
        Problem::count_modulo(self, modulus, control)
    }

    /// `(copies, count)` for each number of copies of the piece or family `name` that some tiling
    /// has, in order. The counts are exact unless there is a `modulus`.
    ///
    /// ```
    /// use gridcount::{Board, Control, Pieces, Tilings};
    ///
    /// let tilings = Tilings::new(Board::rectangle(2, 2), Pieces::parse("monomino,domino")?);
    /// let counts = tilings.count_by_piece("domino", None, &Control::new())?;
    /// assert_eq!(counts, [(0, 1.into()), (1, 4.into()), (2, 2.into())]);
    /// # Ok::<(), gridcount::Error>(())
    /// ```
    pub fn count_by_piece(
        &self,
        name: &str,
        modulus: Option<u64>,
        control: &Control,
    ) -> Result<Vec<(u64, Count)>> {
        let question = modulus.into_iter().fold(self.ask().by(name), Question::modulo);
        let rows = question.distribution(control)?;
        Ok(rows.into_iter().map(|(copies, count)| (copies[0], count.numerator())).collect())
    }

    /// A number of bits that is proved to hold the count, found without counting. Residues modulo
    /// primes whose product has more bits than this determine the count.
    pub fn most_bits(&self) -> Result<u64> {
        Ok(super::bound::most_bits(&self.board, &Inventory::growing(self, None)?))
    }

    /// The symmetries that [`Tilings::up_to_symmetry`] uses: those of the board that take every
    /// placement of a piece to a placement of a piece with the same quantity.
    pub fn group(&self, control: &Control) -> Result<Group> {
        let cover = Cover::new(&self.board, &Inventory::whole(self, None)?, control)?;
        Ok(Symmetries::new(&self.board, &cover, control)?.group())
    }

    /// The group, unless a cheap argument shows that there is no tiling for it to act on.
    #[cfg(feature = "cli")]
    pub(crate) fn group_if_tileable(&self, control: &Control) -> Result<Option<Group>> {
        let inventory = Inventory::growing(self, None)?;
        super::zero_proof::find(&self.board, &inventory, control)?
            .is_none()
            .then(|| self.group(control))
            .transpose()
    }

    /// Gives `each` every tiling in a fixed order, for as long as it returns true.
    ///
    /// ```
    /// use gridcount::{Board, Control, Pieces, Tilings};
    ///
    /// let mut grids = Vec::new();
    /// Tilings::new(Board::rectangle(2, 2), Pieces::parse("domino")?).list(&Control::new(), |tiling| {
    ///     grids.push(tiling.to_string());
    ///     true
    /// })?;
    /// assert_eq!(grids, ["AA\nBB", "AB\nAB"]);
    /// # Ok::<(), gridcount::Error>(())
    /// ```
    pub fn list(&self, control: &Control, each: impl FnMut(Solution) -> bool) -> Result<()> {
        Question::new(self.clone()).list(control, each)
    }

    /// Gives `each` up to `how_many` independent, exactly uniform tilings, for as long as it
    /// returns true. The seed alone decides them. A board with no tiling gives none.
    pub fn sample(
        &self,
        how_many: u64,
        seed: u64,
        control: &Control,
        each: impl FnMut(Solution) -> bool,
    ) -> Result<()> {
        Question::new(self.clone()).sample(how_many, seed, control, each)
    }
}

impl Problem for Tilings {
    fn ask(&self) -> Question {
        self.checkpoint.iter().fold(Question::new(self.clone()), Question::checkpoint)
    }
}

impl Model for Tilings {
    fn board(&self) -> &Board {
        &self.board
    }

    fn on(&self, board: Board) -> Arc<dyn Model> {
        Arc::new(Self { board, ..self.clone() })
    }

    fn task<'a>(&'a self, request: &'a Request) -> Result<Option<Box<dyn Task + 'a>>> {
        Ok(Tiler::new(self, request)?.map(|tiler| Box::new(tiler) as _))
    }

    fn strip(&self, axis: usize, request: &Request) -> Result<Arc<dyn frontier::Problem>> {
        // Pieces grow along the longest side, which must be the strip's.
        let mut sample = self.board.clone();
        let widest = (0..3).filter(|&other| other != axis).map(|other| sample.size[other]).max();
        sample.size[axis] = sample.size[axis].max(widest.unwrap_or(0).saturating_add(1));
        let inventory =
            Inventory::growing(&Self { board: sample.clone(), ..self.clone() }, Some(request))?;
        let longest = inventory.extent()[axis];
        if longest > TRACK_CELLS as u64 {
            return Err(Error::limit(format!(
                "a piece spans {longest} rows, and a strip's limit is {TRACK_CELLS}"
            )));
        }
        sample.size[axis] = longest + 2;
        if !sample.is_listable() {
            return Err(Error::limit("the strip is wider than the limit"));
        }
        let mut cover = Cover::new(&sample, &inventory, &request.control)?;
        cover.axis = Some(axis);
        cover.set_quotas(&inventory, None);
        Ok(Arc::new(Encoding::new(&cover, &request.control)?.into_strip()))
    }

    fn classes(&self) -> Option<&'static str> {
        self.is_up_to_symmetry.then_some("{up-to-symmetry}")
    }

    fn description(&self, request: &Request) -> Result<String> {
        let Board { size, drawn, is_solid, wraps, .. } = &self.board;
        let inventory = Inventory::growing(self, Some(request))?;
        let describe = |(index, kind): (u32, &Kind)| {
            let shapes: Vec<_> = kind.shapes.iter().map(|shape| shape.cells()).collect();
            let most = kind.quantity.most.unwrap_or(u64::MAX);
            let counted_by = inventory.counted_by(index);
            let mut text =
                format!("{shapes:?} {} {most} {}", kind.quantity.least, counted_by.contains(&true));
            text.extend(kind.shapes.iter().map(|shape| shape.grid.tag()));
            if counted_by.len() > 1 || kind.colour > 0 {
                write!(text, " {counted_by:?} {}", kind.colour).ok();
            }
            text
        };
        let mut kinds: Vec<String> = (0..).zip(&inventory.kinds).map(describe).collect();
        // The order of kinds with quantities is the order of the saved counts.
        if !inventory.counts_copies() {
            kinds.sort();
        }
        let mut text = format!(
            "{size:?} {:?} {is_solid} {wraps:?} {}",
            drawn.as_deref().unwrap_or(&[]),
            kinds.join(";")
        );
        let widest = inventory.growing.map_or(0, |growing| growing.widest);
        write!(text, " {widest} {}{}", self.is_up_to_symmetry, self.board.grid.tag()).ok();
        Ok(text)
    }
}
