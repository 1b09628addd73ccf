//! Random solvable boards, each as likely as any other.

use super::completions::filled;
use super::solvability::{Freedom, Topology, held};
use super::{BLANK, Board, Dice, Puzzle, Tile};

/// The fewest random moves between two boards of a tray.
const WALK: usize = 1000;
/// Counting the boards of a partial goal gives up after comparing this many cells.
const MOST_WORK: usize = 2_000_000;

/// An endless source of boards that can reach a puzzle's goal, uniform over all of them.
///
/// Under a goal with `?` a completion is drawn first, and then a board that reaches it. That is uniform on
/// rectangles, but on a maze it favours the boards that reach many completions.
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
    /// On a tray, which has no orbits to draw from, its start is where the random walk has got to.
    puzzle: Puzzle,
    /// The boards that reach the goal, or the completion of it that was drawn last.
    class: ReachableClass,
    dice: Dice,
}

impl Scrambler {
    /// Boards for the shape, goal and rules of `puzzle`; its start plays no part.
    ///
    /// A tray is the exception: its boards come from a random walk from the start, so they are solvable if that is.
    pub fn new(puzzle: &Puzzle, seed: u64) -> Self {
        let class = ReachableClass::of(puzzle.some_goal().into_owned(), puzzle);
        Self { puzzle: puzzle.clone(), class, dice: Dice::new(seed) }
    }

    /// The next board. It may be one given before, or the goal itself.
    pub fn board(&mut self) -> Board {
        if self.puzzle.allows().rigid_pieces {
            return self.walk();
        }
        if self.puzzle.partial_goal().is_some() {
            self.class = ReachableClass::of(self.puzzle.random_goal(&mut self.dice), &self.puzzle);
        }
        self.class.draw(&mut self.dice)
    }

    fn walk(&mut self) -> Board {
        let (puzzle, mut tiles) = (&self.puzzle, self.puzzle.start().tiles().to_vec());
        for _ in 0..WALK + self.dice.below(WALK) {
            let moves = puzzle.moves(&tiles);
            moves.get(self.dice.below(moves.len().max(1))).inspect(|&&legal| puzzle.apply(&mut tiles, legal));
        }
        self.puzzle = puzzle.starting_from(puzzle.alike().renamed(tiles));
        self.puzzle.start().clone()
    }

    /// How many different boards can reach the goal, the goal included. `None` means more than 9 × 10¹⁸, a tray, or
    /// on a maze a goal with `?` that has too many completions to go through.
    pub fn boards(&self) -> Option<u64> {
        let (puzzle, start) = (&self.puzzle, self.puzzle.start());
        let Some(partial) = puzzle.completable_goal() else {
            return self.class.size().filter(|_| !puzzle.allows().rigid_pieces);
        };
        let all = Freedom::Any.orders(start.tiles());
        let (mut counted, mut boards, mut work) = (Vec::<Puzzle>::new(), 0u64, 0);
        for goal in partial.completions(start) {
            work += (1 + counted.len()) * goal.tiles().len();
            if Some(boards) == all {
                break;
            } else if work > MOST_WORK {
                return None;
            } else if !counted.iter().any(|other| other.can_reach(&goal)) {
                counted.push(puzzle.starting_from(goal.tiles()));
                boards = boards.checked_add(ReachableClass::of(goal, puzzle).size()?)?;
            }
        }
        Some(boards)
    }
}

impl Puzzle {
    /// A solved board, drawn from the completions of a partial goal.
    pub(crate) fn random_goal(&self, dice: &mut Dice) -> Board {
        let Some(partial) = self.completable_goal() else { return self.some_goal().into_owned() };
        let mut free = partial.free_tiles(self.start());
        dice.shuffle(&mut free);
        self.start().rearranged(filled(partial.cells(), &free))
    }
}

/// The boards that can reach one board, and so one another.
struct ReachableClass {
    goal: Board,
    topology: Topology,
    /// The goal's tiles in each orbit.
    orbits: Vec<(Freedom, Vec<Tile>)>,
}

impl ReachableClass {
    fn of(goal: Board, puzzle: &Puzzle) -> Self {
        let topology = Topology::new(&goal, puzzle.allows().passing);
        let orbits = topology.orbits(goal.tiles()).into_iter();
        let orbits = orbits.map(|orbit| (orbit.freedom, held(&goal, &orbit.cells))).collect();
        Self { goal, topology, orbits }
    }

    fn draw(&self, dice: &mut Dice) -> Board {
        // Every placing of the blanks has equally many boards, so the blanks are drawn first and the orbits after.
        let mut tiles = self.goal.tiles().to_vec();
        for part in self.topology.parts() {
            let mut contents = held(&self.goal, part);
            dice.shuffle(&mut contents);
            part.iter().zip(contents).for_each(|(&cell, tile)| tiles[cell] = tile);
        }
        for (orbit, (freedom, order)) in self.topology.orbits(&tiles).into_iter().zip(&self.orbits) {
            let order = reorder(dice, *freedom, order);
            orbit.cells.into_iter().zip(order).for_each(|(cell, tile)| tiles[cell] = tile);
        }
        self.goal.rearranged(tiles)
    }

    fn size(&self) -> Option<u64> {
        let placings = self.topology.parts().map(|part| {
            let blanks: Vec<_> =
                held(&self.goal, part).iter().map(|&tile| Tile::from(tile == BLANK)).collect();
            Freedom::Any.orders(&blanks)
        });
        let orders = self.orbits.iter().map(|(freedom, tiles)| freedom.orders(tiles));
        placings.chain(orders).try_fold(1u64, |product, factor| product.checked_mul(factor?))
    }
}

fn reorder(dice: &mut Dice, freedom: Freedom, tiles: &[Tile]) -> Vec<Tile> {
    let mut order = tiles.to_vec();
    match freedom {
        Freedom::Fixed => {}
        Freedom::Turns => order.rotate_left(dice.below(tiles.len().max(1))),
        Freedom::EvenSwaps | Freedom::Any => {
            if dice.shuffle(&mut order) && freedom == Freedom::EvenSwaps {
                order.swap(0, 1);
            }
        }
    }
    order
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
            assert_eq!(scrambler.board(), board(second));
        }
        let row = Puzzle::new("WWWEBBB".parse().unwrap()).unwrap();
        assert_eq!(Scrambler::new(&row, 42).board().to_string(), "BWEBBWW");
    }
}
