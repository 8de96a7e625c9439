//! Cuts of a board into many connected parts.
//!
//! Each edge is either inside a part or between two. Cutting an edge between two blocks is a promise
//! that they never join, and a state has to remember it. Such pairs cross freely, so no diagram is
//! compact, and the states are listed whole. An edge is *chosen* when it joins two blocks, so the
//! parts are the components of the chosen edges.

use super::route::{Action, Step};
use super::rules::{CHOOSES, COVERS, FINISHES};
use crate::base::error::{Error, Result};
use crate::frontier::{Label, StepId, WholeStates};

/// The most vertices on the frontier. A replacement briefly holds one more.
pub(super) const MOST_VERTICES: usize = 31;
const ROOM: usize = MOST_VERTICES + 1;

/// The block of a vertex whose part has reached its size.
const FINISHED: u8 = u8::MAX;

#[derive(Clone, Copy)]
pub(super) enum Quota {
    Any,
    Parts(u32),
    /// The cells of each part.
    Size(u32),
}

/// A step, with its levels counted among those that hold a vertex.
#[derive(Clone, Copy, Eq, Hash, PartialEq)]
pub(super) struct Move(Action, [usize; 2]);

/// The moves of steps that are given in order.
pub(super) fn moves() -> impl FnMut(&Step) -> Result<Move> {
    let mut held: Vec<u32> = Vec::new();
    move |step| {
        let places = step.levels.map(|level| held.partition_point(|&other| other < level));
        match step.action {
            Action::Enter if held.len() == MOST_VERTICES => {
                return Err(Error::limit(format!(
                    "a board is cut into parts only up to {MOST_VERTICES} cells across"
                )));
            }
            Action::Enter => held.insert(places[0], step.levels[0]),
            Action::Leave => _ = held.remove(places[0]),
            _ => {}
        }
        Ok(Move(step.action, places))
    }
}

pub(super) struct Parts {
    pub(super) quota: Quota,
    /// For each step id.
    pub(super) moves: Vec<Move>,
}

#[derive(Clone, Copy, Default)]
struct State {
    vertices: usize,
    blocks: [u8; ROOM],
    /// For each block, a bit for each that it must never join, and its cells.
    rivals: [u32; ROOM],
    sizes: [u32; ROOM],
    finished: u32,
    /// That of the step so far.
    label: Label,
}

impl State {
    fn blocks(&self) -> &[u8] {
        &self.blocks[..self.vertices]
    }

    /// The blocks are numbered from zero without gaps.
    fn enter(mut self, place: usize) -> Self {
        let block = self.blocks().iter().map(|block| block.wrapping_add(1)).max().unwrap_or(0);
        self.blocks.copy_within(place..self.vertices, place + 1);
        (self.blocks[place], self.sizes[usize::from(block)]) = (block, 1);
        Self { vertices: self.vertices + 1, label: COVERS, ..self }
    }

    fn rename(&mut self, old: usize, new: u8) {
        self.blocks
            .iter_mut()
            .filter(|block| usize::from(**block) == old)
            .for_each(|block| *block = new);
    }
}

impl Parts {
    fn size(&self) -> Option<u32> {
        if let Quota::Size(size) = self.quota { Some(size) } else { None }
    }

    fn is_too_large(&self, state: &State, one: usize, other: usize) -> bool {
        self.size().is_some_and(|size| state.sizes[one] + state.sizes[other] > size)
    }

    /// Settles an edge in each way that is allowed.
    fn join(&self, state: State, places: [usize; 2], each: &mut dyn FnMut(State)) {
        let [one, other] = places.map(|place| usize::from(state.blocks[place]));
        let is_settled = one == other || one.max(other) == usize::from(FINISHED);
        if is_settled
            || state.rivals[one] >> other & 1 == 1
            || self.is_too_large(&state, one, other)
        {
            return each(state);
        }
        let (mut cut, mut joined) = (state, state);
        cut.rivals[one] |= 1 << other;
        cut.rivals[other] |= 1 << one;
        each(cut);
        joined.rivals.iter_mut().for_each(|rivals| *rivals |= (*rivals >> other & 1) << one);
        joined.rivals[one] |= joined.rivals[other];
        joined.sizes[one] += joined.sizes[other];
        joined.rename(other, one as u8);
        if self.size() == Some(joined.sizes[one]) {
            joined.rename(one, FINISHED);
        }
        each(State { label: state.label | CHOOSES, ..joined });
    }

    fn leave(&self, mut state: State, place: usize) -> Option<State> {
        let block = state.blocks[place];
        state.blocks.copy_within(place + 1..state.vertices, place);
        state.vertices -= 1;
        if block == FINISHED || state.blocks().contains(&block) {
            return Some(state);
        }
        state.label |= FINISHES;
        match self.quota {
            Quota::Any => Some(state),
            Quota::Parts(parts) => {
                state.finished += 1;
                (state.finished + u32::from(state.vertices > 0) <= parts).then_some(state)
            }
            Quota::Size(size) => (state.sizes[usize::from(block)] == size).then_some(state),
        }
    }

    /// The largest values that the number of finished parts and a block's size can have, where they
    /// matter.
    fn bounds(&self) -> [u32; 2] {
        match self.quota {
            Quota::Any => [0, 0],
            Quota::Parts(parts) => [parts, 0],
            Quota::Size(size) => [0, size],
        }
    }

    /// Writes each vertex's block, numbered by first appearance, and after a new block its size and
    /// its earlier rivals. Rivals that are too large to join anyway are left out.
    fn encode(&self, state: &State, bytes: &mut Vec<u8>) {
        let [most_finished, most_cells] = self.bounds();
        bytes.clear();
        let mut put = |value: u32, bound: u32| bytes.extend(&value.to_le_bytes()[..width(bound)]);
        put(state.finished, most_finished);
        let (mut seen, mut count) = ([0; ROOM], 0);
        for &block in state.blocks() {
            let block = usize::from(block);
            let number =
                seen[..count].iter().position(|&earlier| earlier == block).unwrap_or(count);
            put(
                if block == usize::from(FINISHED) { block } else { number } as u32,
                FINISHED.into(),
            );
            if block != usize::from(FINISHED) && number == count {
                let is_rival = |&other: &usize| {
                    state.rivals[block] >> seen[other] & 1 == 1
                        && !self.is_too_large(state, block, seen[other])
                };
                put(state.sizes[block], most_cells);
                put((0..count).filter(is_rival).map(|other| 1 << other).sum(), (1 << count) - 1);
                seen[count] = block;
                count += 1;
            }
        }
    }

    fn decode(&self, mut bytes: &[u8]) -> State {
        let [most_finished, most_cells] = self.bounds();
        let mut take = |bound: u32| {
            let taken = bytes.split_off(..width(bound))?;
            Some(taken.iter().rev().fold(0, |value, &byte| value << 8 | u32::from(byte)))
        };
        let (mut state, mut count) =
            (State { finished: take(most_finished).unwrap_or(0), ..State::default() }, 0);
        while let Some(block) = take(FINISHED.into()) {
            state.blocks[state.vertices] = block as u8;
            state.vertices += 1;
            if block as usize == count {
                state.sizes[count] = take(most_cells).unwrap_or(0);
                state.rivals[count] = take((1 << count) - 1).unwrap_or(0);
                (0..count).for_each(|other| {
                    state.rivals[other] |= (state.rivals[count] >> other & 1) << count
                });
                count += 1;
            }
        }
        state
    }
}

/// The bytes that hold every number up to `bound`.
fn width(bound: u32) -> usize {
    (u32::BITS - bound.leading_zeros()).div_ceil(8) as usize
}

impl WholeStates for Parts {
    fn start(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.encode(&State::default(), &mut bytes);
        bytes
    }

    fn successors(&self, step: StepId, state: &[u8], each: &mut dyn FnMut(&[u8], Label)) {
        let (state, mut bytes) = (self.decode(state), Vec::with_capacity(4 * ROOM));
        let mut emit = |state: State| {
            self.encode(&state, &mut bytes);
            each(&bytes, state.label);
        };
        let Move(action, places @ [place, _]) = self.moves[step as usize];
        match action {
            Action::Enter => emit(state.enter(place)),
            Action::Leave => self.leave(state, place).into_iter().for_each(emit),
            Action::Join | Action::JoinRound => self.join(state, places, &mut emit),
            Action::Replace => self.join(state.enter(place), [place, place + 1], &mut |state| {
                self.leave(state, place + 1).into_iter().for_each(&mut emit);
            }),
        }
    }

    fn may_end(&self, state: &[u8]) -> bool {
        self.decode(state).finished == self.bounds()[0]
    }
}
