//! The few SVG shapes that the pictures need.
//!
//! All text is monospaced, so its width is known without a font, and styles are attributes, so a picture can be
//! pasted into any page or editor.

use std::fmt;

use crate::puzzle::{BLANK, Board, Direction, Lattice, Shape};

pub(super) const INK: &str = "#1f2933";
pub(super) const FAINT: &str = "#6b7785";
pub(super) const PAPER: &str = "#ffffff";
const EMPTY: &str = "#d5dae0";

/// The width of a character over the font's size, a little more than common monospaced fonts need.
const ADVANCE: f64 = 0.62;
pub(super) const CELL: f64 = 20.0;
const TILE_FONT: f64 = 11.0;
/// Larger boards would make a file that nothing can open.
pub(super) const MOST_CELLS_DRAWN: usize = 400;

pub(super) fn text_width(text: &str, size: f64) -> f64 {
    text.chars().count() as f64 * size * ADVANCE
}

#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Start,
    Middle,
}

/// How a box or a line is drawn.
#[derive(Clone, Copy)]
pub(super) struct Style {
    pub fill: &'static str,
    pub stroke: &'static str,
    pub width: f64,
    pub is_dashed: bool,
}

impl Style {
    pub const fn new(fill: &'static str, stroke: &'static str, width: f64) -> Self {
        Self { fill, stroke, width, is_dashed: false }
    }

    pub const fn dashed(self) -> Self {
        Self { is_dashed: true, ..self }
    }
}

/// As an element's attributes.
impl fmt::Display for Style {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let dashes = if self.is_dashed { r#" stroke-dasharray="4 3""# } else { "" };
        write!(f, r#"fill="{}" stroke="{}" stroke-width="{}"{dashes}"#, self.fill, self.stroke, self.width)
    }
}

/// A picture that grows to hold what is drawn on it.
pub(super) struct Canvas<'a> {
    /// Nothing is written while the picture is being measured.
    out: Option<&'a mut dyn fmt::Write>,
    written: fmt::Result,
    right: f64,
    bottom: f64,
    /// The side of a board's cell.
    pub cell: f64,
    pub is_bold: bool,
}

/// The whole document, with `margin` to the right of and below what `draw` draws.
///
/// It is drawn twice, to measure and then to write, so that no picture is ever held in memory.
pub(super) fn document(title: String, margin: f64, draw: impl Fn(&mut Canvas)) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        let mut measured = Canvas::new(None);
        draw(&mut measured);
        let (width, height) = ((measured.right + margin).ceil(), (measured.bottom + margin).ceil());
        writeln!(
            f,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" role=\"img\" \
             font-family=\"'DejaVu Sans Mono', Menlo, Consolas, monospace\">\n\
             <title>{}</title>\n<rect width=\"{width}\" height=\"{height}\" fill=\"{PAPER}\"/>",
            escape(&title)
        )?;
        let mut canvas = Canvas::new(Some(&mut *f));
        draw(&mut canvas);
        canvas.written?;
        writeln!(f, "</svg>")
    })
}

impl<'a> Canvas<'a> {
    fn new(out: Option<&'a mut dyn fmt::Write>) -> Self {
        Self { out, written: Ok(()), right: 0.0, bottom: 0.0, cell: CELL, is_bold: false }
    }

    /// The lowest point drawn so far.
    pub fn bottom(&self) -> f64 {
        self.bottom
    }

    fn add(&mut self, element: fmt::Arguments, right: f64, bottom: f64) {
        if let Some(out) = self.out.as_mut().filter(|_| self.written.is_ok()) {
            self.written = writeln!(out, "{element}");
        }
        (self.right, self.bottom) = (self.right.max(right), self.bottom.max(bottom));
    }

    pub fn rectangle(&mut self, (x, y): (f64, f64), (width, height): (f64, f64), style: Style) {
        let place = format_args!(r#"x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}""#);
        self.add(format_args!(r#"<rect {place} rx="3" {style}/>"#), x + width, y + height);
    }

    pub fn line(&mut self, points: &[(f64, f64)], style: Style) {
        let points: Vec<_> = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
        let style = Style { fill: "none", ..style };
        self.add(format_args!(r#"<polyline points="{}" {style}/>"#, points.join(" ")), 0.0, 0.0);
    }

    /// Writes `text` with its middle at height `y`.
    pub fn text(&mut self, (x, y): (f64, f64), anchor: Anchor, size: f64, colour: &str, text: &str) {
        let (anchor, share) = match anchor {
            Anchor::Start => ("", 1.0),
            Anchor::Middle => (r#" text-anchor="middle""#, 0.5),
        };
        let (baseline, weight) = (y + 0.35 * size, if self.is_bold { r#" font-weight="bold""# } else { "" });
        let place = format_args!(r#"x="{x:.1}" y="{baseline:.1}"{anchor}{weight}"#);
        self.add(
            format_args!(r#"<text {place} font-size="{size}" fill="{colour}">{}</text>"#, escape(text)),
            x + share * text_width(text, size),
            y + size / 2.0,
        );
    }

    /// Draws `board` with its top left corner at `x`, `y`, in the room that [`board_size`] gives.
    pub fn board(&mut self, (x, y): (f64, f64), board: &Board, is_faint: bool) {
        let (shape, side) = (board.shape(), self.cell);
        if shape.cells() > MOST_CELLS_DRAWN {
            return;
        }
        let ink = if is_faint { FAINT } else { INK };
        for (cell, &tile) in board.tiles().iter().enumerate() {
            let (row, column) = shape.position(cell);
            let corner = (x + column as f64 * column_width(shape, side), y + row as f64 * side);
            let (style, colour) = match tile {
                BLANK => (Style::new(EMPTY, ink, 0.6).dashed(), ink),
                _ if shape.kind().is_dark(tile) => (Style::new(ink, ink, 0.8), PAPER),
                _ => (Style::new(PAPER, ink, 0.8), ink),
            };
            if tile != BLANK && shape.has_wide_pieces() {
                self.outline(corner, board, cell, style);
            } else {
                self.rectangle((corner.0 + 1.0, corner.1 + 1.0), (side - 2.0, side - 2.0), style);
            }
            if tile != BLANK || shape.kind().is_one_word() {
                let label = shape.kind().letter(tile).map_or_else(|| tile.to_string(), String::from);
                let size = ((side - 3.0) / text_width(&label, 1.0)).min(TILE_FONT).floor();
                self.text(
                    (corner.0 + side / 2.0, corner.1 + side / 2.0),
                    Anchor::Middle,
                    size,
                    colour,
                    &label,
                );
            }
        }
    }

    /// Draws the sides of `cell` that are on the edge of its piece.
    fn outline(&mut self, (left, top): (f64, f64), board: &Board, cell: usize, style: Style) {
        let (right, bottom, tiles) = (left + self.cell, top + self.cell, board.tiles());
        let sides = [
            [(left, top), (right, top)],
            [(left, bottom), (right, bottom)],
            [(left, top), (left, bottom)],
            [(right, top), (right, bottom)],
        ];
        for (direction, side) in Direction::ALL.into_iter().zip(sides) {
            if board.shape().towards(cell, direction).is_none_or(|next| tiles[next] != tiles[cell]) {
                self.line(&side, style);
            }
        }
        (self.right, self.bottom) = (self.right.max(right), self.bottom.max(bottom));
    }
}

fn column_width(shape: &Shape, cell: f64) -> f64 {
    if shape.lattice() == Lattice::Hexagonal { cell / 2.0 } else { cell }
}

/// The room that a board takes when its cells have this side.
pub(super) fn board_size(shape: &Shape, cell: f64) -> (f64, f64) {
    match shape.cells() > MOST_CELLS_DRAWN {
        true => (0.0, 0.0),
        false => {
            ((shape.columns() - 1) as f64 * column_width(shape, cell) + cell, shape.rows() as f64 * cell)
        }
    }
}

/// The smallest side of a cell that leaves each of the board's tiles its full size of text.
pub(super) fn smallest_cell(board: &Board) -> f64 {
    let highest = board.tiles().iter().max().filter(|&&tile| board.shape().kind().letter(tile).is_none());
    let widest = highest.map_or(0.0, |tile| text_width(&tile.to_string(), TILE_FONT));
    (widest + 4.0).ceil().max(15.0)
}

/// Keeps a user's text text. XML has no way to write a control character.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace(char::is_control, " ")
}
