//! A node with an upper bound on each table's value, and the moves that lead on from it.

use super::transpositions::key_weights;
use crate::ida::ancestry::Ancestry;
use crate::pdb::{Class, DirectLookup, Movement, TableSet};
use crate::pruning::{Automaton, REFUSED};
use crate::puzzle::{Direction, Puzzle};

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
    /// Where the blank and the shown tiles are, as one number. It is the start's plus what each move has added.
    pub key: u64,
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
    /// What the key gains when it goes one cell further, and the blank one back.
    key: u64,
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
    /// Whether a node's key tells its board from all others.
    pub has_keys: bool,
    slides: bool,
    blank_ends: u64,
}

impl<'a> Rulebook<'a> {
    /// `classes` has the class of each of the start's tiles.
    pub fn new(
        puzzle: &Puzzle,
        classes: &[Class],
        tables: &'a TableSet,
        automaton: Option<&'a Automaton>,
    ) -> Self {
        let (layout, shape, groups) = (&tables.layout, puzzle.shape(), sums_of(tables));
        let (mut lookups, mut members) = (Vec::new(), [0; LANES]);
        let weights =
            key_weights(shape.cells(), layout.tile_count()).filter(|_| layout.movement == Movement::Steps);
        let (has_keys, mut weights) = (weights.is_some(), weights.into_iter().flatten());
        let of_blank = weights.next().unwrap_or(0);
        let mover = |(&class, &tile): (&Class, &u16)| Mover {
            cost: u16::try_from(puzzle.tile_cost(tile)).unwrap_or(u16::MAX),
            homes: if class == Class::MAX { u64::MAX } else { layout.cells_for(Some(class)) },
            key: (class != Class::MAX).then(|| weights.next()).flatten().unwrap_or(0).wrapping_sub(of_blank),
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
        Self {
            lookups,
            groups,
            members,
            movers,
            automaton,
            lines: (0..shape.cells())
                .map(|cell| shape.neighbours(cell).iter().map(|&first| line(cell, first)).collect())
                .collect(),
            has_keys,
            slides: layout.movement == Movement::Slide,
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
            key: 0,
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
                // Two slides along one line are one slide or none, as is a step there and back.
                None if self.slides && *axis == parent.state || line[0] == parent.behind => REFUSED,
                None => *axis,
            };
            let first = mover(line[0]);
            if state == REFUSED || first.cost > parent.left {
                continue;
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
                    let way = u64::from(parent.blank).wrapping_sub(from.into());
                    child.key = parent.key.wrapping_add(first.key.wrapping_mul(way));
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
