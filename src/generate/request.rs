//! Which boards are wanted, and why they may not be had.

use std::ops::RangeInclusive;

use crate::search::{Cost, NameError};

/// Which boards to make. Each field is the option of the same name of `slidewise generate`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generation {
    /// How many boards; 1 by default.
    pub count: u64,
    /// The same seed gives the same boards on every machine and in every release.
    pub seed: u64,
    /// The proven optimum that each board must have. Without one, all solvable boards are equally likely.
    pub distance: Option<Cost>,
    /// With this, any optimum from `distance` up to it will do.
    pub max_distance: Option<Cost>,
}

impl Default for Generation {
    fn default() -> Self {
        Self { count: 1, seed: 0, distance: None, max_distance: None }
    }
}

impl Generation {
    /// Sets the distances from the value of `--distance`: `20`, or `18..22` with both ends included.
    pub fn set_distance(&mut self, text: &str) -> Result<(), NameError> {
        let (nearest, farthest) = text.split_once("..").unwrap_or((text, text));
        match (nearest.trim().parse(), farthest.trim_start_matches('=').trim().parse()) {
            (Ok(nearest), Ok(farthest)) if nearest <= farthest => {
                (self.distance, self.max_distance) =
                    (Some(nearest), (nearest < farthest).then_some(farthest));
                Ok(())
            }
            (Ok(_), Ok(_)) => Err(NameError(format!("the distance `{text}` must have its lower end first"))),
            _ => Err(NameError(format!(
                "the distance `{text}` is not a whole number, or a range such as 18..22"
            ))),
        }
    }

    pub(super) fn distances(&self) -> Option<RangeInclusive<Cost>> {
        let farthest = self.max_distance.or(self.distance)?;
        Some(self.distance.unwrap_or(0)..=farthest)
    }
}

/// Why the boards could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The puzzle has fewer such boards than were asked for.
    #[error("{}", describe_shortage(*exist, *wanted, *distance, *max_distance))]
    #[non_exhaustive]
    TooFew {
        /// How many there are.
        exist: u64,
        /// How many were asked for.
        wanted: u64,
        /// The distance that was asked for.
        distance: Option<Cost>,
        /// The upper end of the range that was asked for.
        max_distance: Option<Cost>,
    },
    /// A limit came before the next board.
    #[error("found {found} of {wanted} boards before {reason}")]
    #[non_exhaustive]
    Limit {
        /// How many boards came before this error.
        found: u64,
        /// How many were asked for.
        wanted: u64,
        /// Which limit.
        reason: String,
    },
}

fn describe_shortage(exist: u64, wanted: u64, distance: Option<Cost>, farthest: Option<Cost>) -> String {
    let kind = match (distance, farthest) {
        (_, Some(farthest)) => format!("at distances {} to {farthest}", distance.unwrap_or(0)),
        (Some(distance), None) => format!("at distance {distance}"),
        (None, None) => "can reach the goal".into(),
    };
    let (noun, verb) = if exist == 1 { ("board", "is ") } else { ("boards", "are ") };
    let verb = if distance.or(farthest).is_some() { verb } else { "" };
    let only = if exist == 0 { "" } else { "only " };
    format!("{only}{exist} {noun} {verb}{kind} on this puzzle, and the count asked for is {wanted}")
}
