//! The place of each state in dictionary order, which is its index in the array of counts.

use super::diagram::{Diagram, Edge, Level};
use crate::frontier::problem::Symbol;

/// Numbers a diagram's strings in dictionary order: a string's rank is the sum of the offsets along
/// its path. Sizes saturate, and ranks are used only where the whole set is far smaller.
pub(crate) struct Ranks {
    /// For each level and edge, the strings under the node's earlier edges.
    pub(crate) offsets: Vec<Vec<u64>>,
    /// For each level and node, the strings under it, with one more level for the last node.
    pub(crate) sizes: Vec<Vec<u64>>,
}

impl Ranks {
    pub(crate) fn new(diagram: &Diagram) -> Self {
        let (mut offsets, mut sizes) = (Vec::new(), vec![vec![1_u64]]);
        for level in diagram.levels.iter().rev() {
            let below = &sizes[sizes.len() - 1];
            let mut level_offsets = Vec::with_capacity(level.nodes.items().len());
            let size = |node: &[Edge]| {
                node.iter().fold(0_u64, |size, edge| {
                    level_offsets.push(size);
                    size.saturating_add(below[edge.child() as usize])
                })
            };
            sizes.push(level.nodes.iter().map(size).collect());
            offsets.push(level_offsets);
        }
        offsets.reverse();
        sizes.reverse();
        Self { offsets, sizes }
    }

    pub(crate) fn total(&self) -> u64 {
        self.sizes[0].first().copied().unwrap_or(0)
    }

    pub(crate) fn rank(&self, diagram: &Diagram, string: &[Symbol]) -> Option<usize> {
        let steps = diagram.path(string).zip(&self.offsets);
        let (length, rank) = steps
            .fold((0, 0), |(length, rank), (edge, offsets)| (length + 1, rank + offsets[edge]));
        (length == string.len()).then_some(rank as usize)
    }

    /// Where shards of at most `most` strings start, and the end of the last. A shard is one or more
    /// children of one node, so whatever node has no more strings than that lies within a shard.
    pub(crate) fn shard_bounds(&self, diagram: &Diagram, most: u64) -> Vec<usize> {
        let (mut bounds, mut large) = (vec![self.total() as usize], vec![(0, 0, 0)]);
        while let Some((depth, node, first)) = large.pop() {
            let (level, mut room) = (&diagram.levels[depth], 0);
            for edge in level.nodes.range(node) {
                let (child, start) =
                    (level.nodes.items()[edge].child(), first + self.offsets[depth][edge]);
                let size = self.sizes[depth + 1][child as usize];
                if size > most {
                    large.push((depth + 1, child, start));
                } else if size > room {
                    bounds.push(start as usize);
                    room = most;
                }
                room = room.saturating_sub(size);
            }
        }
        bounds.sort_unstable();
        bounds
    }

    /// The string of this rank, which is below the total.
    pub(crate) fn string(&self, diagram: &Diagram, mut rank: u64) -> Vec<Symbol> {
        let mut node = 0;
        let symbol = |(level, offsets): (&Level, &Vec<u64>)| {
            let range = level.nodes.range(node);
            let index = range.start + offsets[range].partition_point(|&offset| offset <= rank) - 1;
            let edge = level.nodes.items()[index];
            (node, rank) = (edge.child(), rank - offsets[index]);
            level.alphabet[edge.letter()]
        };
        diagram.levels.iter().zip(&self.offsets).map(symbol).collect()
    }
}
