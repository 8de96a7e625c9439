//! The bytes of a checkpoint.
//!
//! Version 2 is the line `gridcount checkpoint 2`, a line of JSON, the arrays of each saved front,
//! and the XXH64 of all that. A front has its counts in the dictionary order of their states, as
//! little-endian signed 64-bit limbs, and then for an optimum their 32-bit costs.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use bytemuck::Pod;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::Xxh64;

use super::version_1;
use crate::base::atomic_file::write_whole;
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::frontier::counts::{Arithmetic, Arrays, Counts};

const SIGNATURE: &str = "gridcount checkpoint ";
const VERSION: u32 = 2;

const MOST_HEADER_BYTES: u64 = 1 << 28;
const BLOCK_BYTES: usize = 1 << 16;

/// One run from start to finish of one of the sweeps that a count needs.
#[derive(Clone, Copy, Deserialize, Eq, PartialEq, Serialize)]
pub(super) struct Pass {
    /// The sweeps of a count always come in the same order, and are numbered from 1.
    pub(super) sweep: u64,
    /// The digest of the sweep's live states, or in version 1 of their numbers.
    #[serde(alias = "outline")]
    pub(super) digest: u64,
    pub(super) arithmetic: Arithmetic,
}

/// An answer, with its counts in decimal.
pub(super) type Answer = Vec<(Vec<u64>, String)>;

#[derive(Default, Deserialize, Serialize)]
pub(super) struct Header {
    /// The digest of the problem's description.
    pub(super) problem: u64,
    pub(super) row: u64,
    /// Whether sweeps may cover only half of a board whose ends are mirror images.
    pub(super) mirrors: bool,
    /// In the order of their sweeps.
    pub(super) finished: Vec<(Pass, Answer)>,
    /// The pass under way: its forward front, and its backward one if that has begun.
    pub(super) current: Option<(Pass, Vec<SavedFront>)>,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
pub(super) struct SavedFront {
    /// The steps between the start and the front.
    pub(super) position: u64,
    pub(super) states: usize,
    /// Limb `i` weighs 2^(`i` × radix).
    pub(super) radix: u32,
    pub(super) limbs: usize,
    pub(super) has_costs: bool,
}

pub(super) struct Contents {
    pub(super) header: Header,
    pub(super) arrays: Vec<Arrays>,
    pub(super) is_version_1: bool,
}

pub(super) fn damaged() -> Error {
    Error::input("the checkpoint is cut short or damaged; delete it to start again")
}

pub(super) fn read(file: File, control: &Control) -> Result<Contents> {
    let length = file.metadata()?.len();
    let (mut reader, mut text) = (BufReader::new(file), Vec::new());
    reader.by_ref().take(64).read_until(b'\n', &mut text)?;
    let version = match String::from_utf8_lossy(&text).strip_prefix(SIGNATURE) {
        None => return Err(Error::input("this is not a gridcount checkpoint; name another file")),
        Some(version) => version.trim().parse().map_err(|_| damaged())?,
    };
    let first_line = text.len();
    reader.by_ref().take(MOST_HEADER_BYTES).read_until(b'\n', &mut text)?;
    let header = match version {
        1 => version_1::header(&text[first_line..]),
        VERSION => serde_json::from_slice(&text[first_line..]).ok(),
        _ => {
            return Err(Error::input(format!(
                "checkpoint version {version} needs a later gridcount"
            )));
        }
    };
    let header: Header = header.ok_or_else(damaged)?;
    let fronts = header.current.as_ref().map_or(&[][..], |(_, fronts)| fronts);
    let add_bytes = |sum: u64, front: &SavedFront| {
        let each =
            (front.limbs as u64).checked_mul(8)?.checked_add(4 * u64::from(front.has_costs))?;
        let is_sound = front.limbs > 0 && (1..64).contains(&front.radix);
        sum.checked_add(each.checked_mul(front.states as u64)?).filter(|_| is_sound)
    };
    if fronts.len() > 2 || fronts.iter().try_fold(text.len() as u64 + 8, add_bytes) != Some(length)
    {
        return Err(damaged());
    }
    let mut checksum = Xxh64::new(0);
    checksum.update(&text);
    let mut arrays = Vec::new();
    for front in fronts {
        let mut one = Arrays::zeros(front.states, front.limbs, front.has_costs, control)?;
        read_values(&mut reader, &mut checksum, &mut one.words, i64::from_le)?;
        read_values(
            &mut reader,
            &mut checksum,
            one.costs.as_deref_mut().unwrap_or(&mut []),
            i32::from_le,
        )?;
        arrays.push(one);
    }
    let mut stored = [0; 8];
    reader.read_exact(&mut stored)?;
    if u64::from_le_bytes(stored) != checksum.digest() {
        return Err(damaged());
    }
    Ok(Contents { header, arrays, is_version_1: version == 1 })
}

fn read_values<T: Pod>(
    reader: &mut impl Read,
    checksum: &mut Xxh64,
    values: &mut [T],
    from_le: fn(T) -> T,
) -> Result<()> {
    for block in values.chunks_mut(BLOCK_BYTES / size_of::<T>()) {
        reader.read_exact(bytemuck::cast_slice_mut(block))?;
        checksum.update(bytemuck::cast_slice(block));
        block.iter_mut().for_each(|value| *value = from_le(*value));
    }
    Ok(())
}

pub(super) fn write(path: &Path, header: &Header, fronts: &[&Counts]) -> Result<()> {
    let json = serde_json::to_string(header).map_err(io::Error::from)?;
    write_whole(path, |file| {
        let mut checksum = Xxh64::new(0);
        let mut put = |bytes: &[u8]| {
            checksum.update(bytes);
            file.write_all(bytes)
        };
        put(format!("{SIGNATURE}{VERSION}\n{json}\n").as_bytes())?;
        for counts in fronts {
            write_values(&mut put, counts.words(), i64::to_le)?;
            write_values(&mut put, counts.costs().unwrap_or(&[]), i32::to_le)?;
        }
        Ok(file.write_all(&checksum.digest().to_le_bytes())?)
    })
}

fn write_values<T: Pod>(
    put: &mut impl FnMut(&[u8]) -> io::Result<()>,
    values: &[T],
    to_le: impl Fn(T) -> T,
) -> io::Result<()> {
    values.chunks(BLOCK_BYTES / size_of::<T>()).try_for_each(|block| {
        put(bytemuck::cast_slice(&block.iter().map(|&value| to_le(value)).collect::<Vec<_>>()))
    })
}
