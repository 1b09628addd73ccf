//! Sorts a hop row of any length: the empty cell sweeps to and fro, and tiles that are out of order hop.

use super::SearchContext;
use crate::puzzle::{BLACK, BLANK, Board, Step, Tile, WHITE};
use crate::search::Stop;

/// For each tile of `tiles`, the blank left out, its place among the goal's tiles. Equal tiles keep their order.
fn places(goal: Option<&Board>, tiles: &[Tile]) -> Vec<u16> {
    let mut order: Vec<Tile> = goal.map_or(tiles, |goal| goal.tiles()).to_vec();
    order.retain(|&tile| tile != BLANK);
    if goal.is_none() {
        order.sort_unstable();
    }
    let places_of =
        |colour| order.iter().zip(0..).filter(move |&(&tile, _)| tile == colour).map(|(_, at)| at);
    let (mut whites, mut blacks) = (places_of(WHITE), places_of(BLACK));
    let place = |&tile| if tile == WHITE { whites.next() } else { blacks.next() };
    tiles.iter().filter(|&&tile| tile != BLANK).filter_map(place).collect()
}

pub(super) fn construct(context: &SearchContext) -> Result<(), Stop> {
    let (puzzle, goal) = (context.puzzle, context.puzzle.goal_in_reach());
    if goal.is_none() && puzzle.partial_goal().is_some() {
        return Ok(());
    }
    // The empty cell lies just before `row[gap]`.
    let (mut row, mut gap) = (places(goal.as_deref(), puzzle.start().tiles()), puzzle.start().blank());
    let (max_hop, mut steps) = (puzzle.rules().max_hop, Vec::new());
    let mut rightwards = gap < row.len() / 2;
    let is_descent = |pair: &[u16]| pair[0] > pair[1];
    while let Some((first, last)) =
        row.windows(2).position(is_descent).zip(row.windows(2).rposition(is_descent))
    {
        context.check_path(steps.len())?;
        if max_hop == 0 {
            return Ok(());
        }
        while if rightwards { gap < last + 2 } else { gap > first } {
            // The longest hop that passes only tiles that it has to pass; a slide is a hop over none.
            let mut hops = (0..=max_hop.min(if rightwards { row.len() - gap } else { gap } - 1)).rev();
            let from = if rightwards {
                let hop = hops.find(|&hop| row[gap..gap + hop].iter().all(|&over| over > row[gap + hop]));
                let from = gap + hop.unwrap_or(0) + 1;
                row[gap..from].rotate_right(1);
                from
            } else {
                let hop = hops.find(|&hop| row[gap - hop..gap].iter().all(|&over| over < row[gap - hop - 1]));
                let from = gap - hop.unwrap_or(0) - 1;
                row[from..gap].rotate_left(1);
                from
            };
            steps.push(Step::new(from, std::mem::replace(&mut gap, from)));
        }
        rightwards = !rightwards;
    }
    let end = goal.map_or(gap, |goal| goal.blank());
    while gap != end {
        let from = if gap < end { gap + 1 } else { gap - 1 };
        steps.push(Step::new(from, std::mem::replace(&mut gap, from)));
    }
    context.offer(steps, "construction");
    Ok(())
}
