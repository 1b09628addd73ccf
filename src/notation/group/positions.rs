//! Lists that give the cell of each tile, and not the tile in each cell.

use crate::notation::find::{Fragment, Title};

const UNSURE: &str =
    "the numbers are read as the tile in each cell; if they are the cell of each tile, use --read positions";

fn speaks_of_positions(title: &Title) -> bool {
    title.has("positions locations indices") || title.has("position location") && title.has("each every")
}

/// Marks the boards that list each tile's position, and gives a notice where a title leaves that open.
/// `has_positions` remembers whether a title of this input has said so.
pub(super) fn find_positions(
    is_demanded: bool,
    has_positions: &mut bool,
    start: &mut Fragment,
    goal: Option<&mut Fragment>,
) -> Option<String> {
    let mut boards: Vec<_> = [start].into_iter().chain(goal).collect();
    let is_list =
        |board: &Fragment| board.rows.len() <= 2 || board.rows[1..].iter().all(|row| row.width() == 1);
    let is_sure = |title: &Title| speaks_of_positions(title) && title.has("each every tile tiles");
    *has_positions |= boards.iter().any(|board| is_sure(&board.title) && is_list(board));
    let mut notice = None;
    for board in &mut boards {
        let is_titled = speaks_of_positions(&board.title);
        board.lists_positions =
            is_demanded || *has_positions && (is_titled || is_list(board) && board.title.is_empty());
        if is_titled && !board.lists_positions {
            notice = Some(UNSURE.into());
        }
    }
    notice
}
