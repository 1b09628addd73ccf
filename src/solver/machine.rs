//! What the machine offers when the options leave it open.

use std::sync::OnceLock;

use sysinfo::{Process, ProcessRefreshKind, ProcessesToUpdate, System};

use super::Options;

/// More threads than this only cost memory.
const MOST_THREADS: usize = 1024;

impl Options {
    pub(crate) fn thread_count(&self) -> usize {
        static CORES: OnceLock<usize> = OnceLock::new();
        let cores = || *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from));
        self.threads.unwrap_or_else(cores).clamp(1, MOST_THREADS)
    }

    /// The bytes that searches and tables may hold: the limit, less what the program itself takes.
    pub(crate) fn working_memory(&self) -> u64 {
        const PROGRAM: u64 = 8 << 20;
        let whole = self.max_memory.unwrap_or_else(|| machine_memory() / 2);
        whole - PROGRAM.min(whole / 2)
    }
}

/// The machine's memory, or its container's cap if that is lower.
fn machine_memory() -> u64 {
    const IF_UNKNOWN: u64 = 2 << 30;
    static BYTES: OnceLock<u64> = OnceLock::new();
    *BYTES.get_or_init(|| measure_memory().unwrap_or(IF_UNKNOWN))
}

fn measure_memory() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory();
    let pid = sysinfo::get_current_pid().ok()?;
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, ProcessRefreshKind::nothing());
    // A container shows its cap at the root; a service or a batch job has one on the process's own group.
    let caps = [system.cgroup_limits(), system.process(pid).and_then(Process::cgroup_limits)];
    let caps = caps.into_iter().flatten().map(|limits| limits.total_memory);
    caps.chain([system.total_memory()]).filter(|&bytes| bytes > 0).min()
}
