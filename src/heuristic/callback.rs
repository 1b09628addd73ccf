//! A function that the library's user supplies.

use std::fmt;
use std::sync::Arc;

/// Why a custom heuristic or priority gave no number.
pub type CallbackError = Box<dyn std::error::Error + Send + Sync>;

type Closure<T> = dyn Fn(&T) -> Result<f64, CallbackError> + Send + Sync;

/// A named function from `T` to a number. Two are equal when they are the same function.
#[derive(Clone)]
pub(crate) struct Callback<T> {
    name: String,
    function: Arc<Closure<T>>,
}

impl<T> Callback<T> {
    pub(crate) fn new(
        name: String,
        function: impl Fn(&T) -> Result<f64, CallbackError> + Send + Sync + 'static,
    ) -> Self {
        Self { name, function: Arc::new(function) }
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn call(&self, argument: &T) -> Result<f64, CallbackError> {
        (self.function)(argument)
    }
}

impl<T> fmt::Debug for Callback<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Callback").field(&self.name).finish()
    }
}

impl<T> PartialEq for Callback<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.function, &other.function)
    }
}
