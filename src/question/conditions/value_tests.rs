//! Seeded random weights and costs on every problem, against exact fractions over the listing.

use std::collections::BTreeMap;

use super::tests::{Case, cases, collected, has, pick};
use super::value_file::Entry;
use crate::connected::Trees;
use crate::number::{Modulus, Random};
use crate::{
    Board, Control, ErrorKind, Lattice, Method, Number, Part, Pieces, Problem, Question, Rational,
    Solution, Tilings, Weight,
};

/// Of each of these sorts, some sums cancel, or span more than a double does.
const SORTS: [&[&str]; 5] = [
    &["1/3", "2", "7/5", "0", "65537/3"],
    &["-1/2", "1/2", "-1", "3", "0"],
    &["0.9", "2.5e-3", "3.796255", "1/3", "0.0"],
    &["1e-300", "1.5e300", "0.1", "2"],
    &["-0.3", "0.3", "-1.0", "1", "1e-30"],
];

/// A question with weights and costs, and what each solution that it keeps then weighs and costs.
struct Drawn<'a> {
    question: Question,
    kept: Vec<(&'a Solution, Rational, i64)>,
    is_decimal: bool,
    is_signed: bool,
    has_condition: bool,
}

fn spelt(item: &Part, board: &Board) -> String {
    let cells = item.cells.iter().map(|&cell| board.spell(cell));
    format!("{} {}", item.name, Vec::from_iter(cells).join(" "))
}

fn draw<'a>(case: &Case, all: &'a [Solution], items: &[Part], random: &mut Random) -> Drawn<'a> {
    let (sort, board) = (pick(random, &SORTS), case.question.board());
    let mut kept = Vec::from_iter(all.iter().map(|one| (one, Rational::from(1), 0)));
    let (mut question, mut used, mut entries) = (case.question.clone(), Vec::new(), Vec::new());
    let mut weight = |random: &mut Random| {
        used.push(pick(random, sort).parse::<Weight>().unwrap());
        used[used.len() - 1].clone()
    };
    let (weighs_absence, most) = (random.below(3) == 0, *pick(random, &[2, 1_000_000_000_000]));
    let (mut costs, mut named) = (Vec::new(), items.to_vec());
    random.shuffle(&mut named);
    for item in named.iter().take(6) {
        let weights = [weight(random), if weighs_absence { weight(random) } else { 1.into() }];
        let cost = random.below(2 * most + 1) as i64 - most as i64;
        for (one, product, sum) in &mut kept {
            *product = &*product * &weights[usize::from(!has(one, item))].value;
            *sum += if has(one, item) { cost } else { 0 };
        }
        entries.push(Entry::new(spelt(item, board), weights));
        costs.push((spelt(item, board), cost));
    }
    question = question.weighing(entries).costs(costs);
    if let Some((name, value)) = case.statistic.filter(|_| random.below(2) == 0) {
        let weight = weight(random);
        for (one, product, _) in &mut kept {
            *product = &*product * &weight.value.pow(value(one) as i64).unwrap();
        }
        question = question.weight(name, weight);
    }
    if most == 2 && random.below(2) == 0 {
        let base = Rational::reduced((-2).into(), &3_u8.into());
        let base = if random.below(2) == 0 { base.abs() } else { base };
        kept.iter_mut()
            .for_each(|(_, product, cost)| *product = &*product * &base.pow(*cost).unwrap());
        used.push(base.clone().into());
        question = question.weight("cost", base);
    }
    let has_condition = random.below(3) == 0;
    if has_condition {
        let item = pick(random, items);
        kept.retain(|(one, ..)| !has(one, item));
        question = question.without(&spelt(item, board));
    }
    let is_decimal = used.iter().any(Weight::is_decimal);
    let is_signed = used.iter().any(|weight| weight.value.is_negative());
    Drawn { question, kept, is_decimal, is_signed, has_condition }
}

fn sum<'a>(weights: impl IntoIterator<Item = &'a Rational>) -> Number {
    weights.into_iter().cloned().map(Number::from).sum()
}

#[track_caller]
fn assert_agrees(found: &Number, exact: &Number, is_decimal: bool) {
    if is_decimal { found.assert_rounds(exact) } else { assert_eq!(found, exact) }
}

fn agrees(
    drawn: &Drawn,
    question: &Question,
    items: &[Part],
    random: &mut Random,
    control: &Control,
) {
    let mut by_cost = BTreeMap::<i64, Vec<&Rational>>::new();
    drawn.kept.iter().for_each(|(_, weight, cost)| by_cost.entry(*cost).or_default().push(weight));
    let rows = question.clone().by("cost").distribution(control).unwrap();
    assert!(rows.iter().map(|row| &row.0[0]).eq(by_cost.keys()));
    for (row, weights) in rows.iter().zip(by_cost.values()) {
        assert_agrees(&row.1, &sum(weights.iter().copied()), drawn.is_decimal);
    }

    let costs = Vec::from_iter(by_cost.into_keys());
    let [least, some, most] = match &costs[..] {
        [] => [0; 3],
        costs => [costs[0], *pick(random, costs), costs[costs.len() - 1]],
    };
    let (question, range) = match random.below(5) {
        0 => (question.clone().fewest("cost"), least..=least),
        1 => (question.clone().most("cost"), most..=most),
        2 => (question.clone().within("cost", ..=some), least..=some),
        3 => (question.clone().within("cost", some..), some..=most),
        _ => (question.clone().within("cost", some..).fewest("cost"), some..=some),
    };
    let kept = Vec::from_iter(drawn.kept.iter().filter(|(.., cost)| range.contains(cost)));
    let total = sum(kept.iter().map(|one| &one.1));
    let rows = question.distribution(control).unwrap();
    assert!(rows.iter().flat_map(|row| &row.0).all(|best| range == (*best..=*best)));
    rows.iter().for_each(|row| assert_agrees(&row.1, &total, drawn.is_decimal));
    assert!(rows.len() == 1 || kept.is_empty());
    if !drawn.is_decimal && !kept.is_empty() {
        let modulus = *pick(random, &[1_000_000_007, u64::MAX - 58]);
        let residue = total.to_rational().unwrap().residue(Modulus::new(modulus).unwrap());
        let found = question.clone().modulo(modulus).count(control).unwrap();
        assert_eq!(found.to_u64(), residue.ok());
    }

    let kind = &pick(random, items).name;
    let marginals = question.marginals_of(kind, control).unwrap();
    assert_agrees(&marginals.total, &total, drawn.is_decimal);
    for (item, count) in &marginals.parts {
        let having = kept.iter().filter(|one| has(one.0, item)).map(|one| &one.1);
        assert_agrees(count, &sum(having), drawn.is_decimal);
    }

    if !drawn.is_signed {
        let samples = collected(|each| question.sample(60, 1, control, each));
        assert_eq!(samples.len(), if total.is_zero() { 0 } else { 60 });
        assert!(
            samples.iter().all(|sample| kept.iter().any(|one| one.0 == sample && !one.1.is_zero()))
        );
        // The first solution's share is within five standard deviations.
        let heaviest = kept.iter().map(|one| (Number::from(one.1.clone()).share_of(&total), one.0));
        if let Some((Some(share), one)) =
            heaviest.max_by(|one, other| one.0.partial_cmp(&other.0).unwrap())
        {
            let (seen, mean) =
                (samples.iter().filter(|sample| *sample == one).count(), 60.0 * share);
            assert!(
                (seen as f64 - mean).abs() <= 5.0 * (mean * (1.0 - share)).sqrt() + 2.0,
                "{seen} {mean}"
            );
        }
    }
}

#[test]
fn every_method_agrees_with_exact_fractions_over_the_listing() {
    let rounds = std::env::var("CASES").map_or(1, |cases| cases.parse().unwrap());
    let control = Control::new().threads(1);
    let ways = [
        (None, Control::in_shards().threads(1)),
        (Some(Method::Sweep), Control::tiny().threads(1)),
        (Some(Method::Sweep), Control::sparse().threads(1)),
        (Some(Method::Search), control.clone()),
    ];
    for (number, case) in (0..).zip(cases()) {
        let all = collected(|each| case.question.list(&control, each));
        let items = case.kinds.iter().flat_map(|kind| case.question.items(kind, &control).unwrap());
        let mut items = Vec::from_iter(items);
        items.sort();
        items.dedup();
        for round in (0..rounds).filter(|_| all.len() < 1000) {
            let random = &mut Random::new(number + 1000 * round);
            let drawn = draw(&case, &all, &items, random);
            // Only conditions make a search.
            for (method, control) in ways.iter().take(3 + usize::from(drawn.has_condition)) {
                println!("case {number}, round {round}, {method:?}");
                let question =
                    method.iter().fold(drawn.question.clone(), |one, &method| one.method(method));
                agrees(&drawn, &question, &items, random, control);
            }
        }
    }
}

#[test]
fn determinants_agree_with_the_sweep_under_a_weight_for_each_item() {
    let boards = [
        Board::rectangle(4, 5),
        Board::parse("aztec:3").unwrap(),
        Board::rectangle(3, 4).wrap_columns(),
        Board::rectangle(4, 3).wrap_columns(),
        Board::rectangle(4, 4).wrap_columns().wrap_rows(),
        Board::from_drawing("####\n#..#\n####\n....\n.##.", None).unwrap(),
        Board::parse_on(Lattice::Triangle, "hexagon:2").unwrap(),
    ];
    let (control, mut compared) = (Control::new().threads(1), 0);
    for (seed, (board, sort)) in
        (0..).zip(boards.iter().flat_map(|board| SORTS.map(|sort| (board, sort))))
    {
        let random = &mut Random::new(seed);
        let piece = if board.lattice() == Lattice::Square { "domino" } else { "lozenge" };
        let tilings = Tilings::new(board.clone(), Pieces::parse(piece).unwrap()).ask();
        for (question, kinds) in
            [(tilings, &[piece, "cell"][..]), (Trees::new(board.clone()).ask(), &["edge"])]
        {
            // Without zeros, a diamond stays whole.
            let sort = &sort[..sort.len() - seed as usize % 2];
            let items = kinds.iter().flat_map(|kind| question.items(kind, &control).unwrap());
            let weights = items
                .map(|item| (spelt(&item, board), pick(random, sort).parse::<Weight>().unwrap()));
            let question = question.clone().item_weights(Vec::from_iter(weights));
            let [swept, found] =
                [Method::Sweep, Method::Determinant].map(|one| question.clone().method(one));
            let count = swept.count(&control).unwrap();
            assert_agrees(&found.count(&control).unwrap(), &count, count.is_decimal());
            for modulus in [1 << 20, 1_000_000_007].into_iter().filter(|_| !count.is_decimal()) {
                let [one, other] =
                    [&swept, &found].map(|one| one.clone().modulo(modulus).count(&control).ok());
                assert_eq!(one, other);
            }
            let marginals = match found.marginals(&control) {
                Err(error) if error.to_string().contains("does not apply") => continue,
                marginals => marginals.unwrap().parts,
            };
            let expected = BTreeMap::from_iter(swept.marginals(&control).unwrap().parts);
            marginals
                .iter()
                .for_each(|(part, one)| assert_agrees(one, &expected[part], one.is_decimal()));
            compared += marginals.len();
        }
    }
    assert!(compared > 200, "{compared}");
}

#[test]
fn a_determinants_samples_follow_the_weights_of_the_items() {
    let control = Control::new().threads(1);
    let tilings =
        |board| Tilings::new(Board::parse(board).unwrap(), Pieces::parse("domino").unwrap()).ask();
    let trees = Trees::new(Board::rectangle(3, 3)).ask();
    for (question, kind) in
        [(tilings("aztec:3"), "domino"), (tilings("3x4"), "domino"), (trees, "edge")]
    {
        let (random, board) = (&mut Random::new(5), question.board());
        let items = question.items(kind, &control).unwrap();
        let weights = items.iter().map(|item| {
            (spelt(item, board), pick(random, &["1/5", "1", "3"]).parse::<Weight>().unwrap())
        });
        let question = question.clone().item_weights(Vec::from_iter(weights));
        let samples = collected(|each| {
            question.clone().method(Method::Determinant).sample(400, 1, &control, each)
        });
        let marginals = question.method(Method::Sweep).marginals(&control).unwrap();
        for (item, count) in &marginals.parts {
            let share = count.share_of(&marginals.total).unwrap();
            let seen = samples.iter().filter(|sample| has(sample, item)).count() as f64;
            assert!(
                (seen - 400.0 * share).abs() <= 4.5 * (400.0 * share * (1.0 - share)).sqrt() + 1.0,
                "{item:?}"
            );
        }
    }
}

#[test]
fn a_file_reads_alike_however_a_table_saves_it() {
    let count = |text: &str| {
        let entries = Entry::read_all(text, ("edge", "weight"), &Control::new(), |word| {
            Ok([word.parse()?, 1.into()])
        })?;
        let trees = Trees::new(Board::rectangle(2, 2)).ask().weighing(entries);
        trees.count(&Control::new()).map(|count| count.to_string())
    };
    for text in [
        "edge 0,0 0,1 1/2\nedge 1,1 0,1 3 # the other way round",
        "\u{feff}Item,Weight\r\n\"edge 0,0 0,1\",1/2\r\n,\r\n\"EDGE 0,1 1,1\",3\r\n",
        "kind;from;to;weights\nedge;0,0;0,1;1/2;\nedge;0,1;1,1;3;",
        "edge\t0,0\t0,1\t1/2\n\n  edge  0, 1  1, 1   \"3\"",
        "edge,\"0,0\",\"0,1\",1/2\nedge 0,1 1,1,3",
        "from to weight\nedge 0,0 0,1 1/2\nedge 0,1 1,1 3",
        ";source;target;cost;weights\n0;0,0;0,1;7;1/2\n1;0,1;0,0;7;1/2\n2;0,1;1,1;8;3",
        "# roads\r\nSource;Target;km;\r\n0,0;0,1;1/2;\r\n\r\n0,1;1,1;3;",
        "from,to,Id,Weight,lanes\n\"0,0\",\"0,1\",7,1/2,2\n\"0,1\",\"1,1\",8,3,2",
    ] {
        assert_eq!(count(text).unwrap(), "13/2", "{text:?}");
    }
    let error = count("kind,from,to,weight\nedge,\"0,0\",\"1,1\",2").unwrap_err();
    assert!(error.to_string().contains("not joined"), "{error}");
    for (text, line) in [
        ("edge 0,0 0,1 2\nedge 0,1 0,0 2", 2),
        ("edge 0,0 0,1", 1),
        ("edge 0,0 0,1 0,5", 1),
        ("edge 0,0 0,1;0,5", 1),
        ("\nedge 0,0 1,1 2", 2),
        ("edge 0,0 0,1 nan", 1),
        ("Weights of my grid\nedge 0,0 0,1 2", 1),
        ("2", 1),
        ("from;to;km;minutes\n0,0;0,1;2;3", 1),
        ("from;to;cost;value\n0,0;0,1;2;3", 1),
        ("from;to\n0,0;0,1", 1),
        ("from;to;km\n0,0;0,1;0,5", 2),
        ("from;to;km\n0,0;0,1;", 2),
        ("from;to;km\n0,0;0,1;2\n0,1;0,0;3", 3),
    ] {
        let error = count(text).unwrap_err();
        assert_eq!((error.kind(), error.line()), (ErrorKind::Input, Some(line)), "{text:?}");
    }
}
