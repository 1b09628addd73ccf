//! JSON objects with a `board`, and JSON lists of boards. A bare list of rows needs nothing from here.

use std::sync::Arc;

use serde_json::Value;

use super::table::Fields;
use crate::notation::error::{Passage, ReadError};

pub(super) const MAX_DEPTH: usize = 16;

pub(super) fn too_deep() -> String {
    format!("brackets go more than {MAX_DEPTH} deep, which is the limit")
}

/// Whether `text` starts like a JSON object, or a list of them. `{{1,2},{3,0}}` is code.
pub(super) fn has_objects(text: &str) -> bool {
    let inside = text.trim_start_matches(|c: char| c == '[' || c.is_whitespace() || c == '\u{feff}');
    inside.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"') && rest.contains(':'))
}

/// How many brackets `line` leaves open outside strings and comments, given `depth` before it; and the most at once.
pub(super) fn depth_after(line: &str, mut depth: usize) -> (usize, usize) {
    let (mut in_string, mut escaped, mut deepest) = (false, false, depth);
    for (at, byte) in line.bytes().enumerate() {
        match byte {
            _ if std::mem::take(&mut escaped) => {}
            b'\\' => escaped = true,
            b'"' => in_string = !in_string,
            _ if in_string => {}
            b'#' => break,
            b'[' | b'(' | b'{' if !line[..at].ends_with('\x1b') => depth += 1,
            b'<' if line[at..].starts_with("<tr") => depth += 1,
            b']' | b')' | b'}' => depth = depth.saturating_sub(1),
            b'<' if line[at..].starts_with("</tr") => depth = depth.saturating_sub(1),
            _ => {}
        }
        deepest = deepest.max(depth);
    }
    (depth, deepest)
}

/// The fields of each board in an object or a list.
pub(super) fn items(source: &Arc<Passage>) -> Result<Vec<Fields>, ReadError> {
    let json = source.text.trim_end().trim_end_matches(',');
    let value = serde_json::from_str(json).map_err(|error| {
        let message = error.to_string();
        let line_start: usize =
            json.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let at = (line_start + error.column()).saturating_sub(1);
        source.error(
            &(at..at),
            format!("this is not valid JSON: {}", message.split(" at line ").next().unwrap_or_default()),
        )
    })?;
    let items = if let Value::Array(items) = value { items } else { vec![value] };
    Ok(items.into_iter().map(|item| fields(item, source.number)).collect())
}

fn fields(item: Value, number: usize) -> Fields {
    let fields = match item {
        Value::Object(fields) => fields.into_iter().collect(),
        board => vec![("board".to_string(), board)],
    };
    let as_text = |value| match value {
        Value::String(text) => text,
        Value::Null => String::new(),
        other => other.to_string(),
    };
    let (names, values): (Vec<_>, _) = fields.into_iter().map(|(key, value)| (key, as_text(value))).unzip();
    Fields { names: Fields::known_names(names), values, source: Passage::new(number, ""), error: None }
}
