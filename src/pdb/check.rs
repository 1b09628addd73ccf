//! The basic facts that a table from the disk must bear out. Its checksum only shows that it is as it was written.

use std::sync::Arc;

use super::pattern::Placement;
use super::view::View;
use super::{Class, Encoding, Table, cells_of};
use crate::puzzle::Dice;

const STEPS: usize = 256;
/// A value from a bit table takes a walk to the goal, so after the first few only each so many steps are looked at.
const BIT_STRIDE: usize = 32;

/// Along a random walk from the goal: the values start at 0, are 0 nowhere else, change by no more than the moves
/// cost, and in a bit table lead back down.
pub(crate) fn is_plausible(table: &Arc<Table>) -> bool {
    let (pattern, index) = (&table.pattern, &table.index);
    let placement = Placement {
        cells: std::array::from_fn(|cell| cell as u8),
        sources: (0..pattern.labels.len() as u8).collect(),
        labels: std::array::from_fn(|label| label as u8),
    };
    let view = View { table: table.clone(), placement };
    let value = |board: &[Class], blank: usize| match index.encoding {
        Encoding::Bit => view.lookup::<u64, true>().start(board, blank).map(|(_, distance)| distance),
        _ => Some(table.value(view.locate(board, blank).1)),
    };
    let is_goal = |board: &[Class], blank: usize| {
        let cohort = |blank| index.cohorts.number(pattern.mask(), blank);
        board == pattern.labels && cells_of(pattern.blanks).any(|end| cohort(end) == cohort(blank))
    };
    let (mut board, mut blank) = (pattern.labels.clone(), pattern.blanks.trailing_zeros() as usize);
    let (mut dice, mut last, mut spent) = (Dice::new(1), 0, 0);
    for step in 0..STEPS {
        if index.encoding != Encoding::Bit || step < 4 || step % BIT_STRIDE == 0 {
            let Some(now) = value(&board, blank) else { return false };
            if now.abs_diff(last) > spent || (now == 0) != is_goal(&board, blank) {
                return false;
            }
            (last, spent) = (now, 0);
        }
        let around = index.touching[blank];
        let Some(from) = cells_of(around).nth(dice.below(around.count_ones().max(1) as usize)) else { break };
        let cost = pattern.costs.get(usize::from(board[from]).wrapping_sub(1));
        spent = cost.map_or(1, |&cost| cost).saturating_add(spent);
        board.swap(from, std::mem::replace(&mut blank, from));
    }
    true
}
