//! Fits the weights by which the beam search ranks boards.
//!
//!     cargo run --release --example fit_ranking -- src/anytime/beam/weights.bin
//!
//! It solves seeded random boards with a narrow beam. At each depth one board of the beam turns out to lead to
//! the solution, and the weights are moved so that this board ranks ahead of its rivals. Better weights find
//! shorter solutions, which teach better weights.

#[allow(dead_code)]
#[path = "../../src/anytime/beam"]
mod beam {
    pub mod features;
    pub mod layer;
    pub mod ranking;
    pub mod search;
}
mod lesson;
mod parameters;

use beam::features::{FEATURES, Frame};
use beam::ranking::{Model, Ranking};
use beam::search::STAGES;
use lesson::Course;
use parameters::Parameters;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

pub fn env(name: &str, default: f32) -> f32 {
    std::env::var(name).map_or(default, |v| v.parse().unwrap())
}

fn main() -> std::io::Result<()> {
    let Some(path) = std::env::args().nth(1) else {
        return Err(std::io::Error::other("name the file to write the weights to"));
    };
    let mut random = Pcg64Mcg::seed_from_u64(1);
    let mut parameters = Parameters::new();
    let rounds = env("ROUNDS", 300.) as usize;
    let t = std::time::Instant::now();
    let mut ratio = 0.;
    for round in 0..rounds {
        let progress = round as f32 / rounds as f32;
        let frame = Frame { rows: 7, columns: 7, home: 48 };
        let weights = parameters.weights();
        let models = weights.clone().map(Model::new);
        let rankings = std::array::from_fn(|stage| Ranking::new(&models[stage], frame));
        let course = Course::new(frame);
        let mut gradient: [_; STAGES] = std::array::from_fn(|_| vec![0.0; FEATURES]);
        for _ in 0..8 {
            ratio += course.learn(&rankings, &weights, env("W", 64.) as usize, &mut random, &mut gradient);
        }
        parameters.descend(&gradient, env("LR", 0.01) * (1.0 - progress));
        if round % 50 == 49 {
            eprint!("{:.3} ", ratio / 400.);
            ratio = 0.;
        }
    }
    eprint!("{:?} ", t.elapsed());
    let models = parameters.weights().map(Model::new);
    let frame = Frame { rows: 7, columns: 7, home: 48 };
    let rankings = std::array::from_fn(|stage| Ranking::new(&models[stage], frame));
    let mut random = Pcg64Mcg::seed_from_u64(99);
    let t = std::time::Instant::now();
    let mut sum = 0;
    for _ in 0..40 {
        let mut beam = beam::search::Beam::new(&rankings, &lesson::random_board(frame, &mut random), 9999);
        while !beam.is_over() {
            beam.advance(1000, 1)
        }
        if !beam.is_solved() {
            eprint!("!")
        }
        sum += beam.depth;
    }
    eprintln!("w1000: {} {:?}", sum as f32 / 40., t.elapsed());
    std::fs::write(
        path,
        parameters.weights().concat().iter().flat_map(|w| w.to_le_bytes()).collect::<Vec<_>>(),
    )
}
