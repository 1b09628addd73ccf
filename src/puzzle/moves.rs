//! Legal moves, and replaying a path against the rules.

use super::{BLANK, Direction, Metric, Puzzle, Tile};
use crate::search::Cost;

/// One tile going from one cell into a blank cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    from: u16,
    to: u16,
}

impl Step {
    /// A cell past any board's size is kept as one that no board has, so the step is simply illegal.
    pub fn new(from: usize, to: usize) -> Self {
        let narrow = |cell| u16::try_from(cell).unwrap_or(u16::MAX);
        Self { from: narrow(from), to: narrow(to) }
    }

    /// The cell that the tile leaves.
    pub fn from(self) -> usize {
        self.from.into()
    }

    /// The cell that the tile enters.
    pub fn to(self) -> usize {
        self.to.into()
    }

    /// The step that undoes this one.
    #[must_use]
    pub fn reversed(self) -> Self {
        Self { from: self.to, to: self.from }
    }
}

/// One move under the rules: the blank goes from `blank` to `lands`. A slide is one move of several steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Move {
    pub blank: usize,
    pub lands: usize,
    pub cost: Cost,
}

/// What became of a list of steps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Replay {
    /// The tiles after the legal steps.
    pub tiles: Vec<Tile>,
    /// The cost of the legal steps.
    pub cost: Cost,
    /// The index of the step at which the replay had to stop.
    pub first_illegal: Option<usize>,
}

impl Puzzle {
    /// Visits the legal moves: blanks in reading order, each going in `order`, nearer cells first.
    pub(crate) fn for_each_move(&self, tiles: &[Tile], order: &[Direction; 4], mut visit: impl FnMut(Move)) {
        let shape = self.shape();
        for blank in (0..tiles.len()).filter(|&cell| tiles[cell] == BLANK) {
            for &direction in order {
                for &first in shape.neighbours(blank) {
                    if tiles[first] != BLANK && shape.heading(blank, first) == direction {
                        self.for_each_move_through(blank, first, &mut visit);
                    }
                }
            }
        }
    }

    /// Visits the moves that take `blank` to the tile next to it at `first`, or further that way.
    #[inline]
    pub(crate) fn for_each_move_through(&self, blank: usize, first: usize, visit: &mut impl FnMut(Move)) {
        let (shape, rules) = (self.shape(), self.rules());
        let reach = match rules.metric {
            _ if shape.is_hop_row() => rules.max_hop.saturating_add(1),
            Metric::Slide => usize::MAX,
            Metric::Tile => 1,
        };
        let mut next = Some(first);
        for distance in 1..=reach {
            let Some(lands) = next else { break };
            let cost = if shape.is_hop_row() { rules.hop_cost.of(distance) } else { 1 };
            visit(Move { blank, lands, cost });
            next = if distance < reach { shape.towards(lands, shape.heading(blank, first)) } else { None };
        }
    }

    /// The steps of a legal move.
    pub(crate) fn steps_of(&self, Move { blank, lands, .. }: Move) -> impl Iterator<Item = Step> {
        let slides = self.rules().metric == Metric::Slide;
        let mut at = blank;
        std::iter::from_fn(move || {
            let shape = self.shape();
            let from = match at == lands {
                true => return None,
                false if slides => shape.towards(at, shape.heading(at, lands))?,
                false => lands,
            };
            Some(Step::new(from, std::mem::replace(&mut at, from)))
        })
    }

    /// Makes a legal move.
    pub(crate) fn apply(&self, tiles: &mut [Tile], legal: Move) {
        self.steps_of(legal).for_each(|step| tiles.swap(step.from(), step.to()));
    }

    /// What `step` adds to the cost after `previous`, or `None` if it is illegal on `tiles`.
    pub(crate) fn step_cost(&self, tiles: &[Tile], previous: Option<Step>, step: Step) -> Option<Cost> {
        let (shape, rules) = (self.shape(), self.rules());
        if *tiles.get(step.to())? != BLANK || *tiles.get(step.from())? == BLANK {
            return None;
        }
        if shape.is_hop_row() {
            let distance = step.from().abs_diff(step.to());
            return (distance - 1 <= rules.max_hop).then(|| rules.hop_cost.of(distance));
        }
        let heading = |step: Step| shape.heading(step.from(), step.to());
        let same_push = rules.metric == Metric::Slide && previous.map(heading) == Some(heading(step));
        shape.neighbours(step.to()).contains(&step.from()).then_some(Cost::from(!same_push))
    }

    /// Plays `steps` from the start until they end or one is illegal.
    pub(crate) fn replay(&self, steps: &[Step]) -> Replay {
        let mut replay = Replay { tiles: self.start().tiles().to_vec(), cost: 0, first_illegal: None };
        let mut previous = None;
        for (index, &step) in steps.iter().enumerate() {
            let Some(cost) = self.step_cost(&replay.tiles, previous, step) else {
                replay.first_illegal = Some(index);
                break;
            };
            replay.tiles.swap(step.from(), step.to());
            replay.cost += cost;
            previous = Some(step);
        }
        replay
    }

    /// The cost of `steps`, if they are legal and end at the goal.
    pub fn cost_of(&self, steps: &[Step]) -> Option<Cost> {
        let replay = self.replay(steps);
        (replay.first_illegal.is_none() && self.is_solved(&replay.tiles)).then_some(replay.cost)
    }
}
