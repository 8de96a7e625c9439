//! The search, as the questions see it.

use std::cell::{Cell, OnceCell};

use dashu_int::UBig;

use super::items::Items;
use crate::base::error::{ErrorKind, Result};
use crate::base::forecast::{Cost, Doubt, Source};
use crate::base::once::once;
use crate::exact_cover::{Histogram, Ledger, Listing, Strategy};
use crate::frontier::{Distribution, Goal, Measure};
use crate::number::Number;
use crate::question::{Choice, Draw, Finder, Need, Search, Shortcut, Visit};
use crate::tiling::conditions::symmetry::Symmetries;
use crate::tiling::cover::Cover;
use crate::tiling::task::Tiler;

/// In a *set* of pieces, their copies have at least this many combinations, and kinds have at most
/// this many copies on average. The sweep's states then rarely repeat.
const FEWEST_COMBINATIONS: u64 = 1 << 5;
const MOST_PIECES_PER_KIND: u64 = 3;

/// A set is plainly for the search past this many combinations, or if so many probes suggest fewer
/// than so many tilings. Stored checkpoints depend on this rule.
const MOST_SWEPT_COMBINATIONS: u64 = 1 << 16;
const PROBES: u32 = 1 << 8;
const MOST_TILINGS: f64 = 1e7;

/// How a search's estimate is read. It errs on the low side, and most where pieces repeat.
struct Trust {
    /// The factor on its time.
    caution: f64,
    /// A longer search is not expected to finish.
    most_seconds: f64,
}

const WITH_A_SET: Trust = Trust { caution: 0.25, most_seconds: 1e7 };
const WITH_REPEATS: Trust = Trust { caution: 4.0, most_seconds: 3600.0 };

/// An estimate goes this far past the time in question, so that it answers the next questions too.
const MARGIN: f64 = 8.0;

/// Symmetry rarely saves more than this factor.
const USUAL_SYMMETRIES: f64 = 48.0;

pub(in crate::tiling) struct Puzzle<'a> {
    tiler: &'a Tiler<'a>,
    cover: &'a Cover,
    is_set: bool,
    /// Each is made on demand, since most problems are swept before any is needed.
    items: OnceCell<Items>,
    leaders: OnceCell<Vec<u32>>,
    plan: OnceCell<Strategy>,
    listing: OnceCell<Listing>,
    /// The search is known to take longer than this.
    least_seconds: Cell<f64>,
}

impl<'a> Puzzle<'a> {
    /// `None` past the search's limits.
    pub(in crate::tiling) fn new(tiler: &'a Tiler<'a>, cover: &'a Cover) -> Option<Self> {
        Items::can_hold(cover).then(|| Self {
            tiler,
            cover,
            is_set: is_set(cover),
            items: OnceCell::new(),
            leaders: OnceCell::new(),
            plan: OnceCell::new(),
            listing: OnceCell::new(),
            least_seconds: Cell::new(0.0),
        })
    }

    fn items(&self) -> Result<&Items> {
        once(&self.items, || Items::new(self.cover, &self.tiler.request.control))
    }

    /// For each option, the least that a symmetry takes it to. It is empty where none is used.
    fn leaders(&self) -> Result<&[u32]> {
        let Tiler { problem, request, is_folded, .. } = self.tiler;
        let find = || {
            if *is_folded || self.cover.cells.is_empty() {
                return Ok(Vec::new());
            }
            match Symmetries::new(&problem.board, self.cover, &request.control) {
                Err(error) if error.kind() == ErrorKind::Limit => Ok(Vec::new()),
                symmetries => Ok(self.items()?.leaders(symmetries?.images_keeping_statistics())),
            }
        };
        once(&self.leaders, find).map(Vec::as_slice)
    }

    fn plan(&self) -> Result<&Strategy> {
        once(&self.plan, || self.items()?.search.plan(self.leaders()?, f64::INFINITY))
    }

    fn listing(&self) -> Result<&Listing> {
        once(&self.listing, || self.items()?.search.listing())
    }

    /// Looks no closer than it must to tell.
    fn is_within(&self, seconds: f64) -> Result<bool> {
        if let Some(plan) = self.plan.get() {
            return Ok(plan.seconds() <= seconds);
        }
        if seconds <= self.least_seconds.get() {
            return Ok(false);
        }
        let (horizon, is_count) = (MARGIN * seconds, self.tiler.request.need == Need::Count);
        if self.plainly_takes(horizon * if is_count { USUAL_SYMMETRIES } else { 1.0 })? {
            self.least_seconds.set(horizon);
            return Ok(false);
        }
        if !is_count {
            return Ok(self.listing()?.seconds <= seconds);
        }
        let plan = self.items()?.search.plan(self.leaders()?, horizon)?;
        let items = self.items()?;
        self.tiler
            .request
            .control
            .foresee(Source::Search, || self.cost_of(plan.seconds(), items))?;
        if plan.seconds() >= horizon {
            // A longer race would find a somewhat better plan.
            self.least_seconds.set(plan.seconds() / 2.0);
            return Ok(false);
        }
        Ok(self.plan.get_or_init(|| plan).seconds() <= seconds)
    }

    /// If it does, no table that was made for the glance is kept, so the sweep has the whole budget.
    fn plainly_takes(&self, seconds: f64) -> Result<bool> {
        if let Some(items) = self.items.get() {
            return items.search.plainly_takes(seconds);
        }
        let items = Items::new(self.cover, &self.tiler.request.control)?;
        let is_too_long = items.search.plainly_takes(seconds)?;
        if !is_too_long {
            self.items.set(items).ok();
        }
        Ok(is_too_long)
    }

    /// That of a walk that takes one thread these `seconds`.
    fn cost_of(&self, seconds: f64, items: &Items) -> Cost {
        let (gain, bytes) =
            (self.tiler.request.control.gain(usize::MAX), items.search.bytes() as f64);
        Cost { doubt: Doubt::sample(3.0, 2.0), ..Cost::of(seconds / gain, bytes) }
    }

    fn choices(&self, items: &Items, options: &[u32]) -> Vec<Choice> {
        let placements = options.iter().map(|&option| items.placements[option as usize]);
        placements.filter(|&placement| !self.cover.is_gap(placement)).collect()
    }
}

/// The combinations of copies that a sweep would have to tell apart.
fn combinations(cover: &Cover) -> u64 {
    let counted = cover.quotas.iter().filter(|quota| quota.is_counted());
    counted.map(|quota| quota.last_counted().saturating_add(1)).fold(1, u64::saturating_mul)
}

fn is_set(cover: &Cover) -> bool {
    let kinds = cover.quotas.iter().filter(|quota| quota.is_counted()).count() as u64;
    let smallest = cover.covered.iter().map(<[u32]>::len).min().unwrap_or(1).max(1);
    let copies = cover.quotas.iter().map(|quota| quota.most).fold(0, u64::saturating_add);
    let pieces = copies.min((cover.cells.len() / smallest) as u64);
    combinations(cover) >= FEWEST_COMBINATIONS && pieces <= MOST_PIECES_PER_KIND * kinds
}

/// The answer, given the tilings for each value of the cover's statistics.
pub(in crate::tiling) fn distribution(
    histogram: Histogram,
    cover: &Cover,
    measure: &Measure,
) -> Distribution {
    let mut answer = Distribution::new();
    for (mut values, count) in histogram {
        // With no placement there are no gains to tell how many statistics there are.
        values.resize(cover.statistics.len(), 0);
        let values = Vec::from_iter(values.into_iter().map(|value| value as i64));
        measure.tally(&values, Number::whole(count), &mut answer);
    }
    measure.keep_best(&mut answer);
    answer
}

/// Draws below a total as the sweep does, so that no sample depends on the budget, which picks the method.
pub(in crate::tiling) fn by_rank<'a>(
    total: u64,
    at_ranks: impl Fn(&[u64]) -> Result<Vec<Vec<Choice>>> + 'a,
) -> Option<Draw<'a>> {
    (total > 0).then(|| -> Draw {
        Box::new(move |random, batch| {
            let rank = |_| {
                u64::try_from(random.below_big(&UBig::from(total))).expect("it is below the total")
            };
            at_ranks(&Vec::from_iter((0..batch).map(rank)))
        })
    })
}

impl Search for Puzzle<'_> {
    fn list(&self, visit: Visit) -> Result<()> {
        let items = self.items()?;
        items.search.list(self.listing()?, &mut |options| visit(&self.choices(items, options)))
    }

    fn beats(&self, seconds: f64) -> Result<bool> {
        let Trust { caution, most_seconds } = if self.is_set { WITH_A_SET } else { WITH_REPEATS };
        match self.is_within((seconds / caution).min(most_seconds)) {
            Err(error) if error.kind() == ErrorKind::Limit => {
                // It is tried again later, when the sweep may have given its memory back.
                self.least_seconds.set((MARGIN * seconds).min(most_seconds / 2.0));
                Ok(false)
            }
            verdict => verdict,
        }
    }

    fn is_usual(&self) -> Result<bool> {
        Ok(self.is_set
            && (combinations(self.cover) > MOST_SWEPT_COMBINATIONS
                || self.items()?.search.probed_solutions(PROBES)? < MOST_TILINGS))
    }

    fn finder(&self) -> Result<Finder<'_>> {
        let items = self.items()?;
        let mut restarts = items.search.restarts()?;
        Ok(Box::new(move |seconds, visit| {
            restarts.run(seconds, &mut |options| visit(&self.choices(items, options)))
        }))
    }
}

impl Shortcut for Puzzle<'_> {
    /// A search shows its first tilings long before it would end, so it need not be expected to.
    fn is_quicker(&self) -> bool {
        match self.tiler.request.need {
            Need::First => self.is_set,
            // The sweep meets any error again, and reports it.
            Need::List => self.is_usual().unwrap_or(false),
            _ => false,
        }
    }

    fn cost(&self) -> Result<Cost> {
        Ok(match self.tiler.request.need {
            Need::Count => self.cost_of(self.plan()?.seconds(), self.items()?),
            // One walk counts the tilings, and a second finds those that are drawn.
            _ => self.cost_of(1.5 * self.listing()?.seconds, self.items()?),
        })
    }

    fn count(&self, goal: &mut Goal) -> Result<Distribution> {
        let (search, checkpoint) = (&self.items()?.search, &mut goal.checkpoint);
        let stored: Option<Ledger> =
            checkpoint.as_ref().map_or(Ok(None), |file| file.stored_search())?;
        let stored_plan = match &stored {
            Some(ledger) => search.plan_of(ledger, self.leaders()?),
            None => None,
        };
        let plan = stored_plan.as_ref().map_or_else(|| self.plan(), Ok)?;
        let histogram = search.count(plan, stored, &mut |ledger| {
            checkpoint.as_mut().map_or(Ok(()), |file| file.save_search(ledger))
        })?;
        Ok(distribution(histogram, self.cover, &self.tiler.request.measure))
    }

    fn sampler(&self) -> Result<Option<Draw<'_>>> {
        let (items, listing) = (self.items()?, self.listing()?);
        let counts = items.search.count_by_task(listing)?;
        Ok(by_rank(counts.iter().sum(), move |ranks| {
            let found = items.search.at_ranks(listing, &counts, ranks)?;
            Ok(found.iter().map(|options| self.choices(items, options)).collect())
        }))
    }
}
