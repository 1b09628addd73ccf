//! The fitted weights, rearranged so that what one move does to a board's rank is a short sum of table reads.

use super::features::*;

pub const AXES: [Offset; 2] = [(1, 0), (0, 1)];

/// By axis, the cells within reach of either end of a move, the ends left out.
pub const AROUND: [[Offset; 28]; 2] = [surround(AXES[0], NEAR_REACH), surround(AXES[1], NEAR_REACH)];
/// The goals that touch a tile's own.
pub const TOUCHING: [Offset; 8] = surround((0, 0), 1);

/// The offsets within `reach` of zero or `end`, but for those two.
const fn surround<const N: usize>(end: Offset, reach: i32) -> [Offset; N] {
    let (mut found, mut count, mut index) = ([(0, 0); N], 0, 0);
    let columns = 2 * reach + 1 + end.1;
    while count < N {
        let (down, right) = (index / columns - reach, index % columns - reach);
        if !matches!((down, right), (0, 0)) && (down != end.0 || right != end.1) {
            found[count] = (down, right);
            count += 1;
        }
        index += 1;
    }
    found
}

/// A row of weights by heading for each of the cells `AROUND`, then for each of the goals `TOUCHING`. The spare room
/// at the end lets any byte index any row, which saves a bounds check on each read.
pub type MoveRows = [i16; (AROUND[0].len() + TOUCHING.len()) * HEADINGS + 256];

/// The weights in the form that suits any shape.
pub struct WeightTables {
    pub weights: Vec<i16>,
    /// By `near_slot`, the change in pair weights as a tile goes down or right: with the blank, and with the others.
    pub moves: Vec<(i32, MoveRows)>,
}

/// One heading further than a near feature sees, since the heading after the move has to be known too.
pub fn near_slot(axis: usize, way: Offset) -> usize {
    let (down, right) = clip(way, CLIP + 1);
    axis * 81 + ((down + CLIP + 1) * 9 + right + CLIP + 1) as usize
}

impl WeightTables {
    pub fn new(weights: Vec<i16>) -> Self {
        type Row = [i16; HEADINGS];
        let row = |table: &PairTable, apart: Offset, first: Heading| -> Row {
            let found = table.iter().find(|(offset, _)| *offset == apart);
            found
                .map_or([0; _], |(_, features)| features[usize::from(first)].map(|f| weights[usize::from(f)]))
        };
        let change = |after: Row, before: Row| -> Row { std::array::from_fn(|c| after[c] - before[c]) };
        let mut moves: Vec<(i32, MoveRows)> = vec![(0, [0; _]); 162];
        for (index, axis) in AXES.into_iter().enumerate() {
            for way in offsets(CLIP + 1).chain([(0, 0)]) {
                let (before, after) = (heading_of(way), heading_of((way.0 - axis.0, way.1 - axis.1)));
                let (own, rows) = &mut moves[near_slot(index, way)];
                *own = i32::from(weights[near_feature(axis, BLANK, after)])
                    - i32::from(weights[near_feature(axis, before, BLANK)]);
                let near = AROUND[index].iter().map(|&from_first| {
                    let from_second = (from_first.0 - axis.0, from_first.1 - axis.1);
                    let tile = change(row(&NEAR, from_second, after), row(&NEAR, from_first, before));
                    change(tile, change(row(&NEAR, from_second, BLANK), row(&NEAR, from_first, BLANK)))
                });
                let goal_pairs = TOUCHING
                    .iter()
                    .map(|&apart| change(row(&GOAL_PAIRS, apart, after), row(&GOAL_PAIRS, apart, before)));
                for (slot, row) in rows.as_chunks_mut().0.iter_mut().zip(near.chain(goal_pairs)) {
                    *slot = row;
                }
            }
        }
        Self { weights, moves }
    }
}
