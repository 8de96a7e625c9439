//! The pieces as a user names or draws them.

mod file;
mod words;

use crate::base::error::{Error, Result};
use crate::grid::{Shape, listed_cells};
use crate::number::parse_natural;

/// A list of pieces and families of pieces, each with an optional quantity.
///
/// ```
/// use gridcount::{Orientation, Pieces};
///
/// let tetris = Pieces::parse("tetromino:0..2")?.orientation(Orientation::OneSided);
/// let mixed = Pieces::parse("domino")?.and(Pieces::from_drawings("hook:1\n##\n#.")?);
/// assert!(Pieces::parse("dominno").unwrap_err().to_string().contains("did you mean domino"));
/// # Ok::<(), gridcount::Error>(())
/// ```
#[derive(Clone, Debug, Default, Eq, Hash, PartialEq)]
pub struct Pieces {
    pub(super) entries: Vec<Entry>,
    pub(super) orientation: Orientation,
    each_once: bool,
}

/// Which positions of a shape are the same piece.
#[derive(Clone, Copy, Debug, Default, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub enum Orientation {
    /// Pieces turn and flip.
    #[default]
    Free,
    /// Pieces turn, but do not flip.
    OneSided,
    /// Pieces stay as drawn.
    Fixed,
}

#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub(super) struct Entry {
    pub(super) name: String,
    pub(super) shapes: Shapes,
    quantity: Option<Quantity>,
}

#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub(super) enum Shapes {
    One(Shape),
    Polyominoes(usize),
    Squares,
    Bars,
    Rectangles,
}

/// How many copies a tiling may have.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(super) struct Quantity {
    pub(super) least: u64,
    pub(super) most: Option<u64>,
}

impl Pieces {
    /// Reads a comma list such as `domino,L3` or `pentomino:0..1,X5:1`.
    ///
    /// # Errors
    ///
    /// If a name is unknown or a quantity is malformed.
    pub fn parse(list: &str) -> Result<Self> {
        let mut pieces = Self::default();
        for item in list.split(',').map(str::trim).filter(|item| !item.is_empty()) {
            let (word, quantity) = split_quantity(item)?;
            let entries = words::look_up(word, &[])?.into_iter().map(|(name, shapes)| Entry {
                name,
                shapes,
                quantity,
            });
            pieces.entries.extend(entries);
        }
        if pieces.entries.is_empty() {
            return Err(Error::input("no piece is named; try domino or L3"));
        }
        Ok(pieces)
    }

    /// Reads a tiles file: drawings with blank lines between them, each under an optional line
    /// `NAME` or `NAME:QUANTITY`. A line `---` starts a solid piece's next layer.
    ///
    /// # Errors
    ///
    /// If there is no drawing, or one could mean more than one thing.
    pub fn from_drawings(text: &str) -> Result<Self> {
        Ok(Self { entries: file::parse(text)?, ..Self::default() })
    }

    /// One piece, of the cells at `[row, column]` or `[row, column, layer]`. The `label` is `NAME`
    /// or `NAME:QUANTITY`. [`Pieces::and`] joins several.
    ///
    /// ```
    /// use gridcount::Pieces;
    ///
    /// let hooks = Pieces::from_cells("hook:2", [[5, 5], [5, 6], [6, 5]])?;
    /// assert_eq!(hooks, Pieces::from_drawings("hook:2\n##\n#.")?);
    /// assert!(Pieces::from_cells("pair", [[0, 0], [0, 0]]).is_err());
    /// # Ok::<(), gridcount::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the quantity is malformed, there is no cell, one comes twice, they are not all pairs or
    /// all triples, or a coordinate is past 2^24.
    pub fn from_cells(
        label: &str,
        cells: impl IntoIterator<Item = impl AsRef<[i64]>>,
    ) -> Result<Self> {
        let entry = Entry::drawn(label, 1, Shape::new(listed_cells(cells)?))?;
        Ok(Self { entries: vec![entry], ..Self::default() })
    }

    /// Adds the pieces of `more`. They turn as these do.
    #[must_use]
    pub fn and(mut self, more: Self) -> Self {
        let quantities: Vec<_> =
            more.entries.iter().map(|entry| more.stated_quantity(entry)).collect();
        self.entries.extend(
            more.entries
                .into_iter()
                .zip(quantities)
                .map(|(entry, quantity)| Entry { quantity, ..entry }),
        );
        self
    }

    /// Sets which positions of a shape are the same piece.
    #[must_use]
    pub fn orientation(self, orientation: Orientation) -> Self {
        Self { orientation, ..self }
    }

    /// Asks for exactly one copy of every piece that has no quantity.
    #[must_use]
    pub fn each_once(self) -> Self {
        Self { each_once: true, ..self }
    }

    /// How the first drawn pieces were read, such as `pair (2 cells, not joined, quantity 3)`.
    #[cfg(feature = "cli")]
    pub(crate) fn summary(&self) -> String {
        const MOST_SHOWN: usize = 12;
        let describe = |entry: &Entry| {
            let Shapes::One(shape) = &entry.shapes else { return entry.name.clone() };
            let (size, gap) =
                (shape.cells().len(), if shape.is_connected() { "" } else { ", not joined" });
            let quantity = match entry.quantity {
                None => "no quantity".into(),
                Some(Quantity { least, most: None }) => format!("quantity {least}.."),
                Some(Quantity { least, most: Some(most) }) if least < most => {
                    format!("quantity {least}..{most}")
                }
                Some(Quantity { least, .. }) => format!("quantity {least}"),
            };
            format!(
                "{} ({size} cell{}{gap}, {quantity})",
                entry.name.escape_debug(),
                if size == 1 { "" } else { "s" }
            )
        };
        let more = self
            .entries
            .len()
            .checked_sub(MOST_SHOWN + 1)
            .map(|more| format!("and {} more", more + 1));
        self.entries
            .iter()
            .take(MOST_SHOWN)
            .map(describe)
            .chain(more)
            .collect::<Vec<_>>()
            .join(", ")
    }

    fn stated_quantity(&self, entry: &Entry) -> Option<Quantity> {
        entry.quantity.or(self.each_once.then_some(Quantity { least: 1, most: Some(1) }))
    }

    pub(super) fn quantity(&self, entry: &Entry) -> Quantity {
        self.stated_quantity(entry).unwrap_or(Quantity::ANY)
    }

    /// What `name` stands for: drawn pieces of that name, or else a word of the vocabulary.
    pub(super) fn named(&self, name: &str) -> Result<Vec<Shapes>> {
        let own = self
            .entries
            .iter()
            .filter(|entry| entry.name.to_lowercase() == name.trim().to_lowercase());
        let own: Vec<_> = own.map(|entry| entry.shapes.clone()).collect();
        if own.is_empty() {
            let names: Vec<_> = self.entries.iter().map(|entry| &*entry.name).collect();
            Ok(words::look_up(name.trim(), &names)?.into_iter().map(|(_, shapes)| shapes).collect())
        } else {
            Ok(own)
        }
    }

    /// The usual name of a flat shape, if it has one.
    pub(super) fn usual_names() -> impl Iterator<Item = (&'static str, Shape)> {
        words::named_shapes()
    }
}

impl Entry {
    /// A piece of the user's own. If the `label` has no name, it is called by its `number`.
    fn drawn(label: &str, number: usize, shape: Shape) -> Result<Self> {
        let (name, quantity) = split_quantity(label.trim().trim_end_matches(':'))?;
        let name = if name.is_empty() { format!("piece{number}") } else { name.into() };
        Ok(Self { name, shapes: Shapes::One(shape), quantity })
    }
}

impl Quantity {
    pub(super) const ANY: Self = Self { least: 0, most: None };

    pub(super) fn plus(self, other: Self) -> Self {
        let most = self.most.zip(other.most).map(|(one, other)| one.saturating_add(other));
        Self { least: self.least.saturating_add(other.least), most }
    }
}

/// Splits `L3:4`, `L3:0..2`, `L3:2..` or `L3:..2` at the colon.
fn split_quantity(item: &str) -> Result<(&str, Option<Quantity>)> {
    let Some((word, text)) = item.split_once(':') else { return Ok((item, None)) };
    let malformed = || Error::input(format!("{item:?} has no quantity such as :3, :0..2 or :1.."));
    let number = |text: &str| match text.trim() {
        "" => Ok(None),
        text => parse_natural(text)
            .ok()
            .filter(|_| !text.contains('-'))
            .and_then(|number| u64::try_from(number).ok())
            .map(Some)
            .ok_or_else(malformed),
    };
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    match (number(least)?, number(most)?) {
        (None, None) => Err(malformed()),
        (Some(least), Some(most)) if least > most => {
            Err(Error::input(format!("{item:?} has a range that runs backwards")))
        }
        (least, most) => Ok((word.trim(), Some(Quantity { least: least.unwrap_or(0), most }))),
    }
}
