//! From printed boards to the steps between them.

use super::boards::{Blank, Printed};
use super::player::Player;
use crate::notation::error::ReadError;
use crate::notation::find::Role;
use crate::puzzle::{Puzzle, Tile};
use crate::search::Limits;

pub(super) const REVERSED: &str = "the boards run from the goal back to the start, and are read in reverse";

pub(super) struct BoardPath<'a> {
    pub player: Player<'a>,
    /// Whether the boards are only the start and the goal, which may be echoes.
    pub is_echo: bool,
    /// Whether its first move is made from the start.
    pub leaves_start: bool,
}

/// The path that `boards` show, unless they show no move. The goal and then a start one move away are that move
/// if they `may_be_reversed`, and else a move there and back.
pub(super) fn follow<'a>(
    puzzle: &'a Puzzle,
    boards: &[Printed],
    limits: &'a Limits,
    may_be_reversed: bool,
) -> Result<Option<BoardPath<'a>>, ReadError> {
    let start = puzzle.start().tiles();
    let is_start = |board: &Printed| board.tiles.as_deref() == Ok(start);
    let is_goal = |board: &Printed| board.tiles.as_deref().is_ok_and(|tiles| puzzle.is_solved(tiles));
    // Where many boards are solved, one is an echo only if its title says so.
    let is_echo = |board: &&Printed| {
        is_start(board) || is_goal(board) && (puzzle.goal().is_some() || board.role > Some(Role::Start))
    };
    let echoes = boards.iter().take_while(is_echo).count();
    let play = |boards: &mut dyn Iterator<Item = &Printed>| walk(puzzle, boards, limits);

    let is_titled_goal = |board: &Printed| board.role > Some(Role::Start) && !is_start(board);
    let has_titled_echo = boards[..echoes.min(boards.len().saturating_sub(1))].iter().any(is_titled_goal);
    let mut path = play(&mut boards.iter());
    let is_legal_as_given = path.as_ref().is_ok_and(|path| !path.player.stuck);
    if has_titled_echo || !is_legal_as_given && echoes > 0 {
        let last_start = boards[..echoes].iter().rposition(is_start).unwrap_or(0);
        let kept = boards.iter().enumerate().filter(|&(at, board)| {
            at >= echoes || is_start(board) || at > last_start && at + 1 == boards.len()
        });
        path = play(&mut kept.map(|(_, board)| board));
    }
    // From the goal back to the start, perhaps after echoes.
    let last_goal = boards[..echoes.max(1).min(boards.len())].iter().rposition(is_goal);
    if let Some(first) = last_goal.filter(|&at| !(is_titled_goal(&boards[at]) && echoes == boards.len()))
        && boards.last().is_some_and(is_start)
        && (!is_legal_as_given || boards.len() == 2 && may_be_reversed)
        && !path.as_ref().is_ok_and(|path| path.player.solves())
        && let Ok(mut back) = play(&mut boards[first..].iter().rev())
        && (back.player.solves() || back.leaves_start && !path.as_ref().is_ok_and(|path| path.leaves_start))
    {
        back.player.path.remark = Some(REVERSED);
        path = Ok(back);
    }
    let path = BoardPath { is_echo: echoes == boards.len(), ..path? };
    let tiles: Vec<&[Tile]> = boards.iter().filter_map(|board| board.tiles.as_deref().ok()).collect();
    let shows_move = |pair: &[&[Tile]]| {
        pair[0] != pair[1]
            && pair[0].contains(&0)
            && Player::new(&puzzle.starting_from(pair[0]), limits).move_to(pair[1])
    };
    let is_path = path.leaves_start && !(path.is_echo && path.player.stuck)
        || path.player.path.stop.is_some()
        || !path.is_echo && tiles.windows(2).any(shows_move);
    Ok(is_path.then_some(path))
}

fn walk<'a>(
    puzzle: &'a Puzzle,
    boards: &mut dyn Iterator<Item = &Printed>,
    limits: &'a Limits,
) -> Result<BoardPath<'a>, ReadError> {
    let mut path = BoardPath { player: Player::new(puzzle, limits), is_echo: false, leaves_start: false };
    let (mut unreadable, mut was_guessed) = (None, false);
    for board in boards {
        let player = &mut path.player;
        let tiles = match &board.tiles {
            Ok(tiles) => tiles,
            Err(error) => {
                unreadable = unreadable.or(Some((error, player.path.steps.len())));
                continue;
            }
        };
        // A summary may give the start again.
        if player.solves()
            && board.role == Some(Role::Start)
            && tiles == puzzle.start().tiles()
            && !player.path.steps.is_empty()
        {
            continue;
        }
        if player.tiles != *tiles {
            player.start_line(board.lines.0);
            path.leaves_start |= player.path.steps.is_empty() & player.move_to(tiles);
        }
        if player.stuck && (board.blank == Blank::Guessed || was_guessed) {
            return Err(ReadError::new(format!(
                "the board on line {} leaves its blank out, and the columns do not show where",
                board.lines.0
            )));
        } else if player.stuck {
            break;
        }
        was_guessed = board.blank == Blank::Guessed;
        player.path.board_lines.push((board.lines.0, player.path.steps.len()));
    }
    match unreadable {
        Some((error, at)) if !path.player.solves() || (1..path.player.path.steps.len()).contains(&at) => {
            Err(error.clone())
        }
        _ => Ok(path),
    }
}
