//! Lists the needless routes by breadth-first search from each cell, and compiles them into an automaton.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::automaton::{Automaton, Rivals, most_turns};
use crate::platform::{Cores, MappedBytes};
use crate::puzzle::Shape;
use crate::search::{Limits, Stop};

/// Finds the needless routes up to a length, one starting cell at a time, so that it can stop and resume.
pub(crate) struct AutomatonBuilder {
    shape: Shape,
    depth: usize,
    rivals: Rivals,
    trees: Vec<std::sync::OnceLock<Routes>>,
}

/// For each length, the routes that are not needless, in order, each as the set of turns that may follow it.
type Routes = Vec<Vec<u8>>;

impl AutomatonBuilder {
    pub fn new(shape: &Shape, depth: usize, rivals: Rivals) -> Self {
        Self { shape: shape.clone(), depth, rivals, trees: vec![Default::default(); shape.cells()] }
    }

    pub fn run(&mut self, limits: &Limits, cores: &Cores) -> Result<Automaton, Stop> {
        let starts = std::sync::Mutex::new(self.trees.iter().enumerate());
        cores.share(|| {
            while let Ok(Some((start, tree))) = limits.check().map(|()| starts.lock().ok()?.next()) {
                tree.get_or_init(|| grow(&self.shape, start, self.depth, self.rivals));
            }
        });
        limits.check()?;
        let levels =
            |length: usize| self.trees.iter().flat_map(|tree| tree.get()).flat_map(move |tree| &tree[length]);
        let allowed: Vec<u8> = (0..self.depth).flat_map(levels).copied().collect();
        Ok(Automaton::new(&self.shape, compile(&self.shape, &allowed)?))
    }
}

/// The boards at one distance from a start, on which each tile is named for its first cell.
#[derive(Default)]
struct BoardsAtDepth {
    /// Each is followed by how often each tile has moved, where that matters.
    boards: Vec<u8>,
    blanks: Vec<u8>,
    /// Each board's hash and number.
    known: HashTable<(u32, u32)>,
}

fn grow(shape: &Shape, start: usize, depth: usize, rivals: Rivals) -> Routes {
    let cells = shape.cells();
    let size = if rivals.spare_each_tile { 2 * cells } else { cells };
    let spread = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
    let has_rival = |level: &BoardsAtDepth, board: &[u8], hash: u32| {
        let is_rival = |&(other, at): &(u32, u32)| {
            let (tiles, moved) = level.boards[at as usize * size..][..size].split_at(cells);
            other == hash
                && *tiles == board[..cells]
                && moved.iter().zip(&board[cells..]).all(|(a, b)| a <= b)
        };
        level.known.find(spread(hash), is_rival).is_some()
    };
    let add = |level: &mut BoardsAtDepth, board: &[u8], blank: usize, hash: u32| {
        level.known.insert_unique(spread(hash), (hash, level.blanks.len() as u32), |entry| spread(entry.0));
        level.boards.extend_from_slice(board);
        level.blanks.push(blank as u8);
    };
    let mut board: Vec<u8> = (0..cells as u8).chain(std::iter::repeat(0)).take(size).collect();
    let mut levels = vec![BoardsAtDepth::default()];
    add(&mut levels[0], &board, start, FxBuildHasher.hash_one(&board[..cells]) as u32);
    let level = |_| {
        let (mut next, current) = (BoardsAtDepth::default(), &levels[levels.len() - 1]);
        let turns = |(before, &blank): (&[u8], &u8)| {
            let mut turns = 0;
            for (turn, &from) in shape.neighbours(blank.into()).iter().enumerate() {
                board.copy_from_slice(before);
                board.swap(blank.into(), from);
                board.get_mut(cells + usize::from(before[from])).into_iter().for_each(|moved| *moved += 1);
                let hash = FxBuildHasher.hash_one(&board[..cells]) as u32;
                let as_long = (!rivals.are_shorter).then_some(&next);
                if !levels.iter().chain(as_long).any(|level| has_rival(level, &board, hash)) {
                    add(&mut next, &board, from, hash);
                    turns |= 1 << turn;
                }
            }
            turns
        };
        let allowed = current.boards.chunks(size).zip(&current.blanks).map(turns).collect();
        // Where only shortest routes are kept, a neighbour of the next level is in this one or later.
        if !rivals.spare_each_tile {
            levels.drain(..levels.len() - 1);
        }
        levels.push(next);
        allowed
    };
    (0..depth).map(level).collect()
}

/// Turns the routes of all the trees, shortest first, into a matcher in the manner of Aho and Corasick (1975).
fn compile(shape: &Shape, allowed: &[u8]) -> Result<MappedBytes, Stop> {
    let (cells, turns) = (shape.cells(), most_turns(shape));
    let turns_of = |route: usize| (0..turns).filter(move |turn| allowed[route] >> turn & 1 == 1);
    let after = |first: &mut u32, turns: &u8| Some(std::mem::replace(first, *first + turns.count_ones()));
    let first_child: Vec<u32> = allowed.iter().scan(cells as u32, after).collect();
    let child = |route: usize, turn: usize| {
        (first_child[route] + (allowed[route] & ((1 << turn) - 1)).count_ones()) as usize
    };

    // A route's tail is the route without its first move.
    let mut tails: Vec<u32> = (0..cells as u32).collect();
    tails.extend((0..cells).flat_map(|cell| shape.neighbours(cell)).map(|&next| next as u32));
    for route in cells..allowed.len() {
        let tail = tails[route] as usize;
        tails.extend(
            turns_of(route)
                .filter(|&turn| child(route, turn) < allowed.len())
                .map(|turn| child(tail, turn) as u32),
        );
    }
    // A route needs a state only if it starts a needless route that its tail does not show.
    let mut matters = vec![false; allowed.len()];
    for route in (0..allowed.len()).rev() {
        let leads_on = turns_of(route).any(|turn| matters.get(child(route, turn)) == Some(&true));
        matters[route] = route < cells || leads_on || allowed[tails[route] as usize] != allowed[route];
    }
    let (mut states, mut count) = (vec![0u32; allowed.len()], 0);
    for route in 0..allowed.len() {
        states[route] = if matters[route] { count } else { states[tails[route] as usize] };
        count += u32::from(matters[route]);
    }

    let mut next = MappedBytes::zeroed(count as usize * turns * size_of::<u32>())?;
    next.fill(u8::MAX);
    for (route, row) in
        (0..allowed.len()).filter(|&route| matters[route]).zip(next.as_chunks_mut().0.chunks_mut(turns))
    {
        for turn in turns_of(route) {
            let state =
                states.get(child(route, turn)).unwrap_or_else(|| &states[child(tails[route] as usize, turn)]);
            row[turn] = state.to_le_bytes();
        }
    }
    Ok(next)
}
