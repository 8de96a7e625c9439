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
    fn drawn(py: Python<'_>, text: &str, cell: Option<&str>, is_solid: bool) -> PyResult<Self> {
        let read =
            if is_solid { gridcount::Board::from_layers } else { gridcount::Board::from_drawing };
        py.detach(|| read(text, cell)).map(Self).map_err(exception)
    }
}
