//! The one error type.

use std::{fmt, io};

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Why a computation gave no answer.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input or the options make no sense.
    Input,
    /// The work would pass the memory budget or a stated limit.
    Limit,
    /// The input is valid, but too short to settle the question.
    Inconclusive,
    /// [`Control::cancel`](crate::Control::cancel) was called.
    Cancelled,
    /// Reading or writing failed.
    Io(io::ErrorKind),
}

/// A cause that a user can act on, with its place in the input where it has one.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    kind: ErrorKind,
    message: String,
    file: Option<String>,
    line_and_column: Option<(usize, usize)>,
}

impl Error {
    /// The sort of failure.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details { kind, message: message.into(), file: None, line_and_column: None }))
    }

    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    pub(crate) fn limit(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Limit, message)
    }

    /// Places the error in a text. Lines and columns count from 1, as in an editor.
    pub(crate) fn at(mut self, line: usize, column: usize) -> Self {
        self.0.line_and_column = Some((line, column));
        self
    }

    /// Names the file, unless a nearer caller has named one.
    pub(crate) fn in_file(mut self, file: impl fmt::Display) -> Self {
        self.0.file.get_or_insert_with(|| file.to_string());
        self
    }

    /// Appends what to try, if the error is of this `kind`.
    pub(crate) fn advise(mut self, kind: ErrorKind, advice: impl fmt::Display) -> Self {
        if self.0.kind == kind {
            self.0.message = format!("{}; {advice}", self.0.message);
        }
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.0.file {
            write!(formatter, "{file}: ")?;
        }
        if let Some((line, column)) = self.0.line_and_column {
            write!(formatter, "line {line}, column {column}: ")?;
        }
        formatter.write_str(&self.0.message)
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::new(ErrorKind::Io(error.kind()), error.to_string())
    }
}
