//! The batched engine for slides, partial goals and tile costs, over tables of whole numbers.
//!
//! A move raises a table's value by at most its cost, so a node carries an upper bound for each table. It reads one
//! only while some bound is over the threshold, the highest first. Many tables then cost little more than one.

mod expand;
mod node;
mod transpositions;

use std::sync::Arc;

use super::iteration::{Iteration, IterationNotes};
use super::pass::{self, Engine, Interrupt, Task};
use super::walk::Walk;
use crate::heuristic::PdbEstimate;
use crate::pdb::{Classes, MOST_CELLS, TableSet};
use crate::pruning::Automaton;
use crate::puzzle::{Puzzle, Tile};
use crate::search::Cost;
use expand::LazyExpander;
use node::Rulebook;
use transpositions::Transpositions;

/// A bound on a value is at most twice the threshold, and has 16 bits.
const HIGHEST_THRESHOLD: Cost = i16::MAX as Cost;

pub(super) struct Lazy<'a> {
    puzzle: &'a Puzzle,
    /// The tiles that the goal shows, and blanks elsewhere.
    shown: Vec<Tile>,
    tables: &'a Arc<TableSet>,
    rules: Rulebook<'a>,
    opened: Transpositions,
}

impl<'a> Lazy<'a> {
    pub fn new(
        puzzle: &'a Puzzle,
        shown: Vec<Tile>,
        tables: &'a Arc<TableSet>,
        automaton: Option<&'a Automaton>,
    ) -> Self {
        let classes = &Classes::new(&shown).on(puzzle.start().tiles())[..shown.len()];
        let rules = Rulebook::new(puzzle, classes, tables, automaton);
        Self { puzzle, shown, tables, rules, opened: Transpositions::default() }
    }
}

impl Engine for Lazy<'_> {
    fn heuristic(&self) -> String {
        self.tables.describe(&self.rules.groups, &self.shown)
    }

    fn expansion_cost(&self) -> u64 {
        800
    }

    fn estimate(&self) -> Cost {
        let root = self.rules.root::<MOST_CELLS>(self.puzzle.start().blank() as u8);
        root.sums.into_iter().fold(0, u16::max).into()
    }

    fn search(&mut self, task: &Task, iteration: &mut Iteration) -> Result<(), Interrupt> {
        if iteration.threshold > HIGHEST_THRESHOLD {
            return Walk::new(self.puzzle, PdbEstimate::new(self.tables.clone(), self.puzzle))
                .search(task, iteration);
        }
        if self.rules.has_keys {
            let IterationNotes { expanded, expected, .. } = iteration.notes;
            let bytes =
                self.tables.bytes() as f64 * TableSet::TRANSPOSITIONS_SHARE / task.cores.count() as f64;
            self.opened.begin(expected.max(expanded), bytes as u64, task.listing.is_some());
        }
        let opened = self.rules.has_keys.then_some(&self.opened);
        let (rules, blank, threshold) =
            (&self.rules, self.puzzle.start().blank() as u8, iteration.threshold as u16);
        match self.puzzle.shape().cells() {
            ..=32 => pass::run(task, iteration, || LazyExpander::<32>::new(rules, opened, blank, threshold)),
            _ => pass::run(task, iteration, || {
                LazyExpander::<MOST_CELLS>::new(rules, opened, blank, threshold)
            }),
        }
    }
}
