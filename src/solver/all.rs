//! Finding all cheapest solutions, once one is proven.

use std::sync::{Mutex, PoisonError};

use super::job::{Halt, Job};
use super::space::StateSpace;
use super::{Outcome, Solver, Status};
use crate::bounds::{AllSolutions, Bounds, Counters, Watch};
use crate::heuristic::Estimator;
use crate::ida::{Iteration, Listing};
use crate::options::Options;
use crate::pdb::Layout;
use crate::platform::Cores;
use crate::puzzle::{BLANK, Move, Puzzle, Step, Words, with_words};
use crate::search::{Cancel, Cost, Limits, Stats, Stop, count_cheapest_paths};

impl Solver {
    /// Adds the count and the list to `outcome`, with a `reason` if either is short.
    pub(super) fn add_all_solutions(
        &self,
        outcome: &mut Outcome,
        puzzle: &Puzzle,
        options: &Options,
        limits: Limits,
        watch: &Watch,
        cores: &Cores,
    ) {
        let Some(least) = outcome.cost.filter(|_| outcome.optimal) else {
            let count = (outcome.status == Status::Unsolvable).then_some(0);
            outcome.all = Some(AllSolutions { count, solutions: Vec::new() });
            return;
        };
        // The list may take a quarter of the memory, and as much again while it is printed.
        let memory = limits.memory.map(|memory| self.store.make_room(None, memory / 4, memory));
        let room = memory.map_or(u64::MAX, |bytes| bytes / 4);
        let mut list =
            SolutionList { solutions: Vec::new(), most: options.most_solutions(), room, is_cut: false };
        let limits =
            Limits { nodes: limits.nodes.map(|most| most.saturating_sub(outcome.expanded)), ..limits };
        let (count, stats) = if least > 0 && !options.is_textbook() && self.has_tables(puzzle, &limits) {
            let (bounds, counters) =
                (&Bounds::new(puzzle, Cancel::new(), watch), &Counters::new(limits.nodes));
            let most = room / (outcome.steps.as_ref().map_or(1, Vec::len) * 2 * Listing::MOVE_BYTES) as u64;
            let listing = Mutex::new(Listing::new(list.most.min(most.try_into().unwrap_or(usize::MAX))));
            let mut last = Iteration { may_repeat: false, ..Iteration::new(least) };
            last.notes.previous = outcome.expanded;
            let job = Job {
                iteration: Mutex::new(Some(last)),
                listing: Some(&listing),
                ..Job::new(&self.store, puzzle, options, watch, bounds, counters)
            };
            let end = job.prove(&limits, cores);
            outcome.table_seconds += job.methods().table_time.as_secs_f64();
            let listing = listing.into_inner().unwrap_or_else(PoisonError::into_inner);
            let count = listing.count;
            listing.into_paths(puzzle).for_each(|steps| _ = list.add(replayed(puzzle, steps, least)));
            list.is_cut |= list.solutions.len() < list.most && (list.solutions.len() as u64) < count;
            let stats =
                Stats { expanded: counters.expanded(), generated: counters.generated(), ..Stats::default() };
            match end {
                Err(Halt::Limit(stop)) => (Err(stop), stats),
                Err(Halt::TurnOver) if count > 0 => (Ok(count), stats),
                _ => return outcome.disown(),
            }
        } else {
            let limits = Limits { memory, ..limits }.less_memory(room.saturating_mul(2));
            with_words!(puzzle, W => count_on::<W>(puzzle, least, options, limits, &mut list))
        };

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

    /// A board that needed tables is beyond the search that remembers boards, and the tuned one lists its solutions.
    fn has_tables(&self, puzzle: &Puzzle, limits: &Limits) -> bool {
        let layout = Layout::of(puzzle).filter(|_| puzzle.start().count(BLANK) == 1);
        layout.is_some_and(|layout| {
            self.store.slot(layout, false, limits.memory.unwrap_or(u64::MAX)).loaded().0.is_some()
        })
    }
}

fn replayed(puzzle: &Puzzle, steps: Vec<Step>, least: Cost) -> Vec<Step> {
    assert_eq!(puzzle.cost_of(&steps), Some(least), "a search returned a path that does not replay");
    steps
}

fn count_on<W: Words>(
    puzzle: &Puzzle,
    least: Cost,
    options: &Options,
    limits: Limits,
    list: &mut SolutionList,
) -> (Result<u64, Stop>, Stats) {
    let estimator = Estimator::strongest(puzzle);
    let space = StateSpace::<W>::new(puzzle, options.move_order, Some(&estimator), limits.clone());
    count_cheapest_paths(&space, least, limits, |moves: &[Move]| {
        list.add(replayed(puzzle, puzzle.path(moves.iter().copied()), least))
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
