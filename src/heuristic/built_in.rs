//! Which built-in estimate fits which puzzle, and where it is admissible.

use super::euclidean::Euclidean;
use super::formula::{BuiltIn, Formula, Function, Operator, Term};
use super::gaschnig::Gaschnig;
use super::inversions::Inversions;
use super::linear_conflict::LinearConflict;
use super::manhattan::Manhattan;
use super::misplaced::{Misplaced, misplaced_in_row};
use super::targets::Targets;
use super::tray::TrayHomes;
use super::{Estimator, Fault, Heuristic, TermEstimate};
use crate::puzzle::{Board, Metric, Puzzle, Tile};
use crate::search::{Cost, round_up};

type Measure<'a> = Box<dyn Fn(&[Tile]) -> f64 + 'a>;

/// The kind's heuristics, the default first. `inversions` needs to know the order of all tiles.
fn names(puzzle: &Puzzle) -> Vec<&'static str> {
    let fits = |name: &&str| *name != BuiltIn::Inversions.name() || puzzle.partial_goal().is_none();
    puzzle.kind().heuristics().iter().copied().filter(fits).collect()
}

/// The names of the heuristics that mean something on `puzzle`, the weakest first.
pub(crate) fn fitting(puzzle: &Puzzle) -> Vec<&'static str> {
    let all = BuiltIn::ALL.map(BuiltIn::name).into_iter().chain(["pdb"]);
    all.filter(|name| names(puzzle).contains(name)).collect()
}

/// The refusal of a heuristic that means nothing on `puzzle`.
pub(crate) fn unfit(name: &str, puzzle: &Puzzle) -> Fault {
    let fitting = names(puzzle).join(", ");
    let goal = if puzzle.partial_goal().is_some() { " under a goal with ?" } else { "" };
    Fault::Invalid(format!(
        "the heuristic {name} does not fit {}{goal}; use {fitting} or command",
        puzzle.shape()
    ))
}

impl BuiltIn {
    pub(crate) fn on(self, puzzle: &Puzzle) -> Result<TermEstimate<'_>, Fault> {
        if !names(puzzle).contains(&self.name()) {
            return Err(unfit(self.name(), puzzle));
        }
        if puzzle.allows().rigid_pieces {
            return Ok(self.on_tray(puzzle));
        }
        let targets = || Targets::new(puzzle);
        let of: Measure = match self {
            Self::Zero => Box::new(|_| 0.0),
            Self::Misplaced if puzzle.goal().is_none() && puzzle.partial_goal().is_none() => {
                Box::new(|tiles| misplaced_in_row(tiles) as f64)
            }
            Self::Misplaced => {
                let misplaced = Misplaced::new(puzzle);
                Box::new(move |tiles| misplaced.of(tiles).into())
            }
            Self::Inversions => {
                let inversions = Inversions::new(puzzle.start().tiles(), puzzle.goal().map(Board::tiles));
                Box::new(move |tiles| inversions.of(tiles) as f64)
            }
            Self::Gaschnig => {
                let gaschnig = Gaschnig::new(&targets());
                Box::new(move |tiles| gaschnig.of(tiles) as f64)
            }
            Self::Euclidean => {
                let euclidean = Euclidean::new(&targets());
                Box::new(move |tiles| euclidean.of(tiles))
            }
            Self::Manhattan => {
                let manhattan = Manhattan::new(&targets());
                Box::new(move |tiles| manhattan.of(tiles) as f64)
            }
            Self::LinearConflict => {
                let conflicts = LinearConflict::new(&targets());
                Box::new(move |tiles| conflicts.of(tiles) as f64)
            }
            Self::Blocking => return Err(unfit(self.name(), puzzle)),
        };
        Ok(TermEstimate::new(self.name(), self.steepest_fall(puzzle) == 1, move |tiles: &[Tile]| {
            Ok(of(tiles))
        }))
    }

    /// The most that the estimate can fall for each unit of cost.
    fn steepest_fall(self, puzzle: &Puzzle) -> usize {
        match self {
            Self::Zero => 1,
            // Even a hop moves one tile only, and costs at least 1.
            Self::Misplaced if puzzle.allows().sorting => 1,
            _ => puzzle.kind().steepest_fall(puzzle),
        }
    }

    fn on_tray(self, puzzle: &Puzzle) -> TermEstimate<'_> {
        let homes = TrayHomes::new(puzzle);
        let is_admissible = self != Self::Manhattan || puzzle.rules().metric == Metric::Tile;
        TermEstimate::new(self.name(), is_admissible, move |tiles: &[Tile]| {
            Ok(match self {
                Self::Blocking => homes.blocking(tiles),
                Self::Misplaced => homes.misplaced(tiles),
                Self::Manhattan => homes.manhattan(tiles),
                _ => 0,
            } as f64)
        })
    }
}

impl<'a> Estimator<'a> {
    /// The kind's default, scaled down where a move can be worth several.
    pub(crate) fn standard(puzzle: &'a Puzzle) -> Self {
        let base = BuiltIn::named(names(puzzle)[0]).unwrap_or(BuiltIn::Zero);
        let term = Formula::Term(Term::BuiltIn(base));
        let formula = match base.steepest_fall(puzzle) {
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
