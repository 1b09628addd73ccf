//! The options: the typed settings, and a row for each that the command line, the server and Python all read.

use std::time::Duration;

use super::spec::OptionSpec;
use super::spec::groups::*;
use super::units::{bytes, count, named, one_of, size, time};
use super::{Algorithm, MoveOrder};
use crate::heuristic::Heuristic;
use crate::notation::{Notation, PuzzleKind, ReadAs, ReadError, TrayOptions, quoted};
use crate::puzzle::{Goal, HopCost, Metric, Rules, Shape, Tile, TileCosts};
use crate::search::{Duplicates, GoalTest, TieBreak};

/// How much a proof is worth to the caller.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effort {
    /// A proof up to 16 cells and on the cross; elsewhere the best found in the time limit, by default 10 s.
    #[default]
    Auto,
    /// A proven shortest solution or nothing.
    Optimal,
    /// A good solution at once.
    Fast,
}

/// When pattern databases are built.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tables {
    /// They grow as the work so far justifies.
    #[default]
    Auto,
    /// The strongest that fit are built or loaded before the first board.
    Largest,
}

/// How to solve. Each field is the command-line option of the same name.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// How much a proof is worth.
    pub effort: Effort,
    /// The time for each board, table building included.
    pub time_limit: Option<Duration>,
    /// The expansions for each board.
    pub max_nodes: Option<u64>,
    /// Bytes for the whole process; by default half of what the machine or its container has.
    pub max_memory: Option<u64>,
    /// When pattern databases are built.
    pub tables: Tables,
    /// Threads to use; by default one for each core.
    pub threads: Option<usize>,
    /// The textbook search to run. Naming it, a heuristic, a command, a rule for duplicates or a goal test turns the
    /// tuned searches off.
    pub algorithm: Option<Algorithm>,
    /// The textbook search's estimate.
    pub heuristic: Option<Heuristic>,
    /// A shell command that reads a board a line and answers a number a line: the heuristic `command`.
    pub heuristic_command: Option<String>,
    /// The order in which a textbook search tries the blank's directions.
    pub move_order: MoveOrder,
    /// Which of two nodes of equal priority a textbook search expands first.
    pub tie_break: TieBreak,
    /// Which successors a textbook search drops as repeats; by default each algorithm has its own rule.
    pub duplicates: Option<Duplicates>,
    /// When a textbook search tests a node for the goal; by default when it is expanded.
    pub goal_test: Option<GoalTest>,
    /// Whether to prove the least cost, and then count and list every solution of that cost.
    pub all: bool,
    /// How many of them to list; by default 1,000. Setting it implies `all`.
    pub max_solutions: Option<usize>,
}

/// Everything that the command line's shared options say: how boards are read, and how they are solved.
///
/// ```
/// use slidewise::{Settings, Solver};
///
/// let mut settings = Settings::default();
/// settings.set("goal", "snail")?.set("time-limit", "2s")?;
/// let puzzle = settings.puzzle("812043765")?;
/// assert_eq!(Solver::new().solve(&puzzle, &settings.options).cost, Some(5));
/// # Ok::<(), slidewise::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// The shape of every board, needed only where the text does not show it.
    pub shape: Option<Shape>,
    /// The goal of every board. It wins over an input's own.
    pub goal: Option<Goal>,
    /// Which moves are legal and what they cost.
    pub rules: Rules,
    /// What it costs to move each tile.
    pub tile_costs: TileCosts,
    /// How to solve.
    pub options: Options,
    /// How moves are written and read.
    pub notation: Notation,
    /// What the boards of an input are to one another: the option `read`.
    pub read_as: ReadAs,
    pub(super) tray: TrayOptions,
    /// What `goal` became when its text was given. The text counts only as long as it is that.
    pub(super) goal_as_read: Option<Goal>,
    /// A goal that was written as a flat list, and so takes the shape of each board.
    pub(super) flat_goal: Option<Vec<Option<Tile>>>,
}

type OptionRow = OptionSpec<Settings>;

#[rustfmt::skip]
pub(crate) const OPTIONS: &[OptionRow] = &[
    OptionRow::new("shape", SHAPE, |s, text| text.parse().map(|shape| s.set_shape(shape)))
        .takes("SHAPE", "str | tuple[int, int]").suggests(&["3x3", "4x4", "5x5", "cross", "hex"]).served()
        .help("RxC (rows first), cross, hex or hop:3+3; needed only where the text does not show it"),
    OptionRow::new("goal", GOAL, |s, text| s.read_goal(text))
        .takes("GOAL", "BoardLike").suggests(&["blank-last", "blank-first", "snail"]).served()
        .help("blank-last, blank-first, snail, a board or hop state, or a file with one [default: the input's \
               own, else blank-first on the cross, else blank-last]"),
    OptionRow::new("puzzle", SHAPE, |s, text| put(&mut s.tray.kind, one_of(text, KINDS).map(Some)))
        .takes("KIND", "str").suggests(&["tiles", "blocks", "rush-hour"]).served()
        .help("Numbered tiles, sliding blocks of any shape, or cars that keep their lanes [default: what the text \
               shows]"),
    OptionRow::new("read", SHAPE, |s, text| put(&mut s.read_as, one_of(text, READINGS)))
        .takes("HOW", "str").suggests(&["auto", "pairs", "batch", "positions"]).served()
        .help("auto: titles tell starts from goals; pairs: each start is followed by its goal; batch: all are \
               starts; positions: lists give the cell of each tile [default: auto]"),
    OptionRow::new("metric", METRIC, |s, text| put(&mut s.rules.metric, one_of(text, METRICS)).map(|()| s.tray.has_metric = true))
        .takes("METRIC", "str").suggests(&["tile", "slide", "piece"]).served()
        .help("What one move is: one cell, a slide in a line, or on a tray any trip of one piece [default: tile; \
               piece on blocks, slide on rush-hour]"),
    OptionRow::new("tile-cost", METRIC, |s, text| put(&mut s.tile_costs, named(text)))
        .takes("COST", "str | dict[int, int]").suggests(&["unit", "number", "square"]).served()
        .help("What moving a tile costs: 1, its number, its number squared, or by a list such as 1=5,2=9 \
               [default: unit]"),
    OptionRow::new("max-hop", HOP, |s, text| put(&mut s.rules.max_hop, size(text, 0)))
        .takes("N", "int").served()
        .help("The most tiles that one hop may pass [default: 2]"),
    OptionRow::new("hop-cost", HOP, |s, text| put(&mut s.rules.hop_cost, one_of(text, HOP_COSTS)))
        .takes("COST", "str").suggests(&["hopped", "distance", "unit"]).served()
        .help("What a hop costs: the tiles hopped, the cells travelled, or 1 [default: hopped]"),

    OptionRow::new("optimal", EFFORT, |s, text| s.options.effort.switch(Effort::Optimal, text)).served()
        .help("Accept only a solution that is proven shortest"),
    OptionRow::new("fast", EFFORT, |s, text| s.options.effort.switch(Effort::Fast, text)).served()
        .help("Take a good solution at once"),
    OptionRow::new("all", SOLUTIONS, |s, text| put(&mut s.options.all, one_of(text, SWITCH))).served()
        .help("Prove the least cost, and count and list every solution of that cost"),
    OptionRow::new("max-solutions", SOLUTIONS, |s, text| put(&mut s.options.max_solutions, size(text, 0).map(Some)))
        .takes("N", "int").served()
        .help("How many of all solutions to list; it implies --all [default: 1000]"),
    OptionRow::new("time-limit", LIMITS, |s, text| put(&mut s.options.time_limit, time(text).map(Some)))
        .takes("TIME", "str | float | timedelta").served()
        .help("The time for each board, such as 2000ms, 2s or 5m"),
    OptionRow::new("max-nodes", LIMITS, |s, text| put(&mut s.options.max_nodes, count(text, 0).map(Some)))
        .takes("N", "int").served()
        .help("The most states to expand for each board"),
    OptionRow::new("max-memory", LIMITS, |s, text| put(&mut s.options.max_memory, bytes(text).map(Some)))
        .takes("SIZE", "str | int").served()
        .help("The memory for the whole process, such as 512M or 8G [default: half of the machine's]"),
    OptionRow::new("tables", LIMITS, |s, text| put(&mut s.options.tables, one_of(text, TABLES)))
        .takes("WHEN", "str").suggests(&["auto", "largest"]).served()
        .help("Grow tables as the work justifies, or start with the largest that fit [default: auto]"),
    OptionRow::new("threads", LIMITS, |s, text| put(&mut s.options.threads, size(text, 1).map(Some)))
        .takes("N", "int").served()
        .help("The threads to use [default: all cores]"),

    OptionRow::new("algorithm", ALGORITHM, |s, text| put(&mut s.options.algorithm, named(text).map(Some)))
        .takes("NAME", "str").served()
        .suggests(&["dfs", "bfs", "ucs", "ids", "greedy", "astar", "idastar", "bidirectional", "beam"])
        .help("dfs, dfs(limit=20), bfs, ucs, ids, greedy, astar, astar(weight=2), idastar, bidirectional or \
               beam(width=500)"),
    OptionRow::new("heuristic", HEURISTIC, |s, text| put(&mut s.options.heuristic, named(text).map(Some)))
        .takes("H", "str | Callable[[Board], float]").served()
        .suggests(&["zero", "misplaced", "euclidean", "gaschnig", "manhattan", "linear-conflict", "inversions",
                    "blocking", "pdb", "command"])
        .help("zero, misplaced, euclidean, gaschnig, manhattan, linear-conflict, inversions, blocking, pdb, \
               pdb(1 2 3|4 5 6 7 8), command, or a formula such as max(manhattan, 2*misplaced)"),
    OptionRow::new("heuristic-command", HEURISTIC, |s, text| put(&mut s.options.heuristic_command, command(text)))
        .takes("CMD", "str")
        .help("Your own heuristic: a program that reads a board a line and answers a number a line"),
    OptionRow::new("move-order", ORDER, |s, text| put(&mut s.options.move_order, named(text)))
        .takes("ORDER", "str").served()
        .help("The order in which the blank's directions are tried [default: UDLR]"),
    OptionRow::new("tie-break", ORDER, |s, text| put(&mut s.options.tie_break, named(text)))
        .takes("RULE", "str").suggests(&["low-h", "fifo", "lifo", "state"]).served()
        .help("Which of two equal nodes is expanded first [default: low-h]"),
    OptionRow::new("duplicates", ORDER, |s, text| put(&mut s.options.duplicates, named(text).map(Some)))
        .takes("RULE", "str").suggests(&["generated", "expanded", "path", "parent"]).served()
        .help("Drop a successor whose state was generated before, was expanded before, is on its path, or is its \
               node's parent [default: the algorithm's own rule]"),
    OptionRow::new("goal-test", ORDER, |s, text| put(&mut s.options.goal_test, named(text).map(Some)))
        .takes("WHEN", "str").suggests(&["expanded", "generated"]).served()
        .help("When a node is tested for the goal [default: expanded]"),

    OptionRow::new("notation", NOTATION, |s, text| put(&mut s.notation, one_of(text, NOTATIONS)))
        .takes("NOTATION", "str").suggests(&["tile", "blank", "compact", "numbers"]).served()
        .help("How moves are written: the way each tile goes, the way the blank goes, with run lengths, or as \
               tile numbers [default: tile]"),
];

const READINGS: &[(&str, ReadAs)] = &[
    ("auto", ReadAs::Auto),
    ("pairs", ReadAs::Pairs),
    ("batch", ReadAs::Batch),
    ("positions", ReadAs::Positions),
];
const METRICS: &[(&str, Metric)] = &[
    ("tile", Metric::Tile),
    ("slide", Metric::Slide),
    ("piece", Metric::Piece),
    ("stm", Metric::Tile),
    ("mtm", Metric::Slide),
];
const KINDS: &[(&str, PuzzleKind)] =
    &[("tiles", PuzzleKind::Tiles), ("blocks", PuzzleKind::Blocks), ("rush-hour", PuzzleKind::RushHour)];
const HOP_COSTS: &[(&str, HopCost)] =
    &[("hopped", HopCost::Hopped), ("distance", HopCost::Distance), ("unit", HopCost::Unit)];
const SWITCH: &[(&str, bool)] = &[("true", true), ("false", false)];
const TABLES: &[(&str, Tables)] = &[("auto", Tables::Auto), ("largest", Tables::Largest)];
pub(crate) const NOTATIONS: &[(&str, Notation)] = &[
    ("tile", Notation::Tile),
    ("blank", Notation::Blank),
    ("compact", Notation::Compact),
    ("numbers", Notation::Numbers),
];

fn put<T>(setting: &mut T, value: Result<T, String>) -> Result<(), ReadError> {
    value.map(|value| *setting = value).map_err(ReadError::new)
}

fn command(text: &str) -> Result<Option<String>, String> {
    if text.trim().is_empty() { Err("the command is empty".into()) } else { Ok(Some(text.into())) }
}

impl Effort {
    fn switch(&mut self, wanted: Self, text: &str) -> Result<(), ReadError> {
        match one_of(text, SWITCH).map_err(ReadError::new)? {
            true if ![Self::Auto, wanted].contains(self) => {
                return Err(ReadError::new("--optimal and --fast exclude each other"));
            }
            true => *self = wanted,
            false if *self == wanted => *self = Self::Auto,
            false => {}
        }
        Ok(())
    }
}

impl Settings {
    /// The names that [`Settings::set`] takes.
    pub const NAMES: &[&str] = &{
        let (mut names, mut row) = ([""; OPTIONS.len()], 0);
        while row < names.len() {
            (names[row], row) = (OPTIONS[row].name, row + 1);
        }
        names
    };

    /// Sets the option `name`, spelt as on the command line or with `_` for `-`, from its text there.
    /// `optimal`, `fast` and `all` take `true` or `false`.
    ///
    /// `heuristic-command` names a program that solving will run, so never pass it on from a stranger.
    pub fn set(&mut self, name: &str, value: &str) -> Result<&mut Self, ReadError> {
        let name = name.replace('_', "-");
        let option = OPTIONS.iter().find(|option| option.name == name).ok_or_else(|| {
            ReadError::new(format!(
                "{} is not an option; there are {}",
                quoted(&name),
                Self::NAMES.join(", ")
            ))
        })?;
        (option.set)(self, value).map(|()| self).map_err(|error| error.about(&format!("--{name}")))
    }

    /// For the Python package, and no part of the interface: each option's name and type there.
    #[doc(hidden)]
    pub fn python_types() -> Vec<(&'static str, &'static str)> {
        OPTIONS.iter().map(|option| (option.name, option.python)).collect()
    }
}
