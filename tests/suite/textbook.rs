//! The named algorithms and heuristics, against an exhaustive search that shares no code with them.

mod course_rules;
mod variants;

use std::collections::{BTreeSet, HashMap};

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use slidewise::{Algorithm, Board, Goal, Heuristic, HopCost, Metric, Options, Outcome, Puzzle, Rules, Shape};
use slidewise::{Solver, Status, Tile};

type Tiles = Vec<Tile>;

/// A small puzzle with every true distance.
pub(crate) struct Solved {
    pub(crate) puzzle: Puzzle,
    is_hop_row: bool,
    pub(crate) distances: HashMap<Tiles, u32>,
}

impl Solved {
    /// Dijkstra's search outwards from the goals, as far as `horizon`.
    fn new(puzzle: Puzzle, horizon: u32) -> Self {
        let row = puzzle.start().to_string();
        let mut goals: Vec<Board> = puzzle.goal().cloned().into_iter().collect();
        if goals.is_empty() {
            let sorted = "W".repeat(row.matches('W').count()) + &"B".repeat(row.matches('B').count());
            goals.extend(
                (0..row.len()).map(|at| format!("{}E{}", &sorted[..at], &sorted[at..]).parse().unwrap()),
            );
        }
        let mut solved = Self { puzzle, is_hop_row: row.contains('E'), distances: HashMap::new() };
        let mut waiting: BTreeSet<_> = goals.iter().map(|goal| (0, goal.tiles().to_vec())).collect();
        while let Some((distance, tiles)) = waiting.pop_first().filter(|nearest| nearest.0 <= horizon) {
            if !solved.distances.contains_key(&tiles) {
                waiting.extend(solved.moves(&tiles).into_iter().map(|(next, cost)| (distance + cost, next)));
                solved.distances.insert(tiles, distance);
            }
        }
        solved
    }

    pub(crate) fn moves(&self, tiles: &[Tile]) -> Vec<(Tiles, u32)> {
        let (shape, rules) = (self.puzzle.shape(), self.puzzle.rules());
        let mut moves = Vec::new();
        for blank in (0..tiles.len()).filter(|&cell| tiles[cell] == 0) {
            for &neighbour in shape.neighbours(blank) {
                let (mut pushed, mut behind, mut at) = (tiles.to_vec(), blank, Some(neighbour));
                for far in 1u32.. {
                    let Some(cell) = at else { break };
                    if self.is_hop_row {
                        pushed = tiles.to_vec();
                    }
                    pushed.swap(cell, if self.is_hop_row { blank } else { behind });
                    let cost = match rules.hop_cost {
                        HopCost::Hopped if self.is_hop_row => (far - 1).max(1),
                        HopCost::Distance if self.is_hop_row => far,
                        _ => 1,
                    };
                    moves.push((pushed.clone(), cost));
                    let goes_on = if self.is_hop_row {
                        far as usize <= rules.max_hop
                    } else {
                        rules.metric == Metric::Slide
                    };
                    let (here, there) = (shape.position(cell), shape.position(behind));
                    let beyond = ((2 * here.0).wrapping_sub(there.0), (2 * here.1).wrapping_sub(there.1));
                    (behind, at) = (cell, shape.cell_at(beyond.0, beyond.1).filter(|_| goes_on));
                }
            }
        }
        moves
    }

    pub(crate) fn board(&self, tiles: &[Tile]) -> Board {
        Board::new(self.puzzle.shape().clone(), tiles).unwrap()
    }

    /// The puzzle from a random state that is at most `farthest` from the goal, with its optimum.
    pub(crate) fn pick(&self, farthest: u32, random: &mut Pcg32) -> (Puzzle, u32) {
        let mut near: Vec<_> = self.distances.iter().filter(|state| *state.1 <= farthest).collect();
        near.sort();
        let &(tiles, &optimum) = near.choose(random).unwrap();
        let goal = self.puzzle.goal().cloned().map(Goal::Board);
        (Puzzle::with(self.board(tiles), goal.as_ref(), self.puzzle.rules()).unwrap(), optimum)
    }

    fn admissible_heuristics(&self) -> &'static [&'static str] {
        let rules = self.puzzle.rules();
        match self.is_hop_row {
            true if rules.hop_cost == HopCost::Unit => &["zero", "misplaced"],
            true => &["zero", "misplaced", "inversions", "max(misplaced, inversions)"],
            false if rules.metric == Metric::Slide => &["zero", "pdb"],
            // The hexagon's tables take too long to build for each of many goals.
            false if self.puzzle.shape().cells() > 12 => {
                &["misplaced", "euclidean", "gaschnig", "manhattan", "linear-conflict"]
            }
            false => &["zero", "misplaced", "euclidean", "gaschnig", "manhattan", "linear-conflict", "pdb"],
        }
    }
}

/// Hop rows, the hexagon, and grids with holes, repeated tiles, several blanks and either metric.
pub(crate) fn random_puzzle(random: &mut Pcg32) -> Solved {
    let mut rules = Rules::default();
    let mut horizon = u32::MAX;
    let (shape, mut tiles): (Shape, Tiles) = match random.random_range(0..12) {
        0..3 => {
            rules.max_hop = random.random_range(0..4);
            rules.hop_cost = *[HopCost::Hopped, HopCost::Distance, HopCost::Unit].choose(random).unwrap();
            let row = format!(
                "{}E{}",
                "B".repeat(random.random_range(1..5)),
                "W".repeat(random.random_range(1..4))
            );
            let row: Board = row.parse().unwrap();
            if random.random_bool(0.5) {
                return Solved::new(Puzzle::with(row, None, rules).unwrap(), horizon);
            }
            (row.shape().clone(), row.tiles().to_vec())
        }
        3 => {
            horizon = 5;
            let kinds = random.random_range(6..30);
            (Shape::hexagon(), (0..19).map(|tile| tile.min(kinds)).collect())
        }
        _ => {
            let (rows, columns) = *[(2, 3), (3, 2), (3, 3), (2, 4), (1, 4), (3, 4)].choose(random).unwrap();
            let holes = [(); 2].map(|()| random.random_range(0..2 * rows * columns));
            let shape =
                Shape::grid(rows, columns, |row, column| !holes.contains(&(row * columns + column))).unwrap();
            let cells = shape.cells() as Tile;
            let blanks = *[1, 1, 2].choose(random).unwrap();
            if blanks == 1 && random.random_bool(0.3) {
                rules.metric = Metric::Slide;
            }
            let kinds = if cells > 7 { 3 - cells / 10 } else { random.random_range(2..12) };
            (shape, (0..cells).map(|cell| (cell + 1).saturating_sub(blanks).min(kinds)).collect())
        }
    };
    tiles.shuffle(random);
    let goal = Board::new(shape, tiles).unwrap();
    Solved::new(Puzzle::with(goal.clone(), Some(&Goal::Board(goal)), rules).unwrap(), horizon)
}

pub(crate) fn named(algorithm: &str, heuristic: Option<&str>) -> Options {
    let mut options = Options::default();
    options.algorithm = Some(algorithm.parse().unwrap());
    options.heuristic = heuristic.map(|heuristic| heuristic.parse().unwrap());
    options
}

pub(crate) fn puzzle(board: &str) -> Puzzle {
    Puzzle::new(board.parse().unwrap()).unwrap()
}

fn solve(board: &str, options: &Options) -> Outcome {
    Solver::with_cache(None).solve(&puzzle(board), options)
}

#[test]
fn built_in_heuristics_are_admissible_and_consistent() {
    let (solver, random) = (Solver::with_cache(None), &mut Pcg32::seed_from_u64(1));
    for _ in 0..150 {
        let solved = random_puzzle(random);
        let boards: Vec<Board> = solved.distances.keys().map(|tiles| solved.board(tiles)).collect();
        let moves: Vec<_> = boards.iter().map(|board| solved.moves(board.tiles())).collect();
        for heuristic in solved.admissible_heuristics().iter().copied().map(Some).chain([None]) {
            let values = solver.estimates(&solved.puzzle, &named("astar", heuristic), &boards).unwrap();
            let h: HashMap<&[Tile], f64> = boards.iter().map(Board::tiles).zip(values).collect();
            for (board, moves) in boards.iter().zip(&moves) {
                let here = h[board.tiles()] - 1e-9;
                assert!(here <= solved.distances[board.tiles()].into(), "{heuristic:?} on {board}");
                for (next, cost) in moves {
                    let holds = h.get(&next[..]).is_none_or(|there| here <= there + f64::from(*cost));
                    assert!(holds, "{heuristic:?} from {board} to {next:?}");
                }
            }
        }
    }
}

#[test]
fn optimal_algorithms_find_and_prove_the_optimum() {
    let (solver, random) = (Solver::with_cache(None), &mut Pcg32::seed_from_u64(2));
    for _ in 0..150 {
        let solved = random_puzzle(random);
        let has_unit_costs = !solved.is_hop_row || solved.puzzle.rules().hop_cost == HopCost::Unit;
        let mut runs = vec![("ucs", None), ("bidirectional", None), ("astar(weight=0.5)", None)];
        runs.extend([("bfs", None), ("ids", None)].into_iter().filter(|_| has_unit_costs));
        for heuristic in solved.admissible_heuristics().iter().copied().map(Some).chain([None]) {
            runs.extend([("astar", heuristic), ("idastar", heuristic)]);
        }
        for (algorithm, heuristic) in runs {
            let (puzzle, optimum) = solved.pick(if algorithm.starts_with("id") { 7 } else { 99 }, random);
            let mut options = named(algorithm, heuristic);
            options.tie_break = ["low-h", "fifo", "lifo"].choose(random).unwrap().parse().unwrap();
            options.move_order = ["UDLR", "RLDU", "LURD"].choose(random).unwrap().parse().unwrap();
            let outcome = solver.solve(&puzzle, &options);
            assert_eq!((outcome.cost, outcome.optimal), (Some(optimum), true), "{options:?} on {puzzle:?}");
        }
    }
}

#[test]
fn no_search_claims_more_than_is_true() {
    let (solver, random) = (Solver::with_cache(None), &mut Pcg32::seed_from_u64(3));
    for _ in 0..150 {
        let solved = random_puzzle(random);
        let base = if solved.is_hop_row { "inversions" } else { "linear-conflict" };
        for algorithm in
            ["dfs", "bfs", "ids", "greedy", "astar", "astar(weight=3)", "idastar", "beam(width=2)"]
        {
            let (puzzle, optimum) = solved.pick(99, random);
            let tripled = format!("3*{base}");
            let mut options = named(algorithm, *[None, Some(base), Some(&tripled)].choose(random).unwrap());
            options.max_nodes = [3, 30, 3000].choose(random).copied();
            let outcome = solver.solve(&puzzle, &options);
            assert!(matches!(outcome.status, Status::Solved | Status::Limit), "{outcome:?}");
            assert!(outcome.lower_bound.unwrap() <= optimum, "{outcome:?}");
            assert_eq!(outcome.optimal, outcome.cost == outcome.lower_bound, "{outcome:?}");
            assert!(Some(outcome.expanded) <= options.max_nodes);
        }
    }
}

#[test]
fn the_hop_exercise_takes_the_sample_path() {
    let boards: Vec<_> =
        solve("EWBWBWB", &named("astar", None)).boards().map(|board| board.to_string()).collect();
    assert_eq!(boards, ["EWBWBWB", "WWBEBWB", "WWBWBEB", "WWEWBBB"]);
}

#[test]
fn a_move_straight_back_is_not_counted() {
    let outcome = solve("1 2 3/4 0 5/7 8 6", &named("astar", None));
    assert_eq!((outcome.expanded, outcome.generated, outcome.max_depth), (2, 6, 2));
}

#[test]
fn each_heuristic_has_its_textbook_value() {
    for (board, heuristic, value) in [
        ("7 2 4/5 0 6/8 3 1", "misplaced", 6.0),
        ("7 2 4/5 0 6/8 3 1", "manhattan", 14.0),
        ("2 1 3/5 4 6/7 8 0", "gaschnig", 6.0),
        ("5 2 3/4 1 6/7 8 0", "euclidean", 2.0 * 2f64.sqrt()),
        ("3 1 2/4 5 6/7 8 0", "linear-conflict", 4.0 + 2.0),
        ("1 2 3/6 5 4/7 8 0", "linear-conflict", 4.0 + 4.0),
        ("1 2 3/5 . 4/6 7 0", "manhattan", 8.0),
        ("BBBWWEW", "inversions", 9.0),
        ("BWEWB", "misplaced", 2.0),
        ("1 2 3/4 5 6/7 0 8", "manhattan - 5", 0.0),
    ] {
        let puzzle = puzzle(board);
        let found = Solver::with_cache(None).estimates(
            &puzzle,
            &named("astar", Some(heuristic)),
            &[puzzle.start().clone()],
        );
        assert_eq!(found.unwrap(), [value], "{heuristic} on {board}");
    }
}

#[test]
fn every_width_of_board_is_searched() {
    for side in [4, 5, 6, 7, 200] {
        let shape = Shape::grid(side, side, |row, column| side < 7 || (row, column) != (1, 1)).unwrap();
        let mut tiles = Goal::BlankLast.on(&shape).unwrap().tiles().to_vec();
        tiles[shape.cells() - 4..].rotate_right(1);
        let puzzle = Puzzle::new(Board::new(shape, tiles).unwrap()).unwrap();
        for heuristic in ["misplaced", "euclidean", "gaschnig", "manhattan", "linear-conflict"] {
            let outcome = Solver::with_cache(None).solve(&puzzle, &named("astar", Some(heuristic)));
            assert_eq!((outcome.cost, outcome.expanded), (Some(3), 3), "{heuristic} on {side}");
        }
    }
}

#[test]
fn a_heuristic_that_does_not_fit_or_fails_is_explained() {
    let mut failing = Options::default();
    failing.heuristic = Some(Heuristic::custom("mine", |_| Err("no idea".into())));
    let mut unranked = Options::default();
    unranked.algorithm = Some(Algorithm::best_first("mine", |_| Ok(f64::NAN)));
    for (board, options, cause) in [
        ("BWE", named("astar", Some("manhattan")), "use inversions"),
        ("BWE", named("astar", Some("pdb")), "use inversions"),
        ("1 2/0 3", named("astar", Some("inversions")), "use manhattan"),
        ("1 2/0 3", named("astar", Some("command")), "--heuristic-command"),
        ("1 2/0 3", named("astar", Some("1/manhattan")), "not a finite number on 1 2/3 0"),
        ("1 2/0 3", failing, "mine failed on 1 2/0 3: no idea"),
        ("1 2/0 3", unranked, "NaN"),
    ] {
        let outcome = solve(board, &options);
        assert_eq!(outcome.status, Status::Invalid);
        assert!(outcome.reason.as_ref().unwrap().contains(cause), "{outcome:?}");
    }
}

#[test]
fn a_custom_priority_orders_the_search() {
    let mut options = Options::default();
    options.algorithm = Some(Algorithm::best_first("f", |node| Ok(f64::from(node.g) + node.h)));
    let [custom, astar] = [options, named("astar", None)].map(|options| solve("0 8 6/2 7 5/1 3 4", &options));
    assert_eq!((custom.steps, custom.expanded, custom.optimal), (astar.steps, astar.expanded, false));
}

#[cfg(unix)]
mod program {
    use super::*;

    fn with_command(command: &str) -> Options {
        let mut options = Options::default();
        options.heuristic_command = Some(command.into());
        options
    }

    #[test]
    fn one_process_serves_every_board_and_is_never_trusted() {
        let folder = tempfile::tempdir().unwrap();
        let log = folder.path().join("goals");
        let script =
            format!("echo $SLIDEWISE_GOAL >> '{}'; while read board; do echo 0.5; done", log.display());
        let solver = Solver::with_cache(None);
        for (board, cost) in [("1 2 3/4 0 5/7 8 6", 2), ("0 1 2/4 5 3/7 8 6", 4)] {
            let outcome = solver.solve(&puzzle(board), &with_command(&script));
            assert_eq!((outcome.cost, outcome.optimal), (Some(cost), false));
        }
        assert_eq!(std::fs::read_to_string(log).unwrap(), "1 2 3/4 5 6/7 8 0\n");
    }

    #[test]
    fn a_failure_names_the_board() {
        for (script, cause) in [
            ("exit 7", "exit status: 7"),
            ("read board; echo hello", "printed \"hello\""),
            ("read board; echo NaN", "printed \"NaN\""),
            ("read board; echo -1", "printed \"-1\""),
        ] {
            let outcome = solve("1 2/0 3", &with_command(script));
            let reason = outcome.reason.unwrap();
            assert_eq!(outcome.status, Status::Invalid);
            assert!(reason.contains(cause) && reason.contains("1 2/0 3"), "{reason}");
        }
    }

    #[test]
    fn the_time_limit_ends_a_silent_program() {
        let mut options = with_command("sleep 600");
        options.time_limit = Some(std::time::Duration::from_millis(50));
        assert_eq!(solve("1 2/0 3", &options).status, Status::Limit);
    }
}
