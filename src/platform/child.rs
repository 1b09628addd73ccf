//! A shell command that is spoken to a line at a time, and ended when it is dropped.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::shell::{ProcessGroup, ShellCommand};

/// How long a program may take to end once its input has.
const GRACE: Duration = Duration::from_millis(200);
const LONGEST_LINE: u64 = 200;
const LINES_BUFFERED: usize = 4096;

/// A running program. Threads do its reading and writing, so that neither can block past a limit.
pub(crate) struct LineProgram {
    group: ProcessGroup,
    input: Option<Sender<String>>,
    /// What it prints, trimmed.
    pub lines: Receiver<String>,
}

impl LineProgram {
    pub fn start(line: &str, variable: (&str, &str)) -> io::Result<Self> {
        let command = ShellCommand { line, folder: Path::new("."), variables: &[variable] };
        let (group, (mut stdin, stdout, _)) = ProcessGroup::start(command, Stdio::inherit())?;
        let (input, unsent) = mpsc::channel::<String>();
        let (printed, lines) = mpsc::sync_channel(LINES_BUFFERED);
        let program = Self { group, input: Some(input), lines };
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

    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// How the program ended, if it does so soon.
    pub fn wait(&mut self) -> Option<ExitStatus> {
        let since = Instant::now();
        loop {
            match self.group.status() {
                None if since.elapsed() < GRACE => thread::sleep(Duration::from_millis(1)),
                status => return status,
            }
        }
    }
}

impl Drop for LineProgram {
    fn drop(&mut self) {
        self.close_input();
        self.wait();
    }
}
