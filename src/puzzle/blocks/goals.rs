//! A tray's default goal, and fitting a given one to its pieces.

use super::classes::shown;
use super::pieces::{TrayPiece, has_cars, letter, pieces};
use crate::puzzle::error::unfit;
use crate::puzzle::{BLANK, Board, PartialGoal, PuzzleError, Shape, Tile};

/// The car `X`, or else `A`, against the right edge; or on five rows of four, the 2×2 at the bottom centre.
pub(super) fn default(start: &Board) -> Result<PartialGoal, PuzzleError> {
    let (shape, pieces) = (start.shape(), pieces(start.shape(), start.tiles()));
    let (piece, row, column) = if has_cars(shape) {
        let named = |name| pieces.iter().find(|piece| letter(piece.name) == name);
        let Some(car) = named('X').or(named('A')).filter(|car| car.is_flat()) else {
            return unfit("the car to free, X or else A, must be there and lie along a row; or give --goal");
        };
        (car, shape.position(car.first).0, shape.columns() - car.polyomino.len())
    } else {
        let squares: Vec<_> =
            pieces.iter().filter(|piece| piece.polyomino == [(0, 0), (0, 1), (1, 0), (1, 1)]).collect();
        let (5, 4, &[square]) = (shape.rows(), shape.columns(), &squares[..]) else {
            return unfit("only a tray of 5 rows of 4 with one 2×2 has a default goal; give --goal");
        };
        (square, 3, 1)
    };
    let home =
        shape.cell_at(row, column).and_then(|first| piece.cells_at(shape, first).collect::<Option<Vec<_>>>());
    let Some(home) = home else {
        return unfit(format!(
            "a wall stands where {} would end by default; give --goal",
            letter(piece.name)
        ));
    };
    let cells: Vec<_> = (0..shape.cells()).map(|cell| home.contains(&cell).then_some(piece.name)).collect();
    PartialGoal::new(shape.clone(), cells)
}

/// `goal` on the start's own shape, since it may have `?` for a wall.
pub(super) fn fit(start: &Board, goal: &PartialGoal) -> Result<PartialGoal, PuzzleError> {
    let shape = start.shape();
    let mut fitted =
        PartialGoal { by_shape: goal.by_shape, ..PartialGoal::new(shape.clone(), cells_on(shape, goal)?)? };
    let (wanted, pieces) = (shown(&fitted), pieces(shape, start.tiles()));
    for place in &wanted {
        let name = letter(place.name);
        let like = |all: &[TrayPiece]| all.iter().filter(|piece| piece.is_like(place, shape)).count();
        match pieces.iter().find(|piece| piece.name == place.name) {
            _ if goal.by_shape && like(&pieces) >= like(&wanted) => {}
            _ if goal.by_shape => {
                return unfit(format!("the tray has too few pieces like the goal's {name}"));
            }
            None => return unfit(format!("the goal has a piece {name}, but the tray has none")),
            Some(piece) if piece.polyomino != place.polyomino => {
                return unfit(format!("piece {name} has another shape in the goal than in the tray"));
            }
            Some(_) => {}
        }
    }
    // The pieces that are not shown must be somewhere, so without any `?` the dots cannot mean empty cells.
    if wanted.len() < pieces.len() && !fitted.cells.contains(&None) {
        fitted.cells.iter_mut().for_each(|cell| *cell = cell.filter(|&tile| tile != BLANK));
    }
    match fitted.cells.iter().all(Option::is_none) {
        true => unfit("the goal shows no piece"),
        false => Ok(fitted),
    }
}

fn cells_on(shape: &Shape, goal: &PartialGoal) -> Result<Vec<Option<Tile>>, PuzzleError> {
    let drawn = goal.shape();
    if (drawn.rows(), drawn.columns()) != (shape.rows(), shape.columns()) {
        let size = |shape: &Shape| format!("{} rows of {}", shape.rows(), shape.columns());
        return unfit(format!("the tray has {}, but the goal has {}", size(shape), size(drawn)));
    }
    let mut cells = Vec::new();
    for (row, column) in
        (0..shape.rows()).flat_map(|row| (0..shape.columns()).map(move |column| (row, column)))
    {
        let place = || format!("row {}, column {}", row + 1, column + 1);
        match (shape.cell_at(row, column), drawn.cell_at(row, column).map(|cell| goal.cells()[cell])) {
            (Some(_), Some(wanted)) => cells.push(wanted),
            (Some(_), None) => {
                return unfit(format!("the goal has a wall at {}, but the tray has none", place()));
            }
            (None, Some(Some(name))) if name != BLANK => {
                return unfit(format!("the goal has piece {} on the wall at {}", letter(name), place()));
            }
            (None, _) => {}
        }
    }
    Ok(cells)
}

/// Whether each place that `goal` shows is filled by some piece of its shape.
pub(super) fn is_met_by_shape(goal: &PartialGoal, tiles: &[Tile]) -> bool {
    let is_filled = |place: &TrayPiece| {
        TrayPiece::starting_at(goal.shape(), tiles, place.first)
            .is_some_and(|piece| piece.polyomino == place.polyomino)
    };
    goal.cells()
        .iter()
        .zip(tiles)
        .all(|(wanted, &tile)| wanted.is_none_or(|wanted| (wanted == BLANK) == (tile == BLANK)))
        && shown(goal).iter().all(is_filled)
}
