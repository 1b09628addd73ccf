//! Lists that give the cell of each tile, and not the tile in each cell.

use super::find::{Fragment, Title};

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
    *has_positions |= boards.iter().any(|board| {
        speaks_of_positions(&board.title) && board.title.has("each every tile tiles") && is_list(board)
    });
    let mut notice = None;
    for board in &mut boards {
        let is_titled = speaks_of_positions(&board.title);
        board.lists_positions =
            is_demanded || *has_positions && (is_titled || is_list(board) && board.title.is_empty());
        if is_titled && !board.lists_positions {
            notice = Some("the numbers are read as the tile in each cell; if they are the cell of each tile, use --read positions".into());
        }
    }
    notice
}
