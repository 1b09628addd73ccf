//! Where two paths from one start part, and where they meet again.

use rustc_hash::FxHashMap;
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use crate::puzzle::{Puzzle, Step, Tile};
use crate::search::Cost;

/// A stretch of the given solution, and what stands in its place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Replacement {
    /// Its first step in the given solution, counted from 1.
    pub first: usize,
    /// Its last step there.
    pub last: usize,
    /// The steps that replace it; none for a stretch that only came back to where it began.
    pub steps: Vec<Step>,
    /// How much cheaper they are.
    pub saved: Cost,
}

/// For the start and after each step, a hash of the board and the cost so far. Whatever is built on equal hashes
/// is replayed, so a collision can only lose a saving.
fn trail(puzzle: &Puzzle, steps: &[Step]) -> Vec<(u64, Cost)> {
    let key =
        |tiles: &[Tile], cell: usize| xxh3_64(&((cell as u64) << 16 | u64::from(tiles[cell])).to_le_bytes());
    let whole = |tiles: &[Tile]| (0..tiles.len()).fold(0, |hash, cell| hash ^ key(tiles, cell));
    let (mut tiles, mut previous, moves_pieces) =
        (puzzle.start().tiles().to_vec(), None, puzzle.allows().rigid_pieces);
    let mut trail = vec![(whole(&tiles), 0)];
    for &step in steps {
        let (hash, cost) = trail[trail.len() - 1];
        let changed = |tiles: &[Tile]| key(tiles, step.from()) ^ key(tiles, step.to());
        let (before, paid) =
            (changed(&tiles), puzzle.step_cost(&tiles, previous.replace(step), step).unwrap_or(0));
        puzzle.take_step(&mut tiles, step);
        trail.push((if moves_pieces { whole(&tiles) } else { hash ^ before ^ changed(&tiles) }, cost + paid));
    }
    trail
}

/// `new` if it is a solution that is no dearer than `old`.
pub(super) fn no_dearer(puzzle: &Puzzle, new: Vec<Step>, old: Vec<Step>) -> Vec<Step> {
    if puzzle.cost_of(&new).is_some_and(|cost| Some(cost) <= puzzle.cost_of(&old)) { new } else { old }
}

/// `steps` without the stretches that come back to a board.
pub(super) fn without_loops(puzzle: &Puzzle, steps: &[Step]) -> Vec<Step> {
    let given_path = GivenPath::new(puzzle, steps);
    let onward = |at: usize| given_path.last_visit[&given_path.trail[at].0];
    let visits = std::iter::successors(Some(onward(0)), |&at| (at < steps.len()).then(|| onward(at + 1)));
    no_dearer(puzzle, visits.filter_map(|at| steps.get(at).copied()).collect(), steps.to_vec())
}

/// The boards along the given solution.
pub(super) struct GivenPath<'a> {
    puzzle: &'a Puzzle,
    steps: &'a [Step],
    trail: Vec<(u64, Cost)>,
    last_visit: FxHashMap<u64, usize>,
}

impl<'a> GivenPath<'a> {
    pub fn new(puzzle: &'a Puzzle, steps: &'a [Step]) -> Self {
        let trail = trail(puzzle, steps);
        Self { puzzle, steps, last_visit: trail.iter().map(|&(hash, _)| hash).zip(0..).collect(), trail }
    }

    /// The places where `other` is on the given path, each as steps of the given and of the other, in order.
    /// Its end counts as the given end, which may be another goal.
    fn meetings(&self, other: &[(u64, Cost)]) -> Vec<(usize, usize)> {
        let mut meetings = vec![(0, 0)];
        for (theirs, (hash, _)) in other.iter().enumerate() {
            let reached = meetings[meetings.len() - 1].0;
            let next =
                Some(reached + 1).filter(|&next| self.trail.get(next).is_some_and(|board| board.0 == *hash));
            // A loop begins at the first visit and ends at the last.
            for ours in next.into_iter().chain(self.last_visit.get(hash).copied()) {
                meetings.extend((ours > meetings[meetings.len() - 1].0).then_some((ours, theirs)));
            }
        }
        meetings.push((self.steps.len(), other.len() - 1));
        meetings.dedup();
        meetings
    }

    /// `other` with the given steps wherever it gains nothing on them, and the stretches where it does.
    pub fn compare(&self, other: Vec<Step>) -> (Vec<Step>, Vec<Replacement>) {
        let gain = |other: &[(u64, Cost)], (ours, theirs): (usize, usize)| {
            i64::from(self.trail[ours].1) - i64::from(other[theirs].1)
        };
        let other_trail = trail(self.puzzle, &other);
        let spliced = self
            .meetings(&other_trail)
            .windows(2)
            .flat_map(|ends| match gain(&other_trail, ends[1]) > gain(&other_trail, ends[0]) {
                true => &other[ends[0].1..ends[1].1],
                false => &self.steps[ends[0].0..ends[1].0],
            })
            .copied()
            .collect();
        let other = no_dearer(self.puzzle, self.steps.to_vec(), no_dearer(self.puzzle, spliced, other));

        // Where moves join, as slides do, a stretch may pay off only together with the next.
        let other_trail = trail(self.puzzle, &other);
        let (mut replaced, mut from) = (Vec::new(), (0, 0));
        let total = gain(&other_trail, (self.steps.len(), other.len()));
        for to in self.meetings(&other_trail).into_iter().filter(|&to| gain(&other_trail, to) <= total) {
            let (saved, steps) = (gain(&other_trail, to) - gain(&other_trail, from), &other[from.1..to.1]);
            if saved > 0 {
                replaced.push(Replacement {
                    first: from.0 + 1,
                    last: to.0,
                    steps: steps.to_vec(),
                    saved: saved as Cost,
                });
            }
            if saved > 0 || saved == 0 && *steps == self.steps[from.0..to.0] {
                from = to;
            }
        }
        // What differs after the last saving belongs to it.
        if let Some(last) = replaced.last_mut().filter(|_| from != (self.steps.len(), other.len())) {
            let kept = from.0 - last.last;
            last.steps.extend(&other[from.1 - kept..]);
            last.last = self.steps.len();
        }
        (other, replaced)
    }
}
