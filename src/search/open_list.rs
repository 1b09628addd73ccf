//! The stored nodes that wait, in the order of their priorities and any [`TieBreak`].

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

use super::bucket_queue::BucketQueue;
use super::{Meter, Problem, Stop, TieBreak};

pub(super) enum OpenList<'a, P: Problem> {
    /// Ties are broken by numbers, which buckets can sort.
    ByNumbers(BucketQueue),
    ByState(&'a P, BinaryHeap<Reverse<QueuedState<'a, P>>>),
}

impl<'a, P: Problem> OpenList<'a, P> {
    pub fn new(problem: &'a P, tie_break: TieBreak) -> Self {
        match tie_break {
            TieBreak::State => Self::ByState(problem, BinaryHeap::new()),
            _ => Self::ByNumbers(BucketQueue::new(tie_break)),
        }
    }

    /// Adds node `id`, which must be higher than any added before.
    #[inline]
    pub fn push(
        &mut self,
        (id, state): (u32, &P::State),
        priority: f64,
        estimate: f64,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        match self {
            Self::ByNumbers(queue) => queue.push(id, priority, estimate, meter),
            Self::ByState(problem, heap) => {
                meter.charge(problem.heap_bytes())?;
                heap.reserve_exact(meter.growth::<QueuedState<P>>(heap.len(), heap.capacity())?);
                // Adding 0 turns -0 into 0, which `total_cmp` would tell apart.
                let priority = priority + 0.0;
                heap.push(Reverse(QueuedState { problem: *problem, priority, state: state.clone(), id }));
                Ok(())
            }
        }
    }

    /// Takes the next node, with its priority.
    #[inline]
    pub fn pop(&mut self, meter: &mut Meter) -> Option<(u32, f64)> {
        match self {
            Self::ByNumbers(queue) => queue.pop(),
            Self::ByState(problem, heap) => {
                let Reverse(next) = heap.pop()?;
                meter.release(problem.heap_bytes());
                Some((next.id, next.priority))
            }
        }
    }
}

pub(super) struct QueuedState<'a, P: Problem> {
    problem: &'a P,
    priority: f64,
    state: P::State,
    id: u32,
}

impl<P: Problem> Ord for QueuedState<'_, P> {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.priority.total_cmp(&other.priority))
            .then_with(|| self.problem.order_states(&self.state, &other.state))
            .then(self.id.cmp(&other.id))
    }
}

impl<P: Problem> PartialOrd for QueuedState<'_, P> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<P: Problem> PartialEq for QueuedState<'_, P> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl<P: Problem> Eq for QueuedState<'_, P> {}
