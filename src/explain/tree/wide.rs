//! The tree drawn from the top down, as wide as it needs.

use super::layout::arrange;
use super::nodes::{Fate, Tree, TreeNode};
use crate::explain::svg::{Anchor, CELL, Canvas, FAINT, INK, PAPER, Style, board_size, text_width};

pub(super) const MARGIN: f64 = 20.0;
const FONT: f64 = 11.0;
/// The height of a line of text in a node.
const LINE: f64 = 20.0;
const PADDING: f64 = 6.0;
const GAP: f64 = 10.0;
/// The room between two depths, for the edges and their labels.
const DROP: f64 = 50.0;

const SOLUTION: Style = Style::new("#d9f2e0", "#157a3b", 2.5);
const EXPANDED: Style = Style::new("#e3edfb", "#2b5fab", 1.2);
const FRONTIER: Style = Style::new("#fff5d9", "#a8730a", 1.2);
const DROPPED: Style = Style::new("#f4f5f7", "#8a94a0", 1.0).dashed();

pub(super) fn node_style(node: &TreeNode) -> Style {
    match node.fate {
        _ if node.on_path => SOLUTION,
        Fate::Expanded | Fate::Reached => EXPANDED,
        Fate::Frontier => FRONTIER,
        Fate::Duplicate | Fate::Replaced | Fate::Pruned => DROPPED,
    }
}

pub(super) fn edge_style(node: &TreeNode) -> Style {
    if node.on_path { SOLUTION } else { Style::new("none", DROPPED.stroke, 1.0) }
}

impl Tree {
    /// Draws the caption, the key and the nodes, from `top` down.
    pub(super) fn draw_wide(&self, canvas: &mut Canvas, mut top: f64) {
        for (line, size) in self.caption().iter().zip([14.0, 12.0, 12.0]) {
            canvas.text((MARGIN, top + LINE / 2.0), Anchor::Start, size, INK, line);
            top += LINE;
        }
        if let Some(root) = self.nodes.first() {
            draw_key(canvas, top + PADDING);
            self.draw_nodes(canvas, board_size(root.board.shape(), CELL), top + 2.0 * LINE + DROP);
        }
    }

    fn draw_nodes(&self, canvas: &mut Canvas, board: (f64, f64), top: f64) {
        let labels =
            self.nodes.iter().flat_map(|node| [self.standing(node), self.numbers(node), node.arrival()]);
        let width =
            labels.map(|label| text_width(&label, FONT)).fold(board.0, f64::max).ceil() + 2.0 * PADDING;
        let height = board.1 + 2.0 * LINE;
        let (children, roots) = self.children_and_roots();
        // The middle of each node's top side.
        let tops: Vec<_> = arrange(&children, &roots)
            .into_iter()
            .map(|(column, depth)| {
                (MARGIN + width / 2.0 + column * (width + GAP), top + depth as f64 * (height + DROP))
            })
            .collect();

        // Siblings share part of their edges, so the solution's go on last.
        let (path, rest): (Vec<_>, Vec<_>) = self.nodes.iter().partition(|node| node.on_path);
        for node in rest.into_iter().chain(path) {
            let Some(parent) = node.parent else { continue };
            let ((from, _), (x, y)) = (tops[parent], tops[node.id]);
            let bend = y - DROP + 14.0;
            canvas.line(&[(from, y - DROP), (from, bend), (x, bend), (x, y)], edge_style(node));
        }
        for (node, &(x, y)) in self.nodes.iter().zip(&tops) {
            let style = node_style(node);
            let ink = if style.is_dashed { FAINT } else { INK };
            let (arrival, middle) = (node.arrival(), y - 17.0);
            let room = text_width(&arrival, FONT);
            canvas.rectangle((x - room / 2.0, middle - 8.0), (room, 16.0), Style::new(PAPER, "none", 0.0));
            canvas.text((x, middle), Anchor::Middle, FONT, ink, &arrival);
            canvas.rectangle((x - width / 2.0, y), (width, height), style);
            canvas.text((x, y + LINE / 2.0), Anchor::Middle, FONT, ink, &self.standing(node));
            canvas.board((x - board.0 / 2.0, y + LINE), &node.board, style.is_dashed);
            canvas.text((x, y + height - LINE / 2.0), Anchor::Middle, FONT, ink, &self.numbers(node));
        }
    }
}

fn draw_key(canvas: &mut Canvas, top: f64) {
    let mut left = MARGIN;
    for (style, name) in
        [(SOLUTION, "solution"), (EXPANDED, "expanded"), (FRONTIER, "frontier"), (DROPPED, "dropped")]
    {
        canvas.rectangle((left, top + 3.0), (18.0, 14.0), style);
        canvas.text((left + 24.0, top + LINE / 2.0), Anchor::Start, FONT, INK, name);
        left += 44.0 + text_width(name, FONT);
    }
    let note = "#n is a node's turn to be expanded, and +n is a move's cost.";
    canvas.text((MARGIN, top + 1.5 * LINE), Anchor::Start, FONT, FAINT, note);
}
