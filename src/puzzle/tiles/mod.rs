//! Numbered tiles that slide into a neighbouring blank, on any shape.

mod goals;
mod pushes;

use super::{Allows, BLANK, Board, Direction, Goal, Kind, Lattice, Metric, Move};
use super::{Puzzle, PuzzleError, Shape, Step, Tile};
use crate::search::Cost;
pub(super) use goals::with_blanks_of;

pub(super) struct SlidingTiles;

impl Kind for SlidingTiles {
    fn metrics(&self, start: &Board) -> &'static [Metric] {
        match start.shape().lattice() == Lattice::Square && start.count(BLANK) == 1 {
            true => &[Metric::Tile, Metric::Slide],
            false => &[Metric::Tile],
        }
    }

    fn heuristics(&self) -> &'static [&'static str] {
        &["manhattan", "linear-conflict", "pdb", "misplaced", "euclidean", "gaschnig", "zero"]
    }

    fn steepest_fall(&self, puzzle: &Puzzle) -> usize {
        if puzzle.rules().metric == Metric::Slide { pushes::longest(puzzle.shape()) } else { 1 }
    }

    fn allows(&self, puzzle: &Puzzle) -> Allows {
        let additive = puzzle.rules().metric == Metric::Tile;
        let counting_moves = puzzle.tile_costs().is_unit();
        Allows {
            distances: true,
            additive,
            parity: additive && counting_moves && puzzle.goal().is_some() && puzzle.shape().is_bipartite(),
            route_pruning: additive && counting_moves && puzzle.start().count(BLANK) == 1,
            counting_moves,
            ..Allows::default()
        }
    }

    fn default_goal(&self, shape: &Shape) -> Option<Goal> {
        Some(if *shape == Shape::cross() { Goal::BlankFirst } else { Goal::BlankLast })
    }

    fn lay_named_goal(&self, named: &Goal, shape: &Shape) -> Result<Board, PuzzleError> {
        goals::lay(named, shape)
    }

    fn solved_board(&self, shape: &Shape) -> Result<Board, PuzzleError> {
        goals::lay(&self.default_goal(shape).unwrap_or(Goal::BlankLast), shape)
    }

    /// Blanks in reading order, each going in `order`, nearer cells first.
    fn for_each_move(
        &self,
        puzzle: &Puzzle,
        tiles: &[Tile],
        order: &[Direction; 4],
        visit: &mut dyn FnMut(Move),
    ) {
        let shape = puzzle.shape();
        let mut visit = |legal: Move| visit(Move { cost: puzzle.tile_cost(tiles[legal.lands]), ..legal });
        for blank in (0..tiles.len()).filter(|&cell| tiles[cell] == BLANK) {
            for &direction in order {
                for &first in shape.neighbours(blank) {
                    if tiles[first] != BLANK && shape.heading(blank, first) == direction {
                        puzzle.for_each_move_through(blank, first, &mut visit);
                    }
                }
            }
        }
    }

    fn steps_of(&self, puzzle: &Puzzle, _: &[Tile], legal: Move) -> Vec<Step> {
        puzzle.steps_of(legal).collect()
    }

    fn apply(&self, puzzle: &Puzzle, tiles: &mut [Tile], legal: Move) {
        puzzle.steps_of(legal).for_each(|step| tiles.swap(step.from(), step.to()));
    }

    fn step_cost(&self, puzzle: &Puzzle, tiles: &[Tile], previous: Option<Step>, step: Step) -> Option<Cost> {
        let cost = puzzle.tile_cost(step.tile_on(tiles)?);
        let shape = puzzle.shape();
        let heading = |step: Step| shape.heading(step.from(), step.to());
        let same_push =
            puzzle.rules().metric == Metric::Slide && previous.map(heading) == Some(heading(step));
        shape.neighbours(step.to()).contains(&step.from()).then_some(if same_push { 0 } else { cost })
    }

    fn why_illegal(&self, _: &Puzzle, tiles: &[Tile], step: Step, board: &str) -> Option<String> {
        Some(format!("on {board}, tile {} is not next to the blank", step.tile_on(tiles)?))
    }
}
