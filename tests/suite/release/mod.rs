//! The promise of version 0.1.0: what was written against it keeps working, and what it stored still opens.
//!
//! These files and `tests/data/release` record that version. Never edit them to let a change pass.
#![allow(dead_code, reason = "the signatures only have to compile")]

#[macro_use]
mod signatures;

#[cfg(feature = "cli")]
mod command_line;
mod explain_api;
mod root_api;
mod search_api;
