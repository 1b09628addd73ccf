//! What a board's surroundings add to its rows: an id, a bracket left open, a title that speaks of positions.

use super::arrangement::{Arrangement, Form};
use super::error::ReadError;
use super::find::{Expected, Fragment};
use super::tiles::error_at;
use crate::puzzle::{Shape, Tile};

/// The tiles that `text` stands for. What had to be assumed is added to `notices`.
pub(super) fn arrange(
    text: Fragment,
    expected: &Expected,
    recent: Option<&Shape>,
    notices: &mut Vec<String>,
) -> Result<Arrangement, ReadError> {
    let (source, depth) = (text.rows[0].source.clone(), text.rows[0].depth);
    let found = Arrangement::of(text.rows, expected, recent);
    if let Some(bracket) = text.unclosed {
        // The rows of a square are all there. Other lists may have been cut short.
        let is_square = |found: &Arrangement| {
            expected.takes_list_of(found.tiles.len()) && !matches!(found.form, Form::Ragged(_))
        };
        if !found.as_ref().is_ok_and(|found| is_square(found) || depth == 1 && found.rows.len() > 1) {
            return Err(source.error(&bracket, "this bracket is never closed"));
        }
        notices.push("a bracket is never closed; the board is taken to end without it".into());
    }
    let mut found = found?;
    notices.extend(found.notice.take());
    found.id = found.id.or(text.id);
    if text.lists_positions {
        found.tiles = tiles_from_positions(&found)?;
    }
    Ok(found)
}

fn tiles_from_positions(found: &Arrangement) -> Result<Vec<Option<Tile>>, ReadError> {
    let mut tiles = vec![None; found.tiles.len()];
    for (tile, cell) in (0..=Tile::MAX).zip(&found.tiles) {
        let free =
            cell.filter(|_| found.has_marked_blank()).and_then(|cell| tiles.get_mut(usize::from(cell)));
        let cause = || format!("positions must name each cell from 0 to {} once", found.tiles.len() - 1);
        *free.filter(|free| free.is_none()).ok_or_else(|| error_at(&found.rows, tile.into(), cause()))? =
            Some(tile);
    }
    Ok(tiles)
}
