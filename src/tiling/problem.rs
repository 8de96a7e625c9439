//! The public face of a tiling problem.

use std::fmt::Write;
use std::path::PathBuf;

use super::count::{Counter, Counts};
use super::cover::Cover;
use super::inventory::Inventory;
use super::pieces::Pieces;
use super::solution::Tiling;
use super::solve;
use super::symmetry::{Group, Symmetries};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::frontier::{Checkpoint, Goal};
use crate::grid::Board;
use crate::number::{Count, Modulus};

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
        Ok(Count(self.counts(None, None, control)?.into_values().sum()))
    }

    /// The number modulo any `modulus` from 1 up.
    pub fn count_modulo(&self, modulus: u64, control: &Control) -> Result<u64> {
        let counts = self.counts(None, Some(Modulus::new(modulus)?), control)?;
        Ok(counts.values().next().map_or(0, |count| count % modulus))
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
        let counts = self.counts(Some(name), modulus.map(Modulus::new).transpose()?, control)?;
        let reduced = |count: dashu_int::UBig| {
            modulus.map_or(count.clone(), |modulus| (count % modulus).into())
        };
        Ok(counts.into_iter().map(|(copies, count)| (copies, Count(reduced(count)))).collect())
    }

    /// A number of bits that is proved to hold the count, found without counting. Residues modulo
    /// primes whose product has more bits than this determine the count.
    pub fn most_bits(&self) -> Result<u64> {
        Ok(super::bound::most_bits(
            &self.board,
            &Inventory::growing(&self.pieces, &self.board, None)?,
        ))
    }

    /// The symmetries that [`Tilings::up_to_symmetry`] uses: those of the board that take every
    /// placement of a piece to a placement of a piece with the same quantity.
    pub fn group(&self, control: &Control) -> Result<Group> {
        let cover =
            Cover::new(&self.board, &Inventory::whole(&self.pieces, &self.board, None)?, control)?;
        Ok(Symmetries::new(&self.board, &cover, control)?.group())
    }

    /// The group, unless a cheap argument shows that there is no tiling for it to act on.
    #[cfg(feature = "cli")]
    pub(crate) fn group_if_tileable(&self, control: &Control) -> Result<Option<Group>> {
        let inventory = Inventory::growing(&self.pieces, &self.board, None)?;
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
    pub fn list(&self, control: &Control, mut each: impl FnMut(Tiling) -> bool) -> Result<()> {
        solve::list(self, control, &mut each)
    }

    /// Gives `each` up to `how_many` independent, exactly uniform tilings, for as long as it
    /// returns true. The seed alone decides them. A board with no tiling gives none.
    pub fn sample(
        &self,
        how_many: u64,
        seed: u64,
        control: &Control,
        mut each: impl FnMut(Tiling) -> bool,
    ) -> Result<()> {
        solve::sample(self, how_many, seed, control, &mut each)
    }

    fn counts(
        &self,
        reported: Option<&str>,
        modulus: Option<Modulus>,
        control: &Control,
    ) -> Result<Counts> {
        let open =
            |path: &PathBuf| Checkpoint::open(path, &self.description(reported, modulus)?, control);
        let checkpoint = self.checkpoint.as_ref().map(open).transpose()?;
        let mut goal = Goal { modulus, most_bits: u64::MAX, checkpoint };
        let counts = Counter { goal: &mut goal, control }.count(self, reported);
        let saved = goal.checkpoint.map_or(Ok(()), |checkpoint| checkpoint.close(counts.is_ok()));
        counts.and_then(|counts| saved.map(|()| counts))
    }

    /// Ties a checkpoint to its problem. Stored files depend on this exact text.
    fn description(&self, reported: Option<&str>, modulus: Option<Modulus>) -> Result<String> {
        let Board { size, drawn, is_solid, wraps, .. } = &self.board;
        let inventory = Inventory::growing(&self.pieces, &self.board, reported)?;
        let mut kinds: Vec<String> = inventory
            .kinds
            .iter()
            .map(|kind| {
                let shapes: Vec<_> = kind.shapes.iter().map(|shape| shape.cells()).collect();
                let most = kind.quantity.most.unwrap_or(u64::MAX);
                format!("{shapes:?} {} {most} {}", kind.quantity.least, kind.is_reported)
            })
            .collect();
        // The order of kinds with quantities is the order of the saved counts.
        if !inventory.counts_copies() {
            kinds.sort();
        }
        let mut text = format!(
            "{size:?} {:?} {is_solid} {wraps:?} {}",
            drawn.as_deref().unwrap_or(&[]),
            kinds.join(";")
        );
        let (widest, modulus) = (
            inventory.growing.map_or(0, |growing| growing.widest),
            modulus.map_or(0, Modulus::get),
        );
        write!(text, " {widest} {} {modulus}", self.is_up_to_symmetry).ok();
        Ok(text)
    }
}
