//! All that tables need to know of a puzzle. Tile numbers do not matter, so many goals share one layout.

use super::cells_of;
use crate::puzzle::{BLANK, Puzzle, Shape, Tile};
use crate::search::Cost;

/// A set of cells is the bits of a `u64`.
pub(crate) const MOST_CELLS: usize = 64;

/// A kind of tile, named by the first cell where the goal has it.
pub(crate) type Class = u8;

/// What a table must remember of the blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Movement {
    /// The region that it can roam without moving the group's tiles.
    OneBlank,
    /// Nothing: a tile may enter any cell that the group leaves free.
    ManyBlanks,
    /// Its cell, since every slide counts, whichever tiles it moves.
    Slide,
    /// Its cell, since every step counts, whichever tile it moves. Under a goal that shows few tiles, most are others.
    Steps,
}

impl Movement {
    /// Whether a table counts only its own tiles' moves, so that those of disjoint groups add up.
    pub fn is_additive(self) -> bool {
        matches!(self, Self::OneBlank | Self::ManyBlanks)
    }
}

/// How a table stores a distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Encoding {
    /// Only its second lowest bit. That tells a step up from a step down where each move is one or the other.
    Bit,
    /// Whole, and capped at 255.
    Byte,
    /// In two bytes, for tiles that have costs.
    Wide,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Layout {
    pub shape: Shape,
    /// The class that belongs in each cell, or `None` for a blank or an open cell.
    pub homes: Vec<Option<Class>>,
    /// The cells that the goal leaves open.
    pub open: u64,
    /// What a move of each class costs; empty where every move costs 1.
    pub costs: Vec<Cost>,
    pub movement: Movement,
    pub encoding: Encoding,
}

impl Layout {
    /// The layout with the smallest entries that the puzzle allows, if it can have tables at all.
    pub fn of(puzzle: &Puzzle) -> Option<Self> {
        let (shape, allows, start) = (puzzle.shape(), puzzle.allows(), puzzle.start());
        let goal = (allows.distances && shape.cells() <= MOST_CELLS).then(|| shown_tiles(puzzle))?;
        let homes: Vec<_> = goal.iter().map(|&tile| Self::class_of(&goal, tile)).collect();
        let open = puzzle
            .wanted_tiles()
            .iter()
            .enumerate()
            .map(|(cell, tile)| u64::from(tile.is_none()) << cell)
            .sum();
        // A table cannot tell which of several equal things is the one that the goal shows.
        let is_shown_whole = |&tile: &Tile| {
            tile == BLANK || start.count(tile) == goal.iter().filter(|&&other| other == tile).count()
        };
        if open != 0
            && (start.count(BLANK) > 1
                || !goal.iter().all(is_shown_whole)
                || homes.iter().all(Option::is_none))
        {
            return None;
        }
        let shows_few = open != 0 && 2 * homes.iter().flatten().count() <= shape.cells();
        let movement = match () {
            _ if !allows.additive => Movement::Slide,
            _ if start.count(BLANK) > 1 => Movement::ManyBlanks,
            _ if shows_few && allows.counting_moves => Movement::Steps,
            _ => Movement::OneBlank,
        };
        let (encoding, costs) = match () {
            _ if !allows.counting_moves => {
                (Encoding::Wide, goal.iter().map(|&tile| puzzle.tile_cost(tile)).collect())
            }
            _ if allows.parity && allows.route_pruning => (Encoding::Bit, Vec::new()),
            _ => (Encoding::Byte, Vec::new()),
        };
        Some(Self { shape: shape.clone(), homes, open, costs, movement, encoding })
    }

    /// The same with entries that can be read without following the moves.
    pub fn in_whole_numbers(self) -> Self {
        Self { encoding: if self.encoding == Encoding::Bit { Encoding::Byte } else { self.encoding }, ..self }
    }

    pub fn class_of(goal: &[Tile], tile: Tile) -> Option<Class> {
        goal.iter().position(|&other| other == tile && tile != BLANK).map(|cell| cell as Class)
    }

    pub fn classes(&self) -> impl Iterator<Item = Class> + '_ {
        self.homes.iter().zip(0..).filter_map(|(&home, cell)| home.filter(|&class| class == cell))
    }

    /// The goal cells of one class, or all the others.
    pub fn cells_for(&self, class: Option<Class>) -> u64 {
        self.homes.iter().enumerate().map(|(cell, &home)| u64::from(home == class) << cell).sum()
    }

    /// The cells in which a blank may end.
    pub fn blank_ends(&self) -> u64 {
        Some(self.cells_for(None) & !self.open).filter(|&shown| shown != 0).unwrap_or(self.open)
    }

    /// Whether each move changes one group of every partition, by at most 1. Only then can a search follow the
    /// tables move by move.
    pub fn is_incremental(&self) -> bool {
        self.movement == Movement::OneBlank && self.open == 0 && self.costs.is_empty()
    }

    /// Whether the two have the same table for any pattern that both have.
    pub fn is_like(&self, other: &Self) -> bool {
        (&self.shape, self.movement, self.encoding) == (&other.shape, other.movement, other.encoding)
    }

    /// One cell of each set that the shape's symmetries map to each other.
    #[cfg(feature = "cli")]
    pub fn unlike_cells(&self) -> impl Iterator<Item = usize> {
        let symmetries = super::symmetry::symmetries(&self.shape);
        (0..self.shape.cells())
            .filter(move |&cell| symmetries.iter().all(|image| usize::from(image[cell]) >= cell))
    }

    pub fn tile_count(&self) -> usize {
        self.homes.iter().flatten().count()
    }

    pub(super) fn all_cells(&self) -> u64 {
        u64::MAX >> (MOST_CELLS - self.shape.cells())
    }

    /// Each cell's neighbours, as masks.
    pub(super) fn touching(&self) -> Vec<u64> {
        let mask = |cell| self.shape.neighbours(cell).iter().map(|next| 1 << next).sum();
        (0..self.shape.cells()).map(mask).collect()
    }

    /// The part of `free` that a table does not tell from the blank's cell.
    pub(super) fn region(&self, touching: &[u64], free: u64, blank: usize) -> u64 {
        let (mut region, mut edge) = (1 << blank, 1 << blank);
        match self.movement {
            Movement::ManyBlanks => region = free,
            Movement::Slide | Movement::Steps => {}
            Movement::OneBlank => {
                while edge != 0 {
                    edge = cells_of(edge).fold(0, |near, cell| near | touching[cell]) & free & !region;
                    region |= edge;
                }
            }
        }
        region
    }

    /// The regions that the cells `occupied` leave.
    pub(super) fn regions<'a>(
        &'a self,
        touching: &'a [u64],
        occupied: u64,
    ) -> impl Iterator<Item = u64> + 'a {
        let mut free = self.all_cells() & !occupied;
        std::iter::from_fn(move || {
            let region = self.region(touching, free, cells_of(free).next()?);
            free &= !region;
            Some(region)
        })
    }
}

/// The goal's tiles, with a blank wherever it shows none.
pub(crate) fn shown_tiles(puzzle: &Puzzle) -> Vec<Tile> {
    puzzle.wanted_tiles().into_iter().map(|tile| tile.unwrap_or(BLANK)).collect()
}
