//! For a front end that calls a rule's function itself, and then keeps only its tables.

use std::collections::{BTreeSet, HashMap};

use super::problem::Fillings;
use super::rule::{Rule, Source};
use super::table::{Function, check_size};
use crate::base::error::{Error, Result};
use crate::grid::Family;

impl Fillings {
    /// Checks the problem, and lists the tables that its functions need on its board, or on any of
    /// a `family`. Each says which positions of the window are cells.
    #[doc(hidden)]
    pub fn presences(&self, family: Option<&Family>) -> Result<Vec<Vec<bool>>> {
        self.check()?;
        let mut presences = BTreeSet::new();
        for rule in self.rules.iter().filter(|rule| matches!(rule.source, Source::Function { .. }))
        {
            let window = &rule.conditions[0].window;
            // By then even a slanting edge is longer than the window.
            let enough = 2 * window.spans(self.board.lattice()).into_iter().fold(0, u64::max) + 3;
            let boards = family.map(|family| family.first_boards(&self.board, enough));
            for board in boards.into_iter().flatten().chain([self.board.clone()]) {
                presences.extend(window.presences(&board)?);
            }
        }
        check_size(&presences, self.values)?;
        Ok(presences.into_iter().collect())
    }
}

impl Rule {
    /// Puts tables in the place of the function. In each, the values of the cells are the digits
    /// of the index, the most significant first.
    #[doc(hidden)]
    #[must_use]
    pub fn with_tables(&self, tables: HashMap<Vec<bool>, Vec<bool>>) -> Self {
        let Source::Function { is_solid, .. } = self.source else { return self.clone() };
        let function = Function::new(move |_, presence| {
            let table = tables.get(presence).cloned();
            table.ok_or_else(|| Error::input("the rule was not tabulated for this board"))
        });
        Self::of_function(self.conditions[0].window.clone(), function, is_solid)
    }
}
