//! The table of open and closed lists that exams ask for.

use std::collections::BTreeMap;
use std::fmt;

use super::nodes::{Fate, Tree, TreeNode};
use crate::explain::words::{decimal, grouped};
use crate::puzzle::abridged;
use crate::solver::Outcome;

/// A list is cut after this many nodes, or the table would grow with the square of the search.
const LONGEST_LIST: usize = 150;
/// A column with a longer cell is not lined up.
const WIDEST_COLUMN: usize = 160;
const HEADING: [&str; 5] = ["turn", "node", "successors", "open", "closed"];

/// A search that displays as a table, with a row for each expansion: the node, its successors, and the open and
/// closed lists after it.
#[derive(Clone, Debug)]
pub struct Trace(pub(super) Tree);

impl Trace {
    /// What the whole search found; it goes on after the table is cut.
    pub fn outcome(&self) -> &Outcome {
        &self.0.outcome
    }

    /// Visits the rows for as long as the tree has all that they show: each one's node, and its cell in any column.
    fn for_each_row(
        &self,
        mut visit: impl FnMut(&TreeNode, &dyn Fn(usize) -> String) -> fmt::Result,
    ) -> fmt::Result {
        let (nodes, children) = (&self.0.nodes, self.0.children_and_roots().0);
        let mut expanded: Vec<_> = nodes.iter().filter(|node| node.expanded.is_some()).collect();
        expanded.sort_by_key(|node| node.expanded);
        // A replaced node is gone at once. Any other that is dropped has waited until the next turn.
        let gone_at = |node: &TreeNode| {
            node.expanded.or(node.dropped_at.map(|turn| turn + u64::from(node.fate != Fate::Replaced)))
        };
        let mut leaving: Vec<_> = nodes.iter().filter_map(|node| Some((gone_at(node)?, node.rank))).collect();
        leaving.sort_unstable();
        let (mut coming, mut leaving) = (nodes.iter().peekable(), leaving.into_iter().peekable());
        let (mut open, mut round_began) = (BTreeMap::new(), 0);

        for (index, &node) in expanded.iter().enumerate() {
            let turn = index as u64 + 1;
            if node.expanded != Some(turn) || node.omitted > 0 {
                break;
            }
            if node.round != expanded[round_began].round {
                round_began = index;
            }
            while let Some(new) = coming.next_if(|new| new.made_at <= turn && new.round <= node.round) {
                open.extend(new.priority.map(|_| (new.rank, new)));
            }
            while let Some((_, rank)) = leaving.next_if(|&(gone_at, _)| gone_at <= turn) {
                open.remove(&rank);
            }
            visit(node, &|column| match column {
                0 => turn.to_string(),
                1 => format!("{} {}", abridged(&node.board), self.0.numbers(node)),
                2 => list(children[node.id].iter().map(|&child| queued(&nodes[child]))),
                3 => list(open.values().map(|node| queued(node))),
                _ => list(expanded[round_began..=index].iter().map(|node| abridged(&node.board))),
            })?;
        }
        Ok(())
    }
}

impl fmt::Display for Trace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.caption().iter().try_for_each(|line| writeln!(f, "{line}"))?;
        if self.0.nodes.is_empty() {
            return Ok(());
        }
        writeln!(
            f,
            "The lists are as they stand after each turn, the open one in order. (n) is a priority.\n"
        )?;
        // The long lists take most of the time, and need no measuring: they come last, or are too wide already.
        let [mut widths @ .., _] = HEADING.map(str::len);
        self.for_each_row(|_, cell| {
            for (column, width) in widths.iter_mut().enumerate().filter(|(_, width)| **width <= WIDEST_COLUMN)
            {
                *width = cell(column).chars().count().max(*width);
            }
            Ok(())
        })?;
        let widths = widths.map(|width| if width > WIDEST_COLUMN { 0 } else { width });
        let write_row = |f: &mut fmt::Formatter<'_>, [cells @ .., last]: [String; 5]| {
            cells.iter().zip(widths).try_for_each(|(cell, width)| write!(f, "{cell:width$} | "))?;
            writeln!(f, "{last}")
        };
        write_row(f, HEADING.map(String::from))?;
        self.for_each_row(|node, cell| {
            node.limit
                .filter(|_| node.parent.is_none())
                .map_or(Ok(()), |limit| writeln!(f, "limit {limit}"))?;
            write_row(f, std::array::from_fn(cell))
        })?;
        let end = self.0.nodes.iter().find(|node| node.fate == Fate::Reached);
        end.map_or(Ok(()), |end| writeln!(f, "\nThe search ends at {}.", abridged(&end.board)))
    }
}

fn queued(node: &TreeNode) -> String {
    format!("{} ({})", abridged(&node.board), node.priority.map_or("dropped".into(), decimal))
}

fn list(items: impl ExactSizeIterator<Item = String>) -> String {
    let more = items.len().saturating_sub(LONGEST_LIST);
    let shown = items.take(LONGEST_LIST).collect::<Vec<_>>().join(", ");
    match more {
        0 if shown.is_empty() => "-".into(),
        0 => shown,
        _ => format!("{shown}, and {} more", grouped(more as u64)),
    }
}
