//! Listing and sampling tilings, with whichever engine would count them.
//!
//! Up to symmetry, a class is stood for by its least member. Keeping only those from a uniform
//! stream of tilings leaves a uniform stream of classes.

use dashu_int::UBig;

use super::cover::Cover;
use super::inventory::{Inventory, block_name};
use super::problem::Tilings;
use super::solution::{PlacedPiece, Tiling};
use super::symmetry::Symmetries;
use super::{search, zero_proof};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::memory::Reservation;
use crate::frontier::{Encoding, Sampler, Trellis, for_each_path};
use crate::grid::Shape;
use crate::number::Random;

/// Samples are drawn in batches of about this many cells, which share one pass over the counts.
const BATCH_CELLS: usize = 1 << 20;

type Each<'a> = &'a mut dyn FnMut(Tiling) -> bool;

/// Finds the placements of the tilings with some ranks.
type Unrank<'a> = &'a dyn Fn(Vec<UBig>) -> Result<Vec<Vec<u32>>>;

pub(super) fn list(problem: &Tilings, control: &Control, each: Each) -> Result<()> {
    let Some(solver) = Solver::new(problem, control)? else { return Ok(()) };
    let mut visit = |path: &[u32]| Ok(!solver.is_least_of_class(path) || each(solver.tiling(path)));
    if solver.cover.cells.is_empty() {
        return visit(&[]).map(drop);
    }
    if let Some(search) = search::choose(&solver.cover, control)? {
        return search.for_each_path(control, &mut visit);
    }
    let encoding = Encoding::new(&solver.cover, control)?;
    Trellis::to_list(&encoding, control)?
        .map_or(Ok(()), |trellis| for_each_path(&encoding, &trellis, control, visit))
}

pub(super) fn sample(
    problem: &Tilings,
    how_many: u64,
    seed: u64,
    control: &Control,
    each: Each,
) -> Result<()> {
    let Some(solver) = Solver::new(problem, control)? else { return Ok(()) };
    let mut draw = |total: &UBig, unrank: Unrank| solver.draw(how_many, seed, total, unrank, each);
    if solver.cover.cells.is_empty() {
        return draw(&UBig::ONE, &|ranks| Ok(vec![Vec::new(); ranks.len()]));
    }
    if let Some(search) = search::choose(&solver.cover, control)? {
        let counts = search.count_by_task(control)?;
        let narrow = |rank: UBig| u64::try_from(rank).expect("a rank is below the total");
        return draw(&counts.iter().sum::<u64>().into(), &|ranks| {
            search.paths(&counts, &Vec::from_iter(ranks.into_iter().map(narrow)), control)
        });
    }
    let encoding = Encoding::new(&solver.cover, control)?;
    let Some(trellis) = Trellis::to_count(&encoding, control)? else { return Ok(()) };
    let sampler = Sampler::new(&encoding, &trellis, control)?;
    draw(&sampler.total, &|ranks| sampler.paths(ranks))
}

struct Solver<'a> {
    problem: &'a Tilings,
    control: &'a Control,
    inventory: Inventory,
    cover: Cover,
    /// For each symmetry in use, where it takes each placement.
    images: Vec<Vec<u32>>,
    _reservation: Reservation,
}

impl<'a> Solver<'a> {
    /// `None` where there is plainly no tiling.
    fn new(problem: &'a Tilings, control: &'a Control) -> Result<Option<Self>> {
        let Tilings { board, pieces, is_up_to_symmetry, .. } = problem;
        let inventory = if *is_up_to_symmetry { Inventory::whole } else { Inventory::growing }(
            pieces, board, None,
        )?;
        if !zero_proof::may_have_tilings(board, &inventory, control)? {
            return Ok(None);
        }
        let cover = Cover::new(board, &inventory, control)?;
        let (mut images, mut reservation) = (Vec::new(), control.reserve(0, "the symmetries")?);
        if *is_up_to_symmetry {
            let symmetries = Symmetries::new(board, &cover, control)?;
            reservation.grow((4 * symmetries.motions.len() * cover.placements.len()) as u64)?;
            images.extend(
                symmetries.motions.iter().filter_map(|&motion| symmetries.placement_images(motion)),
            );
        }
        Ok(Some(Self { problem, control, inventory, cover, images, _reservation: reservation }))
    }

    fn is_least_of_class(&self, path: &[u32]) -> bool {
        let image = |images: &Vec<u32>| {
            let mut image: Vec<u32> =
                path.iter().map(|&placement| images[placement as usize]).collect();
            image.sort_unstable();
            image
        };
        let mut members = self.images.iter().map(image);
        members.next().is_none_or(|own| members.all(|other| own <= other))
    }

    /// Ranks come from one stream, so the samples do not depend on how they are batched.
    fn draw(
        &self,
        mut wanted: u64,
        seed: u64,
        total: &UBig,
        unrank: Unrank,
        each: Each,
    ) -> Result<()> {
        let mut random = Random::new(seed);
        let largest_batch = (BATCH_CELLS / (self.cover.cells.len() + 16)).max(1) as u64;
        while wanted > 0 && !total.is_zero() {
            self.control.proceed()?;
            let batch =
                wanted.saturating_mul((2 * self.images.len()).max(1) as u64).min(largest_batch);
            let paths = unrank((0..batch).map(|_| random.below_big(total)).collect())?;
            for path in paths.iter().filter(|path| self.is_least_of_class(path)) {
                wanted -= 1;
                if !each(self.tiling(path)) || wanted == 0 {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// `path` is in the order of the sweep, so a rectangle starts before it grows.
    fn tiling(&self, path: &[u32]) -> Tiling {
        let mut pieces: Vec<PlacedPiece> = Vec::new();
        let mut owners = vec![0; self.cover.cells.len()];
        for &index in path {
            let placement = self.cover.placements[index as usize];
            let owner = placement
                .decision
                .filter(|decision| decision.tags[0] > 0)
                .map_or(pieces.len(), |decision| owners[decision.anchor as usize]);
            if owner == pieces.len() {
                let name =
                    self.inventory.kinds.get(placement.kind as usize).map(|kind| kind.name.clone());
                pieces.push(PlacedPiece { cells: Vec::new(), name: name.unwrap_or_default() });
            }
            for &cell in self.cover.covered.get(index) {
                owners[cell as usize] = owner;
                pieces[owner].cells.push(self.cover.cells[cell as usize]);
            }
        }
        for piece in &mut pieces {
            piece.cells.sort_unstable();
            if let Some(growing) = self.inventory.growing.filter(|_| piece.name.is_empty()) {
                let length = Shape::new(piece.cells.clone()).extent()[growing.axis];
                piece.name = block_name([length, piece.cells.len() as i32 / length, 1]);
            }
        }
        pieces.sort_by_key(|piece| piece.cells[0]);
        Tiling { board: self.problem.board.clone(), pieces }
    }
}
