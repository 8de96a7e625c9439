//! `gridcount judge`.

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::{Value, json};

use super::options::{natural, positive};
use super::{Session, Status, files, verdict};
use crate::base::error::{Error, Result};
use crate::judge::check::{Fault, Outcome, Plan, Program, Report, build, check};
use crate::judge::explain::explain;
use crate::judge::generate::Recipe;
use crate::judge::solve::{Method, Run};
use crate::judge::{self, Covering, Cutting, Escape, Exercise};

const EXAMPLES: &str = "\
Examples:
  echo 30 | gridcount judge solve leetcode-790 --method matrix
  gridcount judge explain leetcode-1444
  gridcount judge generate boj-17090 --shape serpentine --seed 1
  gridcount judge check leetcode-790 --solution solution.py";

const SOLVE_HELP: &str = "\
Methods:
  boj-17090      naive, memo, fast
  leetcode-1444  naive, memo, table, fast
  leetcode-790   naive, memo, recurrence, matrix, fast

Examples:
  gridcount judge solve boj-17090 < maze.txt
  echo 30 | gridcount judge solve leetcode-790 --method matrix";

const EXPLAIN_HELP: &str = "\
Examples:
  gridcount judge explain leetcode-1444
  echo 1000 | gridcount judge explain leetcode-790 -";

const GENERATE_HELP: &str = "\
Shapes:
  every problem  random, smallest, largest
  boj-17090      serpentine, spiral, cycle, two-cycles, rivers, thin
  leetcode-1444  all-apples, no-apples, few-apples, k-apples, overflow, thin
  leetcode-790   overflow

Examples:
  gridcount judge generate leetcode-1444 --seed 7
  gridcount judge generate boj-17090 --shape spiral --size 9";

const CHECK_HELP: &str = "\
This is no sandbox: the program runs with all your rights.

Examples:
  gridcount judge check leetcode-1444 --solution Solution.java
  gridcount judge check boj-17090 -- ./a.out
  gridcount judge check leetcode-790 --time-limit 5 -- python3 solution.py";

/// A wrong output is shown up to this many characters.
const LONGEST_SHOWN: usize = 200;

const COMPILE_ERROR: &str = "compile error";

/// Solve, explain and test the three classic exercises
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    #[command(subcommand)]
    action: Action,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Problem {
    /// Escapes from a maze of arrows
    #[value(name = "boj-17090")]
    Escape,
    /// Ways of cutting a pizza
    #[value(name = "leetcode-1444")]
    Cutting,
    /// Domino and tromino tilings
    #[value(name = "leetcode-790")]
    Covering,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Answer an input as the judge expects, by a method of your choice
    #[command(after_help = SOLVE_HELP)]
    Solve {
        #[arg(ignore_case = true)]
        problem: Problem,
        /// The judge's input [default: standard input]
        file: Option<PathBuf>,
        /// How to solve it
        #[arg(long, value_name = "NAME", default_value = "fast")]
        method: String,
    },
    /// Run every method, and compare their work
    #[command(after_help = EXPLAIN_HELP)]
    Explain {
        #[arg(ignore_case = true)]
        problem: Problem,
        /// The judge's input, or - for standard input [default: a built-in example]
        file: Option<PathBuf>,
    },
    /// Write a valid input
    #[command(after_help = GENERATE_HELP)]
    Generate {
        #[arg(ignore_case = true)]
        problem: Problem,
        /// The same seed always gives the same input
        #[arg(long, value_name = "S", default_value = "0", value_parser = natural::<u64>)]
        seed: u64,
        /// The kind of input
        #[arg(long, value_name = "NAME", default_value = "random")]
        shape: String,
        /// The longest side, or the largest n [default: the judge's limit]
        #[arg(long, value_name = "N", value_parser = natural::<usize>)]
        size: Option<usize>,
    },
    /// Test your own program, and find a small input on which it fails
    #[command(after_help = CHECK_HELP)]
    Check {
        #[arg(ignore_case = true)]
        problem: Problem,
        /// A .py, .cpp or .java file as you would submit it, to build and run as the judge does
        #[arg(long, value_name = "FILE", conflicts_with = "command")]
        solution: Option<PathBuf>,
        /// The time for one run
        #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
        time_limit: Duration,
        /// The time for making a failing input smaller
        #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds)]
        shrink_time: Duration,
        /// How many inputs of each shape and size
        #[arg(long, value_name = "N", default_value = "3", value_parser = positive::<u16>)]
        rounds: u16,
        /// Another seed gives other inputs
        #[arg(long, value_name = "S", default_value = "0", value_parser = natural::<u64>)]
        seed: u64,
        /// The program and its arguments. It reads standard input and prints the answer
        #[arg(last = true, required_unless_present = "solution")]
        command: Vec<OsString>,
    },
}

fn seconds(text: &str) -> Result<Duration> {
    let duration = text.parse().ok().and_then(|value| Duration::try_from_secs_f64(value).ok());
    let duration = duration.filter(|duration| !duration.is_zero());
    duration.ok_or_else(|| Error::input("expected seconds above zero, such as 2 or 0.5"))
}

pub(super) fn run(Arguments { action }: Arguments, session: &mut Session) -> Result<Status> {
    let (Action::Solve { problem, .. }
    | Action::Explain { problem, .. }
    | Action::Generate { problem, .. }
    | Action::Check { problem, .. }) = action;
    match problem {
        Problem::Escape => act::<Escape>(action, session),
        Problem::Cutting => act::<Cutting>(action, session),
        Problem::Covering => act::<Covering>(action, session),
    }
}

fn act<E: Exercise>(action: Action, session: &mut Session) -> Result<Status> {
    let control = session.control.clone();
    let read = |file: Option<&Path>| files::read(file, |text| judge::read::<E>(text, &control));
    let mut fault = None;
    let (text, object) = match action {
        Action::Solve { file, method, .. } => {
            let method = Method::<E>::named(&method)?;
            let run = method.solve(&read(file.as_deref())?, &control)?;
            (format!("{}\n", run.answer), run_object(method.name, &run))
        }
        Action::Explain { file: Some(file), .. } => explanation(&read(Some(&file))?, session)?,
        Action::Explain { file: None, .. } => {
            control.note("this is a built-in example; name a file, or - for standard input");
            explanation(&E::read(&mut E::EXAMPLE.as_bytes(), &control)?, session)?
        }
        Action::Generate { seed, shape, size, .. } => {
            let input = Recipe::<E>::new(&shape, size, seed)?.make().to_string();
            (input.clone(), json!({ "input": input }))
        }
        Action::Check { solution, time_limit, shrink_time, rounds, seed, command, .. } => {
            session.end_in_own_time();
            let plan = Plan { rounds: rounds.into(), seed, shrink_time };
            let program = match solution {
                Some(path) => build(&path, E::SITE, time_limit, &control)?,
                None => Ok(Program::new(&command, time_limit)?),
            };
            match program.map(|program| check::<E>(&program, &plan, &control)) {
                Err(compiler) => {
                    fault = Some(COMPILE_ERROR);
                    compile_error(&compiler)
                }
                Ok(report) => match report? {
                    Report { passed, fault: Some(found) } => {
                        fault = Some(found.smallest.outcome.verdict());
                        (fault_text(&found, passed), fault_object(&found, passed))
                    }
                    Report { passed, fault: None } => {
                        let text = format!("accepted: right on all {passed} inputs\n");
                        (text, json!({ "verdict": "accepted", "passed": passed }))
                    }
                },
            }
        }
    };
    verdict::report(fault, session, |session| {
        if session.json {
            session.print_json(&object)
        } else {
            Ok(session.write_all(text.as_bytes())?)
        }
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

fn shown(text: &str) -> String {
    let visible = |c: char| if c.is_control() { c.escape_debug().collect() } else { c.into() };
    let start: String = text.chars().take(LONGEST_SHOWN).map::<String, _>(visible).collect();
    if text.chars().count() > LONGEST_SHOWN { start + "…" } else { start }
}

/// What ended a run, and what it wrote to standard error.
fn ending_lines(outcome: &Outcome) -> impl Iterator<Item = String> {
    let error = |line: &String| format!("stderr:   {}", shown(&line.replace('\t', "    ")));
    let cause = outcome.cause().map(|cause| format!("ended:    {cause}"));
    cause.into_iter().chain(outcome.errors.iter().map(error))
}

fn compile_error(compiler: &Outcome) -> (String, Value) {
    let lines = std::iter::once(COMPILE_ERROR.into()).chain(ending_lines(compiler));
    let (ended, stderr) = (compiler.cause(), &compiler.errors);
    let object = json!({ "verdict": COMPILE_ERROR, "passed": 0, "ended": ended, "stderr": stderr });
    (lines.map(|line| line + "\n").collect(), object)
}

fn fault_text(fault: &Fault, passed: usize) -> String {
    let (failure, outcome) = (&fault.smallest, &fault.smallest.outcome);
    let mut lines = vec![
        format!("{} on this input:\n{}", outcome.verdict(), failure.input),
        format!("expected: {}", failure.expected),
        format!(
            "got:      {}",
            if outcome.output.is_empty() { "nothing".into() } else { shown(&outcome.output) }
        ),
    ];
    lines.extend(ending_lines(outcome));
    lines.push(format!(
        "\nInputs passed: {passed}. First {}: {}",
        fault.first_verdict, fault.origin
    ));
    lines.push(if fault.is_minimal {
        "No input that is one step smaller fails.\n".into()
    } else {
        "A smaller input may fail too: the --shrink-time ran out.\n".into()
    });
    lines.join("\n")
}

fn fault_object(fault: &Fault, passed: usize) -> Value {
    let (failure, outcome) = (&fault.smallest, &fault.smallest.outcome);
    json!({
        "verdict": outcome.verdict(),
        "passed": passed,
        "input": failure.input,
        "expected": failure.expected.to_string(),
        "got": outcome.output,
        "ended": outcome.cause(),
        "stderr": outcome.errors,
        "first_verdict": fault.first_verdict,
        "origin": fault.origin,
        "minimal": fault.is_minimal,
    })
}
