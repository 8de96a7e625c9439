//! One chunk of one step: the loops in which a sweep spends its time.

use fearless_simd::{Level, dispatch};

use super::format::Format;
use crate::frontier::plan::{Call, Chunk, Plan};

/// The words of some states, and their least costs if an optimum is wanted.
pub(super) struct Slices<W, C> {
    pub(super) words: W,
    pub(super) costs: Option<C>,
}

pub(super) type Source<'a> = Slices<&'a [i64], &'a [i32]>;
pub(super) type Target<'a> = Slices<&'a mut [i64], &'a mut [i32]>;

/// One chunk of a plan, and the counts that it reads.
pub(super) struct Kernel<'a> {
    pub(super) plan: &'a Plan,
    pub(super) chunk: &'a Chunk,
    pub(super) format: &'a Format,
    pub(super) source: &'a Source<'a>,
}

impl Kernel<'_> {
    /// Computes the chunk's part of the next array. Returns whether its counts need more limbs.
    pub(super) fn fill(&self, Slices { words, costs }: Target, pending: &mut Vec<Call>) -> bool {
        let Self { plan, format, .. } = self;
        let is_high = dispatch!(Level::new(), _simd => {
            words.fill(0);
            // Each arm is compiled on its own, with the number of limbs a constant where it is small.
            match (self.source.costs.zip(costs), plan.has_tags(), format.limbs) {
                (Some(costs), _, 1) if format.factors.is_empty() => self.add_cheapest_words(costs, words, pending),
                (Some(costs), _, _) => self.add_cheapest(costs, words, pending),
                (None, true, 1) => self.add_weighted(words, 1, pending),
                (None, true, limbs) => self.add_weighted(words, limbs, pending),
                (None, false, 1) => self.add(words, 1, pending),
                (None, false, 2) => self.add(words, 2, pending),
                (None, false, 3) => self.add(words, 3, pending),
                (None, false, 4) => self.add(words, 4, pending),
                (None, false, 5) => self.add(words, 5, pending),
                (None, false, 6) => self.add(words, 6, pending),
                (None, false, limbs) => self.add(words, limbs, pending),
            }
            format.has_high_word(words)
        });
        (is_high || format.headroom > 0) && format.settle(words)
    }

    #[inline(always)]
    fn add(&self, target: &mut [i64], limbs: usize, pending: &mut Vec<Call>) {
        self.plan.add(self.chunk, self.source.words, target, limbs, pending);
    }

    #[inline(always)]
    fn add_weighted(&self, target: &mut [i64], limbs: usize, pending: &mut Vec<Call>) {
        let source = self.source.words;
        self.plan.for_each_run(
            self.chunk,
            pending,
            #[inline(always)]
            |from, to, length, tag| {
                let (from, to, length) = (from * limbs, to * limbs, length * limbs);
                self.add_multiple(
                    &source[from..from + length],
                    tag.factor,
                    &mut target[to..to + length],
                );
            },
        );
    }

    /// A large factor's digits each shift the words by one more limb. That spills nothing into the
    /// next count, because of the format's headroom.
    #[inline(always)]
    fn add_multiple(&self, source: &[i64], factor: i32, target: &mut [i64]) {
        if self.format.factors.is_empty() {
            return add_scaled(source, factor.into(), target);
        }
        for (place, &digit) in self.format.factors[factor as usize - 1].iter().enumerate() {
            add_scaled(source, digit, &mut target[place..]);
        }
    }

    /// Every live state of a board has a source, so no cost stays at its first value.
    #[inline(always)]
    fn find_least_costs(&self, source: &[i32], target: &mut [i32], pending: &mut Vec<Call>) {
        target.fill(i32::MAX);
        self.plan.for_each_run(
            self.chunk,
            pending,
            #[inline(always)]
            |from, to, length, tag| {
                for (least, cost) in
                    target[to..to + length].iter_mut().zip(&source[from..from + length])
                {
                    *least = (cost + tag.sum).min(*least);
                }
            },
        );
    }

    /// Adds only the sources that reach a state at its least cost.
    #[inline(always)]
    fn add_cheapest(
        &self,
        (costs, least): (&[i32], &mut [i32]),
        target: &mut [i64],
        pending: &mut Vec<Call>,
    ) {
        self.find_least_costs(costs, least, pending);
        let (source, limbs) = (self.source.words, self.format.limbs);
        self.plan.for_each_run(
            self.chunk,
            pending,
            #[inline(always)]
            |from, to, length, tag| {
                for (from, to) in (from..from + length).zip(to..) {
                    if costs[from] + tag.sum == least[to] {
                        self.add_multiple(
                            &source[from * limbs..][..limbs],
                            tag.factor,
                            &mut target[to * limbs..][..limbs],
                        );
                    }
                }
            },
        );
    }

    /// The same for counts of one word, without a branch.
    #[inline(always)]
    fn add_cheapest_words(
        &self,
        (costs, least): (&[i32], &mut [i32]),
        target: &mut [i64],
        pending: &mut Vec<Call>,
    ) {
        self.find_least_costs(costs, least, pending);
        let source = self.source.words;
        self.plan.for_each_run(
            self.chunk,
            pending,
            #[inline(always)]
            |from, to, length, tag| {
                let sources = source[from..from + length].iter().zip(&costs[from..from + length]);
                let targets = target[to..to + length].iter_mut().zip(&least[to..to + length]);
                for ((sum, &least), (word, cost)) in targets.zip(sources) {
                    *sum += (word * i64::from(tag.factor)) & -i64::from(cost + tag.sum == least);
                }
            },
        );
    }
}

#[inline(always)]
fn add_scaled(source: &[i64], factor: i64, target: &mut [i64]) {
    target.iter_mut().zip(source).for_each(|(sum, word)| *sum += word * factor);
}
