//! A shell command in a process group of its own, so that whatever it starts ends with it.

use std::io;
use std::path::Path;
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, Weak};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::cores::locked;

type Leader = Mutex<Box<dyn ChildWrapper>>;

/// A signal to this process does not reach other groups, so they are listed for whoever handles it.
static RUNNING: Mutex<Vec<Weak<Leader>>> = Mutex::new(Vec::new());

/// A line for the platform's shell, with where it runs and what is added to its environment.
#[derive(Clone, Copy)]
pub(crate) struct ShellCommand<'a> {
    pub line: &'a str,
    pub folder: &'a Path,
    pub variables: &'a [(&'a str, &'a str)],
}

/// Killed when it is dropped.
pub(super) struct ProcessGroup(Arc<Leader>);

pub(super) type Pipes = (ChildStdin, ChildStdout, Option<ChildStderr>);

impl ProcessGroup {
    pub fn start(command: ShellCommand, stderr: Stdio) -> io::Result<(Self, Pipes)> {
        let mut shell = shell(command.line);
        let settings =
            shell.command_mut().current_dir(command.folder).envs(command.variables.iter().copied());
        settings.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(stderr);
        // Held across the start, so that `kill_child_programs` cannot miss this one.
        let mut running = locked(&RUNNING);
        let mut child = shell.spawn()?;
        let (stdin, stdout) = child.stdin().take().zip(child.stdout().take()).expect("both are piped");
        let pipes = (stdin, stdout, child.stderr().take());
        let leader = Arc::new(Mutex::new(child));
        running.retain(|other| other.strong_count() > 0);
        running.push(Arc::downgrade(&leader));
        Ok((Self(leader), pipes))
    }

    /// How the shell ended, if it has.
    pub fn status(&self) -> Option<ExitStatus> {
        locked(&self.0).inner_mut().try_wait().ok().flatten()
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        // Fails only when nothing is left to kill.
        let _ = locked(&self.0).kill();
    }
}

/// Kills every program that is running and lets no other start, for a process that is about to end without unwinding.
#[cfg(feature = "cli")]
pub(crate) fn kill_child_programs() {
    let running = std::mem::ManuallyDrop::new(locked(&RUNNING));
    for leader in running.iter().filter_map(Weak::upgrade) {
        let _ = locked(&leader).start_kill();
    }
}

#[cfg(unix)]
fn shell(line: &str) -> CommandWrap {
    let mut sh = Command::new("sh");
    sh.arg("-c").arg(line);
    let mut shell = CommandWrap::from(sh);
    shell.wrap(process_wrap::std::ProcessGroup::leader());
    shell
}

#[cfg(windows)]
fn shell(line: &str) -> CommandWrap {
    use std::os::windows::process::CommandExt;
    let mut cmd = Command::new("cmd");
    // With `/S`, cmd strips the outermost quotes and takes the rest as typed, whatever quotes that holds.
    cmd.args(["/D", "/S", "/C"]).raw_arg(format!("\"{line}\""));
    let mut shell = CommandWrap::from(cmd);
    shell.wrap(process_wrap::std::JobObject);
    shell
}
