//! The fitted weights, rearranged so that what one move does to a board's rank is a short sum of table reads.

use std::sync::Arc;

use super::features::*;

/// The blank's moves. A direction's opposite is `direction ^ 1`, and its axis `direction / 2`.
pub const DIRECTIONS: [Offset; 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];
const AXES: [Offset; 2] = [(1, 0), (0, 1)];

/// The cells within reach of either end of a move, the ends left out.
const AROUND: usize = 28;
/// Room for any class, so that a masked index needs no bounds check.
type ByClass = [i16; 64];
/// Room for the widest frame with its walls: 2 × 128 cells become 6 × 132.
const PADDED: usize = 1024;

fn around(axis: Offset) -> impl Iterator<Item = Offset> {
    let within = |(down, right): Offset| down.abs().max(right.abs()) <= NEAR_REACH;
    offsets(NEAR_REACH + 1).filter(move |&o| o != axis && (within(o) || within((o.0 - axis.0, o.1 - axis.1))))
}

/// The weights in the form that suits any frame.
pub struct Model {
    weights: Vec<i16>,
    /// By axis and the tile's way home: the change in near weights as the tile goes down or right.
    near: Vec<(i32, [ByClass; AROUND])>,
    kin: Vec<[ByClass; 8]>,
}

/// One class further than a near feature sees, since the class after the move has to be known too.
fn near_slot(axis: usize, way: Offset) -> usize {
    let (down, right) = clip(way, CLIP + 1);
    axis * 81 + ((down + CLIP + 1) * 9 + right + CLIP + 1) as usize
}

impl Model {
    pub fn new(weights: Vec<i16>) -> Self {
        let row = |table: &PairTable, apart: Offset, first: Class| {
            let mut row = [0; 64];
            if let Some((_, features)) = table.iter().find(|(offset, _)| *offset == apart) {
                row.iter_mut()
                    .zip(features[usize::from(first)])
                    .for_each(|(w, f)| *w = weights[usize::from(f)]);
            }
            row
        };
        let change =
            |after: ByClass, before: ByClass| -> ByClass { std::array::from_fn(|c| after[c] - before[c]) };
        let (mut near, mut kin) = (vec![(0, [[0; 64]; AROUND]); 162], vec![[[0; 64]; 8]; 162]);
        for (index, axis) in AXES.into_iter().enumerate() {
            for way in offsets(CLIP + 1).chain([(0, 0)]) {
                let (before, after) = (class_of(way), class_of((way.0 - axis.0, way.1 - axis.1)));
                let (own, rows) = &mut near[near_slot(index, way)];
                *own = i32::from(weights[near_feature(axis, BLANK, after)])
                    - i32::from(weights[near_feature(axis, before, BLANK)]);
                for (slot, from_first) in rows.iter_mut().zip(around(axis)) {
                    let from_second = (from_first.0 - axis.0, from_first.1 - axis.1);
                    let tile = change(row(&NEAR, from_second, after), row(&NEAR, from_first, before));
                    *slot =
                        change(tile, change(row(&NEAR, from_second, BLANK), row(&NEAR, from_first, BLANK)));
                }
                for (slot, apart) in kin[near_slot(index, way)].iter_mut().zip(offsets(1)) {
                    *slot = change(row(&KIN, apart, after), row(&KIN, apart, before));
                }
            }
        }
        Self { weights, near, kin }
    }
}

/// A board spread out for ranking its moves.
pub struct Spread {
    by_cell: [Class; PADDED],
    by_goal: [Class; PADDED],
    /// A tile's cell and goal in one number, such that the difference of two names their far feature.
    codes: [u32; Frame::MAX_CELLS],
}

impl Default for Spread {
    fn default() -> Self {
        Self { by_cell: [WALL; PADDED], by_goal: [WALL; PADDED], codes: [0; Frame::MAX_CELLS] }
    }
}

/// What a tile's cell and goal alone decide.
#[derive(Clone, Copy)]
struct Placing {
    solo: i32,
    class: Class,
    near_slot: u8,
    distance: u8,
}

/// A model laid on one frame. Lower ranks are better.
pub struct Ranking<'a> {
    model: &'a Model,
    pub frame: Frame,
    placings: Vec<Placing>,
    /// Each cell's place in a `Spread`, and its share of a code.
    places: [(u16, u16); Frame::MAX_CELLS],
    around: [[usize; AROUND]; 2],
    kin: [usize; 8],
    /// How many ways two cells can lie.
    lies: usize,
    far: Arc<[i16]>,
    far_change: [Arc<[i16]>; 2],
}

/// Every way that two cells of `frame` can lie, in the order of their codes.
pub fn lies(frame: Frame) -> Vec<Offset> {
    let (down, right) = frame.spot(frame.cells() - 1);
    (-down..=down).flat_map(|down| (-right..=right).map(move |right| (down, right))).collect()
}

fn placings(model: &Model, frame: Frame) -> Vec<Placing> {
    let placing = |cell, goal| {
        let mut solo = 0;
        frame.solo_features(cell, goal, |feature| solo += i32::from(model.weights[feature]));
        let (near_slot, distance) = (near_slot(0, frame.way(cell, goal)), frame.distance(cell, goal));
        Placing { solo, class: frame.class(cell, goal), near_slot: near_slot as u8, distance: distance as u8 }
    };
    (0..frame.cells()).flat_map(|cell| (0..frame.cells()).map(move |goal| placing(cell, goal))).collect()
}

impl<'a> Ranking<'a> {
    pub fn new(model: &'a Model, frame: Frame) -> Self {
        let (cells, width, lies) = (frame.cells(), frame.columns as i32 + NEAR_REACH, lies(frame));
        let step = |(down, right): Offset| (down * width + right) as usize;
        let far = |apart, goals| if apart == (0, 0) { 0 } else { model.weights[far_feature(apart, goals)] };
        let tabulate = |entry: &dyn Fn(Offset, Offset) -> i16| -> Arc<[i16]> {
            lies.iter().flat_map(|&apart| lies.iter().map(move |&goals| entry(apart, goals))).collect()
        };
        Self {
            model,
            frame,
            placings: placings(model, frame),
            places: std::array::from_fn(|cell| {
                let (row, column) = frame.spot(cell.min(cells - 1));
                let code = row * (2 * frame.columns as i32 - 1) + column;
                (step((row + NEAR_REACH, column + NEAR_REACH)) as u16, code as u16)
            }),
            around: AXES.map(|axis| {
                let mut steps = around(axis).map(step);
                std::array::from_fn(|_| steps.next().unwrap_or(0))
            }),
            kin: std::array::from_fn(|index| step(KIN[index].0)),
            lies: lies.len(),
            far: tabulate(&far),
            far_change: AXES.map(|axis| {
                tabulate(&|apart, goals| match apart == (0, 0) || apart == axis {
                    true => 0,
                    false => far((apart.0 - axis.0, apart.1 - axis.1), goals) - far(apart, goals),
                })
            }),
        }
    }

    pub fn with_home(&self, home: usize) -> Self {
        let (frame, far, far_change) =
            (Frame { home, ..self.frame }, self.far.clone(), self.far_change.clone());
        Self { frame, placings: placings(self.model, frame), far, far_change, ..*self }
    }

    fn placing(&self, cell: usize, goal: usize) -> Placing {
        self.placings[cell * self.frame.cells() + goal]
    }

    pub fn distance(&self, cell: usize, goal: u8) -> i32 {
        self.placing(cell, goal.into()).distance.into()
    }

    fn code(&self, cell: usize, goal: usize) -> usize {
        usize::from(self.places[cell].1) * self.lies + usize::from(self.places[goal].1)
    }

    pub fn spread(&self, goals: &[u8], into: &mut Spread) {
        let rows = self.placings.chunks_exact(goals.len()).zip(&self.places).zip(&mut into.codes);
        for (&goal, ((placings, &(place, share)), code)) in goals.iter().zip(rows) {
            let (class, (goal_place, goal_share)) =
                (placings[usize::from(goal)].class, self.places[usize::from(goal)]);
            into.by_cell[usize::from(place) % PADDED] = class;
            into.by_goal[usize::from(goal_place) % PADDED] = class;
            *code = u32::from(share) * self.lies as u32 + u32::from(goal_share);
        }
    }

    /// The rank of a whole board.
    pub fn rank(&self, goals: &[u8], board: &Spread) -> i32 {
        let width = self.frame.columns as i32 + NEAR_REACH;
        let pairs = |table: &PairTable, classes: &[Class; PADDED], cell: usize| -> i32 {
            let place = i32::from(self.places[cell].0);
            let weights = table.iter().map(|&(apart, ref features)| {
                let other = classes[(place + apart.0 * width + apart.1) as usize];
                let feature = features[usize::from(classes[place as usize])][usize::from(other)];
                i32::from(self.model.weights[usize::from(feature)])
                    * i32::from(apart > (0, 0) || other == WALL)
            });
            weights.sum()
        };
        let mut rank = 0;
        for (cell, &goal) in goals.iter().enumerate() {
            let goal = usize::from(goal);
            rank += self.placing(cell, goal).solo
                + pairs(&NEAR, &board.by_cell, cell)
                + pairs(&KIN, &board.by_goal, goal);
            if goal != self.frame.home {
                let origin = self.far.len() / 2 - self.code(cell, goal);
                let others = board.codes[..cell]
                    .iter()
                    .zip(goals)
                    .filter(|(_, g)| usize::from(**g) != self.frame.home);
                rank += others.map(|(&code, _)| i32::from(self.far[origin + code as usize])).sum::<i32>();
            }
        }
        rank
    }

    /// What the rank gains when the blank goes in `direction` from `blank` to `cell`, whose tile belongs in `goal`.
    #[inline]
    pub fn change(&self, board: &Spread, blank: usize, cell: usize, direction: usize, goal: u8) -> i32 {
        // The tables hold the moves down and right; the other two undo those.
        let (first, second, axis, goal) =
            (cell.min(blank), cell.max(blank), direction / 2, usize::from(goal));
        let (before, home) = (self.placing(first, goal), self.frame.home);
        let slot = axis * 81 + usize::from(before.near_slot);
        let (own, near) = &self.model.near[slot];
        let mut sum = own + self.placing(second, goal).solo - before.solo;
        sum += self.placing(first, home).solo - self.placing(second, home).solo;
        let read = |classes: &[Class; PADDED], place: u16, row: &ByClass, step: usize| {
            i32::from(row[usize::from(classes[usize::from(place).wrapping_add(step) % PADDED] % 64)])
        };
        for (row, &step) in near.iter().zip(&self.around[axis]) {
            sum += read(&board.by_cell, self.places[first].0, row, step);
        }
        for (row, &step) in self.model.kin[slot].iter().zip(&self.kin) {
            sum += read(&board.by_goal, self.places[goal].0, row, step);
        }
        let far = &self.far_change[axis][self.far.len() / 2 - self.code(first, goal)..];
        sum +=
            board.codes[..self.frame.cells()].iter().map(|&code| i32::from(far[code as usize])).sum::<i32>();
        if cell == first { sum } else { -sum }
    }
}
