//! Solving one random board, and what that says about the weights.

use rand::RngExt;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

use crate::beam::features::{GOAL_PAIRS, GridShape, NEAR, PairTable, WALL};
use crate::beam::ranking::Ranking;
use crate::beam::search::{LayeredBeam, STAGES};
use crate::parameters::UNIT;

/// The boards of a layer that the one on the solution is set against.
const RIVALS: usize = 6;
/// Neighbouring layers teach nearly the same, so only one in this many is used.
const LAYER_STRIDE: usize = 3;

/// A uniformly random solvable board.
pub fn random_board(shape: GridShape, random: &mut Pcg64Mcg) -> Vec<u8> {
    let mut goals: Vec<u8> = (0..shape.cells()).map(|cell| cell as u8).collect();
    loop {
        goals.shuffle(random);
        let inversions: usize =
            (0..goals.len()).map(|a| goals[..a].iter().filter(|&&b| b > goals[a]).count()).sum();
        if (inversions + shape.distance(blank_of(shape, &goals), shape.home) as usize).is_multiple_of(2) {
            return goals;
        }
    }
}

fn blank_of(shape: GridShape, goals: &[u8]) -> usize {
    goals.iter().position(|&goal| usize::from(goal) == shape.home).expect("a board has a blank")
}

/// The features of one shape, tabulated.
pub struct Course {
    shape: GridShape,
    single: Vec<Vec<u16>>,
    positions: Vec<(i32, i32)>,
    headings: Vec<u8>,
}

impl Course {
    pub fn new(shape: GridShape) -> Self {
        let cells = shape.cells();
        let single = |index| {
            let mut features = Vec::new();
            shape.single_features(index / cells, index % cells, |feature| features.push(feature as u16));
            features
        };
        let headings = (0..cells * cells).map(|index| shape.heading(index / cells, index % cells)).collect();
        let positions = (0..cells).map(|cell| shape.position(cell)).collect();
        Self { shape, single: (0..cells * cells).map(single).collect(), positions, headings }
    }

    /// The features of `goals` that involve a cell in which it differs from `other`. The rest cancel out.
    fn features(&self, goals: &[u8], other: &[u8]) -> Vec<u16> {
        let (width, cells) = (self.shape.columns as i32 + 2, self.shape.cells());
        let place =
            |cell: usize| ((self.positions[cell].0 + 2) * width + self.positions[cell].1 + 2) as usize;
        // Each place's heading, and whether it differs.
        let (mut by_cell, mut by_goal) = ([(WALL, false); 400], [(WALL, false); 400]);
        for (cell, goal) in goals.iter().map(|&goal| usize::from(goal)).enumerate() {
            by_cell[place(cell)] = (self.headings[cell * cells + goal], goals[cell] != other[cell]);
            by_goal[place(goal)] = by_cell[place(cell)];
        }
        let mut features = Vec::with_capacity(1024);
        for cell in (0..cells).filter(|&cell| goals[cell] != other[cell]) {
            let goal = usize::from(goals[cell]);
            features.extend(&self.single[cell * cells + goal]);
            let mut pairs = |table: &PairTable, headings: &[(u8, bool)], place: usize| {
                for (apart, table) in table {
                    let (heading, changed) = headings[(place as i32 + apart.0 * width + apart.1) as usize];
                    if !changed || *apart > (0, 0) {
                        features.push(table[usize::from(headings[place].0)][usize::from(heading)]);
                    }
                }
            };
            pairs(&NEAR, &by_cell, place(cell));
            pairs(&GOAL_PAIRS, &by_goal, place(goal));
        }
        features
    }

    /// Solves a board and adds to `gradient`.
    pub fn learn(
        &self,
        rankings: &[Ranking; STAGES],
        weights: &[Vec<i16>; STAGES],
        width: usize,
        random: &mut Pcg64Mcg,
        gradient: &mut [Vec<f32>; STAGES],
    ) {
        let (mut board, cells) = (random_board(self.shape, random), self.shape.cells());
        let mut beam = LayeredBeam::new(rankings, &board, usize::MAX);
        let mut layers = Vec::new();
        while !beam.is_over() {
            beam.advance(width, 1);
            let taken = beam.nodes() > width / 2 && random.random_range(0..LAYER_STRIDE) == 0;
            let mut rival = |_| {
                beam.layer[0].goals[random.random_range(0..beam.nodes()) * self.shape.stride()..][..cells]
                    .to_vec()
            };
            layers.push(taken.then(|| (beam.stage, std::array::from_fn::<_, RIVALS, _>(&mut rival))));
        }
        let mut blank = blank_of(self.shape, &board);
        let route: Vec<usize> =
            [blank].into_iter().chain(beam.route().into_iter().map(usize::from)).collect();
        let steps: Vec<_> =
            route.windows(2).map(|pair| (self.shape.way(pair[0], pair[1]), pair[1])).collect();
        for (steps, layer) in steps.chunk_by(|a, b| self.shape.slides && a.0 == b.0).zip(layers) {
            steps.iter().for_each(|&(_, cell)| board.swap(std::mem::replace(&mut blank, cell), cell));
            if let Some((stage, rivals)) = layer {
                self.contrast(&board, &rivals, &weights[stage], &mut gradient[stage]);
            }
        }
    }

    /// Adds the gradient of the cross-entropy of picking `winner` from among `rivals`, by a softmax of ranks.
    fn contrast(&self, winner: &[u8], rivals: &[Vec<u8>], weights: &[i16], gradient: &mut [f32]) {
        let rank =
            |features: &[u16]| features.iter().map(|&f| i32::from(weights[usize::from(f)])).sum::<i32>();
        let duel = |rival: &Vec<u8>| {
            let (ours, theirs) = (self.features(winner, rival), self.features(rival, winner));
            (((rank(&ours) - rank(&theirs)) as f32 / UNIT).min(30.0).exp(), ours, theirs)
        };
        let duels: Vec<_> = rivals.iter().map(duel).collect();
        let total = 1.0 + duels.iter().map(|(odds, ..)| odds).sum::<f32>();
        for (odds, ours, theirs) in duels {
            ours.into_iter().for_each(|feature| gradient[usize::from(feature)] += odds / total);
            theirs.into_iter().for_each(|feature| gradient[usize::from(feature)] -= odds / total);
        }
    }
}
