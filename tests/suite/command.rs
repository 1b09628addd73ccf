//! Running the built command, for the tests that need it.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use serde_json::Value;

/// A command or a request that takes longer than this has hung.
pub const PATIENCE: Duration = Duration::from_secs(300);

/// What a run left behind.
pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn objects(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
    }
}

/// The command, with a table cache that the tests share.
pub fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_slidewise"));
    command.args(arguments).env("SLIDEWISE_CACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join("tables"));
    // A background job ignores Ctrl-C, and so would the programs that it starts.
    #[cfg(unix)]
    // SAFETY: `signal` may be called between fork and exec.
    unsafe {
        std::os::unix::process::CommandExt::pre_exec(&mut command, || {
            libc::signal(libc::SIGINT, libc::SIG_DFL);
            Ok(())
        });
    }
    command
}

pub fn run(arguments: &[&str], stdin: impl Into<Vec<u8>>) -> Ran {
    finish(&mut command(arguments), stdin)
}

pub fn finish(command: &mut Command, stdin: impl Into<Vec<u8>>) -> Ran {
    let command = std::mem::replace(command, Command::new(""));
    let output =
        assert_cmd::Command::from_std(command).write_stdin(stdin).timeout(PATIENCE).output().unwrap();
    let code = output.status.code().expect("the command hung or crashed");
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { code, stdout: text(output.stdout), stderr: text(output.stderr) }
}
