//! The batched engine, over additive tables for one blank: which passes an iteration gets, and with which partitions.

mod candidates;
#[cfg_attr(not(target_arch = "x86_64"), path = "no_columns.rs")]
mod columns;
mod expand;
mod node;
mod partitioned;
mod probe;
mod sample;
mod select;
mod successors;

use std::sync::{Mutex, PoisonError};

use super::iteration::Iteration;
use super::listing::Listing;
use super::pass::{Engine, Interrupt, Task};
use crate::pdb::{Class, Classes, TableSet};
use crate::pruning::Automaton;
use crate::puzzle::{Puzzle, Tile};
use crate::search::{Cost, Limits, Stop};
use crate::store::Loaded;
use candidates::Candidates;
use columns::Columns;
use node::{Instance, MOST_LOOKUPS, MOST_PARTITIONS};
use partitioned::Partitioned;
use probe::{Histogram, Pass};

/// Until a sample has chosen better, a search uses this many of the partitions.
const FIRST_PARTITIONS: usize = 3;
/// What a node costs beside its partitions, in units of one partition.
const NODE_COST: f64 = 2.0;
const COLUMN_NODE_COST: f64 = 0.7;

pub(super) struct Additive<'a> {
    instance: Instance<'a>,
    goal: Vec<Tile>,
    /// The partitions in use, as numbers of the tables' covers.
    numbers: Vec<usize>,
    partitioned: Box<dyn Partitioned + 'a>,
    /// The quicker search with those partitions, while iterations are large.
    columns: Option<Columns<'a>>,
    /// Of the latest iteration, as far as this engine has searched it.
    histogram: Histogram,
    /// That iteration's threshold.
    latest: Option<u16>,
}

impl<'a> Additive<'a> {
    pub fn new(
        puzzle: &'a Puzzle,
        goal: Vec<Tile>,
        Loaded { tables, spare, .. }: &'a Loaded,
        automaton: &'a Automaton,
    ) -> Result<Self, Interrupt> {
        let board = Classes::new(&goal).on(puzzle.start().tiles())[..goal.len()].to_vec();
        let instance = Instance { puzzle, board, tables, automaton, spare };
        let numbers: Vec<usize> = (0..most_partitions(tables).min(FIRST_PARTITIONS)).collect();
        let partitioned = partitioned::new(&instance, &numbers)?;
        Ok(Self {
            instance,
            goal,
            numbers,
            partitioned,
            columns: None,
            histogram: Histogram::default(),
            latest: None,
        })
    }

    /// What comes before an iteration proves nothing, so it need not be carried on, and pauses only for other tables.
    fn prepare(&mut self, task: &Task, threshold: u16, iteration: &Iteration) -> Result<(), Interrupt> {
        // The iteration itself finds again any solution that is met here, and only that one may count.
        let unlisted = Mutex::new(Listing::new(0));
        let (pause, listing) =
            (Limits::none().cancel(task.pause.cancel.clone()), task.listing.and(Some(&unlisted)));
        let task = &Task { pause, listing, ..task.clone() };
        let step = if self.instance.puzzle.allows().parity { 2 } else { 1 };
        let whole =
            |threshold: u16| Iteration { from_goal: iteration.from_goal, ..Iteration::new(threshold.into()) };
        if iteration.may_repeat {
            // The earlier iterations teach a new engine more than they cost.
            let first = self.latest.map_or(self.estimate() as u16, |latest| latest + step);
            for earlier in (first..threshold).step_by(step.into()) {
                self.choose(task, earlier, self.histogram.nodes())?;
                self.pass(task, &mut whole(earlier), &[])?;
            }
        }
        for floors in self.histogram.probes((step * self.numbers.len() as u16).div_ceil(2)) {
            self.pass(task, &mut whole(threshold), &floors)?;
            if task.bounds.is_closed() {
                return Ok(());
            }
        }
        let nodes = if iteration.may_repeat { self.histogram.nodes() } else { iteration.notes.previous };
        self.choose(task, threshold, nodes)
    }

    /// Begins the iteration under `threshold`, with the partitions that a sample finds best for it.
    fn choose(&mut self, task: &Task, threshold: u16, previous: u64) -> Result<(), Interrupt> {
        // A run with little time must get past the sample, or a proof in many such runs would never end.
        let affordable = task
            .limits
            .time_left()
            .map_or(u64::MAX, |left| left.as_nanos() as u64 / self.expansion_cost() / 2);
        let (tables, previous) = (self.instance.tables, previous.min(affordable));
        // The sample needs their memory.
        self.columns = None;
        self.instance.spare.clear();
        let candidates = Candidates::affordable(tables, &self.numbers, previous, task.cores);
        let chosen = match candidates.filter(|_| task.pause.check().is_ok()) {
            Some(list) => {
                let ratings = self.partitioned.rate(task, &self.instance, &list, threshold)?;
                let has_columns = Columns::may_suit(&self.instance, previous);
                let node_cost = if has_columns { COLUMN_NODE_COST } else { NODE_COST };
                select::best(&ratings, &list, node_cost, most_partitions(tables))
            }
            None => Vec::new(),
        };
        self.begin(task, threshold, chosen, previous)
    }

    /// Without `numbers`, the partitions stay as they are.
    fn begin(
        &mut self,
        task: &Task,
        threshold: u16,
        numbers: Vec<usize>,
        previous: u64,
    ) -> Result<(), Interrupt> {
        if !numbers.is_empty() && numbers != self.numbers {
            (self.partitioned, self.numbers) = (partitioned::new(&self.instance, &numbers)?, numbers);
        }
        let covers: Vec<_> =
            self.numbers.iter().map(|&number| &self.instance.tables.covers[number]).collect();
        // The old memo must give its memory back before the new one asks for it.
        self.columns = None;
        self.columns = Columns::new(task, &self.instance, &covers, self.partitioned.estimates(), previous);
        (self.histogram, self.latest) = (Histogram::default(), Some(threshold));
        Ok(())
    }

    fn groups_of(&self, number: usize) -> impl Iterator<Item = &Vec<Class>> {
        let tables = self.instance.tables;
        tables.covers[number].iter().map(|&group| &tables.groups[group])
    }

    /// The numbers of `partitions`, if there are any and these tables have them all.
    fn numbers_of(&self, partitions: &[Vec<Vec<Class>>]) -> Option<Vec<usize>> {
        let tables = self.instance.tables;
        let number = |partition: &Vec<_>| {
            (0..tables.covers.len()).find(|&number| self.groups_of(number).eq(partition))
        };
        let fits = (1..=most_partitions(tables)).contains(&partitions.len());
        fits.then(|| partitions.iter().map(number).collect())?
    }

    fn pass(&mut self, task: &Task, iteration: &mut Iteration, floors: &[u16]) -> Result<(), Interrupt> {
        let histogram = Mutex::new(std::mem::take(&mut self.histogram));
        let pass = Pass { threshold: iteration.threshold as u16, floors, histogram: &histogram };
        let end = self.columns.as_ref().and_then(|columns| columns.search(task, iteration, pass));
        let end = end.unwrap_or_else(|| self.partitioned.search(task, iteration, pass));
        self.histogram = histogram.into_inner().unwrap_or_else(PoisonError::into_inner);
        end
    }
}

impl Engine for Additive<'_> {
    fn heuristic(&self) -> String {
        let tables = self.instance.tables;
        tables.describe(self.numbers.iter().map(|&number| &tables.covers[number]), &self.goal)
    }

    fn expansion_cost(&self) -> u64 {
        if self.columns.is_some() { 90 } else { 180 }
    }

    fn estimate(&self) -> Cost {
        self.partitioned.estimates().into_iter().max().unwrap_or(0).into()
    }

    fn search(&mut self, task: &Task, iteration: &mut Iteration) -> Result<(), Interrupt> {
        let threshold = i16::try_from(iteration.threshold).map_err(|_| Stop::Memory)? as u16;
        if self.latest != Some(threshold) {
            match self.numbers_of(&iteration.notes.partitions).filter(|_| !iteration.may_repeat) {
                Some(numbers) => self.begin(task, threshold, numbers, iteration.notes.previous)?,
                None => self.prepare(task, threshold, iteration)?,
            }
            iteration.notes.partitions =
                self.numbers.iter().map(|&number| self.groups_of(number).cloned().collect()).collect();
        }
        if task.bounds.is_closed() { Ok(()) } else { self.pass(task, iteration, &[]) }
    }
}

fn most_partitions(tables: &TableSet) -> usize {
    let most_groups = tables.covers.iter().map(Vec::len).max().unwrap_or(1);
    MOST_PARTITIONS.min(MOST_LOOKUPS / most_groups).min(tables.covers.len())
}
