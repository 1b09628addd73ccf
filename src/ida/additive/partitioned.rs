//! One choice of partitions, with the narrowest nodes that hold them.

use super::candidates::Candidates;
use super::expand::BatchExpander;
use super::node::{Instance, MOST_LOOKUPS, OpenNode, Partitions};
use super::probe::Pass;
use super::select::{Ratings, rate};
use crate::ida::iteration::Iteration;
use crate::ida::pass::{self, Interrupt, Task};
use crate::pdb::{Cover, MOST_CELLS, Mask};

/// Hides how wide the nodes are.
pub(super) trait Partitioned {
    /// Each partition's estimate at the start.
    fn estimates(&self) -> Vec<u16>;

    fn search(&self, task: &Task, iteration: &mut Iteration, pass: Pass) -> Result<(), Interrupt>;

    /// The candidates, on a sample of the iteration under `threshold` from each core.
    fn rate(
        &self,
        task: &Task,
        instance: &Instance,
        list: &Candidates,
        threshold: u16,
    ) -> Result<Vec<Ratings>, Interrupt>;
}

/// For these `numbers` of the tables' covers.
pub(super) fn new<'a>(
    instance: &Instance<'a>,
    numbers: &[usize],
) -> Result<Box<dyn Partitioned + 'a>, Interrupt> {
    let covers: Vec<&Cover> = numbers.iter().map(|&number| &instance.tables.covers[number]).collect();
    let sized = match (instance.board.len(), covers.iter().map(|cover| cover.len()).sum::<usize>()) {
        _ if !instance.puzzle.allows().parity => Rooted::<u32, false, 32, MOST_LOOKUPS>::boxed,
        // These nodes fill whole cache lines.
        (..=32, ..=8) => Rooted::<u32, true, 32, 8>::boxed,
        (..=32, ..=16) => Rooted::<u32, true, 32, 16>::boxed,
        (..=32, ..=24) => Rooted::<u32, true, 32, 24>::boxed,
        (..=32, ..=32) => Rooted::<u32, true, 32, 32>::boxed,
        (..=32, _) => Rooted::<u32, true, 32, MOST_LOOKUPS>::boxed,
        _ => Rooted::<u64, true, MOST_CELLS, MOST_LOOKUPS>::boxed,
    };
    sized(instance, &covers).ok_or(Interrupt::WrongTables)
}

struct Rooted<'a, M, const BITS: bool, const CELLS: usize, const LOOKUPS: usize> {
    partitions: Partitions<'a, M, BITS>,
    root: OpenNode<M, CELLS, LOOKUPS>,
}

impl<'a, M: Mask + 'a, const BITS: bool, const CELLS: usize, const LOOKUPS: usize>
    Rooted<'a, M, BITS, CELLS, LOOKUPS>
{
    fn boxed(instance: &Instance<'a>, covers: &[&Cover]) -> Option<Box<dyn Partitioned + 'a>> {
        let partitions = Partitions::new(instance, covers);
        let root = partitions.root(&instance.board, instance.puzzle.start().blank())?;
        Some(Box::new(Self { partitions, root }))
    }
}

impl<M: Mask, const BITS: bool, const CELLS: usize, const LOOKUPS: usize> Partitioned
    for Rooted<'_, M, BITS, CELLS, LOOKUPS>
{
    fn estimates(&self) -> Vec<u16> {
        self.root.slacks[..self.partitions.owners.len()].iter().map(|slack| slack.unsigned_abs()).collect()
    }

    fn search(&self, task: &Task, iteration: &mut Iteration, pass: Pass) -> Result<(), Interrupt> {
        // SAFETY: `boxed` took this root from these partitions.
        pass::run(task, iteration, || unsafe { BatchExpander::new(&self.partitions, self.root, pass) })
    }

    fn rate(
        &self,
        task: &Task,
        instance: &Instance,
        list: &Candidates,
        threshold: u16,
    ) -> Result<Vec<Ratings>, Interrupt> {
        rate::<M, BITS>(task, instance, list, threshold)
    }
}
