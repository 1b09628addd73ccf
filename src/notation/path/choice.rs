//! Which part of a program's output is its answer: what follows a title, boards before directions, or a denial.

use std::collections::BTreeMap;

use super::answer::{Answer, FoundPath, ReadFor};
use super::boards::{Printed, boards_in};
use super::lists::{PATH_WORDS, several_differ};
use super::words::{Word, clauses};
use super::{pieces, walk};
use crate::notation::error::{ReadError, quoted};
use crate::notation::find::{Title, is_space};

/// Each title and each repeat is a pass over the text, so only so many are tried.
const MOST_PASSES: usize = 8;
/// A longer line is no title and no denial.
const LONGEST_REMARK: usize = 1 << 16;
const NO_SOLUTION: &str = "no solution|no path|unsolvable|insolvable|insoluble|nonsolvable|non solvable|\
    not solvable|n t solvable|not be solved|n t be solved|cannot solve|could not solve|impossible|unreachable|\
    not reachable|solution not found|solution does not exist|t find a solution|t find a path|failed to find a|\
    solvable false|solvable no";

fn is_denial(line: &str) -> bool {
    if line.len() > LONGEST_REMARK || line.contains("...") {
        return false;
    }
    let words = Title::of([line]).words().join(" ");
    NO_SOLUTION.split('|').any(|phrase| words.contains(phrase))
        && !["unsolvable false", "unsolvable no"].iter().any(|end| words.ends_with(end))
        && !words.contains("if ")
}

/// Whether `line` could be all that a program says of a board that was solved from the start.
fn tells_of_no_moves(line: &str) -> bool {
    line.contains("[]")
        || line.contains("already")
        || line.trim_end().ends_with(':') && Title::of([line]).has(PATH_WORDS)
        || line.split(|c: char| !c.is_alphanumeric()).any(|word| word == "0")
}

impl Answer<'_> {
    pub(super) fn find(&self) -> Result<FoundPath, ReadError> {
        let found = self.find_one().and_then(|whole| match self.repeats(&whole).as_deref() {
            Some([first, others @ ..]) if others.iter().all(|other| other.steps == first.steps) => {
                Ok(first.clone())
            }
            Some(_) => Err(several_differ()),
            None => Ok(whole),
        });
        self.limits
            .check()
            .map_or_else(|stop| Ok(FoundPath { stop: Some(stop), ..FoundPath::default() }), |()| found)
    }

    /// The solutions that follow one another, if the `whole` is none and each part is one.
    fn repeats(&self, whole: &FoundPath) -> Option<Vec<FoundPath>> {
        let mut line =
            whole.line_after_goal.filter(|_| !whole.is_solution && self.read_for == ReadFor::Marking)?;
        let (mut rest, mut solutions) = (*self, Vec::new());
        for _ in 0..MOST_PASSES {
            let (first, after) = rest.text.split_at(rest.lines().nth(line - 1)?.0.start);
            solutions.push(Self { text: first, ..rest }.find_one().ok().filter(|path| path.is_solution)?);
            rest.text = after;
            let next = rest.find_one().ok()?;
            if next.is_solution {
                solutions.push(next);
                return Some(solutions);
            }
            line = next.line_after_goal?;
        }
        None
    }

    fn find_one(&self) -> Result<FoundPath, ReadError> {
        if let Some(path) = self.own_forms()? {
            return Ok(path);
        }
        let is_tray = self.puzzle.allows().rigid_pieces;
        let boards = match (!is_tray).then(|| boards_in(self.puzzle, self.text, self.limits)).transpose() {
            Ok(boards) => boards.unwrap_or_default(),
            Err(stop) => return Ok(FoundPath { stop: Some(stop), ..FoundPath::default() }),
        };
        if self.read_for == ReadFor::Undoing && boards.len() > 2 {
            return Err(ReadError::new(
                "these are boards, and the first of them is where they come from; give moves",
            ));
        }
        let titled =
            || self.titles(&boards).into_iter().find_map(|line| self.path_after(line, &boards).ok()?);
        let found = match is_tray {
            true => pieces::path(self).map(Some),
            false => titled().map_or_else(|| self.path_after(0, &boards), |path| Ok(Some(path))),
        };
        // A denial outweighs a path that it follows, unless that is a solution.
        let denial_from = match &found {
            Ok(Some(path)) if path.is_solution => return Ok(path.clone()),
            Ok(Some(_)) => boards.last().map_or(0, |board| board.lines.1),
            _ => 0,
        };
        if self.lines().any(|(line, number)| number >= denial_from && is_denial(&self.text[line])) {
            return Ok(FoundPath::denial());
        }
        found?.map_or_else(|| self.without_moves(&boards), Ok)
    }

    /// The lines that may title the path, the last first. One that comes again with other numbers titles a step.
    fn titles(&self, boards: &[Printed]) -> Vec<usize> {
        let mut titles = BTreeMap::<String, Option<usize>>::new();
        for (line, number) in self.lines().filter(|(line, _)| line.len() < LONGEST_REMARK) {
            let has_board = boards.binary_search_by_key(&number, |board| board.lines.0).is_ok();
            let text =
                self.text[line.clone()].split(|c| has_board && ":=".contains(c)).next().unwrap_or_default();
            let title = Title::of([text]);
            let words = || clauses(self.text, line).into_iter().flat_map(|clause| clause.words);
            if title.has("solution path")
                && title.words().len() <= 12
                && !is_denial(text)
                && !words().any(|word| matches!(word, Word::Way(_)))
            {
                let is_numbered = text.contains(|c: char| c.is_ascii_digit());
                let again =
                    |seen: &mut Option<usize>| *seen = seen.and(Some(number)).filter(|_| !is_numbered);
                titles.entry(title.words().join(" ")).and_modify(again).or_insert(Some(number));
            }
        }
        let mut lines: Vec<usize> = titles.into_values().flatten().collect();
        lines.sort_unstable_by(|a, b| b.cmp(a));
        lines.truncate(MOST_PASSES);
        lines
    }

    /// The path under the title on line `title`, or in the whole text if that is 0.
    fn path_after(&self, title: usize, boards: &[Printed]) -> Result<Option<FoundPath>, ReadError> {
        let boards = &boards[boards.partition_point(|board| board.lines.0 < title)..];
        let by_boards =
            match walk::follow(self.puzzle, boards, self.limits, self.read_for == ReadFor::Marking) {
                // What only resembles a board may be a list of moves.
                Err(error) if boards.iter().all(|board| board.tiles.is_err()) => {
                    return self.path_after(title, &[])?.map(Some).ok_or(error);
                }
                Ok(Some(path)) if title > 0 && !path.leaves_start => return Ok(None),
                Ok(Some(path)) if !path.is_echo => return Ok(Some(path.player.into())),
                followed => followed?,
            };
        let is_in_board = |number: usize| {
            let next = boards.get(boards.partition_point(|board| board.lines.1 < number));
            next.is_some_and(|board| board.lines.0 <= number)
        };
        let lines = self.lines().skip(title).filter(|(line, number)| {
            !is_in_board(*number) || self.text[line.clone()].contains(|c: char| c.is_ascii_alphabetic())
        });
        match (self.moves_on(lines, !boards.is_empty()), by_boards) {
            (by_moves, None) => Ok(by_moves?.map(FoundPath::from)),
            (Ok(Some(player)), _) if player.solves() || player.path.steps.len() > 1 => {
                Ok(Some(player.into()))
            }
            // The start and a goal one move away may only be echoes.
            (_, Some(echoes)) => Ok(Some(FoundPath { is_solution: false, ..echoes.player.into() })),
        }
    }

    /// The path of no moves, if that is what the text shows.
    fn without_moves(&self, boards: &[Printed]) -> Result<FoundPath, ReadError> {
        let (start, last_board) =
            (self.puzzle.start().tiles(), boards.last().map_or(0, |board| board.lines.1));
        let is_telling = |line: &str| match line.trim_matches(is_space) {
            line if line.is_empty() || line.starts_with('#') => false,
            line => boards.is_empty() || line.contains(char::is_alphanumeric) && !line.ends_with(':'),
        };
        let rest = self
            .lines()
            .skip(last_board)
            .map(|(line, _)| line)
            .find(|line| is_telling(&self.text[line.clone()]));
        let is_solved = self.puzzle.is_solved(start)
            && (!boards.is_empty() || self.lines().any(|(line, _)| tells_of_no_moves(&self.text[line])));
        if boards.iter().all(|board| board.tiles.as_deref() == Ok(start)) && (is_solved || rest.is_none()) {
            let board_lines = boards.iter().filter(|_| is_solved).map(|board| (board.lines.0, 0)).collect();
            return Ok(FoundPath { board_lines, ..FoundPath::default() });
        }
        Err(match rest.filter(|_| boards.is_empty()) {
            Some(line) if !self.text.trim().contains(char::is_whitespace) => self.not_a_move(line),
            Some(line) => {
                let begins = quoted(self.text[line.clone()].trim());
                self.error(line, format!("it has no moves and no boards, but begins {begins}"))
            }
            None => ReadError::new("its boards show no move, and it has no list of moves"),
        })
    }
}
