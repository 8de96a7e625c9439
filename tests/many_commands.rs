//! Commands that share a process, as under a fuzzer. The test has a file, and so a process, to itself.

#![cfg(target_os = "linux")]

use std::ffi::OsString;
use std::fs;

#[test]
fn a_command_closes_what_it_opened() {
    const COMMANDS: usize = 100;
    for _ in 0..COMMANDS {
        let words = ["gridcount", "tile", "absent.txt", "-t", "domino"];
        assert_eq!(gridcount::cli::run(words.map(OsString::from)), 2);
    }
    // The last few listeners for signals may still be on their way out.
    assert!(fs::read_dir("/proc/self/fd").unwrap().count() < COMMANDS);
}
