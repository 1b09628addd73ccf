//! Divides a board's time between proving and improving.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::job::{Halt, Job};
use crate::anytime::{self, SearchContext};
use crate::options::{DEFAULT_TIME, Effort, Options};
use crate::platform::{Cores, locked};
use crate::puzzle::Puzzle;
use crate::search::{Cancel, Cost, Limits, Stop};

/// An easy board is proven in this time, and so never waits for anything else.
const FIRST_TRY: Duration = Duration::from_millis(2);
/// What a first solution may take after an interruption, or when the time limit was too short for one.
const GRACE: Duration = Duration::from_millis(50);
/// Across a wider gap, the little that the bound can rise is not worth more than one turn.
const WIDE_GAP: Cost = 100;
/// The nodes that a beam gets for each one of the iteration before. The next iteration is about six times as large.
const SCOUT_SHARE: f64 = 0.4;
/// Beyond so many nodes it gets a smaller share, since large iterations are quicker and wide beams gain little.
const WIDE_SCOUT_NODES: f64 = 1e6;
const WIDE_SCOUT_SHARE: f64 = 0.08;
const FEWEST_SCOUT_NODES: usize = 100_000;
/// Only so many nodes of other runs count, since a whole cluster waits for the beam.
const MOST_NODES_OF_OTHERS: u64 = 50_000_000;
/// Across a wider gap, the next iteration is surely not the last.
const SCOUT_GAP: Cost = 12;

/// Whether a board's result does not depend on its share of the cores, so a batch may solve several at once.
pub(super) fn can_share_cores(puzzle: &Puzzle, options: &Options) -> bool {
    let is_unhurried = options.effort == Effort::Optimal || puzzle.shape().is_proven_by_default();
    options.time_limit.is_none() && (is_unhurried || options.effort == Effort::Fast)
}

impl Job<'_> {
    /// Narrows the bounds as far as the options ask. The error says why they have not met.
    pub fn spend_effort(&self, limits: &Limits, cores: &Cores) -> Result<(), Halt> {
        let schedule = Schedule { job: self, cores, found_by: Mutex::new(None) };
        let is_timed = self.options.time_limit.is_some();
        let by_default = || if is_timed { limits.clone() } else { limits.clone().time(DEFAULT_TIME) };
        let end = match self.options.effort {
            Effort::Optimal => schedule.prove_at_length(limits),
            Effort::Fast => schedule.answer_at_once(&by_default()),
            _ if is_timed || !self.puzzle.shape().is_proven_by_default() => schedule.close_in(&by_default()),
            _ => schedule.prove_at_length(limits),
        };
        let takes_any_path = self.options.effort != Effort::Optimal;
        if takes_any_path && matches!(end, Err(Halt::Limit(_))) && self.bounds.best_cost().is_none() {
            let grace = Limits { deadline: None, ..limits.clone() }.cancel(Cancel::new()).time(GRACE);
            // The outcome reports the limit that came first, not this one.
            let _ = schedule.search(&grace, anytime::first_solution);
        }
        if takes_any_path || self.bounds.is_closed() {
            schedule.give_credit();
        }
        end
    }
}

struct Schedule<'a> {
    job: &'a Job<'a>,
    cores: &'a Cores,
    /// The best path that did not come from the exact search: its cost and its method.
    found_by: Mutex<Option<(Option<Cost>, String)>>,
}

impl Schedule<'_> {
    fn answer_at_once(&self, limits: &Limits) -> Result<(), Halt> {
        self.try_then_construct(limits)?;
        match self.job.bounds.best_cost() {
            Some(_) => Ok(()),
            // Construction is lost on some mazes, which have so few moves that the exact search often is not.
            None => self.job.prove(limits, self.cores),
        }
    }

    /// A proof must search every shorter path, but its last and largest iteration only has to find one. A beam that
    /// has found it already spares the proof that iteration, so a beam runs before each large one.
    fn prove_at_length(&self, limits: &Limits) -> Result<(), Halt> {
        let (counters, mut scouted_at) = (self.job.counters, 0);
        self.job.prove_with(limits, self.cores, |last_iteration| {
            let searched = counters.expanded().saturating_sub(scouted_at);
            let searched = searched.max(last_iteration.min(MOST_NODES_OF_OTHERS)) as f64;
            let nodes = (searched * SCOUT_SHARE).min(WIDE_SCOUT_NODES + searched * WIDE_SCOUT_SHARE) as usize;
            if nodes >= FEWEST_SCOUT_NODES && self.gap() <= SCOUT_GAP {
                // The proof meets the same limits by itself.
                let _ =
                    self.search_on(self.cores.available(), limits, |context| anytime::scout(context, nodes));
                scouted_at = counters.expanded();
            }
        })
    }

    fn try_then_construct(&self, limits: &Limits) -> Result<(), Halt> {
        match self.for_time(limits, FIRST_TRY, |limits| self.job.prove(limits, self.cores)) {
            Ok(()) if self.job.bounds.is_closed() => Ok(()),
            // Construction expands no nodes.
            Ok(()) | Err(Halt::Limit(Stop::Nodes)) => self.search(limits, anytime::first_solution),
            stopped => stopped,
        }
    }

    /// Takes turns at raising the bound and at shortening the path. A proof gets most of the time only if it is in sight.
    fn close_in(&self, limits: &Limits) -> Result<(), Halt> {
        let time = limits.time_left().unwrap_or(Duration::MAX);
        self.try_then_construct(limits)?;
        let moves = match self.job.puzzle.tile_costs().is_unit() {
            true => self.job.bounds.best_cost().map(|cost| cost as usize),
            false => self.job.bounds.best_steps().map(|steps| steps.len()),
        };
        let delivery = anytime::delivery_time(moves.unwrap_or(0));
        let limits = &limits.clone().time(limits.time_left().unwrap_or(time).saturating_sub(delivery));
        let prove = |time| self.for_time(limits, time, |limits| self.job.prove(limits, self.cores));
        let improve = |time| self.for_time(limits, time, |limits| self.search(limits, anytime::improve));
        if self.job.options.max_nodes.is_some() && !self.is_proof_in_sight() {
            // The exact search would spend all the nodes in its first turn.
            improve(Duration::MAX)?;
        }
        let turn = time.min(DEFAULT_TIME) / 50;
        if self.gap() <= WIDE_GAP {
            prove(turn / 10)?;
            improve(turn / 2)?;
        }
        prove(turn)?;
        if self.is_proof_in_sight() {
            prove(time / 10)?;
            improve(DEFAULT_TIME.min(time / 3))?;
        } else {
            if self.gap() <= WIDE_GAP {
                prove(time / 25)?;
            }
            improve(Duration::MAX)?;
        }
        if self.job.bounds.is_closed() { Ok(()) } else { self.job.prove(limits, self.cores) }
    }

    fn gap(&self) -> u32 {
        self.job.bounds.best_cost().map_or(0, |cost| cost.saturating_sub(self.job.bounds.lower_bound()))
    }

    /// Each 2 that the bound rises costs several times the last. Small boards get much of the way from tables.
    fn is_proof_in_sight(&self) -> bool {
        let shape = self.job.puzzle.shape();
        shape.is_proven_by_default() || self.gap() <= if shape.cells() <= 25 { 24 } else { 4 }
    }

    /// Gives `task` at most `time`, unless the bounds have met. Only the end of all the time is an error.
    fn for_time(
        &self,
        limits: &Limits,
        time: Duration,
        task: impl Fn(&Limits) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        if self.job.bounds.is_closed() {
            return Ok(());
        }
        match task(&limits.clone().time(time)) {
            Err(Halt::Limit(_)) if self.job.bounds.is_closed() => Ok(()),
            // Another method may need less memory.
            Err(Halt::Limit(Stop::Time | Stop::Memory)) => Ok(limits.check()?),
            end => end,
        }
    }

    fn search(&self, limits: &Limits, method: fn(&SearchContext) -> Result<(), Stop>) -> Result<(), Halt> {
        self.search_on(self.job.options.thread_count(), limits, method)
    }

    fn search_on(
        &self,
        threads: usize,
        limits: &Limits,
        method: impl Fn(&SearchContext) -> Result<(), Stop>,
    ) -> Result<(), Halt> {
        let Job { puzzle, bounds, counters, options, .. } = *self.job;
        let credit = |name: &str| {
            *locked(&self.found_by) = Some((bounds.best_cost(), name.into()));
        };
        // Tables cost far more to get back than a narrower beam loses, so they give up only an eighth of the memory.
        let memory = limits.memory.map(|memory| self.job.store.make_room(None, memory / 8, memory));
        // The other threads may be on other boards, with beams of their own.
        let share =
            |memory| memory / options.thread_count() as u64 * threads.min(options.thread_count()) as u64;
        let limits = Limits { memory: memory.map(share), ..limits.clone() };
        let tables = |partition, limits: &Limits| self.job.small_tables(partition, limits, self.cores);
        Ok(method(&SearchContext {
            puzzle,
            bounds,
            counters,
            limits,
            threads,
            credit: &credit,
            tables: &tables,
        })?)
    }

    /// Names the method that found the path, and the exact search too if that proved it.
    fn give_credit(self) {
        let (bounds, mut methods) = (self.job.bounds, self.job.methods());
        let found_by = self.found_by.into_inner().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, method)) = found_by.filter(|(cost, _)| *cost == bounds.best_cost()) {
            let prover = methods.algorithm.take().filter(|_| bounds.is_closed());
            methods.algorithm = Some(prover.map_or(method.clone(), |prover| format!("{method}+{prover}")));
        }
    }
}
