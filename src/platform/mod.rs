//! The clock, threads, memory, processor features, files and child programs. No other room knows the system.

mod capture;
mod child;
mod cores;
mod draft;
mod machine;
mod mapped;
mod processor;
mod shell;

pub(crate) use std::thread::sleep;
pub(crate) use std::time::{Instant, SystemTime};

#[allow(unused_imports)]
pub(crate) use {
    capture::{Captured, Ending, run_command},
    shell::ShellCommand,
};

pub(crate) use child::LineProgram;
pub(crate) use cores::{Cores, locked, on_panic};
pub(crate) use draft::{Draft, sweep_drafts};
pub(crate) use machine::{core_count, machine_memory};
pub(crate) use mapped::{MappedBytes, OutOfMemory};
#[cfg(target_arch = "x86_64")]
pub(crate) use processor::has_fast_instructions;
pub(crate) use processor::{prefetch, with_fast_instructions};
#[cfg(feature = "cli")]
pub(crate) use shell::kill_child_programs;
