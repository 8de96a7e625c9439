//! How many solutions make each choice: over the runs of a step with its label, the sum of the ways
//! to the old state times the ways on from the new one.
//!
//! Under a modulus steps are fused, since each pass over the counts is limited by memory. The tag of a
//! run then has a digit for the label of each step. Under two steps with three labels each, the tag
//! 7 = 1 + 2·3 stands for label 1 and then label 2, and its sum is a share of both marginals.

use std::cell::Cell;
use std::collections::hash_map::Entry;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::Sweep;
use super::ways::WaysToFinish;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::frontier::counts::{Arithmetic, Products};
use crate::frontier::plan::{Direction, Layout, Plan};
use crate::frontier::problem::Label;
use crate::frontier::sets::{Meter, Tag, Transducer};
use crate::frontier::trellis::{HEAD, Stage, Strides, Trellis};
use crate::number::{Modulus, Number};

/// Each tag of fused steps has a sum of its own.
const MOST_TAGS: u32 = 1 << 12;

impl Trellis {
    /// Gives `each` the position of a step, a label that some solution has there, and the solutions
    /// that have it, in one or more shares. Returns all the solutions.
    pub(crate) fn marginals(
        &self,
        modulus: Option<Modulus>,
        control: &Control,
        mut each: impl FnMut(usize, Label, Number),
    ) -> Result<Number> {
        let (arithmetic, denominator) = (self.arithmetic(modulus), self.denominator(0));
        let ways = WaysToFinish::new(Sweep::for_marginals(self, arithmetic, control)?, arithmetic)?;
        let (sweep, mut plans) = (&ways.sweep, FxHashMap::default());
        let mut front = sweep.start(arithmetic, Direction::Forward)?;
        ways.for_each_stride(|positions, after| {
            let (stride, steps) = (
                sweep.stride_over(positions.start).0,
                positions.start as usize..positions.end as usize,
            );
            let (plan, bases) = match plans.entry(stride) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(place) => place.insert(self.labelled_plan(
                    &self.sections[HEAD][steps.clone()],
                    sweep.uses[stride],
                    control,
                )?),
            };
            let labels = |tag: usize| {
                steps.clone().zip(&*bases).scan(tag as Label, |rest, (position, base)| {
                    Some((position, std::mem::replace(rest, *rest / base) % base))
                })
            };
            let cost_of_the_rest = |tag| {
                ways.cost
                    - labels(tag)
                        .map(|(at, label)| self.effects((HEAD, at)).cost(label))
                        .sum::<i64>()
            };
            let (tags, products) =
                (bases.iter().product::<u32>() as usize, Products(&front.counts, after));
            for (tag, sum) in shares((plan, tags), products, &cost_of_the_rest, control)? {
                let weigh = |sum, (at, label)| &sum * self.effects((HEAD, at)).factor(label);
                let count = arithmetic.reduced(labels(tag).fold(sum, weigh)).over(&denominator);
                for (position, label) in labels(tag).filter(|&(_, label)| label > 0) {
                    each(position, label, count.clone());
                }
            }
            if sweep.uses[stride] == 1 {
                plans.remove(&stride);
            }
            sweep.run(&mut front, positions.end)
        })?;
        Ok(ways.total.over(&denominator))
    }

    /// A step whose tags are its labels, and a number above them all.
    fn labelled(&self, stage: Stage, meter: &mut Meter) -> Result<(Transducer, u32)> {
        let highest = Cell::new(0);
        let tag = |label: Label| {
            highest.set(label.max(highest.get()));
            Tag(label)
        };
        Ok((stage.transducer(self, &tag, meter)?, highest.get() + 1))
    }

    /// The plan of a stride that is run this often, and the base of each digit of its tags.
    fn labelled_plan(
        &self,
        stages: &[Stage],
        uses: u64,
        control: &Control,
    ) -> Result<(Plan, Vec<u32>)> {
        let [old, new] =
            [stages[0].old, stages[stages.len() - 1].new].map(|set| self.sets.diagram(set));
        let mut bases = Vec::new();
        let links = |meter: &mut Meter| {
            let (mut all, base) = self.labelled(stages[0], meter)?;
            bases.push(base);
            for &stage in &stages[1..] {
                let (next, base) = self.labelled(stage, meter)?;
                all = all.then(bases.iter().product(), &next, meter)?;
                bases.push(base);
            }
            all.links(old, new, meter)
        };
        Ok((
            Plan::new(links, (old, new), Direction::Forward, uses, Layout::Arrays, control)?,
            bases,
        ))
    }
}

impl<'a> Sweep<'a> {
    /// A sweep across a board, whose strides have few combinations of labels.
    pub(super) fn for_marginals(
        trellis: &'a Trellis,
        arithmetic: Arithmetic,
        control: &'a Control,
    ) -> Result<Self> {
        let stepwise = Self::stepwise(trellis, control)?;
        // Fusing makes more products, which only short ones repay. Few states are never fused.
        let is_short =
            arithmetic != Arithmetic::Exact && stepwise.format(arithmetic).has_plain_words();
        if !is_short || trellis.most_states() <= control.tuning.least_states_per_edge {
            return Ok(stepwise);
        }
        let (stages, mut bases) = (&trellis.sections[HEAD], FxHashMap::default());
        for &stage in stages {
            if let Entry::Vacant(place) = bases.entry(stage) {
                place.insert(trellis.labelled(stage, &mut Meter::new(control)?)?.1);
            }
        }
        let has_few_tags = |_, [first, last]: [usize; 2]| {
            stages[first..=last].iter().map(|stage| bases[stage]).fold(1, u32::saturating_mul)
                <= MOST_TAGS
        };
        Ok(Self::new(trellis, 0, Strides::new(trellis, has_few_tags, control)?, control))
    }
}

/// As [`Products::by_tag`] for a whole plan, in one or more shares.
fn shares(
    (plan, tags): (&Plan, usize),
    products: Products,
    cost: &(dyn Fn(usize) -> i64 + Sync),
    control: &Control,
) -> Result<Vec<(usize, Number)>> {
    let sum_up = |chunks| products.by_tag((plan, chunks), tags, cost);
    if products.1.words().len() < control.tuning.fewest_parallel_words {
        return Ok(sum_up(&plan.chunks));
    }
    let share = plan.chunks.len().div_ceil(4 * control.thread_count());
    control.in_parallel(|| Ok(plan.chunks.par_chunks(share).flat_map_iter(sum_up).collect()))
}
