//! Finding the path in whatever a program printed.
//!
//! `choice` says which part of the text counts. There, `boards` picks out boards and `walk` goes from each to the
//! next; or `words` spells out moves, `lists` picks one list of them, and `numbers` plays it.

mod answer;
mod apply;
mod boards;
mod choice;
mod lists;
mod numbers;
mod own;
mod piece_moves;
mod pieces;
mod player;
mod walk;
mod words;

pub(crate) use answer::{FoundPath, line_spans};
