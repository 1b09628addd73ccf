//! What the machine offers when the options leave it open.

use std::sync::OnceLock;

use sysinfo::{Process, ProcessRefreshKind, ProcessesToUpdate, System};

pub(crate) fn core_count() -> usize {
    static CORES: OnceLock<usize> = OnceLock::new();
    *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from))
}

/// The machine's memory, or its container's cap if that is lower.
pub(crate) fn machine_memory() -> u64 {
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
