//! The few SVG shapes that the pictures need.
//!
//! All text is monospaced, so its width is known without a font, and styles are attributes, so a picture can be
//! pasted into any page or editor.

use crate::puzzle::{BLANK, Board, Lattice, Shape};

pub(super) const INK: &str = "#1f2933";
pub(super) const FAINT: &str = "#6b7785";
pub(super) const PAPER: &str = "#ffffff";

/// The width of a character over the font's size, a little more than common monospaced fonts need.
const ADVANCE: f64 = 0.62;
const CELL: f64 = 20.0;
/// Larger boards would make a file that nothing can open.
const MOST_CELLS_DRAWN: usize = 400;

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

    fn attributes(self) -> String {
        let dashes = if self.is_dashed { r#" stroke-dasharray="4 3""# } else { "" };
        format!(r#"fill="{}" stroke="{}" stroke-width="{}"{dashes}"#, self.fill, self.stroke, self.width)
    }
}

/// A picture that grows to hold what is drawn on it.
#[derive(Default)]
pub(super) struct Canvas {
    body: String,
    right: f64,
    bottom: f64,
}

impl Canvas {
    fn add(&mut self, element: &str, right: f64, bottom: f64) {
        self.body.extend([element, "\n"]);
        (self.right, self.bottom) = (self.right.max(right), self.bottom.max(bottom));
    }

    pub fn rectangle(&mut self, (x, y): (f64, f64), (width, height): (f64, f64), style: Style) {
        let place = format!(r#"x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}""#);
        self.add(&format!(r#"<rect {place} rx="3" {}/>"#, style.attributes()), x + width, y + height);
    }

    pub fn line(&mut self, points: &[(f64, f64)], style: Style) {
        let points: Vec<_> = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
        let style = Style { fill: "none", ..style }.attributes();
        self.add(&format!(r#"<polyline points="{}" {style}/>"#, points.join(" ")), 0.0, 0.0);
    }

    /// Writes `text` with its middle at height `y`.
    pub fn text(&mut self, (x, y): (f64, f64), anchor: Anchor, size: f64, colour: &str, text: &str) {
        let (anchor, share) = match anchor {
            Anchor::Start => ("", 1.0),
            Anchor::Middle => (r#" text-anchor="middle""#, 0.5),
        };
        let place = format!(r#"x="{x:.1}" y="{:.1}"{anchor}"#, y + 0.35 * size);
        let element = format!(r#"<text {place} font-size="{size}" fill="{colour}">{}</text>"#, escape(text));
        self.add(&element, x + share * text_width(text, size), y + size / 2.0);
    }

    /// Draws `board` with its top left corner at `x`, `y`, in the room that [`board_size`] gives.
    pub fn board(&mut self, (x, y): (f64, f64), board: &Board, is_faint: bool) {
        let shape = board.shape();
        if shape.cells() > MOST_CELLS_DRAWN {
            return;
        }
        let ink = if is_faint { FAINT } else { INK };
        for (cell, &tile) in board.tiles().iter().enumerate() {
            let (row, column) = shape.position(cell);
            let corner = (x + column as f64 * column_width(shape), y + row as f64 * CELL);
            let label = shape.kind().letter(tile).map_or_else(|| tile.to_string(), String::from);
            let (fill, colour) = match tile {
                BLANK => ("#c3cad2", ink),
                _ if shape.kind().is_dark(tile) => (ink, PAPER),
                _ => (PAPER, ink),
            };
            let style =
                if tile == BLANK { Style::new(fill, "none", 0.0) } else { Style::new(fill, ink, 0.8) };
            self.rectangle((corner.0 + 1.0, corner.1 + 1.0), (CELL - 2.0, CELL - 2.0), style);
            if tile != BLANK {
                let size = ((CELL - 3.0) / text_width(&label, 1.0)).min(11.0).floor();
                self.text(
                    (corner.0 + CELL / 2.0, corner.1 + CELL / 2.0),
                    Anchor::Middle,
                    size,
                    colour,
                    &label,
                );
            }
        }
    }

    /// The whole document, with `margin` to the right of and below what was drawn.
    pub fn finish(self, title: &str, margin: f64) -> String {
        let (width, height) = ((self.right + margin).ceil(), (self.bottom + margin).ceil());
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" role=\"img\" \
             font-family=\"'DejaVu Sans Mono', Menlo, Consolas, monospace\">\n\
             <title>{}</title>\n<rect width=\"{width}\" height=\"{height}\" fill=\"{PAPER}\"/>\n{}</svg>\n",
            escape(title),
            self.body
        )
    }
}

fn column_width(shape: &Shape) -> f64 {
    if shape.lattice() == Lattice::Hexagonal { CELL / 2.0 } else { CELL }
}

pub(super) fn board_size(shape: &Shape) -> (f64, f64) {
    match shape.cells() > MOST_CELLS_DRAWN {
        true => (0.0, 0.0),
        false => ((shape.columns() - 1) as f64 * column_width(shape) + CELL, shape.rows() as f64 * CELL),
    }
}

/// Keeps a user's text text. XML has no way to write a control character.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace(char::is_control, " ")
}
