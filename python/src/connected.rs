//! Paths, cycles, regions and trees.

use gridcount::connected::{Cycles, Paths, Regions, Trees};
use pyo3::prelude::*;

use crate::board::Board;
use crate::errors::exception;
use crate::question::Question;

#[pyfunction]
pub(crate) fn paths(
    board: &Board,
    start: Option<&str>,
    end: Option<&str>,
    is_hamiltonian: bool,
) -> PyResult<Question> {
    let mut paths = Paths::new(board.0.clone());
    if let Some(start) = start {
        paths = paths.from(start.parse().map_err(exception)?);
    }
    if let Some(end) = end {
        paths = paths.to(end.parse().map_err(exception)?);
    }
    Ok(Question::of(&if is_hamiltonian { paths.hamiltonian() } else { paths }))
}

#[pyfunction]
pub(crate) fn cycles(board: &Board, is_hamiltonian: bool, is_several: bool) -> Question {
    let cycles = Cycles::new(board.0.clone());
    let cycles = if is_several { cycles.several() } else { cycles };
    Question::of(&if is_hamiltonian { cycles.hamiltonian() } else { cycles })
}

#[pyfunction]
pub(crate) fn regions(board: &Board, parts: Option<u64>, is_any: bool, is_equal: bool) -> Question {
    let regions = Regions::new(board.0.clone());
    Question::of(&match parts {
        Some(parts) if is_equal => regions.equal_parts(parts),
        Some(parts) => regions.parts(parts),
        None if is_any => regions.any_parts(),
        None => regions,
    })
}

#[pyfunction]
pub(crate) fn trees(board: &Board, is_forest: bool) -> Question {
    let trees = Trees::new(board.0.clone());
    Question::of(&if is_forest { trees.forests() } else { trees })
}
