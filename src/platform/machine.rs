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
    #[cfg(target_os = "linux")]
    let caps = caps.chain(
        std::fs::read_to_string("/proc/self/cgroup")
            .ok()
            .and_then(|groups| throttling_threshold("/sys/fs/cgroup".as_ref(), &groups)),
    );
    caps.chain([system.total_memory()]).filter(|&bytes| bytes > 0).min()
}

/// The lowest `memory.high` from the process's control group up to `root`. Past it the kernel all but halts the
/// process, and sysinfo reads only `memory.max`.
#[cfg(target_os = "linux")]
fn throttling_threshold(root: &std::path::Path, groups: &str) -> Option<u64> {
    let own = root.join(groups.lines().find_map(|line| line.strip_prefix("0::/"))?);
    let files =
        own.ancestors().take_while(|group| group.starts_with(root)).map(|group| group.join("memory.high"));
    files.filter_map(|file| std::fs::read_to_string(file).ok()?.trim().parse().ok()).min()
}

/// Hands freed memory back to the system. glibc keeps it for the thread that had it, while the next search may run
/// on another.
pub(crate) fn release_free_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: this touches only memory that is free, under the allocator's own locks.
    unsafe {
        libc::malloc_trim(0);
    }
}

/// What `ulimit -v` and `ulimit -d` leave to allocate, where an allocation past that would abort the process.
pub(crate) fn address_space() -> Option<u64> {
    static BYTES: OnceLock<Option<u64>> = OnceLock::new();
    *BYTES.get_or_init(measure_address_space)
}

#[cfg(target_os = "linux")]
fn measure_address_space() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    let limit =
        [Resource::As, Resource::Data].into_iter().filter_map(|kind| getrlimit(kind).current).min()?;
    // Otherwise glibc reserves 64 MiB of the address space for each thread.
    #[cfg(target_env = "gnu")]
    // SAFETY: this only sets a parameter of the allocator, under the allocator's own lock.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
    }
    let (mut system, pid) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    let memory = ProcessRefreshKind::nothing().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, memory);
    Some(limit.saturating_sub(system.process(pid)?.virtual_memory()))
}

#[cfg(not(target_os = "linux"))]
fn measure_address_space() -> Option<u64> {
    None
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    #[test]
    fn the_lowest_memory_high_above_the_process_counts() {
        let root = tempfile::tempdir().unwrap();
        for (group, high) in [("", "900\n"), ("a", "500\n"), ("a/own", "max\n"), ("other", "1\n")] {
            std::fs::create_dir_all(root.path().join(group)).unwrap();
            std::fs::write(root.path().join(group).join("memory.high"), high).unwrap();
        }
        let threshold = |groups| super::throttling_threshold(root.path(), groups);
        assert_eq!([threshold("1:cpu:/other\n0::/a/own\n"), threshold("0::/\n")], [Some(500), Some(900)]);
    }
}
