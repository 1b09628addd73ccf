//! A browser starts no programs.

use std::io;
use std::path::Path;
use std::process::{ChildStderr, ChildStdin, ChildStdout, ExitStatus, Stdio};

#[derive(Clone, Copy)]
#[expect(dead_code)]
pub(crate) struct ShellCommand<'a> {
    pub line: &'a str,
    pub folder: &'a Path,
    pub variables: &'a [(&'a str, &'a str)],
}

pub(super) struct ProcessGroup;

pub(super) type Pipes = (ChildStdin, ChildStdout, Option<ChildStderr>);

impl ProcessGroup {
    pub fn start(_: ShellCommand, _: Stdio) -> io::Result<(Self, Pipes)> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn status(&self) -> Option<ExitStatus> {
        None
    }
}
