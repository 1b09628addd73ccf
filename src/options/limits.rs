//! What the options leave a search: time, nodes, memory and threads.

use std::time::Duration;

use super::Options;
use crate::bounds::Watch;
use crate::platform::{address_space, core_count, machine_memory};
use crate::puzzle::Puzzle;
use crate::search::Limits;

/// The time for a board that is not proven by default.
pub(crate) const DEFAULT_TIME: Duration = Duration::from_secs(10);
/// More threads than this only cost memory.
const MOST_THREADS: usize = 1024;
/// The program itself, with its first few threads.
const PROGRAM_BYTES: u64 = 8 << 20;
const THREADS_IN_PROGRAM: usize = 4;
/// A further thread's stack and buffers.
const THREAD_BYTES: u64 = 1 << 20;
/// A board's shape, its text and its goal's, and what any search works out for each cell before it starts.
const CELL_BYTES: u64 = 256;

impl Options {
    /// The limits for one board, starting now.
    pub(crate) fn limits(&self, watch: &Watch) -> Limits {
        let limits = Limits::none().memory(self.working_memory()).cancel(watch.cancel.clone());
        let limits = Limits { nodes: self.max_nodes, ..limits };
        self.time_limit.into_iter().fold(limits, Limits::time)
    }

    /// The same, with the memory that `puzzle` itself takes set aside.
    pub(crate) fn limits_for(&self, puzzle: &Puzzle, watch: &Watch) -> Limits {
        self.limits(watch).less_memory(CELL_BYTES * puzzle.shape().cells() as u64)
    }

    /// The threads asked for, or as many as fit in an eighth of the memory.
    pub(crate) fn thread_count(&self) -> usize {
        let affordable = (self.whole_memory() / 8 / THREAD_BYTES).min(MOST_THREADS as u64) as usize;
        self.threads.unwrap_or_else(core_count).clamp(1, affordable.max(THREADS_IN_PROGRAM))
    }

    /// The bytes that searches and tables may hold: the limit, less what the program and its threads take.
    pub(crate) fn working_memory(&self) -> u64 {
        let further_threads = self.thread_count().saturating_sub(THREADS_IN_PROGRAM) as u64;
        let whole = self.whole_memory();
        whole - (PROGRAM_BYTES + further_threads * THREAD_BYTES).min(whole / 2)
    }

    fn whole_memory(&self) -> u64 {
        let asked = self.max_memory.unwrap_or_else(|| machine_memory() / 2);
        // Spare capacity and stacks take address space without taking memory.
        address_space().map_or(asked, |bytes| asked.min(bytes / 2))
    }
}
