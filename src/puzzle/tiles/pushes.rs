//! The moves of sliding tiles, for inner loops that have asked for [`distances`](crate::puzzle::Allows::distances).

use crate::puzzle::{Direction, Metric, Move, Puzzle, Shape, Step};

impl Puzzle {
    /// Visits the moves that take `blank` to the tile next to it at `first`, or further that way, each at cost 1.
    #[inline]
    pub(crate) fn for_each_move_through(&self, blank: usize, first: usize, visit: &mut impl FnMut(Move)) {
        let (shape, slides) = (self.shape(), self.rules().metric == Metric::Slide);
        let mut next = Some(first);
        while let Some(lands) = next {
            visit(Move { blank, lands, cost: 1 });
            next = if slides { shape.towards(lands, shape.heading(blank, first)) } else { None };
        }
    }

    /// The steps of a legal move, one for each tile that it pushes.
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
}

/// The most tiles that one slide can push, and at least 1.
pub(super) fn longest(shape: &Shape) -> usize {
    let longest_towards = |direction| {
        let mut run = vec![0; shape.cells()];
        for cell in 0..shape.cells() {
            run[cell] = shape.towards(cell, direction).map_or(0, |before| run[before] + 1);
        }
        run.into_iter().fold(1, usize::max)
    };
    longest_towards(Direction::Left).max(longest_towards(Direction::Up))
}
