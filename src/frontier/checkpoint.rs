//! Saving a count part way, and resuming it.
//!
//! Version 1 of the file is the line `gridcount checkpoint 1`, a line of JSON, the counts of the
//! states in dictionary order as little-endian 64-bit limbs, and the XXH64 of all that.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use dashu_int::UBig;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::{Xxh64, xxh64};

use super::counts::{Arithmetic, Counts, Format};
use super::run::Sweep;
use crate::base::atomic_file::write_whole;
use crate::base::control::Control;
use crate::base::error::{Error, Result};

const SIGNATURE: &str = "gridcount checkpoint ";
const VERSION: u32 = 1;

/// Saves are at least this far apart, and take at most one part in `TIME_SHARE` of the time.
const SHORTEST_INTERVAL: Duration = Duration::from_secs(1);
const TIME_SHARE: u32 = 20;

const WORDS_PER_BLOCK: usize = 1 << 13;

/// One run from start to finish of one of the sweeps that a count needs.
#[derive(Clone, Copy, Deserialize, Eq, PartialEq, Serialize)]
pub(crate) struct Pass {
    pub(crate) sweep: u64,
    pub(crate) outline: u64,
    pub(crate) arithmetic: Arithmetic,
}

#[derive(Default, Deserialize, Serialize)]
struct Header {
    problem: u64,
    row: u64,
    /// Each finished pass, with its counts in decimal.
    finished: Vec<(Pass, Vec<String>)>,
    current: Option<Position>,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
struct Position {
    pass: Pass,
    /// The cells swept.
    cells: u64,
    states: usize,
    format: Format,
}

pub(crate) struct Checkpoint {
    path: PathBuf,
    control: Control,
    header: Header,
    /// The counts that the file held, until their pass takes them.
    saved: Option<Counts>,
    sweeps_begun: u64,
    next_save: Instant,
}

fn damaged() -> Error {
    Error::input("the checkpoint is cut short or damaged; delete it to start again")
}

impl Checkpoint {
    /// Reads the file, or makes it, so that a path that cannot be written fails before the work.
    /// `problem` is any text that differs whenever the count would.
    pub(crate) fn open(path: &Path, problem: &str, control: &Control) -> Result<Self> {
        let problem = xxh64(problem.as_bytes(), 0);
        let mut checkpoint = Self {
            path: path.to_owned(),
            control: control.clone(),
            header: Header { problem, ..Header::default() },
            saved: None,
            sweeps_begun: 0,
            next_save: Instant::now() + SHORTEST_INTERVAL,
        };
        match File::open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => checkpoint.write(&[])?,
            file => {
                let loaded = file.map_err(Error::from).and_then(|file| checkpoint.load(file));
                loaded.map_err(|error| error.in_file(path.display()))?;
                control.note(format_args!("resumed at row {}", checkpoint.header.row));
            }
        }
        Ok(checkpoint)
    }

    fn load(&mut self, file: File) -> Result<()> {
        let length = file.metadata()?.len();
        let mut reader = BufReader::new(file);
        let mut text = Vec::new();
        reader.by_ref().take(64).read_until(b'\n', &mut text)?;
        match String::from_utf8_lossy(&text)
            .strip_prefix(SIGNATURE)
            .map(|version| version.trim().parse())
        {
            None => {
                return Err(Error::input("this is not a gridcount checkpoint; name another file"));
            }
            Some(Ok(VERSION)) => {}
            Some(Ok(version)) => {
                return Err(Error::input(format!(
                    "checkpoint version {version} needs a later gridcount"
                )));
            }
            Some(Err(_)) => return Err(damaged()),
        }
        let first_line = text.len();
        reader.by_ref().take(1 << 28).read_until(b'\n', &mut text)?;
        let header: Header = serde_json::from_slice(&text[first_line..]).map_err(|_| damaged())?;
        let words = header
            .current
            .map_or(0, |position| position.states as u128 * position.format.limbs as u128);
        if words.checked_mul(8).map(|bytes| bytes + text.len() as u128 + 8) != Some(length.into()) {
            return Err(damaged());
        }
        let tally = |position: Position| {
            Counts::new(position.format, position.states, position.states, &self.control)
        };
        let mut saved = header.current.map(tally).transpose()?;
        let mut checksum = Xxh64::new(0);
        checksum.update(&text);
        for block in
            saved.iter_mut().flat_map(|tally| tally.words_mut().chunks_mut(WORDS_PER_BLOCK))
        {
            reader.read_exact(bytemuck::cast_slice_mut(block))?;
            checksum.update(bytemuck::cast_slice(block));
            block.iter_mut().for_each(|word| *word = u64::from_le(*word));
        }
        let mut stored = [0; 8];
        reader.read_exact(&mut stored)?;
        if u64::from_le_bytes(stored) != checksum.digest() {
            return Err(damaged());
        }
        if header.problem != self.header.problem {
            return Err(Error::input(
                "the checkpoint belongs to another board, pieces or options; name another file",
            ));
        }
        (self.header, self.saved) = (header, saved);
        Ok(())
    }

    fn write(&mut self, words: &[u64]) -> Result<()> {
        let start = Instant::now();
        let json = serde_json::to_string(&self.header).map_err(io::Error::from)?;
        write_whole(&self.path, |file| {
            let mut checksum = Xxh64::new(0);
            let text = format!("{SIGNATURE}{VERSION}\n{json}\n").into_bytes();
            let blocks = words
                .chunks(WORDS_PER_BLOCK)
                .map(|block| block.iter().flat_map(|word| word.to_le_bytes()).collect());
            for bytes in std::iter::once(text).chain(blocks) {
                checksum.update(&bytes);
                file.write_all(&bytes)?;
            }
            Ok(file.write_all(&checksum.digest().to_le_bytes())?)
        })?;
        self.next_save = Instant::now() + SHORTEST_INTERVAL.max(start.elapsed() * TIME_SHARE);
        Ok(())
    }

    /// Numbers the sweeps of a count, which always come in the same order.
    pub(crate) fn begin_sweep(&mut self) -> u64 {
        self.sweeps_begun += 1;
        self.sweeps_begun
    }

    pub(crate) fn knows(&self, pass: Pass) -> bool {
        self.decimal_counts(pass).is_some()
            || self.header.current.is_some_and(|position| position.pass == pass)
    }

    fn decimal_counts(&self, pass: Pass) -> Option<&[String]> {
        let finished = &self.header.finished;
        let same_sweep =
            &finished[finished.partition_point(|(known, _)| known.sweep < pass.sweep)..];
        same_sweep.iter().find(|(known, _)| *known == pass).map(|(_, counts)| &counts[..])
    }

    /// The counts of this pass, one for each of its `ends`, if it was finished.
    pub(crate) fn finished(&self, pass: Pass, ends: usize) -> Result<Option<Vec<UBig>>> {
        let parse = |decimal: &[String]| {
            let counts: Option<Vec<UBig>> = decimal.iter().map(|text| text.parse().ok()).collect();
            counts.filter(|counts| counts.len() == ends).ok_or_else(|| self.misfit())
        };
        self.decimal_counts(pass).map(parse).transpose()
    }

    /// The next step and the counts before it, if the file stopped within this pass.
    pub(crate) fn resume(&mut self, pass: Pass, sweep: &Sweep) -> Result<Option<(u64, Counts)>> {
        let position = self.header.current.filter(|position| position.pass == pass);
        let Some((position, saved)) = position.zip(self.saved.take()) else { return Ok(None) };
        let step = sweep
            .step_after(position.cells)
            .filter(|&step| sweep.states_before(step) == saved.states())
            .filter(|_| saved.can_follow(Format::new(pass.arithmetic, sweep.trellis.fan_in)))
            .ok_or_else(|| self.misfit())?;
        Ok(Some((step, saved.copy(sweep.most_states, &self.control)?)))
    }

    /// The error for a file whose checksum holds, but which this sweep cannot have written.
    fn misfit(&self) -> Error {
        damaged().in_file(self.path.display())
    }

    pub(crate) fn is_due(&self) -> bool {
        Instant::now() >= self.next_save
    }

    pub(crate) fn save(&mut self, pass: Pass, cells: u64, row: u64, tally: &Counts) -> Result<()> {
        self.header.row = row;
        self.header.current =
            Some(Position { pass, cells, states: tally.states(), format: tally.format });
        self.write(tally.words())
    }

    pub(crate) fn finish(&mut self, pass: Pass, row: u64, counts: Vec<UBig>) {
        self.header.row = row;
        self.header.current = None;
        self.header.finished.push((pass, counts.iter().map(UBig::to_string).collect()));
    }

    /// Saves the passes finished since the last save, unless the file has one under way.
    pub(crate) fn close(mut self, is_finished: bool) -> Result<()> {
        if is_finished && self.sweeps_begun == 0 {
            self.control.note("this count needed no sweep, so the checkpoint holds no work");
        }
        if self.header.current.is_none() { self.write(&[]) } else { Ok(()) }
    }
}
