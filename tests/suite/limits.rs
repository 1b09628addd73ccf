//! Signals, limits and untrusted text, as the command meets them. `benches/` measures time and memory.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};

use crate::command::{command, finish, run};

const EASY: &str = "1 2 3/4 0 5/7 8 6";

fn send(signal: libc::c_int, child: &Child) {
    // SAFETY: `kill` touches no memory, and the child has not been reaped, so the id is still its own.
    assert_eq!(unsafe { libc::kill(child.id() as libc::pid_t, signal) }, 0);
}

#[test]
fn an_ignored_ctrl_c_stays_ignored() {
    let mut shell = Command::new("sh");
    shell.args(["-c", r#"trap '' INT; exec "$0" solve --json"#, env!("CARGO_BIN_EXE_slidewise")]);
    let mut child = shell.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for _ in 0..3 {
        writeln!(child.stdin.as_mut().unwrap(), "{EASY}").unwrap();
        assert!(answers.next().unwrap().unwrap().contains(r#""cost":2,"#));
        send(libc::SIGINT, &child);
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn sigterm_takes_a_hung_heuristic_program_along() {
    let hung = "echo started >&2; (sleep 20; echo survived >&2) & wait";
    let mut child =
        command(&["solve", EASY, "--heuristic-command", hung]).stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert_eq!(lines.next().unwrap(), "started");
    send(libc::SIGTERM, &child);
    assert_eq!(child.wait().unwrap().signal(), Some(libc::SIGTERM));
    assert_eq!(lines.next(), None);
}

#[test]
fn a_value_that_is_not_a_number_is_never_dropped() {
    for formula in ["max(sqrt(0-1), 0)", "max(0, sqrt(0-1))", "min(0, 0/0, 1)", "floor(min(0/0, manhattan))"]
    {
        let ran = run(&["audit", "--shape", "2x2", "--heuristic", formula], "");
        assert!(ran.code == 2 && ran.stderr.contains("not a finite number"), "{formula}: {}", ran.stdout);
    }
}

#[test]
fn an_id_is_no_formula_and_no_escape_code() {
    let boards =
        format!("{{\"id\":\"=1+1\",\"board\":\"{EASY}\"}}\n{{\"id\":\"a\\u001b[2J\\nb\",\"board\":\"x\"}}\n");
    for arguments in ["solve", "compare --with bfs", "compare --with bfs --format csv"] {
        let ran = run(&arguments.split(' ').collect::<Vec<_>>(), boards.clone());
        let printed = ran.stdout + &ran.stderr;
        assert!(
            printed.contains(r"a\u{1b}[2J\nb") && !printed.contains('\x1b') && !printed.contains("\nb:"),
            "{printed}"
        );
        assert_eq!(printed.contains("\n'=1+1,"), arguments.ends_with("csv"), "{printed}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_limit_on_the_address_space_is_a_memory_limit() {
    let hard = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1";
    let mut shell = Command::new("sh");
    shell.args(["-c", r#"ulimit -v 150000; exec "$@""#, "sh", env!("CARGO_BIN_EXE_slidewise")]);
    let ran = finish(shell.args(["solve", hard, "--algorithm", "bfs", "--max-memory", "1G"]), "");
    assert!(ran.code == 3 && ran.stdout.contains("memory limit"), "{}{}", ran.stdout, ran.stderr);
}

#[test]
fn a_stray_line_from_a_heuristic_program_is_an_error_in_every_command() {
    for program in
        ["echo 0; while read b; do echo 1; done", "read b; echo 0; echo 0; while read b; do echo 0; done"]
    {
        for command in
            ["audit 1203", "solve 1203", "solve 1230", "tree 1203", "hop BWE", "compare 1203 --with astar"]
        {
            let ran =
                run(&command.split(' ').chain(["--heuristic-command", program]).collect::<Vec<_>>(), "");
            assert!(ran.code == 2 && ran.stderr.contains("an extra line"), "{command}: {}", ran.stdout);
        }
    }
}
