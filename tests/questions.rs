//! Questions whose answer once depended on how it was found.
#![cfg(feature = "cli")]

use std::path::Path;
use std::process::Command;

/// The exit status, standard output and standard error.
fn run(folder: &Path, arguments: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridcount"));
    let output = command.current_dir(folder).args(arguments.split_whitespace()).output().unwrap();
    let [printed, notes] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), printed, notes)
}

fn here(arguments: &str) -> (i32, String, String) {
    run(Path::new("."), arguments)
}

#[test]
fn primes_hold_the_weights_of_both_halves_of_a_mirrored_board() {
    let job = "tile 12x12 -t monomino,domino --weights monomino=1000";
    let (status, printed, notes) = here(&format!("{job} --memory 1M"));
    assert!(status == 0 && notes.contains("modulo prime"), "{notes}");
    // The largest term is 1000^144, and the next has one of 264 dominoes.
    assert!(printed.starts_with("1000264") && printed.trim().len() == 433);
    assert_eq!(printed, here(job).1);
}

#[test]
fn a_tables_checkpoint_never_gives_one_board_the_count_of_another() {
    let folder = tempfile::tempdir().unwrap();
    let job = "trees nx2 --for n=63..65";
    let expected = here(job).1;
    // The second run prints the lines before the first board on which the two methods differ.
    for (name, methods, lines) in
        [("one", ["", "--method sweep"], 0), ("other", ["--method sweep", ""], 1)]
    {
        let [first, second] = methods
            .map(|method| run(folder.path(), &format!("{job} {method} --checkpoint {name}")));
        assert_eq!(first.1, expected);
        assert_eq!((second.0, second.1), (2, expected.split_inclusive('\n').take(lines).collect()));
        assert!(second.2.contains("states are not those of this count"), "{}", second.2);
    }
}

#[test]
fn a_family_of_pieces_means_what_it_does_on_each_board() {
    assert!(here("tile nx3 -t squares:1.. --recurrence").1.starts_with("terms: 1, 1, 2, 0, 0, 4,"));
    for board in ["3x3", "2x3", "3x4"] {
        let job = format!("tile {board} -t bars:1..");
        assert_eq!(here(&format!("{job} --method recurrence")).1, here(&job).1, "{job}");
    }
}

#[test]
fn a_refusal_does_not_depend_on_the_way_to_the_answer() {
    for (arguments, status) in [
        ("paths nx3 --from 4,0 --for n=4..9", 2),
        ("tile 3x3 -t domino --marginals --most domino", 1),
        ("tile 2x2 -t domino --pack --marginals --fewest domino", 0),
        ("tile 2x1e18 -t domino --estimate", 3),
        ("tile 2x2 -t domino --weights domino=0 --picture unwritten.svg", 2),
    ] {
        assert_eq!(here(arguments).0, status, "{arguments}");
    }
}

#[test]
fn a_board_that_is_far_too_large_is_refused_with_its_true_size() {
    for problem in ["paths", "subgraphs --connect all"] {
        let (status, _, notes) = here(&format!("{problem} 65535x1e6"));
        assert!(status == 3 && notes.contains(" 65535000000 cells"), "{notes}");
    }
    let (status, _, notes) = here("fill 65535x1e6");
    assert!(status == 3 && notes.contains("about 2.0e10 digits"), "{notes}");
    assert_eq!(here("fill nx128 --forbid 1 --growth").1, "1.000000000000\n");
}

#[test]
fn the_marginals_of_cells_and_pairs_need_no_more_room_than_the_usual_ones() {
    for job in [
        "paths 10x10 --from nw --to se --marginals=cell",
        "tile 10x10 -t domino,L3 --pack --marginals=cell",
        "fill 10x10 --rule independent --marginals=equal",
    ] {
        let lines =
            |options: &str| {
                let (status, printed, notes) = here(&format!("{job} --memory 8M {options}"));
                assert_eq!(status, 0, "{job}: {notes}");
                Vec::from_iter(printed.lines().map(|line| {
                    line.rsplit(' ').next().unwrap().parse::<dashu_int::UBig>().unwrap()
                }))
            };
        let exact = lines("");
        // A cell of a path is counted by its two edges, so the sum is halved.
        for modulus in [2, 1000, u64::MAX - 1] {
            let residues = Vec::from_iter(exact.iter().map(|count| (count % modulus).into()));
            assert_eq!(lines(&format!("--mod {modulus}")), residues, "{job}");
        }
    }
}

#[test]
fn each_option_takes_its_own_column_of_an_edge_list() {
    let folder = tempfile::tempdir().unwrap();
    let table = "from,to,cost,probability,weight\nA,B,1,1/2,2\nB,C,2,1/3,3\nA,C,5,1/4,7\nC,D,1,1,5";
    std::fs::write(folder.path().join("e"), table).unwrap();
    for (job, expected) in [
        ("paths --from A --to C --costs e --fewest cost", "3 1"),
        ("subgraphs --connect A --connect C --probability e", "3/8"),
        ("trees --weights-file e", "205"),
        ("tile -t domino --weights-file e", "10"),
        ("regions --parts 2 --costs e --most cost", "7 1"),
    ] {
        assert_eq!(run(folder.path(), &format!("{job} e --graph")).1.trim(), expected, "{job}");
    }
    std::fs::write(folder.path().join("e"), table.replace("probability", "uptime")).unwrap();
    let (status, _, notes) =
        run(folder.path(), "subgraphs e --graph --connect all --probability e");
    assert!(status == 2 && notes.contains("headed probability"), "{notes}");
    assert!(run(folder.path(), "paths e").2.contains("add --graph"));
}
