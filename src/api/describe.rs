//! All that the page needs to draw and play a puzzle without knowing a rule.

use serde::Serialize;

use super::request::Remarks;
use crate::puzzle::{Board, Direction, Goal, HopCost, Puzzle, Replay, Scrambler, Solvability, Step, Tile};
use crate::search::Cost;

/// Long slides and hops make the list of moves grow with the square of a row, so it is cut here.
const MOST_STEPS_OFFERED: usize = 100_000;

#[derive(Serialize)]
pub(super) struct Description {
    board: Board,
    drawing: String,
    tiles: Vec<Tile>,
    cost: Cost,
    solved: bool,
    moves: Vec<LegalMove>,

    goal: Option<String>,
    goal_tiles: Option<Vec<Option<Tile>>>,
    goal_name: Option<&'static str>,
    goal_is_default: bool,
    named_goals: Vec<&'static str>,

    /// `None` where only a search can tell.
    solvable: Option<bool>,
    reason: Option<String>,
    reachable_goals: Vec<&'static str>,
    states: Option<u64>,

    shape: Option<String>,
    description: String,
    lattice: &'static str,
    rows: usize,
    columns: usize,
    cells: Vec<(usize, usize)>,

    puzzle: &'static str,
    metric: &'static str,
    metrics: Vec<&'static str>,
    tile_cost: String,
    max_hop: usize,
    hop_cost: &'static str,
    heuristics: Vec<&'static str>,

    #[serde(flatten)]
    remarks: Remarks,
}

#[derive(Serialize)]
struct LegalMove {
    cost: Cost,
    steps: Vec<Step>,
}

/// Describes `puzzle` as it stands after `replay`.
pub(super) fn describe(puzzle: &Puzzle, replay: Replay, remarks: Remarks) -> Description {
    let puzzle = puzzle.starting_from(replay.tiles.as_slice());
    let (board, shape, rules) = (puzzle.start(), puzzle.shape(), puzzle.rules());
    let fitting: Vec<Goal> = Goal::NAMED.into_iter().filter(|named| named.on(shape).is_ok()).collect();
    let (solvable, reason, reachable) = match puzzle.solvability() {
        Solvability::Solvable => (Some(true), None, Vec::new()),
        Solvability::Undecided => (None, None, Vec::new()),
        Solvability::Unsolvable { reason, reachable } => (Some(false), Some(reason), reachable),
    };
    let whole_goal = puzzle.goal().map(|goal| goal.tiles().iter().copied().map(Some).collect());
    Description {
        board: board.clone(),
        drawing: board.draw(),
        cost: replay.cost,
        solved: puzzle.is_solved(&replay.tiles),
        tiles: replay.tiles,
        moves: legal_moves(&puzzle),

        goal: puzzle.goal_text(),
        goal_tiles: whole_goal.or_else(|| puzzle.partial_goal().map(|goal| goal.cells().to_vec())),
        goal_name: puzzle.goal_name(),
        goal_is_default: Puzzle::with(board.clone(), None, rules)
            .is_ok_and(|usual| usual.goal_text() == puzzle.goal_text()),
        named_goals: fitting.iter().filter_map(Goal::name).collect(),

        solvable,
        reason,
        reachable_goals: reachable.iter().filter_map(Goal::name).collect(),
        states: Scrambler::new(&puzzle, 0).boards(),

        shape: shape.name(),
        description: shape.to_string(),
        lattice: shape.lattice().name(),
        rows: shape.rows(),
        columns: shape.columns(),
        cells: (0..shape.cells()).map(|cell| shape.position(cell)).collect(),

        puzzle: puzzle.kind().name(),
        metric: rules.metric.name(),
        metrics: puzzle.kind().metrics(board).iter().map(|metric| metric.name()).collect(),
        tile_cost: puzzle.tile_costs().to_string(),
        max_hop: rules.max_hop,
        hop_cost: match rules.hop_cost {
            HopCost::Hopped => "hopped",
            HopCost::Distance => "distance",
            HopCost::Unit => "unit",
        },
        heuristics: crate::heuristic::fitting(&puzzle),

        remarks,
    }
}

fn legal_moves(puzzle: &Puzzle) -> Vec<LegalMove> {
    let (mut moves, mut offered) = (Vec::new(), 0);
    puzzle.for_each_move(puzzle.start().tiles(), &Direction::ALL, |legal| {
        if offered < MOST_STEPS_OFFERED {
            let steps = puzzle.steps_on(puzzle.start().tiles(), legal);
            offered += steps.len();
            moves.push(LegalMove { cost: legal.cost, steps });
        }
    });
    moves
}
