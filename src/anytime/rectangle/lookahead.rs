//! Brings all the tiles of a large board near their goals at once.
//!
//! Construction spends four or five moves for each cell that one tile travels. On a scrambled board the blank can
//! instead pick its way so that most moves help whichever tile they shift. A short beam search looks ahead for such
//! a way, its first moves are made, and it looks ahead again. Its nodes hold only the cells that they changed, so its
//! speed does not depend on the board's size.

use super::grid::Grid;
use super::potential::Potential;
use crate::anytime::SearchContext;
use crate::anytime::beam::{DuplicateFilter, key};
use crate::platform::with_fast_instructions;
use crate::search::Stop;

/// How far one search looks, and how many of its best path's moves are then made.
const HORIZON: usize = 32;
const STRIDE: usize = 24;
/// The paths of a narrow beam part only in its last few moves, so more of the best one can be trusted.
const NARROW_STRIDE: usize = 28;
const NARROW: usize = 4;
const NOWHERE: u16 = u16::MAX;

/// A stride that brings the tiles no more than this many cells nearer is stuck.
const STUCK: i32 = 6;
/// The weight of a tile that is one cell from its goal.
const UNIT: i32 = 64;

#[derive(Clone, Copy)]
struct LookaheadNode {
    /// The cells that the blank has left, in order, and the bits in which the tile left there differs from the last.
    cells: [u16; HORIZON],
    changes: [u16; HORIZON],
    /// The tile that was last in the blank's cell.
    displaced: u16,
    blank: u16,
    rank: i32,
    hash: u64,
}

impl LookaheadNode {
    /// Alone it compiles to a few vector instructions, and inlined to a branch for each cell.
    #[inline(never)]
    fn change_in(&self, cell: u16) -> u16 {
        let mut change = 0;
        for at in 0..HORIZON {
            change ^= self.changes[at] & u16::from(self.cells[at] == cell).wrapping_neg();
        }
        change
    }
}

struct LookaheadMove {
    rank: i32,
    parent: u32,
    cell: u16,
    tile: u16,
}

struct Lookahead {
    width: usize,
    /// By a tile's distance along one axis. They are convex, so that far tiles count most and all arrive together.
    weights: Vec<i32>,
    potential: Potential,
    /// A cell that draws the blank out of a position where nothing is left to gain, and how hard it pulls.
    attractor: usize,
    pull: i32,
    seen: DuplicateFilter,
    layer: Vec<LookaheadNode>,
    spare: Vec<LookaheadNode>,
    children: Vec<LookaheadMove>,
}

pub(super) const BYTES_A_NODE: usize = 4 * size_of::<LookaheadNode>() + 6 * size_of::<LookaheadMove>();

/// Moves the blank for as long as that pays better than construction would.
pub(super) fn look_ahead(context: &SearchContext, grid: &mut Grid, width: usize) -> Result<(), Stop> {
    let weight = |way| (f64::from(UNIT) * (way as f64).powf(1.5)) as i32;
    let (weights, potential) = ((0..grid.rows.max(grid.columns)).map(weight).collect(), Potential::new(grid));
    let (layer, spare, children) = Default::default();
    let mut lookahead = Lookahead {
        width,
        weights,
        potential,
        attractor: 0,
        pull: 0,
        seen: DuplicateFilter::new(width),
        layer,
        spare,
        children,
    };
    let stride = if width <= NARROW { NARROW_STRIDE } else { STRIDE };
    // A fresher potential gives shorter paths, and a wider beam can afford it more often.
    let strides = grid.goals.len() / (2 * width).clamp(6, 16) / stride + 1;
    // The score is the moves made plus an estimate of those left, and it ends where it was lowest.
    let score = |grid: &Grid| grid.route.len() + 5 * grid.manhattan();
    let (mut best, mut rounds_since) = ((score(grid), grid.route.len()), 0);
    while rounds_since * strides * stride < grid.goals.len().max(4 * stride) {
        lookahead.potential.update(grid, &lookahead.weights);
        for _ in 0..strides {
            context.check_path(grid.route.len())?;
            with_fast_instructions(
                #[inline(always)]
                || lookahead.search(context, grid),
            )?;
            lookahead.advance(grid, stride);
        }
        let now = (score(grid), grid.route.len());
        (best, rounds_since) = if now < best { (now, 0) } else { (best, rounds_since + 1) };
    }
    grid.undo_to(best.1);
    Ok(())
}

/// What the weights gain as the blank goes from `blank` to `cell`, which holds `tile`.
#[inline]
fn move_cost(weights: &[i32], grid: &Grid, blank: usize, cell: usize, tile: u16) -> i32 {
    let goal = grid.position(tile.into());
    let weight =
        |(row, column): (usize, usize)| weights[row.abs_diff(goal.0)] + weights[column.abs_diff(goal.1)];
    weight(grid.position(blank)) - weight(grid.position(cell))
}

impl Lookahead {
    /// Leaves the paths that reach the horizon in `layer`.
    #[inline(always)]
    fn search(&mut self, context: &SearchContext, grid: &Grid) -> Result<(), Stop> {
        // The hash starts afresh each time, so that no board counts as seen in an earlier search.
        let (blank, hash) = (grid.blank() as u16, key(grid.route.len(), usize::MAX));
        self.layer.clear();
        self.layer.push(LookaheadNode {
            cells: [NOWHERE; HORIZON],
            changes: [0; HORIZON],
            displaced: grid.home as u16,
            blank,
            rank: 0,
            hash,
        });
        let (mut came_from, mut generated) = (grid.came_from(), 0);
        context.spend(HORIZON * self.width)?;
        let mut unspent = HORIZON * self.width;
        for depth in 0..HORIZON {
            self.children.clear();
            for (node, parent) in self.layer.iter().zip(0..) {
                if depth > 0 {
                    came_from = Some(node.cells[depth - 1].into());
                }
                let height = |cell: usize| match self.pull {
                    0 => self.potential.heights[cell],
                    pull => self.potential.heights[cell] + pull * grid.distance(cell, self.attractor) as i32,
                };
                let (blank, base) = (node.blank.into(), node.rank - height(node.blank.into()));
                for exit in grid.exits(blank) {
                    let Some(cell) = exit.filter(|_| exit != came_from) else { continue };
                    let tile = grid.goals[cell] ^ node.change_in(cell as u16);
                    let rank = base + height(cell) + move_cost(&self.weights, grid, blank, cell, tile);
                    self.children.push(LookaheadMove { rank, parent, cell: cell as u16, tile });
                }
            }
            (unspent, generated) = (unspent - self.layer.len(), generated + self.children.len());
            self.select(depth);
        }
        context.counters.refund(unspent as u64);
        context.counters.record(generated as u64, (grid.route.len() + HORIZON) as u32);
        Ok(())
    }

    /// Makes the first moves of the best path, and draws the blank away if they did little good.
    fn advance(&mut self, grid: &mut Grid, stride: usize) {
        let Some(best) = self.layer.iter().min_by_key(|node| node.rank) else { return };
        let mut gain = 0;
        for cell in best.cells[1..=stride].iter().map(|&cell| usize::from(cell)) {
            let tile = grid.goals[cell].into();
            gain += grid.distance(cell, tile) as i32 - grid.distance(grid.blank(), tile) as i32;
            grid.slide(cell);
        }
        if gain > STUCK {
            self.pull = 0;
        } else if self.pull == 0 || grid.distance(grid.blank(), self.attractor) < 3 {
            let cells = (0..8).map(|draw| (key(grid.route.len(), draw) % grid.goals.len() as u64) as usize);
            self.attractor =
                cells.max_by_key(|&cell| grid.distance(cell, grid.goals[cell].into())).unwrap_or(0);
            self.pull = UNIT;
        } else {
            self.pull = (2 * self.pull).min(1 << 15);
        }
    }

    #[inline(always)]
    fn select(&mut self, depth: usize) {
        if self.width <= NARROW {
            // Picking the least a few times has no branch to mispredict.
            for place in 0..self.width.min(self.children.len()) {
                let keys = self.children.iter().enumerate().skip(place);
                let least = keys
                    .fold(i64::MAX, |least, (at, child)| least.min(i64::from(child.rank) << 8 | at as i64));
                self.children.swap(place, least as u8 as usize);
            }
        } else if self.children.len() > self.width {
            self.children.select_nth_unstable_by_key(self.width, |child| child.rank);
        }
        self.children.truncate(self.width);
        self.spare.clear();
        for &LookaheadMove { rank, parent, cell, tile } in &self.children {
            let from = &self.layer[parent as usize];
            let hash = from.hash ^ key(cell.into(), tile.into()) ^ key(from.blank.into(), tile.into());
            if self.width <= NARROW || self.seen.is_new(hash) || self.spare.is_empty() {
                self.spare.push(*from);
                let Some(node) = self.spare.last_mut() else { continue };
                (node.cells[depth], node.changes[depth]) = (from.blank, from.displaced ^ tile);
                (node.displaced, node.blank, node.rank, node.hash) = (tile, cell, rank, hash);
            }
        }
        std::mem::swap(&mut self.layer, &mut self.spare);
    }
}
