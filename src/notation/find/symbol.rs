//! What is written in a cell.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symbol {
    Number(u32),
    /// A sign for the blank, such as `_`.
    Marker,
    /// A hole, or the blank if nothing else is.
    Dot,
    /// A goal's `?`.
    Any,
    /// Nothing between two separators.
    Empty,
    /// A whole hop row.
    Hop,
    Word,
    Stray,
}

impl Symbol {
    pub fn of(text: &str) -> Self {
        const MARKERS: [&str; 19] = [
            "x", "xx", "b", "-", "--", "-1", "−1", "–", "—", "*", "□", "■", "⬜", "⬛", "·", "none", "null",
            "nil", "nan",
        ];
        if text.bytes().all(|byte| byte.is_ascii_digit()) {
            return Self::Number(text.parse().unwrap_or(u32::MAX));
        }
        // NumPy and spreadsheets write whole numbers as `7.`, `7.0` and `7.0e+00`.
        let is_float = text.starts_with(|c: char| c.is_ascii_digit()) && text.contains(['.', '+']);
        let is_marker =
            text.bytes().all(|byte| byte == b'_') || MARKERS.iter().any(|m| m.eq_ignore_ascii_case(text));
        match is_float.then(|| text.parse::<f64>()) {
            Some(Ok(number)) if number.fract() == 0.0 => Self::Number(number as u32),
            _ if text == "." => Self::Dot,
            _ if text == "?" => Self::Any,
            _ if is_marker => Self::Marker,
            _ if is_word(text) => Self::Word,
            _ => Self::Stray,
        }
    }

    pub fn is_blank(self) -> bool {
        matches!(self, Self::Number(0) | Self::Marker)
    }
}

/// Whether `text` could be cells run together, as in `1234_5678` or `fe169b4c0a73d852`.
pub(super) fn is_string_of_cells(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_hexdigit() || b"xX_-*.?".contains(&byte))
}

/// Whether `text` is a whole board in one word, give or take a slip, rather than a number that is as long.
pub(crate) fn is_digit_string(text: &str) -> bool {
    let is_repeat = |&(at, byte): &(usize, u8)| byte != b'?' && text.as_bytes()[..at].contains(&byte);
    (8..=17).contains(&text.len())
        && is_string_of_cells(text)
        && text.bytes().enumerate().filter(is_repeat).count() <= 1
}

fn is_word(text: &str) -> bool {
    let has_letter_pair =
        text.chars().zip(text.chars().skip(1)).any(|(a, b)| a.is_alphabetic() && b.is_alphabetic());
    let is_date = text.len() == 10 && text.split('-').map(str::len).eq([4, 2, 2]);
    let is_hex =
        is_string_of_cells(text) && (text.len() == 4 || text.bytes().any(|byte| byte.is_ascii_digit()));
    has_letter_pair && !is_hex || is_date
}
