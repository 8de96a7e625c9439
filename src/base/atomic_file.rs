//! Writing a file whole or not at all.

use std::fs::File;
use std::io::BufWriter;
use std::path::Path;

use crate::base::error::{Error, Result};

/// Lets `write` fill a temporary file, which then takes the place of `path` in one step.
pub(crate) fn write_whole(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<File>) -> Result<()>,
) -> Result<()> {
    let attempt = || {
        let folder = path.parent().filter(|&folder| folder != "").unwrap_or(Path::new("."));
        // `File::create_new` gives the usual permissions, where the default would be private.
        let temporary = tempfile::Builder::new()
            .prefix(".gridcount-")
            .make_in(folder, |name| File::create_new(name));
        let (file, name) = temporary?.into_parts();
        let mut writer = BufWriter::new(file);
        write(&mut writer)?;
        writer.into_inner().map_err(|failure| failure.into_error())?.sync_data()?;
        Ok(name.persist(path).map_err(|failure| failure.error)?)
    };
    attempt().map_err(|error: Error| error.in_file(path.display()))
}
