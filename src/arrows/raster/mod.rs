//! Raster files: direction codes in, counts out, as GeoTIFF or ESRI ASCII grids.

mod ascii;
mod codes;
mod georeference;
mod read_geotiff;
mod sidecars;
#[cfg(test)]
mod tests;
mod write;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use tiff_reader::TiffFile;

use super::growing::Growing;
use crate::base::control::Control;
use crate::base::error::{Error, Result};
pub use codes::Sample;
pub(super) use codes::{CODES, Census, Codes, MISSING, STRAY, SYMBOL, allocate};
pub(super) use georeference::Georeference;
use sidecars::Sidecars;
#[cfg(feature = "cli")]
pub(crate) use write::Format;
pub(super) use write::{NO_COUNT, Output, write};

type Raster = (Codes, Georeference);

/// The format is told by the first bytes, whatever the name. `nodata` replaces the file's own.
pub(super) fn open(path: &Path, nodata: Option<f64>, control: &Control) -> Result<Raster> {
    let mut file = File::open(path)?;
    let start = first_bytes(&mut file)?;
    let sidecars = Sidecars::beside(path)?;
    let nodata = nodata.or(sidecars.nodata);
    let (codes, mut georeference) = if is_tiff(&start)? && file.metadata()?.is_file() {
        let options = read_geotiff::options(control);
        read_geotiff::read(TiffFile::open_with_options(path, options), nodata, control)?
    } else {
        read(start.chain(file), nodata, control)?
    };
    georeference.complete(sidecars);
    Ok((codes, georeference))
}

pub(super) fn read(mut bytes: impl Read, nodata: Option<f64>, control: &Control) -> Result<Raster> {
    let start = first_bytes(&mut bytes)?;
    let mut bytes = start.as_slice().chain(bytes);
    if !is_tiff(&start)? {
        return ascii::read(bytes, nodata, control);
    }
    // A TIFF is read out of order, so a stream has to be held.
    const PART: usize = 1 << 16;
    let (mut whole, mut part) = (Growing::new(control, "the file")?, Vec::new());
    while bytes.by_ref().take(PART as u64).read_to_end(&mut part)? > 0 {
        whole.append(part.len())?.copy_from_slice(&part);
        part.clear();
        control.proceed()?;
    }
    let options = read_geotiff::options(control);
    let file = TiffFile::from_bytes_with_options(std::mem::take(&mut whole.values), options);
    read_geotiff::read(file, nodata, control)
}

fn first_bytes(bytes: impl Read) -> Result<Vec<u8>> {
    let mut start = Vec::new();
    bytes.take(4).read_to_end(&mut start)?;
    Ok(start)
}

/// Fails on the other formats in which flow directions are often found.
fn is_tiff(start: &[u8]) -> Result<bool> {
    let name = match start {
        b"II*\0" | b"MM\0*" | b"II+\0" | b"MM\0+" => return Ok(true),
        b"RUU " => "a PCRaster map",
        b"\x89HDF" | [b'C', b'D', b'F', _] => "NetCDF or HDF",
        b"EHFA" => "an ERDAS Imagine file",
        b"SQLi" => "a GeoPackage",
        b"<VRT" => "a VRT mosaic",
        b"\x89PNG" => "a PNG image",
        b"PK\x03\x04" | [0x1f, 0x8b, ..] => "a zip or gzip archive",
        _ => return Ok(false),
    };
    Err(unsupported(name))
}

fn unsupported(what: impl std::fmt::Display) -> Error {
    Error::input(format!(
        "{what} is not supported; gdal_translate can convert it to a plain one-band GeoTIFF"
    ))
}
