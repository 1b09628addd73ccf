//! Picks the partitions that suit one board.
//!
//! Each partition costs a read for every node, and which of them prune well differs widely from board to board. A
//! sample of the next iteration tells how many nodes any choice of them would leave.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::candidates::Candidates;
use super::node::Instance;
use super::sample::{Sample, TreeSampler};
use crate::ida::pass::{Interrupt, Task};
use crate::pdb::{Cover, Mask};
use crate::platform::{locked, with_fast_instructions};

/// The candidates, on a sample of the iteration under `threshold` from each core. A small tree gives none.
pub(super) fn rate<M: Mask, const BITS: bool>(
    task: &Task,
    instance: &Instance,
    list: &Candidates,
    threshold: u16,
) -> Result<Vec<Ratings>, Interrupt> {
    let (seeds, ratings) = (AtomicU64::new(u64::from(threshold) << 32), Mutex::new(Vec::new()));
    task.cores.share(|| {
        let sample = TreeSampler::<M, BITS>::new(task, instance, &list.groups)
            .ok_or(Interrupt::WrongTables)
            .and_then(|sampler| Ok(sampler.take(list, threshold, seeds.fetch_add(1, Relaxed))?));
        let rated = sample.map(|sample| {
            with_fast_instructions(
                #[inline(always)]
                || Ratings::new(&sample, &list.covers),
            )
        });
        locked(&ratings).push(rated);
    });
    let mut ratings: Vec<_> =
        ratings.into_inner().unwrap_or_else(PoisonError::into_inner).into_iter().collect::<Result<_, _>>()?;
    ratings.retain(|ratings| !ratings.weights.is_empty());
    Ok(ratings)
}

/// The tables' numbers for at most `most` candidates. The best is added in turn, for as long as it saves more than it
/// costs, where a node without partitions costs as much as `node_cost` of them.
pub(super) fn best(ratings: &[Ratings], candidates: &Candidates, node_cost: f64, most: usize) -> Vec<usize> {
    if ratings.is_empty() {
        return Vec::new();
    }
    let best_beside = |others: &[usize]| {
        let mut nodes = vec![0.0; candidates.covers.len()];
        for ratings in ratings {
            with_fast_instructions(
                #[inline(always)]
                || ratings.add_nodes(others, &mut nodes),
            );
        }
        let unchosen = nodes.into_iter().enumerate().filter(|(partition, _)| !others.contains(partition));
        unchosen.min_by(|a, b| a.1.total_cmp(&b.1))
    };
    let (mut chosen, mut nodes) = (Vec::new(), f64::INFINITY);
    while let Some((next, left)) = best_beside(&chosen).filter(|_| chosen.len() < most) {
        let cost = node_cost + chosen.len() as f64;
        if left * (cost + 1.0) >= nodes * cost {
            break;
        }
        chosen.push(next);
        nodes = left;
    }
    chosen.into_iter().map(|cover| candidates.numbers[cover]).collect()
}

/// Which nodes of a sample each partition lets through.
pub(super) struct Ratings {
    /// Partition after partition, a bit for each node. The nodes are in the order of their weights.
    passes: Vec<u64>,
    /// The mean weight of each word's nodes.
    weights: Vec<f64>,
}

impl Ratings {
    #[inline(always)]
    fn new(sample: &Sample, covers: &[Cover]) -> Self {
        let mut order: Vec<usize> = (0..sample.weights.len()).collect();
        order.sort_unstable_by(|&a, &b| sample.weights[b].total_cmp(&sample.weights[a]));
        let (groups, words) = (sample.values.len() / order.len().max(1), order.len() / 64);
        let (mut passes, mut weights) = (vec![0; covers.len() * words], Vec::new());
        let mut values = vec![[0u8; 64]; groups];
        for (word, nodes) in order.as_chunks::<64>().0.iter().enumerate() {
            for (bit, &node) in nodes.iter().enumerate() {
                values
                    .iter_mut()
                    .zip(&sample.values[node * groups..])
                    .for_each(|(row, &value)| row[bit] = value);
            }
            let rooms = nodes.map(|node| sample.rooms[node]);
            for (cover, passes) in covers.iter().zip(passes.chunks_mut(words)) {
                let mut sums = [0u8; 64];
                for &group in cover {
                    sums.iter_mut()
                        .zip(&values[group])
                        .for_each(|(sum, &value)| *sum = sum.saturating_add(value));
                }
                sums.iter_mut().zip(&rooms).for_each(|(sum, room)| *sum = u8::from(*sum <= *room));
                // Any order of the bits will do, if it is the same for every partition.
                passes[word] =
                    sums.as_chunks().0.iter().fold(0, |bits, &bytes| bits << 1 | u64::from_le_bytes(bytes));
            }
            weights.push(nodes.iter().map(|&node| f64::from(sample.weights[node])).sum::<f64>() / 64.0);
        }
        Self { passes, weights }
    }

    /// Adds to each partition's count the nodes that it leaves together with `others`.
    #[inline(always)]
    fn add_nodes(&self, others: &[usize], counts: &mut [f64]) {
        let words = self.weights.len();
        let mut open = vec![u64::MAX; words];
        for &other in others {
            open.iter_mut().zip(&self.passes[other * words..]).for_each(|(open, passes)| *open &= passes);
        }
        for (passes, count) in self.passes.chunks(words).zip(counts) {
            let mut nodes = 0.0;
            for ((passes, open), weight) in passes.iter().zip(&open).zip(&self.weights) {
                nodes += f64::from((passes & open).count_ones()) * weight;
            }
            *count += nodes;
        }
    }
}
