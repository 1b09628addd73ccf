//! One board as a picture.

use super::svg::Canvas;
use crate::puzzle::Board;

impl Board {
    /// The board as an SVG document, or `None` if it has too many cells to draw.
    pub fn to_svg(&self) -> Option<String> {
        const MARGIN: f64 = 2.0;
        (super::svg::board_size(self.shape()).0 > 0.0).then(|| {
            let mut canvas = Canvas::default();
            canvas.board((MARGIN, MARGIN), self, false);
            canvas.finish(&self.to_string(), MARGIN)
        })
    }
}
