//! Every set of states met so far, each kept once, with the operations between them remembered.
//! Rows in the middle of a long board repeat the same sets, so they cost a lookup each.

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::diagram::Diagram;
use super::meter::Meter;
use super::ranks::Ranks;
use super::transducer::{Tag, Transducer};
use crate::base::control::Control;
use crate::base::costs;
use crate::base::error::{Error, Result};
use crate::base::memory::{Bytes, Reservation};
use crate::frontier::problem::{Machine, StepId};
use crate::frontier::shards::LANE_BYTES;

/// Two arrays of one limb each.
const BYTES_PER_COUNT: u64 = 16;

/// Only trimming tells how many reachable states are live, and it may take minutes. It is not
/// waited for once this many edges are built (about a second) and the reachable states outnumber
/// those that fit by `HOPELESS_RATIO`. On the published boards that ratio stays below a hundred.
const PATIENCE: usize = 50_000_000;
const HOPELESS_RATIO: u64 = 1 << 14;

/// A set's entries in the tables here, which double as they grow.
const BYTES_PER_SET: u64 = 256;

/// The number of a set of states.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(crate) struct Set(u32);

/// Whether the live states must have room in memory.
#[derive(Clone, Copy, Eq, PartialEq)]
pub(crate) enum Room {
    ForCounts,
    /// For one total, which can do with shards, and with a disk that has this many bytes free.
    ForShards(Option<u64>),
    /// For a listing or an estimate, which keeps no counts.
    NotNeeded,
}

/// Distinct sets of states.
pub(crate) struct Sets {
    diagrams: IndexSet<Diagram, FxBuildHasher>,
    sizes: Vec<u64>,
    reservation: Reservation,
}

impl Sets {
    pub(crate) fn diagram(&self, set: Set) -> &Diagram {
        &self.diagrams[set.0 as usize]
    }

    pub(crate) fn size(&self, set: Set) -> u64 {
        self.sizes[set.0 as usize]
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.diagrams.iter().map(Diagram::bytes).sum()
    }
}

pub(crate) struct SetCache {
    pub(crate) problem: Arc<dyn Machine>,
    pub(crate) control: Control,
    pub(crate) sets: Sets,
    /// The most counts that any step trimmed so far adds into one, in either direction.
    pub(crate) fan_in: u64,
    images: FxHashMap<(Set, StepId), Set>,
    trims: FxHashMap<(Set, StepId, Set), Set>,
    edges_built: usize,
    /// How long that has taken by an estimate's clock.
    pub(crate) clocked: f64,
    room: Room,
}

impl SetCache {
    pub(crate) fn new(problem: Arc<dyn Machine>, room: Room, control: &Control) -> Result<Self> {
        let reservation = control.reserve(0, "describing the frontier's states")?;
        Ok(Self {
            problem,
            control: control.clone(),
            sets: Sets { diagrams: IndexSet::default(), sizes: Vec::new(), reservation },
            fan_in: 1,
            images: FxHashMap::default(),
            trims: FxHashMap::default(),
            edges_built: 0,
            clocked: 0.0,
            room,
        })
    }

    /// About how long its work has taken.
    pub(crate) fn seconds(&self) -> f64 {
        self.edges_built as f64 / costs::EDGES_PER_SECOND
    }

    pub(crate) fn start(&mut self) -> Result<Set> {
        self.build(|cache, _| Ok(Diagram::only(&cache.problem.start())))
    }

    /// The states that `step` leads to from `old`.
    pub(crate) fn image(&mut self, old: Set, step: StepId) -> Result<Set> {
        if let Some(&known) = self.images.get(&(old, step)) {
            return Ok(known);
        }
        let new = self.build(|Self { problem, sets, .. }, meter| {
            let old = sets.diagram(old);
            Transducer::new(&**problem, step, (old, None), &|_| Tag::NONE, meter)?.image(old, meter)
        })?;
        self.images.insert((old, step), new);
        if self.edges_built > PATIENCE {
            self.require_room(self.sets.size(new), HOPELESS_RATIO)?;
        }
        Ok(new)
    }

    /// The states of `old` that `step` takes into `new`.
    pub(crate) fn trim(&mut self, old: Set, step: StepId, new: Set) -> Result<Set> {
        if let Some(&known) = self.trims.get(&(old, step, new)) {
            return Ok(known);
        }
        let mut fan_in = 0;
        let live = self.build(|Self { problem, sets, .. }, meter| {
            let (old, new) = (sets.diagram(old), sets.diagram(new));
            let transducer =
                Transducer::new(&**problem, step, (old, Some(new)), &|_| Tag::NONE, meter)?;
            fan_in = transducer.fan_in(old, new, meter)?;
            transducer.trim(old, new, meter)
        })?;
        self.fan_in = self.fan_in.max(fan_in);
        self.trims.insert((old, step, new), live);
        if self.room != Room::NotNeeded {
            self.require_room(self.sets.size(live), 1)?;
        }
        Ok(live)
    }

    /// The states of `set` in which a solution may end.
    pub(crate) fn ending(&mut self, set: Set) -> Result<Set> {
        self.build(|Self { problem, sets, .. }, meter| {
            sets.diagram(set).filtered(|level, symbol| problem.may_end(level, symbol), meter)
        })
    }

    /// There is at least one part.
    pub(crate) fn union(&mut self, parts: &[Set]) -> Result<Set> {
        self.build(|Self { sets, .. }, meter| {
            let parts: Vec<_> = parts.iter().map(|&set| sets.diagram(set)).collect();
            meter.spend(parts.iter().map(|part| part.edges()).sum())?;
            Diagram::union(&parts, parts[0].levels.len(), meter)
        })
    }

    pub(crate) fn intersection(&mut self, one: Set, other: Set) -> Result<Set> {
        self.build(|Self { sets, .. }, meter| {
            sets.diagram(one).intersection(sets.diagram(other), meter)
        })
    }

    fn build(
        &mut self,
        operation: impl FnOnce(&Self, &mut Meter) -> Result<Diagram>,
    ) -> Result<Set> {
        let (start, mut meter) = (self.control.clock(), Meter::new(&self.control)?);
        let diagram = operation(self, &mut meter)?;
        // A level costs about as much as twenty edges, however small it is.
        self.edges_built += meter.edges + 20 * diagram.levels.len();
        drop(meter);
        let Sets { diagrams, sizes, reservation } = &mut self.sets;
        let (index, is_new) = diagrams.insert_full(diagram);
        if is_new {
            // The heap keeps gaps between what stays and what is freed.
            reservation.grow(diagrams[index].bytes() * 9 / 8 + BYTES_PER_SET)?;
            sizes.push(Ranks::new(&diagrams[index]).total());
        }
        self.clocked += self.control.clock() - start;
        Ok(Set(index as u32))
    }

    /// Fails unless one in `ratio` of these states would fit.
    fn require_room(&self, states: u64, ratio: u64) -> Result<()> {
        let (each, on_disk) = match self.room {
            Room::ForShards(on_disk) => (LANE_BYTES, on_disk),
            Room::ForCounts | Room::NotNeeded => (BYTES_PER_COUNT, None),
        };
        let needed = (states / ratio).saturating_mul(each);
        // A disk holds both arrays of a step.
        let fits_disk = |free: u64| needed <= (free / 2).min(usize::MAX as u64);
        if self.control.reserve(needed, "").is_ok() || on_disk.is_some_and(fits_disk) {
            return Ok(());
        }
        let (place, free, held) = match (on_disk, self.control.free_memory()) {
            (Some(free), _) => ("disk space", free, free / 2 / each),
            (None, free) => ("memory", free, free / each),
        };
        Err(Error::limit(format!(
            "out of {place} for the frontier: it reaches {:.1e} states or more, and {} holds {:.1e}",
            states as f64,
            Bytes(free),
            held as f64,
        )))
    }
}
