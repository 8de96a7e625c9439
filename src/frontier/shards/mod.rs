//! The counts of a sweep that is short of memory: one residue of four bytes for each state, in one
//! array where [`counts`](super::counts) has two.
//!
//! Ranks shift at every step, so a step cannot overwrite its array. Instead the array is cut into
//! *shards*, each the states with one beginning. A step changes few symbols, so a new shard reads
//! few old ones. Say that it merges the beginnings 01 and 10:
//!
//! ```text
//! new shard   reads     then free
//! 00…         00        00
//! 01…         01, 10
//! 10…         01, 10    01, 10
//! 11…         11        11
//! ```
//!
//! Each old shard is freed after its last reader, and its [`pages`] go to the next new one. In a
//! good [`order`] the two arrays together are hardly larger than one. Shards that do not fit even so
//! wait in a [`scratch`] file. The price is that a step, once begun, cannot be taken back.

mod kernel;
mod order;
mod pages;
mod scratch;
mod step;

use std::ops::Range;

use crate::base::control::Control;
use crate::base::error::Result;
pub(super) use kernel::{LARGEST_MODULUS, Residues};
use pages::{PAGE, Page, Pool};
pub(crate) use scratch::Scratch;
use scratch::{Extent, ScratchFile};
pub(super) use step::Step;

/// A state's residue, and its cost if there is an optimum, each take this much.
pub(super) const LANE_BYTES: u64 = 4;

/// A step's peak is about this many times its array, as measured on each problem.
pub(super) const USUAL_PEAK: f64 = 1.1;

/// The values of neighbouring states: in memory, on disk, or in both.
#[derive(Default)]
struct Shard {
    /// The pages of the residues, and then those of the costs.
    pages: Vec<Page>,
    on_disk: Option<Extent>,
}

/// One array.
struct Array {
    /// Where each shard starts, and the end of the last.
    bounds: Vec<usize>,
    shards: Vec<Shard>,
    /// The values for each state: its residue, and its cost if there is an optimum.
    lanes: usize,
    file: Option<ScratchFile>,
}

pub(super) struct Shards {
    residues: Residues,
    array: Array,
    pool: Pool,
    /// The file of the array before this one, for the next to overwrite.
    spare_file: Option<ScratchFile>,
}

/// What a sweep has for its shards.
pub(super) struct Space<'a> {
    pub(super) lanes: usize,
    pub(super) bytes: u64,
    pub(super) scratch: Option<&'a Scratch>,
}

impl Shards {
    /// `fill` gets a lane, a rank, and room for the values from that rank on.
    pub(super) fn new(
        residues: Residues,
        bounds: Vec<usize>,
        Space { lanes, bytes, scratch }: Space,
        control: &Control,
        mut fill: impl FnMut(usize, usize, &mut [i32]) -> Result<()>,
    ) -> Result<Self> {
        let file = || scratch.map(Scratch::file).transpose();
        let (mut array, mut pool) =
            (Array::new(bounds, lanes, file()?), Pool::new(bytes, control)?);
        let mut values = Vec::new();
        for shard in 0..array.shards.len() {
            control.proceed()?;
            let states = array.states(shard);
            values.resize(lanes * states.len(), 0);
            for (lane, values) in values.chunks_mut(states.len()).enumerate() {
                fill(lane, states.start, values)?;
            }
            match &mut array.file {
                Some(file) if !pool.has(lanes * states.len().div_ceil(PAGE)) => {
                    array.shards[shard].on_disk = Some(file.append(&values)?);
                }
                _ => array.hold(shard, &values, &mut pool)?,
            }
        }
        Ok(Self { residues, array, pool, spare_file: file()? })
    }

    pub(super) fn states(&self) -> usize {
        self.array.bounds[self.array.shards.len()]
    }

    pub(super) fn lanes(&self) -> usize {
        self.array.lanes
    }

    /// Gives `each` all the residues in order, and then all the costs.
    pub(super) fn for_each_slice(&self, mut each: impl FnMut(&[i32]) -> Result<()>) -> Result<()> {
        let mut values = Vec::new();
        for lane in 0..self.array.lanes {
            for shard in 0..self.array.shards.len() {
                self.array.read(shard, &mut values)?;
                let states = self.array.states(shard).len();
                each(&values[lane * states..][..states])?;
            }
        }
        Ok(())
    }

    /// The cost of a state, or zero if there is no optimum, and its residue.
    pub(super) fn get(&self, rank: usize) -> Result<(i32, i32)> {
        let (shard, offset) = self.array.locate(rank);
        let (pages, mut values) = (&self.array.shards[shard].pages, Vec::new());
        if pages.is_empty() {
            self.array.read(shard, &mut values)?;
        }
        let value = |lane: usize| match pages.is_empty() {
            true => values[lane * self.array.states(shard).len() + offset],
            false => pages[lane * pages.len() / self.array.lanes + offset / PAGE][offset % PAGE],
        };
        Ok((if self.array.lanes > 1 { value(1) } else { 0 }, value(0)))
    }
}

impl Array {
    fn new(bounds: Vec<usize>, lanes: usize, file: Option<ScratchFile>) -> Self {
        let shards = bounds.iter().skip(1).map(|_| Shard::default()).collect();
        Self { bounds, shards, lanes, file }
    }

    fn states(&self, shard: usize) -> Range<usize> {
        self.bounds[shard]..self.bounds[shard + 1]
    }

    fn pages(&self, shard: usize) -> usize {
        self.lanes * self.states(shard).len().div_ceil(PAGE)
    }

    fn largest_shard(&self) -> usize {
        (0..self.shards.len()).map(|shard| self.pages(shard)).max().unwrap_or(0)
    }

    /// The shard of a rank, and its place there.
    fn locate(&self, rank: usize) -> (usize, usize) {
        let shard = self.bounds.partition_point(|&start| start <= rank) - 1;
        (shard, rank - self.bounds[shard])
    }

    /// Copies out a shard's residues and then its costs, from wherever they are.
    fn read(&self, shard: usize, values: &mut Vec<i32>) -> Result<()> {
        let (Shard { pages, on_disk }, states) = (&self.shards[shard], self.states(shard).len());
        values.resize(self.lanes * states, 0);
        if let Some((file, extent)) = self.file.as_ref().zip(*on_disk).filter(|_| pages.is_empty())
        {
            return file.read(extent, values);
        }
        assert!(!pages.is_empty(), "a shard is read only before it is freed");
        for (part, page) in
            values.chunks_mut(states).flat_map(|lane| lane.chunks_mut(PAGE)).zip(pages)
        {
            part.copy_from_slice(&page[..part.len()]);
        }
        Ok(())
    }

    /// The reverse of [`Array::read`], into memory.
    fn hold(&mut self, shard: usize, values: &[i32], pool: &mut Pool) -> Result<()> {
        let mut pages = pool.take(self.pages(shard))?;
        let parts = values.chunks(self.states(shard).len()).flat_map(|lane| lane.chunks(PAGE));
        parts.zip(&mut pages).for_each(|(part, page)| page[..part.len()].copy_from_slice(part));
        self.shards[shard].pages = pages;
        Ok(())
    }

    /// Frees a shard's pages, after making sure that the file has its values.
    fn evict(&mut self, shard: usize, values: &mut Vec<i32>, pool: &mut Pool) -> Result<()> {
        if self.shards[shard].on_disk.is_none() {
            self.read(shard, values)?;
            let file = self.file.as_mut().expect("only an array with a file evicts");
            self.shards[shard].on_disk = Some(file.append(values)?);
        }
        pool.give(&mut self.shards[shard].pages);
        Ok(())
    }
}
