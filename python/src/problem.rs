//! One board of an input, read but not yet solved.

use pyo3::prelude::*;
use slidewise::{Entry, Options, Puzzle};

use crate::run::SOLVER;
use crate::value_error;

#[pyclass(module = "slidewise._native", frozen)]
pub struct Problem(pub Entry);

impl Problem {
    pub fn puzzle(&self) -> PyResult<&Puzzle> {
        self.0.puzzle.as_ref().map_err(value_error)
    }
}

#[pymethods]
impl Problem {
    #[getter]
    fn id(&self) -> &str {
        &self.0.id
    }

    #[getter]
    fn error(&self) -> Option<String> {
        self.0.puzzle.as_ref().err().map(ToString::to_string)
    }

    #[getter]
    fn notices(&self) -> Vec<String> {
        self.0.notices.clone()
    }

    #[getter]
    fn solution(&self) -> Option<&str> {
        self.0.column("solution")
    }

    /// The board and its goal as a text that reads back as this problem.
    fn text(&self) -> PyResult<String> {
        let puzzle = self.puzzle()?;
        let goal = puzzle.goal().map(ToString::to_string).or(puzzle.partial_goal().map(ToString::to_string));
        Ok(serde_json::json!({ "board": puzzle.start(), "goal": goal }).to_string())
    }

    /// How hard the board looks: its cells, then a quick estimate of its distance.
    fn hardness(&self) -> PyResult<(usize, f64)> {
        let puzzle = self.puzzle()?;
        let estimates = SOLVER.estimates(puzzle, &Options::default(), std::slice::from_ref(puzzle.start()));
        Ok((puzzle.shape().cells(), estimates.map_err(value_error)?[0]))
    }
}
