//! The elimination beside Laplace's expansion.

use super::Plan;
use crate::Control;
use crate::number::{Modulus, Random};

fn expand(rows: &[Vec<i8>], columns: &[usize]) -> i128 {
    let Some((first, rest)) = rows.split_first() else { return 1 };
    let term = |place: usize| {
        let others = [&columns[..place], &columns[place + 1..]].concat();
        [1, -1][place % 2] * i128::from(first[columns[place]]) * expand(rest, &others)
    };
    (0..columns.len()).filter(|&place| first[columns[place]] != 0).map(term).sum()
}

#[test]
fn random_sparse_matrices_agree_with_the_expansion() {
    let (mut random, mut regular) = (Random::new(1), 0);
    for _ in 0..2000 {
        let size = random.below(8) as usize;
        let mut entry = || [0, 0, 0, 0, 1, -1, 1, -1, 4, -3][random.below(10) as usize];
        let rows: Vec<Vec<i8>> = (0..size).map(|_| (0..size).map(|_| entry()).collect()).collect();
        let expected = expand(&rows, &Vec::from_iter(0..size));
        regular += usize::from(expected != 0);
        let plan = Plan::new(size, |row| (0..).zip(rows[row].clone()).filter(|entry| entry.1 != 0));
        for modulus in [1, 2, 12, 1_000_000_007, u64::MAX] {
            let residue =
                |plan: &Plan| plan.value(0.0, Modulus::new(modulus).ok(), &Control::new()).unwrap();
            let expected = expected.rem_euclid(modulus.into()) as u64;
            assert_eq!(plan.as_ref().map(residue).unwrap_or_default(), expected.into(), "{rows:?}");
        }
    }
    assert!(regular > 1000);
}
