//! Brings all the tiles of a large board near their goals at once.
//!
//! Construction spends four or five moves for each cell that one tile travels. On a scrambled board the blank can
//! instead pick its way so that most moves help whichever tile they shift. A short beam search finds such a way;
//! its nodes hold only the cells that they changed, so its speed does not depend on the board's size.

use super::grid::Grid;
use crate::anytime::Work;
use crate::anytime::beam::{Seen, key};
use crate::search::Stop;

/// How far one search looks, and how many of its best path's moves are then made.
const HORIZON: usize = 32;
const STRIDE: usize = 24;
const NOWHERE: u16 = u16::MAX;

pub fn env(name: &str, default: f32) -> f32 {
    std::env::var(name).map_or(default, |v| v.parse().unwrap())
}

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
    /// By a tile's distance along one axis. It is convex, so that far tiles count most and all arrive together.
    weights: Vec<i32>,
    seen: Seen,
    /// By the blank's cell. See `level`.
    relief: Vec<i32>,
    raw: Vec<f32>,
    /// A cell that draws the blank out of a spot where nothing is left to gain, and how hard it pulls.
    lure: usize,
    pull: i32,
    stuck: i32,
    first_pull: i32,
    layer: Vec<Node>,
    spare: Vec<Node>,
    children: Vec<Child>,
}

pub(super) const BYTES_A_NODE: usize = 4 * size_of::<Node>() + 6 * size_of::<Child>();

/// Moves the blank for as long as that pays better than construction would.
pub(super) fn drift(work: &Work, grid: &mut Grid, width: usize) -> Result<(), Stop> {
    let power = env("POW", 1.6) as f64;
    let pay = env("PAY", 0.1);
    let weights =
        (0..grid.rows.max(grid.columns)).map(|way| (64.0 * (way as f64).powf(power)) as i32).collect();
    let (layer, spare, children) = Default::default();
    let mut drift = Drift {
        width,
        weights,
        seen: Seen::new(width),
        relief: Vec::new(),
        raw: vec![0.; grid.goals.len()],
        lure: 0,
        pull: 0,
        stuck: env("STUCK", 2.) as i32,
        first_pull: env("PULL", 32.) as i32,
        layer,
        spare,
        children,
    };
    let (searches, mut manhattan) =
        ((grid.goals.len() as f32 * env("SPAN", 0.5)) as usize / STRIDE + 1, grid.manhattan());
    loop {
        let before = grid.route.len();
        drift.level(grid);
        for _ in 0..searches {
            work.check_path(grid.route.len())?;
            drift.stride(work, grid)?;
        }
        let gain = std::mem::replace(&mut manhattan, grid.manhattan()) as f32 - manhattan as f32;
        if gain <= pay * (searches * STRIDE) as f32 {
            if gain <= 0.0 {
                grid.undo_to(before);
            }
            if env("V", 0.) > 0. {
                eprintln!("drift w{width} {} md {}", grid.route.len(), grid.manhattan());
            }
            return Ok(());
        }
    }
}

impl Drift {
    /// The tiles near a corner mostly want to leave it, so the blank gains by running there, and has to pay it all
    /// back to get out. The relief charges it beforehand for what it would gain in this way.
    fn level(&mut self, grid: &Grid) {
        let cost = |from: usize, to: usize| {
            let (goal, from, to) = (grid.spot(grid.goals[to].into()), grid.spot(from), grid.spot(to));
            let weight = |at: (usize, usize)| {
                self.weights[at.0.abs_diff(goal.0)] + self.weights[at.1.abs_diff(goal.1)]
            };
            (weight(from) - weight(to)) as f32
        };
        let slope = |from, to| (cost(from, to) - cost(to, from)) / 2.0;
        let cells = grid.goals.len();
        // Gauss-Seidel sweeps fix local errors quickly but wide ones slowly, so whole rows and columns go first.
        for (lines, along, length, across) in
            [(grid.rows, grid.columns, grid.columns, 1), (grid.columns, 1, grid.rows, grid.columns)]
        {
            for line in 1..lines {
                let line = (0..length).map(|place| line * along + place * across);
                let error: f32 = line
                    .clone()
                    .map(|cell| self.raw[cell] - self.raw[cell - along] + slope(cell - along, cell))
                    .sum();
                line.for_each(|cell| self.raw[cell] -= error / length as f32);
            }
        }
        let sources: Vec<f32> =
            (0..cells).map(|cell| grid.neighbours(cell).map(|next| slope(cell, next)).sum()).collect();
        let around = |field: &[f32], cell| {
            grid.neighbours(cell).fold((0.0, 0.0), |(sum, count), next| (sum + field[next], count + 1.0))
        };
        for _ in 0..env("SWEEPS", 4.) as usize {
            for cell in 0..cells {
                let (sum, count) = around(&self.raw, cell);
                self.raw[cell] += 1.7 * ((sum + sources[cell]) / count - self.raw[cell]);
            }
        }
        let mut smooth = self.raw.clone();
        for _ in 0..env("BLUR", 2.) as usize {
            for cell in 0..cells {
                let (sum, count) = around(&smooth, cell);
                smooth[cell] = sum / count;
            }
        }
        self.relief = smooth.into_iter().map(|height| height as i32).collect();
    }

    fn stride(&mut self, work: &Work, grid: &mut Grid) -> Result<(), Stop> {
        // The hash starts afresh each time, so that no board counts as seen in an earlier search.
        let (blank, hash) = (grid.blank() as u16, key(grid.route.len(), usize::MAX));
        self.layer.clear();
        self.layer.push(Node { cells: [NOWHERE; HORIZON], tiles: [0; HORIZON], blank, rank: 0, hash });
        let mut came_from = grid.route.len().checked_sub(2).map_or(NOWHERE, |index| grid.route[index]);
        let (mut expanded, mut generated) = (0, 0);
        for depth in 0..HORIZON {
            self.children.clear();
            for (node, parent) in self.layer.iter().zip(0..) {
                if depth > 0 {
                    came_from = node.cells[depth - 1];
                }
                let to = grid.spot(node.blank.into());
                grid.neighbours(node.blank.into()).filter(|&cell| cell != usize::from(came_from)).for_each(
                    |cell| {
                        let tile = node.tile_in(cell as u16, grid);
                        let goal = grid.spot(tile.into());
                        let weight = |at: (usize, usize)| {
                            self.weights[at.0.abs_diff(goal.0)] + self.weights[at.1.abs_diff(goal.1)]
                        };
                        let away = grid.distance(cell, self.lure) as i32
                            - grid.distance(node.blank.into(), self.lure) as i32;
                        let rank = node.rank + weight(to) - weight(grid.spot(cell))
                            + self.pull * away
                            + self.relief[cell]
                            - self.relief[usize::from(node.blank)];
                        self.children.push(Child { rank, parent, cell: cell as u16, tile });
                    },
                );
            }
            (expanded, generated) = (expanded + self.layer.len(), generated + self.children.len());
            self.select(depth);
        }
        work.spend(expanded)?;
        work.tally.record(generated as u64, (grid.route.len() + HORIZON) as u32);
        let mut gain = 0;
        for &cell in
            self.layer.iter().min_by_key(|node| node.rank).map_or(&[][..], |best| &best.cells[1..=STRIDE])
        {
            let (cell, tile) = (usize::from(cell), usize::from(grid.goals[usize::from(cell)]));
            gain += grid.distance(cell, tile) as i32 - grid.distance(grid.blank(), tile) as i32;
            grid.slide(cell);
        }
        if gain > self.stuck {
            self.pull = 0;
        } else if self.pull == 0 || grid.distance(grid.blank(), self.lure) < 3 {
            let cells = (0..8).map(|draw| key(grid.route.len(), draw) as usize % grid.goals.len());
            self.lure = cells.max_by_key(|&cell| grid.distance(cell, grid.goals[cell].into())).unwrap_or(0);
            self.pull = self.first_pull;
        } else {
            self.pull = (2 * self.pull).min(1 << 20);
        }
        Ok(())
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
