//! What users hold from a release: its checkpoints, the order of its listings, and what each seed
//! draws. Each fixture was written by the first version with its format, and must never be made
//! again.
#![cfg(feature = "cli")]

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use xxhash_rust::xxh64::xxh64;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");

fn rows(table: &str) -> impl Iterator<Item = (&str, &str)> {
    table.lines().skip(1).map(|line| line.split_once('\t').unwrap())
}

fn gridcount(command: &str, checkpoint: Option<&Path>) -> Output {
    let mut process = Command::new(env!("CARGO_BIN_EXE_gridcount"));
    process.current_dir(FIXTURES).args(command.split_whitespace());
    if let Some(path) = checkpoint {
        process.arg("--checkpoint").arg(path);
    }
    process.output().unwrap()
}

#[test]
fn listings_and_samples_stay_as_released() {
    for (command, digest) in rows(include_str!("fixtures/released-output.tsv")) {
        assert_eq!(
            format!("{:016x}", xxh64(&gridcount(command, None).stdout, 0)),
            digest,
            "{command}"
        );
    }
}

/// The same file with 8 more in the first limb of every state, and a checksum to match. A resumed
/// count can only notice if it uses them. Multiples of 8 keep Burnside's sum divisible.
fn with_other_counts(stored: &[u8]) -> Vec<u8> {
    let mut lines = stored.split_inclusive(|&byte| byte == b'\n');
    let (signature, json) = (lines.next().unwrap(), lines.next().unwrap());
    let header: serde_json::Value = serde_json::from_slice(json).unwrap();
    let limbs = header["current"]["format"]["limbs"].as_u64().unwrap() as usize;
    let mut body = stored[..stored.len() - 8].to_vec();
    for count in body[signature.len() + json.len()..].chunks_mut(8 * limbs) {
        let word = u64::from_le_bytes(count[..8].try_into().unwrap());
        count[..8].copy_from_slice(&(word + 8).to_le_bytes());
    }
    [&body[..], &xxh64(&body, 0).to_le_bytes()].concat()
}

#[test]
fn version_1_checkpoints_resume_where_they_stopped() {
    let folder = tempfile::tempdir().unwrap();
    for (name, command) in rows(include_str!("fixtures/checkpoints-version-1.tsv")) {
        let stored = fs::read(format!("{FIXTURES}/checkpoints-version-1/{name}")).unwrap();
        let resume = |bytes: &[u8]| {
            let path = folder.path().join(name);
            fs::write(&path, bytes).unwrap();
            gridcount(command, Some(&path))
        };
        let (expected, resumed) = (gridcount(command, None).stdout, resume(&stored));
        assert_eq!(resumed.stdout, expected, "{name}: {resumed:?}");
        let changed = resume(&with_other_counts(&stored));
        // Only a count by primes can tell, by its spare, that its states were changed.
        assert_eq!(changed.status.code(), Some((name == "primes").into()), "{name}: {changed:?}");
        assert_ne!(changed.stdout, expected, "{name} started again");
    }
}

#[test]
fn version_2_checkpoints_resume_where_they_stopped() {
    let folder = tempfile::tempdir().unwrap();
    for (name, command) in rows(include_str!("fixtures/checkpoints-version-2.tsv")) {
        let path = folder.path().join(name);
        fs::copy(format!("{FIXTURES}/checkpoints-version-2/{name}"), &path).unwrap();
        let resumed = gridcount(command, Some(&path));
        assert!(resumed.stderr.starts_with(b"resumed at "), "{name}: {resumed:?}");
        assert_eq!(resumed.stdout, gridcount(command, None).stdout, "{name}");
    }
}
