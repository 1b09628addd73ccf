//! A rectangular part of a grid.

/// Rows `top..top + rows` and columns `left..left + columns` of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Area {
    pub top: usize,
    pub left: usize,
    pub rows: usize,
    pub columns: usize,
}

impl Area {
    pub fn cells(self) -> usize {
        self.rows * self.columns
    }

    /// The grid's number for the area's own cell `local`, in a grid with `stride` columns.
    pub fn global(self, local: usize, stride: usize) -> usize {
        (self.top + local / self.columns) * stride + self.left + local % self.columns
    }

    pub fn local(self, global: usize, stride: usize) -> usize {
        (global / stride - self.top) * self.columns + global % stride - self.left
    }

    pub fn all_cells(self, stride: usize) -> impl Iterator<Item = usize> {
        (0..self.cells()).map(move |local| self.global(local, stride))
    }

    pub fn has(self, (row, column): (usize, usize)) -> bool {
        row.wrapping_sub(self.top) < self.rows && column.wrapping_sub(self.left) < self.columns
    }

    /// The first of its rows and how many there are, or the same for its columns.
    pub fn span(self, of_rows: bool) -> (usize, usize) {
        if of_rows { (self.top, self.rows) } else { (self.left, self.columns) }
    }

    pub fn with_span(self, of_rows: bool, first: usize, length: usize) -> Self {
        if of_rows {
            Self { top: first, rows: length, ..self }
        } else {
            Self { left: first, columns: length, ..self }
        }
    }

    /// The cell where a tile on its way `from` a position to `goal` has come `inset` cells into the area.
    pub fn entrance(self, from: (usize, usize), goal: (usize, usize), inset: usize, stride: usize) -> usize {
        let line = |from: usize, goal: usize, (first, length): (usize, usize)| {
            let rim = from.clamp(first, first + length - 1);
            goal.clamp(rim.saturating_sub(inset), rim + inset).clamp(first, first + length - 1)
        };
        line(from.0, goal.0, self.span(true)) * stride + line(from.1, goal.1, self.span(false))
    }
}
