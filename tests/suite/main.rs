//! Every integration test, in one binary, since each binary costs a link.

mod anytime;
mod blocks;
#[cfg(feature = "cli")]
mod cache;
#[cfg(feature = "cli")]
mod checkpoint;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod command;
#[cfg(feature = "cli")]
mod corpus;
mod explain;
mod finding;
#[cfg(feature = "cli")]
mod generate;
#[cfg(all(feature = "cli", unix))]
mod limits;
#[cfg(feature = "cli")]
mod marking;
#[cfg(feature = "cli")]
mod pins;
mod reading;
mod release;
mod round_trip;
#[cfg(feature = "server")]
mod server;
mod shortening;
mod textbook;
#[cfg(feature = "cli")]
mod transcripts;
