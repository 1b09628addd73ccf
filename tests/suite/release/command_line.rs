//! The flags, the JSON, the routes and the table files, against what that version printed and stored.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::command::{command, finish, run};

fn recorded(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/release").join(name)
}

fn cases(name: &str) -> Vec<Value> {
    fs::read_to_string(recorded(name)).unwrap().lines().map(|line| line.parse().unwrap()).collect()
}

/// Every field of `then` is in `now`, and holds the same kind of value.
fn assert_fields_kept(then: &Value, now: &Value, place: &str) {
    match (then, now) {
        (Value::Null, _) => {}
        (Value::Object(then), Value::Object(now)) => then.iter().for_each(|(name, then)| {
            let place = format!("{place} {name}");
            assert_fields_kept(then, now.get(name).unwrap_or_else(|| panic!("{place} is gone")), &place);
        }),
        (Value::Array(then), Value::Array(now)) => {
            assert!(then.is_empty() || !now.is_empty(), "{place} is empty");
            then.iter().zip(now).for_each(|(then, now)| assert_fields_kept(then, now, place));
        }
        _ => assert_eq!(std::mem::discriminant(then), std::mem::discriminant(now), "{place}: {now}"),
    }
}

#[test]
fn the_commands_keep_their_flags() {
    for line in fs::read_to_string(recorded("flags.txt")).unwrap().lines() {
        let (name, flags) = line.split_once(':').unwrap();
        if name == "serve" && !cfg!(feature = "server") {
            continue;
        }
        let help = run(&name.split(' ').chain(["--help"]).collect::<Vec<_>>(), "");
        assert_eq!(help.code, 0, "{name}");
        let listed: Vec<_> = help.stdout.lines().filter_map(|line| line.split_whitespace().next()).collect();
        flags.split_whitespace().for_each(|flag| assert!(listed.contains(&flag), "{name} {flag}"));
    }
}

#[test]
fn the_commands_keep_their_fields_and_exit_codes() {
    let cache = tempfile::tempdir().unwrap();
    for case in cases("commands.jsonl") {
        let arguments: Vec<_> =
            case["arguments"].as_array().unwrap().iter().flat_map(Value::as_str).collect();
        let ran = finish(command(&arguments).env("SLIDEWISE_CACHE", cache.path()), "");
        assert_eq!(ran.code, case["code"], "{arguments:?}: {}", ran.stderr);
        assert_fields_kept(&case["answer"], &ran.objects()[0], &arguments.join(" "));
    }
}

#[cfg(feature = "server")]
#[test]
fn the_routes_keep_their_fields() {
    let server = crate::server::Server::start(&[]);
    for case in cases("routes.jsonl") {
        let route = case["route"].as_str().unwrap();
        assert_fields_kept(&case["answer"], &server.answer(route, case["request"].clone()), route);
    }
}

#[test]
fn its_table_files_are_used_as_they_are() {
    let cache = tempfile::tempdir().unwrap();
    for file in fs::read_dir(recorded("tables")).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), cache.path().join(file.file_name())).unwrap();
    }
    let in_cache = |arguments: &[&str]| finish(command(arguments).env("SLIDEWISE_CACHE", cache.path()), "");
    let distance_tables = || {
        let verified = in_cache(&["tables", "verify", "--json"]);
        assert_eq!(verified.code, 0, "{}", verified.stdout);
        verified.stdout.matches("distances").count()
    };
    assert_eq!(distance_tables(), 3);
    for way in [["--tables", "largest"], ["--heuristic", "pdb(1 2 3|4 5)"]] {
        let ran = in_cache(&["solve", "4 5 0/1 2 3", "--json", way[0], way[1]]);
        assert_eq!((&ran.objects()[0]["cost"], ran.stderr.as_str()), (&21.into(), ""), "{way:?}");
    }
    assert_eq!(distance_tables(), 3, "a table was built again under another name");
}
