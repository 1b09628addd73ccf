//! Every placement that each class of pieces can have, its bits in a key, and the tray's symmetry.

use super::key::NOTE_BITS;
use super::mask::bits;
use crate::puzzle::blocks::{PieceClass, classes};
use crate::puzzle::{BLANK, Direction, Puzzle, Shape};

/// The placements of one class. Each is the mask of the squares that it covers.
pub(super) struct ClassGeometry {
    /// Those that the walls let a member reach, sorted.
    pub placements: Vec<u128>,
    /// For each of them, the placement one step away in each direction, if that is possible.
    neighbours: Vec<[Option<u128>; 4]>,
    pub start: Vec<u128>,
    /// Sorted.
    pub homes: Vec<u128>,
    /// The class's first bit in a key, and how many it has.
    pub field: (u32, u32),
}

pub(super) struct TrayGeometry<'a> {
    pub puzzle: &'a Puzzle,
    pub classes: Vec<ClassGeometry>,
    floor: u128,
    /// The squares that the goal wants empty.
    pub vacant: u128,
    pub key_bits: u32,
}

/// For each square its mirror image, and for each class that of its members.
pub(super) struct Reflection {
    squares: Vec<usize>,
    pub classes: Vec<usize>,
}

impl Reflection {
    pub fn of(&self, mask: u128) -> u128 {
        bits(mask).fold(0, |image, square| image | 1 << self.squares[square])
    }
}

fn mask_of(shape: &Shape, cells: impl Iterator<Item = usize>) -> u128 {
    cells
        .map(|cell| shape.position(cell))
        .fold(0, |mask, (row, column)| mask | 1 << (row * shape.columns() + column))
}

impl ClassGeometry {
    fn new(shape: &Shape, class: &PieceClass) -> Self {
        let piece = &class.members[0];
        let mask_at = |first| {
            piece
                .cells_at(shape, first)
                .try_fold(0, |mask, cell| Some(mask | mask_of(shape, [cell?].into_iter())))
        };
        let mut firsts: Vec<usize> = class.members.iter().map(|member| member.first).collect();
        let start = firsts.iter().filter_map(|&first| mask_at(first)).collect();
        let mut reached = Vec::new();
        while let Some(&first) = firsts.get(reached.len()) {
            let neighbours = Direction::ALL.map(|direction| {
                let next = shape.towards(first, direction).filter(|_| piece.may_go(shape, direction))?;
                mask_at(next).inspect(|_| firsts.extend(Some(next).filter(|next| !firsts.contains(next))))
            });
            reached.push((mask_at(first).unwrap_or(0), neighbours));
        }
        reached.sort_unstable();
        let (placements, neighbours) = reached.into_iter().unzip();
        let homes = class.homes.iter().filter_map(|&first| mask_at(first)).collect();
        Self { placements, neighbours, start, homes, field: (0, 0) }
    }

    pub fn index(&self, covered: u128) -> Option<usize> {
        self.placements.binary_search(&covered).ok()
    }

    /// Whether the class moves along one axis only.
    pub fn is_lane(&self) -> bool {
        [0..2, 2..4]
            .into_iter()
            .any(|axis| self.neighbours.iter().all(|next| next[axis.clone()] == [None, None]))
    }

    /// Each move from `covered` of at most `longest` steps in a line: where it ends, and the squares that it enters.
    pub fn straight_moves(&self, covered: u128, longest: usize) -> impl Iterator<Item = (u128, u128)> {
        (0..4).flat_map(move |direction| {
            let step = move |&(at, entered): &(u128, u128)| {
                self.neighbours[self.index(at)?][direction].map(|next| (next, entered | next & !covered))
            };
            std::iter::successors(step(&(covered, 0)), step).take(longest)
        })
    }

    pub fn is_single(&self) -> bool {
        self.start.len() == 1
    }

    /// A placement's value in a key, and the bit at which that starts.
    pub fn code(&self, index: usize) -> (u64, u32) {
        if self.is_single() { (index as u64 + 1, self.field.0) } else { (1, self.field.0 + index as u32) }
    }
}

impl<'a> TrayGeometry<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let shape = puzzle.shape();
        let mut classes: Vec<_> =
            classes(puzzle).iter().map(|class| ClassGeometry::new(shape, class)).collect();
        classes.sort_by_key(ClassGeometry::is_single);
        let mut key_bits = NOTE_BITS;
        for class in &mut classes {
            let count = class.placements.len() as u32;
            let width = if class.is_single() { count.ilog2() + 1 } else { count };
            if class.is_single() && key_bits % 64 + width > 64 {
                key_bits = key_bits.next_multiple_of(64);
            }
            (class.field, key_bits) = ((key_bits, width), key_bits + width);
        }
        let is_vacant =
            |&cell: &usize| puzzle.partial_goal().is_some_and(|goal| goal.cells()[cell] == Some(BLANK));
        let (floor, vacant) =
            (mask_of(shape, 0..shape.cells()), mask_of(shape, (0..shape.cells()).filter(is_vacant)));
        Self { puzzle, classes, floor, vacant, key_bits }
    }

    /// A mirror, upright or else level, that keeps the walls, the set of pieces and the goal.
    pub fn reflection(&self) -> Option<Reflection> {
        let (rows, columns) = (self.puzzle.shape().rows(), self.puzzle.shape().columns());
        let squares = (0..rows * columns).map(|square| (square / columns, square % columns));
        let sideways = squares.clone().map(|(row, column)| row * columns + columns - 1 - column);
        let upside_down = squares.map(|(row, column)| (rows - 1 - row) * columns + column);
        self.reflected_by(sideways.collect()).or_else(|| self.reflected_by(upside_down.collect()))
    }

    fn reflected_by(&self, squares: Vec<usize>) -> Option<Reflection> {
        let mirror = Reflection { squares, classes: Vec::new() };
        let are_images = |masks: &[u128], images: &[u128]| {
            masks.len() == images.len() && masks.iter().all(|&mask| images.contains(&mirror.of(mask)))
        };
        let image_of = |class: &ClassGeometry| {
            self.classes.iter().position(|other| {
                class.start.len() == other.start.len()
                    && are_images(&class.homes, &other.homes)
                    && are_images(&class.placements, &other.placements)
            })
        };
        let keeps_floor = [self.floor, self.vacant].iter().all(|&mask| mirror.of(mask) == mask);
        let classes = keeps_floor.then(|| self.classes.iter().map(image_of).collect::<Option<_>>())??;
        Some(Reflection { classes, ..mirror })
    }
}
