//! IDA* over additive tables for one blank: sets up the search, runs its iterations on all cores, reads off the path.

use std::sync::{Mutex, PoisonError};

use super::automaton::Automaton;
use super::deepen::{Allowance, Halt, Search};
use super::expand::{Expander, Guide, MOST_LOOKUPS, MOST_PARTITIONS, NO_CELL, Node, Pass};
use super::probe::Census;
use super::share::Exchange;
use crate::puzzle::{Shape, Step};
use crate::search::{Cost, Stop};
use crate::tables::{Class, Cursor, MOST_CELLS, Mask, TableSet, knob};

/// Idle cores are called in after each so many batches.
const BATCHES_ALONE: usize = 128;

/// `board` has the class of each of the puzzle's tiles.
pub(crate) fn batched(search: &Search, board: &[Class], tables: &TableSet, automaton: &Automaton) -> Result<(), Halt> {
    let solve = match (board.len(), tables.partitions.iter().map(Vec::len).sum()) {
        _ if !search.puzzle.allows().parity => solve::<u32, false, 32, MOST_LOOKUPS>,
        (..=32, ..=8) => solve::<u32, true, 32, 8>,
        (..=32, ..=16) => solve::<u32, true, 32, 16>,
        (..=32, 17usize..) => solve::<u32, true, 32, MOST_LOOKUPS>,
        _ => solve::<u64, true, MOST_CELLS, MOST_LOOKUPS>,
    };
    solve(search, board, tables, automaton)
}

fn solve<M: Mask, const BITS: bool, const CELLS: usize, const LOOKUPS: usize>(
    search: &Search,
    board: &[Class],
    tables: &TableSet,
    automaton: &Automaton,
) -> Result<(), Halt> {
    let guide = Guide::new(search.puzzle.shape(), board, tables, automaton);
    assert!(guide.lookups.len() <= LOOKUPS && guide.owners.len() <= MOST_PARTITIONS && board.len() <= CELLS);
    let expander = Expander::<M, BITS, CELLS, LOOKUPS>::new(&guide);
    let mut engine = Engine { search, guide: &guide, touching: tables.touching(), expander };
    let (start, estimate) = engine.root(board, search.puzzle.start().blank());
    let step = if BITS { 2 } else { 1 };
    let rise = (step * guide.owners.len() as u16).div_ceil(2);
    let mut census = None;
    search.deepen(estimate, |bound| {
        let bound = i16::try_from(bound).map_err(|_| Stop::Memory)? as u16;
        let before = match census.take() {
            Some(census) => census,
            // A search that resumes repeats the iteration before, whose census is worth more than it costs.
            None if Cost::from(bound) >= estimate + 4 * Cost::from(step) => engine.pass(start, bound - step, &[], true)?.1,
            None => Census::default(),
        };
        for floors in before.probes(rise) {
            if let Some(route) = engine.pass(start, bound, &floors, false)?.0 {
                return engine.path(board, route, bound).map(Some);
            }
        }
        let (route, counted) = engine.pass(start, bound, &[], Cost::from(bound) > estimate)?;
        census = Some(counted);
        route.map(|route| engine.path(board, route, bound)).transpose()
    })
}

impl<'a, M: Mask, const BITS: bool> Guide<'a, M, BITS> {
    fn new(shape: &Shape, board: &[Class], tables: &'a TableSet, automaton: &'a Automaton) -> Self {
        let mut neighbours = [[NO_CELL; 8]; MOST_CELLS];
        for (cell, row) in neighbours.iter_mut().enumerate().take(shape.cells()) {
            row.iter_mut().zip(shape.neighbours(cell)).for_each(|(slot, &next)| *slot = next as u8);
        }
        let mut lookups = 0..;
        let owners = tables.partitions.iter().map(|partition| {
            let mut owners = [u8::MAX; MOST_CELLS];
            for (group, lookup) in partition.iter().zip(&mut lookups) {
                group.iter().for_each(|&class| owners[usize::from(class)] = lookup);
            }
            let unowned = board.iter().filter(|&&class| owners.get(usize::from(class)).is_none_or(|&owner| owner == u8::MAX));
            assert_eq!(unowned.count(), 1, "only the blank is in no group");
            owners
        });
        let turn_bits = automaton.turns.next_power_of_two().ilog2();
        Self { automaton, neighbours, owners: owners.collect(), lookups: tables.lookups().collect(), turn_bits }
    }
}

struct Engine<'a, M, const BITS: bool, const CELLS: usize, const LOOKUPS: usize> {
    search: &'a Search<'a>,
    guide: &'a Guide<'a, M, BITS>,
    touching: &'a [u64],
    expander: Expander<'a, M, BITS, CELLS, LOOKUPS>,
}

impl<M: Mask, const BITS: bool, const CELLS: usize, const LOOKUPS: usize> Engine<'_, M, BITS, CELLS, LOOKUPS> {
    /// The node for a board under a bound of 0, and the best of the partitions' estimates.
    fn root(&self, board: &[Class], blank: usize) -> (Node<M, CELLS, LOOKUPS>, Cost) {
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
            node.cursors[number] = cursor;
            for (owners, slack) in self.guide.owners.iter().zip(&mut node.slacks) {
                if owners.contains(&(number as u8)) {
                    *slack = slack.saturating_sub_unsigned(distance.try_into().unwrap_or(u16::MAX));
                }
            }
        }
        (node, node.slacks.iter().map(|slack| slack.unsigned_abs().into()).max().unwrap_or(0))
    }

    /// The `length` steps from `board` that begin with `route`.
    fn path(&mut self, board: &[Class], mut route: u128, length: u16) -> Result<Vec<Step>, Halt> {
        let (mut board, mut blank, mut steps) = (board.to_vec(), self.search.puzzle.start().blank(), Vec::new());
        let bits = self.guide.turn_bits;
        for taken in 0..length {
            // A node remembers only its first moves. The rest are found again from there, which takes little.
            if taken > 0 && u32::from(taken) % (u128::BITS / bits) == 0 {
                let rest = self.pass(self.root(&board, blank).0, length - taken, &[], false)?;
                route = rest.0.expect("the rest of a path is found again");
            }
            let from = self.guide.neighbours[blank][route as usize % (1 << bits)].into();
            steps.push(Step::new(from, blank));
            board.swap(from, blank);
            (blank, route) = (from, route >> bits);
        }
        Ok(steps)
    }

    /// Searches the routes of `bound` moves from `root` that no partition and no floor rules out.
    fn pass(
        &mut self,
        mut root: Node<M, CELLS, LOOKUPS>,
        bound: u16,
        floors: &[u16],
        takes_census: bool,
    ) -> Result<(Option<u128>, Census), Halt> {
        if bound == 0 {
            return Ok((Some(0), Census::default()));
        }
        let (search, guide, exchange, census) = (self.search, self.guide, Exchange::new(), Mutex::new(Census::default()));
        let (small, large) = (knob("SMALL", 8.0) as usize, knob("BATCH", 64.0) as usize);
        let work = |expander: &mut Expander<M, BITS, CELLS, LOOKUPS>, recruit: &dyn Fn()| {
            let (mut allowance, mut was_busy) = (Allowance::new(search, 4096), expander.open_nodes() > 0);
            expander.census = Census::new(if takes_census { bound } else { 0 });
            for batches in 1.. {
                if expander.open_nodes() == 0 {
                    let Some(nodes) = exchange.take(was_busy) else { break };
                    expander.restart(Vec::as_slice(&nodes));
                    was_busy = true;
                }
                // A wide batch overlaps more reads, but on an easy board it does work that a narrow one is spared.
                let batch = (small + batches / 4).min(large);
                if let Some(end) = expander.step(batch, Pass { bound, floors }, &mut allowance).transpose() {
                    exchange.finish(end);
                }
                if !exchange.attend(|| (expander.open_nodes() > 1).then(|| expander.split())) {
                    break;
                }
                if batches % BATCHES_ALONE == 0 {
                    recruit();
                }
            }
            census.lock().unwrap_or_else(PoisonError::into_inner).add(&expander.census);
        };
        let help = || work(&mut Expander::new(guide), &|| ());
        root.slacks.iter_mut().for_each(|slack| *slack += bound as i16);
        self.expander.restart(&[root]);
        std::thread::scope(|scope| work(&mut self.expander, &|| search.cores.recruit(scope, &help)));
        Ok((exchange.into_end().transpose()?, census.into_inner().unwrap_or_else(PoisonError::into_inner)))
    }
}
