//! `slidewise generate`, and that `solve` reads what it writes.

use assert_cmd::Command;
use serde_json::Value;

/// The exit code, stdout and stderr.
fn run(arguments: &str, input: &str) -> (i32, String, String) {
    let cache = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_slidewise"));
    command.args(arguments.split(' ')).env("SLIDEWISE_CACHE", cache.path());
    let output = command.write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn solve_confirms_the_distance_of_piped_boards() {
    for puzzle in [
        "3x3",
        "3x3 --goal snail",
        "2x4 --goal blank-first",
        "cross",
        "hex",
        "hop:3+3",
        "hop:3+3 --goal BBBEWWW",
    ] {
        let (code, boards, _) =
            run(&format!("generate --count 3 --seed 1 --distance 7 --shape {puzzle}"), "");
        assert_eq!((code, boards.starts_with("board\tgoal\n")), (0, puzzle.contains("--goal")), "{puzzle}");
        let cost = |line| serde_json::from_str::<Value>(line).unwrap()["cost"].clone();
        assert_eq!(run("solve --json", &boards).1.lines().map(cost).collect::<Vec<_>>(), [7; 3], "{puzzle}");
    }
}

#[test]
fn a_random_seed_is_reported_and_gives_the_boards_again() {
    let (_, boards, note) = run("generate --shape 4x4 --count 2", "");
    let seed = note.split(' ').find(|word| word.parse::<u64>().is_ok()).unwrap();
    assert_eq!(run(&format!("generate --shape 4x4 --count 2 --seed {seed}"), "").1, boards);
}

#[test]
fn a_shortage_and_a_limit_have_their_exit_codes() {
    let (code, boards, error) = run("generate --shape 2x3 --seed 1 --count 2 --distance 21", "");
    assert_eq!((code, boards.as_str()), (2, ""));
    assert!(error.contains("only 1 board is at distance 21"), "{error}");
    let (code, _, error) = run("generate --shape 4x4 --seed 1 --distance 70 --max-nodes 1000", "");
    assert_eq!(code, 3);
    assert!(error.contains("found 0 of 1"), "{error}");
}
