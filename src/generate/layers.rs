//! Every board within a range of distances, by spreading out from the goal.

use std::collections::{BTreeMap, VecDeque};
use std::ops::RangeInclusive;

use crate::puzzle::{Board, Direction, Puzzle, Tile};
use crate::search::{Cost, Limits, Stop};

// These sizes choose between this method and climbing, so changing one would change the boards of a seed.
/// A puzzle with at most this many boards and cells is always enumerated.
const SMALL: (u64, usize) = (2_000_000, 64);
/// Any other puzzle is enumerated while it takes at most this many boards, and this many tiles on them.
const NEAR: (usize, usize) = (200_000, 16_000_000);

type TileLists = Vec<Box<[Tile]>>;

/// All boards whose optimum is in `distances`, nearest first and then sorted; `None` if too many lie on the way.
pub(super) fn boards_at(
    puzzle: &Puzzle,
    distances: &RangeInclusive<Cost>,
    total: Option<u64>,
    limits: &Limits,
) -> Result<Option<Vec<Board>>, Stop> {
    let (cells, is_tray, alike) = (puzzle.shape().cells(), puzzle.allows().rigid_pieces, puzzle.alike());
    let is_small = total.is_some_and(|total| total <= SMALL.0) && (cells <= SMALL.1 || is_tray);
    if is_tray && !is_small {
        return Ok(None);
    }
    let most = if is_small { usize::MAX } else { NEAR.0.min(NEAR.1 / cells) };
    // A board's box, its allocation's header, and the slack of the vector that holds it.
    let most_held = limits.memory.map_or(usize::MAX, |bytes| (bytes / (2 * cells as u64 + 64)) as usize);

    let Some(goals) = goals(puzzle, most, limits)? else { return Ok(None) };
    let (mut made, mut held, mut expanded, mut dearest) = (goals.len(), goals.len(), 0u64, 1);
    let mut waiting = BTreeMap::from([(0, goals)]);
    let mut settled = VecDeque::<(Cost, TileLists)>::new();
    let (mut listed, farthest) = (Vec::new(), *distances.end());
    while let Some((cost, mut layer)) = waiting.pop_first() {
        // Every move can be undone at its own cost, so a board comes back within two moves or never.
        while let Some((_, old)) = settled.pop_front_if(|(old, _)| *old + 2 * dearest < cost) {
            held -= old.len();
        }
        held -= layer.len();
        layer.sort_unstable();
        layer.dedup();
        layer.retain(|tiles| settled.iter().all(|(_, old)| old.binary_search(tiles).is_err()));
        held += layer.len();
        if cost == farthest {
            listed.extend(layer.into_iter().map(|tiles| puzzle.start().rearranged(tiles)));
            break;
        } else if distances.contains(&cost) {
            listed.extend(layer.iter().map(|tiles| puzzle.start().rearranged(&tiles[..])));
            held += layer.len();
        }
        for tiles in &layer {
            if expanded.is_multiple_of(256) {
                limits.check()?;
            }
            if limits.nodes.is_some_and(|most| expanded >= most) {
                return Err(Stop::Nodes);
            }
            expanded += 1;
            puzzle.for_each_move(tiles, &Direction::ALL, |legal| {
                if legal.cost <= farthest - cost && made <= most && held <= most_held {
                    let mut next = tiles.clone();
                    puzzle.apply(&mut next, legal);
                    alike.rename(&mut next);
                    waiting.entry(cost + legal.cost).or_default().push(next);
                    (made, held, dearest) = (made + 1, held + 1, dearest.max(legal.cost));
                }
            });
            if made > most {
                return Ok(None);
            } else if held > most_held {
                return Err(Stop::Memory);
            }
        }
        settled.push_back((cost, layer));
    }
    Ok(Some(listed))
}

/// Every solved board, unless those are more than `most`.
fn goals(puzzle: &Puzzle, most: usize, limits: &Limits) -> Result<Option<TileLists>, Stop> {
    let all = puzzle.kind().goals_within(puzzle, limits)?.take(most.saturating_add(1));
    let bytes = size_of_val(puzzle.start().tiles()) + 64;
    let kept =
        all.zip(1..).map(|(goal, held)| limits.afford(held * bytes as u64).map(|()| goal.tiles().into()));
    Ok(Some(kept.collect::<Result<TileLists, _>>()?).filter(|goals| goals.len() <= most))
}
