//! `gridcount judge check`.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::time::Duration;

use super::Rounds;
use super::report::{Entry, Judged, print};
use crate::base::error::{Error, Result};
use crate::cli::options::{byte_size, natural};
use crate::cli::{Session, Status};
use crate::judge::Exercise;
use crate::judge::cases::Draws;
use crate::judge::check::{Expectation, Limits, Program, Solution, check};

#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    /// A .py, .c, .cpp or .java file as you would submit it, to build and run as the judge does; may repeat
    #[arg(long, value_name = "FILE", conflicts_with = "command")]
    solution: Vec<PathBuf>,
    /// The verdict that each solution should get, in their order, or one for all [default: accepted]
    #[arg(long, value_name = "VERDICT", value_delimiter = ',')]
    expect: Vec<Expectation>,
    /// The CPU time for one run [default: Baekjoon's for the language, and 2 for LeetCode]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// The memory for one run, such as 256M [default: Baekjoon's for the language, and none for LeetCode]
    #[arg(long, value_name = "SIZE", value_parser = memory_limit)]
    memory_limit: Option<u64>,
    /// The time for making a failing input smaller
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds)]
    shrink_time: Duration,
    #[command(flatten)]
    rounds: Rounds,
    /// Another seed gives other inputs: those that `judge tests` writes with it
    #[arg(long, value_name = "S", default_value = "0", value_parser = natural::<u64>)]
    seed: u64,
    /// Your solution's file, as for --solution
    #[arg(value_name = "FILE", conflicts_with_all = ["solution", "command"])]
    #[arg(required_unless_present_any = ["solution", "command"])]
    files: Vec<PathBuf>,
    /// The program and its arguments. It reads standard input and prints the answer
    #[arg(last = true)]
    command: Vec<OsString>,
}

fn seconds(text: &str) -> Result<Duration> {
    let duration = text.parse().ok().and_then(|value| Duration::try_from_secs_f64(value).ok());
    let duration = duration.filter(|duration| !duration.is_zero());
    duration.ok_or_else(|| Error::input("expected seconds above zero, such as 2 or 0.5"))
}

/// Statements give the limit in MiB, and no program runs in a few thousand bytes.
fn memory_limit(text: &str) -> Result<u64> {
    let bytes =
        text.parse::<u16>().map_or_else(|_| byte_size(text), |mib| Ok(u64::from(mib) << 20));
    let bytes = bytes.ok().filter(|&bytes| bytes >= 1 << 20);
    bytes.ok_or_else(|| Error::input("expected a size of at least 1M, such as 256M"))
}

impl Arguments {
    /// What was expected of each program, where the user said.
    fn expectations(&self) -> Result<Vec<Option<Expectation>>> {
        let (programs, verdicts) = (self.solution.len().max(1), self.expect.len());
        match verdicts {
            0 | 1 => Ok(vec![self.expect.first().copied(); programs]),
            _ if verdicts == programs => Ok(self.expect.iter().copied().map(Some).collect()),
            _ => Err(Error::input(format!(
                "--expect has {verdicts} verdicts; give one for all the solutions, \
                 or one for each of the {programs}"
            ))),
        }
    }

    pub(super) fn run<E: Exercise>(mut self, session: &mut Session) -> Result<Status> {
        self.solution.append(&mut self.files);
        session.end_in_own_time();
        let control = &session.control;
        let limits = |program: &OsStr| {
            let Limits { cpu_time, bytes } = Limits::on(E::SITE, program);
            Limits {
                cpu_time: self.time_limit.unwrap_or(cpu_time),
                bytes: self.memory_limit.or(bytes),
            }
        };
        let plan = Draws { rounds: self.rounds.rounds.into(), seed: self.seed };
        let expectations = self.expectations()?;
        let entry = |name, program: std::result::Result<Program, _>, expected: Option<_>| {
            let wanted = expected.unwrap_or(Expectation::ACCEPTED);
            let judged = match program {
                Ok(built) => {
                    Judged::Ran(check::<E>(&built, plan, wanted, self.shrink_time, control)?)
                }
                Err(compiler) => Judged::NotBuilt(compiler),
            };
            Entry::new(E::NAME, name, expected, judged)
        };
        // A slip in the last name must not come to light only after the others have run.
        let solutions = self.solution.iter().map(|path| Solution::read(path, E::SITE));
        let solutions = solutions.collect::<Result<Vec<_>>>()?;
        let mut entries = Vec::new();
        for ((path, solution), &expected) in self.solution.iter().zip(solutions).zip(&expectations)
        {
            entries.push(entry(
                path.display().to_string(),
                solution.build(limits(solution.runner()), control)?,
                expected,
            )?);
        }
        if let Some(name) = self.command.first() {
            let program = Program::new(&self.command, limits(name))?;
            entries.push(entry(name.display().to_string(), Ok(program), expectations[0])?);
        }
        print(&entries, session)
    }
}
