//! Gathering one board: the rows below its first, the size line above it, and its neighbours on the page.

use std::io::Read;

use super::boundary::RowsSoFar;
use super::columns::side_by_side;
use super::find::{CellRow, Element, Fragment, Patience, Scanner, Title, numbers};
use super::group::{Found, Grouper, cells};

/// How many rows after an empty line are held against the board above it.
const ROWS_AHEAD: usize = 16;

impl<R: Read> Grouper<R> {
    /// Makes a board of `first` and the rows that belong to it, or a title of it if they are only remarks.
    pub(super) fn gather(&mut self, mut first: Fragment, title: &mut Title) {
        if self.is_margin(&first) {
            return;
        }
        if first.is_doubtful && first.title.role().is_none() {
            let (width, area) =
                (first.width(), first.rows[0].size().map(|(rows, columns)| rows.saturating_mul(columns)));
            let next = self.next_telling(0, true, Patience::UntilPause);
            let fits = |next: &Fragment| {
                next.width() == width && !next.is_closed || Some(next.width()) == area && width > 1
            };
            if !cells(next.and_then(|next| self.scanner.peek(next, Patience::None))).is_some_and(fits) {
                self.first_words.get_or_insert(first.rows[0].source.clone());
                return *title = std::mem::take(title).or(first.title);
            }
        }
        let mut size_lines = Vec::new();
        while size_lines.len() < 2
            && let Some(next) = self.after_size_line(&first, title)
        {
            let size_line = std::mem::replace(&mut first, next);
            *title = size_line.title.or(std::mem::take(title));
            size_lines.extend(size_line.rows);
        }
        let mut board = if first.is_closed {
            first
        } else {
            self.with_rows_below(first, size_lines.last().and_then(CellRow::size))
        };
        board.title = std::mem::take(title).or(board.title);
        let expected = self.scanner.expected.clone();
        let is_line = board.rows[0].source.number == board.rows[board.rows.len() - 1].source.number;
        self.bare_lines =
            if is_line && board.title.is_empty() && size_lines.is_empty() { self.bare_lines + 1 } else { 0 };
        let parts = (!board.is_closed
            && (board.rows.len() > 1 || board.is_doubtful || board.width() > 16)
            && !expected.is_whole(&board.rows))
        .then(|| side_by_side(&board.rows, &expected));
        let mut boards = match parts {
            Some(Some(parts)) => {
                let titles = board.title.shared(parts.len());
                let beside = |(rows, title)| Fragment { rows, title, is_beside: true, ..Fragment::default() };
                parts.into_iter().zip(titles).map(beside).collect()
            }
            Some(None) if board.is_doubtful && board.title.role().is_none() => {
                self.first_words.get_or_insert(board.rows[0].source.clone());
                return;
            }
            _ => vec![board],
        };
        let has_more = boards.len() > 1;
        while let Some(line) = size_lines.pop() {
            self.place_size_line(line, &mut boards[0], has_more, !size_lines.is_empty());
        }
        self.ready.extend(boards.into_iter().map(Found::Board));
    }

    /// Whether `first` is the `0` or `-1` that ends a judge's input, or the numbers of the columns that pandas writes.
    fn is_margin(&mut self, first: &Fragment) -> bool {
        let [row] = &first.rows[..] else { return false };
        let next_line = |scanner: &mut Scanner<R>| {
            Some(cells(scanner.peek(0, Patience::UntilPause))?.rows[0].source.text.clone())
        };
        match row.source.text.trim() {
            "0" | "-1" => self.boards > 0 && self.bare_lines == 0 && next_line(&mut self.scanner).is_none(),
            text => {
                text.starts_with(",0,1,2,3,4,5,6,7,8")
                    && next_line(&mut self.scanner).is_some_and(|next| next.starts_with("0,"))
            }
        }
    }

    /// The rows that follow, if `first` is a number or a size that stands apart from them.
    fn after_size_line(&mut self, first: &Fragment, title: &mut Title) -> Option<Fragment> {
        first.rows.first().filter(|_| first.rows.len() == 1 && !first.is_closed)?.size()?;
        let index = self.next_telling(0, false, Patience::UntilEnd)?;
        let next = cells(self.scanner.peek(index, Patience::None))?;
        let is_row = next.width() == first.width() && first.width() < 3 && !next.is_closed;
        // A count of boards, then the size of the first.
        let is_count = first.width() == 1 && self.boards == 0;
        if is_row
            && !(is_count
                && cells(self.scanner.peek(index + 1, Patience::UntilPause))
                    .is_some_and(|third| third.width() > 1))
        {
            return None;
        }
        loop {
            match self.scanner.next(Patience::None)? {
                Element::Cells(next) => return Some(next),
                Element::Words(words, _) | Element::Comment(words) => {
                    *title = std::mem::take(title).or(words)
                }
                _ => {}
            }
        }
    }

    /// Decides whether a number above `board` is its size, the count of boards, its place among them, or a bad board.
    fn place_size_line(&mut self, line: CellRow, board: &mut Fragment, has_more: bool, is_second: bool) {
        let (rows, columns) = line.size().unwrap_or_default();
        let (expected, count) =
            (&self.scanner.expected, numbers(&board.rows, self.scanner.expected.cells).len());
        let is_sized = board.rows[0].size().is_some()
            && board.rows.get(1).is_some_and(|second| second.width() > board.rows[0].width())
            && expected.is_whole(&board.rows[1..]);
        let is_size = !is_sized
            && (rows.saturating_mul(columns).wrapping_sub(count) <= 1
                || !board.is_closed && !expected.is_whole(&board.rows));
        let is_number =
            !is_size && !is_second && line.text(&line.cells[0]).parse::<usize>().is_ok() && line.width() == 1;
        if is_number
            && self.boards == 0
            && (rows == 1 || has_more || self.has_more(Patience::UntilPause) || !self.scanner.has_ended())
        {
            self.announced = Some((rows, line));
        } else if is_number && rows == self.boards + 1 {
            board.id = Some(rows.to_string());
        } else if !is_size && self.boards > 0 && board.rows[0].line == board.rows[board.rows.len() - 1].line {
            self.ready.push_back(Found::Board(Fragment { rows: vec![line], ..Fragment::default() }));
        } else {
            board.rows.insert(0, line);
        }
    }

    /// `board` with the rows below it, as far as they belong to it.
    fn with_rows_below(&mut self, mut board: Fragment, size: Option<(usize, usize)>) -> Fragment {
        let expected = self.scanner.expected.clone();
        let mut so_far = RowsSoFar::new(&board, &expected, size);
        loop {
            let next = self.next_telling(0, true, Patience::UntilPause);
            let has_gap = (0..next.unwrap_or(1))
                .any(|at| matches!(self.scanner.peek(at, Patience::None), Some(Element::Gap)));
            let Some(index) = next else {
                if so_far.looks_finished(&board.rows, has_gap, self.bare_lines > 0) || !self.scanner.wait() {
                    return board;
                }
                continue;
            };
            let reach = match cells(self.scanner.peek(index, Patience::None)) {
                Some(next) if !next.is_closed => {
                    if has_gap {
                        ROWS_AHEAD
                    } else {
                        1 + usize::from(next.is_doubtful)
                    }
                }
                _ => return board,
            };
            let is_row = |scanner: &mut Scanner<R>, at| {
                cells(scanner.peek(at, Patience::UntilPause)).is_some_and(|row| !row.is_closed)
            };
            let count = (index..index + reach).take_while(|&at| is_row(&mut self.scanner, at)).count();
            let below: Vec<_> =
                self.scanner.seen().skip(index).take(count).filter_map(|row| cells(Some(row))).collect();
            if so_far.ends_before(&board.rows, &below, has_gap) {
                return board;
            }
            let taken = (0..=index).filter_map(|_| self.scanner.next(Patience::None)).last();
            let Some(Element::Cells(next)) = taken else { return board };
            so_far.add(&board.rows, &next, has_gap);
            board.is_doubtful &= next.is_doubtful;
            board.title = next.title.or(board.title);
            board.unclosed = board.unclosed.filter(|_| !next.rows[0].source.text.contains([']', '}', ')']));
            board.rows.extend(next.rows);
        }
    }
}
