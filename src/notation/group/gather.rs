//! Gathering one board: the rows below its first, the size line above it, and its neighbours on the page.

use std::io::Read;

use super::boundary::RowsSoFar;
use super::grouper::Grouper;
use crate::notation::find::{
    CellRow, Element, Fragment, Patience, Title, is_one_line, numbers, side_by_side,
};

/// How many rows after an empty line are held against the board above it.
const ROWS_AHEAD: usize = 16;

impl<R: Read> Grouper<R> {
    /// Makes a board of `first` and the rows that belong to it, or a title of it if they are only remarks.
    pub(super) fn gather(&mut self, mut first: Fragment, title: &mut Title) {
        if self.is_margin(&first) {
            return;
        }
        if first.is_doubtful && first.title.role().is_none() && !self.fits_next_row(&first) {
            self.first_words.get_or_insert(first.rows[0].source.clone());
            return *title = std::mem::take(title).or(first.title);
        }
        let mut size_lines = Vec::new();
        while size_lines.len() < 2
            && let Some(next) = self.after_size_line(&first, title)
        {
            let size_line = std::mem::replace(&mut first, next);
            *title = size_line.title.or(std::mem::take(title));
            size_lines.extend(size_line.rows);
        }
        let mut board = self.with_rows_below(first, size_lines.last().and_then(CellRow::size));
        board.title = std::mem::take(title).or(board.title);
        let is_line = board.line() == board.rows[board.rows.len() - 1].source.number;
        self.bare_lines =
            if is_line && board.title.is_empty() && size_lines.is_empty() { self.bare_lines + 1 } else { 0 };
        let may_be_several = !board.is_closed
            && (board.rows.len() > 1 || board.is_doubtful || board.width() > 16)
            && !self.scanner.expected.is_whole(&board.rows);
        let mut boards = match may_be_several.then(|| side_by_side(&board.rows, &self.scanner.expected)) {
            Some(Some(parts)) => {
                let titled = board.title.shared(parts.len()).into_iter().zip(parts);
                titled
                    .map(|(title, rows)| Fragment { is_beside: true, ..Fragment::of(rows, title) })
                    .collect()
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
        self.ready.extend(boards.into_iter().map(Element::Cells));
    }

    /// Whether the numbers in a `remark` are a row like the next, or the next one's size.
    fn fits_next_row(&mut self, remark: &Fragment) -> bool {
        let (width, area) =
            (remark.width(), remark.rows[0].size().map(|(rows, columns)| rows.saturating_mul(columns)));
        let next =
            self.next_line(Patience::UntilPause).and_then(|at| self.scanner.peek_cells(at, Patience::None));
        next.is_some_and(|next| {
            next.width() == width && !next.is_closed || Some(next.width()) == area && width > 1
        })
    }

    /// Whether `first` is the `0` or `-1` that ends a judge's input, or the numbers of the columns that pandas writes.
    fn is_margin(&mut self, first: &Fragment) -> bool {
        let [row] = &first.rows[..] else { return false };
        let mut next_line = || Some(self.scanner.peek_cells(0, Patience::UntilPause)?.rows[0].source.clone());
        match row.source.text.trim() {
            "0" | "-1" => self.boards > 0 && self.bare_lines == 0 && next_line().is_none(),
            text => {
                text.starts_with(",0,1,2,3,4,5,6,7,8")
                    && next_line().is_some_and(|next| next.text.starts_with("0,"))
            }
        }
    }

    /// The rows that follow, if `first` is a number or a size that stands apart from them.
    fn after_size_line(&mut self, first: &Fragment, title: &mut Title) -> Option<Fragment> {
        let (_, columns) =
            first.rows.first().filter(|_| first.rows.len() == 1 && !first.is_closed)?.size()?;
        let index = self.after_prose(Patience::UntilEnd)?;
        let next = self.scanner.peek_cells(index, Patience::None)?;
        let is_digits = columns > 2 && next.rows[0].cells[0].span.len() == columns;
        let is_row = next.width() == first.width() && first.width() < 3 && !next.is_closed && !is_digits;
        // A count of boards, then the size of the first.
        let is_count = first.width() == 1 && self.boards == 0;
        let mut third =
            || self.scanner.peek_cells(index + 1, Patience::UntilPause).map_or(0, Fragment::width);
        if is_row && !(is_count && third() > 1) {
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
            && (rows == 1 || has_more || self.has_more(Patience::UntilPause) || !self.scanner.lines.ended)
        {
            self.announced = Some((rows, line));
        } else if is_number && rows == self.boards + 1 {
            board.id = Some(rows.to_string());
        } else if !is_size && self.boards > 0 && is_one_line(&board.rows) && board.title.is_empty() {
            self.ready.push_back(Element::Cells(Fragment::of(vec![line], Title::default())));
        } else {
            board.rows.insert(0, line);
        }
    }

    /// `board` with the rows below it, as far as they belong to it.
    fn with_rows_below(&mut self, mut board: Fragment, size: Option<(usize, usize)>) -> Fragment {
        if board.is_closed {
            return board;
        }
        let expected = self.scanner.expected.clone();
        let mut so_far = RowsSoFar::new(&board, &expected, size);
        loop {
            let next = self.next_line(Patience::UntilPause);
            let has_gap =
                self.scanner.seen().take(next.unwrap_or(1)).any(|seen| matches!(seen, Element::Gap));
            let Some(index) = next else {
                if so_far.looks_finished(&board.rows, has_gap, self.bare_lines > 0) || !self.scanner.wait() {
                    return board;
                }
                continue;
            };
            let reach = match self.scanner.peek_cells(index, Patience::None).filter(|next| !next.is_closed) {
                None => return board,
                Some(_) if has_gap => ROWS_AHEAD,
                Some(next) => 1 + usize::from(next.is_doubtful),
            };
            let is_row = |&at: &usize| {
                self.scanner.peek_cells(at, Patience::UntilPause).is_some_and(|row| !row.is_closed)
            };
            let count = (index..index + reach).take_while(is_row).count();
            let below: Vec<_> =
                self.scanner.seen().skip(index).take(count).filter_map(Element::cells).collect();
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
