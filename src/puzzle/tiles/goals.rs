//! The named goals, laid on a shape.

use crate::puzzle::error::unfit;
use crate::puzzle::{BLANK, Board, Goal, PuzzleError, Shape};

pub(super) fn lay(named: &Goal, shape: &Shape) -> Result<Board, PuzzleError> {
    let cells = shape.cells();
    let order: Vec<usize> = match named {
        Goal::BlankFirst => (1..cells).chain([0]).collect(),
        Goal::Snail if shape.is_rectangle() => spiral(shape.rows(), shape.columns()),
        Goal::Snail => {
            return unfit(format!(
                "snail needs a rectangle; {shape} takes blank-last, blank-first or a board"
            ));
        }
        _ => (0..cells).collect(),
    };
    let mut tiles = vec![BLANK; cells];
    for (&cell, tile) in order[..cells - 1].iter().zip(1..) {
        tiles[cell] = tile;
    }
    Ok(Board { shape: shape.clone(), tiles: tiles.into() })
}

/// The board that `blank-last` or `blank-first` stands for, if `start` has several blanks.
pub(crate) fn with_blanks_of(start: &Board, named: &Goal) -> Option<Goal> {
    let blanks = Some(start.count(BLANK)).filter(|&blanks| blanks > 1)?;
    let mut tiles: Vec<_> = (1..).take(start.tiles().len() - blanks).chain(vec![BLANK; blanks]).collect();
    match named {
        Goal::BlankLast => {}
        Goal::BlankFirst => tiles.rotate_right(blanks),
        _ => return None,
    }
    Some(Goal::Board(start.rearranged(tiles)))
}

fn spiral(rows: usize, columns: usize) -> Vec<usize> {
    let mut order = Vec::with_capacity(rows * columns);
    for ring in 0..rows.min(columns).div_ceil(2) {
        let (bottom, right) = (rows - 1 - ring, columns - 1 - ring);
        order.extend((ring..=right).map(|column| ring * columns + column));
        order.extend((ring + 1..=bottom).map(|row| row * columns + right));
        if ring < bottom && ring < right {
            order.extend((ring..right).rev().map(|column| bottom * columns + column));
            order.extend((ring + 1..bottom).rev().map(|row| row * columns + ring));
        }
    }
    order
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Tile;

    fn snail(rows: usize, columns: usize) -> Vec<Tile> {
        lay(&Goal::Snail, &Shape::rectangle(rows, columns).unwrap()).unwrap().tiles().to_vec()
    }

    #[test]
    fn the_snail_runs_clockwise_with_the_blank_last() {
        assert_eq!(snail(3, 3), [1, 2, 3, 8, 0, 4, 7, 6, 5]);
        assert_eq!(snail(3, 4), [1, 2, 3, 4, 10, 11, 0, 5, 9, 8, 7, 6]);
        assert_eq!(snail(4, 3), [1, 2, 3, 10, 11, 4, 9, 0, 5, 8, 7, 6]);
        assert_eq!(snail(3, 1), [1, 2, 0]);
        assert_eq!(snail(1, 1), [0]);
    }
}
