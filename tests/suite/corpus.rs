//! Boards with known answers, through the command line: those in `tests/data`, and those in the folder that
//! `SLIDEWISE_CORPUS` names, which run only under `--include-ignored`.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::command::run;

type Row = HashMap<String, String>;

fn own(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)
}

fn outside(name: &str) -> PathBuf {
    Path::new(&std::env::var_os("SLIDEWISE_CORPUS").expect("SLIDEWISE_CORPUS names the folder")).join(name)
}

fn rows(path: &Path) -> Vec<Row> {
    let text = fs::read_to_string(path).unwrap();
    let mut lines = text.lines().map(|line| line.split('\t').map(String::from));
    let names = lines.next().unwrap();
    lines.map(|values| names.clone().zip(values).collect()).collect()
}

/// The `count` rows with the shortest solutions, which keeps a slow set quick.
fn easiest(path: &Path, count: usize) -> Vec<Row> {
    let mut rows = rows(path);
    rows.sort_by_key(|row| row.get("optimum").map(|optimum| optimum.parse::<u32>().ok()));
    rows.truncate(count);
    rows
}

fn solve(rows: &[Row], flags: &[&str]) -> Vec<Value> {
    let line = |row: &Row| format!("{}\t{}\n", row["board"], row.get("goal").map_or("", String::as_str));
    let table: String = ["board\tgoal\n".into()].into_iter().chain(rows.iter().map(line)).collect();
    let results = run(&[&["solve", "--json"], flags].concat(), table).objects();
    assert_eq!(results.len(), rows.len());
    results
}

fn assert_answer(result: &Value, expected: &str) {
    match expected.parse::<u64>() {
        Ok(optimum) => {
            assert!(result["cost"] == optimum && result["optimal"] == true, "not {optimum}: {result}")
        }
        Err(_) => assert_eq!(result["status"], expected),
    }
}

fn assert_optima(rows: &[Row], flags: &[&str]) {
    assert!(!rows.is_empty());
    solve(rows, flags).iter().zip(rows).for_each(|(result, row)| assert_answer(result, &row["optimum"]));
}

fn assert_bracketed(result: &Value, optimum: Option<u64>) {
    assert_eq!(result["status"], "solved", "{}", result["id"]);
    let (bound, cost) = (result["lower_bound"].as_u64().unwrap(), result["cost"].as_u64().unwrap());
    assert!((bound..=cost).contains(&optimum.unwrap_or(cost)), "{result}");
    assert_eq!(result["optimal"], bound == cost);
}

#[test]
fn small_shapes_and_their_variants() {
    assert_optima(&rows(&own("small_shapes.tsv")), &[]);
    assert_optima(&rows(&own("small_variants.tsv")), &[]);
}

#[test]
fn the_slide_metric() {
    assert_optima(&rows(&own("slide_metric.tsv")), &["--metric", "slide"]);
}

#[test]
fn hop_rows_under_every_rule() {
    let mut by_rules = BTreeMap::<_, Vec<Row>>::new();
    for row in rows(&own("hop.tsv")) {
        by_rules.entry([row["max_hop"].clone(), row["hop_cost"].clone()]).or_default().push(row);
    }
    for ([max_hop, cost], rows) in &by_rules {
        assert_optima(rows, &["--optimal", "--max-hop", max_hop, "--hop-cost", cost]);
        assert_optima(rows, &["--algorithm", "astar", "--max-hop", max_hop, "--hop-cost", cost]);
    }
}

#[test]
fn random_cross_boards() {
    assert_optima(&easiest(&own("cross50.tsv"), 2), &["--max-memory", "512M"]);
}

#[test]
fn boards_as_people_type_them() {
    for line in fs::read_to_string(own("typed.jsonl")).unwrap().lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let texts = |key: &str| case[key].as_array().into_iter().flatten().filter_map(Value::as_str);
        let arguments: Vec<_> = ["solve", "--json"].into_iter().chain(texts("args")).collect();
        let results = run(&arguments, case["text"].as_str().unwrap()).objects();
        let [result] = &results[..] else { panic!("{line} gave {results:?}") };
        for key in ["status", "board", "cost"].into_iter().filter(|&key| !case[key].is_null()) {
            assert_eq!(result[key], case[key], "{line}");
        }
        assert!(texts("mentions").all(|word| result["reason"].as_str().unwrap().contains(word)), "{result}");
    }
}

#[test]
#[ignore = "needs SLIDEWISE_CORPUS"]
fn published_fifteen_puzzles_and_hexagons() {
    for (name, count) in [("korf100.tsv", 20), ("hex.tsv", 2)] {
        let path = outside(name);
        assert_optima(&easiest(&path, count), &["--optimal", "--max-memory", "512M"]);
    }
}

#[test]
#[ignore = "needs SLIDEWISE_CORPUS"]
fn the_easiest_published_twenty_four_puzzle() {
    let nodes = |row: &Row| row["published_nodes"].parse::<u64>().unwrap();
    let easiest = rows(&outside("korf50.tsv")).into_iter().min_by_key(nodes).unwrap();
    assert_optima(&[easiest], &["--optimal", "--max-memory", "512M"]);
}

#[test]
#[ignore = "needs SLIDEWISE_CORPUS"]
fn published_large_boards_are_bracketed() {
    for name in ["korf50.tsv", "deepcubea24.tsv", "deepcubea35.tsv", "deepcubea48.tsv"] {
        let path = outside(name);
        let rows = easiest(&path, 5);
        for (result, row) in solve(&rows, &["--fast"]).iter().zip(&rows) {
            assert_bracketed(result, row.get("optimum").and_then(|optimum| optimum.parse().ok()));
        }
    }
}

#[test]
#[ignore = "needs SLIDEWISE_CORPUS"]
fn files_from_courses() {
    /// Longer solutions take too long to prove in a debug build.
    const PROVEN_UP_TO: u64 = 62;
    let folder = outside("files");
    let mut groups = BTreeMap::<_, Vec<Row>>::new();
    for row in rows(&folder.join("expected.tsv")) {
        let is_quick =
            row["expected"] != "solvable" && !row["expected"].parse().is_ok_and(|n: u64| n > PROVEN_UP_TO);
        groups
            .entry((row["goal"].clone(), if is_quick { "--optimal" } else { "--fast" }))
            .or_default()
            .push(row);
    }
    for ((goal, effort), rows) in &groups {
        let paths: Vec<_> = rows.iter().map(|row| folder.join(&row["file"]).display().to_string()).collect();
        let flags = ["solve", "--json", "--max-memory", "512M", "--goal", goal, effort];
        let arguments: Vec<_> = flags.into_iter().chain(paths.iter().map(String::as_str)).collect();
        let results = run(&arguments, "").objects();
        assert_eq!(results.len(), rows.len());
        for (result, row) in results.iter().zip(rows) {
            match *effort {
                "--fast" => assert_bracketed(result, row["expected"].parse().ok()),
                _ => assert_answer(result, &row["expected"]),
            }
        }
    }
}

#[test]
#[ignore = "needs SLIDEWISE_CORPUS"]
fn trays_take_their_published_moves() {
    for (name, puzzle, metrics) in [
        ("klotski", "blocks", &["tile", "slide", "piece"][..]),
        ("rush_hour", "rush-hour", &["tile", "slide"]),
        ("shaped", "blocks", &["piece"]),
    ] {
        let mut rows = rows(&outside(&format!("blocks/{name}.tsv")));
        rows.retain(|row| row["states"].parse::<u64>().unwrap() < 2_000_000);
        for metric in metrics {
            let results = solve(&rows, &["--puzzle", puzzle, "--metric", metric]);
            results
                .iter()
                .zip(&rows)
                .for_each(|(result, row)| assert_answer(result, &row[&format!("optimum_{metric}")]));
        }
    }
}
