//! The `console` blocks of the teaching pages, run through a shell and held against what they show.
#![cfg(unix)]

use std::path::Path;
use std::process::Command;

fn shell(line: &str) -> String {
    let programs = Path::new(env!("CARGO_BIN_EXE_slidewise")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap_or_default());
    let cache = tempfile::tempdir().unwrap();
    let output =
        Command::new("sh").args(["-c", line]).env("PATH", path).env("SLIDEWISE_CACHE", cache.path()).output();
    String::from_utf8(output.unwrap().stdout).unwrap()
}

/// `[..]` matches any text within a line.
fn line_matches(shown: &str, printed: &str) -> bool {
    let Some((start, shown_rest)) = shown.split_once("[..]") else { return shown == printed };
    printed.strip_prefix(start).is_some_and(|rest| {
        (0..=rest.len())
            .rev()
            .filter_map(|skipped| rest.get(skipped..))
            .any(|end| line_matches(shown_rest, end))
    })
}

/// `...` matches any number of lines.
fn lines_match(shown: &[&str], printed: &[&str]) -> bool {
    match (shown, printed) {
        (["...", rest @ ..], _) => (0..=printed.len()).any(|skipped| lines_match(rest, &printed[skipped..])),
        ([first, rest @ ..], [line, later @ ..]) => line_matches(first, line) && lines_match(rest, later),
        _ => shown.is_empty() && printed.is_empty(),
    }
}

fn run_transcripts(page: &str) {
    let blocks: Vec<_> =
        page.split("```console").skip(1).filter_map(|rest| rest.split("\n```").next()).collect();
    assert!(!blocks.is_empty());
    for transcript in blocks.iter().flat_map(|block| block.split("\n$ ").skip(1)) {
        let lines: Vec<_> = transcript.lines().collect();
        let printed = shell(lines[0]);
        assert!(lines_match(&lines[1..], &printed.lines().collect::<Vec<_>>()), "$ {}\n{printed}", lines[0]);
    }
}

#[test]
fn the_exercises_page_is_true() {
    run_transcripts(include_str!("../../docs/exercises.md"));
    assert_eq!(shell("slidewise tree EWBWBWB --format svg"), include_str!("../../docs/hop-tree.svg"));
}

#[test]
fn the_teaching_page_is_true() {
    run_transcripts(include_str!("../../docs/teaching.md"));
}

#[test]
fn the_heuristics_page_is_true() {
    run_transcripts(include_str!("../../docs/heuristics.md"));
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
