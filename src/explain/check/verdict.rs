//! The mark for one solution.

use std::fmt;

use serde::Serialize;

use crate::puzzle::Step;
use crate::search::Cost;
use crate::solver::LONE_ID;

/// The mark for one solution.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Check {
    /// The input's own id, or where it came from.
    pub id: String,
    /// Whether every step is legal.
    pub legal: bool,
    /// Whether the steps are legal and end at the goal.
    pub solves: bool,
    /// What is wrong, unproven or unusual; `None` for a plain shortest solution.
    pub reason: Option<String>,
    /// The cost of the steps, if they are legal.
    pub cost: Option<Cost>,
    /// The least cost of any solution, if it is proven.
    pub optimum: Option<Cost>,
    /// The best proven bound on that.
    pub lower_bound: Option<Cost>,
    /// The first illegal step, counted from 1.
    pub first_illegal: Option<usize>,
    /// The first step that leaves every shortest path, counted from 1, if there is one and it is proven.
    pub first_wasted: Option<usize>,
    /// The mark in one word.
    pub verdict: Verdict,
    /// In a transcript of the hop console's form, each G(n) or total that the path contradicts, and each h(n) above
    /// the true distance. They do not change the verdict.
    pub false_claims: Vec<String>,
    /// The steps that were read, up to the first illegal one.
    #[serde(skip)]
    pub(crate) steps: Vec<Step>,
    /// Whether a limit came before the solution had been read.
    #[serde(skip)]
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) is_cut_short: bool,
}

/// A [`Check`] in one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    /// It reaches the goal, and nothing cheaper does.
    Shortest,
    /// It reaches the goal, and no cheaper way was found or ruled out.
    Unproven,
    /// It reaches the goal, and a cheaper way exists.
    Longer,
    /// It is legal, but does not end at the goal.
    Incomplete,
    /// It breaks the rules.
    Illegal,
    /// The board or the solution could not be read.
    Unreadable,
    /// It says that there is no solution, and that is true.
    Unsolvable,
    /// It says that there is no solution, and there is one.
    GaveUp,
    /// The program that was being marked did not end in time.
    Timeout,
    /// The program that was being marked failed, and gave no answer.
    Crashed,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").replace("Up", "-up").to_lowercase())
    }
}

impl Check {
    /// A mark for something that is no path.
    pub(crate) fn without_path(verdict: Verdict, reason: String) -> Self {
        Self {
            id: LONE_ID.into(),
            legal: false,
            solves: false,
            reason: Some(reason),
            cost: None,
            optimum: None,
            lower_bound: None,
            first_illegal: None,
            first_wasted: None,
            verdict,
            false_claims: Vec::new(),
            steps: Vec::new(),
            is_cut_short: false,
        }
    }

    pub(crate) fn unreadable(reason: String) -> Self {
        Self::without_path(Verdict::Unreadable, reason)
    }
}

/// One line, without the id.
impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.cost.filter(|_| self.solves), &self.reason) {
            (Some(cost), reason) if self.verdict == Verdict::Shortest => {
                write!(f, "solves it at cost {cost}, which is proven least")?;
                reason.iter().try_for_each(|remark| write!(f, "; {remark}"))
            }
            (Some(cost), Some(reason)) => write!(f, "solves it at cost {cost}, but {reason}"),
            (_, reason) => f.write_str(reason.as_deref().unwrap_or_default()),
        }?;
        if let Some(step) = self.first_wasted {
            write!(f, "; step {step} is the first that leaves every shortest path")?;
        }
        self.false_claims.iter().try_for_each(|claim| write!(f, "; {claim}"))
    }
}
