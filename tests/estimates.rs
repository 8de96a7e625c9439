//! What `--estimate` says. Its times are checked by a benchmark, so these tests look at its counted figures.
#![cfg(feature = "cli")]

use std::process::{Command, Output};

use serde_json::Value;

fn run(arguments: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridcount"));
    command.args(arguments.split_whitespace()).output().unwrap()
}

fn estimate(job: &str) -> Value {
    let output = run(&format!("{job} --estimate --json"));
    assert!(output.status.success(), "{job}: {}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

fn mebibytes(job: &str) -> f64 {
    estimate(job)["bytes"].as_f64().unwrap() / f64::from(1 << 20)
}

#[test]
fn a_far_term_costs_its_digits() {
    let [near, far] = ["2x1e6", "2x1e8"].map(|board| estimate(&format!("tile {board} -t domino")));
    assert_eq!(far["method"], "recurrence");
    // Its 21 million digits alone take 20 MiB.
    assert!(far["bytes"].as_u64() > Some(60 << 20) && near["bytes"].as_u64() < Some(20 << 20));
    assert!(far["seconds"].as_f64() > Some(1.0));
    assert!(mebibytes("tile 8x1e6 -t domino,L3") > 400.0);
    // This count grows only with the square of the length.
    assert!(mebibytes("cycles 2x1e15") < 20.0);
    assert!(mebibytes("tile 8x1e6 -t domino,L3 --mod 1e9+7") < 20.0);
}

#[test]
fn the_memory_that_it_gives_is_enough_for_the_job() {
    for job in [
        "tile 14x14 -t domino,L3 --marginals",
        "tile 14x14 -t domino,L3 --sample 2 --seed 1",
        "fill 16xn --rule independent --for n=1..40",
        "paths nxn --from nw --to se --for n=1..11",
        "regions 6x6 --parts 3 --marginals",
    ] {
        let budget = mebibytes(job);
        assert!(budget < 64.0, "{job}: {budget}");
        let output = run(&format!("{job} --memory {}M", budget.ceil()));
        assert!(output.status.success(), "{job}: {}", String::from_utf8_lossy(&output.stderr));
    }
    // There are 70,000 of them, each with 3,400 digits.
    assert!(mebibytes("tile 2x10000 -t domino,L3 --marginals") > 95.0);
    let count = mebibytes("tile 20x20 -t domino,L3 --mod 7");
    assert!(mebibytes("tile 20x20 -t domino,L3 --mod 7 --marginals") > 4.0 * count);
}

#[test]
fn a_job_that_is_far_too_large_is_called_so() {
    let output = run("tile 70x70 -t monomino,domino --mod 7 --estimate --memory 1G");
    let [text, notes] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(
        text.contains("memory: 16.0 EiB or more") && text.contains(" years) or more"),
        "{text}"
    );
    assert!(notes.contains("more than the 1.0 GiB that --memory allows"), "{notes}");
    assert!(run("tile 12x12 -t domino,L3 --estimate --memory 1G").stderr.is_empty());
}

#[test]
fn a_table_has_the_states_of_its_widest_board() {
    let widest = &estimate("tile 14x14 -t monomino,domino")["states"];
    assert_eq!(&estimate("tile nxn -t monomino,domino --for n=1..14")["states"], widest);
    assert_eq!(
        &estimate("tile nxk -t monomino,domino --for k=1..14,n=1..1e6 --mod 7")["states"],
        widest
    );
}

#[test]
fn a_guess_names_its_basis_and_holds_the_figures() {
    assert!(estimate("tile 12x12 -t domino,L3").get("guess").is_none());
    for (job, bases) in [
        ("regions plane --where cells=..50", &["extrapolation"][..]),
        ("tile 6x10 -t pentomino --each-once --method search", &["sample"]),
        // A slow machine can run out of time before a sample is sound.
        ("cycles 11x11 --moves king", &["sample", "extrapolation"]),
        ("fill 12x12 --wrap both --where unequal=42", &["extrapolation"]),
    ] {
        let estimate = estimate(job);
        assert!(bases.contains(&estimate["guess"]["basis"].as_str().unwrap()), "{job}: {estimate}");
        for figure in ["bytes", "seconds"] {
            let [least, most] = [0, 1].map(|end| estimate["guess"][figure][end].as_f64().unwrap());
            assert!(
                (least..=most).contains(&estimate[figure].as_f64().unwrap()),
                "{job}: {estimate}"
            );
        }
    }
    let text =
        String::from_utf8(run("regions plane --where cells=..50 --estimate").stdout).unwrap();
    assert!(text.lines().last().unwrap().starts_with("by extrapolation: "), "{text}");
}

#[test]
fn what_only_the_work_itself_can_tell_is_refused() {
    for job in [
        "2x2 --list",
        "2x2 --first 1",
        "nx2 --recurrence",
        "nx2 --growth",
        "nxk --for n=1..3,k=1..3 --antidiagonals",
        "2x2 --marginals --sample 1",
        "2x2 --sample 1 --mod 7",
        "nx2",
        "2x2 --for n=1..3",
        "nx2 --for k=1..3",
    ] {
        assert_eq!(
            run(&format!("tile -t domino {job} --estimate")).status.code(),
            Some(2),
            "{job}"
        );
    }
}
