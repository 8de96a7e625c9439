//! Counts, listings, samples and marginals across a board.

use std::collections::BTreeMap;

use dashu_int::{IBig, UBig};

use super::toy::{HardSquares, Scrambled};
use super::{MODULI, goal, random_measure, reduced, twin};
use crate::frontier::{Label, Machine, Measure, Room, Sampler, Trellis, single};
use crate::number::{Modulus, Number, Random};
use crate::{Control, ErrorKind};

/// The values are those of OEIS A006506.
#[test]
fn hard_squares_have_their_published_counts() {
    for (side, count) in [(1, 2_u64), (2, 7), (3, 63), (6, 5_598_861), (9, 770_548_397_261_707)] {
        for control in [Control::new(), Control::tiny()] {
            let trellis = Trellis::across(
                HardSquares::board(side, side),
                &Measure::default(),
                Room::ForCounts,
                &control,
            );
            assert_eq!(
                trellis.unwrap().unwrap().total(0, &mut goal(None), &control).unwrap(),
                single(Number::whole(count))
            );
        }
    }
}

#[test]
fn every_measure_agrees_with_the_twin() {
    let (mut random, mut solvable) = (Random::new(1), 0);
    for case in 0..2000 {
        let problem = match case % 20 {
            0 => HardSquares::board(1 + random.below(7) as usize, random.below(9) as usize),
            _ => Scrambled::random(&mut random, false),
        };
        let (measure, control) =
            (random_measure(&mut random), Control::tiny().threads(1 + case % 3));
        let expected = twin::count(&*problem, 0, &measure);
        let trellis = Trellis::across(problem, &measure, Room::ForCounts, &control).unwrap();
        solvable += usize::from(trellis.is_some());
        for modulus in [None, Some(MODULI[random.below(8) as usize])] {
            let total = |trellis: &Trellis| trellis.total(0, &mut goal(modulus), &control).unwrap();
            let answer = trellis.as_ref().map(total).unwrap_or_default();
            assert_eq!(
                reduced(answer, modulus),
                reduced(expected.clone(), modulus),
                "{case} {measure:?} {modulus:?}"
            );
        }
    }
    assert!(solvable > 900, "only {solvable} cases had a solution");
}

/// The solutions that reach the optimum, each with its weight.
fn weighed_paths(problem: &dyn Machine, measure: &Measure) -> Vec<(Vec<Label>, IBig)> {
    let value = |path: &[Label], statistic| -> i64 {
        let gain = |(&step, &label): (&u32, &Label)| {
            i64::from(problem.gains(step, statistic)[label as usize])
        };
        problem.schedule().head.iter().zip(path).map(gain).sum()
    };
    let best = twin::count(problem, 0, measure).into_keys().next().unwrap_or_default();
    let is_best =
        |path: &Vec<Label>| measure.optimum.is_none_or(|(one, _)| value(path, one) == best[0]);
    let weighed = |path: Vec<Label>| {
        let weight = measure
            .weights
            .iter()
            .map(|(one, base)| base.numerator.pow(value(&path, *one) as usize))
            .product();
        (path, weight)
    };
    twin::paths(problem).into_iter().filter(is_best).map(weighed).collect()
}

#[test]
fn listings_samples_and_marginals_agree_with_the_twin() {
    let (mut random, control) = (Random::new(2), Control::tiny());
    for case in 0..600 {
        let problem = Scrambled::random(&mut random, false);
        let measure = Measure { by: Vec::new(), ..random_measure(&mut random) };
        let Some(trellis) =
            Trellis::across(problem.clone(), &measure, Room::ForCounts, &control).unwrap()
        else {
            continue;
        };
        let mut listed = Vec::new();
        let list = |labels: &[Label]| {
            listed.push(labels.to_vec());
            Ok(true)
        };
        trellis.for_each_path(&control, list).unwrap();
        assert_eq!(listed, twin::paths(&*problem), "{case}");

        let paths = weighed_paths(&*problem, &measure);
        let (mut expected, mut found) = (BTreeMap::<_, IBig>::new(), BTreeMap::<_, IBig>::new());
        for (path, weight) in &paths {
            let chosen = path.iter().copied().enumerate().filter(|&(_, label)| label > 0);
            chosen.for_each(|choice| *expected.entry(choice).or_default() += weight);
        }
        // Under a modulus the steps are fused.
        let (modulus, mut residues) = (Modulus::new(101).unwrap(), BTreeMap::<_, u64>::new());
        let add = |position, label, count: Number| {
            let residue = residues.entry((position, label)).or_default();
            *residue = (*residue + modulus.reduce_signed(count.as_whole())) % 101
        };
        trellis.marginals(Some(modulus), &control, add).unwrap();
        let reduce = |(&choice, count)| (choice, modulus.reduce_signed(count));
        assert_eq!(residues, expected.iter().map(reduce).collect(), "{case}");
        let add = |position, label, count: Number| {
            *found.entry((position, label)).or_default() += count.as_whole()
        };
        let total = trellis.marginals(None, &control, add).unwrap().as_whole().clone();
        assert_eq!(
            (found, &total),
            (expected, &paths.iter().map(|(_, weight)| weight).sum()),
            "{case}"
        );

        // Every rank leads to a solution, and each solution has as many ranks as it weighs.
        if !measure.has_negative_weight() && total < IBig::from(3000) {
            let ranks = (0..u64::try_from(total).unwrap()).map(UBig::from).collect();
            let mut drawn = Sampler::new(&trellis, &control).unwrap().paths(ranks).unwrap();
            drawn.sort();
            let repeated = |(path, weight): &(Vec<Label>, IBig)| {
                vec![path.clone(); usize::try_from(weight).unwrap()]
            };
            assert_eq!(drawn, paths.iter().flat_map(repeated).collect::<Vec<_>>(), "{case}");
        }
    }
}

#[test]
fn signed_counts_that_do_not_fit_come_from_primes() {
    let measure = Measure { weights: vec![(0, (-1000).into())], ..Measure::default() };
    let (problem, control) = (HardSquares::board(13, 21), Control::new());
    let expected = twin::count(&*problem, 0, &measure);
    let trellis = Trellis::across(problem, &measure, Room::ForCounts, &control).unwrap().unwrap();
    assert!(expected[&Vec::new()].is_negative());
    let used_primes = std::sync::Arc::new(std::sync::OnceLock::new());
    let note = std::sync::Arc::clone(&used_primes);
    let small = Control::new()
        .memory(200_000)
        .on_note(move |text| _ = note.set(text.contains("modulo prime")));
    assert_eq!(trellis.total(0, &mut goal(None), &small).unwrap(), expected);
    assert_eq!(used_primes.get(), Some(&true));
    let error = trellis.total(0, &mut goal(None), &Control::new().memory(5_000)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
}
