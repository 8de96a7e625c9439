//! One step, compiled to additions between two flat arrays of counts.
//!
//! States with a common beginning are neighbours in the array, and the same endings recur under
//! many beginnings. So the additions for one ending are written down once, as a block, and
//! replayed at many offsets. A plan is about as small as the diagrams, and stays in cache.

mod compile;

use std::ops::Range;

use super::diagram::{Meter, NONE, Ranks};
use super::set_cache::Charts;
use super::trellis::Stage;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::lists::Lists;
use crate::base::memory::Reservation;
use compile::compile;

/// A chunk writes about this many states, so that it is zeroed, summed and checked in cache. Tests
/// make chunks tiny, to meet their edges on boards that brute force can count.
const CHUNK_STATES: u64 = if cfg!(test) { 16 } else { 1 << 12 };

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Direction {
    /// Counts the ways from the start to each state.
    Forward,
    /// Counts the ways from each state to the finish.
    Backward,
}

/// Adds `length` neighbouring counts.
#[derive(Clone, Copy)]
struct Run {
    source: u32,
    target: u32,
    length: u32,
}

/// Replays a block at an offset into each array.
#[derive(Clone, Copy)]
pub(crate) struct Call {
    source: u32,
    target: u32,
    block: u32,
}

/// All the additions into one range of states.
pub(crate) struct Chunk {
    pub(crate) states: Range<usize>,
    calls: Range<usize>,
}

/// Each block has one list in `singles`, `runs` and `calls`.
#[derive(Default)]
struct Blocks {
    singles: Lists<[u32; 2]>,
    runs: Lists<Run>,
    calls: Lists<Call>,
    /// How many states each block may write.
    spans: Vec<u64>,
}

pub(crate) struct Plan {
    blocks: Blocks,
    calls: Vec<Call>,
    /// In order, and together all the states written.
    pub(crate) chunks: Vec<Chunk>,
    _reservation: Reservation,
}

impl Plan {
    /// `uses` says how often the plan will run, which decides how much copying pays.
    pub(crate) fn new(
        charts: &Charts,
        stage: Stage,
        direction: Direction,
        uses: u64,
        control: &Control,
    ) -> Result<Self> {
        let (old, new) = (charts.diagram(stage.old), charts.diagram(stage.new));
        let mut meter = Meter::new(control)?;
        let mut links = charts.moves(stage.step).links(old, new, &mut meter)?;
        let (source, target) = match direction {
            Direction::Forward => (old, new),
            Direction::Backward => {
                for link in links.iter_mut().flat_map(Lists::items_mut) {
                    (link.old_edge, link.new_edge) = (link.new_edge, link.old_edge);
                }
                (new, old)
            }
        };
        let target_ranks = Ranks::new(target);
        let (blocks, root) =
            compile(&links, &Ranks::new(source), target, &target_ranks, uses, &mut meter)?;
        let calls = blocks.calls_within_chunks(root);
        let chunks = chunks(&calls, target_ranks.total() as usize);
        let bytes = blocks.singles.bytes()
            + blocks.runs.bytes()
            + blocks.calls.bytes()
            + size_of_val(&*calls) as u64;
        drop(meter);
        Ok(Self {
            blocks,
            calls,
            chunks,
            _reservation: control.reserve(bytes, "the plans of the steps")?,
        })
    }

    /// Adds into `target`, the chunk's part of the new array. A count is `limbs` words, and the
    /// caller has left room in each for the sum. Inlined, so that `limbs` is often a constant and
    /// the caller's vector instructions apply.
    #[inline(always)]
    pub(crate) fn add(
        &self,
        chunk: &Chunk,
        source: &[u64],
        target: &mut [u64],
        limbs: usize,
        pending: &mut Vec<Call>,
    ) {
        pending.extend(self.calls[chunk.calls.clone()].iter().rev());
        while let Some(call) = pending.pop() {
            let source = &source[call.source as usize * limbs..];
            let target = &mut target[(call.target as usize - chunk.states.start) * limbs..];
            for &[from, to] in self.blocks.singles.get(call.block) {
                let (from, to) = (from as usize * limbs, to as usize * limbs);
                add_words(&source[from..from + limbs], &mut target[to..to + limbs]);
            }
            for run in self.blocks.runs.get(call.block) {
                let [from, to, length] =
                    [run.source, run.target, run.length].map(|states| states as usize * limbs);
                add_words(&source[from..from + length], &mut target[to..to + length]);
            }
            pending.extend(
                self.blocks
                    .calls
                    .get(call.block)
                    .iter()
                    .rev()
                    .map(|inner| inner.shifted(call.source, call.target)),
            );
        }
    }
}

#[inline(always)]
fn add_words(source: &[u64], target: &mut [u64]) {
    for (sum, word) in target.iter_mut().zip(source) {
        *sum += word;
    }
}

impl Call {
    fn shifted(self, source: u32, target: u32) -> Self {
        Self { source: self.source + source, target: self.target + target, ..self }
    }
}

impl Blocks {
    /// Unfolds the large blocks, which hold only calls, and sorts the rest by where they write.
    fn calls_within_chunks(&self, root: u32) -> Vec<Call> {
        let mut calls = Vec::new();
        let mut pending =
            Vec::from_iter((root != NONE).then_some(Call { source: 0, target: 0, block: root }));
        while let Some(call) = pending.pop() {
            if self.spans[call.block as usize] > CHUNK_STATES {
                pending.extend(
                    self.calls
                        .get(call.block)
                        .iter()
                        .rev()
                        .map(|inner| inner.shifted(call.source, call.target)),
                );
            } else {
                calls.push(call);
            }
        }
        calls.sort_by_key(|call| call.target);
        calls
    }
}

/// Two calls write the same range or disjoint ones, so a chunk can end wherever targets differ.
fn chunks(calls: &[Call], states: usize) -> Vec<Chunk> {
    let mut chunks = Vec::new();
    let (mut first_state, mut first_call) = (0, 0);
    for (index, call) in calls.iter().enumerate() {
        let state = call.target as usize;
        if (state - first_state) as u64 >= CHUNK_STATES {
            chunks.push(Chunk { states: first_state..state, calls: first_call..index });
            (first_state, first_call) = (state, index);
        }
    }
    chunks.push(Chunk { states: first_state..states, calls: first_call..calls.len() });
    chunks
}
