//! The public face of a tiling problem.

use std::path::PathBuf;
use std::sync::Arc;

use serde_json::{Map, Value, json};

use super::conditions::placed::Placed;
use super::conditions::symmetry::{Group, Symmetries};
use super::cover::Cover;
use super::options::Switches;
use super::pieces::Pieces;
use super::pieces::inventory::Inventory;
use super::shortcuts::zero_proof;
use super::spelling::encoding::Encoding;
use super::spelling::tracks::TRACK_BITS;
use super::task::Tiler;
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::frontier::{self, Imported};
use crate::grid::{Board, Orientation};
use crate::question::{Model, Problem, Question, Request, Task};
use crate::solution::Part;

/// The ways to partition a board into pieces.
///
/// ```
/// use gridcount::{Board, Control, Pieces, Problem, Tilings};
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
/// use gridcount::{Board, Control, ErrorKind, Pieces, Problem, Tilings};
///
/// let endless = Tilings::new(Board::parse("2x1e18")?, Pieces::parse("domino")?);
/// assert_eq!(endless.count(&Control::new()).unwrap_err().kind(), ErrorKind::Limit);
/// # Ok::<(), gridcount::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tilings {
    pub(super) board: Board,
    pub(super) pieces: Pieces,
    pub(super) switches: Switches,
    pub(super) placed: Option<Arc<Placed>>,
    checkpoint: Option<PathBuf>,
}

impl Tilings {
    /// All tilings of `board` by `pieces`.
    pub fn new(board: Board, pieces: Pieces) -> Self {
        let pieces = pieces.on(board.lattice());
        Self { board, pieces, switches: Switches::default(), placed: None, checkpoint: None }
    }

    /// Takes tilings as the same where a rotation, reflection or shift of the board relates them.
    #[must_use]
    pub fn up_to_symmetry(mut self) -> Self {
        self.switches.up_to_symmetry = true;
        self
    }

    /// As [`Tilings::up_to_symmetry`], without reflections. The two do not go together.
    #[must_use]
    pub fn up_to_rotation(mut self) -> Self {
        self.switches.up_to_rotation = true;
        self
    }

    /// Lets cells stay empty. The packing without any piece counts too.
    ///
    /// ```
    /// use gridcount::{Board, Control, Pieces, Problem, Tilings};
    ///
    /// let control = Control::new();
    /// let dominoes = Tilings::new(Board::rectangle(3, 3), Pieces::parse("domino")?);
    /// assert_eq!(dominoes.clone().pack().count(&control)?, 131);
    /// assert_eq!(dominoes.maximal().count(&control)?, 22);
    /// # Ok::<(), gridcount::Error>(())
    /// ```
    #[must_use]
    pub fn pack(mut self) -> Self {
        self.switches.pack = true;
        self
    }

    /// Takes the packings to which no piece can be added. No piece may have a quantity.
    #[must_use]
    pub fn maximal(mut self) -> Self {
        self.switches.maximal = true;
        self
    }

    /// Lets no four pieces meet at a point. The board must be of square cells, and not solid.
    #[must_use]
    pub fn tatami(mut self) -> Self {
        self.switches.tatami = true;
        self
    }

    /// Makes every grid line across the board pass through a piece. The board must be a flat
    /// rectangle.
    #[must_use]
    pub fn fault_free(mut self) -> Self {
        self.switches.fault_free = true;
        self
    }

    /// Takes only the tilings that have the pieces of this drawing. It has the board's size, a letter
    /// for each piece that is down, and a dot for each other position. A listed tiling has that form.
    ///
    /// ```
    /// use gridcount::{Board, Control, Pieces, Problem, Tilings};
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
        self.ask().check("{placed}")?;
        let placed = Placed::read(drawing, &self.board, &Inventory::whole(&self, None)?)?;
        Ok(Self { placed: Some(Arc::new(placed)), ..self })
    }

    /// Makes counts save their work to this file at intervals and when cancelled, and resume from
    /// it.
    #[must_use]
    pub fn checkpoint(self, path: impl Into<PathBuf>) -> Self {
        Self { checkpoint: Some(path.into()), ..self }
    }

    /// The symmetries that [`Tilings::up_to_symmetry`] uses: those of the board that take every
    /// placement of a piece to a placement of a piece with the same quantity. After
    /// [`Tilings::up_to_rotation`] it has no reflections.
    pub fn group(&self, control: &Control) -> Result<Group> {
        self.ask().check("a group")?;
        let cover = Cover::new(&self.board, &Inventory::whole(self, None)?, control)?;
        Ok(self.symmetries(&cover, control)?.group())
    }

    /// `cover` has every piece whole.
    pub(super) fn symmetries<'a>(
        &'a self,
        cover: &'a Cover,
        control: &Control,
    ) -> Result<Symmetries<'a>> {
        let all = Symmetries::new(&self.board, cover, control)?
            .keeping_quantities(&Inventory::whole(self, None)?, control)?;
        Ok(if self.switches.up_to_rotation { all.rotations() } else { all })
    }
}

impl Problem for Tilings {
    fn ask(&self) -> Question {
        let question = Question::new("tile", self.switches, self.clone());
        self.checkpoint.iter().fold(question, Question::checkpoint)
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

    fn strip(&self, axis: usize, request: &Request) -> Result<Arc<dyn frontier::Machine>> {
        if self.placed.is_some() {
            return Err(Error::input("the rows of a board with placed pieces do not repeat"));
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
        let (longest, has_demands) = (inventory.extent()[axis], self.switches.has_demands());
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
        let sample =
            sample.strip_sample(axis, if has_demands { 5 * reach + 2 } else { longest + 2 })?;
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

    fn noun(&self) -> &'static str {
        "tiling"
    }

    fn items(&self, kind: &str, control: &Control) -> Result<Vec<Part>> {
        self.items_of(kind, control)
    }

    fn has_classes(&self) -> bool {
        self.switches.up_to_symmetry || self.switches.up_to_rotation
    }

    fn facts(&self) -> Vec<&'static str> {
        let facts = [
            (self.pieces.are_limited(), "quantities of pieces"),
            (self.pieces.is_distinct, "{distinct}"),
            (self.pieces.is_merged, "{merge}"),
            (self.pieces.orientation != Orientation::Free, "pieces of a given {orient}"),
            (self.placed.is_some(), "{placed}"),
        ];
        facts.into_iter().filter_map(|(holds, fact)| holds.then_some(fact)).collect()
    }

    fn contents(&self, _: &Request) -> Result<Value> {
        let placed = self.placed.as_ref().map(|placed| &placed.pieces);
        Ok(json!({"pieces": self.pieces.stated(), "placed": placed}))
    }

    fn imported(&self, request: &Request) -> Result<Option<Imported>> {
        super::import::name(self, request).map(Some)
    }

    /// The group, unless a cheap argument shows that there is no tiling for it to act on.
    fn remarks(&self, control: &Control) -> Result<Map<String, Value>> {
        if !self.has_classes()
            || zero_proof::find(&self.board, &Inventory::growing(self, None)?, control)?.is_some()
        {
            return Ok(Map::new());
        }
        let group @ Group { order, shifts, reflections, .. } = self.group(control)?;
        control.note(format_args!("symmetry group of {group}"));
        let group = json!({"order": order, "shifts": shifts, "reflections": reflections});
        Ok(Map::from_iter([("group".into(), group)]))
    }
}
