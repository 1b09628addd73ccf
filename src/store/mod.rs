//! The tables that a solver holds in memory, a slot for each layout, within one limit on memory.

mod cache;
mod fetch;
mod key;
mod loader;
mod sizes;
mod slot;
#[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
mod spare;
#[cfg(feature = "cli")]
mod verify;

use std::collections::HashSet;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard};

pub(crate) use self::cache::Cache;
pub(crate) use self::fetch::Resources;
pub(crate) use self::loader::{Loaded, Loader};
pub(crate) use self::sizes::{Sizes, TableSize};
use self::slot::Means;
pub(crate) use self::slot::Slot;
pub(crate) use self::spare::Spare;
#[cfg(feature = "cli")]
pub(crate) use self::{cache::TableFile, verify::verify};
use crate::bounds::Watch;
use crate::pdb::{Layout, Partition, Plan};
use crate::platform::{Cores, locked};
use crate::search::{Limits, Stop};

/// Slots are searched one by one, so a batch of many shapes keeps only the latest.
const MOST_SLOTS: usize = 64;
/// The textbook heuristic `pdb` has tables of at most this many entries, which take a moment to build.
const TEXTBOOK_ENTRIES: f64 = 4e7;

/// Which tables a slot is for.
#[derive(Clone, PartialEq)]
enum Purpose {
    /// Those that the tuned search grows into.
    Growing,
    /// Those for searching from the goal back to a start.
    Backward,
    /// Exactly one partition: the one given, or a default.
    Fixed(Option<Partition>),
}

pub(crate) struct TableStore {
    pub cache: Cache,
    /// How often the batched search has read the tables.
    pub lookups: AtomicU64,
    /// The most recently used come last.
    slots: Mutex<Vec<(Purpose, Arc<Slot>)>>,
}

impl TableStore {
    pub fn with_cache(cache: Cache) -> Self {
        Self { cache, slots: Mutex::default(), lookups: 0.into() }
    }

    fn slots(&self) -> MutexGuard<'_, Vec<(Purpose, Arc<Slot>)>> {
        locked(&self.slots)
    }

    pub(crate) fn held(&self) -> Vec<Arc<Loaded>> {
        self.slots().iter().filter_map(|(_, slot)| slot.loaded().0).collect()
    }

    /// The tuned search's slot for `layout`, which is that of the start if it searches from the goal.
    pub(crate) fn slot(&self, layout: Layout, from_goal: bool, memory: u64) -> Arc<Slot> {
        self.slot_for(if from_goal { Purpose::Backward } else { Purpose::Growing }, layout, memory)
    }

    fn slot_for(&self, purpose: Purpose, layout: Layout, memory: u64) -> Arc<Slot> {
        let mut slots = self.slots();
        let known = slots.iter().rposition(|(other, slot)| *other == purpose && slot.layout == layout);
        let known = known.map(|at| slots.remove(at).1).filter(|slot| slot.bytes.load(Relaxed) <= memory);
        let sizes = if purpose == Purpose::Backward { Sizes::backward } else { Sizes::new };
        let slot = known.unwrap_or_else(|| Arc::new(Slot::new(layout.clone(), sizes(layout))));
        if slots.len() >= MOST_SLOTS {
            slots.remove(0);
        }
        slots.push((purpose, slot.clone()));
        slot
    }

    /// Lets go of idle slots, oldest first, until `wanted` of `memory` bytes are free for `user` or a search.
    /// Returns the bytes that the other slots leave.
    pub(crate) fn make_room(&self, user: Option<&Slot>, wanted: u64, memory: u64) -> u64 {
        let mut slots = self.slots();
        let is_other = |slot: &&Arc<Slot>| !user.is_some_and(|user| std::ptr::eq(user, &***slot));
        let is_idle = |slot: &Arc<Slot>| Arc::strong_count(slot) == 1 && slot.bytes.load(Relaxed) > 0;
        loop {
            let taken = bytes_of(slots.iter().map(|(_, slot)| slot).filter(is_other));
            let oldest = slots.iter().position(|(_, slot)| is_other(&slot) && is_idle(slot));
            match oldest.filter(|_| taken.saturating_add(wanted) > memory) {
                Some(oldest) => drop(slots.remove(oldest)),
                None => return memory.saturating_sub(taken),
            }
        }
    }

    /// The bytes that `slot` could have, once idle slots were let go.
    pub(crate) fn room_for(&self, slot: &Slot, memory: u64) -> u64 {
        let slots = self.slots();
        let in_use =
            slots.iter().filter(|(_, other)| !std::ptr::eq(&**other, slot) && Arc::strong_count(other) > 1);
        memory.saturating_sub(bytes_of(in_use.map(|(_, other)| other)))
    }

    /// Carries on with the upgrade that `slot` has begun, or with `largest`, gets the strongest tables that fit.
    pub(crate) fn upgrade(
        &self,
        slot: &Slot,
        largest: bool,
        limits: &Limits,
        cores: &Cores,
        watch: &Watch,
    ) -> Result<(), Stop> {
        let (memory, mut state) = (limits.memory.unwrap_or(u64::MAX), slot.lock(limits, cores)?);
        if largest && state.is_strongest_for != Some(memory) {
            let (room, held) = (self.room_for(slot, memory), slot.loaded().0);
            let means = Means { memory: room, cache: &self.cache, held: held.as_slice(), rival: None };
            slot.review(&mut state, f64::INFINITY, means);
            state.is_strongest_for = Some(memory);
        }
        let Some(wanted) = state.upgrade.as_ref().map(|upgrade| upgrade.memory) else { return Ok(()) };
        let room = self.make_room(Some(slot), wanted, memory);
        slot.upgrade(&mut state, room, Resources { cache: &self.cache, limits, cores, watch })
    }

    /// Gets `slot` tables that are nearly as strong as its `rival`'s, if its work has paid for them and both fit.
    pub(crate) fn catch_up(
        &self,
        slot: &Slot,
        rival: &Slot,
        limits: &Limits,
        cores: &Cores,
        watch: &Watch,
    ) -> Result<(), Stop> {
        let (strength, theirs) = (rival.lock(limits, cores)?.strength, rival.loaded().0);
        // Few tables depend on where the blank ends, so the slots of one shape share most of theirs.
        let mut held = self.held();
        held.retain(|held| held.tables.layout.is_like(&slot.layout));
        let memory = self.room_for(slot, limits.memory.unwrap_or(u64::MAX));
        slot.review_if_due(
            &mut *slot.lock(limits, cores)?,
            Means {
                memory,
                cache: &self.cache,
                held: &held,
                rival: theirs.as_ref().map(|theirs| (theirs, strength)),
            },
        );
        drop((held, theirs));
        self.upgrade(slot, false, limits, cores, watch)
    }

    /// Gets the tables for searching from the goal towards each of `starts`, one set after another, if the cache and
    /// the memory have room for them beside those of the `forward` slot.
    #[cfg(feature = "cli")]
    pub(crate) fn build_backward(
        &self,
        forward: &Slot,
        starts: Vec<Layout>,
        limits: &Limits,
        cores: &Cores,
        watch: &Watch,
    ) -> Result<(), Stop> {
        let Some(loaded) = forward.loaded().0 else { return Ok(()) };
        let one = loaded.bytes().min(sizes::BACKWARD_BYTES as u64);
        let memory = loaded.bytes() + loaded.spare.bytes + one / 4 * 5;
        // The sets share so many tables that they add up to three times what one takes.
        if self.cache.can_hold(loaded.bytes() + 3 * one) && limits.memory.is_none_or(|most| memory <= most) {
            let limits = Limits { memory: Some(memory), ..limits.clone() };
            for layout in starts {
                let backward = self.slot(layout, true, u64::MAX);
                backward.charge(u64::MAX / 4);
                self.catch_up(&backward, forward, &limits, cores, watch)?;
            }
        }
        Ok(())
    }

    /// The tables for one partition. The default depends on the layout alone, so that counts are reproducible.
    pub(crate) fn fixed(
        &self,
        layout: Layout,
        partition: Option<Partition>,
        limits: &Limits,
        cores: &Cores,
        watch: &Watch,
    ) -> Result<Arc<Loaded>, Stop> {
        let memory = limits.memory.unwrap_or(u64::MAX);
        let slot = self.slot_for(Purpose::Fixed(partition.clone()), layout.clone(), memory);
        let mut state = slot.lock(limits, cores)?;
        if slot.loaded().0.is_none() && state.upgrade.is_none() {
            let sizes = &mut state.sizes;
            let plan = match partition {
                Some(partition) => Plan::new(&layout, vec![partition]),
                None => {
                    let is_small = |size| {
                        sizes.footprint(&vec![1; size]).is_some_and(|one| one.entries <= TEXTBOOK_ENTRIES)
                    };
                    let candidates = 1..=layout.tile_count().div_ceil(2);
                    let size = candidates.map(is_small).take_while(|&small| small).count().max(1);
                    // Many equal tiles may need a larger table than that.
                    let partition =
                        (size..size + 4).find_map(|size| sizes.partitions(TableSize { size, rounds: 1 }));
                    Plan::new(&layout, partition.into_iter().flatten().take(1))
                }
            };
            let wanted = sizes.forecast(&plan, None, &self.cache, &[]).memory;
            if wanted > self.room_for(&slot, memory) as f64
                || (plan.covers.is_empty() && layout.tile_count() > 0)
            {
                return Err(Stop::Memory);
            }
            slot.begin(&mut state, Loader::new(&layout, plan, None, &[]), f64::MAX, wanted as u64);
        }
        drop(state);
        self.upgrade(&slot, false, limits, cores, watch)?;
        slot.loaded().0.ok_or(Stop::Memory)
    }
}

/// What some slots hold between them. Whatever several of them share counts once.
fn bytes_of<'a>(slots: impl Iterator<Item = &'a Arc<Slot>>) -> u64 {
    let mut seen = HashSet::new();
    let own = |slot: &Arc<Slot>| {
        let loaded = slot.loaded().0;
        let tables = loaded.iter().flat_map(|loaded| &loaded.tables.tables);
        let parts = tables
            .map(|table| (Arc::as_ptr(table).addr(), table.data().len() as u64))
            .chain(loaded.iter().map(|loaded| (Arc::as_ptr(&loaded.spare).addr(), loaded.spare.bytes)));
        let shared = parts.filter(|&(address, _)| !seen.insert(address)).map(|(_, bytes)| bytes).sum();
        slot.bytes.load(Relaxed).saturating_sub(shared)
    };
    slots.map(own).sum()
}
