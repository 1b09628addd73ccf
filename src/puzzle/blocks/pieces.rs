//! The pieces on a tray. Each cell of a piece holds the piece's name, a letter or digit, as its character code.

use crate::puzzle::{BLANK, Direction, Lattice, Shape, Tile};

/// Rows down and columns right from a piece's first cell to each of its cells, in reading order.
pub(crate) type Polyomino = Vec<(usize, isize)>;

/// One piece where it stands.
#[derive(Clone, Debug)]
pub(crate) struct TrayPiece {
    pub name: Tile,
    /// Its first cell in reading order, which steps refer to.
    pub first: usize,
    pub polyomino: Polyomino,
}

pub(crate) fn letter(name: Tile) -> char {
    u8::try_from(name).map_or('?', |code| if name == BLANK { '.' } else { code.into() })
}

/// Whether pieces move along their length only.
pub(super) fn has_cars(shape: &Shape) -> bool {
    shape.lattice() == Lattice::Tray { cars: true }
}

/// The pieces among `tiles`, in the reading order of their first cells.
pub(crate) fn pieces(shape: &Shape, tiles: &[Tile]) -> Vec<TrayPiece> {
    (0..tiles.len()).filter_map(|cell| TrayPiece::starting_at(shape, tiles, cell)).collect()
}

impl TrayPiece {
    /// The piece whose first cell is `first`, if there is one.
    pub fn starting_at(shape: &Shape, tiles: &[Tile], first: usize) -> Option<Self> {
        let name = *tiles.get(first).filter(|&name| *name != BLANK && !tiles[..first].contains(name))?;
        let (top, left) = shape.position(first);
        let spots = (first..tiles.len()).filter(|&cell| tiles[cell] == name).map(|cell| shape.position(cell));
        let polyomino = spots.map(|(row, column)| (row - top, column as isize - left as isize)).collect();
        Some(Self { name, first, polyomino })
    }

    /// The cells that the piece would cover with its first at `first`; `None` for each that is a wall or outside.
    pub fn cells_at(&self, shape: &Shape, first: usize) -> impl Iterator<Item = Option<usize>> {
        let (top, left) = shape.position(first);
        self.polyomino
            .iter()
            .map(move |&(down, right)| shape.cell_at(top + down, left.checked_add_signed(right)?))
    }

    pub fn is_flat(&self) -> bool {
        self.polyomino.iter().all(|&(down, _)| down == 0)
    }

    pub fn is_upright(&self) -> bool {
        self.polyomino.iter().all(|&(_, right)| right == 0)
    }

    pub fn may_go(&self, shape: &Shape, direction: Direction) -> bool {
        !has_cars(shape) || self.is_flat() == matches!(direction, Direction::Left | Direction::Right)
    }

    /// Whether the two have one shape and, if they are cars, one lane: whether one could take the other's place.
    pub fn is_like(&self, other: &Self, shape: &Shape) -> bool {
        let (here, there) = (shape.position(self.first), shape.position(other.first));
        let in_lane = if self.is_flat() { here.0 == there.0 } else { here.1 == there.1 };
        self.polyomino == other.polyomino && (in_lane || !has_cars(shape))
    }

    pub(super) fn is_connected(&self) -> bool {
        let mut reached = vec![self.polyomino[0]];
        let touches = |a: (usize, isize), b: (usize, isize)| a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1;
        let is_next =
            |reached: &[_], cell| !reached.contains(&cell) && reached.iter().any(|&r| touches(r, cell));
        while let Some(&cell) = self.polyomino.iter().find(|&&cell| is_next(&reached, cell)) {
            reached.push(cell);
        }
        reached.len() == self.polyomino.len()
    }
}
