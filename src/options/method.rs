//! Which kind of search the options ask for.

use super::Options;

impl Options {
    /// Whether a plain textbook search was asked for.
    pub(crate) fn is_textbook(&self) -> bool {
        let names_heuristic = self.heuristic.is_some() || self.heuristic_command.is_some();
        self.algorithm.is_some() || names_heuristic || self.names_search_rule()
    }

    pub(crate) fn wants_all(&self) -> bool {
        self.all || self.max_solutions.is_some()
    }

    /// How many of all solutions are listed.
    pub(crate) fn most_solutions(&self) -> usize {
        self.max_solutions.unwrap_or(1000)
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
}
