//! Which of a group's moves lead uphill from a placement.
//!
//! A tile can only move into the blank, so a move tells the blank's region before it and after it. Whether it leads
//! uphill therefore depends on the group's tiles alone.

use super::lookup::{Lookup, Shifted};
use super::view::{Cursor, View};
use super::{Class, count_before};
use crate::puzzle::Shape;

/// Each tile has a bit for each of its four turns, in a `u32`.
pub(crate) const MOST_SLOPED_TILES: usize = 8;
const MOST_MOVES: usize = 4 * MOST_SLOPED_TILES;
const MOST_CELLS: usize = 32;

pub(crate) struct Slopes<'a> {
    /// The group's tiles, in the order in which `uphill` takes them.
    pub classes: Vec<Class>,
    view: &'a View,
    lookup: Lookup<'a, u32, true>,
    order_of_code: &'a [u32],
    is_home_odd: bool,
    /// Each cell's neighbours by turn, as the table numbers them. A missing one is the cell itself, which is never free.
    neighbours: [[u8; 4]; MOST_CELLS],
}

impl<'a> Slopes<'a> {
    /// For a bit table. `None` if the shape or the group is too large, or has equal tiles.
    pub(super) fn new(view: &'a View, classes: &[Class], shape: &Shape) -> Option<Self> {
        let (index, placement) = (&view.table.index, &view.placement);
        if shape.cells() > MOST_CELLS
            || classes.len() > MOST_SLOPED_TILES
            || classes.len() != index.orders.tiles
        {
            return None;
        }
        let mut classes = classes.to_vec();
        classes.sort_by_key(|&class| placement.labels[usize::from(class)]);
        let mut neighbours = [[0; 4]; MOST_CELLS];
        for (cell, row) in neighbours.iter_mut().enumerate().take(shape.cells()) {
            *row = std::array::from_fn(|turn| {
                placement.cells[*shape.neighbours(cell).get(turn).unwrap_or(&cell)]
            });
        }
        let (order_of_code, is_home_odd) =
            (index.order_of_code(), index.cohorts.is_odd(view.table.pattern.mask()));
        Some(Self { classes, view, lookup: view.lookup(), order_of_code, is_home_odd, neighbours })
    }

    /// Bit `4 * tile + turn` is set if the group's value rises when that tile takes that turn.
    #[inline(always)]
    pub fn uphill(&self, cells: &[u8]) -> u32 {
        let (table, turned) =
            (&self.view.table, |cell: u8| usize::from(self.view.placement.cells[usize::from(cell)]));
        let (mut mask, mut code) = (0, 0);
        for (tile, &cell) in cells.iter().enumerate() {
            code = code * (tile + 1) + count_before(mask, turned(cell));
            mask |= 1 << turned(cell);
        }
        // The unchecked reads rely on this.
        assert!(
            mask.count_ones() as usize == self.classes.len()
                && cells.iter().all(|&cell| usize::from(cell) < table.index.touching.len())
        );
        let (order, inners) = (self.order_of_code[code], table.index.orders.inners as u32);
        let cursor = Cursor {
            mask: mask as u32,
            outer: (order / inners) as u16,
            inner: (order % inners) as u8,
            value: 0,
        };

        let (mut moves, mut count) = ([(0, 0, 0); MOST_MOVES], 0);
        for (tile, &cell) in cells.iter().enumerate() {
            for (turn, &to) in self.neighbours[usize::from(cell)].iter().enumerate() {
                moves[count % MOST_MOVES] = ((4 * tile + turn) as u8, turned(cell) as u8, to);
                count += usize::from(mask >> to & 1 == 0);
            }
        }
        // SAFETY: the cursor was just made from the placement, `from` is one of its cells, and `to` a free one.
        let here = unsafe { self.lookup.stay(&cursor) };
        let mut shifted = [Shifted::NOWHERE; MOST_MOVES];
        for (shifted, &(_, from, to)) in shifted.iter_mut().zip(&moves[..count]) {
            // SAFETY: as above.
            *shifted =
                unsafe { self.lookup.shift_turned(&cursor, from.into(), to.into(), &mut cursor.clone()) };
        }
        let mut entries = [[Shifted::NOWHERE.request(); 2]; MOST_MOVES];
        for ((entries, shifted), &(.., to)) in entries.iter_mut().zip(&shifted).zip(&moves[..count]) {
            // SAFETY: as above.
            *entries = [unsafe { here.with_blank(to) }.request(), shifted.request()];
        }
        // An even value keeps its second bit when it rises, and an odd one changes it.
        let is_odd = table.index.cohorts.is_odd(mask) != self.is_home_odd;
        let mut uphill = 0;
        for ([before, after], &(bit, ..)) in entries.iter().zip(&moves[..count]) {
            uphill |= u32::from((before.bit() != after.bit()) == is_odd) << bit;
        }
        uphill
    }
}
