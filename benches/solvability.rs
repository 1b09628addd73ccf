//! The time to decide solvability: `cargo bench --bench solvability`.

use std::hint::black_box;
use std::time::{Duration, Instant};

use slidewise::{Board, Goal, Puzzle, PuzzleError, Rules, Scrambler, Shape, Tile};

fn main() -> Result<(), PuzzleError> {
    let comb = Shape::grid(200, 200, |row, column| row == 0 || column % 2 == 0)?;
    let holed = Shape::grid(200, 200, |row, column| (row, column) != (7, 7))?;
    for (name, shape, blanks) in [
        ("3x3", Shape::rectangle(3, 3)?, 1),
        ("cross", Shape::cross(), 1),
        ("200x200", Shape::rectangle(200, 200)?, 1),
        ("200x200 with a hole", holed.clone(), 1),
        ("200x200 with a hole, 5 blanks", holed, 5),
        ("200x200 comb, 5 blanks", comb, 5),
    ] {
        let tiles: Vec<Tile> = (1..=shape.cells()).map(|cell| cell.saturating_sub(blanks) as Tile).collect();
        let goal = Goal::Board(Board::new(shape.clone(), tiles)?);
        let puzzle = |board| Puzzle::with(board, Some(&goal), Rules::default());
        let board = Scrambler::new(&puzzle(goal.on(&shape)?)?, 1).board();

        let mut swapped = board.tiles().to_vec();
        let last =
            swapped.windows(2).rposition(|pair| !pair.contains(&0)).expect("two tiles are side by side");
        swapped.swap(last, last + 1);
        println!(
            "{name}: {}; after a swap {}",
            time(&puzzle(board)?),
            time(&puzzle(Board::new(shape, swapped)?)?)
        );
    }
    Ok(())
}

fn time(puzzle: &Puzzle) -> String {
    let (started, mut runs) = (Instant::now(), 0);
    while started.elapsed() < Duration::from_millis(300) {
        (0..10).for_each(|_| drop(black_box(black_box(puzzle).solvability())));
        runs += 10;
    }
    let each = started.elapsed() / runs;
    format!("{} in {each:.1?}", if puzzle.solvability().is_solvable() { "solvable" } else { "unsolvable" })
}
