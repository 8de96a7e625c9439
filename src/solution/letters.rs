//! A letter for each part of a solution.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Solution;
use crate::grid::Cell;

impl Solution {
    /// Pieces with different capital initials keep them. Otherwise they go through the alphabet,
    /// and past its end take letters that no neighbour has.
    pub(super) fn letters(&self, owners: &FxHashMap<Cell, usize>) -> Vec<char> {
        let initials: Vec<char> = self
            .pieces
            .iter()
            .filter_map(|piece| piece.name.chars().next().filter(char::is_ascii_uppercase))
            .collect();
        if FxHashSet::from_iter(&initials).len() == self.pieces.len() {
            return initials;
        }
        let usual = ('A'..='Z').chain('a'..='z');
        let mut letters: Vec<char> = Vec::new();
        for (index, piece) in self.pieces.iter().enumerate() {
            let neighbours = piece.cells.iter().flat_map(|&cell| self.board.neighbours(cell));
            let taken: FxHashSet<char> =
                neighbours.filter_map(|cell| letters.get(*owners.get(&cell)?).copied()).collect();
            let spare = ('À'..=char::MAX).filter(|letter| letter.is_alphabetic());
            let mut choices = usual.clone().cycle().skip(index % 52).take(52).chain(spare);
            letters.push(choices.find(|letter| !taken.contains(letter)).unwrap_or('?'));
        }
        letters
    }
}
