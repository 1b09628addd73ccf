//! Picks the exact search for a board, and moves it on to stronger tables as it gets expensive.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::job::Job;
use super::patterns::{describe, estimator, table_limits};
use super::textbook::astar;
use crate::bounds::Progress;
use crate::heuristic::Estimator;
use crate::ida::{Batched, Classes, Distance, Gear, Halt, Search, Whole, walk};
use crate::options::Tables;
use crate::pdb::Layout;
use crate::platform::{Cores, Instant};
use crate::puzzle::{BLANK, Board};
use crate::search::{End, Limits, Stop};
use crate::store::{Loaded, Slot};

/// What an expansion costs, in the nanoseconds in which tables are priced.
const WALK_COST: u64 = 150;
const BATCHED_COST: u64 = 180;
const WHOLE_LOOKUP_COST: u64 = 600;
const ASTAR_COST: u64 = 2000;

/// A search does this much work, in the same unit, before it asks about tables.
const FIRST_TRY: u64 = 200_000;
/// Or this much, at most a quarter of its time, before it carries on with a build that another board began.
const TRY_BEFORE_JOINING: Duration = Duration::from_millis(50);

/// A search in progress on one layout's tables.
struct Attempt<'a> {
    job: &'a Job<'a>,
    goal: &'a Board,
    limits: &'a Limits,
    cores: &'a Cores,
    scout: &'a (dyn Fn() + Sync),
    slot: Option<&'a Slot>,
    /// The limits for tables, which leave memory for A* where it is used.
    table_limits: Limits,
}

impl Job<'_> {
    /// Raises the lower bound until it meets the best path. A later call resumes from that bound.
    pub fn prove(&self, limits: &Limits, cores: &Cores) -> Result<(), Halt> {
        self.prove_with(&|| (), limits, cores)
    }

    /// The same, with a call of `scout` before each iteration.
    pub fn prove_with(&self, scout: &(dyn Fn() + Sync), limits: &Limits, cores: &Cores) -> Result<(), Halt> {
        let Some(goal) = self.puzzle.goal().filter(|goal| !goal.shape().is_hop_row()) else {
            return self.astar(&Estimator::strongest(self.puzzle), limits);
        };
        // Several blanks reach one board in so many ways that only a search which remembers boards gets far.
        let mut astar_nodes = (goal.count(BLANK) > 1).then_some(1 << 12);
        let table_limits = table_limits(self.puzzle, limits);
        let store = &self.solver.store;
        let slot =
            Layout::of(self.puzzle).map(|layout| store.slot(layout, table_limits.memory.unwrap_or(u64::MAX)));
        let attempt = Attempt { job: self, goal, limits, cores, scout, slot: slot.as_deref(), table_limits };
        if self.options.tables == Tables::Largest {
            attempt.upgrade()?;
        }
        loop {
            let end = match astar_nodes {
                Some(nodes) => attempt.remembering(nodes),
                None => attempt.deepening(),
            };
            match end {
                Err(Halt::Outgrown) => astar_nodes = astar_nodes.map(|nodes| nodes * 4),
                Err(Halt::Limit(Stop::Memory)) if astar_nodes.is_some() => astar_nodes = None,
                _ => return end,
            }
            attempt.upgrade()?;
        }
    }

    fn astar(&self, estimator: &Estimator, limits: &Limits) -> Result<(), Halt> {
        self.name("astar", estimator.to_string());
        let nodes = self.counters.left().min(limits.nodes.unwrap_or(u64::MAX));
        let run = astar(self.puzzle, estimator, &limits.clone().nodes(nodes), self.watch);
        let _ = self.counters.claim(run.stats.expanded);
        self.counters.record(run.stats.generated, run.stats.max_depth);
        run.steps.into_iter().for_each(|steps| self.bounds.offer(steps));
        match run.end {
            End::Exhausted => return Err(Halt::Exhausted),
            _ => self.bounds.raise(run.lower_bound),
        }
        if let End::Stopped(stop) = run.end { Err(stop.into()) } else { Ok(()) }
    }

    fn name(&self, algorithm: &str, heuristic: String) {
        let mut methods = self.methods();
        (methods.algorithm, methods.heuristic) = (Some(algorithm.into()), Some(heuristic));
    }
}

impl Attempt<'_> {
    fn upgrade(&self) -> Result<(), Stop> {
        let (Some(slot), job, started) = (self.slot, self.job, Instant::now()) else { return Ok(()) };
        let (largest, before) = (job.options.tables == Tables::Largest, slot.loaded().1);
        let result = job.solver.store.upgrade(slot, largest, &self.table_limits, self.cores, job.watch);
        if result.is_err() || slot.loaded().1 != before {
            job.methods().table_time += started.elapsed();
        }
        result
    }

    /// Adds `work` to the slot's account, and says whether to pause for other tables than those of `generation`.
    fn is_outgrown(&self, work: u64, generation: usize) -> bool {
        let store = &self.job.solver.store;
        self.slot.is_some_and(|slot| {
            slot.charge(work);
            let room = store.room_for(slot, self.table_limits.memory.unwrap_or(u64::MAX));
            slot.is_outgrown(generation, room, &store.cache)
        })
    }

    /// A* for at most `nodes` expansions.
    fn remembering(&self, nodes: u64) -> Result<(), Halt> {
        let (job, (loaded, generation)) = (self.job, self.slot.map(Slot::loaded).unwrap_or_default());
        let estimator = match &loaded {
            Some(loaded) => estimator(job.puzzle, self.goal, loaded),
            None => Estimator::strongest(job.puzzle),
        };
        let memory = self.limits.memory.map(|memory| job.solver.store.make_room(None, memory, memory));
        let before = job.counters.expanded();
        let end = job.astar(&estimator, &Limits { memory, nodes: Some(nodes), ..self.limits.clone() });
        self.is_outgrown(job.counters.expanded().saturating_sub(before) * ASTAR_COST, generation);
        if end == Err(Stop::Nodes.into()) && job.counters.left() > 0 { Err(Halt::Outgrown) } else { end }
    }

    /// IDA* with the tables at hand.
    fn deepening(&self) -> Result<(), Halt> {
        let (job, (loaded, generation)) = (self.job, self.slot.map(Slot::loaded).unwrap_or_default());
        let cost = match loaded.as_deref() {
            None => WALK_COST,
            Some(Loaded { tables, automaton: None }) => WHOLE_LOOKUP_COST * tables.covers.len() as u64,
            Some(_) => BATCHED_COST,
        };
        let (first, charged) = (job.counters.expanded(), AtomicU64::new(job.counters.expanded()));
        let unpaid = |expanded: u64| expanded.saturating_sub(charged.fetch_max(expanded, Relaxed));
        let time =
            self.limits.time_left().map_or(TRY_BEFORE_JOINING, |left| TRY_BEFORE_JOINING.min(left / 4));
        let patience =
            if self.slot.is_some_and(Slot::is_upgrading) { time.as_nanos() as u64 } else { FIRST_TRY };
        let go_on = || {
            self.limits.check()?;
            let expanded = job.counters.expanded();
            if expanded.saturating_sub(first) * cost < patience {
                return Ok(());
            }
            let new = unpaid(expanded);
            if expanded >> 16 != (expanded - new) >> 16 {
                job.watch.report(Progress::Expanded(expanded));
            }
            if self.is_outgrown(new * cost, generation) { Err(Halt::Outgrown) } else { Ok(()) }
        };
        let search = Search {
            puzzle: job.puzzle,
            bounds: job.bounds,
            counters: job.counters,
            cores: self.cores,
            go_on: &go_on,
            scout: self.scout,
        };
        let end = self.run(&search, loaded.as_deref());
        self.slot.inspect(|slot| slot.charge(unpaid(job.counters.expanded()) * cost));
        end
    }

    fn run(&self, search: &Search, loaded: Option<&Loaded>) -> Result<(), Halt> {
        let (job, goal) = (self.job, self.goal.tiles());
        let Some(Loaded { tables, automaton }) = loaded else {
            let distance = Distance::new(job.puzzle, goal);
            job.name("idastar", distance.name().into());
            return walk(search, &distance);
        };
        let Some((_, automaton)) = automaton else {
            job.name("idastar", describe(tables, &tables.covers, goal));
            return walk(search, &Whole::new(tables.clone(), goal));
        };
        let board = &Classes::new(goal).on(job.puzzle.start().tiles())[..goal.len()];
        let mut batched = Batched::new(search, Gear { board, tables, automaton });
        let end = batched.run();
        job.name(
            "idastar",
            describe(tables, batched.partitions.iter().map(|&number| &tables.covers[number]), goal),
        );
        end
    }
}
