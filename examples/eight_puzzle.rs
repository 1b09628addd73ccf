//! The 8-puzzle exercise: one best-first search, two priorities, three boards, 2000 ms each.
//!
//!     cargo run --release --example eight_puzzle

use std::error::Error;
use std::time::Duration;

use slidewise::Puzzle;
use slidewise::search::{BestFirst, Cost, Node, Priority, Problem};

/// Shallow nodes first, which makes the search breadth-first.
struct Depth;

impl<P: Problem> Priority<P> for Depth {
    fn of(&self, _: &P, node: &Node<P>) -> Cost {
        node.depth()
    }
}

/// Boards with few misplaced tiles first, which makes the search greedy.
struct Misplaced;

impl Priority<Puzzle> for Misplaced {
    fn of(&self, _: &Puzzle, node: &Node<Puzzle>) -> Cost {
        let placed = node.state().tiles().iter().zip(1..);
        placed.filter(|&(&tile, place)| tile != 0 && tile != place).count() as Cost
    }

    fn reopens(&self) -> bool {
        false
    }
}

fn solve(puzzle: &Puzzle, name: &str, priority: impl Priority<Puzzle>) {
    match BestFirst::new(puzzle, priority).run(Duration::from_millis(2000)).path() {
        Some(boards) => {
            println!("{name}: {} moves", boards.len() - 1);
            boards.iter().for_each(|board| println!("  {board}"));
        }
        None => println!("{name}: time is up"),
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    for board in ["1 2 3/4 0 5/7 8 6", "0 1 2/4 5 3/7 8 6", "0 8 6/2 7 5/1 3 4"] {
        let puzzle = Puzzle::new(board.parse()?)?;
        solve(&puzzle, "depth", Depth);
        solve(&puzzle, "misplaced", Misplaced);
    }
    Ok(())
}
