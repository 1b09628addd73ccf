//! Text to tokens: cells, words and the signs between them.

use std::ops::Range;

use super::markup::{call, compound, wrapped_number};
use super::sign::{Sign, is_space, punctuation, until};
use super::symbol::Symbol;

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub sign: Sign,
    pub span: Range<usize>,
    /// How many line ends come before it.
    pub line: usize,
}

impl Token {
    /// Whether it ends a stretch of cells.
    pub fn is_word(&self) -> bool {
        matches!(self.sign, Sign::Cell(Symbol::Word) | Sign::Colon)
    }

    pub fn is_cell(&self) -> bool {
        matches!(self.sign, Sign::Cell(_))
    }

    pub fn is_tile(&self) -> bool {
        matches!(self.sign, Sign::Cell(Symbol::Number(_) | Symbol::Marker))
    }
}

/// The tokens of `text[span]`.
pub(super) fn tokens(text: &str, span: Range<usize>) -> Vec<Token> {
    let mut found: Vec<Token> = Vec::with_capacity(span.len().min(64));
    let (mut at, mut line) = (span.start, 0);
    while let Some(c) = text[at..span.end].chars().next() {
        if c == ' ' || c != '\t' && !c.is_ascii_digit() && is_space(c) {
            (at, line) = (at + c.len_utf8(), line + usize::from(c == '\n'));
            continue;
        }
        let rest = &text[at..span.end];
        let previous =
            found.last().filter(|last| last.line == line).map(|last| (last.sign, last.span.end == at));
        let mut push = |sign, span| found.push(Token { sign, span, line });
        if let Some((digits, length)) = (!c.is_ascii_digit()).then(|| wrapped_number(rest)).flatten() {
            push(Sign::Cell(Symbol::of(&rest[digits.clone()])), at + digits.start..at + digits.end);
            at += length;
            continue;
        }
        if let Some((sign, length)) =
            compound(rest, previous.map(|(sign, _)| sign)).or_else(|| Some((punctuation(c)?, c.len_utf8())))
        {
            push(sign, at..at + length);
            at += length;
            continue;
        }
        let mut word =
            &rest[..until(rest, |c| !c.is_ascii_digit() && (is_space(c) || punctuation(c).is_some()))];
        if rest[word.len()..].starts_with('>') && !word.trim_end_matches('-').is_empty() {
            word = word.trim_end_matches('-');
        }
        let after = &rest[word.len()..];
        if let Some(joint) = joint_in(word) {
            let mut start = at;
            for part in word.split(joint) {
                push(Sign::Cell(Symbol::of(part)), start..start + part.len());
                start += part.len() + 1;
            }
        } else if c.is_alphabetic() && after.starts_with(['(', '[', '{']) {
            let (sign, subscripts) = call(word, after);
            push(sign, at..at + word.len());
            at += subscripts;
        } else if !matches!((word, previous), ("." | "?", Some((Sign::Close, true)))) {
            push(Sign::Cell(Symbol::of(word)), at..at + word.len());
        }
        at += word.len();
    }
    found
}

/// What joins the cells of `4-1-3`, `413-726-058` or `4.1.3.7.2.6.0.5.8`. A single hyphen is a blank, as in `1234-5678`.
fn joint_in(word: &str) -> Option<char> {
    let is_cells =
        |part: &str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit() || b"_xX*".contains(&b));
    let joins = |&(joint, least): &(char, usize)| {
        word.len() > 2 * least
            && word.matches(joint).count() >= least
            && word.split(joint).all(is_cells)
            && Symbol::of(word) != Symbol::Word
    };
    [('-', 2), ('.', 8)].into_iter().find(joins).map(|(joint, _)| joint)
}

/// Whether `line` is only a line of a frame, or the corners of a matrix.
pub(super) fn is_frame(line: &str) -> bool {
    let is_drawn = |c| matches!(c, '+' | '=' | '~' | '|' | '\u{2500}'..='\u{257f}');
    line.chars().all(|c| is_drawn(c) || c.is_whitespace() || "-_*:`".contains(c))
        && (line.contains(is_drawn)
            || ["---", "___", "***", "```"].iter().any(|run| line.contains(run))
            || line.split_whitespace().count() == 2 && line.trim().contains("    "))
}
