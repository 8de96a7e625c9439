//! The small files in which GIS tools keep what a raster's own format does not hold.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use super::georeference::from_centre;
use crate::base::error::{Error, Result};
use crate::base::text;

/// Most of a large `.aux.xml` is histograms and attribute tables.
const LONGEST_SIDECAR: u64 = 16 << 20;

#[derive(Default)]
pub(super) struct Sidecars {
    pub(super) nodata: Option<f64>,
    pub(super) transform: Option<[f64; 6]>,
    /// Well-known text, or the keywords of an old ARC/INFO `.prj` file.
    pub(super) projection: Option<String>,
}

impl Sidecars {
    /// Reads `NAME.tif.aux.xml`, and for what it lacks `NAME.tfw` and `NAME.prj`.
    pub(super) fn beside(raster: &Path) -> Result<Self> {
        let found = read(&suffixed(raster, ".aux.xml"), Self::from_xml)?.unwrap_or_default();
        let world = read(&sibling(raster, "tfw"), |text| {
            six_numbers(text).map(|[a, c, b, d, x, y]| from_centre([x, a, b, y, c, d]))
        })?;
        let projection = read(&sibling(raster, "prj"), |text| Ok(text.to_owned()))?;
        Ok(Self {
            nodata: found.nodata,
            transform: found.transform.or(world),
            projection: found.projection.or(projection),
        })
    }

    fn from_xml(text: &str) -> Result<Self> {
        let document =
            roxmltree::Document::parse(text).map_err(|error| Error::input(error.to_string()))?;
        let field = |name| {
            let element = document.descendants().find(|node| node.has_tag_name(name))?;
            element.text().map(str::trim).filter(|text| !text.is_empty())
        };
        let nodata = field("NoDataValue").map(str::parse).transpose();
        Ok(Self {
            nodata: nodata.map_err(|_| Error::input("its NoDataValue is not a number"))?,
            transform: field("GeoTransform")
                .map(|text| six_numbers(&text.replace(',', " ")))
                .transpose()?,
            projection: field("SRS").map(String::from),
        })
    }
}

/// Deletes the statistics, overviews and mask of a raster that was replaced, as GDAL does. They
/// would override the new file.
pub(super) fn remove_outdated(raster: &Path) -> Result<()> {
    let paths = [".aux.xml", ".ovr", ".msk"].map(|suffix| suffixed(raster, suffix));
    paths.iter().filter(|path| path.is_file()).try_for_each(|path| {
        fs::remove_file(path).map_err(|error| Error::from(error).in_file(path.display()))
    })
}

fn suffixed(raster: &Path, suffix: &str) -> PathBuf {
    let mut name = raster.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// The raster's name with another ending, in capitals if there is such a file.
pub(super) fn sibling(raster: &Path, ending: &str) -> PathBuf {
    let capitals = raster.with_extension(ending.to_uppercase());
    if capitals.is_file() { capitals } else { raster.with_extension(ending) }
}

/// A missing or blank file says nothing.
fn read<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
    let attempt = || {
        let text = text::read_all(File::open(path)?, LONGEST_SIDECAR)?;
        (!text.trim().is_empty()).then(|| parse(&text)).transpose()
    };
    if path.is_file() { attempt().map_err(|error| error.in_file(path.display())) } else { Ok(None) }
}

fn six_numbers(text: &str) -> Result<[f64; 6]> {
    let numbers: Option<Vec<f64>> =
        text.split_whitespace().map(|word| word.replace(',', ".").parse().ok()).collect();
    let numbers = numbers.and_then(|numbers| numbers.try_into().ok());
    numbers.ok_or_else(|| Error::input("expected the six numbers of a transform"))
}
