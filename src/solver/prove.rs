//! Runs the exact search of a board a slice at a time, and moves it on to stronger tables as it gets expensive.

use std::time::Duration;

use super::job::{Halt, Job, Resume};
use super::patterns::{estimator, table_limits};
use super::textbook::astar;
use crate::heuristic::Estimator;
use crate::ida::{self, Engine, Iteration, Task};
use crate::options::Tables;
use crate::pdb::Layout;
use crate::platform::{Cores, Instant, locked};
use crate::puzzle::BLANK;
use crate::search::{Cost, End, Limits, Stop};
use crate::store::{Resources, Slot};

/// What an expansion of A* costs, in the nanoseconds in which tables are priced.
const ASTAR_COST: u64 = 2000;
/// The same for the expansions of an earlier run.
const EARLIER_COST: u64 = 180;

/// A search does this much work, in the same unit, before it asks about tables.
const FIRST_TRY: u64 = 200_000;
/// Or this much, at most a quarter of its time, before it carries on with a build that another board began.
const TRY_BEFORE_JOINING: Duration = Duration::from_millis(50);

/// A proof in progress on one layout's tables.
struct Prover<'a> {
    job: &'a Job<'a>,
    limits: &'a Limits,
    cores: &'a Cores,
    slot: Option<&'a Slot>,
    /// The limits for tables, which leave memory for A* where it is used.
    table_limits: Limits,
}

impl Job<'_> {
    /// Raises the lower bound until it meets the best path. A later call carries on where this one stopped.
    pub fn prove(&self, limits: &Limits, cores: &Cores) -> Result<(), Halt> {
        self.prove_with(limits, cores, || ())
    }

    /// The same, with a turn for `between` before each iteration.
    pub fn prove_with(&self, limits: &Limits, cores: &Cores, mut between: impl FnMut()) -> Result<(), Halt> {
        if !self.puzzle.allows().distances {
            return self.astar(&Estimator::strongest(self.puzzle), limits);
        }
        let layout = Layout::of(self.puzzle);
        let earlier = locked(&self.iteration)
            .as_ref()
            .map(|begun| begun.notes.expanded.saturating_add(begun.notes.previous));
        // Several blanks reach one board in so many ways that only a search which remembers boards gets far. So does
        // one blank among tiles that the goal leaves out, unless there are tables to steer it.
        let has_many_ways =
            self.puzzle.start().count(BLANK) > 1 || (layout.is_none() && self.puzzle.goal().is_none());
        let mut astar_nodes = (has_many_ways && earlier.is_none()).then_some(1 << 12);
        let table_limits = table_limits(self.puzzle, limits);
        let slot = layout.map(|layout| self.store.slot(layout, table_limits.memory.unwrap_or(u64::MAX)));
        let prover = Prover { job: self, limits, cores, slot: slot.as_deref(), table_limits };
        if let Some((slot, earlier)) = slot.as_ref().zip(earlier).filter(|_| self.resume.is_some()) {
            // The earlier runs have shown which tables are worth having, but this one must not go on them alone.
            let most = limits.time_left().map_or(u64::MAX, |left| left.as_nanos() as u64 / 8);
            slot.charge_up_to(earlier.saturating_mul(EARLIER_COST).min(most));
        }
        if self.options.tables == Tables::Largest {
            prover.upgrade()?;
        }
        loop {
            match astar_nodes.map(|nodes| prover.remember(nodes)) {
                None => prover.deepen(&mut between)?,
                Some(Err(Halt::Limit(Stop::Nodes))) if self.counters.left() > 0 => {
                    astar_nodes = astar_nodes.map(|nodes| nodes * 4);
                }
                Some(Err(Halt::Limit(Stop::Memory))) => astar_nodes = None,
                Some(end) => return end,
            }
            if self.bounds.is_closed() {
                return Ok(());
            }
            prover.upgrade()?;
        }
    }

    fn astar(&self, estimator: &Estimator, limits: &Limits) -> Result<(), Halt> {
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

impl Prover<'_> {
    fn upgrade(&self) -> Result<(), Stop> {
        let (Some(slot), job, started) = (self.slot, self.job, Instant::now()) else { return Ok(()) };
        let (largest, before) = (job.options.tables == Tables::Largest, slot.loaded().1);
        let result = job.store.upgrade(slot, largest, &self.table_limits, self.cores, job.watch);
        if result.is_err() || slot.loaded().1 != before {
            job.methods().table_time += started.elapsed();
        }
        result
    }

    /// Whether to stop for other tables than those of `generation`.
    fn is_outgrown(&self, generation: usize) -> bool {
        let store = self.job.store;
        self.slot.is_some_and(|slot| {
            let room = store.room_for(slot, self.table_limits.memory.unwrap_or(u64::MAX));
            slot.is_outgrown(generation, room, &store.cache)
        })
    }

    /// Runs `search`, and adds its expansions at `cost` each to the work that stronger tables would have eased.
    fn charged<T>(&self, cost: u64, search: impl FnOnce() -> T) -> T {
        let before = self.job.counters.expanded();
        let end = search();
        self.slot.inspect(|slot| slot.charge(self.job.counters.expanded().saturating_sub(before) * cost));
        end
    }

    /// A* for at most `nodes` expansions.
    fn remember(&self, nodes: u64) -> Result<(), Halt> {
        let (job, (loaded, generation)) = (self.job, self.slot.map(Slot::loaded).unwrap_or_default());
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

    /// IDA* with the tables at hand, until the proof is done or they are outgrown.
    fn deepen(&self, between: &mut impl FnMut()) -> Result<(), Halt> {
        let (job, (loaded, generation)) = (self.job, self.slot.map(Slot::loaded).unwrap_or_default());
        if let Some(loaded) = job.listing.and(loaded.as_deref()) {
            let (cache, limits, cores, watch) = (&job.store.cache, self.limits, self.cores, job.watch);
            loaded.fetch_pruning_for_all(Resources { cache, limits, cores, watch })?;
        }
        let mut engine = ida::engine(job.puzzle, loaded.as_deref(), job.listing.is_some())?;
        let cost = engine.expansion_cost();
        job.raise(engine.estimate().max(job.bounds.lower_bound()));
        if job.puzzle.is_solved(job.puzzle.start().tiles()) {
            job.bounds.offer(Vec::new());
        }
        let first = job.counters.expanded();
        let end = loop {
            let pause = self.pause(job.counters.expanded() - first, cost);
            let end = self.charged(cost, || self.iterate(&mut *engine, pause, between));
            if end.is_err() || job.bounds.is_closed() {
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
        let Some(slot) = self.slot else { return pause };
        let (work, switch) = slot.until_review();
        let time =
            self.limits.time_left().map_or(TRY_BEFORE_JOINING, |left| TRY_BEFORE_JOINING.min(left / 4));
        let patience = if slot.is_upgrading() { time.as_nanos() as u64 } else { FIRST_TRY };
        // Carrying on has a price, so the slices grow.
        let nodes = (work.max(patience) / cost).max(spent / 4).max(1);
        pause.nodes(self.job.counters.expanded().saturating_add(nodes)).cancel(switch)
    }

    /// Runs one iteration after another, until the proof is done or the engine pauses.
    fn iterate(
        &self,
        engine: &mut dyn Engine,
        pause: Limits,
        between: &mut impl FnMut(),
    ) -> Result<(), Halt> {
        let Job { puzzle, bounds, counters, watch, listing, .. } = *self.job;
        let task =
            Task { puzzle, bounds, counters, cores: self.cores, watch, limits: self.limits, pause, listing };
        let is_piece = self.job.is_piece();
        let mut kept = locked(&self.job.iteration);
        while !bounds.is_closed() {
            let bound = bounds.lower_bound();
            let iteration = match &mut *kept {
                Some(iteration) if iteration.threshold >= bound => iteration,
                Some(iteration) if is_piece => {
                    // These tables have ruled out the whole iteration at once.
                    iteration.subtrees.clear();
                    break;
                }
                earlier => {
                    between();
                    let costs_vary = !puzzle.allows().counting_moves;
                    *earlier = Some(
                        earlier.as_ref().map_or(Iteration::new(bound), |last| last.next(bound, costs_vary)),
                    );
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
