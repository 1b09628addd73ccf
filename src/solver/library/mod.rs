//! The tables that a solver holds in memory, a shelf for each layout, within one limit on memory.

mod assembly;
mod key;
mod ladder;
mod shelf;
#[cfg(test)]
mod tests;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub(super) use self::assembly::Equipment;
use self::assembly::Workshop;
use self::ladder::Rung;
pub(super) use self::shelf::Shelf;
use super::Watch;
use super::cache::Cache;
use crate::search::{Limits, Stop};
use crate::tables::{Cores, Layout, Partition, Plan};

/// Shelves are searched one by one, so a batch of many shapes keeps only the latest.
const MOST_SHELVES: usize = 64;
/// The textbook heuristic `pdb` has tables of at most this many entries, which take a moment to build.
const TEXTBOOK_ENTRIES: f64 = 4e7;

/// Which tables a shelf is for.
#[derive(Clone, PartialEq)]
enum Purpose {
    /// Those that the tuned search grows into.
    Growing,
    /// Exactly one partition: the one given, or a default.
    Fixed(Option<Partition>),
}

#[derive(Default)]
pub(crate) struct Library {
    pub cache: Cache,
    /// How often the batched search has read the tables.
    pub lookups: AtomicU64,
    /// The most recently used come last.
    shelves: Mutex<Vec<(Purpose, Arc<Shelf>)>>,
}

impl Library {
    pub fn with_cache(cache: Cache) -> Self {
        Self { cache, shelves: Mutex::default(), lookups: 0.into() }
    }

    fn shelves(&self) -> MutexGuard<'_, Vec<(Purpose, Arc<Shelf>)>> {
        self.shelves.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn held(&self) -> Vec<Arc<Equipment>> {
        self.shelves().iter().filter_map(|(_, shelf)| shelf.equipment().0).collect()
    }

    /// The tuned search's shelf for `layout`.
    pub(super) fn shelf(&self, layout: Layout, memory: u64) -> Arc<Shelf> {
        self.shelf_for(Purpose::Growing, layout, memory)
    }

    fn shelf_for(&self, purpose: Purpose, layout: Layout, memory: u64) -> Arc<Shelf> {
        let mut shelves = self.shelves();
        let known = shelves.iter().rposition(|(other, shelf)| *other == purpose && shelf.layout == layout);
        let known = known.map(|at| shelves.remove(at).1).filter(|shelf| shelf.bytes.load(Relaxed) <= memory);
        let shelf = known.unwrap_or_else(|| Arc::new(Shelf::new(layout)));
        if shelves.len() >= MOST_SHELVES {
            shelves.remove(0);
        }
        shelves.push((purpose, shelf.clone()));
        shelf
    }

    /// Lets go of idle shelves, oldest first, until `wanted` of `memory` bytes are free for `user` or a search.
    /// Returns the bytes that the other shelves leave.
    pub(super) fn make_room(&self, user: Option<&Shelf>, wanted: u64, memory: u64) -> u64 {
        let mut shelves = self.shelves();
        let size = |shelf: &Shelf| {
            if user.is_some_and(|user| std::ptr::eq(user, shelf)) { 0 } else { shelf.bytes.load(Relaxed) }
        };
        let mut taken: u64 = shelves.iter().map(|(_, shelf)| size(shelf)).sum();
        shelves.retain(|(_, shelf)| {
            let goes =
                taken.saturating_add(wanted) > memory && size(shelf) > 0 && Arc::strong_count(shelf) == 1;
            taken = taken.saturating_sub(if goes { size(shelf) } else { 0 });
            !goes
        });
        memory.saturating_sub(taken)
    }

    /// The bytes that `shelf` could have, once idle shelves were let go.
    pub(super) fn room_for(&self, shelf: &Shelf, memory: u64) -> u64 {
        let shelves = self.shelves();
        let in_use = shelves
            .iter()
            .filter(|(_, other)| !std::ptr::eq(&**other, shelf) && Arc::strong_count(other) > 1);
        memory.saturating_sub(in_use.map(|(_, other)| other.bytes.load(Relaxed)).sum())
    }

    /// Carries on with the upgrade that `shelf` has begun, or with `largest`, gets the strongest tables that fit.
    pub(super) fn upgrade(
        &self,
        shelf: &Shelf,
        largest: bool,
        limits: &Limits,
        cores: &Cores,
        watch: &Watch,
    ) -> Result<(), Stop> {
        let (memory, mut state) = (limits.memory.unwrap_or(u64::MAX), shelf.lock(limits, cores)?);
        if largest && state.is_strongest_for != Some(memory) {
            shelf.review(&mut state, f64::INFINITY, self.room_for(shelf, memory), &self.cache);
            state.is_strongest_for = Some(memory);
        }
        let Some(wanted) = state.upgrade.as_ref().map(|upgrade| upgrade.memory) else { return Ok(()) };
        let room = self.make_room(Some(shelf), wanted, memory);
        shelf.upgrade(&mut state, room, Workshop { cache: &self.cache, limits, cores, watch })
    }

    /// The tables for one partition. The default depends on the layout alone, so that counts are reproducible.
    pub(super) fn fixed(
        &self,
        layout: Layout,
        partition: Option<Partition>,
        limits: &Limits,
        cores: &Cores,
        watch: &Watch,
    ) -> Result<Arc<Equipment>, Stop> {
        let memory = limits.memory.unwrap_or(u64::MAX);
        let shelf = self.shelf_for(Purpose::Fixed(partition.clone()), layout.clone(), memory);
        let mut state = shelf.lock(limits, cores)?;
        if shelf.equipment().0.is_none() && state.upgrade.is_none() {
            let ladder = &mut state.ladder;
            let plan = match partition {
                Some(partition) => Plan::new(&layout, vec![partition]),
                None => {
                    let is_small = |size| {
                        ladder.footprint(&vec![1; size]).is_some_and(|one| one.entries <= TEXTBOOK_ENTRIES)
                    };
                    let sizes = 1..=layout.tile_count().div_ceil(2);
                    let size = sizes.map(is_small).take_while(|&small| small).count().max(1);
                    // Many equal tiles may need a larger table than that.
                    let partition =
                        (size..size + 4).find_map(|size| ladder.partitions(Rung { size, rounds: 1 }));
                    Plan::new(&layout, partition.into_iter().flatten().take(1))
                }
            };
            let wanted = ladder.quote(&plan, None, &self.cache, None).memory;
            if wanted > self.room_for(&shelf, memory) as f64
                || (plan.covers.is_empty() && layout.tile_count() > 0)
            {
                return Err(Stop::Memory);
            }
            shelf.begin(&mut state, (plan, None), f64::MAX, wanted as u64);
        }
        drop(state);
        self.upgrade(&shelf, false, limits, cores, watch)?;
        shelf.equipment().0.ok_or(Stop::Memory)
    }
}
