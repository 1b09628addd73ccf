//! The fitted weights, rearranged so that what one move does to a board's rank is a short sum of table reads.

use super::features::*;

pub const AXES: [Offset; 2] = [(1, 0), (0, 1)];

/// The cells within reach of either end of a move, the ends left out.
pub const AROUND: usize = 28;
/// Room for any heading, so that a masked index needs no bounds check.
pub type ByHeading = [i16; 64];

pub fn around(axis: Offset) -> impl Iterator<Item = Offset> {
    let within = |(down, right): Offset| down.abs().max(right.abs()) <= NEAR_REACH;
    offsets(NEAR_REACH + 1).filter(move |&o| o != axis && (within(o) || within((o.0 - axis.0, o.1 - axis.1))))
}

/// The weights in the form that suits any shape.
pub struct WeightTables {
    pub weights: Vec<i16>,
    /// By axis and the tile's way home: the change in near weights as the tile goes down or right.
    pub near: Vec<(i32, [ByHeading; AROUND])>,
    pub goal_pair: Vec<[ByHeading; 8]>,
}

/// One heading further than a near feature sees, since the heading after the move has to be known too.
pub fn near_slot(axis: usize, way: Offset) -> usize {
    let (down, right) = clip(way, CLIP + 1);
    axis * 81 + ((down + CLIP + 1) * 9 + right + CLIP + 1) as usize
}

impl WeightTables {
    pub fn new(weights: Vec<i16>) -> Self {
        let row = |table: &PairTable, apart: Offset, first: Heading| {
            let mut row = [0; 64];
            if let Some((_, features)) = table.iter().find(|(offset, _)| *offset == apart) {
                row.iter_mut()
                    .zip(features[usize::from(first)])
                    .for_each(|(w, f)| *w = weights[usize::from(f)]);
            }
            row
        };
        let change = |after: ByHeading, before: ByHeading| -> ByHeading {
            std::array::from_fn(|c| after[c] - before[c])
        };
        let (mut near, mut goal_pair) = (vec![(0, [[0; 64]; AROUND]); 162], vec![[[0; 64]; 8]; 162]);
        for (index, axis) in AXES.into_iter().enumerate() {
            for way in offsets(CLIP + 1).chain([(0, 0)]) {
                let (before, after) = (heading_of(way), heading_of((way.0 - axis.0, way.1 - axis.1)));
                let (own, rows) = &mut near[near_slot(index, way)];
                *own = i32::from(weights[near_feature(axis, BLANK, after)])
                    - i32::from(weights[near_feature(axis, before, BLANK)]);
                for (slot, from_first) in rows.iter_mut().zip(around(axis)) {
                    let from_second = (from_first.0 - axis.0, from_first.1 - axis.1);
                    let tile = change(row(&NEAR, from_second, after), row(&NEAR, from_first, before));
                    *slot =
                        change(tile, change(row(&NEAR, from_second, BLANK), row(&NEAR, from_first, BLANK)));
                }
                for (slot, apart) in goal_pair[near_slot(index, way)].iter_mut().zip(offsets(1)) {
                    *slot = change(row(&GOAL_PAIRS, apart, after), row(&GOAL_PAIRS, apart, before));
                }
            }
        }
        Self { weights, near, goal_pair }
    }
}
