//! A shell command that is run to its end, with its output kept.

use std::io::{self, Read, Write};
use std::process::{ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::cores::locked;
use super::shell::{ProcessGroup, ShellCommand};

const POLL: Duration = Duration::from_millis(10);
/// Most programs end just after their output does.
const FIRST_POLL: Duration = Duration::from_micros(50);
/// A process that has left the group can hold the pipes open for ever, so their end is awaited only this long.
const LAST_OUTPUT: Duration = Duration::from_millis(200);

pub(crate) struct Captured {
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    pub ending: Ending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Exited(ExitStatus),
    /// The caller would not go on.
    Stopped,
    TooMuchOutput,
}

/// Runs `command` on `input` for as long as `go_on` says, and leaves none of its processes behind.
///
/// More than `most_bytes` on stdout ends it. Of stderr, the first `most_bytes` are kept.
pub(crate) fn run_command(
    command: ShellCommand,
    input: Vec<u8>,
    most_bytes: usize,
    go_on: impl Fn() -> bool,
) -> io::Result<Captured> {
    let (group, (mut stdin, stdout, stderr)) = ProcessGroup::start(command, Stdio::piped())?;
    thread::Builder::new().spawn(move || stdin.write_all(&input))?;
    let stdout = Collector::start(stdout, most_bytes.saturating_add(1))?;
    let stderr = Collector::start(stderr.expect("it is piped"), most_bytes)?;
    let mut pause = FIRST_POLL;
    let mut ending = loop {
        match group.status() {
            Some(status) => break Ending::Exited(status),
            None if locked(&stdout.bytes).len() > most_bytes || !go_on() => break Ending::Stopped,
            None if stdout.has_ended_within(POLL) => {
                thread::sleep(pause);
                pause = POLL.min(2 * pause);
            }
            None => {}
        }
    };
    drop(group);
    let deadline = Instant::now() + LAST_OUTPUT;
    let [mut stdout, stderr] = [stdout, stderr].map(|collector| collector.finish(deadline));
    if stdout.len() > most_bytes {
        stdout.truncate(most_bytes);
        ending = Ending::TooMuchOutput;
    }
    Ok(Captured { stdout, stderr, ending })
}

/// Reads a pipe to its end, so that its writer never blocks, and keeps the beginning.
struct Collector {
    bytes: Arc<Mutex<Vec<u8>>>,
    /// Its sender is dropped at the pipe's end.
    end: Receiver<()>,
}

impl Collector {
    fn start(mut pipe: impl Read + Send + 'static, most_bytes: usize) -> io::Result<Self> {
        let bytes = Arc::new(Mutex::new(Vec::new()));
        let (kept, mut block) = (bytes.clone(), [0; 8192]);
        let (reading, end) = mpsc::channel();
        thread::Builder::new().spawn(move || {
            let _reading = reading;
            while let Ok(count @ 1..) = pipe.read(&mut block) {
                let mut kept = locked(&kept);
                let room = most_bytes - kept.len();
                kept.extend_from_slice(&block[..count.min(room)]);
            }
        })?;
        Ok(Self { bytes, end })
    }

    fn has_ended_within(&self, time: Duration) -> bool {
        self.end.recv_timeout(time) == Err(RecvTimeoutError::Disconnected)
    }

    fn finish(self, deadline: Instant) -> Vec<u8> {
        self.has_ended_within(deadline.saturating_duration_since(Instant::now()));
        std::mem::take(&mut locked(&self.bytes))
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn run(line: &str, go_on: impl Fn(&std::path::Path) -> bool) -> (Captured, tempfile::TempDir) {
        let folder = tempfile::tempdir().unwrap();
        let command = ShellCommand { line, folder: folder.path(), variables: &[("WORD", "a b")] };
        (run_command(command, b"in\n".into(), 100, || go_on(folder.path())).unwrap(), folder)
    }

    #[test]
    fn a_command_gets_its_folder_input_and_variables() {
        let (ran, folder) = run(r#"cat; echo "$WORD" >&2; touch here; exit 7"#, |_| true);
        assert_eq!((&ran.stdout[..], &ran.stderr[..]), (&b"in\n"[..], &b"a b\n"[..]));
        assert!(matches!(ran.ending, Ending::Exited(status) if status.code() == Some(7)));
        assert!(folder.path().join("here").exists());
    }

    #[test]
    fn endless_output_is_cut() {
        let (ran, _) = run("yes", |_| true);
        assert_eq!((ran.ending, ran.stdout.len()), (Ending::TooMuchOutput, 100));
    }

    #[test]
    fn no_process_outlives_its_command() {
        for rest in ["", "wait"] {
            let line = format!("(sleep 1; touch late) & touch started; {rest}");
            let (_, folder) = run(&line, |folder| !folder.join("started").exists());
            thread::sleep(Duration::from_millis(1300));
            assert!(!folder.path().join("late").exists(), "{line}");
        }
    }
}
