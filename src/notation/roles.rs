//! Which boards of an input are starts, and which their goals.

use std::io::Read;

use super::arrangement::{Arrangement, Form};
use super::error::ReadError;
use super::find::{Expected, Fields, Fragment, Patience, Role, numbers};
use super::group::{Found, Grouper};
use super::positions::find_positions;
use crate::puzzle::{Goal, Shape};

/// What the boards of an input are to one another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReadAs {
    /// The titles decide.
    #[default]
    Auto,
    /// Every second board is the goal of the one before it.
    Pairs,
    /// Every board is a start.
    Batch,
    /// Each list gives the cell of the blank, of tile 1, of tile 2 and so on, counted from 0.
    Positions,
}

/// One thing to solve.
pub(super) enum Case {
    Board { start: Fragment, goal: Option<Fragment>, notice: Option<String> },
    Fields(Fields),
    Failed(ReadError, usize),
}

pub(super) struct Cases<R> {
    pub boards: Grouper<R>,
    read_as: ReadAs,
    held: Option<Found>,
    /// A board titled as the goal of those after it, and whether one has come.
    leading_goal: Option<(Fragment, bool)>,
    is_first: bool,
    /// Whether the last start was followed by a goal of its own.
    has_pairs: bool,
    /// Whether a title has spoken of each tile's position.
    has_positions: bool,
}

fn line_of(board: &Fragment) -> usize {
    board.rows[0].source.number
}

/// The tiles in order, without blanks and a size line.
fn tiles_of(board: &Fragment) -> Vec<u32> {
    let is_sized = board.rows.len() > 1
        && board.rows[0].size().is_some()
        && Expected::default().is_whole(&board.rows[1..]);
    let mut tiles = numbers(&board.rows[usize::from(is_sized)..], None);
    tiles.retain(|&tile| tile != 0);
    tiles.sort_unstable();
    tiles
}

fn named_goal_in(board: &Fragment, expected: &Expected) -> Option<&'static str> {
    let Arrangement { tiles, form, .. } = Arrangement::of(board.rows.clone(), expected, None).ok()?;
    let square = || Shape::rectangle(tiles.len().isqrt(), tiles.len().isqrt()).ok();
    let shape = if let Form::Shown(shape) = form { shape } else { expected.shape.clone().or_else(square)? };
    let is_it = |named: &&Goal| {
        named
            .on(&shape)
            .is_ok_and(|goal| goal.tiles().iter().map(|&tile| Some(tile)).eq(tiles.iter().copied()))
    };
    Goal::NAMED.iter().find(is_it)?.name()
}

impl<R: Read> Cases<R> {
    pub fn new(boards: Grouper<R>, read_as: ReadAs) -> Self {
        Self {
            boards,
            read_as,
            held: None,
            leading_goal: None,
            is_first: true,
            has_pairs: false,
            has_positions: false,
        }
    }

    /// The next board, if it comes in time.
    fn board_ahead(&mut self, patience: Patience) -> Option<Fragment> {
        match self.boards.has_more(patience).then(|| self.boards.next())?? {
            Found::Board(board) => Some(board),
            other => {
                self.held = Some(other);
                None
            }
        }
    }

    pub fn next(&mut self) -> Option<Case> {
        loop {
            let board = match self.held.take().or_else(|| self.boards.next()) {
                Some(Found::Board(board)) => board,
                Some(Found::Fields(fields)) => {
                    self.is_first = false;
                    return Some(Case::Fields(fields));
                }
                Some(Found::Failed(error, line)) => return Some(Case::Failed(error, line)),
                None => return self.unused_goal(),
            };
            let mut case = match self.read_as {
                ReadAs::Batch => Some(Case::Board { start: board, goal: None, notice: None }),
                ReadAs::Pairs => Some(self.pair(board)),
                _ => self.by_titles(board),
            };
            if let Some(Case::Board { start, goal, notice }) = &mut case {
                self.is_first = false;
                let unsure = find_positions(
                    self.read_as == ReadAs::Positions,
                    &mut self.has_positions,
                    start,
                    goal.as_mut(),
                );
                *notice = notice.take().or(unsure);
            }
            if case.is_some() {
                return case;
            }
        }
    }

    fn unused_goal(&mut self) -> Option<Case> {
        let (goal, _) = self.leading_goal.take().filter(|(_, is_used)| !is_used)?;
        let cause = "this goal came too late for the board above; title that board \"Start:\", or use --goal";
        Some(match self.is_first {
            // Alone in its input, a goal is just a board.
            true => Case::Board {
                start: Fragment { lists_positions: self.read_as == ReadAs::Positions, ..goal },
                goal: None,
                notice: None,
            },
            false => Case::Failed(ReadError::new(cause), line_of(&goal)),
        })
    }

    fn pair(&mut self, start: Fragment) -> Case {
        // A count before pairs counts the pairs.
        self.boards
            .announced
            .iter_mut()
            .filter(|_| self.is_first)
            .for_each(|(count, _)| *count = if *count == 2 { 0 } else { count.saturating_mul(2) });
        match self.boards.next() {
            Some(Found::Board(goal)) => Case::Board { start, goal: Some(goal), notice: None },
            Some(Found::Failed(error, _)) => Case::Failed(error.about("the goal"), line_of(&start)),
            _ => Case::Failed(
                start.rows[0].error("--read pairs needs a goal after this board"),
                line_of(&start),
            ),
        }
    }

    fn by_titles(&mut self, board: Fragment) -> Option<Case> {
        let role = board.title.role();
        let is_first = self.is_first && self.leading_goal.is_none();
        // A program that writes bare lines gets each answer at once.
        let patience =
            if board.is_closed && board.title.is_empty() { Patience::None } else { Patience::UntilPause };
        let may_have_goal = self.leading_goal.is_none()
            && role != Some(Role::Goal)
            && (role == Some(Role::Start) || self.has_pairs);
        let next = (is_first || may_have_goal).then(|| self.board_ahead(patience)).flatten();
        let unread = (is_first && next.is_none() && role != Some(Role::Goal))
            .then(|| self.boards.unread_goal())
            .flatten();
        let mut notice = unread
            .map(|line| format!("line {line} speaks of a goal, but none is read from it; --goal gives one"));
        if let Some(next) = next {
            let next_role = next.title.role();
            let tiles = [&board, &next].map(tiles_of);
            // A goal with a slip in it, or with `?`, is still the goal that its title says.
            let is_alike = tiles[0] == tiles[1]
                || next_role.max(role) > Some(Role::Start) && board.width().abs_diff(next.width()) <= 1;
            let are_all =
                is_first && is_alike && self.boards.announced.is_none() && !self.boards.has_more(patience);
            let is_marker = next_role == Some(Role::End) && self.boards.is_followed_by(&next.title);
            self.has_pairs = role != Some(Role::Goal)
                && (next_role == Some(Role::Goal)
                    || next_role > role && role == Some(Role::Start) && is_alike && !is_marker);
            if self.has_pairs {
                return Some(Case::Board { start: board, goal: Some(next), notice });
            }
            if are_all && role != Some(Role::Goal) {
                match self.goal_among([&board, &next], is_marker) {
                    Some((index, why)) => {
                        let (start, goal) = if index == 1 { (board, next) } else { (next, board) };
                        let place = ["first", "second"][index];
                        let notice = Some(format!("the {place} board is taken as the goal of the other, since {why}; --read batch solves both"));
                        return Some(Case::Board { start, goal: Some(goal), notice });
                    }
                    None => notice = Some("the two boards are solved one by one; if the second is the goal of the first, use --read pairs".into()),
                }
            }
            self.held = Some(Found::Board(next));
        }
        if role == Some(Role::Goal) {
            let unused = self.unused_goal();
            self.leading_goal = Some((board, false));
            return unused;
        }
        if role > Some(Role::Start) && !is_first {
            notice = Some("this board's title suggests a goal, but it is solved as a start; see --read pairs and --goal".into());
        }
        let goal = self.leading_goal.as_mut().map(|(goal, is_used)| {
            *is_used = true;
            goal.clone()
        });
        Some(Case::Board { start: board, goal, notice })
    }

    /// Which of an input's only two boards is the goal, and why.
    fn goal_among(&self, boards: [&Fragment; 2], has_end_markers: bool) -> Option<(usize, String)> {
        let roles =
            boards.map(|board| board.title.role().filter(|&role| role > Role::Start && !has_end_markers));
        if roles[0] != roles[1] {
            return Some((usize::from(roles[1] > roles[0]), "its title suggests that".into()));
        }
        let (index, name) = match boards.map(|board| named_goal_in(board, &self.boards.scanner.expected)) {
            [Some(name), None] => (0, name),
            [None, Some(name)] => (1, name),
            _ => return None,
        };
        let title = &boards[index].title;
        let is_set_apart = boards[index].is_beside
            || !title.is_empty()
                && *title != boards[1 - index].title
                && !title.ends_the_input()
                && !has_end_markers;
        (is_set_apart && title.role() != Some(Role::Start))
            .then(|| (index, format!("it is the {name} arrangement")))
    }
}
