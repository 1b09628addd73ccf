//! The `console` blocks of the manual, run through a shell and held against what they show.
//!
//! `[..]` stands for any text within a line, and `...` for all lines up to the first that matches the next one shown.
#![cfg(unix)]

use std::path::Path;
use std::process::Command;

use crate::command::{Ran, finish};

fn run_in_shell(line: &str) -> Ran {
    let programs = Path::new(env!("CARGO_BIN_EXE_slidewise")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap_or_default());
    let cache = tempfile::tempdir().unwrap();
    finish(Command::new("sh").args(["-c", line]).env("PATH", path).env("SLIDEWISE_CACHE", cache.path()), "")
}

fn shell(line: &str) -> String {
    run_in_shell(line).stdout
}

#[test]
fn the_manual_shows_what_the_commands_print() {
    let pages = std::fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    let manual: String = pages.map(|page| std::fs::read_to_string(page).unwrap()).collect();
    let blocks = manual.split("```console").skip(1).filter_map(|rest| rest.split("\n```").next());
    let transcripts: Vec<_> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    assert!(!transcripts.is_empty());
    for transcript in transcripts {
        let (line, ran) = transcript.lines().next().map(|line| (line, run_in_shell(line))).unwrap();
        let printed = if ran.stdout.is_empty() { ran.stderr } else { ran.stdout };
        let matcher = snapbox::Assert::new().normalize_paths(false);
        matcher.eq(format!("{line}\n{printed}"), format!("{transcript}\n"));
    }
}

#[test]
fn the_manual_s_picture_is_the_command_s() {
    assert_eq!(shell("slidewise tree EWBWBWB --format svg"), include_str!("../../docs/hop-tree.svg"));
}

#[test]
fn exit_codes_tell_the_verdict() {
    for (arguments, code) in [
        ("tree BWE", 0),
        ("tree 2130", 1),
        ("tree BWE --heuristic manhattan", 2),
        ("tree BBBWWWE --max-nodes 1", 3),
        ("audit BWE", 0),
        ("audit BWE --heuristic 9", 1),
        ("audit BWE --heuristic-command false", 2),
        ("audit --shape 3x3 --max-nodes 10", 3),
        ("check 123405786 LDUU", 0),
        ("check 123405786 LDUU --optimal", 1),
        ("check 123405786 L", 1),
        ("check 123405786 what", 2),
        ("check 123405786", 2),
        ("check 086275134 \"$(slidewise solve 086275134 --show moves)\" --optimal --max-nodes 1", 3),
        ("compare 123405786 2130 --with bfs", 1),
        ("compare 123405786 --with nothing", 2),
        ("compare 086275134 --with bfs --with greedy --max-nodes 2000", 3),
    ] {
        assert_eq!(
            shell(&format!("slidewise {arguments} > /dev/null; echo $?")),
            format!("{code}\n"),
            "{arguments}"
        );
    }
}

#[test]
fn a_class_is_marked_past_an_unreadable_row() {
    let table = r"id\tboard\tsolution\na\t123405786\t???\nb\t12340578\tLU\nc\t123405786\tLU\n";
    let printed = shell(&format!("printf '{table}' | slidewise check - --json"));
    let marks = printed.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let marks: Vec<_> = marks.map(|mark| format!("{} {}", mark["id"], mark["verdict"])).collect();
    assert_eq!(marks, [r#""a" "unreadable""#, r#""b" "unreadable""#, r#""c" "shortest""#]);
}
