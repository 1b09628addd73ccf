//! JSON objects with a `board`, and JSON lists of boards. A bare list of rows needs nothing from here.

use serde_json::Value;

use super::error::{Fault, ReadError};
use super::table::Record;

const MAX_DEPTH: usize = 16;

/// Whether `text` starts like a JSON object, or a list of them. `{{1,2},{3,0}}` is code.
pub(super) fn has_objects(text: &str) -> bool {
    let inside = text.trim_start_matches(|c: char| c == '[' || c.is_whitespace() || c == '\u{feff}');
    inside.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"') && rest.contains(':'))
}

/// The `board` of the object that `text` is.
pub(super) fn board_field(text: &str) -> Option<String> {
    let records = has_objects(text).then(|| records(text, 1).ok())??;
    if let [only] = &records[..] { only.get("board").map(str::to_string) } else { None }
}

/// A record for each board in `text`, which starts on line `number`.
pub(super) fn records(text: &str, number: usize) -> Result<Vec<Record>, ReadError> {
    let json = text.trim_end().trim_end_matches(',');
    let value: Value = serde_json::from_str(json).map_err(|error| {
        let message = error.to_string();
        let cause = message.split(" at line ").next().unwrap_or_default();
        let cause = if cause.starts_with("recursion") {
            too_deep()
        } else {
            format!("this is not valid JSON: {cause}")
        };
        let line_start: usize =
            json.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let at = (line_start + error.column()).saturating_sub(1);
        Fault::at(&(at..at), cause).locate(text, number)
    })?;
    if depth(&value) > MAX_DEPTH {
        return Err(ReadError::new(too_deep()));
    }
    let items = match value {
        Value::Array(items) => items,
        single => vec![single],
    };
    Ok(items.into_iter().map(|item| record(item, number)).collect())
}

fn too_deep() -> String {
    format!("brackets go more than {MAX_DEPTH} deep, which is the limit")
}

fn depth(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Value::Object(fields) => 1 + fields.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}

fn record(item: Value, number: usize) -> Record {
    let fields = match item {
        Value::Object(fields) => fields.into_iter().collect(),
        board => vec![("board".to_string(), board)],
    };
    let as_text = |value| match value {
        Value::String(text) => text,
        Value::Null => String::new(),
        other => other.to_string(),
    };
    let name =
        |name: String| if name.eq_ignore_ascii_case("start") { "board".into() } else { name.to_lowercase() };
    let (names, values): (Vec<_>, _) =
        fields.into_iter().map(|(key, value)| (name(key), as_text(value))).unzip();
    Record { names: names.into(), values, number, source: String::new() }
}
