//! Reading from a file or standard input, and writing a file whole or not at all.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use crate::base::atomic_file::write_whole;
use crate::base::error::{Error, ErrorKind, Result};
use crate::picture::Picture;

/// Gives `read` the file, or standard input for `-` and for no path, and names it in any error.
pub(super) fn read<T>(
    path: Option<&Path>,
    read: impl FnOnce(&mut (dyn Read + Send)) -> Result<T>,
) -> Result<T> {
    match path.filter(|&path| path != "-") {
        None => read(&mut io::stdin()).map_err(|error| error.in_file("standard input")),
        Some(path) => File::open(path)
            .map_err(|error| advise_piping(error.into(), path))
            .and_then(|mut file| read(&mut file))
            .map_err(|error| error.in_file(path.display())),
    }
}

/// A name with no letter in it is likely the numbers themselves.
fn advise_piping(error: Error, path: &Path) -> Error {
    if path.to_string_lossy().contains(char::is_alphabetic) {
        return error;
    }
    error.advise(
        ErrorKind::Io(io::ErrorKind::NotFound),
        "to give the text itself, pipe it in and name the file -",
    )
}

/// A `--picture` argument. Its format is checked before any work starts.
#[derive(Clone)]
pub(super) struct PictureFile {
    path: std::path::PathBuf,
    is_png: bool,
}

impl PictureFile {
    pub(super) fn parse(text: &str) -> Result<Self> {
        let is_png = match text.to_lowercase().rsplit_once('.') {
            Some((_, "png")) => true,
            Some((_, "svg")) => false,
            _ => return Err(Error::input("the name must end in .svg or .png")),
        };
        Ok(Self { path: text.into(), is_png })
    }

    pub(super) fn write(&self, picture: &Picture) -> Result<()> {
        let bytes = if self.is_png { picture.png()? } else { picture.svg().into_bytes() };
        write_whole(&self.path, |file| Ok(file.write_all(&bytes)?))
    }
}
