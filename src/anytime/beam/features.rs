//! What the ranking sees on a board. A board's rank is the sum of one fitted weight for each feature.
//!
//! A board is given as `goals`: for each cell, the cell in which its tile belongs. No feature names a tile or a
//! size, so one set of weights serves every rectangle and every goal.
//!
//! | family | one for each | says |
//! |---|---|---|
//! | solo | tile | how far it has to go, and where it and its goal lie |
//! | near | two cells up to two apart | where each one's tile is heading; the blank and the wall count too |
//! | kin | two tiles whose goals touch | where each one is heading |

use std::sync::LazyLock;

/// Rows down and columns right.
pub type Offset = (i32, i32);

/// What a pair feature knows of a cell: its tile's way home, cut at `CLIP` cells an axis, or one of the two below.
pub type Class = u8;
pub const BLANK: Class = 49;
pub const WALL: Class = 50;
pub const CLASSES: usize = 51;
pub const CLIP: i32 = 3;
pub const NEAR_REACH: i32 = 2;

const SOLO_KINDS: usize = 9;
const NEAR_START: usize = SOLO_KINDS * 256;
const KIN_START: usize = NEAR_START + 5 * CLASSES * CLASSES;
pub const FEATURES: usize = KIN_START + 2 * CLASSES * CLASSES;

pub fn clip((down, right): Offset, most: i32) -> Offset {
    (down.clamp(-most, most), right.clamp(-most, most))
}

pub fn class_of(way: Offset) -> Class {
    let (down, right) = clip(way, CLIP);
    ((down + CLIP) * 7 + right + CLIP) as Class
}

/// Changes the way that a tile's class stands for; the blank and the wall stay as they are.
pub fn map_class(class: Class, change: impl Fn(Offset) -> Offset) -> Class {
    let way = (i32::from(class) / 7 - CLIP, i32::from(class) % 7 - CLIP);
    if class < BLANK { class_of(change(way)) } else { class }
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

fn class_pair(apart: Offset, first: Class, second: Class) -> usize {
    let (slot, reflect) = fold(apart);
    (slot * CLASSES + usize::from(map_class(first, reflect))) * CLASSES
        + usize::from(map_class(second, reflect))
}

pub fn near_feature(apart: Offset, first: Class, second: Class) -> usize {
    NEAR_START + class_pair(apart, first, second)
}

pub fn kin_feature(goals_apart: Offset, first: Class, second: Class) -> usize {
    KIN_START + class_pair(goals_apart, first, second)
}

/// The solo feature for a tile that is this far from its goal.
pub fn distance_feature((down, right): Offset) -> usize {
    let (down, right) = (down.abs().min(15), right.abs().min(15));
    (down.min(right) * 16 + down.max(right)) as usize
}

/// A family's features for each offset, by first and second class.
pub type PairTable = Vec<(Offset, [[u16; CLASSES]; CLASSES])>;

fn tabulate(reach: i32, feature: fn(Offset, Class, Class) -> usize) -> PairTable {
    use std::array::from_fn;
    let table =
        |apart| from_fn(|first| from_fn(|second| feature(apart, first as Class, second as Class) as u16));
    offsets(reach).map(|apart| (apart, table(apart))).collect()
}

pub static NEAR: LazyLock<PairTable> = LazyLock::new(|| tabulate(NEAR_REACH, near_feature));
pub static KIN: LazyLock<PairTable> = LazyLock::new(|| tabulate(1, kin_feature));

/// A rectangle of at most 256 cells, and the cell in which its blank belongs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    pub rows: usize,
    pub columns: usize,
    pub home: usize,
}

impl Frame {
    pub const MAX_CELLS: usize = 256;

    pub fn cells(self) -> usize {
        self.rows * self.columns
    }

    /// Large frames have weights of their own.
    pub fn is_large(self) -> bool {
        self.cells() > 100
    }

    /// The bytes that a board takes in a layer: whole words, so that boards are quick to compare.
    pub fn stride(self) -> usize {
        self.cells().next_multiple_of(8)
    }

    pub fn spot(self, cell: usize) -> Offset {
        ((cell / self.columns) as i32, (cell % self.columns) as i32)
    }

    pub fn way(self, from: usize, to: usize) -> Offset {
        let (from, to) = (self.spot(from), self.spot(to));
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

    pub fn class(self, cell: usize, goal: usize) -> Class {
        if goal == self.home { BLANK } else { class_of(self.way(cell, goal)) }
    }

    /// Visits the solo features of the tile in `cell` that belongs in `goal`.
    pub fn solo_features(self, cell: usize, goal: usize, mut visit: impl FnMut(usize)) {
        let mut emit =
            |kind: usize, a: i32, b: i32| visit(kind * 256 + (a.min(15) * 16 + b.min(15)) as usize);
        let (last, home) = (self.spot(self.cells() - 1), self.spot(self.home));
        let widest = home.0.max(last.0 - home.0) + home.1.max(last.1 - home.1);
        let remoteness = |cell| self.distance(cell, self.home) * 8 / widest;
        let rim = |(row, column): Offset| {
            let (a, b) = (row.min(last.0 - row).min(2), column.min(last.1 - column).min(2));
            a.min(b) * 3 + a.max(b)
        };
        let (here, there, distance) = (self.spot(cell), self.spot(goal), self.distance(cell, goal));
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
