//! Solving stretches of a path again, each as a puzzle of its own.

use super::stretches::no_dearer;
use crate::bounds::Watch;
use crate::heuristic::lower_bound;
use crate::options::{Effort, Options};
use crate::puzzle::{Goal, Puzzle, Step};
use crate::search::Limits;
use crate::solver::Solver;

const NARROWEST: usize = 12;

/// Goes over `steps` with ever wider windows, until one takes in all of them or a limit comes.
pub(super) fn shorten(
    puzzle: &Puzzle,
    mut steps: Vec<Step>,
    options: &Options,
    limits: &Limits,
) -> Vec<Step> {
    // Tables for these passing goals are not worth keeping.
    let (solver, watch) = (Solver::with_cache(None), Watch::default().cancel(limits.cancel.clone()));
    let options = Options {
        effort: Effort::Fast,
        max_memory: options.max_memory.map(|most| most / 4),
        threads: Some(1),
        max_nodes: options.max_nodes,
        ..Options::default()
    };
    let mut width = NARROWEST;
    while width < steps.len() && limits.check().is_ok() {
        let (mut shorter, mut tiles) = (Vec::new(), puzzle.start().tiles().to_vec());
        for window in steps.chunks(width) {
            let cheaper = limits.check().ok().and_then(|()| {
                let from = puzzle.starting_from(&tiles[..]);
                let replay = from.replay(window);
                tiles = replay.tiles;
                let end = Goal::Board(puzzle.start().rearranged(&tiles[..]));
                let part = Puzzle::with(from.start().clone(), Some(&end), puzzle.rules()).ok()?;
                let part = part
                    .with_tile_costs(puzzle.tile_costs().clone())
                    .ok()
                    .filter(|part| lower_bound(part) < replay.cost)?;
                let found = solver.solve_watched(
                    &part,
                    &Options { time_limit: limits.time_left(), ..options.clone() },
                    &watch,
                );
                found.steps.filter(|found| {
                    from.replay(found).tiles == tiles && part.cost_of(found) < Some(replay.cost)
                })
            });
            shorter.extend(cheaper.as_deref().unwrap_or(window));
        }
        steps = no_dearer(puzzle, shorter, steps);
        // Widths that do not divide one another cut the path in new places.
        width = width * 3 / 2 + 1;
    }
    steps
}
