//! What the searches for a good solution need for a goal with `?`. They aim at one completion that is in reach.

use crate::puzzle::{BLANK, PartialGoal, Puzzle, Step, Tile};

/// Drops the steps after the first board that meets `goal`.
pub(super) fn cut_at_goal(puzzle: &Puzzle, goal: &PartialGoal, steps: &mut Vec<Step>) {
    let mut tiles = puzzle.start().tiles().to_vec();
    let is_wrong =
        |tiles: &[Tile], cell: usize| usize::from(goal.cells()[cell].is_some_and(|t| t != tiles[cell]));
    let mut wrong: usize = (0..tiles.len()).map(|cell| is_wrong(&tiles, cell)).sum();
    let needed = steps.iter().position(|step| {
        let (is_met, cells) = (wrong == 0, [step.from(), step.to()]);
        wrong -= cells.iter().map(|&cell| is_wrong(&tiles, cell)).sum::<usize>();
        tiles.swap(step.from(), step.to());
        wrong += cells.iter().map(|&cell| is_wrong(&tiles, cell)).sum::<usize>();
        is_met
    });
    steps.truncate(needed.unwrap_or(usize::MAX));
}

/// Whether the goal leaves most cells open, so that bringing every tile home would be mostly wasted work.
pub(super) fn is_mostly_open(puzzle: &Puzzle) -> bool {
    puzzle.partial_goal().is_some_and(|goal| 2 * goal.cells().iter().flatten().count() < goal.cells().len())
}

/// The start with one number for all tiles that neither the goal nor their cost tells apart, so that a beam does not
/// fill up with boards that differ only in them.
pub(super) fn start_with_free_tiles_alike(puzzle: &Puzzle) -> Vec<Tile> {
    let mut tiles = puzzle.start().tiles().to_vec();
    if let Some(goal) = puzzle.partial_goal().filter(|_| puzzle.tile_costs().is_unit()) {
        let free = tiles.iter_mut().filter(|tile| **tile != BLANK && !goal.cells().contains(&Some(**tile)));
        let mut first = None;
        free.for_each(|tile| *tile = *first.get_or_insert(*tile));
    }
    tiles
}
