//! The tree for Graphviz.

use std::fmt;

use super::nodes::Tree;
use super::wide::{edge_style, node_style};

impl Tree {
    /// The tree in Graphviz's DOT language.
    pub fn to_dot(&self) -> String {
        self.dot().to_string()
    }

    /// The same, to be written out without being held in memory.
    pub fn dot(&self) -> impl fmt::Display {
        fmt::from_fn(|f| self.write_dot(f))
    }

    fn write_dot(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "digraph search {{")?;
        writeln!(
            f,
            "  graph [label={}, labelloc=t, ordering=out];",
            quoted(&self.caption().join("\n"), "\\n")
        )?;
        writeln!(f, "  node [shape=box, fontname=monospace];")?;
        for node in &self.nodes {
            let (id, style) = (node.id, node_style(node));
            let root = if node.parent.is_none() { node.arrival() + ", " } else { String::new() };
            let label =
                format!("{root}{}\n{}\n{}\n", self.standing(node), node.board.draw(), self.numbers(node));
            writeln!(
                f,
                "  n{id} [label={}, style=\"filled{}\", fillcolor=\"{}\", color=\"{}\", penwidth={}];",
                quoted(&label, "\\l"),
                if style.is_dashed { ",dashed" } else { "" },
                style.fill,
                style.stroke,
                style.width
            )?;
            if let Some(parent) = node.parent {
                let (label, style) = (quoted(&node.arrival(), ""), edge_style(node));
                let (colour, width) = (style.stroke, style.width);
                writeln!(f, "  n{parent} -> n{id} [label={label}, color=\"{colour}\", penwidth={width}];")?;
            }
        }
        writeln!(f, "}}")
    }
}

fn quoted(text: &str, line_end: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', line_end))
}
