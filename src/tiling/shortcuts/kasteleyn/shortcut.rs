//! The determinant, as the questions see it.

use std::collections::BTreeSet;

use dashu_int::ops::{BitTest, Gcd, UnsignedAbs};
use dashu_int::{IBig, UBig};
use indexmap::IndexSet;
use num_modular::ModularPow;
use rustc_hash::FxHashMap;

use super::count::count;
use super::graph::{Edge, Graph, Point};
use super::marginals::Counted;
use super::shuffle::Diamond;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::forecast::Cost;
use crate::base::memory::Reservation;
use crate::determinant::PRIME_BITS;
use crate::frontier::{Distribution, Goal, Precision, single};
use crate::grid::Board;
use crate::number::{Float, Modulus, Number, Random, Rational, clear_fractions};
use crate::question::{Choice, Determinant, Draw, Need, Shortcut};
use crate::tiling::cover::Cover;
use crate::tiling::task::Tiler;

/// The graph, its parts, the matrix and its plan take this much for each placement.
const BYTES_PER_PLACEMENT: u64 = 64;

/// Up to this width the sweep draws the samples, since its one count then serves them all.
const WIDEST_SWEPT_SAMPLE: u64 = 22;

pub(in crate::tiling) struct Dimers<'a> {
    pub(super) tiler: &'a Tiler<'a>,
    /// Whether placements have weights of their own.
    pub(super) is_local: bool,
    /// For each placement if so, and else for each kind: which of `weights` it has, unless it weighs
    /// nothing.
    places: Vec<Option<u32>>,
    /// The distinct weights, made whole. If there would be just one, it is 1 here.
    pub(super) weights: Vec<IBig>,
    /// To undo that, each piece is multiplied by the first of these, and each tiling divided by the rest.
    common_weight: Rational,
    divisors: Vec<UBig>,
}

impl<'a> Dimers<'a> {
    /// Some placements may have weights of their `own`, once the cover is built.
    pub(in crate::tiling) fn new(
        tiler: &'a Tiler<'a>,
        own: &FxHashMap<Choice, Rational>,
    ) -> Option<Self> {
        let Tiler { problem, request, inventory, .. } = tiler;
        let (board, measure) = (&problem.board, &request.measure);
        let is_surface = board.is_joined_by_sides()
            && board.size[2] == 1
            && !board.wraps[2]
            && board.is_listable();
        let is_matching = !tiler.is_folded
            && !inventory.has_quantities()
            && inventory.growing.is_none()
            && inventory.shapes().all(|shape| shape.cells().len() == 2 && shape.is_connected())
            && BTreeSet::from_iter(inventory.shapes()).len() == inventory.shapes().count();
        if !(is_surface && is_matching && measure.by.is_empty() && !measure.prunes()) {
            return None;
        }
        let weight = |kind| {
            let counts = inventory.counted_by(kind);
            let weights = measure.weights.iter().filter(|&&(statistic, _)| counts[statistic]);
            weights.fold(Rational::from(1), |product, (_, weight)| &product * weight)
        };
        let by_kind = Vec::from_iter((0..inventory.kinds.len() as u32).map(weight));
        let is_local = !own.is_empty();
        let ((wholes, denominator), divisors) = if is_local {
            let (wholes, divisors) = whole_by_cell(tiler, |placement, kind| {
                own.get(&placement).map_or(by_kind[kind].clone(), |own| own * &by_kind[kind])
            });
            ((wholes, UBig::ONE), divisors)
        } else {
            (clear_fractions(&by_kind), Vec::new())
        };
        let mut distinct =
            IndexSet::<&IBig>::from_iter(wholes.iter().filter(|weight| !weight.is_zero()));
        distinct.sort_unstable();
        let place = |weight| distinct.get_index_of(weight).map(|place| place as u32);
        let places = Vec::from_iter(wholes.iter().map(place));
        let (weights, common) = match distinct.len() {
            0 | 1 => (vec![IBig::ONE], distinct.into_iter().product()),
            _ => (distinct.into_iter().cloned().collect(), IBig::ONE),
        };
        let common_weight = Rational::reduced(common, &denominator);
        // The inverse exists where the terms cannot cancel.
        let is_planar = !(board.wraps[0] && board.wraps[1]);
        let applies = match request.need {
            Need::Count => true,
            Need::Samples | Need::First => is_planar,
            Need::Marginals => is_planar && weights[0] > IBig::ZERO && !places.contains(&None),
            Need::List => false,
        };
        applies.then_some(Self { tiler, is_local, places, weights, common_weight, divisors })
    }

    fn control(&self) -> &Control {
        &self.tiler.request.control
    }

    /// The cells on the sweep's frontier. Going round a seam, it has to keep the first row too.
    fn width(&self) -> u64 {
        let Board { size, wraps, .. } = self.tiler.problem.board;
        let along = |axis: usize| size[1 - axis].saturating_mul(1 + u64::from(wraps[axis]));
        along(0).min(along(1))
    }

    /// Under negative weights it is exact.
    pub(super) fn may_round(&self) -> bool {
        self.tiler.request.measure.precision == Precision::Quick
    }

    fn place(&self, cover: &Cover, placement: u32) -> Option<u32> {
        self.places[if self.is_local {
            placement
        } else {
            cover.placements[placement as usize].kind
        } as usize]
    }

    pub(super) fn weight_bits(&self) -> f64 {
        self.weights.iter().map(|weight| weight.unsigned_abs().bit_len()).max().unwrap_or(1) as f64
    }

    /// The part as a diamond and its sum, if it is one whose weights may be rounded. Whole weights of
    /// kinds are few and short, so they are not.
    fn weighed_diamond(&self, part: &Graph, will_draw: bool) -> Result<Option<(Diamond, Float)>> {
        let may_round = self.may_round() || (will_draw && self.is_local);
        let diamond = Diamond::new(part).filter(|_| may_round && self.weights[0] > IBig::ZERO);
        let (Some(mut diamond), cover) = (diamond, self.tiler.cover()?) else { return Ok(None) };
        let weight = |placement| {
            Float::from(
                &self.weights[self.place(cover, placement).expect("it is an edge") as usize],
            )
        };
        let sum = diamond.weigh(weight, will_draw, self.control())?;
        Ok(Some((diamond, sum)))
    }

    /// The connected parts of the graph, and the memory for working on them.
    fn parts(&self) -> Result<(Vec<Graph<'_>>, Reservation)> {
        let cover = self.tiler.cover()?;
        let bytes = BYTES_PER_PLACEMENT * cover.placements.len().max(cover.cells.len()) as u64;
        let memory = self.control().reserve(bytes, "the board's matrix")?;
        let edge = |placement| {
            let weight = self.place(cover, placement)?;
            let ends = cover.covered.get(placement).try_into().expect("a piece has two cells");
            Some(Edge { ends, placement, weight })
        };
        let edges = (0..cover.covered.len()).filter_map(edge).collect();
        Ok((
            Graph { points: points(self.tiler, cover), edges, weights: &self.weights }.parts(&[]),
            memory,
        ))
    }

    /// `None` if the part has no matching.
    fn counted<'b>(&self, graph: Graph<'b>) -> Result<Option<Counted<'b>>> {
        let total = count(&graph, None, self.control())?.unsigned_abs();
        Ok((!total.is_zero()).then_some(Counted { graph, total }))
    }

    /// The factor that every tiling has, beside the whole weights of its pieces.
    fn common_factor(&self, modulus: Option<Modulus>) -> Result<Number> {
        let pieces = self.tiler.cover()?.cells.len() / 2;
        if let Some(modulus) = modulus {
            let residue = self.common_weight.residue(modulus)?;
            return Ok(Number::whole(residue.powm(pieces as u64, &modulus.get())));
        }
        let power = |precision: Precision| precision.power(&self.common_weight, pieces as i64);
        if self.may_round() {
            let divisor =
                self.divisors.iter().fold(Float::ONE, |all, one| all * Float::from(one.as_ibig()));
            return Ok(&power(Precision::Quick) * &(Float::ONE / divisor).into());
        }
        let bytes = pieces as u64 * self.common_weight.bits() / 2;
        let _memory = self.control().reserve(bytes, "the weight of a tiling")?;
        Ok(power(Precision::Exact).over(&self.divisors.iter().product()))
    }
}

fn points(tiler: &Tiler, cover: &Cover) -> Vec<Point> {
    let grid = tiler.problem.board.grid;
    let faces = grid.lattice.description().faces.len() as i32;
    let upright = cover.cells.iter().map(|&cell| grid.upright(cell));
    upright.map(|[row, repeat, face]| [row, repeat * faces + face]).collect()
}

/// Whole weights for the placements, and a number for each cell by which all that cover it have been
/// multiplied. A tiling covers each cell once, so it is multiplied by all of those.
fn whole_by_cell(tiler: &Tiler, weight: impl Fn(u32, usize) -> Rational) -> (Vec<IBig>, Vec<UBig>) {
    let cover = tiler.built_cover();
    let (points, mut divisors) = (points(tiler, cover), vec![UBig::ONE; cover.cells.len()]);
    let kinds = (0..).zip(&cover.placements);
    let weights = Vec::from_iter(kinds.map(|(index, one)| weight(index, one.kind as usize)));
    for (ends, Rational { denominator, .. }) in cover.covered.iter().zip(&weights) {
        // On a chessboard the cells of one colour will do, which keeps the weights short.
        let end = ends.iter().min_by_key(|&&end| points[end as usize].iter().sum::<i32>() & 1);
        let divisor = &mut divisors[*end.expect("a piece has cells") as usize];
        *divisor *= denominator / denominator.gcd(&*divisor);
    }
    let whole = |(ends, weight): (&[u32], &Rational)| {
        let both: UBig = ends.iter().map(|&end| &divisors[end as usize]).product();
        &weight.numerator * (both / &weight.denominator)
    };
    (cover.covered.iter().zip(&weights).map(whole).collect(), divisors)
}

impl Shortcut for Dimers<'_> {
    fn is_quicker(&self) -> bool {
        let (board, request) = (&self.tiler.problem.board, self.tiler.request);
        let (width, length) = (self.width(), board.size[0].max(board.size[1]));
        if request.need == Need::Samples {
            return width > WIDEST_SWEPT_SAMPLE;
        }
        // A rounded sweep takes one pass, where a determinant takes a prime for each few weights.
        let primes = width as f64 * length as f64 * self.weight_bits() / 128.0;
        if request.measure.is_rounded() && (width as f64).exp2() < primes * (width as f64).powf(1.5)
        {
            return false;
        }
        // An exact determinant costs the square of the length, and a recurrence about 4^width once.
        let is_far = request.need == Need::Count
            && request.modulus.is_none()
            && board.drawn.is_none()
            && (0..2).any(|axis| board.size[axis] == length && !board.wraps[axis])
            && width < 32
            && length >> (width + 2) > 0;
        width >= request.control.tuning.narrowest_determinant && !is_far
    }

    fn cost(&self) -> Result<Cost> {
        let (start, (parts, _memory)) = (self.control().clock(), self.parts()?);
        // The cover takes about as much memory as the matrix.
        let bytes = 2 * BYTES_PER_PLACEMENT * self.tiler.cover()?.placements.len() as u64;
        let listing = Cost::of(self.control().clock() - start, 0.0);
        let cost = parts.iter().map(|part| self.cost_of(part)).fold(listing, Cost::then);
        Ok(Cost { bytes: cost.bytes + bytes as f64, ..cost })
    }

    fn count(&self, goal: &mut Goal) -> Result<Distribution> {
        let (parts, _memory) = self.parts()?;
        let mut product = self.common_factor(goal.modulus)?;
        for part in &parts {
            if product.is_zero() {
                break;
            }
            let sum = match self.weighed_diamond(part, false)? {
                Some((_, sum)) => sum.into(),
                None => Number::whole(count(part, goal.modulus, self.control())?),
            };
            product = (&product * &sum).reduced(goal.modulus);
        }
        Ok(single(product))
    }

    fn sampler(&self) -> Result<Option<Draw<'_>>> {
        let (parts, memory) = self.parts()?;
        let (mut diamonds, mut others) = (Vec::new(), Vec::new());
        for part in parts {
            let diamond = match self.weights == [IBig::ONE] {
                true => Diamond::new(&part),
                false => self.weighed_diamond(&part, true)?.map(|(diamond, _)| diamond),
            };
            if let Some(diamond) = diamond {
                diamonds.push(diamond);
                continue;
            }
            let Some(counted) = self.counted(part)? else { return Ok(None) };
            others.push(counted);
        }
        let draw = move |random: &mut Random| {
            let (mut chosen, control, _memory) = (Vec::new(), self.control(), &memory);
            diamonds.iter().try_for_each(|diamond| diamond.draw(random, &mut chosen, control))?;
            others
                .iter()
                .try_for_each(|part| part.draw(random, &mut chosen, PRIME_BITS, control))?;
            Ok(chosen)
        };
        Ok(Some(Box::new(move |random, batch| (0..batch).map(|_| draw(random)).collect())))
    }

    fn marginals(&self, each: &mut dyn FnMut(Choice, &Number)) -> Result<Option<Number>> {
        let (parts, _memory) = self.parts()?;
        let counted = parts.into_iter().map(|part| self.counted(part));
        let Some(parts) = counted.collect::<Result<Option<Vec<_>>>>()? else {
            return Ok(Some(Number::ZERO));
        };
        let (common, all) =
            (self.common_factor(None)?, parts.iter().map(|part| &part.total).product::<UBig>());
        for part in &parts {
            let others = &common * &Number::whole(&all / &part.total);
            let counts = part.marginals(PRIME_BITS, self.control())?;
            for (edge, count) in part.graph.edges.iter().zip(counts) {
                if !count.is_zero() {
                    each(edge.placement, &(&Number::whole(count) * &others));
                }
            }
        }
        Ok(Some(&common * &Number::whole(all)))
    }
}

impl Determinant for Dimers<'_> {}
