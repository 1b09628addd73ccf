//! The moves between cohorts, listed once for all the tables of an index.

use rustc_hash::FxHashMap;

use super::gather::Gather;
use super::orders::{Orders, Shift};
use super::{Index, Layout, Movement, cells_of, count_before};
use crate::search::Stop;

/// Long slides of many repeated tiles reorder them in more ways than are worth their memory.
const MOST_REORDERINGS: usize = 1 << 13;
const MOST_GATHERS: usize = 1 << 11;

pub(crate) struct Links {
    /// Where each cohort's links begin in `same_order` and in `reordered`.
    starts: Vec<(u32, u32)>,
    /// The cohort that each move leads to, and the number of its reordering if it has one.
    same_order: Vec<u32>,
    reordered: Vec<(u32, u32)>,
    /// Reordering after reordering, where each outer order goes, with `row` naming one of `gathers`.
    pub(super) shifts: Vec<Shift>,
    pub(super) gathers: Vec<Gather>,
}

/// The places in the order that a move's tiles leave and take, one tile after another.
type Reordering = Vec<(u8, u8)>;

impl Links {
    pub fn new(layout: &Layout, index: &Index) -> Result<Self, Stop> {
        let (shape, cohorts, touching) = (&layout.shape, &index.cohorts, layout.touching());
        let (mut starts, mut same_order, mut reordered) = (vec![(0, 0)], Vec::new(), Vec::new());
        let (mut numbers, mut reordering) = (FxHashMap::<Reordering, u32>::default(), Reordering::new());
        for mask in cohorts.masks() {
            for region in layout.regions(&touching, mask) {
                let mut link = |mask, blank, reordering: &Reordering| {
                    let (target, next) = (cohorts.number(mask, blank) as u32, numbers.len() as u32);
                    if reordering.is_empty() {
                        return same_order.push(target);
                    }
                    let known = numbers.get(reordering).copied();
                    reordered.push((
                        target,
                        known.unwrap_or_else(|| *numbers.entry(reordering.clone()).or_insert(next)),
                    ));
                };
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
                            link(mask, from, &reordering);
                            to = from;
                        }
                    }
                } else {
                    for from in cells_of(mask) {
                        for to in cells_of(touching[from] & region) {
                            reordering.clear();
                            link(step(mask, from, to, &mut reordering), from, &reordering);
                        }
                    }
                }
                starts.push((same_order.len() as u32, reordered.len() as u32));
            }
        }
        let (shifts, gathers) = tabulate(&index.orders, numbers).ok_or(Stop::Memory)?;
        Ok(Self { starts, same_order, reordered, shifts, gathers })
    }

    /// The cohorts one move away that keep the order, and those that do not, with their reorderings.
    #[inline(always)]
    pub(super) fn of(&self, cohort: usize) -> (&[u32], &[(u32, u32)]) {
        let (start, end) = (self.starts[cohort], self.starts[cohort + 1]);
        (
            &self.same_order[start.0 as usize..end.0 as usize],
            &self.reordered[start.1 as usize..end.1 as usize],
        )
    }

    /// The fewest moves from any of the `sources` to each cohort, or `u16::MAX` if there is no way.
    pub(super) fn distances_from(&self, mut sources: Vec<u32>) -> Vec<u16> {
        let mut distances = vec![u16::MAX; self.starts.len() - 1];
        sources.iter().for_each(|&source| distances[source as usize] = 0);
        for distance in 1..u16::MAX {
            let mut next = Vec::new();
            for (same_order, reordered) in sources.iter().map(|&source| self.of(source as usize)) {
                for &target in same_order.iter().chain(reordered.iter().map(|(target, _)| target)) {
                    if distances[target as usize] == u16::MAX {
                        distances[target as usize] = distance;
                        next.push(target);
                    }
                }
            }
            if next.is_empty() {
                break;
            }
            sources = next;
        }
        distances
    }
}

fn step(mask: u64, from: usize, to: usize, reordering: &mut Reordering) -> u64 {
    let moved = mask ^ 1 << from ^ 1 << to;
    let places = (count_before(mask, from) as u8, count_before(moved, to) as u8);
    reordering.extend((places.0 != places.1).then_some(places));
    moved
}

fn tabulate(orders: &Orders, numbers: FxHashMap<Reordering, u32>) -> Option<(Vec<Shift>, Vec<Gather>)> {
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
            shifts[number as usize].push(Shift { outer, row });
        }
    }
    Some((shifts.concat(), gathers))
}
