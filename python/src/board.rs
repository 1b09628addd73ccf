//! What a Python heuristic or priority is given.

use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyTuple, PyType};
use slidewise::{Candidate, Step, Tile};

use crate::value_error;

/// Tiles on a shape: a sequence of the tiles in reading order, with 0 for a blank.
///
/// On a hop row 1 is white and 2 is black; on a tray each cell of a piece holds `ord` of its name.
/// `str(board)` is the plain form.
#[pyclass(module = "slidewise", frozen, eq, hash, sequence)]
#[derive(Clone, PartialEq, Hash)]
pub struct Board(pub slidewise::Board);

#[pymethods]
impl Board {
    #[new]
    fn new(board: &Bound<'_, PyAny>) -> PyResult<Self> {
        let text = board.py().import("slidewise._inputs")?.call_method1("board_text", (board,))?;
        text.extract::<String>()?.parse().map(Self).map_err(value_error)
    }

    /// The tile in each cell, in reading order.
    #[getter]
    fn tiles<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.tiles())
    }

    /// The tiles of each row, without holes.
    #[getter]
    fn rows(&self) -> Vec<Vec<Tile>> {
        let shape = self.0.shape();
        let mut rows = vec![Vec::new(); shape.rows()];
        self.0.tiles().iter().enumerate().for_each(|(cell, &tile)| rows[shape.position(cell).0].push(tile));
        rows
    }

    /// The row and column of each cell. The hexagon's columns count half cells.
    #[getter]
    fn positions(&self) -> Vec<(usize, usize)> {
        (0..self.0.tiles().len()).map(|cell| self.0.shape().position(cell)).collect()
    }

    /// The board drawn in its shape, a line a row.
    fn draw(&self) -> String {
        self.0.draw()
    }

    /// This board with the contents of two cells exchanged.
    fn swapped(&self, first: usize, second: usize) -> PyResult<Self> {
        let mut tiles = self.0.tiles().to_vec();
        let [first, second] = tiles
            .get_disjoint_mut([first, second])
            .map_err(|_| value_error("give two cells of the board"))?;
        std::mem::swap(first, second);
        slidewise::Board::new(self.0.shape().clone(), tiles).map(Self).map_err(value_error)
    }

    fn _stepped(&self, from: usize, to: usize) -> PyResult<Self> {
        self.0
            .stepped(Step::new(from, to))
            .map(Self)
            .ok_or_else(|| value_error("the step does not fit the board"))
    }

    fn _repr_svg_(&self) -> Option<String> {
        self.0.to_svg()
    }

    fn __len__(&self) -> usize {
        self.0.tiles().len()
    }

    fn __getitem__<'py>(&self, index: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        self.tiles(index.py())?.as_any().get_item(index)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.tiles(py)?.try_iter()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Board('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.0.to_string(),))
    }
}

/// What a priority is asked about.
#[pyclass(module = "slidewise", frozen, get_all)]
pub struct Node {
    /// The board reached.
    board: Board,
    /// The moves made to reach it.
    depth: u32,
    /// Their cost.
    g: u32,
    /// The heuristic's estimate of the rest.
    h: f64,
}

impl From<&Candidate> for Node {
    fn from(node: &Candidate) -> Self {
        Self { board: Board(node.board.clone()), depth: node.depth, g: node.g, h: node.h }
    }
}

#[pymethods]
impl Node {
    fn __repr__(&self) -> String {
        format!("Node(board={}, depth={}, g={}, h={:?})", self.board.__repr__(), self.depth, self.g, self.h)
    }
}
