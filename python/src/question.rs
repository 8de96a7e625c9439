//! A statement that has been read, and its answers as Python's values.

use std::path::PathBuf;
use std::sync::Arc;

use gridcount::{Answer, Estimate, Family, Number, Part, Statement};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::errors::exception;
use crate::job::{Job, build, run};
use crate::recurrence::Recurrence;
use crate::values::{Picture, Value, to_value};

/// A name and its cells.
type NamedCells = (String, Vec<[usize; 3]>);

#[pyfunction]
pub(crate) fn is_family(sizes: &str) -> bool {
    Family::parse(sizes).is_ok()
}

#[pyfunction]
pub(crate) fn presences(py: Python<'_>, statement: String) -> PyResult<Vec<Vec<bool>>> {
    Job::single(py, move |control| Statement::from_json(&statement)?.presences(control))?.result(py)
}

#[pyclass(frozen)]
pub(crate) struct Question(Arc<gridcount::Question>);

#[pymethods]
impl Question {
    #[new]
    fn new(py: Python<'_>, statement: String) -> PyResult<Self> {
        build(py, move |control| Statement::from_json(&statement)?.read(control)).map(Self)
    }

    /// Ctrl-C waits for work that has a checkpoint to save.
    fn answer(
        &self,
        py: Python<'_>,
        json: [String; 2],
        paths: [Option<PathBuf>; 2],
    ) -> PyResult<Answers> {
        let (question, has_checkpoint) = (Arc::clone(&self.0), paths[0].is_some());
        let job = Job::start(py, move |control, give| {
            let (question, ask) = (question.with_json(&json[0], paths, control)?, &json[1]);
            question.answer_json(ask, control, &mut |answer| give(answer))
        })?;
        Ok(Answers(if has_checkpoint { job.ending_in_own_time() } else { job }))
    }

    fn most_bits(&self, py: Python<'_>, settings: String) -> PyResult<u64> {
        run(py, &self.0, move |one, control| {
            one.with_json(&settings, [None, None], control)?.most_bits(control)
        })
    }

    fn widths(&self, py: Python<'_>, settings: String) -> PyResult<Option<(usize, u64)>> {
        run(py, &self.0, move |one, control| {
            one.with_json(&settings, [None, None], control)?.widths(control)
        })
    }

    fn width(
        &self,
        py: Python<'_>,
        settings: String,
        index: usize,
    ) -> PyResult<Vec<(Vec<i64>, Value)>> {
        let rows = run(py, &self.0, move |one, control| {
            one.with_json(&settings, [None, None], control)?.width(index, control)
        })?;
        Ok(rows.into_iter().map(|(key, count)| (key, to_value(&count))).collect())
    }

    fn name(&self, py: Python<'_>) -> PyResult<String> {
        run(py, &self.0, |question, control| question.name(control))
    }

    fn imported_name(&self, py: Python<'_>, settings: String) -> PyResult<Option<String>> {
        run(py, &self.0, move |one, control| {
            one.with_json(&settings, [None, None], control)?.imported_name(control)
        })
    }

    fn group(&self, py: Python<'_>) -> PyResult<(u64, u64, u64)> {
        let group = run(py, &self.0, |question, control| question.group(control))?;
        Ok((group.order, group.shifts, group.reflections))
    }

    fn strip(&self, py: Python<'_>, step: Option<u64>) -> PyResult<Self> {
        run(py, &self.0, move |one, control| Ok(Arc::new(one.strip(step, control)?.0))).map(Self)
    }

    fn option(&self, name: &str) -> Option<&str> {
        self.0.option(name)
    }

    fn items(&self, py: Python<'_>, kind: String) -> PyResult<Vec<NamedCells>> {
        run(py, &self.0, move |one, control| {
            Ok(one.items(&kind, control)?.iter().map(named_cells).collect())
        })
    }

    fn wraps(&self) -> [bool; 3] {
        self.0.wraps()
    }

    fn axes(&self) -> usize {
        self.0.board().axes()
    }

    fn vertex_names(&self) -> Vec<&str> {
        (0..).map_while(|vertex| self.0.board().vertex_name(vertex)).collect()
    }

    fn blank(&self) -> Solution {
        Solution(gridcount::Solution::blank(self.0.board().clone()))
    }

    fn unpack(&self, packed: &str) -> PyResult<Solution> {
        gridcount::Solution::unpack(self.0.board().clone(), packed).map(Solution).map_err(exception)
    }
}

#[pyclass(frozen)]
pub(crate) struct Answers(Job<Answer>);

#[pymethods]
impl Answers {
    fn next(&self, py: Python<'_>) -> PyResult<Option<Py<PyAny>>> {
        let value = |answer| match answer {
            Answer::Count(line) => {
                let key = line
                    .optimum
                    .map(|one| one.1)
                    .into_iter()
                    .chain(line.by.iter().map(|one| one.1));
                let variables = line.variables.iter().map(|one| i128::from(one.1));
                (Vec::from_iter(variables.chain(key.map(i128::from))), to_value(&line.count))
                    .into_py_any(py)
            }
            Answer::Solution(solution) => Solution(solution).into_py_any(py),
            Answer::Marginals(marginals) => Marginals(Arc::new(marginals)).into_py_any(py),
            Answer::Estimate(Estimate { method, states, bytes, seconds, width, guess, .. }) => {
                let guess = guess.map(|guess| (guess.basis, guess.bytes, guess.seconds));
                (method.to_string(), states, bytes, seconds, width, guess).into_py_any(py)
            }
            Answer::Recurrence(derived) => Derived(Arc::new(derived)).into_py_any(py),
            Answer::Growth(growth) => growth.into_py_any(py),
        };
        self.0.next(py)?.map(value).transpose()
    }
}

#[pyclass(frozen)]
pub(crate) struct Derived(Arc<gridcount::Derived>);

#[pymethods]
impl Derived {
    fn recurrence(&self) -> Recurrence {
        Recurrence(Arc::new(self.0.recurrence.clone()))
    }

    fn growth(&self, py: Python<'_>) -> PyResult<Option<(String, String)>> {
        let growth = run(py, &self.0, |derived, control| derived.growth(control))?;
        Ok(growth.map(|growth| (growth.per_row, growth.per_cell)))
    }
}

#[pyclass(frozen)]
pub(crate) struct Marginals(Arc<gridcount::Marginals>);

#[pymethods]
impl Marginals {
    /// Each with its count and its probability.
    fn parts(&self) -> Vec<(NamedCells, Value, Option<f64>)> {
        let row = |(part, count): &(Part, Number)| {
            (named_cells(part), to_value(count), count.share_of(&self.0.total))
        };
        self.0.parts.iter().map(row).collect()
    }

    fn picture(&self, py: Python<'_>) -> PyResult<Picture> {
        run(py, &self.0, |marginals, _| gridcount::Picture::of_marginals(marginals))
            .map(Picture::from)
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
