//! A node with an upper bound on each table's value, and the moves that lead on from it.

use crate::ida::ancestry::Ancestry;
use crate::pdb::{Class, DirectLookup, Movement, TableSet};
use crate::pruning::{Automaton, REFUSED};
use crate::puzzle::{BLANK, Direction, Puzzle};

/// The most lookups, and the most sums of them, that a node has room for.
pub(super) const LANES: usize = 32;
/// The state of a node that was not reached by a slide along rows (0) or columns (1).
const EITHER_AXIS: u32 = 2;

type Lanes = [u16; LANES];

/// Tiles are known by the cell where the start has them.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(super) struct LazyNode<const CELLS: usize> {
    tiles: [u8; CELLS],
    pub cells: [u8; CELLS],
    pub values: Lanes,
    pub sums: Lanes,
    /// The lookups whose value is only an upper bound.
    pub stale: u32,
    /// Its link in the ancestry, or its parent's until it has been opened.
    pub link: u32,
    state: u32,
    /// What the rest of a solution may cost.
    pub left: u16,
    pub depth: u16,
    pub blank: u8,
    /// Where the blank was before.
    behind: u8,
    /// The tiles that the goal shows elsewhere.
    astray: u8,
}

/// What moving one tile does.
#[derive(Clone, Default)]
struct Mover {
    /// The most by which each lookup and each sum can rise.
    values: Lanes,
    sums: Lanes,
    lookups: u32,
    cost: u16,
    /// The cells where the goal is content with it.
    homes: u64,
    /// Whether it may change places with any other such tile, for all that the goal and the costs care.
    is_anonymous: bool,
}

/// What stays the same throughout the search of one board.
pub(crate) struct Rulebook<'a> {
    pub lookups: Vec<DirectLookup<'a>>,
    /// The tables' groups in each sum, and their lookups as a mask.
    pub groups: Vec<Vec<usize>>,
    pub members: [u32; LANES],
    movers: Vec<Mover>,
    automaton: Option<&'a Automaton>,
    /// For each cell and turn, the axis and the cells in which the blank can land, nearest first.
    lines: Vec<Vec<(u32, Vec<u8>)>>,
    /// For two cells that are two steps apart, the cell on the earliest way between them.
    earliest_between: Vec<Vec<u8>>,
    blank_ends: u64,
}

impl<'a> Rulebook<'a> {
    /// `classes` has the class of each of the start's tiles. With `keeps_all`, no solution stands in for another.
    pub fn new(
        puzzle: &Puzzle,
        classes: &[Class],
        tables: &'a TableSet,
        automaton: Option<&'a Automaton>,
        keeps_all: bool,
    ) -> Self {
        let (layout, shape, groups) = (&tables.layout, puzzle.shape(), sums_of(tables));
        let (mut lookups, mut members) = (Vec::new(), [0; LANES]);
        let mover = |(&class, &tile): (&Class, &u16)| Mover {
            cost: u16::try_from(puzzle.tile_cost(tile)).unwrap_or(u16::MAX),
            homes: if class == Class::MAX { u64::MAX } else { layout.cells_for(Some(class)) },
            is_anonymous: class == Class::MAX && tile != BLANK && layout.costs.is_empty() && !keeps_all,
            ..Mover::default()
        };
        let mut movers: Vec<Mover> = classes.iter().zip(puzzle.start().tiles()).map(mover).collect();
        for (sum, &group) in
            groups.iter().enumerate().flat_map(|(sum, groups)| groups.iter().map(move |group| (sum, group)))
        {
            let (lane, lookup) = (lookups.len(), tables.direct_lookup(group, classes));
            for (mover, tile) in movers.iter_mut().zip(0..) {
                if !layout.movement.is_additive() || lookup.tiles().contains(&tile) {
                    (mover.values[lane], mover.sums[sum]) = (mover.cost, mover.cost);
                    mover.lookups |= 1 << lane;
                }
            }
            members[sum] |= 1 << lane;
            lookups.push(lookup);
        }
        let line = |cell: usize, first: usize| {
            let direction = shape.heading(cell, first);
            let further =
                |&cell: &usize| shape.towards(cell, direction).filter(|_| layout.movement == Movement::Slide);
            let axis = u32::from(matches!(direction, Direction::Up | Direction::Down));
            (axis, std::iter::successors(Some(first), further).map(|cell| cell as u8).collect())
        };
        let between = |from: usize, to: usize| {
            let around = shape.neighbours(from);
            let mut ways = around
                .iter()
                .filter(|&&cell| cell == to)
                .chain(around.iter().filter(|&&cell| shape.neighbours(cell).contains(&to)));
            ways.next().map_or(0, |&cell| cell as u8)
        };
        let cells = || 0..shape.cells();
        Self {
            lookups,
            groups,
            members,
            movers,
            automaton,
            lines: cells()
                .map(|cell| shape.neighbours(cell).iter().map(|&first| line(cell, first)).collect())
                .collect(),
            earliest_between: cells().map(|from| cells().map(|to| between(from, to)).collect()).collect(),
            blank_ends: layout.blank_ends(),
        }
    }

    /// The start, with every table read and nothing left to spend.
    pub(super) fn root<const CELLS: usize>(&self, blank: u8) -> LazyNode<CELLS> {
        let cells = std::array::from_fn(|cell| cell as u8);
        let (mut values, mut sums) = ([0; LANES], [0u16; LANES]);
        for (lane, lookup) in self.lookups.iter().enumerate() {
            values[lane] = lookup.read(lookup.request(&cells, blank)) as u16;
            let sum = self.members.iter().position(|members| members >> lane & 1 == 1).unwrap_or(0);
            sums[sum] = sums[sum].saturating_add(values[lane]);
        }
        let astray =
            self.movers.iter().enumerate().filter(|(cell, mover)| mover.homes >> cell & 1 == 0).count() as u8;
        let state = if self.automaton.is_some() { blank.into() } else { EITHER_AXIS };
        LazyNode {
            tiles: cells,
            cells,
            values,
            sums,
            stale: 0,
            link: Ancestry::START,
            state,
            left: 0,
            depth: 0,
            blank,
            behind: blank,
            astray,
        }
    }

    pub(super) fn is_goal<const CELLS: usize>(&self, node: &LazyNode<CELLS>) -> bool {
        node.astray == 0 && self.blank_ends >> node.blank & 1 == 1
    }

    /// Appends the children that are not needless and that `parent` can pay for.
    #[inline(always)]
    pub(super) fn add_children<const CELLS: usize>(
        &self,
        parent: &LazyNode<CELLS>,
        children: &mut Vec<LazyNode<CELLS>>,
    ) {
        let mover = |cell: u8| &self.movers[usize::from(parent.tiles[usize::from(cell) % CELLS])];
        for (turn, (axis, line)) in self.lines[usize::from(parent.blank)].iter().enumerate() {
            let state = match self.automaton {
                Some(automaton) => u32::from_le_bytes(automaton.row(parent.state)[turn]),
                // Two slides along one line are one slide or none.
                None if *axis == parent.state => REFUSED,
                None => *axis,
            };
            let first = mover(line[0]);
            if state == REFUSED || first.cost > parent.left {
                continue;
            }
            if self.automaton.is_some() && first.is_anonymous && mover(parent.behind).is_anonymous {
                // An earlier way past nothing but anonymous tiles ends in what is, to the goal, the same board.
                let between = self.earliest_between[usize::from(parent.behind)][usize::from(line[0])];
                if between != parent.blank && mover(between).is_anonymous {
                    continue;
                }
            }
            for (pushed, &from) in line.iter().enumerate() {
                match pushed {
                    0 => children.push(*parent),
                    _ => children.extend_from_within(children.len() - 1..),
                }
                let Some(child) = children.last_mut() else { continue };
                if pushed == 0 {
                    child.values =
                        std::array::from_fn(|lane| parent.values[lane].wrapping_add(first.values[lane]));
                    child.sums = std::array::from_fn(|lane| parent.sums[lane].wrapping_add(first.sums[lane]));
                    (child.stale, child.left) = (parent.stale | first.lookups, parent.left - first.cost);
                    (child.state, child.depth, child.behind) = (state, parent.depth + 1, parent.blank);
                }
                let (tile, homes, to) =
                    (parent.tiles[usize::from(from) % CELLS], mover(from).homes, child.blank);
                (child.tiles[usize::from(to) % CELLS], child.cells[usize::from(tile) % CELLS]) = (tile, to);
                (child.astray, child.blank) =
                    (child.astray + (homes >> from & 1) as u8 - (homes >> to & 1) as u8, from);
            }
        }
    }
}

/// The groups whose values add up: those of a partition, or else each alone, the largest first.
fn sums_of(tables: &TableSet) -> Vec<Vec<usize>> {
    if tables.layout.movement.is_additive() {
        let mut lanes = 0;
        let fits = |cover: &&Vec<usize>| {
            lanes += cover.len();
            lanes <= LANES
        };
        return tables.covers.iter().take_while(fits).cloned().collect();
    }
    let mut groups: Vec<usize> = (0..tables.groups.len()).collect();
    groups.sort_by_key(|&group| std::cmp::Reverse(tables.groups[group].len()));
    groups.into_iter().take(LANES).map(|group| vec![group]).collect()
}
