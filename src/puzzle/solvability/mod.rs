//! Whether a board can reach its goal, decided exactly and without a search.
//!
//! The shape sorts the tiles into [`Group`]s that never mix, and limits how each group can be reordered. A board is
//! solvable when each of its groups can be put in the order of the goal's. One blank follows Wilson (1974), and
//! several follow Kornhauser, Miller and Spirakis (1984).

mod forest;
mod group;
mod hubs;
mod layout;
mod parity;
mod reason;
#[cfg(test)]
pub(super) mod tests;

pub(super) use group::{Freedom, Group};
pub(super) use layout::Layout;

use std::borrow::Cow;

use super::{BLACK, BLANK, Board, Goal, Puzzle, Tile, WHITE};

/// Whether a puzzle has a solution. The answer is exact for every shape, set of tiles and rule.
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
}

impl Solvability {
    /// Whether some sequence of moves reaches the goal.
    pub fn is_solvable(&self) -> bool {
        *self == Self::Solvable
    }

    /// Why there is no solution, if there is none.
    pub fn reason(&self) -> Option<&str> {
        match self {
            Self::Solvable => None,
            Self::Unsolvable { reason, .. } => Some(reason),
        }
    }
}

/// What keeps a board from its goal.
enum Obstacle {
    /// The separate part that has this cell holds other tiles than in the goal.
    Walled { cell: usize, tile: Tile },
    /// The group at these cells of the start has other tiles than the goal's.
    Trapped { group: Group, tile: Tile },
    /// The group has the right tiles, in an order that it cannot leave.
    Order { start: Group, goal: Group },
    /// The whole of a rectangle is one swap away.
    Parity,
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
        let goal = self.some_goal();
        let Some(obstacle) = self.obstacle(&goal) else { return Solvability::Solvable };
        let tiles = self.start().sorted_tiles();
        let can_reach = |named: &Goal| {
            named.on(self.shape()).is_ok_and(|other| {
                other != *goal && other.sorted_tiles() == tiles && self.obstacle(&other).is_none()
            })
        };
        let reachable: Vec<Goal> = Goal::NAMED.into_iter().filter(can_reach).collect();
        Solvability::Unsolvable { reason: reason::explain(self, &goal, &obstacle, &reachable), reachable }
    }

    /// The goal, or one of the hop row's own goals. Those reach one another by plain slides, so any will do.
    pub(crate) fn some_goal(&self) -> Cow<'_, Board> {
        self.goal().map(Cow::Borrowed).unwrap_or_else(|| {
            let mut tiles = self.start().tiles().to_vec();
            tiles.sort_by_key(|tile| [WHITE, BLANK, BLACK].iter().position(|kind| kind == tile));
            Cow::Owned(self.start().rearranged(tiles))
        })
    }

    fn obstacle(&self, goal: &Board) -> Option<Obstacle> {
        let start = self.start();
        if let Some(solvable) = parity::decide_rectangle(start, goal) {
            return (!solvable).then_some(Obstacle::Parity);
        }
        let layout = Layout::new(goal, self.rules());
        for part in layout.parts() {
            if let Some(tile) = group::surplus(held(start, part), held(goal, part)) {
                return Some(Obstacle::Walled { cell: part[0], tile });
            }
        }
        let pairs = layout.groups(start.tiles()).into_iter().zip(layout.groups(goal.tiles()));
        let mut misordered = None;
        for (group, wanted) in pairs {
            let (has, wants) = (held(start, &group.cells), held(goal, &wanted.cells));
            if group.freedom.connects(&has, &wants) {
                continue;
            }
            // A tile on the wrong side of a bottleneck is the easier fault to see, so it is reported first.
            match group::surplus(has, wants) {
                Some(tile) => return Some(Obstacle::Trapped { group, tile }),
                None => misordered.get_or_insert(Obstacle::Order { start: group, goal: wanted }),
            };
        }
        misordered
    }
}

/// What `board` has in `cells`.
pub(super) fn held(board: &Board, cells: &[usize]) -> Vec<Tile> {
    cells.iter().map(|&cell| board.tiles()[cell]).collect()
}
