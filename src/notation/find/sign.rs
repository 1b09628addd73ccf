//! The kinds of token, and the characters that stand between cells.

use super::symbol::Symbol;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sign {
    Cell(Symbol),
    Comma,
    Tab,
    Semicolon,
    Bar,
    Slash,
    /// An arrow, or markup that ends a row.
    Break,
    /// What ends a label.
    Colon,
    Open,
    Close,
    Comment,
    /// Markup that says nothing about cells.
    Markup,
}

pub(crate) fn is_space(c: char) -> bool {
    c.is_whitespace() || "\"'`“”‘’$\u{feff}\u{200b}\u{200c}\u{200d}\u{200e}\u{200f}\u{2060}\x1a".contains(c)
}

pub(super) fn punctuation(c: char) -> Option<Sign> {
    Some(match c {
        ',' | '，' | '、' | '&' => Sign::Comma,
        '\t' => Sign::Tab,
        ';' => Sign::Semicolon,
        '|' | '¦' | '\u{2500}'..='\u{257f}' | '⎛'..='⎭' => Sign::Bar,
        '/' => Sign::Slash,
        '<' | '>' | '→' | '⇒' | '\\' => Sign::Break,
        ':' | '：' | '=' => Sign::Colon,
        '[' | '(' | '{' => Sign::Open,
        ']' | ')' | '}' => Sign::Close,
        '#' => Sign::Comment,
        '\x1b' => Sign::Markup,
        _ => return None,
    })
}

/// The length of `text` up to the first of `ends` or the line's end.
pub(super) fn until(text: &str, ends: impl Fn(char) -> bool) -> usize {
    text.find(|c| c == '\n' || ends(c)).unwrap_or(text.len())
}
