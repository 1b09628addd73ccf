//! Runs passes of the batched search on all cores, for one board and one choice of partitions.

use std::sync::{Mutex, PoisonError};

use super::automaton::Automaton;
use super::deepen::{Allowance, Halt, Search};
use super::expand::{Expander, Guide, MOST_LOOKUPS, MOST_PARTITIONS, Node, Pass};
use super::probe::Census;
use super::select::Trial;
use super::share::Exchange;
use crate::puzzle::Step;
use crate::tables::{Class, Cursor, MOST_CELLS, Mask, TableSet};

/// A batch grows from this size to the most that an expander takes.
const FIRST_BATCH: usize = 8;
/// Idle cores are called in after each so many batches.
const BATCHES_ALONE: usize = 128;

/// What a pass notes of its nodes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Counting {
    Nothing,
    Census,
    Trial,
}

#[derive(Default)]
pub(super) struct Findings {
    pub path: Option<Vec<Step>>,
    pub census: Census,
    pub trial: Trial,
}

/// Hides how wide the nodes are.
pub(super) trait Engine {
    fn partitions(&self) -> usize;

    /// The best of the partitions' estimates at the start.
    fn estimate(&self) -> u16;

    /// Searches the routes of `bound` moves that no partition and no floor rules out.
    fn pass(&self, bound: u16, floors: &[u16], counting: Counting) -> Result<Findings, Halt>;
}

/// An engine with the narrowest nodes that hold the board and the `partitions` of `tables`.
pub(super) fn new<'a>(
    search: &'a Search<'a>,
    board: &'a [Class],
    tables: &'a TableSet,
    partitions: &[usize],
    automaton: &'a Automaton,
) -> Box<dyn Engine + 'a> {
    let lookups: usize = partitions.iter().map(|&partition| tables.partitions[partition].len()).sum();
    let sized = match (board.len(), lookups) {
        _ if !search.puzzle.allows().parity => Fitted::<u32, false, 32, MOST_LOOKUPS>::boxed,
        (..=32, ..=8) => Fitted::<u32, true, 32, 8>::boxed,
        (..=32, ..=16) => Fitted::<u32, true, 32, 16>::boxed,
        (..=32, ..=24) => Fitted::<u32, true, 32, 24>::boxed,
        (..=32, _) => Fitted::<u32, true, 32, MOST_LOOKUPS>::boxed,
        _ => Fitted::<u64, true, MOST_CELLS, MOST_LOOKUPS>::boxed,
    };
    sized(search, board, tables, partitions, automaton)
}

struct Fitted<'a, M, const BITS: bool, const CELLS: usize, const LOOKUPS: usize> {
    search: &'a Search<'a>,
    board: &'a [Class],
    guide: Guide<'a, M, BITS>,
    start: Node<M, CELLS, LOOKUPS>,
}

impl<M: Mask, const BITS: bool, const CELLS: usize, const LOOKUPS: usize> Engine
    for Fitted<'_, M, BITS, CELLS, LOOKUPS>
{
    fn partitions(&self) -> usize {
        self.guide.owners.len()
    }

    fn estimate(&self) -> u16 {
        self.start.slacks.iter().map(|slack| slack.unsigned_abs()).max().unwrap_or(0)
    }

    fn pass(&self, bound: u16, floors: &[u16], counting: Counting) -> Result<Findings, Halt> {
        let (route, findings) = self.search_from(self.start, Pass { bound, floors }, counting)?;
        Ok(Findings { path: route.map(|route| self.path(route, bound)).transpose()?, ..findings })
    }
}

impl<'a, M: Mask + 'a, const BITS: bool, const CELLS: usize, const LOOKUPS: usize>
    Fitted<'a, M, BITS, CELLS, LOOKUPS>
{
    fn boxed(
        search: &'a Search<'a>,
        board: &'a [Class],
        tables: &'a TableSet,
        partitions: &[usize],
        automaton: &'a Automaton,
    ) -> Box<dyn Engine + 'a> {
        let guide = Guide::new(search.puzzle.shape(), board, tables, partitions, automaton);
        assert!(
            guide.lookups.len() <= LOOKUPS && partitions.len() <= MOST_PARTITIONS && board.len() <= CELLS
        );
        let start = Self::root(&guide, board, search.puzzle.start().blank());
        Box::new(Self { search, board, guide, start })
    }

    /// The node for a board under a bound of 0.
    fn root(guide: &Guide<M, BITS>, board: &[Class], blank: usize) -> Node<M, CELLS, LOOKUPS> {
        let mut node = Node {
            cursors: [Cursor::default(); LOOKUPS],
            board: std::array::from_fn(|cell| board.get(cell).copied().unwrap_or_default()),
            slacks: [0; MOST_PARTITIONS],
            route: 0,
            state: blank as u32,
            depth: 0,
            blank: blank as u8,
        };
        for (number, lookup) in guide.lookups.iter().enumerate() {
            let (cursor, distance) = lookup.start(board, blank, guide.touching);
            node.cursors[number] = cursor;
            for (owners, slack) in guide.owners.iter().zip(&mut node.slacks) {
                if owners.contains(&(number as u8)) {
                    *slack = slack.saturating_sub_unsigned(distance.try_into().unwrap_or(u16::MAX));
                }
            }
        }
        node
    }

    /// The `length` steps from the start that begin with `route`.
    fn path(&self, mut route: u128, length: u16) -> Result<Vec<Step>, Halt> {
        let (mut board, mut blank, mut steps) =
            (self.board.to_vec(), usize::from(self.start.blank), Vec::new());
        let bits = self.guide.turn_bits;
        for taken in 0..length {
            // A node remembers only its first moves. The rest are found again from there, which takes little.
            if taken > 0 && u32::from(taken) % (u128::BITS / bits) == 0 {
                let (root, rest) =
                    (Self::root(&self.guide, &board, blank), Pass { bound: length - taken, floors: &[] });
                route = self
                    .search_from(root, rest, Counting::Nothing)?
                    .0
                    .expect("the rest of a path is found again");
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
        counting: Counting,
    ) -> Result<(Option<u128>, Findings), Halt> {
        let (search, guide, exchange) = (self.search, &self.guide, Exchange::<Vec<_>, _>::new());
        let findings = Mutex::new(Findings::default());
        let work = |first: &[Node<M, CELLS, LOOKUPS>], recruit: &dyn Fn()| {
            let (mut expander, mut allowance) = (Expander::new(guide), Allowance::new(search, 4096));
            let mut was_busy = !first.is_empty();
            expander.restart(first);
            match counting {
                Counting::Nothing => {}
                Counting::Census => expander.census = Census::new(pass.bound),
                Counting::Trial => expander.trial = Trial::new(guide.owners.len()),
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
            let mut findings = findings.lock().unwrap_or_else(PoisonError::into_inner);
            findings.census.add(expander.census);
            findings.trial.add(&expander.trial);
        };
        let help = || work(&[], &|| ());
        root.slacks.iter_mut().for_each(|slack| *slack += pass.bound as i16);
        if root.slacks.iter().all(|&slack| slack >= 0) {
            match pass.bound {
                0 => exchange.finish(Ok(0)),
                _ => std::thread::scope(|scope| work(&[root], &|| search.cores.recruit(scope, &help))),
            }
        }
        Ok((exchange.into_end().transpose()?, findings.into_inner().unwrap_or_else(PoisonError::into_inner)))
    }
}
