//! The public face of a tiling problem.

use std::fmt::Write;
use std::path::PathBuf;
use std::sync::Arc;

use super::conditions::Conditions;
use super::cover::Cover;
use super::encoding::Encoding;
use super::inventory::{Inventory, Kind};
use super::pieces::Pieces;
use super::placed::Placed;
use super::symmetry::{Group, Symmetries};
use super::task::Tiler;
use super::tracks::TRACK_BITS;
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::frontier;
use crate::grid::Board;
use crate::number::Count;
use crate::question::{Model, Problem, Question, Request, Task, clash};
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
    pub(super) conditions: Conditions,
    pub(super) is_up_to_symmetry: bool,
    pub(super) is_up_to_rotation: bool,
    pub(super) placed: Option<Arc<Placed>>,
    checkpoint: Option<PathBuf>,
}

impl Tilings {
    /// All tilings of `board` by `pieces`.
    pub fn new(board: Board, pieces: Pieces) -> Self {
        let pieces = pieces.on(board.lattice());
        Self {
            board,
            pieces,
            conditions: Conditions::default(),
            is_up_to_symmetry: false,
            is_up_to_rotation: false,
            placed: None,
            checkpoint: None,
        }
    }

    /// Takes tilings as the same where a rotation, reflection or shift of the board relates them.
    #[must_use]
    pub fn up_to_symmetry(self) -> Self {
        Self { is_up_to_symmetry: true, ..self }
    }

    /// As [`Tilings::up_to_symmetry`], without reflections. The two do not go together.
    #[must_use]
    pub fn up_to_rotation(self) -> Self {
        Self { is_up_to_rotation: true, ..self }
    }

    /// Lets cells stay empty. The packing without any piece counts too.
    ///
    /// ```
    /// use gridcount::{Board, Control, Pieces, Tilings};
    ///
    /// let control = Control::new();
    /// let dominoes = Tilings::new(Board::rectangle(3, 3), Pieces::parse("domino")?);
    /// assert_eq!(dominoes.clone().pack().count(&control)?, 131);
    /// assert_eq!(dominoes.maximal().count(&control)?, 22);
    /// # Ok::<(), gridcount::Error>(())
    /// ```
    #[must_use]
    pub fn pack(mut self) -> Self {
        self.conditions.has_gaps = true;
        self
    }

    /// Takes the packings to which no piece can be added. No piece may have a quantity.
    #[must_use]
    pub fn maximal(mut self) -> Self {
        self.conditions.is_maximal = true;
        self.pack()
    }

    /// Lets no four pieces meet at a point. The board must be of square cells, and not solid.
    #[must_use]
    pub fn tatami(mut self) -> Self {
        self.conditions.is_tatami = true;
        self
    }

    /// Makes every grid line across the board pass through a piece. The board must be a flat
    /// rectangle.
    #[must_use]
    pub fn fault_free(mut self) -> Self {
        self.conditions.is_fault_free = true;
        self
    }

    /// Takes only the tilings that have the pieces of this drawing. It has the board's size, a letter
    /// for each piece that is down, and a dot for each other position. A listed tiling has that form.
    ///
    /// ```
    /// use gridcount::{Board, Control, Pieces, Tilings};
    ///
    /// let dominoes = Tilings::new(Board::rectangle(2, 4), Pieces::parse("domino")?);
    /// assert_eq!(dominoes.clone().placed("A...\nA...")?.count(&Control::new())?, 3);
    /// assert_eq!(dominoes.placed("....\n.BBB").unwrap_err().line(), Some(2));
    /// # Ok::<(), gridcount::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// With its line and column, if the drawing has another size, a letter off the board, a shape
    /// that is no piece, or more copies of one than its quantity allows.
    pub fn placed(self, drawing: &str) -> Result<Self> {
        let placed = Placed::read(drawing, &self.board, &Inventory::whole(&self, None)?)?;
        Ok(Self { placed: Some(Arc::new(placed)), ..self })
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
    /// placement of a piece to a placement of a piece with the same quantity. After
    /// [`Tilings::up_to_rotation`] it has no reflections.
    pub fn group(&self, control: &Control) -> Result<Group> {
        let cover = Cover::new(&self.board, &Inventory::whole(self, None)?, control)?;
        Ok(self.symmetries(&cover, control)?.group())
    }

    pub(super) fn counts_classes(&self) -> bool {
        self.is_up_to_symmetry || self.is_up_to_rotation
    }

    /// `cover` has every piece whole.
    pub(super) fn symmetries<'a>(
        &'a self,
        cover: &'a Cover,
        control: &Control,
    ) -> Result<Symmetries<'a>> {
        let all = Symmetries::new(&self.board, cover, control)?;
        Ok(if self.is_up_to_rotation { all.rotations() } else { all })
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
        if self.placed.is_some() {
            return Err(clash("{placed}", "a board with a variable"));
        }
        let (mut sample, mut inventory) =
            (self.board.clone(), Inventory::growing(self, Some(request))?);
        // Pieces grow along the longest side, which must be the strip's. They have no quantities, so
        // it does no harm that more of them then fit.
        if let Some(growing) = inventory.growing.filter(|growing| growing.axis != axis) {
            sample.size[axis] = sample.size[growing.axis].saturating_add(1);
            inventory =
                Inventory::growing(&Self { board: sample.clone(), ..self.clone() }, Some(request))?;
        }
        let (longest, has_demands) = (inventory.extent()[axis], self.conditions.has_demands());
        // A demand is open from a piece that ends in its first row to one that starts in its last.
        let limit = if has_demands { TRACK_BITS / 2 } else { TRACK_BITS };
        if longest > limit as u64 {
            return Err(Error::limit(format!(
                "a piece spans {longest} rows, and a strip's limit is {limit}"
            )));
        }
        // A row meets demands that began less than a piece before it. They fall due less than two
        // pieces after it, and in the last two pieces of the board they fall due early.
        let reach = longest.max(2);
        sample.size[axis] = if has_demands { 5 * reach + 2 } else { longest + 2 };
        if !sample.is_listable() {
            return Err(Error::limit("the strip is wider than the limit"));
        }
        let mut cover = Cover::new(&sample, &inventory, &request.control)?;
        cover.axis = Some(axis);
        cover.set_quotas(&inventory, None);
        let encoding = Encoding::new(&cover, &request.control)?;
        Ok(Arc::new(if has_demands {
            encoding.into_strip_at(reach as usize + 1)
        } else {
            encoding.into_strip()
        }))
    }

    fn classes(&self) -> Option<&'static str> {
        let option = if self.is_up_to_rotation { "{up-to-rotation}" } else { "{up-to-symmetry}" };
        self.counts_classes().then_some(option)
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
        let Conditions { has_gaps, is_maximal, is_tatami, is_fault_free } = self.conditions;
        let options = [
            (self.is_up_to_rotation, " up-to-rotation"),
            (has_gaps, " pack"),
            (is_maximal, " maximal"),
            (is_tatami, " tatami"),
            (is_fault_free, " fault-free"),
        ];
        text.extend(options.into_iter().filter_map(|(is_on, option)| is_on.then_some(option)));
        text.extend(self.placed.iter().map(|placed| format!(" placed {:?}", placed.pieces)));
        Ok(text)
    }
}
