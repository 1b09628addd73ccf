//! Fills the move tables from a tray's geometry.

use std::array::from_fn;

use super::geometry::{ClassGeometry, TrayGeometry};
use super::key::{LAST_MOVED, PositionKey};
use super::mask::CellMask;
use super::tables::{KeyField, LastMove, MoveTables, PiecePlacement};
use crate::puzzle::Metric;

fn code<const WORDS: usize>(class: &ClassGeometry, covered: u128) -> Option<PositionKey<WORDS>> {
    let (value, place) = class.code(class.index(covered)?);
    Some(PositionKey::with(value, place))
}

fn first_square(covered: u128) -> usize {
    covered.trailing_zeros() as usize
}

impl<M: CellMask, const WORDS: usize> MoveTables<M, WORDS> {
    pub fn new(tray: &TrayGeometry) -> Self {
        let (rows, columns) = (tray.puzzle.shape().rows(), tray.puzzle.shape().columns());
        let (metric, mirror) = (tray.puzzle.rules().metric, tray.reflection());
        let left_edge = (0..rows).fold(0u128, |mask, row| mask | 1 << (row * columns));
        let is_short_lane = |class: &ClassGeometry| class.is_lane() && class.placements.len() <= 5;
        let start = tray
            .classes
            .iter()
            .flat_map(|class| class.start.iter().filter_map(|&covered| code(class, covered)));
        let mut tables = Self {
            placements: Vec::with_capacity(tray.classes.iter().map(|class| class.placements.len()).sum()),
            arrivals: vec![[PositionKey::NONE; 2]; tray.classes.len() * rows * columns],
            words: from_fn(|_| (0, Vec::new())),
            lists_moves: metric == Metric::Tile || tray.classes.iter().all(is_short_lane),
            last_moves: vec![LastMove { area: M::NONE, earlier: 0, again: 0 }],
            has_mirror: mirror.is_some(),
            pieces: start.clone().count(),
            squares: rows * columns,
            sideways: [!left_edge, !(left_edge << (columns - 1))].map(M::narrowed),
            row: if rows > 1 { columns as u8 } else { 0 },
            start: start.fold(PositionKey::NONE, |key, code| key ^ code),
            goal: Self::goal(tray),
            vacant: M::narrowed(tray.vacant),
        };
        let (lists_moves, mut pieces_before) = (tables.lists_moves, 0);
        for (number, class) in tray.classes.iter().enumerate() {
            // If one move ends anywhere that the piece can go, a second move of it reaches nothing new.
            let is_final = metric == Metric::Piece || metric == Metric::Slide && class.is_lane();
            let arrival = |class, covered| {
                let note = PositionKey::with(
                    if is_final && !lists_moves { first_square(covered) as u64 + 1 } else { 0 },
                    0,
                );
                note ^ code(class, covered).expect("a mirror keeps the placements")
            };
            for &covered in &class.placements {
                let image = mirror
                    .as_ref()
                    .map(|mirror| arrival(&tray.classes[mirror.classes[number]], mirror.of(covered)));
                tables.arrivals[number * tables.squares + first_square(covered)] =
                    [arrival(class, covered), image.unwrap_or(PositionKey::NONE)];
            }
            tables.add_field(class);
            tables.add_placements(class, number, metric, [left_edge, u128::MAX >> (128 - columns)]);
            if lists_moves && mirror.is_none() && pieces_before < 16 {
                tables.number_moves(class, 1 << (4 * pieces_before), is_final && class.is_single());
            }
            pieces_before += class.start.len();
        }
        tables
    }

    fn add_field(&mut self, class: &ClassGeometry) {
        let (place, width) = class.field;
        if class.is_single() {
            let field =
                KeyField { shift: (place % 64) as u8, mask: (1 << width) - 1, first: self.placements.len() };
            self.words[place as usize / 64].1.push(field);
        } else {
            (place..place + width).for_each(|bit| self.words[bit as usize / 64].0 |= 1 << (bit % 64));
        }
    }

    /// `column` and `row` are the squares of the first of each.
    fn add_placements(
        &mut self,
        class: &ClassGeometry,
        number: usize,
        metric: Metric,
        [column, row]: [u128; 2],
    ) {
        let columns = row.count_ones() as usize;
        let arrival = |covered| self.arrivals[number * self.squares + first_square(covered)];
        let anywhere = class.placements.iter().fold(0, |all, &covered| all | 1 << first_square(covered));
        let mut far_offsets = class.start[0] >> first_square(class.start[0]) & !1;
        let offsets = from_fn(|_| far_offsets.pop().unwrap_or(0) as u8);
        let longest = if self.lists_moves && metric != Metric::Tile { usize::MAX } else { 1 };
        for &covered in &class.placements {
            let (first, codes) = (first_square(covered), arrival(covered).map(PositionKey::position));
            let mut moves = class.straight_moves(covered, longest);
            let moves: [_; 4] = from_fn(|_| moves.next());
            let cross = column << (first % columns) | row << (first - first % columns);
            self.placements.push(PiecePlacement {
                needs: moves.map(|legal| M::narrowed(legal.map_or(u128::MAX, |(_, entered)| entered))),
                changes: moves.map(|legal| {
                    from_fn(|side| codes[side] ^ arrival(legal.map_or(covered, |(end, _)| end))[side])
                }),
                covered: M::narrowed(covered),
                range: M::narrowed(if metric == Metric::Slide { anywhere & cross } else { anywhere }),
                codes,
                offsets,
                far_offsets: M::narrowed(far_offsets),
                number: self.placements.len() as u16,
                class: number as u8,
                first: first as u8,
            });
        }
    }

    /// Makes the moves of the class that was added last leave a note, for as long as there are numbers.
    /// `bit` is the first of its own in a mask of pieces.
    fn number_moves(&mut self, class: &ClassGeometry, bit: u64, is_final: bool) {
        for piece in self.placements.iter_mut().rev().take(class.placements.len()) {
            for (needs, changes) in piece.needs.into_iter().zip(&mut piece.changes) {
                if needs != !M::NONE && self.last_moves.len() as u64 <= LAST_MOVED {
                    changes[0].0[0] |= self.last_moves.len() as u64;
                    let again = if is_final { 15 * bit } else { 0 };
                    self.last_moves.push(LastMove { area: piece.covered | needs, earlier: bit - 1, again });
                }
            }
        }
    }

    fn goal(tray: &TrayGeometry) -> Option<[PositionKey<WORDS>; 2]> {
        let mut homes =
            tray.classes.iter().flat_map(|class| class.homes.iter().map(move |&home| (class, home)));
        homes.try_fold([PositionKey::NONE; 2], |[cared, wanted], (class, home)| {
            let (code, (place, width)) = (code(class, home)?, class.field);
            let field = if class.is_single() { PositionKey::with((1 << width) - 1, place) } else { code };
            Some([cared ^ field, wanted ^ code])
        })
    }
}
