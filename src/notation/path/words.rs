//! The moves that a line spells out: directions, numbers and cell pairs, each list under its label.

use std::ops::Range;

use crate::notation::find::{Title, hop, is_space};
use crate::puzzle::{Direction, Step};

/// Rows down and columns to the right, each -1, 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Way(pub i8, pub i8);

/// The first four are in the order of [`Direction::ALL`].
const WAYS: [(&[&str], Way); 8] = [
    (&["up", "u", "north", "↑", "⬆"], Way(-1, 0)),
    (&["down", "d", "south", "↓", "⬇"], Way(1, 0)),
    (&["left", "l", "west", "←", "⬅"], Way(0, -1)),
    (&["right", "r", "east", "→", "➡"], Way(0, 1)),
    (&["↖"], Way(-1, -1)),
    (&["↗"], Way(-1, 1)),
    (&["↙"], Way(1, -1)),
    (&["↘"], Way(1, 1)),
];
const FILLERS: &str = "move moved moving slide slid go action actions direction directions dir step the to then \
                       and solution optimal shortest path moves steps tile piece deque swap with";
/// These may stand among directions, but numbers beside them are no moves.
const ENDS: &str = "start goal none root end";
/// These may lead up to a list of directions, but not to a single one: "the path is right".
const VERBS: &str = "is are was found";
const COUNTED: &str = "moves steps nodes states cost length depth";
const BLANK_WORDS: &str = "blank space empty zero gap";

impl Way {
    /// The way that `word` names, if that is all it does.
    pub fn named(word: &str) -> Option<Self> {
        WAYS.iter()
            .find(|(names, _)| names.iter().any(|name| name.eq_ignore_ascii_case(word)))
            .map(|way| way.1)
    }

    pub fn direction(self) -> Option<Direction> {
        WAYS.iter().zip(Direction::ALL).find(|((_, way), _)| *way == self).map(|(_, direction)| direction)
    }

    pub fn reversed_if(self, is_reversed: bool) -> Self {
        if is_reversed { Self(-self.0, -self.1) } else { self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Word {
    Way(Way),
    /// The 3 of `L3`.
    Run(u32),
    Number(u32),
    Cells(Step),
    /// The list goes on, on the line with this number.
    Line(u32),
}

/// What stands after one label, or on a line without one.
#[derive(Default)]
pub(super) struct Clause {
    pub label: Title,
    pub words: Vec<Word>,
    /// Whether it has directions or cell pairs, and not only numbers.
    pub has_moves: bool,
    /// Whether its words say that the blank moves, or that a tile does.
    pub moves_blank: Option<bool>,
    /// Whether a word such as `move` stands before its numbers.
    pub has_verb: bool,
    pub is_prose: bool,
    /// The one word among many moves that is none.
    pub stray: Option<Range<usize>>,
}

fn is(word: &str, any: &str) -> bool {
    any.split(' ').any(|other| other.eq_ignore_ascii_case(word))
}

fn number(word: &str) -> Option<u32> {
    (!word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit()))
        .then(|| word.parse().unwrap_or(u32::MAX))
}

/// The parts of `left`, `R2DL3`, `7L4U` or `UpUp`, with `None` for a rest that is no move.
fn spell(mut rest: &str) -> impl Iterator<Item = Option<Word>> {
    let numeral = if rest.starts_with(|c: char| c.is_ascii_digit()) { Word::Number } else { Word::Run };
    std::iter::from_fn(move || {
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        let starts =
            |name: &&&str| rest.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name));
        let way = || WAYS.iter().find_map(|(names, way)| Some((names.iter().find(starts)?.len(), *way)));
        let (length, word) = match number(&rest[..digits]) {
            _ if rest.is_empty() => return None,
            Some(number) => (digits, Some(numeral(number))),
            None => way().map_or((rest.len(), None), |(length, way)| (length, Some(Word::Way(way)))),
        };
        rest = rest[length..].trim_start_matches('\u{fe0f}');
        Some(word)
    })
}

fn is_moves(word: &str) -> bool {
    spell(word).all(|part| part.is_some())
}

fn split(text: &str, span: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let parts = text[span].split(|c| is_space(c) || ",;.!-_*/<>[](){}|#•".contains(c));
    parts.filter(|part| !part.is_empty()).map(|part| {
        let word =
            part.strip_prefix("move").filter(|rest| rest.starts_with(char::is_uppercase)).unwrap_or(part);
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        start..start + word.len()
    })
}

/// The clauses of the line `text[line]`.
pub(super) fn clauses(text: &str, line: Range<usize>) -> Vec<Clause> {
    let places =
        |signs: &'static [char]| text[line.clone()].match_indices(signs).map(|(at, _)| line.start + at);
    let is_comment =
        |&at: &usize| at == line.start || !text[at + 1..].starts_with(|c: char| c.is_ascii_digit());
    let end = places(&['#']).find(is_comment).unwrap_or(line.end);
    let (mut found, mut label, mut start) = (Vec::new(), Title::default(), line.start);
    for colon in places(&[':', '=']).filter(|&at| at < end && !text[at + 1..].starts_with('>')) {
        // A label reaches back to the line's start, or else is the last word.
        let before = text[start..colon].trim_end_matches(is_space);
        let mark = before.rfind([',', '\t', '|', ';', ']', '(']).max(before.rfind("  "));
        let mark = mark.filter(|_| !before.ends_with(')'));
        let is_first = start == line.start && text[colon..].starts_with(':');
        let label_start = start + mark.or_else(|| before.rfind(' ').filter(|_| !is_first)).unwrap_or(0);
        let next = Title::of([&text[label_start..colon]]);
        found.push(clause(text, start..label_start, std::mem::replace(&mut label, next)));
        start = colon + 1;
    }
    found.push(clause(text, start..end, label));
    found
}

/// `span` without the counts that may follow its moves in parentheses: `UURD (4 moves, 9 nodes)`.
fn without_remark(text: &str, span: Range<usize>) -> Range<usize> {
    let words = |span| split(text, span).map(|word| &text[word]);
    let is_way = |word: &str| number(word).is_none() && is_moves(word);
    match text[span.clone()].trim_end().strip_suffix(')').and_then(|rest| rest.rfind(" (")) {
        Some(open)
            if words(span.start..span.start + open).next().is_some_and(is_way)
                && !words(span.start + open..span.end).any(is_way)
                && words(span.start + open..span.end).any(|word| is(word, COUNTED)) =>
        {
            span.start..span.start + open
        }
        _ => span,
    }
}

fn clause(text: &str, span: Range<usize>, label: Title) -> Clause {
    let moves_blank = label.has(BLANK_WORDS).then_some(true);
    let mut found = Clause { moves_blank, label, ..Clause::default() };
    let span = without_remark(text, span);
    let words = || split(text, span.clone()).map(|word| &text[word]);
    let has_letters = words().any(|word| word.starts_with(char::is_alphabetic) && is_moves(word));
    let is_swap = words().any(|word| is(word, "swap"));
    let has_arrows = text[span.clone()].contains(['←', '↑', '↓']);
    let ends_in_left = text[span.clone()].trim_end().ends_with("left");
    // Each other word, with how many words of directions come before it.
    let (mut others, mut directions) = (Vec::new(), 0);
    let (mut all, mut previous) = (split(text, span.clone()).peekable(), "");
    while let Some(place) = all.next() {
        let (word, next) = (&text[place.clone()], all.peek().map_or("", |next| &text[next.clone()]));
        let (before, after) = (&text[span.start..place.start], &text[place.end..span.end]);
        let is_first = found.words.is_empty() && !next.is_empty();
        let numbers_a_step = is(previous, "step")
            || has_letters && before.ends_with('(') && after.starts_with(')')
            || is_first && (after.starts_with(". ") || after.starts_with(')'))
            || is_first && has_letters && after.starts_with(" - ");
        match (number(word), number(next)) {
            (Some(from), Some(to)) if after.starts_with('>') => {
                found.words.push(Word::Cells(Step::new(from as usize, to as usize)));
                all.next();
            }
            (Some(_), _) if is(next, "moves steps") => {
                others.extend(ends_in_left.then_some((place, directions)));
            }
            (Some(_), _) if numbers_a_step => {}
            (Some(0), _) if is_swap => {}
            (Some(number), _) => found.words.push(Word::Number(number)),
            (_, Some(_)) if is(word, "length cost depth") => drop(all.next()),
            // Between words or numbers, an arrow only says "then".
            (_, next)
                if word == "→" && (has_letters || !has_arrows && next.and(number(previous)).is_some()) => {}
            _ if let "B" | "W" = word => {
                found.words.extend(word.chars().filter_map(hop::tile).map(|tile| Word::Number(tile.into())));
            }
            _ if is_moves(word) => {
                found.words.extend(spell(word).flatten());
                directions += 1;
            }
            _ if is(word, BLANK_WORDS) => found.moves_blank = Some(true),
            _ if is(word, ENDS) => found.is_prose |= !has_letters,
            _ if is(word, FILLERS) => {
                found.has_verb |= is(word, "move moved slide tile swap");
                found.moves_blank = found.moves_blank.or(is(word, "tile piece").then_some(false));
            }
            _ => others.push((place, directions)),
        }
        previous = word;
    }
    if found.words.iter().filter(|word| matches!(word, Word::Way(_))).count() > 1 {
        others.retain(|(word, before)| *before > 0 || !is(&text[word.clone()], VERBS));
    }
    if let [(word, before)] = &others[..]
        && directions >= 3
        && (1..directions).contains(before)
    {
        found.stray = Some(word.clone());
    }
    found.is_prose |= !others.is_empty();
    if found.is_prose {
        found.words.clear();
    }
    found.has_moves = found.words.iter().any(|word| !matches!(word, Word::Number(_)));
    found
}
