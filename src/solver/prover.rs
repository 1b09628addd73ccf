//! Runs the exact search from one end a slice at a time, and moves it on to stronger tables as it gets expensive.

use std::borrow::Cow;
use std::sync::Arc;
use std::time::Duration;

use super::job::{Halt, Job, Resume};
use super::patterns::{estimator, table_limits};
use super::textbook::astar;
use crate::heuristic::Estimator;
use crate::ida::{self, Engine, Iteration, IterationNotes, Task};
use crate::options::Tables;
use crate::pdb::Layout;
use crate::platform::{Cores, Instant, locked};
use crate::puzzle::Puzzle;
use crate::search::{Cost, End, Limits, Stop};
use crate::store::{Loaded, Resources, Slot};

/// What an expansion of A* costs, in the nanoseconds in which tables are priced.
const ASTAR_COST: u64 = 2000;

/// A search does this much work, in the same unit, before it asks about tables.
const FIRST_TRY: u64 = 200_000;
/// Or this much, at most a quarter of its time, before it carries on with a build that another board began.
const TRY_BEFORE_JOINING: Duration = Duration::from_millis(50);

/// The other end is tried once an iteration has had so many nodes, and wins if it needs only this part of them.
const FEWEST_NODES_TRIED: u64 = 100_000;
const WINNING_SHARE: f64 = 0.75;

pub(super) struct Prover<'a> {
    job: &'a Job<'a>,
    limits: &'a Limits,
    cores: &'a Cores,
    pub from_goal: bool,
    /// The job's, or its inverse.
    puzzle: Cow<'a, Puzzle>,
    pub slot: Option<Arc<Slot>>,
    /// The limits for tables, which leave memory for A* where it is used.
    table_limits: Limits,
}

impl<'a> Prover<'a> {
    /// Only a puzzle that has an inverse may be searched `from_goal`.
    pub fn new(job: &'a Job<'a>, from_goal: bool, limits: &'a Limits, cores: &'a Cores) -> Self {
        let puzzle = match from_goal {
            true => Cow::Owned(job.puzzle.inverse().expect("the puzzle has an inverse")),
            false => Cow::Borrowed(job.puzzle),
        };
        let table_limits = table_limits(job.puzzle, limits);
        let memory = table_limits.memory.unwrap_or(u64::MAX);
        let slot = Layout::of(&puzzle).map(|layout| job.store.slot(layout, from_goal, memory));
        Self { job, limits, cores, from_goal, puzzle, slot, table_limits }
    }

    fn loaded(&self) -> (Option<Arc<Loaded>>, usize) {
        self.slot.as_deref().map(Slot::loaded).unwrap_or_default()
    }

    pub fn upgrade(&self) -> Result<(), Stop> {
        let (job, largest) = (self.job, self.job.options.tables == Tables::Largest && !self.from_goal);
        self.fetch(|slot| job.store.upgrade(slot, largest, &self.table_limits, self.cores, job.watch))
    }

    /// For a proof that another run has turned round: the tables that it got then, which borrow from the start's.
    pub fn borrow_tables(&self) -> Result<(), Stop> {
        if !self.from_goal || self.loaded().0.is_some() {
            return Ok(());
        }
        let forward = Self::new(self.job, false, self.limits, self.cores);
        forward.upgrade()?;
        forward.slot.as_ref().map_or(Ok(()), |rival| self.catch_up(rival))
    }

    fn catch_up(&self, rival: &Slot) -> Result<(), Stop> {
        self.fetch(|slot| {
            self.job.store.catch_up(slot, rival, &self.table_limits, self.cores, self.job.watch)
        })
    }

    /// Counts the time that `get` takes over the slot's tables, if it gets any.
    fn fetch(&self, get: impl FnOnce(&Slot) -> Result<(), Stop>) -> Result<(), Stop> {
        let (before, started) = (self.loaded().1, Instant::now());
        let result = self.slot.as_deref().map_or(Ok(()), get);
        if result.is_err() || self.loaded().1 != before {
            self.job.methods().table_time += started.elapsed();
        }
        result
    }

    /// Whether to stop for other tables than those of `generation`.
    fn is_outgrown(&self, generation: usize) -> bool {
        let store = self.job.store;
        self.slot.as_ref().is_some_and(|slot| {
            let room = store.room_for(slot, self.table_limits.memory.unwrap_or(u64::MAX));
            slot.is_outgrown(generation, room, &store.cache)
        })
    }

    /// Runs `search`, and adds its expansions at `cost` each to the work that stronger tables would have eased.
    fn charged<T>(&self, cost: u64, search: impl FnOnce() -> T) -> T {
        let before = self.job.counters.expanded();
        let end = search();
        self.slot
            .as_ref()
            .inspect(|slot| slot.charge(self.job.counters.expanded().saturating_sub(before) * cost));
        end
    }

    /// A* for at most `nodes` expansions.
    pub fn remember(&self, nodes: u64) -> Result<(), Halt> {
        let (job, (loaded, generation)) = (self.job, self.loaded());
        let estimator = match &loaded {
            Some(loaded) => estimator(job.puzzle, loaded),
            None => Estimator::strongest(job.puzzle),
        };
        let memory = self.limits.memory.map(|memory| job.store.make_room(None, memory, memory));
        let limits = Limits { memory, nodes: Some(nodes), ..self.limits.clone() };
        let end = self.charged(ASTAR_COST, || job.astar(&estimator, &limits));
        self.is_outgrown(generation);
        end
    }

    /// IDA* with the tables at hand, until the proof is done, they are outgrown, or the other end is quicker.
    pub fn deepen(&self, between: &mut impl FnMut(u64)) -> Result<(), Halt> {
        let (job, (loaded, generation)) = (self.job, self.loaded());
        let resources =
            Resources { cache: &job.store.cache, limits: self.limits, cores: self.cores, watch: job.watch };
        let mut engine = ida::engine(&self.puzzle, loaded.as_deref(), job.listing.and(Some(resources)))?;
        job.raise(engine.estimate().max(job.bounds.lower_bound()));
        if job.puzzle.is_solved(job.puzzle.start().tiles()) {
            job.bounds.offer(Vec::new());
        }
        let first = job.counters.expanded();
        let end = loop {
            let cost = engine.expansion_cost();
            let pause = self.pause(job.counters.expanded() - first, cost);
            let end = self.charged(cost, || self.iterate(&mut *engine, pause, between));
            let has_turned =
                locked(&job.iteration).as_ref().is_some_and(|next| next.from_goal != self.from_goal);
            if end.is_err() || has_turned || job.bounds.is_closed() {
                break end;
            }
            match job.after_slice() {
                Err(halt) => break Err(halt),
                _ if self.is_outgrown(generation) => break end,
                _ => {}
            }
        };
        job.name("idastar", engine.heuristic());
        end
    }

    /// When to ask about tables next, after `spent` expansions with those at hand.
    fn pause(&self, spent: u64, cost: u64) -> Limits {
        let pause = self.job.resume.map_or_else(Limits::none, Resume::slice);
        let Some(slot) = &self.slot else { return pause };
        let (work, switch) = slot.until_review();
        let time =
            self.limits.time_left().map_or(TRY_BEFORE_JOINING, |left| TRY_BEFORE_JOINING.min(left / 4));
        let patience = if slot.is_upgrading() { time.as_nanos() as u64 } else { FIRST_TRY };
        // Carrying on has a price, so the slices grow.
        let nodes = (work.max(patience) / cost).max(spent / 4).max(1);
        pause.nodes(self.job.counters.expanded().saturating_add(nodes)).cancel(switch)
    }

    fn task(&self, pause: Limits) -> Task<'_> {
        let (&Job { bounds, counters, watch, listing, .. }, &Self { cores, limits, .. }) = (self.job, self);
        Task { puzzle: &self.puzzle, bounds, counters, cores, watch, limits, pause, listing }
    }

    /// One end's tree can be many times the other's, and stays so as the threshold rises. So the iteration before the
    /// `last` is searched again from the other end. Returns the share of the nodes that it took there, if it won.
    fn race_other_end(&self, last: &Iteration, cost: u64) -> Result<Option<f64>, Halt> {
        let (job, IterationNotes { expanded, previous, rise, .. }) = (self.job, last.notes.clone());
        let has_rival = |slot: &&Arc<Slot>| {
            previous >= FEWEST_NODES_TRIED && slot.layout.is_incremental() && job.puzzle.inverse().is_some()
        };
        let Some(ours) = self.slot.as_ref().filter(has_rival) else { return Ok(None) };
        let other = Self::new(job, !self.from_goal, self.limits, self.cores);
        // The other end wins about one time in three.
        other.slot.as_ref().inspect(|slot| slot.charge(expanded.saturating_mul(cost) / 3));
        other.catch_up(ours)?;
        let Some(loaded) = other.loaded().0 else { return Ok(None) };
        let notes = IterationNotes { previous: previous / 2, ..IterationNotes::default() };
        let mut again = Iteration {
            from_goal: other.from_goal,
            notes,
            may_repeat: false,
            ..Iteration::new(last.threshold.saturating_sub(rise))
        };
        let (mut engine, most) =
            (ida::engine(&other.puzzle, Some(&loaded), None)?, (previous as f64 * WINNING_SHARE) as u64);
        engine.search(&other.task(Limits::none().nodes(job.counters.expanded() + most)), &mut again)?;
        Ok(again.is_done().then(|| again.notes.expanded as f64 / previous as f64))
    }

    /// Runs one iteration after another, until the proof is done or the engine pauses.
    fn iterate(
        &self,
        engine: &mut dyn Engine,
        pause: Limits,
        between: &mut impl FnMut(u64),
    ) -> Result<(), Halt> {
        let (&Job { puzzle, bounds, .. }, task) = (self.job, self.task(pause));
        let is_piece = self.job.is_piece();
        let mut kept = locked(&self.job.iteration);
        while !bounds.is_closed() {
            let bound = bounds.lower_bound();
            let iteration = match &mut *kept {
                Some(iteration) if iteration.from_goal != self.from_goal => break,
                Some(iteration) if iteration.threshold >= bound => iteration,
                Some(iteration) if is_piece => {
                    // These tables have ruled out the whole iteration at once.
                    iteration.subtrees.clear();
                    break;
                }
                earlier => {
                    between(earlier.as_ref().map_or(0, |last| last.notes.expanded));
                    let costs_vary = !puzzle.allows().counting_moves;
                    let next =
                        earlier.as_ref().map_or(Iteration::new(bound), |last| last.next(bound, costs_vary));
                    // A run that ends during the race is not made to begin it again.
                    let (last, next) = (earlier.take(), earlier.insert(next));
                    if let Some(last) = last.filter(|_| !bounds.is_closed())
                        && let Some(share) = self.race_other_end(&last, engine.expansion_cost())?
                    {
                        next.turn(share);
                    }
                    continue;
                }
            };
            // Only a cheaper path than the best is of any use.
            iteration.threshold = bounds
                .best_cost()
                .map_or(iteration.threshold, |best| iteration.threshold.min(best.saturating_sub(1)));
            if !iteration.is_done() {
                engine.search(&task, iteration)?;
            }
            if !iteration.is_done() || is_piece {
                break;
            }
            // A path found on the very last node has not yet lowered the threshold.
            self.job.raise((iteration.threshold + 1).min(bounds.best_cost().unwrap_or(Cost::MAX)));
        }
        Ok(())
    }
}

impl Job<'_> {
    pub fn astar(&self, estimator: &Estimator, limits: &Limits) -> Result<(), Halt> {
        self.name("astar", estimator.to_string());
        let nodes = self.counters.left().min(limits.nodes.unwrap_or(u64::MAX));
        let run = astar(self.puzzle, estimator, &limits.clone().nodes(nodes), self.watch);
        let _ = self.counters.claim(run.stats.expanded);
        self.counters.record(run.stats.generated, run.stats.max_depth);
        match run.end {
            End::Exhausted => return Err(Halt::Exhausted),
            _ if run.steps.is_some_and(|steps| !self.bounds.offer(steps)) => return Err(Halt::Fault),
            _ => self.bounds.raise(run.lower_bound),
        }
        if let End::Stopped(stop) = run.end { Err(stop.into()) } else { Ok(()) }
    }

    /// Records that no solution costs less than `bound`, nor has another parity than the puzzle allows.
    fn raise(&self, bound: Cost) {
        let parity = self.puzzle.solution_parity();
        self.bounds.raise(parity.map_or(bound, |parity| bound + (bound + parity) % 2));
    }

    fn name(&self, algorithm: &str, heuristic: String) {
        let mut methods = self.methods();
        (methods.algorithm, methods.heuristic) = (Some(algorithm.into()), Some(heuristic));
    }
}
