//! What it costs to move each tile.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use super::error::unfit;
use super::{BLANK, Board, PuzzleError, Tile};
use crate::search::{Cost, NameError};

/// A good solution moves no tile further than this many times the board's rows and columns together.
const LONGEST_WAY: u64 = 8;

/// What it costs to move a tile by one cell. It parses from, and displays as, the value of `--tile-cost`.
///
/// ```
/// use slidewise::{Options, Puzzle, Solver, TileCosts};
///
/// let heavy = Puzzle::new("2 3 6/1 0 7/4 8 5".parse()?)?.with_tile_costs(TileCosts::Number)?;
/// assert_eq!(Solver::new().solve(&heavy, &Options::default()).cost, Some(63));
/// assert_eq!("1=5,2=9".parse::<TileCosts>()?.of(2), 9);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TileCosts {
    /// `unit`: every tile costs 1.
    #[default]
    Unit,
    /// `number`: a tile costs its number.
    Number,
    /// `square`: a tile costs the square of its number.
    Square,
    /// `1=5,2=9`: these tiles cost this much, at least 1, and the others cost 1.
    Listed(BTreeMap<Tile, Cost>),
}

impl TileCosts {
    /// The cost of moving `tile`.
    #[inline]
    pub fn of(&self, tile: Tile) -> Cost {
        match self {
            Self::Unit => 1,
            Self::Number => tile.into(),
            Self::Square => Cost::from(tile).pow(2),
            Self::Listed(costs) => costs.get(&tile).copied().unwrap_or(1),
        }
    }

    pub(crate) fn is_unit(&self) -> bool {
        *self == Self::Unit
    }

    /// Refuses costs that name other tiles than `board`'s, or that a solution could not add up.
    pub(super) fn check(&self, board: &Board) -> Result<(), PuzzleError> {
        let mut tiles = board.sorted_tiles();
        tiles.retain(|&tile| tile != BLANK);
        if let Self::Listed(costs) = self {
            if let Some(absent) = costs.keys().find(|tile| tiles.binary_search(tile).is_err()) {
                return unfit(format!("tile {absent} has a cost, but it is no tile of the board"));
            }
            if let Some((free, _)) = costs.iter().find(|&(_, &cost)| cost == 0) {
                return unfit(format!("tile {free} costs 0, and a move must cost at least 1"));
            }
        }
        let all_once: u64 = tiles.iter().map(|&tile| u64::from(self.of(tile))).sum();
        let way = LONGEST_WAY * (board.shape().rows() + board.shape().columns()) as u64;
        match all_once.saturating_mul(way) < Cost::MAX.into() {
            true => Ok(()),
            false => unfit("with these tile costs, a solution of this board could pass the limit of 2³² − 1"),
        }
    }
}

impl fmt::Display for TileCosts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unit => f.pad("unit"),
            Self::Number => f.pad("number"),
            Self::Square => f.pad("square"),
            Self::Listed(costs) => {
                let pairs: Vec<_> = costs.iter().map(|(tile, cost)| format!("{tile}={cost}")).collect();
                f.pad(&pairs.join(","))
            }
        }
    }
}

impl FromStr for TileCosts {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let mut named = [Self::Unit, Self::Number, Self::Square].into_iter();
        if let Some(costs) = named.find(|costs| costs.to_string().eq_ignore_ascii_case(text.trim())) {
            return Ok(costs);
        }
        let mut costs = BTreeMap::new();
        for pair in text.trim().trim_end_matches(',').split(',').map(str::trim) {
            let refuse = |why: &str| Err(NameError(format!("`{}` {why}", pair.escape_debug())));
            let Some((tile, cost)) = pair.split_once('=') else {
                return refuse("is not unit, number, square, or a list such as 1=5,2=9");
            };
            match (tile.trim().parse(), cost.trim().parse()) {
                (Ok(BLANK) | Err(_), _) => return refuse("must begin with a tile's number, from 1"),
                (_, Ok(0) | Err(_)) => return refuse("must end with a cost, which is a whole number from 1"),
                (Ok(tile), Ok(cost)) => {
                    if costs.insert(tile, cost).is_some() {
                        return refuse("gives a tile its second cost");
                    }
                }
            }
        }
        Ok(Self::Listed(costs))
    }
}
