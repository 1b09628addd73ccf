//! Hands open nodes from busy threads to idle ones, and tells when all have run out.
//!
//! Nodes move whole, automaton state included, and none is ever dropped as a duplicate of another thread's.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use crate::platform::locked;

pub(super) struct Exchange<Work, End> {
    state: Mutex<State<Work, End>>,
    changed: Condvar,
    /// Set while a thread waits or the search is over, so that a busy thread reads only this.
    needs_attention: AtomicBool,
}

struct State<Work, End> {
    offered: Vec<Work>,
    busy: usize,
    waiting: usize,
    end: Option<End>,
}

impl<Work, End> Exchange<Work, End> {
    /// The caller starts out busy.
    pub fn new() -> Self {
        let state = State { offered: Vec::new(), busy: 1, waiting: 0, end: None };
        Self { state: Mutex::new(state), changed: Condvar::new(), needs_attention: false.into() }
    }

    /// For a busy thread: offers `split()` if another is waiting, and says whether to go on.
    #[inline]
    pub fn attend(&self, split: impl FnOnce() -> Option<Work>) -> bool {
        if !self.needs_attention.load(Relaxed) {
            return true;
        }
        let mut state = self.lock();
        if state.end.is_none() && state.waiting > state.offered.len() {
            state.offered.extend(split());
            self.changed.notify_one();
        }
        self.needs_attention.store(state.end.is_some() || state.waiting > state.offered.len(), Relaxed);
        state.end.is_none()
    }

    /// Waits for work, and returns none once the search is over.
    pub fn take(&self, was_busy: bool) -> Option<Work> {
        let mut state = self.lock();
        state.busy -= usize::from(was_busy);
        while state.end.is_none() {
            if let Some(work) = state.offered.pop() {
                state.busy += 1;
                return Some(work);
            }
            if state.busy == 0 {
                break;
            }
            state.waiting += 1;
            self.needs_attention.store(true, Relaxed);
            state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
            state.waiting -= 1;
        }
        self.changed.notify_all();
        None
    }

    /// Ends the search for every thread. The first end stands.
    pub fn finish(&self, end: End) {
        self.lock().end.get_or_insert(end);
        self.needs_attention.store(true, Relaxed);
        self.changed.notify_all();
    }

    /// `None` if every node was searched.
    pub fn into_end(self) -> Option<End> {
        self.state.into_inner().unwrap_or_else(PoisonError::into_inner).end
    }

    fn lock(&self) -> MutexGuard<'_, State<Work, End>> {
        locked(&self.state)
    }
}
