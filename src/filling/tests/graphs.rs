//! The named rules on graphs and under moves, beside their definitions.

use crate::filling::{Fillings, Rule};
use crate::grid::graph::tests::{in_disguise, random_graph};
use crate::number::Random;
use crate::{Board, Control, ErrorKind, Method, Moves, Orientation, Problem};

const RULES: [&str; 4] = ["independent", "dominating", "maximal-independent", "colouring"];

fn holds(rule: &str, values: &[usize], edges: &[[usize; 2]]) -> bool {
    let mut pairs = edges.iter().map(|edge| edge.map(|end| values[end]));
    let is_dominated = |vertex| {
        let around = edges.iter().filter(|edge| edge.contains(&vertex));
        values[vertex] != 0 || around.flatten().any(|&end| values[end] == 1)
    };
    match rule {
        "independent" => pairs.all(|pair| pair != [1, 1]),
        "dominating" => (0..values.len()).all(is_dominated),
        "colouring" => pairs.all(|[one, other]| one != other),
        _ => holds("independent", values, edges) && holds("dominating", values, edges),
    }
}

fn fillings(board: &Board, rule: &str) -> Fillings {
    let values = if rule == "colouring" { 3 } else { 2 };
    Fillings::new(board.clone()).values(values).rule(Rule::named(rule).unwrap())
}

#[test]
fn listings_on_random_graphs_agree_with_the_definitions() {
    let (mut random, control) = (Random::new(4), Control::new());
    for _ in 0..40 {
        let (board, edges) = random_graph(&mut random, 8, 16);
        let vertices = board.size[0] as u32;
        for rule in RULES {
            let (problem, mut listed) = (fillings(&board, rule), Vec::new());
            let digits = |number: usize| {
                Vec::from_iter((0..vertices).rev().map(|at| {
                    number / problem.switches.values().pow(at) % problem.switches.values()
                }))
            };
            let all = (0..problem.switches.values().pow(vertices)).map(digits);
            let expected = Vec::from_iter(all.filter(|values| holds(rule, values, &edges)));
            let each = |solution: crate::Solution| {
                let mut values = vec![0; vertices as usize];
                for part in solution.pieces() {
                    part.cells().for_each(|cell| values[cell[0]] = part.name().parse().unwrap());
                }
                listed.push(values);
                true
            };
            problem.ask().list(&control, each).unwrap();
            listed.sort();
            assert_eq!(listed, expected, "{rule} {edges:?}");
            assert_eq!(problem.count(&control).unwrap(), expected.len() as u64);
        }
    }
}

#[test]
fn moves_count_as_their_graphs_do_and_make_strips() {
    let (mut random, control) = (Random::new(5), Control::new());
    for (moves, rule) in
        [Moves::King, Moves::Knight].into_iter().flat_map(|one| RULES.map(|rule| (one, rule)))
    {
        let long = Board::rectangle(2, 14).moves(moves);
        for board in [&long, &Board::rectangle(3, 4).wrap_columns().moves(moves)] {
            let graph = in_disguise(board, u64::MAX, &mut random);
            let count = |board| fillings(board, rule).count(&control).unwrap();
            assert_eq!(count(board), count(&graph), "{moves} {rule}");
        }
        let by = |method| fillings(&long, rule).ask().method(method).count(&control).unwrap();
        assert_eq!(by(Method::Recurrence), by(Method::Sweep), "{moves} {rule}");
    }
}

#[test]
fn rules_that_need_positions_refuse_a_graph() {
    for rule in [
        Rule::named("kings"),
        Rule::forbid("1/1", Orientation::Fixed),
        Rule::neighbours([[1, 0]], |_, _| true),
    ] {
        let fillings = Fillings::new(Board::from_edges([(1, 2)]).unwrap()).rule(rule.unwrap());
        assert_eq!(fillings.count(&Control::new()).unwrap_err().kind(), ErrorKind::Input);
    }
}

/// A weight keeps the same colourings from being counted as subgraphs.
#[test]
fn colourings_by_many_values_agree_as_subgraphs() {
    let control = &Control::new();
    let colourings = |board: &Board, values| {
        Fillings::new(board.clone()).values(values).rule(Rule::named("colouring").unwrap()).ask()
    };
    for (board, values) in [
        (Board::rectangle(3, 4), 4),
        (Board::rectangle(3, 4), 5),
        (Board::rectangle(3, 1).wrap_columns(), 5),
        (Board::rectangle(3, 2).wrap_columns(), 6),
        (Board::rectangle(2, 60), 5),
        (Board::parallelogram(crate::Lattice::Hex, 3, 3), 7),
        (Board::cuboid(2, 2, 2), 9),
        (Board::from_graph_text("D~{").unwrap(), 9),
    ] {
        let question = colourings(&board, values);
        for question in
            [question.clone(), question.clone().modulo(1_000_003), question.approximate()]
        {
            let [count, own] = [question.clone(), question.weight("0", 1)]
                .map(|one| one.count(control).unwrap().to_string());
            assert_eq!(count, own, "{board:?} {values}");
        }
    }
    let ladder = crate::Family::parse("nx2").unwrap();
    assert_eq!(
        colourings(&ladder.example().unwrap(), 100).growth(&ladder, control).unwrap(),
        "9703.000000000000"
    );
    assert!(colourings(&Board::rectangle(6, 6), 256).estimate(control).unwrap().states < 1000);
}

/// With k leaves, the hub alone or all the leaves are maximal, and any set with the hub dominates.
#[test]
fn a_hub_with_many_neighbours_has_its_closed_forms() {
    let (control, prime) = (Control::new().memory(32 << 20), 1_000_003);
    for leaves in [15, 16, 17, 32, 33, 1000] {
        let board = Board::from_edges((0..leaves).map(|leaf| ("hub".to_owned(), leaf.to_string())))
            .unwrap();
        let subsets = (0..leaves).fold(1, |power, _| 2 * power % prime);
        // Whatever the hub's value, each leaf is equal to it or not.
        let spins = Fillings::new(board.clone()).ask().weight("equal", 2).modulo(prime);
        let expected = (0..leaves).fold(2, |product, _| 3 * product % prime);
        assert_eq!(spins.count(&control).unwrap().to_u64(), Some(expected), "{leaves}");
        for (rule, values, expected) in [
            ("independent", 2, subsets + 1),
            ("dominating", 2, subsets + 1),
            ("maximal-independent", 2, 2),
            ("colouring", 3, 3 * subsets % prime),
        ] {
            let fillings =
                Fillings::new(board.clone()).values(values).rule(Rule::named(rule).unwrap());
            assert_eq!(
                fillings.count_modulo(prime, &control).unwrap(),
                expected,
                "{rule} {leaves}"
            );
        }
    }
}
