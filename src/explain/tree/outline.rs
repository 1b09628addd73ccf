//! The tree as an outline: a node a row, under its parent and one level further in.

use std::collections::VecDeque;

use super::nodes::Tree;

#[derive(Clone, Copy)]
pub(super) struct OutlineRow {
    pub id: usize,
    pub level: usize,
    /// Whether it is the last of its siblings.
    pub is_last: bool,
    pub role: RowRole,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RowRole {
    Whole,
    /// The node is as far in as rows go, so its children come later.
    Postponed,
    /// The node is shown again, to head more of its descendants.
    Continued,
}

impl Tree {
    /// The rows, none more than `most_levels` in.
    pub(super) fn outline(&self, most_levels: usize) -> Vec<OutlineRow> {
        let (children, roots) = self.children_and_roots();
        let heading = |id, role| OutlineRow { id, level: 0, is_last: true, role };
        let mut rows = Vec::with_capacity(self.nodes.len());
        for root in roots {
            let mut headings = VecDeque::from([heading(root, RowRole::Whole)]);
            let mut waiting = Vec::new();
            while let Some(mut row) = waiting.pop().or_else(|| headings.pop_front()) {
                if row.level == most_levels && !children[row.id].is_empty() {
                    row.role = RowRole::Postponed;
                    headings.push_back(heading(row.id, RowRole::Continued));
                } else {
                    let (level, role) = (row.level + 1, RowRole::Whole);
                    let youngest_first = children[row.id].iter().rev().enumerate();
                    waiting.extend(youngest_first.map(|(age, &id)| OutlineRow {
                        id,
                        level,
                        is_last: age == 0,
                        role,
                    }));
                }
                rows.push(row);
            }
        }
        rows
    }
}
