//! The textbook algorithms, by name.

use std::fmt;
use std::str::FromStr;

use crate::heuristic::{Callback, CallbackError};
use crate::puzzle::Board;
use crate::search::{Cost, NameError};

const NAMES: &str = "dfs, dfs(limit=20), bfs, ucs, ids, greedy, astar, astar(weight=2), idastar, bidirectional or beam(width=500)";
const DEFAULT_BEAM_WIDTH: usize = 500;
const MAX_WEIGHT: f64 = 1e6;

/// A textbook search. It parses from, and displays as, its name on the command line.
///
/// ```
/// use slidewise::Algorithm;
///
/// assert_eq!("astar(weight=2)".parse(), Ok(Algorithm::WeightedAStar(2.0)));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Algorithm {
    /// `dfs`: depth-first, never entering a state twice.
    DepthFirst,
    /// `bfs`: best-first by depth.
    BreadthFirst,
    /// `ucs`: best-first by the cost so far.
    UniformCost,
    /// `ids`: depth-first with a rising limit on the depth.
    IterativeDeepening,
    /// `greedy`: best-first by the estimate alone.
    Greedy,
    /// `astar`: best-first by cost plus estimate.
    #[default]
    AStar,
    /// `astar(weight=W)`: best-first by cost plus W times the estimate.
    WeightedAStar(f64),
    /// `idastar`: depth-first with a rising limit on cost plus estimate.
    IdaStar,
    /// `bidirectional`: uniform cost from both ends.
    Bidirectional,
    /// `beam(width=N)`: breadth-first, keeping the N most promising states of each depth.
    Beam(usize),
    /// Best-first by a function of your own; see [`Algorithm::best_first`].
    BestFirst(CustomPriority),
    /// `dfs(limit=N)`: depth-first, at most N moves deep.
    DepthLimited(u32),
}

/// What a custom priority is asked about.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Candidate {
    /// The board reached.
    pub board: Board,
    /// The moves made to reach it.
    pub depth: u32,
    /// Their cost.
    pub g: Cost,
    /// The heuristic's estimate of the rest.
    pub h: f64,
}

/// The function inside [`Algorithm::BestFirst`].
#[derive(Clone, Debug, PartialEq)]
pub struct CustomPriority(pub(crate) Callback<Candidate>);

impl Algorithm {
    /// Best-first search that expands the candidate with the lowest `priority`. An error stops the search.
    pub fn best_first(
        name: impl Into<String>,
        priority: impl Fn(&Candidate) -> Result<f64, CallbackError> + Send + Sync + 'static,
    ) -> Self {
        Self::BestFirst(CustomPriority(Callback::new(name.into(), priority)))
    }

    /// Whether the search looks at a heuristic at all.
    pub fn is_informed(&self) -> bool {
        use Algorithm::*;
        !matches!(
            self,
            DepthFirst | DepthLimited(_) | BreadthFirst | UniformCost | IterativeDeepening | Bidirectional
        )
    }

    /// Refuses a weight or width that no search can run with.
    pub(crate) fn validate(&self) -> Result<(), NameError> {
        match *self {
            Self::WeightedAStar(weight) if !(0.0..=MAX_WEIGHT).contains(&weight) => {
                Err(NameError(format!("astar's weight must be a number from 0 to {MAX_WEIGHT}")))
            }
            Self::Beam(0) => Err(NameError("beam's width must be a whole number from 1".into())),
            _ => Ok(()),
        }
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::DepthFirst => f.pad("dfs"),
            Self::DepthLimited(limit) => f.pad(&format!("dfs(limit={limit})")),
            Self::BreadthFirst => f.pad("bfs"),
            Self::UniformCost => f.pad("ucs"),
            Self::IterativeDeepening => f.pad("ids"),
            Self::Greedy => f.pad("greedy"),
            Self::AStar => f.pad("astar"),
            Self::WeightedAStar(weight) => f.pad(&format!("astar(weight={weight})")),
            Self::IdaStar => f.pad("idastar"),
            Self::Bidirectional => f.pad("bidirectional"),
            Self::Beam(width) => f.pad(&format!("beam(width={width})")),
            Self::BestFirst(priority) => f.pad(&format!("best-first({})", priority.0.name())),
        }
    }
}

impl FromStr for Algorithm {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let compact = text.split_whitespace().collect::<String>().to_ascii_lowercase();
        let (name, setting) = match compact.strip_suffix(')').and_then(|call| call.split_once('(')) {
            Some((name, setting)) => (name, Some(setting)),
            None => (compact.as_str(), None),
        };
        // A value that does not parse becomes one that `validate` explains.
        let algorithm = match (name, setting) {
            ("dfs", None) => Self::DepthFirst,
            ("dfs", Some(setting)) => {
                let unreadable = |_| NameError("dfs's limit must be a whole number from 0".into());
                Self::DepthLimited(setting.trim_start_matches("limit=").parse().map_err(unreadable)?)
            }
            ("bfs", None) => Self::BreadthFirst,
            ("ucs", None) => Self::UniformCost,
            ("ids", None) => Self::IterativeDeepening,
            ("greedy", None) => Self::Greedy,
            ("astar" | "a*", None) => Self::AStar,
            ("astar" | "a*", Some(setting)) => {
                Self::WeightedAStar(setting.trim_start_matches("weight=").parse().unwrap_or(f64::NAN))
            }
            ("idastar" | "ida*", None) => Self::IdaStar,
            ("bidirectional", None) => Self::Bidirectional,
            ("beam", None) => Self::Beam(DEFAULT_BEAM_WIDTH),
            ("beam", Some(setting)) => Self::Beam(setting.trim_start_matches("width=").parse().unwrap_or(0)),
            _ => return Err(NameError(format!("unknown algorithm `{text}`; use {NAMES}"))),
        };
        algorithm.validate().map(|()| algorithm)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_advertised_name_reads_back() {
        for name in NAMES.replace(" or", ",").split(", ") {
            assert_eq!(name.parse::<Algorithm>().unwrap().to_string(), name);
        }
    }

    #[test]
    fn a_bad_setting_is_named() {
        for (text, cause) in [
            ("astar(weight=-1)", "weight"),
            ("astar(weight=nan)", "weight"),
            ("beam(width=0)", "width"),
            ("beam(width=1.5)", "width"),
            ("dfs(limit=-1)", "limit"),
            ("bfs(2)", "unknown"),
        ] {
            assert!(text.parse::<Algorithm>().unwrap_err().to_string().contains(cause), "{text}");
        }
    }
}
