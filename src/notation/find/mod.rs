//! Finding cells wherever they stand: bytes to `lines`, a line to `tokens`, tokens to `rows`, and rows among
//! words to `fragments`. `scanner` streams them.

mod fragments;
pub(super) mod hop;
mod json;
mod lines;
mod numbers;
mod rows;
mod scanner;
mod symbol;
mod table;
mod title;
mod tokens;

pub(super) use fragments::Fragment;
pub(crate) use lines::MAX_TEXT;
pub(super) use lines::{LineReader, Patience};
pub(super) use numbers::{Expected, are_strings, numbers};
pub(super) use rows::{Cell, CellRow};
pub(super) use scanner::{Element, Scanner, starts_fields};
pub(super) use symbol::{Symbol, is_digit_string};
pub(super) use table::Fields;
pub(super) use title::{Role, Title};
pub(super) use tokens::is_space;
