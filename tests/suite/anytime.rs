//! Solutions that are not proven: they replay, and what is claimed of them is true.

use std::time::Duration;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use slidewise::search::Cancel;
use slidewise::{
    Board, Effort, Goal, HopCost, Metric, Options, Outcome, Progress, Puzzle, Rules, Scrambler, Shape,
    Solver, Status, Tile, Watch,
};

/// A random board for a goal that is `tiles` in a random order.
fn random_puzzle(shape: &Shape, mut tiles: Vec<Tile>, rules: Rules, random: &mut Pcg64) -> Puzzle {
    tiles.shuffle(random);
    let solved = Board::new(shape.clone(), tiles).unwrap();
    let goal = Goal::Board(solved.clone());
    let start = Scrambler::new(&Puzzle::with(solved, Some(&goal), rules).unwrap(), random.random()).board();
    Puzzle::with(start, Some(&goal), rules).unwrap()
}

fn classic(shape: &Shape, random: &mut Pcg64) -> Puzzle {
    random_puzzle(shape, (0..shape.cells() as Tile).collect(), Rules::default(), random)
}

fn rectangle(rows: usize, columns: usize) -> Shape {
    Shape::rectangle(rows, columns).unwrap()
}

fn options(effort: Effort, max_nodes: Option<u64>) -> Options {
    let mut options = Options::default();
    (options.effort, options.max_nodes, options.threads) = (effort, max_nodes, Some(2));
    options
}

#[track_caller]
fn checked_cost(puzzle: &Puzzle, outcome: &Outcome) -> u32 {
    let story =
        format!("{} to {:?}: {:?}", puzzle.start(), puzzle.goal().map(Board::to_string), outcome.reason);
    assert_eq!(outcome.status, Status::Solved, "{story}");
    assert_eq!(puzzle.cost_of(outcome.steps.as_ref().unwrap()), outcome.cost, "{story}");
    assert!(outcome.lower_bound <= outcome.cost, "{story}");
    assert_eq!(outcome.optimal, outcome.lower_bound == outcome.cost, "{story}");
    outcome.cost.unwrap()
}

/// With no nodes to spend, only construction is left.
#[track_caller]
fn constructed_cost(puzzle: &Puzzle) -> u32 {
    checked_cost(puzzle, &Solver::with_cache(None).solve(puzzle, &options(Effort::Fast, Some(0))))
}

#[test]
fn every_rectangle_is_constructed_for_any_goal() {
    let mut random = Pcg64::seed_from_u64(1);
    let sizes = (2..=12).flat_map(|rows| (2..=12).map(move |columns| (rows, columns)));
    for (rows, columns) in sizes.chain([(1, 9), (9, 1), (2, 70), (90, 3), (25, 18)]) {
        for _ in 0..if rows * columns <= 25 { 20 } else { 2 } {
            constructed_cost(&classic(&rectangle(rows, columns), &mut random));
        }
    }
}

#[test]
fn other_shapes_are_constructed() {
    let mut random = Pcg64::seed_from_u64(2);
    let frame = Shape::grid(9, 9, |row, column| !(2..7).contains(&row) || !(2..7).contains(&column)).unwrap();
    let ell = Shape::grid(12, 12, |row, column| row >= 8 || column < 4).unwrap();
    let pillars = Shape::grid(11, 11, |row, column| row % 4 != 3 || column % 4 != 3).unwrap();
    let ring = Shape::grid(5, 6, |row, column| row % 4 == 0 || column % 5 == 0).unwrap();
    for shape in [Shape::cross(), Shape::hexagon(), frame, ell, pillars, ring] {
        for _ in 0..4 {
            constructed_cost(&classic(&shape, &mut random));
        }
    }
}

#[test]
fn large_shapes_with_holes_are_constructed() {
    let mut random = Pcg64::seed_from_u64(12);
    for (side, hole) in [(25, 12..13), (26, 12..14), (27, 8..19), (30, 3..27)] {
        let shape = Shape::grid(side, side, |row, column| !hole.contains(&row) || !hole.contains(&column));
        constructed_cost(&classic(&shape.unwrap(), &mut random));
    }
    let speckled =
        Shape::grid(24, 24, |row, column| row % 3 != 1 || (column + row) % 5 != 2 || column % 23 == 0);
    constructed_cost(&classic(&speckled.unwrap(), &mut random));
}

#[test]
fn one_long_row_is_constructed_in_little_memory() {
    let puzzle = Puzzle::new(Board::new(rectangle(1, 40_000), Vec::from_iter(0..40_000)).unwrap()).unwrap();
    let mut options = options(Effort::Fast, Some(0));
    options.max_memory = Some(32 << 20);
    assert_eq!(checked_cost(&puzzle, &Solver::with_cache(None).solve(&puzzle, &options)), 39_999);
}

#[test]
fn a_quick_solution_on_the_cross_is_near_the_optimum() {
    let (solver, mut costs, mut optima) = (Solver::with_cache(None), 0, 0);
    for row in include_str!("../data/cross50.tsv").lines().skip(1).take(8) {
        let (board, optimum) = row.split_once('\t').unwrap();
        let puzzle = Puzzle::new(board.parse().unwrap()).unwrap();
        costs += checked_cost(&puzzle, &solver.solve(&puzzle, &options(Effort::Fast, None)));
        optima += optimum.parse::<u32>().unwrap();
    }
    assert!(100 * costs <= 115 * optima, "{costs} against {optima}");
}

#[test]
fn under_the_slide_metric_the_beam_counts_slides() {
    let (mut random, mut slide, solver) =
        (Pcg64::seed_from_u64(13), Rules::default(), Solver::with_cache(None));
    slide.metric = Metric::Slide;
    for shape in [rectangle(7, 7), rectangle(5, 9)] {
        let puzzle = random_puzzle(&shape, (0..shape.cells() as Tile).collect(), slide, &mut random);
        let goal = puzzle.goal().cloned().map(Goal::Board);
        let by_tiles = Puzzle::with(puzzle.start().clone(), goal.as_ref(), Rules::default()).unwrap();
        let fewest_tiles = solver.solve(&by_tiles, &options(Effort::Fast, None)).steps.unwrap();
        let slides = checked_cost(&puzzle, &solver.solve(&puzzle, &options(Effort::Fast, None)));
        assert!(10 * slides < 9 * puzzle.cost_of(&fewest_tiles).unwrap(), "{shape}: {slides}");
    }
}

#[test]
fn a_quick_solution_on_a_large_board_beats_construction() {
    let puzzle = classic(&rectangle(42, 42), &mut Pcg64::seed_from_u64(14));
    let outcome = Solver::with_cache(None).solve(&puzzle, &options(Effort::Fast, None));
    assert!(10 * checked_cost(&puzzle, &outcome) < 8 * constructed_cost(&puzzle));
}

#[test]
fn repeated_tiles_and_several_blanks_are_constructed() {
    let mut random = Pcg64::seed_from_u64(3);
    for shape in [rectangle(2, 5), rectangle(6, 7), rectangle(12, 11), Shape::cross(), Shape::hexagon()] {
        for (blanks, kinds) in [(1, 2), (1, 7), (2, 999), (3, 999), (4, 3)].repeat(3) {
            let tile = |cell| if cell < blanks { 0 } else { 1 + cell % kinds };
            let tiles = (0..shape.cells() as Tile).map(tile).collect();
            constructed_cost(&random_puzzle(&shape, tiles, Rules::default(), &mut random));
        }
    }
}

fn hop_puzzle(black: usize, white: usize, random: &mut Pcg64) -> Puzzle {
    let mut rules = Rules::default();
    rules.max_hop = random.random_range(1..=4);
    rules.hop_cost = [HopCost::Hopped, HopCost::Distance, HopCost::Unit][random.random_range(0..3)];
    let tiles = [vec![0], vec![1; white], vec![2; black]].concat();
    let puzzle = random_puzzle(&Shape::hop_row(black, white).unwrap(), tiles, rules, random);
    if random.random() { puzzle } else { Puzzle::with(puzzle.start().clone(), None, rules).unwrap() }
}

#[test]
fn hop_rows_are_constructed() {
    let mut random = Pcg64::seed_from_u64(4);
    for (black, white) in [(0, 3), (1, 1), (1, 6), (5, 4), (30, 40), (300, 200)].repeat(8) {
        constructed_cost(&hop_puzzle(black, white, &mut random));
    }
}

#[test]
fn the_optimum_lies_between_the_bound_and_the_cost() {
    let (mut random, mut slide, solver) =
        (Pcg64::seed_from_u64(5), Rules::default(), Solver::with_cache(None));
    slide.metric = Metric::Slide;
    let mut unproven = 0;
    for _ in 0..6 {
        let puzzles = [
            classic(&rectangle(3, 3), &mut random),
            classic(&rectangle(2, 5), &mut random),
            classic(&rectangle(4, 3), &mut random),
            random_puzzle(&rectangle(3, 3), (0..9).collect(), slide, &mut random),
            random_puzzle(&rectangle(3, 3), vec![0, 0, 1, 1, 2, 3, 4, 5, 6], Rules::default(), &mut random),
            hop_puzzle(4, 4, &mut random),
        ];
        for puzzle in puzzles {
            let optimum = checked_cost(&puzzle, &solver.solve(&puzzle, &options(Effort::Optimal, None)));
            let mut hurried = options(Effort::Auto, None);
            hurried.time_limit = Some(Duration::from_millis(3));
            for options in [options(Effort::Fast, None), options(Effort::Auto, Some(20)), hurried] {
                let outcome = solver.solve(&puzzle, &options);
                let bracket = outcome.lower_bound.unwrap()..=checked_cost(&puzzle, &outcome);
                assert!(bracket.contains(&optimum), "{}: {optimum} is outside {bracket:?}", puzzle.start());
                unproven += usize::from(!outcome.optimal);
            }
        }
    }
    assert!(unproven > 10, "these boards no longer test unproven results");
}

#[test]
fn search_beats_construction_within_the_node_limit() {
    let mut random = Pcg64::seed_from_u64(6);
    for shape in [rectangle(7, 7), rectangle(4, 9), rectangle(18, 18), Shape::hexagon()] {
        let puzzle = classic(&shape, &mut random);
        let mut options = options(Effort::Auto, Some(300_000));
        options.time_limit = Some(Duration::from_secs(600));
        let outcome = Solver::with_cache(None).solve(&puzzle, &options);
        assert!(outcome.expanded <= 300_000);
        assert!(checked_cost(&puzzle, &outcome) * 10 < constructed_cost(&puzzle) * 8, "{shape}");
    }
}

/// The board that the blank leaves after a random walk from a random goal.
fn walked(shape: &Shape, steps: usize, random: &mut Pcg64) -> Puzzle {
    let goal = classic(shape, random).goal().unwrap().clone();
    let mut tiles = goal.tiles().to_vec();
    let mut blank = tiles.iter().position(|&tile| tile == 0).unwrap();
    for _ in 0..steps {
        let next = shape.neighbours(blank)[random.random_range(0..shape.neighbours(blank).len())];
        tiles.swap(std::mem::replace(&mut blank, next), next);
    }
    Puzzle::with(Board::new(shape.clone(), tiles).unwrap(), Some(&Goal::Board(goal)), Rules::default())
        .unwrap()
}

#[test]
fn a_lightly_scrambled_large_board_is_solved_in_fewer_moves_than_scrambled_it() {
    let mut random = Pcg64::seed_from_u64(10);
    for (rows, columns) in [(45, 45), (23, 17), (9, 30), (40, 5), (3, 50), (60, 2)] {
        let puzzle = walked(&rectangle(rows, columns), 6000, &mut random);
        let outcome = Solver::with_cache(None).solve(&puzzle, &options(Effort::Fast, None));
        assert!(checked_cost(&puzzle, &outcome) < 6000, "{rows} × {columns}: {:?}", outcome.cost);
    }
}

#[test]
fn lookahead_and_patches_solve_random_rectangles() {
    let mut random = Pcg64::seed_from_u64(11);
    for _ in 0..12 {
        let rows = random.random_range(2..=20);
        let columns = 100 / rows + random.random_range(1..=12);
        let puzzle = classic(&rectangle(rows, columns), &mut random);
        let outcome = Solver::with_cache(None).solve(&puzzle, &options(Effort::Fast, None));
        assert!(checked_cost(&puzzle, &outcome) <= constructed_cost(&puzzle));
    }
}

#[test]
fn a_beam_supplies_the_path_for_a_long_proof() {
    // So little memory keeps the tables weak, and the proofs long.
    let (mut random, solver, mut weak) =
        (Pcg64::seed_from_u64(9), Solver::with_cache(None), options(Effort::Optimal, None));
    (weak.max_memory, weak.threads) = (Some(2 << 20), Some(1));
    let mut helped = 0;
    for puzzle in (0..12).map(|_| classic(&rectangle(4, 4), &mut random)) {
        let outcome = solver.solve(&puzzle, &weak);
        assert!(outcome.optimal);
        checked_cost(&puzzle, &outcome);
        helped += usize::from(outcome.algorithm.unwrap().starts_with("beam"));
    }
    assert!(helped > 0);
}

#[test]
fn an_easy_large_board_is_proven_without_tables() {
    let mut tiles = Goal::BlankLast.on(&rectangle(10, 10)).unwrap().tiles().to_vec();
    [99, 98, 88, 78, 77, 67, 68, 58].windows(2).for_each(|step| tiles.swap(step[0], step[1]));
    let puzzle = Puzzle::new(Board::new(rectangle(10, 10), tiles).unwrap()).unwrap();
    let outcome = Solver::with_cache(None).solve(&puzzle, &Options::default());
    assert_eq!((outcome.cost, outcome.optimal, outcome.table_seconds), (Some(7), true, 0.0));
}

#[test]
fn an_interruption_gives_the_best_known_unless_a_proof_was_asked_for() {
    let mut random = Pcg64::seed_from_u64(7);
    for shape in [rectangle(4, 4), Shape::cross(), rectangle(8, 8)] {
        let puzzle = classic(&shape, &mut random);
        let interrupted = |effort| {
            let switch = Cancel::new();
            let watch = Watch::default().cancel(switch.clone()).listen(move |_: Progress| switch.cancel());
            Solver::with_cache(None).solve_watched(&puzzle, &options(effort, None), &watch)
        };
        checked_cost(&puzzle, &interrupted(Effort::Auto));
        assert_eq!(interrupted(Effort::Optimal).status, Status::Limit);
    }
}

#[test]
fn a_path_too_long_for_the_memory_is_a_limit() {
    let puzzle = classic(&rectangle(2, 3000), &mut Pcg64::seed_from_u64(8));
    let mut options = options(Effort::Fast, None);
    options.max_memory = Some(20 << 20);
    let outcome = Solver::with_cache(None).solve(&puzzle, &options);
    assert_eq!(outcome.status, Status::Limit);
    assert!(outcome.reason.unwrap().contains("memory"));
}

#[test]
fn partial_goals_are_constructed_on_every_kind_of_shape() {
    let mut random = Pcg64::seed_from_u64(21);
    let holed = Shape::grid(9, 9, |row, column| (row, column) != (4, 4)).unwrap();
    for shape in
        [rectangle(2, 9), rectangle(7, 6), rectangle(22, 22), holed, Shape::cross(), Shape::hexagon()]
    {
        for (shown, kinds, blanks) in
            [(0.1, 999, 1), (0.6, 999, 1), (0.97, 999, 1), (0.4, 5, 1), (0.5, 999, 2)]
        {
            let tile = |cell: Tile| if cell < blanks { 0 } else { 1 + cell % kinds };
            let whole = random_puzzle(
                &shape,
                (0..shape.cells() as Tile).map(tile).collect(),
                Rules::default(),
                &mut random,
            );
            constructed_cost(&leaving_open(&whole, |_| !random.random_bool(shown)));
        }
    }
    let row = [vec![0], vec![1; 30], vec![2; 30]].concat();
    let whole = random_puzzle(&Shape::hop_row(30, 30).unwrap(), row, Rules::default(), &mut random);
    constructed_cost(&leaving_open(&whole, |cell| cell % 3 == 0));
}

#[test]
fn one_row_of_a_large_board_costs_what_its_own_tiles_need() {
    let whole = classic(&rectangle(30, 30), &mut Pcg64::seed_from_u64(22));
    let column = leaving_open(&whole, |cell| cell % 30 > 0);
    // A tile goes about 25 cells at 5 moves each, and the blank as far again to fetch it.
    assert!(constructed_cost(&column) < 30 * 25 * 6);
}

#[test]
fn tile_costs_get_a_good_solution_too() {
    let mut random = Pcg64::seed_from_u64(23);
    for (shape, most) in [(rectangle(5, 5), 1.8), (rectangle(8, 8), 1.8), (Shape::hexagon(), 2.5)] {
        let heavy = classic(&shape, &mut random).with_tile_costs(slidewise::TileCosts::Square).unwrap();
        let outcome = Solver::with_cache(None).solve(&heavy, &options(Effort::Fast, None));
        let ratio = f64::from(checked_cost(&heavy, &outcome)) / f64::from(outcome.lower_bound.unwrap());
        assert!(ratio < most, "{ratio} times the bound on {shape}");
    }
}

fn leaving_open(whole: &Puzzle, mut is_open: impl FnMut(usize) -> bool) -> Puzzle {
    let tiles = whole.goal().unwrap().tiles().iter().enumerate();
    let cells: Vec<_> = tiles.map(|(cell, &tile)| (!is_open(cell)).then_some(tile)).collect();
    let goal = Goal::Partial(slidewise::PartialGoal::new(whole.shape().clone(), cells).unwrap());
    Puzzle::with(whole.start().clone(), Some(&goal), whole.rules()).unwrap()
}
