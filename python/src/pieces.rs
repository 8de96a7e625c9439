//! Lists of pieces.

use gridcount::Orientation;
use pyo3::prelude::*;

use crate::values::{InputError, exception};

/// The text of a tiles file, or one piece's label and cells.
#[derive(FromPyObject)]
enum Drawn {
    Text(String),
    Cells(String, Vec<Vec<i64>>),
}

#[pyclass(frozen)]
pub(crate) struct Pieces(pub(crate) gridcount::Pieces);

#[pymethods]
impl Pieces {
    #[new]
    fn new(
        names: Option<&str>,
        drawn: Vec<Drawn>,
        orient: &str,
        each_once: bool,
    ) -> PyResult<Self> {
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
        let mut pieces = named.unwrap_or_default().orientation(orientation);
        for drawn in drawn {
            let more = match drawn {
                Drawn::Text(text) => gridcount::Pieces::from_drawings(&text),
                Drawn::Cells(label, cells) => gridcount::Pieces::from_cells(&label, cells),
            };
            pieces = pieces.and(more.map_err(exception)?);
        }
        Ok(Self(if each_once { pieces.each_once() } else { pieces }))
    }
}
