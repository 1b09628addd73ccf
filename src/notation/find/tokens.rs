//! Text to tokens. Markup and code become the plain punctuation that they stand for.

use std::ops::Range;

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

pub(crate) fn is_space(c: char) -> bool {
    c.is_whitespace() || "\"'`“”‘’$\u{feff}\u{200b}\u{200c}\u{200d}\u{200e}\u{200f}\u{2060}\x1a".contains(c)
}

fn punctuation(c: char) -> Option<Sign> {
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
fn until(text: &str, ends: impl Fn(char) -> bool) -> usize {
    text.find(|c| c == '\n' || ends(c)).unwrap_or(text.len())
}

fn html(text: &str) -> Option<(Sign, usize)> {
    const OTHERS: &str =
        "table thead tbody caption div span p pre code b i em strong center font h1 h2 h3 h4";
    let tag = &text[1..text.bytes().take(400).position(|byte| byte == b'>')?];
    let name = tag.split([' ', '\n']).next()?.trim_end_matches('/').to_lowercase();
    let sign = match name.as_str() {
        "tr" => Sign::Open,
        "/tr" => Sign::Close,
        "br" => Sign::Break,
        "/td" | "/th" => Sign::Markup,
        "td" | "th" => {
            let inside = text[tag.len() + 2..].trim_start_matches("&nbsp;").trim_start();
            if inside.starts_with("</") { Sign::Cell(Symbol::Empty) } else { Sign::Markup }
        }
        name if OTHERS.split(' ').any(|other| other == name.trim_start_matches('/')) => Sign::Markup,
        _ => return None,
    };
    Some((sign, tag.len() + 2))
}

fn latex(text: &str) -> Option<(Sign, usize)> {
    let name = &text[1..1 + until(&text[1..], |c| !c.is_ascii_alphabetic())];
    let mut length = 1 + name.len();
    let sign = match name {
        "" => return text.starts_with("\\_").then_some((Sign::Cell(Symbol::Marker), 2)),
        "begin" | "end" | "rightarrow" | "Rightarrow" | "longrightarrow" | "to" | "n" => Sign::Break,
        "phantom" | "square" | "Box" | "blacksquare" => Sign::Cell(Symbol::Marker),
        _ => return Some((Sign::Markup, length)),
    };
    while text[length..].starts_with('{') {
        length = text.ceil_char_boundary(length + until(&text[length..], |c| c == '}') + 1);
    }
    Some((sign, length))
}

/// The token of several characters that starts `text`, if it is not a cell or a word.
fn compound(text: &str, after_word: bool) -> Option<(Sign, usize)> {
    let remark = |opening| {
        text.strip_prefix(opening).filter(|rest| rest.trim_start().starts_with(char::is_alphabetic))
    };
    match text.as_bytes()[0] {
        // `Step #3` is a title.
        b'#' if after_word && text[1..].starts_with(|c: char| c.is_ascii_digit()) => Some((Sign::Markup, 1)),
        b'#' => Some((Sign::Comment, until(text, |_| false))),
        b'/' | b'%' => {
            let length = remark("//").or(remark("%")).or(remark("/*")).map(|_| until(text, |_| false))?;
            Some((Sign::Comment, text[..length].find("*/").map_or(length, |end| end + 2)))
        }
        b'-' | b'=' => {
            let shaft = text.bytes().take(8).take_while(|byte| b"-=".contains(byte)).count();
            text[shaft..].starts_with('>').then_some((Sign::Break, shaft + 1))
        }
        b'<' if text.starts_with("<-") => Some((Sign::Colon, 1 + until(&text[1..], |c| c != '-'))),
        b'<' => html(text),
        b'&' => text.starts_with("&nbsp;").then_some((Sign::Markup, 6)),
        b'\\' => latex(text),
        // A terminal's colour.
        0x1b => Some((Sign::Markup, text.ceil_char_boundary(until(text, |c| c.is_ascii_alphabetic()) + 1))),
        _ => None,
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
        let after_word = matches!(previous, Some((Sign::Cell(Symbol::Word), _)));
        let mut push = |sign, span| found.push(Token { sign, span, line });
        if let Some((sign, length)) =
            compound(rest, after_word).or_else(|| Some((punctuation(c)?, c.len_utf8())))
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
        if let Some(digits) = numpy_scalar(word, after) {
            push(Sign::Cell(Symbol::of(digits)), at + word.len() + 1..at + word.len() + 1 + digits.len());
            at += digits.len() + 2;
        } else if let Some(joint) = joint_in(word) {
            let mut start = at;
            for part in word.split(joint) {
                push(Sign::Cell(Symbol::of(part)), start..start + part.len());
                start += part.len() + 1;
            }
        } else if c.is_alphabetic() && after.starts_with(['(', '[', '{']) {
            push(Sign::Cell(Symbol::Word), at..at + word.len());
        } else if !matches!((word, previous), ("." | "?", Some((Sign::Close, true)))) {
            push(Sign::Cell(Symbol::of(word)), at..at + word.len());
        }
        at += word.len();
    }
    found
}

/// The `7` of `np.int64(7)`.
fn numpy_scalar<'a>(name: &str, after: &'a str) -> Option<&'a str> {
    let inside = after.strip_prefix('(').filter(|_| name.starts_with("np."))?;
    let digits = &inside[..until(inside, |c| !c.is_ascii_digit() && c != '.')];
    (!digits.is_empty() && inside[digits.len()..].starts_with(')')).then_some(digits)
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
