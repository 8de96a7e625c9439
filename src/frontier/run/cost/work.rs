//! The work of one pass over a sweep.

use crate::base::error::Result;
use crate::frontier::run::Sweep;

/// To find a stride's load takes about as long as to describe it. Of those whose load is not known,
/// about this many stand for all.
const SAMPLED_STRIDES: usize = 48;

/// Sums over the strides.
#[derive(Clone, Copy, Default)]
pub(super) struct Work {
    pub(super) additions: f64,
    /// Only those of the distinct strides.
    pub(super) links: f64,
    pub(super) roundings: f64,
}

impl Work {
    fn with(self, other: Self) -> Self {
        let (additions, links) = (self.additions + other.additions, self.links + other.links);
        Self { additions, links, roundings: self.roundings + other.roundings }
    }
}

impl Sweep<'_> {
    pub(super) fn work(&mut self) -> Result<Work> {
        let (trellis, control) = (self.trellis, self.control);
        let used = self.strides.distinct.iter_mut().zip(&self.uses).filter(|(_, uses)| **uses > 0);
        let (known, unknown): (Vec<_>, Vec<_>) = used.partition(|(stride, _)| stride.has_load());
        let mut work = Work::default();
        // An odd distance does not keep to one place in a row as often.
        let distance = (unknown.len() / SAMPLED_STRIDES) | 1;
        for (mut strides, distance) in [(known, 1), (unknown, distance)] {
            // Additions go by the states, links by the diagram's edges, and roundings by the uses.
            let [mut all, mut sampled, mut sample] = [Work::default(); 3];
            for (index, (stride, uses)) in strides.iter_mut().enumerate() {
                let uses = **uses as f64;
                let size = Work {
                    additions: uses * trellis.sets.size(stride.new) as f64,
                    links: trellis.sets.diagram(stride.new).edges() as f64,
                    roundings: uses,
                };
                all = all.with(size);
                if index % distance == 0 {
                    let load = stride.load(trellis, control)?;
                    let (additions, roundings) =
                        (uses * load.additions, uses * (load.fan_in + 1) as f64);
                    sample = sample.with(Work { additions, links: load.links as f64, roundings });
                    sampled = sampled.with(size);
                }
            }
            let whole = |of: fn(Work) -> f64| of(sample) * of(all) / of(sampled).max(1.0);
            work = work.with(Work {
                additions: whole(|work| work.additions),
                links: whole(|work| work.links),
                roundings: whole(|work| work.roundings),
            });
        }
        Ok(work)
    }
}
