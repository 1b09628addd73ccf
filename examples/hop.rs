//! The hop exercise: A* with a heuristic written here, on the given state or the exercise's own.
//!
//!     cargo run --example hop -- BBBWWEW

use std::error::Error;

use slidewise::search::{AStar, BestFirst, Limits, Problem};
use slidewise::{Board, Puzzle};

/// The number of pairs with a B left of a W.
fn inversions(board: &Board) -> f64 {
    let row = board.to_string();
    row.match_indices('B').map(|(place, _)| row[place..].matches('W').count()).sum::<usize>() as f64
}

fn main() -> Result<(), Box<dyn Error>> {
    let state = std::env::args().nth(1).unwrap_or("EWBWBWB".into());
    let puzzle = Puzzle::new(state.parse()?)?;
    let guided = puzzle.guided_by(inversions);
    let report = BestFirst::new(&guided, AStar).run(Limits::none());

    let (mut board, mut g) = (puzzle.initial(), 0);
    println!("{board} : G(n) = {g} : h(n) = {}", inversions(&board));
    for &action in report.actions().ok_or("there is no solution")? {
        let (next, cost) = puzzle.result(&board, action);
        (board, g) = (next, g + cost);
        println!("{board} : G(n) = {g} : h(n) = {}", inversions(&board));
    }
    println!("Total cost {g}");
    println!("Number of states expanded = {}", report.stats().expanded);
    Ok(())
}
