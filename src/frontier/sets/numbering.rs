//! Numbers for the nodes of a product, as they are found.

use std::hash::Hash;

use rustc_hash::FxHashMap;

/// Numbers keys in order of first appearance.
pub(super) struct Numbering<K> {
    keys: Vec<K>,
    numbers: FxHashMap<K, u32>,
}

impl<K: Copy + Eq + Hash> Numbering<K> {
    pub(super) fn with_capacity(keys: usize) -> Self {
        Self {
            keys: Vec::with_capacity(keys),
            numbers: FxHashMap::with_capacity_and_hasher(keys, Default::default()),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.keys.len()
    }

    #[inline]
    pub(super) fn number(&mut self, key: K) -> u32 {
        *self.numbers.entry(key).or_insert_with(|| {
            self.keys.push(key);
            self.keys.len() as u32 - 1
        })
    }
}

impl<K: Copy + Eq + Hash> Default for Numbering<K> {
    fn default() -> Self {
        Self::with_capacity(0)
    }
}

impl<K: Copy + Eq + Hash> FromIterator<K> for Numbering<K> {
    fn from_iter<I: IntoIterator<Item = K>>(keys: I) -> Self {
        let mut numbering = Self::default();
        keys.into_iter().for_each(|key| _ = numbering.number(key));
        numbering
    }
}

impl<K> IntoIterator for Numbering<K> {
    type Item = K;
    type IntoIter = std::vec::IntoIter<K>;

    fn into_iter(self) -> Self::IntoIter {
        self.keys.into_iter()
    }
}
