//! Estimates for sliding blocks. They count only the pieces that the goal shows.

use crate::puzzle::blocks::{PieceClass, TrayPiece, classes};
use crate::puzzle::{BLANK, Puzzle, Tile};

/// The places that the goal wants filled.
pub(super) struct TrayHomes<'a> {
    puzzle: &'a Puzzle,
    classes: Vec<PieceClass>,
}

impl<'a> TrayHomes<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, classes: classes(puzzle) }
    }

    /// Each place's class and first cell, with the first cells of the pieces that could fill it.
    fn unfilled(&self, tiles: &[Tile]) -> impl Iterator<Item = (&PieceClass, usize, Vec<usize>)> {
        let first_of = |piece: &TrayPiece| tiles.iter().position(|&tile| tile == piece.name);
        let homes = self.classes.iter().flat_map(|class| class.homes.iter().map(move |&home| (class, home)));
        let all = homes.map(move |(class, home)| {
            (class, home, Vec::from_iter(class.members.iter().filter_map(first_of)))
        });
        all.filter(|(_, home, firsts)| !firsts.contains(home))
    }

    /// Consistent under every metric, since a move fills one place at most.
    pub fn misplaced(&self, tiles: &[Tile]) -> usize {
        self.unfilled(tiles).count()
    }

    /// The rows and columns from each place to its piece. Admissible under the tile metric only.
    pub fn manhattan(&self, tiles: &[Tile]) -> usize {
        let shape = self.puzzle.shape();
        let apart = |(a, b): (usize, usize), (c, d): (usize, usize)| a.abs_diff(c) + b.abs_diff(d);
        let nearest = |(_, home, firsts): (_, usize, Vec<usize>)| {
            firsts.into_iter().map(|first| apart(shape.position(first), shape.position(home))).min()
        };
        self.unfilled(tiles).filter_map(nearest).sum()
    }

    /// The cars that must move: each that is not at its place, and those in its way. Admissible under every metric.
    pub fn blocking(&self, tiles: &[Tile]) -> usize {
        let (shape, mut must_move) = (self.puzzle.shape(), Vec::new());
        for (class, home, firsts) in self.unfilled(tiles) {
            // Where either of two cars would do, neither is sure to move.
            let (car, &[first]) = (&class.members[0], &firsts[..]) else { continue };
            let in_lane = |&cell: &usize| TrayPiece { first: cell, ..car.clone() }.is_like(car, shape);
            let way = (first.min(home)..=first.max(home))
                .filter(in_lane)
                .flat_map(|cell| car.cells_at(shape, cell));
            must_move.extend(way.flatten().map(|cell| tiles[cell]).filter(|&tile| tile != BLANK));
        }
        must_move.sort_unstable();
        must_move.dedup();
        must_move.len().max(usize::from(!self.puzzle.is_solved(tiles)))
    }
}
