//! A hop row's letters to its tiles.

use crate::notation::error::{ReadError, quoted};
use crate::notation::find::CellRow;
use crate::notation::find::hop::{MARKERS, letters, tile};
use crate::puzzle::{BLANK, Tile};

/// The tiles of a row whose one cell is a hop state, with `None` for a `?`.
pub(crate) fn read_hop_row(row: &CellRow) -> Result<Vec<Option<Tile>>, ReadError> {
    let (start, text) = (row.cells[0].span.start, row.text(&row.cells[0]));
    let (mut tiles, mut has_empty, has_letter) = (Vec::new(), false, text.contains(['E', 'e']));
    for (offset, letter) in letters(text) {
        let place = start + offset..start + offset + letter.len_utf8();
        let marked = (!has_letter && !has_empty && MARKERS.contains(letter)).then_some(BLANK);
        let tile = tile(letter).or(marked);
        if tile.is_none() && letter != '?' {
            return Err(row
                .source
                .error(&place, format!("{} is not B, W or E", quoted(&letter.to_string()))));
        }
        if tile == Some(BLANK) && std::mem::replace(&mut has_empty, true) {
            return Err(row.source.error(&place, "this is a second E, but a hop row has one empty cell"));
        }
        tiles.push(tile);
    }
    if !has_empty && !tiles.contains(&None) {
        let gap = widest_gap(letters(text).map(|(offset, _)| offset));
        tiles.insert(gap.ok_or_else(|| row.error("the row has no E, the empty cell"))?, Some(BLANK));
    }
    Ok(tiles)
}

/// Where a space stands for the empty cell, as in `BBB WWW`.
fn widest_gap(offsets: impl Iterator<Item = usize> + Clone) -> Option<usize> {
    let gaps: Vec<usize> = offsets.clone().zip(offsets.skip(1)).map(|(left, right)| right - left).collect();
    let narrowest = *gaps.iter().min()?;
    let mut wider = (0..gaps.len()).filter(|&gap| gaps[gap] > narrowest);
    wider.next().filter(|_| wider.next().is_none()).map(|gap| gap + 1)
}
