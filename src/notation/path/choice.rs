//! Which part of a program's output is its answer: what follows a title, boards before directions, or a denial.

use super::boards::Printed;
use super::directions::{WrittenMove, clauses};
use super::found::{FoundPath, denies_solution, line_spans};
use super::lists::{PATH_WORDS, error_in, not_a_move};
use super::playing::{MoveReader, ReadFor};
use super::walk;
use crate::notation::error::{ReadError, quoted};
use crate::notation::find::{Title, is_space};

impl MoveReader<'_> {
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

    pub(super) fn among(&self, boards: &[Printed]) -> Result<FoundPath, ReadError> {
        if self.read_for == ReadFor::Undoing && boards.len() > 2 {
            return Err(ReadError::new(
                "these are boards, and the first of them is where they come from; give moves",
            ));
        }
        let mut titled =
            self.titles(boards).into_iter().filter_map(|line| self.path_from(line, boards, true).ok()?);
        let found = titled.next().map_or_else(|| self.path_from(1, boards, false), |found| Ok(Some(found)));
        let lines = || {
            line_spans(self.text)
                .zip(1..)
                .filter(|(line, _)| !self.text[line.clone()].trim_matches(is_space).is_empty())
        };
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
                || line.trim_end().ends_with(':') && Title::of([line]).has(&PATH_WORDS)
                || line.contains("already")
                || line.split(|c: char| !c.is_alphanumeric()).any(|word| word == "0")
        };
        let is_solved = self.puzzle.is_solved(start)
            && (!boards.is_empty() || lines().any(|(line, _)| has_no_moves(&self.text[line])));
        match rest.find(|(line, _)| {
            let text = &self.text[line.clone()];
            boards.is_empty() || text.contains(char::is_alphanumeric) && !text.trim_end().ends_with(':')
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
