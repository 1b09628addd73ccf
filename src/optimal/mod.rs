//! The tuned exact search.

mod bracket;

pub(crate) use bracket::{Bracket, Narrowed};
