//! Says why a board is unsolvable, in words that a student can check.

use super::orbit::{Freedom, Orbit, held};
use super::parity;
use crate::puzzle::{BLANK, Board, Goal, Puzzle, Tile, counted};

/// What keeps a board from its goal.
pub(super) enum Obstacle {
    /// The separate part that has this cell holds other tiles than in the goal.
    Walled { cell: usize, tile: Tile },
    /// The orbit at these cells of the start has other tiles than the goal's.
    Trapped { orbit: Orbit, tile: Tile },
    /// The orbit has the right tiles, in an order that it cannot leave.
    Order { start: Orbit, goal: Orbit },
    /// The whole of a rectangle is one swap away.
    Parity,
}

pub(super) fn explain(puzzle: &Puzzle, goal: &Board, obstacle: &Obstacle, reachable: &[Goal]) -> String {
    let start = puzzle.start();
    let cause = match obstacle {
        _ if puzzle.allows().sorting => {
            "with no hops allowed, tiles can never pass one another, and they are not in the goal's order"
                .into()
        }
        Obstacle::Parity => inversions(start, goal),
        Obstacle::Walled { cell, tile } => format!(
            "the board is in separate parts and nothing can cross between them, but the part at {} has {} where \
             the goal's does not",
            place(start, *cell),
            name(start, *tile),
        ),
        Obstacle::Trapped { orbit, tile } => trapped(start, orbit, *tile),
        Obstacle::Order { start: orbit, goal: wanted } => {
            order(start, orbit, &held(goal, &wanted.cells), goal)
        }
    };
    let cause = match puzzle.partial_goal() {
        Some(_) => format!(
            "no way to fill in the goal's ? is within reach; with the other tiles in ascending order, for one, {cause}"
        ),
        None => cause,
    };
    let names: Vec<_> = reachable.iter().filter_map(Goal::name).collect();
    match names.len() {
        0 => cause,
        1 => format!("{cause}; this board can reach the {} goal instead", names[0]),
        _ => format!("{cause}; this board can reach the {} goals instead", names.join(" and ")),
    }
}

fn inversions(start: &Board, goal: &Board) -> String {
    let shape = start.shape();
    let count = format!(
        "the board has {} (pairs of tiles that are read in the opposite order to the goal's)",
        counted(parity::inversions(start, goal), "inversion")
    );
    if shape.columns() % 2 == 1 {
        return format!(
            "{count}; with an odd number of columns every move keeps that number odd, and the goal has 0"
        );
    }
    let rows = shape.position(start.blank()).0.abs_diff(shape.position(goal.blank()).0);
    format!(
        "{count} and the blank is {} from its goal row; with an even number of columns every move keeps the sum \
         of the two odd, and the goal's is 0",
        counted(rows, "row")
    )
}

fn trapped(start: &Board, orbit: &Orbit, tile: Tile) -> String {
    let cell =
        orbit.cells.iter().copied().find(|&cell| start.tiles()[cell] == tile).unwrap_or(orbit.cells[0]);
    let subject = format!("tile {tile} at {}", place(start, cell));
    let distances = start.shape().distances_from([cell]);
    if !distances.iter().zip(start.tiles()).any(|(&distance, &tile)| tile == BLANK && distance != u32::MAX) {
        return format!(
            "{subject} is not the goal's tile there, and it can never move: its part has no blank"
        );
    }
    let mates: Vec<Tile> = orbit.cells.iter().filter(|&&c| c != cell).map(|&c| start.tiles()[c]).collect();
    if mates.is_empty() {
        format!(
            "{subject} is caught in a corridor or dead end where no tile can ever take its place in the queue, \
             and the goal needs another tile in that place"
        )
    } else {
        format!(
            "{subject} cannot get through a bottleneck, so it can only trade places with {}, and the goal needs \
             another tile among them",
            list(&mates)
        )
    }
}

fn order(start: &Board, orbit: &Orbit, wants: &[Tile], goal: &Board) -> String {
    let has = held(start, &orbit.cells);
    match orbit.freedom {
        Freedom::Fixed => {
            let (mut has, mut wants) = (has, wants.to_vec());
            // A line is read from the end that comes first on the page.
            if orbit.cells.first() > orbit.cells.last() {
                has.reverse();
                wants.reverse();
            }
            let difference = has.iter().zip(&wants).position(|(has, wants)| has != wants).unwrap_or(0);
            // On a long line, show where the orders begin to differ.
            let from = if has.len() > LISTED { difference } else { 0 };
            format!(
                "tiles in a line can never pass one another, and they run {} where the goal's run {}",
                list(&has[from..]),
                list(&wants[from..])
            )
        }
        Freedom::Turns => format!(
            "tiles on a ring can only turn round it together, and no turn of {} gives the goal's {}",
            list(&has),
            list(wants)
        ),
        _ if start.shape().is_rectangle() => inversions(start, goal),
        _ => format!(
            "once the blank is slid to its goal cell, by any route, putting {} in place takes an odd number of \
             swaps, but every round trip of the blank makes an even number",
            if has.len() + 1 == start.tiles().len() {
                "the tiles".into()
            } else {
                format!("tiles {}", list(&has))
            }
        ),
    }
}

const LISTED: usize = 12;

fn list(tiles: &[Tile]) -> String {
    let shown: Vec<_> = tiles.iter().take(LISTED).map(Tile::to_string).collect();
    shown.join(" ") + if tiles.len() > LISTED { " …" } else { "" }
}

fn name(board: &Board, tile: Tile) -> String {
    match (tile, board.count(tile)) {
        (BLANK, 1) => "the blank".into(),
        (BLANK, _) => "a spare blank".into(),
        (_, 1) => format!("tile {tile}"),
        _ => format!("a spare tile {tile}"),
    }
}

fn place(board: &Board, cell: usize) -> String {
    let (row, column) = board.shape().position(cell);
    format!("row {}, column {}", row + 1, column + 1)
}
