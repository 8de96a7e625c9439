//! Sets of equally long strings, as decision diagrams (Bryant, 1986).
//!
//! A string is a path from node 0 of the first level to the one node below the last. A reduced
//! diagram has no dead end and no two equal nodes, and its nodes stand in the order of the least
//! strings that reach them, so equal sets have equal diagrams. Nothing here recurses.

use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::lists::{DistinctLists, Lists};
use crate::base::memory::Reservation;

/// Marks a missing node, letter or edge.
pub(crate) const NONE: u32 = u32::MAX;

/// One place of a state.
pub(crate) type Symbol = u64;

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
pub(crate) struct Level<T> {
    /// Distinct, and in a set of states sorted.
    pub(crate) alphabet: Vec<T>,
    pub(crate) nodes: Lists<Edge>,
}

#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub(crate) struct Diagram<T = Symbol> {
    pub(crate) levels: Vec<Level<T>>,
}

impl<T: Copy + Ord> Diagram<T> {
    /// The strings that take each symbol from the sorted choices for its place.
    pub(crate) fn product(choices: impl Iterator<Item = Vec<T>>) -> Self {
        let level = |alphabet: Vec<T>| {
            let mut nodes = Lists::default();
            nodes.push((0..alphabet.len() as u32).map(|letter| Edge::new(letter, 0)));
            Level { alphabet, nodes }
        };
        Self { levels: choices.map(level).collect() }.reduced()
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
        for Level { alphabet, nodes: choices } in reduced.levels {
            let mut next = DistinctLists::with_capacity(2 * subsets.len() as usize);
            let mut nodes = Lists::default();
            let mut children = vec![Vec::new(); alphabet.len()];
            let mut letters = Vec::new();
            for subset in subsets.iter() {
                for edge in subset.iter().flat_map(|&member| choices.get(member)) {
                    if children[edge.letter()].is_empty() {
                        letters.push(edge.letter());
                    }
                    children[edge.letter()].push(edge.child());
                }
                letters.sort_unstable();
                for letter in letters.drain(..) {
                    let children = &mut children[letter];
                    meter.spend(children.len())?;
                    children.sort_unstable();
                    children.dedup();
                    nodes.add(Edge::new(letter as u32, next.number(children)));
                    children.clear();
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
                edges.sort_unstable();
                edges.dedup();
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
    fn path(&self, string: &[T]) -> impl Iterator<Item = usize> {
        let root = (!self.is_empty()).then_some(0);
        self.levels.iter().zip(string).scan(root, |node, (level, symbol)| {
            let range = level.nodes.range((*node)?);
            let edges = &level.nodes.items()[range.clone()];
            let index =
                edges.binary_search_by_key(symbol, |edge| level.alphabet[edge.letter()]).ok()?;
            *node = Some(edges[index].child());
            Some(range.start + index)
        })
    }

    pub(crate) fn contains(&self, string: &[T]) -> bool {
        self.path(string).count() == string.len()
    }
}

impl<T> Diagram<T> {
    pub(crate) fn bytes(&self) -> u64 {
        let fixed = size_of::<Level<T>>() + 64;
        let level =
            |level: &Level<T>| level.nodes.bytes() + (fixed + size_of_val(&*level.alphabet)) as u64;
        self.levels.iter().map(level).sum()
    }
}

impl<T> Level<T> {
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
    }
}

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

    /// The string of this rank, which is below the total.
    pub(crate) fn string(&self, diagram: &Diagram, mut rank: u64) -> Vec<Symbol> {
        let mut node = 0;
        let symbol = |(level, offsets): (&Level<Symbol>, &Vec<u64>)| {
            let range = level.nodes.range(node);
            let index = range.start + offsets[range].partition_point(|&offset| offset <= rank) - 1;
            let edge = level.nodes.items()[index];
            (node, rank) = (edge.child(), rank - offsets[index]);
            level.alphabet[edge.letter()]
        };
        diagram.levels.iter().zip(&self.offsets).map(symbol).collect()
    }
}

pub(crate) fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.sort_unstable();
    items.dedup();
    items
}

pub(crate) fn letter_of<T: Ord>(alphabet: &[T], symbol: &T) -> u32 {
    alphabet.binary_search(symbol).map_or(NONE, |letter| letter as u32)
}

/// Charges one operation's temporary edges to the memory budget, and lets it be cancelled.
pub(crate) struct Meter<'a> {
    control: &'a Control,
    reservation: Reservation,
    pub(crate) edges: usize,
    paid_edges: usize,
}

impl<'a> Meter<'a> {
    /// An edge, its share of a node and a hash table, and room for the vectors to double.
    const BYTES_PER_EDGE: u64 = 32;
    const EDGES_PER_PAYMENT: usize = 1 << 10;

    pub(crate) fn new(control: &'a Control) -> Result<Self> {
        let reservation = control.reserve(0, "describing the frontier's states")?;
        Ok(Self { control, reservation, edges: 0, paid_edges: 0 })
    }

    #[inline]
    pub(crate) fn spend(&mut self, edges: usize) -> Result<()> {
        self.edges += edges;
        if self.edges < self.paid_edges + Self::EDGES_PER_PAYMENT { Ok(()) } else { self.pay() }
    }

    #[cold]
    fn pay(&mut self) -> Result<()> {
        if self.edges >= 1 << 31 {
            return Err(Error::limit("the frontier's states are too varied to describe"));
        }
        self.paid_edges = self.edges;
        self.reservation.resize(self.edges as u64 * Self::BYTES_PER_EDGE)?;
        self.control.proceed()
    }
}
