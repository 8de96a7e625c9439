//! The exit status of a check, which must not depend on whether anyone reads its report.

use std::io::{self, Write};

use super::{Session, Status};
use crate::base::error::{Error, ErrorKind, Result};

/// Lets `print` write the report. A closed pipe ends other commands with status 0, but a `fault`
/// keeps status 1 and is named on standard error instead.
pub(super) fn report(
    fault: Option<&str>,
    session: &mut Session,
    print: impl FnOnce(&mut Session) -> Result<()>,
) -> Result<Status> {
    let printed = print(session).and_then(|()| Ok(session.flush()?));
    match (printed, fault) {
        (Ok(()), None) => Ok(Status::Answer),
        (Ok(()), Some(_)) => Ok(Status::Fault),
        (Err(error), Some(fault)) if error.kind() == ErrorKind::Io(io::ErrorKind::BrokenPipe) => {
            Err(Error::new(ErrorKind::Inconclusive, format!("the check failed: {fault}")))
        }
        (Err(error), _) => Err(error),
    }
}
