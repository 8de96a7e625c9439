//! Lists of pieces.

use gridcount::Orientation;
use pyo3::prelude::*;

use crate::values::{InputError, exception};

#[pyclass(frozen)]
pub(crate) struct Pieces(pub(crate) gridcount::Pieces);

#[pymethods]
impl Pieces {
    #[new]
    fn new(names: Option<&str>, drawings: Option<&str>, orient: &str) -> PyResult<Self> {
        let orientation = match orient {
            "free" => Orientation::Free,
            "one-sided" => Orientation::OneSided,
            "fixed" => Orientation::Fixed,
            _ => {
                let message = format!("orient is 'free', 'one-sided' or 'fixed', not {orient:?}");
                return Err(InputError::new_err(message));
            }
        };
        let named = names.map(gridcount::Pieces::parse).transpose().map_err(exception)?;
        let drawn =
            drawings.map(gridcount::Pieces::from_drawings).transpose().map_err(exception)?;
        Ok(Self(named.unwrap_or_default().and(drawn.unwrap_or_default()).orientation(orientation)))
    }
}
