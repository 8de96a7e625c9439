//! What a problem tells the questions. Only a spelling for the sweep is required; the rest is ways
//! to be quicker.

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde_json::{Map, Value};

use super::method::Method;
use super::plane::Widths;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::forecast::Cost;
use crate::base::memory::Reservation;
use crate::frontier::{self, Distribution, Economies, Goal, Imported, Label, Measure, Scratch};
use crate::grid::Board;
use crate::number::{Modulus, Number, Random, Rational, Weight};
use crate::solution::{Part, Solution};
use crate::tallies::{Literal, Network};

/// A placement, an edge, a cell's value or whatever else a solution is made of, numbered by the
/// task.
pub(crate) type Choice = u32;

/// What a label tells of a solution: one of its choices, or by a higher number something that follows
/// from them.
pub(crate) type Mark = u64;

/// Takes a solution's choices, and returns whether to go on.
pub(crate) type Visit<'a> = &'a mut dyn FnMut(&[Choice]) -> Result<bool>;

/// Draws this many independent solutions from one stream of random numbers, so that the samples do
/// not depend on how they are batched.
pub(crate) type Draw<'a> = Box<dyn FnMut(&mut Random, usize) -> Result<Vec<Vec<Choice>>> + 'a>;

/// Looks for solutions for about this many seconds, and may find one twice. Returns true once the
/// visitor has returned false or has seen them all.
pub(crate) type Finder<'a> = Box<dyn FnMut(f64, Visit) -> Result<bool> + 'a>;

/// The kind of answer that is wanted.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Need {
    Count,
    List,
    First,
    Samples,
    Marginals,
}

/// One question, as a problem sees it.
#[derive(Clone)]
pub(crate) struct Request {
    pub(crate) need: Need,
    /// The names that `measure` and [`frontier::Machine::gains`] index. A problem refuses a name
    /// that it does not have, and lists those that it has. [`frontier::COST`] is not among them.
    pub(crate) statistics: Vec<String>,
    pub(crate) measure: Measure,
    /// The weights of the statistic `cost`, which are not the measure's but the items' own.
    pub(crate) cost_weights: Vec<Rational>,
    /// Whether the answer is rounded, even if the measure is exact.
    pub(crate) is_decimal: bool,
    pub(crate) modulus: Option<Modulus>,
    pub(crate) method: Option<Method>,
    pub(crate) scratch: Option<Scratch>,
    pub(crate) economies: Economies,
    /// The board is one length of a strip. If it is too short for a named cell, it has no solution.
    pub(crate) is_term: bool,
    /// It has conditions or shows items, so each item must follow from the choices of the steps.
    pub(crate) names_items: bool,
    /// For the solution that is being shown.
    pub(crate) _room: Arc<Reservation>,
    pub(crate) control: Control,
}

impl Request {
    /// As [`Model::equivalent`], unless a checkpoint holds the problem's own states.
    pub(super) fn equivalent(&self, model: &dyn Model) -> Result<Option<(Arc<dyn Model>, Self)>> {
        if self.economies.equivalents { model.equivalent(self) } else { Ok(None) }
    }
}

/// A problem as the user stated it.
pub(crate) trait Model: Any + Debug + Send + Sync {
    fn board(&self) -> &Board;

    /// The same problem on another board.
    fn on(&self, board: Board) -> Arc<dyn Model>;

    /// What one solution is called, such as `tiling`.
    fn noun(&self) -> &'static str;

    /// Checks the problem against its board and the request. `None`, after a note of the reason,
    /// where there is plainly no solution. The board may be far too long to list, so this is quick
    /// and the task does its work on demand.
    fn task<'a>(&'a self, request: &'a Request) -> Result<Option<Box<dyn Task + 'a>>>;

    /// On the plane, the sweeps that stand in place of a task.
    fn widths(&self, _request: &Request) -> Result<Option<Box<dyn Widths>>> {
        Ok(None)
    }

    /// The steps along a full board that is endless and not wrapped along `axis`, whatever its size
    /// says. Where the rows do not repeat, an input error names the two things that clash.
    fn strip(&self, axis: usize, request: &Request) -> Result<Arc<dyn frontier::Machine>>;

    /// Another problem and request with the same counts, where those are expected to be the quicker.
    fn equivalent(&self, _request: &Request) -> Result<Option<(Arc<dyn Model>, Request)>> {
        Ok(None)
    }

    /// Its own weights of statistics, which multiply with the question's.
    fn weights(&self) -> &[(String, Weight)] {
        &[]
    }

    /// Where any set of its choices may be a solution, the problem of all the other sets.
    fn opposite(&self) -> Option<Arc<dyn Model>> {
        None
    }

    /// All the items of one kind, such as `edge`, also those that no solution has. It refuses a kind
    /// that it does not have.
    fn items(&self, kind: &str, control: &Control) -> Result<Vec<Part>>;

    /// The kind of item that its marginals show, if those are not its choices. The request
    /// `names_items` anyway, or else would not.
    fn usual_kind(&self, _names_items: bool) -> Option<&'static str> {
        None
    }

    /// Whether it counts classes of solutions under the board's symmetries.
    fn has_classes(&self) -> bool {
        false
    }

    /// Its [facts](super::clashes), beyond its options and its board.
    fn facts(&self) -> Vec<&'static str> {
        Vec::new()
    }

    /// What tells its pieces or rules from all others in the name of saved work.
    fn contents(&self, _request: &Request) -> Result<Value> {
        Ok(Value::Null)
    }

    /// Its name in the files that [`import`](super::import) reads, if those could hold it.
    fn imported(&self, _request: &Request) -> Result<Option<Imported>> {
        Ok(None)
    }

    /// Further fields for the JSON of its counts. It may also make notes of them.
    fn remarks(&self, _control: &Control) -> Result<Map<String, Value>> {
        Ok(Map::new())
    }
}

/// A problem on one board, made ready for one request.
pub(crate) trait Task {
    /// The number of solutions is proved to be below 2 to this power.
    fn most_bits(&self) -> u64;

    /// The steps across the whole board. With no cells there may be no steps.
    fn spelling(&self) -> Result<Arc<dyn Spelling>>;

    /// Whether it has a spelling. If not, it has a whole one.
    fn has_diagrams(&self) -> Result<bool> {
        Ok(true)
    }

    /// Steps of its own for the sparse backend, where it has no others, or where their bounds can
    /// prune the request's sweep. Their choices are those of the spelling.
    fn whole_spelling(&self) -> Result<Option<Arc<dyn WholeSpelling>>> {
        Ok(None)
    }

    /// No solution has more of a statistic than this for each cell.
    fn most_per_cell(&self, _statistic: usize) -> u64 {
        1
    }

    /// The solution with these choices, which are in the order of the steps. Up to symmetry it is
    /// `None` for all but one member of each class.
    fn solution(&self, choices: &[Choice]) -> Option<Solution>;

    /// The member of these choices' class that [`Task::solution`] takes.
    fn representative(&self, choices: &[Choice]) -> Vec<Choice> {
        choices.to_vec()
    }

    /// The items that a choice stands for in the marginals.
    fn items(&self, choice: Choice) -> Vec<Part>;

    /// The same for a mark. An item can stand there twice.
    fn marked_items(&self, mark: Mark) -> Vec<Part> {
        Choice::try_from(mark).map_or(Vec::new(), |choice| self.items(choice))
    }

    /// Whether those add up to twice the marginals.
    fn counts_items_twice(&self) -> bool {
        false
    }

    /// Its choices, and whatever it cheaply implies of them.
    fn network(&self) -> Result<Network>;

    /// What holds in that network just when a solution has this item of the model's.
    fn literal(&self, item: &Part, network: &mut Network) -> Result<Literal>;

    /// Marks of which a solution has one if it has this item, and otherwise none. They spare a sweep
    /// the counter for the item's literal, and are asked for before its steps.
    fn marks(&self, _item: &Part) -> Option<Vec<Mark>> {
        None
    }

    /// Choices of which a solution has two if it has this item, and otherwise none, such as the edges at
    /// a cell of a cycle. One can stand there twice. All the items of a kind have them, or none has.
    fn halves(&self, _item: &Part) -> Option<Vec<Choice>> {
        None
    }

    /// Whether its steps have counters for tallies, which can make any method the quickest.
    fn keeps_tallies(&self) -> bool {
        false
    }

    /// Gives `each` sweeps whose answers multiply to this task's, while it returns true.
    fn factors(
        &self,
        each: &mut dyn FnMut(Arc<dyn frontier::Machine>) -> Result<bool>,
    ) -> Result<()> {
        each(self.spelling()?).map(drop)
    }

    /// The most vertices on the frontier, where a sweep would follow an order that is searched for.
    fn width(&self) -> Result<Option<u32>>;

    /// `None` unless a determinant can answer the request.
    fn determinant(&self) -> Result<Option<Box<dyn Determinant + '_>>> {
        Ok(None)
    }

    /// The same where these choices have weights of their own.
    fn weighed_determinant(
        &self,
        _: FxHashMap<Choice, Rational>,
    ) -> Result<Option<Box<dyn Determinant + '_>>> {
        Ok(None)
    }

    /// `None` unless a search can answer the request. It is made for every sweep, so it should put
    /// off its work.
    fn search(&self) -> Result<Option<Box<dyn Search + '_>>> {
        Ok(None)
    }

    /// The group by whose order Burnside's sum is divided, where classes are counted that way.
    fn symmetries(&self) -> Result<Option<Box<dyn Symmetries + '_>>> {
        Ok(None)
    }
}

/// How the runs through some steps read as solutions. A position is a step's place in the schedule.
pub(crate) trait Labels {
    /// Each label above zero that the step can emit, and perhaps some that it never does.
    fn labels(&self, position: usize) -> Vec<Label>;

    /// What one of those chooses. No other position has the same choices.
    fn choices(&self, position: usize, label: Label) -> Vec<Choice>;

    /// Those choices, and what else it tells.
    fn marks(&self, position: usize, label: Label) -> Vec<Mark> {
        self.choices(position, label).into_iter().map(Mark::from).collect()
    }
}

/// Steps whose runs can be read as solutions.
pub(crate) trait Spelling: frontier::Machine + Labels {}
impl<Steps: frontier::Machine + Labels> Spelling for Steps {}

/// The same for the sparse backend.
pub(crate) trait WholeSpelling: frontier::WholeStates + Labels {}
impl<Steps: frontier::WholeStates + Labels> WholeSpelling for Steps {}

impl Labels for frontier::Packed<dyn Spelling> {
    fn labels(&self, position: usize) -> Vec<Label> {
        self.problem.labels(position)
    }

    fn choices(&self, position: usize, label: Label) -> Vec<Choice> {
        self.problem.choices(position, label)
    }

    fn marks(&self, position: usize, label: Label) -> Vec<Mark> {
        self.problem.marks(position, label)
    }
}

/// A method other than the sweep. It is asked only for the need of the request that it was made
/// for.
pub(crate) trait Shortcut {
    /// Whether it is expected to beat the sweep, without a look at that.
    fn is_quicker(&self) -> bool;

    fn cost(&self) -> Result<Cost>;

    /// The goal's modulus can differ from the request's.
    fn count(&self, goal: &mut Goal) -> Result<Distribution>;

    /// `None` if there is no solution.
    fn sampler(&self) -> Result<Option<Draw<'_>>>;

    /// Gives `each` every choice that some solution makes, and how many do. Returns all solutions,
    /// or `None` where only the sweep has marginals.
    fn marginals(&self, _each: &mut dyn FnMut(Choice, &Number)) -> Result<Option<Number>> {
        Ok(None)
    }
}

/// A shortcut by linear algebra, which never visits a solution.
pub(crate) trait Determinant: Shortcut {}

/// A shortcut that visits every solution, and whose time only an estimate can tell.
pub(crate) trait Search: Shortcut {
    fn list(&self, visit: Visit) -> Result<()>;

    /// Whether it is expected to finish, and sooner than a sweep of this many seconds on one thread.
    fn beats(&self, seconds: f64) -> Result<bool>;

    /// Whether it takes this count in a checkpoint that does not record its searches.
    fn is_usual(&self) -> Result<bool>;

    fn finder(&self) -> Result<Finder<'_>>;
}

/// A group that acts on the solutions.
pub(crate) trait Symmetries {
    fn order(&self) -> u64;

    /// For each set of elements that fix equally many solutions, the identity left out, gives
    /// `each` the task of counting those, and the size of the set.
    fn for_each_class(&self, each: &mut dyn FnMut(&dyn Task, u64) -> Result<()>) -> Result<()>;
}
