//! Tells a file's format from its first bytes, and names those that are not read.

use std::fmt::Display;
use std::io::Read;
use std::path::Path;

use crate::base::error::{Error, Result};

pub(super) const CONVERT: &str = "gdal_translate can convert it to a plain one-band GeoTIFF";

const SAGA: &str = "a SAGA grid is not supported; \
                    gdal_translate can convert its .sdat file to a plain one-band GeoTIFF";

pub(super) fn first_bytes(bytes: impl Read) -> Result<Vec<u8>> {
    let mut start = Vec::new();
    bytes.take(64).read_to_end(&mut start)?;
    Ok(start)
}

/// False for text, which may be an ESRI ASCII grid. The `path` only improves a refusal.
pub(super) fn is_tiff(start: &[u8], path: Option<&Path>) -> Result<bool> {
    let has_ending = |ending| {
        path.and_then(Path::extension).is_some_and(|found| found.eq_ignore_ascii_case(ending))
    };
    let name = match start.get(..4).unwrap_or_default() {
        b"II*\0" | b"MM\0*" | b"II+\0" | b"MM\0+" => return Ok(true),
        b"RUU " => "a PCRaster map",
        b"\x89HDF" | [b'C', b'D', b'F', _] => "NetCDF or HDF",
        b"EHFA" => "an ERDAS Imagine file",
        b"SQLi" => "a GeoPackage",
        b"<VRT" => "a VRT mosaic",
        b"DSAA" | b"DSBB" | b"DSRB" => "a Surfer grid",
        b"\x89PNG" => "a PNG image",
        b"PK\x03\x04" | [0x1f, 0x8b, ..] => "a zip or gzip archive",
        b"NAME" if has_ending("sgrd") => return Err(Error::input(SAGA)),
        _ if is_text(start) => return Ok(false),
        _ if has_ending("sdat") => return Err(Error::input(SAGA)),
        _ => "a binary file other than a TIFF",
    };
    Err(unsupported(name))
}

fn is_text(start: &[u8]) -> bool {
    // An error without a length is a character that the end of `start` has cut.
    let is_utf8 = str::from_utf8(start).err().is_none_or(|error| error.error_len().is_none());
    let is_utf16 = matches!(start, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
    is_utf16 || (is_utf8 && start.iter().all(|&byte| byte >= b'\t'))
}

pub(super) fn unsupported(what: impl Display) -> Error {
    Error::input(format!("{what} is not supported; {CONVERT}"))
}
