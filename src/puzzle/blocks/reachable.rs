//! The solved positions that a tray's start can reach, for searches that set out from the goal.

use rustc_hash::FxHashSet;

use crate::puzzle::{AlikePieces, Board, Direction, Kind, Puzzle, Tile};
use crate::search::{Limits, Stop};

/// Sorted. The search is a plain one, since its callers then visit the same positions as slowly.
pub(super) fn solved(kind: &dyn Kind, puzzle: &Puzzle, limits: &Limits) -> Result<Vec<Board>, Stop> {
    let (alike, start) = (AlikePieces(kind.alike(puzzle)), puzzle.start());
    // A position is in the set, which may be doubling, and perhaps on the stack and among the solved.
    let bytes = 4 * start.tiles().len() as u64 + 128;
    let mut waiting = vec![start.tiles().to_vec()];
    let mut seen = FxHashSet::<Vec<Tile>>::from_iter(waiting.clone());
    while let Some(tiles) = waiting.pop() {
        limits.afford(seen.len() as u64 * bytes)?;
        if limits.nodes.is_some_and(|most| (seen.len() - waiting.len()) as u64 > most) {
            return Err(Stop::Nodes);
        }
        kind.for_each_move(puzzle, &tiles, &Direction::ALL, &mut |legal| {
            let mut next = tiles.clone();
            kind.apply(puzzle, &mut next, legal);
            alike.rename(&mut next);
            if !seen.contains(&next) {
                seen.insert(next.clone());
                waiting.push(next);
            }
        });
    }
    let mut solved: Vec<_> = seen.into_iter().filter(|tiles| kind.meets_goal(puzzle, tiles)).collect();
    solved.sort_unstable();
    Ok(solved.into_iter().map(|tiles| start.rearranged(tiles)).collect())
}
