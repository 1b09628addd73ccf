//! Every item at the crate's root.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::fs::File;
use std::hash::Hash;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use serde::Serialize;
use slidewise::explain::{Audit, AuditError, Check, Comparison, Sampling, Tree};
use slidewise::search::{Cancel, Cost, Problem, Reversible};
use slidewise::*;

use super::signatures::{Plain, any};

/// `Send` and not `Sync`, which is all that `solve_many` asks.
type Boards = Box<dyn Iterator<Item = (String, Result<Puzzle, String>)> + Send>;
type Sink = Box<dyn FnMut(Outcome) -> ControlFlow<()> + Send>;

fn _types() {
    implements!(GenerateError: Clone + Eq + Error + Plain);
    variants!(GenerateError {
        TooFew { exist: u64, wanted: u64, distance: Option<Cost> }, Limit { found: u64, wanted: u64,
        reason: String }
    });

    implements!(Generation: Clone + Debug + Eq + Default + Plain);
    fields!(Generation { count: u64, seed: u64, distance: Option<Cost> });

    implements!(Heuristic: Clone + Debug + PartialEq + Display + FromStr<Err = NameError> + Send + Sync + Unpin);
    functions!(Heuristic {
        fn custom(&str, fn(&Board) -> Result<f64, CallbackError>) -> Heuristic;
    });

    implements!(Entry: Clone + Debug + Plain);
    fields!(Entry { id: String, puzzle: Result<Puzzle, ReadError>, assumed_shape: bool, assumed_goal: bool });
    functions!(Entry {
        fn column(&Entry, &str) -> Option<&str>;
    });

    implements!(Notation: Copy + Debug + Default + Eq + Plain);
    variants!(Notation { Tile, Blank, Compact, Numbers });
    functions!(Notation {
        fn read(Notation, &Puzzle, &str) -> Result<Vec<Step>, ReadError>;
    });

    implements!(ReadError: Clone + Eq + Error + From<PuzzleError> + Plain);
    functions!(ReadError {
        fn cause(&ReadError) -> &str;
        fn position(&ReadError) -> Option<(usize, usize)>;
    });

    implements!(Board: FromStr<Err = ReadError> + Display + Serialize + Clone + Debug + Eq + Hash + Plain);
    functions!(Board {
        fn to_svg(&Board) -> Option<String>;
        fn draw(&Board) -> String;
        fn new(Shape, &[Tile]) -> Result<Board, PuzzleError>;
        fn shape(&Board) -> &Shape;
        fn tiles(&Board) -> &[Tile];
    });

    implements!(Direction: Copy + Debug + Eq + Hash + Plain);
    variants!(Direction { Up, Down, Left, Right });
    functions!(Direction {
        fn opposite(Direction) -> Direction;
    });

    implements!(Goal: FromStr<Err = ReadError> + Clone + Debug + Eq + Plain);
    variants!(Goal { BlankLast, BlankFirst, Snail, Board(Board) });
    functions!(Goal {
        fn name(&Goal) -> Option<&'static str>;
        fn on(&Goal, &Shape) -> Result<Board, PuzzleError>;
    });

    implements!(HopCost: Copy + Debug + Default + Eq + Hash + Plain);
    variants!(HopCost { Hopped, Distance, Unit });

    implements!(Metric: Copy + Debug + Default + Eq + Hash + Plain);
    variants!(Metric { Tile, Slide });

    implements!(Puzzle: Clone + Debug + Eq + Reversible + Plain);
    functions!(Puzzle {
        fn new(Board) -> Result<Puzzle, PuzzleError>;
        fn with(Board, Option<&Goal>, Rules) -> Result<Puzzle, PuzzleError>;
        fn start(&Puzzle) -> &Board;
        fn goal(&Puzzle) -> Option<&Board>;
        fn shape(&Puzzle) -> &Shape;
        fn rules(&Puzzle) -> Rules;
        fn cost_of(&Puzzle, &[Step]) -> Option<Cost>;
        fn solvability(&Puzzle) -> Solvability;
    });

    implements!(PuzzleError: Clone + Eq + Error + Plain);
    variants!(PuzzleError {
        NoCells, TooManyCells, WrongCount { cells: usize, tiles: usize }, NoBlank, WrongTiles {
        surplus: Vec<(Tile, bool)>, missing: Vec<Tile> }, Unfit(String)
    });

    implements!(Rules: Copy + Debug + Eq + Hash + Default + Plain);
    fields!(Rules { metric: Metric, max_hop: usize, hop_cost: HopCost });

    implements!(Shape: FromStr<Err = ReadError> + Display + Clone + Debug + Eq + Hash + Plain);
    functions!(Shape {
        fn rectangle(usize, usize) -> Result<Shape, PuzzleError>;
        fn cross() -> Shape;
        fn hexagon() -> Shape;
        fn hop_row(usize, usize) -> Result<Shape, PuzzleError>;
        fn grid(usize, usize, &dyn Fn(usize, usize) -> bool) -> Result<Shape, PuzzleError>;
        fn cells(&Shape) -> usize;
        fn rows(&Shape) -> usize;
        fn columns(&Shape) -> usize;
        fn position(&Shape, usize) -> (usize, usize);
        fn cell_at(&Shape, usize, usize) -> Option<usize>;
        fn neighbours(&Shape, usize) -> &[usize];
    });

    implements!(Step: Serialize + Copy + Debug + Eq + Hash + Plain);
    functions!(Step {
        fn new(usize, usize) -> Step;
        fn from(Step) -> usize;
        fn to(Step) -> usize;
        fn reversed(Step) -> Step;
    });

    implements!(PuzzleAction: Copy + Debug + Eq + Plain);

    implements!(Scrambler: Plain);
    functions!(Scrambler {
        fn new(&Puzzle, u64) -> Scrambler;
        fn board(&mut Scrambler) -> Board;
        fn boards(&Scrambler) -> Option<u64>;
    });

    implements!(Solvability: Clone + Debug + Eq + Plain);
    variants!(Solvability { Solvable, Unsolvable { reason: String, reachable: Vec<Goal> } });
    functions!(Solvability {
        fn is_solvable(&Solvability) -> bool;
        fn reason(&Solvability) -> Option<&str>;
    });

    implements!(Algorithm: Clone + Debug + Default + PartialEq + Display + FromStr<Err = NameError> + Send + Sync + Unpin);
    variants!(Algorithm {
        DepthFirst, BreadthFirst, UniformCost, IterativeDeepening, Greedy, AStar, WeightedAStar(f64),
        IdaStar, Bidirectional, Beam(usize), BestFirst(CustomPriority)
    });
    functions!(Algorithm {
        fn best_first(&str, fn(&Candidate) -> Result<f64, CallbackError>) -> Algorithm;
        fn is_informed(&Algorithm) -> bool;
    });

    implements!(Candidate: Clone + Debug + Plain);
    fields!(Candidate { board: Board, depth: u32, g: Cost, h: f64 });

    implements!(CustomPriority: Clone + Debug + PartialEq + Send + Sync + Unpin);

    implements!(MoveOrder: Copy + Debug + Eq + Hash + Default + Display + FromStr<Err = NameError> + Plain);

    implements!(Effort: Copy + Debug + Default + Eq + Plain);
    variants!(Effort { Auto, Optimal, Fast });

    implements!(Options: Clone + Debug + Default + Send + Sync + Unpin);
    fields!(Options {
        effort: Effort, time_limit: Option<Duration>, max_nodes: Option<u64>, max_memory: Option<u64>,
        tables: Tables, threads: Option<usize>, algorithm: Option<Algorithm>, heuristic: Option<Heuristic>,
        heuristic_command: Option<String>, move_order: MoveOrder, tie_break: TieBreak
    });

    implements!(Outcome: Clone + Debug + Serialize + Plain);
    fields!(Outcome {
        id: String, status: Status, reason: Option<String>, puzzle: Option<Puzzle>,
        steps: Option<Vec<Step>>, cost: Option<Cost>, optimal: bool, lower_bound: Option<Cost>,
        algorithm: Option<String>, heuristic: Option<String>, expanded: u64, generated: u64, max_depth: u32,
        seconds: f64, table_seconds: f64
    });
    functions!(Outcome {
        fn moves(&Outcome) -> Option<String>;
        fn goal(&Outcome) -> Option<Board>;
    });

    implements!(Progress: Clone + Debug + PartialEq + Plain);
    variants!(Progress { Bound(Cost), Best(Cost), Expanded(u64), Building(f64), Notice(String) });

    implements!(Settings: Clone + Debug + Default + Send + Sync + Unpin);
    fields!(Settings {
        shape: Option<Shape>, goal: Option<Goal>, rules: Rules, options: Options, notation: Notation
    });
    functions!(Settings {
        fn set(&mut Settings, &str, &str) -> Result<&mut Settings, ReadError>;
        fn reader(&Settings, File, &str) -> Reader<File>;
        fn puzzle(&Settings, &str) -> Result<Puzzle, ReadError>;
        fn solved_puzzle(&Settings) -> Result<Puzzle, ReadError>;
    });

    implements!(Solver: Default + Plain);
    functions!(Solver {
        fn audit(&Solver, &Puzzle, &Options, Sampling, &Watch) -> Result<Audit, AuditError>;
        fn check(&Solver, &Puzzle, &str, Notation, &Options, &Watch) -> Check;
        fn tree(&Solver, &Puzzle, &Options, usize, Notation, &Watch) -> Tree;
        fn solve_many(&Solver, Boards, &Options, &Watch, Sink);
        fn estimates(&Solver, &Puzzle, &Options, &[Board]) -> Result<Vec<f64>, String>;
        fn new() -> Solver;
        fn with_cache(Option<PathBuf>) -> Solver;
        fn solve(&Solver, &Puzzle, &Options) -> Outcome;
        fn solve_watched(&Solver, &Puzzle, &Options, &Watch) -> Outcome;
    });

    implements!(Status: Copy + Debug + Eq + Serialize + Plain);
    variants!(Status { Solved, Unsolvable, Limit, Invalid });

    implements!(Tables: Copy + Debug + Default + Eq + Plain);
    variants!(Tables { Auto, Largest });

    implements!(Watch: Clone + Default + Send + Sync + Unpin);
    functions!(Watch {
        fn cancel(Watch, Cancel) -> Watch;
        fn listen(Watch, fn(Progress)) -> Watch;
    });
}

fn _the_rest(solver: &Solver, puzzle: &Puzzle, options: &Options, watch: &Watch) {
    let _: (u16, Box<dyn Error + Send + Sync>) = (any::<Tile>(), any::<CallbackError>());
    let _: &[&str] = Settings::NAMES;
    implements!(Puzzle: Problem<State = Board, Action = PuzzleAction> + Reversible);
    implements!(Reader<File>: Iterator<Item = Entry> + Send);
    let (Direction::Up | Direction::Down | Direction::Left | Direction::Right) = any();

    let _: &dyn Display = &Notation::Tile.write(puzzle, any::<&[Step]>());
    let _: Vec<Board> = any::<&Outcome>().boards().collect();
    let _: Vec<Outcome> = solver.compare("id", puzzle, any::<&mut Comparison>(), options, watch).collect();
    let _: Result<Vec<Result<Board, GenerateError>>, GenerateError> =
        solver.generate(puzzle, any::<&Generation>(), options, watch).map(Iterator::collect);
}

#[test]
fn the_options_take_their_values() {
    for (name, values) in [
        ("shape", "2x3;cross;hex;hop:3+3"),
        ("goal", "blank-last;blank-first;snail;1 2/3 0;WWEBB"),
        ("metric", "tile;slide;stm;mtm"),
        ("max-hop", "0;3"),
        ("hop-cost", "hopped;distance;unit"),
        ("algorithm", "dfs;bfs;ucs;ids;greedy;astar;astar(weight=2);idastar;bidirectional;beam(width=500)"),
        ("heuristic", "zero;misplaced;euclidean;gaschnig;manhattan;linear-conflict;inversions;command"),
        ("heuristic", "pdb;pdb(1 2 3|4 5 6 7 8);max(manhattan, 2*misplaced)"),
        ("heuristic-command", "cat"),
        ("move-order", "UDLR;RLDU"),
        ("tie-break", "low-h;fifo;lifo"),
        ("optimal", "true;false"),
        ("fast", "true;false"),
        ("time-limit", "2000ms;2s;5m;1h"),
        ("max-nodes", "0;1000"),
        ("max-memory", "512M;8G;1000000B"),
        ("tables", "auto;largest"),
        ("threads", "1;64"),
        ("notation", "tile;blank;compact;numbers"),
    ] {
        assert!(Settings::NAMES.contains(&name), "{name}");
        for value in values.split(';') {
            Settings::default().set(name, value).unwrap().set(&name.replace('-', "_"), value).unwrap();
        }
    }
}
