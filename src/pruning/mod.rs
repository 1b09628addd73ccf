//! The automaton of needless moves.

mod automaton;
mod build;

pub(crate) use automaton::{Automaton, REFUSED, Rivals};
pub(crate) use build::AutomatonBuilder;
