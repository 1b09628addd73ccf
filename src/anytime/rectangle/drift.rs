//! Brings all the tiles of a large board near their goals at once.
//!
//! Construction spends four or five moves for each cell that one tile travels. On a scrambled board the blank can
//! instead pick its way so that most moves help whichever tile they shift. A short beam search finds such a way;
//! its nodes hold only the cells that they changed, so its speed does not depend on the board's size.

use super::grid::Grid;
use super::relief::Relief;
use crate::anytime::Work;
use crate::anytime::beam::{Seen, key};
use crate::search::Stop;

/// How far one search looks, and how many of its best path's moves are then made.
const HORIZON: usize = 32;
const STRIDE: usize = 24;
const NOWHERE: u16 = u16::MAX;

/// A stride that brings the tiles no more than this many cells nearer is stuck.
const STUCK: i32 = 6;
/// The weight of a tile that is one cell from its goal.
const UNIT: i32 = 64;

#[derive(Clone, Copy)]
struct Node {
    /// The cells that the blank has left, in order, and the tile that it left in each.
    cells: [u16; HORIZON],
    tiles: [u16; HORIZON],
    blank: u16,
    rank: i32,
    hash: u64,
}

impl Node {
    fn tile_in(&self, cell: u16, grid: &Grid) -> u16 {
        // Written without a branch so that it compiles to a few vector instructions.
        let latest = self.cells.iter().zip(1i16..).map(|(&left, turn)| if left == cell { turn } else { 0 });
        match latest.fold(0, i16::max) {
            0 => grid.goals[usize::from(cell)],
            turn => self.tiles[turn as usize - 1],
        }
    }
}

struct Child {
    rank: i32,
    parent: u32,
    cell: u16,
    tile: u16,
}

struct Drift {
    width: usize,
    /// By a tile's distance along one axis. They are convex, so that far tiles count most and all arrive together.
    weights: Vec<i32>,
    relief: Relief,
    /// A cell that draws the blank out of a spot where nothing is left to gain, and how hard it pulls.
    lure: usize,
    pull: i32,
    seen: Seen,
    layer: Vec<Node>,
    spare: Vec<Node>,
    children: Vec<Child>,
}

pub(super) const BYTES_A_NODE: usize = 4 * size_of::<Node>() + 6 * size_of::<Child>();

/// Moves the blank for as long as that pays better than construction would.
pub(super) fn drift(work: &Work, grid: &mut Grid, width: usize) -> Result<(), Stop> {
    let weight = |way| (f64::from(UNIT) * (way as f64).powf(1.5)) as i32;
    let (weights, relief) = ((0..grid.rows.max(grid.columns)).map(weight).collect(), Relief::new(grid));
    let (layer, spare, children) = Default::default();
    let mut drift =
        Drift { width, weights, relief, lure: 0, pull: 0, seen: Seen::new(width), layer, spare, children };
    let strides = grid.goals.len() / 4 / STRIDE + 1;
    // The score is the moves made plus a guess at those left, and the drift ends where it was lowest.
    let score = |grid: &Grid| grid.route.len() + 5 * grid.manhattan();
    let (mut best, mut rounds_since) = ((score(grid), grid.route.len()), 0);
    while rounds_since < 4 {
        drift.relief.level(grid, |from, to| move_cost(&drift.weights, grid, from, to, grid.goals[to]));
        for _ in 0..strides {
            work.check_path(grid.route.len())?;
            drift.search(work, grid)?;
            drift.stride(grid);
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
    let goal = grid.spot(tile.into());
    let weight =
        |(row, column): (usize, usize)| weights[row.abs_diff(goal.0)] + weights[column.abs_diff(goal.1)];
    weight(grid.spot(blank)) - weight(grid.spot(cell))
}

impl Drift {
    /// Leaves the paths that reach the horizon in `layer`.
    fn search(&mut self, work: &Work, grid: &Grid) -> Result<(), Stop> {
        // The hash starts afresh each time, so that no board counts as seen in an earlier search.
        let (blank, hash) = (grid.blank() as u16, key(grid.route.len(), usize::MAX));
        self.layer.clear();
        self.layer.push(Node { cells: [NOWHERE; HORIZON], tiles: [0; HORIZON], blank, rank: 0, hash });
        let (mut came_from, mut generated) = (grid.came_from(), 0);
        work.spend(HORIZON * self.width)?;
        let mut unspent = HORIZON * self.width;
        for depth in 0..HORIZON {
            self.children.clear();
            for (node, parent) in self.layer.iter().zip(0..) {
                if depth > 0 {
                    came_from = Some(node.cells[depth - 1].into());
                }
                let height = |cell: usize| {
                    self.relief.heights[cell] + self.pull * grid.distance(cell, self.lure) as i32
                };
                let (blank, base) = (node.blank.into(), node.rank - height(node.blank.into()));
                grid.neighbours(blank).filter(|&cell| Some(cell) != came_from).for_each(|cell| {
                    let tile = node.tile_in(cell as u16, grid);
                    let rank = base + height(cell) + move_cost(&self.weights, grid, blank, cell, tile);
                    self.children.push(Child { rank, parent, cell: cell as u16, tile });
                });
            }
            (unspent, generated) = (unspent - self.layer.len(), generated + self.children.len());
            self.select(depth);
        }
        work.counters.refund(unspent as u64);
        work.counters.record(generated as u64, (grid.route.len() + HORIZON) as u32);
        Ok(())
    }

    /// Makes the first moves of the best path, and lures the blank away if they did little good.
    fn stride(&mut self, grid: &mut Grid) {
        let Some(best) = self.layer.iter().min_by_key(|node| node.rank) else { return };
        let mut gain = 0;
        for cell in best.cells[1..=STRIDE].iter().map(|&cell| usize::from(cell)) {
            let tile = grid.goals[cell].into();
            gain += grid.distance(cell, tile) as i32 - grid.distance(grid.blank(), tile) as i32;
            grid.slide(cell);
        }
        if gain > STUCK {
            self.pull = 0;
        } else if self.pull == 0 || grid.distance(grid.blank(), self.lure) < 3 {
            let cells = (0..8).map(|draw| (key(grid.route.len(), draw) % grid.goals.len() as u64) as usize);
            self.lure = cells.max_by_key(|&cell| grid.distance(cell, grid.goals[cell].into())).unwrap_or(0);
            self.pull = UNIT;
        } else {
            self.pull = (2 * self.pull).min(1 << 15);
        }
    }

    fn select(&mut self, depth: usize) {
        if self.children.len() > self.width {
            self.children.select_nth_unstable_by_key(self.width, |child| child.rank);
            self.children.truncate(self.width);
        }
        self.spare.clear();
        for &Child { rank, parent, cell, tile } in &self.children {
            let mut node = self.layer[parent as usize];
            node.hash ^= key(cell.into(), tile.into()) ^ key(node.blank.into(), tile.into());
            if self.seen.is_new(node.hash) || self.spare.is_empty() {
                (node.cells[depth], node.tiles[depth]) = (node.blank, tile);
                self.spare.push(Node { blank: cell, rank, ..node });
            }
        }
        std::mem::swap(&mut self.layer, &mut self.spare);
    }
}
