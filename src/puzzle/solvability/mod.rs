//! Whether a board can reach its goal, decided exactly and without a search.
//!
//! The shape sorts the tiles into orbits that never mix, and limits how each orbit can be reordered. A board is
//! solvable when each of its orbits can be put in the order of the goal's. One blank follows Wilson (1974), and
//! several follow Kornhauser, Miller and Spirakis (1984).

mod forest;
mod hubs;
mod orbit;
mod parity;
mod partial;
mod reason;
#[cfg(test)]
pub(super) mod tests;
mod topology;

pub(super) use orbit::{Freedom, held};
use partial::Completion;
use reason::Obstacle;
pub(super) use topology::Topology;

use std::borrow::Cow;

use super::{Board, Goal, Puzzle};

/// Whether a puzzle has a solution. A yes or no is exact, for every shape, set of tiles and rule.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Solvability {
    /// Some sequence of moves reaches the goal.
    Solvable,
    /// No sequence of moves does.
    #[non_exhaustive]
    Unsolvable {
        /// Why, in words that can be checked by hand. It also names the goals in `reachable`.
        reason: String,
        /// The named goals that the board can reach instead.
        reachable: Vec<Goal>,
    },
    /// Only solving it can tell. So it is on a tray of sliding blocks, and under a goal with `?` that leaves a maze
    /// too many places for its blanks to try them all.
    Undecided,
}

impl Solvability {
    /// Whether it is known that some sequence of moves reaches the goal.
    pub fn is_solvable(&self) -> bool {
        *self == Self::Solvable
    }

    /// Why there is no solution, if there is none.
    pub fn reason(&self) -> Option<&str> {
        match self {
            Self::Solvable | Self::Undecided => None,
            Self::Unsolvable { reason, .. } => Some(reason),
        }
    }
}

impl Puzzle {
    /// Decides whether the start can reach the goal, in time close to linear in the number of cells.
    ///
    /// ```
    /// use slidewise::{Board, Puzzle, Shape};
    ///
    /// let swapped = Board::new(Shape::rectangle(3, 3)?, [2, 1, 3, 4, 5, 6, 7, 8, 0])?;
    /// let answer = Puzzle::new(swapped)?.solvability();
    /// assert!(answer.reason().is_some_and(|reason| reason.contains("1 inversion")));
    /// # Ok::<(), slidewise::PuzzleError>(())
    /// ```
    pub fn solvability(&self) -> Solvability {
        match self.completion() {
            _ if self.allows().rigid_pieces => return Solvability::Undecided,
            Some(Completion::Reachable(_)) => return Solvability::Solvable,
            Some(Completion::Undecided) => return Solvability::Undecided,
            Some(Completion::OutOfReach) | None => {}
        }
        let goal = self.some_goal();
        let Some(obstacle) = self.obstacle(&goal) else { return Solvability::Solvable };
        let tiles = self.start().sorted_tiles();
        let can_reach = |named: &Goal| {
            named
                .on(self.shape())
                .is_ok_and(|other| other != *goal && other.sorted_tiles() == tiles && self.can_reach(&other))
        };
        let reachable: Vec<Goal> = Goal::NAMED.into_iter().filter(can_reach).collect();
        Solvability::Unsolvable { reason: reason::explain(self, &goal, &obstacle, &reachable), reachable }
    }

    /// The goal board, or a completion of a partial goal that the start can reach and that leaves the free tiles
    /// where they are, as far as it can.
    pub(crate) fn goal_in_reach(&self) -> Option<Cow<'_, Board>> {
        match self.completion() {
            Some(Completion::Reachable(board)) => Some(Cow::Owned(board)),
            _ => self.goal().map(Cow::Borrowed),
        }
    }

    fn completion(&self) -> Option<Completion> {
        self.completable_goal().map(|goal| partial::find(self.start(), goal, self.allows().passing))
    }

    /// Whether the start can reach `board`, which must have its tiles.
    pub(super) fn can_reach(&self, board: &Board) -> bool {
        self.obstacle(board).is_none()
    }

    fn obstacle(&self, goal: &Board) -> Option<Obstacle> {
        let start = self.start();
        if let Some(solvable) = parity::decide_rectangle(start, goal) {
            return (!solvable).then_some(Obstacle::Parity);
        }
        let topology = Topology::new(goal, self.allows().passing);
        for part in topology.parts() {
            if let Some(tile) = orbit::surplus(held(start, part), held(goal, part)) {
                return Some(Obstacle::Walled { cell: part[0], tile });
            }
        }
        let pairs = topology.orbits(start.tiles()).into_iter().zip(topology.orbits(goal.tiles()));
        let mut misordered = None;
        for (orbit, wanted) in pairs {
            let (has, wants) = (held(start, &orbit.cells), held(goal, &wanted.cells));
            if orbit.freedom.connects(&has, &wants) {
                continue;
            }
            // A tile on the wrong side of a bottleneck is the easier fault to see, so it is reported first.
            match orbit::surplus(has, wants) {
                Some(tile) => return Some(Obstacle::Trapped { orbit, tile }),
                None => misordered.get_or_insert(Obstacle::Order { start: orbit, goal: wanted }),
            };
        }
        misordered
    }
}
