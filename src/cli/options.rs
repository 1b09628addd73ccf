//! The options that several commands share. Their values are read by `Settings`, not here.

use std::ffi::OsStr;

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};

use super::input;
use crate::Settings;
use crate::notation::MAX_TEXT;
use crate::search::Cancel;

/// A group of options.
pub(super) trait Group {
    /// Each option's name, and its text if it was given.
    fn values(&self) -> Vec<(&'static str, Option<&str>)>;
}

/// The settings that `groups` describe.
pub(super) fn settings(groups: &[&dyn Group]) -> anyhow::Result<Settings> {
    let mut settings = Settings::default();
    for (name, value) in groups.iter().flat_map(|group| group.values()) {
        let Some(value) = value else { continue };
        if name == "goal" && crate::notation::named_goal(value).is_none() {
            settings.set(name, &input::text_within(value.as_ref(), MAX_TEXT, Cancel::new())?)?;
        } else {
            settings.set(name, value)?;
        }
    }
    Ok(settings)
}

/// Takes any text, and offers these values to shell completion.
#[derive(Clone)]
struct Suggest(&'static [&'static str]);

impl TypedValueParser for Suggest {
    type Value = String;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().map(PossibleValue::new)))
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Puzzle")]
pub(super) struct PuzzleArgs {
    /// RxC (rows first), cross, hex or hop:3+3; needed only where the text does not show it
    #[arg(long, value_parser = Suggest(&["3x3", "4x4", "5x5", "cross", "hex"]), hide_possible_values = true)]
    pub shape: Option<String>,
    #[command(flatten)]
    pub goal: GoalArgs,
    #[command(flatten)]
    pub metric: MetricArgs,
    #[command(flatten)]
    pub hop: HopArgs,
}

impl Group for PuzzleArgs {
    fn values(&self) -> Vec<(&'static str, Option<&str>)> {
        [vec![("shape", self.shape.as_deref())], self.goal.values(), self.metric.values(), self.hop.values()]
            .concat()
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Puzzle")]
pub(super) struct GoalArgs {
    /// blank-last, blank-first, snail, a board or hop state, or a file with one [default: the input's own, else
    /// blank-first on the cross, else blank-last]
    #[arg(long, value_parser = Suggest(&["blank-last", "blank-first", "snail"]), hide_possible_values = true)]
    pub goal: Option<String>,
}

impl Group for GoalArgs {
    fn values(&self) -> Vec<(&'static str, Option<&str>)> {
        vec![("goal", self.goal.as_deref())]
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Puzzle")]
pub(super) struct MetricArgs {
    /// What one move is: a tile, or a slide of a run of tiles [default: tile]
    #[arg(long, value_parser = Suggest(&["tile", "slide"]))]
    pub metric: Option<String>,
}

impl Group for MetricArgs {
    fn values(&self) -> Vec<(&'static str, Option<&str>)> {
        vec![("metric", self.metric.as_deref())]
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Puzzle")]
pub(super) struct HopArgs {
    /// The most tiles that one hop may pass [default: 2]
    #[arg(long, value_name = "N")]
    pub max_hop: Option<String>,
    /// What a hop costs: the tiles hopped, the cells travelled, or 1 [default: hopped]
    #[arg(long, value_name = "COST", value_parser = Suggest(&["hopped", "distance", "unit"]))]
    pub hop_cost: Option<String>,
}

impl Group for HopArgs {
    fn values(&self) -> Vec<(&'static str, Option<&str>)> {
        vec![("max-hop", self.max_hop.as_deref()), ("hop-cost", self.hop_cost.as_deref())]
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Textbook search")]
pub(super) struct SearchArgs {
    /// dfs, bfs, ucs, ids, greedy, astar, astar(weight=2), idastar, bidirectional or beam(width=500)
    #[arg(long, value_name = "NAME", value_parser = Suggest(ALGORITHMS), hide_possible_values = true)]
    pub algorithm: Option<String>,
    #[command(flatten)]
    pub heuristic: HeuristicArgs,
    #[command(flatten)]
    pub order: OrderArgs,
}

const ALGORITHMS: &[&str] =
    &["dfs", "bfs", "ucs", "ids", "greedy", "astar", "idastar", "bidirectional", "beam"];
const HEURISTICS: &[&str] = &[
    "zero",
    "misplaced",
    "euclidean",
    "gaschnig",
    "manhattan",
    "linear-conflict",
    "inversions",
    "pdb",
    "command",
];

impl Group for SearchArgs {
    fn values(&self) -> Vec<(&'static str, Option<&str>)> {
        [vec![("algorithm", self.algorithm.as_deref())], self.heuristic.values(), self.order.values()]
            .concat()
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Textbook search")]
pub(super) struct HeuristicArgs {
    /// zero, misplaced, euclidean, gaschnig, manhattan, linear-conflict, inversions, pdb, pdb(1 2 3|4 5 6 7 8),
    /// command, or a formula such as max(manhattan, 2*misplaced)
    #[arg(long, value_name = "H", value_parser = Suggest(HEURISTICS), hide_possible_values = true)]
    pub heuristic: Option<String>,
    /// Your own heuristic: a program that reads a board a line and answers a number a line
    #[arg(long, value_name = "CMD")]
    pub heuristic_command: Option<String>,
}

impl Group for HeuristicArgs {
    fn values(&self) -> Vec<(&'static str, Option<&str>)> {
        vec![
            ("heuristic", self.heuristic.as_deref()),
            ("heuristic-command", self.heuristic_command.as_deref()),
        ]
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Textbook search")]
pub(super) struct OrderArgs {
    /// The order in which the blank's directions are tried [default: UDLR]
    #[arg(long, value_name = "ORDER")]
    pub move_order: Option<String>,
    /// Which of two equal nodes is expanded first [default: low-h]
    #[arg(long, value_name = "RULE", value_parser = Suggest(&["low-h", "fifo", "lifo"]))]
    pub tie_break: Option<String>,
}

impl Group for OrderArgs {
    fn values(&self) -> Vec<(&'static str, Option<&str>)> {
        vec![("move-order", self.move_order.as_deref()), ("tie-break", self.tie_break.as_deref())]
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Effort and limits")]
pub(super) struct EffortArgs {
    /// Accept only a solution that is proven shortest
    #[arg(long, conflicts_with = "fast")]
    pub optimal: bool,
    /// Take a good solution at once
    #[arg(long)]
    pub fast: bool,
}

impl Group for EffortArgs {
    fn values(&self) -> Vec<(&'static str, Option<&str>)> {
        vec![("optimal", self.optimal.then_some("true")), ("fast", self.fast.then_some("true"))]
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Effort and limits")]
pub(super) struct LimitArgs {
    /// The time for each board, such as 2000ms, 2s or 5m
    #[arg(long, value_name = "TIME")]
    pub time_limit: Option<String>,
    /// The most states to expand for each board
    #[arg(long, value_name = "N")]
    pub max_nodes: Option<String>,
    /// The memory for the whole process, such as 512M or 8G [default: half of the machine's]
    #[arg(long, value_name = "SIZE")]
    pub max_memory: Option<String>,
    /// Grow tables as the work justifies, or start with the largest that fit [default: auto]
    #[arg(long, value_name = "WHEN", value_parser = Suggest(&["auto", "largest"]))]
    pub tables: Option<String>,
    /// The threads to use [default: all cores]
    #[arg(long, value_name = "N")]
    pub threads: Option<String>,
}

impl Group for LimitArgs {
    fn values(&self) -> Vec<(&'static str, Option<&str>)> {
        vec![
            ("time-limit", self.time_limit.as_deref()),
            ("max-nodes", self.max_nodes.as_deref()),
            ("max-memory", self.max_memory.as_deref()),
            ("tables", self.tables.as_deref()),
            ("threads", self.threads.as_deref()),
        ]
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub(super) struct NotationArgs {
    /// How moves are written: the way each tile goes, the way the blank goes, with run lengths, or as tile
    /// numbers [default: tile]
    #[arg(long, value_parser = Suggest(&["tile", "blank", "compact", "numbers"]))]
    pub notation: Option<String>,
}

impl Group for NotationArgs {
    fn values(&self) -> Vec<(&'static str, Option<&str>)> {
        vec![("notation", self.notation.as_deref())]
    }
}
