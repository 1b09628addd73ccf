//! The boards that a program printed, picked out by the shape and the tiles that they must have.

use std::collections::VecDeque;

use crate::notation::board::Arrangement;
use crate::notation::error::ReadError;
use crate::notation::find::{
    Cell, CellRow, Element, Expected, MAX_TEXT, Patience, Role, Scanner, Symbol, Title, count, has,
    has_blank, numbers, side_by_side,
};
use crate::puzzle::{Puzzle, Tile};
use crate::search::{Limits, Stop};

pub(super) struct Printed {
    /// An error for what is nearly a board.
    pub tiles: Result<Vec<Tile>, ReadError>,
    /// Its first line and its last.
    pub lines: (usize, usize),
    pub role: Option<Role>,
    pub blank: Blank,
}

/// How a board's blank is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Blank {
    Zero,
    Other,
    /// It is left out, and nothing shows where.
    Guessed,
}

struct Picker<'a> {
    puzzle: &'a Puzzle,
    expected: Expected,
    rows: VecDeque<(CellRow, Option<Role>)>,
    /// Rows since the last board that belong to none.
    spare: Vec<CellRow>,
    found: Vec<Printed>,
    /// How many counts stood before the last board that had some on its row.
    counts_before: usize,
}

pub(super) fn boards_in(puzzle: &Puzzle, text: &str, limits: &Limits) -> Result<Vec<Printed>, Stop> {
    let boards = scan(puzzle, text, limits)?;
    if !text.contains('#') {
        return Ok(boards);
    }
    // A `#` starts a comment, unless more boards come out with it as their blank.
    let others = scan(puzzle, &text.replace('#', "_"), limits)?;
    let marked = |boards: &[Printed]| {
        boards.iter().filter(|board| board.tiles.is_ok() && board.blank == Blank::Other).count()
    };
    Ok(if marked(&others) > marked(&boards) { others } else { boards })
}

fn scan(puzzle: &Puzzle, text: &str, limits: &Limits) -> Result<Vec<Printed>, Stop> {
    let (shape, tiles) = (puzzle.shape(), Expected::sorted(puzzle.start().tiles().iter().copied()));
    let expected = Expected { shape: Some(shape.clone()), cells: Some(shape.cells()), tiles: Some(tiles) };
    let longest = limits.memory.map_or(16 * MAX_TEXT, |most| (most / 256).min(16 * MAX_TEXT as u64) as usize);
    let mut scanner = Scanner::of_output(text.as_bytes(), expected.clone(), longest);
    let (rows, spare, found) = Default::default();
    let mut picker = Picker { puzzle, expected, rows, spare, found, counts_before: 1 };
    let mut title = Title::default();
    while let Some(element) = scanner.next(Patience::UntilEnd) {
        limits.check()?;
        match element {
            Element::Cells(mut found) => {
                found.rows.iter_mut().for_each(|row| mark_blank(row, shape.cells()));
                let role = std::mem::take(&mut title).or(found.title).role();
                picker.rows.extend(found.rows.into_iter().map(|row| (row, role)));
                picker.pick(shape.cells() + 64 * shape.rows(), limits)?;
            }
            Element::Words(words, _) => {
                picker.pick(0, limits)?;
                title = words;
            }
            _ => {}
        }
    }
    picker.pick(0, limits)?;
    Ok(picker.found)
}

/// Takes the one odd character among a row's numbers, such as `@` or `e`, as the blank, unless it is a hex digit.
fn mark_blank(row: &mut CellRow, cells: usize) {
    let is_odd = |cell: &Cell| !matches!(cell.symbol, Symbol::Number(1..));
    let mut odd = row.cells.iter().enumerate().filter(|(_, cell)| is_odd(cell));
    if let (Some((at, cell)), None) = (odd.next(), odd.next())
        && cell.symbol == Symbol::Stray
        && row.cells.len() > 2
        && row.text(cell).parse::<char>().is_ok_and(|c| cells <= 10 || !c.is_ascii_hexdigit())
    {
        row.cells[at].symbol = Symbol::Marker;
    }
}

impl Picker<'_> {
    /// Uses up rows until only `kept` are left, which may be the top of a board.
    fn pick(&mut self, kept: usize, limits: &Limits) -> Result<(), Stop> {
        let mut last_line = 0;
        while self.rows.len() > kept {
            limits.check()?;
            let is_line_start = std::mem::replace(&mut last_line, self.rows[0].0.line) != self.rows[0].0.line;
            let found = self.board_among_counts().or_else(|| self.one_board());
            if let Some((used, boards)) = found.or_else(|| is_line_start.then(|| self.several_boards())?) {
                self.judge_spare_rows();
                self.found.extend(boards);
                self.rows.drain(..used);
            } else {
                self.spare.extend(self.rows.pop_front().map(|(row, _)| row).filter(|row| row.width() > 1));
            }
            if self.spare.len() > 2 * self.puzzle.shape().rows() {
                self.spare.remove(0);
            }
        }
        if kept == 0 {
            self.judge_spare_rows();
        }
        Ok(())
    }

    fn top(&self, count: usize) -> Vec<CellRow> {
        self.rows.iter().take(count).map(|(row, _)| row.clone()).collect()
    }

    fn printed(&self, rows: Vec<CellRow>, role: Option<Role>) -> Printed {
        let (lines, shape) = ((rows[0].line, rows[rows.len() - 1].line), self.puzzle.shape());
        let miscount = |count| format!("this board has {count} cells, but {shape} has {}", shape.cells());
        let found = Arrangement::of(rows, &self.expected, Some(shape));
        let blank = match &found {
            Ok(found) if !found.notices.is_empty() => Blank::Guessed,
            Ok(found) if has(&found.rows, Symbol::Number(0)) => Blank::Zero,
            _ => Blank::Other,
        };
        let tiles = found.and_then(|found| {
            let tiles: Option<Vec<_>> = found.tiles.iter().copied().collect();
            let tiles = tiles.filter(|tiles| tiles.len() == shape.cells());
            tiles.ok_or_else(|| found.rows[0].error(miscount(found.tiles.len())))
        });
        Printed { tiles, lines, role, blank }
    }

    /// The board at the top, and how many rows it takes: one, as many as the shape has, or any that fill it.
    fn one_board(&self) -> Option<(usize, Vec<Printed>)> {
        let (shape, (first, role)) = (self.puzzle.shape(), self.rows.front()?);
        if shape.kind().letter(0).is_some() {
            let is_near = |count: usize| count + 2 >= shape.cells() && count <= shape.cells() + 2;
            let is_state = first.is_hop() && is_near(numbers(&self.top(1), None).len());
            return is_state.then(|| (1, vec![self.printed(self.top(1), *role)]));
        }
        let mut widths = self.rows.iter().take(64).scan(0, |sum, (row, _)| {
            *sum += row.width();
            Some(*sum)
        });
        let filling = widths.position(|sum| sum == shape.cells()).map(|last| last + 1);
        // Rows that are all holes hold no cell, but are drawn.
        let counts = [Some(shape.rows()).filter(|_| first.width() <= shape.columns()), Some(1), filling];
        counts.into_iter().flatten().filter(|&count| count <= self.rows.len()).find_map(|count| {
            let rows = self.top(count);
            // A row of counts can complete the top of a board whose blank is yet to come.
            let is_below = |(next, _): &(CellRow, _)| {
                has_blank(std::slice::from_ref(next)) && next.line <= rows[count - 1].line + 2
            };
            let is_top = !has_blank(&rows) && self.rows.get(count).is_some_and(is_below);
            let board = (!is_top && self.expected.is_whole(&rows)).then(|| self.printed(rows, *role))?;
            let has_the_tiles =
                |tiles: &Vec<Tile>| Some(Expected::sorted(tiles.iter().copied())) == self.expected.tiles;
            board.tiles.as_ref().is_ok_and(has_the_tiles).then(|| (count, vec![board]))
        })
    }

    /// The board of a row that also has a few counts, such as g and h.
    fn board_among_counts(&mut self) -> Option<(usize, Vec<Printed>)> {
        let (row, role) = self.rows.front()?;
        let cells: Vec<_> = row.filled().cloned().collect();
        let width = if cells.len() > 5 { self.puzzle.shape().cells() } else { 1 };
        let spare = cells
            .len()
            .checked_sub(width)
            .filter(|spare| (1..=4).contains(spare) && self.puzzle.shape().cells() >= 8)?;
        let part = |before: usize| vec![row.with(cells[before..before + width].to_vec())];
        let start = self.puzzle.start().tiles().iter().map(|&tile| u32::from(tile));
        let at_start = (0..=spare).find(|&before| start.clone().eq(numbers(&part(before), None)));
        let mut places = at_start.into_iter().chain([self.counts_before.min(spare)]).chain(0..=spare);
        let before = places.find(|&before| {
            let numbers = numbers(&part(before), None);
            numbers.len() == self.puzzle.shape().cells()
                && numbers.contains(&0)
                && self.expected.is_full_set(numbers)
        })?;
        let board = self.printed(part(before), *role);
        self.counts_before = before;
        Some((1, vec![board]))
    }

    fn several_boards(&self) -> Option<(usize, Vec<Printed>)> {
        let (mut lines, mut last) = (0, 0);
        let is_within = |(row, _): &&(CellRow, _)| {
            lines += usize::from(std::mem::replace(&mut last, row.line) != row.line);
            lines <= self.puzzle.shape().rows()
        };
        let rows = self.top(self.rows.iter().take_while(is_within).count());
        let is_enough = count(&rows) + 2 >= 2 * self.puzzle.shape().cells();
        let boards = is_enough.then(|| side_by_side(&rows, &self.expected))??;
        Some((rows.len(), boards.into_iter().map(|rows| self.printed(rows, None)).collect()))
    }

    /// Rows that have most of the tiles are a board with a mistake in it. Others are counts.
    fn judge_spare_rows(&mut self) {
        let (rows, cells) = (std::mem::take(&mut self.spare), self.puzzle.shape().cells());
        let (mut numbers, tiles) =
            (numbers(&rows, Some(cells)), self.expected.tiles.as_deref().unwrap_or_default());
        let (count, has_blank) = (numbers.len(), numbers.contains(&0));
        numbers.sort_unstable();
        let present = tiles.iter().filter(|tile| numbers.binary_search(tile).is_ok()).count();
        let is_drawn =
            rows.len() > 1 && rows.iter().all(|row| row.width().abs_diff(self.puzzle.shape().columns()) <= 1);
        if (has_blank || is_drawn)
            && count + 1 >= cells
            && count > 3
            && 4 * present >= 3 * tiles.len()
            && (rows.len() > 1 || count <= cells + 1)
            && self.puzzle.allows().distances
        {
            self.found.push(self.printed(rows, None));
        }
    }
}
