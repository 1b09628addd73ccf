//! An outcome, for people.

use std::io::{self, Write};

use clap::builder::styling::{AnsiColor, Style};

use super::Console;
use super::solutions::{meaning_of, write_all_solutions};
use super::verdict::{effort, verdict};
use crate::explain::escape::for_terminal;
use crate::solver::LONE_ID;
use crate::{Board, Entry, Notation, Outcome, Puzzle, ReadError, Status, Step};

/// A solution whose boards take at most this many rows is short.
const SHORT_ROWS: usize = 100;
/// A solution of more steps is written with run lengths, unless a notation was asked for.
const LONG_STEPS: usize = 1000;
/// A goal or a board of more cells is not worth spelling out.
const SMALL_CELLS: usize = 100;
const PAGE_WIDTH: usize = 80;
const GUTTER: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Show {
    Moves,
    Boards,
}

/// What the reader had to assume about a board.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Assumed {
    shape: bool,
    goal: bool,
}

impl From<&Entry> for Assumed {
    fn from(entry: &Entry) -> Self {
        Self { shape: entry.assumed_shape, goal: entry.assumed_goal }
    }
}

pub(super) struct OutcomePrinter<'a> {
    console: &'a Console,
    notation: Option<Notation>,
    show: Option<Show>,
    has_several_arguments: bool,
    has_printed: bool,
}

impl<'a> OutcomePrinter<'a> {
    pub fn new(
        console: &'a Console,
        notation: Option<Notation>,
        show: Option<Show>,
        has_several_arguments: bool,
    ) -> Self {
        Self { console, notation, show, has_several_arguments, has_printed: false }
    }

    /// The outcome's id, unless there is only one board that it could be.
    fn name(&self, outcome: &Outcome) -> Option<String> {
        (self.has_several_arguments || outcome.id != LONE_ID).then(|| for_terminal(&outcome.id).into())
    }

    /// Says on stderr why an outcome is invalid.
    pub fn complain(&self, outcome: &Outcome, unreadable: Option<&ReadError>) {
        let reason = unreadable.map(|error| format!("{error:#}")).or_else(|| outcome.reason.clone());
        let name = self.name(outcome).map(|name| name + ": ");
        self.console.error(format_args!("{}{}", name.unwrap_or_default(), reason.unwrap_or_default()));
    }

    pub fn print(&mut self, outcome: &Outcome, assumed: Assumed) -> io::Result<()> {
        let gap = if std::mem::replace(&mut self.has_printed, true) { "\n" } else { "" };
        let Some(puzzle) = &outcome.puzzle else { return Ok(()) };
        let colour = if outcome.status == Status::Solved { AnsiColor::Green } else { AnsiColor::Red };
        let [bold, dim, verdict_style] =
            [Style::new().bold(), Style::new().dimmed(), colour.on_default().bold()]
                .map(|style| self.console.style(style));
        self.console.print(|out| {
            write!(out, "{gap}")?;
            if let Some(name) = self.name(outcome) {
                writeln!(out, "{bold}{name}{bold:#}")?;
            }
            let note = |is_assumed, flag| {
                if is_assumed { format!(" (assumed; {flag} picks another)") } else { String::new() }
            };
            writeln!(out, "Shape: {}{}", puzzle.shape(), note(assumed.shape, "--shape"))?;
            writeln!(out, "Goal:  {}{}", describe_goal(puzzle), note(assumed.goal, "--goal"))?;
            if let Some(steps) = &outcome.steps {
                self.write_solution(out, outcome, puzzle, steps)?;
            }
            writeln!(out, "{verdict_style}{}{verdict_style:#}", verdict(outcome))?;
            if let Some(all) = outcome.all.as_ref().filter(|_| outcome.status == Status::Solved) {
                write_all_solutions(
                    out,
                    puzzle,
                    all,
                    outcome.reason.as_deref(),
                    self.notation.unwrap_or_default(),
                )?;
            }
            effort(outcome).map_or(Ok(()), |effort| writeln!(out, "{dim}{effort}{dim:#}"))
        })
    }

    fn write_solution(
        &self,
        out: &mut dyn Write,
        outcome: &Outcome,
        puzzle: &Puzzle,
        steps: &[Step],
    ) -> io::Result<()> {
        let shape = puzzle.shape();
        let is_tray = puzzle.allows().rigid_pieces;
        // A tray is drawn once a move, and tiles once a step.
        let stages = if is_tray { puzzle.split_moves(steps) } else { steps.chunks(1).collect() };
        let is_short = shape.cells() <= SMALL_CELLS
            && (stages.len() + 1) * puzzle.start().draw().lines().count() <= SHORT_ROWS;
        if self.show.map_or(is_short, |show| show == Show::Boards) {
            writeln!(out)?;
            if shape.kind().is_one_word() {
                outcome
                    .boards()
                    .try_for_each(|board| writeln!(out, "{board}"))
                    .and_then(|()| writeln!(out))?;
            } else {
                self.write_boards(out, puzzle, &stages)?;
            }
        } else if is_tray && self.show.is_none() {
            writeln!(out, "\n{}\n", puzzle.start().draw())?;
        }
        let notation = self.notation.unwrap_or(if steps.len() > LONG_STEPS {
            Notation::Compact
        } else {
            Notation::Tile
        });
        let meaning = meaning_of(notation, puzzle);
        if steps.is_empty() {
            Ok(())
        } else {
            writeln!(out, "Moves ({meaning}): {}", notation.write(puzzle, steps))
        }
    }

    /// Draws the boards under their captions: side by side at a terminal, else one under another.
    fn write_boards(&self, out: &mut dyn Write, puzzle: &Puzzle, stages: &[&[Step]]) -> io::Result<()> {
        let dim = self.console.style(Style::new().dimmed());
        let panel = |caption: String, board: &Board| {
            Vec::from_iter([caption].into_iter().chain(board.draw().lines().map(String::from)))
        };
        let (start, mut tiles) = (panel("start".into(), puzzle.start()), puzzle.start().tiles().to_vec());
        let panels = stages.iter().zip(1..).map(|(steps, turn)| {
            let caption = match puzzle.kind().name_move(puzzle.shape(), &tiles, steps) {
                Some(name) => format!("move {turn}: {name}"),
                None => format!("step {turn}: tile {}", tiles[steps[0].from()]),
            };
            steps.iter().for_each(|&step| puzzle.take_step(&mut tiles, step));
            panel(caption, &puzzle.start().rearranged(&tiles[..]))
        });
        let longest_move = if puzzle.allows().rigid_pieces { "B right 1 down 1" } else { "tile 00" };
        let longest_caption = format!("step {}: {longest_move}", stages.len()).len();
        let width = start.iter().map(|line| line.chars().count()).fold(longest_caption, usize::max) + GUTTER;
        let across = if self.console.is_terminal { ((PAGE_WIDTH + GUTTER) / width).max(1) } else { 1 };
        let mut panels = [start].into_iter().chain(panels).peekable();
        while panels.peek().is_some() {
            let strip: Vec<_> = panels.by_ref().take(across).collect();
            for row in 0..strip[0].len() {
                let line: String =
                    strip.iter().map(|panel| format!("{:1$} ", panel[row], width - 1)).collect();
                let style = if row == 0 { dim } else { Style::new() };
                writeln!(out, "{style}{}{style:#}", line.trim_end())?;
            }
            writeln!(out)?;
        }
        Ok(())
    }
}

fn describe_goal(puzzle: &Puzzle) -> String {
    match puzzle.goal_in_words() {
        Some(words) => words.into(),
        None if puzzle.shape().cells() <= SMALL_CELLS => puzzle.goal_text().unwrap_or_default(),
        None => "the board given".into(),
    }
}
