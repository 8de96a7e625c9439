//! The ways to count a pizza's cuts. A step is one cut tried or one cell looked at.
//!
//! What is left of the pizza is always a lower right corner, named by its first row and column.

use dashu_int::UBig;
use rustc_hash::FxHashMap;

use super::Cutting;
use crate::base::error::Result;
use crate::judge::MODULUS;
use crate::judge::meter::Meter;
use crate::judge::solve::Method;
use crate::pizza::Pizza;

pub(super) const ALL: &[Method<Cutting>] = &[
    Method {
        name: "naive",
        idea: "recurses over every cut, scanning for apples",
        growth: "exponential in k",
        solve: |pizza, meter| naive(pizza, (0, 0), pizza.pieces - 1, meter),
        forecast: Some(|pizza, meter| {
            naive_steps(pizza, (0, 0), pizza.pieces - 1, &mut Memo::default(), meter)
        }),
    },
    Method {
        name: "memo",
        idea: "the same recursion, remembering each (row, column, cuts left)",
        growth: "O(kRC(R+C)), and the scans",
        solve: |pizza, meter| memo(pizza, (0, 0), pizza.pieces - 1, &mut Memo::default(), meter),
        forecast: None,
    },
    Method {
        name: "table",
        idea: "fills in every state, testing each cut by suffix apple counts",
        growth: "O(kRC(R+C))",
        solve: table,
        forecast: Some(table_steps),
    },
    Method {
        name: "fast",
        idea: "the engine of `gridcount pizza`: takes all legal cuts as one suffix sum",
        growth: "O(kRC)",
        solve: fast,
        forecast: None,
    },
];

type Corner = (usize, usize);
type Memo<T> = FxHashMap<(Corner, usize), T>;

/// An entry of a memo, with its share of the empty slots.
const MEMO_ENTRY_BYTES: usize = 128;

/// Scans from `first` up to, but not including, the row and column of `end`.
fn has_apple(pizza: &Cutting, first: Corner, end: [usize; 2], meter: &mut Meter) -> Result<bool> {
    for row in first.0..end[0] {
        for column in first.1..end[1] {
            meter.step()?;
            if pizza.apples[row][column] {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// The corners left by the cuts that give away an apple.
fn after_one_cut(pizza: &Cutting, (top, left): Corner, meter: &mut Meter) -> Result<Vec<Corner>> {
    let [rows, columns] = pizza.size();
    let mut corners = Vec::new();
    let mut gives_apple = false;
    for row in top + 1..rows {
        meter.step()?;
        gives_apple = gives_apple || has_apple(pizza, (row - 1, left), [row, columns], meter)?;
        corners.extend(gives_apple.then_some((row, left)));
    }
    gives_apple = false;
    for column in left + 1..columns {
        meter.step()?;
        gives_apple = gives_apple || has_apple(pizza, (top, column - 1), [rows, column], meter)?;
        corners.extend(gives_apple.then_some((top, column)));
    }
    Ok(corners)
}

fn naive(pizza: &Cutting, corner: Corner, cuts: usize, meter: &mut Meter) -> Result<u64> {
    if cuts == 0 {
        return Ok(has_apple(pizza, corner, pizza.size(), meter)?.into());
    }
    let mut ways = 0;
    for rest in after_one_cut(pizza, corner, meter)? {
        ways = (ways + naive(pizza, rest, cuts - 1, meter)?) % MODULUS;
    }
    Ok(ways)
}

fn memo(
    pizza: &Cutting,
    corner: Corner,
    cuts: usize,
    known: &mut Memo<u64>,
    meter: &mut Meter,
) -> Result<u64> {
    if let Some(&ways) = known.get(&(corner, cuts)) {
        meter.memo_hits += 1;
        return Ok(ways);
    }
    let mut ways = 0;
    if cuts == 0 {
        ways = has_apple(pizza, corner, pizza.size(), meter)?.into();
    } else {
        for rest in after_one_cut(pizza, corner, meter)? {
            ways = (ways + memo(pizza, rest, cuts - 1, known, meter)?) % MODULUS;
        }
    }
    meter.keep(1, MEMO_ENTRY_BYTES)?;
    known.insert((corner, cuts), ways);
    Ok(ways)
}

fn table(pizza: &Cutting, meter: &mut Meter) -> Result<u64> {
    let apples = apples_in_corners(pizza, meter)?;
    Ok(ways_by_cuts(pizza, &apples, meter)?[pizza.pieces - 1][0][0])
}

/// The apples in each corner, with a row and a column of zeros beyond the pizza.
pub(super) fn apples_in_corners(pizza: &Cutting, meter: &mut Meter) -> Result<Vec<Vec<u32>>> {
    let [rows, columns] = pizza.size();
    let mut apples = vec![vec![0; columns + 1]; rows + 1];
    for row in (0..rows).rev() {
        for column in (0..columns).rev() {
            meter.step()?;
            let beyond = apples[row + 1][column] + apples[row][column + 1];
            apples[row][column] =
                u32::from(pizza.apples[row][column]) + beyond - apples[row + 1][column + 1];
        }
    }
    Ok(apples)
}

/// `ways[cuts][row][column]`. A cut gives away an apple when the corner that it leaves has fewer.
pub(super) fn ways_by_cuts(
    pizza: &Cutting,
    apples: &[Vec<u32>],
    meter: &mut Meter,
) -> Result<Vec<Vec<Vec<u64>>>> {
    let [rows, columns] = pizza.size();
    // Each row is an allocation of its own, which a state of a thin pizza pays for alone.
    meter.keep(pizza.pieces * rows * columns, size_of::<u64>() + 96 / columns)?;
    let mut ways = vec![vec![vec![0; columns]; rows]; pizza.pieces];
    for cuts in 0..pizza.pieces {
        for top in 0..rows {
            for left in 0..columns {
                meter.step()?;
                if cuts == 0 {
                    ways[0][top][left] = u64::from(apples[top][left] > 0);
                    continue;
                }
                let below = (top + 1..rows).map(|row| (row, left));
                let to_the_right = (left + 1..columns).map(|column| (top, column));
                let mut sum = 0;
                for (row, column) in below.chain(to_the_right) {
                    meter.step()?;
                    if apples[row][column] < apples[top][left] {
                        // At most 2000 terms, each below 2^30.
                        sum += ways[cuts - 1][row][column];
                    }
                }
                ways[cuts][top][left] = sum % MODULUS;
            }
        }
    }
    Ok(ways)
}

fn fast(pizza: &Cutting, meter: &mut Meter) -> Result<u64> {
    let ([rows, columns], control) = (pizza.size(), meter.control);
    let is_apple = |row: usize, column: usize| pizza.apples[row][column];
    Pizza::from_fn(rows, columns, is_apple, control)?.count_modulo(pizza.pieces, MODULUS, control)
}

/// The steps of `naive` are themselves a sum over states, so a memo finds them quickly.
fn naive_steps(
    pizza: &Cutting,
    corner: Corner,
    cuts: usize,
    known: &mut Memo<UBig>,
    meter: &mut Meter,
) -> Result<UBig> {
    if let Some(steps) = known.get(&(corner, cuts)) {
        return Ok(steps.clone());
    }
    let before = meter.steps;
    let rests = if cuts == 0 {
        has_apple(pizza, corner, pizza.size(), meter).map(|_| Vec::new())?
    } else {
        after_one_cut(pizza, corner, meter)?
    };
    let mut steps = UBig::from(meter.steps - before);
    for rest in rests {
        steps += naive_steps(pizza, rest, cuts - 1, known, meter)?;
    }
    meter.keep(1, 2 * MEMO_ENTRY_BYTES)?;
    known.insert((corner, cuts), steps.clone());
    Ok(steps)
}

fn table_steps(pizza: &Cutting, _: &mut Meter) -> Result<UBig> {
    let [rows, columns] = pizza.size();
    // Each cut's layer takes one step a corner, and (rows + columns − 2) / 2 more on average.
    let layer = UBig::from(rows * columns * (rows + columns) / 2);
    Ok(layer * (pizza.pieces - 1) + 2 * rows * columns)
}
