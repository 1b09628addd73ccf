//! The engines prove the optimum, whatever their tables, pruning, threads and pauses.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::*;
use crate::bounds::Progress;
use crate::options::{Options, Tables};
use crate::puzzle::{Scrambler, Shape};
use crate::solver::{Solver, Status};

#[test]
fn bit_tables_mirrors_and_pruning_keep_the_optimum() {
    let goals = [
        "1 2 3/4 5 6/7 8 0",
        "1 2 3/8 0 4/7 6 5",
        "3 0 1/2 8 7/5 6 4",
        "1 2 3 4/5 0 6 7",
        ". 1 2 ./3 4 5 6/. 0 7 .",
        "1 2 . 3 4/5 6 0 7 8",
        ". 1 2 3/. 4 0 5/. . 6 7",
    ];
    goals.into_iter().for_each(|goal| check_all_sizes(&puzzle(goal, Metric::Tile), usize::MAX, 1..=8, 14));
}

#[test]
fn pruning_to_any_depth_keeps_every_board_s_optimum() {
    let puzzle = puzzle("1 2 3/4 0 5", Metric::Tile);
    let (layout, boards) = (Layout::of(&puzzle).unwrap(), distances(&puzzle, usize::MAX));
    for depth in 2..=24 {
        let loaded = load(&layout, 1, 1, depth);
        for (tiles, distance) in &boards {
            assert_eq!(optimum(&puzzle.starting_from(&tiles[..]), loaded.as_ref(), 1), *distance);
        }
    }
}

#[test]
fn probes_samples_and_shared_iterations_keep_the_optimum() {
    // Weak tables and little pruning make the iterations large enough for all three.
    let mut has_chosen = false;
    for (goal, size) in [("1 2 3/4 5 6/7 8 0", 2), ("1 2 3 4 5/6 7 8 0 .", 2), ("1 1 2 3/4 5 5 6/. 7 0 .", 3)]
    {
        let puzzle = puzzle(goal, Metric::Tile);
        let (layout, boards) = (Layout::of(&puzzle).unwrap(), distances(&puzzle, usize::MAX));
        let loaded = load(&layout, size, 12, 2).unwrap();
        check(&puzzle, &boards, Some(&loaded), 10);
        for (turn, (tiles, distance)) in boards.iter().rev().take(8).enumerate() {
            let proof =
                prove(&puzzle.starting_from(&tiles[..]), &[Some(&loaded)], 1 + turn % 2, u64::MAX, None);
            assert_eq!(proof.optimum, *distance);
            has_chosen |= proof.heuristics[0] != proof.heuristics[1];
        }
    }
    assert!(has_chosen, "these searches no longer choose their partitions");
}

#[test]
fn choosing_among_many_partitions_saves_nodes() {
    let puzzle = puzzle(FIFTEEN, Metric::Tile);
    let mut loaded = load(&Layout::of(&puzzle).unwrap(), 4, 24, 6).unwrap();
    let mut scrambler = Scrambler::new(&puzzle, 3);
    let boards: Vec<_> = (0..4).map(|_| puzzle.starting_from(scrambler.board().tiles())).collect();
    let proofs = |loaded: &Loaded| -> Vec<_> {
        boards.iter().map(|board| prove(board, &[Some(loaded)], 1, u64::MAX, None)).collect()
    };
    let many = proofs(&loaded);
    std::sync::Arc::get_mut(&mut loaded.tables).unwrap().covers.truncate(3);
    let few = proofs(&loaded);
    assert!(many.iter().zip(&few).all(|(many, few)| many.optimum == few.optimum));
    assert!(many.iter().any(|proof| proof.heuristics[0] != proof.heuristics[1]));
    let nodes = |proofs: &[Proven]| proofs.iter().map(|proof| proof.expanded).sum::<u64>();
    assert!(nodes(&many) * 3 < nodes(&few) * 2, "{} against {}", nodes(&many), nodes(&few));
}

#[test]
fn a_scout_s_path_spares_the_last_iteration_only_if_it_is_shortest() {
    let puzzle = puzzle("1 2 3/4 5 6/7 8 0", Metric::Tile);
    let (loaded, boards) = (load(&Layout::of(&puzzle).unwrap(), 2, 1, 2), distances(&puzzle, usize::MAX));
    for (tiles, distance) in boards.iter().rev().step_by(9000).take(8) {
        let start = puzzle.starting_from(&tiles[..]);
        let shortest = Solver::with_cache(None).solve(&start, &Options::default()).steps.unwrap();
        let first = shortest[0];
        let longer = [&[first, first.reversed()], &shortest[..]].concat();
        let [helped, misled] =
            [shortest, longer].map(|path| prove(&start, &[loaded.as_ref()], 1, u64::MAX, Some(path)));
        assert_eq!([helped.optimum, misled.optimum], [*distance; 2]);
        assert!(helped.expanded < misled.expanded);
    }
}

#[test]
fn a_search_that_pauses_and_changes_its_tables_and_pruning_keeps_the_optimum() {
    let mut dice = Dice::new(5);
    for (goal, metric) in [
        ("1 2 3 4/5 0 6 7", Metric::Tile),
        ("1 1 2/3 3 4/5 0 .", Metric::Tile),
        ("1 2 0/3 0 4/5 6 .", Metric::Tile),
        ("1 2 3 4/5 0 6 7", Metric::Slide),
    ] {
        let puzzle = puzzle(goal, metric);
        let (layout, boards) = (Layout::of(&puzzle).unwrap(), distances(&puzzle, usize::MAX));
        let (weak, strong) = (load(&layout, 2, 1, 14), load(&layout, 3, 2, 2));
        for turn in 0..200 {
            // Near the goal the pauses are so close that some fall just before a solution's last move.
            let (among, longest) = if turn % 25 < 2 { (boards.len(), 300) } else { (400, 2) };
            let (tiles, distance) = &boards[dice.below(among)];
            let (sets, slice) = ([weak.as_ref(), None, strong.as_ref()], 1 + dice.below(longest) as u64);
            let proof = prove(&puzzle.starting_from(&tiles[..]), &sets, 1 + turn % 2, slice, None);
            assert_eq!(proof.optimum, *distance, "{goal}");
        }
    }
}

#[test]
fn a_panic_in_one_thread_reaches_the_caller() {
    let puzzle = Puzzle::new("15 14 13 12/11 10 9 8/7 6 5 4/3 1 2 0".parse().unwrap()).unwrap();
    let options = Options { threads: Some(3), max_memory: Some(1 << 19), ..Options::default() };
    let watch = Watch::default().listen(|news| assert!(!matches!(news, Progress::Expanded(200_000..))));
    let solver = Solver::with_cache(None);
    assert!(catch_unwind(AssertUnwindSafe(|| solver.solve_watched(&puzzle, &options, &watch))).is_err());
    // The boards after the first are easy, so their workers run ahead and wait for it.
    let easy = std::iter::repeat(self::puzzle("1 2/3 0", Metric::Tile));
    let boards = [puzzle].into_iter().chain(easy).map(|puzzle| (String::new(), Ok(puzzle)));
    let batch = || solver.solve_many(boards, &options, &watch, |_| std::ops::ControlFlow::Continue(()));
    assert!(catch_unwind(AssertUnwindSafe(batch)).is_err());
}

#[test]
fn long_paths_are_whole() {
    let puzzle = puzzle("1 2 3 4/5 . . 6/7 8 9 0", Metric::Tile);
    let theta = self::puzzle("1 2 3 4/5 . 6 7/8 9 0 .", Metric::Tile);
    let long_ring = self::puzzle("1 2 3 4 5/6 . . . 7/8 . . . 9/10 11 12 13 0", Metric::Tile);
    assert!(distances(&long_ring, usize::MAX).last().unwrap().1 > 64);
    [puzzle, theta, long_ring].iter().for_each(|puzzle| check_all_sizes(puzzle, 100_000, 4..=5, 20));
}

#[test]
fn the_cross_the_hexagon_and_wide_boards_are_right_near_their_goals() {
    let shapes =
        [Shape::cross(), Shape::hexagon(), Shape::rectangle(6, 6).unwrap(), Shape::rectangle(8, 8).unwrap()];
    for shape in shapes {
        check_all_sizes(&solved(Goal::BlankFirst.on(&shape).unwrap(), Metric::Tile), 30_000, 2..=3, 7);
    }
}

#[test]
fn repeated_tiles_several_blanks_and_slides_keep_the_optimum() {
    let hexagon = Board::new(Shape::hexagon(), [vec![1; 15], vec![2, 3, 3, 0]].concat()).unwrap();
    check_all_sizes(&solved(hexagon, Metric::Tile), usize::MAX, 4..=4, 6);
    for goal in ["1 1 2/2 3 3/4 4 0", "1 1 1 2/2 0 2 3/. 3 1 .", "1 2 3/4 0 5/6 0 .", "1 1 0/2 3 0/2 4 0"] {
        check_all_sizes(&puzzle(goal, Metric::Tile), usize::MAX, 4..=7, 12);
    }
    for goal in ["1 2 3/4 5 6/7 8 0", "1 2/3 4/0 5/6 7", ". 1 2 ./3 4 5 6/. 0 7 .", "1 1 2/2 0 3/4 4 3"] {
        check_all_sizes(&puzzle(goal, Metric::Slide), usize::MAX, 3..=7, 0);
    }
}

#[test]
fn the_search_without_tables_keeps_the_optimum() {
    let tile = [
        "1 2 3/4 5 6/7 8 0",
        "1 2 3 4/5 0 6 7",
        ". 1 2 ./3 4 5 6/. 0 7 .",
        "1 1 2/2 3 3/4 4 0",
        "1 2 0/3 0 4",
    ];
    let slide = ["1 2 3/4 0 5", "1 2 3/4 5 6/7 8 0", "1 2 0 3/"];
    for puzzle in tile
        .map(|goal| puzzle(goal, Metric::Tile))
        .iter()
        .chain(&slide.map(|goal| puzzle(goal, Metric::Slide)))
    {
        check(puzzle, &distances(puzzle, usize::MAX), None, 20);
    }
}

#[test]
fn the_solver_agrees_with_exhaustive_search_on_random_shapes_and_goals() {
    let (mut dice, solver, mut solved_boards) = (Dice::new(11), Solver::with_cache(None), 0);
    let shuffled = |tiles: &[Tile], dice: &mut Dice| {
        let mut tiles = tiles.to_vec();
        (1..tiles.len()).for_each(|last| tiles.swap(last, dice.below(last + 1)));
        tiles
    };
    for case in 0..400 {
        let (rows, columns) = (1 + dice.below(3), 2 + dice.below(3));
        let is_cell: Vec<bool> = (0..rows * columns).map(|_| dice.below(6) > 0).collect();
        let shape = Shape::grid(rows, columns, |row, column| is_cell[row * columns + column]);
        let Some(shape) = shape.ok().filter(|shape| shape.cells() <= 8) else { continue };
        let (blanks, kinds) = (1 + usize::from(case % 3 == 0), if case % 4 == 0 { 3 } else { 9 });
        let tiles: Vec<Tile> =
            (0..shape.cells()).map(|cell| if cell < blanks { 0 } else { 1 + cell as Tile % kinds }).collect();
        let metric = if blanks == 1 && case % 5 == 0 { Metric::Slide } else { Metric::Tile };
        let puzzle = solved(Board::new(shape, shuffled(&tiles, &mut dice)).unwrap(), metric);
        let boards = distances(&puzzle, usize::MAX);
        for start in [shuffled(&tiles, &mut dice), boards[boards.len() - 1].0.clone()] {
            let optimum = boards.iter().find(|(tiles, _)| *tiles == start).map(|&(_, distance)| distance);
            let tables = if case % 2 == 0 { Tables::Auto } else { Tables::Largest };
            let start = puzzle.starting_from(start);
            let outcome = solver.solve(&start, &Options { tables, ..Options::default() });
            let status = if optimum.is_some() { Status::Solved } else { Status::Unsolvable };
            assert_eq!(
                (outcome.status, outcome.cost, outcome.optimal),
                (status, optimum, optimum.is_some()),
                "{start:?}"
            );
            solved_boards += usize::from(outcome.optimal);
        }
    }
    assert!(solved_boards > 300);
}
