//! Users' text, made harmless for the program that shows it.

use std::borrow::Cow;

/// `text` on one line, with every character that a terminal would obey written out, as `\n` or `\u{1b}`.
pub(crate) fn for_terminal(text: &str) -> Cow<'_, str> {
    // The marks of direction and the two separators rearrange a line without being control characters.
    let is_obeyed =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(is_obeyed) {
        return text.into();
    }
    text.chars().map(|c| if is_obeyed(c) { c.escape_default().to_string() } else { c.into() }).collect()
}

/// `text` as a CSV field that no spreadsheet takes for a formula, and that is safe at a terminal too.
pub(crate) fn for_spreadsheet(text: &str) -> Cow<'_, str> {
    let shown = for_terminal(text);
    let is_formula = shown.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_formula { format!("'{shown}").into() } else { shown }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text() {
        assert_eq!(for_terminal("Zoë\x1b[2J\r\n\u{202e}"), r"Zoë\u{1b}[2J\r\n\u{202e}");
        let fields = ["=1+1", " @a", "-2", "\t=1", "a=b"].map(for_spreadsheet);
        assert_eq!(fields, ["'=1+1", "' @a", "'-2", r"\t=1", "a=b"]);
    }
}
