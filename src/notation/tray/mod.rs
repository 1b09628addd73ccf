//! Trays of sliding blocks. `paragraphs` finds each tray's text, `rows` and `lists` make a `grid` of it, whatever its
//! form, and `puzzle` joins that with a goal and picks the kind.

mod grid;
mod lists;
mod paragraphs;
mod puzzle;
mod rows;

pub(crate) use paragraphs::{TrayFinder, TrayText};
pub(crate) use puzzle::{PuzzleKind, TrayOptions, is_surely_a_tray, may_be_a_goal};
pub(crate) use puzzle::{is_listed, read_board, read_goal, read_tiles, starts_with_wall};
pub(crate) use rows::NO_TRAY;
