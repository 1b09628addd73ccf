//! Pieces that are not told apart, and where the goal wants them.

use super::pieces::{TrayPiece, pieces};
use crate::puzzle::{BLANK, PartialGoal, Puzzle, Tile};

/// Pieces that can stand for one another: one that the goal names, or all the others of a shape.
pub(crate) struct PieceClass {
    /// As they stand at the start, in reading order.
    pub members: Vec<TrayPiece>,
    /// The first cells at which the goal wants a member.
    pub homes: Vec<usize>,
}

/// The pieces that `goal` shows.
pub(super) fn shown(goal: &PartialGoal) -> Vec<TrayPiece> {
    let tiles: Vec<Tile> = goal.cells().iter().map(|cell| cell.unwrap_or(BLANK)).collect();
    pieces(goal.shape(), &tiles)
}

/// Every piece of a tray, in exactly one class.
pub(crate) fn classes(puzzle: &Puzzle) -> Vec<PieceClass> {
    let (shape, goal) = (puzzle.shape(), puzzle.partial_goal());
    let (wanted, by_shape) = (goal.map(shown).unwrap_or_default(), goal.is_some_and(|goal| goal.by_shape));
    let mut classes: Vec<PieceClass> = Vec::new();
    for piece in pieces(shape, puzzle.start().tiles()) {
        let suits = |place: &&TrayPiece| {
            if by_shape { place.is_like(&piece, shape) } else { place.name == piece.name }
        };
        let homes: Vec<usize> = wanted.iter().filter(suits).map(|place| place.first).collect();
        match classes.iter_mut().find(|class| class.homes == homes && class.members[0].is_like(&piece, shape))
        {
            Some(class) => class.members.push(piece),
            None => classes.push(PieceClass { members: vec![piece], homes }),
        }
    }
    classes
}

/// Whether the goal leaves every piece that it shows in a place that the piece's own way of moving allows.
pub(crate) fn keeps_lanes(puzzle: &Puzzle) -> bool {
    let shape = puzzle.shape();
    classes(puzzle).iter().all(|PieceClass { members, homes }| {
        homes.iter().all(|&first| TrayPiece { first, ..members[0].clone() }.is_like(&members[0], shape))
    })
}
