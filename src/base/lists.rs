//! Many short lists in one allocation.

use std::hash::{BuildHasher, Hash};
use std::ops::Range;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

/// Lists numbered from zero. Their users keep the items in all below 2^32.
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub(crate) struct Lists<T> {
    bounds: Vec<u32>,
    items: Vec<T>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { bounds: vec![0], items: Vec::new() }
    }
}

impl<T> Lists<T> {
    pub(crate) fn len(&self) -> u32 {
        self.bounds.len() as u32 - 1
    }

    /// Where one list lies within [`Lists::items`].
    pub(crate) fn range(&self, list: u32) -> Range<usize> {
        self.bounds[list as usize] as usize..self.bounds[list as usize + 1] as usize
    }

    pub(crate) fn get(&self, list: u32) -> &[T] {
        &self.items[self.range(list)]
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &[T]> {
        self.bounds.windows(2).map(|pair| &self.items[pair[0] as usize..pair[1] as usize])
    }

    pub(crate) fn items(&self) -> &[T] {
        &self.items
    }

    pub(crate) fn items_mut(&mut self) -> &mut [T] {
        &mut self.items
    }

    /// Adds an item to the list that the next [`Lists::close`] ends.
    pub(crate) fn add(&mut self, item: T) {
        self.items.push(item);
    }

    pub(crate) fn add_all(&mut self, items: impl IntoIterator<Item = T>) {
        self.items.extend(items);
    }

    /// The items added since the last list ended.
    pub(crate) fn open_list(&mut self) -> &mut [T] {
        let start = self.bounds[self.bounds.len() - 1] as usize;
        &mut self.items[start..]
    }

    pub(crate) fn close(&mut self) {
        self.bounds.push(self.items.len().try_into().expect("fewer than 2^32 items"));
    }

    pub(crate) fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.items.extend(list);
        self.close();
    }

    pub(crate) fn bytes(&self) -> u64 {
        (4 * self.bounds.capacity() + size_of::<T>() * self.items.capacity()) as u64
    }
}

impl Lists<u32> {
    /// For each group below `groups`, the indices at which `keys` names it, in order.
    pub(crate) fn grouping(groups: usize, keys: impl Iterator<Item = u32> + Clone) -> Self {
        let mut bounds = vec![0; groups + 1];
        keys.clone().for_each(|key| bounds[key as usize + 1] += 1);
        (0..groups).for_each(|group| bounds[group + 1] += bounds[group]);
        let (mut next, mut items) = (bounds.clone(), vec![0; bounds[groups] as usize]);
        for (index, key) in (0..).zip(keys) {
            items[next[key as usize] as usize] = index;
            next[key as usize] += 1;
        }
        Self { bounds, items }
    }
}

/// Lists that are all different, numbered in order of first appearance.
pub(crate) struct DistinctLists<T> {
    pub(crate) lists: Lists<T>,
    numbers: HashTable<u32>,
}

impl<T: Copy + Eq + Hash> DistinctLists<T> {
    pub(crate) fn with_capacity(lists: usize) -> Self {
        Self { lists: Lists::default(), numbers: HashTable::with_capacity(lists) }
    }

    pub(crate) fn find(&self, list: &[T]) -> Option<u32> {
        let hash = FxBuildHasher.hash_one(list);
        self.numbers.find(hash, |&known| self.lists.get(known) == list).copied()
    }

    /// The number of `list`, which is added if it is new.
    pub(crate) fn number(&mut self, list: &[T]) -> u32 {
        let Self { lists, numbers } = self;
        let entry = numbers.entry(
            FxBuildHasher.hash_one(list),
            |&known| lists.get(known) == list,
            |&known| FxBuildHasher.hash_one(lists.get(known)),
        );
        let number = *entry.or_insert(lists.len()).get();
        if number == lists.len() {
            lists.push(list.iter().copied());
        }
        number
    }
}
