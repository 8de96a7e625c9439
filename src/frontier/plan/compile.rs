//! From the links between two diagrams to blocks of additions, from the bottom level up.

use std::borrow::Cow;

use super::{Blocks, Call, Run};
use crate::base::error::Result;
use crate::base::lists::Lists;
use crate::base::tuning::Tuning;
use crate::frontier::sets::{Diagram, Link, Meter, NONE, Ranks, Tag};

/// Calling a block once costs about as much as copying this many of its additions.
const CALL_COST: f32 = 4.0;

/// Shorter runs are quicker as single additions, whose loop has no branch to mispredict.
const SHORTEST_RUN: u32 = 8;

/// Sorting a block's additions costs about as much as running it this many times.
const FEWEST_VISITS_TO_SORT: f32 = 64.0;

/// The additions under each node of one level. A node becomes a block only if it is called.
#[derive(Default)]
struct Drafts {
    runs: Lists<Run>,
    calls: Lists<Call>,
    spans: Vec<u64>,
    visits: Vec<f32>,
    blocks: Vec<u32>,
}

/// Turns links, whose old edges are the source's, into blocks. Returns the whole step's block too.
pub(super) fn compile(
    links: &[Lists<Link>],
    source: &Ranks,
    target: &Diagram,
    target_ranks: &Ranks,
    uses: u64,
    tuning: &Tuning,
    meter: &mut Meter,
) -> Result<(Blocks, u32)> {
    let (visits, spans) = visits_and_spans(links, target, target_ranks, uses);
    let is_tagged = links.iter().flat_map(Lists::items).any(|link| link.tag != Tag::NONE);
    let mut blocks = Blocks { single_tags: is_tagged.then(Vec::new), ..Blocks::default() };
    let mut below =
        Drafts { spans: vec![1], visits: vec![0.0], blocks: vec![NONE], ..Drafts::default() };
    below.runs.push([Run { source: 0, target: 0, length: 1, tag: Tag::NONE }]);
    below.calls.close();
    let mut in_order = Vec::new();
    for (((depth, nodes), spans), visits) in links.iter().enumerate().zip(spans).zip(visits).rev() {
        let mut drafts =
            Drafts { blocks: vec![NONE; spans.len()], spans, visits, ..Drafts::default() };
        for (index, node) in nodes.iter().enumerate() {
            let is_large = drafts.spans[index] > tuning.chunk_states;
            let worth_copying = if is_large {
                0
            } else {
                tuning.most_inlined.min((CALL_COST * drafts.visits[index]) as usize)
            };
            // Links on one diagonal take neighbours to neighbours, so their runs may join.
            in_order.clear();
            in_order.extend(node);
            if worth_copying > 0 {
                in_order.sort_unstable_by_key(|link: &&Link| {
                    u64::from(link.new_edge.wrapping_sub(link.old_edge)) << 32
                        | u64::from(link.old_edge)
                });
            }
            for link in &in_order {
                // The trellis refused more than 2^32 states, so every offset fits.
                let mut place = Call {
                    source: source.offsets[depth][link.old_edge as usize] as u32,
                    target: target_ranks.offsets[depth][link.new_edge as usize] as u32,
                    tag: link.tag,
                    block: NONE,
                };
                let (runs, calls) = (below.runs.get(link.child), below.calls.get(link.child));
                if runs.len() + calls.len() <= worth_copying {
                    meter.spend(runs.len() + calls.len())?;
                    drafts.add_runs(runs, place);
                    drafts.calls.add_all(calls.iter().map(|call| call.within(place)));
                } else {
                    place.block = below.block(link.child, &mut blocks);
                    drafts.calls.add(place);
                }
            }
            drafts.runs.close();
            drafts.calls.close();
        }
        below = drafts;
    }
    if below.spans.is_empty() {
        return Ok((blocks, NONE));
    }
    let root = below.block(0, &mut blocks);
    Ok((blocks, root))
}

/// For each level and node: how often it will be passed, and how many states lie under it.
fn visits_and_spans(
    links: &[Lists<Link>],
    target: &Diagram,
    ranks: &Ranks,
    uses: u64,
) -> (Vec<Vec<f32>>, Vec<Vec<u64>>) {
    let per_node = || links.iter().map(|nodes| nodes.len() as usize);
    let mut visits: Vec<_> = per_node().map(|nodes| vec![0.0; nodes]).collect();
    let mut spans: Vec<_> = per_node().map(|nodes| vec![ranks.total(); nodes]).collect();
    visits[0].fill(uses as f32);
    for depth in 1..links.len() {
        for (parent, node) in links[depth - 1].iter().enumerate() {
            for link in node {
                let target_node =
                    target.levels[depth - 1].nodes.items()[link.new_edge as usize].child();
                visits[depth][link.child as usize] += visits[depth - 1][parent];
                spans[depth][link.child as usize] = ranks.sizes[depth][target_node as usize];
            }
        }
    }
    (visits, spans)
}

impl Drafts {
    fn add_runs(&mut self, mut runs: &[Run], place: Call) {
        let shifted = |run: &Run| Run {
            source: run.source + place.source,
            target: run.target + place.target,
            tag: run.tag.then(place.tag),
            length: run.length,
        };
        if let (Some(last), Some(first)) =
            (self.runs.open_list().last_mut(), runs.first().map(shifted))
            && last.absorb(first)
        {
            runs = &runs[1..];
        }
        self.runs.add_all(runs.iter().map(shifted));
    }

    fn block(&mut self, node: u32, blocks: &mut Blocks) -> u32 {
        if self.blocks[node as usize] == NONE {
            self.blocks[node as usize] = blocks.calls.len();
            let mut runs = Cow::from(self.runs.get(node));
            if self.visits[node as usize] >= FEWEST_VISITS_TO_SORT {
                join_and_sort(runs.to_mut());
            }
            for &run in runs.iter() {
                if run.length < SHORTEST_RUN {
                    (0..run.length).for_each(|state| {
                        blocks.singles.add([run.source + state, run.target + state])
                    });
                    if let Some(tags) = &mut blocks.single_tags {
                        tags.extend((0..run.length).map(|_| run.tag));
                    }
                } else {
                    blocks.runs.add(run);
                }
            }
            blocks.singles.close();
            blocks.runs.close();
            blocks.calls.push(self.calls.get(node).iter().copied());
            blocks.spans.push(self.spans[node as usize]);
        }
        self.blocks[node as usize]
    }
}

impl Run {
    /// Takes in the other run, if it goes on where this one ends.
    fn absorb(&mut self, next: Self) -> bool {
        let end = (self.source + self.length, self.target + self.length, self.tag);
        let goes_on = end == (next.source, next.target, next.tag);
        self.length += if goes_on { next.length } else { 0 };
        goes_on
    }
}

/// Joins runs that different links gave, and orders them by source. The targets are in cache
/// already, so only the sources' order matters.
fn join_and_sort(runs: &mut Vec<Run>) {
    runs.sort_unstable_by_key(|run| {
        u64::from(run.target.wrapping_sub(run.source)) << 32 | u64::from(run.source)
    });
    runs.dedup_by(|next, last| last.absorb(*next));
    runs.sort_unstable_by_key(|run| run.source);
}
