//! Ranges, pairs of cells and the two backends, through the questions of every problem.

use std::collections::{BTreeMap, BTreeSet};

use crate::connected::{Cycles, End, Paths, Regions, Trees};
use crate::filling::{Fillings, Rule};
use crate::grid::graph::tests::random_graph;
use crate::number::Random;
use crate::{Board, Control, ErrorKind, Method, Moves, Pieces, Problem, Question};
use crate::{Family, Lattice, Number, Tilings};

fn across(board: Board) -> Question {
    Paths::new(board).from(End::NorthWest).to(End::SouthEast).ask()
}

fn independent(board: Board) -> Fillings {
    Fillings::new(board).rule(Rule::named("independent").unwrap())
}

/// Each with a statistic.
fn questions() -> Vec<(Question, &'static str)> {
    let tilings = |board| Tilings::new(board, Pieces::parse("monomino,domino").unwrap());
    let (board, islands) =
        (|| Board::rectangle(3, 3), || Board::from_drawing("##.##\n##.##", None).unwrap());
    vec![
        (tilings(Board::rectangle(2, 4)).ask(), "domino"),
        (tilings(islands()).ask(), "pieces"),
        (tilings(board()).up_to_symmetry().ask(), "monomino"),
        (Tilings::new(Board::rectangle(4, 4), Pieces::parse("domino").unwrap()).ask(), "domino"),
        (independent(board()).ask(), "1"),
        (Fillings::new(Board::rectangle(2, 3)).ask(), "unequal"),
        (across(Board::rectangle(3, 4)), "length"),
        (Paths::new(board().moves(Moves::Knight)).ask(), "length"),
        (Cycles::new(Board::cuboid(2, 2, 2)).ask(), "length"),
        (Cycles::new(islands()).several().ask(), "cycles"),
        (Regions::new(board()).ask(), "cells"),
        (Regions::new(board()).parts(2).ask(), "cut"),
        (Regions::new(Board::rectangle(2, 3)).any_parts().ask(), "parts"),
        (Trees::new(islands()).forests().ask(), "trees"),
    ]
}

fn listing(question: &Question, control: &Control) -> BTreeSet<String> {
    let mut texts = BTreeSet::new();
    question.list(control, |solution| texts.insert(solution.to_string())).unwrap();
    texts
}

#[test]
fn a_range_keeps_its_rows_of_the_distribution_on_both_backends() {
    let (mut random, controls) = (Random::new(41), [Control::new(), Control::sparse()]);
    for (number, (question, statistic)) in questions().into_iter().enumerate() {
        let all = question.clone().by(statistic).distribution(&controls[0]).unwrap();
        for shape in 0..3 {
            let value = all[random.below(all.len() as u64) as usize].0[0];
            let range =
                [value - 1..=value, 0..=value - 1 + value % 2, value..=i64::MAX][shape].clone();
            if range.is_empty() {
                continue;
            }
            let mut rows = all.clone();
            rows.retain(|(key, _)| range.contains(&key[0]));
            let total: u64 = rows.iter().map(|(_, count)| count.to_u64().unwrap()).sum();
            let (case, within) =
                (format!("{number} {range:?}"), question.clone().within(statistic, range));
            let [(listed, marginals), sparse] = controls.each_ref().map(|control| {
                let ask = |question: Question| question.distribution(control).unwrap();
                assert_eq!(within.count(control).unwrap().to_u64(), Some(total), "{case}");
                assert_eq!(ask(within.clone().by(statistic)), rows, "{case}");
                assert_eq!(ask(within.clone().fewest(statistic)).first(), rows.first(), "{case}");
                assert_eq!(ask(within.clone().most(statistic)).first(), rows.last(), "{case}");
                let (listed, mut first) = (listing(&within, control), BTreeSet::new());
                within.first(u64::MAX, control, |one| first.insert(one.to_string())).unwrap();
                assert_eq!((listed.len() as u64, &first), (total, &listed), "{case}");
                let mut known = 0;
                let sample = |one: crate::Solution| {
                    known += u64::from(listed.contains(&one.to_string()));
                    true
                };
                within.sample(3, 1, control, sample).unwrap();
                assert_eq!(known, 3 * total.min(1), "{case}");
                (listed, within.marginals(control).ok())
            });
            assert_eq!((listed, marginals), sparse, "{case}");
        }
    }
}

#[test]
fn a_search_and_a_strip_keep_to_a_range() {
    let tilings = Tilings::new(Board::rectangle(2, 9), Pieces::parse("monomino,domino").unwrap());
    for range in [2..=4, 6..=i64::MAX] {
        let count = |method| {
            tilings
                .ask()
                .within("monomino", range.clone())
                .method(method)
                .count(&Control::new())
                .unwrap()
        };
        assert_eq!([Method::Search, Method::Recurrence].map(count), [Method::Sweep; 2].map(count));
    }
    // Two 1s on a line of n cells, apart: C(n − 1, 2).
    let line = independent(Board::rectangle(1_000_000_001, 1)).ask().within("1", 2..3);
    assert_eq!(line.count(&Control::new()).unwrap(), Number::from(499_999_999_500_000_000_i64));
}

#[test]
fn an_empty_range_is_refused_and_ranges_that_miss_each_other_count_nothing() {
    let (question, control) = (across(Board::rectangle(3, 3)), Control::new());
    let error = question.clone().within("length", 4..4).count(&control).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Input);
    for control in [control, Control::sparse()] {
        let apart = question.clone().within("length", ..5).within("length", 6..);
        assert_eq!(apart.count(&control).unwrap(), 0.into());
    }
}

#[test]
fn equal_and_unequal_pairs_are_those_of_the_listing() {
    let (mut random, control) = (Random::new(42), Control::new());
    let boards = [
        Board::rectangle(2, 3),
        Board::rectangle(3, 2).wrap_rows().wrap_columns(),
        Board::rectangle(2, 3).moves(Moves::King),
        Board::parallelogram(Lattice::Hex, 3, 2),
        random_graph(&mut random, 6, 9).0,
    ];
    for (board, values) in boards.iter().flat_map(|board| [(board, 1), (board, 2), (board, 3)]) {
        let cells = board.cells().unwrap();
        let free = Fillings::new(board.clone()).values(values);
        for fillings in [free.clone(), free.clone().up_to_renaming(), independent(board.clone())] {
            let mut expected = BTreeMap::<Vec<i64>, i64>::new();
            let tally = |solution: crate::Solution| {
                let part = |cell: u32| {
                    solution
                        .pieces()
                        .iter()
                        .position(|part| part.cells.contains(&cells[cell as usize]))
                };
                let edges = board.edges(&cells);
                let equal = edges.iter().filter(|&&(one, other)| part(one) == part(other)).count();
                *expected.entry(vec![equal as i64, (edges.len() - equal) as i64]).or_default() += 1;
                true
            };
            fillings.list(&control, tally).unwrap();
            let expected =
                Vec::from_iter(expected.into_iter().map(|(key, count)| (key, count.into())));
            assert_eq!(
                fillings.ask().by("equal").by("unequal").distribution(&control).unwrap(),
                expected,
                "{board:?}"
            );
        }
    }
    let weighed =
        Fillings::new(Board::rectangle(4, 4).moves(Moves::King)).ask().weight("equal", 1 << 20);
    assert!(weighed.most_bits(&control).unwrap() > 42 * 20);
}

#[test]
fn strips_without_a_planar_route_agree_with_single_boards() {
    let control = Control::new();
    let knights = |rows| Board::rectangle(rows, 3).moves(Moves::Knight);
    for rows in 7..10 {
        let (kings, column) =
            (Board::rectangle(2, rows).moves(Moves::King), Board::cuboid(2, 2, rows));
        for (number, question) in [
            Cycles::new(knights(rows + 3)).hamiltonian().ask(),
            Cycles::new(knights(rows + 3)).several().ask(),
            Paths::new(kings.clone()).hamiltonian().ask(),
            across(kings.clone()).weight("length", -2),
            Regions::new(kings.clone()).parts(3).ask().weight("cut", 2),
            Regions::new(column.clone()).ask(),
            Trees::new(column.clone()).forests().ask(),
            independent(knights(rows + 7)).ask().weight("unequal", 3),
            Fillings::new(column).ask().weight("equal", 2),
        ]
        .into_iter()
        .enumerate()
        {
            let count =
                |method| question.clone().method(method).modulo(1_000_003).count(&control).unwrap();
            assert_eq!(count(Method::Recurrence), count(Method::Sweep), "{number} {rows}");
        }
    }
}

#[test]
fn a_bound_on_length_crosses_a_board_that_is_too_wide_for_the_diagrams() {
    let (board, control) = (|| Board::rectangle(33, 33), Control::new());
    let rows = |question: Question| question.distribution(&control).unwrap();
    let shortest =
        Paths::new(board()).from(End::NorthEast).to(End::SouthWest).ask().fewest("length");
    // C(64, 32) paths, and the squares and the dominoes of a board of 32 by 32 faces.
    assert_eq!(rows(shortest), [(vec![64], 1_832_624_140_942_590_534_i64.into())]);
    assert_eq!(rows(Cycles::new(board()).ask().fewest("length")), [(vec![4], 1024.into())]);
    assert_eq!(rows(Cycles::new(board()).ask().within("length", 6..8)), [(vec![], 1984.into())]);
}

#[test]
fn an_optimum_near_its_bound_spares_the_diagrams_states() {
    let tilings = Tilings::new(Board::rectangle(24, 24), Pieces::parse("monomino,domino").unwrap());
    let (question, control) =
        (tilings.ask().within("domino", 1..).fewest("domino"), Control::new());
    assert!(question.estimate(&control).unwrap().states < 1000);
    assert_eq!(question.distribution(&control).unwrap(), [(vec![1], (2 * 24 * 23).into())]);
}

#[test]
fn a_table_of_optima_has_those_of_its_boards() {
    let (family, control) = (Family::parse("nx3").unwrap(), Control::new());
    let problems = |board: Board| {
        let tilings = |pieces| Tilings::new(board.clone(), Pieces::parse(pieces).unwrap()).ask();
        [
            (independent(board.clone()).ask().weight("0", 2), "1"),
            (independent(board.clone()).ask().within("1", 3..=9).modulo(7), "1"),
            (independent(board.clone()).ask().approximate(), "equal"),
            (tilings("domino,T4"), "T4"),
            (tilings("squares"), "pieces"),
            (Cycles::new(board.clone()).several().ask(), "cycles"),
            (across(board), "length"),
        ]
    };
    for (index, is_most) in (0..7).flat_map(|index| [(index, false), (index, true)]) {
        let on = |rows| {
            let (question, statistic) = problems(Board::rectangle(rows, 3))[index].clone();
            if is_most { question.most(statistic) } else { question.fewest(statistic) }
        };
        let (mut lines, mut expected) = (Vec::new(), Vec::new());
        let keep = |rows: &[u64], key: &[i64], count: Number| {
            lines.push((rows[0], key[0], count.to_string()));
            true
        };
        on(3).table(&family, &[('n', 1..=16)], &control, keep).unwrap();
        for rows in 1..=16 {
            let answer = on(rows).distribution(&control).unwrap().into_iter();
            expected.extend(answer.map(|(key, count)| (rows, key[0], count.to_string())));
        }
        assert_eq!(lines, expected, "{index} {is_most}");
    }
}
