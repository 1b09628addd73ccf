//! The threads that a solve may still start.

use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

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

    /// For `threads` threads that all have work of their own.
    pub fn busy(threads: usize) -> Self {
        Self { idle: AtomicIsize::new(0), ..Self::new(threads) }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// The caller's core and those that are idle just now.
    pub fn available(&self) -> usize {
        1 + self.idle.load(Relaxed).max(0) as usize
    }

    fn borrow(&self) -> Option<Loan<'_>> {
        let taken = self.idle.fetch_update(Relaxed, Relaxed, |idle| (idle > 0).then(|| idle - 1));
        taken.ok().map(|_| Loan(self, 1))
    }

    /// Marks the caller's own core as idle.
    pub fn lend(&self) -> Loan<'_> {
        self.idle.fetch_add(1, Relaxed);
        Loan(self, -1)
    }

    /// Runs `lead` here, and waits for its helpers. Whenever it calls its argument, `help` starts on every idle core.
    pub fn lead<T>(&self, lead: impl FnOnce(&dyn Fn()) -> T, help: &(impl Fn() + Sync)) -> T {
        std::thread::scope(|scope| {
            lead(&|| {
                for loan in std::iter::from_fn(|| self.borrow()).collect::<Vec<_>>() {
                    // A thread that the system refuses is simply done without.
                    let _ = std::thread::Builder::new().spawn_scoped(scope, move || {
                        help();
                        drop(loan);
                    });
                }
            })
        })
    }

    /// Runs `work` here and on every idle core, and waits for all of them.
    pub fn share(&self, work: impl Fn() + Sync) {
        let lead = |recruit: &dyn Fn()| {
            recruit();
            work();
        };
        self.lead(lead, &work);
    }
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        self.0.idle.fetch_add(self.1, Relaxed);
    }
}

/// Takes a lock even after a panic, which reaches the caller through the thread that had it.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `rescue` if the thread panics while the result is held, so that threads which wait for this one can end.
pub(crate) fn on_panic(rescue: impl Fn()) -> impl Drop {
    struct Guard<F: Fn()>(F);

    impl<F: Fn()> Drop for Guard<F> {
        fn drop(&mut self) {
            if std::thread::panicking() {
                self.0();
            }
        }
    }
    Guard(rescue)
}
