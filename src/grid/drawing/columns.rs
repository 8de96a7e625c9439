//! Coordinates in two or three columns, under a heading such as `row,column` or `x y`.

use super::{Drawing, Reader, is_blank};
use crate::base::error::{Error, Result};
use crate::base::fields::{fields, without_end};
use crate::base::text::Line;

/// The names of the row, the column and the layer.
const AXIS_NAMES: [&[&str]; 3] = [
    &["row", "rows", "r", "i", "y"],
    &["column", "columns", "col", "cols", "c", "j", "x"],
    &["layer", "layers", "l", "k", "z"],
];

#[derive(Clone)]
pub(crate) struct Heading {
    /// One, if a data frame's unnamed first column comes before the coordinates.
    skipped: usize,
    /// The axis of each column after those.
    axes: Vec<usize>,
}

impl Heading {
    /// The first line, if it names coordinates below it. Above nothing but 1 and 0 it must name
    /// the axes, as other words could label a table.
    pub(crate) fn above(lines: &[Line]) -> Option<Self> {
        let ((_, first), rows) = lines.split_first()?;
        let names: Vec<_> = fields(without_end(first)).take(5).collect();
        let skipped = usize::from(names.first()?.is_empty());
        let names = &names[skipped..];
        let in_order: Vec<_> = (0..names.len()).collect();
        let heading = Self { skipped, axes: in_order.clone() };
        if !matches!(names.len(), 2 | 3)
            || !names.iter().all(|name| name.starts_with(char::is_alphabetic))
            || !rows.iter().any(|(_, row)| row.contains(char::is_numeric))
        {
            return None;
        }
        let axis = |name: &&str| {
            AXIS_NAMES.iter().position(|known| known.contains(&&*name.to_lowercase()))
        };
        let axes: Vec<_> = names.iter().filter_map(axis).collect();
        if in_order.iter().all(|axis| axes.contains(axis)) {
            return Some(Self { skipped, axes });
        }
        let is_no_table = |(_, row): &Line| {
            heading
                .position(row)
                .is_some_and(|position| position.iter().any(|at| !(0..=1).contains(at)))
        };
        // A lone pair of numbers can be the size of a drawing under its name.
        let (_, last_row) = rows.last()?;
        (heading.fits(rows[0].1) && heading.fits(last_row) && rows[1..].iter().any(is_no_table))
            .then_some(heading)
    }

    /// Whether a row has a whole number for each name.
    pub(crate) fn fits(&self, row: &str) -> bool {
        self.position(row).is_some()
    }

    fn position(&self, row: &str) -> Option<Vec<i64>> {
        let mut numbers = fields(without_end(row)).skip(self.skipped);
        let mut position = vec![0; self.axes.len()];
        for &axis in &self.axes {
            // A data frame may hold whole numbers as floats.
            let number = numbers.next()?;
            position[axis] = number.strip_suffix(".0").unwrap_or(number).parse().ok()?;
        }
        numbers.next().is_none().then_some(position)
    }

    /// There is at least one row.
    pub(crate) fn read(&self, rows: &[Line], reader: Reader) -> Result<Drawing> {
        let position = |&(line, row): &Line| {
            self.position(row).ok_or_else(|| {
                Error::input(format!(
                    "the heading asks for {} whole numbers on each line",
                    self.axes.len()
                ))
                .at(line, 1)
            })
        };
        reader.list(
            rows.len(),
            rows[0].0,
            rows.iter().filter(|(_, row)| !is_blank(row)).map(position),
        )
    }
}
