//! `gridcount judge`.

mod check;
mod report;

use std::io::Write;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::options::{natural, positive};
use super::{Session, Status, files, verdict};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::printable::printable;
use crate::judge::cases::Draws;
use crate::judge::explain::explain;
use crate::judge::generate::Recipe;
use crate::judge::solve::{Method, Run};
use crate::judge::validate::{Violation, validate};
use crate::judge::{self, Covering, Cutting, Escape, Exercise, package};
use crate::number::{parse_natural, seed_or_fresh};

const EXAMPLES: &str = "\
A problem can be named by its number alone: 17090, 1444 or 790.

Examples:
  gridcount judge solve 790 30 --method matrix
  gridcount judge explain leetcode-1444
  gridcount judge generate boj-17090 --shape serpentine --seed 1
  gridcount judge tests boj-17090 data
  gridcount judge validate boj-17090 data/secret/*.in
  gridcount judge check leetcode-790 --solution solution.py";

const SOLVE_HELP: &str = "\
Methods:
  boj-17090      naive, memo, fast
  leetcode-1444  naive, memo, table, fast
  leetcode-790   naive, memo, recurrence, matrix, fast

Examples:
  gridcount judge solve boj-17090 < maze.txt
  gridcount judge solve 790 30 --method matrix";

const EXPLAIN_HELP: &str = "\
Examples:
  gridcount judge explain leetcode-1444
  gridcount judge explain 790 30";

const GENERATE_HELP: &str = "\
Shapes:
  every problem  random, smallest, largest
  boj-17090      serpentine, spiral, cycle, two-cycles, rivers, thin
  leetcode-1444  all-apples, no-apples, few-apples, k-apples, overflow, thin
  leetcode-790   overflow

Examples:
  gridcount judge generate leetcode-1444 --seed 7
  gridcount judge generate boj-17090 --shape spiral --size 9";

const TESTS_HELP: &str = "\
Examples:
  gridcount judge tests boj-17090 data
  gridcount judge tests leetcode-1444 pizza/data --rounds 1 --seed 7";

const VALIDATE_HELP: &str = "\
Examples:
  gridcount judge validate leetcode-790 n.txt
  gridcount judge validate boj-17090 data/*/*.in";

const CHECK_HELP: &str = "\
This is no sandbox: the program runs with all your rights, though without your environment variables.

Verdicts:
  accepted, compile-error, wrong-answer, crash, time-out, too-much-memory, too-much-output

In --expect these name the first failure. As in an ICPC problem package, wrong_answer,
time_limit_exceeded and run_time_error name the gravest failure over all the inputs.

Examples:
  gridcount judge check boj-17090 --solution memo.cpp --solution naive.cpp --expect accepted,time-out
  gridcount judge check leetcode-1444 Solution.java
  gridcount judge check boj-17090 -- ./a.out
  gridcount judge check leetcode-790 --time-limit 5 -- python3 solution.py";

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum ExerciseName {
    /// Escapes from a maze of arrows
    #[value(name = "boj-17090", alias = "17090")]
    Escape,
    /// Ways of cutting a pizza
    #[value(name = "leetcode-1444", alias = "1444")]
    Cutting,
    /// Domino and tromino tilings
    #[value(name = "leetcode-790", alias = "790")]
    Covering,
}

/// Solve, explain and test the three classic exercises
#[derive(clap::Subcommand)]
#[command(after_help = EXAMPLES)]
pub(super) enum Action {
    /// Answer an input as the judge expects, by a method of your choice
    #[command(after_help = SOLVE_HELP)]
    Solve {
        #[arg(ignore_case = true)]
        problem: ExerciseName,
        /// A file with the judge's input, or for 790 the number n [default: standard input]
        #[arg(value_name = "INPUT")]
        file: Option<PathBuf>,
        /// How to solve it
        #[arg(long, value_name = "NAME", default_value = "fast")]
        method: String,
    },
    /// Run every method, and compare their work
    #[command(after_help = EXPLAIN_HELP)]
    Explain {
        #[arg(ignore_case = true)]
        problem: ExerciseName,
        /// A file with the judge's input, - for standard input, or for 790 the number n [default: a
        /// built-in example]
        #[arg(value_name = "INPUT")]
        file: Option<PathBuf>,
    },
    /// Write a valid input
    #[command(after_help = GENERATE_HELP)]
    Generate {
        #[arg(ignore_case = true)]
        problem: ExerciseName,
        /// The same seed always gives the same input [default: a fresh one, which is reported]
        #[arg(long, value_name = "S", value_parser = natural::<u64>)]
        seed: Option<u64>,
        /// The kind of input
        #[arg(long, value_name = "NAME", default_value = "random")]
        shape: String,
        /// The longest side, or the largest n [default: the judge's limit]
        #[arg(long, value_name = "N", value_parser = natural::<usize>)]
        size: Option<usize>,
    },
    /// Write a whole test set, as the data folder of an ICPC problem package
    #[command(after_help = TESTS_HELP)]
    Tests {
        #[arg(ignore_case = true)]
        problem: ExerciseName,
        /// A new or empty folder
        folder: PathBuf,
        #[command(flatten)]
        rounds: Rounds,
        /// The same seed always gives the same set [default: a fresh one, which is reported]
        #[arg(long, value_name = "S", value_parser = natural::<u64>)]
        seed: Option<u64>,
    },
    /// Check inputs strictly: the statement's limits, and exact white space
    #[command(after_help = VALIDATE_HELP)]
    Validate {
        #[arg(ignore_case = true)]
        problem: ExerciseName,
        /// The inputs; - is standard input
        #[arg(value_name = "FILE", default_value = "-")]
        files: Vec<PathBuf>,
    },
    /// Test your own program, and find a small input on which it fails
    #[command(after_help = CHECK_HELP)]
    Check {
        #[arg(ignore_case = true)]
        problem: ExerciseName,
        #[command(flatten)]
        options: check::Arguments,
    },
}

#[derive(clap::Args)]
pub(super) struct Rounds {
    /// How many inputs of each shape and size
    #[arg(long, value_name = "N", default_value = "3", value_parser = positive::<u16>)]
    rounds: u16,
}

pub(super) fn run(action: Action, session: &mut Session) -> Result<Status> {
    let (Action::Solve { problem, .. }
    | Action::Explain { problem, .. }
    | Action::Generate { problem, .. }
    | Action::Tests { problem, .. }
    | Action::Validate { problem, .. }
    | Action::Check { problem, .. }) = action;
    match problem {
        ExerciseName::Escape => act::<Escape>(action, session),
        ExerciseName::Cutting => act::<Cutting>(action, session),
        ExerciseName::Covering => act::<Covering>(action, session),
    }
}

fn act<E: Exercise>(action: Action, session: &mut Session) -> Result<Status> {
    let control = session.control.clone();
    let read = |file: Option<&Path>| read_input::<E>(file, &control);
    let (text, object) = match action {
        Action::Solve { file, method, .. } => {
            let method = Method::<E>::named(&method)?;
            let run = method.solve(&read(file.as_deref())?, &control)?;
            (format!("{}\n", run.answer), run_object(method.name, &run))
        }
        Action::Explain { file: Some(file), .. } => explanation(&read(Some(&file))?, session)?,
        Action::Explain { file: None, .. } => {
            let own = if E::IS_ONE_NUMBER { "give n" } else { "name a file" };
            control
                .note(format_args!("this is a built-in example; {own}, or - for standard input"));
            explanation(&E::read(&mut E::EXAMPLE.as_bytes(), &control)?, session)?
        }
        Action::Generate { seed, shape, size, .. } => {
            let input = Recipe::<E>::new(&shape, size, seed_or_fresh(seed, &session.control))?
                .make()
                .to_string();
            (input.clone(), json!({ "input": input }))
        }
        Action::Tests { folder, rounds, seed, .. } => {
            session.end_in_own_time();
            let plan =
                Draws { rounds: rounds.rounds.into(), seed: seed_or_fresh(seed, &session.control) };
            let [sample, secret] = package::write::<E>(&folder, plan, &control)?;
            let text = format!("wrote {sample} samples and {secret} secret cases\n");
            (text, json!({ "sample": sample, "secret": secret, "seed": plan.seed.to_string() }))
        }
        Action::Validate { files, .. } => return validate_all::<E>(&files, session),
        Action::Check { options, .. } => return options.run::<E>(session),
    };
    if session.json {
        session.print_json(&object)?;
    } else {
        session.write_all(text.as_bytes())?;
    }
    Ok(Status::Answer)
}

/// Where an input is one number, the argument may be that number. Test files are often called `1`,
/// `2` and so on, so a file of that name comes first.
fn read_input<E: Exercise>(argument: Option<&Path>, control: &Control) -> Result<E> {
    let word = argument.and_then(Path::to_str).filter(|_| E::IS_ONE_NUMBER);
    if let Some(number) = word.filter(|word| parse_natural(word).is_ok()) {
        if !Path::new(number).is_file() {
            return judge::read(&mut number.as_bytes(), control);
        }
        control.note(format_args!("there is a file called {number}, so n is read from it"));
    }
    files::read(argument, |text| judge::read(text, control))
}

fn validate_all<E: Exercise>(paths: &[PathBuf], session: &mut Session) -> Result<Status> {
    let found = paths.iter().map(|path| files::read(Some(path), |text| validate::<E>(text)));
    let found = found.collect::<Result<Vec<_>>>()?;
    let fault = found.iter().flatten().next().map(|violation| violation.rule.as_str());
    verdict::report(fault, session, |session| {
        for (path, violation) in paths.iter().zip(&found) {
            let file = if path == "-" { "standard input".into() } else { path.to_string_lossy() };
            let (text, object) = match violation {
                None => ("valid".into(), json!({ "file": file, "valid": true })),
                Some(Violation { line, column, rule }) => (
                    format!("line {line}, column {column}: {rule}"),
                    json!({ "file": file, "valid": false, "line": line, "column": column, "rule": rule }),
                ),
            };
            if session.json {
                session.print_json(&object)?;
            } else {
                writeln!(session, "{}: {text}", printable(&file))?;
            }
        }
        Ok(())
    })
}

fn run_object(method: &str, run: &Run) -> Value {
    let mut object = json!({ "count": run.answer.to_string(), "method": method });
    if run.steps > 0 {
        object["steps"] = run.steps.into();
        object["states"] = run.states.into();
        object["memo_hits"] = run.memo_hits.into();
    }
    object
}

fn explanation<E: Exercise>(input: &E, session: &Session) -> Result<(String, Value)> {
    let explanation = explain(input, &session.control)?;
    let methods = explanation.runs.iter().map(|(method, outcome)| match outcome {
        Ok(run) => run_object(method.name, run),
        Err(limit) => json!({ "method": method.name, "stopped": limit.to_string() }),
    });
    let methods: Vec<_> = methods.collect();
    let count = methods.iter().find_map(|method| method.get("count"));
    let object = json!({ "count": count, "methods": methods, "tables": explanation.tables });
    Ok((explanation.to_string(), object))
}
