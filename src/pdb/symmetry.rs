//! The rotations and reflections that map a shape onto itself.

use std::collections::HashMap;

use crate::puzzle::{Lattice, Shape};

type Point = (isize, isize);

/// Where each cell goes.
pub(super) type Symmetry = Vec<u8>;

/// The shape's symmetries, the identity first.
pub(super) fn symmetries(shape: &Shape) -> Vec<Symmetry> {
    let is_hexagonal = shape.lattice() == Lattice::Hexagonal;
    let point = |cell| {
        let (row, column) = shape.position(cell);
        let (row, column) = (row as isize, column as isize);
        // Along two of a hexagonal lattice's three axes, a sixth of a turn is a linear map.
        (row, if is_hexagonal { (column - row) / 2 } else { column })
    };
    let turn = |&(a, b): &Point| if is_hexagonal { (a + b, -a) } else { (b, -a) };
    let mut points: Vec<Point> = (0..shape.cells()).map(point).collect();
    let cell_at: HashMap<Point, u8> = cornered(&points).zip(0..).collect();
    let mut found = Vec::new();
    for _ in 0..if is_hexagonal { 6 } else { 4 } {
        for image in [points.clone(), points.iter().map(|&(a, b)| (b, a)).collect()] {
            let symmetry: Option<Symmetry> =
                cornered(&image).map(|point| cell_at.get(&point).copied()).collect();
            found.extend(symmetry.filter(|symmetry| !found.contains(symmetry)));
        }
        points = points.iter().map(turn).collect();
    }
    found
}

/// The points, moved so that each coordinate starts at 0.
fn cornered(points: &[Point]) -> impl Iterator<Item = Point> + '_ {
    let least = points
        .iter()
        .fold((isize::MAX, isize::MAX), |least, point| (least.0.min(point.0), least.1.min(point.1)));
    points.iter().map(move |point| (point.0 - least.0, point.1 - least.1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_symmetry_is_found_and_keeps_neighbours_together() {
        let l_shape = Shape::grid(3, 4, |row, column| row > 0 || column == 0).unwrap();
        let rectangle = |rows, columns| Shape::rectangle(rows, columns).unwrap();
        let shapes = [
            (rectangle(4, 4), 8),
            (rectangle(3, 5), 4),
            (Shape::cross(), 8),
            (Shape::hexagon(), 12),
            (l_shape, 1),
        ];
        for (shape, count) in shapes {
            let found = symmetries(&shape);
            assert_eq!(found.len(), count, "{shape}");
            for (symmetry, cell) in
                found.iter().flat_map(|symmetry| (0..shape.cells()).map(move |cell| (symmetry, cell)))
            {
                let images = shape.neighbours(symmetry[cell].into());
                assert!(shape.neighbours(cell).iter().all(|&next| images.contains(&symmetry[next].into())));
            }
        }
    }
}
