//! Tilings and strips.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;

use crate::board::Board;
use crate::job::{Job, run};
use crate::pieces::Pieces;
use crate::recurrence::Recurrence;
use crate::values::{Natural, Picture};

#[pyclass(frozen)]
pub(crate) struct Tilings(Arc<gridcount::Tilings>);

#[pymethods]
impl Tilings {
    #[new]
    fn new(board: &Board, pieces: &Pieces, up_to_symmetry: bool) -> Self {
        let tilings = gridcount::Tilings::new(board.0.clone(), pieces.0.clone());
        Self(Arc::new(if up_to_symmetry { tilings.up_to_symmetry() } else { tilings }))
    }

    fn count(
        &self,
        py: Python<'_>,
        modulus: Option<u64>,
        checkpoint: Option<PathBuf>,
    ) -> PyResult<Natural> {
        self.run_saving(py, checkpoint, move |tilings, control| match modulus {
            Some(modulus) => tilings.count_modulo(modulus, control).map(Into::into),
            None => tilings.count(control),
        })
        .map(Natural)
    }

    fn count_by_piece(
        &self,
        py: Python<'_>,
        name: String,
        modulus: Option<u64>,
        checkpoint: Option<PathBuf>,
    ) -> PyResult<Vec<(u64, Natural)>> {
        let counts = self.run_saving(py, checkpoint, move |tilings, control| {
            tilings.count_by_piece(&name, modulus, control)
        })?;
        Ok(counts.into_iter().map(|(copies, count)| (copies, Natural(count))).collect())
    }

    fn most_bits(&self, py: Python<'_>) -> PyResult<u64> {
        run(py, &self.0, |tilings, _| tilings.most_bits())
    }

    fn group(&self, py: Python<'_>) -> PyResult<(u64, u64, u64)> {
        let group = run(py, &self.0, |tilings, control| tilings.group(control))?;
        Ok((group.order, group.shifts, group.reflections))
    }

    fn list(&self, py: Python<'_>) -> PyResult<TilingStream> {
        let tilings = Arc::clone(&self.0);
        Job::start(py, move |control, give| tilings.list(control, give)).map(TilingStream)
    }

    fn sample(&self, py: Python<'_>, how_many: u64, seed: u64) -> PyResult<TilingStream> {
        let tilings = Arc::clone(&self.0);
        Job::start(py, move |control, give| tilings.sample(how_many, seed, control, give))
            .map(TilingStream)
    }
}

impl Tilings {
    fn run_saving<T: Send + 'static>(
        &self,
        py: Python<'_>,
        checkpoint: Option<PathBuf>,
        work: impl FnOnce(&gridcount::Tilings, &gridcount::Control) -> Result<T, gridcount::Error>
        + Send
        + 'static,
    ) -> PyResult<T> {
        let Some(path) = checkpoint else { return run(py, &self.0, work) };
        let tilings = gridcount::Tilings::clone(&self.0).checkpoint(path);
        Job::single(py, move |control| work(&tilings, control))?.ending_in_own_time().result(py)
    }
}

#[pyclass(frozen)]
pub(crate) struct TilingStream(Job<gridcount::Tiling>);

#[pymethods]
impl TilingStream {
    fn next(&self, py: Python<'_>) -> PyResult<Option<Tiling>> {
        Ok(self.0.next(py)?.map(Tiling))
    }
}

#[pyclass(frozen, eq, hash)]
#[derive(Hash, PartialEq)]
pub(crate) struct Tiling(gridcount::Tiling);

#[pymethods]
impl Tiling {
    fn grid(&self) -> String {
        self.0.to_string()
    }

    fn pieces(&self) -> Vec<(&str, Vec<[usize; 3]>)> {
        self.0.pieces().iter().map(|piece| (piece.name(), piece.cells().collect())).collect()
    }

    #[staticmethod]
    fn picture(py: Python<'_>, tilings: Vec<PyRef<'_, Self>>) -> PyResult<Picture> {
        let tilings = Arc::new(tilings.iter().map(|tiling| tiling.0.clone()).collect::<Vec<_>>());
        run(py, &tilings, |tilings, _| gridcount::Picture::of_tilings(tilings)).map(Picture::from)
    }
}

#[pyclass(frozen)]
pub(crate) struct Strip(Arc<gridcount::Strip>);

#[pymethods]
impl Strip {
    #[new]
    fn new(
        columns: u64,
        layers: Option<u64>,
        pieces: &Pieces,
        wraps_columns: bool,
        step: Option<u64>,
    ) -> Self {
        let mut strip = match layers {
            Some(layers) => gridcount::Strip::tower(columns, layers, pieces.0.clone()),
            None => gridcount::Strip::new(columns, pieces.0.clone()),
        };
        if let Some(rows) = step {
            strip = strip.with_step(rows);
        }
        Self(Arc::new(if wraps_columns { strip.wrap_columns() } else { strip }))
    }

    fn recurrence(&self, py: Python<'_>) -> PyResult<Recurrence> {
        run(py, &self.0, |strip, control| strip.recurrence(control).map(Arc::new)).map(Recurrence)
    }

    fn growth(&self, py: Python<'_>) -> PyResult<(String, String)> {
        let (_, growth) = run(py, &self.0, |strip, control| strip.recurrence_and_growth(control))?;
        Ok((growth.per_row, growth.per_cell))
    }

    fn terms(&self, py: Python<'_>, how_many: u64, modulus: Option<u64>) -> PyResult<Vec<Natural>> {
        let strip = Arc::clone(&self.0);
        let job = Job::start(py, move |control, give| {
            strip.terms(how_many, modulus, control, |term| give(Natural(term))).map(|_step| ())
        })?;
        std::iter::from_fn(|| job.next(py).transpose()).collect()
    }
}
