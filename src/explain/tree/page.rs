//! The tree drawn as an outline in columns, to fit a sheet of paper. Nothing in it depends on colour.

use super::nodes::{Fate, Tree};
use super::outline::{OutlineRow, RowRole};
use super::wide::MARGIN;
use crate::explain::svg::{Anchor, Canvas, FAINT, INK, Style, board_size, smallest_cell, text_width};

/// What the margins leave of a width of 1,600.
const WIDTH: f64 = 1600.0 - 2.0 * MARGIN;
/// A sheet's height over its width.
const SHEET: f64 = 1.41;
/// The caption wraps at the columns' width, or at this if they are narrower.
const NARROWEST_CAPTION: f64 = 720.0;
const WIDEST_BOARD: f64 = 560.0;
const FONT: f64 = 11.0;
const LINE: f64 = 15.0;
const INDENT: f64 = 12.0;
const SPACE: f64 = 7.0;
const GUTTER: f64 = 16.0;
const MOST_LEVELS: usize = 24;
const LONGEST_LABEL: usize = 32;

const BRANCH: Style = Style::new("none", INK, 0.8);
const SOLUTION: Style = Style::new("none", INK, 2.6);
const BAND: Style = Style::new("#e4e4e4", "none", 0.0);

const KEY: &str = "Each node hangs from its parent. #n is its turn to be expanded, and +n is its move's cost. The \
                   solution is bold and shaded, and dropped nodes are grey. Read down each column in turn.";

/// The measures of every row.
struct PageRows<'a> {
    tree: &'a Tree,
    board: (f64, f64),
    /// Whether the board is high enough for the labels to stand one under another beside it.
    are_labels_stacked: bool,
    height: f64,
}

impl Tree {
    /// Draws the caption, the key and the nodes, from `top` down.
    pub(super) fn draw_page(&self, canvas: &mut Canvas, top: f64) {
        let Some(root) = self.nodes.first() else {
            self.draw_page_caption(canvas, top, 0.0);
            return;
        };
        canvas.cell = smallest_cell(&root.board);
        let board = Some(board_size(root.board.shape(), canvas.cell)).filter(|size| size.0 <= WIDEST_BOARD);
        let board = board.unwrap_or_default();
        let (are_labels_stacked, height) =
            (board.1 >= 3.0 * LINE, board.1.max(LINE) + if board.1 > 1.5 * LINE { 9.0 } else { 3.0 });
        let page = PageRows { tree: self, board, are_labels_stacked, height };

        let rows = self.outline(MOST_LEVELS);
        let width = rows.iter().map(|&row| page.width(row)).fold(0.0, f64::max) + GUTTER;
        let most_columns = (((WIDTH + GUTTER) / width) as usize).max(1);
        let fits_a_sheet = |&columns: &usize| {
            rows.len().div_ceil(columns) as f64 * height
                <= SHEET * (columns as f64 * width).max(NARROWEST_CAPTION)
        };
        let columns = (1..most_columns).find(fits_a_sheet).unwrap_or(most_columns);

        let top = self.draw_page_caption(canvas, top, columns as f64 * width - GUTTER) + LINE;
        for (column, rows) in rows.chunks(rows.len().div_ceil(columns)).enumerate() {
            page.draw_column(canvas, (MARGIN + column as f64 * width, top), width - GUTTER, rows);
        }
    }

    /// Returns where it ends.
    fn draw_page_caption(&self, canvas: &mut Canvas, mut top: f64, width: f64) -> f64 {
        let key = (!self.nodes.is_empty()).then(|| KEY.to_string());
        for (index, paragraph) in self.caption().into_iter().chain(key).enumerate() {
            let size = if index == 0 { 14.0 } else { 12.0 };
            let most = (width.clamp(NARROWEST_CAPTION, WIDTH) / text_width("m", size)) as usize;
            for line in wrapped(&paragraph, most) {
                canvas.text((MARGIN, top + 9.0), Anchor::Start, size, INK, &line);
                top += 18.0;
            }
        }
        top
    }
}

impl PageRows<'_> {
    fn labels(&self, row: OutlineRow) -> Vec<String> {
        let (tree, node) = (self.tree, &self.tree.nodes[row.id]);
        let standing = tree.standing(node);
        let labels = match row.role {
            RowRole::Whole => vec![standing, tree.numbers(node), node.arrival()],
            RowRole::Postponed => vec![standing + ", see below", tree.numbers(node), node.arrival()],
            RowRole::Continued => vec![standing + ", continued"],
        };
        let shortened = |label: String| match label.char_indices().nth(LONGEST_LABEL) {
            Some((end, _)) => format!("{}…", &label[..end]),
            None => label,
        };
        labels.into_iter().map(shortened).collect()
    }

    fn width(&self, row: OutlineRow) -> f64 {
        let labels = self.labels(row).into_iter().map(|label| SPACE + text_width(&label, FONT));
        let text = if self.are_labels_stacked { labels.fold(0.0, f64::max) } else { labels.sum() };
        row.level as f64 * INDENT + self.board.0 + text
    }

    /// A column that begins within a branch shows that branch's ancestors again.
    fn draw_column(&self, canvas: &mut Canvas, (left, top): (f64, f64), width: f64, rows: &[OutlineRow]) {
        let nodes = &self.tree.nodes;
        let ancestors = std::iter::successors(nodes[rows[0].id].parent, |&id| nodes[id].parent);
        let again = |(level, id)| OutlineRow { id, level, is_last: true, role: RowRole::Continued };
        let again: Vec<_> = (0..rows[0].level).rev().zip(ancestors).map(again).collect();
        // For each level, where the line to the next child begins.
        let mut forks: Vec<f64> = Vec::new();
        for (index, &row) in again.iter().rev().chain(rows).enumerate() {
            let node = &nodes[row.id];
            let (x, y) = (left + row.level as f64 * INDENT, top + (index as f64 + 0.5) * self.height);
            let is_solution = node.on_path && row.role != RowRole::Continued;
            let is_faint = row.role == RowRole::Continued
                || matches!(node.fate, Fate::Duplicate | Fate::Replaced | Fate::Pruned);
            if is_solution {
                let size = (width - (x - left), self.height - 1.0);
                canvas.rectangle((x, y - size.1 / 2.0), size, BAND);
            }
            forks.truncate(row.level);
            if let Some(&from) = forks.last() {
                let style = if node.on_path { SOLUTION } else { BRANCH };
                canvas.line(&[(x - INDENT / 2.0, from), (x - INDENT / 2.0, y), (x + 1.0, y)], style);
            }
            forks.push(y + self.board.1.max(LINE) / 2.0 - 1.0);
            if self.board.0 > 0.0 {
                canvas.board((x, y - self.board.1 / 2.0), &node.board, is_faint);
            }
            canvas.is_bold = is_solution;
            self.draw_labels(canvas, (x + self.board.0 + SPACE, y), row, if is_faint { FAINT } else { INK });
            canvas.is_bold = false;
        }
    }

    fn draw_labels(&self, canvas: &mut Canvas, (mut x, middle): (f64, f64), row: OutlineRow, ink: &str) {
        let mut y = if self.are_labels_stacked { middle - LINE } else { middle };
        for label in self.labels(row) {
            canvas.text((x, y), Anchor::Start, FONT, ink, &label);
            match self.are_labels_stacked {
                true => y += LINE,
                false => x += text_width(&label, FONT) + SPACE,
            }
        }
    }
}

/// Lines of at most `most` characters, broken at spaces where there are any.
fn wrapped(mut text: &str, most: usize) -> Vec<String> {
    let mut lines = Vec::new();
    while let Some((limit, _)) = text.char_indices().nth(most) {
        let (line, rest) = text.split_at(text[..limit].rfind(' ').map_or(limit, |space| space + 1));
        lines.push(line.trim_end().into());
        text = rest;
    }
    lines.push(text.into());
    lines
}
