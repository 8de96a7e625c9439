//! Taking several steps in one pass over the counts.
//!
//! A large array is limited by memory, not by additions. A fused step makes more additions for each
//! state, but reads and writes the array once where its parts would each have done so.

use rustc_hash::FxHashMap;

use super::diagram::Meter;
use super::moves::{Link, Moves};
use super::trellis::{Stage, Trellis};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::lists::Lists;

/// Writing a state's count costs about as much as this many additions into it.
const ADDITIONS_PER_STATE: f64 = 3.0;

/// Weighing a fusion costs more than it can save, unless the states outnumber the edges of their
/// diagram by this much.
const LEAST_STATES_PER_EDGE: u64 = if cfg!(test) { 1 } else { 1000 };

/// A larger fan-in would take bits from every limb.
const MOST_FAN_IN: u64 = 1 << 7;

#[derive(Clone, Copy)]
struct Weight {
    cost: f64,
    fan_in: u64,
}

struct Fuser<'a> {
    trellis: &'a mut Trellis,
    control: &'a Control,
    weights: FxHashMap<u32, Weight>,
    /// For two stages, the one that does both, if it is cheaper.
    fusions: FxHashMap<[u32; 2], Option<u32>>,
}

impl Trellis {
    /// Fuses neighbouring steps wherever that is cheaper. Steps then no longer match the
    /// encoding's.
    pub(crate) fn fused(mut self, control: &Control) -> Result<Self> {
        let steps =
            std::mem::take(&mut self.lap).into_iter().zip(std::mem::take(&mut self.cells_before));
        let mut fuser = Fuser {
            trellis: &mut self,
            control,
            weights: FxHashMap::default(),
            fusions: FxHashMap::default(),
        };
        let (mut lap, mut cells_before) = (Vec::new(), Vec::new());
        for (stage, cells) in steps {
            if let Some(last) =
                lap.last_mut().filter(|_| fuser.trellis.mirror != Some(cells.into()))
                && let Some(both) = fuser.fusion([*last, stage])?
            {
                *last = both;
            } else {
                lap.push(stage);
                cells_before.push(cells);
            }
        }
        Ok(Self { lap, cells_before, ..self })
    }
}

impl Fuser<'_> {
    fn fusion(&mut self, pair: [u32; 2]) -> Result<Option<u32>> {
        if let Some(&known) = self.fusions.get(&pair) {
            return Ok(known);
        }
        let [first, second] = pair.map(|stage| self.trellis.stages[stage as usize]);
        let charts = &self.trellis.charts;
        let edges: usize =
            charts.diagram(first.new).levels.iter().map(|level| level.nodes.items().len()).sum();
        let mut fusion = None;
        if charts.size(first.new) > LEAST_STATES_PER_EDGE * edges as u64 {
            let moves = charts
                .moves(first.step)
                .then(charts.moves(second.step), &mut Meter::new(self.control)?)?;
            let both = Stage { new: second.new, ..first };
            let weight = self.weigh(both, &moves)?;
            if weight.fan_in <= MOST_FAN_IN
                && weight.cost < self.cost(pair[0])? + self.cost(pair[1])?
            {
                let step = self.trellis.charts.add_moves(moves)?;
                let stage = self.trellis.stages.insert_full(Stage { step, ..both }).0 as u32;
                self.trellis.fan_in = self.trellis.fan_in.max(weight.fan_in);
                self.weights.insert(stage, weight);
                fusion = Some(stage);
            }
        }
        self.fusions.insert(pair, fusion);
        Ok(fusion)
    }

    fn cost(&mut self, index: u32) -> Result<f64> {
        if !self.weights.contains_key(&index) {
            let stage = self.trellis.stages[index as usize];
            self.weights.insert(index, self.weigh(stage, self.trellis.charts.moves(stage.step))?);
        }
        Ok(self.weights[&index].cost)
    }

    fn weigh(&self, stage: Stage, moves: &Moves) -> Result<Weight> {
        let charts = &self.trellis.charts;
        let links = moves.links(
            charts.diagram(stage.old),
            charts.diagram(stage.new),
            &mut Meter::new(self.control)?,
        )?;
        let cost =
            most_paths(&links, |_| 0) as f64 + ADDITIONS_PER_STATE * charts.size(stage.new) as f64;
        // Counts may be run in either direction.
        let fan_in =
            most_paths(&links, |link| link.new_edge).max(most_paths(&links, |link| link.old_edge));
        Ok(Weight { cost, fan_in })
    }
}

/// An upper bound on the paths that agree in `key` at every level. With a constant key it is the
/// number of all paths.
fn most_paths(links: &[Lists<Link>], key: impl Fn(&Link) -> u32) -> u64 {
    let mut below = vec![1];
    for level in links.iter().rev() {
        let most = |node: &[Link]| {
            let mut paths: Vec<(u32, u64)> =
                node.iter().map(|link| (key(link), below[link.child as usize])).collect();
            paths.sort_unstable();
            let sums = paths
                .chunk_by(|one, other| one.0 == other.0)
                .map(|same| same.iter().fold(0_u64, |sum, &(_, paths)| sum.saturating_add(paths)));
            sums.max().unwrap_or(0)
        };
        below = level.iter().map(most).collect();
    }
    below.first().copied().unwrap_or(0)
}
