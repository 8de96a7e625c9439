//! One step, compiled to additions between two flat arrays of counts.
//!
//! States with a common beginning are neighbours in the array, and the same endings recur under
//! many beginnings. So the additions for one ending are written down once, as a block, and
//! replayed at many offsets. A plan is about as small as the diagrams, and stays in cache.

mod compile;

use std::ops::Range;

use super::sets::{Diagram, Link, Meter, NONE, Ranks, Tag};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::lists::Lists;
use crate::base::memory::Reservation;
use compile::compile;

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
    tag: Tag,
}

/// Replays a block at an offset into each array.
#[derive(Clone, Copy)]
pub(crate) struct Call {
    source: u32,
    target: u32,
    tag: Tag,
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
    /// One for each single addition, unless the step has no tags.
    single_tags: Option<Vec<Tag>>,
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
        links: impl FnOnce(&mut Meter) -> Result<Vec<Lists<Link>>>,
        (old, new): (&Diagram, &Diagram),
        direction: Direction,
        uses: u64,
        control: &Control,
    ) -> Result<Self> {
        let mut meter = Meter::new(control)?;
        let mut links = links(&mut meter)?;
        let (source, target) = match direction {
            Direction::Forward => (old, new),
            Direction::Backward => {
                for link in links.iter_mut().flat_map(Lists::items_mut) {
                    (link.old_edge, link.new_edge) = (link.new_edge, link.old_edge);
                }
                (new, old)
            }
        };
        let (tuning, target_ranks) = (control.tuning, Ranks::new(target));
        let (blocks, root) =
            compile(&links, &Ranks::new(source), target, &target_ranks, uses, tuning, &mut meter)?;
        let calls = blocks.calls_within_chunks(root, tuning.chunk_states, &mut meter)?;
        let chunks = chunks(&calls, target_ranks.total() as usize, tuning.chunk_states);
        let bytes = blocks.singles.bytes()
            + blocks.single_tags.as_deref().map_or(0, size_of_val) as u64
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

    /// The states written.
    pub(crate) fn states(&self) -> usize {
        self.chunks.last().map_or(0, |chunk| chunk.states.end)
    }

    pub(crate) fn has_tags(&self) -> bool {
        self.blocks.single_tags.is_some()
    }

    /// Gives `replay` each call that the chunk makes, with its target counted from the start of the
    /// chunk. This and its two callers are inlined, so that the kernel's constants and vector
    /// instructions apply.
    #[inline(always)]
    fn for_each_call(&self, chunk: &Chunk, pending: &mut Vec<Call>, mut replay: impl FnMut(Call)) {
        let within_chunk =
            |call: &Call| Call { target: call.target - chunk.states.start as u32, ..*call };
        for call in self.calls[chunk.calls.clone()].iter().map(within_chunk) {
            let mut next = Some(call);
            while let Some(call) = next {
                replay(call);
                pending.extend(
                    self.blocks.calls.get(call.block).iter().rev().map(|inner| inner.within(call)),
                );
                next = pending.pop();
            }
        }
    }

    /// Adds into `target`, the chunk's part of the new array, for a plan without tags. A count is
    /// `limbs` words, and the caller has left room in each for the sum. This is the inner loop.
    #[inline(always)]
    pub(crate) fn add(
        &self,
        chunk: &Chunk,
        source: &[i64],
        target: &mut [i64],
        limbs: usize,
        pending: &mut Vec<Call>,
    ) {
        self.for_each_call(
            chunk,
            pending,
            #[inline(always)]
            |call| {
                let source = &source[call.source as usize * limbs..];
                let target = &mut target[call.target as usize * limbs..];
                for &[from, to] in self.blocks.singles.get(call.block) {
                    let (from, to) = (from as usize * limbs, to as usize * limbs);
                    add_words(&source[from..from + limbs], &mut target[to..to + limbs]);
                }
                for run in self.blocks.runs.get(call.block) {
                    let [from, to, length] =
                        [run.source, run.target, run.length].map(|states| states as usize * limbs);
                    add_words(&source[from..from + length], &mut target[to..to + length]);
                }
            },
        );
    }

    /// Gives `add` each run of the chunk: its first source, its first target counted from the start
    /// of the chunk, its length and its tag.
    #[inline(always)]
    pub(crate) fn for_each_run(
        &self,
        chunk: &Chunk,
        pending: &mut Vec<Call>,
        mut add: impl FnMut(usize, usize, usize, Tag),
    ) {
        let Blocks { singles, single_tags, runs, .. } = &self.blocks;
        self.for_each_call(
            chunk,
            pending,
            #[inline(always)]
            |call| {
                let (source, target) = (call.source as usize, call.target as usize);
                let tags = single_tags.as_ref().map(|tags| &tags[singles.range(call.block)]);
                for (index, &[from, to]) in singles.get(call.block).iter().enumerate() {
                    let tag = tags.map_or(Tag::NONE, |tags| call.tag.then(tags[index]));
                    add(source + from as usize, target + to as usize, 1, tag);
                }
                for run in runs.get(call.block) {
                    let (from, to) = (source + run.source as usize, target + run.target as usize);
                    add(from, to, run.length as usize, call.tag.then(run.tag));
                }
            },
        );
    }
}

#[inline(always)]
fn add_words(source: &[i64], target: &mut [i64]) {
    target.iter_mut().zip(source).for_each(|(sum, word)| *sum += word);
}

impl Call {
    /// This call, as made from a block that `outer` replays.
    #[inline(always)]
    fn within(self, outer: Self) -> Self {
        let (source, target) = (self.source + outer.source, self.target + outer.target);
        Self { source, target, tag: self.tag.then(outer.tag), block: self.block }
    }
}

impl Blocks {
    /// Unfolds the large blocks, which hold only calls, and sorts the rest by where they write.
    fn calls_within_chunks(
        &self,
        root: u32,
        chunk_states: u64,
        meter: &mut Meter,
    ) -> Result<Vec<Call>> {
        let mut calls = Vec::new();
        let whole = Call { source: 0, target: 0, tag: Tag::NONE, block: root };
        let mut pending = Vec::from_iter((root != NONE).then_some(whole));
        while let Some(call) = pending.pop() {
            if self.spans[call.block as usize] > chunk_states {
                pending.extend(
                    self.calls.get(call.block).iter().rev().map(|inner| inner.within(call)),
                );
            } else {
                meter.spend(1)?;
                calls.push(call);
            }
        }
        calls.sort_by_key(|call| call.target);
        Ok(calls)
    }
}

/// Two calls write the same range or disjoint ones, so a chunk can end wherever targets differ.
fn chunks(calls: &[Call], states: usize, chunk_states: u64) -> Vec<Chunk> {
    let mut chunks = Vec::new();
    let (mut first_state, mut first_call) = (0, 0);
    for (index, call) in calls.iter().enumerate() {
        let state = call.target as usize;
        if (state - first_state) as u64 >= chunk_states {
            chunks.push(Chunk { states: first_state..state, calls: first_call..index });
            (first_state, first_call) = (state, index);
        }
    }
    chunks.push(Chunk { states: first_state..states, calls: first_call..calls.len() });
    chunks
}
