//! From the pieces as named to the distinct kinds that can lie on one board.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::discriminant;

use dashu_int::UBig;
use indexmap::{IndexMap, IndexSet};

use super::catalogue::{Catalogue, Growing};
use super::pieces::{Pieces, Quantity, Shapes};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::hint::hint;
use crate::grid::{Board, Shape, Turn};

/// Positions of a shape that count as the same piece.
#[derive(Clone, Debug)]
pub(super) struct Kind {
    pub(super) name: String,
    pub(super) size: u64,
    /// The positions that fit the board's outline.
    pub(super) shapes: Vec<Shape>,
    pub(super) quantity: Quantity,
    /// Whether `--by-piece` counts it.
    pub(super) is_reported: bool,
    /// Zero, or for a drawn piece that only its name tells from another, a number for that name.
    pub(super) colour: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Inventory {
    pub(super) kinds: Vec<Kind>,
    /// With this, `kinds` leaves out the family's pieces that are longer than one along the axis.
    pub(super) growing: Option<Growing>,
    pub(super) has_report: bool,
    pub(super) is_distinct: bool,
}

impl Inventory {
    /// Lists every piece whole. `reported` names the pieces whose copies are to be counted.
    pub(super) fn whole(pieces: &Pieces, board: &Board, reported: Option<&str>) -> Result<Self> {
        Self::new(pieces, board, reported, None)
    }

    /// Lets bars and rectangles grow, if no copies are counted and the board has a straight
    /// axis.
    pub(super) fn growing(pieces: &Pieces, board: &Board, reported: Option<&str>) -> Result<Self> {
        let has = |family| pieces.entries.iter().any(|entry| entry.shapes == family);
        let is_free = reported.is_none()
            && !pieces.is_distinct
            && pieces.entries.iter().all(|entry| pieces.quantity(entry) == Quantity::ANY);
        let axis = [1, 0]
            .into_iter()
            .filter(|&axis| !board.wraps[axis])
            .max_by_key(|&axis| board.size[axis]);
        let growing = axis.filter(|_| is_free && !board.is_solid).and_then(|axis| {
            let widest = if has(Shapes::Rectangles) {
                Some(board.size[1 - axis])
            } else {
                has(Shapes::Bars).then_some(1)
            };
            Some(Growing { axis, widest: widest? })
        });
        Self::new(pieces, board, reported, growing)
    }

    fn new(
        pieces: &Pieces,
        board: &Board,
        reported: Option<&str>,
        growing: Option<Growing>,
    ) -> Result<Self> {
        let catalogue = Catalogue::new(pieces.orientation, board, growing);
        let words = pieces.words();
        if pieces.is_distinct && words.len() == pieces.entries.len() {
            return Err(Error::with_options(
                ErrorKind::Input,
                "{distinct} tells drawn pieces apart, and there is no {tiles-file}",
            ));
        }
        // Each piece under its least position and its label.
        let mut claims = IndexMap::<(Shape, Option<&str>), Claims>::new();
        for entry in &pieces.entries {
            let label = pieces.label(entry, &words);
            for (number, (key, shapes)) in (1..).zip(catalogue.kinds(&entry.shapes, &entry.name)?) {
                let kind = Kind {
                    name: catalogue.name(entry, &shapes, number),
                    size: key.cells().len() as u64,
                    shapes: shapes.into_iter().filter(|shape| fits(shape, board)).collect(),
                    quantity: pieces.quantity(entry),
                    is_reported: false,
                    colour: 0,
                };
                claims.entry((key, label)).or_default().add(&entry.shapes, kind);
            }
        }
        let mut kinds: IndexMap<_, _> =
            claims.into_iter().filter_map(|(key, claims)| Some((key, claims.settle()?))).collect();
        if let Some(name) = reported {
            let mut wanted = BTreeSet::new();
            let named = pieces.named(name)?;
            for entry in &named {
                let shapes = catalogue.kinds(&entry.shapes, name)?.into_keys();
                wanted.extend(shapes.map(|shape| (shape, pieces.label(entry, &words))));
            }
            // A word that is not in the list stands for its shapes, whatever their labels.
            let is_listed = named.first().is_some_and(|entry| pieces.entries.contains(entry));
            for ((shape, label), kind) in &mut kinds {
                kind.is_reported = wanted.contains(&(shape.clone(), label.filter(|_| is_listed)));
            }
            if !kinds.values().any(|kind| kind.is_reported) {
                let cause = hint!(
                    "{by-piece} names {}, which is not among the pieces",
                    format!("{name:?}")
                );
                return Err(Error::with_options(ErrorKind::Input, cause));
            }
        }
        kinds.retain(|_, kind| {
            kind.quantity.least > 0 || (kind.quantity.most != Some(0) && !kind.shapes.is_empty())
        });
        let colours = colours(kinds.keys());
        let kinds = kinds.into_values().zip(colours).map(|(kind, colour)| Kind { colour, ..kind });
        Ok(Self {
            kinds: kinds.collect(),
            growing,
            has_report: reported.is_some(),
            is_distinct: pieces.is_distinct,
        })
    }

    pub(super) fn shapes(&self) -> impl Iterator<Item = &Shape> + Clone {
        self.kinds.iter().flat_map(|kind| &kind.shapes)
    }

    /// The furthest that a piece reaches along each axis.
    pub(super) fn extent(&self) -> [u64; 3] {
        [0, 1, 2]
            .map(|axis| self.shapes().map(|shape| shape.extent()[axis] as u64).max().unwrap_or(1))
    }

    /// The cells that the required copies cover.
    pub(super) fn least_area(&self) -> UBig {
        self.kinds.iter().map(|kind| UBig::from(kind.quantity.least) * kind.size).sum()
    }

    pub(super) fn counts_copies(&self) -> bool {
        self.has_report || self.kinds.iter().any(|kind| kind.quantity != Quantity::ANY)
    }

    /// Whether the pieces are the two flat dominoes, in any number.
    pub(super) fn is_dominoes(&self) -> bool {
        let dominoes = [Shape::block([1, 2, 1]), Shape::block([2, 1, 1])];
        !self.counts_copies()
            && self.growing.is_none()
            && self.shapes().count() == 2
            && BTreeSet::from_iter(self.shapes()).into_iter().eq(&dominoes)
    }

    /// Whether `turn` takes each position to one that equally many kinds have.
    pub(super) fn is_unchanged_by(&self, turn: Turn) -> bool {
        let sorted = |turn| {
            let mut shapes: Vec<_> = self.shapes().map(|shape| shape.turned(turn)).collect();
            shapes.sort_unstable();
            shapes
        };
        sorted(turn) == sorted(Turn::NONE)
    }
}

/// What the entries that hold one piece say of it, summed for each sort of entry.
#[derive(Default)]
struct Claims<'a>(Vec<(&'a Shapes, Kind)>);

impl<'a> Claims<'a> {
    fn add(&mut self, source: &'a Shapes, kind: Kind) {
        match self.0.iter_mut().find(|(known, _)| discriminant(*known) == discriminant(source)) {
            Some((_, known)) => known.quantity = known.quantity.plus(kind.quantity),
            None => self.0.push((source, kind)),
        }
    }

    /// The sum of those that no other overrides, under the first one's name.
    fn settle(self) -> Option<Kind> {
        let sources: Vec<_> = self.0.iter().map(|&(source, _)| source).collect();
        self.0
            .into_iter()
            .filter(|(source, _)| !sources.iter().any(|other| other.overrides(source)))
            .map(|(_, kind)| kind)
            .reduce(|first, next| Kind { quantity: first.quantity.plus(next.quantity), ..first })
    }
}

/// The [`Kind::colour`] for each least position and label.
fn colours<'a>(keys: impl Iterator<Item = &'a (Shape, Option<&'a str>)> + Clone) -> Vec<u32> {
    let mut kinds_of_shape = BTreeMap::<&Shape, usize>::new();
    keys.clone().for_each(|(shape, _)| *kinds_of_shape.entry(shape).or_default() += 1);
    let mut labels = IndexSet::from([None]);
    keys.map(|(shape, label)| {
        labels.insert_full(label.filter(|_| kinds_of_shape[shape] > 1)).0 as u32
    })
    .collect()
}

/// A piece may be longer than the way round a wrapped axis, as long as it misses itself.
fn fits(shape: &Shape, board: &Board) -> bool {
    (0..3).all(|axis| board.wraps[axis] || shape.extent()[axis] as u64 <= board.size[axis])
}
