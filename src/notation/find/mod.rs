//! Finding cells wherever they stand: bytes to `lines`, a line to `tokens`, tokens to `rows`, and rows among
//! words (`sentence`, `prose`) to a `fragment` each. `scanner` streams them.

mod element;
mod fragment;
pub(super) mod hop;
mod json;
mod lines;
mod numbers;
mod prose;
mod rows;
mod scanner;
mod sentence;
mod symbol;
mod table;
mod title;
mod tokens;

pub(super) use element::{Element, elements};
pub(super) use fragment::Fragment;
pub(crate) use lines::MAX_TEXT;
pub(super) use lines::{LineReader, Patience};
pub(super) use numbers::{Expected, are_strings, numbers};
pub(super) use rows::{Cell, CellRow};
pub(super) use scanner::{Scanner, starts_fields};
pub(super) use symbol::{Symbol, is_digit_string};
pub(super) use table::Fields;
pub(super) use title::{Role, Title};
pub(super) use tokens::is_space;
