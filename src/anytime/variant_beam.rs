//! A beam search that takes its moves from the rules, for every puzzle that the tuned beam does not play:
//! other shapes, repeated tiles, several blanks, the slide metric and hop rows.

use std::hash::BuildHasher;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::Work;
use crate::platform::Instant;
use crate::puzzle::hop::white_ranks;
use crate::puzzle::{BLANK, Direction, HopCost, Metric, Move, Puzzle, Step, Tile, WHITE};
use crate::search::{Cost, Stop};

/// A node costs time in proportion to the cells, so on larger boards no useful width would finish.
const MOST_CELLS: usize = 400;
/// What a move of cost 1 counts for in a rank.
const UNIT: f32 = 64.0;

pub(super) fn suits(puzzle: &Puzzle) -> bool {
    puzzle.shape().cells() <= MOST_CELLS
}

/// A guess at the cost that is left, which may well be too high.
enum Guess {
    /// For each tile and cell, a power of the distance to its nearest goal, so that stragglers weigh most.
    Distances(Vec<Vec<u32>>),
    /// The pairs that are out of order, each at the least that a hop can pay for it.
    Hop { goal_whites: Vec<usize>, weight: u32, end: Option<usize> },
}

impl Guess {
    fn new(puzzle: &Puzzle, power: f32) -> Self {
        let (shape, rules) = (puzzle.shape(), puzzle.rules());
        let Some(goal) = puzzle.goal().filter(|_| puzzle.allows().distances) else {
            let sorted = || (0..puzzle.start().count(WHITE)).collect();
            let goal_whites = puzzle.goal().map_or_else(sorted, |goal| white_ranks(goal.tiles()).collect());
            let hopped = if rules.hop_cost == HopCost::Unit { rules.max_hop.clamp(1, 8) } else { 1 };
            let weight = (UNIT * power / hopped as f32) as u32;
            return Self::Hop { goal_whites, weight, end: puzzle.goal().map(|goal| goal.blank()) };
        };
        let mut table = vec![Vec::new(); goal.tiles().iter().max().map_or(0, |&tile| usize::from(tile) + 1)];
        for &tile in goal.tiles() {
            let homes = (0..shape.cells()).filter(|&cell| goal.tiles()[cell] == tile);
            let weight =
                |distance: u32| if tile == BLANK { 0.0 } else { (distance.min(999) as f32).powf(power) };
            table[usize::from(tile)] =
                shape.distances_from(homes).into_iter().map(|d| (weight(d) * UNIT) as u32).collect();
        }
        Self::Distances(table)
    }

    fn of(&self, tiles: &[Tile]) -> u32 {
        match self {
            Self::Distances(table) => {
                tiles.iter().enumerate().map(|(cell, &t)| table[usize::from(t)][cell]).sum()
            }
            Self::Hop { goal_whites, weight, end } => {
                let inversions: usize =
                    white_ranks(tiles).zip(goal_whites).map(|(at, &goal)| at.abs_diff(goal)).sum();
                let way_back =
                    end.zip(tiles.iter().position(|&tile| tile == BLANK)).map_or(0, |(a, b)| a.abs_diff(b));
                inversions as u32 * weight + way_back as u32
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Child {
    rank: u32,
    hash: u64,
    cost: Cost,
    link: Link,
}

/// How a node was reached from the layer before.
#[derive(Clone, Copy)]
struct Link {
    parent: u32,
    blank: u16,
    lands: u16,
}

impl Link {
    fn to_move(self) -> Move {
        Move { blank: self.blank.into(), lands: self.lands.into(), cost: 0 }
    }
}

pub(super) fn first_solution(work: &Work) -> Result<(), Stop> {
    let cells = work.puzzle.shape().cells();
    match suits(work.puzzle) {
        true => search(work, (100_000 / (cells * cells)).clamp(2, 256), 1.4),
        false => Ok(()),
    }
}

/// Runs ever wider beams, a different one on each thread.
pub(super) fn improve(work: &Work) -> Result<(), Stop> {
    let turn = AtomicUsize::new(0);
    work.on_all_threads(|work| {
        let mut seconds_a_width = 0.0;
        while suits(work.puzzle) {
            let turn = turn.fetch_add(1, Relaxed);
            let in_time = (0.8 * work.time_left().as_secs_f64() / seconds_a_width) as usize;
            let (width, started) = (in_time.min(64 << turn.min(20)).max(1), Instant::now());
            match search(work, width, [1.4, 1.2, 1.7][turn % 3]) {
                Err(Stop::Memory) => break,
                Ok(()) if turn > 20 => break,
                other => other?,
            }
            seconds_a_width = started.elapsed().as_secs_f64() / width as f64;
        }
        Ok(())
    })
}

fn search(work: &Work, width: usize, power: f32) -> Result<(), Stop> {
    let (puzzle, guess) = (work.puzzle, Guess::new(work.puzzle, power));
    let (cells, mut scratch) = (puzzle.shape().cells(), puzzle.start().tiles().to_vec());
    let (mut boards, mut costs, mut history) = (scratch.clone(), vec![0], Vec::<Vec<Link>>::new());
    let (mut seen, mut older) = (FxHashSet::default(), FxHashSet::default());
    let (mut least_guess, mut patience, mut links) = (u32::MAX, 0, 0);
    let mut children = Vec::new();
    while !costs.is_empty() && patience < 100 + 4 * cells {
        if links * size_of::<Link>() + costs.len() * (8 * cells + 400) > work.memory() {
            return Err(Stop::Memory);
        }
        let mut to_beat = work.bounds.best_cost().unwrap_or(Cost::MAX);
        let (mut arrival, mut generated) = (None, 0);
        patience += 1;
        for (parent, (tiles, cost)) in boards.chunks(cells).zip(&costs).enumerate() {
            if parent % 256 == 0 {
                work.spend((costs.len() - parent).min(256))?;
            }
            let last = history.last().map(|links| links[parent].to_move());
            puzzle.for_each_move(tiles, &Direction::ALL, |next| {
                if cost + next.cost >= to_beat || last.is_some_and(|last| is_wasted(puzzle, last, next)) {
                    return;
                }
                scratch.copy_from_slice(tiles);
                puzzle.apply(&mut scratch, next);
                let (left, cost) = (guess.of(&scratch), cost + next.cost);
                let link = Link { parent: parent as u32, blank: next.blank as u16, lands: next.lands as u16 };
                generated += 1;
                if left < least_guess {
                    (least_guess, patience) = (left, 0);
                }
                if left == 0 && puzzle.is_solved(&scratch) {
                    (arrival, to_beat) = (Some(link), cost);
                } else {
                    let (rank, hash) = (left + cost * UNIT as u32, FxBuildHasher.hash_one(&scratch));
                    children.push(Child { rank, hash, cost, link });
                }
            });
        }
        work.counters.record(generated, history.len() as u32 + 1);
        if let Some(link) = arrival {
            work.offer(steps_to(puzzle, &history, link), &format!("beam(width={width})"));
        }
        // Boards are forgotten in two generations, which bounds the memory and still breaks short cycles.
        if seen.len() > 4 * width + 4096 {
            older = std::mem::take(&mut seen);
        }
        children.retain(|child| !seen.contains(&child.hash) && !older.contains(&child.hash));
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

fn steps_to(puzzle: &Puzzle, history: &[Vec<Link>], mut link: Link) -> Vec<Step> {
    let mut moves = vec![link.to_move()];
    for layer in history.iter().rev() {
        link = layer[link.parent as usize];
        moves.push(link.to_move());
    }
    puzzle.path(moves.into_iter().rev())
}
