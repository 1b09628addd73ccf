//! A beam search that takes its moves from the rules, for every puzzle that the fitted beam does not play:
//! other shapes, repeated tiles, several blanks, tile costs, partial goals and hop rows.

use std::hash::BuildHasher;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::SearchContext;
use super::evaluation::{Evaluation, UNIT};
use super::partial::start_with_free_tiles_alike;
use crate::platform::Instant;
use crate::puzzle::{Direction, Metric, Move, Puzzle, Step};
use crate::search::{Cost, Stop};

/// A node costs time in proportion to the cells, so on larger boards no useful width would finish.
const MOST_CELLS: usize = 400;
/// The entries of each pattern database, for a first solution and for better ones.
const QUICK_TABLE: usize = 160_000;
const LARGEST_TABLE: usize = 1 << 20;
const QUICK_WIDTH_WITH_TABLES: usize = 140;

pub(super) fn suits(puzzle: &Puzzle) -> bool {
    puzzle.shape().cells() <= MOST_CELLS
}

#[derive(Clone, Copy)]
struct BeamSuccessor {
    rank: u64,
    hash: u64,
    cost: Cost,
    link: ParentLink,
}

/// How a node was reached from the layer before.
#[derive(Clone, Copy)]
struct ParentLink {
    parent: u32,
    blank: u16,
    lands: u16,
}

impl ParentLink {
    fn to_move(self) -> Move {
        Move { blank: self.blank.into(), lands: self.lands.into(), cost: 0 }
    }
}

pub(super) fn first_solution(context: &SearchContext) -> Result<(), Stop> {
    let cells = context.puzzle.shape().cells();
    if !suits(context.puzzle) {
        return Ok(());
    }
    match Evaluation::tables(context, QUICK_TABLE) {
        Some(tables) => search(context, QUICK_WIDTH_WITH_TABLES, &tables),
        None => {
            let width = (100_000 / (cells * cells)).clamp(2, 256);
            search(context, width, &Evaluation::without_tables(context.puzzle, 1.4))
        }
    }
}

/// Runs ever wider beams, a different one on each thread.
pub(super) fn improve(context: &SearchContext) -> Result<(), Stop> {
    let (turn, tables) = (AtomicUsize::new(0), Evaluation::tables(context, LARGEST_TABLE));
    context.on_all_threads(|context| {
        let mut seconds_a_width = 0.0;
        while suits(context.puzzle) {
            let turn = turn.fetch_add(1, Relaxed);
            let in_time = (0.8 * context.time_left().as_secs_f64() / seconds_a_width) as usize;
            let (width, started) = (in_time.min(64 << turn.min(20)).max(1), Instant::now());
            let distances = Evaluation::without_tables(context.puzzle, [1.4, 1.2, 1.7][turn % 3]);
            match search(context, width, tables.as_ref().unwrap_or(&distances)) {
                Err(Stop::Memory) => break,
                Ok(()) if turn > 20 => break,
                other => other?,
            }
            seconds_a_width = started.elapsed().as_secs_f64() / width as f64;
        }
        Ok(())
    })
}

fn search(context: &SearchContext, width: usize, evaluation: &Evaluation) -> Result<(), Stop> {
    let puzzle = context.puzzle;
    let (cells, mut scratch) = (puzzle.shape().cells(), start_with_free_tiles_alike(puzzle));
    let (mut boards, mut costs, mut history) = (scratch.clone(), vec![0], Vec::<Vec<ParentLink>>::new());
    let (mut seen, mut older) = (FxHashSet::default(), FxHashSet::default());
    let (mut least_estimate, mut patience, mut links) = (u64::MAX, 0, 0);
    let mut children = Vec::new();
    while !costs.is_empty() && patience < 100 + 4 * cells {
        let held = links * size_of::<ParentLink>() + costs.len() * (8 * cells + 400);
        let mut to_beat = context.bounds.best_cost().unwrap_or(Cost::MAX);
        let (mut arrival, mut generated) = (None, 0);
        patience += 1;
        for (parent, (tiles, cost)) in boards.chunks(cells).zip(&costs).enumerate() {
            if parent % 256 == 0 {
                // With many blanks or long hops, the successors outweigh the boards.
                context
                    .limits
                    .afford((held + 2 * children.capacity() * size_of::<BeamSuccessor>()) as u64)?;
                context.spend((costs.len() - parent).min(256))?;
            }
            let last = history.last().map(|links| links[parent].to_move());
            puzzle.for_each_move(tiles, &Direction::ALL, |next| {
                if next.cost.saturating_add(*cost) >= to_beat
                    || last.is_some_and(|last| is_wasted(puzzle, last, next))
                {
                    return;
                }
                scratch.copy_from_slice(tiles);
                puzzle.apply(&mut scratch, next);
                let hash = FxBuildHasher.hash_one(&scratch);
                if seen.contains(&hash) || older.contains(&hash) {
                    return;
                }
                let (left, cost) = (evaluation.of(&scratch), cost + next.cost);
                let link =
                    ParentLink { parent: parent as u32, blank: next.blank as u16, lands: next.lands as u16 };
                generated += 1;
                if left < least_estimate {
                    (least_estimate, patience) = (left, 0);
                }
                if (left == 0 || puzzle.partial_goal().is_some()) && puzzle.is_solved(&scratch) {
                    (arrival, to_beat) = (Some(link), cost);
                } else {
                    children.push(BeamSuccessor { rank: left + u64::from(cost) * UNIT, hash, cost, link });
                }
            });
        }
        context.counters.record(generated, history.len() as u32 + 1);
        if let Some(link) = arrival {
            context.offer(steps_to(puzzle, &history, link), &format!("beam(width={width})"));
        }
        // Boards are forgotten in two generations, which bounds the memory and still breaks short cycles.
        if seen.len() > 4 * width + 4096 {
            older = std::mem::take(&mut seen);
        }
        children.sort_unstable_by_key(|child| (child.rank, child.hash));
        let kept: Vec<_> = children.drain(..).filter(|child| seen.insert(child.hash)).take(width).collect();
        let mut next_boards = Vec::with_capacity(kept.len() * cells);
        for (index, child) in kept.iter().enumerate() {
            next_boards.extend_from_slice(&boards[child.link.parent as usize * cells..][..cells]);
            puzzle.apply(&mut next_boards[index * cells..], child.link.to_move());
        }
        (boards, costs) = (next_boards, kept.iter().map(|child| child.cost).collect());
        history.push(kept.iter().map(|child| child.link).collect());
        links += kept.len();
    }
    Ok(())
}

/// Whether `next` undoes `last`, or is a second slide along the same line.
fn is_wasted(puzzle: &Puzzle, last: Move, next: Move) -> bool {
    let is_level =
        |slide: Move| puzzle.shape().position(slide.blank).0 == puzzle.shape().position(slide.lands).0;
    match puzzle.rules().metric {
        Metric::Slide => is_level(last) == is_level(next),
        _ => (next.blank, next.lands) == (last.lands, last.blank),
    }
}

fn steps_to(puzzle: &Puzzle, history: &[Vec<ParentLink>], mut link: ParentLink) -> Vec<Step> {
    let mut moves = vec![link.to_move()];
    for layer in history.iter().rev() {
        link = layer[link.parent as usize];
        moves.push(link.to_move());
    }
    puzzle.path(moves.into_iter().rev())
}
