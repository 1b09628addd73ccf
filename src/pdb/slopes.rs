//! Which of a group's moves lead uphill from a placement.
//!
//! A tile can only move into the blank, so a move tells the blank's region before it and after it. Whether it leads
//! uphill therefore depends on the group's tiles alone.

use super::exits::Exits;
use super::orders::Shift;
use super::view::View;
use super::{Class, count_before};
use crate::platform::prefetch;
use crate::puzzle::Shape;

/// Each tile has a bit for each of its four turns, in a `u32`.
pub(crate) const MOST_SLOPED_TILES: usize = 8;
const TURNS: usize = 4;
const CELLS: usize = 32;

pub(crate) struct Slopes<'a> {
    /// The group's tiles, in the order in which `uphill` takes them.
    pub classes: Vec<Class>,
    view: &'a View,
    exits: &'a Exits,
    order_of_code: &'a [u32],
    is_home_odd: bool,
    /// The turn from one cell to another, which are as the table numbers them.
    turns: [[u8; CELLS]; CELLS],
}

impl<'a> Slopes<'a> {
    pub const TURNS: usize = TURNS;
    pub const CELLS: usize = CELLS;

    /// For a bit table. `None` if the shape or the group is too large, or has equal tiles.
    pub(super) fn new(view: &'a View, classes: &[Class], shape: &Shape) -> Option<Self> {
        let (index, placement) = (&view.table.index, &view.placement);
        if shape.cells() > CELLS || classes.len() > MOST_SLOPED_TILES || classes.len() != index.orders.tiles {
            return None;
        }
        let mut classes = classes.to_vec();
        classes.sort_by_key(|&class| placement.labels[usize::from(class)]);
        let (mut turns, turned) = ([[0; CELLS]; CELLS], |cell: usize| usize::from(placement.cells[cell]));
        for cell in 0..shape.cells() {
            shape
                .neighbours(cell)
                .iter()
                .zip(0..)
                .for_each(|(&to, turn)| turns[turned(cell)][turned(to)] = turn);
        }
        Some(Self {
            classes,
            view,
            exits: index.exits.get_or_init(|| Exits::new(&index.cohorts, &index.touching)),
            order_of_code: index.order_of_code(),
            is_home_odd: index.cohorts.is_odd(view.table.pattern.mask()),
            turns,
        })
    }

    /// With the group's tiles in `cells`, bit `4 * tile + turn` is set if that move raises its value.
    #[inline(always)]
    pub fn uphill(&self, cells: &[u8]) -> u32 {
        let (index, data) = (&*self.view.table.index, self.view.table.data());
        let (mut mask, mut code, mut first_bits) = (0, 0, [0; CELLS]);
        for (tile, &cell) in cells.iter().enumerate() {
            let cell = usize::from(self.view.placement.cells[usize::from(cell)]) % CELLS;
            (code, first_bits[cell]) = (code * (tile + 1) + count_before(mask, cell), (TURNS * tile) as u8);
            mask |= 1 << cell;
        }
        let (orders, order, rank) = (&index.orders, self.order_of_code[code], index.cohorts.rank(mask));
        let (outer, inner) =
            ((order / orders.inners as u32) as usize, (order % orders.inners as u32) as usize);
        let ((start, first_cohort), (end, _)) = (self.exits.starts[rank], self.exits.starts[rank + 1]);
        let (exits, row_bits) = (&self.exits.moves[start as usize..end as usize], 8 * index.row_bytes());

        let (here, mut entries) =
            (order as usize * row_bits + first_cohort as usize, [0; TURNS * MOST_SLOPED_TILES]);
        prefetch(data, here / 8);
        for (exit, entry) in exits.iter().zip(&mut entries) {
            let Shift { outer, row } = orders.shifts[usize::from(exit.places) * orders.outers + outer];
            let order = usize::from(outer) * orders.inners
                + usize::from(orders.inner_shifts[usize::from(row)][inner]);
            *entry = order * row_bits + exit.cohort as usize;
            prefetch(data, *entry / 8);
        }
        // An even value keeps its second bit when it rises, and an odd one changes it.
        let is_even = u8::from(index.cohorts.is_odd(mask) == self.is_home_odd);
        let (bit, mut uphill) = (|entry: usize| data[entry / 8] >> (entry % 8), 0);
        for (exit, &entry) in exits.iter().zip(&entries) {
            let (from, to) = (usize::from(exit.from) % CELLS, usize::from(exit.to) % CELLS);
            let rises = (bit(here + usize::from(exit.region)) ^ bit(entry) ^ is_even) & 1;
            uphill |= u32::from(rises) << (first_bits[from] + self.turns[from][to]);
        }
        uphill
    }
}
