//! Fits the weights by which the beam search ranks boards.
//!
//!     cargo run --release --example fit_ranking -- src/anytime/beam [PASS]
//!
//! It solves seeded random boards with a narrow beam. At each depth one board of the beam turns out to lead to
//! the solution, and the weights are moved so that this board ranks ahead of its rivals. Better weights find
//! shorter solutions, which teach better weights. Each pass starts from the file that the one before wrote; all of
//! them run unless one is named by its number.

#[allow(dead_code)]
#[path = "../../src/platform/cores.rs"]
mod platform;
#[allow(dead_code)]
#[path = "../../src/anytime/beam"]
mod beam {
    pub mod features;
    pub mod layer;
    pub mod ranking;
    pub mod search;
    pub mod selection;
    pub mod weights;
}
mod lesson;
mod parameters;

use std::collections::HashMap;
use std::path::PathBuf;

use beam::features::{FEATURES, GridShape};
use beam::ranking::Ranking;
use beam::search::{LayeredBeam, STAGES};
use beam::weights::WeightTables;
use lesson::Course;
use parameters::{Parameters, Weights};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// The rows and columns of the boards that are solved in turn, a round's worth at a time.
type Sizes = &'static [&'static [(usize, usize)]];

const SMALL: Sizes = &[
    &[(7, 7), (5, 5), (6, 6), (10, 10)],
    &[(7, 7), (4, 4), (6, 6), (8, 8)],
    &[(7, 7), (5, 5), (3, 9), (5, 12)],
];
const LARGE: Sizes = &[&[(12, 12)], &[(14, 14)], &[(11, 11)], &[(16, 16)], &[(13, 13)], &[(8, 16)]];

struct Pass {
    reads: Option<&'static str>,
    writes: &'static str,
    sizes: Sizes,
    slides: bool,
    width: usize,
    rounds: usize,
    /// The first step size; it falls to nothing by the last round.
    rate: f32,
}

const fn refine(width: usize, rounds: usize, rate: f32) -> Pass {
    Pass { reads: Some("small.bin"), writes: "small.bin", sizes: SMALL, slides: false, width, rounds, rate }
}

const fn refine_slides(width: usize, rounds: usize, rate: f32) -> Pass {
    Pass { reads: Some("slides.bin"), writes: "slides.bin", slides: true, ..refine(width, rounds, rate) }
}

const PASSES: [Pass; 6] = [
    Pass { reads: None, ..refine(32, 1200, 0.03) },
    refine(64, 1100, 0.015),
    refine(128, 700, 0.01),
    Pass { writes: "large.bin", sizes: LARGE, ..refine(64, 1100, 0.02) },
    Pass { reads: Some("small.bin"), ..refine_slides(32, 1200, 0.03) },
    refine_slides(128, 1100, 0.015),
];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = PathBuf::from(std::env::args().nth(1).ok_or("name the folder for the weights")?);
    let only = std::env::args().nth(2).map(|number| number.parse::<u64>()).transpose()?;
    for (pass, number) in PASSES.iter().zip(1..).filter(|&(_, number)| only.is_none_or(|only| only == number))
    {
        let base = match pass.reads {
            Some(name) => decode(&std::fs::read(folder.join(name))?),
            None => parameters::first_weights(),
        };
        let weights = fit(pass, base, &mut Pcg64Mcg::seed_from_u64(number));
        let bytes: Vec<_> = weights.iter().flatten().flat_map(|weight| weight.to_le_bytes()).collect();
        std::fs::write(folder.join(pass.writes), bytes)?;
        let trials =
            if pass.sizes == LARGE { [(12, 4), (14, 2), (16, 2)] } else { [(5, 40), (7, 40), (10, 10)] };
        let trials = trials.map(|(side, boards)| trial(&weights, side, pass.slides, boards));
        println!("pass {number}: {}", trials.join("; "));
    }
    Ok(())
}

fn decode(bytes: &[u8]) -> Weights {
    let mut weights = bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair));
    std::array::from_fn(|_| weights.by_ref().take(FEATURES).collect())
}

fn fit(pass: &Pass, base: Weights, random: &mut Pcg64Mcg) -> Weights {
    let (mut parameters, mut courses) = (Parameters::new(base), HashMap::new());
    for (round, &sizes) in pass.sizes.iter().cycle().take(pass.rounds).enumerate() {
        let weights = parameters.weights();
        let models = weights.clone().map(WeightTables::new);
        let mut gradient: [_; STAGES] = std::array::from_fn(|_| vec![0.0; FEATURES]);
        for &(rows, columns) in sizes {
            // Most goals have the blank in a corner.
            let home = if random.random_ratio(3, 4) { 0 } else { random.random_range(0..rows * columns) };
            let shape = GridShape { rows, columns, home, slides: pass.slides };
            let rankings = std::array::from_fn(|stage| Ranking::new(&models[stage], shape));
            let course = courses.entry((rows, columns, home)).or_insert_with(|| Course::new(shape));
            for _ in 0..if shape.cells() < 50 { 2 } else { 1 } {
                course.learn(&rankings, &weights, pass.width, random, &mut gradient);
            }
        }
        parameters.descend(&gradient, pass.rate * (1.0 - round as f32 / pass.rounds as f32));
    }
    parameters.weights()
}

/// The mean length that a beam of width 1000 finds on boards that no pass learns from.
fn trial(weights: &Weights, side: usize, slides: bool, boards: usize) -> String {
    let (models, shape) = (
        weights.clone().map(WeightTables::new),
        GridShape { rows: side, columns: side, home: side * side - 1, slides },
    );
    let rankings = std::array::from_fn(|stage| Ranking::new(&models[stage], shape));
    let (mut random, mut moves, mut solved) = (Pcg64Mcg::seed_from_u64(99), 0, 0);
    for _ in 0..boards {
        let mut beam = LayeredBeam::new(&rankings, &lesson::random_board(shape, &mut random), usize::MAX);
        while !beam.is_over() {
            beam.advance(1000, 1);
        }
        if beam.is_solved() {
            (moves, solved) = (moves + beam.depth, solved + 1);
        }
    }
    format!("{side}x{side} {:.1} moves, {solved} of {boards} solved", moves as f32 / solved as f32)
}
