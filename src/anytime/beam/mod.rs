//! The beam search for rectangles of up to 256 cells, ranked by fitted weights.
//!
//! `examples/fit_ranking` makes the three files of weights. It compiles the six modules below, so they use nothing else.

mod features;
mod layer;
mod ranking;
mod search;
mod selection;
mod weights;

use std::sync::{LazyLock, OnceLock};

pub(super) use features::GridShape;
pub(super) use layer::{DuplicateFilter, key};
use ranking::Ranking;
use search::{LayeredBeam, STAGES};
use weights::WeightTables;

use super::SearchContext;
use super::assignment::BlankPath;
use crate::platform::Instant;
use crate::search::Stop;

static SMALL: LazyLock<[WeightTables; STAGES]> = LazyLock::new(|| models(include_bytes!("small.bin")));
static LARGE: LazyLock<[WeightTables; STAGES]> = LazyLock::new(|| models(include_bytes!("large.bin")));
static SLIDES: LazyLock<[WeightTables; STAGES]> = LazyLock::new(|| models(include_bytes!("slides.bin")));

fn models(bytes: &[u8; 2 * STAGES * features::FEATURES]) -> [WeightTables; STAGES] {
    let mut weights = bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair));
    std::array::from_fn(|_| WeightTables::new(weights.by_ref().take(features::FEATURES).collect()))
}

/// A wider layer would keep Ctrl-C waiting.
const WIDEST: usize = 1 << 21;

#[derive(Clone, Copy)]
pub(super) enum BeamWidth {
    Fixed(usize),
    /// As wide as lets a path of the length to beat be finished when the time is up.
    Paced,
}

/// Where a beam got to.
pub(super) struct BeamResult {
    /// The way to the board that came nearest to the goal.
    pub route: BlankPath,
    pub is_solved: bool,
    /// Whether it gave up because it had stopped coming nearer.
    pub is_lost: bool,
    /// The widest layer that was allowed.
    pub width: usize,
    /// Whether more time would not have made it wider.
    pub is_widest: bool,
    pub stop: Result<(), Stop>,
}

/// Searches boards of one shape.
pub(super) struct FittedBeam([Ranking<'static>; STAGES]);

impl FittedBeam {
    pub fn new(shape: GridShape) -> Self {
        let models = match shape {
            _ if shape.is_large() => &*LARGE,
            _ if shape.slides => &*SLIDES,
            _ => &*SMALL,
        };
        Self(models.each_ref().map(|model| Ranking::new(model, shape)))
    }

    /// Looks for a route of fewer than `to_beat` moves.
    pub fn search(
        &self,
        context: &SearchContext,
        goals: &[u8],
        to_beat: usize,
        width: BeamWidth,
    ) -> BeamResult {
        let mut beam = LayeredBeam::new(&self.0, goals, to_beat);
        let widest =
            (context.memory() / LayeredBeam::bytes_a_node(self.0[0].shape, to_beat)).clamp(1, WIDEST);
        let (mut throughput, mut used, mut stop) = (Throughput::default(), 0, Ok(()));
        while !beam.is_over() {
            let layers_left = to_beat.saturating_sub(beam.depth).max(1);
            let wanted = match width {
                BeamWidth::Fixed(width) => width,
                BeamWidth::Paced => throughput.width(context, layers_left, self.0[0].shape.slides),
            };
            let affordable =
                usize::try_from(context.counters.left()).unwrap_or(usize::MAX) / (layers_left + 4);
            if affordable == 0 {
                stop = Err(Stop::Nodes);
                break;
            }
            let width = wanted.min(widest).min(affordable).max(1);
            // Ties and sampling make a layer's size inexact, so its nodes are claimed when they are known.
            let started = Instant::now();
            beam.advance(width, context.threads);
            throughput.record(beam.nodes(), started);
            stop = context.spend(beam.nodes());
            if stop.is_err() {
                break;
            }
            context.counters.record(beam.children() as u64, beam.depth as u32);
            used = used.max(width);
        }
        let is_widest = used >= widest || used > 4 * throughput.most_nodes;
        BeamResult {
            route: beam.route(),
            is_solved: beam.is_solved(),
            is_lost: beam.is_lost(),
            width: used,
            is_widest,
            stop,
        }
    }
}

/// A beam for each cell of one rectangle in which the blank may belong, made when it is first needed.
pub(super) struct FittedBeams {
    pub shape: GridShape,
    by_home: Vec<OnceLock<FittedBeam>>,
}

impl FittedBeams {
    pub fn new(shape: GridShape) -> Self {
        Self { shape, by_home: (0..shape.cells()).map(|_| OnceLock::new()).collect() }
    }

    pub fn for_home(&self, home: usize) -> &FittedBeam {
        self.by_home[home].get_or_init(|| FittedBeam::new(GridShape { home, ..self.shape }))
    }
}

/// The recent speed of a beam.
#[derive(Default)]
struct Throughput {
    nodes: f64,
    seconds: f64,
    most_nodes: usize,
}

impl Throughput {
    fn record(&mut self, nodes: usize, started: Instant) {
        self.nodes = 0.8 * self.nodes + nodes as f64;
        self.seconds = 0.8 * self.seconds + started.elapsed().as_secs_f64();
        self.most_nodes = self.most_nodes.max(nodes);
    }

    fn width(&self, context: &SearchContext, layers_left: usize, slides: bool) -> usize {
        // Near the goal the ranking seldom errs by much, so the beam tapers, which saves this many layers' time.
        let saved = if slides { 10 } else { 30 };
        let layers = layers_left.saturating_sub(saved).max(layers_left / 3).max(8);
        let seconds_a_layer = 0.98 * context.time_left().as_secs_f64() / layers as f64;
        ((seconds_a_layer * self.nodes / self.seconds.max(1e-9)) as usize).max(16)
    }
}
