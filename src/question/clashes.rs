//! What does not combine. No option is ever ignored, so each of these is refused.
//!
//! A statement is a set of *facts*: its options such as `{mod}`, their words such as `{parts=any}`,
//! its problem such as `paths`, and phrases such as `a graph`. A fact is also the template by which
//! an error names it. The manual's page on questions gives the reasons.

use serde_json::Value;

use super::conditions::{ITEM_COST, ITEM_WEIGHT};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::hint::Hint;
use crate::grid::graph::Contest;
use crate::grid::{Board, Lattice};

type List = &'static [&'static str];

const ANSWERS: List =
    &["{list}", "{first}", "{sample}", "{marginals}", "{for}", "{recurrence}", "{growth}"];
const OF_ONE_BOARD: List = &["a count", "{list}", "{first}", "{sample}", "{marginals}"];
const SOLUTIONS: List = &["{list}", "{first}", "{sample}"];
const OF_A_STRIP: List = &["{recurrence}", "{growth}"];
const CLASSES: List = &["{up-to-symmetry}", "{up-to-rotation}"];
const CONDITIONS: List = &["{with}", "{without}", "{conditions}", "{clues}", "{given}"];
const WEIGHTS: List = &["{weights}", "{weights-file}", ITEM_WEIGHT];
const OF_ITEMS: List = &["{weights-file}", "{costs}", ITEM_WEIGHT, ITEM_COST];
const ROUNDED: List = &["{approximate}", DECIMAL];
const GRIDS: List = &["{clues}", "{given}", "{links}"];
const OF_SQUARES: List = &["{tatami}", "{rule=kings}", "{rule=knights}", "{forbid}", "{block}"];

/// Any of the first with any other of the second, and then what to try.
const CLASHES: &[(List, List, &str)] = &[
    (ANSWERS, ANSWERS, ""),
    (&["{list}", "{first}"], &["{probability}"], ""),
    (&["a {picture} of the first solutions"], &["{probability}"], "add {sample} or {marginals}"),
    (&["{fewest}"], &["{most}"], ""),
    (&["a single count", "{antidiagonals}"], &["{by}"], ""),
    (SOLUTIONS, &["{mod}", "{by}", "{checkpoint}", "{scratch}"], ""),
    (&["{list}", "{first}"], WEIGHTS, ""),
    (SOLUTIONS, &["{approximate}"], ""),
    (&["{mod}"], ROUNDED, "a rounded number has no residue; a weight such as 9/10 is exact"),
    (&["{recurrence}"], ROUNDED, "a recurrence is exact; so is a weight such as 9/10"),
    (&["{scratch}"], ROUNDED, "only residues can wait on disk"),
    (OF_ITEMS, &["{up-to-symmetry}", "{up-to-rotation}", "{up-to-renaming}", "a group"], ""),
    (&["items"], &[VARIABLE], "an array or an attribute needs one board; give a dict"),
    (OF_ITEMS, OF_A_STRIP, "{for} gives the terms"),
    (&["{sample}"], &["negative {weights}"], "they make no probabilities"),
    (&["{growth}"], &["negative {weights}"], ""),
    (&["{marginals}"], &["{by}", "{checkpoint}", "{scratch}", "{up-to-renaming}"], ""),
    (&["{marginals}", "{recurrence}", "{growth}", "{up-to-symmetry}"], CLASSES, ""),
    (OF_A_STRIP, &["{mod}", "{fewest}", "{most}", "{by}", "{checkpoint}", "{scratch}"], ""),
    (OF_A_STRIP, &["{equal}"], "the parts would grow with the strip"),
    (&["{estimate}"], &["{checkpoint}", "{antidiagonals}"], ""),
    (
        &["{list}", "{first}", "{recurrence}", "{growth}"],
        &["{estimate}"],
        "only that work itself shows how long it is",
    ),
    (&["{scratch}"], &["{method=search}", "{method=determinant}", "{method=recurrence}"], ""),
    // Their states have no diagram, and stay in memory.
    (&["{scratch}"], &["more than two {parts}"], ""),
    (&["{picture}"], &["{for}", "{recurrence}", "{growth}", "{estimate}"], ""),
    (&["a {picture} of the first solutions"], WEIGHTS, "add {sample} or {marginals}"),
    (&["a {picture} of {marginals}"], &["{mod}"], "residues make no probabilities"),
    (OF_ONE_BOARD, &[VARIABLE], "such a board needs {for}, {recurrence} or {growth}"),
    (&["{for}", "{recurrence}", "{growth}"], &[NO_VARIABLE], "write a side in n, as in nx4"),
    (&["{placed}", "a group"], &[VARIABLE], ""),
    (&["{distinct}"], &["{merge}"], ""),
    (&["{maximal}"], &["quantities of pieces"], ""),
    (&["{fault-free}"], &["{wrap}", "a board that is not a flat rectangle"], ""),
    (OF_SQUARES, &["a box", "hexagons", "triangles", "a graph"], ""),
    (&["{graph}"], &["{lattice}", "{cell}", "{layers}"], "they say how to read a drawing"),
    (&["{up-to-symmetry}", "{up-to-rotation}", "{placed}"], &["a graph"], ""),
    (&["{tatami}", "{fault-free}", "pieces of a given {orient}"], &["a graph", "{moves}"], ""),
    (&["{equal}"], &["{parts=any}"], "give the number of parts"),
    (&["{equal}"], &["{sizes}"], ""),
    (&["{several}"], &["{parts}"], ""),
    (&["{population}"], &[VARIABLE], ""),
    (CONDITIONS, &["{up-to-symmetry}", "{up-to-rotation}", "{up-to-renaming}", "a group"], ""),
    (CONDITIONS, OF_A_STRIP, "{for} gives the terms"),
    (GRIDS, &[VARIABLE, "a box", "a graph"], ""),
    (&["{clues}"], &["tile", "regions", "trees", "subgraphs", "hexagons", "triangles"], ""),
    (&["{given}"], &["tile", "paths", "cycles", "regions", "trees", "subgraphs"], ""),
    (
        &["{links}"],
        &["tile", "fill", "cycles", "regions", "trees", "subgraphs", "{from}", "{to}", "{scratch}"],
        "",
    ),
    (
        &["tile", "fill", "cycles", "regions", "trees", "subgraphs"],
        &[CONTEST],
        "those lines ask for paths",
    ),
    (&["{method=search}", "{method=determinant}", "{method=recurrence}"], &[PLANE], ""),
];

/// All that goes with the plane, so a new option is refused there until it is added here. An option
/// stands for all its words.
const ON_THE_PLANE: List = &[
    PLANE,
    "regions",
    "cycles",
    "{board}",
    "{lattice}",
    "hexagons",
    "triangles",
    "a board that is not a flat rectangle",
    NO_VARIABLE,
    "a count",
    "a single count",
    "{where}",
    "{by}",
    "{mod}",
    "{method}",
    "{checkpoint}",
    "{estimate}",
];

/// With all of the first, the last of them needs one of the second.
const NEEDS: &[(List, List)] = &[
    (&["{seed}"], &["{sample}"]),
    (&["{antidiagonals}"], &["{for}"]),
    (&["tile"], &["{tiles}", "{tiles-file}"]),
    (&["{distinct}"], &["{tiles-file}"]),
    (&["fill", "{orient}"], &["{forbid}"]),
    (&["{equal}"], &["{parts}"]),
];

/// The same, where a builder of Rust can leave it out too.
const BUILDERS_NEEDS: &[(List, List)] = &[
    (&["{sizes}"], &["{parts}"]),
    (&["{population}"], &["{sizes}", "{equal}"]),
    (&["regions", "{connect}"], &["{several}"]),
    (&["regions", "{probability}"], &["{several}"]),
];

pub(super) const DECIMAL: &str = "a decimal weight";
const CONTEST: &str = "a file with an l or a t line";
const PLANE: &str = "the plane";
const VARIABLE: &str = "a board with a variable";
const NO_VARIABLE: &str = "a board without a variable";

#[derive(Debug, Default)]
pub(crate) struct Facts(pub(crate) Vec<String>);

impl Facts {
    pub(crate) fn with(mut self, facts: impl IntoIterator<Item = &'static str>) -> Self {
        self.0.extend(facts.into_iter().map(String::from));
        self
    }

    /// `options` are [`stated`](crate::base::stated::stated).
    pub(crate) fn with_options(mut self, options: &Value) -> Self {
        for (name, value) in options.as_object().into_iter().flatten() {
            self.0.push(format!("{{{name}}}"));
            self.0.extend(value.as_str().map(|word| format!("{{{name}={word}}}")));
        }
        self
    }

    pub(crate) fn with_variable(self, has_variable: bool) -> Self {
        self.with([if has_variable { VARIABLE } else { NO_VARIABLE }])
    }

    pub(crate) fn with_plane(self, is_plane: bool) -> Self {
        self.with(is_plane.then_some(PLANE))
    }

    pub(super) fn with_board(self, board: &Board) -> Self {
        let facts = [
            (board.is_solid, "a box"),
            (board.is_wrapped(), "{wrap}"),
            (board.graph.is_some(), "a graph"),
            (board.moves.is_some(), "{moves}"),
            (board.contest() != Contest::default(), CONTEST),
            (board.lattice() != Lattice::Square, board.lattice().description().cells),
            (!board.is_rectangle(), "a board that is not a flat rectangle"),
        ];
        self.with(facts.into_iter().filter_map(|(holds, fact)| holds.then_some(fact)))
            .with_plane(board.is_plane)
    }

    fn among(&self, list: List) -> impl Iterator<Item = &'static str> {
        list.iter().copied().filter(|fact| self.0.iter().any(|own| own == fact))
    }

    pub(crate) fn refuse_clashes(&self) -> Result<()> {
        let is_foreign =
            |fact: &&String| !fact.contains('=') && !ON_THE_PLANE.contains(&fact.as_str());
        if let Some(fact) = self.among(&[PLANE]).next().and_then(|_| self.0.iter().find(is_foreign))
        {
            let reason =
                "it only counts single regions and cycles by their size, up to translation";
            return Err(clash(Hint::of_own_text(fact, &[]), PLANE).hint(reason));
        }
        for &(ones, others, advice) in CLASHES {
            for one in self.among(ones) {
                if let Some(other) = self.among(others).find(|&other| other != one) {
                    let error = clash(one, other);
                    return Err(if advice.is_empty() { error } else { error.hint(advice) });
                }
            }
        }
        self.require(BUILDERS_NEEDS)
    }

    /// The builders of Rust cannot leave out what an option needs, so this is for statements.
    pub(crate) fn require_needs(&self) -> Result<()> {
        self.require(NEEDS)
    }

    fn require(&self, needs: &[(List, List)]) -> Result<()> {
        let is_unmet = |&&(given, needed): &&(List, List)| {
            self.among(given).count() == given.len() && self.among(needed).next().is_none()
        };
        let Some((given, needed)) = needs.iter().find(is_unmet) else { return Ok(()) };
        let mut message = Hint::from(given[given.len() - 1]);
        for (index, &option) in needed.iter().enumerate() {
            message.push(if index == 0 { " needs " } else { " or " });
            message.push(option);
        }
        Err(Error::with_options(ErrorKind::Input, message))
    }
}

/// The error for two things that cannot be asked together. Both are templates, as in `"{mod}"`.
pub(crate) fn clash(one: impl Into<Hint>, other: impl Into<Hint>) -> Error {
    let mut message = one.into();
    message.push(" and ");
    message.push(other);
    message.push(" do not go together");
    Error::with_options(ErrorKind::Input, message)
}
