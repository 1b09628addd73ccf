//! The moves from each set of occupied cells, side by side, since finding them costs more than reading their entries.

use super::cohorts::Cohorts;
use super::{cells_of, count_before};

pub(super) struct Exits {
    /// By the rank of the cells: where their moves begin, and their first cohort.
    pub starts: Vec<(u32, u32)>,
    pub moves: Vec<Exit>,
}

#[derive(Clone, Copy)]
pub(super) struct Exit {
    /// The one that it leads to.
    pub cohort: u32,
    pub from: u8,
    pub to: u8,
    /// The blank's before the move.
    pub region: u8,
    /// Where the tile leaves the order and where it enters, as `Orders::shifts` has them.
    pub places: u8,
}

impl Exits {
    pub fn new(cohorts: &Cohorts, touching: &[u64]) -> Self {
        let mut masks: Vec<u64> = cohorts.masks().collect();
        masks.sort_unstable();
        let (mut starts, mut moves) = (Vec::with_capacity(masks.len() + 1), Vec::new());
        for mask in masks {
            starts.push((moves.len() as u32, cohorts.number(mask, mask.trailing_ones() as usize) as u32));
            for from in cells_of(mask) {
                moves.extend(cells_of(touching[from] & !mask).map(|to| {
                    let moved = mask ^ 1 << from ^ 1 << to;
                    Exit {
                        cohort: cohorts.number(moved, from) as u32,
                        from: from as u8,
                        to: to as u8,
                        region: cohorts.regions(mask)[to],
                        places: (count_before(mask, from) * cohorts.tiles + count_before(moved, to)) as u8,
                    }
                }));
            }
        }
        starts.push((moves.len() as u32, 0));
        moves.shrink_to_fit();
        Self { starts, moves }
    }
}
