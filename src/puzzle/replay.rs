//! Playing a path against the rules.

use super::{BLANK, Board, Direction, Move, Puzzle, Step, Tile};
use crate::search::Cost;

/// What became of a list of steps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Replay {
    /// The tiles after the legal steps.
    pub tiles: Vec<Tile>,
    /// The cost of the legal steps.
    pub cost: Cost,
    /// The index of the step at which the replay had to stop.
    pub first_illegal: Option<usize>,
}

impl Puzzle {
    /// Plays `steps` from the start until they end or one is illegal.
    pub(crate) fn replay(&self, steps: &[Step]) -> Replay {
        let mut replay = Replay { tiles: self.start().tiles().to_vec(), cost: 0, first_illegal: None };
        let mut previous = None;
        for (index, &step) in steps.iter().enumerate() {
            let Some(cost) = self.step_cost(&replay.tiles, previous, step) else {
                replay.first_illegal = Some(index);
                break;
            };
            self.take_step(&mut replay.tiles, step);
            replay.cost = replay.cost.saturating_add(cost);
            previous = Some(step);
        }
        replay
    }

    /// The cost of `steps`, if they are legal and end at the goal.
    pub fn cost_of(&self, steps: &[Step]) -> Option<Cost> {
        let replay = self.replay(steps);
        (replay.first_illegal.is_none() && self.is_solved(&replay.tiles)).then_some(replay.cost)
    }

    /// The steps of `moves`, which must be legal one after another from the start.
    pub(crate) fn path(&self, moves: impl IntoIterator<Item = Move>) -> Vec<Step> {
        let (mut tiles, mut steps) = (self.start().tiles().to_vec(), Vec::new());
        for legal in moves {
            steps.extend(self.steps_on(&tiles, legal));
            self.apply(&mut tiles, legal);
        }
        steps
    }

    /// The legal moves on `tiles`, in the default order.
    pub(crate) fn moves(&self, tiles: &[Tile]) -> Vec<Move> {
        let mut moves = Vec::new();
        self.for_each_move(tiles, &Direction::ALL, |legal| moves.push(legal));
        moves
    }

    /// The tiles after a legal move.
    pub(crate) fn after(&self, tiles: &[Tile], legal: Move) -> Vec<Tile> {
        let mut next = tiles.to_vec();
        self.apply(&mut next, legal);
        next
    }

    /// The steps of the one legal move that turns `before` into `after`, whatever names their like pieces have.
    pub(crate) fn steps_between(&self, before: &Board, after: &Board) -> Vec<Step> {
        let (alike, before) = (self.alike(), before.tiles());
        let after = alike.renamed(after.tiles().to_vec());
        let mut moves = self.moves(before).into_iter();
        let made = moves.find(|&legal| {
            (self.allows().rigid_pieces || after[legal.lands] == BLANK)
                && alike.renamed(self.after(before, legal)) == after
        });
        made.map(|legal| self.steps_on(before, legal)).unwrap_or_default()
    }

    /// `steps` from the start up to the first illegal one, split where each move begins.
    pub(crate) fn split_moves<'s>(&self, steps: &'s [Step]) -> Vec<&'s [Step]> {
        let (mut tiles, mut moves, mut previous) =
            (self.start().tiles().to_vec(), Vec::<&[Step]>::new(), None);
        for (index, &step) in steps.iter().enumerate() {
            let Some(cost) = self.step_cost(&tiles, previous.replace(step), step) else { break };
            let before = moves.pop_if(|_| cost == 0).map_or(0, <[Step]>::len);
            moves.push(&steps[index - before..=index]);
            self.take_step(&mut tiles, step);
        }
        moves
    }
}
