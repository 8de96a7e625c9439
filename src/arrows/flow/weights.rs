//! Upstream sums of a weight for each cell, such as its rainfall or its area.
//!
//! The sums are made in the weights' own buffer, so they take 9 bytes a cell besides the flow's 5.

use std::path::Path;

use rayon::prelude::*;

use super::network::{KIND, NODATA};
use super::{Flow, accumulate};
use crate::arrows::raster::{self, CellAreas, Crs, Georeference, Output};
use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::hint::hint;
use crate::base::memory::Buffer;

/// The order of additions decides a float's last digits, so here the threads do not set the bands.
const BAND_ROWS: usize = 256;

/// Two rasters are in one position if their corners are within this part of a cell.
const MOST_OFFSET: f64 = 0.01;

/// What each cell of a [`Flow`] weighs.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum FlowWeights<'a> {
    /// Its area in km².
    Area,
    /// Its value in a GeoTIFF or an ESRI ASCII grid of the same size and position.
    File(&'a Path),
    /// A value for each cell, row by row. NaN is a missing one.
    Values(&'a [f64]),
}

/// For every cell of a [`Flow`], the weight of the cells that drain through it, its own included.
///
/// ```
/// use gridcount::{Control, FlowWeights, Maze};
///
/// let control = Control::new();
/// let flow = Maze::from_rows(["RRR"], &control)?.flow(&control)?;
/// let rain = flow.weighted_upstream(FlowWeights::Values(&[0.5, 2.0, 1.0]), &control)?;
/// assert_eq!(rain.values(), [0.5, 2.5, 3.5]);
/// # Ok::<(), gridcount::Error>(())
/// ```
#[derive(Debug)]
pub struct WeightedLayer<'a> {
    pub(super) flow: &'a Flow,
    values: Buffer<f64>,
}

impl WeightedLayer<'_> {
    /// The cells, row by row. Those without data are NaN.
    pub fn values(&self) -> &[f64] {
        &self.values
    }

    /// The weight of a cell's catchment.
    ///
    /// # Errors
    ///
    /// If the cell is outside the grid, or has no data.
    pub fn at(&self, row: usize, column: usize) -> Result<f64> {
        Ok(self.values[self.flow.place_with_data(row, column)?.index])
    }

    /// Like [`Layer::write`](super::Layer::write), in 64-bit floats.
    pub fn write(&self, path: impl AsRef<Path>, control: &Control) -> Result<()> {
        let (columns, georeference) = (self.flow.summary.columns, &self.flow.georeference);
        let output = Output { values: self.values(), columns, georeference, is_signed: false };
        raster::write(path.as_ref(), &output, control)
    }
}

impl Flow {
    /// Like [`Flow::upstream`], but each cell counts for its weight. A missing weight counts as 0,
    /// with a warning.
    ///
    /// # Errors
    ///
    /// If the weights have another size or position, or one is infinite; or, for areas, if the
    /// raster has no CRS that gives them.
    pub fn weighted_upstream(
        &self,
        weights: FlowWeights,
        control: &Control,
    ) -> Result<WeightedLayer<'_>> {
        let values = match weights {
            FlowWeights::Area => self.areas(control).map_err(|error| {
                error.hint_if(ErrorKind::Input, hint!("so {weights=area} has no areas to sum"))
            }),
            FlowWeights::File(path) => self
                .read_weights(path, control)
                .and_then(|values| self.checked(values, control))
                .map_err(|error| error.in_file(path.display())),
            FlowWeights::Values(values) => self.checked(self.copied(values, control)?, control),
        };
        self.summed(values?, BAND_ROWS, control)
    }

    pub(super) fn summed(
        &self,
        mut values: Buffer<f64>,
        band_rows: usize,
        control: &Control,
    ) -> Result<WeightedLayer<'_>> {
        let mut cells = control.zeros::<u8>(values.len(), "summing the weights")?;
        cells.iter_mut().zip(&*self.network.cells).for_each(|(copy, cell)| *copy = cell & KIND);
        accumulate::accumulate(&self.network.shape, &mut cells, &mut values, band_rows, control)?;
        Ok(WeightedLayer { flow: self, values })
    }

    fn areas(&self, control: &Control) -> Result<Buffer<f64>> {
        let areas = CellAreas::new(&self.georeference, self.size(), control)?;
        let mut values = control.zeros(self.upstream.len(), "the weights")?;
        let (cells, columns) = (&*self.network.cells, self.summary.columns);
        control.in_parallel(|| {
            let rows = values.par_chunks_mut(columns).zip(cells.par_chunks(columns)).enumerate();
            rows.try_for_each(|(row, (values, cells))| {
                for (column, value) in values.iter_mut().enumerate() {
                    if cells[column] != NODATA {
                        *value = areas.at(row, column)?;
                    }
                }
                control.proceed()
            })
        })?;
        Ok(values)
    }

    fn copied(&self, values: &[f64], control: &Control) -> Result<Buffer<f64>> {
        let ([rows, columns], found) = (self.size(), values.len());
        if found != rows * columns {
            return Err(Error::input(format!("{found} weights do not fit {rows}×{columns} cells")));
        }
        let mut copy = control.zeros(found, "the weights")?;
        copy.copy_from_slice(values);
        Ok(copy)
    }

    fn read_weights(&self, path: &Path, control: &Control) -> Result<Buffer<f64>> {
        let (grid, georeference) = raster::open::<f64>(path, Default::default(), control)?;
        if grid.size != self.size() {
            let ([rows, columns], own) = (grid.size, self.size());
            return Err(Error::input(format!(
                "the weights have another size: {rows}×{columns} cells, where the flow \
                 directions have {}×{}; gdalwarp can resample them",
                own[0], own[1]
            )));
        }
        self.check_position(&georeference, control)?;
        Ok(grid.scaled())
    }

    fn check_position(&self, theirs: &Georeference, control: &Control) -> Result<()> {
        let (ours, size) = (&self.georeference, self.size());
        let refusal = |cause: String| {
            let message = "the weights are in another position";
            Err(Error::input(format!("{message}: {cause}; gdalwarp can resample them")))
        };
        match (ours.transform, theirs.transform) {
            (Some(ours), Some(theirs)) if !ours.is_near(theirs, size, MOST_OFFSET) => {
                let [theirs, ours] = [theirs, ours].map(|transform| transform.extent(size));
                return refusal(if theirs == ours {
                    "they are flipped or turned".into()
                } else {
                    format!("their {theirs}, but the flow directions' {ours}")
                });
            }
            (Some(_), None) | (None, Some(_)) => control.note(
                "warning: only one of the weights and the flow directions is georeferenced, \
                 so they were matched cell by cell",
            ),
            _ => {}
        }
        match (Crs::of(ours), Crs::of(theirs)) {
            (Ok(ours), Ok(theirs)) if ours.disagrees_with(&theirs, size) => {
                refusal("their CRS is not that of the flow directions".into())
            }
            _ => Ok(()),
        }
    }

    /// Puts 0 for the missing weights, and looks for those that cannot be meant.
    fn checked(&self, mut values: Buffer<f64>, control: &Control) -> Result<Buffer<f64>> {
        const PART: usize = 1 << 16;
        // Fewer than 2^32 of these cannot add up to infinity.
        const HEAVIEST: f64 = 1e298;
        let cells = &*self.network.cells;
        let (missing, least, most) = control.in_parallel(|| {
            let parts = values.par_chunks_mut(PART).zip(cells.par_chunks(PART));
            let censuses = parts.map(|(values, cells)| {
                let (mut missing, mut least, mut most) = (0_u64, 0.0, 0.0);
                for (value, _) in values.iter_mut().zip(cells).filter(|(_, cell)| **cell != NODATA)
                {
                    missing += u64::from(value.is_nan());
                    *value = if value.is_nan() { 0.0 } else { *value };
                    least = if *value < least { *value } else { least };
                    most = if *value > most { *value } else { most };
                }
                control.proceed().map(|()| (missing, least, most))
            });
            censuses.try_reduce(
                || (0, 0.0, 0.0),
                |a, b| Ok((a.0 + b.0, f64::min(a.1, b.1), f64::max(a.2, b.2))),
            )
        })?;
        let named = |weight: f64| {
            let mut found = values.iter().zip(cells);
            let index = found.position(|(&value, &cell)| value == weight && cell != NODATA);
            let (index, columns) = (index.expect("the census saw it"), self.summary.columns);
            format!("the weight {weight:?} at row {}, column {}", index / columns, index % columns)
        };
        if let Some(weight) = [least, most].into_iter().find(|weight| weight.abs() > HEAVIEST) {
            return Err(Error::input(format!("{} is too large to sum", named(weight))));
        }
        if least == -9999.0 || least == -32768.0 || least < -1e30 {
            control.note(format_args!(
                "warning: {} was summed; if it means no data, mark it so in the weights",
                named(least)
            ));
        }
        match missing {
            0 => {}
            1 => control.note("warning: 1 cell with data has no weight, and counts as 0"),
            _ => control.note(format_args!(
                "warning: {missing} cells with data have no weight, and count as 0"
            )),
        }
        Ok(values)
    }
}
