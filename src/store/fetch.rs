//! Gets one table or automaton, from the cache or by building it. It can stop at a limit and resume.

use std::sync::{Arc, Mutex};

use super::cache::{Cache, Load, Save};
use super::key;
use crate::bounds::{Progress, Watch};
use crate::pdb::{
    BreadthFirstBuild, Encoding, Index, Layout, Links, Pattern, Table, TableBuild, WeightedBuild,
    is_plausible,
};
use crate::platform::{Cores, locked};
use crate::pruning::{Automaton, AutomatonBuilder, Rivals};
use crate::puzzle::Shape;
use crate::search::{Limits, Stop};

/// What a fetch works with.
#[derive(Clone, Copy)]
pub(crate) struct Resources<'a> {
    pub cache: &'a Cache,
    pub limits: &'a Limits,
    pub cores: &'a Cores,
    pub watch: &'a Watch,
}

/// What the tables with the same counts share while they are fetched.
pub(super) struct SharedIndex {
    index: Arc<Index>,
    links: Mutex<Option<Arc<Links>>>,
    /// Tables are saved one at a time, since each makes room in the cache only for itself.
    saving: Mutex<()>,
}

impl SharedIndex {
    pub fn new(index: Arc<Index>) -> Self {
        Self { index, links: Mutex::default(), saving: Mutex::default() }
    }

    pub fn build(&self, layout: &Layout, pattern: Pattern) -> Result<Box<dyn TableBuild>, Stop> {
        if layout.encoding == Encoding::Wide {
            return Ok(Box::new(WeightedBuild::new(self.index.clone(), pattern)?));
        }
        let links = match &mut *locked(&self.links) {
            Some(links) => links.clone(),
            none => none.insert(Arc::new(Links::new(layout, &self.index)?)).clone(),
        };
        Ok(Box::new(BreadthFirstBuild::new(self.index.clone(), links, pattern)?))
    }
}

pub(super) struct TableFetch {
    pub pattern: Pattern,
    stage: Stage,
}

enum Stage {
    Fresh,
    Loading(Load),
    Unbuilt,
    Building(Box<dyn TableBuild>),
    /// With its saving, once that has begun.
    Built(Arc<Table>, Option<Save>),
}

impl TableFetch {
    pub fn new(pattern: Pattern) -> Self {
        Self { pattern, stage: Stage::Fresh }
    }

    /// Tells `progress` the fraction done.
    pub fn run(
        &mut self,
        layout: &Layout,
        shared: &SharedIndex,
        resources: Resources,
        progress: &dyn Fn(f64),
    ) -> Result<Arc<Table>, Stop> {
        let Resources { cache, limits, cores, watch } = resources;
        let (key, index, pattern) = (key::for_table(layout, &self.pattern), &shared.index, &self.pattern);
        loop {
            limits.check()?;
            self.stage = match &mut self.stage {
                Stage::Fresh => {
                    progress(0.0);
                    let is_right = |length| length == index.table_bytes() as u64;
                    cache.load(&key, is_right, watch).map_or(Stage::Unbuilt, Stage::Loading)
                }
                Stage::Loading(load) => {
                    let data = load.run(limits, cores, watch)?;
                    match data.map(|data| Arc::new(Table::new(index.clone(), pattern.clone(), data))) {
                        Some(table) if is_plausible(&table) => return Ok(table),
                        Some(_) => load.reject(watch),
                        None => {}
                    }
                    Stage::Unbuilt
                }
                Stage::Unbuilt => Stage::Building(shared.build(layout, pattern.clone())?),
                Stage::Building(build) => {
                    build.run(limits, cores, progress)?;
                    let Stage::Building(build) = std::mem::replace(&mut self.stage, Stage::Fresh) else {
                        unreachable!()
                    };
                    Stage::Built(Arc::new(build.finish(cores)?), None)
                }
                Stage::Built(table, save) => {
                    let _turn = locked(&shared.saving);
                    *save = save.take().or_else(|| cache.save(&key, table.data().len(), watch));
                    save.as_mut().map_or(Ok(()), |save| save.run(table.data(), cache, limits, watch))?;
                    return Ok(table.clone());
                }
            };
        }
    }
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
