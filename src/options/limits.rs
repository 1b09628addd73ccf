//! What the options leave a search: time, nodes, memory and threads.

use super::Options;
use crate::bounds::Watch;
use crate::platform::{core_count, machine_memory};
use crate::search::Limits;

/// More threads than this only cost memory.
const MOST_THREADS: usize = 1024;

impl Options {
    /// Whether a plain textbook search was asked for.
    pub(crate) fn is_textbook(&self) -> bool {
        let names_heuristic = self.heuristic.is_some() || self.heuristic_command.is_some();
        self.algorithm.is_some() || names_heuristic || self.names_search_rule()
    }

    /// Whether a rule for duplicates or a goal test was asked for.
    pub(crate) fn names_search_rule(&self) -> bool {
        self.duplicates.is_some() || self.goal_test.is_some()
    }

    /// These options without those that ask for a textbook search.
    pub(crate) fn tuned(&self) -> Self {
        let (algorithm, heuristic, heuristic_command, duplicates, goal_test) = Default::default();
        Self { algorithm, heuristic, heuristic_command, duplicates, goal_test, ..self.clone() }
    }

    /// The limits for one board, starting now.
    pub(crate) fn limits(&self, watch: &Watch) -> Limits {
        let limits = Limits::none().memory(self.working_memory()).cancel(watch.cancel.clone());
        let limits = Limits { nodes: self.max_nodes, ..limits };
        self.time_limit.into_iter().fold(limits, Limits::time)
    }

    pub(crate) fn thread_count(&self) -> usize {
        self.threads.unwrap_or_else(core_count).clamp(1, MOST_THREADS)
    }

    /// The bytes that searches and tables may hold: the limit, less what the program itself takes.
    pub(crate) fn working_memory(&self) -> u64 {
        const PROGRAM: u64 = 8 << 20;
        let whole = self.max_memory.unwrap_or_else(|| machine_memory() / 2);
        whole - PROGRAM.min(whole / 2)
    }
}
