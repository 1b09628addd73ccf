//! Reading a solution: letters, tile numbers or cell pairs. Lists of boards are in `printed`.

use std::ops::Range;

use super::cell::is_space;
use super::error::{Fault, ReadError, quoted};
use super::moves::{Notation, has_letters};
use super::printed;
use super::scan::{line_spans, without_comment};
use crate::puzzle::{BLANK, Direction, Metric, Puzzle, Step, Tile};

/// Plays moves as they are read, and stops taking them after one that cannot be made.
pub(super) struct Player<'a> {
    puzzle: &'a Puzzle,
    pub tiles: Vec<Tile>,
    /// The cell of the blank that moved last.
    blank: usize,
    pub steps: Vec<Step>,
    pub stuck: bool,
}

impl<'a> Player<'a> {
    fn new(puzzle: &'a Puzzle) -> Self {
        let start = puzzle.start();
        Self { puzzle, tiles: start.tiles().to_vec(), blank: start.blank(), steps: Vec::new(), stuck: false }
    }

    /// Takes `step`, or `None` for a move that has no cells.
    pub fn play(&mut self, step: Option<Step>) {
        if self.stuck {
            return;
        }
        let step = step.unwrap_or(Step::new(usize::MAX, usize::MAX));
        self.steps.push(step);
        self.stuck = self.puzzle.step_cost(&self.tiles, None, step).is_none();
        if !self.stuck {
            self.tiles.swap(step.from(), step.to());
            self.blank = step.from();
        }
    }

    fn move_blank(&mut self, direction: Direction, times: usize) {
        for _ in 0..times {
            if self.stuck {
                break;
            }
            self.play(
                self.puzzle.shape().towards(self.blank, direction).map(|from| Step::new(from, self.blank)),
            );
        }
    }

    /// Moves the tile in `cell` to the blank, pushing those between where the metric allows.
    pub fn move_cell(&mut self, cell: usize) {
        let shape = self.puzzle.shape();
        let ((row, column), (blank_row, blank_column)) = (shape.position(cell), shape.position(self.blank));
        if self.puzzle.rules().metric == Metric::Slide && (row == blank_row) != (column == blank_column) {
            self.move_blank(
                shape.heading(self.blank, cell),
                row.abs_diff(blank_row) + column.abs_diff(blank_column),
            );
        } else {
            let beside = shape.neighbours(cell).iter().copied().find(|&next| self.tiles[next] == BLANK);
            self.play(Some(Step::new(cell, beside.unwrap_or(self.blank))));
        }
    }

    fn move_tile(&mut self, number: usize) {
        let is_tile = |&cell: &usize| number != 0 && usize::from(self.tiles[cell]) == number;
        let beside_blank = self.puzzle.shape().neighbours(self.blank).iter().copied().find(is_tile);
        match beside_blank.or_else(|| (0..self.tiles.len()).find(is_tile)) {
            Some(cell) => self.move_cell(cell),
            None => self.play(None),
        }
    }
}

/// Reads `text` as a solution of `puzzle`. A move that cannot be made ends the list, as an illegal step.
pub(crate) fn read_solution(puzzle: &Puzzle, text: &str, notation: Notation) -> Result<Vec<Step>, ReadError> {
    // What `solve` printed reads back by its line of moves.
    let moves = text.lines().find_map(|line| line.strip_prefix("Moves (")?.split_once("):"));
    let text = moves.map_or(text, |(_, moves)| moves);
    let mut player = Player::new(puzzle);
    let words = words(text);
    let is_number = |word: &Range<usize>| text[word.clone()].bytes().all(|byte| byte.is_ascii_digit());
    let read = if is_cell_pairs(text, &words, puzzle) && words.iter().all(is_number) {
        play_pairs(&mut player, text, &words)
    } else if printed::is_list_of_boards(puzzle, text) {
        printed::play_boards(&mut player, puzzle, text)
    } else if words.iter().all(is_number) {
        play_numbers(&mut player, text, &words)
    } else {
        words.iter().try_for_each(|word| play_letters(&mut player, text, word.clone(), notation))
    };
    read.map(|()| player.steps).map_err(|fault| fault.locate(text, 1))
}

/// The words of `text`, without comments, punctuation, and labels such as `Moves:`.
fn words(text: &str) -> Vec<Range<usize>> {
    let mut words = Vec::new();
    for line in line_spans(text) {
        let content = without_comment(&text[line.clone()]);
        let start = content.rfind(':').map_or(0, |colon| colon + 1);
        let mut at = line.start + start;
        for part in content[start..].split_inclusive(is_separator) {
            let word = part.trim_end_matches(is_separator);
            words.extend((!word.is_empty()).then_some(at..at + word.len()));
            at += part.len();
        }
    }
    words
}

fn is_separator(c: char) -> bool {
    is_space(c) || ",;.->[](){}|".contains(c)
}

/// `5>4 8>5`, or the `steps` of a JSON result.
fn is_cell_pairs(text: &str, words: &[Range<usize>], puzzle: &Puzzle) -> bool {
    let arrows = text.matches('>').count();
    let lists = text.matches('[').count();
    let is_json = text.trim_start().starts_with('[') && lists > 1 && 2 * (lists - 1) == words.len();
    let is_board = puzzle.shape().columns() == 2
        && printed::is_list_of_boards(puzzle, text)
        && words.len() == puzzle.shape().cells();
    arrows > 0 && !text.contains("->") && 2 * arrows == words.len() || is_json && !is_board
}

fn number(text: &str, word: &Range<usize>) -> usize {
    text[word.clone()].parse().unwrap_or(usize::MAX)
}

fn play_pairs(player: &mut Player, text: &str, words: &[Range<usize>]) -> Result<(), Fault> {
    for pair in words.chunks_exact(2) {
        player.play(Some(Step::new(number(text, &pair[0]), number(text, &pair[1]))));
    }
    Ok(())
}

fn play_numbers(player: &mut Player, text: &str, words: &[Range<usize>]) -> Result<(), Fault> {
    match words.first() {
        Some(word) if Notation::Numbers.usable_on(player.puzzle) != Some(Notation::Numbers) => Err(
            Fault::at(word, "tile numbers cannot say this puzzle's moves; list the boards, or FROM>TO cells"),
        ),
        _ => {
            words.iter().for_each(|word| player.move_tile(number(text, word)));
            Ok(())
        }
    }
}

fn direction(word: &str) -> Option<Direction> {
    const NAMES: [[&str; 3]; 4] =
        [["u", "up", "↑"], ["d", "down", "↓"], ["l", "left", "←"], ["r", "right", "→"]];
    let index = NAMES.iter().position(|names| names.iter().any(|name| name.eq_ignore_ascii_case(word)))?;
    Some(Direction::ALL[index])
}

/// Plays `left`, or letters with run lengths such as `R2DL3`.
fn play_letters(
    player: &mut Player,
    text: &str,
    word: Range<usize>,
    notation: Notation,
) -> Result<(), Fault> {
    let mut at = word.start;
    while let Some(first) = text[at..word.end].chars().next() {
        let rest = &text[at..word.end];
        let length = if direction(rest).is_some() { rest.len() } else { first.len_utf8() };
        let Some(way) = direction(&rest[..length]) else {
            let cause = format!(
                "{} is not a move; use U, D, L and R, tile numbers, or a list of boards",
                quoted(&rest[..length])
            );
            return Err(Fault::at(&(at..at + length), cause));
        };
        if !has_letters(player.puzzle) {
            return Err(Fault::at(
                &word,
                "letters cannot say this puzzle's moves; list the boards, or FROM>TO cells",
            ));
        }
        let digits = rest[length..].bytes().take_while(u8::is_ascii_digit).count();
        let times = if digits == 0 { 1 } else { number(text, &(at + length..at + length + digits)) };
        player.move_blank(if notation == Notation::Blank { way } else { way.opposite() }, times);
        at += length + digits;
    }
    Ok(())
}
