//! Boards packed into words, for searches that remember millions of them.

use std::cell::RefCell;
use std::hash::Hash;
use std::marker::PhantomData;

use super::{AlikePieces, BLANK, Direction, Metric, Move, Puzzle, Tile};

/// The words of one packed board.
pub(crate) trait Words: Clone + Eq + Hash + AsRef<[u64]> + AsMut<[u64]> {
    fn zeroed(words: usize) -> Self;
    fn heap_bytes(words: usize) -> usize;
}

impl<const N: usize> Words for [u64; N] {
    fn zeroed(_: usize) -> Self {
        [0; N]
    }

    fn heap_bytes(_: usize) -> usize {
        0
    }
}

impl Words for Box<[u64]> {
    fn zeroed(words: usize) -> Self {
        vec![0; words].into()
    }

    fn heap_bytes(words: usize) -> usize {
        allocated(words * size_of::<u64>())
    }
}

/// What a common allocator takes for `bytes`: a header, rounded up to 16.
pub(super) fn allocated(bytes: usize) -> usize {
    (bytes + 8).next_multiple_of(16).max(32)
}

/// Evaluates `$body` with `$words` standing for the narrowest [`Words`] that holds a board of `$puzzle`.
macro_rules! with_words {
    ($puzzle:expr, $words:ident => $body:expr) => {
        match $puzzle.packed_words() {
            1 => {
                type $words = [u64; 1];
                $body
            }
            2 => {
                type $words = [u64; 2];
                $body
            }
            3 | 4 => {
                type $words = [u64; 4];
                $body
            }
            _ => {
                type $words = Box<[u64]>;
                $body
            }
        }
    };
}
pub(crate) use with_words;

impl Puzzle {
    fn bits_per_tile(&self) -> usize {
        self.start().tiles().iter().max().map_or(0, |highest| highest.max(&1).ilog2() as usize) + 1
    }

    /// The words in a packed board. No tile is split between two.
    pub(crate) fn packed_words(&self) -> usize {
        self.shape().cells().div_ceil(64 / self.bits_per_tile())
    }
}

/// A puzzle's rules, applied to packed boards.
pub(crate) struct Packer<'a, W> {
    puzzle: &'a Puzzle,
    order: [Direction; 4],
    /// Each cell's word and shift.
    fields: Vec<(u16, u8)>,
    mask: u64,
    words: usize,
    /// With one blank, its cell decides the moves. Empty where that does not hold or is too much to keep.
    moves_by_blank: Vec<Vec<Move>>,
    /// Where a move shifts a whole piece, it is made on the unpacked board, and like pieces are then renamed.
    pieces: Option<AlikePieces>,
    unpacked: RefCell<Vec<Tile>>,
    width: PhantomData<W>,
}

impl<'a, W: Words> Packer<'a, W> {
    pub fn new(puzzle: &'a Puzzle, order: [Direction; 4]) -> Self {
        const MOST_CELLS_LISTED: usize = 128;
        let (cells, bits) = (puzzle.shape().cells(), puzzle.bits_per_tile());
        let per_word = 64 / bits;
        let pieces = puzzle.allows().rigid_pieces.then(|| puzzle.alike());
        let listed = if cells <= MOST_CELLS_LISTED && puzzle.start().count(BLANK) == 1 && pieces.is_none() {
            cells
        } else {
            0
        };
        let moves_from = |blank| {
            let tiles: Vec<Tile> = (0..cells).map(|cell| Tile::from(cell != blank)).collect();
            let mut moves = Vec::new();
            puzzle.for_each_move(&tiles, &order, |legal| moves.push(legal));
            moves
        };
        Self {
            puzzle,
            order,
            fields: (0..cells)
                .map(|cell| ((cell / per_word) as u16, (cell % per_word * bits) as u8))
                .collect(),
            mask: (1 << bits) - 1,
            words: puzzle.packed_words(),
            moves_by_blank: (0..listed).map(moves_from).collect(),
            pieces,
            unpacked: RefCell::new(vec![BLANK; cells]),
            width: PhantomData,
        }
    }

    pub fn heap_bytes(&self) -> usize {
        W::heap_bytes(self.words)
    }

    pub fn pack(&self, tiles: &[Tile]) -> W {
        let mut packed = W::zeroed(self.words);
        for (&(word, shift), &tile) in self.fields.iter().zip(tiles) {
            packed.as_mut()[usize::from(word)] |= u64::from(tile) << shift;
        }
        packed
    }

    /// Lends `look` the board's tiles. It must not unpack another board meanwhile.
    #[inline]
    pub fn with_tiles<T>(&self, packed: &W, look: impl FnOnce(&[Tile]) -> T) -> T {
        let mut tiles = self.unpacked.borrow_mut();
        for (tile, &field) in tiles.iter_mut().zip(&self.fields) {
            *tile = self.read(packed, field) as Tile;
        }
        look(&tiles)
    }

    /// Appends the legal moves, in the move order.
    #[inline]
    pub fn moves(&self, packed: &W, moves: &mut Vec<Move>) {
        let costs = self.puzzle.tile_costs();
        let mut listed = self.moves_by_blank.iter().zip(&self.fields);
        match listed.find(|&(_, &field)| self.read(packed, field) == u64::from(BLANK)) {
            Some((listed, _)) if costs.is_unit() => moves.extend_from_slice(listed),
            Some((listed, _)) => moves.extend(listed.iter().map(|&legal| Move {
                cost: costs.of(self.read(packed, self.fields[legal.lands]) as Tile),
                ..legal
            })),
            None => self.with_tiles(packed, |tiles| {
                self.puzzle.for_each_move(tiles, &self.order, |legal| moves.push(legal));
            }),
        }
    }

    /// The board after a legal move.
    #[inline]
    pub fn after(&self, packed: &W, legal: Move) -> W {
        if let Some(alike) = &self.pieces {
            return self
                .pack(&alike.renamed(self.with_tiles(packed, |tiles| self.puzzle.after(tiles, legal))));
        }
        let mut next = packed.clone();
        match self.puzzle.rules().metric {
            Metric::Tile => self.shift(&mut next, legal.lands, legal.blank),
            _ => self.puzzle.steps_of(legal).for_each(|step| self.shift(&mut next, step.from(), step.to())),
        }
        next
    }

    #[inline]
    fn shift(&self, packed: &mut W, from: usize, to: usize) {
        let tile = self.read(packed, self.fields[from]);
        for (word, shift) in [self.fields[from], self.fields[to]] {
            packed.as_mut()[usize::from(word)] ^= tile << shift;
        }
    }

    #[inline]
    fn read(&self, packed: &W, (word, shift): (u16, u8)) -> u64 {
        packed.as_ref()[usize::from(word)] >> shift & self.mask
    }
}
