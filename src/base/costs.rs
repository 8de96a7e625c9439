//! The rates that predict time, for one thread. Estimates and the choice of method rest on them, and
//! no count does.

// The sweep.

/// One thread's rate for the words of a large array, measured on tilings.
pub(crate) const SWEPT_WORDS_PER_SECOND: f64 = 2.4e9;
/// The time of a count grows by this power of its limbs.
pub(crate) const LIMB_EXPONENT: f64 = 0.9;
/// What an array gains that is too small for threads, and so stays in cache.
pub(crate) const CACHE_GAIN: f64 = 1.6;
/// What each further thread adds to any rate.
pub(crate) const THREAD_GAIN: f64 = 0.8;
/// For additions with a factor, with a comparison of costs, with both, and in wide floats.
pub(crate) const SLOWDOWN_BY_WEIGHTS: f64 = 1.5;
pub(crate) const SLOWDOWN_BY_COSTS: f64 = 2.6;
pub(crate) const SLOWDOWN_BY_BOTH: f64 = 9.0;
pub(crate) const SLOWDOWN_BY_FLOATS: f64 = 16.0;
/// The products of marginals, beside the additions of a pass.
pub(crate) const SLOWDOWN_BY_PRODUCTS: f64 = 1.5;
/// Measured where the system's cache holds the files.
pub(crate) const SLOWDOWN_ON_DISK: f64 = 2.5;
/// Polynomials are too long for the cache.
pub(crate) const SLOWDOWN_BY_DEGREE: f64 = 2.4;
/// Weighing fusions and compiling a plan, for each link of a stride.
pub(crate) const SECONDS_PER_LINK: f64 = 4e-8;
/// A stride, however few its states.
pub(crate) const SECONDS_PER_STRIDE: f64 = 2e-7;
/// The system's first write to a page.
pub(crate) const SECONDS_PER_FRESH_BYTE: f64 = 4e-10;
/// A sample's way through one level of one step.
pub(crate) const SECONDS_PER_WALKED_LEVEL: f64 = 1e-7;
/// What each limb of its rank adds to a step.
pub(crate) const SECONDS_PER_WALKED_LIMB: f64 = 6e-9;
/// The edges of diagrams that a step reads and writes.
pub(crate) const EDGES_PER_SECOND: f64 = 5e7;
/// Beside the pass forward over the diagrams: the time of trimming, and that of planning.
pub(crate) const TRIMMING: f64 = 0.8;
pub(crate) const PLANNING: f64 = 0.7;
/// A sweep seldom takes longer for a state and a step.
pub(crate) const MOST_SECONDS_PER_STATE: f64 = 2e-9;
/// One lap of a strip, in states × steps × limbs.
pub(crate) const LAP_WORDS_PER_SECOND: f64 = 1e9;
/// Until a checkpoint has been timed, the disk is taken to be this fast.
pub(crate) const SAVED_BYTES_PER_SECOND: f64 = 5e8;

// The sparse sweep, measured on paths.

/// Finding a record, writing it and adding it up.
pub(crate) const SECONDS_PER_RECORD: f64 = 3e-8;
/// What each of its words adds to that.
pub(crate) const SECONDS_PER_RECORD_WORD: f64 = 5e-9;
/// A problem's bound for one state.
pub(crate) const SECONDS_PER_OUTLOOK: f64 = 2.5e-7;
/// A step, however few its states.
pub(crate) const SECONDS_PER_LAYER: f64 = 3e-6;
/// For each step of an estimate, a state in both of its beams.
pub(crate) const SECONDS_PER_SAMPLE: f64 = 4e-7;
/// Marginals and samples go back through the layers. This is beside the count.
pub(crate) const SLOWDOWN_BY_WAYS: f64 = 3.5;

// Long numbers.

/// A product of two numbers that have 2^20 bits together. Its time grows by this power of that.
pub(crate) const SECONDS_PER_LONG_PRODUCT: f64 = 2e-3;
pub(crate) const PRODUCT_EXPONENT: f64 = 1.25;
/// Writing a number in decimal, and a far term's halvings, each in products of its size.
pub(crate) const PRODUCTS_PER_DECIMAL: f64 = 8.0;
pub(crate) const PRODUCTS_PER_FAR_TERM: f64 = 30.0;
/// One coefficient in one halving under a modulus.
pub(crate) const SECONDS_PER_HALVED_RESIDUE: f64 = 2e-7;

/// The time of a product that has this many bits.
pub(crate) fn long_product(bits: f64) -> f64 {
    SECONDS_PER_LONG_PRODUCT * (bits / f64::from(1 << 20)).powf(PRODUCT_EXPONENT)
}

// Results.

/// Making and writing one cell of a solution, or one line of marginals.
pub(crate) const SECONDS_PER_SHOWN_CELL: f64 = 6e-7;

// The plane. Samples of its states would tell far too few, but it has only six series to measure.

/// A size, and its seconds and its bytes, each with the factor for one more cell or edge.
pub(crate) type Series = (f64, [f64; 2], [f64; 2]);

pub(crate) const POLYOMINOES: Series = (40.0, [50.0, 1.42], [1.1e8, 1.38]);
pub(crate) const POLYHEXES: Series = (28.0, [15.0, 1.58], [3.1e7, 1.5]);
pub(crate) const POLYIAMONDS: Series = (42.0, [20.0, 1.38], [5.2e7, 1.33]);
pub(crate) const CYCLES_ON_SQUARES: Series = (70.0, [59.0, 1.25], [1.4e8, 1.23]);
pub(crate) const CYCLES_ON_HEXAGONS: Series = (38.0, [19.0, 1.43], [4.6e7, 1.41]);
pub(crate) const CYCLES_ON_TRIANGLES: Series = (94.0, [34.0, 1.145], [4.4e7, 1.14]);
/// With its terms, and the records that lead to it or to a dead state.
pub(crate) const BYTES_PER_PLANE_STATE: f64 = 300.0;

// Determinants, measured on square boards.

/// The additions of an elimination.
pub(crate) const ADDITIONS_PER_SECOND: f64 = 3.5e9;
/// Products modulo a prime.
pub(crate) const PRODUCTS_PER_SECOND: f64 = 1e9;
/// Products and sums of wide floats.
pub(crate) const FLOATS_PER_SECOND: f64 = 8e7;
/// Finding the order and the plan of a grid's matrix, for each cell.
pub(crate) const SECONDS_PER_PLANNED_CELL: f64 = 2.5e-6;
/// A step of a random walk.
pub(crate) const SECONDS_PER_WALKED_EDGE: f64 = 6e-8;
/// One domino in one round of shuffling an Aztec diamond.
pub(crate) const SECONDS_PER_SHUFFLE: f64 = 2e-9;
/// For dimers, whose additions are judged from the width before there is a matrix.
pub(crate) const DIMER_ADDITIONS_PER_SECOND: f64 = 4e9;
/// Beside that: with weights, and on a board that has no two colours.
pub(crate) const SLOWDOWN_BY_DIMER_WEIGHTS: f64 = 4.0;
pub(crate) const SLOWDOWN_BY_ODD_CYCLES: f64 = 16.0;
/// The marginals of dimers, and one sample, each take as long as this many counts.
pub(crate) const COUNTS_PER_INVERSE: f64 = 6.0;
pub(crate) const COUNTS_PER_DRAW: f64 = 11.0;
/// One limb of a marginal, as one more prime's residue is built in.
pub(crate) const SECONDS_PER_LIFTED_LIMB: f64 = 5e-9;

// The search.

/// A look at a child under the narrowest item.
pub(crate) const SECONDS_PER_NARROWEST_CHILD: f64 = 1.3e-7;
/// What each word of its rows adds to that.
pub(crate) const SECONDS_PER_WORD: f64 = 4e-10;
/// A child under the first open item, with the dead ends remembered.
pub(crate) const SECONDS_PER_CHILD: f64 = 1.8e-8;
/// What each table that it reads adds to that.
pub(crate) const SECONDS_PER_TABLE: f64 = 2.2e-9;
/// One node that is expanded alone.
pub(crate) const SECONDS_PER_EXPANSION: f64 = 5e-7;
/// One node of a restart.
pub(crate) const SECONDS_PER_NODE: f64 = 2e-6;
/// A caller's look at a solution.
pub(crate) const SECONDS_PER_SOLUTION: f64 = 5e-8;

// Conditions.

/// The rows and terms that the reasoner looks at.
pub(crate) const REASONING_PER_SECOND: f64 = 2e8;
