//! Solves a stream of boards on all cores, and hands back the outcomes in input order.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, MutexGuard, RwLock, TryLockError};

use super::effort::can_share_cores;
use super::{Outcome, Solver};
use crate::bounds::Watch;
use crate::options::Options;
use crate::platform::{Cores, locked, on_panic, release_free_memory};
use crate::puzzle::{BLANK, Puzzle, Scrambler};

/// How far the workers may run ahead of the oldest unfinished board.
const WINDOW: usize = 256;
/// A window of larger boards, with their paths, would take memory that no limit counts.
const MOST_SHARING_CELLS: usize = 400;
/// A search that ends this soon has not used much memory.
const BRIEF_SECONDS: f64 = 0.005;
/// The most that A* holds for a board, beside its tiles.
const NODE_BYTES: u64 = 128;

impl Solver {
    /// Solves each of `boards`, an id with a puzzle or the reason why it could not be read, and gives `sink` the
    /// outcomes in the same order, each as soon as it is ready. Ends early when `sink` breaks or `watch` cancels.
    pub fn solve_many(
        &self,
        boards: impl Iterator<Item = (String, Result<Puzzle, String>)> + Send,
        options: &Options,
        watch: &Watch,
        sink: impl FnMut(Outcome) -> ControlFlow<()> + Send,
    ) {
        let solve = |puzzle: &Puzzle, watch: &Watch, cores: &Cores| {
            self.solve_on(puzzle, options, watch, cores, None)
        };
        Self::solve_each(boards, options, watch, solve, sink);
    }

    pub(super) fn solve_each(
        boards: impl Iterator<Item = (String, Result<Puzzle, String>)> + Send,
        options: &Options,
        watch: &Watch,
        solve: impl Fn(&Puzzle, &Watch, &Cores) -> Outcome + Sync,
        sink: impl FnMut(Outcome) -> ControlFlow<()> + Send,
    ) {
        let threads = options.thread_count();
        let watch = watch.clone().cancel(watch.cancel.child());
        let input = Mutex::new(boards.fuse().enumerate());
        let output = Mutex::new(InOrder { sink: Some(sink), next: 0, early: BTreeMap::new() });
        let (advanced, turns, cores) = (Condvar::new(), RwLock::new(()), Cores::busy(threads));

        let work = || {
            let _guard = on_panic(|| {
                watch.cancel.cancel();
                // Under the lock, a worker either has seen the switch or is waiting.
                let _output = locked(&output);
                advanced.notify_all();
            });
            let mut delivered = 0;
            while !watch.cancel.is_cancelled() {
                let mut reader = lock_or_lend(&input, &cores);
                let idle = cores.lend();
                let Some((index, (id, puzzle))) = reader.next() else { break };
                // Turns are taken while the input is held, so boards that need the machine go in input order.
                let shares = |puzzle: &Puzzle| {
                    !options.is_textbook()
                        && can_share_cores(puzzle, options)
                        && can_share_memory(puzzle, options)
                };
                let shares = puzzle.as_ref().map_or(true, shares);
                let turn = if shares { (Some(turns.read()), None) } else { (None, Some(turns.write())) };
                drop(reader);
                let is_ahead =
                    |output: &mut InOrder<_>| index >= output.next + WINDOW && !watch.cancel.is_cancelled();
                if index >= delivered + WINDOW {
                    drop(advanced.wait_while(locked(&output), is_ahead));
                }
                drop(idle);
                if watch.cancel.is_cancelled() {
                    break;
                }

                let all_cores = Cores::new(threads);
                let outcome = match puzzle {
                    Ok(puzzle) => {
                        Outcome { id, ..solve(&puzzle, &watch, if shares { &cores } else { &all_cores }) }
                    }
                    Err(reason) => Outcome { id, ..Outcome::invalid(reason) },
                };
                if !shares && outcome.seconds > BRIEF_SECONDS {
                    release_free_memory();
                }
                let mut output = lock_or_lend(&output, &cores);
                // Waking costs a system call, and nobody waits until the window is full.
                let is_awaited = output.early.len() + threads >= WINDOW;
                if output.deliver(index, outcome).is_break() {
                    watch.cancel.cancel();
                }
                delivered = output.next;
                drop((output, turn));
                if is_awaited {
                    advanced.notify_all();
                }
            }
            advanced.notify_all();
            // This worker's core is free for good.
            std::mem::forget(cores.lend());
        };
        Cores::new(threads).share(work);
    }
}

/// Whether a board on each thread keeps to the memory limit. Tables are shared, but A* has its nodes to itself.
fn can_share_memory(puzzle: &Puzzle, options: &Options) -> bool {
    let (cells, allows) = (puzzle.shape().cells(), puzzle.allows());
    let uses_astar = !allows.rigid_pieces && (!allows.distances || puzzle.start().count(BLANK) > 1);
    let room = options.working_memory() / options.thread_count() as u64 / (NODE_BYTES + 2 * cells as u64);
    cells <= MOST_SHARING_CELLS
        && (!uses_astar || Scrambler::new(puzzle, 0).boards().is_some_and(|all| all <= room))
}

struct InOrder<S> {
    /// Gone once it has asked to stop.
    sink: Option<S>,
    next: usize,
    early: BTreeMap<usize, Outcome>,
}

impl<S: FnMut(Outcome) -> ControlFlow<()>> InOrder<S> {
    fn deliver(&mut self, index: usize, outcome: Outcome) -> ControlFlow<()> {
        self.early.insert(index, outcome);
        while let Some(outcome) = self.early.remove(&self.next) {
            self.next += 1;
            if self.sink.as_mut().is_none_or(|sink| sink(outcome).is_break()) {
                self.sink = None;
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(())
    }
}

/// Takes the lock, and lends the caller's core for as long as it has to wait.
fn lock_or_lend<'a, T>(mutex: &'a Mutex<T>, cores: &Cores) -> MutexGuard<'a, T> {
    match mutex.try_lock() {
        Ok(guard) => guard,
        Err(TryLockError::Poisoned(poisoned)) => poisoned.into_inner(),
        Err(TryLockError::WouldBlock) => {
            let _idle = cores.lend();
            locked(mutex)
        }
    }
}
