//! Playing one list of moves, whose numbers may be tiles, run lengths or mere counts.

use super::answer::{Answer, ReadFor};
use super::player::Player;
use super::words::{Clause, Way, Word};
use crate::notation::error::ReadError;
use crate::notation::moves::{Notation, has_letters};

pub(super) const FORMS: &str = "use U, D, L and R, tile numbers, or a list of boards";

/// How many steps may be copied while moves that fit several tiles are tried.
const MOST_COPIED: usize = 1 << 24;

/// What the numbers among directions are.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Numbers {
    /// `7 Left`
    TileBefore,
    /// `Left 7`
    TileAfter,
    /// `Left 2`
    Runs,
    /// `1 Left 2 Up`
    Counts,
}

#[derive(Clone, Copy)]
enum Move {
    /// The way that the blank goes, and how often.
    Blank(Way, u32),
    /// A tile's number, and the way that it goes.
    Tile(u32, Way),
    Other(Word),
}

/// Whether the numbers among `words` are 0, 1, 2 … or 1, 2, 3 …, perhaps several times over.
pub(super) fn count_up(words: &[Word]) -> bool {
    let numbers = words.iter().filter_map(|word| if let Word::Number(n) = *word { Some(n) } else { None });
    let counts =
        |run: &[u32]| run.len() > 1 && run[0] <= 1 && run.windows(2).all(|pair| pair[1] - pair[0] == 1);
    Vec::from_iter(numbers).chunk_by(|a, b| a < b).all(counts)
}

fn cannot_say(what: &str) -> ReadError {
    ReadError::new(format!("{what} cannot say this puzzle's moves; list the boards, or FROM>TO cells"))
}

impl<'a> Answer<'a> {
    /// A number before a direction names the tile. Where that fails, the reading that gets furthest counts.
    pub(super) fn play_list(&self, list: &Clause) -> Result<Player<'a>, ReadError> {
        let (words, says_blank) = (&list.words[..], list.moves_blank == Some(true));
        let play =
            |words, numbers, is_blanks_way| self.play(self.moves(list, words, numbers, is_blanks_way)?);
        let literal = play(words, Numbers::TileBefore, says_blank);
        if literal.as_ref().is_ok_and(|player| !player.stuck || player.path.stop.is_some()) {
            return literal;
        }
        let ways = words.iter().filter(|word| matches!(word, Word::Way(_))).count();
        let numbers = words.iter().filter(|word| matches!(word, Word::Number(_))).count();
        let runs = words.iter().filter(|word| matches!(word, Word::Run(_))).count();
        let mut readings = Vec::new();
        if ways > 1 && numbers == ways && count_up(words) {
            readings.push(play(words, Numbers::Counts, false));
        }
        if let [Word::Number(length), rest @ ..] | [rest @ .., Word::Number(length)] = words {
            let fits = |player: &Player| *length > 1 && player.path.steps.len() == *length as usize;
            let is_sure = |player: &Player| player.solves() || list.has_moves && !player.stuck;
            readings.extend(
                play(rest, Numbers::TileBefore, false).into_iter().filter(fits).filter(is_sure).map(Ok),
            );
        }
        let may_be_blanks_way = list.moves_blank.is_none() && self.notation == Notation::Blank;
        if ways > 0 && numbers > 0 {
            readings.extend(may_be_blanks_way.then(|| play(words, Numbers::TileBefore, true)));
            readings.push(play(words, Numbers::Runs, false));
        }
        // One `L5` is a run that is too long, rather than tile 5.
        if ways > 0 && numbers == ways || ways > 1 && runs == ways && self.read_for == ReadFor::Marking {
            readings.push(play(words, Numbers::TileAfter, says_blank));
            readings.extend(may_be_blanks_way.then(|| play(words, Numbers::TileAfter, true)));
        }
        let reach = |reading: &Result<Player, _>| {
            reading.as_ref().ok().map(|player| (player.solves(), !player.stuck, player.path.steps.len()))
        };
        readings.into_iter().fold(literal, |best, next| if reach(&next) > reach(&best) { next } else { best })
    }

    /// The moves of `words`, a part of `list`, in the order of play. Beside a tile's number, a direction is that
    /// tile's unless it `is_blanks_way`.
    fn moves(
        &self,
        list: &Clause,
        words: &[Word],
        numbers: Numbers,
        is_blanks_way: bool,
    ) -> Result<impl Iterator<Item = Move> + Clone, ReadError> {
        let moves_blank = list.moves_blank.unwrap_or(self.notation == Notation::Blank);
        let (undoes, has_moves) = (self.read_for == ReadFor::Undoing, list.has_moves);
        let around = move |at: usize| (words.get(at.wrapping_sub(1)), words[at], words.get(at + 1));
        for at in (0..words.len()).filter(|_| has_moves) {
            match (numbers, around(at)) {
                (Numbers::TileBefore, (Some(Word::Number(_)), Word::Way(_), Some(Word::Run(_)))) => {
                    return Err(ReadError::new("a move has both a tile's number and a count"));
                }
                (Numbers::TileBefore, (_, Word::Number(_), Some(Word::Way(_))))
                | (Numbers::TileAfter | Numbers::Runs, (Some(Word::Way(_)), ..))
                | (Numbers::Counts, _) => {}
                (_, (_, Word::Number(number), _)) => {
                    return Err(ReadError::new(format!(
                        "the number {number} belongs to no direction; {FORMS}"
                    )));
                }
                _ => {}
            }
        }
        let order = (0..words.len()).map(move |at| if undoes { words.len() - 1 - at } else { at });
        Ok(order.filter_map(move |at| {
            let (before, way, after) = match around(at) {
                (before, Word::Way(way), after) => (before, way.reversed_if(undoes), after),
                (_, Word::Number(_) | Word::Run(_), _) if has_moves => return None,
                (_, Word::Cells(step), _) if undoes => {
                    return Some(Move::Other(Word::Cells(step.reversed())));
                }
                (_, other, _) => return Some(Move::Other(other)),
            };
            Some(match (numbers, before, after) {
                (Numbers::TileAfter, _, Some(&(Word::Number(tile) | Word::Run(tile))))
                | (Numbers::TileBefore, Some(&Word::Number(tile)), _) => match tile {
                    0 => Move::Blank(way, 1),
                    _ => Move::Tile(tile, way.reversed_if(is_blanks_way)),
                },
                (_, _, Some(&Word::Run(times))) | (Numbers::Runs, _, Some(&Word::Number(times))) => {
                    Move::Blank(way.reversed_if(!moves_blank), times)
                }
                _ => Move::Blank(way.reversed_if(!moves_blank), 1),
            })
        }))
    }

    fn play(&self, moves: impl Iterator<Item = Move> + Clone) -> Result<Player<'a>, ReadError> {
        let mut player = Player::new(self.puzzle, self.limits);
        let has_letters = has_letters(self.puzzle);
        let has_numbers = Notation::Numbers.usable_on(self.puzzle) == Some(Notation::Numbers);
        for written in moves.clone() {
            match written {
                _ if player.stuck => break,
                Move::Blank(way, times) => {
                    let direction =
                        way.direction().filter(|_| has_letters).ok_or_else(|| cannot_say("letters"))?;
                    player.move_blank(direction, times as usize);
                }
                Move::Tile(tile, way) => match &player.moves_of(tile, way)[..] {
                    [] => player.play(None),
                    [only] => player.play_all(only),
                    _ => return self.cheapest(moves).ok_or_else(|| cannot_say("a tile and a direction")),
                },
                Move::Other(Word::Cells(step)) => player.play(Some(step)),
                Move::Other(Word::Line(line)) => player.start_line(line as usize),
                Move::Other(Word::Number(tile)) if has_numbers => player.move_tile(tile),
                Move::Other(_) => return Err(cannot_say("tile numbers")),
            }
        }
        Ok(player)
    }

    /// Where tiles repeat, `W ←` may fit several. Marking takes the cheapest path that all the moves fit.
    fn cheapest(&self, moves: impl Iterator<Item = Move>) -> Option<Player<'a>> {
        let (mut players, mut copied) = (vec![Player::new(self.puzzle, self.limits)], 0);
        let cost = |player: &Player| self.puzzle.replay(&player.path.steps).cost;
        for written in moves.filter(|written| !matches!(written, Move::Other(Word::Line(_)))) {
            let (Move::Tile(tile, way), ReadFor::Marking) = (written, self.read_for) else { return None };
            let mut next = Vec::new();
            for player in &players {
                for steps in player.moves_of(tile, way) {
                    copied = Some(copied + player.path.steps.len() + player.tiles.len())
                        .filter(|&all| all < MOST_COPIED)?;
                    let mut copy = player.clone();
                    copy.play_all(&steps);
                    next.push(copy);
                }
            }
            if next.is_empty() {
                players[0].play(None);
                return players.into_iter().next();
            }
            next.sort_by_cached_key(|player| (player.tiles.clone(), cost(player)));
            next.dedup_by(|a, b| a.tiles == b.tiles);
            players = next;
        }
        let mut best = players.into_iter().min_by_key(|player| (!player.solves(), cost(player)))?;
        best.path.remark = Some("some moves fit several tiles, and are read in the cheapest way");
        Some(best)
    }
}
