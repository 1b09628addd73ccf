//! What must not move unless that is meant: the tables' bytes, and the nodes of the tuned search on one thread.
//!
//! Without a time limit the clock plays no part in its choices. A change to the search may change the nodes, and then
//! gives new figures here. A change to a table's bytes under the same key needs a new file version.

use std::fs;

use crate::command::command;

const LARGEST: &str = "--tables largest --max-memory 24M";

/// Each board with its optimum and its generated nodes, and the checksums of the files left in the cache, folded.
fn pin(options: &str, goal: Option<&str>, boards: &[(&str, u64, u64)], tables: u64) {
    let cache = tempfile::tempdir().unwrap();
    let mut solve = command(&["solve", "--json", "--optimal", "--threads", "1"]);
    solve.args(options.split_whitespace()).args(goal.iter().flat_map(|goal| ["--goal", goal]));
    solve.args(boards.iter().map(|board| board.0)).env("SLIDEWISE_CACHE", cache.path());
    // The order of a large iteration depends on the width of the processor's vectors.
    solve.env("SLIDEWISE_PORTABLE", "1");
    let printed = String::from_utf8(solve.output().unwrap().stdout).unwrap();
    let found = printed.lines().zip(boards).map(|(line, board)| {
        let result: serde_json::Value = serde_json::from_str(line).unwrap();
        (board.0, result["cost"].as_u64().unwrap(), result["generated"].as_u64().unwrap())
    });
    let files = fs::read_dir(cache.path()).unwrap().map(|file| fs::read(file.unwrap().path()).unwrap());
    let checksums = files.fold(0, |all, bytes| all ^ u64::from_le_bytes(*bytes.last_chunk().unwrap()));
    assert_eq!((found.collect::<Vec<_>>(), checksums), (boards.to_vec(), tables));
}

#[test]
fn bit_tables() {
    let boards = [
        ("2 8 13 5/10 7 9 6/11 0 3 15/4 14 12 1", 57, 65_026),
        ("1 0 13 15/8 10 9 7/5 12 2 4/14 11 3 6", 53, 71_383),
    ];
    pin(LARGEST, None, &boards, 3548036116567778754);
}

#[test]
fn tables_that_grow() {
    let boards = [
        ("2 8 13 5/10 7 9 6/11 0 3 15/4 14 12 1", 57, 435_475),
        ("1 0 13 15/8 10 9 7/5 12 2 4/14 11 3 6", 53, 206_255),
    ];
    pin("--max-memory 64M", None, &boards, 16184901842600477801);
}

#[test]
fn the_cross() {
    let boards = [
        (". . 6 3 . ./. . 2 1 . ./5 17 11 7 8 9/4 0 10 12 15 13/. . 18 19 . ./. . 16 14 . .", 50, 696),
        (". . 0 1 . ./. . 12 3 . ./5 16 2 6 8 14/7 10 4 11 15 9/. . 17 19 . ./. . 13 18 . .", 50, 8_654),
    ];
    pin(LARGEST, None, &boards, 250551115974732329);
}

#[test]
fn the_hexagon() {
    let boards = [
        ("1 2 6/4 5 3 7/8 9 13 11 12/10 14 17 18/0 15 16", 24, 22_994),
        ("6 12 5/2 8 9 3/4 1 10 0 7/13 14 15 11/17 18 16", 24, 1_506),
    ];
    pin(LARGEST, None, &boards, 17180502489712449264);
}

#[test]
fn slides() {
    let boards = [("10 9 11 2/8 6 3 5/4 0 1 7", 26, 819), ("1 5 10 3/0 8 9 2/7 6 11 4", 20, 97)];
    pin(&format!("{LARGEST} --metric slide"), None, &boards, 13565107919167234587);
}

#[test]
fn repeated_tiles() {
    let boards = [("6 5 7 1/4 3 2 3/2 0 1 4", 36, 737), ("1 3 6 2/0 4 5 1/4 3 7 2", 28, 190)];
    pin(LARGEST, Some("1 1 2 2/3 3 4 4/5 6 7 0"), &boards, 11621052898354175053);
}

#[test]
fn two_blanks() {
    let boards = [("1 8 5 7/3 6 4 0/9 0 10 2", 22, 1_374), ("2 10 9 0/4 8 7 0/3 5 6 1", 34, 2_296)];
    pin(LARGEST, Some("1 2 3 4/5 6 7 8/9 10 0 0"), &boards, 11566722449202656214);
}

#[test]
fn the_24_puzzle() {
    let boards = [
        ("0 7 6 2 3/11 18 1 5 8/12 14 24 4 9/16 17 19 10 13/21 22 23 20 15", 50, 8_568),
        ("6 1 2 9 0/8 17 7 3 12/11 18 5 4 15/21 16 14 10 13/22 23 19 24 20", 50, 15_014),
    ];
    pin(LARGEST, None, &boards, 5799962764864963620);
}

#[test]
fn no_tables() {
    let boards = [(
        "1 2 3 4 5 6 0 17 8/10 11 12 13 14 15 7 16 9/19 20 21 22 23 24 25 26 18/28 29 30 31 32 42 33 35 27/\
                 37 38 39 40 41 51 34 45 36/46 47 48 49 50 43 61 44 54/55 56 57 58 59 60 53 52 62/\
                 64 65 66 67 68 69 70 71 80/73 74 75 76 77 78 79 72 63",
        30,
        487,
    )];
    pin("", None, &boards, 0);
}
