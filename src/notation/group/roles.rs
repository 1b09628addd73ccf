//! Which boards of an input are starts, and which their goals.

use std::io::Read;

use super::grouper::Grouper;
use super::positions::find_positions;
use crate::notation::board::{Arrangement, Form, ReadAs};
use crate::notation::error::ReadError;
use crate::notation::find::{Element, Expected, Fields, Fragment, Patience, Role, Scanner, Title, numbers};
use crate::puzzle::{Goal, Shape};

const TWO_STARTS: &str =
    "the two boards are solved one by one; if the second is the goal of the first, use --read pairs";
const GOAL_AS_START: &str =
    "this board's title suggests a goal, but it is solved as a start; see --read pairs and --goal";

/// One thing to solve, with a notice of what was assumed.
pub(crate) enum Case {
    Board { start: Fragment, goal: Option<Fragment>, notice: Option<String> },
    Fields(Fields, Option<String>),
    Failed(ReadError, usize),
}

pub(crate) struct Cases<R> {
    pub boards: Grouper<R>,
    read_as: ReadAs,
    held: Option<Element>,
    /// A board titled as the goal of those after it, and whether one has come.
    leading_goal: Option<(Fragment, bool)>,
    is_first: bool,
    /// Whether the last start was followed by a goal of its own.
    has_pairs: bool,
    /// Whether a title has spoken of each tile's position.
    has_positions: bool,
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
    let tiles: Vec<_> = tiles.into_iter().collect::<Option<_>>()?;
    let is_it = |named: &&Goal| named.on(&shape).is_ok_and(|goal| goal.tiles() == tiles);
    Goal::NAMED.iter().find(is_it)?.name()
}

/// The case in which the board with this index is the goal of the other, with a notice that says `why`.
fn guessed_pair([first, second]: [Fragment; 2], index: usize, why: &str) -> Case {
    let (start, goal, place) = if index == 1 { (first, second, "second") } else { (second, first, "first") };
    let notice =
        format!("the {place} board is taken as the goal of the other, since {why}; --read batch solves both");
    Case::Board { start, goal: Some(goal), notice: Some(notice) }
}

impl<R: Read> Cases<R> {
    pub fn new(scanner: Scanner<R>, read_as: ReadAs) -> Self {
        Self {
            boards: Grouper::new(scanner),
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
            Element::Cells(board) => Some(board),
            other => {
                self.held = Some(other);
                None
            }
        }
    }

    pub fn next(&mut self) -> Option<Case> {
        loop {
            let board = match self.held.take().or_else(|| self.boards.next()) {
                Some(Element::Cells(board)) => board,
                Some(Element::Fields(fields)) => {
                    self.is_first = false;
                    return Some(Case::Fields(fields, None));
                }
                Some(Element::Failed(error, line)) => return Some(Case::Failed(error, line)),
                _ => return self.unused_goal(),
            };
            let mut case = match self.read_as {
                ReadAs::Batch => Some(Case::Board { start: board, goal: None, notice: None }),
                ReadAs::Pairs => Some(self.pair(board)),
                _ => self.by_titles(board),
            };
            if let Some(Case::Board { start, goal, notice }) = &mut case {
                self.is_first = false;
                let is_demanded = self.read_as == ReadAs::Positions;
                let unsure = find_positions(is_demanded, &mut self.has_positions, start, goal.as_mut());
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
        // Alone in its input, a goal is just a board.
        let start = Fragment { lists_positions: self.read_as == ReadAs::Positions, ..goal };
        Some(match self.is_first {
            true => Case::Board { start, goal: None, notice: None },
            false => Case::Failed(ReadError::new(cause), start.line()),
        })
    }

    fn pair(&mut self, start: Fragment) -> Case {
        // A count before pairs counts the pairs.
        if let Some((count, _)) = self.boards.announced.as_mut().filter(|_| self.is_first) {
            *count = if *count == 2 { 0 } else { count.saturating_mul(2) };
        }
        match self.boards.next() {
            Some(Element::Cells(goal)) => Case::Board { start, goal: Some(goal), notice: None },
            Some(Element::Failed(error, _)) => Case::Failed(error.about("the goal"), start.line()),
            _ => {
                Case::Failed(start.rows[0].error("--read pairs needs a goal after this board"), start.line())
            }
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
        let mut notice = None;
        match (is_first || may_have_goal).then(|| self.board_ahead(patience)).flatten() {
            Some(next) if role == Some(Role::Goal) => self.held = Some(Element::Cells(next)),
            Some(next) => return Some(self.with_next(board, next, patience)),
            None if is_first && role != Some(Role::Goal) => {
                let unread = |line| {
                    format!("line {line} speaks of a goal, but none is read from it; --goal gives one")
                };
                notice = self.boards.unread_goal().map(unread);
            }
            None => {}
        }
        if role == Some(Role::Goal) {
            let unused = self.unused_goal();
            self.leading_goal = Some((board, false));
            return unused;
        }
        if role > Some(Role::Start) && !is_first {
            notice = Some(GOAL_AS_START.into());
        }
        let goal = self.leading_goal.as_mut().map(|(goal, is_used)| {
            *is_used = true;
            goal.clone()
        });
        Some(Case::Board { start: board, goal, notice })
    }

    /// The case of `board`, which takes the `next` one with it if they are a start and its goal.
    fn with_next(&mut self, board: Fragment, next: Fragment, patience: Patience) -> Case {
        let (role, next_role) = (board.title.role(), next.title.role());
        // A goal with a slip in it, or with `?`, is still the goal that its title says.
        let is_alike = tiles_of(&board) == tiles_of(&next)
            || next_role.max(role) > Some(Role::Start) && board.width().abs_diff(next.width()) <= 1;
        let are_all =
            self.is_first && is_alike && self.boards.announced.is_none() && !self.boards.has_more(patience);
        let is_marker = next_role == Some(Role::End) && self.boards.words_ahead() == Some(&next.title);
        // With a caption under each board, the first one's reads as the title of the second.
        let is_opposite = |below: &Title| {
            below.is_caption() && below.has("start initial") != next.title.has("start initial")
        };
        if are_all
            && role.is_none()
            && next.title.is_caption()
            && self.boards.words_ahead().is_some_and(is_opposite)
        {
            let index = usize::from(next_role == Some(Role::Start));
            return guessed_pair([board, next], index, "the caption below it says so");
        }
        self.has_pairs = next_role == Some(Role::Goal)
            || role == Some(Role::Start) && next_role > role && is_alike && !is_marker;
        if self.has_pairs {
            return Case::Board { start: board, goal: Some(next), notice: None };
        }
        if let Some((index, why)) = are_all.then(|| self.goal_among([&board, &next], is_marker)).flatten() {
            return guessed_pair([board, next], index, &why);
        }
        self.held = Some(Element::Cells(next));
        let notice = are_all
            .then_some(TWO_STARTS)
            .or((role > Some(Role::Start) && !self.is_first).then_some(GOAL_AS_START));
        Case::Board { start: board, goal: None, notice: notice.map(String::from) }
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
