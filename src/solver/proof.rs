//! A proof in progress, and the JSON in which it is stored and sent. Later releases must read this form.

use serde::{Deserialize, Serialize};

use crate::ida::{Iteration, IterationNotes, Route, is_legal};
use crate::puzzle::{Puzzle, Step};
use crate::search::Cost;

/// All that is known of one board.
#[derive(Clone, Default)]
pub(super) struct Proof {
    pub lower_bound: Cost,
    pub best: Option<Vec<Step>>,
    pub cost: Option<Cost>,
    pub iteration: Option<Iteration>,
    pub algorithm: Option<String>,
    pub heuristic: Option<String>,
}

/// Moves are written as `FROM>TO` cells, with a space between.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct WrittenProof {
    lower_bound: Cost,
    best: Option<String>,
    cost: Option<Cost>,
    iteration: Option<WrittenIteration>,
    algorithm: Option<String>,
    heuristic: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
struct WrittenIteration {
    threshold: Cost,
    #[serde(default)]
    from_goal: bool,
    subtrees: Vec<String>,
    #[serde(flatten)]
    notes: IterationNotes,
}

impl Proof {
    pub fn written(self) -> WrittenProof {
        let Self { lower_bound, best, cost, iteration, algorithm, heuristic } = self;
        let iteration =
            iteration.map(|Iteration { threshold, from_goal, subtrees, notes, .. }| WrittenIteration {
                threshold,
                from_goal,
                subtrees: subtrees.iter().map(|route| write_moves(route)).collect(),
                notes,
            });
        WrittenProof {
            lower_bound,
            best: best.as_deref().map(write_moves),
            cost,
            iteration,
            algorithm,
            heuristic,
        }
    }
}

impl WrittenProof {
    /// The proof, once its moves have been replayed on `puzzle`; or else what is wrong with it.
    pub fn read(&self, puzzle: &Puzzle) -> Result<Proof, &'static str> {
        let is_solution = |steps: &Route| puzzle.cost_of(steps).is_some_and(|cost| cost >= self.lower_bound);
        let best = self.best.as_deref().map(|moves| {
            read_moves(moves).filter(is_solution).ok_or("its best path is no solution within its bounds")
        });
        let iteration =
            self.iteration.as_ref().map(|WrittenIteration { threshold, from_goal, subtrees, notes }| {
                if *threshold > self.lower_bound && puzzle.allows().counting_moves {
                    return Err("its threshold is above its bound");
                }
                let searched = if *from_goal {
                    &puzzle.inverse().ok_or("its goal cannot be searched from")?
                } else {
                    puzzle
                };
                let route = |moves: &String| read_moves(moves).filter(|route| is_legal(searched, route));
                let subtrees = subtrees
                    .iter()
                    .map(route)
                    .collect::<Option<_>>()
                    .ok_or("it has moves that cannot be made")?;
                // A run with a tight limit would never get past the repeats.
                Ok(Iteration {
                    threshold: *threshold,
                    from_goal: *from_goal,
                    subtrees,
                    notes: notes.clone(),
                    may_repeat: false,
                })
            });
        Ok(Proof {
            lower_bound: self.lower_bound,
            best: best.transpose()?,
            cost: self.cost,
            iteration: iteration.transpose()?,
            algorithm: self.algorithm.clone(),
            heuristic: self.heuristic.clone(),
        })
    }
}

fn write_moves(steps: &[Step]) -> String {
    steps.iter().map(|step| format!("{}>{}", step.from(), step.to())).collect::<Vec<_>>().join(" ")
}

fn read_moves(text: &str) -> Option<Route> {
    let step = |(from, to): (&str, &str)| Some(Step::new(from.parse().ok()?, to.parse().ok()?));
    text.split_whitespace().map(|word| word.split_once('>').and_then(step)).collect()
}
