//! Sliding blocks: rigid pieces of any shape in a tray with walls, as in Klotski, or cars in their lanes, as in Rush Hour.

mod classes;
mod goals;
mod pieces;
mod reachable;
mod routes;
mod tray;

pub(crate) use classes::{PieceClass, classes, keeps_lanes};
pub(crate) use pieces::{TrayPiece, letter};

use super::error::unfit;
use super::kind::Boards;
use super::{Allows, BLANK, Board, Direction, Goal, Kind, Metric, Move, PartialGoal};
use super::{Puzzle, PuzzleError, Shape, Step, Tile};
use crate::search::{Cost, Limits, Stop};

pub(super) struct SlidingBlocks {
    pub cars: bool,
}

impl Kind for SlidingBlocks {
    fn name(&self) -> &'static str {
        if self.cars { "rush-hour" } else { "blocks" }
    }

    fn metrics(&self, _: &Board) -> &'static [Metric] {
        match self.cars {
            true => &[Metric::Slide, Metric::Tile, Metric::Piece],
            false => &[Metric::Piece, Metric::Tile, Metric::Slide],
        }
    }

    fn heuristics(&self) -> &'static [&'static str] {
        &["blocking", "misplaced", "manhattan", "zero"][usize::from(!self.cars)..]
    }

    fn steepest_fall(&self, _: &Puzzle) -> usize {
        1
    }

    fn allows(&self, _: &Puzzle) -> Allows {
        Allows { rigid_pieces: true, counting_moves: true, ..Allows::default() }
    }

    fn check_board(&self, board: &Board) -> Result<(), PuzzleError> {
        tray::check(board)
    }

    fn lay_named_goal(&self, _: &Goal, _: &Shape) -> Result<Board, PuzzleError> {
        unfit("a tray has no named goals; draw the pieces that matter, with ? elsewhere")
    }

    fn resolve_goal(&self, start: &Board, goal: Option<&Goal>) -> Result<Option<Goal>, PuzzleError> {
        let in_full = |board: Board| {
            PartialGoal::new(board.shape, board.tiles.iter().map(|&tile| Some(tile)).collect::<Vec<_>>())
        };
        let goal = match goal {
            None => goals::default(start),
            Some(Goal::Partial(goal)) => goals::fit(start, goal),
            Some(Goal::Board(board)) => goals::fit(start, &in_full(board.clone())?),
            Some(named) => self.lay_named_goal(named, start.shape()).and_then(in_full),
        };
        Ok(Some(Goal::Partial(goal?)))
    }

    fn solved_board(&self, _: &Shape) -> Result<Board, PuzzleError> {
        unfit("a tray's shape does not tell its pieces; give a tray")
    }

    fn meets_goal(&self, puzzle: &Puzzle, tiles: &[Tile]) -> bool {
        let is_met = |goal: &PartialGoal| {
            if goal.by_shape { goals::is_met_by_shape(goal, tiles) } else { goal.is_met_by(tiles) }
        };
        puzzle.partial_goal().is_some_and(is_met)
    }

    fn goals<'a>(&self, puzzle: &'a Puzzle) -> Boards<'a> {
        Box::new(self.goals_within(puzzle, &Limits::none()).into_iter().flatten())
    }

    /// Only those that the start can reach.
    fn goals_within<'a>(&self, puzzle: &'a Puzzle, limits: &Limits) -> Result<Boards<'a>, Stop> {
        Ok(Box::new(reachable::solved(self, puzzle, limits)?.into_iter()))
    }

    fn alike(&self, puzzle: &Puzzle) -> Vec<Vec<Tile>> {
        let several = classes(puzzle).into_iter().filter(|class| class.members.len() > 1);
        several.map(|class| class.members.iter().map(|piece| piece.name).collect()).collect()
    }

    /// Pieces in reading order, each going in `order`, to nearer places first.
    fn for_each_move(
        &self,
        puzzle: &Puzzle,
        tiles: &[Tile],
        order: &[Direction; 4],
        visit: &mut dyn FnMut(Move),
    ) {
        let shape = puzzle.shape();
        let blanks = (0..tiles.len()).filter(|&cell| tiles[cell] == BLANK);
        let beside_blanks: Vec<Tile> =
            blanks.flat_map(|cell| shape.neighbours(cell)).map(|&cell| tiles[cell]).collect();
        let cells = (0..tiles.len()).filter(|&cell| beside_blanks.contains(&tiles[cell]));
        for piece in cells.filter_map(|cell| TrayPiece::starting_at(shape, tiles, cell)) {
            for step in routes::last_steps(puzzle, tiles, &piece, order) {
                visit(Move { blank: step.to(), lands: piece.first, cost: 1 });
            }
        }
    }

    fn steps_of(&self, puzzle: &Puzzle, tiles: &[Tile], legal: Move) -> Vec<Step> {
        let piece = TrayPiece::starting_at(puzzle.shape(), tiles, legal.lands);
        piece.map(|piece| routes::route(puzzle, tiles, &piece, legal.blank)).unwrap_or_default()
    }

    fn apply(&self, puzzle: &Puzzle, tiles: &mut [Tile], legal: Move) {
        routes::shift(puzzle.shape(), tiles, legal.lands, legal.blank);
    }

    fn step_cost(&self, puzzle: &Puzzle, tiles: &[Tile], previous: Option<Step>, step: Step) -> Option<Cost> {
        let shape = puzzle.shape();
        let name =
            *tiles.get(step.from()).filter(|&name| *name != BLANK && !tiles[..step.from()].contains(name))?;
        let heading = |step: Step| shape.heading(step.from(), step.to());
        // A car's second cell is ahead of its first, along its length.
        let is_along = |way: Direction| {
            [way, way.opposite()]
                .iter()
                .any(|&way| shape.towards(step.from(), way).is_some_and(|cell| tiles[cell] == name))
        };
        let is_free = |cell: Option<usize>| cell.is_some_and(|cell| [BLANK, name].contains(&tiles[cell]));
        let is_legal = shape.neighbours(step.from()).contains(&step.to())
            && (!self.cars || is_along(heading(step)))
            && routes::carried(shape, tiles, step.from(), step.to()).all(is_free);
        let goes_on = |previous: Step| match puzzle.rules().metric {
            Metric::Tile => false,
            Metric::Slide => previous.to() == step.from() && heading(previous) == heading(step),
            Metric::Piece => previous.to() == step.from(),
        };
        is_legal.then(|| Cost::from(!previous.is_some_and(goes_on)))
    }

    fn take_step(&self, shape: &Shape, tiles: &mut [Tile], step: Step) {
        routes::shift(shape, tiles, step.from(), step.to());
    }

    fn why_illegal(&self, puzzle: &Puzzle, tiles: &[Tile], step: Step, board: &str) -> Option<String> {
        let shape = puzzle.shape();
        let piece = TrayPiece::starting_at(shape, tiles, step.from())?;
        let cause = if step.to() >= shape.cells() {
            "runs into a wall".into()
        } else if !shape.neighbours(step.from()).contains(&step.to()) {
            "can only step to a neighbouring cell".into()
        } else if !piece.may_go(shape, shape.heading(step.from(), step.to())) {
            "moves along its length only".into()
        } else {
            let mut met = piece.cells_at(shape, step.to()).flatten().map(|cell| tiles[cell]);
            let other = met.find(|tile| ![BLANK, piece.name].contains(tile));
            format!("runs into {}", other.map_or("a wall".into(), |other| letter(other).to_string()))
        };
        Some(format!("on {board}, {} {cause}", letter(piece.name)))
    }

    fn letter(&self, tile: Tile) -> Option<char> {
        Some(letter(tile))
    }

    /// Such as `B right 2`, or round a corner `B right 1 down 1`.
    fn name_move(&self, shape: &Shape, tiles: &[Tile], steps: &[Step]) -> Option<String> {
        let headings: Vec<_> = steps.iter().map(|step| shape.heading(step.from(), step.to())).collect();
        let runs = headings.chunk_by(PartialEq::eq).map(|run| format!(" {} {}", run[0].word(), run.len()));
        Some(runs.fold(letter(tiles[steps.first()?.from()]).to_string(), |text, run| text + &run))
    }
}
