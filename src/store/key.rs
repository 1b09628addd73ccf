//! What a cached file holds, in words. Two tables have the same key only if they have the same data.

use crate::pdb::{Encoding, Layout, Movement, Pattern};
use crate::pruning::Rivals;
use crate::puzzle::Shape;

pub(super) const MOVEMENTS: [(Movement, &str); 4] = [
    (Movement::OneBlank, "one blank"),
    (Movement::ManyBlanks, "several blanks"),
    (Movement::Slide, "slides"),
    (Movement::Steps, "every step"),
];

pub(super) fn for_table(layout: &Layout, pattern: &Pattern) -> String {
    let moves: String =
        MOVEMENTS.iter().filter(|named| named.0 == layout.movement).map(|named| named.1).collect();
    let entries = match layout.encoding {
        Encoding::Bit => "bits".into(),
        Encoding::Byte => "bytes".into(),
        Encoding::Wide => pattern.costs.iter().fold("costs".into(), |all, cost| format!("{all} {cost}")),
    };
    let mark = |cell: usize| match pattern.labels[cell] {
        0 if pattern.blanks >> cell & 1 == 1 => '0',
        0 => '-',
        label => char::from(b'a' + label - 1),
    };
    format!("distances, {moves}, {entries}: {}", outline(&layout.shape, mark))
}

pub(super) fn for_automaton(shape: &Shape, depth: usize, rivals: Rivals) -> String {
    let costs = if rivals.spare_each_tile { ", for any costs" } else { "" };
    let all = if rivals.are_shorter { ", for all solutions" } else { "" };
    format!("move pruning to depth {depth}{costs}{all}: {}", outline(shape, |_| '-'))
}

/// The cells in rows. A shape's empty margins change no table, and are left out so that the key stays short.
fn outline(shape: &Shape, mark: impl Fn(usize) -> char) -> String {
    let left = (0..shape.cells()).map(|cell| shape.position(cell).1).min().unwrap_or(0);
    let gap = |length: usize, mark: &str| {
        if length > 8 { format!("{mark}({length})") } else { mark.repeat(length) }
    };
    let (mut text, mut next) = (String::new(), (shape.position(0).0, left));
    for cell in 0..shape.cells() {
        let (row, column) = shape.position(cell);
        text += &gap(row - next.0, "/");
        text += &gap(
            column - if row == next.0 { next.1 } else { left },
            if shape.is_bipartite() { "." } else { " " },
        );
        text.push(mark(cell));
        next = (row, column + 1);
    }
    // The colours of a chequerboard number the cohorts, and an odd margin swaps them.
    if (shape.position(0).0 + left) % 2 == 1 { text + " (odd)" } else { text }
}
