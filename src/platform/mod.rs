//! The clock, threads, memory, processor features, files and child programs. No other room knows the system.
//!
//! In a browser, the files of `browser/` stand in for those of the same names, and call the page's worker.

#[cfg(any(unix, windows))]
mod capture;
mod child;
#[cfg(target_family = "wasm")]
#[path = "browser/clock.rs"]
mod clock;
mod cores;
#[cfg_attr(target_family = "wasm", path = "browser/draft.rs")]
mod draft;
#[cfg_attr(target_family = "wasm", path = "browser/files.rs")]
mod files;
#[cfg_attr(target_family = "wasm", path = "browser/machine.rs")]
mod machine;
#[cfg_attr(target_family = "wasm", path = "browser/mapped.rs")]
mod mapped;
#[cfg(any(unix, windows))]
mod placeholders;
mod processor;
mod replace;
#[cfg_attr(target_family = "wasm", path = "browser/shell.rs")]
mod shell;
#[cfg(target_arch = "x86_64")]
mod vectors;

pub(crate) use std::thread::sleep;
#[cfg(not(target_family = "wasm"))]
pub(crate) use std::time::Instant;
pub(crate) use std::time::SystemTime;

#[cfg(any(unix, windows))]
pub(crate) use {
    capture::{Captured, Ending, run_command},
    placeholders::with_variables,
    shell::ShellCommand,
};

pub(crate) use child::LineProgram;
#[cfg(target_family = "wasm")]
pub(crate) use clock::Instant;
pub(crate) use cores::{Cores, locked, on_panic};
pub(crate) use draft::{Draft, sweep_drafts};
pub(crate) use files::{StoredFile, create_dir_all, file_length};
pub(crate) use machine::{address_space, core_count, machine_memory, release_free_memory};
pub(crate) use mapped::{MappedBytes, OutOfMemory, SharedWords};
#[cfg(target_arch = "x86_64")]
pub(crate) use processor::{has_avx512, has_fast_instructions};
pub(crate) use processor::{prefetch, with_fast_instructions};
pub(crate) use replace::replace_file;
#[cfg(feature = "cli")]
pub(crate) use shell::kill_child_programs;
#[cfg(target_arch = "x86_64")]
pub(crate) use vectors::{Avx2, Avx512, Vector, Vectors};
