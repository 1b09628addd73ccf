//! The queue of nodes that wait to be expanded.
//!
//! A sliding puzzle has millions of nodes but only a few dozen distinct priorities. So each small whole
//! priority gets a bucket (Dial, 1969), split again by estimate for tie-breaking, and a push or a pop takes
//! constant time and four bytes. Any other priority goes to a binary heap, in the same total order.

use std::cmp::{Ordering, Reverse};
use std::collections::{BinaryHeap, VecDeque};

use super::{Meter, Stop, TieBreak};

/// Priorities and estimates below this have buckets.
const BUCKETS: usize = 512;

/// A waiting node. Nodes are numbered as they are generated, so `turn` orders them by age.
#[derive(Clone, Copy)]
struct QueuedNode {
    priority: f64,
    estimate: f64,
    turn: u32,
}

impl Ord for QueuedNode {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.priority.total_cmp(&other.priority))
            .then(self.estimate.total_cmp(&other.estimate))
            .then(self.turn.cmp(&other.turn))
    }
}

impl PartialOrd for QueuedNode {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for QueuedNode {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for QueuedNode {}

/// The nodes of one priority, by estimate. Every bucket below `lowest` is empty.
#[derive(Default)]
struct PriorityBuckets {
    buckets: Vec<VecDeque<u32>>,
    lowest: usize,
}

pub(crate) struct BucketQueue {
    tie_break: TieBreak,
    /// Every level below `lowest` is empty.
    levels: Vec<PriorityBuckets>,
    lowest: usize,
    heap: BinaryHeap<Reverse<QueuedNode>>,
}

impl BucketQueue {
    pub fn new(tie_break: TieBreak) -> Self {
        Self { tie_break, levels: Vec::new(), lowest: 0, heap: BinaryHeap::new() }
    }

    /// Adds node `id`, which must be higher than any added before.
    pub fn push(&mut self, id: u32, priority: f64, estimate: f64, meter: &mut Meter) -> Result<(), Stop> {
        let estimate = if self.tie_break == TieBreak::LowH { estimate } else { 0.0 };
        let turn = self.turn_of(id);
        let (Some(level), Some(bucket)) = (bucket_of(priority), bucket_of(estimate)) else {
            self.heap.reserve_exact(meter.growth::<QueuedNode>(self.heap.len(), self.heap.capacity())?);
            // Adding 0 turns -0 into 0, which `total_cmp` would tell apart.
            self.heap.push(Reverse(QueuedNode { priority: priority + 0.0, estimate: estimate + 0.0, turn }));
            return Ok(());
        };
        self.lowest = self.lowest.min(level);
        let level = slot(&mut self.levels, level, meter)?;
        level.lowest = level.lowest.min(bucket);
        let bucket = slot(&mut level.buckets, bucket, meter)?;
        bucket.reserve_exact(meter.growth::<u32>(bucket.len(), bucket.capacity())?);
        match self.tie_break {
            TieBreak::Lifo => bucket.push_front(turn),
            _ => bucket.push_back(turn),
        }
        Ok(())
    }

    /// Takes the next node, with its priority.
    pub fn pop(&mut self) -> Option<(u32, f64)> {
        let entry = match self.first_in_buckets() {
            Some(first) if self.heap.peek().is_none_or(|Reverse(rival)| first < *rival) => {
                let level = &mut self.levels[self.lowest];
                level.buckets[level.lowest].pop_front();
                first
            }
            _ => self.heap.pop()?.0,
        };
        Some((self.turn_of(entry.turn), entry.priority))
    }

    fn first_in_buckets(&mut self) -> Option<QueuedNode> {
        loop {
            let level = self.levels.get_mut(self.lowest)?;
            while let Some(bucket) = level.buckets.get(level.lowest) {
                if let Some(&turn) = bucket.front() {
                    return Some(QueuedNode {
                        priority: self.lowest as f64,
                        estimate: level.lowest as f64,
                        turn,
                    });
                }
                level.lowest += 1;
            }
            self.lowest += 1;
        }
    }

    /// Turns a node's number into its turn, and back.
    fn turn_of(&self, id: u32) -> u32 {
        if self.tie_break == TieBreak::Lifo { !id } else { id }
    }
}

fn bucket_of(number: f64) -> Option<usize> {
    let whole = number as u32;
    (f64::from(whole) == number && (whole as usize) < BUCKETS).then_some(whole as usize)
}

fn slot<'a, T: Default>(list: &'a mut Vec<T>, index: usize, meter: &mut Meter) -> Result<&'a mut T, Stop> {
    while list.len() <= index {
        meter.push(list, T::default())?;
    }
    Ok(&mut list[index])
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::search::Limits;

    #[test]
    fn buckets_and_heap_together_keep_the_order_of_a_sorted_list() {
        let numbers = [-1.0, 0.0, 1.0, 1.5, 2.0, 3.0, 511.0, 512.0, 1e12];
        for tie_break in [TieBreak::LowH, TieBreak::Fifo, TieBreak::Lifo] {
            let mut random = rand_pcg::Pcg32::seed_from_u64(1);
            let (mut frontier, mut meter) = (BucketQueue::new(tie_break), Meter::new(Limits::none()));
            let mut waiting: Vec<(f64, f64, u32)> = Vec::new();
            for id in 0..2000 {
                let [priority, estimate] = [(); 2].map(|()| numbers[random.random_range(0..numbers.len())]);
                frontier.push(id, priority, estimate, &mut meter).unwrap();
                let tie = match tie_break {
                    TieBreak::LowH => estimate,
                    TieBreak::Lifo => -f64::from(id),
                    _ => 0.0,
                };
                waiting.push((priority, tie, id));
                waiting.sort_by(|a, b| b.partial_cmp(a).unwrap());
                while random.random_bool(0.45) {
                    assert_eq!(frontier.pop(), waiting.pop().map(|(priority, _, id)| (id, priority)));
                }
            }
        }
    }
}
