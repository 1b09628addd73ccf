//! Gets the tables of a plan into memory, from the cache or by building them. It can stop at a limit and resume.

use std::collections::{HashMap, VecDeque};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

use super::fetch::{Resources, SharedIndex, TableFetch, fetch_automaton, rivals_for};
use super::spare::Spare;
use crate::bounds::Progress;
use crate::pdb::{Footprint, Index, Layout, Pattern, Plan, Table, TableSet, recombine};
use crate::platform::locked;
use crate::pruning::{Automaton, AutomatonBuilder, Rivals};
use crate::search::Stop;

/// The searches' memos gain little from more bytes than these, in all and for each entry of a table.
const MOST_SPARE: u64 = 2 << 30;
const SPARE_AN_ENTRY: u64 = 16;

/// Everything that a search reads.
pub(crate) struct Loaded {
    pub tables: Arc<TableSet>,
    /// With its depth; only where the blank's routes may be pruned.
    pub automaton: Option<(usize, Arc<Automaton>)>,
    automaton_for_all: OnceLock<Automaton>,
    pub spare: Arc<Spare>,
}

pub(crate) struct Loader {
    layout: Layout,
    plan: Plan,
    pruning_depth: Option<usize>,
    automaton: Option<Arc<Automaton>>,
    builder: Option<AutomatonBuilder>,
    tables: Vec<Arc<Table>>,
    /// Those with the same counts are next to each other, and those that have begun come first.
    missing: VecDeque<TableFetch>,
    /// By the patterns' counts, until their turn comes.
    indexes: HashMap<Vec<u8>, Arc<Index>>,
    /// For the first of the missing tables.
    shared: Option<SharedIndex>,
    /// The set for the other end of a search, whose tables and spare memory this one is to share.
    pub lender: Option<Arc<Loaded>>,
}

impl Loaded {
    pub fn pruning(&self) -> Option<&Automaton> {
        self.automaton.as_ref().map(|(_, automaton)| &**automaton)
    }

    /// The weaker pruning that keeps every solution. It is fetched on first use.
    pub fn pruning_for_all(&self, resources: Resources) -> Result<Option<&Automaton>, Stop> {
        /// Longer cycles prune too little to be worth listing for one iteration.
        const MOST_ROUTES: f64 = 1e6;
        if let Some((depth, _)) = self.automaton.as_ref().filter(|_| self.automaton_for_all.get().is_none()) {
            let layout = &self.tables.layout;
            let depth = Automaton::depth_within(&layout.shape, MOST_ROUTES).min(*depth);
            let rivals = Rivals { are_shorter: true, ..rivals_for(layout) };
            let fetched = fetch_automaton(&layout.shape, depth, rivals, &mut None, resources)?;
            self.automaton_for_all.get_or_init(|| fetched);
        }
        Ok(self.automaton_for_all.get())
    }

    pub fn bytes(&self) -> u64 {
        self.tables.bytes() + self.pruning().map_or(0, |automaton| automaton.data().len() as u64)
    }
}

impl Loader {
    /// Takes over whatever the plan needs of the tables that are `held`, which must be for like layouts.
    pub fn new(layout: &Layout, plan: Plan, pruning_depth: Option<usize>, held: &[Arc<Loaded>]) -> Self {
        let tables = || held.iter().flat_map(|held| &held.tables.tables);
        let table = |pattern| tables().find(|table| table.pattern() == pattern).cloned();
        let index = |like: &[Pattern]| {
            let table = tables().find(|table| table.pattern().counts == like[0].counts)?;
            Some((like[0].counts.clone(), table.index().clone()))
        };
        let automaton =
            held.iter().flat_map(|held| &held.automaton).find(|held| Some(held.0) == pruning_depth);
        Self {
            tables: plan.patterns.iter().filter_map(table).collect(),
            missing: plan
                .patterns
                .iter()
                .filter(|&pattern| table(pattern).is_none())
                .cloned()
                .map(TableFetch::new)
                .collect(),
            indexes: plan.patterns.chunk_by(|a, b| a.counts == b.counts).filter_map(index).collect(),
            automaton: automaton.map(|(_, automaton)| automaton.clone()),
            layout: layout.clone(),
            plan,
            pruning_depth,
            builder: None,
            shared: None,
            lender: None,
        }
    }

    /// With `spare` bytes beyond the forecast, it works on several tables at once, and leaves some to the searches.
    pub fn run(&mut self, resources: Resources, spare: u64) -> Result<Loaded, Stop> {
        if let Some(depth) = self.pruning_depth.filter(|_| self.automaton.is_none()) {
            let (shape, rivals) = (&self.layout.shape, rivals_for(&self.layout));
            self.automaton =
                Some(Arc::new(fetch_automaton(shape, depth, rivals, &mut self.builder, resources)?));
        }
        while let Some(first) = self.missing.front() {
            resources.limits.check()?;
            self.fetch_all_with(first.pattern.counts.clone(), resources, spare)?;
        }
        // The threads finish in any order.
        self.tables.sort_by(|a, b| b.pattern().cmp(a.pattern()));
        let (mut plan, mut tables) = (self.plan.clone(), self.tables.clone());
        let lender = self.lender.as_ref().map(|lender| &*lender.tables);
        for table in lender.iter().flat_map(|lender| &lender.tables) {
            if !plan.patterns.contains(table.pattern()) {
                plan.patterns.push(table.pattern().clone());
                tables.push(table.clone());
            }
        }
        if self.automaton.is_some() && self.layout.movement.is_additive() {
            recombine(&self.layout, &mut plan, lender);
        }
        let tables = Arc::new(TableSet::new(&self.layout, plan, tables));
        let has_memos = cfg!(target_arch = "x86_64") && self.layout.is_incremental();
        let useful = if has_memos { MOST_SPARE.min(tables.most_entries() * SPARE_AN_ENTRY) } else { 0 };
        let own = || Arc::new(Spare::new(useful.min(spare / 2)));
        Ok(Loaded {
            tables,
            automaton: self.pruning_depth.zip(self.automaton.clone()),
            automaton_for_all: OnceLock::new(),
            spare: self.lender.as_ref().map_or_else(own, |lender| lender.spare.clone()),
        })
    }

    /// Much of a table's fetch cannot be shared, so each core takes a table. Idle ones help with the last.
    fn fetch_all_with(&mut self, counts: Vec<u8>, resources: Resources, spare: u64) -> Result<(), Stop> {
        let (layout, all) = (&self.layout, self.plan.patterns.len() as f64);
        let shared = match &mut self.shared {
            Some(shared) => shared,
            none => {
                let new = || Index::new(layout, &counts).map(Arc::new);
                none.insert(SharedIndex::new(self.indexes.remove(&counts).map_or_else(new, Ok)?))
            }
        };
        let scratch = Footprint::of(layout, &counts).map_or(f64::INFINITY, |footprint| footprint.scratch);
        let (more, workers) = ((spare as f64 / scratch) as usize, AtomicUsize::new(0));
        let (missing, tables, stop) =
            (Mutex::new(&mut self.missing), Mutex::new(&mut self.tables), OnceLock::new());
        let next =
            || locked(&missing).pop_front_if(|fetch| fetch.pattern.counts == counts && stop.get().is_none());
        let work = |recruit: &dyn Fn()| {
            while let Some(mut fetch) = next() {
                recruit();
                let done = locked(&tables).len() as f64;
                let progress =
                    |fraction: f64| resources.watch.report(Progress::Building((done + fraction) / all));
                match fetch.run(layout, shared, resources, &progress) {
                    Ok(table) => locked(&tables).push(table),
                    Err(error) => {
                        stop.get_or_init(|| error);
                        locked(&missing).push_front(fetch);
                    }
                }
            }
        };
        let lead = |recruit: &dyn Fn()| {
            work(recruit);
            resources.cores.lend()
        };
        let help = || {
            if workers.fetch_add(1, Relaxed) < more {
                work(&|| ());
            }
        };
        drop(resources.cores.lead(lead, &help));
        stop.into_inner().map_or(Ok(()), Err)?;
        self.shared = None;
        Ok(())
    }
}
