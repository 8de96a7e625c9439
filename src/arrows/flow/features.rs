//! Outlets and walks as a GIS opens them: CSV in the raster's own coordinates, or GeoJSON in degrees.
//!
//! Both are streamed, since either may have an entry for every cell. No text in them is a user's.

use std::io::Write;
use std::path::Path;

use super::network::{NODATA, OPENS_CYCLE};
use super::{Flow, WeightedLayer};
use crate::arrows::raster::{Crs, rounded};
use crate::arrows::walk::{Ending, Walk};
use crate::base::atomic_file::write_whole;
use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result};

/// Where the walks of one basin end: its last cell, its pit, or the first cell of its cycle.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub struct Outlet {
    /// The row of the cell.
    pub row: usize,
    /// The column of the cell.
    pub column: usize,
    /// How the walks end.
    pub ending: Ending,
    /// The cells of the basin.
    pub upstream: u64,
}

#[derive(Clone, Copy)]
pub(crate) enum FeatureFormat {
    Csv,
    GeoJson,
}

impl FeatureFormat {
    pub(crate) fn of(path: &Path) -> Result<Self> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("csv") => Ok(Self::Csv),
            Some("geojson" | "json") => Ok(Self::GeoJson),
            _ => Err(Error::input("the name must end in .csv, .geojson or .json")),
        }
    }
}

impl Flow {
    /// The outlets, pits and cycles, in the order in which [`Flow::basins`] numbers them.
    pub fn outlets(&self) -> impl Iterator<Item = Outlet> + '_ {
        let (shape, cells) = (&self.network.shape, &*self.network.cells);
        shape.places(0..cells.len()).filter_map(move |place| {
            let ending = match cells[place.index] {
                NODATA => return None,
                cell if cell & OPENS_CYCLE != 0 => Ending::Loop,
                _ => shape.step(cells, place).err()?,
            };
            let (row, upstream) = (place.index / shape.columns, self.upstream[place.index].into());
            Some(Outlet { row, column: place.column, ending, upstream })
        })
    }

    /// Writes [`Flow::outlets`] as CSV (`.csv`) or as GeoJSON points (`.geojson`, `.json`).
    ///
    /// # Errors
    ///
    /// If the name has another ending, writing fails, or GeoJSON is asked of a raster without a CRS.
    pub fn write_outlets(&self, path: impl AsRef<Path>, control: &Control) -> Result<()> {
        write_outlets(self, None, path.as_ref(), control)
    }

    /// Writes a walk from [`Flow::trace`] as CSV, a cell a line, or as a GeoJSON line.
    ///
    /// # Errors
    ///
    /// As for [`Flow::write_outlets`], or if the walk leaves this flow's data.
    pub fn write_trace(
        &self,
        walk: &Walk,
        path: impl AsRef<Path>,
        control: &Control,
    ) -> Result<()> {
        let globe = self.globe_for(path.as_ref(), control)?;
        let upstream = |(row, column)| -> Result<u32> {
            control.proceed()?;
            Ok(self.upstream[self.place_with_data(row, column)?.index])
        };
        write_whole(path.as_ref(), |file| {
            let Some(crs) = &globe else {
                writeln!(file, "step,row,column,x,y,upstream")?;
                return walk.cells().enumerate().try_for_each(|(step, cell @ (row, column))| {
                    let (place, upstream) = (self.csv_place(row, column), upstream(cell)?);
                    Ok(writeln!(file, "{step},{row},{column},{place},{upstream}")?)
                });
            };
            let (end, steps, loop_length) =
                (walk.ending().name(), walk.steps(), walk.loop_length());
            // A line needs two points.
            let (kind, open, close) = match walk.cells().nth(1) {
                Some(_) => ("LineString", "[", "]"),
                None => ("Point", "", ""),
            };
            write!(
                file,
                "{COLLECTION}\n{{\"type\":\"Feature\",\"properties\":\
                 {{\"end\":\"{end}\",\"steps\":{steps},\"loop_length\":{loop_length}}},\
                 \"geometry\":{{\"type\":\"{kind}\",\"coordinates\":{open}"
            )?;
            let mut previous = None;
            for cell @ (row, column) in walk.cells() {
                upstream(cell)?;
                let [mut longitude, latitude] = degrees(crs, row, column)?;
                if let Some(previous) = previous {
                    // A river that crosses the 180th meridian must not be drawn round the world.
                    longitude += 360.0 * f64::round((previous - longitude) / 360.0);
                    write!(file, ",")?;
                }
                write!(file, "[{},{latitude}]", rounded(longitude))?;
                previous = Some(longitude);
            }
            Ok(writeln!(file, "{close}}}}}\n]}}")?)
        })
    }

    /// The way to degrees, if the file is to be GeoJSON.
    fn globe_for(&self, path: &Path, control: &Control) -> Result<Option<Crs>> {
        let named = |error: Error| error.in_file(path.display());
        if let FeatureFormat::Csv = FeatureFormat::of(path).map_err(named)? {
            return Ok(None);
        }
        let crs = Crs::of(&self.georeference).map_err(|error| {
            named(error.advise(ErrorKind::Input, "GeoJSON is in degrees, so write a .csv"))
        })?;
        if !crs.knows_shift() {
            control.note(format_args!(
                "warning: the shift from the raster's datum to WGS 84 is not known, so {} may be \
                 some hundred metres off; a .csv keeps the raster's own coordinates",
                path.display()
            ));
        }
        Ok(Some(crs))
    }

    fn csv_place(&self, row: usize, column: usize) -> String {
        let place = self.coordinates(row, column);
        place.map_or_else(|| ",".into(), |(x, y)| format!("{},{}", rounded(x), rounded(y)))
    }
}

impl WeightedLayer<'_> {
    /// Like [`Flow::write_outlets`], with the weight of each basin.
    pub fn write_outlets(&self, path: impl AsRef<Path>, control: &Control) -> Result<()> {
        write_outlets(self.flow, Some(self), path.as_ref(), control)
    }
}

const COLLECTION: &str = r#"{"type":"FeatureCollection","features":["#;

fn write_outlets(
    flow: &Flow,
    weights: Option<&WeightedLayer>,
    path: &Path,
    control: &Control,
) -> Result<()> {
    let globe = flow.globe_for(path, control)?;
    write_whole(path, |file| {
        match (&globe, weights) {
            (Some(_), _) => write!(file, "{COLLECTION}")?,
            (None, Some(_)) => writeln!(file, "basin,end,row,column,x,y,upstream,weight")?,
            (None, None) => writeln!(file, "basin,end,row,column,x,y,upstream")?,
        }
        for (basin, Outlet { row, column, ending, upstream }) in (1_u64..).zip(flow.outlets()) {
            control.proceed()?;
            let (end, weight) = (ending.name(), weights.map(|sums| sums.at(row, column)));
            let label = if globe.is_some() { ",\"weight\":" } else { "," };
            let weight = weight.transpose()?.map_or(String::new(), |sum| format!("{label}{sum:?}"));
            let Some(crs) = &globe else {
                let place = flow.csv_place(row, column);
                writeln!(file, "{basin},{end},{row},{column},{place},{upstream}{weight}")?;
                continue;
            };
            let [longitude, latitude] = degrees(crs, row, column)?;
            write!(
                file,
                "{}\n{{\"type\":\"Feature\",\"properties\":{{\"basin\":{basin},\"end\":\"{end}\",\
                 \"row\":{row},\"column\":{column},\"upstream\":{upstream}{weight}}},\
                 \"geometry\":{{\"type\":\"Point\",\"coordinates\":[{longitude},{latitude}]}}}}",
                if basin == 1 { "" } else { "," }
            )?;
        }
        Ok(globe.as_ref().map_or(Ok(()), |_| writeln!(file, "\n]}}"))?)
    })
}

fn degrees(crs: &Crs, row: usize, column: usize) -> Result<[f64; 2]> {
    let degrees = crs.degrees(row, column).filter(|place| place.iter().all(|at| at.is_finite()));
    degrees.map(|degrees| degrees.map(rounded)).ok_or_else(|| {
        Error::input(format!(
            "the raster's CRS puts cell {row},{column} off the Earth; write a .csv"
        ))
    })
}
