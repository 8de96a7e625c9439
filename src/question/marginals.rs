//! Where: how many solutions have each placement, edge or value.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::count::goal;
use super::jobs::allow_division;
use super::method::{Means, Route, choose};
use super::model::{Choice, Mark, Need};
use super::solutions::with_trellis;
use super::{Question, advise};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::frontier::Room;
use crate::grid::Board;
use crate::number::Number;
use crate::solution::{Clue, Part};

/// For a part in a tree whose nodes are half full, and again in the list, beside its own bytes.
const BYTES_PER_PART: u64 = 160;

/// How many solutions have each part. Dividing by the total gives its probability.
#[derive(Clone, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub struct Marginals {
    /// Each part that some solution has, in the order of its cells, and the solutions that do.
    pub parts: Vec<(Part, Number)>,
    /// All the solutions.
    pub total: Number,
    pub(crate) board: Board,
    /// Whether the counts are residues.
    pub(crate) is_reduced: bool,
    pub(crate) clues: Arc<[Clue]>,
}

impl Question {
    /// For each placement, edge or value of a cell that some solution has, how many do.
    ///
    /// ```
    /// use gridcount::{Board, Control, Pieces, Problem, Tilings};
    ///
    /// let tilings = Tilings::new(Board::rectangle(2, 3), Pieces::parse("domino")?);
    /// let marginals = tilings.ask().marginals(&Control::new())?;
    /// let (first, count) = &marginals.parts[0];
    /// assert!(first.cells().eq([[0, 0, 0], [0, 1, 0]]));
    /// assert_eq!((count, &marginals.total), (&1.into(), &3.into()));
    /// # Ok::<(), gridcount::Error>(())
    /// ```
    pub fn marginals(&self, control: &Control) -> Result<Marginals> {
        self.for_marginals(None).marginals_of_choices(control)
    }

    /// The same for the items of one kind, such as `cell`, `equal` or the name of a piece.
    ///
    /// ```
    /// use gridcount::connected::Cycles;
    /// use gridcount::{Board, Control, Problem};
    ///
    /// let cycles = Cycles::new(Board::rectangle(3, 3)).ask();
    /// let visits = cycles.marginals_of("cell", &Control::new())?;
    /// assert_eq!((&visits.parts[4].1, &visits.total), (&12.into(), &13.into()));
    /// # Ok::<(), gridcount::Error>(())
    /// ```
    pub fn marginals_of(&self, kind: &str, control: &Control) -> Result<Marginals> {
        self.for_marginals(Some(kind)).marginals_of_choices(control)
    }

    /// The question whose choices are the items of this kind, or else of the usual one.
    pub(super) fn for_marginals(&self, kind: Option<&str>) -> Self {
        let kind = kind.or(self.model.usual_kind(self.names_items()));
        kind.map_or_else(|| self.clone(), |kind| self.showing(kind.trim()))
    }

    fn marginals_of_choices(&self, control: &Control) -> Result<Marginals> {
        let request = self.request(Need::Marginals, "{marginals}", control)?;
        let (mut parts, mut total) = (BTreeMap::<Part, Number>::new(), Number::ZERO);
        // Once it is refused, the counts that are still to come are dropped.
        let mut memory = control.reserve(0, "the marginals");
        let mut divisor = 1;
        if let Some(task) = self.model.task(&request)? {
            let mut add = |mark: Mark, count: &Number| {
                for item in task.marked_items(mark) {
                    let Ok(reserved) = &mut memory else { return };
                    let place =
                        if parts.contains_key(&item) { 0 } else { item.bytes() + BYTES_PER_PART };
                    let sum = parts.entry(item).or_default();
                    let before = sum.heap_bytes();
                    *sum += count;
                    let more = sum.heap_bytes().saturating_sub(before) as u64;
                    if let Err(refusal) = reserved.grow(place + more + more / 4) {
                        memory = Err(refusal);
                    }
                }
            };
            let (goal, room) = (&mut goal(&request), Room::ForCounts);
            divisor += u64::from(task.counts_items_twice());
            allow_division(goal, divisor)?;
            let route = choose(&*task, None, &request, Means { goal, room, control })?;
            let add_choice = &mut |choice: Choice, count: &Number| add(choice.into(), count);
            let by_shortcut = match &route {
                Route::Determinant(determinant) => determinant.marginals(add_choice)?,
                Route::Search(search) => search.marginals(add_choice)?,
                _ => None,
            };
            let mut add_all = |marks: Vec<Mark>, count: Number| {
                marks.into_iter().for_each(|mark| add(mark, &count));
            };
            total = match (by_shortcut, route) {
                (Some(total), _) => total,
                (None, Route::Sparse(sweep)) => {
                    let each = &mut |position, label, count| {
                        add_all((sweep.marks)(position, label), count)
                    };
                    sweep.sparse.marginals(goal.modulus, each).map_err(advise)?
                }
                (None, route) => {
                    with_trellis(&*task, &request, (route, room), |spelling, trellis| {
                        trellis.marginals(goal.modulus, control, |position, label, count| {
                            add_all(spelling.marks(position, label), count);
                        })
                    })?
                    .unwrap_or_default()
                }
            };
        }
        let _memory = memory?;
        let finished =
            |(part, sum): (Part, Number)| (part, request.finished(sum.over(&divisor.into())));
        let mut parts = Vec::from_iter(parts.into_iter().map(finished));
        for at_same_cells in parts.chunk_by_mut(|one, other| one.0.cells == other.0.cells) {
            at_same_cells.sort_by_key(|(part, _)| part.name.parse::<u64>().ok());
        }
        Ok(Marginals {
            parts,
            total: request.finished(total),
            board: self.model.board().clone(),
            is_reduced: request.modulus.is_some(),
            clues: self.clues.clone(),
        })
    }
}
