//! Finding all cheapest solutions, once one is proven.

use super::space::Space;
use super::{Outcome, Status};
use crate::bounds::AllSolutions;
use crate::heuristic::Estimator;
use crate::options::Options;
use crate::puzzle::{Move, Puzzle, Step, Words, with_words};
use crate::search::{Cost, Limits, Stats, Stop, count_cheapest_paths};

/// Adds the count and the list to `outcome`, with a `reason` if either is short.
pub(super) fn add_all_solutions(outcome: &mut Outcome, puzzle: &Puzzle, options: &Options, limits: Limits) {
    let Some(least) = outcome.cost.filter(|_| outcome.optimal) else {
        let count = (outcome.status == Status::Unsolvable).then_some(0);
        outcome.all = Some(AllSolutions { count, solutions: Vec::new() });
        return;
    };
    // The list may take a quarter of the memory, and as much again while it is printed.
    let room = limits.memory.map_or(u64::MAX, |bytes| bytes / 4);
    let mut list =
        SolutionList { solutions: Vec::new(), most: options.most_solutions(), room, is_cut: false };
    let limits = Limits { nodes: limits.nodes.map(|most| most.saturating_sub(outcome.expanded)), ..limits };
    let limits = limits.less_memory(room.saturating_mul(2));
    let (count, stats) = with_words!(puzzle, W => count_on::<W>(puzzle, least, options, limits, &mut list));

    outcome.expanded += stats.expanded;
    outcome.generated += stats.generated;
    outcome.reason = match count {
        Err(stop) => Some(format!("{stop} before all solutions were found")),
        Ok(u64::MAX) => Some("there are too many solutions to count, more than 10¹⁹".into()),
        Ok(_) => list.is_cut.then(|| format!("{} before all solutions were listed", Stop::Memory)),
    };
    if list.solutions.is_empty() {
        outcome.steps.iter().for_each(|proven| _ = list.add(proven.clone()));
    }
    let count = count.ok().filter(|&count| count < u64::MAX);
    outcome.all = Some(AllSolutions { count, solutions: list.solutions });
}

fn count_on<W: Words>(
    puzzle: &Puzzle,
    least: Cost,
    options: &Options,
    limits: Limits,
    list: &mut SolutionList,
) -> (Result<u64, Stop>, Stats) {
    let estimator = Estimator::strongest(puzzle);
    let space = Space::<W>::new(puzzle, options.move_order, Some(&estimator), limits.clone());
    count_cheapest_paths(&space, least, limits, |moves: &[Move]| {
        let steps = puzzle.path(moves.iter().copied());
        assert_eq!(puzzle.cost_of(&steps), Some(least), "a search returned a path that does not replay");
        list.add(steps)
    })
}

/// The first solutions, up to a number and a size.
struct SolutionList {
    solutions: Vec<Vec<Step>>,
    most: usize,
    /// The bytes still free.
    room: u64,
    is_cut: bool,
}

impl SolutionList {
    /// Whether more are wanted after this one.
    fn add(&mut self, steps: Vec<Step>) -> bool {
        if self.solutions.len() < self.most {
            let bytes = steps.capacity() * size_of::<Step>() + 3 * size_of::<Vec<Step>>();
            match self.room.checked_sub(bytes as u64) {
                Some(room) => {
                    self.room = room;
                    self.solutions.push(steps);
                }
                None => self.is_cut = true,
            }
        }
        self.solutions.len() < self.most && !self.is_cut
    }
}
