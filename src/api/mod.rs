//! A JSON request in, a JSON answer out, for the server and the browser alike.
//!
//! `request` reads the fields, a function from `routes` does the work, and `feed` tells how far it is. Nothing here
//! opens a file or starts a program.

mod answer;
mod call;
mod describe;
mod feed;
mod lookups;
mod path;
mod request;
mod routes;
mod searches;
mod service;

pub use service::Api;
#[cfg(feature = "server")]
pub(crate) use {
    answer::{Answer, Refusal},
    feed::{Feed, LINE_EVERY},
    routes::{Endpoint, ROUTES},
};
