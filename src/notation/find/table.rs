//! CSV, TSV and Markdown tables with a `board` column.

use std::io::Read;
use std::sync::Arc;

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::hop;
use super::lines::{LineReader, MAX_TEXT, Patience, too_much_text};
use super::title::{Role, Title};
use crate::notation::error::{Passage, ReadError, quoted};
use crate::notation::tray::starts_with_wall;

const BOARD_NAMES: &str = "puzzle state tiles grid";

/// The named values that come with one board: a table's row, or a JSON object.
#[derive(Clone, Debug)]
pub(crate) struct Fields {
    pub names: Arc<[String]>,
    pub values: Vec<String>,
    /// The text that they were read from, where an error can point into that.
    pub source: Arc<Passage>,
    pub error: Option<ReadError>,
}

impl Fields {
    /// The value under `name`; a row that stops early has empty ones.
    pub fn get(&self, name: &str) -> Option<&str> {
        let index = self.names.iter().position(|other| other.eq_ignore_ascii_case(name))?;
        Some(self.values.get(index).map_or("", |value| value.trim()))
    }

    /// The names, with `board` and `goal` for those that go by another, such as `puzzle` and `goal_state`.
    pub(super) fn known_names(mut names: Vec<String>) -> Arc<[String]> {
        for (known, role) in [("board", Some(Role::Start)), ("board", None), ("goal", Some(Role::Goal))] {
            let stands_for_it = |name: &String| {
                let title = Title::of([name.as_str()]);
                let is_short = title.words().len() == 1;
                title.role() == role
                    && match role {
                        Some(_) => is_short || title.has("state board"),
                        None => is_short && title.has(BOARD_NAMES),
                    }
            };
            if !names.iter().any(|name| name.eq_ignore_ascii_case(known))
                && let Some(name) = names.iter_mut().find(|name| stands_for_it(name))
            {
                *name = known.into();
            }
        }
        names.into()
    }

    /// Makes the goal of a field such as `end`, if there is no other and it holds the board's digits. Gives a notice.
    pub fn adopt_goal(&mut self) -> Option<String> {
        let digits =
            |text: &str| b"123456789".map(|digit| text.bytes().filter(|&byte| byte == digit).count());
        let board = self.get("board").filter(|_| self.get("goal").is_none())?;
        let is_goal = |(name, value): (&String, &String)| {
            value.len() > 3
                && name != "board"
                && digits(value) == digits(board)
                && Title::of([name.as_str()]).role() > Some(Role::Start)
                && value.contains('1')
        };
        let index = self.names.iter().zip(&self.values).position(is_goal)?;
        let name = std::mem::replace(&mut Arc::make_mut(&mut self.names)[index], "goal".into());
        Some(format!("{} is taken as the goal; --goal gives another", quoted(&name)))
    }
}

pub(super) struct BoardTable {
    names: Arc<[String]>,
    parser: csv_core::Reader,
}

impl BoardTable {
    /// The table that `line` is the header of, if it is one. `board` alone is as likely to be a title.
    pub fn with_header(line: &str) -> Option<Self> {
        let is_comment = line.starts_with('#') && !line[1..].starts_with([',', ';', '\t']);
        let has =
            |word: &[u8]| line.as_bytes().windows(word.len()).any(|part| part.eq_ignore_ascii_case(word));
        if is_comment || !has(b"board") && !has(b"id") {
            return None;
        }
        b"\t,;|".iter().find_map(|&delimiter| {
            let mut table =
                Self { names: Arc::default(), parser: ReaderBuilder::new().delimiter(delimiter).build() };
            let mut values = vec![String::new()];
            let complete = table.feed(line, &mut values);
            let names: Vec<_> =
                values.iter().map(|name| name.trim().trim_matches('"').to_lowercase()).collect();
            let is_code =
                names.iter().any(|name| name.contains('=') || name.contains('(') != name.contains(')'));
            // pandas leaves its index without a name.
            let has_others =
                names.iter().filter(|name| !name.is_empty()).count() > 1 || names == ["", "board"];
            let has_name = |names: &[String], wanted: &str| names.iter().any(|name| name == wanted);
            // Under another name the column needs an `id` beside it, or this may be a sentence.
            let is_named = has_name(&names, "board") || has_name(&names, "id");
            let names = Fields::known_names(names);
            let is_header = complete && has_others && !is_code && is_named && has_name(&names, "board");
            is_header.then_some(Self { names, ..table })
        })
    }

    /// Adds a line to the row in `values`, and says whether the row is complete.
    fn feed(&mut self, line: &str, values: &mut Vec<String>) -> bool {
        let line = format!("{line}\n");
        let (mut input, mut output) = (line.as_bytes(), vec![0; line.len() + 1]);
        while !input.is_empty() {
            let (result, read, written) = self.parser.read_field(input, &mut output);
            input = &input[read..];
            if let Some(value) = values.last_mut() {
                value.push_str(&String::from_utf8_lossy(&output[..written]));
            }
            match result {
                ReadFieldResult::Field { record_end: true } => return true,
                ReadFieldResult::Field { record_end: false } => values.push(String::new()),
                _ => {}
            }
        }
        false
    }

    /// The next row that has something in it.
    pub fn next<R: Read>(&mut self, lines: &mut LineReader<R>) -> Option<Fields> {
        let (mut text, mut values, mut number) = (String::new(), vec![String::new()], 0);
        let error = loop {
            let line = lines.next(Patience::UntilEnd);
            number = if text.is_empty() { lines.number } else { number };
            let line = match line {
                Some(Ok(line)) if text.is_empty() && is_filler(&line) => continue,
                Some(Ok(line)) if text.len() + line.len() <= MAX_TEXT => line,
                Some(failed) => break failed.err().unwrap_or_else(too_much_text),
                None if text.is_empty() => return None,
                None => break ReadError::new(format!("a quote opened on line {number} is never closed")),
            };
            text.extend([&line, "\n"]);
            if self.feed(&line, &mut values) {
                let values = std::mem::replace(&mut values, vec![String::new()]);
                let (source, error) =
                    (Passage::new(number, std::mem::take(&mut text)), self.surplus(&values, number));
                let row = Fields { names: self.names.clone(), values, source, error };
                if !is_comment(&row)
                    && !row.get("board").is_some_and(|board| board.eq_ignore_ascii_case("board"))
                {
                    return Some(row);
                }
            }
        };
        self.parser.reset();
        let (names, source) = (self.names.clone(), Passage::new(number, ""));
        Some(Fields { names, values: Vec::new(), source, error: Some(error) })
    }

    fn surplus(&self, values: &[String], number: usize) -> Option<ReadError> {
        let (has, wants) = (values.iter().rposition(|value| !value.trim().is_empty())? + 1, self.names.len());
        let advice = "put quotes around a value that contains the separator";
        (has > wants).then(|| {
            ReadError::new(format!("line {number} has {has} values under {wants} column names; {advice}"))
        })
    }
}

/// Whether a row is a remark. One whose id or tray starts with `#` is not.
fn is_comment(row: &Fields) -> bool {
    let (Some(rest), board) = (row.source.text.strip_prefix('#'), row.get("board").unwrap_or_default())
    else {
        return false;
    };
    let has_cells = board.matches(|c: char| c.is_ascii_digit()).count() > 2 || hop::resembles(board);
    match board.starts_with('#') {
        true => !starts_with_wall(board),
        false => board.is_empty() || rest.starts_with([' ', '#']) && !has_cells,
    }
}

/// An empty row, the rule under a header, or a Markdown fence.
fn is_filler(line: &str) -> bool {
    line.chars().all(|c| c.is_whitespace() || ",;|\"-:`\x1a".contains(c))
}
