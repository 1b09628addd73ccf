//! One board as a picture.

use super::svg::{Canvas, MOST_CELLS_DRAWN, document};
use crate::puzzle::Board;

impl Board {
    /// The board as an SVG document, or `None` if it has too many cells to draw.
    pub fn to_svg(&self) -> Option<String> {
        const MARGIN: f64 = 2.0;
        let draw = |canvas: &mut Canvas| canvas.board((MARGIN, MARGIN), self, false);
        (self.shape().cells() <= MOST_CELLS_DRAWN)
            .then(|| document(self.to_string(), MARGIN, draw).to_string())
    }
}
