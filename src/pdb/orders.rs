//! The second half of an index: the order in which a group's tiles are met, reading the board.
//!
//! Up to five tiles are *inner*. An order is split into the places of the other tiles, and the order of the inner
//! ones among themselves:
//!
//! ```text
//!   3 1 7 4 2 6 5   =   outer  * 1 * * 2 * *   (42 of these: a word each)
//!                       inner  3   7 4   6 5   (120 of these: a bit each)
//! ```
//!
//! A move takes one tile out of the order and puts it back elsewhere. That sends a whole word to another word, at
//! most shuffling its bits, so a table is built 120 entries at a time and the helper tables stay small.

use rustc_hash::FxHashMap;

/// The bits of a word.
pub(super) const WORD: usize = 128;
/// An order is packed into 128 bits, four for each tile.
pub(super) const MOST_TILES: usize = 32;
pub(super) const MOST_LABELS: usize = 15;
const STAR: u8 = 0;

/// What a move does to an outer order, and the row of `Orders::inner_shifts` for what it does to the inner one.
#[derive(Clone, Copy)]
pub(super) struct Shift {
    pub outer: u16,
    pub row: u16,
}

pub(super) struct Orders {
    pub tiles: usize,
    pub outers: usize,
    pub inners: usize,
    /// Indexed by `(from * tiles + to) * outers + outer`, where `from` and `to` are places in the order.
    pub shifts: Vec<Shift>,
    /// Row 0 changes nothing.
    pub inner_shifts: Vec<[u8; WORD]>,
    last_inner_label: u8,
    outer_ranks: FxHashMap<u128, u16>,
    inner_ranks: FxHashMap<u128, u16>,
}

/// The number of different orders of tiles, given how many have each label.
pub(super) fn count_orders(counts: &[u8]) -> f64 {
    let repeats = counts.iter().flat_map(|&count| 1..=count);
    repeats.zip(1u8..).fold(1.0, |orders, (repeat, length)| orders * f64::from(length) / f64::from(repeat))
}

/// The number of inner labels, of outer orders and of inner orders.
pub(super) fn split(counts: &[u8]) -> (usize, f64, f64) {
    let labels =
        (1..=counts.len()).take_while(|&labels| count_orders(&counts[..labels]) <= WORD as f64).count();
    let inners = count_orders(&counts[..labels]);
    (labels, (count_orders(counts) / inners).round(), inners)
}

impl Orders {
    /// `counts[n]` tiles have the label `n + 1`.
    pub fn new(counts: &[u8]) -> Self {
        let last_inner_label = split(counts).0 as u8;
        let sorted =
            || counts.iter().zip(1..).flat_map(|(&count, label)| std::iter::repeat_n(label, count.into()));
        let inners = all_orders(sorted().filter(|&label| label <= last_inner_label).collect());
        let outers =
            all_orders(sorted().map(|label| if label <= last_inner_label { STAR } else { label }).collect());
        let ranks =
            |orders: &[Vec<u8>]| orders.iter().map(|order| pack(order.iter().copied())).zip(0..).collect();
        let (inner_ranks, outer_ranks): (FxHashMap<_, u16>, FxHashMap<_, u16>) =
            (ranks(&inners), ranks(&outers));
        let (inner_tiles, tiles) = (inners[0].len(), outers[0].len());
        let pairs = |length| (0..length).flat_map(move |from| (0..length).map(move |to| (from, to)));

        let mut inner_shifts = vec![std::array::from_fn(|inner| inner as u8)];
        inner_shifts.extend(pairs(inner_tiles).map(|(from, to)| {
            let rank = |order: &Vec<u8>| inner_ranks[&pack(shifted(order, from, to))] as u8;
            std::array::from_fn(|inner| inners.get(inner).map_or(0, rank))
        }));
        let shift = |(from, to): (usize, usize), order: &Vec<u8>| {
            let stars_before = order[..from].iter().filter(|&&label| label == STAR).count();
            let stars_after = shifted(order, from, to).take(to).filter(|&label| label == STAR).count();
            let reorders = order[from] == STAR && stars_before != stars_after;
            let row = if reorders { 1 + stars_before * inner_tiles + stars_after } else { 0 };
            Shift { outer: outer_ranks[&pack(shifted(order, from, to))], row: row as u16 }
        };
        let shifts =
            pairs(tiles).flat_map(|pair| outers.iter().map(move |order| shift(pair, order))).collect();
        let (outers, inners) = (outers.len(), inners.len());
        Self { tiles, outers, inners, shifts, inner_shifts, last_inner_label, outer_ranks, inner_ranks }
    }

    /// The outer and inner rank of an order of this group's labels.
    #[inline]
    pub fn rank(&self, labels: impl Iterator<Item = u8>) -> (u16, u8) {
        let (outer, inner) =
            labels.fold((0, 0), |(outer, inner): (u128, u128), label| match label <= self.last_inner_label {
                true => (outer << 4, inner << 4 | u128::from(label)),
                false => (outer << 4 | u128::from(label), inner),
            });
        (self.outer_ranks[&outer], self.inner_ranks[&inner] as u8)
    }

    pub fn shift(&self, from: usize, to: usize, outer: u16) -> Shift {
        self.shifts[(from * self.tiles + to) * self.outers + usize::from(outer)]
    }
}

fn pack(labels: impl Iterator<Item = u8>) -> u128 {
    labels.fold(0, |packed, label| packed << 4 | u128::from(label))
}

/// `order` with the label at `from` taken out and put back at `to`.
fn shifted(order: &[u8], from: usize, to: usize) -> impl Iterator<Item = u8> + '_ {
    (0..order.len()).map(move |place| match place {
        _ if place == to => order[from],
        _ if (from..to).contains(&place) => order[place + 1],
        _ if (to + 1..=from).contains(&place) => order[place - 1],
        _ => order[place],
    })
}

/// Every order of the sorted labels `order`, lowest first.
fn all_orders(mut order: Vec<u8>) -> Vec<Vec<u8>> {
    let mut all = vec![order.clone()];
    while let Some(rise) = order.windows(2).rposition(|pair| pair[0] < pair[1]) {
        let larger = order.iter().rposition(|&label| label > order[rise]).unwrap_or(rise + 1);
        order.swap(rise, larger);
        order[rise + 1..].reverse();
        all.push(order.clone());
    }
    all
}
