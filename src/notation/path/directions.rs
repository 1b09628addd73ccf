//! The moves that a text spells out: directions, tile numbers and cell pairs, each list under its label.

use std::ops::Range;

use crate::notation::find::{Title, hop, is_space};

/// Rows down and columns to the right, each -1, 0 or 1.
pub(super) type Way = (i8, i8);

const WAYS: [(&[&str], Way); 8] = [
    (&["up", "u", "↑", "⬆"], (-1, 0)),
    (&["down", "d", "↓", "⬇"], (1, 0)),
    (&["left", "l", "←", "⬅"], (0, -1)),
    (&["right", "r", "→", "➡"], (0, 1)),
    (&["↖"], (-1, -1)),
    (&["↗"], (-1, 1)),
    (&["↙"], (1, -1)),
    (&["↘"], (1, 1)),
];
const FILLERS: &str = "move moved moving slide slid go action actions direction directions dir step the to then and \
                       solution optimal shortest path moves steps tile piece blank space empty zero gap start goal none root end";
const FIGURES: &str = "length cost depth";
const BLANK_WORDS: [&str; 5] = ["blank", "space", "empty", "zero", "gap"];

#[derive(Clone, Debug)]
pub(super) enum WrittenMove {
    /// A word of directions, as bytes of the text, after the number of a tile or without one.
    Ways(Option<usize>, Range<u32>),
    Tile(usize),
    Cells(usize, usize),
}

/// What stands after one label, or on a line without one.
#[derive(Default)]
pub(super) struct Clause {
    pub label: Title,
    pub moves: Vec<WrittenMove>,
    /// Whether its words say that the blank moves, or that a tile does.
    pub moves_blank: Option<bool>,
    /// Whether a word such as `move` stands before its numbers.
    pub has_verb: bool,
    pub has_other_words: bool,
    /// The one word among many moves that is none.
    pub stray: Option<Range<usize>>,
}

/// The directions of `left`, `R2DL3` or `UpUp`, each with its count; `None` for one that is no direction.
pub(super) fn ways(mut word: &str) -> impl Iterator<Item = Option<(Way, usize)>> {
    std::iter::from_fn(move || {
        let starts =
            |name: &&&str| word.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name));
        let named = (!word.is_empty())
            .then(|| WAYS.iter().find_map(|(names, way)| Some((names.iter().find(starts)?.len(), *way))))?;
        let Some((length, way)) = named else {
            word = "";
            return Some(None);
        };
        let (digits, rest) = split_number(word[length..].trim_start_matches('\u{fe0f}'));
        word = rest;
        Some(Some((way, digits.unwrap_or(1))))
    })
}

fn split_number(word: &str) -> (Option<usize>, &str) {
    let (digits, rest) = word.split_at(word.bytes().take_while(u8::is_ascii_digit).count());
    ((!digits.is_empty()).then(|| digits.parse().unwrap_or(usize::MAX)), rest)
}

fn is_separator(c: char) -> bool {
    is_space(c) || ",;.!-_*/<>[](){}|#•".contains(c)
}

fn words(text: &str, span: Range<usize>) -> impl Iterator<Item = Range<usize>> + Clone {
    let parts = text[span.clone()].split_inclusive(is_separator).scan(span.start, |at, part| {
        let start = std::mem::replace(at, *at + part.len());
        Some(start..start + part.trim_end_matches(is_separator).len())
    });
    let without_verb = |word: Range<usize>| match text[word.clone()].strip_prefix("move") {
        Some(rest) if rest.starts_with(char::is_uppercase) => word.start + 4..word.end,
        _ => word,
    };
    parts.filter(|word| !word.is_empty()).map(without_verb)
}

/// The clauses of the line `text[line]`.
pub(super) fn clauses(text: &str, line: Range<usize>) -> Vec<Clause> {
    let is_comment = |&(at, _): &(usize, &str)| {
        !text[line.start + at + 1..].starts_with(|c: char| c.is_ascii_digit()) || at == 0
    };
    let end =
        text[line.clone()].match_indices('#').find(is_comment).map_or(line.end, |(at, _)| line.start + at);
    let colons = text[line.start..end].match_indices([':', '=']).map(|(at, _)| line.start + at);
    let (mut found, mut label, mut start) = (Vec::new(), Title::default(), line.start);
    for colon in colons.filter(|&at| !text[at + 1..].starts_with('>')) {
        // A label reaches back to the line's start, or else is the last word.
        let before = text[start..colon].trim_end_matches(is_space);
        let mark = before
            .rfind([',', '\t', '|', ';', ']', '('])
            .max(before.rfind("  "))
            .filter(|&at| !before[at..].ends_with(')'));
        let is_first = start == line.start && text[colon..].starts_with(':');
        let label_start = start + mark.or_else(|| before.rfind(' ').filter(|_| !is_first)).unwrap_or(0);
        let next = Title::of([&text[label_start..colon]]);
        found.push(clause(text, start..label_start, std::mem::replace(&mut label, next)));
        start = colon + 1;
    }
    found.push(clause(text, start..end, label));
    found
}

fn clause(text: &str, span: Range<usize>, label: Title) -> Clause {
    let mut found =
        Clause { moves_blank: label.has(&BLANK_WORDS).then_some(true), label, ..Clause::default() };
    let is_ways = |word: &str| ways(word).all(|way| way.is_some());
    let has_letters = words(text, span.clone()).any(|word| {
        text[word.clone()].contains(char::is_lowercase) && is_ways(&text[word.clone()])
            || text[word.clone()].contains(['U', 'D', 'L', 'R']) && is_ways(&text[word])
    });
    let (mut all, mut previous, mut others) = (words(text, span.clone()).peekable(), "", Vec::new());
    let mut tile = None;
    while let Some(place) = all.next() {
        let (word, next) = (&text[place.clone()], all.peek().map_or("", |next| &text[next.clone()]));
        let (before, after) = (&text[span.start..place.start], &text[place.end..span.end]);
        let is = |word: &str, any: &str| any.split(' ').any(|other| other.eq_ignore_ascii_case(word));
        match split_number(word) {
            (Some(from), "")
                if after.starts_with('>')
                    && let (Some(to), "") = split_number(next) =>
            {
                found.moves.push(WrittenMove::Cells(from, to));
                all.next();
            }
            (Some(_), "") if is(next, "moves steps") => {
                others.extend(after.trim_end().ends_with("left").then_some(place))
            }
            _ if is(word, FIGURES) && next.starts_with(|c: char| c.is_ascii_digit()) => drop(all.next()),
            (Some(_), "")
                if is(previous, "step") || has_letters && before.ends_with('(') && after.starts_with(')') => {
            }
            (Some(_), "")
                if tile.is_none()
                    && found.moves.is_empty()
                    && !next.is_empty()
                    && (after.starts_with(". ")
                        || after.starts_with(')')
                        || has_letters && after.starts_with(" - ")) => {}
            (Some(number), "") => found.moves.extend(tile.replace(number).map(WrittenMove::Tile)),
            // Between words, an arrow only says "then".
            (None, "→")
                if has_letters
                    || before.trim_end().ends_with(|c: char| c.is_ascii_digit())
                        && next.starts_with(|c: char| c.is_ascii_digit())
                        && !text[span.clone()].contains(['←', '↑', '↓']) => {}
            (None, "B" | "W") if tile.is_none() => {
                tile = word.chars().next().and_then(hop::tile).map(usize::from)
            }
            (number, rest) if is_ways(rest) => {
                let (mut number, mut at) = (number.or(tile.take()), place.end - rest.len());
                // In `7L4U` each number names a tile.
                for part in rest.split_inclusive(|c: char| {
                    rest.len() < word.len()
                        && !c.is_ascii_digit()
                        && !c.is_lowercase()
                        && rest.contains(|c: char| c.is_ascii_digit())
                }) {
                    let (own, letters) = split_number(part);
                    at += part.len();
                    found.moves.push(WrittenMove::Ways(
                        own.or(number.take()),
                        (at - letters.len()) as u32..at as u32,
                    ));
                }
            }
            _ if is(word, FILLERS) => {
                found.has_verb |= is(word, "move moved slide tile");
                let is_blank = BLANK_WORDS.iter().any(|blank| is(word, blank));
                found.moves_blank = if is_blank {
                    Some(true)
                } else {
                    found.moves_blank.or(is(word, "tile piece").then_some(false))
                };
                found.has_other_words |= is(word, "start goal none root end") && !has_letters;
            }
            _ => others.push(place),
        }
        previous = word;
    }
    found.moves.extend(tile.map(WrittenMove::Tile));
    let named_ways = found.moves.iter().filter(|written| matches!(written, WrittenMove::Ways(..))).count();
    let is_inside = |word: &Range<usize>| matches!((found.moves.first(), found.moves.last()), (Some(WrittenMove::Ways(_, first)), Some(WrittenMove::Ways(_, last))) if (first.start as usize..last.end as usize).contains(&word.start));
    found.stray =
        others.first().filter(|word| others.len() == 1 && named_ways >= 3 && is_inside(word)).cloned();
    found.has_other_words |= !others.is_empty();
    if found.has_other_words {
        found.moves.clear();
    }
    found
}
