//! One step: from the states of a layer, through the problem's rules, to the next layer.

use std::ops::RangeInclusive;

use super::Sparse;
use super::counter::{Counter, Window};
use super::layer::{Layer, Writer};
use super::record::{Factor, Format, Terms};
use super::states::Successors;
use super::table::Table;
use crate::base::error::Result;
use crate::frontier::measure::Effects;
use crate::frontier::problem::Label;

/// Decides for each state that is alive whether it goes on.
pub(super) type Sieve<'a> = &'a (dyn Fn(&[u64]) -> bool + Sync);

/// What the terms of the states at one position must meet.
pub(super) struct Gate<'a> {
    window: Option<Window<'a>>,
    /// The words of a key that are the problem's.
    width: usize,
    /// For an optimum: the most that a solution may cost in this attempt.
    ceiling: i64,
}

impl<'a> Gate<'a> {
    pub(super) fn new(sparse: &'a Sparse, position: usize, ceiling: i64) -> Result<Self> {
        let window = sparse.degree.as_ref().map(|degree| degree.window(&*sparse.rules, position));
        Ok(Self { window: window.transpose()?, width: sparse.width, ceiling })
    }

    pub(super) fn has_outlook(&self) -> bool {
        self.window.as_ref().is_some_and(Window::has_outlook)
    }

    /// The terms that are alive, with the safe ones added up. `missed` falls to the least ceiling
    /// under which one more would have been.
    #[inline(always)]
    pub(super) fn pass<'b>(
        &self,
        format: Format,
        key: &[u64],
        terms: &'b mut [u64],
        missed: &mut i64,
    ) -> &'b [u64] {
        self.admit(format, key, terms, missed).0
    }

    /// The same, and the highest degree that would be alive.
    #[inline(always)]
    pub(super) fn admit<'b>(
        &self,
        format: Format,
        key: &[u64],
        terms: &'b mut [u64],
        missed: &mut i64,
    ) -> (&'b [u64], i64) {
        let Some(window) = &self.window else { return (terms, i64::MAX) };
        let Some(rest) = window.rest(&key[..self.width]) else { return (&[], i64::MIN) };
        let (alive, size) = (window.alive(rest), format.limbs + 1);
        if format.terms == Terms::Cheapest {
            let (degree, cost) = (terms[0] as i64, terms[0] as i64 + rest[0]);
            if alive.contains(&degree) && cost > self.ceiling {
                *missed = cost.min(*missed);
            }
            let terms = if alive.contains(&degree) && cost <= self.ceiling { &*terms } else { &[] };
            return (terms, self.ceiling.saturating_sub(rest[0]).min(*alive.end()));
        }
        let (mut start, mut end) = (0, terms.len());
        while start < end && terms[end - size] as i64 > *alive.end() {
            end -= size;
        }
        while start < end && (terms[start] as i64) < *alive.start() {
            start += size;
        }
        let terms = match window.safe(rest).filter(|safe| safe.start() < safe.end()) {
            Some(safe) => add_up_safe(format, &mut terms[start..end], safe),
            None => &terms[start..end],
        };
        (terms, *alive.end())
    }
}

/// The terms, with the first of those whose degrees are `safe` standing for them all.
#[inline(always)]
fn add_up_safe(format: Format, terms: &mut [u64], safe: RangeInclusive<i64>) -> &[u64] {
    let (size, mut kept, mut has_safe) = (format.limbs + 1, 0, false);
    for at in (0..terms.len()).step_by(size) {
        let is_safe = safe.contains(&(terms[at] as i64));
        if is_safe && has_safe {
            let (earlier, term) = terms.split_at_mut(at);
            format.add(&mut earlier[kept - format.limbs..], &term[1..]);
        } else {
            if kept < at {
                terms.copy_within(at..at + size, kept);
            }
            (kept, has_safe) = (kept + size, is_safe);
        }
    }
    &terms[..kept]
}

/// The rules of one step, and what its labels mean to the question.
pub(super) struct Step<'a> {
    sparse: &'a Sparse,
    position: usize,
    /// For each counter in a key: its gains, and its window after the step.
    counters: Vec<(Vec<i64>, Window<'a>)>,
    degrees: Vec<i64>,
    pub(super) effects: Effects,
}

/// What a step has seen.
#[derive(Clone, Copy)]
pub(super) struct Tally {
    pub(super) states: u64,
    /// See [`Gate::pass`].
    pub(super) missed: i64,
    /// The sum of the sizes of the counts that were written, before their weights.
    size: f64,
}

impl<'a> Step<'a> {
    pub(super) fn new(sparse: &'a Sparse, position: usize) -> Result<Self> {
        let rules = &*sparse.rules;
        let counter =
            |one: &'a Counter| Ok((one.gains(rules, position), one.window(rules, position + 1)?));
        let counters = sparse.counters.iter().map(counter).collect::<Result<_>>()?;
        let degrees = sparse.degree.as_ref().map_or(Vec::new(), |one| one.gains(rules, position));
        Ok(Self { sparse, position, counters, degrees, effects: sparse.effects(position) })
    }

    #[inline(always)]
    pub(super) fn degree(&self, label: Label) -> i64 {
        self.degrees.get(label as usize).copied().unwrap_or(0)
    }

    /// Replaces `next` by the keys that this one leads to.
    #[inline(always)]
    pub(super) fn successors(&self, key: &[u64], next: &mut Successors) {
        let Sparse { rules, width, steps, .. } = self.sparse;
        next.clear();
        rules.successors(steps[self.position], &key[..*width], next);
        if !self.counters.is_empty() {
            self.count(&key[*width..], next);
        }
    }

    fn count(&self, before: &[u64], next: &mut Successors) {
        next.retain(|label, key| {
            let (state, values) = key.split_at_mut(self.sparse.width);
            self.counters.iter().zip(before).zip(values).all(|(((gains, window), &old), new)| {
                let value = old as i64 + gains.get(label as usize).unwrap_or(&0);
                window.settle(state, value).map(|value| *new = value as u64).is_some()
            })
        });
    }

    /// The layer after this step.
    pub(super) fn advance(
        &self,
        layer: Layer,
        ceiling: i64,
        sieve: Option<Sieve>,
    ) -> Result<(Layer, Tally)> {
        let (control, words) = (&self.sparse.control, layer.words);
        let growth = self.effects.bits();
        let format = layer.format.holding(layer.bits + growth);
        let factor = |weight| Factor::new(weight, format.arithmetic);
        let factors = Vec::from_iter(self.effects.factors.iter().map(factor));
        let gate = Gate::new(self.sparse, self.position, ceiling)?;
        let mut sum = Tally { states: 0, missed: i64::MAX, size: 0.0 };
        let workers = layer.read(
            format,
            control,
            &|| Ok((Writer::new(words, control)?, Successors::new(format.key), sum)),
            &|worker, _, table| self.expand(table, (&gate, sieve, &factors), worker),
        )?;
        let mut writers = Vec::new();
        for (writer, _, Tally { states, missed, size }) in workers {
            (sum.states, sum.size) = (sum.states + states, sum.size + size);
            sum.missed = sum.missed.min(missed);
            writers.push(writer);
        }
        let bits = format.bits(sum.size) + growth;
        Ok((Layer::new(self.position + 1, format, bits, writers), sum))
    }

    fn expand(
        &self,
        table: &mut Table,
        (gate, sieve, factors): (&Gate, Option<Sieve>, &[Option<Factor>]),
        (writer, next, tally): &mut (Writer, Successors, Tally),
    ) -> Result<()> {
        table.format.unrolled(
            #[inline(always)]
            |format| {
                table.for_each(
                    format,
                    #[inline(always)]
                    |key, terms| {
                        let terms = gate.pass(format, key, terms, &mut tally.missed);
                        if terms.is_empty() || sieve.is_some_and(|keeps| !keeps(key)) {
                            return Ok(());
                        }
                        tally.states += 1;
                        self.successors(key, next);
                        let size = format.size(terms);
                        for (label, key) in next.iter() {
                            tally.size += size;
                            let factor =
                                factors.get(label as usize).unwrap_or(&factors[0]).as_ref();
                            format.scale(
                                writer.push(format, key, terms, self.degree(label))?,
                                factor,
                            );
                        }
                        Ok(())
                    },
                )
            },
        )
    }
}
