//! One pass over some subtrees, on all cores, until they are searched or the task says to pause.

use std::sync::{Mutex, OnceLock};

use super::iteration::{Iteration, IterationNotes, Route, steps_along};
use super::listing::Listing;
use super::share::Exchange;
use crate::bounds::{Bounds, Counters, Progress, Watch};
use crate::platform::{Cores, Instant, locked, on_panic};
use crate::puzzle::{Puzzle, Step};
use crate::search::{Cost, Limits, Stop};

/// A thread claims this many expansions at a time, so that the hot loop touches nothing shared.
const LOT: u64 = 4096;
const EXPANSIONS_BETWEEN_NEWS: u64 = 1 << 16;
/// Idle cores are called in after each so many steps.
const STEPS_ALONE: usize = 128;
/// An idle thread gets every second one of this many open nodes. They are the shallowest, and hold most of the work.
pub(super) const SHARED_NODES: usize = 128;

/// What one call of an engine may spend, and where it reports.
#[derive(Clone)]
pub(crate) struct Task<'a> {
    /// The inverse of the bounds' puzzle, for an iteration from the goal.
    pub puzzle: &'a Puzzle,
    pub bounds: &'a Bounds<'a>,
    pub counters: &'a Counters,
    pub cores: &'a Cores,
    pub watch: &'a Watch,
    pub limits: &'a Limits,
    /// When to pause, which is no error. Its `nodes` is the counters' total to pause at.
    pub pause: Limits,
    /// Takes every solution instead of the bounds, for an engine that keeps them all.
    pub listing: Option<&'a Mutex<Listing>>,
}

/// Why an engine cannot go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Interrupt {
    Limit(Stop),
    /// The tables contradict themselves, or led to a path that does not replay.
    WrongTables,
}

impl From<Stop> for Interrupt {
    fn from(stop: Stop) -> Self {
        Self::Limit(stop)
    }
}

/// The search of one board with one set of tables.
pub(crate) trait Engine {
    /// The heuristic in use, as a formula.
    fn heuristic(&self) -> String;

    /// About how many nanoseconds an expansion takes, in the unit in which tables are priced.
    fn expansion_cost(&self) -> u64;

    /// Its estimate at the start.
    fn estimate(&self) -> Cost;

    /// Searches the subtrees, and leaves those in `iteration` that it did not get to, after an error too. It pauses
    /// as soon as it has offered a path.
    fn search(&mut self, task: &Task, iteration: &mut Iteration) -> Result<(), Interrupt>;
}

/// One thread's open nodes.
pub(super) trait Expander {
    /// Opens the node at the end of a legal `route`, unless it is pruned on the way. It may be the goal.
    fn open(&mut self, route: Route, done: &mut Done);

    fn is_idle(&self) -> bool;

    /// Works for a moment, on at most `most` expansions.
    fn step(&mut self, most: usize, done: &mut Done) -> Result<(), Stop>;

    /// Gives up about half of the work.
    fn split(&mut self) -> Vec<Route>;

    fn into_subtrees(self) -> Vec<Route>;
}

/// What one thread has done.
#[derive(Default)]
pub(super) struct Done {
    pub expanded: u64,
    pub generated: u64,
    pub lookups: u64,
    pub max_depth: u32,
    pub solutions: Vec<Route>,
}

/// Searches `iteration` with an expander on each thread.
pub(super) fn run<E: Expander>(
    task: &Task,
    iteration: &mut Iteration,
    expander: impl Fn() -> E + Sync,
) -> Result<(), Interrupt> {
    let (before, started) = (task.counters.expanded(), Instant::now());
    let tell = |expanded: u64| {
        task.watch.report(Progress::Expanded(expanded));
        let (IterationNotes { expanded: earlier, expected, .. }, new) =
            (&iteration.notes, expanded.saturating_sub(before).max(1) as f64);
        // An iteration that has outgrown the guess is taken to have a tenth to go.
        let (done, all) = (*earlier as f64 + new, (*expected as f64).max((*earlier as f64 + new) * 1.1));
        if *expected > 0 {
            let seconds_left = (all - done) * started.elapsed().as_secs_f64() / new;
            task.watch.report(Progress::Iteration { done: done / all, seconds_left });
        }
    };
    let from_goal = iteration.from_goal;
    let (exchange, error) = (Exchange::new(std::mem::take(&mut iteration.subtrees)), OnceLock::new());
    let work = |recruit: &dyn Fn()| {
        // The others would wait for this thread's subtrees for ever.
        let _guard = on_panic(|| exchange.close(Vec::new()));
        let mut worker = Worker { task, from_goal, tell: &tell, done: Done::default(), claimed: 0 };
        let mut expander = expander();
        let end = worker.search(&mut expander, &exchange, recruit);
        if let Err(interrupt) = worker.offer_solutions().and(end) {
            error.get_or_init(|| interrupt);
        }
        // Nobody needs the subtrees of a finished proof, and the whole tree is quicker to list.
        exchange.close(if task.bounds.is_closed() { vec![Route::new()] } else { expander.into_subtrees() });
    };
    task.cores.lead(work, &|| work(&|| ()));
    iteration.notes.expanded += task.counters.expanded().saturating_sub(before);
    iteration.subtrees = exchange.into_subtrees();
    error.into_inner().filter(|_| !task.bounds.is_closed()).map_or(Ok(()), Err)
}

struct Worker<'a> {
    task: &'a Task<'a>,
    from_goal: bool,
    /// Reports progress, given the counters' total.
    tell: &'a dyn Fn(u64),
    done: Done,
    /// The expansions taken from the counters.
    claimed: u64,
}

impl Worker<'_> {
    fn search(
        &mut self,
        expander: &mut impl Expander,
        exchange: &Exchange,
        recruit: &dyn Fn(),
    ) -> Result<(), Interrupt> {
        for steps in 1.. {
            if expander.is_idle() {
                let Some(subtrees) = exchange.take(steps > 1) else { break };
                subtrees.into_iter().for_each(|route| expander.open(route, &mut self.done));
            }
            self.task.limits.check()?;
            let most = self.unspent()?.min(self.until_pause()).max(1);
            expander.step(most as usize, &mut self.done)?;
            self.list_solutions();
            if !self.done.solutions.is_empty()
                || self.until_pause() == 0
                || !exchange.attend(|| expander.split())
            {
                break;
            }
            if steps % STEPS_ALONE == 0 {
                recruit();
            }
        }
        Ok(())
    }

    fn unspent(&mut self) -> Result<u64, Stop> {
        let unspent = self.claimed - self.done.expanded;
        // The rest of a lot would make a poor batch.
        if unspent < LOT / 16 {
            match self.task.counters.claim(LOT) {
                Ok(more) => self.claimed += more,
                Err(stop) => return if unspent == 0 { Err(stop) } else { Ok(unspent) },
            }
            let expanded = self.task.counters.expanded();
            if expanded % EXPANSIONS_BETWEEN_NEWS < LOT {
                (self.tell)(expanded);
            }
        }
        Ok(self.claimed - self.done.expanded)
    }

    fn until_pause(&self) -> u64 {
        let Task { counters, pause, .. } = self.task;
        let expanded = counters.expanded().saturating_sub(self.claimed - self.done.expanded);
        pause.check().map_or(0, |()| pause.nodes.unwrap_or(u64::MAX).saturating_sub(expanded))
    }

    fn list_solutions(&mut self) {
        if let Some(listing) = self.task.listing.filter(|_| !self.done.solutions.is_empty()) {
            let mut listing = locked(listing);
            self.done.solutions.drain(..).for_each(|route| listing.add(route));
        }
    }

    fn offer_solutions(&mut self) -> Result<(), Interrupt> {
        self.list_solutions();
        let Task { puzzle, bounds, .. } = self.task;
        let path = |route: &Route| match steps_along(puzzle, route) {
            steps if self.from_goal => steps.into_iter().rev().map(Step::reversed).collect(),
            steps => steps,
        };
        let all_replay = self.done.solutions.iter().all(|route| bounds.offer(path(route)));
        if all_replay { Ok(()) } else { Err(Interrupt::WrongTables) }
    }
}

impl Drop for Worker<'_> {
    fn drop(&mut self) {
        let counters = self.task.counters;
        counters.refund(self.claimed - self.done.expanded);
        counters.record_lookups(self.done.lookups);
        counters.record(self.done.generated, self.done.max_depth);
    }
}
