//! Cuts lines into the texts of trays, and pairs each with the goal that follows it.

use std::collections::VecDeque;

use super::lists::{is_berkeley_goal, is_car, numbers};
use super::rows::words;

/// Far more than any tray within the limits has, since a program may print its positions without a gap.
const MOST_LINES: usize = 1 << 16;
/// A longer row is past the limit on cells whatever follows, so the rest need not be kept.
const LONGEST_ROW: usize = 512;
const GOAL_TITLES: [&str; 4] = ["goal", "end", "final", "target"];
const OTHER_TITLES: [&str; 6] = ["start", "initial", "board", "tray", "puzzle", "solution"];

/// One tray of the input.
#[derive(Clone, Debug, Default)]
pub(crate) struct TrayText {
    pub line: usize,
    pub id: Option<String>,
    pub board: String,
    pub goal: Option<String>,
    /// Whether the goal is only the second of two boards.
    pub assumed_pair: bool,
}

#[derive(Default)]
pub(crate) struct TrayFinder {
    /// Whether every second tray is a goal, if the user has said.
    pairs: Option<bool>,
    /// The last line of words.
    title: String,
    /// The lines of the tray that has not ended yet, and the number of the first.
    open: (Vec<String>, usize),
    /// The last of them may still get a goal.
    found: VecDeque<TrayText>,
}

impl TrayFinder {
    pub fn new(pairs: Option<bool>) -> Self {
        Self { pairs, ..Self::default() }
    }

    pub fn push(&mut self, line: &str, number: usize) {
        // A `#` that walls go on from has no space after it, unless all the cells have.
        let is_spaced =
            |words: &[&str]| 2 * words.iter().filter(|word| word.chars().count() == 1).count() > words.len();
        let is_comment =
            line.trim_start().starts_with("# ") && !words(line).iter().all(|word| word.len() == 1);
        let (label, rest) = line.rsplit_once([':', '=']).unwrap_or(("", line));
        let joined = as_rows(rest);
        let rest = joined.as_deref().unwrap_or(rest);
        let words = words(rest);
        let is_whole = |word: &&str| {
            word.contains('/') && word.len() > 3 || word.len() >= 16 && word.contains(['.', 'o', '?'])
        };
        let is_title = |word: &str| {
            GOAL_TITLES.iter().chain(&OTHER_TITLES).any(|title| title.eq_ignore_ascii_case(word))
        };
        let is_row = match words[..] {
            _ if is_comment || !label.is_empty() => false,
            [word] => !is_title(word) && !is_whole(&word),
            _ => {
                !rest.contains('/')
                    && (is_spaced(&words) || words.iter().all(|word| word.parse::<usize>().is_ok()))
            }
        };
        if words.is_empty() && label.is_empty() && !line.trim().is_empty() {
            // An outline.
        } else if is_row && !words.is_empty() {
            self.open.1 = if self.open.0.is_empty() { number } else { self.open.1 };
            self.open.0.push(words.join(" ").chars().take(LONGEST_ROW).collect());
            if self.open.0.len() == MOST_LINES
                || words == ["."] && self.open.0.iter().any(|line| is_car(line))
            {
                self.end_paragraph();
            }
        } else {
            self.end_paragraph();
            let trays: Vec<&str> = words.iter().copied().filter(is_whole).collect();
            // Fogleman's database has a count of moves before each tray, and one of positions after it.
            let has_only_trays =
                words.iter().all(|word| is_whole(word) || word.parse::<u64>().is_ok() && word.len() < 16);
            let has_cells = !is_comment && (!trays.is_empty() || rest.contains('/') && is_spaced(&words));
            if !line.trim().is_empty() && (!has_cells || !label.is_empty()) {
                self.title = if has_cells { label } else { line }.trim().into();
            }
            match has_cells {
                true if has_only_trays => trays.into_iter().for_each(|tray| self.add(tray.into(), number)),
                true => self.add(rest.trim().into(), number),
                false => {}
            }
        }
    }

    /// Ends the tray whose rows are coming, as an empty line does.
    pub fn end_paragraph(&mut self) {
        let (mut lines, number) = std::mem::take(&mut self.open);
        let width = |line: &String| line.chars().filter(|&c| c != ' ').count();
        let is_name = |line: &String| {
            line.len() > 2
                && line.as_bytes()[1..3].iter().all(u8::is_ascii_lowercase)
                && !line.contains(['.', '#'])
        };
        let is_heading = match &lines[..] {
            [_, size, car, ..] if numbers::<1>(size).is_some() && is_car(car) => true,
            [only] => is_name(only),
            [first, second, rest @ ..] if numbers::<4>(second).is_none() && !is_car(second) => {
                let (rows, columns) = (rest.len() + 1, width(second));
                let is_size = numbers(first) == Some([rows, columns])
                    || numbers(first) == Some([rows]) && rows == columns;
                width(first) != columns && (is_size || is_name(first))
            }
            _ => false,
        };
        if is_heading {
            self.title = lines.remove(0);
        }
        if !lines.is_empty() {
            self.add(lines.join("\n"), number);
        }
    }

    fn add(&mut self, text: String, line: usize) {
        let title = std::mem::take(&mut self.title);
        let is_titled = title
            .split(|c: char| !c.is_alphabetic())
            .any(|word| GOAL_TITLES.contains(&&*word.to_lowercase()));
        let is_goal = is_titled || text.contains(['?', '~']) || is_berkeley_goal(&text);
        // Toronto's files have the goal under the start.
        let is_torontos = text.contains(['<', '^']) && text.contains('\n') && self.found.len() == 1;
        match self.found.back_mut().filter(|last| last.goal.is_none()) {
            Some(last) if is_goal || self.pairs.unwrap_or(is_torontos) => {
                (last.goal, last.assumed_pair) = (Some(text), !is_goal && self.pairs.is_none());
            }
            _ => {
                let id = Some(title).filter(|name| !name.is_empty() && text.lines().any(is_car));
                self.found.push_back(TrayText { line, id, board: text, ..TrayText::default() });
            }
        }
    }

    pub fn is_within_paragraph(&self) -> bool {
        !self.open.0.is_empty()
    }

    /// Whether the first tray can get no goal any more.
    pub fn is_ready(&self) -> bool {
        self.found.len() > 1 || self.found.front().is_some_and(|tray| tray.goal.is_some())
    }

    pub fn has_any(&self) -> bool {
        !self.found.is_empty()
    }

    pub fn pop(&mut self) -> Option<TrayText> {
        self.found.pop_front()
    }
}

/// A line that has all the rows of a tray, as lists in a list or as words, with `/` between them instead.
fn as_rows(line: &str) -> Option<String> {
    let rows: Vec<String> = match line.matches(']').count() {
        0..=2 => words(line).into_iter().map(String::from).collect(),
        _ => line.split(']').map(|row| words(row).concat()).filter(|row| !row.is_empty()).collect(),
    };
    let is_row =
        |row: &String| (2..16).contains(&row.len()) && row.len() == rows[0].len() && !row.contains('/');
    (rows.len() > 2 && rows.iter().all(is_row) && line.contains(['.', '?'])).then(|| rows.join("/"))
}
