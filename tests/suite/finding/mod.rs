//! Boards and paths among other text: known cases, and random mixes of forms and noise.

mod boards;
mod paths;
mod random;

use serde_json::Value;
use slidewise::explain::Check;
use slidewise::{Entry, Settings, Solver, Watch};

fn settings(arguments: &[&str]) -> Settings {
    let mut settings = Settings::default();
    for option in arguments.chunks(2) {
        settings.set(option[0].trim_start_matches('-'), option[1]).unwrap();
    }
    settings
}

fn entries(bytes: impl AsRef<[u8]>, arguments: &[&str]) -> Vec<Entry> {
    settings(arguments).reader(bytes.as_ref(), "in").collect()
}

/// Each start in its plain form, with ` > ` and the goal if the text gave one; or `!` and the error.
fn read(bytes: impl AsRef<[u8]>, arguments: &[&str]) -> Vec<String> {
    let show = |entry: Entry| match entry.puzzle {
        Ok(puzzle) if entry.assumed_goal => puzzle.start().to_string(),
        Ok(puzzle) => format!("{} > {}", puzzle.start(), puzzle.goal().unwrap()),
        Err(error) => format!("!{error}"),
    };
    entries(bytes, arguments).into_iter().map(show).collect()
}

fn check(board: &str, text: &str, arguments: &[&str]) -> Check {
    let settings = settings(arguments);
    let puzzle = settings.puzzle(board).unwrap();
    Solver::with_cache(None).check(&puzzle, text, settings.notation, &settings.options, &Watch::default())
}

/// `text` as it is, and as Notepad and a spreadsheet save it.
fn as_saved(text: &str) -> [Vec<u8>; 3] {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    [text.into(), windows.encode_utf16().flat_map(u16::to_le_bytes).collect(), windows.into()]
}

#[test]
fn known_cases() {
    let files = [
        include_str!("../../data/found.jsonl"),
        include_str!("../../data/outputs.jsonl"),
        include_str!("../../data/reported.jsonl"),
    ];
    for line in files.iter().flat_map(|file| file.lines()) {
        let case: Value = serde_json::from_str(line).unwrap();
        let arguments: Vec<_> = case["args"].as_array().unwrap().iter().filter_map(Value::as_str).collect();
        let text = case["text"].as_str().unwrap();
        if let Some(board) = case["board"].as_str() {
            for text in [text, &text.replace('\n', "\r\n")] {
                let mark = serde_json::to_value(check(board, text, &arguments)).unwrap();
                assert_eq!((&mark["verdict"], &mark["cost"]), (&case["verdict"], &case["cost"]), "{line}");
            }
            continue;
        }
        for bytes in as_saved(text) {
            let (found, results) = (entries(bytes, &arguments), case["results"].as_array().unwrap());
            assert_eq!(found.len(), results.len(), "{line}");
            for (entry, result) in found.iter().zip(results) {
                let puzzle = entry.puzzle.as_ref().expect(line);
                assert_eq!(result["board"], puzzle.start().to_string(), "{line}");
                assert_eq!(
                    result["goal"].as_str(),
                    puzzle.goal().map(ToString::to_string).as_deref(),
                    "{line}"
                );
            }
            assert!(case["notice"].as_str().is_none_or(|flag| found[0].notices[0].contains(flag)), "{line}");
        }
    }
}
