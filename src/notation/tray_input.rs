//! Tells from its first lines whether an input holds trays, and then streams them.

use std::io::Read;

use super::error::{Passage, ReadError};
use super::find::{Fields, LineReader, Patience, starts_fields};
use super::tray::{TrayFinder, TrayText, is_listed, is_surely_a_tray};

/// The lines of words that may come before the first tray, and those of the tray and its goal.
const MOST_LINES_AHEAD: usize = 600;

/// How to tell trays from tiles.
pub(super) struct TrayTest<'a> {
    /// Whether the options take nothing but trays.
    pub is_demanded: bool,
    pub is_tray: &'a dyn Fn(&TrayText) -> bool,
    pub is_tiles: &'a dyn Fn(&str) -> bool,
}

impl TrayTest<'_> {
    /// Looks ahead in `lines`, no further than a reader of tiles would wait, and puts back what it has read.
    pub fn has_trays<R: Read>(&self, lines: &mut LineReader<R>) -> bool {
        lines.remember();
        let found = self.first_tray(lines);
        lines.rewind();
        found.is_some_and(|(tray, text)| {
            let is_named = tray.board.contains(char::is_alphabetic);
            self.is_demanded
                || is_surely_a_tray(&tray.board)
                || (is_listed(&tray.board) || (self.is_tray)(&tray))
                    && !(self.is_tiles)(&if is_named { tray.board.replace('\n', "/") } else { text })
        })
    }

    /// With all the text that was read to find it.
    fn first_tray<R: Read>(&self, lines: &mut LineReader<R>) -> Option<(TrayText, String)> {
        let (mut finder, mut text, mut has_size) = (TrayFinder::new(None), String::new(), false);
        let is_found = |finder: &TrayFinder| finder.is_ready() || self.is_demanded && finder.has_any();
        while !is_found(&finder) && lines.number < MOST_LINES_AHEAD {
            let line = lines.next(Patience::None).or_else(|| match text.trim() {
                "" => lines.next(Patience::UntilEnd),
                _ if lines.ended || !self.is_demanded && (self.is_tiles)(&text) => None,
                _ => lines.next(Patience::UntilPause),
            });
            let Some(Ok(line)) = line else { break };
            let numbers =
                line.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty()).take(3).count();
            let is_numbers = !line.contains(|c: char| c.is_alphabetic() || ".?#".contains(c));
            if !finder.has_any()
                && (starts_fields(&line) || is_numbers && numbers > 2 && !has_size && !self.is_demanded)
            {
                return None;
            }
            has_size |= is_numbers && numbers == 2;
            finder.push(&line, lines.number);
            text.extend([&line, "\n"]);
        }
        finder.end_paragraph();
        Some((finder.pop().or_else(|| self.is_demanded.then(TrayText::default))?, text))
    }
}

/// The next tray of an input, as the row of a table would give it, and whether its goal is a guess.
pub(super) fn next_tray<R: Read>(
    finder: &mut TrayFinder,
    lines: &mut LineReader<R>,
) -> Option<(Fields, bool)> {
    let mut error: Option<ReadError> = None;
    while !finder.is_ready() && error.is_none() {
        let is_waited_for = finder.has_any() && !finder.is_within_paragraph();
        match lines.next(if is_waited_for { Patience::UntilPause } else { Patience::UntilEnd }) {
            Some(Ok(line)) => finder.push(&line, lines.number),
            Some(Err(failure)) => error = Some(failure),
            None => {
                finder.end_paragraph();
                break;
            }
        }
    }
    let tray = if error.is_some() {
        TrayText { line: lines.number, ..TrayText::default() }
    } else {
        finder.pop()?
    };
    let names = ["board", "goal", "id"].map(String::from).into();
    let values = vec![tray.board, tray.goal.unwrap_or_default(), tray.id.unwrap_or_default()];
    Some((Fields { names, values, source: Passage::new(tray.line, ""), error }, tray.assumed_pair))
}
