//! What a cluster needs to share out one proof. Proofs travel as JSON.

use std::path::PathBuf;
use std::time::Duration;

use pyo3::prelude::*;
use slidewise::Solver;

use crate::problem::Problem;
use crate::request::Request;
use crate::run::SOLVER;
use crate::value_error;

/// Works on `proof` for about `seconds`. Returns it as it is then, the result, and whether only time ended the turn.
#[pyfunction]
pub fn take_turn(
    py: Python<'_>,
    request: &Request,
    problem: &Problem,
    proof: &str,
    is_piece: bool,
    seconds: f64,
) -> PyResult<(String, String, bool)> {
    let (puzzle, turn) = (problem.puzzle()?, (proof, is_piece, Duration::from_secs_f64(seconds)));
    let taken =
        request.failure.run(py, |watch| SOLVER.take_turn(puzzle, &request.settings.options, watch, turn))?;
    let (proof, outcome, is_paused) = taken.map_err(value_error)?;
    Ok((proof, request.result(&outcome)?, is_paused))
}

/// The proof in `checkpoint`, once it has been replaced by `newer`; without a file, an empty one.
#[pyfunction]
pub fn exchange_proof(
    request: &Request,
    problem: &Problem,
    checkpoint: Option<PathBuf>,
    newer: Option<&str>,
) -> PyResult<String> {
    Solver::exchange_proof(problem.puzzle()?, &request.settings.options, checkpoint.as_deref(), newer)
        .map_err(value_error)
}

/// Stops the call that runs under `request`, which then returns what it has.
#[pyfunction]
pub fn cancel(request: &Request) {
    request.failure.cancel.cancel();
}

/// In seconds.
#[pyfunction]
pub fn time_limit(request: &Request) -> f64 {
    request.settings.options.time_limit.map_or(f64::INFINITY, |time| time.as_secs_f64())
}
