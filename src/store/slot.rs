//! The tables of one layout, and the decision when to get stronger ones.
//!
//! Nobody knows beforehand how hard a board is. So a search starts with what is at hand, and stronger tables are
//! fetched once they would repay their price over the work to come, which is guessed from the work so far.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard};

use super::cache::Cache;
use super::fetch::Resources;
use super::loader::{Loaded, Loader};
use super::sizes::{Forecast, Sizes, TableSize};
use crate::pdb::{FADING_ROUNDS, Layout};
use crate::platform::{Cores, locked};
use crate::search::{Cancel, Limits, Stop};

/// Tables outlive the board that asked for them, so they are fetched before the work has paid for them in full.
const LEVERAGE: f64 = 1.5;
/// Against a rival, tables with a smaller part of its strength would seldom win.
const NEARLY_AS_STRONG: f64 = 0.65;

pub(crate) struct Slot {
    pub layout: Layout,
    loaded: Mutex<Option<Arc<Loaded>>>,
    /// Rises when searches should let go of the tables that they hold.
    generation: AtomicUsize,
    /// Raised when an upgrade begins, since it could use the cores of the searches that are running.
    upgrade_begun: Mutex<Cancel>,
    /// The searching done on this layout, in the nanoseconds in which tables are priced.
    work: AtomicU64,
    /// Nothing stronger is due before this much work. It is 0 during an upgrade.
    next_review: AtomicU64,
    /// The bytes held, or about to be.
    pub(super) bytes: AtomicU64,
    state: Mutex<SlotState>,
}

pub(super) struct SlotState {
    pub sizes: Sizes,
    pub strength: f64,
    /// The price of all its upgrades so far.
    spent: f64,
    /// The memory under which `next_review` was set, and under which the strongest tables were fetched.
    reviewed_for: u64,
    pub is_strongest_for: Option<u64>,
    pub upgrade: Option<Upgrade>,
}

/// What an upgrade can draw on.
#[derive(Clone, Copy)]
pub(super) struct Means<'a> {
    pub memory: u64,
    pub cache: &'a Cache,
    /// The tables in memory that it may take over.
    pub held: &'a [Arc<Loaded>],
    /// The tables at the other end of the search and their strength, if it is to turn round.
    pub rival: Option<(&'a Arc<Loaded>, f64)>,
}

pub(super) struct Upgrade {
    loader: Loader,
    strength: f64,
    pub memory: u64,
}

impl Slot {
    pub(super) fn new(layout: Layout, sizes: Sizes) -> Self {
        Self {
            layout,
            loaded: Mutex::new(None),
            generation: 0.into(),
            upgrade_begun: Mutex::default(),
            work: 0.into(),
            next_review: 500_000.into(),
            bytes: 0.into(),
            state: Mutex::new(SlotState {
                sizes,
                strength: 0.0,
                spent: 0.0,
                reviewed_for: u64::MAX,
                is_strongest_for: None,
                upgrade: None,
            }),
        }
    }

    /// The tables at hand, and their generation.
    pub fn loaded(&self) -> (Option<Arc<Loaded>>, usize) {
        let loaded = locked(&self.loaded);
        (loaded.clone(), self.generation.load(Relaxed))
    }

    fn replace(&self, loaded: Option<Arc<Loaded>>) {
        let mut held = locked(&self.loaded);
        *held = loaded;
        self.generation.fetch_add(1, Relaxed);
    }

    pub fn is_upgrading(&self) -> bool {
        self.next_review.load(Relaxed) == 0
    }

    /// The work after which a search should ask about tables again, and a switch that tells it to ask at once.
    pub fn until_review(&self) -> (u64, Cancel) {
        let switch = locked(&self.upgrade_begun).clone();
        (self.next_review.load(Relaxed).saturating_sub(self.work.load(Relaxed)), switch)
    }

    pub fn charge_up_to(&self, work: u64) {
        self.work.fetch_max(work, Relaxed);
    }

    pub fn charge(&self, work: u64) {
        self.work.fetch_add(work, Relaxed);
    }

    /// Whether a search on tables of `generation` should pause for stronger tables, which must fit `memory`.
    pub fn is_outgrown(&self, generation: usize, memory: u64, cache: &Cache) -> bool {
        if self.generation.load(Relaxed) != generation {
            return true;
        }
        // A thread that is getting tables could use this one's core.
        let Ok(mut state) = self.state.try_lock() else { return self.is_upgrading() };
        self.review_if_due(
            &mut state,
            Means { memory, cache, held: self.loaded().0.as_slice(), rival: None },
        );
        state.upgrade.as_ref().is_some_and(|upgrade| upgrade.memory <= memory)
    }

    pub(super) fn review_if_due(&self, state: &mut SlotState, means: Means) {
        let (work, has_more_memory) = (self.work.load(Relaxed), means.memory > state.reviewed_for);
        if state.upgrade.is_none() && (has_more_memory || work >= self.next_review.load(Relaxed)) {
            self.review(state, work as f64 * LEVERAGE - state.spent, means);
        }
    }

    /// Starts an upgrade to the strongest size that would repay its price over searches of `time`, if there is one.
    pub(super) fn review(&self, state: &mut SlotState, time: f64, means: Means) {
        let Means { memory, cache, held, rival } = means;
        let least_strength = rival.map_or(0.0, |(_, strength)| strength * NEARLY_AS_STRONG);
        let mut soonest = f64::INFINITY;
        state.reviewed_for = memory;
        let mut sizes = state.sizes.all();
        sizes.retain(|&table_size| self.strength(table_size) >= least_strength.max(state.strength * 1.01));
        for table_size in sizes {
            let saved_share = 1.0 - state.strength / self.strength(table_size);
            let is_worth =
                |forecast: &Forecast| forecast.memory <= memory as f64 && forecast.time <= time * saved_share;
            let mut forecast = state.sizes.least(table_size);
            if is_worth(&forecast) {
                let Some((plan, depth)) = state.sizes.plan(table_size) else { continue };
                forecast = state.sizes.forecast(&plan, depth, cache, held);
                if is_worth(&forecast) {
                    state.spent += forecast.time;
                    let is_exact = plan.covers[0].len() == 1;
                    let strength = if is_exact { f64::MAX } else { self.strength(table_size) };
                    let mut loader = Loader::new(&self.layout, plan, depth, held);
                    // Only many tables recombine.
                    loader.lender =
                        rival.filter(|_| table_size.rounds > FADING_ROUNDS).map(|(tables, _)| tables.clone());
                    return self.begin(state, loader, strength, forecast.memory as u64);
                }
            }
            if forecast.memory <= memory as f64 {
                soonest = soonest.min(forecast.time / saved_share);
            }
        }
        self.next_review.store(((state.spent + soonest) / LEVERAGE) as u64, Relaxed);
    }

    fn strength(&self, table_size: TableSize) -> f64 {
        let tiles = self.layout.tile_count();
        if table_size.size == tiles { f64::MAX } else { table_size.strength(tiles) }
    }

    pub(super) fn begin(&self, state: &mut SlotState, loader: Loader, strength: f64, memory: u64) {
        state.upgrade = Some(Upgrade { loader, strength, memory });
        self.next_review.store(0, Relaxed);
        std::mem::take(&mut *locked(&self.upgrade_begun)).cancel();
    }

    /// Carries the upgrade on. The old tables are let go first if `memory` cannot hold both.
    pub(super) fn upgrade(
        &self,
        state: &mut SlotState,
        memory: u64,
        resources: Resources,
    ) -> Result<(), Stop> {
        let Some(upgrade) = &mut state.upgrade else { return Ok(()) };
        let mut held = self.loaded().0.inspect(|held| held.spare.clear()).map_or(0, |held| held.bytes());
        if held > 0 && held + upgrade.memory > memory {
            self.replace(None);
            (held, state.strength) = (0, 0.0);
        }
        self.bytes.store(held + upgrade.memory, Relaxed);
        // Other boards may want some of what is left.
        match upgrade.loader.run(resources, memory.saturating_sub(held + upgrade.memory) / 2) {
            Ok(loaded) => {
                state.strength = upgrade.strength;
                self.replace(Some(Arc::new(loaded)));
                self.next_review.store(1, Relaxed);
            }
            // The system has less memory than the limit says, so the searches make do with what they have.
            Err(Stop::Memory) => self.next_review.store(u64::MAX, Relaxed),
            Err(stop) => return Err(stop),
        }
        state.upgrade = None;
        self.bytes.store(self.loaded().0.map_or(0, |held| held.bytes() + held.spare.bytes), Relaxed);
        Ok(())
    }

    /// Waits for the state, lending the caller's core to whoever is building with it.
    pub(super) fn lock(&self, limits: &Limits, cores: &Cores) -> Result<MutexGuard<'_, SlotState>, Stop> {
        let mut idle = None;
        loop {
            match self.state.try_lock() {
                Ok(state) => return Ok(state),
                Err(std::sync::TryLockError::Poisoned(poisoned)) => return Ok(poisoned.into_inner()),
                Err(std::sync::TryLockError::WouldBlock) => limits.check()?,
            }
            idle.get_or_insert_with(|| cores.lend());
            crate::platform::sleep(std::time::Duration::from_micros(500));
        }
    }
}
