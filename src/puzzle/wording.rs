//! Counts and boards as messages give them.

/// `1 row`, `4 rows`.
pub(crate) fn counted(count: impl ToString, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// A board or goal, cut short if it is huge.
pub(crate) fn abridged(board: &impl ToString) -> String {
    const LONGEST: usize = 400;
    let text = board.to_string();
    text.get(..LONGEST).map(|start| format!("{start}…")).unwrap_or(text)
}
