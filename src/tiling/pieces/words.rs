//! The vocabulary of pieces.

use indexmap::IndexSet;

use super::{MOST_NAMES_SHOWN, Shapes};
use crate::base::error::{Error, Result};
use crate::base::hint::hint;
use crate::grid::{Lattice, Shape, Turn, parse_size};

/// The most cells in a rectangle or box that is named by its size.
const MOST_BLOCK_CELLS: u64 = 1 << 16;

const POLYOMINOES: [&str; 8] = [
    "monomino",
    "domino",
    "tromino",
    "tetromino",
    "pentomino",
    "hexomino",
    "heptomino",
    "octomino",
];
const POLYHEXES: [&str; 6] = ["monohex", "dihex", "trihex", "tetrahex", "pentahex", "hexahex"];
const POLYIAMONDS: [&str; 7] =
    ["moniamond", "diamond", "triamond", "tetriamond", "pentiamond", "hexiamond", "heptiamond"];

/// By size from three.
const POLYCUBES: [&str; 3] = ["tricube", "tetracube", "pentacube"];

/// Each lattice's families, by size from one.
const FAMILIES: [(Lattice, &[&str]); 3] = [
    (Lattice::Square, &POLYOMINOES),
    (Lattice::Hex, &POLYHEXES),
    (Lattice::Triangle, &POLYIAMONDS),
];

const TRIHEXES: [(&str, &str); 3] = [("bone", "#.#.#"), ("stone", ".#/#.#"), ("arch", ".#.#/#")];

const OTHER_WORDS: [&str; 5] = ["lozenge", "squares", "bars", "rectangles", "soma"];

/// How the names of larger polyominoes begin. They are real words, and so no misspellings.
const LARGER_STEMS: [&str; 7] = ["non", "enne", "dec", "dek", "undec", "hendec", "dodec"];

/// Each is drawn like its letter. A slash ends a row, and a bar a layer.
const LETTERS: [(&str, &str); 21] = [
    ("I3", "#/#/#"),
    ("L3", "#./##"),
    ("I4", "#/#/#/#"),
    ("O4", "##/##"),
    ("T4", "###/.#."),
    ("S4", ".##/##."),
    ("Z4", "##./.##"),
    ("L4", "#./#./##"),
    ("J4", ".#/.#/##"),
    ("F5", ".##/##./.#."),
    ("I5", "#/#/#/#/#"),
    ("L5", "#./#./#./##"),
    ("N5", ".#/.#/##/#."),
    ("P5", "##/##/#."),
    ("T5", "###/.#./.#."),
    ("U5", "#.#/###"),
    ("V5", "#../#../###"),
    ("W5", "#../##./.##"),
    ("X5", ".#./###/.#."),
    ("Y5", ".#/##/.#/.#"),
    ("Z5", "##./.#./.##"),
];

const SOMA: [(&str, &str); 7] = [
    ("V", "#./##"),
    ("L", "#./#./##"),
    ("T", "###/.#."),
    ("Z", "##./.##"),
    ("A", "#./##|#./.."),
    ("B", "#./##|../.#"),
    ("P", "#./##|../#."),
];

pub(super) fn named_shapes() -> impl Iterator<Item = (&'static str, Shape)> {
    LETTERS.into_iter().map(|(name, drawing)| (name, shape(drawing))).chain(trihexes())
}

fn trihexes() -> impl Iterator<Item = (&'static str, Shape)> {
    let on_hexagons = |drawing| shape(drawing).on(Lattice::Hex).expect("it is drawn so");
    TRIHEXES.into_iter().map(move |(name, drawing)| (name, on_hexagons(drawing)))
}

fn family(word: &str) -> Option<Shapes> {
    if let Some(index) = POLYCUBES.iter().position(|&name| name == word) {
        return Some(Shapes::Polycubes(index + 3));
    }
    FAMILIES.into_iter().find_map(|(lattice, names)| {
        let size = names.iter().position(|&name| name == word)? + 1;
        Some(Shapes::Polyforms(
            size,
            Some(lattice).filter(|_| lattice != Lattice::Square || size > 2),
        ))
    })
}

/// The named entries that a word stands for, in any letter case, singular or plural. A
/// misspelt word may have meant one of the `own_names`.
pub(super) fn look_up(word: &str, own_names: &[&str]) -> Result<Vec<(String, Shapes)>> {
    let lower = word.to_lowercase();
    let singular = lower
        .strip_suffix("es")
        .filter(|stem| stem.ends_with('o') || stem.ends_with("hex") || *stem == "arch")
        .or(lower.strip_suffix('s'))
        .unwrap_or(&lower);
    let (letters, is_mirrored) =
        singular.strip_suffix('m').map_or((singular, false), |letters| (letters, true));
    let entry =
        if let Some(family) = family(if singular == "lozenge" { "diamond" } else { singular }) {
            (singular.into(), family)
        } else if let Some((name, shape)) = trihexes().find(|&(name, _)| name == singular) {
            (name.into(), Shapes::One(shape))
        } else if let Some((name, drawing)) =
            LETTERS.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(letters))
        {
            let (suffix, turn) = if is_mirrored { ("m", Turn::flip(1)) } else { ("", Turn::NONE) };
            (format!("{name}{suffix}"), Shapes::One(shape(drawing).turned(turn)))
        } else {
            match singular {
                "square" => ("squares".into(), Shapes::Squares),
                "bar" => ("bars".into(), Shapes::Bars),
                "rectangle" => ("rectangles".into(), Shapes::Rectangles),
                "soma" => {
                    return Ok(SOMA
                        .map(|(name, drawing)| (name.into(), Shapes::One(shape(drawing))))
                        .into());
                }
                _ => block(singular).ok_or_else(|| unknown(word, own_names))??,
            }
        };
    Ok(vec![entry])
}

/// `None` unless the word is a size such as `2x3` or `1x2x2`.
fn block(word: &str) -> Option<Result<(String, Shapes)>> {
    let sides = parse_size(word).ok().filter(|sides| matches!(sides.len(), 2 | 3))?;
    Some(match sides.iter().fold(1_u64, |cells, &side| cells.saturating_mul(side)) {
        0 => Err(Error::input(format!("the piece {word} has no cells"))),
        1..=MOST_BLOCK_CELLS => {
            let name = sides.iter().map(u64::to_string).collect::<Vec<_>>().join("x");
            Ok((
                name,
                Shapes::One(Shape::block(
                    [0, 1, 2].map(|axis| sides.get(axis).map_or(1, |&side| side as i32)),
                )),
            ))
        }
        _ => Err(Error::limit(format!("the piece {word} has more than {MOST_BLOCK_CELLS} cells"))),
    })
}

/// Guesses only where a slip of the fingers explains the word, and otherwise says what exists.
fn unknown(word: &str, own_names: &[&str]) -> Error {
    let lower: String = word.to_lowercase().chars().take(40).collect();
    let cause = Error::input(format!("no piece is called {word:?}"));
    let is_larger = |stem: &&str| {
        lower
            .strip_prefix(stem)
            .is_some_and(|rest| rest.get(1..).is_some_and(|end| end.starts_with("mino")))
    };
    if LARGER_STEMS.iter().any(is_larger) {
        return cause
            .hint("the families stop at octomino, and larger pieces are drawn in a {tiles-file}");
    }
    let families = FAMILIES.into_iter().flat_map(|(_, names)| names.iter().copied());
    let words =
        families.chain(POLYCUBES).chain(OTHER_WORDS).chain(named_shapes().map(|(name, _)| name));
    let words: IndexSet<_> =
        own_names.iter().copied().chain(words.map(|word| -> &str { word })).collect();
    let distance = |name: &str| strsim::damerau_levenshtein(&lower, &name.to_lowercase());
    let most_slips = if lower.len() < 6 { 1 } else { 2 };
    let least = words.iter().map(|name| distance(name)).min().filter(|&least| least <= most_slips);
    let mut nearest: Vec<_> =
        words.into_iter().filter(|name| Some(distance(name)) == least).collect();
    nearest.sort_by_key(|name| name.to_lowercase().chars().next() != lower.chars().next());
    nearest.truncate(4);
    if !nearest.is_empty() {
        return cause.hint(hint!("did you mean {}?", nearest.join(" or ")));
    }
    if !own_names.is_empty() {
        let names: Vec<_> =
            IndexSet::<&str>::from_iter(own_names.iter().copied()).into_iter().collect();
        let more = if names.len() > MOST_NAMES_SHOWN { " and more" } else { "" };
        return cause.hint(hint!(
            "the pieces are {}{}",
            names[..names.len().min(MOST_NAMES_SHOWN)].join(", "),
            more
        ));
    }
    cause.hint(hint!(
        "there are the families {}, the shapes {}, sizes such as 2x3 and 2x2x2, and {}; of cubes {}; of hexagons {} and {}; of triangles {}. Your own pieces, with their quantities, go in a {tiles-file}",
        POLYOMINOES.join(", "),
        LETTERS.map(|(name, _)| name).join(" "),
        OTHER_WORDS[1..].join(", "),
        POLYCUBES.join(", "),
        POLYHEXES.join(", "),
        TRIHEXES.map(|(name, _)| name).join(", "),
        POLYIAMONDS.join(", ") + " and " + OTHER_WORDS[0],
    ))
}

fn shape(drawing: &str) -> Shape {
    let mut cells = Vec::new();
    for (layer, rows) in (0..).zip(drawing.split('|')) {
        for (row, marks) in (0..).zip(rows.split('/')) {
            cells.extend(
                (0..)
                    .zip(marks.chars())
                    .filter(|&(_, mark)| mark == '#')
                    .map(|(column, _)| [row, column, layer]),
            );
        }
    }
    Shape::new(cells)
}
