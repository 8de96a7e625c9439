//! From the links between two diagrams to blocks of additions, from the bottom level up.

use std::borrow::Cow;

use super::{Blocks, Call, Entry, Run};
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

/// In place of the block of a node under which there is no addition.
const EMPTY: u32 = NONE - 1;

pub(super) struct Compiled {
    pub(super) blocks: Blocks,
    /// Sorted by where they write.
    pub(super) entries: Vec<Entry>,
}

/// The source and the target.
type Sets<'a> = [(&'a Diagram, &'a Ranks); 2];

/// The additions under each node of one level. A node becomes a block only if it is called.
#[derive(Default)]
struct Drafts {
    runs: Lists<Run>,
    calls: Lists<Call>,
    /// The states under the node, in the source and in the target.
    spans: Vec<[u64; 2]>,
    visits: Vec<f32>,
    blocks: Vec<u32>,
}

/// Turns links, whose old edges are the source's, into blocks. No block reads or writes more than
/// `most_states`, which are below 2^32. The larger nodes are unfolded into entries.
pub(super) fn compile(
    links: &[Lists<Link>],
    sets: Sets,
    most_states: [u64; 2],
    uses: u64,
    tuning: &Tuning,
    meter: &mut Meter,
) -> Result<Compiled> {
    let (visits, spans) = visits_and_spans(links, sets, uses);
    let is_large = |[read, written]: [u64; 2]| read > most_states[0] || written > most_states[1];
    let is_tagged = links.iter().flat_map(Lists::items).any(|link| link.tag != Tag::NONE);
    let mut blocks = Blocks { single_tags: is_tagged.then(Vec::new), ..Blocks::default() };
    let mut below =
        Drafts { spans: vec![[1; 2]], visits: vec![0.0], blocks: vec![NONE], ..Drafts::default() };
    below.runs.push([Run { source: 0, target: 0, length: 1, tag: Tag::NONE }]);
    below.calls.close();
    let (mut in_order, mut block_of) = (Vec::new(), Vec::new());
    for (((depth, nodes), spans), visits) in links.iter().enumerate().zip(spans).zip(visits).rev() {
        let mut drafts =
            Drafts { blocks: vec![NONE; spans.len()], spans, visits, ..Drafts::default() };
        for (index, node) in nodes.iter().enumerate() {
            if is_large(drafts.spans[index]) {
                for link in node {
                    if !is_large(below.spans[link.child as usize]) {
                        below.block(link.child, &mut blocks);
                    }
                }
                drafts.runs.close();
                drafts.calls.close();
                continue;
            }
            let worth_copying =
                tuning.most_inlined.min((CALL_COST * drafts.visits[index]) as usize);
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
                let [source, target] = offsets(sets, depth, link).map(|offset| offset as u32);
                let mut place = Call { source, target, tag: link.tag, block: NONE };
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
        block_of.push(std::mem::replace(&mut below, drafts).blocks);
    }
    if below.spans.first().is_some_and(|&whole| !is_large(whole)) {
        below.block(0, &mut blocks);
    }
    block_of.push(below.blocks);
    block_of.reverse();
    Ok(Compiled { blocks, entries: unfold(links, sets, &block_of, meter)? })
}

/// Follows the links from the top down to each node that has a block.
fn unfold(
    links: &[Lists<Link>],
    sets: Sets,
    block_of: &[Vec<u32>],
    meter: &mut Meter,
) -> Result<Vec<Entry>> {
    let mut entries = Vec::new();
    let whole = Entry { source: 0, target: 0, tag: Tag::NONE, block: NONE };
    let mut pending = Vec::from_iter((!block_of[0].is_empty()).then_some((0, 0, whole)));
    while let Some((depth, node, entry)) = pending.pop() {
        match block_of[depth][node as usize] {
            NONE => pending.extend(links[depth].get(node).iter().rev().map(|link| {
                let [source, target] = offsets(sets, depth, link).map(|offset| offset as usize);
                let (source, target) = (entry.source + source, entry.target + target);
                (
                    depth + 1,
                    link.child,
                    Entry { source, target, tag: link.tag.then(entry.tag), ..entry },
                )
            })),
            EMPTY => {}
            block => {
                meter.spend(1)?;
                entries.push(Entry { block, ..entry });
            }
        }
    }
    entries.sort_by_key(|entry| entry.target);
    Ok(entries)
}

/// What a link adds to the rank in the source and in the target.
fn offsets([(_, source), (_, target)]: Sets, depth: usize, link: &Link) -> [u64; 2] {
    [source.offsets[depth][link.old_edge as usize], target.offsets[depth][link.new_edge as usize]]
}

/// For each level and node: how often it will be passed, and how many states lie under it.
fn visits_and_spans(
    links: &[Lists<Link>],
    sets: Sets,
    uses: u64,
) -> (Vec<Vec<f32>>, Vec<Vec<[u64; 2]>>) {
    let per_node = || links.iter().map(|nodes| nodes.len() as usize);
    let mut visits: Vec<_> = per_node().map(|nodes| vec![0.0; nodes]).collect();
    let whole = sets.map(|(_, ranks)| ranks.total());
    let mut spans: Vec<_> = per_node().map(|nodes| vec![whole; nodes]).collect();
    visits[0].fill(uses as f32);
    for depth in 1..links.len() {
        let span = |(diagram, ranks): (&Diagram, &Ranks), edge: u32| {
            let child = diagram.levels[depth - 1].nodes.items()[edge as usize].child();
            ranks.sizes[depth][child as usize]
        };
        for (parent, node) in links[depth - 1].iter().enumerate() {
            for link in node {
                visits[depth][link.child as usize] += visits[depth - 1][parent];
                spans[depth][link.child as usize] =
                    [span(sets[0], link.old_edge), span(sets[1], link.new_edge)];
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
        if self.runs.get(node).is_empty() && self.calls.get(node).is_empty() {
            self.blocks[node as usize] = EMPTY;
        } else if self.blocks[node as usize] == NONE {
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
            blocks.spans.push(self.spans[node as usize][1]);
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
