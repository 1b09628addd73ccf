//! A board's rank on one rectangle, and what a move does to it.

use super::features::*;
use super::weights::{AROUND, MoveRows, TOUCHING, WeightTables, near_slot};

/// The blank's moves. A direction's opposite is `direction ^ 1`, and its axis `direction / 2`.
pub const DIRECTIONS: [Offset; 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];
/// The places in a row of a `PaddedBoard`. It is the same for every shape, so that a move reads at constant offsets.
const PITCH: i32 = GridShape::MAX_CELLS.isqrt() as i32 + NEAR_REACH;
/// The places from the first that a move reads to the last.
const WINDOW: usize = place((NEAR_REACH + 1, NEAR_REACH + 1)) + 1;
/// Room for the longest shape, which is two cells wide.
const PADDED: usize = GridShape::MAX_CELLS / 2 * PITCH as usize + WINDOW;

/// Where a `PaddedBoard` keeps a position, and where a window keeps an offset from its cell.
const fn place((row, column): Offset) -> usize {
    ((row + NEAR_REACH) * PITCH + column + NEAR_REACH) as usize
}

/// A board with walls around it, for ranking its moves.
pub struct PaddedBoard {
    goals: [u8; GridShape::MAX_CELLS],
    by_cell: [Heading; PADDED],
    by_goal: [Heading; PADDED],
    /// The rank, less the solved board's, provided that every change was asked to keep it.
    pub rank: i32,
}

/// What a tile's cell and goal alone decide.
#[derive(Clone, Copy)]
struct TileTerms {
    single: i32,
    heading: Heading,
    near_slot: u8,
    distance: u8,
}

/// The weights laid on one shape. Lower ranks are better.
pub struct Ranking<'a> {
    model: &'a WeightTables,
    pub shape: GridShape,
    cells: usize,
    /// A wide shape is laid on its side to fit the pitch. The weights are symmetric, so no rank changes.
    is_transposed: bool,
    terms: Vec<TileTerms>,
    /// Each cell's place in a `PaddedBoard`.
    places: [u16; GridShape::MAX_CELLS],
}

impl<'a> Ranking<'a> {
    pub fn new(model: &'a WeightTables, shape: GridShape) -> Self {
        let (cells, is_transposed) = (shape.cells(), shape.rows < shape.columns);
        let laid = |(down, right): Offset| if is_transposed { (right, down) } else { (down, right) };
        let terms = |index| {
            let (cell, goal, mut single) = (index / cells, index % cells, 0);
            shape.single_features(cell, goal, |feature| single += i32::from(model.weights[feature]));
            TileTerms {
                single,
                heading: map_heading(shape.heading(cell, goal), laid),
                near_slot: near_slot(0, laid(shape.way(cell, goal))) as u8,
                distance: shape.distance(cell, goal) as u8,
            }
        };
        Self {
            model,
            shape,
            cells,
            is_transposed,
            terms: (0..cells * cells).map(terms).collect(),
            places: std::array::from_fn(|cell| place(laid(shape.position(cell.min(cells - 1)))) as u16),
        }
    }

    fn terms(&self, cell: usize, goal: usize) -> TileTerms {
        self.terms[cell * self.cells + goal]
    }

    pub fn distance(&self, cell: usize, goal: u8) -> i32 {
        self.terms(cell, goal.into()).distance.into()
    }

    /// The solved board.
    pub fn padded(&self) -> PaddedBoard {
        let mut board = PaddedBoard {
            goals: [0; GridShape::MAX_CELLS],
            by_cell: [WALL; PADDED],
            by_goal: [WALL; PADDED],
            rank: 0,
        };
        (0..self.cells).for_each(|cell| self.put(&mut board, cell, cell as u8));
        board
    }

    #[inline]
    fn put(&self, board: &mut PaddedBoard, cell: usize, goal: u8) {
        let heading = self.terms(cell, goal.into()).heading;
        board.goals[cell] = goal;
        board.by_cell[usize::from(self.places[cell])] = heading;
        board.by_goal[usize::from(self.places[usize::from(goal)])] = heading;
    }

    /// Moves the tile in `cell` into `blank`, without keeping the rank.
    #[inline]
    pub fn slide(&self, board: &mut PaddedBoard, blank: usize, cell: usize) {
        self.put(board, blank, board.goals[cell]);
        self.put(board, cell, self.shape.home as u8);
    }

    /// Turns `board` into `goals`. Neighbours in a layer are close relatives, so few cells differ.
    #[inline]
    pub fn load(&self, board: &mut PaddedBoard, goals: &[u8], keep_rank: bool) {
        const LOW_BITS: u64 = 0x7f7f_7f7f_7f7f_7f7f;
        for (block, goals) in goals.chunks(64).enumerate() {
            let mut differing = 0;
            let words = goals.as_chunks().0.iter().zip(board.goals[block * 64..].as_chunks().0);
            for (index, (&new, &old)) in words.enumerate() {
                // Sets the top bit of each byte that differs, then gathers those bits in the top byte.
                let change = u64::from_le_bytes(new) ^ u64::from_le_bytes(old);
                let flags = (((change & LOW_BITS) + LOW_BITS) | change) & !LOW_BITS;
                differing |= (flags.wrapping_mul(0x0002_0408_1020_4081) >> 56) << (8 * index);
            }
            while differing != 0 {
                let cell = differing.trailing_zeros() as usize;
                if keep_rank {
                    board.rank += self.change_of_put(board, block * 64 + cell, goals[cell].into());
                }
                self.put(board, block * 64 + cell, goals[cell]);
                differing &= differing - 1;
            }
        }
    }

    /// What a `put` does to the rank, feature by feature.
    fn change_of_put(&self, board: &PaddedBoard, cell: usize, goal: usize) -> i32 {
        let (old, new) = (self.terms(cell, board.goals[cell].into()), self.terms(cell, goal));
        let pairs = |table: &PairTable, headings: &[Heading; PADDED], place: u16| -> i32 {
            let changes = table.iter().map(|(apart, features)| {
                let other = headings[(i32::from(place) + apart.0 * PITCH + apart.1) as usize];
                let weight = |heading: Heading| {
                    self.model.weights[usize::from(features[usize::from(heading)][usize::from(other)])]
                };
                i32::from(weight(new.heading)) - i32::from(weight(headings[usize::from(place)]))
            });
            changes.sum()
        };
        new.single - old.single
            + pairs(&NEAR, &board.by_cell, self.places[cell])
            + pairs(&GOAL_PAIRS, &board.by_goal, self.places[goal])
    }

    #[inline(always)]
    fn window<'b>(&self, headings: &'b [Heading; PADDED], cell: usize) -> &'b [Heading; WINDOW] {
        let corner = usize::from(self.places[cell]) - place((0, 0));
        headings[corner..].first_chunk().expect("there is room past the last cell")
    }

    /// What the rank gains when the blank goes in `direction` from `blank` to `cell`, whose tile belongs in `goal`.
    #[inline(always)]
    pub fn change(&self, board: &PaddedBoard, blank: usize, cell: usize, direction: usize, goal: u8) -> i32 {
        // The tables hold the moves down and right; the other two undo those.
        let (first, second, goal) = (cell.min(blank), cell.max(blank), usize::from(goal));
        let axis = (direction / 2) ^ usize::from(self.is_transposed);
        let (before, home) = (self.terms(first, goal), self.shape.home);
        let (own, rows) = &self.model.moves[axis * 81 + usize::from(before.near_slot)];
        let (by_cell, by_goal) = (self.window(&board.by_cell, first), self.window(&board.by_goal, goal));
        let pairs =
            if axis == 0 { gather::<0>(rows, by_cell, by_goal) } else { gather::<1>(rows, by_cell, by_goal) };
        let sum = own + pairs + self.terms(second, goal).single - before.single
            + self.terms(first, home).single
            - self.terms(second, home).single;
        if cell == first { sum } else { -sum }
    }
}

/// Sums one weight of each row, chosen by the heading at that row's offset. The loops unroll to two reads a weight.
#[inline(never)]
fn gather<const AXIS: usize>(
    rows: &MoveRows,
    by_cell: &[Heading; WINDOW],
    by_goal: &[Heading; WINDOW],
) -> i32 {
    let weight = |row: usize, heading: Heading| i32::from(rows[row * HEADINGS + usize::from(heading)]);
    let (near, touching) = (&const { places(AROUND[AXIS]) }, &const { places(TOUCHING) });
    let mut sum = 0;
    for (row, &place) in near.iter().enumerate() {
        sum += weight(row, by_cell[place]);
    }
    for (row, &place) in touching.iter().enumerate() {
        sum += weight(near.len() + row, by_goal[place]);
    }
    sum
}

const fn places<const N: usize>(offsets: [Offset; N]) -> [usize; N] {
    let (mut places, mut index) = ([0; N], 0);
    while index < N {
        places[index] = place(offsets[index]);
        index += 1;
    }
    places
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    /// This also shows that the shipped weights are symmetric, since the two ways read pairs in different orders.
    #[test]
    fn ranking_move_by_move_agrees_with_ranking_afresh() {
        let weights = include_bytes!("small.bin").as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair));
        let model = WeightTables::new(weights.take(FEATURES).collect());
        let mut random = rand_pcg::Pcg64::seed_from_u64(1);
        for (rows, columns, home) in
            [(2, 2, 0), (7, 7, 48), (5, 9, 22), (16, 16, 3), (128, 2, 9), (2, 128, 255)]
        {
            let shape = GridShape { rows, columns, home, slides: false };
            let (ranking, mut blank, mut rank) = (Ranking::new(&model, shape), home, 0);
            let mut goals: Vec<_> =
                (0..shape.stride()).map(|cell| if cell < shape.cells() { cell as u8 } else { 0 }).collect();
            let mut board = ranking.padded();
            for _ in 0..20_000 {
                let direction = random.random_range(0..4);
                let Some(cell) = shape.shifted(blank, DIRECTIONS[direction]) else { continue };
                rank += ranking.change(&board, blank, cell, direction, goals[cell]);
                goals.swap(std::mem::replace(&mut blank, cell), cell);
                ranking.load(&mut board, &goals, false);
            }
            let mut afresh = ranking.padded();
            ranking.load(&mut afresh, &goals, true);
            assert_eq!(rank, afresh.rank, "{shape:?}");
        }
    }
}
