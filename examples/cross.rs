//! The cross exercise: the fewest moves, by A* with Manhattan distance and then by the tuned search.
//!
//!     cargo run --release --example cross

use std::error::Error;

use slidewise::{Algorithm, Board, Options, Puzzle, Shape, Solver};

fn main() -> Result<(), Box<dyn Error>> {
    let tiles = [2, 1, 6, 3, 4, 11, 5, 7, 0, 8, 10, 12, 13, 14, 15, 9, 16, 17, 18, 19];
    let puzzle = Puzzle::new(Board::new(Shape::cross(), tiles)?)?;
    let solver = Solver::new();

    let mut textbook = Options::default();
    textbook.algorithm = Some(Algorithm::AStar);
    textbook.heuristic = Some("manhattan".parse()?);
    let outcome = solver.solve(&puzzle, &textbook);
    for board in outcome.boards().skip(1) {
        println!("{}\n", board.draw());
    }
    println!("A*: {} moves, {} states expanded", outcome.cost.ok_or("no solution")?, outcome.expanded);

    // A random board takes about 95 moves, which is beyond plain A*. The default options reach it.
    let outcome = solver.solve(&puzzle, &Options::default());
    println!("tuned: {} moves, proven shortest: {}", outcome.cost.ok_or("no solution")?, outcome.optimal);
    Ok(())
}
