//! More partitions from the same tables.
//!
//! A table serves its group and every mirror image of that group which leaves the blank's goal alone. Those groups
//! fit together in many more ways than the partitions that the tables were built for.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::plan::{Cover, Group};
use super::symmetry::symmetries;
use super::{Class, Layout, MOST_CELLS, Plan, TableSet, cells_of};

const MOST_COVERS: usize = 1 << 15;
/// The first partitions of a plan differ the most, so they stay first.
pub(crate) const LEADING_COVERS: usize = 16;
/// The search for covers may take this many steps, or more where there are very many groups. That ends it on large
/// boards, where few of the combinations fit.
const STEPS: usize = 1 << 19;

/// Adds to `plan` the images of its groups that its tables serve, and the covers that all these groups make. The
/// groups of a `lender`, whose tables the plan must have, are tried too.
pub(crate) fn recombine(layout: &Layout, plan: &mut Plan, lender: Option<&TableSet>) {
    let symmetries = symmetries(&layout.shape);
    let planned: Vec<u64> = plan.groups.iter().map(|group| homes(layout, &group.classes)).collect();
    let lent =
        lender.iter().flat_map(|lender| lender.groups.iter().map(|group| homes(&lender.layout, group)));
    let outlines: Vec<u64> = planned.iter().copied().chain(lent).collect();
    let (mut tried, tiles) = (FxHashSet::default(), layout.all_cells() & !layout.cells_for(None));
    let mut tiling = Tiling::new(plan.covers[0].len(), STEPS.max(outlines.len().saturating_pow(3) / 4));
    for (&group, symmetry) in
        outlines.iter().flat_map(|group| symmetries.iter().map(move |symmetry| (group, symmetry)))
    {
        let image: u64 = cells_of(group).map(|cell| 1 << symmetry[cell]).sum();
        if tiling.is_done() || !tried.insert(image) {
            continue;
        }
        let number = planned.iter().position(|&other| other == image).or_else(|| {
            let classes: Vec<Class> = layout.classes().filter(|&class| image >> class & 1 == 1).collect();
            let group =
                (homes(layout, &classes) == image).then(|| Group::new(layout, &symmetries, classes))?;
            plan.patterns.contains(&group.pattern).then(|| {
                plan.groups.push(group);
                plan.groups.len() - 1
            })
        });
        number.into_iter().for_each(|number| tiling.add(number, image, tiles));
    }
    let later = plan.covers.split_off(LEADING_COVERS.min(plan.covers.len()));
    let in_order = |cover: &Cover| cover.iter().copied().collect::<BTreeSet<_>>();
    let mut known: FxHashSet<_> = plan.covers.iter().map(in_order).collect();
    plan.covers.extend(tiling.found.into_iter().chain(later).filter(|cover| known.insert(in_order(cover))));
}

fn homes(layout: &Layout, classes: &[Class]) -> u64 {
    classes.iter().map(|&class| layout.cells_for(Some(class))).sum()
}

/// Finds each cover when its last group is added, so the early covers need only a few groups between them.
struct Tiling {
    most_groups: usize,
    /// Each group's number and goal cells.
    by_first_cell: Vec<Vec<(usize, u64)>>,
    found: Vec<Cover>,
    steps_left: usize,
}

impl Tiling {
    fn new(most_groups: usize, steps_left: usize) -> Self {
        Self { most_groups, by_first_cell: vec![Vec::new(); MOST_CELLS], found: Vec::new(), steps_left }
    }

    fn is_done(&self) -> bool {
        self.found.len() >= MOST_COVERS || self.steps_left == 0
    }

    /// Adds a group whose goal is `cells`, out of all the `tiles`.
    fn add(&mut self, number: usize, cells: u64, tiles: u64) {
        self.complete(&mut vec![number], tiles & !cells);
        self.by_first_cell[cells.trailing_zeros() as usize].push((number, cells));
    }

    fn complete(&mut self, chosen: &mut Cover, left: u64) {
        let Some(first) = cells_of(left).next() else { return self.found.push(chosen.clone()) };
        if chosen.len() == self.most_groups || self.is_done() {
            return;
        }
        self.steps_left = self.steps_left.saturating_sub(self.by_first_cell[first].len());
        for at in 0..self.by_first_cell[first].len() {
            let (number, cells) = self.by_first_cell[first][at];
            if cells & !left == 0 {
                chosen.push(number);
                self.complete(chosen, left & !cells);
                chosen.pop();
            }
        }
    }
}
