//! A shell command that is spoken to a line at a time, and ended when it is dropped.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

/// How long a program may take to end once its input has.
const GRACE: Duration = Duration::from_millis(200);
const LONGEST_LINE: u64 = 200;
const LINES_BUFFERED: usize = 4096;

/// A running program. Threads do its reading and writing, so that neither can block past a limit.
pub(crate) struct LineProgram {
    child: Child,
    input: Option<Sender<String>>,
    /// What it prints, trimmed.
    pub lines: Receiver<String>,
}

impl LineProgram {
    pub fn start(command: &str, (variable, value): (&str, &str)) -> io::Result<Self> {
        let mut child =
            shell(command).env(variable, value).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (mut stdin, stdout) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let (input, unsent) = mpsc::channel::<String>();
        let (printed, lines) = mpsc::sync_channel(LINES_BUFFERED);
        let program = Self { child, input: Some(input), lines };
        thread::Builder::new()
            .spawn(move || unsent.iter().try_for_each(|text| stdin.write_all(text.as_bytes())))?;
        thread::Builder::new().spawn(move || {
            let (mut stdout, mut line) = (BufReader::new(stdout), Vec::new());
            while stdout.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).is_ok_and(|read| read > 0)
                && printed.send(String::from_utf8_lossy(&line).trim().to_string()).is_ok()
            {
                line.clear();
            }
        })?;
        Ok(program)
    }

    /// A program that has ended shows it by closing `lines`.
    pub fn write(&self, text: String) {
        let _ = self.input.as_ref().map(|input| input.send(text));
    }

    /// How the program ended, if it does so soon.
    pub fn wait(&mut self) -> Option<ExitStatus> {
        let since = Instant::now();
        loop {
            match self.child.try_wait() {
                Ok(None) if since.elapsed() < GRACE => thread::sleep(Duration::from_millis(1)),
                status => return status.ok().flatten(),
            }
        }
    }
}

impl Drop for LineProgram {
    fn drop(&mut self) {
        self.input = None;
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
