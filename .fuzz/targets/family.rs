//! Sizes in variables, and the first lines of their tables on each lattice.

#![no_main]

use gridcount::{Family, Lattice, Pieces, Problem, Tilings};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(family) = Family::parse(text) else { return };
    let spelt = family.to_string();
    // A side's constant may be a sum that is too large to be read as one number.
    assert!(Family::parse(&spelt).ok().is_none_or(|again| again == family));
    let sides = spelt.rsplit(':').next().unwrap_or_default();
    let mut names =
        Vec::from_iter(sides.chars().filter(|&name| name.is_alphabetic() && name != 'x'));
    names.sort_unstable();
    names.dedup();
    let ranges = Vec::from_iter(names.into_iter().map(|name| (name, 0..=3)));
    gridcount_fuzz::briefly(|control| {
        for lattice in [Lattice::Square, Lattice::Hex, Lattice::Triangle] {
            let Ok(board) = family.example_on(lattice) else { continue };
            let question = Tilings::new(board, Pieces::parse("domino").unwrap()).ask();
            question.modulo(256).table(&family, &ranges, control, |_, _, _| true).ok();
        }
    });
});
