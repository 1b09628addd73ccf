//! A hop row's letters.

use super::rows::CellRow;
use super::tokens::is_space;
use crate::notation::error::{ReadError, quoted};
use crate::puzzle::{BLACK, BLANK, Tile, WHITE};

/// What may stand for the empty cell in a row without an E.
const MARKERS: &str = "_-–—.*0xXoO□+";

pub(crate) fn tile(letter: char) -> Option<Tile> {
    match letter.to_ascii_uppercase() {
        'B' => Some(BLACK),
        'W' => Some(WHITE),
        'E' => Some(BLANK),
        _ => None,
    }
}

pub(super) fn letters(text: &str) -> impl Iterator<Item = (usize, char)> + Clone {
    text.char_indices().filter(|&(_, c)| !is_space(c) && !",;|│/[](){}".contains(c))
}

/// Whether `text` is a hop state, or one with a slip in it.
pub(super) fn resembles(text: &str) -> bool {
    let (mut fitting, mut open, mut others) = (0, 0, Vec::new());
    for (_, letter) in letters(text) {
        match tile(letter) {
            Some(_) => fitting += 1,
            None if letter == '?' => open += 1,
            None if others.len() == 2 || letter.is_ascii_digit() && fitting == 0 && letter != '0' => {
                return false;
            }
            None => others.push(letter),
        }
    }
    let has_empty = text.contains(['E', 'e']);
    match others[..] {
        [] => fitting > 1 || has_empty && open == 0 || text.contains('W') && open > 0,
        [marker] if !has_empty && MARKERS.contains(marker) && !marker.is_lowercase() => {
            fitting > 2 || fitting > 0 && text.contains(['W', 'w'])
        }
        _ => fitting >= 4 * others.len(),
    }
}

/// The tiles of a row whose one cell is a hop state, with `None` for a `?`.
pub(crate) fn read(row: &CellRow) -> Result<Vec<Option<Tile>>, ReadError> {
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
