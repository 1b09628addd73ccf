//! The smallest parts of a board's text: cells and the punctuation between them.

use std::ops::Range;

/// What is written in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Number(u32),
    /// A sign for the blank, such as `_`.
    Marker,
    /// A hole, or the blank if nothing else is.
    Dot,
    /// Nothing between two separators.
    Empty,
    Word,
    Other,
}

#[derive(Clone, Debug)]
pub(super) struct Cell {
    pub mark: Mark,
    pub span: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sign {
    Cell(Mark),
    Comma,
    Tab,
    Semicolon,
    Bar,
    Slash,
    Open,
    Close,
}

pub(super) type Token = (Sign, Range<usize>);

impl Mark {
    pub fn of(text: &str) -> Self {
        if text.bytes().all(|byte| byte.is_ascii_digit()) {
            return Mark::Number(text.parse().unwrap_or(u32::MAX));
        }
        // NumPy and spreadsheets write whole numbers as `7.`, `7.0` and `7.0e+00`.
        let is_float = text.starts_with(|c: char| c.is_ascii_digit()) && text.contains(['.', '+']);
        if let Some(Ok(number)) = is_float.then(|| text.parse::<f64>())
            && number.fract() == 0.0
        {
            return Mark::Number(number as u32);
        }
        const MARKERS: [&str; 15] =
            ["x", "xx", "b", "-", "--", "-1", "−1", "–", "—", "*", "□", "none", "null", "nil", "nan"];
        if text == "." {
            Mark::Dot
        } else if text.bytes().all(|byte| byte == b'_')
            || MARKERS.iter().any(|m| m.eq_ignore_ascii_case(text))
        {
            Mark::Marker
        } else if is_word(text) {
            Mark::Word
        } else {
            Mark::Other
        }
    }

    pub fn is_blank(self) -> bool {
        matches!(self, Mark::Number(0) | Mark::Marker)
    }
}

/// Whether `text` could be cells run together, as in `1234_5678` or `fe169b4c0a73d852`.
pub(super) fn is_run_of_cells(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_hexdigit() || b"xX_-*.".contains(&byte))
}

/// Whether `text` is a whole board in one word, give or take a slip, rather than a number that is as long.
pub(super) fn is_digit_string(text: &str) -> bool {
    let repeats =
        || text.bytes().enumerate().filter(|&(at, byte)| text.as_bytes()[..at].contains(&byte)).count();
    (8..=17).contains(&text.len()) && is_run_of_cells(text) && repeats() <= 1
}

fn is_word(text: &str) -> bool {
    let has_letter_pair =
        text.chars().zip(text.chars().skip(1)).any(|(a, b)| a.is_alphabetic() && b.is_alphabetic());
    let is_hex = is_run_of_cells(text) && (text.len() == 4 || text.bytes().any(|byte| byte.is_ascii_digit()));
    has_letter_pair && !is_hex
}

pub(super) fn is_space(c: char) -> bool {
    c.is_whitespace()
        || matches!(
            c,
            '"' | '\'' | '`' | '“' | '”' | '‘' | '’' | '\u{feff}' | '\u{200b}'
                ..='\u{200f}' | '\u{2060}' | '\x1a'
        )
}

fn punctuation(c: char) -> Option<Sign> {
    Some(match c {
        ',' | '，' => Sign::Comma,
        '\t' => Sign::Tab,
        ';' => Sign::Semicolon,
        '|' | '¦' | '\u{2500}'..='\u{257f}' => Sign::Bar,
        '/' => Sign::Slash,
        '[' | '(' | '{' => Sign::Open,
        ']' | ')' | '}' => Sign::Close,
        _ => return None,
    })
}

/// The tokens of `text[span]`, which is part of one line.
pub(super) fn tokens(text: &str, span: Range<usize>) -> Vec<Token> {
    let mut found = Vec::with_capacity(span.len().min(64));
    let mut at = span.start;
    while let Some(c) = text[at..span.end].chars().next() {
        let rest = &text[at..span.end];
        let mut length = c.len_utf8();
        if let Some(sign) = punctuation(c) {
            found.push((sign, at..at + length));
        } else if !is_space(c) {
            length = rest.find(|c| is_space(c) || punctuation(c).is_some()).unwrap_or(rest.len());
            let mark = Mark::of(&rest[..length]);
            // Code around a list, such as `np.array(` or `new int[`.
            let is_code = matches!(mark, Mark::Word | Mark::Other)
                && c.is_alphabetic()
                && (rest[length..].starts_with(['(', '[', '{']) || &rest[..length] == "new");
            if !is_code {
                found.push((Sign::Cell(mark), at..at + length));
            }
        }
        at += length;
    }
    found
}
