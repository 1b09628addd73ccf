//! The numbers that are fitted. A weight is a sum of several: some its own, and some shared with its mirror
//! images, with similar features and with the other stages, so that rare features learn from common ones.

use std::collections::HashMap;

use crate::beam::features::*;
use crate::beam::search::STAGES;

/// The weight that makes a board e times less likely to lead to the solution.
pub const UNIT: f32 = 512.0;

pub type Weights = [Vec<i16>; STAGES];
type PairFeature = fn(Offset, Heading, Heading) -> usize;

/// The sum of the tiles' distances to a power, which is enough for a beam to make progress.
pub fn first_weights() -> Weights {
    let mut weights = vec![0; FEATURES];
    for (down, right) in offsets(15).filter(|&(down, right)| down >= 0 && right >= 0) {
        let sum = f64::from(down).powf(1.4) + f64::from(right).powf(1.4);
        weights[distance_feature((down, right))] = (0.25 * sum * f64::from(UNIT)) as i16;
    }
    std::array::from_fn(|_| weights.clone())
}

#[derive(Clone, Copy, Default)]
struct Parameter {
    value: f32,
    momentum: f32,
    square: f32,
    /// Its step size relative to the others.
    pace: f32,
}

pub struct Parameters {
    base: Weights,
    /// For each feature, the parameters that it sums.
    sums: Vec<Vec<usize>>,
    /// One set for each stage, and a last one for all of them.
    sets: [Vec<Parameter>; STAGES + 1],
    steps: i32,
}

/// The eight symmetries of a square.
fn mirror(symmetry: usize, (down, right): Offset) -> Offset {
    let flipped =
        (if symmetry & 1 == 0 { down } else { -down }, if symmetry & 2 == 0 { right } else { -right });
    if symmetry & 4 == 0 { flipped } else { (flipped.1, flipped.0) }
}

impl Parameters {
    /// Parameters that add nothing yet to the weights in `base`.
    pub fn new(base: Weights) -> Self {
        let (mut sums, mut set, mut known) = (vec![Vec::new(); FEATURES], Vec::new(), HashMap::new());
        let mut tie = |feature: usize, level: usize, representative: Option<usize>, pace: f32| {
            let index = *known.entry((level, representative)).or_insert_with(|| {
                set.push(Parameter { pace, ..Parameter::default() });
                set.len() - 1
            });
            if !sums[feature].contains(&index) {
                sums[feature].push(index);
            }
        };
        (0..near_feature((0, 1), 0, 0)).for_each(|feature| tie(feature, 0, Some(feature), 1.0));
        let folded = |reach| offsets(reach).filter(|&(down, right)| 0 <= down && down <= right);
        let headings = || 0..HEADINGS as Heading;
        let families: [(_, PairFeature); 2] = [(NEAR_REACH, near_feature), (1, goal_pair_feature)];
        for (reach, feature) in families {
            for (apart, first) in folded(reach).flat_map(|apart| headings().map(move |first| (apart, first)))
            {
                for (second, most) in headings().flat_map(|second| (1..=CLIP).map(move |most| (second, most)))
                {
                    let images = (0..8).flat_map(|symmetry| {
                        let [a, b] =
                            [first, second].map(|c| map_heading(c, |way| mirror(symmetry, clip(way, most))));
                        let (down, right) = mirror(symmetry, apart);
                        [feature((down, right), a, b), feature((-down, -right), b, a)]
                    });
                    tie(feature(apart, first, second), most as usize, images.min(), 0.5 / most as f32);
                }
            }
        }
        Self { base, sums, sets: std::array::from_fn(|_| set.clone()), steps: 0 }
    }

    pub fn weights(&self) -> Weights {
        std::array::from_fn(|stage| {
            let value = |&index: &usize| self.sets[stage][index].value + self.sets[STAGES][index].value;
            let added =
                self.sums.iter().map(|sum| (sum.iter().map(value).sum::<f32>() * UNIT).round() as i16);
            added.zip(&self.base[stage]).map(|(added, base)| base + added).collect()
        })
    }

    /// One step of Adam (Kingma and Ba), damped for parameters that are seldom seen.
    pub fn descend(&mut self, gradient: &[Vec<f32>; STAGES], rate: f32) {
        self.steps += 1;
        let mut slopes = vec![vec![0.0; self.sets[0].len()]; STAGES + 1];
        for (stage, gradient) in gradient.iter().enumerate() {
            for (sum, slope) in self.sums.iter().zip(gradient) {
                for &index in sum {
                    slopes[stage][index] += slope;
                    slopes[STAGES][index] += slope;
                }
            }
        }
        let warmth = 1.0 - 0.99f32.powi(self.steps);
        for (index, (set, slopes)) in self.sets.iter_mut().zip(slopes).enumerate() {
            let rate = if index == STAGES { rate } else { rate * 0.4 };
            for (parameter, slope) in set.iter_mut().zip(slopes) {
                parameter.momentum += 0.5 * (slope - parameter.momentum);
                parameter.square += 0.01 * (slope * slope - parameter.square);
                parameter.value -=
                    rate * parameter.pace * parameter.momentum / ((parameter.square / warmth).sqrt() + 1.0);
            }
        }
    }
}
