//! Fillings and their rules.

use gridcount::Family;
use gridcount::filling;
use pyo3::prelude::*;

use crate::board::Board;
use crate::errors::exception;
use crate::pieces::orientation;
use crate::question::Question;

#[pyclass(frozen)]
pub(crate) struct Rule(filling::Rule);

#[pymethods]
impl Rule {
    #[staticmethod]
    fn named(name: &str) -> PyResult<Self> {
        filling::Rule::named(name).map(Self).map_err(exception)
    }

    #[staticmethod]
    fn forbid(pattern: &str, orient: &str) -> PyResult<Self> {
        filling::Rule::forbid(pattern, orientation(orient)?).map(Self).map_err(exception)
    }

    /// It allows everything, until it has tables.
    #[staticmethod]
    fn neighbours(offsets: Vec<Vec<i64>>) -> PyResult<Self> {
        filling::Rule::neighbours(offsets, |_, _| true).map(Self).map_err(exception)
    }

    /// It allows everything, until it has tables.
    #[staticmethod]
    fn block(rows: usize, columns: usize) -> PyResult<Self> {
        filling::Rule::block(rows, columns, |_| true).map(Self).map_err(exception)
    }

    fn with_tables(&self, tables: Vec<(Vec<bool>, Vec<u8>)>) -> Self {
        let truths = |table: Vec<u8>| table.into_iter().map(|holds| holds != 0).collect();
        Self(
            self.0
                .with_tables(tables.into_iter().map(|(key, table)| (key, truths(table))).collect()),
        )
    }
}

#[pyclass(frozen)]
pub(crate) struct Fillings(filling::Fillings);

#[pymethods]
impl Fillings {
    #[new]
    fn new(
        board: &Board,
        values: usize,
        rules: Vec<PyRef<'_, Rule>>,
        exceptions: u64,
        up_to_renaming: bool,
    ) -> Self {
        let plain = filling::Fillings::new(board.0.clone()).values(values).exceptions(exceptions);
        let fillings = rules.iter().fold(plain, |fillings, rule| fillings.rule(rule.0.clone()));
        Self(if up_to_renaming { fillings.up_to_renaming() } else { fillings })
    }

    fn presences(&self, py: Python<'_>, sizes: Option<&str>) -> PyResult<Vec<Vec<bool>>> {
        py.detach(|| self.0.presences(sizes.map(Family::parse).transpose()?.as_ref()))
            .map_err(exception)
    }

    fn ask(&self) -> Question {
        Question::of(&self.0)
    }
}
