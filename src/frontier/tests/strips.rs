//! Terms, recurrences, jumps and growth along a strip.

use std::sync::Arc;

use super::toy::{HardSquares, Scrambled};
use super::{MODULI, goal, random_measure, reduced, twin};
use crate::frontier::{
    Distribution, Extreme, Lengths, Machine, Measure, Room, Rows, Transfer, single,
};
use crate::number::Random;
use crate::recurrence::twelve_decimals;
use crate::{Control, Number};

fn rows(problem: &Arc<dyn Machine>, control: &Control) -> Rows {
    Rows::new(Arc::clone(problem), Room::ForCounts, control).unwrap()
}

#[test]
fn optima_along_a_strip_agree_with_the_twin() {
    let (mut random, control, mut gaps) = (Random::new(4), Control::tiny(), 0);
    for case in 0..400 {
        let problem = Scrambled::random(&mut random, true);
        let optimum = Some((0, [Extreme::Fewest, Extreme::Most][case % 2]));
        let weights = random_measure(&mut random).weights;
        let measure = Measure { weights, optimum, ..Measure::default() };
        let lengths = Lengths { first: 1 + random.below(3), step: 1 + random.below(2) };
        let modulus = (case % 3 == 0).then(|| MODULI[random.below(8) as usize]);
        let transfer = Transfer::new(rows(&problem, &control), lengths, &measure, &control);
        let (mut laps, mut solved) = (lengths.first - 1, 0);
        let check = |answer: Distribution| {
            let expected = twin::count(&*problem, laps as usize, &measure);
            (laps, solved) = (laps + lengths.step, solved + answer.len());
            assert_eq!(reduced(answer, modulus), reduced(expected, modulus), "{case}");
            Ok(true)
        };
        transfer.unwrap().terms(5, goal(modulus).modulus, check).unwrap();
        gaps += usize::from((1..5).contains(&solved));
    }
    assert!(gaps > 10, "only {gaps} strips had lengths with and without a solution");
}

#[test]
fn every_way_to_a_term_agrees_with_the_twin() {
    let (mut random, control, mut brackets) = (Random::new(3), Control::tiny(), 0);
    let usual = Control::new();
    for case in 0..300 {
        let problem = Scrambled::random(&mut random, true);
        let mut measure =
            Measure { weights: random_measure(&mut random).weights, ..Measure::default() };
        measure.weights.retain(|(_, weight)| weight.bits() < 20);
        let lengths = Lengths { first: 1 + random.below(3), step: 1 + random.below(2) };
        let term = |index: u64| -> Number {
            twin::count(&*problem, (lengths.first - 1 + lengths.step * index) as usize, &measure)
                .into_values()
                .sum()
        };
        let transfer =
            Transfer::new(rows(&problem, &control), lengths, &measure, &control).unwrap();
        let mut terms = Vec::new();
        let keep = |answer: Distribution| {
            terms.push(answer.into_values().sum::<Number>());
            Ok(true)
        };
        transfer.terms(4, None, keep).unwrap();
        assert_eq!(terms, Vec::from_iter((0..4).map(term)), "{case}");

        let (far, modulus) = (term(20), Some(MODULI[random.below(8) as usize]));
        let recurrence = transfer.recurrence(&[7.into()]).unwrap();
        assert_eq!(Number::from(recurrence.divided().term(21, &control).unwrap()), far, "{case}");
        let by_all_states =
            Transfer::new(rows(&problem, &usual), lengths, &measure, &usual).unwrap();
        assert_eq!(
            by_all_states.recurrence(&[7.into()]).unwrap().divided(),
            recurrence.divided(),
            "{case}"
        );
        let expected = reduced(single(far), modulus);
        assert_eq!(
            reduced(transfer.replay(20, &mut goal(modulus)).unwrap(), modulus),
            expected,
            "{case}"
        );
        assert_eq!(transfer.jump(20, goal(modulus).modulus).unwrap(), expected, "{case}");

        if measure.weights.iter().all(|(_, weight)| !weight.is_negative() && !weight.is_zero())
            && let Some(growth) =
                Transfer::growth(rows(&problem, &control), lengths, &measure, &control).unwrap()
        {
            let growth = twelve_decimals(&growth.to_rational().unwrap());
            assert_eq!([growth], recurrence.growth_rates([1], &control).unwrap(), "{case}");
            brackets += 1;
        }
    }
    assert!(brackets > 50, "only {brackets} brackets closed");
}

#[test]
fn a_proof_by_projection_agrees_with_one_by_all_the_states() {
    // These strips have 144 and 233 states, on either side of the switch.
    for width in [10, 11] {
        let problem = HardSquares::strip(width);
        let [projected, usual] = [Control::tiny(), Control::new()].map(|control| {
            let lengths = Lengths { first: 0, step: 1 };
            let transfer =
                Transfer::new(rows(&problem, &control), lengths, &Measure::default(), &control);
            transfer.unwrap().recurrence(&[]).unwrap().divided()
        });
        let index = 2 * usual.order() + 40;
        let far: Number = twin::count(&*problem, index, &Measure::default()).into_values().sum();
        assert_eq!(Number::from(usual.term(index as u64, &Control::new()).unwrap()), far);
        assert_eq!(projected, usual);
    }
}
