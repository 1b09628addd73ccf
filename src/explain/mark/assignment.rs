//! How a course's programs are called.

use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use crate::notation::{ReadError, quoted};
use crate::options::{one_of, time};
use crate::puzzle::{Board, Puzzle};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum BoardFormat {
    Rows,
    Sized,
    Spaces,
    Commas,
    Digits,
    Plain,
}

/// How each submission is run: the options of `slidewise mark`.
///
/// ```
/// let mut assignment = slidewise::explain::Assignment::new("python3 driver.py bfs {board}");
/// assignment.set("board-format", "commas")?.set("output-file", "output.txt")?;
/// # Ok::<(), slidewise::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Assignment {
    pub(super) command: String,
    board_format: BoardFormat,
    pub(super) output_file: Option<PathBuf>,
    pub(super) run_limit: Duration,
}

/// A board and its goal as the programs get them.
pub(super) struct GivenTexts {
    pub board: String,
    pub goal: String,
}

impl Assignment {
    /// `command` is a line for the shell. It gets the board on stdin, or wherever it has `{board}` or `{file}`, and
    /// the goal wherever it has `{goal}` or `{goal_file}`. Each stays one argument.
    pub fn new(command: impl Into<String>) -> Self {
        Self {
            command: command.into(),
            board_format: BoardFormat::Rows,
            output_file: None,
            run_limit: Duration::from_secs(10),
        }
    }

    /// Sets `board-format`, `output-file` or `run-limit` from its text on the command line.
    pub fn set(&mut self, name: &str, value: &str) -> Result<&mut Self, ReadError> {
        use BoardFormat::*;
        let formats = [
            ("rows", Rows),
            ("sized", Sized),
            ("spaces", Spaces),
            ("commas", Commas),
            ("digits", Digits),
            ("plain", Plain),
        ];
        let (name, path) = (name.replace('_', "-"), Path::new(value));
        let is_inside = path.file_name().is_some()
            && path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        let done = match name.as_str() {
            "board-format" => one_of(value, &formats).map(|format| self.board_format = format),
            "run-limit" => time(value).map(|limit| self.run_limit = limit),
            "output-file" if is_inside => {
                self.output_file = Some(path.into());
                Ok(())
            }
            "output-file" => Err(format!("{} is not a file within the submission's folder", quoted(value))),
            _ => Err("there is no such option; there are board-format, output-file and run-limit".into()),
        };
        done.map(|()| self).map_err(|cause| ReadError::new(cause).about(&format!("--{name}")))
    }

    pub(super) fn uses(&self, placeholder: &str) -> bool {
        self.command.contains(&format!("{{{placeholder}}}"))
    }

    pub(super) fn texts_for(&self, puzzle: &Puzzle) -> Result<GivenTexts, ReadError> {
        let goal = match (puzzle.goal(), puzzle.goal_text()) {
            _ if self.command.trim().is_empty() => return Err(ReadError::new("the command to run is empty")),
            _ if !self.uses("goal") && !self.uses("goal_file") => String::new(),
            (Some(goal), _) => self.write(goal)?,
            (None, Some(partial)) if self.board_format == BoardFormat::Plain => partial,
            (None, Some(partial)) if self.board_format == BoardFormat::Rows => partial.replace('/', "\n"),
            (None, _) => {
                return Err(ReadError::new(
                    "the goal is not one board, so the command cannot be given it in this format",
                ));
            }
        };
        Ok(GivenTexts { board: self.write(puzzle.start())?, goal })
    }

    fn write(&self, board: &Board) -> Result<String, ReadError> {
        let (shape, tiles) = (board.shape(), board.tiles().iter());
        // The plain form of letters has a character a cell, walls included.
        let letters = shape.kind().letter(0).map(|_| board.to_string());
        let names: Vec<String> = match &letters {
            Some(letters) => letters.chars().filter(|&letter| letter != '/').map(String::from).collect(),
            None => tiles.clone().map(ToString::to_string).collect(),
        };
        let joined = |separator| names.join(separator);
        // A student's program expects no outlines, and no `/` after a single row or column.
        let rows = || match &letters {
            Some(letters) => letters.trim_end_matches('/').replace('/', "\n"),
            None => board.draw().replace('/', ""),
        };
        Ok(match self.board_format {
            BoardFormat::Rows => rows(),
            BoardFormat::Sized if shape.rows() == shape.columns() => format!("{}\n{}", shape.rows(), rows()),
            BoardFormat::Sized => format!("{} {}\n{}", shape.rows(), shape.columns(), rows()),
            BoardFormat::Spaces => joined(" "),
            BoardFormat::Commas => joined(","),
            BoardFormat::Digits if letters.is_some() => joined(""),
            BoardFormat::Digits => {
                let digits = tiles.map(|&tile| char::from_digit(tile.into(), 16));
                let cause = "a tile above 15 has no digit; use another --board-format";
                digits.collect::<Option<String>>().ok_or_else(|| ReadError::new(cause))?
            }
            BoardFormat::Plain => board.to_string(),
        })
    }
}
