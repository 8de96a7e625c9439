//! What the fuzz targets share.

use std::fs;
use std::path::PathBuf;
use std::sync::{LazyLock, mpsc};
use std::thread;
use std::time::Duration;

use gridcount::Control;
use tempfile::TempDir;

/// Runs `work` in 64 MiB, and cancels it after a tenth of a second. Valid input can ask for hours
/// of counting, so the hangs that libFuzzer reports are loops that ignore cancellation.
pub fn briefly(work: impl FnOnce(&Control)) {
    let control = &Control::new().threads(1).memory(64 << 20);
    let (finished, wait) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            wait.recv_timeout(Duration::from_millis(100)).ok();
            control.cancel();
        });
        work(control);
        drop(finished);
    });
}

/// Saves `bytes` for a reader that takes a path.
pub fn file(name: &str, bytes: &[u8]) -> PathBuf {
    static FOLDER: LazyLock<TempDir> = LazyLock::new(|| TempDir::new().unwrap());
    let path = FOLDER.path().join(name);
    fs::write(&path, bytes).unwrap();
    path
}
