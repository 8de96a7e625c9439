//! Writing a file whole or not at all.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use xxhash_rust::xxh64::xxh64;

use crate::base::error::{Error, Result};

/// Lets `write` fill a temporary file, which then takes the place of `path` in one step.
///
/// As after a write in place, the file has its old permissions, and links to it remain links.
pub(crate) fn write_whole(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<File>) -> Result<()>,
) -> Result<()> {
    let attempt = || {
        let old = match fs::metadata(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            found => Some(found?),
        };
        // A device or a pipe must stay what it is.
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            let mut writer = BufWriter::new(File::create(path)?);
            write(&mut writer)?;
            return Ok(writer.flush()?);
        }
        let path = follow_links(path);
        let (folder, prefix) = place_of_temporary(&path);
        // `File::create_new` gives the usual permissions, where the default would be private.
        let temporary =
            tempfile::Builder::new().prefix(&prefix).make_in(folder, |name| File::create_new(name));
        let (file, name) = temporary?.into_parts();
        if let Some(old) = old {
            inherit(&file, &old);
        }
        let mut writer = BufWriter::new(file);
        write(&mut writer)?;
        writer.into_inner().map_err(|failure| failure.into_error())?.sync_data()?;
        Ok(name.persist(&path).map_err(|failure| failure.error)?)
    };
    attempt().map_err(|error: Error| error.in_file(path.display()))
}

/// Removes, if it can, the temporary files that killed writers of `path` have left.
pub(crate) fn remove_leftovers(path: &Path) {
    let path = follow_links(path);
    let (folder, prefix) = place_of_temporary(&path);
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(&prefix) {
            fs::remove_file(entry.path()).ok();
        }
    }
}

/// The folder, and the start of the name. The file's own name could make that too long.
fn place_of_temporary(path: &Path) -> (&Path, String) {
    let folder = path.parent().filter(|&folder| folder != "").unwrap_or(Path::new("."));
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    (folder, format!(".gridcount-{:016x}-", xxh64(name, 0)))
}

/// Unlike `fs::canonicalize`, this reaches a file that does not exist yet. The links must not form
/// a loop, which `fs::metadata` rules out.
fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    while let Ok(target) = fs::read_link(&path) {
        path.pop();
        path.push(target);
    }
    path
}

/// Copies what it may: only root can give a file away, and some file systems have no permissions.
fn inherit(file: &File, old: &Metadata) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        fchown(file, None, Some(old.gid())).ok();
        fchown(file, Some(old.uid()), None).ok();
    }
    file.set_permissions(old.permissions()).ok();
}
