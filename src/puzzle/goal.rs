//! The named goals, and whether a board has a goal's tiles.

use std::collections::BTreeMap;

use super::{BLANK, Board, PuzzleError, Shape, Tile};

/// The arrangement to reach.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// 1, 2, 3 … in reading order, then the blank.
    BlankLast,
    /// The blank, then 1, 2, 3 … in reading order.
    BlankFirst,
    /// 1, 2, 3 … clockwise from the top left, then the blank. Rectangles only.
    Snail,
    /// Exactly this board.
    Board(Board),
}

impl Goal {
    pub(crate) const NAMED: [Goal; 3] = [Goal::BlankLast, Goal::BlankFirst, Goal::Snail];

    /// The goal's name on the command line, unless it is a board.
    pub fn name(&self) -> Option<&'static str> {
        match self {
            Goal::BlankLast => Some("blank-last"),
            Goal::BlankFirst => Some("blank-first"),
            Goal::Snail => Some("snail"),
            Goal::Board(_) => None,
        }
    }

    /// The goal laid on `shape`.
    pub fn on(&self, shape: &Shape) -> Result<Board, PuzzleError> {
        let unfit = |message: String| Err(PuzzleError::Unfit(message));
        let cells = shape.cells();
        let order: Vec<usize> = match self {
            Goal::Board(board) if board.shape() == shape => return Ok(board.clone()),
            Goal::Board(board) => {
                return unfit(format!("the board is {shape}, but the goal is {}", board.shape()));
            }
            _ if shape.is_hop_row() => {
                return unfit(
                    "a hop row has no named goals; give a hop state such as WWWEBBB, or no goal".into(),
                );
            }
            Goal::BlankLast => (0..cells).collect(),
            Goal::BlankFirst => (1..cells).chain([0]).collect(),
            Goal::Snail if shape.is_rectangle() => spiral(shape.rows(), shape.columns()),
            Goal::Snail => {
                return unfit(format!(
                    "snail needs a rectangle; {shape} takes blank-last, blank-first or a board"
                ));
            }
        };
        let mut tiles = vec![BLANK; cells];
        for (&cell, tile) in order[..cells - 1].iter().zip(1..) {
            tiles[cell] = tile;
        }
        Board::new(shape.clone(), tiles)
    }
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

pub(super) fn check_same_tiles(board: &Board, goal: &Board) -> Result<(), PuzzleError> {
    if board.sorted_tiles() == goal.sorted_tiles() {
        return Ok(());
    }
    let mut counts = BTreeMap::<Tile, (usize, usize)>::new();
    board.tiles().iter().for_each(|&tile| counts.entry(tile).or_default().0 += 1);
    goal.tiles().iter().for_each(|&tile| counts.entry(tile).or_default().1 += 1);
    let surplus = counts.iter().filter(|(_, (has, wants))| has > wants);
    let missing = counts.iter().filter(|(_, (has, wants))| has < wants);
    Err(PuzzleError::WrongTiles {
        surplus: surplus.map(|(&tile, &(_, wants))| (tile, wants > 0)).collect(),
        missing: missing.map(|(&tile, _)| tile).collect(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn snail(rows: usize, columns: usize) -> Vec<Tile> {
        Goal::Snail.on(&Shape::rectangle(rows, columns).unwrap()).unwrap().tiles().to_vec()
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
