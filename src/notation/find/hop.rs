//! A hop row's letters.

use super::sign::is_space;
use crate::puzzle::{BLACK, BLANK, Tile, WHITE};

/// What may stand for the empty cell in a row without an E.
pub(crate) const MARKERS: &str = "_-–—.*0xXoO□+";

pub(crate) fn tile(letter: char) -> Option<Tile> {
    match letter.to_ascii_uppercase() {
        'B' => Some(BLACK),
        'W' => Some(WHITE),
        'E' => Some(BLANK),
        _ => None,
    }
}

pub(crate) fn letters(text: &str) -> impl Iterator<Item = (usize, char)> + Clone {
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
