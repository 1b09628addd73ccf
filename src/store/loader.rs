//! Gets the tables of a plan into memory, from the cache or by building them. It can stop at a limit and resume.

use std::sync::Arc;

use super::cache::{Cache, Load, Save};
use super::key;
use crate::bounds::{Progress, Watch};
use crate::pdb::{Build, Index, Layout, Links, Pattern, Plan, Table, TableSet, recombine};
use crate::platform::Cores;
use crate::pruning::{Automaton, AutomatonBuilder};
use crate::search::{Limits, Stop};

/// Everything that a search reads.
pub(crate) struct Loaded {
    pub tables: Arc<TableSet>,
    /// With its depth; only where the blank's routes may be pruned.
    pub automaton: Option<(usize, Arc<Automaton>)>,
}

/// What an loader works with.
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
    /// The index and links for the tables now being worked on, which have these counts.
    index: Option<(Vec<u8>, Arc<Index>)>,
    links: Option<Arc<Links>>,
    stage: Stage,
}

/// How far the first missing table has come.
enum Stage {
    Fresh,
    Loading(Load),
    Unbuilt,
    Building(Box<Build>),
    Saving(Save, Arc<Table>),
}

impl Loaded {
    pub fn bytes(&self) -> u64 {
        self.tables.bytes()
            + self.automaton.as_ref().map_or(0, |(_, automaton)| automaton.data().len() as u64)
    }
}

impl Loader {
    /// Takes over whatever `old` has that the plan needs.
    pub fn new(layout: &Layout, plan: Plan, pruning_depth: Option<usize>, old: Option<&Loaded>) -> Self {
        let tables = old
            .iter()
            .flat_map(|old| &old.tables.tables)
            .filter(|table| plan.patterns.contains(table.pattern()));
        let automaton =
            old.and_then(|old| old.automaton.clone()).filter(|&(depth, _)| Some(depth) == pruning_depth);
        Self {
            tables: tables.cloned().collect(),
            automaton: automaton.map(|(_, automaton)| automaton),
            layout: layout.clone(),
            plan,
            pruning_depth,
            builder: None,
            index: None,
            links: None,
            stage: Stage::Fresh,
        }
    }

    pub fn run(&mut self, resources: Resources) -> Result<Loaded, Stop> {
        if let Some(depth) = self.pruning_depth.filter(|_| self.automaton.is_none()) {
            self.automaton = Some(Arc::new(self.fetch_automaton(depth, resources)?));
        }
        while let Some(pattern) = self.first_missing() {
            resources.limits.check()?;
            self.advance(pattern, resources)?;
        }
        let mut plan = self.plan.clone();
        if self.automaton.is_some() {
            recombine(&self.layout, &mut plan);
        }
        let tables = Arc::new(TableSet::new(&self.layout, plan, self.tables.clone()));
        Ok(Loaded { tables, automaton: self.pruning_depth.zip(self.automaton.clone()) })
    }

    fn first_missing(&self) -> Option<Pattern> {
        self.plan
            .patterns
            .iter()
            .find(|&pattern| self.tables.iter().all(|table| table.pattern() != pattern))
            .cloned()
    }

    /// An automaton is small, so only its build is worth resuming.
    fn fetch_automaton(&mut self, depth: usize, resources: Resources) -> Result<Automaton, Stop> {
        let (shape, key) = (&self.layout.shape, key::for_automaton(&self.layout.shape, depth));
        let is_right = |length| Automaton::could_take(shape, length);
        if self.builder.is_none()
            && let Some(mut load) = resources.cache.load(&key, is_right, resources.watch)
            && let Some(block) = load.run(&Limits::none(), resources.watch)?
        {
            return Ok(Automaton::new(shape, block));
        }
        resources.watch.report(Progress::Building(0.0));
        let automaton = self
            .builder
            .get_or_insert_with(|| AutomatonBuilder::new(shape, depth))
            .run(resources.limits, resources.cores)?;
        self.builder = None;
        if let Some(mut save) = resources.cache.save(&key, automaton.data().len(), resources.watch) {
            save.run(automaton.data(), resources.cache, &Limits::none(), resources.watch)?;
        }
        Ok(automaton)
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
            Stage::Loading(load) => match load.run(limits, watch)? {
                Some(data) => self.keep(Arc::new(Table::new(index, pattern, data))),
                None => Stage::Unbuilt,
            },
            Stage::Unbuilt => {
                let links = match &mut self.links {
                    Some(links) => links,
                    none => none.insert(Arc::new(Links::new(&self.layout, &index)?)),
                };
                Stage::Building(Box::new(Build::new(index, links.clone(), pattern)?))
            }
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
        if let Some((_, index)) = self.index.as_ref().filter(|(counts, _)| *counts == pattern.counts) {
            return Ok(index.clone());
        }
        (self.index, self.links) = (None, None);
        let index = match self.tables.iter().find(|table| table.pattern().counts == pattern.counts) {
            Some(table) => table.index().clone(),
            None => Arc::new(Index::new(&self.layout, &pattern.counts)?),
        };
        Ok(self.index.insert((pattern.counts.clone(), index)).1.clone())
    }
}
