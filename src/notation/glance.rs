//! A quick look at a line, to tell whether it is a board of its own or part of one.

use super::cell::{Mark, is_digit_string};
use super::scan::{Line, Row, read_line, scan};
use super::{hop, json, layout};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Gap,
    Decoration,
    Title,
    /// A row, or something unreadable.
    Part,
    /// A flat list that could be a board, or the first row of a wider one.
    Flat,
    /// Written like a whole board, but with numbers that do not suit its size.
    Closed,
    /// Certainly a board of its own.
    Whole,
}

/// What a title or label says that its board is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Start,
    Goal,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Glance {
    pub kind: Kind,
    pub cells: usize,
    /// The cells that it announces, if it could be a size line.
    pub area: Option<usize>,
    pub role: Option<Role>,
}

impl Glance {
    /// Looks at one line, or at several that brackets hold together. Every board has `expected` cells, if known.
    pub fn at(text: &str, expected: Option<usize>) -> Self {
        let of_kind = |kind| Self { kind, cells: 0, area: None, role: None };
        if json::has_objects(text) {
            return of_kind(Kind::Whole);
        }
        let Ok(sheet) = scan(text) else { return of_kind(Kind::Closed) };
        let (Some(first), Some(last)) = (sheet.rows.first(), sheet.rows.last()) else {
            return match read_line(text, 0..text.len()) {
                Line::Gap => of_kind(Kind::Gap),
                Line::Decoration => of_kind(Kind::Decoration),
                Line::Title => Self { role: role(text), ..of_kind(Kind::Title) },
                Line::Cells { .. } => of_kind(Kind::Closed),
            };
        };
        let marks = || sheet.rows.iter().flat_map(Row::filled).map(|cell| cell.mark);
        let cells = marks().filter(|&mark| mark != Mark::Dot).count();
        let body = &text[first.span().start..last.span().end];
        // The first number may be an id.
        let numbers_suit =
            marks().skip(1).all(|mark| !matches!(mark, Mark::Number(n) if n as usize > cells + 1));
        let suits = numbers_suit && cells >= 4 && (cells >= 8 || marks().any(Mark::is_blank));
        let run = last.filled().last().filter(|cell| cells <= 2 && is_digit_string(&text[cell.span.clone()]));
        let has_rows = sheet.rows.len() > 1;
        let kind = if hop::resembles(body)
            || expected.is_some_and(|all| cells == all || all >= 4 && cells == all + 1)
            || run.is_some()
        {
            Kind::Whole
        } else if has_rows && marks().next() == Some(Mark::Word) && cells < 5 {
            Kind::Title
        } else if has_rows {
            if suits && !last.slashed || sheet.deepest > 1 { Kind::Whole } else { Kind::Closed }
        } else if (suits || last.slashed && numbers_suit && marks().any(Mark::is_blank))
            && expected.is_none_or(|all| cells >= 8 && cells.abs_diff(all) <= 1)
        {
            Kind::Flat
        } else {
            Kind::Part
        };
        let size = (!has_rows && cells <= 3).then(|| layout::size(text, first)).flatten();
        let area = size.map(|(rows, columns)| rows.saturating_mul(columns));
        let cells = run.map_or(cells, |run| run.span.len());
        Self { kind, cells, area, role: sheet.label.and_then(|label| role(&text[label])) }
    }

    pub fn has_cells(self) -> bool {
        !matches!(self.kind, Kind::Gap | Kind::Decoration | Kind::Title)
    }
}

fn role(heading: &str) -> Option<Role> {
    const FILLERS: [&str; 7] = ["the", "state", "board", "position", "configuration", "puzzle", "is"];
    let heading = heading.to_lowercase();
    let mut words = heading
        .split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty() && !FILLERS.contains(word));
    match (words.next()?, words.next()) {
        ("start" | "starting" | "initial", None) => Some(Role::Start),
        ("goal" | "target" | "final", None) => Some(Role::Goal),
        _ => None,
    }
}

/// How many brackets `line` leaves open, given `depth` before it.
pub(super) fn depth_after(line: &str, mut depth: usize) -> usize {
    let (mut in_string, mut escaped) = (false, false);
    for byte in line.bytes() {
        match byte {
            _ if std::mem::take(&mut escaped) => {}
            b'\\' => escaped = true,
            b'"' => in_string = !in_string,
            _ if in_string => {}
            b'#' => break,
            b'[' | b'(' | b'{' => depth += 1,
            b']' | b')' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    depth
}
