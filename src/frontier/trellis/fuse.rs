//! Taking several steps in one pass over the counts.
//!
//! A large array is limited by memory, not by additions. A fused step makes more additions for each
//! state, but reads and writes the array once where its parts would each have done so.

use rustc_hash::FxHashMap;

use super::{Stage, Trellis};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::lists::Lists;
use crate::base::memory::Reservation;
use crate::frontier::sets::{Link, Meter, Set, Transducer, most_paths};
use crate::frontier::weighing::LARGEST_SMALL_FACTOR;

/// Writing a state's count costs about as much as this many additions into it.
const ADDITIONS_PER_STATE: f64 = 3.0;
/// The same where an addition compares costs, or shifts a polynomial.
const DEAR_ADDITIONS_PER_STATE: f64 = 0.8;

/// A larger fan-in would take bits from every limb.
const MOST_FAN_IN: u64 = 1 << 7;

/// A state with a polynomial is as much work as this many with a count, over all its primes.
const WORK_PER_POLYNOMIAL: u64 = 32;

/// What each tag does is worked out wherever the weights change.
const MOST_TAGS: u32 = 1 << 10;

/// One or more steps, taken in one pass.
pub(crate) struct Stride {
    pub(crate) old: Set,
    pub(crate) new: Set,
    /// The first of the steps.
    pub(crate) stage: Stage,
    fused: Option<Transducer>,
    tags: u32,
    largest_small_factor: u64,
    load: Option<Load>,
}

#[derive(Clone, Copy)]
pub(crate) struct Load {
    /// With as many more as writing the new states is worth.
    pub(crate) additions: f64,
    pub(crate) links: usize,
    /// The most counts that are added into one, in either direction.
    pub(crate) fan_in: u64,
}

/// The steps of a trellis, in strides.
pub(crate) struct Strides {
    pub(crate) distinct: Vec<Stride>,
    /// For each section and each of its strides: the index of its first step, and its own.
    pub(crate) sections: [Vec<(u32, u32)>; 3],
    /// No step multiplies the largest count by more than this.
    pub(crate) growth: u64,
    reservation: Reservation,
}

impl Strides {
    /// Fuses neighbouring steps wherever that is cheaper and `may_join` allows it. That takes the
    /// section, and the indices of the first step and the last.
    pub(crate) fn new(
        trellis: &Trellis,
        may_join: impl Fn(usize, [usize; 2]) -> bool,
        control: &Control,
    ) -> Result<Self> {
        let reservation = control.reserve(0, "the plans of the steps")?;
        let stages = trellis.sections.iter().flatten();
        let factors = stages.map(|stage| trellis.weighing.largest_small_factor(stage.step));
        let growth = trellis.fan_in.saturating_mul(factors.max().unwrap_or(1));
        let mut strides =
            Self { distinct: Vec::new(), sections: Default::default(), growth, reservation };
        let (mut singles, mut fusions) = (FxHashMap::default(), FxHashMap::default());
        for (section, stages) in trellis.sections.iter().enumerate() {
            let mut list: Vec<(u32, u32)> = Vec::new();
            for (index, &stage) in stages.iter().enumerate() {
                let next = *singles
                    .entry(stage)
                    .or_insert_with(|| strides.add(Stride::single(stage, trellis)));
                if let Some((first, last)) = list.last_mut()
                    && may_join(section, [*first as usize, index])
                {
                    let both = match fusions.get(&[*last, next]) {
                        Some(&known) => known,
                        None => strides.fusion([*last, next], trellis, control)?,
                    };
                    fusions.insert([*last, next], both);
                    if let Some(both) = both {
                        *last = both;
                        continue;
                    }
                }
                list.push((index as u32, next));
            }
            strides.sections[section] = list;
        }
        Ok(strides)
    }

    fn add(&mut self, stride: Stride) -> u32 {
        self.distinct.push(stride);
        self.distinct.len() as u32 - 1
    }

    /// The stride that does both, if it is cheaper.
    fn fusion(
        &mut self,
        pair: [u32; 2],
        trellis: &Trellis,
        control: &Control,
    ) -> Result<Option<u32>> {
        let [first, second] = pair.map(|index| &self.distinct[index as usize]);
        let edges = trellis.sets.diagram(first.new).edges() as u64;
        let work = if trellis.weighing.measure.degree.is_some() { WORK_PER_POLYNOMIAL } else { 1 };
        if trellis.sets.size(first.new).saturating_mul(work)
            <= control.tuning.least_states_per_edge.saturating_mul(edges)
            || trellis.weighing.large_factor_bits.is_some()
            || first.tags.saturating_mul(second.tags) > MOST_TAGS
        {
            return Ok(None);
        }
        control.require_time()?;
        let meter = &mut Meter::new(control)?;
        let transducer = first.with_transducer(trellis, meter, |one, meter| {
            second
                .with_transducer(trellis, meter, |other, meter| one.then(first.tags, other, meter))
        })?;
        let bytes = transducer.bytes();
        let mut both = Stride {
            new: second.new,
            fused: Some(transducer),
            tags: first.tags * second.tags,
            largest_small_factor: first.largest_small_factor * second.largest_small_factor,
            load: None,
            ..*first
        };
        let load = both.load(trellis, control)?;
        let growth = load.fan_in.saturating_mul(both.largest_small_factor);
        if load.fan_in > MOST_FAN_IN || growth > LARGEST_SMALL_FACTOR {
            return Ok(None);
        }
        let mut apart = 0.0;
        for index in pair {
            apart += self.distinct[index as usize].load(trellis, control)?.additions;
        }
        if load.additions >= apart {
            return Ok(None);
        }
        self.reservation.grow(bytes)?;
        self.growth = self.growth.max(growth);
        Ok(Some(self.add(both)))
    }
}

impl Stride {
    pub(in crate::frontier) fn single(stage: Stage, Trellis { weighing, .. }: &Trellis) -> Self {
        Self {
            old: stage.old,
            new: stage.new,
            stage,
            fused: None,
            tags: weighing.tags(stage.step),
            largest_small_factor: weighing.largest_small_factor(stage.step),
            load: None,
        }
    }

    fn with_transducer<T>(
        &self,
        trellis: &Trellis,
        meter: &mut Meter,
        work: impl FnOnce(&Transducer, &mut Meter) -> Result<T>,
    ) -> Result<T> {
        match &self.fused {
            Some(fused) => work(fused, meter),
            None => {
                let tag = |label| trellis.weighing.tag(self.stage.step, label);
                work(&self.stage.transducer(trellis, &tag, meter)?, meter)
            }
        }
    }

    pub(crate) fn links(&self, trellis: &Trellis, meter: &mut Meter) -> Result<Vec<Lists<Link>>> {
        let (old, new) = (trellis.sets.diagram(self.old), trellis.sets.diagram(self.new));
        self.with_transducer(trellis, meter, |transducer, meter| transducer.links(old, new, meter))
    }

    pub(crate) fn has_load(&self) -> bool {
        self.load.is_some()
    }

    pub(crate) fn load(&mut self, trellis: &Trellis, control: &Control) -> Result<Load> {
        if let Some(load) = self.load {
            return Ok(load);
        }
        control.proceed()?;
        let links = self.links(trellis, &mut Meter::new(control)?)?;
        let paths =
            |key: fn(&Link) -> u32| most_paths(links.iter(), |link| (key(link), link.child, 1));
        let fan_in = paths(|link| link.new_edge).max(paths(|link| link.old_edge));
        let additions = paths(|_| 0) as f64;
        let measure = &trellis.weighing.measure;
        let is_dear = measure.degree.is_some() || measure.optimum.is_some();
        let per_state = if is_dear { DEAR_ADDITIONS_PER_STATE } else { ADDITIONS_PER_STATE };
        let additions = additions + per_state * trellis.sets.size(self.new) as f64;
        let links = links.iter().map(|level| level.items().len()).sum();
        Ok(*self.load.insert(Load { additions, links, fan_in }))
    }
}
