//! Following a solve from outside, and stopping it.

use std::sync::Arc;

use crate::puzzle::Step;
use crate::search::{Cancel, Cost};

/// News from a running solve.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Progress {
    /// No solution costs less than this.
    Bound(Cost),
    /// A solution of this cost is known.
    Best(Cost),
    /// The search has expanded this many states.
    Expanded(u64),
    /// How far the exact search is with ruling out the solutions at the present bound. Both numbers are estimates.
    #[non_exhaustive]
    Iteration {
        /// The fraction done.
        done: f64,
        /// The time that the rest will take.
        seconds_left: f64,
    },
    /// Tables are being built, and this fraction of the work is done.
    Building(f64),
    /// Something that the user should read, such as that a damaged table was rebuilt.
    Notice(String),
}

/// A listener and a stop switch for a solve. The default ignores the news and never stops.
#[derive(Clone, Default)]
pub struct Watch {
    pub(crate) cancel: Cancel,
    listener: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
    path_listener: Option<Arc<PathListener>>,
}

type PathListener = dyn Fn(Cost, &[Step]) + Send + Sync;

impl Watch {
    /// Stops the solve when `switch` is raised; it then returns what is known.
    #[must_use]
    pub fn cancel(mut self, switch: Cancel) -> Self {
        self.cancel = switch;
        self
    }

    /// Calls `listener` with the news, from any of the solver's threads.
    #[must_use]
    pub fn listen(mut self, listener: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.listener = Some(Arc::new(listener));
        self
    }

    /// Calls `listener` with each path that is the best so far.
    pub(crate) fn listen_for_paths(self, listener: impl Fn(Cost, &[Step]) + Send + Sync + 'static) -> Self {
        Self { path_listener: Some(Arc::new(listener)), ..self }
    }

    pub(super) fn report_path(&self, cost: Cost, steps: &[Step]) {
        self.path_listener.iter().for_each(|listener| listener(cost, steps));
        self.report(Progress::Best(cost));
    }

    pub(crate) fn report(&self, news: Progress) {
        if let Some(listener) = &self.listener {
            listener(news);
        }
    }
}
