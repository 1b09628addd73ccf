//! Hands subtrees from busy threads to idle ones, and tells when all have run out.
//!
//! None is ever dropped as a duplicate of another, which together with the move pruning could lose the optimum.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, PoisonError};

use super::iteration::Route;
use crate::platform::locked;

/// The most subtrees that a thread takes at a time.
const PORTION: usize = 64;

pub(super) struct Exchange {
    pool: Mutex<Pool>,
    changed: Condvar,
    /// Set while a thread waits or the search is over, so that a busy thread reads only this.
    needs_attention: AtomicBool,
}

#[derive(Default)]
struct Pool {
    subtrees: Vec<Route>,
    busy: usize,
    waiting: usize,
    is_closed: bool,
}

impl Exchange {
    pub fn new(subtrees: Vec<Route>) -> Self {
        let pool = Mutex::new(Pool { subtrees, ..Pool::default() });
        Self { pool, changed: Condvar::new(), needs_attention: false.into() }
    }

    /// For a busy thread: offers `split()` if another is waiting, and says whether to go on.
    #[inline]
    pub fn attend(&self, split: impl FnOnce() -> Vec<Route>) -> bool {
        if !self.needs_attention.load(Relaxed) {
            return true;
        }
        let mut pool = locked(&self.pool);
        if !pool.is_closed && pool.waiting > 0 && pool.subtrees.is_empty() {
            pool.subtrees = split();
            self.changed.notify_one();
        }
        self.needs_attention.store(pool.is_closed || pool.waiting > 0, Relaxed);
        !pool.is_closed
    }

    /// Waits for subtrees, and returns none once the search is over.
    pub fn take(&self, was_busy: bool) -> Option<Vec<Route>> {
        let mut pool = locked(&self.pool);
        pool.busy -= usize::from(was_busy);
        while !pool.is_closed && (pool.busy > 0 || !pool.subtrees.is_empty()) {
            if !pool.subtrees.is_empty() {
                let kept = pool.subtrees.len().saturating_sub(PORTION);
                pool.busy += 1;
                return Some(pool.subtrees.split_off(kept));
            }
            pool.waiting += 1;
            self.needs_attention.store(true, Relaxed);
            pool = self.changed.wait(pool).unwrap_or_else(PoisonError::into_inner);
            pool.waiting -= 1;
        }
        self.changed.notify_all();
        None
    }

    /// Ends the search for every thread, and takes back what one of them has not searched.
    pub fn close(&self, unsearched: Vec<Route>) {
        let mut pool = locked(&self.pool);
        pool.is_closed = true;
        pool.subtrees.extend(unsearched);
        self.needs_attention.store(true, Relaxed);
        self.changed.notify_all();
    }

    pub fn into_subtrees(self) -> Vec<Route> {
        self.pool.into_inner().unwrap_or_else(PoisonError::into_inner).subtrees
    }
}
