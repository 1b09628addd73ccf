//! The inner loop: the positions one move away, from bit masks.
//!
//! Which pieces can move, and how far, cannot be guessed, and a wrongly guessed branch costs as much as a successor.
//! So positions come in chunks, and each stage is a flat loop that keeps what it wants by counting, not by branching.

use super::key::{LAST_MOVED, MIRRORED, PositionKey};
use super::mask::{CellMask, bits};
use super::tables::{MoveTables, PiecePlacement};

/// There are only 62 names.
const MOST_PIECES: usize = 64;

/// A position, unpacked as far as all its pieces share it.
#[derive(Clone, Copy)]
struct UnpackedPosition<M, const WORDS: usize> {
    /// The position and its mirror image.
    keys: [PositionKey<WORDS>; 2],
    covered: M,
}

/// A piece taken off the tray, and the first squares at which it is still to be put down.
#[derive(Clone, Copy)]
struct LiftedPiece<M, const WORDS: usize> {
    keys: [PositionKey<WORDS>; 2],
    ends: M,
    class: usize,
}

/// The successors of a chunk, and the lists between the stages.
pub(super) struct ChunkSuccessors<M, const WORDS: usize> {
    /// As the search stores them.
    pub keys: Vec<PositionKey<WORDS>>,
    /// How many of the chunk are their own mirror image.
    pub symmetric: u64,
    parents: Vec<UnpackedPosition<M, WORDS>>,
    /// A parent, and the placement of a piece that can move there.
    movable: Vec<(u16, u16)>,
    lifted: Vec<LiftedPiece<M, WORDS>>,
}

impl<M: CellMask, const WORDS: usize> ChunkSuccessors<M, WORDS> {
    pub fn new() -> Self {
        Self { keys: Vec::new(), symmetric: 0, parents: Vec::new(), movable: Vec::new(), lifted: Vec::new() }
    }

    /// Finds the positions one move from those of `chunk`, but for those that the note of its last move rules out.
    #[inline(always)]
    pub fn find(&mut self, tables: &MoveTables<M, WORDS>, chunk: &[PositionKey<WORDS>]) {
        self.keys.clear();
        self.symmetric = 0;
        if tables.lists_moves {
            self.look_up(tables, chunk);
        } else {
            let movable = self.sift(tables, chunk);
            self.lift(tables, movable);
            self.put_down(tables);
        }
    }

    /// Gives `pieces` the placements of the position.
    #[inline(always)]
    fn unpack<'t>(
        &mut self,
        tables: &'t MoveTables<M, WORDS>,
        key: PositionKey<WORDS>,
        pieces: &mut [&'t PiecePlacement<M, WORDS>; MOST_PIECES],
    ) -> UnpackedPosition<M, WORDS> {
        let own = key ^ PositionKey::with(key.0[0] & LAST_MOVED, 0);
        let (mut image, mut covered, mut count) = (PositionKey::with(!key.0[0] & MIRRORED, 0), M::NONE, 0);
        tables.for_each_piece(
            key,
            #[inline(always)]
            |piece| {
                (covered, image) = (covered | piece.covered, image ^ piece.codes[1]);
                pieces[count % MOST_PIECES] = piece;
                count += 1;
            },
        );
        self.symmetric += u64::from(tables.has_mirror & (own.position() == image.position()));
        UnpackedPosition { keys: [own, image], covered }
    }

    /// Where the tables list every move, its test is all that is left to do.
    #[inline(always)]
    fn look_up(&mut self, tables: &MoveTables<M, WORDS>, chunk: &[PositionKey<WORDS>]) {
        let mut pieces = [&tables.placements[0]; MOST_PIECES];
        let mut count = 0;
        for &key in chunk {
            let UnpackedPosition { keys, covered } = self.unpack(tables, key, &mut pieces);
            let mut last = &tables.last_moves[usize::from(key.0[0] as u8)];
            for sixteen in pieces[..tables.pieces].chunks(16) {
                let (mut open, mut apart) = (0, 0);
                for piece in sixteen.iter().rev() {
                    (open, apart) =
                        (open << 4 | piece.open_moves(covered), apart << 4 | piece.open_moves(last.area));
                }
                if self.keys.len() < count + 64 {
                    self.keys.resize(count + 1024, PositionKey::NONE);
                }
                let wanted = open & !(apart & last.earlier | last.again);
                for (found, bit) in self.keys[count..].iter_mut().zip(bits(wanted)) {
                    let changes = sixteen[bit / 4].changes[bit % 4];
                    *found = tables.stored([keys[0] ^ changes[0], keys[1] ^ changes[1]]);
                }
                count += wanted.count_ones() as usize;
                last = &tables.last_moves[0];
            }
        }
        self.keys.truncate(count);
    }

    /// Lists the pieces that can take a step, and counts them.
    #[inline(always)]
    fn sift(&mut self, tables: &MoveTables<M, WORDS>, chunk: &[PositionKey<WORDS>]) -> usize {
        let (mut pieces, mut count) = ([&tables.placements[0]; MOST_PIECES], 0);
        self.parents.clear();
        self.movable.resize(self.movable.len().max(chunk.len() * tables.pieces + 4), (0, 0));
        for (number, &key) in chunk.iter().enumerate() {
            let parent = self.unpack(tables, key, &mut pieces);
            self.parents.push(parent);
            let can_step =
                |piece: &PiecePlacement<M, WORDS>| u64::from(piece.open_moves(parent.covered) != 0);
            let mut movable =
                pieces[..tables.pieces].iter().rev().fold(0, |all, piece| 2 * all + can_step(piece));
            while movable != 0 {
                for _ in 0..4 {
                    let piece = pieces[movable.trailing_zeros() as usize % MOST_PIECES];
                    self.movable[count] = (number as u16, piece.number);
                    count += usize::from((movable != 0) & !piece.moved_last(key));
                    movable &= movable.wrapping_sub(1);
                }
            }
        }
        count
    }

    #[inline(always)]
    fn lift(&mut self, tables: &MoveTables<M, WORDS>, movable: usize) {
        self.lifted.clear();
        for &(parent, index) in &self.movable[..movable] {
            let UnpackedPosition { keys, covered } = self.parents[usize::from(parent)];
            let piece = &tables.placements[usize::from(index)];
            self.lifted.push(LiftedPiece {
                keys: [keys[0] ^ piece.codes[0], keys[1] ^ piece.codes[1]],
                ends: flood(tables, piece, !covered | piece.covered),
                class: piece.class.into(),
            });
        }
    }

    /// In each round every piece is put down at one more of its ends.
    #[inline(always)]
    fn put_down(&mut self, tables: &MoveTables<M, WORDS>) {
        let (mut lifted, arrivals) = (&mut self.lifted[..], &tables.arrivals[..]);
        while !lifted.is_empty() {
            let (before, mut kept) = (self.keys.len(), 0);
            self.keys.resize(before + lifted.len(), PositionKey::NONE);
            for (index, key) in self.keys[before..].iter_mut().enumerate() {
                let mut piece = lifted[index];
                let arrival = arrivals[piece.class * tables.squares + piece.ends.pop().unwrap_or(0)];
                *key = tables.stored([piece.keys[0] ^ arrival[0], piece.keys[1] ^ arrival[1]]);
                lifted[kept] = piece;
                kept += usize::from(piece.ends != M::NONE);
            }
            lifted = &mut lifted[..kept];
        }
    }
}

/// The first squares at which one move of `piece` over the `free` squares can end.
#[inline(always)]
fn flood<M: CellMask, const WORDS: usize>(
    tables: &MoveTables<M, WORDS>,
    piece: &PiecePlacement<M, WORDS>,
    free: M,
) -> M {
    let mut fits = piece.offsets.iter().fold(free & piece.range, |fits, &offset| fits & free >> offset);
    let mut far = piece.far_offsets;
    while let Some(offset) = far.pop() {
        fits = fits & free >> offset as u8;
    }
    let (rightwards, leftwards, row) = (fits & tables.sideways[0], fits & tables.sideways[1], tables.row);
    let spread = |at: M| at | (at << 1) & rightwards | (at >> 1) & leftwards | (at << row | at >> row) & fits;
    let here = M::narrowed(1) << piece.first;
    let mut reached = spread(here);
    loop {
        let before = spread(reached);
        reached = spread(before);
        if reached == before {
            return reached ^ here;
        }
    }
}
