//! A comparison as an SVG bar chart.

use super::comparison::{Comparison, Summary};
use crate::explain::svg::{Anchor, Canvas, FAINT, INK, Style, document, text_width};
use crate::explain::words::{counted, decimal, duration, grouped};

const MARGIN: f64 = 20.0;
const FONT: f64 = 12.0;
const ROW: f64 = 24.0;
const LONGEST_BAR: f64 = 380.0;
/// Okabe and Ito's colours, which stay distinct to colour-blind readers.
const COLOURS: [&str; 6] = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00"];

/// One measure, with a bar for each contender.
struct Panel {
    title: &'static str,
    value: fn(&Summary) -> Option<f64>,
    /// The length of a value's bar, before scaling.
    length: fn(f64) -> f64,
    label: fn(f64) -> String,
}

const PANELS: [Panel; 3] = [
    Panel {
        title: "States expanded (logarithmic)",
        value: |summary| summary.expanded,
        length: f64::ln_1p,
        label: |count| grouped(count.round() as u64),
    },
    Panel {
        title: "Time (logarithmic, from 1 µs)",
        value: |summary| summary.seconds,
        length: |seconds| (seconds * 1e6).ln_1p(),
        label: duration,
    },
    Panel {
        title: "Cost of the solution",
        value: |summary| summary.cost,
        length: |cost| cost,
        label: decimal,
    },
];

impl Comparison {
    /// A bar chart of each contender's mean expansions, time and cost.
    pub fn to_svg(&self) -> String {
        let summaries = self.summaries();
        let boards = summaries.iter().map(|summary| summary.boards).max().unwrap_or(0);
        let title = format!("Searches compared on {}", counted(boards as u64, "board"));
        document(title.clone(), MARGIN, |canvas| draw(canvas, &title, &summaries)).to_string()
    }
}

fn draw(canvas: &mut Canvas, title: &str, summaries: &[Summary]) {
    canvas.text((MARGIN, MARGIN + 8.0), Anchor::Start, 15.0, INK, title);
    let note = "Each bar is a mean over the boards that the search solved.";
    canvas.text((MARGIN, MARGIN + 30.0), Anchor::Start, FONT, FAINT, note);

    let left =
        MARGIN + 12.0 + summaries.iter().map(|summary| text_width(&summary.with, FONT)).fold(0.0, f64::max);
    let mut y = MARGIN + 30.0;
    for panel in PANELS {
        y += 1.6 * ROW;
        canvas.text((MARGIN, y), Anchor::Start, 13.0, INK, panel.title);
        let longest = summaries.iter().filter_map(panel.value).map(panel.length).fold(1e-9, f64::max);
        for (summary, colour) in summaries.iter().zip(COLOURS.into_iter().cycle()) {
            y += ROW;
            let value = (panel.value)(summary);
            let length = value.map_or(0.0, |value| (LONGEST_BAR * (panel.length)(value) / longest).max(2.0));
            let mut label = value.map(panel.label).unwrap_or_default();
            if summary.solved < summary.boards {
                label += &format!(" (solved {} of {})", summary.solved, summary.boards);
            }
            canvas.text((MARGIN, y), Anchor::Start, FONT, FAINT, &summary.with);
            canvas.rectangle((left, y - 8.0), (length, 16.0), Style::new(colour, "none", 0.0));
            canvas.text((left + length + 6.0, y), Anchor::Start, FONT, INK, label.trim());
        }
    }
}
