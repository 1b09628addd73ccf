//! Which built-in estimate fits which puzzle, and where it is admissible.

use super::euclidean::Euclidean;
use super::formula::{BuiltIn, Formula, Function, Operator, Term};
use super::gaschnig::gaschnig;
use super::inversions::Inversions;
use super::linear_conflict::{LinearConflict, lines};
use super::manhattan::Manhattan;
use super::misplaced::{misplaced, misplaced_in_row};
use super::targets::Targets;
use super::{Estimator, Fault, Heuristic, Part};
use crate::puzzle::{Board, Direction, HopCost, Lattice, Metric, Puzzle, Tile};
use crate::search::{Cost, round_up};

type Measure<'a> = Box<dyn Fn(&[Tile]) -> f64 + 'a>;

/// The most that `manhattan`, or on a hop row `inversions`, can fall for each unit of cost.
fn steepest_fall(puzzle: &Puzzle) -> usize {
    let (shape, rules) = (puzzle.shape(), puzzle.rules());
    let fall = match shape.lattice() {
        Lattice::Hop { black, white } if rules.hop_cost == HopCost::Unit => {
            rules.max_hop.min(black.max(white))
        }
        _ if rules.metric == Metric::Slide => {
            let all = lines(shape, Direction::Right).chain(lines(shape, Direction::Down));
            all.map(|line| line.len() - 1).max().unwrap_or(1)
        }
        _ => 1,
    };
    fall.max(1)
}

/// The refusal of a heuristic that means nothing on `puzzle`.
pub(crate) fn unfit(name: &str, puzzle: &Puzzle) -> Fault {
    let fitting = match puzzle.shape().is_hop_row() {
        true => "inversions, misplaced, zero",
        false => "manhattan, linear-conflict, pdb, misplaced, euclidean, gaschnig, zero",
    };
    Fault::Invalid(format!("the heuristic {name} does not fit {}; use {fitting} or command", puzzle.shape()))
}

impl BuiltIn {
    pub(crate) fn on(self, puzzle: &Puzzle) -> Result<Part<'_>, Fault> {
        let is_hop_row = puzzle.shape().is_hop_row();
        // Even a hop moves one tile only, and costs at least 1.
        let is_admissible =
            self == Self::Zero || (self == Self::Misplaced && is_hop_row) || steepest_fall(puzzle) == 1;
        let of: Measure = match (self, puzzle.goal()) {
            (Self::Zero, _) => Box::new(|_| 0.0),
            (Self::Misplaced, None) => Box::new(|tiles| misplaced_in_row(tiles) as f64),
            (Self::Misplaced, Some(goal)) => Box::new(|tiles| misplaced(tiles, goal.tiles()) as f64),
            (Self::Inversions, goal) if is_hop_row => {
                let inversions = Inversions::new(puzzle.start().tiles(), goal.map(Board::tiles));
                Box::new(move |tiles| inversions.of(tiles) as f64)
            }
            (Self::Gaschnig, Some(goal)) if !is_hop_row => {
                Box::new(|tiles| gaschnig(tiles, goal.tiles()) as f64)
            }
            (Self::Euclidean, Some(goal)) if !is_hop_row => {
                let euclidean = Euclidean::new(goal, &Targets::new(goal));
                Box::new(move |tiles| euclidean.of(tiles))
            }
            (Self::Manhattan, Some(goal)) if !is_hop_row => {
                let manhattan = Manhattan::new(goal, &Targets::new(goal));
                Box::new(move |tiles| manhattan.of(tiles) as f64)
            }
            (Self::LinearConflict, Some(goal)) if !is_hop_row => {
                let conflicts = LinearConflict::new(goal, &Targets::new(goal));
                Box::new(move |tiles| conflicts.of(tiles) as f64)
            }
            _ => return Err(unfit(self.name(), puzzle)),
        };
        Ok(Part::new(self.name(), is_admissible, move |tiles: &[Tile]| Ok(of(tiles))))
    }
}

impl<'a> Estimator<'a> {
    /// `inversions` on a hop row and `manhattan` elsewhere, scaled down where a move can be worth several.
    pub(crate) fn standard(puzzle: &'a Puzzle) -> Self {
        let base = if puzzle.shape().is_hop_row() { BuiltIn::Inversions } else { BuiltIn::Manhattan };
        let term = Formula::Term(Term::BuiltIn(base));
        let formula = match steepest_fall(puzzle) {
            1 => term,
            fall => {
                let scaled =
                    Formula::Binary(Operator::Divide, Box::new([term, Formula::Number(fall as f64)]));
                Formula::Call(Function::Ceil, vec![scaled])
            }
        };
        Self::of_built_ins(formula, puzzle)
    }

    /// The best built-in estimate that is admissible on `puzzle`.
    pub(crate) fn strongest(puzzle: &'a Puzzle) -> Self {
        match puzzle.allows().additive {
            true => Self::of_built_ins(Formula::Term(Term::BuiltIn(BuiltIn::LinearConflict)), puzzle),
            false => Self::standard(puzzle),
        }
    }

    /// `formula` must fit `puzzle` and be admissible on it.
    fn of_built_ins(formula: Formula<Term>, puzzle: &'a Puzzle) -> Self {
        let bound = Self::new(&Heuristic(formula), puzzle, |_| Err(unfit("given", puzzle)));
        bound.expect("the estimate was chosen to fit").known_admissible()
    }
}

/// The best bound that a built-in estimate proves on the cost of solving `puzzle`.
pub(crate) fn lower_bound(puzzle: &Puzzle) -> Cost {
    let start = puzzle.start().tiles();
    let estimate = Estimator::strongest(puzzle).of(start).map_or(0, round_up);
    estimate.max(Cost::from(!puzzle.is_solved(start)))
}
