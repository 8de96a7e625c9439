//! Boards.

use pyo3::prelude::*;

use crate::values::exception;

#[pyclass(frozen)]
pub(crate) struct Board(pub(crate) gridcount::Board);

#[pymethods]
impl Board {
    #[staticmethod]
    fn parse(size: &str) -> PyResult<Self> {
        gridcount::Board::parse(size).map(Self).map_err(exception)
    }

    #[staticmethod]
    fn is_family(sizes: &str) -> bool {
        gridcount::Family::parse(sizes).is_ok()
    }

    #[staticmethod]
    fn example(sizes: &str) -> PyResult<Self> {
        gridcount::Family::parse(sizes)
            .and_then(|family| family.example())
            .map(Self)
            .map_err(exception)
    }

    #[staticmethod]
    fn drawn(py: Python<'_>, text: &str, cell: Option<&str>, is_solid: bool) -> PyResult<Self> {
        let read =
            if is_solid { gridcount::Board::from_layers } else { gridcount::Board::from_drawing };
        py.detach(|| read(text, cell)).map(Self).map_err(exception)
    }

    #[staticmethod]
    fn listed(cells: Vec<Vec<i64>>) -> PyResult<Self> {
        gridcount::Board::from_cells(cells).map(Self).map_err(exception)
    }

    fn wrapped(&self, rows: bool, columns: bool) -> Self {
        let board = if rows { self.0.clone().wrap_rows() } else { self.0.clone() };
        Self(if columns { board.wrap_columns() } else { board })
    }
}
