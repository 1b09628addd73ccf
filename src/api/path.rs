//! A path with its text in each notation, so that the page can copy it and put it in a link.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::notation::Notation;
use crate::options::NOTATIONS;
use crate::puzzle::{Puzzle, Step};
use crate::search::Cost;

pub(super) type Texts = BTreeMap<&'static str, String>;

#[derive(Serialize)]
pub(super) struct WrittenPath {
    pub cost: Cost,
    pub written: Texts,
    pub steps: Vec<Step>,
}

impl WrittenPath {
    pub fn new(puzzle: &Puzzle, cost: Cost, steps: Vec<Step>) -> Self {
        Self { cost, written: texts(puzzle, &steps), steps }
    }
}

/// `steps` in the notations that can say them, or else under `steps` as the commands print them.
pub(super) fn texts(puzzle: &Puzzle, steps: &[Step]) -> Texts {
    let usable =
        NOTATIONS.iter().copied().filter(|&(_, notation)| notation.usable_on(puzzle) == Some(notation));
    let mut usable: Vec<_> = usable.collect();
    if usable.is_empty() {
        usable.push(("steps", Notation::default()));
    }
    usable.into_iter().map(|(name, notation)| (name, notation.write(puzzle, steps).to_string())).collect()
}
