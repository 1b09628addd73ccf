//! IDA* over additive tables for one blank: sets up the search, runs its iterations on all cores, reads off the path.

use super::automaton::Automaton;
use super::deepen::{Allowance, Halt, Search};
use super::expand::{Expander, Guide, MOST_PARTITIONS, Mask, NO_CELL, Node};
use super::share::Exchange;
use crate::puzzle::{Shape, Step};
use crate::search::{Cost, Stop};
use crate::tables::{Class, Cursor, MOST_CELLS, TableSet, knob};

/// The most groups, over all partitions, that a node has room for.
pub(crate) const MOST_LOOKUPS: usize = 64;
/// Idle cores are called in after each so many batches.
const BATCHES_ALONE: usize = 128;

/// `board` has the class of each of the puzzle's tiles.
pub(crate) fn batched(
    search: &Search,
    board: &[Class],
    tables: &TableSet,
    automaton: &Automaton,
) -> Result<(), Halt> {
    let guide = guide(search.puzzle.shape(), tables, automaton);
    let context = Context { search, guide: &guide, touching: tables.touching() };
    match (board.len(), guide.lookups.len()) {
        (..=32, ..=8) => context.solve::<u32, 32, 8>(board),
        (..=32, ..=16) => context.solve::<u32, 32, 16>(board),
        (..=32, ..=32) => context.solve::<u32, 32, 32>(board),
        (..=32, _) => context.solve::<u32, 32, MOST_LOOKUPS>(board),
        _ => context.solve::<u64, MOST_CELLS, MOST_LOOKUPS>(board),
    }
}

fn guide<'a>(shape: &Shape, tables: &'a TableSet, automaton: &'a Automaton) -> Guide<'a> {
    let mut neighbours = [[NO_CELL; 8]; MOST_CELLS];
    for (cell, row) in neighbours.iter_mut().enumerate().take(shape.cells()) {
        row.iter_mut().zip(shape.neighbours(cell)).for_each(|(slot, &next)| *slot = next as u8);
    }
    let mut lookup = 0;
    let owners = tables.partitions.iter().map(|partition| {
        let mut owners = [u8::MAX; MOST_CELLS];
        for group in partition {
            group.iter().for_each(|&class| owners[usize::from(class)] = lookup);
            lookup += 1;
        }
        owners
    });
    let (owners, lookups): (Vec<_>, Vec<_>) = (owners.collect(), tables.lookups().collect());
    assert!(owners.len() <= MOST_PARTITIONS && lookups.len() <= MOST_LOOKUPS);
    let turn_bits = automaton.turns.next_power_of_two().ilog2();
    Guide { automaton, neighbours, lookups, owners, turn_bits }
}

struct Context<'a> {
    search: &'a Search<'a>,
    guide: &'a Guide<'a>,
    touching: &'a [u64],
}

impl<'a> Context<'a> {
    fn solve<M: Mask, const CELLS: usize, const LOOKUPS: usize>(&self, board: &[Class]) -> Result<(), Halt> {
        let mut expander = Expander::<M, CELLS, LOOKUPS>::new(self.guide);
        let (start, estimate) = self.root(board, self.search.puzzle.start().blank());
        self.search.deepen(estimate, |bound| {
            let mut left = i16::try_from(bound).map_err(|_| Stop::Memory)?;
            let (mut root, mut board, mut steps) = (start, board.to_vec(), Vec::new());
            // A node remembers only its first moves. The rest are found again from there, which takes little.
            while left > 0 {
                root.slacks.iter_mut().for_each(|slack| *slack += left);
                let Some(mut route) = self.iterate(&mut expander, root, left as u16)? else {
                    assert!(steps.is_empty(), "the rest of a path was not found again");
                    return Ok(None);
                };
                let mut blank = usize::from(root.blank);
                for _ in 0..left.min((u128::BITS / self.guide.turn_bits) as i16) {
                    let from =
                        self.guide.neighbours[blank][route as usize % (1 << self.guide.turn_bits)].into();
                    steps.push(Step::new(from, blank));
                    board.swap(from, blank);
                    (blank, route, left) = (from, route >> self.guide.turn_bits, left - 1);
                }
                if left > 0 {
                    root = self.root(&board, blank).0;
                }
            }
            Ok(Some(steps))
        })
    }

    /// The node for a board under a bound of 0, and the best of the partitions' estimates.
    fn root<M: Mask, const CELLS: usize, const LOOKUPS: usize>(
        &self,
        board: &[Class],
        blank: usize,
    ) -> (Node<M, CELLS, LOOKUPS>, Cost) {
        let mut node = Node {
            cursors: [Cursor::default(); LOOKUPS],
            board: std::array::from_fn(|cell| board.get(cell).copied().unwrap_or_default()),
            slacks: [0; MOST_PARTITIONS],
            route: 0,
            state: blank as u32,
            depth: 0,
            blank: blank as u8,
        };
        for (number, lookup) in self.guide.lookups.iter().enumerate() {
            let (cursor, distance) = lookup.start(board, blank, self.touching);
            node.cursors[number] = Cursor::narrow(cursor);
            for (owners, slack) in self.guide.owners.iter().zip(&mut node.slacks) {
                if owners.contains(&(number as u8)) {
                    *slack = slack.saturating_sub_unsigned(distance.try_into().unwrap_or(u16::MAX));
                }
            }
        }
        (node, node.slacks.iter().map(|slack| slack.unsigned_abs().into()).max().unwrap_or(0))
    }

    /// Searches every route of `bound` moves from `root` that no partition rules out.
    fn iterate<M: Mask, const CELLS: usize, const LOOKUPS: usize>(
        &self,
        expander: &mut Expander<'a, M, CELLS, LOOKUPS>,
        root: Node<M, CELLS, LOOKUPS>,
        bound: u16,
    ) -> Result<Option<u128>, Halt> {
        let exchange = Exchange::new();
        let (small, large) = (knob("SMALL", 16.0) as usize, knob("BATCH", 64.0) as usize);
        let work = |expander: &mut Expander<M, CELLS, LOOKUPS>, recruit: &dyn Fn()| {
            let mut allowance = Allowance::new(self.search, 4096);
            let mut was_busy = expander.open_nodes() > 0;
            for batches in 1.. {
                if expander.open_nodes() == 0 {
                    let Some(nodes) = exchange.take(std::mem::replace(&mut was_busy, true)) else { return };
                    expander.restart(nodes);
                }
                // A wide batch overlaps more reads, but on an easy board it does work that a narrow one is spared.
                if let Some(end) =
                    expander.step((small + batches / 4).min(large), bound, &mut allowance).transpose()
                {
                    return exchange.finish(end);
                }
                if !exchange.attend(|| (expander.open_nodes() > 1).then(|| expander.split())) {
                    return;
                }
                if batches % BATCHES_ALONE == 0 {
                    recruit();
                }
            }
        };
        let help = || work(&mut Expander::new(self.guide), &|| ());
        expander.restart(vec![root]);
        std::thread::scope(|scope| work(expander, &|| self.search.cores.recruit(scope, &help)));
        exchange.into_end().transpose()
    }
}
