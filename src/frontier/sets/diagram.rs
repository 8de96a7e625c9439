//! Sets of equally long strings, as decision diagrams (Bryant, 1986).
//!
//! A string is a path from node 0 of the first level to the one node below the last. A reduced
//! diagram has no dead end and no two equal nodes, and its nodes stand in the order of the least
//! strings that reach them, so equal sets have equal diagrams. Nothing here recurses.

use xxhash_rust::xxh64::Xxh64;

use super::meter::Meter;
use super::numbering::Numbering;
use crate::base::error::Result;
use crate::base::lists::{DistinctLists, Lists};
use crate::frontier::problem::Symbol;

/// Marks a missing node, letter or edge.
pub(crate) const NONE: u32 = u32::MAX;

/// A letter, which indexes the level's alphabet, and a node of the next level. Edges sort by
/// letter.
#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub(crate) struct Edge(u64);

impl Edge {
    pub(crate) fn new(letter: u32, child: u32) -> Self {
        Self(u64::from(letter) << 32 | u64::from(child))
    }

    pub(crate) fn letter(self) -> usize {
        (self.0 >> 32) as usize
    }

    pub(crate) fn child(self) -> u32 {
        self.0 as u32
    }
}

#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub(crate) struct Level {
    /// Distinct and sorted.
    pub(crate) alphabet: Vec<Symbol>,
    pub(crate) nodes: Lists<Edge>,
}

#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub(crate) struct Diagram {
    pub(crate) levels: Vec<Level>,
}

impl Diagram {
    /// The set of one string.
    pub(crate) fn only(string: &[Symbol]) -> Self {
        let level = |&symbol: &Symbol| {
            let mut nodes = Lists::default();
            nodes.push([Edge::new(0, 0)]);
            Level { alphabet: vec![symbol], nodes }
        };
        Self { levels: string.iter().map(level).collect() }
    }

    /// The strings whose every symbol is allowed at its level.
    pub(crate) fn filtered(
        &self,
        is_allowed: impl Fn(usize, Symbol) -> bool,
        meter: &mut Meter,
    ) -> Result<Self> {
        let level = |(depth, level): (usize, &Level)| {
            let mut nodes = Lists::default();
            let is_kept = |edge: &Edge| is_allowed(depth, level.alphabet[edge.letter()]);
            level.nodes.iter().for_each(|node| nodes.push(node.iter().copied().filter(is_kept)));
            Level { alphabet: level.alphabet.clone(), nodes }
        };
        Self { levels: self.levels.iter().enumerate().map(level).collect() }.determinised(meter)
    }

    /// The strings that are in both sets.
    pub(crate) fn intersection(&self, other: &Self, meter: &mut Meter) -> Result<Self> {
        let mut pairs =
            Numbering::from_iter((!self.is_empty() && !other.is_empty()).then_some((0, 0)));
        let mut levels = Vec::new();
        for (one, other) in self.levels.iter().zip(&other.levels) {
            let (mut nodes, mut next) = (Lists::default(), Numbering::default());
            for (node, other_node) in pairs {
                for edge in one.nodes.get(node) {
                    if let Some(index) = other.edge(other_node, one.alphabet[edge.letter()]) {
                        let children = (edge.child(), other.nodes.items()[index].child());
                        nodes.add(Edge::new(edge.letter() as u32, next.number(children)));
                    }
                }
                meter.spend(nodes.open_list().len())?;
                nodes.close();
            }
            levels.push(Level { alphabet: one.alphabet.clone(), nodes });
            pairs = next;
        }
        Self { levels }.determinised(meter)
    }

    /// Every string that is in one of `parts`, which have `length` levels each.
    pub(crate) fn union(parts: &[&Self], length: usize, meter: &mut Meter) -> Result<Self> {
        let mut levels = Vec::new();
        for depth in 0..length {
            let alphabet =
                sorted(parts.iter().flat_map(|part| &part.levels[depth].alphabet).copied());
            let (mut nodes, mut first_child) = (Lists::default(), 0);
            for part in parts {
                let level = &part.levels[depth];
                for node in level.nodes.iter() {
                    for edge in node {
                        let letter = letter_of(&alphabet, &level.alphabet[edge.letter()]);
                        nodes.add(Edge::new(letter, first_child + edge.child()));
                    }
                    if depth > 0 {
                        nodes.close();
                    }
                }
                first_child += part.levels.get(depth + 1).map_or(0, |next| next.nodes.len());
            }
            if depth == 0 {
                nodes.close();
            }
            levels.push(Level { alphabet, nodes });
        }
        Self { levels }.determinised(meter)
    }

    /// The reduced diagram of the same set, from one in which a node may repeat a letter.
    pub(crate) fn determinised(self, meter: &mut Meter) -> Result<Self> {
        let mut subsets = Lists::default();
        subsets.push([0]);
        let mut levels = Vec::with_capacity(self.levels.len());
        // Reducing first is cheap, and makes many subsets equal.
        let reduced = self.reduced();
        if reduced.is_empty() {
            return Ok(reduced);
        }
        let mut old_levels = reduced.levels.into_iter().peekable();
        let (mut merged, mut children) = (Vec::new(), Vec::new());
        while let Some(Level { alphabet, nodes: choices }) = old_levels.next() {
            let mut next = DistinctLists::with_capacity(2 * subsets.len() as usize);
            // Most subsets have one member, whose number needs no hashing after the first time.
            let mut alone =
                vec![NONE; old_levels.peek().map_or(1, |level| level.nodes.len() as usize)];
            let mut nodes = Lists::default();
            for subset in subsets.iter() {
                let edges = if let [member] = *subset {
                    choices.get(member)
                } else {
                    merged.clear();
                    subset.iter().for_each(|&member| merged.extend(choices.get(member)));
                    merged.sort_unstable();
                    merged.dedup();
                    &merged
                };
                meter.spend(edges.len())?;
                for same in edges.chunk_by(|one, other| one.letter() == other.letter()) {
                    let child = if let [edge] = same {
                        let known = &mut alone[edge.child() as usize];
                        if *known == NONE {
                            *known = next.number(&[edge.child()]);
                        }
                        *known
                    } else {
                        children.clear();
                        children.extend(same.iter().map(|edge| edge.child()));
                        next.number(&children)
                    };
                    nodes.add(Edge::new(same[0].letter() as u32, child));
                }
                nodes.close();
            }
            levels.push(Level { alphabet, nodes });
            subsets = next.lists;
        }
        Ok(Self { levels }.reduced())
    }

    /// Drops dead ends and unused letters, and merges equal nodes, from the bottom up.
    fn reduced(mut self) -> Self {
        let mut renamed = vec![0];
        let mut edges = Vec::new();
        for level in self.levels.iter_mut().rev() {
            let mut distinct = DistinctLists::with_capacity(level.nodes.len() as usize);
            let rename = |node: &[Edge]| {
                edges.clear();
                for edge in node {
                    let child = renamed[edge.child() as usize];
                    if child != NONE {
                        edges.push(Edge::new(edge.letter() as u32, child));
                    }
                }
                if !edges.is_sorted_by(|one, next| one < next) {
                    edges.sort_unstable();
                    edges.dedup();
                }
                if edges.is_empty() { NONE } else { distinct.number(&edges) }
            };
            renamed = level.nodes.iter().map(rename).collect();
            level.nodes = distinct.lists;
            level.drop_unused_letters();
        }
        self
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.levels[0].nodes.len() == 0
    }

    /// The edges that spell `string`, as far as they exist.
    pub(super) fn path(&self, string: &[Symbol]) -> impl Iterator<Item = usize> {
        let root = (!self.is_empty()).then_some(0);
        self.levels.iter().zip(string).scan(root, |node, (level, symbol)| {
            let index = level.edge((*node)?, *symbol)?;
            *node = Some(level.nodes.items()[index].child());
            Some(index)
        })
    }

    pub(crate) fn contains(&self, string: &[Symbol]) -> bool {
        self.path(string).count() == string.len()
    }

    /// Equal sets have equal digests, on every machine. Stored checkpoints depend on it.
    pub(crate) fn digest(&self) -> u64 {
        let mut digest = Xxh64::new(0);
        for level in &self.levels {
            for node in level.nodes.iter() {
                digest.update(&(node.len() as u64).to_le_bytes());
                for edge in node {
                    digest.update(&level.alphabet[edge.letter()].to_le_bytes());
                    digest.update(&edge.child().to_le_bytes());
                }
            }
        }
        digest.digest()
    }

    pub(crate) fn edges(&self) -> usize {
        self.levels.iter().map(|level| level.nodes.items().len()).sum()
    }

    pub(crate) fn bytes(&self) -> u64 {
        let fixed = size_of::<Level>() + 64;
        let level =
            |level: &Level| level.nodes.bytes() + (fixed + 8 * level.alphabet.capacity()) as u64;
        self.levels.iter().map(level).sum()
    }
}

impl Level {
    /// The index of the node's edge for this symbol.
    fn edge(&self, node: u32, symbol: Symbol) -> Option<usize> {
        let edges = self.nodes.get(node);
        let index =
            edges.binary_search_by_key(&symbol, |edge| self.alphabet[edge.letter()]).ok()?;
        Some(self.nodes.range(node).start + index)
    }

    fn drop_unused_letters(&mut self) {
        let mut used = vec![false; self.alphabet.len()];
        self.nodes.items().iter().for_each(|edge| used[edge.letter()] = true);
        if used.contains(&false) {
            let before =
                |count: &mut u32, &used| Some(std::mem::replace(count, *count + u32::from(used)));
            let letters: Vec<u32> = used.iter().scan(0, before).collect();
            for edge in self.nodes.items_mut() {
                *edge = Edge::new(letters[edge.letter()], edge.child());
            }
            let mut used = used.into_iter();
            self.alphabet.retain(|_| used.next() == Some(true));
        }
        self.alphabet.shrink_to_fit();
    }
}

pub(crate) fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.sort_unstable();
    items.dedup();
    items
}

pub(crate) fn letter_of(alphabet: &[Symbol], symbol: &Symbol) -> u32 {
    alphabet.binary_search(symbol).map_or(NONE, |letter| letter as u32)
}
