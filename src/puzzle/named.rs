//! The shapes that have names, and any shape in words.

use std::fmt;
use std::sync::LazyLock;

use super::{Lattice, MAX_CELLS, PuzzleError, Shape, counted};

static CROSS: LazyLock<Shape> = LazyLock::new(|| {
    let middle = |line| line == 2 || line == 3;
    Shape::grid(6, 6, |row, column| middle(row) || middle(column)).expect("the cross has 20 cells")
});

static HEXAGON: LazyLock<Shape> = LazyLock::new(|| {
    let spots = (0..5usize).flat_map(|row| {
        let indent = row.abs_diff(2);
        (0..5 - indent).map(move |place| (row, indent + 2 * place))
    });
    Shape::on_lattice(Lattice::Hexagonal, 5, 9, spots).expect("the hexagon has 19 cells")
});

impl Shape {
    /// A full grid.
    pub fn rectangle(rows: usize, columns: usize) -> Result<Self, PuzzleError> {
        match rows.saturating_mul(columns) {
            0 => Err(PuzzleError::NoCells),
            1..=MAX_CELLS => Self::grid(rows, columns, |_, _| true),
            _ => Err(PuzzleError::TooManyCells),
        }
    }

    /// The 19-puzzle's cross: rows of 2, 2, 6, 6, 2 and 2 cells.
    pub fn cross() -> Self {
        CROSS.clone()
    }

    /// The hexagon: rows of 3, 4, 5, 4 and 3 cells, with up to six neighbours each.
    pub fn hexagon() -> Self {
        HEXAGON.clone()
    }

    /// The hop puzzle's row, for `black` and `white` tiles and one empty cell.
    pub fn hop_row(black: usize, white: usize) -> Result<Self, PuzzleError> {
        let cells = black.saturating_add(white).saturating_add(1);
        Self::on_lattice(Lattice::Hop { black, white }, 1, cells, (0..cells).map(|column| (0, column)))
    }

    /// Whether users expect a proven answer without asking for one.
    pub(crate) fn is_proven_by_default(&self) -> bool {
        self.cells() <= 16 || *self == *CROSS || self.has_wide_pieces()
    }

    /// The value of `--shape` that gives this shape, if one does.
    pub(crate) fn name(&self) -> Option<String> {
        match self.lattice() {
            Lattice::Hop { black, white } => Some(format!("hop:{black}+{white}")),
            Lattice::Hexagonal => Some("hex".into()),
            _ if self.is_rectangle() => Some(format!("{}x{}", self.rows(), self.columns())),
            _ => (*self == *CROSS).then(|| "cross".into()),
        }
    }
}

/// Describes the shape in words, such as `4 rows × 3 columns`.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.lattice() {
            Lattice::Hop { black, white } => write!(f, "a hop row of {black} black and {white} white"),
            Lattice::Hexagonal => f.write_str("the hexagon"),
            Lattice::Square if *self == *CROSS => f.write_str("the cross"),
            Lattice::Square => self.write_grid(f, "hole"),
            Lattice::Tray { .. } => f.write_str("a tray of ").and_then(|()| self.write_grid(f, "wall")),
        }
    }
}

impl Shape {
    fn write_grid(&self, f: &mut fmt::Formatter<'_>, gap: &str) -> fmt::Result {
        write!(f, "{} × {}", counted(self.rows(), "row"), counted(self.columns(), "column"))?;
        match self.rows() * self.columns() - self.cells() {
            0 => Ok(()),
            gaps => write!(f, " with {}", counted(gaps, gap)),
        }
    }
}
