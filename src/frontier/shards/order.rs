//! The order in which a step writes its shards, chosen so that old ones are freed early.
//!
//! The best order is as hard to find as a graph's pathwidth. This one is greedy: of the old shards
//! that have been read at all, finish the one whose remaining readers add the least to the total.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Array;
use crate::base::lists::Lists;
use crate::frontier::plan::Plan;

pub(super) struct Order {
    /// The new shards, each at its *turn*.
    pub(super) targets: Vec<usize>,
    /// For each turn, the old shards that it reads.
    pub(super) reads: Lists<u32>,
    /// For each old shard, the turns that read it, rising.
    pub(super) turns: Lists<u32>,
}

impl Order {
    pub(super) fn new(plan: &Plan, old: &Array, new: &Array) -> Self {
        let (mut reads, mut sources) = (Lists::default(), Vec::new());
        for chunk in &plan.chunks {
            sources
                .extend(plan.entries(chunk).iter().map(|entry| old.locate(entry.source).0 as u32));
            sources.sort_unstable();
            sources.dedup();
            reads.push(sources.drain(..));
        }
        let readers = transposed(&reads, old.shards.len());
        let pages = |array: &Array, shard: u32| array.pages(shard as usize) as i64;
        // For each old shard, the change in pages that finishing it would bring.
        let mut growth = Vec::from_iter((0..).zip(readers.iter()).map(|(source, targets)| {
            targets.iter().map(|&target| pages(new, target)).sum::<i64>() - pages(old, source)
        }));
        let (mut targets, mut is_written) = (Vec::new(), vec![false; new.shards.len()]);
        let (mut begun, mut in_order) = (BinaryHeap::new(), Lists::default());
        for first in 0..reads.len() {
            let mut next = &[first][..];
            loop {
                for &target in next {
                    if std::mem::replace(&mut is_written[target as usize], true) {
                        continue;
                    }
                    targets.push(target as usize);
                    in_order.push(reads.get(target).iter().copied());
                    for &source in reads.get(target) {
                        growth[source as usize] -= pages(new, target);
                        begun.push(Reverse((growth[source as usize], source)));
                    }
                }
                // Growth only falls, so an outdated entry comes up after its shard is finished.
                let Some(Reverse((_, source))) = begun.pop() else { break };
                next = readers.get(source);
            }
        }
        Self { targets, turns: transposed(&in_order, old.shards.len()), reads: in_order }
    }

    /// The first turn from `turn` on that reads an old shard.
    pub(super) fn next_use(&self, source: u32, turn: usize) -> Option<usize> {
        let turns = self.turns.get(source);
        turns
            .get(turns.partition_point(|&earlier| (earlier as usize) < turn))
            .map(|&next| next as usize)
    }

    /// The most pages held at once, if no shard may leave memory.
    pub(super) fn peak(&self, old: &Array, new: &Array) -> usize {
        let is_read = |&source: &usize| self.next_use(source as u32, 0).is_some();
        let mut held: usize =
            (0..old.shards.len()).filter(is_read).map(|source| old.pages(source)).sum();
        let mut peak = held;
        for (turn, (&target, sources)) in self.targets.iter().zip(self.reads.iter()).enumerate() {
            held += new.pages(target);
            peak = peak.max(held);
            let finished =
                sources.iter().filter(|&&source| self.next_use(source, turn + 1).is_none());
            held -= finished.map(|&source| old.pages(source as usize)).sum::<usize>();
        }
        peak
    }
}

/// For each value below `values`, the lists that have it.
fn transposed(lists: &Lists<u32>, values: usize) -> Lists<u32> {
    let owners = Vec::from_iter(
        (0..).zip(lists.iter()).flat_map(|(owner, list)| list.iter().map(move |_| owner)),
    );
    let mut places = Lists::grouping(values, lists.items().iter().copied());
    places.items_mut().iter_mut().for_each(|place| *place = owners[*place as usize]);
    places
}
