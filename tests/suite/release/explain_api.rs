//! Every item of `slidewise::explain`.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::str::FromStr;

use serde::Serialize;
use slidewise::explain::*;
use slidewise::search::Cost;
use slidewise::{Algorithm, Board, Heuristic, NameError, Notation, Outcome, Puzzle, Status, Step};

use super::signatures::{Plain, any};

fn _types() {
    implements!(Audit: Display + Clone + Debug + Serialize + Plain);
    fields!(Audit {
        exhaustive: bool, states: u64, admissible: Option<bool>, consistent: Option<bool>,
        counterexample: Option<Counterexample>, inconsistency: Option<Inconsistency>, heuristic: String,
        enumerable: bool, moves: u64, overestimated: u64, radius: Option<Cost>, sampled: u64,
        tightness: Vec<Tightness>, reason: Option<String>, puzzle: Puzzle
    });
    functions!(Audit {
        fn is_refuted(&Audit) -> bool;
    });

    implements!(AuditError: Clone + Eq + Error + Plain);
    variants!(AuditError { Invalid(String), Limit(String) });

    implements!(Counterexample: Clone + Debug + Serialize + Plain);
    fields!(Counterexample { board: Board, h: f64, optimum: Cost, steps: Vec<Step> });

    implements!(Inconsistency: Clone + Debug + Serialize + Plain);
    fields!(Inconsistency { from: Board, to: Board, h_from: f64, h_to: f64, cost: Cost });

    implements!(Sampling: Copy + Debug + Eq + Default + Plain);
    fields!(Sampling { samples: u32, seed: u64 });

    implements!(Tightness: Clone + Debug + Serialize + Plain);
    fields!(Tightness { distance: Cost, states: u64, min: f64, mean: f64, max: f64 });

    implements!(Check: Clone + Debug + Serialize + Display + Plain);
    fields!(Check {
        id: String, legal: bool, solves: bool, reason: Option<String>, cost: Option<Cost>,
        optimum: Option<Cost>, lower_bound: Option<Cost>, first_illegal: Option<usize>,
        first_wasted: Option<usize>, verdict: Verdict
    });

    implements!(Verdict: Copy + Debug + Ord + Serialize + Display + Plain);
    variants!(Verdict { Shortest, Unproven, Longer, Incomplete, Illegal, Unreadable });

    implements!(Comparison: Display + Clone + Debug + Send + Sync + Unpin);
    functions!(Comparison {
        fn to_svg(&Comparison) -> String;
        fn to_csv(&Comparison) -> String;
        fn new([Contender; 2]) -> Comparison;
        fn trials(&Comparison) -> &[Trial];
        fn summaries(&Comparison) -> Vec<Summary>;
    });

    implements!(Contender: Clone + Debug + PartialEq + FromStr<Err = NameError> + Display + Send + Sync + Unpin);
    functions!(Contender {
        fn new(Algorithm, Option<Heuristic>) -> Contender;
    });

    implements!(Summary: Clone + Debug + Serialize + Plain);
    fields!(Summary {
        with: String, boards: usize, solved: usize, optimal: usize, cost: Option<f64>,
        expanded: Option<f64>, generated: Option<f64>, branching: Option<f64>, seconds: Option<f64>
    });

    implements!(Trial: Clone + Debug + Serialize + Plain);
    fields!(Trial {
        id: String, board: Option<String>, with: String, algorithm: Option<String>,
        heuristic: Option<String>, status: Status, cost: Option<Cost>, optimal: bool,
        lower_bound: Option<Cost>, expanded: u64, generated: u64, max_depth: u32, branching: Option<f64>,
        seconds: f64, table_seconds: f64, reason: Option<String>
    });

    implements!(Fate: Copy + Debug + Eq + Serialize + Plain);
    variants!(Fate { Expanded, Reached, Frontier, Duplicate, Replaced, Pruned });

    implements!(Tree: Display + Clone + Debug + Serialize + Plain);
    fields!(Tree { outcome: Outcome, nodes: Vec<TreeNode>, omitted: u64 });
    functions!(Tree {
        fn to_dot(&Tree) -> String;
        fn to_svg(&Tree) -> String;
    });

    implements!(TreeNode: Clone + Debug + Serialize + Plain);
    fields!(TreeNode {
        id: usize, parent: Option<usize>, board: Board, g: Cost, h: f64, f: f64, expanded: Option<u64>,
        on_path: bool, fate: Fate, move_name: Option<String>, steps: Vec<Step>, move_cost: Cost,
        priority: Option<f64>, rank: usize, made_at: u64, dropped_at: Option<u64>, round: u32,
        limit: Option<Cost>, backward: bool, omitted: u64
    });

    let _: &dyn Display = &any::<&Audit>().text(Notation::Tile);
}
