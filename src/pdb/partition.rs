//! Chooses how to split the tiles into groups, for any shape and goal.
//!
//! Tiles get in each other's way mostly near their goal cells, so a good group is compact there. Each further
//! partition is drawn to the pairs that the earlier ones kept apart, since the search takes the best of them all.
//! Later ones are random and still compact, so that the same outlines recur and fit together in new ways.

use super::cohorts::choose;
use super::orders::{MOST_LABELS, MOST_TILES, count_orders};
use super::symmetry::{Symmetry, symmetries};
use super::{Class, Layout, cells_of};
use crate::puzzle::Dice;

/// Disjoint groups of classes, the largest first.
pub(crate) type Partition = Vec<Vec<Class>>;

/// How often a round may come up with a partition that is already there.
const TRIES: usize = 8;
/// What is left of a pair's affinity once a partition has it in one group. Less gives ragged groups, which are weak.
const FADING: f64 = 0.95;
/// After this many rounds the affinities stop fading. Each try then changes them at random, by up to `SHAKE` times.
pub(crate) const FADING_ROUNDS: usize = 8;
const SHAKE: f64 = 1.2;

pub(crate) struct Partitioner {
    cells: usize,
    /// The classes, in an order that mirror images of the layout agree on, and how many tiles each has.
    classes: Vec<(Class, u8)>,
    /// How much each two classes gain from being in one group.
    first_affinity: Vec<Vec<f64>>,
    /// The same, as the rounds have changed it.
    affinity: Vec<Vec<f64>>,
    /// Where each class goes under each symmetry that keeps the goal's outline. Those images need no new tables.
    mirrors: Vec<Vec<usize>>,
    tiles: usize,
    size: usize,
    capacity: f64,
    dice: Dice,
    rounds: Vec<Vec<Partition>>,
}

impl Partitioner {
    /// For groups whose tables are no larger than one for `size` different tiles. `None` if some class is too large.
    pub fn new(layout: &Layout, size: usize) -> Option<Self> {
        let symmetries = symmetries(&layout.shape);
        let images =
            |symmetry: &Symmetry, cells: u64| cells_of(cells).map(|cell| 1 << symmetry[cell]).sum::<u64>();
        let homes = |class| layout.cells_for(Some(class));
        let upright = symmetries.iter().min_by_key(|symmetry| images(symmetry, layout.cells_for(None)))?;
        let mut classes: Vec<_> =
            layout.classes().map(|class| (class, homes(class).count_ones() as u8)).collect();
        classes.sort_by_key(|&(class, _)| images(upright, homes(class)));
        let homes: Vec<u64> = classes.iter().map(|&(class, _)| homes(class)).collect();
        let mirror = |symmetry| {
            homes
                .iter()
                .map(|&home| homes.iter().position(|&other| other == images(symmetry, home)))
                .collect()
        };

        let cells = layout.shape.cells();
        let ways: Vec<_> = (0..cells).map(|cell| layout.shape.distances_from([cell])).collect();
        let from_blank = layout.shape.distances_from(cells_of(layout.cells_for(None)));
        let closeness = |a: usize, b: usize| {
            // The last moves pass the tiles beside the blank's cell, which only a group with all of them can see.
            let corners_blank = from_blank[a] == 1 && from_blank[b] == 1;
            1.0 / f64::from(ways[a][b]) / f64::from(ways[a][b]) + f64::from(corners_blank)
        };
        let affinity = |a: u64, b: u64| match a == b {
            true => 0.0,
            false => cells_of(a).flat_map(|a| cells_of(b).map(move |b| closeness(a, b))).sum(),
        };
        let affinity: Vec<Vec<f64>> =
            homes.iter().map(|&a| homes.iter().map(|&b| affinity(a, b)).collect()).collect();
        let partitioner = Self {
            cells,
            first_affinity: affinity.clone(),
            affinity,
            mirrors: symmetries.iter().filter_map(mirror).collect(),
            tiles: layout.tile_count(),
            size,
            capacity: bulk(cells, &vec![1; size]),
            dice: Dice::new(0),
            rounds: Vec::new(),
            classes,
        };
        (0..homes.len()).all(|class| partitioner.fits(1 << class)).then_some(partitioner)
    }

    /// The partitions of the first `rounds` rounds. A round gives a new partition, if any is found, and its images.
    pub fn partitions(&mut self, rounds: usize) -> impl Iterator<Item = Partition> {
        (0..rounds).flat_map(|round| {
            if round == self.rounds.len() {
                let new = (0..TRIES).map(|_| self.round()).find(|round| !round.is_empty());
                self.rounds.push(new.unwrap_or_default());
            }
            self.rounds[round].clone()
        })
    }

    fn round(&mut self) -> Vec<Partition> {
        if self.rounds.len() >= FADING_ROUNDS {
            self.shake();
        }
        let (groups, mut round) = (self.anneal(), Vec::new());
        for mirror in &self.mirrors {
            let image: Vec<Vec<usize>> =
                groups.iter().map(|&group| cells_of(group).map(|a| mirror[a]).collect()).collect();
            let partition = self.named(&image);
            if !round.contains(&partition) {
                for group in &image {
                    group.iter().for_each(|&a| group.iter().for_each(|&b| self.affinity[a][b] *= FADING));
                }
                round.push(partition);
            }
        }
        round.retain(|partition| !self.rounds.iter().flatten().any(|earlier| earlier == partition));
        round
    }

    fn shake(&mut self) {
        for (a, row) in self.first_affinity.iter().enumerate() {
            for (b, first) in row.iter().enumerate().take(a) {
                let shaken = first * (1.0 + SHAKE * (self.dice.below(2001) as f64 / 1000.0 - 1.0));
                (self.affinity[a][b], self.affinity[b][a]) = (shaken, shaken);
            }
        }
    }

    fn named(&self, groups: &[Vec<usize>]) -> Partition {
        let mut partition: Partition =
            groups.iter().map(|group| group.iter().map(|&a| self.classes[a].0).collect()).collect();
        partition.retain(|group| !group.is_empty());
        partition.iter_mut().for_each(|group| group.sort_unstable());
        partition.sort_by_key(|group| (std::cmp::Reverse(group.len()), group[0]));
        partition
    }

    fn fits(&self, group: u64) -> bool {
        if self.classes.len() == self.tiles {
            return group.count_ones() as usize <= self.size;
        }
        let counts: Vec<u8> = cells_of(group).map(|class| self.classes[class].1).collect();
        let tiles: usize = counts.iter().map(|&count| usize::from(count)).sum();
        tiles <= MOST_TILES && counts.len() <= MOST_LABELS && bulk(self.cells, &counts) <= self.capacity
    }

    /// Packs the classes into as few groups as it readily can, then moves and swaps them to raise the affinity
    /// within groups, accepting ever smaller losses (threshold accepting, Dueck and Scheuer, 1990).
    fn anneal(&mut self) -> Vec<u64> {
        let count = self.classes.len();
        let mut largest_first: Vec<usize> = (0..count).collect();
        largest_first.sort_by_key(|&class| std::cmp::Reverse(self.classes[class].1));
        let (mut groups, mut group_of) = (Vec::<u64>::new(), vec![0; count]);
        for class in largest_first {
            group_of[class] =
                groups.iter().position(|group| self.fits(group | 1 << class)).unwrap_or(groups.len());
            groups.resize(groups.len().max(group_of[class] + 1), 0);
            groups[group_of[class]] |= 1 << class;
        }
        let steps = if groups.len() > 1 { 60 * count * count.min(24) } else { 0 };
        let scale = self.affinity.iter().flatten().sum::<f64>() / count as f64 * 0.4;
        let (mut score, mut best) = (0.0, (0.0, groups.clone()));
        // Each class's affinity to each group.
        let pull = |class: usize, group| cells_of(group).map(|other| self.affinity[class][other]).sum();
        let mut pulls: Vec<Vec<f64>> =
            (0..count).map(|class| groups.iter().map(|&group| pull(class, group)).collect()).collect();
        for step in 0..steps {
            let (a, b) = (self.dice.below(count), self.dice.below(count));
            let (ours, theirs, swapped) = (group_of[a], group_of[b], u64::from(step % 4 != 0) << b);
            if ours == theirs {
                continue;
            }
            let (rest, their_rest) = (groups[ours] & !(1 << a), groups[theirs] & !swapped);
            let mut gain = pulls[a][theirs] - pulls[a][ours];
            if swapped != 0 {
                gain += pulls[b][ours] - pulls[b][theirs] - 2.0 * self.affinity[a][b];
            }
            let tolerance = scale * (steps - step) as f64 / steps as f64;
            if gain > -tolerance && self.fits(their_rest | 1 << a) && self.fits(rest | swapped) {
                (groups[ours], groups[theirs]) = (rest | swapped, their_rest | 1 << a);
                (group_of[a], group_of[b]) = (theirs, if swapped != 0 { ours } else { theirs });
                for (pulls, affinity) in pulls.iter_mut().zip(&self.affinity) {
                    let moved = affinity[a] - if swapped != 0 { affinity[b] } else { 0.0 };
                    (pulls[ours], pulls[theirs]) = (pulls[ours] - moved, pulls[theirs] + moved);
                }
                score += gain;
                if score > best.0 + 1e-9 {
                    best = (score, groups.clone());
                }
            }
        }
        best.1
    }
}

/// The size of a table in entries, with each set of cells charged for its record and its links.
fn bulk(cells: usize, counts: &[u8]) -> f64 {
    choose(cells, counts.iter().map(|&count| usize::from(count)).sum()) * (count_orders(counts) + 500.0)
}
