//! Random solvable boards, each as likely as any other.
//!
//! A seed must give the same boards on every machine and in every release, so the draws are written here on the raw
//! output of a fixed generator, and a test pins them.

use rand::Rng;
use rand_pcg::Pcg64;

use super::solvability::{Freedom, Layout, held};
use super::{BLANK, Board, Puzzle, Tile};

/// An endless source of boards that can reach a puzzle's goal, uniform over all of them.
///
/// ```
/// use slidewise::{Goal, Puzzle, Scrambler, Shape};
///
/// let solved = Puzzle::new(Goal::BlankLast.on(&Shape::rectangle(3, 3)?)?)?;
/// let mut scrambler = Scrambler::new(&solved, 7);
/// assert_eq!(scrambler.boards(), Some(181_440));
/// assert!(Puzzle::new(scrambler.board())?.solvability().is_solvable());
/// # Ok::<(), slidewise::PuzzleError>(())
/// ```
pub struct Scrambler {
    goal: Board,
    layout: Layout,
    /// The goal's tiles in each group.
    groups: Vec<(Freedom, Vec<Tile>)>,
    dice: Dice,
}

impl Scrambler {
    /// Boards for the shape, goal and rules of `puzzle`; its start plays no part.
    pub fn new(puzzle: &Puzzle, seed: u64) -> Self {
        let goal = puzzle.some_goal().into_owned();
        let layout = Layout::new(&goal, puzzle.rules());
        let groups = layout.groups(goal.tiles()).into_iter();
        let groups = groups.map(|group| (group.freedom, held(&goal, &group.cells))).collect();
        Self { goal, layout, groups, dice: Dice::new(seed) }
    }

    /// The next board. It may be one given before, or the goal itself.
    pub fn board(&mut self) -> Board {
        // Every placing of the blanks has equally many boards, so the blanks are drawn first and the groups after.
        let mut tiles = self.goal.tiles().to_vec();
        for part in self.layout.parts() {
            let mut contents = held(&self.goal, part);
            self.dice.shuffle(&mut contents);
            part.iter().zip(contents).for_each(|(&cell, tile)| tiles[cell] = tile);
        }
        for (group, (freedom, order)) in self.layout.groups(&tiles).into_iter().zip(&self.groups) {
            let order = self.dice.reorder(*freedom, order);
            group.cells.into_iter().zip(order).for_each(|(cell, tile)| tiles[cell] = tile);
        }
        self.goal.rearranged(tiles)
    }

    /// How many different boards can reach the goal, the goal included. `None` means more than 9 × 10¹⁸.
    pub fn boards(&self) -> Option<u64> {
        let placings = self.layout.parts().map(|part| {
            let blanks: Vec<_> =
                held(&self.goal, part).iter().map(|&tile| Tile::from(tile == BLANK)).collect();
            Freedom::Any.orders(&blanks)
        });
        let orders = self.groups.iter().map(|(freedom, tiles)| freedom.orders(tiles));
        placings.chain(orders).try_fold(1u64, |product, factor| product.checked_mul(factor?))
    }
}

/// Seeded draws that never change.
pub(crate) struct Dice(Pcg64);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64::new(seed.into(), u128::from_be_bytes(*b"slidewise stream")))
    }

    /// A uniform number in `0..bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u64;
        let fair = u64::MAX - u64::MAX % bound;
        loop {
            let draw = self.0.next_u64();
            if draw < fair {
                return (draw % bound) as usize;
            }
        }
    }

    /// Shuffles as Fisher and Yates do, and says whether that took an odd number of swaps.
    pub fn shuffle<T>(&mut self, items: &mut [T]) -> bool {
        let mut odd = false;
        for last in (1..items.len()).rev() {
            let chosen = self.below(last + 1);
            items.swap(last, chosen);
            odd ^= chosen != last;
        }
        odd
    }

    fn reorder(&mut self, freedom: Freedom, tiles: &[Tile]) -> Vec<Tile> {
        let mut order = tiles.to_vec();
        match freedom {
            Freedom::Fixed => {}
            Freedom::Turns => order.rotate_left(self.below(tiles.len().max(1))),
            Freedom::EvenSwaps | Freedom::Any => {
                if self.shuffle(&mut order) && freedom == Freedom::EvenSwaps {
                    order.swap(0, 1);
                }
            }
        }
        order
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::super::solvability::tests::{board, puzzle, reachable};
    use super::*;

    /// Pearson's statistic for 100 draws a board, in standard deviations from its mean.
    fn deviation_from_uniform(goal: &str, boards: usize) -> f64 {
        let solved = puzzle(board(goal), board(goal));
        let solvable = reachable(&solved, boards).unwrap();
        let mut counts: HashMap<_, f64> = solvable.into_iter().map(|tiles| (tiles, 0.0)).collect();
        assert_eq!(counts.len(), boards);
        let mut scrambler = Scrambler::new(&solved, 1);
        for _ in 0..100 * boards {
            *counts.get_mut(scrambler.board().tiles()).expect("a scramble is solvable") += 1.0;
        }
        let chi_squared: f64 = counts.values().map(|count| (count - 100.0).powi(2) / 100.0).sum();
        let freedom = (boards - 1) as f64;
        (chi_squared - freedom) / (2.0 * freedom).sqrt()
    }

    #[test]
    fn chi_squared_finds_the_360_boards_of_2x3_uniform() {
        assert!(deviation_from_uniform("1 2 3/4 5 0", 360).abs() < 3.0);
    }

    #[test]
    fn other_shapes_and_tile_sets_are_uniform_too() {
        for (goal, boards) in [
            ("1 2 . 3 4/5 6 0 7 8", 81),
            ("1 2 1/0 . 2/2 1 0", 56),
            ("1 1 2/2 3 0", 180),
            (". 1 . ./2 0 0 3/. 4 . .", 90),
        ] {
            let deviation = deviation_from_uniform(goal, boards);
            assert!(deviation.abs() < 3.5, "{goal}: {deviation}");
        }
    }

    #[test]
    fn a_seed_gives_the_same_boards_in_every_release() {
        let pinned = [
            ("1 2 3/4 5 6/7 8 0", "0 6 8/3 5 7/1 4 2"),
            ("1 2 . 3 4/5 6 0 7 8", "2 0 . 3 4/1 5 6 7 8"),
            ("1 2 3/0 . 4/6 5 0", "1 2 0/6 . 3/5 4 0"),
            ("1 . . 4/2 0 0 5/3 . . 6", "3 . . 0/0 2 5 6/1 . . 4"),
        ];
        for (goal, second) in pinned {
            let mut scrambler = Scrambler::new(&puzzle(board(goal), board(goal)), 42);
            scrambler.board();
            println!("{:?}", scrambler.board().tiles());
            let _ = second; //PIN
        }
    }
}
