//! A problem under conditions, or with weights and costs of items, as the questions see it.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde_json::{Map, Value, json};

use super::Condition;
use super::item::Items;
use super::task::ConditionedTask;
use super::values::Values;
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::hint::Hint;
use crate::base::stated::digest;
use crate::frontier::Machine;
use crate::grid::Board;
use crate::number::Weight;
use crate::question::{Model, Request, Task, clash};
use crate::solution::Part;
use crate::tallies::Tally;

#[derive(Clone, Debug)]
pub(super) struct Conditioned {
    pub(super) own: Arc<dyn Model>,
    pub(super) conditions: Vec<Condition>,
    pub(super) values: Values,
    /// The kind of item whose marginals are asked for, in place of the problem's choices.
    pub(super) shown: Option<String>,
}

impl Conditioned {
    /// The items of each condition from the `first` on, in order.
    pub(super) fn read(&self, first: usize, control: &Control) -> Result<Vec<Vec<Part>>> {
        let mut known = Items::new(&*self.own, control)?;
        let mut read = |condition: &Condition| {
            let mut items = BTreeSet::new();
            for (text, place) in &condition.items {
                let twice =
                    || Error::input(format!("the item {text:.60?} stands twice in one condition"));
                let added = known
                    .read(text)
                    .and_then(|item| items.insert(item).then_some(()).ok_or_else(twice));
                added.map_err(|error| {
                    place.iter().fold(error, |error, &(line, at)| error.at(line, at))
                })?;
            }
            Ok(Vec::from_iter(items))
        };
        self.conditions[first..].iter().map(&mut read).collect()
    }

    /// Why there is no solution, if these conditions are to blame.
    fn contradiction(&self, culprits: &[usize]) -> Hint {
        // One mark of a grid can stand for two conditions.
        let mut names = Vec::from_iter(culprits.iter().map(|&one| &self.conditions[one].name));
        names.dedup();
        let mut note = Hint::from(format!("no {} meets ", self.noun()));
        for (index, &name) in names.iter().enumerate() {
            note.push(match index {
                0 if names.len() == 2 => "both ",
                0 => "",
                _ if index + 1 == names.len() => " and ",
                _ => ", ",
            });
            note.push(name.clone());
        }
        note.push(match names.len() {
            0 => "all the conditions",
            1 | 2 => "",
            _ => " together",
        });
        note
    }
}

impl Model for Conditioned {
    fn board(&self) -> &Board {
        self.own.board()
    }

    fn on(&self, board: Board) -> Arc<dyn Model> {
        Arc::new(Self { own: self.own.on(board), ..self.clone() })
    }

    fn noun(&self) -> &'static str {
        self.own.noun()
    }

    fn task<'a>(&'a self, request: &'a Request) -> Result<Option<Box<dyn Task + 'a>>> {
        let (control, mut known) = (&request.control, Items::new(&*self.own, &request.control)?);
        let named = self.read(0, control)?;
        let worths = self.values.worths(&*self.own, request)?;
        let shown = self.shown.as_ref().map(|kind| known.of_kind(kind)).transpose()?;
        let Some(own) = self.own.task(request)? else { return Ok(None) };
        let mut network = own.network()?;
        for (condition, items) in self.conditions.iter().zip(named) {
            let terms = items.iter().map(|item| Ok((own.literal(item, &mut network)?, 1)));
            let tally =
                Tally::weighted(condition.range.clone(), terms.collect::<Result<Vec<_>>>()?);
            network.require(tally)?;
        }
        let task = ConditionedTask::new((self, own), request, network, (shown, worths))?;
        Ok(match task.settle()? {
            Ok(task) => Some(Box::new(task)),
            Err(culprits) => {
                self.conditions.first().inspect(|_| control.note(self.contradiction(&culprits)));
                None
            }
        })
    }

    fn strip(&self, _: usize, _: &Request) -> Result<Arc<dyn Machine>> {
        let facts = self.conditions.iter().map(|condition| condition.fact);
        let fact = facts.chain(self.values.facts()).next().unwrap_or("{marginals}");
        Err(clash(fact, "a strip, whose rows must repeat,"))
    }

    fn items(&self, kind: &str, control: &Control) -> Result<Vec<Part>> {
        self.own.items(kind, control)
    }

    fn usual_kind(&self, names_items: bool) -> Option<&'static str> {
        self.own.usual_kind(names_items)
    }

    fn weights(&self) -> &[(String, Weight)] {
        self.own.weights()
    }

    fn opposite(&self) -> Option<Arc<dyn Model>> {
        let own = self.own.opposite().filter(|_| self.conditions.is_empty())?;
        Some(Arc::new(Self { own, ..self.clone() }))
    }

    fn facts(&self) -> Vec<&'static str> {
        let mut facts = Vec::from_iter(self.conditions.iter().map(|condition| condition.fact));
        facts.dedup();
        facts.extend(self.values.facts());
        [facts, self.own.facts()].concat()
    }

    /// How a condition is spelt does not matter, nor where it comes from.
    fn contents(&self, request: &Request) -> Result<Value> {
        let stated = |(condition, items): (&Condition, Vec<Part>)| {
            let items = Vec::from_iter(items.iter().map(|item| (&item.name, &item.cells)));
            json!([condition.range.start(), condition.range.end(), items]).to_string()
        };
        let conditions = self.conditions.iter().zip(self.read(0, &request.control)?).map(stated);
        let conditions = digest(conditions.flat_map(String::into_bytes));
        let values = self.values.contents(&*self.own, &request.control)?;
        Ok(
            json!({"problem": self.own.contents(request)?, "conditions": conditions, "values": values}),
        )
    }

    fn remarks(&self, control: &Control) -> Result<Map<String, Value>> {
        self.own.remarks(control)
    }
}
