//! Tells from its first lines whether an input holds trays, and then streams them.

use std::io::Read;

use super::roles::Case;
use crate::notation::board::ReadOptions;
use crate::notation::error::Passage;
use crate::notation::find::{Fields, LineReader, Patience, starts_fields};
use crate::notation::tray::{TrayFinder, TrayText, is_listed, is_surely_a_tray};

/// The lines of words that may come before the first tray, and those of the tray and its goal.
const MOST_LINES_AHEAD: usize = 600;

/// Looks ahead in `lines`, no further than a reader of tiles would wait, and puts back what it has read.
pub(crate) fn has_trays<R: Read>(
    lines: &mut LineReader<R>,
    options: &ReadOptions,
    is_tiles: &dyn Fn(&str) -> bool,
) -> bool {
    lines.remember();
    let found = first_tray(lines, options.demands_trays(), is_tiles);
    lines.rewind();
    found.is_some_and(|(TrayText { board, goal, .. }, text)| {
        // Tiles among text that is refused would also pass for a tray of single cells.
        let is_tray = || {
            board.contains(['.', 'o', ' '])
                && options.read_tray(&board, goal.as_deref()).is_ok()
                && !is_tiles(&board.replace('\n', "/"))
        };
        // A size and one line of four numbers may be the top of a board whose rows stand apart.
        let is_list = is_listed(&board) && board.lines().count() > 2;
        let is_among_tiles = || !board.contains(char::is_alphabetic) && is_tiles(&text);
        options.demands_trays() || is_surely_a_tray(&board) || (is_list || is_tray()) && !is_among_tiles()
    })
}

/// With all the text that was read to find it. A tray `is_demanded` if the options take nothing else.
fn first_tray<R: Read>(
    lines: &mut LineReader<R>,
    is_demanded: bool,
    is_tiles: &dyn Fn(&str) -> bool,
) -> Option<(TrayText, String)> {
    let (mut finder, mut text, mut has_size) = (TrayFinder::new(None), String::new(), false);
    let is_found = |finder: &TrayFinder| finder.is_ready() || is_demanded && finder.has_any();
    while !is_found(&finder) && lines.number < MOST_LINES_AHEAD {
        let line = lines.next(Patience::None).or_else(|| match text.trim() {
            "" => lines.next(Patience::UntilEnd),
            _ if lines.ended || !is_demanded && is_tiles(&text) => None,
            _ => lines.next(Patience::UntilPause),
        });
        let Some(Ok(line)) = line else { break };
        let numbers =
            line.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty()).take(3).count();
        let is_numbers = !line.contains(|c: char| c.is_alphabetic() || ".?#".contains(c));
        if !finder.has_any()
            && (starts_fields(&line) || is_numbers && numbers > 2 && !has_size && !is_demanded)
        {
            return None;
        }
        has_size |= is_numbers && numbers == 2;
        finder.push(&line, lines.number);
        text.extend([&line, "\n"]);
    }
    finder.end_paragraph();
    Some((finder.pop().or_else(|| is_demanded.then(TrayText::default))?, text))
}

/// The next tray of an input, as the row of a table would give it.
pub(crate) fn next_tray<R: Read>(finder: &mut TrayFinder, lines: &mut LineReader<R>) -> Option<Case> {
    while !finder.is_ready() {
        let is_waited_for = finder.has_any() && !finder.is_within_paragraph();
        match lines.next(if is_waited_for { Patience::UntilPause } else { Patience::UntilEnd }) {
            Some(Ok(line)) => finder.push(&line, lines.number),
            Some(Err(error)) => return Some(Case::Failed(error, lines.number)),
            None => {
                finder.end_paragraph();
                break;
            }
        }
    }
    let tray = finder.pop()?;
    let notice = "the second tray is taken as the goal of the first; --read batch solves both";
    let names = ["board", "goal", "id"].map(String::from).into();
    let values = vec![tray.board, tray.goal.unwrap_or_default(), tray.id.unwrap_or_default()];
    let fields = Fields { names, values, source: Passage::new(tray.line, ""), error: None };
    Some(Case::Fields(fields, tray.assumed_pair.then(|| notice.into())))
}
