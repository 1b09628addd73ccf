//! A stream of rows to cases to solve: `grouper` gives each board its title, `gather` and `boundary` its rows, and
//! `roles` its goal. `trays` does all that for sliding blocks.

mod boundary;
mod gather;
mod grouper;
mod positions;
mod roles;
mod trays;

pub(super) use roles::{Case, Cases};
pub(super) use trays::{has_trays, next_tray};
