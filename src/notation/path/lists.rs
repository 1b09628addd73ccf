//! Which of a text's lists of moves is its path.

use std::ops::Range;

use super::answer::{Answer, ReadFor};
use super::numbers::{FORMS, count_up};
use super::player::Player;
use super::words::{Clause, Word, clauses};
use crate::notation::error::{ReadError, quoted};
use crate::notation::find::Title;
use crate::notation::moves::Notation;

pub(super) const PATH_WORDS: &str = "solution path moves steps actions plan sequence route directions tiles";
/// Labels of moves that are no path.
const OTHER_LISTS: &str =
    "order legal possible available valid allowed key legend last first tried operators";

pub(super) fn several_differ() -> ReadError {
    ReadError::new("it has several lists of moves, and they differ; print only one")
}

/// Whether `clause` goes on with `list`: under the same label one move at a time, or else without a label.
fn continues(list: &Clause, clause: &Clause, is_labelled: bool) -> bool {
    let is_one_move = clause.words.len() == 1
        || clause.words.iter().filter(|word| matches!(word, Word::Way(_))).count() == 1;
    list.has_moves == clause.has_moves
        && (list.label == clause.label && (is_one_move || !is_labelled) || clause.label.is_empty())
}

impl<'a> Answer<'a> {
    pub(super) fn not_a_move(&self, word: Range<usize>) -> ReadError {
        self.error(word.clone(), format!("{} is not a move; {FORMS}", quoted(&self.text[word])))
    }

    /// The moves on `lines`, if they have any. `has_boards` says that the text holds more than these lines.
    pub(super) fn moves_on(
        &self,
        lines: impl Iterator<Item = (Range<usize>, usize)>,
        has_boards: bool,
    ) -> Result<Option<Player<'a>>, ReadError> {
        let (mut lists, has_more) = self.lists(lines)?;
        if lists.iter().any(|list| list.has_moves) {
            lists.retain(|list| list.has_moves);
        } else if has_boards || has_more || lists.len() > 1 {
            let is_announced =
                |list: &Clause| list.has_verb || list.label.has(PATH_WORDS) && list.words.len() > 1;
            lists.retain(|list| is_announced(list) && !count_up(&list.words));
        }
        if lists.iter().any(|list| list.label.has(PATH_WORDS)) {
            lists.retain(|list| list.label.has(PATH_WORDS));
        }
        let mut players = lists.iter().map(|list| self.play_list(list));
        let Some(first) = players.next().transpose()? else { return Ok(None) };
        for other in players {
            if other?.path.steps != first.path.steps {
                return Err(several_differ());
            }
        }
        Ok((!self.is_only_counts(&lists[0], &first)).then_some(first))
    }

    /// The lists that could be a path, and whether there are words or figures besides.
    fn lists(
        &self,
        lines: impl Iterator<Item = (Range<usize>, usize)>,
    ) -> Result<(Vec<Clause>, bool), ReadError> {
        let (mut lists, mut heading, mut has_more) = (Vec::<Clause>::new(), Title::default(), false);
        for (line, number) in lines.take_while(|_| self.limits.check().is_ok()) {
            for mut clause in clauses(self.text, line) {
                let is_labelled = !clause.label.is_empty();
                if !is_labelled {
                    clause.label = heading.clone();
                } else if clause.words.is_empty() && !clause.is_prose {
                    heading = clause.label.clone();
                }
                if let Some(stray) = clause.stray.take().filter(|_| !clause.label.has(OTHER_LISTS)) {
                    return Err(self.not_a_move(stray));
                }
                has_more |= clause.is_prose || is_labelled && !clause.label.has(PATH_WORDS);
                match lists.iter_mut().rev().take(8).find(|list| continues(list, &clause, is_labelled)) {
                    _ if clause.words.is_empty() => {}
                    Some(list) => {
                        list.words.extend([Word::Line(number as u32)].into_iter().chain(clause.words))
                    }
                    None => lists.push(clause),
                }
            }
        }
        lists.retain(|list| !list.label.has(OTHER_LISTS));
        Ok((lists, has_more))
    }

    /// Whether numbers that were played as tiles turn out to be counts.
    fn is_only_counts(&self, list: &Clause, played: &Player) -> bool {
        let is_tile = |number| self.puzzle.start().tiles().iter().any(|&tile| u32::from(tile) == number);
        let moves_nothing = played.stuck && played.path.steps.len() == 1;
        match list.words[..] {
            _ if list.has_moves || self.read_for != ReadFor::Marking => false,
            [_] if self.notation != Notation::Numbers && !list.has_verb => {
                played.stuck || !list.label.is_empty() && !played.solves()
            }
            _ if moves_nothing => {
                list.words.iter().any(|word| matches!(*word, Word::Number(n) if n == 0 || !is_tile(n)))
            }
            _ => played.stuck && list.words.contains(&Word::Number(0)),
        }
    }
}
