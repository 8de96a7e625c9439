//! Plain backtracking, for pieces so large that a board has few tilings.
//!
//! A state of the sweep spells every cell that a piece can reach, so each of its steps costs as
//! much as the largest piece. Here a piece costs that only when it is laid.

use super::puzzle::{by_rank, distribution};
use crate::base::error::{Error, Result};
use crate::base::forecast::Cost;
use crate::base::lists::Lists;
use crate::base::memory::Reservation;
use crate::exact_cover::Histogram;
use crate::frontier::{Distribution, Goal};
use crate::question::{Draw, Finder, Request, Search, Shortcut, Visit};
use crate::tiling::cover::Cover;

/// From this many cells of the board times cells of a piece, a short look for every tiling
/// costs far less than the sweep.
const LEAST_WORK: u64 = 1 << 20;
const SHORT_LOOK_VISITS_PER_CELL: u64 = 16;

/// Past this many the sweep would take minutes, and backtracking is the only method.
const MOST_SWEPT_WORK: u64 = 1 << 28;
const MOST_VISITS: u64 = 1 << 26;

/// Every tiling of a cover, as its placements.
pub(in crate::tiling) struct FewTilings<'a> {
    cover: &'a Cover,
    request: &'a Request,
    paths: Lists<u32>,
    reservation: Reservation,
}

impl<'a> FewTilings<'a> {
    /// `None` leaves the cover to another method.
    pub(in crate::tiling) fn find(cover: &'a Cover, request: &'a Request) -> Result<Option<Self>> {
        let area = cover.cells.len() as u64;
        let largest = cover.covered.iter().map(<[u32]>::len).max().unwrap_or(0) as u64;
        let has_decisions = cover.placements.iter().any(|placement| placement.decision.is_some());
        if area * largest <= MOST_SWEPT_WORK {
            let is_worth_a_look = area * largest >= LEAST_WORK && largest > 64 && !has_decisions;
            return match is_worth_a_look {
                true => Self::backtrack(cover, SHORT_LOOK_VISITS_PER_CELL * area, request),
                false => Ok(None),
            };
        }
        match has_decisions {
            true => None,
            false => Self::backtrack(cover, MOST_VISITS, request)?,
        }
        .map(Some)
        .ok_or_else(|| {
            Error::limit(format!(
                "{area} cells times a piece of {largest} are past the sweep's limit of {MOST_SWEPT_WORK}, and there are too many ways to try one by one"
            ))
        })
    }

    /// Covers the first empty cell in every way. `None` past so many visits to cells.
    fn backtrack(cover: &'a Cover, most_visits: u64, request: &'a Request) -> Result<Option<Self>> {
        let (area, control) = (cover.cells.len(), &request.control);
        let _work = control.reserve(32 * area as u64, "the search")?;
        let starting = Lists::grouping(
            area,
            (0..cover.covered.len()).map(|placement| cover.covered.get(placement)[0]),
        );
        let reservation = control.reserve(0, "the tilings")?;
        let mut found = Self { cover, request, paths: Lists::default(), reservation };
        let (mut is_covered, mut path) = (vec![false; area], Vec::new());
        // The placements still to try after each of `path`, and before the first.
        let mut untried = vec![starting.get(0).iter()];
        let mut visits = 0;
        let mark = |is_covered: &mut [bool], placement, value| {
            cover.covered.get(placement).iter().for_each(|&cell| is_covered[cell as usize] = value);
        };
        while let Some(choices) = untried.last_mut() {
            control.proceed()?;
            let Some(&placement) = choices.next() else {
                untried.pop();
                path.pop().into_iter().for_each(|last| mark(&mut is_covered, last, false));
                continue;
            };
            let cells = cover.covered.get(placement);
            let overlap = cells.iter().position(|&cell| is_covered[cell as usize]);
            visits += overlap.unwrap_or(cells.len()) + 1;
            if overlap.is_none() {
                mark(&mut is_covered, placement, true);
                path.push(placement);
                let next = (cells[0] as usize..area).find(|&cell| !is_covered[cell]);
                untried.push(next.map_or(&[][..], |cell| starting.get(cell as u32)).iter());
                if next.is_none() {
                    visits += path.len() + cover.quotas.len();
                    found.keep_if_allowed(&path)?;
                }
            }
            if visits as u64 > most_visits {
                return Ok(None);
            }
        }
        Ok(Some(found))
    }

    fn keep_if_allowed(&mut self, path: &[u32]) -> Result<()> {
        let mut copies = vec![0; self.cover.quotas.len()];
        for (kind, more) in path.iter().filter_map(|&placement| self.cover.charge(placement)) {
            copies[kind] += u64::from(more);
        }
        let mut counters = self.cover.quotas.iter().zip(copies);
        if counters.all(|(quota, copies)| (quota.least..=quota.most).contains(&copies))
            && self.cover.demands.are_met_by(path)
        {
            self.reservation.grow(2 * (4 + size_of_val(path)) as u64)?;
            self.paths.push(path.iter().copied());
        }
        Ok(())
    }
}

impl Search for FewTilings<'_> {
    fn list(&self, visit: Visit) -> Result<()> {
        for path in self.paths.iter() {
            if !visit(path)? {
                break;
            }
        }
        Ok(())
    }

    fn beats(&self, _seconds: f64) -> Result<bool> {
        Ok(true)
    }

    fn is_usual(&self) -> Result<bool> {
        Ok(true)
    }

    fn finder(&self) -> Result<Finder<'_>> {
        Ok(Box::new(|_, visit| self.list(visit).map(|()| true)))
    }
}

impl Shortcut for FewTilings<'_> {
    fn is_quicker(&self) -> bool {
        true
    }

    fn cost(&self) -> Result<Cost> {
        Ok(Cost::default())
    }

    fn count(&self, _goal: &mut Goal) -> Result<Distribution> {
        let mut histogram = Histogram::new();
        for path in self.paths.iter() {
            let mut values = vec![0; self.cover.statistics.len()];
            for gains in path.iter().map(|&placement| self.cover.gains(placement)) {
                values.iter_mut().zip(gains).for_each(|(sum, gain)| *sum += u64::from(gain));
            }
            *histogram.entry(values).or_default() += 1;
        }
        Ok(distribution(histogram, self.cover, &self.request.measure))
    }

    fn sampler(&self) -> Result<Option<Draw<'_>>> {
        Ok(by_rank(self.paths.len().into(), |ranks| {
            Ok(ranks.iter().map(|&rank| self.paths.get(rank as u32).to_vec()).collect())
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::question::Need;
    use crate::tiling::pieces::inventory::Inventory;
    use crate::{Board, Control, Pieces, Problem, Tilings};

    #[test]
    fn backtracking_agrees_with_the_sweep() {
        let control = Control::new();
        for list in ["domino,L3", "L3,domino:2..3", "monomino:..2,T4,L3:1..", "squares,L3"] {
            let flat = Board::rectangle(3, 4);
            for board in [flat.clone(), flat.wrap_columns(), Board::cuboid(2, 2, 2)] {
                let tilings = Tilings::new(board.clone(), Pieces::parse(list).unwrap());
                let request =
                    tilings.ask().by("L3").request(Need::Count, "a count", &control).unwrap();
                let inventory = Inventory::whole(&tilings, Some(&request)).unwrap();
                let cover = Cover::new(&board, &inventory, &control).unwrap();
                let found = FewTilings::backtrack(&cover, u64::MAX, &request).unwrap();
                let counts = found.unwrap().count(&mut Goal::default()).unwrap();
                assert_eq!(
                    Vec::from_iter(
                        counts
                            .into_iter()
                            .map(|(copies, count)| (copies[0] as u64, count.to_count().unwrap()))
                    ),
                    crate::tiling::tests::count_by(&tilings, "L3", &control).unwrap(),
                );
            }
        }
    }
}
