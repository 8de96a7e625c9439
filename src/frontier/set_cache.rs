//! Every set of states met so far, each kept once, with the operations between them remembered.
//! Rows in the middle of a long board repeat the same sets, so they cost a lookup each.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::diagram::{Diagram, Meter, Ranks};
use super::moves::{Move, Moves};
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::memory::{Bytes, Reservation};
use crate::tiling::encoding::Encoding;

/// Ranks are 32 bits wide.
const MOST_STATES: u64 = u32::MAX as u64;

/// Two arrays of one limb each.
const BYTES_PER_STATE: u64 = 16;

/// Only trimming tells how many reachable states are live, and it may take minutes. It is not
/// waited for once this many edges are built (about a second) and the reachable states outnumber
/// those that fit by `HOPELESS_RATIO`. On the published boards that ratio stays below a hundred.
const PATIENCE: usize = 50_000_000;
const HOPELESS_RATIO: u64 = 1 << 14;

/// A set of states in an cache.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(crate) struct Set(u32);

pub(crate) struct SetCache<'a> {
    pub(crate) encoding: &'a Encoding,
    control: &'a Control,
    reservation: Reservation,
    diagrams: IndexSet<Diagram, FxBuildHasher>,
    sizes: Vec<u64>,
    moves: FxHashMap<u32, Moves>,
    images: FxHashMap<(Set, u32), Set>,
    trims: FxHashMap<(Set, u32, Set), Set>,
    edges_built: usize,
    /// Whether counts will be kept, so that the states must fit in memory.
    must_fit: bool,
}

/// The sets and moves of an cache, once no more are to be added.
pub(crate) struct Charts {
    diagrams: IndexSet<Diagram, FxBuildHasher>,
    sizes: Vec<u64>,
    moves: FxHashMap<u32, Moves>,
    reservation: Reservation,
}

impl Charts {
    pub(crate) fn diagram(&self, set: Set) -> &Diagram {
        &self.diagrams[set.0 as usize]
    }

    pub(crate) fn size(&self, set: Set) -> u64 {
        self.sizes[set.0 as usize]
    }

    pub(crate) fn moves(&self, step: u32) -> &Moves {
        &self.moves[&step]
    }

    /// Keeps moves that are no step of the encoding, under a number that none of those has.
    pub(crate) fn add_moves(&mut self, moves: Moves) -> Result<u32> {
        self.reservation.grow(moves.0.bytes())?;
        let step = u32::MAX - self.moves.len() as u32;
        self.moves.insert(step, moves);
        Ok(step)
    }
}

impl<'a> SetCache<'a> {
    pub(crate) fn new(
        encoding: &'a Encoding,
        must_fit: bool,
        control: &'a Control,
    ) -> Result<Self> {
        Ok(Self {
            encoding,
            control,
            reservation: control.reserve(0, "describing the frontier's states")?,
            diagrams: IndexSet::default(),
            sizes: Vec::new(),
            moves: FxHashMap::default(),
            images: FxHashMap::default(),
            trims: FxHashMap::default(),
            edges_built: 0,
            must_fit,
        })
    }

    pub(crate) fn close(self) -> Charts {
        Charts {
            diagrams: self.diagrams,
            sizes: self.sizes,
            moves: self.moves,
            reservation: self.reservation,
        }
    }

    pub(crate) fn add(&mut self, diagram: Diagram) -> Result<Set> {
        let (index, is_new) = self.diagrams.insert_full(diagram);
        if is_new {
            self.reservation.grow(self.diagrams[index].bytes())?;
            self.sizes.push(Ranks::new(&self.diagrams[index]).total());
        }
        Ok(Set(index as u32))
    }

    pub(crate) fn size(&self, set: Set) -> u64 {
        self.sizes[set.0 as usize]
    }

    /// The states that `step`, an index into the encoding's distinct steps, leads to from `old`.
    pub(crate) fn image(&mut self, old: Set, step: u32) -> Result<Set> {
        if let Some(&known) = self.images.get(&(old, step)) {
            return Ok(known);
        }
        self.prepare(step)?;
        let new = self.build(|cache, meter| {
            cache.moves[&step].image(&cache.diagrams[old.0 as usize], meter)
        })?;
        self.images.insert((old, step), new);
        if self.edges_built > PATIENCE {
            self.require_room(self.size(new), HOPELESS_RATIO)?;
        }
        Ok(new)
    }

    /// The states of `old` that `step` takes into `new`.
    pub(crate) fn trim(&mut self, old: Set, step: u32, new: Set) -> Result<Set> {
        if let Some(&known) = self.trims.get(&(old, step, new)) {
            return Ok(known);
        }
        self.prepare(step)?;
        let live = self.build(|Self { moves, diagrams, .. }, meter| {
            moves[&step].trim(&diagrams[old.0 as usize], &diagrams[new.0 as usize], meter)
        })?;
        self.trims.insert((old, step, new), live);
        if self.must_fit {
            self.require_room(self.size(live), 1)?;
        }
        Ok(live)
    }

    pub(crate) fn union(&mut self, sets: &[Set]) -> Result<Set> {
        self.build(|cache, meter| {
            let parts: Vec<_> = sets.iter().map(|set| &cache.diagrams[set.0 as usize]).collect();
            Diagram::union(&parts, cache.encoding.levels, meter)
        })
    }

    pub(crate) fn intersection(&mut self, one: Set, other: Set) -> Result<Set> {
        self.build(|Self { diagrams, encoding, .. }, meter| {
            let stay = Moves::new(&[Move::default()], encoding.levels, meter)?;
            stay.trim(&diagrams[one.0 as usize], &diagrams[other.0 as usize], meter)
        })
    }

    fn build(
        &mut self,
        operation: impl FnOnce(&Self, &mut Meter) -> Result<Diagram>,
    ) -> Result<Set> {
        let mut meter = Meter::new(self.control)?;
        let diagram = operation(self, &mut meter)?;
        // A level costs about as much as twenty edges, however small it is.
        self.edges_built += meter.edges + 20 * self.encoding.levels;
        self.add(diagram)
    }

    fn prepare(&mut self, step: u32) -> Result<()> {
        if !self.moves.contains_key(&step) {
            let list = self.encoding.moves(step);
            let moves = Moves::new(list, self.encoding.levels, &mut Meter::new(self.control)?)?;
            self.reservation.grow(moves.0.bytes())?;
            self.moves.insert(step, moves);
        }
        Ok(())
    }

    /// Fails unless one in `ratio` of these states would fit.
    fn require_room(&self, states: u64, ratio: u64) -> Result<()> {
        let needed = states / ratio;
        if needed <= MOST_STATES && self.control.reserve(needed * BYTES_PER_STATE, "").is_ok() {
            return Ok(());
        }
        let free = self.control.free_memory();
        Err(Error::limit(format!(
            "out of memory for the frontier: it reaches {:.1e} states or more, and {} holds {:.1e}",
            states as f64,
            Bytes(free),
            MOST_STATES.min(free / BYTES_PER_STATE) as f64,
        )))
    }
}
