//! The user's heuristic program: a board a line in, a number a line out.

use std::sync::mpsc::RecvTimeoutError;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::estimator::{Estimate, Fault, is_estimate, quote};
use crate::platform::{Instant, LineProgram, locked};
use crate::puzzle::{Board, Puzzle, Tile};
use crate::search::Limits;

/// How long one answer may take. It leaves room to start a JVM, or to compile the program first.
const PATIENCE: Duration = Duration::from_secs(10);
const POLL: Duration = Duration::from_millis(10);

/// The programs that a solver keeps alive: those in use, and the last one used.
#[derive(Default)]
pub(crate) struct Programs(Mutex<Vec<Arc<Program>>>);

/// One command for one goal, and its process once it has been asked something.
struct Program {
    command: String,
    goal: String,
    process: Mutex<Option<Process>>,
}

/// A program, as the estimate of one search.
pub(crate) struct ProgramEstimate<'a> {
    program: Arc<Program>,
    puzzle: &'a Puzzle,
    limits: Limits,
}

impl Programs {
    pub fn lend<'a>(&self, command: &str, puzzle: &'a Puzzle, limits: &Limits) -> ProgramEstimate<'a> {
        let goal = puzzle.some_goal().to_string();
        let mut programs = locked(&self.0);
        let running = programs.iter().find(|program| program.command == command && program.goal == goal);
        let program = running.cloned().unwrap_or_else(|| {
            let program = Arc::new(Program { command: command.into(), goal, process: Mutex::new(None) });
            programs.retain(|other| Arc::strong_count(other) > 1);
            programs.push(program.clone());
            program
        });
        ProgramEstimate { program, puzzle, limits: limits.clone() }
    }
}

impl Estimate for ProgramEstimate<'_> {
    fn of(&self, tiles: &[Tile]) -> Result<f64, Fault> {
        Ok(self.of_many(&[tiles])?[0])
    }

    fn of_many(&self, boards: &[&[Tile]]) -> Result<Vec<f64>, Fault> {
        let Program { command, goal, process } = &*self.program;
        let boards: Vec<Board> = boards.iter().map(|&tiles| self.puzzle.start().rearranged(tiles)).collect();
        let mut kept = locked(&process);
        self.limits.check()?;
        let mut process = kept.take().map_or_else(|| Process::start(command, goal), Ok).map_err(|error| {
            Fault::Invalid(format!("the heuristic command `{command}` could not be started: {error}"))
        })?;
        // After a failure nobody knows which answer comes next, so the process is dropped, which ends it.
        let answers = process.ask(&boards, &self.limits)?;
        *kept = Some(process);
        Ok(answers)
    }
}

struct Process {
    program: LineProgram,
    last_asked: Option<Board>,
}

impl Process {
    fn start(command: &str, goal: &str) -> std::io::Result<Self> {
        Ok(Self { program: LineProgram::start(command, ("SLIDEWISE_GOAL", goal))?, last_asked: None })
    }

    fn ask(&mut self, boards: &[Board], limits: &Limits) -> Result<Vec<f64>, Fault> {
        if let Some(board) = &self.last_asked
            && let Ok(line) = self.program.lines.try_recv()
        {
            return Err(complaint(&format!("printed an extra line, {line:?},"), board, ONE_NUMBER));
        }
        self.program.write(boards.iter().map(|board| format!("{board}\n")).collect());
        self.last_asked = boards.last().cloned();
        boards.iter().map(|board| self.answer(board, limits)).collect()
    }

    fn answer(&mut self, board: &Board, limits: &Limits) -> Result<f64, Fault> {
        let asked = Instant::now();
        loop {
            match self.program.lines.recv_timeout(POLL) {
                Ok(line) => {
                    limits.check()?;
                    let number = line.parse().ok().filter(|&number| is_estimate(number));
                    return number.ok_or_else(|| complaint(&format!("printed {line:?}"), board, ONE_NUMBER));
                }
                Err(RecvTimeoutError::Disconnected) => {
                    let how = self
                        .program
                        .wait()
                        .map_or("closed its output".into(), |status| format!("ended ({status})"));
                    return Err(complaint(&how, board, "it must answer every line until its input ends"));
                }
                Err(RecvTimeoutError::Timeout) if asked.elapsed() >= PATIENCE => {
                    let how = format!("gave no answer in {} s", PATIENCE.as_secs());
                    return Err(complaint(&how, board, "it must flush its output after each line"));
                }
                Err(RecvTimeoutError::Timeout) => limits.check().map_err(|stop| {
                    let board = quote(board);
                    Fault::Stopped(
                        stop,
                        format!("{stop} while the heuristic command had not answered for {board}"),
                    )
                })?,
            }
        }
    }
}

const ONE_NUMBER: &str = "it must answer each board with one line that holds a number from 0 up";

fn complaint(what: &str, board: &Board, rule: &str) -> Fault {
    Fault::Invalid(format!("the heuristic command {what} when given {}; {rule}", quote(board)))
}
