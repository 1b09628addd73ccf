//! What one passage holds.

use std::ops::Range;
use std::sync::Arc;

use super::fragment::Fragment;
use super::numbers::Expected;
use super::rows::{Cell, CellRow};
use super::sentence::Sentence;
use super::sign::Sign;
use super::symbol::Symbol;
use super::table::Fields;
use super::title::{Role, Title};
use super::tokens::{is_frame, tokens};
use crate::notation::error::{Passage, ReadError};
use crate::notation::names::named_goal;

pub(crate) enum Element {
    /// Empty lines.
    Gap,
    /// A comment, which may be a title but parts no rows.
    Comment(Title),
    /// A line of words.
    Words(Title, Arc<Passage>),
    Cells(Fragment),
    Fields(Fields),
    /// Text that is past a limit or no JSON, and its line.
    Failed(ReadError, usize),
}

impl Element {
    pub fn cells(&self) -> Option<&Fragment> {
        if let Self::Cells(cells) = self { Some(cells) } else { None }
    }
}

/// The fragment for a line such as `Goal: snail`, whose one cell is the name.
fn goal_by_name(source: &Arc<Passage>, span: Range<usize>) -> Option<Fragment> {
    let (label, name) = source.text[span.clone()].split_once([':', '='])?;
    let title =
        named_goal(name).map(|_| Title::of([label])).filter(|title| title.role() == Some(Role::Goal))?;
    let cell = Cell { symbol: Symbol::Word, span: span.end - name.trim_start().len()..span.end };
    let rows = vec![CellRow::of_one(source, cell, source.number)];
    Some(Fragment { is_closed: true, ..Fragment::of(rows, title) })
}

/// What the bytes `span` of a passage hold. Words among cells are mistakes, unless it `is_lenient`.
pub(crate) fn elements(
    source: &Arc<Passage>,
    span: Range<usize>,
    expected: &Expected,
    is_lenient: bool,
) -> Vec<Element> {
    let text = &source.text;
    if is_frame(&text[span.clone()]) {
        return Vec::new();
    }
    if let Some(goal) = goal_by_name(source, span.clone()).filter(|_| !is_lenient) {
        return vec![Element::Cells(goal)];
    }
    let mut tokens = tokens(text, span);
    let comment = tokens.iter().find(|token| token.sign == Sign::Comment);
    let comment = comment.map(|token| Title::of([&text[token.span.clone()]]));
    let has_markup = tokens.iter().any(|token| matches!(token.sign, Sign::Markup | Sign::Break));
    tokens.retain(|token| !matches!(token.sign, Sign::Comment | Sign::Markup));
    let mut open = Vec::new();
    for token in &tokens {
        match token.sign {
            Sign::Open => open.push(token.span.clone()),
            Sign::Close => drop(open.pop()),
            _ => {}
        }
    }
    let words = tokens.iter().filter(|token| matches!(token.sign, Sign::Cell(Symbol::Word | Symbol::Stray)));
    let words: Vec<_> = words.map(|token| &text[token.span.clone()]).collect();
    let fragments = Sentence { source, tokens, expected, is_lenient }.fragments();
    let mut found: Vec<_> = fragments.into_iter().flat_map(|fragment| fragment.split(expected)).collect();
    match (found.last_mut(), comment) {
        (Some(last), comment) => {
            last.unclosed = open.pop().filter(|bracket| bracket.start < last.rows[0].cells[0].span.start);
            let comment = comment.filter(|comment| comment.role().is_some()).unwrap_or_default();
            last.title = comment.or(std::mem::take(&mut last.title));
            found.into_iter().map(Element::Cells).collect()
        }
        _ if !words.is_empty() => vec![Element::Words(Title::of(words), source.clone())],
        (None, Some(comment)) => vec![Element::Comment(comment)],
        (None, None) => (!has_markup).then_some(Element::Gap).into_iter().collect(),
    }
}
