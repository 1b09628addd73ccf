//! Which of a text's lists of moves is its path.

use std::ops::Range;

use super::directions::{Clause, WrittenMove, clauses, ways};
use super::player::Player;
use crate::notation::error::{Passage, ReadError, quoted};
use crate::notation::find::Title;
use crate::notation::moves::{Notation, has_letters};
use crate::puzzle::{Direction, Puzzle, Step};
use crate::search::Limits;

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
const FORMS: &str = "use U, D, L and R, tile numbers, or a list of boards";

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

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ReadFor {
    /// The text is meant to reach the goal, and may hold counts that look like moves.
    Marking,
    Playing,
    /// The moves are taken back, the last first.
    Undoing,
}

pub(super) struct MoveReader<'a> {
    pub puzzle: &'a Puzzle,
    pub text: &'a str,
    pub notation: Notation,
    pub limits: &'a Limits,
    pub read_for: ReadFor,
}

fn is_numbers(list: &Clause) -> bool {
    list.moves.iter().all(|written| matches!(written, WrittenMove::Tile(_)))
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
                    is_numbers(list) == is_numbers(&clause)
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

    /// Numbers before moves name tiles, unless they only count the moves.
    fn play_either_way(&self, list: &Clause) -> Result<Player<'a>, ReadError> {
        let moves_blank = list.moves_blank.unwrap_or(self.notation == Notation::Blank);
        let named = self.play(&list.moves, Some(list.moves_blank == Some(true)), moves_blank)?;
        let number = |written: &WrittenMove| match *written {
            WrittenMove::Ways(tile, _) => tile,
            WrittenMove::Tile(tile) => Some(tile),
            WrittenMove::Cells(..) => None,
        };
        if !named.stuck || named.stop.is_some() || list.moves.iter().all(|written| number(written).is_none())
        {
            return Ok(named);
        }
        let first = number(&list.moves[0]);
        let other = if is_numbers(list) {
            (first == Some(list.moves.len() - 1))
                .then(|| self.play(&list.moves[1..], None, false).ok().filter(Player::solves))
                .flatten()
        } else {
            let plain = self.play(&list.moves, None, moves_blank).ok().filter(|plain| plain.steps.len() > 1);
            let is_length = |plain: &Player| {
                list.moves[1..].iter().all(|written| number(written).is_none())
                    && first == Some(plain.steps.len())
            };
            let counts_up = (0..2)
                .any(|from| list.moves.iter().zip(from..).all(|(written, n)| number(written) == Some(n)));
            let by_blank = || {
                self.play(&list.moves, Some(true), true).ok().filter(|by_blank| {
                    moves_blank && by_blank.steps.len() > named.steps.len() || moves_blank && !by_blank.stuck
                })
            };
            plain.filter(|plain| counts_up || is_length(plain)).or_else(by_blank)
        };
        Ok(other.unwrap_or(named))
    }

    /// `named` says whether the way after a tile's number is the blank's, or is `None` to ignore those numbers.
    pub fn play(
        &self,
        moves: &[WrittenMove],
        named: Option<bool>,
        moves_blank: bool,
    ) -> Result<Player<'a>, ReadError> {
        let refuse = |what: &str| {
            Err(ReadError::new(format!(
                "{what} cannot say this puzzle's moves; list the boards, or FROM>TO cells"
            )))
        };
        let mut player = Player::new(self.puzzle, self.limits);
        let (has_letters, has_numbers) =
            (has_letters(self.puzzle), Notation::Numbers.usable_on(self.puzzle) == Some(Notation::Numbers));
        let is_mixed = moves.iter().any(|written| matches!(written, WrittenMove::Ways(..)));
        let is_undoing = self.read_for == ReadFor::Undoing;
        for place in 0..moves.len() {
            let written = &moves[if is_undoing { moves.len() - 1 - place } else { place }];
            let (tile, word) = match written {
                _ if player.stuck => break,
                WrittenMove::Tile(number) if is_mixed => {
                    return Err(ReadError::new(format!(
                        "the number {number} stands before no direction; {FORMS}"
                    )));
                }
                WrittenMove::Tile(_) if !has_numbers => return refuse("tile numbers"),
                &WrittenMove::Tile(number) => {
                    player.move_tile(number);
                    continue;
                }
                &WrittenMove::Cells(from, to) => {
                    player.play(Some(if is_undoing { Step::new(to, from) } else { Step::new(from, to) }));
                    continue;
                }
                WrittenMove::Ways(tile, word) => {
                    (tile.filter(|_| named.is_some()), word.start as usize..word.end as usize)
                }
            };
            let forwards = ways(&self.text[word]).flatten().enumerate();
            let in_turn: Box<dyn Iterator<Item = _>> = match is_undoing {
                true => Box::new(
                    forwards
                        .map(|(index, ((down, right), times))| (index, ((-down, -right), times)))
                        .collect::<Vec<_>>()
                        .into_iter()
                        .rev(),
                ),
                false => Box::new(forwards),
            };
            for (index, ((down, right), times)) in in_turn {
                if player.stuck {
                    break;
                }
                let direction =
                    [(-1, 0), (1, 0), (0, -1), (0, 1)].iter().position(|&way| way == (down, right));
                match (
                    tile.filter(|&tile| index == 0 && tile > 0),
                    direction.map(|index| Direction::ALL[index]),
                ) {
                    (Some(_), _) if times != 1 => {
                        return Err(ReadError::new("a move has both a tile's number and a count"));
                    }
                    (Some(tile), _) => {
                        let way = if named == Some(true) { (-down, -right) } else { (down, right) };
                        if !player.move_tile_towards(tile, way) {
                            return refuse("a tile and a direction");
                        }
                    }
                    (None, Some(way)) if has_letters => player
                        .move_blank(if moves_blank || tile == Some(0) { way } else { way.opposite() }, times),
                    _ => return refuse("letters"),
                }
            }
        }
        Ok(player)
    }
}
