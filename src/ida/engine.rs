//! Runs passes of the batched search on all cores, for one board and one choice of partitions.

use std::sync::{Mutex, PoisonError};

use super::batched::Gear;
use super::deepen::{Allowance, Halt, Search};
use super::expand::{Expander, Pass};
use super::guide::{Guide, MOST_LOOKUPS, Node};
use super::probe::Census;
use super::select::choose;
use super::share::Exchange;
use super::shortlist::Shortlist;
use crate::pdb::{Cover, MOST_CELLS, Mask};
use crate::platform::locked;
use crate::puzzle::Step;

/// A batch grows from this size to the most that an expander takes.
const FIRST_BATCH: usize = 8;
/// Idle cores are called in after each so many batches.
const BATCHES_ALONE: usize = 128;

pub(super) struct Findings {
    pub path: Option<Vec<Step>>,
    pub census: Census,
}

/// Hides how wide the nodes are.
pub(super) trait Engine {
    /// The best of the partitions' estimates at the start.
    fn estimate(&self) -> u16;

    /// Searches the routes of `bound` moves that no partition and no floor rules out. Without floors, it takes a census.
    fn pass(&self, bound: u16, floors: &[u16]) -> Result<Findings, Halt>;

    /// Up to `most` partitions for the iteration under `bound`.
    fn choose(&self, list: &Shortlist, bound: u16, most: usize) -> Result<Vec<usize>, Halt>;
}

/// An engine with the narrowest nodes that hold the board and these `partitions` of the tables.
pub(super) fn new<'a>(search: &'a Search<'a>, gear: Gear<'a>, partitions: &[usize]) -> Box<dyn Engine + 'a> {
    let covers: Vec<&Cover> = partitions.iter().map(|&partition| &gear.tables.covers[partition]).collect();
    let sized = match (gear.board.len(), covers.iter().map(|cover| cover.len()).sum::<usize>()) {
        _ if !search.puzzle.allows().parity => Fitted::<u32, false, 32, MOST_LOOKUPS>::boxed,
        // These nodes fill whole cache lines.
        (..=32, ..=7) => Fitted::<u32, true, 32, 7>::boxed,
        (..=32, ..=15) => Fitted::<u32, true, 32, 15>::boxed,
        (..=32, ..=23) => Fitted::<u32, true, 32, 23>::boxed,
        (..=32, ..=32) => Fitted::<u32, true, 32, 32>::boxed,
        (..=32, _) => Fitted::<u32, true, 32, MOST_LOOKUPS>::boxed,
        _ => Fitted::<u64, true, MOST_CELLS, MOST_LOOKUPS>::boxed,
    };
    sized(search, gear, &covers)
}

struct Fitted<'a, M, const BITS: bool, const CELLS: usize, const LOOKUPS: usize> {
    search: &'a Search<'a>,
    gear: Gear<'a>,
    guide: Guide<'a, M, BITS>,
    start: Node<M, CELLS, LOOKUPS>,
}

impl<M: Mask, const BITS: bool, const CELLS: usize, const LOOKUPS: usize> Engine
    for Fitted<'_, M, BITS, CELLS, LOOKUPS>
{
    fn estimate(&self) -> u16 {
        self.start.slacks.iter().map(|slack| slack.unsigned_abs()).max().unwrap_or(0)
    }

    fn pass(&self, bound: u16, floors: &[u16]) -> Result<Findings, Halt> {
        let (route, census) = self.search_from(self.start, Pass { bound, floors })?;
        Ok(Findings { path: route.map(|route| self.path(route, bound)).transpose()?, census })
    }

    fn choose(&self, list: &Shortlist, bound: u16, most: usize) -> Result<Vec<usize>, Halt> {
        choose::<M, BITS>(self.search, self.gear, list, bound, most)
    }
}

impl<'a, M: Mask + 'a, const BITS: bool, const CELLS: usize, const LOOKUPS: usize>
    Fitted<'a, M, BITS, CELLS, LOOKUPS>
{
    fn boxed(search: &'a Search<'a>, gear: Gear<'a>, covers: &[&Cover]) -> Box<dyn Engine + 'a> {
        let guide = Guide::new(search.puzzle.shape(), gear, covers);
        let start = guide.root(gear.board, search.puzzle.start().blank());
        Box::new(Self { search, gear, guide, start })
    }

    /// The `length` steps from the start that begin with `route`.
    fn path(&self, mut route: u128, length: u16) -> Result<Vec<Step>, Halt> {
        let (mut board, mut blank, mut steps) =
            (self.gear.board.to_vec(), usize::from(self.start.blank), Vec::new());
        let bits = self.guide.turn_bits;
        for taken in 0..length {
            // A node remembers only its first moves. The rest are found again from there, which takes little.
            if taken > 0 && u32::from(taken) % (u128::BITS / bits) == 0 {
                let (root, rest) =
                    (self.guide.root(&board, blank), Pass { bound: length - taken, floors: &[] });
                route = self.search_from(root, rest)?.0.expect("the rest of a path is found again");
            }
            let from = self.guide.neighbours[blank][route as usize % (1 << bits)].into();
            steps.push(Step::new(from, blank));
            board.swap(from, blank);
            (blank, route) = (from, route >> bits);
        }
        Ok(steps)
    }

    fn search_from(
        &self,
        mut root: Node<M, CELLS, LOOKUPS>,
        pass: Pass,
    ) -> Result<(Option<u128>, Census), Halt> {
        let (search, guide, exchange) = (self.search, &self.guide, Exchange::<Vec<_>, _>::new());
        let census = Mutex::new(Census::default());
        let work = |first: &[Node<M, CELLS, LOOKUPS>], recruit: &dyn Fn()| {
            let (mut expander, mut allowance) = (Expander::new(guide), Allowance::new(search, 4096));
            let mut was_busy = !first.is_empty();
            expander.restart(first);
            if pass.floors.is_empty() {
                expander.census = Census::new(pass.bound);
            }
            for batches in 1.. {
                if expander.open_nodes() == 0 {
                    let Some(nodes) = exchange.take(std::mem::replace(&mut was_busy, true)) else { break };
                    expander.restart(&nodes);
                }
                // A wide batch overlaps more reads, but on an easy board it does work that a narrow one is spared.
                let batch = FIRST_BATCH + batches / 4;
                if let Some(end) = expander.step(batch, pass, &mut allowance).transpose() {
                    exchange.finish(end);
                }
                if !exchange.attend(|| (expander.open_nodes() > 1).then(|| expander.split())) {
                    break;
                }
                if batches % BATCHES_ALONE == 0 {
                    recruit();
                }
            }
            locked(&census).add(expander.census);
        };
        let help = || work(&[], &|| ());
        root.slacks[..guide.owners.len()].iter_mut().for_each(|slack| *slack += pass.bound as i16);
        if root.slacks.iter().all(|&slack| slack >= 0) {
            match pass.bound {
                0 => exchange.finish(Ok(0)),
                _ => search.cores.lead(|recruit| work(&[root], recruit), &help),
            }
        }
        Ok((exchange.into_end().transpose()?, census.into_inner().unwrap_or_else(PoisonError::into_inner)))
    }
}
