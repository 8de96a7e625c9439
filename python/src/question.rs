//! The questions that every problem on a board shares, and their solutions.

use std::path::PathBuf;
use std::sync::Arc;

use gridcount::{Control, Error, Family, Part, Rational};
use pyo3::prelude::*;

use crate::board::Board;
use crate::errors::exception;
use crate::job::{Job, run};
use crate::recurrence::Recurrence;
use crate::values::{Fraction, Picture, from_fractions, to_fraction};

/// A name and its cells.
type NamedCells = (String, Vec<[usize; 3]>);

/// The values of the variables, the statistics, and the count.
type Line = (Vec<u64>, Vec<u64>, Fraction);

#[pyclass(frozen)]
pub(crate) struct Question {
    question: Arc<gridcount::Question>,
    has_checkpoint: bool,
}

/// What `_problem.py` adds to a question.
#[derive(FromPyObject)]
struct Settings {
    modulus: Option<u64>,
    weights: Vec<(String, Fraction)>,
    fewest: Option<String>,
    most: Option<String>,
    by: Vec<String>,
    method: Option<String>,
    checkpoint: Option<PathBuf>,
    scratch: Option<PathBuf>,
}

impl Question {
    pub(crate) fn of(problem: &impl gridcount::Problem) -> Self {
        Self { question: Arc::new(problem.ask()), has_checkpoint: false }
    }

    /// Ctrl-C waits for work that has a checkpoint to save.
    fn start<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&gridcount::Question, &Control, &dyn Fn(T) -> bool) -> Result<(), Error>
        + Send
        + 'static,
    ) -> PyResult<Job<T>> {
        let question = Arc::clone(&self.question);
        let job = Job::start(py, move |control, give| work(&question, control, give))?;
        Ok(if self.has_checkpoint { job.ending_in_own_time() } else { job })
    }
}

#[pymethods]
impl Question {
    fn refined(&self, settings: Settings) -> PyResult<Self> {
        let Settings { modulus, weights, fewest, most, by, method, checkpoint, scratch } = settings;
        let (names, weights): (Vec<String>, _) = weights.into_iter().unzip();
        let weights: Vec<Rational> = from_fractions(weights).map_err(exception)?;
        let method = method.map(|name| name.parse()).transpose().map_err(exception)?;
        let mut question = gridcount::Question::clone(&self.question);
        question = modulus.into_iter().fold(question, gridcount::Question::modulo);
        question = names
            .iter()
            .zip(weights)
            .fold(question, |question, (name, weight)| question.weight(name, weight));
        question = fewest.iter().fold(question, |question, name| question.fewest(name));
        question = most.iter().fold(question, |question, name| question.most(name));
        question = by.iter().fold(question, |question, name| question.by(name));
        question = method.into_iter().fold(question, gridcount::Question::method);
        question = scratch.iter().fold(question, gridcount::Question::scratch);
        question = checkpoint.iter().fold(question, gridcount::Question::checkpoint);
        Ok(Self { question: Arc::new(question), has_checkpoint: checkpoint.is_some() })
    }

    fn distribution(&self, py: Python<'_>) -> PyResult<Vec<(Vec<u64>, Fraction)>> {
        let job = self.start(py, |question, control, give| {
            question.distribution(control).map(|rows| _ = give(rows))
        })?;
        Ok(job.result(py)?.into_iter().map(|(key, count)| (key, to_fraction(&count))).collect())
    }

    fn estimate(&self, py: Python<'_>) -> PyResult<(String, u64, u64, f64)> {
        let estimate = run(py, &self.question, |question, control| question.estimate(control))?;
        Ok((estimate.method.to_string(), estimate.states, estimate.bytes, estimate.seconds))
    }

    fn most_bits(&self, py: Python<'_>) -> PyResult<u64> {
        run(py, &self.question, |question, control| question.most_bits(control))
    }

    fn description(&self, py: Python<'_>) -> PyResult<String> {
        run(py, &self.question, |question, control| question.description(control))
    }

    fn marginals(&self, py: Python<'_>) -> PyResult<Marginals> {
        run(py, &self.question, |question, control| question.marginals(control).map(Arc::new))
            .map(Marginals)
    }

    fn list(&self, py: Python<'_>) -> PyResult<Solutions> {
        self.start(py, |question, control, give| question.list(control, give)).map(Solutions)
    }

    fn first(&self, py: Python<'_>, how_many: u64) -> PyResult<Solutions> {
        self.start(py, move |question, control, give| question.first(how_many, control, give))
            .map(Solutions)
    }

    fn sample(&self, py: Python<'_>, how_many: u64, seed: u64) -> PyResult<Solutions> {
        self.start(py, move |question, control, give| {
            question.sample(how_many, seed, control, give)
        })
        .map(Solutions)
    }

    fn table(
        &self,
        py: Python<'_>,
        sizes: &str,
        ranges: Vec<(char, u64, u64)>,
        by_antidiagonals: bool,
    ) -> PyResult<Lines> {
        let family = Family::parse(sizes).map_err(exception)?;
        let ranges =
            Vec::from_iter(ranges.into_iter().map(|(name, first, last)| (name, first..=last)));
        let job = self.start(py, move |question, control, give| {
            let each = |values: &[u64], key: &[u64], count| {
                give((values.into(), key.into(), to_fraction(&count)))
            };
            match by_antidiagonals {
                true => question.antidiagonals(&family, &ranges, control, each),
                false => question.table(&family, &ranges, control, each),
            }
        });
        job.map(Lines)
    }

    fn recurrence(&self, py: Python<'_>, sizes: String) -> PyResult<Recurrence> {
        run(py, &self.question, move |question, control| {
            question.recurrence(&Family::parse(&sizes)?, control).map(Arc::new)
        })
        .map(Recurrence)
    }

    fn growth(&self, py: Python<'_>, sizes: String) -> PyResult<String> {
        run(py, &self.question, move |question, control| {
            question.growth(&Family::parse(&sizes)?, control)
        })
    }
}

#[pyclass(frozen)]
pub(crate) struct Lines(Job<Line>);

#[pymethods]
impl Lines {
    fn next(&self, py: Python<'_>) -> PyResult<Option<Line>> {
        self.0.next(py)
    }
}

#[pyclass(frozen)]
pub(crate) struct Marginals(Arc<gridcount::Marginals>);

#[pymethods]
impl Marginals {
    fn parts(&self) -> Vec<(NamedCells, Fraction)> {
        self.0.parts.iter().map(|(part, count)| (named_cells(part), to_fraction(count))).collect()
    }

    fn total(&self) -> Fraction {
        to_fraction(&self.0.total)
    }

    fn picture(&self, py: Python<'_>) -> PyResult<Picture> {
        run(py, &self.0, |marginals, _| gridcount::Picture::of_marginals(marginals))
            .map(Picture::from)
    }
}

#[pyclass(frozen)]
pub(crate) struct Solutions(Job<gridcount::Solution>);

#[pymethods]
impl Solutions {
    fn next(&self, py: Python<'_>) -> PyResult<Option<Solution>> {
        Ok(self.0.next(py)?.map(Solution))
    }
}

#[pyclass(frozen, eq, hash)]
#[derive(Hash, PartialEq)]
pub(crate) struct Solution(gridcount::Solution);

#[pymethods]
impl Solution {
    fn grid(&self) -> String {
        self.0.to_string()
    }

    fn size(&self) -> [u64; 3] {
        self.0.size()
    }

    fn pieces(&self) -> Vec<NamedCells> {
        self.0.pieces().iter().map(named_cells).collect()
    }

    fn pack(&self) -> String {
        self.0.pack()
    }

    #[staticmethod]
    fn unpack(board: &Board, packed: &str) -> PyResult<Self> {
        gridcount::Solution::unpack(board.0.clone(), packed).map(Self).map_err(exception)
    }

    #[staticmethod]
    fn picture(py: Python<'_>, solutions: Vec<PyRef<'_, Self>>) -> PyResult<Picture> {
        let solutions =
            Arc::new(Vec::from_iter(solutions.iter().map(|solution| solution.0.clone())));
        run(py, &solutions, |solutions, _| gridcount::Picture::of_tilings(solutions))
            .map(Picture::from)
    }
}

fn named_cells(part: &Part) -> NamedCells {
    (part.name().into(), part.cells().collect())
}
