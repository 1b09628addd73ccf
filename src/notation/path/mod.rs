//! Finding the path in whatever a program printed.

mod apply;
mod boards;
mod directions;
mod lists;
mod piece_moves;
mod pieces;
mod player;
mod walk;

use std::ops::Range;

use serde_json::Value;

use super::error::{ReadError, quoted};
use super::find::Title;
use super::moves::Notation;
use crate::puzzle::{Puzzle, Step};
use crate::search::{Limits, Stop};
use boards::{Printed, boards_in};
use directions::{WrittenMove, clauses};
use lists::{MoveReader, PATH_WORDS, ReadFor, error_in, not_a_move};
use player::Player;

const NO_SOLUTION: [&str; 17] = [
    "no solution",
    "no path",
    "unsolvable",
    "insolvable",
    "insoluble",
    "not solvable",
    "nonsolvable",
    "non solvable",
    "t solvable",
    "not be solved",
    "t be solved",
    "impossible",
    "unreachable",
    "not reachable",
    "solution not found",
    "solvable false",
    "solvable no",
];

/// What a text gives as its answer.
#[derive(Debug, Default)]
pub(crate) struct FoundPath {
    /// They end with the first that cannot be made.
    pub steps: Vec<Step>,
    /// Whether the boards were printed from the goal back to the start.
    pub is_reversed: bool,
    /// Whether the text says that there is no solution, in place of giving one.
    pub denies_solution: bool,
    /// The line of each board of the path, with the number of steps before it.
    pub board_lines: Vec<(usize, usize)>,
    /// The limit that ended the reading.
    pub stop: Option<Stop>,
}

impl From<Player<'_>> for FoundPath {
    fn from(player: Player) -> Self {
        Self { steps: player.steps, stop: player.stop, ..Self::default() }
    }
}

/// The bytes of each line, whatever ends it.
pub(crate) fn line_spans(text: &str) -> impl Iterator<Item = Range<usize>> + Clone {
    let lines = text.split('\n').flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r'));
    lines.map(|line| {
        let start = line.as_ptr().addr() - text.as_ptr().addr();
        start..start + line.len()
    })
}

fn denies_solution(line: &str) -> bool {
    let words = Title::of([line]).words().join(" ");
    NO_SOLUTION.iter().any(|phrase| words.contains(phrase))
        && !words.ends_with("unsolvable false")
        && !words.ends_with("unsolvable no")
        && !line.contains("...")
        && !words.contains("if ")
}

impl Notation {
    pub(crate) fn find_path(
        self,
        puzzle: &Puzzle,
        text: &str,
        limits: &Limits,
    ) -> Result<FoundPath, ReadError> {
        MoveReader { puzzle, text, notation: self, limits, read_for: ReadFor::Marking }.find()
    }
}

impl MoveReader<'_> {
    fn find(&self) -> Result<FoundPath, ReadError> {
        let Self { puzzle, text, limits, .. } = *self;
        let found = match self.own_forms()? {
            Some(path) => Ok(path),
            None if puzzle.allows().rigid_pieces => self.on_tray(),
            None => boards_in(puzzle, text, limits).map_or_else(
                |stop| Ok(FoundPath { stop: Some(stop), ..FoundPath::default() }),
                |boards| self.among(&boards),
            ),
        };
        limits
            .check()
            .map_or_else(|stop| Ok(FoundPath { stop: Some(stop), ..FoundPath::default() }), |()| found)
    }
}

impl FoundPath {
    pub fn into_steps(self) -> Result<Vec<Step>, ReadError> {
        match self.stop {
            Some(stop) => Err(ReadError::new(format!("{stop} before all the moves were read"))),
            None if self.denies_solution => Err(ReadError::new("it says that there is no solution")),
            None => Ok(self.steps),
        }
    }
}

impl MoveReader<'_> {
    /// The path of what `solve` printed, as text or JSON, or of a JSON list of steps.
    fn own_forms(&self) -> Result<Option<FoundPath>, ReadError> {
        let mut lines = line_spans(self.text).filter(|line| {
            self.text[line.clone()].starts_with("Moves (the ")
                || self.text[line.clone()].starts_with("Moves (from ")
        });
        if let (Some(line), None) = (lines.next(), lines.next())
            && let Some((label, _)) = self.text[line.clone()].split_once("):")
        {
            let notation = if label.contains("blank") { Notation::Blank } else { Notation::Numbers };
            let moves = line.start + label.len() + 2..line.end;
            return Ok(Self { notation, ..*self }.read([moves].into_iter(), false)?.map(FoundPath::from));
        }
        let is_pair = |word: &str| {
            word.split_once('>')
                .is_some_and(|(from, to)| [from, to].iter().all(|cell| cell.parse::<u16>().is_ok()))
        };
        if self.text.contains('>')
            && self.text.split([' ', ',', '\r', '\n']).all(|word| word.is_empty() || is_pair(word))
        {
            return Ok(self.read(line_spans(self.text), false)?.map(FoundPath::from));
        }
        #[derive(serde::Deserialize)]
        struct Answer {
            steps: Option<Vec<(usize, usize)>>,
            status: Value,
        }
        let json = self.text.trim_start_matches('\u{feff}');
        let pairs =
            match serde_json::from_str::<Answer>(json).ok().filter(|_| json.trim_start().starts_with('{')) {
                Some(Answer { steps: Some(steps), .. }) => steps,
                Some(Answer { status, .. }) if status == "unsolvable" => {
                    return Ok(Some(FoundPath { denies_solution: true, ..FoundPath::default() }));
                }
                Some(_) if json.contains("\"lower_bound\"") => {
                    return Err(ReadError::new("it is a result without a path"));
                }
                _ if let Ok(pairs) = serde_json::from_str(json) => pairs,
                _ => return Ok(None),
            };
        let player = self.play(
            &pairs.iter().map(|&(from, to)| WrittenMove::Cells(from, to)).collect::<Vec<_>>(),
            None,
            false,
        )?;
        // On a board two cells wide, its rows look like steps.
        let is_board = player.stuck
            && self.puzzle.shape().columns() == 2
            && pairs.len() == self.puzzle.shape().rows()
            && boards_in(self.puzzle, json, self.limits)
                .is_ok_and(|boards| boards.iter().any(|board| board.tiles.is_ok()));
        Ok((!is_board).then(|| player.into()))
    }

    fn on_tray(&self) -> Result<FoundPath, ReadError> {
        match pieces::play(self.puzzle, self.text, self.limits, self.read_for == ReadFor::Undoing) {
            Some((player, is_reversed)) if player.solves() || !self.text.lines().any(denies_solution) => {
                Ok(FoundPath { is_reversed, ..player.into() })
            }
            _ if self.text.lines().any(denies_solution) => {
                Ok(FoundPath { denies_solution: true, ..FoundPath::default() })
            }
            _ => Err(ReadError::new("it has no moves such as B right 2, and no positions of this tray")),
        }
    }

    /// The lines that may title the path, the last first. One that comes again with other numbers titles a step.
    fn titles(&self, boards: &[Printed]) -> Vec<usize> {
        let mut titles = std::collections::BTreeMap::<String, (usize, bool)>::new();
        for (line, number) in line_spans(self.text).zip(1..).filter(|(line, _)| line.len() < 1 << 16) {
            let text = &self.text[line.clone()];
            let has_board = boards.binary_search_by_key(&number, |board| board.lines.0).is_ok();
            let text = if has_board { text.split([':', '=']).next().unwrap_or(text) } else { text };
            let title = Title::of([text]);
            if title.has(&PATH_WORDS[..2])
                && title.words().len() <= 12
                && !denies_solution(text)
                && !clauses(self.text, line)
                    .iter()
                    .flat_map(|clause| &clause.moves)
                    .any(|written| matches!(written, WrittenMove::Ways(..)))
            {
                let is_numbered = text.contains(|c: char| c.is_ascii_digit());
                titles
                    .entry(title.words().join(" "))
                    .and_modify(|seen| *seen = (number, !is_numbered && seen.1))
                    .or_insert((number, true));
            }
        }
        let mut lines: Vec<usize> =
            titles.into_values().filter_map(|(line, is_title)| is_title.then_some(line)).collect();
        lines.sort_unstable_by(|a, b| b.cmp(a));
        lines.truncate(8);
        lines
    }

    /// The path from line `first` on, and whether it is certainly a solution.
    fn path_from(
        &self,
        first: usize,
        boards: &[Printed],
        is_titled: bool,
    ) -> Result<Option<(FoundPath, bool)>, ReadError> {
        let boards = &boards[boards.partition_point(|board| board.lines.0 < first)..];
        let by_boards =
            match walk::follow(self.puzzle, boards, self.limits, self.read_for == ReadFor::Marking) {
                // What only resembles a board may be a list of moves.
                Err(error) if boards.iter().all(|board| board.tiles.is_err()) => {
                    return self.path_from(first, &[], is_titled)?.map(Some).ok_or(error);
                }
                followed => followed?,
            };
        if is_titled && by_boards.as_ref().is_some_and(|path| !path.leaves_start) {
            return Ok(None);
        }
        if by_boards.as_ref().is_none_or(|path| path.is_echo) {
            let has_board = |number: usize| {
                boards
                    .get(boards.partition_point(|board| board.lines.1 < number))
                    .is_some_and(|board| board.lines.0 <= number)
            };
            let lines = line_spans(self.text).zip(1..).skip(first - usize::from(!is_titled));
            let lines = lines.filter(|(line, number)| {
                !has_board(*number) || self.text[line.clone()].contains(|c: char| c.is_ascii_alphabetic())
            });
            match self.read(lines.map(|(line, _)| line), !boards.is_empty()) {
                Ok(Some(player)) if by_boards.is_none() || player.solves() || player.steps.len() > 1 => {
                    let solves = player.solves();
                    return Ok(Some((player.into(), solves)));
                }
                Err(error) if by_boards.is_none() => return Err(error),
                _ => {}
            }
        }
        Ok(by_boards.map(|path| {
            let is_answer = path.player.solves() && !path.is_echo;
            (
                FoundPath { is_reversed: path.is_reversed, board_lines: path.lines, ..path.player.into() },
                is_answer,
            )
        }))
    }

    fn among(&self, boards: &[Printed]) -> Result<FoundPath, ReadError> {
        if self.read_for == ReadFor::Undoing && boards.len() > 2 {
            return Err(ReadError::new(
                "these are boards, and the first of them is where they come from; give moves",
            ));
        }
        let mut titled =
            self.titles(boards).into_iter().filter_map(|line| self.path_from(line, boards, true).ok()?);
        let found = titled.next().map_or_else(|| self.path_from(1, boards, false), |found| Ok(Some(found)));
        let lines =
            || line_spans(self.text).zip(1..).filter(|(line, _)| !self.text[line.clone()].trim().is_empty());
        let last_board = boards.last().map_or(0, |board| board.lines.1);
        let is_denied = || {
            lines().any(|(line, number)| {
                line.len() < 1 << 12
                    && (number >= last_board || !matches!(found, Ok(Some(_))))
                    && denies_solution(&self.text[line])
            })
        };
        if !matches!(found, Ok(Some((_, true)))) && is_denied() {
            return Ok(FoundPath { denies_solution: true, ..FoundPath::default() });
        }
        if let Some((path, _)) = found? {
            return Ok(path);
        }
        let start = self.puzzle.start().tiles();
        let only_start = boards.iter().all(|board| board.tiles.as_deref() == Ok(start));
        let mut rest = lines().filter(|(line, number)| {
            *number > last_board && !self.text[line.clone()].trim_start().starts_with('#')
        });
        let has_no_moves = |line: &str| {
            line.contains("[]")
                || line.contains("already")
                || line.split(|c: char| !c.is_alphanumeric()).any(|word| word == "0")
        };
        let is_solved = self.puzzle.is_solved(start)
            && (!boards.is_empty() || lines().any(|(line, _)| has_no_moves(&self.text[line])));
        match rest.find(|(line, _)| {
            self.text[line.clone()].contains(char::is_alphanumeric)
                && !self.text[line.clone()].trim_end().ends_with(':')
        }) {
            _ if only_start && is_solved => Ok(FoundPath {
                board_lines: boards.iter().map(|board| (board.lines.0, 0)).collect(),
                ..FoundPath::default()
            }),
            None if only_start => Ok(FoundPath::default()),
            Some((line, _)) if boards.is_empty() && !self.text.trim().contains(char::is_whitespace) => {
                Err(not_a_move(self.text, line))
            }
            Some((line, _)) if boards.is_empty() => Err(error_in(
                self.text,
                line.clone(),
                format!("it has no moves and no boards, but begins {}", quoted(self.text[line].trim())),
            )),
            _ => Err(ReadError::new("its boards show no move, and it has no list of moves")),
        }
    }
}
