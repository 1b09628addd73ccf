//! One of the searches that are compared.

use std::fmt;
use std::str::FromStr;

use crate::heuristic::Heuristic;
use crate::options::{Algorithm, Options};
use crate::search::NameError;

/// One search to compare: `ALGORITHM[:HEURISTIC]`, or `auto` for what the solver does unasked.
#[derive(Clone, Debug, PartialEq)]
pub struct Contender(Option<(Algorithm, Option<Heuristic>)>);

impl Contender {
    /// A textbook search. Without a heuristic of its own, it takes the one in the comparison's options.
    pub fn new(algorithm: Algorithm, heuristic: Option<Heuristic>) -> Self {
        Self(Some((algorithm, heuristic)))
    }

    pub(super) fn options(&self, shared: &Options) -> Options {
        let Some((algorithm, own)) = self.0.clone() else { return shared.tuned() };
        let heuristic = own.or_else(|| shared.heuristic.clone());
        Options { algorithm: Some(algorithm), heuristic, ..shared.clone() }
    }
}

impl FromStr for Contender {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        Ok(match text.split_once(':') {
            Some((algorithm, heuristic)) => Self::new(algorithm.parse()?, Some(heuristic.parse()?)),
            None if text.trim().eq_ignore_ascii_case("auto") => Self(None),
            None => Self::new(text.parse()?, None),
        })
    }
}

impl fmt::Display for Contender {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Some((algorithm, Some(heuristic))) => f.pad(&format!("{algorithm}:{heuristic}")),
            Some((algorithm, None)) => algorithm.fmt(f),
            None => f.pad("auto"),
        }
    }
}
