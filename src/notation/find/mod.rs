//! Finding cells wherever they stand: bytes to `lines`, a line to `tokens`, tokens to `rows`, and rows among
//! words (`sentence`, `prose`) to a `fragment` each. `scanner` streams them.

mod columns;
mod element;
mod fragment;
pub(crate) mod hop;
mod json;
mod lines;
mod markup;
mod numbers;
mod prose;
mod rows;
mod scanner;
mod sentence;
mod sign;
mod symbol;
mod table;
mod title;
mod tokens;

pub(crate) use columns::{gap_in, side_by_side};
pub(crate) use element::{Element, elements};
pub(crate) use fragment::Fragment;
pub(crate) use lines::{LineReader, MAX_TEXT, Patience};
pub(crate) use numbers::{Expected, are_strings, is_square, numbers};
pub(crate) use rows::{Cell, CellRow, count, has, has_blank, is_one_line};
pub(crate) use scanner::{Scanner, starts_fields};
pub(crate) use sign::is_space;
pub(crate) use symbol::{Symbol, is_digit_string};
pub(crate) use table::Fields;
pub(crate) use title::{Role, Title};
