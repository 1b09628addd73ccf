//! Where one piece can go in one move, and by which way.

use super::pieces::TrayPiece;
use crate::puzzle::{BLANK, Direction, Metric, Puzzle, Shape, Step, Tile};

fn fits(shape: &Shape, tiles: &[Tile], piece: &TrayPiece, first: usize) -> bool {
    piece
        .cells_at(shape, first)
        .all(|cell| cell.is_some_and(|cell| [BLANK, piece.name].contains(&tiles[cell])))
}

/// The last step of a shortest route to each place that `piece` can reach in one move, nearer places first.
pub(super) fn last_steps(
    puzzle: &Puzzle,
    tiles: &[Tile],
    piece: &TrayPiece,
    order: &[Direction; 4],
) -> Vec<Step> {
    let (shape, metric) = (puzzle.shape(), puzzle.rules().metric);
    let (mut steps, mut arrival, mut done) = (Vec::<Step>::new(), None::<Step>, 0);
    loop {
        let at = arrival.map_or(piece.first, Step::to);
        let ahead = arrival.map(|step| shape.heading(step.from(), step.to()));
        let turns = order.iter().copied().filter(|_| arrival.is_none() || metric == Metric::Piece);
        // Going straight on comes first, so that a route has few bends.
        for direction in ahead.into_iter().chain(turns).filter(|&direction| piece.may_go(shape, direction)) {
            let is_new = |&next: &usize| next != piece.first && steps.iter().all(|step| step.to() != next);
            let next =
                shape.towards(at, direction).filter(is_new).filter(|&next| fits(shape, tiles, piece, next));
            steps.extend(next.map(|next| Step::new(at, next)));
        }
        if metric == Metric::Tile || done == steps.len() {
            return steps;
        }
        (arrival, done) = (Some(steps[done]), done + 1);
    }
}

/// The steps that take the first cell of `piece` to `end`, which it must be able to reach in one move.
pub(super) fn route(puzzle: &Puzzle, tiles: &[Tile], piece: &TrayPiece, end: usize) -> Vec<Step> {
    let steps = last_steps(puzzle, tiles, piece, &Direction::ALL);
    let into = |cell| steps.iter().copied().find(|step| step.to() == cell);
    let mut route: Vec<Step> = std::iter::successors(into(end), |step| into(step.from())).collect();
    route.reverse();
    route
}

/// Where each cell of a piece goes when its first goes from `from` to `to`; `None` for a wall or outside.
pub(super) fn carried(
    shape: &Shape,
    tiles: &[Tile],
    from: usize,
    to: usize,
) -> impl Iterator<Item = Option<usize>> {
    let ((top, left), (row, column)) = (shape.position(from), shape.position(to));
    let cells =
        (from..tiles.len()).filter(move |&cell| tiles[cell] == tiles[from]).map(|cell| shape.position(cell));
    cells.map(move |spot| shape.cell_at(spot.0 - top + row, (spot.1 + column).checked_sub(left)?))
}

/// Lifts the piece whose first cell is `from`, and puts it down with that cell at `to`.
pub(super) fn shift(shape: &Shape, tiles: &mut [Tile], from: usize, to: usize) {
    let name = tiles[from];
    let mut covered = carried(shape, tiles, from, to).flatten().fold(0u128, |mask, cell| mask | 1 << cell);
    tiles[from..].iter_mut().for_each(|tile| *tile = if *tile == name { BLANK } else { *tile });
    while covered != 0 {
        tiles[covered.trailing_zeros() as usize] = name;
        covered &= covered - 1;
    }
}
