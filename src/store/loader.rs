//! Gets the tables of a plan into memory, from the cache or by building them. It can stop at a limit and resume.

use std::collections::hash_map::{Entry, HashMap};
use std::sync::{Arc, OnceLock};

use super::cache::{Cache, Load, Save};
use super::key;
use crate::bounds::{Progress, Watch};
use crate::pdb::{
    BreadthFirstBuild, Encoding, Index, Layout, Links, Pattern, Plan, Table, TableBuild, TableSet,
    WeightedBuild, is_plausible, recombine,
};
use crate::platform::Cores;
use crate::pruning::{Automaton, AutomatonBuilder, Rivals};
use crate::puzzle::Shape;
use crate::search::{Limits, Stop};

/// Everything that a search reads.
pub(crate) struct Loaded {
    pub tables: Arc<TableSet>,
    /// With its depth; only where the blank's routes may be pruned.
    pub automaton: Option<(usize, Arc<Automaton>)>,
    automaton_for_all: OnceLock<Automaton>,
}

/// What a loader works with.
#[derive(Clone, Copy)]
pub(crate) struct Resources<'a> {
    pub cache: &'a Cache,
    pub limits: &'a Limits,
    pub cores: &'a Cores,
    pub watch: &'a Watch,
}

pub(crate) struct Loader {
    layout: Layout,
    plan: Plan,
    pruning_depth: Option<usize>,
    automaton: Option<Arc<Automaton>>,
    builder: Option<AutomatonBuilder>,
    tables: Vec<Arc<Table>>,
    /// By the patterns' counts.
    indexes: HashMap<Vec<u8>, Arc<Index>>,
    /// For the tables now being built, which have these counts.
    links: Option<(Vec<u8>, Arc<Links>)>,
    stage: Stage,
}

/// How far the first missing table has come.
enum Stage {
    Fresh,
    Loading(Load),
    Unbuilt,
    Building(Box<dyn TableBuild>),
    Saving(Save, Arc<Table>),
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
            indexes: plan.patterns.chunk_by(|a, b| a.counts == b.counts).filter_map(index).collect(),
            automaton: automaton.map(|(_, automaton)| automaton.clone()),
            layout: layout.clone(),
            plan,
            pruning_depth,
            builder: None,
            links: None,
            stage: Stage::Fresh,
        }
    }

    pub fn run(&mut self, resources: Resources) -> Result<Loaded, Stop> {
        if let Some(depth) = self.pruning_depth.filter(|_| self.automaton.is_none()) {
            let (shape, rivals) = (&self.layout.shape, rivals_for(&self.layout));
            self.automaton =
                Some(Arc::new(fetch_automaton(shape, depth, rivals, &mut self.builder, resources)?));
        }
        while let Some(pattern) = self.first_missing() {
            resources.limits.check()?;
            self.advance(pattern, resources)?;
        }
        let mut plan = self.plan.clone();
        if self.automaton.is_some() && self.layout.movement.is_additive() {
            recombine(&self.layout, &mut plan);
        }
        let tables = Arc::new(TableSet::new(&self.layout, plan, self.tables.clone()));
        Ok(Loaded {
            tables,
            automaton: self.pruning_depth.zip(self.automaton.clone()),
            automaton_for_all: OnceLock::new(),
        })
    }

    fn first_missing(&self) -> Option<Pattern> {
        self.plan
            .patterns
            .iter()
            .find(|&pattern| self.tables.iter().all(|table| table.pattern() != pattern))
            .cloned()
    }

    /// Takes the table for `pattern` one stage further.
    fn advance(&mut self, pattern: Pattern, resources: Resources) -> Result<(), Stop> {
        let Resources { cache, limits, cores, watch } = resources;
        let (key, index) = (key::for_table(&self.layout, &pattern), self.index_for(&pattern)?);
        let (done, all) = (self.tables.len() as f64, self.plan.patterns.len() as f64);
        let progress = |fraction: f64| watch.report(Progress::Building((done + fraction) / all));
        self.stage = match &mut self.stage {
            Stage::Fresh => {
                progress(0.0);
                let is_right = |length| length == index.table_bytes() as u64;
                cache.load(&key, is_right, watch).map_or(Stage::Unbuilt, Stage::Loading)
            }
            Stage::Loading(load) => {
                match load.run(limits, cores, watch)?.map(|data| Arc::new(Table::new(index, pattern, data))) {
                    Some(table) if is_plausible(&table) => self.keep(table),
                    wrong => {
                        wrong.inspect(|_| load.reject(watch));
                        Stage::Unbuilt
                    }
                }
            }
            Stage::Unbuilt => Stage::Building(new_build(&self.layout, index, &mut self.links, pattern)?),
            Stage::Building(build) => {
                build.run(limits, cores, &progress)?;
                let Stage::Building(build) = std::mem::replace(&mut self.stage, Stage::Fresh) else {
                    unreachable!()
                };
                let table = Arc::new(build.finish(cores)?);
                match cache.save(&key, table.data().len(), watch) {
                    Some(save) => Stage::Saving(save, table),
                    None => self.keep(table),
                }
            }
            Stage::Saving(save, table) => {
                let table = table.clone();
                save.run(table.data(), cache, limits, watch)?;
                self.keep(table)
            }
        };
        Ok(())
    }

    fn keep(&mut self, table: Arc<Table>) -> Stage {
        self.tables.push(table);
        Stage::Fresh
    }

    fn index_for(&mut self, pattern: &Pattern) -> Result<Arc<Index>, Stop> {
        let index = match self.indexes.entry(pattern.counts.clone()) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(new) => new.insert(Arc::new(Index::new(&self.layout, &pattern.counts)?)).clone(),
        };
        self.links.take_if(|(counts, _)| *counts != pattern.counts);
        Ok(index)
    }
}

/// `links` are kept for the next table of the same index.
pub(super) fn new_build(
    layout: &Layout,
    index: Arc<Index>,
    links: &mut Option<(Vec<u8>, Arc<Links>)>,
    pattern: Pattern,
) -> Result<Box<dyn TableBuild>, Stop> {
    if layout.encoding == Encoding::Wide {
        return Ok(Box::new(WeightedBuild::new(index, pattern)?));
    }
    let (_, links) = match links {
        Some(links) => links,
        none => none.insert((pattern.counts.clone(), Arc::new(Links::new(layout, &index)?))),
    };
    Ok(Box::new(BreadthFirstBuild::new(index, links.clone(), pattern)?))
}

pub(super) fn rivals_for(layout: &Layout) -> Rivals {
    Rivals { are_shorter: false, spare_each_tile: !layout.costs.is_empty() }
}

/// An automaton is small, so only its build is worth resuming, from `builder`.
pub(super) fn fetch_automaton(
    shape: &Shape,
    depth: usize,
    rivals: Rivals,
    builder: &mut Option<AutomatonBuilder>,
    resources: Resources,
) -> Result<Automaton, Stop> {
    let Resources { cache, limits, cores, watch } = resources;
    let key = key::for_automaton(shape, depth, rivals);
    if builder.is_none()
        && let Some(mut load) = cache.load(&key, |length| Automaton::could_take(shape, length), watch)
        && let Some(data) = load.run(&Limits::none(), cores, watch)?
    {
        match Automaton::new(shape, data) {
            automaton if automaton.is_plausible(shape) => return Ok(automaton),
            _ => load.reject(watch),
        }
    }
    watch.report(Progress::Building(0.0));
    let automaton =
        builder.get_or_insert_with(|| AutomatonBuilder::new(shape, depth, rivals)).run(limits, cores)?;
    *builder = None;
    if let Some(mut save) = cache.save(&key, automaton.data().len(), watch) {
        save.run(automaton.data(), cache, &Limits::none(), watch)?;
    }
    Ok(automaton)
}
