//! Running a search without the GIL, while Ctrl-C and callbacks' exceptions still come through.

use std::ffi::CString;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::Duration;

use pyo3::exceptions::PyRuntimeWarning;
use pyo3::prelude::*;
use slidewise::search::Cancel;
use slidewise::{CallbackError, Progress, Solver, Watch};

/// One solver for the process, so that tables stay loaded between calls.
pub static SOLVER: LazyLock<Solver> = LazyLock::new(Solver::new);

const SIGNAL_CHECK: Duration = Duration::from_millis(50);
/// As much as a main thread has, since Python callbacks run on it.
const STACK: usize = 8 << 20;

/// The first exception of one call into the solver, which also stops that call.
#[derive(Clone, Default)]
pub struct Failure {
    exception: Arc<Mutex<Option<PyErr>>>,
    pub cancel: Cancel,
}

impl Failure {
    fn raise(&self, exception: PyErr) {
        self.exception.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(exception);
        self.cancel.cancel();
    }

    /// Calls `function` for a number, keeping any exception to raise when the search has stopped.
    pub fn call<T: for<'py> IntoPyObject<'py>>(
        &self,
        function: &Py<PyAny>,
        argument: T,
    ) -> Result<f64, CallbackError> {
        Python::attach(|py| function.bind(py).call1((argument,))?.extract::<f64>()).map_err(|exception| {
            self.raise(exception);
            "the function raised an exception".into()
        })
    }

    /// Runs `work` on a thread of its own, because only the calling thread can notice Ctrl-C.
    pub fn run<T: Send>(&self, py: Python<'_>, work: impl FnOnce(&Watch) -> T + Send) -> PyResult<T> {
        let (notices, noticed) = mpsc::channel();
        let watch = Watch::default().cancel(self.cancel.clone()).listen(move |news| {
            if let Progress::Notice(notice) = news {
                let _unheard_once_the_call_is_over = notices.send(notice);
            }
        });
        let result = py.detach(|| {
            std::thread::scope(|scope| {
                let (running, ended) = mpsc::channel::<()>();
                let worker =
                    std::thread::Builder::new().stack_size(STACK).spawn_scoped(scope, move || {
                        let _running = running;
                        let result = work(&watch);
                        // The user may edit their heuristic program before the next call.
                        SOLVER.end_programs();
                        result
                    })?;
                while ended.recv_timeout(SIGNAL_CHECK) == Err(RecvTimeoutError::Timeout) {
                    // An interpreter that is shutting down has no more use for the answer.
                    match Python::try_attach(|py| py.check_signals()) {
                        Some(Ok(())) => {}
                        Some(Err(interrupt)) => self.raise(interrupt),
                        None => self.cancel.cancel(),
                    }
                }
                PyResult::Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            })
        })?;
        if let Some(exception) = self.exception.lock().unwrap_or_else(PoisonError::into_inner).take() {
            return Err(exception);
        }
        for notice in noticed.try_iter() {
            PyErr::warn(py, &py.get_type::<PyRuntimeWarning>(), &CString::new(notice)?, 2)?;
        }
        Ok(result)
    }
}
