//! From a problem's labels to the tags that a plan carries, and to what each tag does.
//!
//! The labels of a step that do the same make a *class*, and a run's tag is the number of its class.
//! Fused steps number their classes together, as the digits of one number. A plan has only those
//! tags, so it serves every place where its steps recur, whatever they weigh there.

use std::collections::hash_map::Entry;

use dashu_int::ops::{BitTest, UnsignedAbs};
use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::measure::{Effects, Measure};
use super::problem::{Label, Machine, StepId};
use super::sets::Tag;
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::memory::Reservation;

/// A factor up to this size multiplies a word directly.
pub(super) const LARGEST_SMALL_FACTOR: u64 = 1 << 16;

/// A larger one goes digit by digit, and may have this many bits.
const MOST_FACTOR_BITS: usize = 1 << 18;

/// With this bound a limb keeps at least six bits under any factor, and 29 under none.
const MOST_FAN_IN: u64 = 1 << 25;

/// Costs whose sums have no more bits than this take 32 bits each.
pub(super) const NARROW_COST_BITS: u32 = 29;

/// A label's cost, factor and class, without the digits of a long factor.
const BYTES_PER_LABEL: usize = 64;

pub(super) struct Weighing {
    pub(super) measure: Measure,
    /// For each step, unless the question has no weights, optimum or degree.
    effects: FxHashMap<StepId, Effects>,
    /// For each step that stands for those [like](super::Local::like) it.
    classes: FxHashMap<StepId, Classes>,
    /// The bits of the largest exact factor, if that is not small.
    pub(super) large_factor_bits: Option<usize>,
    /// The 32-bit lanes that a state's least cost takes, if there is an optimum.
    pub(super) cost_lanes: usize,
    _reservation: Reservation,
}

struct Classes {
    of_label: Vec<Tag>,
    /// A label of each class. The first is label 0.
    examples: Vec<Label>,
    largest_factor: u64,
}

impl Weighing {
    pub(super) fn new(
        problem: &dyn Machine,
        fan_in: u64,
        measure: &Measure,
        control: &Control,
    ) -> Result<Self> {
        if fan_in > MOST_FAN_IN {
            return Err(Error::limit(format!("one step has more than {MOST_FAN_IN} choices")));
        }
        let mut _reservation = control.reserve(0, "the weights of the steps")?;
        let (mut effects, mut alike) = (FxHashMap::default(), FxHashMap::<_, Vec<_>>::default());
        let (mut bits, mut all_costs) = (0, 0_u64);
        let steps = problem.schedule().steps();
        for step in steps.filter(|_| {
            measure.is_weighed() || measure.optimum.is_some() || measure.degree.is_some()
        }) {
            if let Entry::Vacant(place) = effects.entry(step) {
                control.proceed()?;
                let own = measure.effects(problem, step);
                let long: usize = own.factors.iter().map(|factor| factor.heap_bytes()).sum();
                _reservation.grow(((own.labels() + 2) * BYTES_PER_LABEL + long) as u64)?;
                let exact = own.factors.iter().filter(|factor| !factor.is_decimal());
                let sizes = exact.map(|factor| factor.as_whole().unsigned_abs());
                let large = sizes.filter(|size| *size > LARGEST_SMALL_FACTOR.into());
                bits = large.map(|size| size.bit_len()).fold(bits, usize::max);
                alike.entry(problem.like(step)).or_default().push(step);
                place.insert(own);
            }
            let most = effects[&step].costs.iter().map(|cost| cost.unsigned_abs()).max();
            all_costs = all_costs.saturating_add(most.unwrap_or(0));
        }
        if bits > MOST_FACTOR_BITS {
            return Err(Error::limit(format!(
                "the weight of one choice passes 2^{MOST_FACTOR_BITS}"
            )));
        }
        let classes = |(like, steps): (StepId, Vec<StepId>)| {
            (like, Classes::new(&Vec::from_iter(steps.iter().map(|step| &effects[step]))))
        };
        let is_wide = all_costs >> NARROW_COST_BITS > 0 || !problem.schedule().lap.is_empty();
        Ok(Self {
            measure: measure.clone(),
            classes: alike.into_iter().map(classes).collect(),
            effects,
            large_factor_bits: (bits > 0).then_some(bits),
            cost_lanes: measure.optimum.map_or(0, |_| 1 + usize::from(is_wide)),
            _reservation,
        })
    }

    /// What each label of a step does.
    pub(super) fn effects(&self, step: StepId) -> &Effects {
        self.effects.get(&step).unwrap_or(Effects::none())
    }

    pub(super) fn has_effects(&self) -> bool {
        !self.effects.is_empty()
    }

    /// What each tag of these steps does, when they are fused.
    pub(super) fn fused_effects(
        &self,
        problem: &dyn Machine,
        steps: impl Iterator<Item = StepId>,
    ) -> Effects {
        steps.fold(Effects::none().clone(), |earlier, step| {
            let (own, labels) = (self.effects(step), &self.classes[&problem.like(step)].examples);
            let mut both = Effects { costs: Vec::new(), factors: Vec::new(), ..earlier.clone() };
            for &label in labels {
                for tag in 0..earlier.labels() as Label {
                    both.costs.push(earlier.cost(tag) + own.cost(label));
                    both.factors.push(earlier.factor(tag) * own.factor(label));
                }
            }
            both
        })
    }

    /// The tag of a label, in the steps that are like this one.
    pub(super) fn tag(&self, like: StepId, label: Label) -> Tag {
        let tag = self.classes.get(&like).and_then(|classes| classes.of_label.get(label as usize));
        tag.copied().unwrap_or(Tag::NONE)
    }

    /// How many tags those steps have.
    pub(super) fn tags(&self, like: StepId) -> u32 {
        self.classes.get(&like).map_or(1, |classes| classes.examples.len() as u32)
    }

    /// The most by which they multiply a word directly, and at least 1.
    pub(super) fn largest_small_factor(&self, like: StepId) -> u64 {
        let classes = self.classes.get(&like).filter(|_| self.large_factor_bits.is_none());
        classes.map_or(1, |classes| classes.largest_factor)
    }
}

impl Classes {
    fn new(steps: &[&Effects]) -> Self {
        let (mut known, labels) = (IndexMap::new(), steps.iter().map(|step| step.labels()).max());
        let class = |label: Label| {
            let does = steps.iter().map(|step| (step.cost(label), step.factor(label)));
            let entry = known.entry(Vec::from_iter(does));
            let tag = Tag(entry.index() as u32);
            entry.or_insert(label);
            tag
        };
        let of_label = (0..labels.unwrap_or(1) as Label).map(class).collect();
        let exact = steps.iter().flat_map(|step| &step.factors).filter(|one| !one.is_decimal());
        let sizes = exact.map(|factor| factor.as_whole().unsigned_abs().try_into().unwrap_or(1));
        let largest_factor = sizes.fold(1, u64::max);
        Self { of_label, examples: known.into_values().collect(), largest_factor }
    }
}
