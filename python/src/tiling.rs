//! Tilings and strips.

use std::sync::Arc;

use pyo3::prelude::*;

use crate::board::{Board, parse_lattice};
use crate::job::{Job, run};
use crate::pieces::Pieces;
use crate::question::Question;
use crate::recurrence::Recurrence;
use crate::values::Natural;

#[derive(FromPyObject)]
struct Conditions {
    up_to_symmetry: bool,
    up_to_rotation: bool,
    pack: bool,
    maximal: bool,
    tatami: bool,
    fault_free: bool,
}

#[pyclass(frozen)]
pub(crate) struct Tilings(Arc<gridcount::Tilings>);

#[pymethods]
impl Tilings {
    #[new]
    fn new(board: &Board, pieces: &Pieces, conditions: Conditions) -> Self {
        use gridcount::Tilings;
        let mut tilings = Tilings::new(board.0.clone(), pieces.0.clone());
        for (is_on, refine) in [
            (conditions.up_to_symmetry, Tilings::up_to_symmetry as fn(_) -> _),
            (conditions.up_to_rotation, Tilings::up_to_rotation),
            (conditions.pack, Tilings::pack),
            (conditions.maximal, Tilings::maximal),
            (conditions.tatami, Tilings::tatami),
            (conditions.fault_free, Tilings::fault_free),
        ] {
            if is_on {
                tilings = refine(tilings);
            }
        }
        Self(Arc::new(tilings))
    }

    fn placed(&self, py: Python<'_>, drawing: String, file: Option<String>) -> PyResult<Self> {
        let place = move |tilings: &gridcount::Tilings, _: &_| {
            tilings
                .clone()
                .placed(&drawing)
                .map_err(|error| file.iter().fold(error, gridcount::Error::in_file))
        };
        run(py, &self.0, place).map(Arc::new).map(Self)
    }

    fn ask(&self) -> Question {
        Question::of(&*self.0)
    }

    fn group(&self, py: Python<'_>) -> PyResult<(u64, u64, u64)> {
        let group = run(py, &self.0, |tilings, control| tilings.group(control))?;
        Ok((group.order, group.shifts, group.reflections))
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
        lattice: Option<&str>,
    ) -> PyResult<Self> {
        let mut strip = match layers {
            Some(layers) => gridcount::Strip::tower(columns, layers, pieces.0.clone()),
            None => gridcount::Strip::new(columns, pieces.0.clone()),
        };
        if let Some(rows) = step {
            strip = strip.with_step(rows);
        }
        if let Some(lattice) = parse_lattice(lattice)? {
            strip = strip.lattice(lattice);
        }
        Ok(Self(Arc::new(if wraps_columns { strip.wrap_columns() } else { strip })))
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
