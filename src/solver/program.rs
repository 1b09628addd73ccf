//! The user's heuristic program: a board a line in, a number a line out.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::heuristic::{Estimate, Fault, is_estimate, quote};
use crate::puzzle::{Board, Puzzle, Tile};
use crate::search::Limits;

/// How long one answer may take. It leaves room to start a JVM, or to compile the program first.
const PATIENCE: Duration = Duration::from_secs(10);
/// How long a program may take to end once its input has.
const GRACE: Duration = Duration::from_millis(200);
const POLL: Duration = Duration::from_millis(10);
const LONGEST_ANSWER: u64 = 200;
const ANSWERS_BUFFERED: usize = 4096;

/// The programs that a solver keeps alive: those in use, and the last one used.
#[derive(Default)]
pub(super) struct Programs(Mutex<Vec<Arc<Program>>>);

/// One command for one goal, and its process once it has been asked something.
struct Program {
    command: String,
    goal: String,
    process: Mutex<Option<Process>>,
}

/// A program, as the estimate of one search.
pub(super) struct Loan<'a> {
    program: Arc<Program>,
    puzzle: &'a Puzzle,
    limits: Limits,
}

impl Programs {
    pub fn lend<'a>(&self, command: &str, puzzle: &'a Puzzle, limits: &Limits) -> Loan<'a> {
        let goal = puzzle.some_goal().to_string();
        let mut programs = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let running = programs.iter().find(|program| program.command == command && program.goal == goal);
        let program = running.cloned().unwrap_or_else(|| {
            let program = Arc::new(Program { command: command.into(), goal, process: Mutex::new(None) });
            programs.retain(|other| Arc::strong_count(other) > 1);
            programs.push(program.clone());
            program
        });
        Loan { program, puzzle, limits: limits.clone() }
    }
}

impl Estimate for Loan<'_> {
    fn of(&self, tiles: &[Tile]) -> Result<f64, Fault> {
        Ok(self.of_many(&[tiles])?[0])
    }

    fn of_many(&self, boards: &[&[Tile]]) -> Result<Vec<f64>, Fault> {
        let Program { command, goal, process } = &*self.program;
        let boards: Vec<Board> = boards.iter().map(|&tiles| self.puzzle.start().rearranged(tiles)).collect();
        let mut kept = process.lock().unwrap_or_else(PoisonError::into_inner);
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

/// A running program. Threads do its reading and writing, so that neither can block past a limit.
struct Process {
    child: Child,
    questions: Option<Sender<String>>,
    answers: Receiver<String>,
    last_asked: Option<Board>,
}

impl Process {
    fn start(command: &str, goal: &str) -> io::Result<Self> {
        let mut child = shell(command)
            .env("SLIDEWISE_GOAL", goal)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let (mut input, output) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let (questions, unsent) = mpsc::channel::<String>();
        let (answered, answers) = mpsc::sync_channel(ANSWERS_BUFFERED);
        let process = Self { child, questions: Some(questions), answers, last_asked: None };
        thread::Builder::new()
            .spawn(move || unsent.iter().try_for_each(|text| input.write_all(text.as_bytes())))?;
        thread::Builder::new().spawn(move || {
            let (mut output, mut line) = (BufReader::new(output), Vec::new());
            while output.by_ref().take(LONGEST_ANSWER).read_until(b'\n', &mut line).is_ok_and(|read| read > 0)
                && answered.send(String::from_utf8_lossy(&line).trim().to_string()).is_ok()
            {
                line.clear();
            }
        })?;
        Ok(process)
    }

    fn ask(&mut self, boards: &[Board], limits: &Limits) -> Result<Vec<f64>, Fault> {
        if let Some(board) = &self.last_asked
            && let Ok(line) = self.answers.try_recv()
        {
            return Err(complaint(&format!("printed an extra line, {line:?},"), board, ONE_NUMBER));
        }
        if let Some(questions) = &self.questions {
            // If the program has ended, the missing answer will say so.
            let _ = questions.send(boards.iter().map(|board| format!("{board}\n")).collect());
        }
        self.last_asked = boards.last().cloned();
        boards.iter().map(|board| self.answer(board, limits)).collect()
    }

    fn answer(&mut self, board: &Board, limits: &Limits) -> Result<f64, Fault> {
        let asked = Instant::now();
        loop {
            match self.answers.recv_timeout(POLL) {
                Ok(line) => {
                    limits.check()?;
                    let number = line.parse().ok().filter(|&number| is_estimate(number));
                    return number.ok_or_else(|| complaint(&format!("printed {line:?}"), board, ONE_NUMBER));
                }
                Err(RecvTimeoutError::Disconnected) => {
                    let how =
                        self.wait().map_or("closed its output".into(), |status| format!("ended ({status})"));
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

    /// How the program ended, if it does so soon.
    fn wait(&mut self) -> Option<ExitStatus> {
        let since = Instant::now();
        loop {
            match self.child.try_wait() {
                Ok(None) if since.elapsed() < GRACE => thread::sleep(Duration::from_millis(1)),
                status => return status.ok().flatten(),
            }
        }
    }
}

const ONE_NUMBER: &str = "it must answer each board with one line that holds a number from 0 up";

fn complaint(what: &str, board: &Board, rule: &str) -> Fault {
    Fault::Invalid(format!("the heuristic command {what} when given {}; {rule}", quote(board)))
}

impl Drop for Process {
    fn drop(&mut self) {
        self.questions = None;
        if self.wait().is_none() {
            kill(&mut self.child);
            let _ = self.child.wait();
        }
    }
}

/// The shell leads a process group of its own, so that what it starts can be ended with it.
#[cfg(unix)]
fn shell(command: &str) -> Command {
    use std::os::unix::process::CommandExt;
    let mut shell = Command::new("sh");
    shell.arg("-c").arg(command).process_group(0);
    shell
}

#[cfg(unix)]
fn kill(child: &mut Child) {
    // SAFETY: `killpg` touches no memory. The child has not been reaped, so its id still names its group.
    unsafe { libc::killpg(child.id() as libc::pid_t, libc::SIGKILL) };
}

#[cfg(windows)]
fn shell(command: &str) -> Command {
    use std::os::windows::process::CommandExt;
    let mut shell = Command::new("cmd");
    shell.arg("/C").raw_arg(command);
    shell
}

#[cfg(windows)]
fn kill(child: &mut Child) {
    let _ = child.kill();
}
