//! The tree for Graphviz.

use super::Tree;
use super::picture::{edge_style, node_style};

impl Tree {
    /// The tree in Graphviz's DOT language.
    pub fn to_dot(&self) -> String {
        let mut lines = vec![
            "digraph search {".to_string(),
            format!(
                "  graph [label={}, labelloc=t, ordering=out];",
                quoted(&self.caption().join("\n"), "\\n")
            ),
            "  node [shape=box, fontname=monospace];".to_string(),
        ];
        for node in &self.nodes {
            let (id, style) = (node.id, node_style(node));
            let root = if node.parent.is_none() { node.arrival() + ", " } else { String::new() };
            let label =
                format!("{root}{}\n{}\n{}\n", self.standing(node), node.board.draw(), self.numbers(node));
            lines.push(format!(
                "  n{id} [label={}, style=\"filled{}\", fillcolor=\"{}\", color=\"{}\", penwidth={}];",
                quoted(&label, "\\l"),
                if style.is_dashed { ",dashed" } else { "" },
                style.fill,
                style.stroke,
                style.width
            ));
            if let Some(parent) = node.parent {
                let (label, style) = (quoted(&node.arrival(), ""), edge_style(node));
                let (colour, width) = (style.stroke, style.width);
                lines.push(format!(
                    "  n{parent} -> n{id} [label={label}, color=\"{colour}\", penwidth={width}];"
                ));
            }
        }
        lines.join("\n") + "\n}\n"
    }
}

fn quoted(text: &str, line_end: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', line_end))
}
