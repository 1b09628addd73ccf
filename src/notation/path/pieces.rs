//! Finding a tray's path: the positions along the way, or else its moves.

use super::answer::{Answer, FoundPath, ReadFor};
use super::piece_moves;
use super::player::Player;
use super::walk::REVERSED;
use crate::notation::error::ReadError;
use crate::notation::tray::{TrayFinder, read_tiles};
use crate::puzzle::{BLANK, Puzzle, Tile};
use crate::search::Limits;

pub(super) fn path(answer: &Answer) -> Result<FoundPath, ReadError> {
    let (&Answer { puzzle, text, limits, .. }, undoes) = (answer, answer.read_for == ReadFor::Undoing);
    let own_line = text.lines().find_map(|line| line.strip_prefix("Moves (")?.split_once("):"));
    let mut positions =
        if own_line.is_none() && !undoes { positions(puzzle, text, limits) } else { Vec::new() };
    let is_start = |tiles: &Vec<Tile>| partition(tiles) == partition(puzzle.start().tiles());
    let is_reversed =
        positions.len() > 2 && !is_start(&positions[0]) && positions.last().is_some_and(is_start);
    if is_reversed {
        positions.reverse();
    }
    let mut player = Player::new(puzzle, limits);
    for tiles in &positions {
        let (wanted, now) = (partition(tiles), &player.tiles);
        match puzzle.moves(now).into_iter().find(|&legal| partition(&puzzle.after(now, legal)) == wanted) {
            Some(legal) => player.play_all(&puzzle.steps_on(now, legal)),
            // Until the first move, the start and the goal are echoes.
            None if wanted == partition(now) || player.path.steps.is_empty() && puzzle.is_solved(tiles) => {}
            None => player.play(None),
        }
    }
    if player.path.steps.iter().any(|step| step.from() < puzzle.shape().cells()) {
        return Ok(FoundPath { remark: is_reversed.then_some(REVERSED), ..player.into() });
    }
    let mut by_words = Player::new(puzzle, limits);
    // A row of cells such as `I . . L D D` looks like moves.
    let lines = own_line.map_or(text, |(_, moves)| moves).lines();
    let words: Vec<&str> = lines.filter(|line| positions.is_empty() || !is_row(puzzle, line)).collect();
    piece_moves::play(&mut by_words, &words.join("\n"), undoes)?;
    let only_echoes = text.trim().is_empty() || !positions.is_empty();
    [by_words, player]
        .into_iter()
        .find(|player| !player.path.steps.is_empty())
        .or_else(|| only_echoes.then(|| Player::new(puzzle, limits)))
        .map(FoundPath::from)
        .ok_or_else(|| ReadError::new("it has no moves such as B right 2, and no positions of this tray"))
}

fn positions(puzzle: &Puzzle, text: &str, limits: &Limits) -> Vec<Vec<Tile>> {
    let mut finder = TrayFinder::new(Some(false));
    // A move such as `B R 2` looks like a row of cells.
    let is_move = |line: &str| {
        line.split_whitespace().count() != puzzle.shape().columns() && line.contains(' ') && line.len() < 8
    };
    text.lines()
        .take_while(|_| limits.check().is_ok())
        .for_each(|line| finder.push(if is_move(line) { "" } else { line }, 0));
    finder.end_paragraph();
    let texts = std::iter::from_fn(|| finder.pop()).flat_map(|tray| [Some(tray.board), tray.goal]).flatten();
    texts.flat_map(|text| read_tiles(&text, puzzle.shape())).collect()
}

fn is_row(puzzle: &Puzzle, line: &str) -> bool {
    let mut cells = line.bytes().filter(|&byte| byte.is_ascii_alphanumeric() || b".#".contains(&byte));
    cells.clone().count() == puzzle.shape().columns()
        && cells.all(|cell| b".#ox".contains(&cell) || puzzle.start().tiles().contains(&cell.into()))
}

/// The position without its names: each piece as its first cell.
fn partition(tiles: &[Tile]) -> Vec<Option<usize>> {
    tiles.iter().map(|&tile| tiles.iter().position(|&other| other == tile && tile != BLANK)).collect()
}
