//! The threads that a solve may still start.

use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};

/// Counts idle cores. A thread that must wait lends its core, and one with work to share borrows it, so a batch
/// runs a board on each core until only one long search or build is left, which then gets them all.
#[derive(Debug)]
pub(crate) struct Cores {
    count: usize,
    idle: AtomicIsize,
}

/// Undoes a loan when dropped.
pub(crate) struct Loan<'a>(&'a Cores, isize);

impl Cores {
    /// For `threads` threads, of which the caller is one.
    pub fn new(threads: usize) -> Self {
        Self { count: threads.max(1), idle: AtomicIsize::new(threads.saturating_sub(1) as isize) }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// The caller's core and those that are idle just now.
    pub fn available(&self) -> usize {
        1 + self.idle.load(Relaxed).max(0) as usize
    }

    pub fn borrow(&self) -> Option<Loan<'_>> {
        let taken = self.idle.fetch_update(Relaxed, Relaxed, |idle| (idle > 0).then(|| idle - 1));
        taken.ok().map(|_| Loan(self, 1))
    }

    /// Marks the caller's own core as idle.
    pub fn lend(&self) -> Loan<'_> {
        self.idle.fetch_add(1, Relaxed);
        Loan(self, -1)
    }

    /// Starts `work` on every idle core. A thread that the system refuses is simply done without.
    pub fn recruit<'scope>(
        &'scope self,
        scope: &'scope std::thread::Scope<'scope, '_>,
        work: &'scope (impl Fn() + Sync),
    ) {
        let loans: Vec<_> = std::iter::from_fn(|| self.borrow()).collect();
        for loan in loans {
            let _ = std::thread::Builder::new().spawn_scoped(scope, move || {
                work();
                drop(loan);
            });
        }
    }

    /// Runs `work` here and on every idle core, and waits for all of them.
    pub fn share(&self, work: impl Fn() + Sync) {
        std::thread::scope(|scope| {
            self.recruit(scope, &work);
            work();
        });
    }
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        self.0.idle.fetch_add(self.1, Relaxed);
    }
}
