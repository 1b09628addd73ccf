//! The process's outside: results to stdout, everything else to stderr, and Ctrl-C.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use anstream::{AutoStream, ColorChoice};
use clap::builder::styling::{AnsiColor, Style};

use super::progress::Bar;
use super::signals;
use crate::explain::escape::for_terminal;
use crate::search::Cancel;
use crate::{Progress, Watch};

pub(super) struct Console {
    /// Raised by Ctrl-C.
    interrupt: Cancel,
    /// Raised by Ctrl-C, and when nobody reads the results any more.
    stop: Cancel,
    pub bar: Arc<Bar>,
    /// Whether results go to a terminal.
    pub is_terminal: bool,
    has_colour: bool,
}

impl Console {
    pub fn open() -> Self {
        let (interrupt, bar) = (Cancel::new(), Arc::new(Bar::new()));
        let drawn = bar.clone();
        signals::handle(interrupt.clone(), move || drawn.abandon());
        let is_terminal = io::stdout().is_terminal();
        let has_colour = is_terminal && AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        Self { stop: interrupt.child(), interrupt, bar, is_terminal, has_colour }
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupt.is_cancelled()
    }

    /// The switch that ends all work.
    pub fn stop_switch(&self) -> Cancel {
        self.stop.clone()
    }

    /// Shows a solve's progress and notices, and stops it on Ctrl-C.
    pub fn watch(&self) -> Watch {
        let bar = self.bar.clone();
        Watch::default().cancel(self.stop_switch()).listen(move |news| match news {
            Progress::Notice(notice) => say(&bar, "note", AnsiColor::Yellow, notice),
            news => bar.show(&news),
        })
    }

    /// Runs `work` that cannot be stopped, and leaves it behind on Ctrl-C.
    pub fn unless_interrupted<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Option<T> {
        let (sender, result) = mpsc::channel();
        let worker = std::thread::spawn(move || sender.send(work()).is_ok());
        while !self.is_interrupted() {
            match result.recv_timeout(Duration::from_millis(50)) {
                Ok(result) => return Some(result),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => std::panic::resume_unwind(worker.join().err()?),
            }
        }
        None
    }

    /// Writes one result to stdout and flushes it. A failure also stops all work.
    pub fn print(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        let send = |out: &mut dyn Write| {
            // The result that Ctrl-C asked for is printed whole.
            let interrupt = if self.is_interrupted() { Cancel::new() } else { self.interrupt.clone() };
            let mut out = BufWriter::new(Interruptible { out, interrupt, noticed: None });
            write(&mut out).and_then(|()| out.flush())
        };
        let stdout = || io::stdout().lock();
        let sent = match (self.is_terminal, self.has_colour) {
            (false, _) => send(&mut stdout()),
            (true, false) => self.bar.hide_for(|| send(&mut stdout())),
            (true, true) => self.bar.hide_for(|| send(&mut AutoStream::auto(stdout()))),
        };
        sent.inspect_err(|_| self.stop.cancel())
    }

    /// Writes `value` as one line of JSON.
    pub fn print_json(&self, value: &impl serde::Serialize) -> io::Result<()> {
        self.print(|out| {
            // JSON comes a few bytes at a time, which is slow through a trait object.
            let mut buffered = BufWriter::with_capacity(1 << 10, out);
            serde_json::to_writer(&mut buffered, value)?;
            writeln!(buffered).and_then(|()| buffered.flush())
        })
    }

    /// `style` if results are in colour, for use as `{style}text{style:#}`.
    pub fn style(&self, style: Style) -> Style {
        if self.has_colour { style } else { Style::new() }
    }

    pub fn error(&self, message: impl Display) {
        say(&self.bar, "error", AnsiColor::Red, message);
    }

    pub fn note(&self, message: impl Display) {
        say(&self.bar, "note", AnsiColor::Yellow, message);
    }
}

/// Cuts off a result that is still being written a moment after Ctrl-C, as a path of huge boards may be.
struct Interruptible<'a> {
    out: &'a mut dyn Write,
    interrupt: Cancel,
    noticed: Option<Instant>,
}

impl Write for Interruptible<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        const GRACE: Duration = Duration::from_millis(250);
        if self.interrupt.is_cancelled() && self.noticed.get_or_insert_with(Instant::now).elapsed() > GRACE {
            return Err(io::Error::other("the output was interrupted"));
        }
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        self.bar.clear();
    }
}

fn say(bar: &Bar, kind: &str, colour: AnsiColor, message: impl Display) {
    let style = colour.on_default().bold();
    // A message may quote its input. Its own further lines are indented, which tells them from a quoted line break.
    let lines: Vec<_> =
        message.to_string().split("\n  ").map(|line| for_terminal(line).into_owned()).collect();
    let line = format!("{style}{kind}:{style:#} {}\n", lines.join("\n  "));
    // There is nowhere left to report a closed stderr.
    let _ = bar.hide_for(|| anstream::stderr().write_all(line.as_bytes()));
}
