//! The native part of the Python package. Options come in as text and results go out as JSON, so the names,
//! messages and fields are the command line's own.

mod answers;
mod board;
mod functions;
mod problem;
mod proof;
mod request;
mod run;

use pyo3::prelude::*;

pyo3::create_exception!(
    slidewise,
    LimitError,
    pyo3::exceptions::PyRuntimeError,
    "A limit came before the answer."
);

fn value_error(error: impl ToString) -> PyErr {
    pyo3::exceptions::PyValueError::new_err(error.to_string())
}

#[pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::{
        LimitError,
        answers::{apply, mark, shorten},
        board::{Board, Node},
        problem::Problem,
        proof::{cancel, exchange_proof, take_turn, time_limit},
        request::Request,
    };

    #[pymodule_init]
    fn constants(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
        module.add("OPTIONS", slidewise::Settings::NAMES)?;
        module.add("OPTION_TYPES", slidewise::Settings::python_types())
    }

    /// Runs the command line and returns its exit code.
    #[pyfunction]
    fn main(py: Python<'_>, arguments: Vec<std::ffi::OsString>) -> u8 {
        py.detach(|| slidewise::cli::main(arguments))
    }
}
