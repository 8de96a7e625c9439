//! Forbidden patterns and the names of rules, with `|` between them.

#![no_main]

use gridcount::filling::{Fillings, Rule};
use gridcount::{Board, Orientation, Problem};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let rule = |text| Rule::named(text).or_else(|_| Rule::forbid(text, Orientation::Free));
    let Ok(rules) = text.split('|').map(rule).collect::<Result<Vec<_>, _>>() else { return };
    let fillings =
        |board| rules.iter().cloned().fold(Fillings::new(board).values(3), Fillings::rule);
    let wide = fillings(Board::rectangle(3, 4).wrap_rows());
    let tall = fillings(Board::rectangle(4, 3).wrap_columns());
    // Every rule here looks the same when the board is turned.
    gridcount_fuzz::briefly(|control| {
        if let (Ok(wide), Ok(tall)) = (wide.count(control), tall.count(control)) {
            assert_eq!(wide, tall);
        }
    });
});
