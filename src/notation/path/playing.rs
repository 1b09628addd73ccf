//! Playing one list of written moves.

use super::directions::{Clause, WrittenMove, ways};
use super::player::Player;
use crate::notation::error::ReadError;
use crate::notation::moves::{Notation, has_letters};
use crate::puzzle::{Direction, Puzzle, Step};
use crate::search::Limits;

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

pub(super) const FORMS: &str = "use U, D, L and R, tile numbers, or a list of boards";

pub(super) fn is_numbers(list: &Clause) -> bool {
    list.moves.iter().all(|written| matches!(written, WrittenMove::Tile(_)))
}

impl<'a> MoveReader<'a> {
    /// Numbers before moves name tiles, unless they only count the moves.
    pub(super) fn play_either_way(&self, list: &Clause) -> Result<Player<'a>, ReadError> {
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
                    moves_blank && (by_blank.steps.len() > named.steps.len() || !by_blank.stuck)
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
