//! The tree for a terminal.

use std::fmt;

use super::nodes::Tree;
use super::outline::{OutlineRow, RowRole};
use crate::puzzle::abridged;

/// A deeper branch is continued below, or the margins would grow with the square of the depth.
const MOST_LEVELS: usize = 40;

impl fmt::Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.caption().iter().try_for_each(|line| writeln!(f, "{line}"))?;
        if self.nodes.is_empty() {
            return Ok(());
        }
        writeln!(f, "#n is a node's turn to be expanded, * marks the solution, and +n is a move's cost.")?;
        let mut margin: Vec<&str> = Vec::new();
        for OutlineRow { id, level, is_last, role } in self.outline(MOST_LEVELS) {
            let node = &self.nodes[id];
            let (branch, below) = match (level, is_last) {
                (0, _) => ("\n", ""),
                (_, true) => ("└─ ", "   "),
                (_, false) => ("├─ ", "│  "),
            };
            margin.truncate(level);
            let (board, mark) = (abridged(&node.board), if node.on_path { " *" } else { "" });
            let (numbers, arrival, standing) = (self.numbers(node), node.arrival(), self.standing(node));
            let note = match role {
                RowRole::Whole => "",
                RowRole::Postponed => ", continued below",
                RowRole::Continued => ", continued",
            };
            writeln!(
                f,
                "{}{branch}{board}  {numbers}  ({arrival})  {standing}{mark}{note}",
                margin.concat()
            )?;
            margin.push(below);
        }
        Ok(())
    }
}
