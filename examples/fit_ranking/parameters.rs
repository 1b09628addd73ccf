//! The numbers that are fitted. A weight is a sum of several: some its own, and some shared with its mirror
//! images, with similar features and with the other stages, so that rare features learn from common ones.

use std::collections::HashMap;

use crate::beam::features::*;
use crate::beam::search::STAGES;
use crate::env;

/// The weight that makes a board e times less likely to lead to the solution.
pub const UNIT: f32 = 512.0;

#[derive(Clone, Copy, Default)]
struct Parameter {
    value: f32,
    momentum: f32,
    square: f32,
    /// Its step size relative to the others.
    pace: f32,
}

pub struct Parameters {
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
    /// Starts from the sum of the tiles' distances to a power, which is enough for a beam to arrive.
    pub fn new() -> Self {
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
        let classes = || 0..CLASSES as Class;
        let families: [(_, fn(Offset, Class, Class) -> usize, _); 2] =
            [(NEAR_REACH, near_feature, env("NEAR", 0.5)), (1, kin_feature, env("KIN", 0.5))];
        for (reach, feature, pace) in families {
            for (apart, first) in folded(reach).flat_map(|apart| classes().map(move |first| (apart, first))) {
                // The blank's class never changes, so a move could not update a kin feature that saw where it is.
                for (second, most) in classes().flat_map(|second| (1..=CLIP).map(move |most| (second, most)))
                {
                    let images = (0..8).flat_map(|symmetry| {
                        let [a, b] =
                            [first, second].map(|c| map_class(c, |way| mirror(symmetry, clip(way, most))));
                        let (down, right) = mirror(symmetry, apart);
                        [feature((down, right), a, b), feature((-down, -right), b, a)]
                    });
                    tie(feature(apart, first, second), most as usize, images.min(), pace / most as f32);
                }
            }
        }
        for (apart, goals) in
            folded(FAR_CLIP).flat_map(|apart| offsets(FAR_CLIP).map(move |goals| (apart, goals)))
        {
            for most in [1, 3, FAR_CLIP] {
                let image = |symmetry| {
                    far_feature(mirror(symmetry, clip(apart, most)), mirror(symmetry, clip(goals, most)))
                };
                tie(far_feature(apart, goals), most as usize, (0..8).map(image).min(), env("FAR", 0.15));
            }
        }
        let mut sets: [_; STAGES + 1] = std::array::from_fn(|_| set.clone());
        for way in folded(15) {
            let start = 0.4 * ((way.0 as f32).powf(1.4) + (way.1 as f32).powf(1.4));
            sets[STAGES][sums[distance_feature(way)][0]].value = start;
        }
        Self { sums, sets, steps: 0 }
    }

    pub fn weights(&self) -> [Vec<i16>; STAGES] {
        std::array::from_fn(|stage| {
            let value = |&index: &usize| self.sets[stage][index].value + self.sets[STAGES][index].value;
            self.sums.iter().map(|sum| (sum.iter().map(value).sum::<f32>() * UNIT).round() as i16).collect()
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
        let (staged, damp, decay) = (env("STAGED", 0.5), env("DAMP", 1.0), env("DECAY", 0.0));
        for (index, (set, slopes)) in self.sets.iter_mut().zip(slopes).enumerate() {
            let rate = if index == STAGES { rate } else { rate * staged };
            for (parameter, slope) in set.iter_mut().zip(slopes) {
                parameter.momentum += 0.5 * (slope - parameter.momentum);
                parameter.square += 0.01 * (slope * slope - parameter.square);
                parameter.value -=
                    rate * parameter.pace * parameter.momentum / ((parameter.square / warmth).sqrt() + damp);
                if parameter.pace < 1.0 {
                    parameter.value *= 1.0 - rate * decay;
                }
            }
        }
    }
}
