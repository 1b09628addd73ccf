//! The user's heuristic program: a board a line in, a number a line out.

use std::sync::mpsc::RecvTimeoutError;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::estimator::{Confirmation, Estimate, Fault, is_estimate};
use crate::platform::{Instant, LineProgram, locked};
use crate::puzzle::{Board, Puzzle, Tile, abridged};
use crate::search::Limits;

/// How long one answer may take. It leaves room to start a JVM, or to compile the program first.
const PATIENCE: Duration = Duration::from_secs(10);
const POLL: Duration = Duration::from_millis(10);
/// How long a new program is given to show that its output is a line ahead. Later, its own pace decides.
const FIRST_LISTEN: Duration = Duration::from_millis(50);
const LONGEST_LISTEN: Duration = Duration::from_secs(1);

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
        let goal = puzzle.goal_text().unwrap_or_else(|| puzzle.some_goal().to_string());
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

    /// Ends those that no search is using.
    pub fn end_idle(&self) {
        locked(&self.0).retain(|program| Arc::strong_count(program) > 1);
    }
}

impl Estimate for ProgramEstimate<'_> {
    fn of(&self, tiles: &[Tile]) -> Result<f64, Fault> {
        Ok(self.of_many(&[tiles])?[0])
    }

    fn of_many(&self, boards: &[&[Tile]]) -> Result<Vec<f64>, Fault> {
        let Program { command, goal, process } = &*self.program;
        let boards: Vec<Board> = boards.iter().map(|&tiles| self.puzzle.start().rearranged(tiles)).collect();
        let mut kept = locked(process);
        self.limits.check()?;
        let mut process = kept.take().map_or_else(|| Process::start(command, goal), Ok).map_err(|error| {
            Fault::Invalid(format!("the heuristic command `{command}` could not be started: {error}"))
        })?;
        // After a failure nobody knows which answer comes next, so the process is dropped, which ends it.
        let answers = process.ask(&boards, &self.limits)?;
        *kept = Some(process);
        Ok(answers)
    }

    fn confirm(&self, how: Confirmation) -> Result<(), Fault> {
        let mut kept = locked(&self.program.process);
        let Some(mut process) = kept.take() else { return Ok(()) };
        let mut time = std::mem::take(&mut process.listen).min(LONGEST_LISTEN);
        if how == Confirmation::Certain {
            process.program.close_input();
            time = PATIENCE;
        }
        process.expect_silence(time, &self.limits)?;
        *kept = (how == Confirmation::Quick).then_some(process);
        Ok(())
    }
}

struct Process {
    program: LineProgram,
    last_asked: Option<Board>,
    /// How long an answer that is still owed might take.
    listen: Duration,
}

impl Process {
    fn start(command: &str, goal: &str) -> std::io::Result<Self> {
        Ok(Self {
            program: LineProgram::start(command, ("SLIDEWISE_GOAL", goal))?,
            last_asked: None,
            listen: FIRST_LISTEN,
        })
    }

    fn ask(&mut self, boards: &[Board], limits: &Limits) -> Result<Vec<f64>, Fault> {
        self.expect_silence(Duration::ZERO, limits)?;
        self.program.write(boards.iter().map(|board| format!("{board}\n")).collect());
        self.last_asked = boards.last().cloned();
        boards.iter().map(|board| self.answer(board, limits)).collect()
    }

    /// Listens for `time`, or until the output ends.
    fn expect_silence(&self, time: Duration, limits: &Limits) -> Result<(), Fault> {
        let (Some(board), since) = (&self.last_asked, Instant::now()) else { return Ok(()) };
        loop {
            match self.program.lines.recv_timeout(time.min(POLL)) {
                Ok(line) => {
                    return Err(complaint(&format!("printed an extra line, {line:?},"), board, ONE_NUMBER));
                }
                Err(RecvTimeoutError::Timeout) if since.elapsed() < time => limits.check()?,
                Err(_) => return Ok(()),
            }
        }
    }

    fn answer(&mut self, board: &Board, limits: &Limits) -> Result<f64, Fault> {
        let asked = Instant::now();
        loop {
            match self.program.lines.recv_timeout(POLL) {
                Ok(line) => {
                    limits.check()?;
                    self.listen = self.listen.max(2 * asked.elapsed());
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
                    let board = abridged(board);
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
    Fault::Invalid(format!("the heuristic command {what} when given {}; {rule}", abridged(board)))
}
