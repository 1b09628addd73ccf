//! The commands that take somebody's moves or programs: `apply`, `shorten` and `mark`.

use std::path::PathBuf;

use pyo3::prelude::*;
use slidewise::explain::{Assignment, MarkSheet};

use crate::board::Board;
use crate::problem::Problem;
use crate::request::Request;
use crate::run::SOLVER;
use crate::value_error;

#[pyfunction]
pub fn apply(
    py: Python<'_>,
    request: &Request,
    problem: &Problem,
    moves: &str,
    reverse: bool,
) -> PyResult<Board> {
    let (puzzle, notation) = (problem.puzzle()?, request.settings.notation);
    let board =
        py.detach(|| if reverse { notation.undo(puzzle, moves) } else { notation.apply(puzzle, moves) });
    board.map(Board).map_err(value_error)
}

/// The result as JSON, the stretches as JSON, and the cost of the solution given.
#[pyfunction]
pub fn shorten(
    py: Python<'_>,
    request: &Request,
    problem: &Problem,
    solution: &str,
) -> PyResult<(String, String, u32)> {
    let (puzzle, settings) = (problem.puzzle()?, &request.settings);
    let short = request
        .failure
        .run(py, |watch| SOLVER.shorten(puzzle, solution, settings.notation, &settings.options, watch))?;
    let mut short = short.map_err(value_error)?;
    short.outcome.id.clone_from(&problem.0.id);
    Ok((
        request.result(&short.outcome)?,
        serde_json::to_string(&short.replaced).map_err(value_error)?,
        short.given_cost,
    ))
}

/// The marks as JSON, text and CSV.
#[pyfunction]
pub fn mark(
    py: Python<'_>,
    request: &Request,
    problems: Vec<Py<Problem>>,
    folders: Vec<PathBuf>,
    command: &str,
    options: Vec<(String, String)>,
) -> PyResult<[String; 3]> {
    let mut assignment = Assignment::new(command);
    for (name, value) in options {
        assignment.set(&name, &value).map_err(value_error)?;
    }
    let boards =
        problems.iter().map(Py::get).map(|problem| Ok((problem.0.id.clone(), problem.puzzle()?.clone())));
    let (boards, mut marks) = (boards.collect::<PyResult<Vec<_>>>()?, Vec::new());
    let done = request.failure.run(py, |watch| {
        SOLVER.mark(&boards, &folders, &assignment, &request.settings, watch, |mark| marks.push(mark))
    })?;
    done.map_err(value_error)?;
    let sheet = MarkSheet(&marks);
    Ok([serde_json::to_string(&marks).map_err(value_error)?, sheet.to_string(), sheet.to_csv()])
}
