//! IDA* over additive tables for one blank: what is searched in each iteration, and with which partitions.

use super::deepen::{Halt, Search};
use super::engine::{self, Engine};
use super::guide::{MOST_LOOKUPS, MOST_PARTITIONS};
use super::probe::Census;
use super::shortlist::Shortlist;
use crate::pdb::{Class, TableSet};
use crate::pruning::Automaton;
use crate::puzzle::Step;
use crate::search::Stop;

/// Until a sample has chosen better, a search uses this many of the partitions.
const FIRST_PARTITIONS: usize = 3;

/// What the search of one board reads.
#[derive(Clone, Copy)]
pub(crate) struct Gear<'a> {
    /// The class of each of the puzzle's tiles.
    pub board: &'a [Class],
    pub tables: &'a TableSet,
    pub automaton: &'a Automaton,
}

pub(crate) struct Batched<'a> {
    search: &'a Search<'a>,
    gear: Gear<'a>,
    /// The partitions in use, as numbers of the tables' covers.
    pub partitions: Vec<usize>,
    engine: Box<dyn Engine + 'a>,
    /// Of the iteration before.
    census: Census,
}

impl<'a> Batched<'a> {
    pub fn new(search: &'a Search<'a>, gear: Gear<'a>) -> Self {
        let partitions: Vec<usize> = (0..most_partitions(gear.tables).min(FIRST_PARTITIONS)).collect();
        let engine = engine::new(search, gear, &partitions);
        Self { search, gear, partitions, engine, census: Census::default() }
    }

    pub fn run(&mut self) -> Result<(), Halt> {
        let (search, mut next) = (self.search, self.engine.estimate());
        let step = if search.puzzle.allows().parity { 2 } else { 1 };
        search.deepen(next.into(), |bound| {
            let bound = i16::try_from(bound).map_err(|_| Stop::Memory)? as u16;
            // A search that resumes repeats the earlier iterations, which teach it more than they cost.
            for earlier in (next..bound).step_by(step.into()) {
                self.iterate(earlier)?;
            }
            next = bound + step;
            for floors in self.census.probes((step * self.partitions.len() as u16).div_ceil(2)) {
                if let Some(path) = self.engine.pass(bound, &floors)?.path {
                    return Ok(Some(path));
                }
            }
            self.iterate(bound)
        })
    }

    fn iterate(&mut self, bound: u16) -> Result<Option<Vec<Step>>, Halt> {
        if let Some(shortlist) =
            Shortlist::affordable(self.gear.tables, &self.partitions, self.census.nodes(), self.search.cores)
        {
            let chosen = self.engine.choose(&shortlist, bound, most_partitions(self.gear.tables))?;
            if !chosen.is_empty() && chosen != self.partitions {
                (self.engine, self.partitions) = (engine::new(self.search, self.gear, &chosen), chosen);
            }
        }
        let findings = self.engine.pass(bound, &[])?;
        self.census = findings.census;
        Ok(findings.path)
    }
}

fn most_partitions(tables: &TableSet) -> usize {
    let most_groups = tables.covers.iter().map(Vec::len).max().unwrap_or(1);
    MOST_PARTITIONS.min(MOST_LOOKUPS / most_groups).min(tables.covers.len())
}
