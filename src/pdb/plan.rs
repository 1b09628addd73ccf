//! Some partitions, and the tables that they need.

use super::pattern::Placement;
use super::symmetry::{Symmetry, symmetries};
use super::{Class, Layout, Partition, Pattern};

/// A partition, as the numbers of its groups.
pub(crate) type Cover = Vec<usize>;

#[derive(Clone)]
pub(crate) struct Plan {
    pub covers: Vec<Cover>,
    /// Each table once, those that share an index next to each other, the largest first.
    pub patterns: Vec<Pattern>,
    pub(super) groups: Vec<Group>,
}

impl Plan {
    pub fn new(layout: &Layout, partitions: impl IntoIterator<Item = Partition>) -> Self {
        let (symmetries, mut groups) = (symmetries(&layout.shape), Vec::<Group>::new());
        let mut number = |classes: Vec<Class>| {
            groups.iter().position(|group| group.classes == classes).unwrap_or_else(|| {
                groups.push(Group::new(layout, &symmetries, classes));
                groups.len() - 1
            })
        };
        let covers = partitions
            .into_iter()
            .map(|partition| partition.into_iter().map(&mut number).collect())
            .collect();
        let mut patterns: Vec<_> = groups.iter().map(|group| group.pattern.clone()).collect();
        patterns.sort_by(|a, b| b.cmp(a));
        patterns.dedup();
        Self { covers, patterns, groups }
    }
}

/// Some classes of tiles, and how their table is read.
#[derive(Clone)]
pub(super) struct Group {
    pub classes: Vec<Class>,
    pub pattern: Pattern,
    pub placement: Placement,
}

impl Group {
    pub fn new(layout: &Layout, symmetries: &[Symmetry], classes: Vec<Class>) -> Self {
        let (pattern, placement) = Pattern::of(layout, symmetries, &classes);
        Self { classes, pattern, placement }
    }
}
