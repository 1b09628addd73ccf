//! Which of a text's lists of moves is its path.

use std::ops::Range;

use super::directions::{Clause, WrittenMove, clauses, ways};
use super::player::Player;
use super::playing::{FORMS, MoveReader, ReadFor, is_numbers};
use crate::notation::error::{Passage, ReadError, quoted};
use crate::notation::find::Title;
use crate::notation::moves::Notation;

pub(super) const PATH_WORDS: [&str; 10] =
    ["solution", "path", "moves", "steps", "actions", "plan", "sequence", "route", "directions", "tiles"];
const OTHER_LISTS: [&str; 12] = [
    "order",
    "legal",
    "possible",
    "available",
    "valid",
    "allowed",
    "key",
    "legend",
    "last",
    "first",
    "tried",
    "operators",
];

/// The error for the bytes `span` of a whole text.
pub(super) fn error_in(text: &str, span: Range<usize>, cause: String) -> ReadError {
    let start = text[..span.start].rfind(['\n', '\r']).map_or(0, |end| end + 1);
    let source = Passage::new(
        1 + text[..start].matches('\n').count(),
        &text[start..text.ceil_char_boundary(span.end + 100)],
    );
    source.error(&(span.start - start..span.end - start), cause)
}

pub(super) fn not_a_move(text: &str, word: Range<usize>) -> ReadError {
    error_in(text, word.clone(), format!("{} is not a move; {FORMS}", quoted(&text[word])))
}

fn begins_with_number(list: &Clause) -> bool {
    matches!(list.moves.first(), Some(WrittenMove::Tile(_)))
}

impl<'a> MoveReader<'a> {
    /// The moves on `lines`, if they have any. `has_boards` says that the text holds more than these lines.
    pub fn read(
        &self,
        lines: impl Iterator<Item = Range<usize>>,
        has_boards: bool,
    ) -> Result<Option<Player<'a>>, ReadError> {
        let (mut lists, mut heading, mut has_more) = (Vec::<Clause>::new(), Title::default(), has_boards);
        for line in lines.take_while(|_| self.limits.check().is_ok()) {
            for mut clause in clauses(self.text, line.clone()) {
                let is_labelled = !clause.label.is_empty();
                if is_labelled && clause.moves.is_empty() && !clause.has_other_words {
                    heading = clause.label.clone();
                } else if !is_labelled {
                    clause.label = heading.clone();
                }
                if let Some(stray) = clause.stray.take().filter(|_| !clause.label.has(&OTHER_LISTS)) {
                    return Err(not_a_move(self.text, stray));
                }
                has_more |= clause.has_other_words || is_labelled && !clause.label.has(&PATH_WORDS);
                let is_step = clause.moves.len() == 1
                    && !matches!(&clause.moves[..], [WrittenMove::Ways(_, word)] if ways(&self.text[word.start as usize..word.end as usize]).nth(1).is_some());
                let continues = |list: &&mut Clause| {
                    begins_with_number(list) == begins_with_number(&clause)
                        && (list.label == clause.label && is_step
                            || !is_labelled && (list.label == clause.label || clause.label.is_empty()))
                };
                match lists.iter_mut().rev().take(8).find(continues) {
                    _ if clause.moves.is_empty() => {}
                    Some(list) => list.moves.append(&mut clause.moves),
                    None => lists.push(clause),
                }
            }
        }
        lists.retain(|list| !list.label.has(&OTHER_LISTS));
        let has_directions = !lists.iter().all(is_numbers);
        has_more |= lists.len() > 1;
        lists.retain(|list| if has_directions { !is_numbers(list) } else { self.are_tiles(list, has_more) });
        if lists.iter().any(|list| list.label.has(&PATH_WORDS)) {
            lists.retain(|list| list.label.has(&PATH_WORDS));
        }
        let mut players = lists.iter().map(|list| self.play_either_way(list));
        let Some(first) = players.next().transpose()? else { return Ok(None) };
        for other in players {
            if other?.steps != first.steps {
                return Err(ReadError::new("it has several lists of moves, and they differ; print only one"));
            }
        }
        // A number alone that moves nothing is a count.
        let is_count = matches!(lists[0].moves[..], [WrittenMove::Tile(_)])
            && self.read_for == ReadFor::Marking
            && self.notation != Notation::Numbers
            && !lists[0].has_verb
            && (first.stuck || !lists[0].label.is_empty() && !first.solves());
        let is_no_tile = |written: &WrittenMove| matches!(*written, WrittenMove::Tile(number) if number == 0 || first.steps.len() == 1 && !self.puzzle.start().tiles().iter().any(|&tile| usize::from(tile) == number));
        let are_counts =
            self.read_for == ReadFor::Marking && first.stuck && lists[0].moves.iter().any(is_no_tile);
        Ok((!is_count && !are_counts).then_some(first))
    }

    /// Whether numbers are the tiles moved, and not counts.
    fn are_tiles(&self, list: &Clause, has_more: bool) -> bool {
        let counts_up = (0..2).any(|first| {
            list.moves
                .iter()
                .zip(first..)
                .all(|(written, n)| matches!(written, WrittenMove::Tile(tile) if *tile == n))
        });
        !has_more
            || list.has_verb && !counts_up
            || list.label.has(&PATH_WORDS) && list.moves.len() > 1 && !counts_up
    }
}
