//! The choices in which courses differ: ties, repeated states, and when the goal is tested.

use std::fmt;
use std::str::FromStr;

/// A name or formula that could not be read. Its message says what would be accepted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct NameError(pub(crate) String);

/// Which of two nodes of equal priority a best-first search expands first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TieBreak {
    /// The one with the lower estimate, and of those the one generated first.
    #[default]
    LowH,
    /// The one generated first.
    Fifo,
    /// The one generated last.
    Lifo,
    /// The one whose state [sorts first](super::Problem::order_states), and of those the one generated first.
    State,
}

/// Which successors a search drops as repeats. A move straight back is never made under any rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Duplicates {
    /// Those whose state was generated before, even if the new way to it is cheaper.
    Generated,
    /// Those whose state was expanded before. A state may wait several times, and is expanded once.
    Expanded,
    /// Those whose state is on the path from the start to them.
    Path,
    /// Only the one that returns to its node's parent.
    Parent,
}

/// When a search asks whether a node is a goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GoalTest {
    /// When its turn comes to be expanded.
    #[default]
    Expanded,
    /// As soon as it is generated, which saves work but may miss a cheaper path.
    Generated,
}

/// Lets a choice display as its name on the command line, and parse from it.
macro_rules! named_choices {
    ($kind:ident, $what:literal, $($choice:ident = $name:literal),+) => {
        impl fmt::Display for $kind {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(match self { $(Self::$choice => $name),+ })
            }
        }

        impl FromStr for $kind {
            type Err = NameError;

            fn from_str(text: &str) -> Result<Self, NameError> {
                let [others @ .., last] = [$($name),+];
                let unknown = || format!("unknown {} `{text}`; use {} or {last}", $what, others.join(", "));
                [$(Self::$choice),+]
                    .into_iter()
                    .find(|choice| choice.to_string().eq_ignore_ascii_case(text.trim()))
                    .ok_or_else(|| NameError(unknown()))
            }
        }
    };
}

named_choices!(TieBreak, "tie-break", LowH = "low-h", Fifo = "fifo", Lifo = "lifo", State = "state");
named_choices!(
    Duplicates,
    "rule for duplicates",
    Generated = "generated",
    Expanded = "expanded",
    Path = "path",
    Parent = "parent"
);
named_choices!(GoalTest, "goal test", Expanded = "expanded", Generated = "generated");
