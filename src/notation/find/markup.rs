//! Markup and code around cells, as the plain punctuation that it stands for.

use std::ops::Range;

use super::hop;
use super::sign::{Sign, until};
use super::symbol::Symbol;
use super::title::Title;

const BLANK: Sign = Sign::Cell(Symbol::Marker);

/// The token of several characters that starts `text`, if it is not a number or a word, and its length.
/// `previous` is the token before it on its line.
pub(super) fn compound(text: &str, previous: Option<Sign>) -> Option<(Sign, usize)> {
    let remark = |opening| {
        text.strip_prefix(opening).filter(|rest| rest.trim_start().starts_with(char::is_alphabetic))
    };
    match text.as_bytes()[0] {
        // `Step #3` is a title.
        b'#' if previous == Some(Sign::Cell(Symbol::Word)) && starts_with_digit(&text[1..]) => {
            Some((Sign::Markup, 1))
        }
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
        b'<' => tag(text),
        b'[' => brackets(text, previous),
        b'&' => text.starts_with("&nbsp;").then_some((Sign::Markup, 6)),
        b'\\' => latex(text),
        // A terminal's colour.
        0x1b => Some((Sign::Markup, text.ceil_char_boundary(until(text, |c| c.is_ascii_alphabetic()) + 1))),
        _ => None,
    }
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

/// A tag of HTML or XML. One such as `<goal>` is left to be a title.
fn tag(text: &str) -> Option<(Sign, usize)> {
    let tag = &text[1..text.bytes().take(400).position(|byte| byte == b'>')?];
    let name = tag.split([' ', '\n']).next()?.trim_end_matches('/').to_lowercase();
    let is_name = |name: &str| {
        name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
            && (name == "b" || !hop::resembles(name))
    };
    let sign = match name.as_str() {
        "tr" => Sign::Open,
        "/tr" => Sign::Close,
        "br" | "/row" => Sign::Break,
        "td" | "th" | "cell" | "tile" => {
            let inside = text[tag.len() + 2..].trim_start_matches("&nbsp;").trim_start();
            if inside.starts_with("</") || tag.ends_with('/') {
                Sign::Cell(Symbol::Empty)
            } else {
                Sign::Markup
            }
        }
        name if name.strip_prefix('/').is_some_and(is_name) => Sign::Markup,
        name if Title::of([name]).role().is_some() => return None,
        name if is_name(name) && (tag.len() <= name.len() + 2 || tag.contains('=') || name == "table") => {
            Sign::Markup
        }
        _ => return None,
    };
    Some((sign, tag.len() + 2))
}

/// Brackets that hold no list: an empty pair beside a tile, or R's labels `[1,]` and `[,1]`.
fn brackets(text: &str, previous: Option<Sign>) -> Option<(Sign, usize)> {
    let inside = &text[1..text.bytes().take(5).position(|byte| byte == b']')?];
    let (length, is_index) = (inside.len() + 2, |digits: &str| digits.parse::<u8>().is_ok());
    if inside.trim().is_empty() {
        let is_beside_tile = matches!(previous, Some(Sign::Cell(Symbol::Number(_))))
            || starts_with_digit(text[length..].trim_start_matches([' ', '\t']));
        return is_beside_tile.then_some((BLANK, length));
    }
    let label = inside.strip_prefix(',').or(inside.strip_suffix(',')).filter(|digits| is_index(digits));
    let is_in_margin = previous.map_or(text[length..].starts_with(' '), |sign| sign == Sign::Markup);
    (label.is_some() && is_in_margin).then_some((Sign::Markup, length))
}

fn latex(text: &str) -> Option<(Sign, usize)> {
    let name = &text[1..1 + until(&text[1..], |c| !c.is_ascii_alphabetic())];
    let mut length = 1 + name.len();
    let sign = match name {
        "" => return text.starts_with("\\_").then_some((BLANK, 2)),
        "begin" | "end" | "rightarrow" | "Rightarrow" | "longrightarrow" | "to" | "n" => Sign::Break,
        "phantom" | "square" | "Box" | "blacksquare" | "cdot" | "ast" | "bullet" | "emptyset" => BLANK,
        _ => return Some((Sign::Markup, length)),
    };
    while text[length..].starts_with('{') {
        length = text.ceil_char_boundary(length + until(&text[length..], |c| c == '}') + 1);
    }
    Some((sign, length))
}

/// Where the digits stand in `np.int64(7)`, `\mathbf{7}` or `**7**`, and how long the whole is.
pub(super) fn wrapped_number(text: &str) -> Option<(Range<usize>, usize)> {
    const WRAPPERS: [(&str, &str, &str); 4] =
        [("np.", "(", ")"), ("\\math", "{", "}"), ("\\text", "{", "}"), ("*", "*", "**")];
    WRAPPERS.iter().find_map(|&(name, open, close)| {
        let inside = text.strip_prefix(name)?.trim_start_matches(char::is_alphanumeric).strip_prefix(open)?;
        let (start, digits) = (text.len() - inside.len(), until(inside, |c| !c.is_ascii_digit() && c != '.'));
        (digits > 0 && inside[digits..].starts_with(close))
            .then(|| (start..start + digits, start + digits + close.len()))
    })
}

/// What a `name` is that a bracket follows, and how much of the text `after` it is its subscripts, as in `int[3,3]`.
/// A name that only makes a list, such as `listOf` or `vec!`, says no more than its brackets do.
pub(super) fn call(name: &str, after: &str) -> (Sign, usize) {
    let title = Title::of([name]);
    if title.role().is_none()
        && (name == "vec!" || after.starts_with('(') && title.has("list vector seq tuple row of c"))
    {
        return (Sign::Markup, 0);
    }
    let subscript = after.strip_prefix('[').and_then(|rest| {
        let inside = &rest[..rest.bytes().take(8).position(|byte| byte == b']')?];
        let is_size = |size: &str| size.trim().parse::<u8>().is_ok();
        inside.split_once(',').filter(|&(rows, columns)| is_size(rows) && is_size(columns))?;
        Some(inside.len() + 2)
    });
    (Sign::Cell(Symbol::Word), subscript.unwrap_or(0))
}
