//! Trees as an SVG picture, in either layout.

use std::fmt;
use std::str::FromStr;

use super::nodes::Tree;
use super::wide::MARGIN;
use crate::explain::svg::{Anchor, INK, document};
use crate::search::NameError;

/// The most characters of a board's id that head its tree.
const LONGEST_ID: usize = 120;

/// How a picture arranges a tree. It parses from the value of `--layout`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TreeLayout {
    /// `wide`: from the top down, and as wide as it needs.
    #[default]
    Wide,
    /// `page`: a node a line under its parent, in columns that fit a sheet of paper, for black and white.
    Page,
}

impl FromStr for TreeLayout {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        match text.trim().to_ascii_lowercase().as_str() {
            "wide" => Ok(Self::Wide),
            "page" => Ok(Self::Page),
            _ => Err(NameError(format!("unknown layout `{text}`; use wide or page"))),
        }
    }
}

impl Tree {
    /// The tree as an SVG document in the wide layout, with a caption and a key.
    pub fn to_svg(&self) -> String {
        self.svg(TreeLayout::Wide).to_string()
    }

    /// The tree as an SVG document, to be written out without being held in memory.
    pub fn svg(&self, layout: TreeLayout) -> impl fmt::Display {
        Self::svg_of_all(std::slice::from_ref(self), layout)
    }

    /// One document with the trees one under another, each headed by its id if there are several.
    pub(crate) fn svg_of_all(trees: &[Self], layout: TreeLayout) -> impl fmt::Display {
        let title = trees.first().map(|first| first.caption().remove(0)).unwrap_or_default();
        document(title, MARGIN, move |canvas| {
            let mut top = MARGIN;
            for tree in trees {
                if trees.len() > 1 {
                    let id: String = tree.outcome.id.chars().take(LONGEST_ID).collect();
                    canvas.text((MARGIN, top + 10.0), Anchor::Start, 18.0, INK, &id);
                    top += 26.0;
                }
                match layout {
                    TreeLayout::Wide => tree.draw_wide(canvas, top),
                    TreeLayout::Page => tree.draw_page(canvas, top),
                }
                top = canvas.bottom() + 2.0 * MARGIN;
            }
        })
    }
}
