//! Turns a source file into a program, as the exercise's own judge would.
//!
//! Baekjoon takes a whole program. LeetCode takes a bare `class Solution`, or in C a bare function,
//! which a small driver calls after LeetCode's imports. Both are built and run in a temporary folder.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use super::Limits;
use super::program::{Outcome, Program};
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::text;
use crate::judge::Site;

const LONGEST_SOURCE: u64 = 1 << 20;
const BUILD_LIMITS: Limits = Limits { cpu_time: Duration::from_secs(120), bytes: None };

/// On one line, so that the solution's lines keep their numbers.
const JAVA_IMPORTS: &str = "import java.io.*; import java.math.*; import java.util.*; \
    import java.util.concurrent.*; import java.util.concurrent.atomic.*; \
    import java.util.function.*; import java.util.stream.*; import javafx.util.*; ";

/// Stands for the compiled program in a command.
const BUILT: &str = "program";

/// The files to write, and the commands that build and run them.
pub(crate) struct Solution {
    files: Vec<(&'static str, String)>,
    build: Option<&'static str>,
    run: &'static str,
    has_driver: bool,
}

impl Solution {
    pub(crate) fn read(path: &Path, site: Site) -> Result<Self> {
        let read = || Self::new(path, text::read_all(File::open(path)?, LONGEST_SOURCE)?, site);
        let advise = |error: Error| match path.extension().is_some() || path.exists() {
            true => error,
            false => error.hint("to run a command, put -- before it"),
        };
        read().map_err(|error| advise(error).in_file(path.display()))
    }

    fn new(path: &Path, source: String, site: Site) -> Result<Self> {
        let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let driver = |text: &str, call| text.replace("CALL", call);
        let (files, build, run) = match (ending.as_str(), site) {
            ("py", Site::Baekjoon { .. }) => {
                (vec![("Main.py", source)], None, "python3 -W ignore Main.py")
            }
            ("py", Site::LeetCode { call }) => (
                vec![
                    ("solution.py", source),
                    ("driver.py", driver(include_str!("drivers/driver.py"), call)),
                ],
                None,
                "python3 -W ignore driver.py",
            ),
            ("c", Site::Baekjoon { .. }) => (
                vec![("Main.c", source)],
                Some("gcc -O2 -std=gnu11 -DONLINE_JUDGE -DBOJ Main.c -lm -o program"),
                BUILT,
            ),
            ("c", Site::LeetCode { call }) => (
                vec![
                    ("solution.c", source),
                    ("driver.c", driver(include_str!("drivers/driver.c"), call)),
                ],
                Some("gcc -O2 -std=gnu11 driver.c -lm -o program"),
                BUILT,
            ),
            ("cpp" | "cc" | "cxx", Site::Baekjoon { .. }) => (
                vec![("Main.cc", source)],
                Some("g++ -O2 -std=gnu++20 -DONLINE_JUDGE -DBOJ Main.cc -o program"),
                BUILT,
            ),
            ("cpp" | "cc" | "cxx", Site::LeetCode { call }) => (
                vec![
                    ("solution.cpp", source),
                    ("driver.cpp", driver(include_str!("drivers/driver.cpp"), call)),
                ],
                Some("g++ -O2 -std=gnu++20 driver.cpp -o program"),
                BUILT,
            ),
            ("java", Site::Baekjoon { .. }) => (
                vec![("Main.java", source)],
                Some("javac -encoding UTF-8 -d . Main.java"),
                "java -XX:+UseSerialGC -DONLINE_JUDGE=1 -DBOJ=1 -cp . Main",
            ),
            ("java", Site::LeetCode { call }) => (
                vec![
                    ("Solution.java", format!("{JAVA_IMPORTS}{source}")),
                    (
                        "GridcountDriver.java",
                        driver(include_str!("drivers/GridcountDriver.java"), call),
                    ),
                    ("javafx/util/Pair.java", include_str!("drivers/Pair.java").into()),
                ],
                Some("javac -encoding UTF-8 -cp . Solution.java GridcountDriver.java"),
                "java -XX:+UseSerialGC -cp . GridcountDriver",
            ),
            _ => {
                return Err(Error::input(
                    "a solution's name must end in .py, .c, .cpp or .java; \
                     build any other program yourself, and give its command after --",
                ));
            }
        };
        Ok(Self { files, build, run, has_driver: matches!(site, Site::LeetCode { .. }) })
    }

    /// The first word of the command that runs it.
    pub(crate) fn runner(&self) -> &OsStr {
        self.run.split_once(' ').map_or(self.run, |(first, _)| first).as_ref()
    }

    /// The program, or what the compiler said if it refused the source.
    pub(crate) fn build(
        &self,
        limits: Limits,
        control: &Control,
    ) -> Result<std::result::Result<Program, Outcome>> {
        let folder = Rc::new(tempfile::tempdir()?);
        for (name, text) in &self.files {
            let file = folder.path().join(name);
            file.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::write(file, text)?;
        }
        let program = |command: &str, limits| -> Result<Program> {
            let word = |word| {
                if word == BUILT { folder.path().join(BUILT).into() } else { OsString::from(word) }
            };
            let words: Vec<_> = command.split(' ').map(word).collect();
            Ok(Program::new(&words, limits)?.in_folder(Rc::clone(&folder), self.has_driver))
        };
        if let Some(command) = self.build {
            let outcome = program(command, BUILD_LIMITS)?.run(&[], "", control)?;
            if outcome.ending.is_some() {
                return Ok(Err(outcome));
            }
        }
        program(self.run, limits).map(Ok)
    }
}
