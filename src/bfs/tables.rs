//! What the inner loop looks up, at the narrowest widths that hold the tray and its keys.

use super::key::{MIRRORED, NOTE_BITS, PositionKey};
use super::mask::{CellMask, bits};

/// One piece in one place. Pairs of keys are for the position and for its mirror image.
pub(super) struct PiecePlacement<M, const WORDS: usize> {
    /// The squares that each of four moves needs empty; all of them where there is no such move. They are the piece's
    /// only moves if the tables list those, and otherwise its steps.
    pub needs: [M; 4],
    /// What each of these moves does to the keys.
    pub changes: [[PositionKey<WORDS>; 2]; 4],
    pub covered: M,
    /// The first squares that the metric lets one move end at, and its own.
    pub range: M,
    pub codes: [PositionKey<WORDS>; 2],
    /// How far its next four squares are from the first, filled up with zeros; and a bit for each of the rest.
    pub offsets: [u8; 4],
    pub far_offsets: M,
    pub number: u16,
    pub class: u8,
    pub first: u8,
}

impl<M: CellMask, const WORDS: usize> PiecePlacement<M, WORDS> {
    /// A bit for each of the four moves that is possible.
    #[inline(always)]
    pub fn open_moves(&self, covered: M) -> u64 {
        let is_open = |index: usize| u8::from(self.needs[index] & covered == M::NONE) << index;
        (is_open(0) | is_open(1) | is_open(2) | is_open(3)).into()
    }

    #[inline(always)]
    pub fn moved_last(&self, key: PositionKey<WORDS>) -> bool {
        self.first == (key.0[0] as u8).wrapping_sub(1)
    }
}

/// What a listed move rules out as the next one. The masks have four bits for each of the first sixteen pieces.
///
/// Two moves that keep clear of each other lead to one position in either order, so only the order with the earlier
/// class first is tried. Of all the moves into a new position, one of the latest class is then never ruled out,
/// whichever way its parent was reached. A mirror would upset that order, so with one there are no notes.
#[derive(Clone, Copy)]
pub(super) struct LastMove<M> {
    /// The squares that the piece left, passed or reached.
    pub area: M,
    /// The pieces of earlier classes.
    pub earlier: u64,
    /// The piece itself, if moving it again reaches nothing new.
    pub again: u64,
}

/// Where a key holds the placement of a piece that is alone in its class.
pub(super) struct KeyField {
    pub shift: u8,
    pub mask: u64,
    /// The placement that the value 1 stands for.
    pub first: usize,
}

pub(super) struct MoveTables<M, const WORDS: usize> {
    /// Those of like pieces come first, in the order of their bits.
    pub placements: Vec<PiecePlacement<M, WORDS>>,
    /// For each class and first square, the placement's codes with the note that a move ended there.
    pub arrivals: Vec<[PositionKey<WORDS>; 2]>,
    /// For each word of a key, the bits of like pieces, and the fields of the others.
    pub words: [(u64, Vec<KeyField>); WORDS],
    /// Whether no piece ever has more than four moves, each by one route: so on a 6×6 of cars, or a cell at a time.
    pub lists_moves: bool,
    /// By their number in a note.
    pub last_moves: Vec<LastMove<M>>,
    pub has_mirror: bool,
    pub pieces: usize,
    pub squares: usize,
    /// The squares that a step right may enter, and a step left.
    pub sideways: [M; 2],
    /// The shift of a step down.
    pub row: u8,
    pub start: PositionKey<WORDS>,
    /// The bits that the goal cares for, and their values; `None` if walls keep a piece from its place.
    pub goal: Option<[PositionKey<WORDS>; 2]>,
    /// The squares that the goal wants empty.
    pub vacant: M,
}

impl<M: CellMask, const WORDS: usize> MoveTables<M, WORDS> {
    #[inline(always)]
    pub fn for_each_piece<'t>(
        &'t self,
        key: PositionKey<WORDS>,
        mut visit: impl FnMut(&'t PiecePlacement<M, WORDS>),
    ) {
        let placements = &self.placements[..];
        for (word, (alike, fields)) in self.words.iter().enumerate() {
            for bit in bits(key.0[word] & alike) {
                visit(&placements[64 * word + bit - NOTE_BITS as usize]);
            }
            for field in fields {
                visit(&placements[field.first + (key.0[word] >> field.shift & field.mask) as usize - 1]);
            }
        }
    }

    /// The key of the mirror image, with the note that it is one if `key` has no such note.
    pub fn image(&self, key: PositionKey<WORDS>) -> PositionKey<WORDS> {
        let mut image = PositionKey::with(!key.0[0] & MIRRORED, 0);
        self.for_each_piece(key, |piece| image = image ^ piece.codes[1]);
        image
    }

    /// The one of a position and its image that the search stores.
    #[inline(always)]
    pub fn stored(&self, [key, image]: [PositionKey<WORDS>; 2]) -> PositionKey<WORDS> {
        if self.has_mirror { key.or_image(image) } else { key }
    }

    #[inline(always)]
    pub fn is_goal(&self, key: PositionKey<WORDS>) -> bool {
        self.goal.is_some_and(|[cared, wanted]| key.masked(cared) == wanted) && {
            let mut covered = M::NONE;
            self.for_each_piece(key, |piece| covered = covered | piece.covered);
            covered & self.vacant == M::NONE
        }
    }
}
