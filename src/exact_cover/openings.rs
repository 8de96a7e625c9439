//! Counting by symmetry, without visiting most solutions.
//!
//! A group that takes solutions to solutions splits the options into *orbits*. Pick an item, and
//! number the orbits that have an option over it. Every solution meets one of them, so sort the
//! solutions by the first that they meet. By symmetry, each option of that orbit is in equally many.
//! So it is enough to search with one of them taken, and with all the earlier orbits banned. A
//! solution that is found there with m options of the orbit counts as the orbit's size over m.
//!
//! For the X pentomino in a rectangle this is the old trick of keeping it in one quarter, and m is 1.
//! It works just as well for the middle cell of a cube of 25 equal pieces.

use super::Search;
use super::rule::Start;
use crate::base::lists::{DistinctLists, Lists};

/// The orbits over one item. With none, the only opening is to take nothing.
#[derive(Clone, Default)]
pub(super) struct Openings {
    pub(super) item: Option<usize>,
    /// Each in rising order. Its first option is the one that is taken.
    pub(super) orbits: Lists<u32>,
    /// False where every option of the orbits covers the item, so that taking one rules out the rest.
    pub(super) has_bans: bool,
}

/// A node of the tree under some openings.
#[derive(Clone, Debug, Default)]
pub(super) struct Node {
    pub(super) opening: u32,
    pub(super) path: Vec<u32>,
}

impl Openings {
    /// The different openings that the items give, those with the fewest orbits first. `leaders` has
    /// the least option of each option's orbit, or is empty for no symmetry.
    pub(super) fn all(search: &Search, leaders: &[u32]) -> impl Iterator<Item = Self> + use<> {
        let orbits = Lists::grouping(leaders.len(), leaders.iter().copied());
        let (mut distinct, mut candidates) = (DistinctLists::with_capacity(0), Vec::new());
        let is_trivial = orbits.iter().all(|orbit| orbit.len() == 1);
        for item in (0..search.cover.items).filter(|_| !is_trivial) {
            let options = search.narrowest.options_of(item);
            let mut met = Vec::from_iter(options.map(|option| leaders[option as usize]));
            let options = met.len();
            met.sort_unstable();
            met.dedup();
            if options > 0 && distinct.number(&met) as usize == candidates.len() {
                candidates.push((item, met, options));
            }
        }
        candidates.sort_by_key(|(_, met, _)| met.len());
        candidates.into_iter().map(move |(item, met, options)| {
            let mut chosen = Lists::default();
            met.iter().for_each(|&leader| chosen.push(orbits.get(leader).iter().copied()));
            Self { item: Some(item), has_bans: chosen.items().len() > options, orbits: chosen }
        })
    }

    pub(super) fn roots(&self) -> Vec<Node> {
        if self.orbits.len() == 0 {
            return vec![Node::default()];
        }
        (0..)
            .zip(self.orbits.iter())
            .map(|(opening, orbit)| Node { opening, path: vec![orbit[0]] })
            .collect()
    }

    pub(super) fn start<'a>(&'a self, node: &'a Node) -> Start<'a> {
        let banned = if self.has_bans { self.orbits.range(node.opening).start } else { 0 };
        Start { path: &node.path, banned: &self.orbits.items()[..banned] }
    }

    /// What a solution under this node counts as, as a numerator and a denominator.
    pub(super) fn weight(&self, node: &Node, solution: &[u32]) -> [u64; 2] {
        if self.orbits.len() == 0 {
            return [1, 1];
        }
        let orbit = self.orbits.get(node.opening);
        let is_member = |option: &&u32| orbit.binary_search(option).is_ok();
        let members = if self.has_bans { solution.iter().filter(is_member).count() } else { 1 };
        [orbit.len() as u64, members as u64]
    }
}
