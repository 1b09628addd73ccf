//! The tree for a terminal.

use std::fmt;

use super::Tree;
use crate::heuristic::quote;

impl fmt::Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.caption().iter().try_for_each(|line| writeln!(f, "{line}"))?;
        if self.nodes.is_empty() {
            return Ok(());
        }
        writeln!(f, "#n is a node's turn to be expanded, * marks the solution, and +n is a move's cost.")?;
        let (children, roots) = self.family();
        // Each node waits with the length of its parent's margin, and whether it is the last of its siblings.
        let mut waiting: Vec<_> = roots.into_iter().rev().map(|root| (root, 0, true)).collect();
        let mut margin = String::new();
        while let Some((id, inherited, is_last)) = waiting.pop() {
            let node = &self.nodes[id];
            let (branch, below) = match (node.parent, is_last) {
                (None, _) => ("\n", ""),
                (_, true) => ("└─ ", "   "),
                (_, false) => ("├─ ", "│  "),
            };
            margin.truncate(inherited);
            let (board, mark) = (quote(&node.board), if node.on_path { " *" } else { "" });
            let (numbers, standing) = (self.numbers(node), self.standing(node));
            writeln!(f, "{margin}{branch}{board}  {numbers}  ({})  {standing}{mark}", node.arrival())?;
            margin += below;
            let youngest_first = children[id].iter().rev().enumerate();
            waiting.extend(youngest_first.map(|(index, &child)| (child, margin.len(), index == 0)));
        }
        Ok(())
    }
}
