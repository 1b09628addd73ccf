//! A board's rank on one rectangle, and what a move does to it.

use super::features::*;
use super::weights::{AROUND, AXES, ByHeading, WeightTables, around, near_slot};

/// The blank's moves. A direction's opposite is `direction ^ 1`, and its axis `direction / 2`.
pub const DIRECTIONS: [Offset; 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];
/// Room for the longest shape with its walls, 132 × 4 places, and a window past its last cell.
const PADDED: usize = 1024;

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
    /// The places from one row to the next, and from one column to the next.
    pitch: Offset,
    terms: Vec<TileTerms>,
    /// Each cell's place in a `PaddedBoard`.
    places: [u16; GridShape::MAX_CELLS],
    /// The places that a move reads, counted from the corner of the window around its first cell.
    around: [[u8; AROUND]; 2],
    goal_pair: [u8; 8],
}

impl<'a> Ranking<'a> {
    pub fn new(model: &'a WeightTables, shape: GridShape) -> Self {
        // A wide shape is laid on its side, so that a window always spans less than 256 places.
        let (cells, width) = (shape.cells(), shape.rows.min(shape.columns) as i32 + NEAR_REACH);
        let pitch = if shape.rows < shape.columns { (1, width) } else { (width, 1) };
        let place =
            |(row, column): Offset| ((row + NEAR_REACH) * pitch.0 + (column + NEAR_REACH) * pitch.1) as u16;
        let step = |offset| place(offset) as u8;
        let terms = |index| {
            let (cell, goal, mut single) = (index / cells, index % cells, 0);
            shape.single_features(cell, goal, |feature| single += i32::from(model.weights[feature]));
            let (near_slot, distance) =
                (near_slot(0, shape.way(cell, goal)) as u8, shape.distance(cell, goal) as u8);
            TileTerms { single, heading: shape.heading(cell, goal), near_slot, distance }
        };
        Self {
            model,
            shape,
            cells,
            pitch,
            terms: (0..cells * cells).map(terms).collect(),
            places: std::array::from_fn(|cell| place(shape.position(cell.min(cells - 1)))),
            around: AXES.map(|axis| {
                let mut steps = around(axis).map(step);
                std::array::from_fn(|_| steps.next().unwrap_or(0))
            }),
            goal_pair: std::array::from_fn(|index| step(GOAL_PAIRS[index].0)),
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
        board.by_cell[usize::from(self.places[cell]) % PADDED] = heading;
        board.by_goal[usize::from(self.places[usize::from(goal)]) % PADDED] = heading;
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
                let other =
                    headings[(i32::from(place) + apart.0 * self.pitch.0 + apart.1 * self.pitch.1) as usize];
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

    #[inline]
    fn window<'b>(&self, headings: &'b [Heading; PADDED], cell: usize) -> &'b [Heading; 256] {
        headings[usize::from(self.places[cell] - self.places[0])..].first_chunk().unwrap_or(&[WALL; 256])
    }

    /// What the rank gains when the blank goes in `direction` from `blank` to `cell`, whose tile belongs in `goal`.
    #[inline]
    pub fn change(&self, board: &PaddedBoard, blank: usize, cell: usize, direction: usize, goal: u8) -> i32 {
        // The tables hold the moves down and right; the other two undo those.
        let (first, second, axis, goal) =
            (cell.min(blank), cell.max(blank), direction / 2, usize::from(goal));
        let (before, home) = (self.terms(first, goal), self.shape.home);
        let slot = axis * 81 + usize::from(before.near_slot);
        let (own, near) = &self.model.near[slot];
        let sum = own + self.terms(second, goal).single - before.single + self.terms(first, home).single
            - self.terms(second, home).single
            + gather(near, &self.around[axis], self.window(&board.by_cell, first))
            + gather(&self.model.goal_pair[slot], &self.goal_pair, self.window(&board.by_goal, goal));
        if cell == first { sum } else { -sum }
    }
}

/// Sums one entry of each row, chosen by the heading at that row's step.
#[inline]
fn gather<const N: usize>(rows: &[ByHeading; N], steps: &[u8; N], headings: &[Heading; 256]) -> i32 {
    (0..N).map(|index| i32::from(rows[index][usize::from(headings[usize::from(steps[index])] % 64)])).sum()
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
