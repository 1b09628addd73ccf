//! The hop row: black and white tiles that slide or hop into one empty cell, until every W is left of every B.

use super::error::unfit;
use super::kind::Boards;
use super::{Allows, BLANK, Board, Direction, Goal, HopCost, Kind, Lattice, Metric, Move};
use super::{Puzzle, PuzzleError, Shape, Step, Tile};
use crate::search::Cost;

pub(crate) const WHITE: Tile = 1;
pub(crate) const BLACK: Tile = 2;

/// Where the white tiles are, counting tiles from the left and skipping the empty cell.
pub(crate) fn white_ranks(tiles: &[Tile]) -> impl Iterator<Item = usize> {
    let in_order = tiles.iter().filter(|&&tile| tile != BLANK).enumerate();
    in_order.filter(|&(_, &tile)| tile == WHITE).map(|(rank, _)| rank)
}

/// The numbers of black and of white tiles.
fn colours(shape: &Shape) -> (usize, usize) {
    if let Lattice::Hop { black, white } = shape.lattice() { (black, white) } else { (0, 0) }
}

/// The solved row whose empty cell is `empty`.
fn sorted_row(shape: &Shape, empty: usize) -> Board {
    let (black, white) = colours(shape);
    let mut tiles = [vec![WHITE; white], vec![BLACK; black]].concat();
    tiles.insert(empty, BLANK);
    Board { shape: shape.clone(), tiles: tiles.into() }
}

fn hopped(step: Step) -> usize {
    step.from().abs_diff(step.to()) - 1
}

pub(super) struct HopRow;

impl Kind for HopRow {
    fn metrics(&self, _: &Board) -> &'static [Metric] {
        &[Metric::Tile]
    }

    fn heuristics(&self) -> &'static [&'static str] {
        &["inversions", "misplaced", "zero"]
    }

    fn steepest_fall(&self, puzzle: &Puzzle) -> usize {
        let ((black, white), rules) = (colours(puzzle.shape()), puzzle.rules());
        if rules.hop_cost == HopCost::Unit { rules.max_hop.min(black.max(white)).max(1) } else { 1 }
    }

    fn allows(&self, puzzle: &Puzzle) -> Allows {
        Allows { sorting: true, passing: puzzle.rules().max_hop > 0, ..Allows::default() }
    }

    fn check_board(&self, board: &Board) -> Result<(), PuzzleError> {
        let (black, white) = colours(board.shape());
        match (board.count(BLACK), board.count(WHITE)) == (black, white) {
            true => Ok(()),
            false => unfit(format!("this hop row takes {black} B, {white} W and one E")),
        }
    }

    fn lay_named_goal(&self, _: &Goal, _: &Shape) -> Result<Board, PuzzleError> {
        unfit("a hop row has no named goals; give a hop state such as WWWEBBB, or no goal")
    }

    fn solved_board(&self, shape: &Shape) -> Result<Board, PuzzleError> {
        Ok(sorted_row(shape, colours(shape).1))
    }

    fn meets_goal(&self, puzzle: &Puzzle, tiles: &[Tile]) -> bool {
        match puzzle.partial_goal() {
            Some(goal) => goal.is_met_by(tiles),
            None => !tiles.iter().skip_while(|&&tile| tile != BLACK).any(|&tile| tile == WHITE),
        }
    }

    fn own_goal(&self) -> Option<&'static str> {
        Some("every W left of every B")
    }

    fn goals<'a>(&self, puzzle: &'a Puzzle) -> Boards<'a> {
        let empty_cells = if puzzle.goal.is_none() { 0..puzzle.shape().cells() } else { 0..0 };
        let sorted_rows = empty_cells.map(|empty| sorted_row(puzzle.shape(), empty));
        Box::new(puzzle.given_goals().chain(sorted_rows))
    }

    /// The empty cell goes in `order`, to nearer cells first.
    fn for_each_move(
        &self,
        puzzle: &Puzzle,
        tiles: &[Tile],
        order: &[Direction; 4],
        visit: &mut dyn FnMut(Move),
    ) {
        let (rules, blank) = (puzzle.rules(), tiles.iter().position(|&tile| tile == BLANK).unwrap_or(0));
        for &direction in order {
            let (room, sign) = match direction {
                Direction::Left => (blank, -1),
                Direction::Right => (tiles.len() - 1 - blank, 1),
                _ => continue,
            };
            for distance in 1..=room.min(rules.max_hop.saturating_add(1)) {
                let lands = blank.wrapping_add_signed(sign * distance as isize);
                visit(Move { blank, lands, cost: rules.hop_cost.of(distance) });
            }
        }
    }

    fn steps_of(&self, _: &Puzzle, _: &[Tile], legal: Move) -> Vec<Step> {
        vec![Step::new(legal.lands, legal.blank)]
    }

    fn step_cost(&self, puzzle: &Puzzle, tiles: &[Tile], _: Option<Step>, step: Step) -> Option<Cost> {
        step.tile_on(tiles)?;
        (hopped(step) <= puzzle.rules().max_hop).then(|| puzzle.rules().hop_cost.of(hopped(step) + 1))
    }

    fn why_illegal(&self, puzzle: &Puzzle, tiles: &[Tile], step: Step, board: &str) -> Option<String> {
        step.tile_on(tiles)?;
        let most = puzzle.rules().max_hop;
        Some(format!("on {board} it hops {} tiles, and the most allowed is {most}", hopped(step)))
    }

    fn letter(&self, tile: Tile) -> Option<char> {
        ['E', 'W', 'B'].get(usize::from(tile)).copied()
    }

    fn is_dark(&self, tile: Tile) -> bool {
        tile == BLACK
    }

    fn is_one_word(&self) -> bool {
        true
    }

    fn name_move(&self, _: &Shape, tiles: &[Tile], steps: &[Step]) -> Option<String> {
        let &[step] = steps else { return None };
        let tile = self.letter(tiles[step.from()])?;
        let way = if step.to() < step.from() { "left" } else { "right" };
        Some(match hopped(step) {
            0 => format!("{tile} slides {way}"),
            hopped => format!("{tile} hops {hopped} {way}"),
        })
    }
}
