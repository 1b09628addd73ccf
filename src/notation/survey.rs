//! Telling one board from a batch, from as little of the input as will do.

use super::board::Given;
use super::glance::Kind;
use super::pieces::Piece;

/// How many lines or blocks get a vote.
const VOTERS: usize = 16;
/// A smaller board may be a coincidence in the first rows of a larger one.
const TELLING_CELLS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    OneBoard,
    BoardPerLine,
    BoardPerBlock,
}

#[derive(Default)]
struct Votes {
    all: usize,
    boards: usize,
    telling: usize,
}

impl Votes {
    fn add(&mut self, is_board: bool, is_telling: bool) {
        if self.all < VOTERS {
            self.all += 1;
            self.boards += usize::from(is_board);
            self.telling += usize::from(is_board && is_telling);
        }
    }

    fn is_batch(&self) -> bool {
        self.boards >= 2 && 2 * self.boards > self.all
    }

    fn is_half_batch(&self) -> bool {
        self.all >= 2 && 2 * self.telling >= self.all
    }
}

/// The start of an input whose form is not yet known.
#[derive(Default)]
pub(super) struct Survey {
    pub pieces: Vec<Piece>,
    pub bytes: usize,
    lines: Votes,
    blocks: Votes,
    block: Block,
    block_start: usize,
}

/// What is needed to see where a block of rows ends.
#[derive(Default)]
pub(super) struct Block {
    pub rows: usize,
    /// What its first row would announce as a size line.
    pub area: Option<usize>,
    widest: usize,
}

impl Block {
    pub fn add(&mut self, piece: &Piece) {
        if piece.glance.has_cells() {
            self.area = if self.rows == 0 { piece.glance.area } else { self.area };
            (self.rows, self.widest) = (self.rows + 1, self.widest.max(piece.glance.cells));
        }
    }

    pub fn ends_before(&self, next: &Piece) -> bool {
        let only_size_line = self.rows == 1 && self.area.is_some();
        match next.glance.kind {
            _ if self.rows == 0 => false,
            Kind::Gap | Kind::Title => !only_size_line,
            Kind::Whole | Kind::Closed => !only_size_line || self.area != Some(next.glance.cells),
            Kind::Decoration => false,
            // Files that were joined end to end: the next size line starts the next board.
            Kind::Part | Kind::Flat => {
                let is_size_line = next.glance.cells == 1 && next.glance.area.is_some();
                next.glance.role.is_some() || is_size_line && self.area.is_some() && self.widest > 1
            }
        }
    }
}

pub(super) fn joined(pieces: &[Piece]) -> String {
    pieces.iter().map(|piece| piece.text.as_str()).collect::<Vec<_>>().join("\n")
}

impl Survey {
    pub fn has_cells(&self) -> bool {
        self.lines.all > 0
    }

    pub fn add(&mut self, piece: Piece, given: &Given) -> Option<Verdict> {
        let glance = piece.glance;
        let changes_role = glance.role.is_some() && self.has_cells();
        let mostly_lines = 2 * self.lines.boards > self.lines.all;
        if self.block.ends_before(&piece) {
            self.end_block(given);
        }
        self.block.add(&piece);
        self.bytes += piece.text.len() + 1;
        self.pieces.push(piece);
        if glance.has_cells() {
            self.lines
                .add(glance.kind != Kind::Part, glance.kind != Kind::Flat || glance.cells >= TELLING_CELLS);
        }
        if glance.kind == Kind::Whole || changes_role {
            Some(if mostly_lines { Verdict::BoardPerLine } else { Verdict::BoardPerBlock })
        } else if self.lines.is_batch() {
            Some(Verdict::BoardPerLine)
        } else {
            self.blocks.is_batch().then_some(Verdict::BoardPerBlock)
        }
    }

    fn end_block(&mut self, given: &Given) {
        if self.blocks.all < VOTERS {
            let reading = given.read(&joined(&self.pieces[self.block_start..]), None, None);
            let cells = reading.map_or(0, |reading| reading.puzzle.shape().cells());
            self.blocks.add(cells >= 4, cells >= TELLING_CELLS);
        }
        (self.block, self.block_start) = (Block::default(), self.pieces.len());
    }

    /// Whether what has come so far should be answered now, since whoever writes it has stopped.
    pub fn is_finished_at_pause(&self, given: &Given) -> bool {
        let mut rows = self.pieces.iter().filter(|piece| piece.glance.has_cells()).map(|piece| piece.glance);
        let after_gap = self.pieces.last().is_some_and(|piece| piece.glance.kind == Kind::Gap);
        let adjacent_rows =
            self.pieces.windows(2).any(|pair| pair.iter().all(|piece| piece.glance.has_cells()));
        match (rows.next(), rows.next()) {
            (None, _) => false,
            (Some(only), None) if only.kind == Kind::Closed => true,
            (Some(only), None) if only.kind == Kind::Flat => after_gap || only.cells >= TELLING_CELLS,
            _ => {
                after_gap && adjacent_rows
                    || given
                        .read(&joined(&self.pieces), None, None)
                        .is_ok_and(|reading| reading.looks_finished)
            }
        }
    }

    /// The verdict once there is nothing more to see.
    pub fn finish(&mut self, given: &Given) -> Verdict {
        if self.lines.all < 2 || given.read(&joined(&self.pieces), None, None).is_ok() {
            return Verdict::OneBoard;
        }
        if self.block.rows > 0 {
            self.end_block(given);
        }
        if self.lines.is_batch() || self.lines.is_half_batch() {
            Verdict::BoardPerLine
        } else if self.blocks.is_batch() || self.blocks.is_half_batch() {
            Verdict::BoardPerBlock
        } else {
            Verdict::OneBoard
        }
    }
}
