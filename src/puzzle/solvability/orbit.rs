//! Tiles that stay among themselves, and the orders that they can take.

use std::collections::BTreeMap;

use crate::puzzle::completions::{filled, remaining};
use crate::puzzle::{Board, Tile, is_odd};

/// The cells of tiles that can only ever trade places with one another.
pub(in crate::puzzle) struct Orbit {
    pub freedom: Freedom,
    pub cells: Vec<usize>,
}

/// How moves can reorder an orbit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::puzzle) enum Freedom {
    /// Not at all.
    Fixed,
    /// By turning, as on a ring.
    Turns,
    /// By any even number of swaps.
    EvenSwaps,
    /// In every way.
    Any,
}

impl Freedom {
    /// Whether the order `from` can become the order `to`.
    pub fn connects(self, from: &[Tile], to: &[Tile]) -> bool {
        match self {
            Self::Fixed => from == to,
            Self::Turns => from.len() == to.len() && first_turn(from, to).is_some(),
            Self::Any => sorted(from) == sorted(to),
            // Swapping two equal tiles changes the parity and nothing else.
            Self::EvenSwaps => {
                sorted(from) == sorted(to) && (has_repeat(from) || is_odd_order(from) == is_odd_order(to))
            }
        }
    }

    /// An order that `from` can become and that fits `pattern`. Where there is a choice, it keeps to `preferred`.
    pub fn complete(self, from: &[Tile], pattern: &[Option<Tile>], preferred: &[Tile]) -> Option<Vec<Tile>> {
        if matches!(self, Self::Fixed | Self::Turns) {
            let turned = |turn: usize| from[turn..].iter().chain(&from[..turn]).copied();
            let fits =
                |&turn: &usize| turned(turn).zip(pattern).all(|(tile, cell)| cell.is_none_or(|c| c == tile));
            let turns = if self == Self::Fixed { 1 } else { from.len().max(1) };
            return (0..turns).find(fits).map(|turn| turned(turn).collect());
        }
        let mut spare = BTreeMap::<Tile, usize>::new();
        for tile in remaining(from, pattern.iter().flatten().copied()).ok()? {
            *spare.entry(tile).or_default() += 1;
        }
        let mut take = |tile: Tile| {
            let left = spare.get_mut(&tile)?;
            *left = left.checked_sub(1)?;
            Some(tile)
        };
        let kept: Vec<_> =
            pattern.iter().zip(preferred).map(|(cell, &tile)| cell.or_else(|| take(tile))).collect();
        let mut order = filled(&kept, &remaining(from, kept.iter().flatten().copied()).ok()?);
        if !self.connects(from, &order) {
            let mut open = (0..order.len()).rev().filter(|&place| pattern[place].is_none());
            order.swap(open.next()?, open.next()?);
        }
        Some(order)
    }

    /// How many different orders `tiles` can take, unless they are too many to count.
    pub fn orders(self, tiles: &[Tile]) -> Option<u64> {
        match self {
            Self::Fixed => Some(1),
            Self::Turns => Some(first_turn(tiles, tiles).unwrap_or(1) as u64),
            Self::EvenSwaps if !has_repeat(tiles) => Self::Any.orders(tiles).map(|all| all / 2),
            Self::EvenSwaps | Self::Any => {
                let (mut orders, mut placed) = (1u64, 0);
                for equal in sorted(tiles).chunk_by(|one, other| one == other) {
                    for copies in 1..=equal.len() as u128 {
                        placed += 1;
                        orders = (u128::from(orders) * placed / copies).try_into().ok()?;
                    }
                }
                Some(orders)
            }
        }
    }
}

/// What `board` has in `cells`.
pub(in crate::puzzle) fn held(board: &Board, cells: &[usize]) -> Vec<Tile> {
    cells.iter().map(|&cell| board.tiles()[cell]).collect()
}

/// A tile that `has` holds more often than `wants`; a numbered one rather than the blank.
pub(super) fn surplus(mut has: Vec<Tile>, mut wants: Vec<Tile>) -> Option<Tile> {
    has.sort_unstable();
    wants.sort_unstable();
    let mut wanted = wants.into_iter().peekable();
    let mut extra = has.into_iter().filter(|&tile| {
        while wanted.next_if(|&other| other < tile).is_some() {}
        wanted.next_if_eq(&tile).is_none()
    });
    let first = extra.next()?;
    Some(if first == crate::puzzle::BLANK {
        extra.find(|&tile| tile != first).unwrap_or(first)
    } else {
        first
    })
}

fn sorted(tiles: &[Tile]) -> Vec<Tile> {
    let mut tiles = tiles.to_vec();
    tiles.sort_unstable();
    tiles
}

fn has_repeat(tiles: &[Tile]) -> bool {
    sorted(tiles).windows(2).any(|pair| pair[0] == pair[1])
}

/// Whether sorting `tiles` takes an odd number of swaps.
fn is_odd_order(tiles: &[Tile]) -> bool {
    let mut places: Vec<usize> = (0..tiles.len()).collect();
    places.sort_unstable_by_key(|&place| tiles[place]);
    is_odd(&places)
}

/// The least turn, from 1 to a full one, that makes `ring` into `wanted` (Knuth, Morris and Pratt).
fn first_turn(ring: &[Tile], wanted: &[Tile]) -> Option<usize> {
    if wanted.is_empty() {
        return Some(1);
    }
    // `border[i]` is the length of the longest proper prefix of `wanted[..=i]` that is also its suffix.
    let mut border = vec![0; wanted.len()];
    let extend = |border: &[usize], mut matched: usize, tile: Tile| {
        while matched > 0 && wanted[matched] != tile {
            matched = border[matched - 1];
        }
        matched + usize::from(wanted[matched] == tile)
    };
    for index in 1..wanted.len() {
        border[index] = extend(&border, border[index - 1], wanted[index]);
    }
    let mut matched = 0;
    let end = ring[1..].iter().chain(ring).position(|&tile| {
        matched = extend(&border, matched, tile);
        matched == wanted.len()
    })?;
    Some(end + 2 - wanted.len())
}
