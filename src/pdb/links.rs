//! The moves between cohorts, listed once for all the tables of an index.

use rustc_hash::FxHashMap;

use super::gather::Gather;
use super::orders::{Orders, Shift};
use super::{Index, Layout, Movement, cells_of, count_before};
use crate::search::Stop;

/// The reordering of a move that keeps the tiles' order.
pub(super) const SAME_ORDER: u16 = 0;
/// Long slides of many repeated tiles reorder them in more ways than are worth their memory.
const MOST_REORDERINGS: usize = 1 << 13;
const MOST_GATHERS: usize = 1 << 11;

pub(crate) struct Links {
    /// The links of `cohort` are those at `starts[cohort]..starts[cohort + 1]`.
    starts: Vec<u32>,
    targets: Vec<u32>,
    reorderings: Vec<u16>,
    /// For each reordering, where each outer order goes, with `row` naming one of `gathers`.
    pub(super) shifts: Vec<Vec<Shift>>,
    pub(super) gathers: Vec<Gather>,
}

/// The places in the order that a move's tiles leave and take, one tile after another.
type Reordering = Vec<(u8, u8)>;

impl Links {
    pub fn new(layout: &Layout, index: &Index) -> Result<Self, Stop> {
        let (shape, cohorts, touching) = (&layout.shape, &index.cohorts, layout.touching());
        let (mut starts, mut targets, mut reorderings) = (vec![0], Vec::new(), Vec::new());
        let mut numbers = FxHashMap::<Reordering, u16>::from_iter([(Vec::new(), SAME_ORDER)]);
        let mut link = |mask, blank, reordering: &Reordering| {
            targets.push(cohorts.number(mask, blank) as u32);
            let next = numbers.len() as u16;
            let known =
                if reordering.is_empty() { Some(SAME_ORDER) } else { numbers.get(reordering).copied() };
            reorderings.push(known.unwrap_or_else(|| *numbers.entry(reordering.clone()).or_insert(next)));
            targets.len() as u32
        };
        let (mut reordering, mut links) = (Reordering::new(), 0);
        for mask in cohorts.masks() {
            for region in layout.regions(&touching, mask) {
                if !layout.movement.is_additive() {
                    let blank = region.trailing_zeros() as usize;
                    for &first in shape.neighbours(blank) {
                        let (direction, mut mask, mut to) = (shape.heading(blank, first), mask, blank);
                        let further = |&cell: &usize| {
                            shape.towards(cell, direction).filter(|_| layout.movement == Movement::Slide)
                        };
                        reordering.clear();
                        for from in std::iter::successors(Some(first), further) {
                            if mask >> from & 1 == 1 {
                                mask = step(mask, from, to, &mut reordering);
                            }
                            links = link(mask, from, &reordering);
                            to = from;
                        }
                    }
                } else {
                    for from in cells_of(mask) {
                        for to in cells_of(touching[from] & region) {
                            reordering.clear();
                            links = link(step(mask, from, to, &mut reordering), from, &reordering);
                        }
                    }
                }
                starts.push(links);
            }
        }
        let (shifts, gathers) = tabulate(&index.orders, numbers).ok_or(Stop::Memory)?;
        Ok(Self { starts, targets, reorderings, shifts, gathers })
    }

    /// Each cohort one move away, with the move's reordering.
    #[inline]
    pub(super) fn of(&self, cohort: usize) -> impl Iterator<Item = (usize, u16)> + '_ {
        let range = self.starts[cohort] as usize..self.starts[cohort + 1] as usize;
        self.targets[range.clone()]
            .iter()
            .zip(&self.reorderings[range])
            .map(|(&target, &how)| (target as usize, how))
    }
}

fn step(mask: u64, from: usize, to: usize, reordering: &mut Reordering) -> u64 {
    let moved = mask ^ 1 << from ^ 1 << to;
    let places = (count_before(mask, from) as u8, count_before(moved, to) as u8);
    reordering.extend((places.0 != places.1).then_some(places));
    moved
}

fn tabulate(orders: &Orders, numbers: FxHashMap<Reordering, u16>) -> Option<(Vec<Vec<Shift>>, Vec<Gather>)> {
    if numbers.len() > MOST_REORDERINGS {
        return None;
    }
    let (mut shifts, mut gathers) = (vec![Vec::new(); numbers.len()], Vec::new());
    let mut rows = FxHashMap::<Vec<u8>, u16>::default();
    for (reordering, number) in numbers {
        for mut outer in 0..orders.outers as u16 {
            let mut inners: Vec<u8> = (0..orders.inners).map(|inner| inner as u8).collect();
            for &(from, to) in &reordering {
                let shift = orders.shift(from.into(), to.into(), outer);
                let row = &orders.inner_shifts[usize::from(shift.row)];
                inners.iter_mut().for_each(|inner| *inner = row[usize::from(*inner)]);
                outer = shift.outer;
            }
            let row = *rows.entry(inners).or_insert_with_key(|inners| {
                gathers.push(Gather::new(inners));
                gathers.len() as u16 - 1
            });
            if gathers.len() > MOST_GATHERS {
                return None;
            }
            shifts[usize::from(number)].push(Shift { outer, row });
        }
    }
    Some((shifts, gathers))
}
