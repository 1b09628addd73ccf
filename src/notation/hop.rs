//! Reading a hop row's letters.

use std::ops::Range;

use super::cell::is_space;
use super::error::{Fault, quoted};
use crate::puzzle::{BLACK, BLANK, Board, Shape, Tile, WHITE};

pub(super) fn tile(letter: char) -> Option<Tile> {
    match letter.to_ascii_uppercase() {
        'B' => Some(BLACK),
        'W' => Some(WHITE),
        'E' => Some(BLANK),
        _ => None,
    }
}

fn letters(text: &str) -> impl Iterator<Item = (usize, char)> {
    text.char_indices().filter(|&(_, c)| !is_space(c) && !",;|│/[](){}".contains(c))
}

/// Whether `text` is a hop state, or one with a slip in it.
pub(super) fn resembles(text: &str) -> bool {
    let (mut fitting, mut others) = (0, 0);
    for (_, letter) in letters(text) {
        match tile(letter) {
            Some(_) => fitting += 1,
            None if others == 2 => return false,
            None => others += 1,
        }
    }
    match others {
        0 => fitting > 1 || text.contains(['E', 'e']),
        _ => fitting >= 4 * others,
    }
}

/// Reads the state in `text[span]`.
pub(super) fn read(text: &str, span: Range<usize>) -> Result<Board, Fault> {
    let (mut tiles, mut has_empty) = (Vec::new(), false);
    for (offset, letter) in letters(&text[span.clone()]) {
        let place = span.start + offset..span.start + offset + letter.len_utf8();
        let Some(tile) = tile(letter) else {
            return Err(Fault::at(&place, format!("{} is not B, W or E", quoted(&text[place.clone()]))));
        };
        if tile == BLANK && std::mem::replace(&mut has_empty, true) {
            return Err(Fault::at(&place, "this is a second E, but a hop row has one empty cell"));
        }
        tiles.push(tile);
    }
    if !has_empty {
        return Err(Fault::at(&span, "the row has no E, the empty cell"));
    }
    let count = |colour| tiles.iter().filter(|&&tile| tile == colour).count();
    Ok(Board::new(Shape::hop_row(count(BLACK), count(WHITE))?, tiles)?)
}
