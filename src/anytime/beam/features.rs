//! What the ranking sees on a board. A board's rank is the sum of one fitted weight for each feature.
//!
//! A board is given as `goals`: for each cell, the cell in which its tile belongs. No feature names a tile or a
//! size, so one set of weights serves every rectangle and every goal.
//!
//! | family | one for each | says |
//! |---|---|---|
//! | single | tile | how far it has to go, and where it and its goal lie |
//! | near | two cells up to two apart | where each one's tile is heading; the blank and the wall count too |
//! | goal pair | two tiles whose goals touch | where each one is heading |

use std::sync::LazyLock;

/// Rows down and columns right.
pub type Offset = (i32, i32);

/// What a pair feature knows of a cell: its tile's way home, cut at `CLIP` cells an axis, or one of the two below.
pub type Heading = u8;
pub const BLANK: Heading = 49;
pub const WALL: Heading = 50;
pub const HEADINGS: usize = 51;
pub const CLIP: i32 = 3;
pub const NEAR_REACH: i32 = 2;

const SINGLE_KINDS: usize = 9;
const NEAR_START: usize = SINGLE_KINDS * 256;
const GOAL_PAIR_START: usize = NEAR_START + 5 * HEADINGS * HEADINGS;
pub const FEATURES: usize = GOAL_PAIR_START + 2 * HEADINGS * HEADINGS;

pub fn clip((down, right): Offset, most: i32) -> Offset {
    (down.clamp(-most, most), right.clamp(-most, most))
}

pub fn heading_of(way: Offset) -> Heading {
    let (down, right) = clip(way, CLIP);
    ((down + CLIP) * 7 + right + CLIP) as Heading
}

/// Changes the way that a tile's heading stands for; the blank and the wall stay as they are.
pub fn map_heading(heading: Heading, change: impl Fn(Offset) -> Offset) -> Heading {
    let way = (i32::from(heading) / 7 - CLIP, i32::from(heading) % 7 - CLIP);
    if heading < BLANK { heading_of(change(way)) } else { heading }
}

/// Every offset within `reach` but zero, in reading order.
pub fn offsets(reach: i32) -> impl Iterator<Item = Offset> {
    let span = move || -reach..=reach;
    span().flat_map(move |down| span().map(move |right| (down, right))).filter(|&offset| offset != (0, 0))
}

/// Numbers `offset` among those with `0 ≤ down ≤ right`, and gives the reflection that takes it there.
fn fold(offset: Offset) -> (usize, impl Fn(Offset) -> Offset + Copy) {
    let reflect = move |(down, right): Offset| {
        let flipped = (if offset.0 < 0 { -down } else { down }, if offset.1 < 0 { -right } else { right });
        if offset.0.abs() > offset.1.abs() { (flipped.1, flipped.0) } else { flipped }
    };
    let (down, right) = reflect(offset);
    ((right * (right + 1) / 2 + down - 1) as usize, reflect)
}

fn heading_pair(apart: Offset, first: Heading, second: Heading) -> usize {
    let (slot, reflect) = fold(apart);
    (slot * HEADINGS + usize::from(map_heading(first, reflect))) * HEADINGS
        + usize::from(map_heading(second, reflect))
}

pub fn near_feature(apart: Offset, first: Heading, second: Heading) -> usize {
    NEAR_START + heading_pair(apart, first, second)
}

pub fn goal_pair_feature(goals_apart: Offset, first: Heading, second: Heading) -> usize {
    GOAL_PAIR_START + heading_pair(goals_apart, first, second)
}

/// The single feature for a tile that is this far from its goal.
pub fn distance_feature((down, right): Offset) -> usize {
    let (down, right) = (down.abs().min(15), right.abs().min(15));
    (down.min(right) * 16 + down.max(right)) as usize
}

/// A family's features for each offset, by first and second heading.
pub type PairTable = Vec<(Offset, [[u16; HEADINGS]; HEADINGS])>;

fn tabulate(reach: i32, feature: fn(Offset, Heading, Heading) -> usize) -> PairTable {
    use std::array::from_fn;
    let table =
        |apart| from_fn(|first| from_fn(|second| feature(apart, first as Heading, second as Heading) as u16));
    offsets(reach).map(|apart| (apart, table(apart))).collect()
}

pub static NEAR: LazyLock<PairTable> = LazyLock::new(|| tabulate(NEAR_REACH, near_feature));
pub static GOAL_PAIRS: LazyLock<PairTable> = LazyLock::new(|| tabulate(1, goal_pair_feature));

/// A rectangle of at most 256 cells, the cell in which its blank belongs, and how moves are counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GridShape {
    pub rows: usize,
    pub columns: usize,
    pub home: usize,
    /// Whether a slide of several tiles is one move.
    pub slides: bool,
}

impl GridShape {
    pub const MAX_CELLS: usize = 256;

    pub fn cells(self) -> usize {
        self.rows * self.columns
    }

    /// The most tiles that one move shifts.
    pub fn longest_move(self) -> usize {
        if self.slides { self.rows.max(self.columns) - 1 } else { 1 }
    }

    /// Large shapes have weights of their own.
    pub fn is_large(self) -> bool {
        self.cells() > 100
    }

    /// The bytes that a board takes in a layer: whole words, so that boards are quick to compare.
    pub fn stride(self) -> usize {
        self.cells().next_multiple_of(8)
    }

    pub fn position(self, cell: usize) -> Offset {
        ((cell / self.columns) as i32, (cell % self.columns) as i32)
    }

    pub fn way(self, from: usize, to: usize) -> Offset {
        let (from, to) = (self.position(from), self.position(to));
        (to.0 - from.0, to.1 - from.1)
    }

    pub fn distance(self, from: usize, to: usize) -> i32 {
        let (down, right) = self.way(from, to);
        down.abs() + right.abs()
    }

    pub fn shifted(self, cell: usize, (down, right): Offset) -> Option<usize> {
        let row = (cell / self.columns).checked_add_signed(down as isize)?;
        let column = (cell % self.columns).checked_add_signed(right as isize)?;
        (row < self.rows && column < self.columns).then(|| row * self.columns + column)
    }

    pub fn heading(self, cell: usize, goal: usize) -> Heading {
        if goal == self.home { BLANK } else { heading_of(self.way(cell, goal)) }
    }

    /// Visits the single features of the tile in `cell` that belongs in `goal`.
    pub fn single_features(self, cell: usize, goal: usize, mut visit: impl FnMut(usize)) {
        let mut emit =
            |kind: usize, a: i32, b: i32| visit(kind * 256 + (a.min(15) * 16 + b.min(15)) as usize);
        let (last, home) = (self.position(self.cells() - 1), self.position(self.home));
        let widest = home.0.max(last.0 - home.0) + home.1.max(last.1 - home.1);
        let remoteness = |cell| self.distance(cell, self.home) * 8 / widest;
        let rim = |(row, column): Offset| {
            let (a, b) = (row.min(last.0 - row).min(2), column.min(last.1 - column).min(2));
            a.min(b) * 3 + a.max(b)
        };
        let (here, there, distance) = (self.position(cell), self.position(goal), self.distance(cell, goal));
        if goal == self.home {
            // The tiles near a rim mostly want to leave it, which draws the blank there. It takes room to show.
            for (at, last) in [(here.0, last.0), (here.1, last.1)].into_iter().filter(|_| self.is_large()) {
                emit(1, at.min(last - at), 9 + (last - 9).clamp(0, 6));
            }
            return emit(1, remoteness(cell), rim(here));
        }
        emit(2, remoteness(goal), distance);
        emit(3, remoteness(cell), distance);
        emit(4, rim(there), distance);
        emit(5, rim(here), distance);
        emit(6, remoteness(cell), remoteness(goal));
        for (here, there, home, last) in
            [(here.0, there.0, home.0, last.0), (here.1, there.1, home.1, last.1)]
        {
            for (here, there, home) in [(here, there, home), (last - here, last - there, last - home)] {
                emit(if 2 * home < last { 7 } else { 8 }, here.min(4), there.min(4));
            }
        }
        visit(distance_feature(self.way(cell, goal)));
    }
}
