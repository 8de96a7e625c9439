//! One run of a learner's program, with a time limit and a cap on its output.
//!
//! Its three streams are temporary files. No pipe can then fill up, or be held open by a process
//! that the program started.

use std::ffi::OsString;
use std::fs::File;
use std::io::{BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::rc::Rc;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use super::children::{Children, STACK_BYTES};
use super::excerpt::excerpt;
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::memory::Bytes;

const OUTPUT_CAP: u64 = 1 << 20;

/// Standard error is for debugging, and is never judged, so it may be far longer.
const ERRORS_CAP: u64 = 64 << 20;

pub(crate) struct Program {
    name: OsString,
    arguments: Vec<OsString>,
    time_limit: Duration,
    children: Children,
    /// Where a solution was built. It runs there.
    folder: Option<Rc<TempDir>>,
}

#[derive(Clone, Copy, Eq, PartialEq)]
pub(crate) enum Ending {
    Finished,
    Crashed(ExitStatus),
    TimedOut(Duration),
    /// It wrote more than so many bytes to this stream.
    Flooded(u64, &'static str),
}

pub(crate) struct Outcome {
    pub(crate) ending: Ending,
    /// Standard output, without the white space around it.
    pub(crate) output: String,
    /// The lines of standard error that name a cause, and the last ones.
    pub(crate) errors: Vec<String>,
}

impl Outcome {
    /// The name of this outcome, given that it is a failure.
    pub(crate) fn verdict(&self) -> &'static str {
        match self.ending {
            Ending::Finished => "wrong answer",
            Ending::Crashed(_) => "crash",
            Ending::TimedOut(_) => "time-out",
            Ending::Flooded(..) => "too much output",
        }
    }

    /// What ended the program, unless it finished.
    pub(crate) fn cause(&self) -> Option<String> {
        match self.ending {
            Ending::Finished => None,
            Ending::Crashed(status) => Some(status.to_string()),
            Ending::TimedOut(limit) => Some(format!("still running after {limit:?}")),
            Ending::Flooded(cap, stream) => Some(format!("more than {} on {stream}", Bytes(cap))),
        }
    }
}

impl Program {
    pub(crate) fn new(command: &[OsString], time_limit: Duration) -> Result<Self> {
        let (name, arguments) = command.split_first().ok_or_else(|| Error::input("no command"))?;
        let (name, mut arguments) = (name.clone(), arguments.to_vec());
        // Java sizes its stack by this option alone. A later one of the user's wins.
        if Path::new(&name).file_stem().is_some_and(|stem| stem == "java") {
            arguments.insert(0, format!("-Xss{STACK_BYTES}").into());
        }
        Ok(Self { name, arguments, time_limit, children: Children::adopt()?, folder: None })
    }

    pub(super) fn in_folder(self, folder: Rc<TempDir>) -> Self {
        Self { folder: Some(folder), ..self }
    }

    pub(super) fn run(&self, input: &str, control: &Control) -> Result<Outcome> {
        let mut stdin = tempfile::tempfile()?;
        stdin.write_all(input.as_bytes())?;
        stdin.rewind()?;
        let (stdout, mut stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
        let mut command = Command::new(&self.name);
        command.args(&self.arguments).stdin(stdin);
        command.stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
        if let Some(folder) = &self.folder {
            command.current_dir(folder.path());
        }
        let mut child = self.children.spawn(&mut command).map_err(|error| {
            let advice = match self.folder {
                Some(_) => "a solution in this language needs it installed",
                None => "no shell is used, so give the program and each argument as its own word",
            };
            Error::input(format!("cannot run {:?}: {error}; {advice}", self.name))
        })?;
        let ending = self.watch(&mut child, &stdout, &stderr, control);
        self.children.end(child);
        stderr.rewind()?;
        Ok(Outcome {
            ending: ending?,
            output: tail(stdout, OUTPUT_CAP)?,
            errors: excerpt(BufReader::new(stderr.take(ERRORS_CAP)))?,
        })
    }

    fn watch(
        &self,
        child: &mut Child,
        stdout: &File,
        stderr: &File,
        control: &Control,
    ) -> Result<Ending> {
        let start = Instant::now();
        loop {
            if self.children.must_stop() {
                control.cancel();
            }
            control.proceed()?;
            let (elapsed, status) = (start.elapsed(), child.try_wait()?);
            for (file, cap, stream) in
                [(stdout, OUTPUT_CAP, "standard output"), (stderr, ERRORS_CAP, "standard error")]
            {
                if file.metadata()?.len() > cap {
                    return Ok(Ending::Flooded(cap, stream));
                }
            }
            match status {
                Some(status) if status.success() => return Ok(Ending::Finished),
                Some(status) => return Ok(Ending::Crashed(status)),
                None if elapsed >= self.time_limit => return Ok(Ending::TimedOut(self.time_limit)),
                // Waiting adds at most a tenth to a run that is not very short.
                None => std::thread::sleep(
                    (elapsed / 10).clamp(Duration::from_micros(200), Duration::from_millis(5)),
                ),
            }
        }
    }
}

fn tail(mut file: File, bytes: u64) -> Result<String> {
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(bytes)))?;
    let mut text = Vec::new();
    file.take(bytes).read_to_end(&mut text)?;
    Ok(String::from_utf8_lossy(&text).trim().into())
}
