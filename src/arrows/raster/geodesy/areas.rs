//! The area of each cell, in km².
//!
//! A cell in degrees is measured on the ellipsoid. A projected cell has its area on the map, as in
//! any GIS, unless the map stretches areas as Mercator's does: then it is measured on the ellipsoid
//! too.

use std::f64::consts::FRAC_PI_2;

use proj4rs::adaptors::transform_xy;

use super::{Crs, difference, length};
use crate::arrows::raster::Georeference;
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::memory::Buffer;

/// A map's own areas are taken where they are this close to the truth. UTM stays within 0.2%.
const MOST_STRETCH: f64 = 0.01;

/// The stretch is measured at so many cells along each side.
const PROBES: usize = 5;

const SQUARE_METRES: f64 = 1e6;

pub(in crate::arrows) enum CellAreas {
    Uniform(f64),
    ByRow(Buffer<f64>),
    ByCell(Box<Crs>),
}

impl CellAreas {
    /// An error of the kind `Input` says why there are no areas.
    pub(in crate::arrows) fn new(
        georeference: &Georeference,
        size: [usize; 2],
        control: &Control,
    ) -> Result<Self> {
        let crs = Crs::of(georeference)?;
        let [_, a, b, _, c, d] = crs.transform.0;
        if !crs.map.is_latlong() {
            let on_map = (a * d - b * c).abs() * crs.unit * crs.unit / SQUARE_METRES;
            let probes = |side: usize| (0..PROBES).map(move |at| at * (side - 1) / (PROBES - 1));
            let cells = probes(size[0]).flat_map(|row| probes(size[1]).map(move |at| (row, at)));
            let mut areas = cells.filter_map(|(row, column)| crs.facet(row, column));
            if areas.all(|area| (on_map / area - 1.0).abs() <= MOST_STRETCH) {
                return Ok(Self::Uniform(on_map));
            }
            control.note("this map stretches areas, so the cells were measured on the ellipsoid");
        }
        let is_upright = b == 0.0 && c == 0.0;
        if !(is_upright && (crs.map.is_latlong() || crs.map.projname() == "merc")) {
            return Ok(Self::ByCell(Box::new(crs)));
        }
        let mut areas = control.zeros(size[0], "the areas of the cells")?;
        for (row, area) in areas.iter_mut().enumerate() {
            let found = if crs.map.is_latlong() {
                crs.quadrangle(row)
            } else {
                crs.facet(row, size[1] / 2)
            };
            *area = found.unwrap_or(f64::NAN);
        }
        Ok(Self::ByRow(areas))
    }

    /// The area of every cell, if all have the same.
    pub(in crate::arrows) fn uniform(&self) -> Option<f64> {
        if let Self::Uniform(area) = self { Some(*area) } else { None }
    }

    #[inline]
    pub(in crate::arrows) fn at(&self, row: usize, column: usize) -> Result<f64> {
        let area = match self {
            Self::Uniform(area) => Some(*area),
            Self::ByRow(areas) => Some(areas[row]),
            Self::ByCell(crs) => crs.facet(row, column),
        };
        area.filter(|area| area.is_finite()).ok_or_else(|| {
            Error::input(format!("the raster's CRS puts cell {row},{column} off the Earth"))
        })
    }
}

impl Crs {
    /// The exact area between a row's two parallels and two meridians a cell apart. A row that is
    /// centred on a pole ends there.
    fn quadrangle(&self, row: usize) -> Option<f64> {
        self.radians(row as f64 + 0.5, 0.0)?;
        let [top, bottom] = [row, row + 1].map(|line| {
            let latitude = self.transform.point(line as f64, 0.0).1 * self.unit;
            let latitude = latitude.clamp(-FRAC_PI_2, FRAC_PI_2);
            transform_xy(&self.angles, &self.cylinder, 1.0, latitude).ok()
        });
        let ((radius, top), (_, bottom)) = top.zip(bottom)?;
        Some((self.transform.0[1] * self.unit * radius * (top - bottom)).abs() / SQUARE_METRES)
    }

    /// The flat area between a cell's corners in space: half the cross product of its diagonals.
    /// The Earth's bulge would add under a ten-thousandth to a cell 100 km wide.
    fn facet(&self, row: usize, column: usize) -> Option<f64> {
        let corner = |down: usize, right: usize| {
            self.in_space(self.radians((row + down) as f64, (column + right) as f64)?)
        };
        let [a, b, c] = difference(corner(0, 0)?, corner(1, 1)?);
        let [x, y, z] = difference(corner(0, 1)?, corner(1, 0)?);
        Some(length([b * z - c * y, c * x - a * z, a * y - b * x]) / 2.0 / SQUARE_METRES)
    }
}
