//! The user's own functions, as heuristics and priorities.

use pyo3::prelude::*;
use slidewise::explain::Contender;
use slidewise::{Algorithm, Heuristic};

use crate::board::{Board, Node};
use crate::run::Failure;
use crate::value_error;

/// A Python function, and what to call it in results.
pub type Named = (String, Py<PyAny>);

pub fn own_heuristic((name, function): Named, failure: &Failure) -> Heuristic {
    let failure = failure.clone();
    Heuristic::custom(name, move |board| failure.call(&function, Board(board.clone())))
}

pub fn own_priority((name, function): Named, failure: &Failure) -> Algorithm {
    let failure = failure.clone();
    Algorithm::best_first(name, move |node| failure.call(&function, Node::from(node)))
}

#[derive(FromPyObject)]
pub enum NameOrFunction {
    Name(String),
    Function(Named),
}

/// One search to compare: its text, or an algorithm or priority with a heuristic.
#[derive(FromPyObject)]
pub enum Search {
    Text(String),
    Parts(NameOrFunction, Option<NameOrFunction>),
}

impl Search {
    pub fn contender(self, failure: &Failure) -> PyResult<Contender> {
        let (algorithm, heuristic) = match self {
            Self::Text(text) => return text.parse().map_err(value_error),
            Self::Parts(algorithm, heuristic) => (algorithm, heuristic),
        };
        let algorithm = match algorithm {
            NameOrFunction::Name(name) => name.parse().map_err(value_error)?,
            NameOrFunction::Function(named) => own_priority(named, failure),
        };
        let heuristic = heuristic.map(|heuristic| match heuristic {
            NameOrFunction::Name(name) => name.parse().map_err(value_error),
            NameOrFunction::Function(named) => Ok(own_heuristic(named, failure)),
        });
        Ok(Contender::new(algorithm, heuristic.transpose()?))
    }
}
