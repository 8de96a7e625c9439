//! What a check says of a program.

use std::fmt;
use std::str::FromStr;

use crate::base::error::{Error, Result};

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Verdict {
    Accepted,
    CompileError,
    WrongAnswer,
    Crash,
    TimeOut,
    TooMuchMemory,
    TooMuchOutput,
}

impl Verdict {
    const ALL: [Self; 7] = [
        Self::Accepted,
        Self::CompileError,
        Self::WrongAnswer,
        Self::Crash,
        Self::TimeOut,
        Self::TooMuchMemory,
        Self::TooMuchOutput,
    ];

    /// Its name here, and then those that contest systems use.
    fn names(self) -> &'static [&'static str] {
        match self {
            Self::Accepted => &["accepted", "AC"],
            Self::CompileError => &["compile error", "CE"],
            Self::WrongAnswer => &["wrong answer", "WA"],
            Self::Crash => &["crash", "RTE", "RE", "run_time_error"],
            Self::TimeOut => &["time-out", "TLE", "time_limit_exceeded"],
            Self::TooMuchMemory => &["too much memory", "MLE", "memory_limit_exceeded"],
            Self::TooMuchOutput => &["too much output", "OLE", "output_limit_exceeded"],
        }
    }

    pub(crate) fn name(self) -> &'static str {
        self.names()[0]
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

/// Letter case does not matter, nor what parts the words.
impl FromStr for Verdict {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let plain = |name: &str| name.replace([' ', '-', '_'], "").to_lowercase();
        let is_meant =
            |verdict: &Self| verdict.names().iter().any(|name| plain(name) == plain(text));
        Self::ALL.into_iter().find(is_meant).ok_or_else(|| {
            let names = Self::ALL.map(|verdict| verdict.name().replace(' ', "-"));
            Error::input(format!("the verdicts are {}", names.join(", ")))
        })
    }
}
