//! Lines with a glance taken at each, joined while a bracket is open.

use std::io::Read;

use super::glance::{Glance, Kind, depth_after};
use super::lines::{Lines, MAX_TEXT, Next, too_much_text};

pub(super) struct Piece {
    /// The number of its first line.
    pub number: usize,
    pub text: String,
    pub glance: Glance,
}

pub(super) struct Pieces<R> {
    pub lines: Lines<R>,
    /// How many cells every board has, if that is known.
    cells: Option<usize>,
    /// A line that was read, but starts the next piece.
    held: Option<String>,
}

impl<R: Read> Pieces<R> {
    pub fn new(source: R, cells: Option<usize>) -> Self {
        Self { lines: Lines::new(source), cells, held: None }
    }

    pub fn next(&mut self) -> Next<Piece> {
        let mut text = match self.held.take().map_or_else(|| self.lines.next(), Next::Item) {
            Next::Item(line) => line,
            Next::Paused => return Next::Paused,
            Next::Failed(error) => return Next::Failed(error),
            Next::End => return Next::End,
        };
        let number = self.lines.number;
        let mut glance = Glance::at(&text, self.cells);
        let mut depth = if glance.has_cells() { depth_after(&text, 0) } else { 0 };
        let opens_alone = !text.contains(|c: char| c.is_ascii_digit());
        while depth > 0 {
            match self.lines.next() {
                // One truncated line of a batch must not swallow the boards after it.
                Next::Item(line) if !opens_alone && self.starts_afresh(&line) => {
                    self.held = Some(line);
                    depth = 0;
                }
                Next::Item(line) if text.len() + line.len() >= MAX_TEXT => {
                    return Next::Failed(too_much_text());
                }
                Next::Item(line) => {
                    depth = depth_after(&line, depth);
                    text.extend(["\n", &line]);
                }
                Next::Paused => {}
                Next::Failed(error) => return Next::Failed(error),
                Next::End => depth = 0,
            }
            if depth == 0 {
                glance = Glance::at(&text, self.cells);
            }
        }
        Next::Item(Piece { number, text, glance })
    }

    fn starts_afresh(&self, line: &str) -> bool {
        !line.starts_with(char::is_whitespace)
            && !line.trim_end().ends_with([',', ';'])
            && depth_after(line, 1) == 1
            && Glance::at(line, self.cells).kind == Kind::Whole
    }
}
