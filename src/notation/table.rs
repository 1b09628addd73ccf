//! CSV and TSV tables with a `board` column.

use std::io::Read;
use std::sync::Arc;

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::ReadError;
use super::lines::{Lines, MAX_TEXT, Next, too_much_text};

/// The named values that come with one board: a table's row, or a JSON object.
#[derive(Clone, Debug, Default)]
pub(super) struct Record {
    /// In lower case.
    pub names: Arc<[String]>,
    pub values: Vec<String>,
    /// The number of its first line.
    pub number: usize,
    /// The text that it was read from, where an error can point into that.
    pub source: String,
}

impl Record {
    /// The value under `name`; a row that stops early has empty ones.
    pub fn get(&self, name: &str) -> Option<&str> {
        let index = self.names.iter().position(|other| other.eq_ignore_ascii_case(name))?;
        Some(self.values.get(index).map_or("", |value| value.trim()))
    }
}

pub(super) struct Table {
    names: Arc<[String]>,
    parser: csv_core::Reader,
}

fn names(values: &[String]) -> Vec<String> {
    values.iter().map(|name| name.trim().trim_matches('"').to_lowercase()).collect()
}

impl Table {
    /// The table that `line` is the header of, if it is one. `board` alone is as likely to be a title.
    pub fn with_header(line: &str) -> Option<Self> {
        let is_comment = line.starts_with('#') && !line[1..].starts_with([',', ';', '\t']);
        if is_comment || !line.as_bytes().windows(5).any(|word| word.eq_ignore_ascii_case(b"board")) {
            return None;
        }
        b"\t,;|".iter().find_map(|&delimiter| {
            let mut table =
                Self { names: Arc::default(), parser: ReaderBuilder::new().delimiter(delimiter).build() };
            let mut values = vec![String::new()];
            let complete = table.feed(line, &mut values);
            table.names = names(&values).into();
            let named = table.names.iter().filter(|name| !name.is_empty()).count();
            (complete && named > 1 && table.names.iter().any(|name| name == "board")).then_some(table)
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

    /// The next row that has something in it, and what is wrong with it.
    pub fn next<R: Read>(&mut self, lines: &mut Lines<R>) -> Option<(Record, Option<ReadError>)> {
        let fresh = |names: &Arc<[String]>| Record {
            names: names.clone(),
            values: vec![String::new()],
            ..Record::default()
        };
        let mut row = fresh(&self.names);
        let error = loop {
            let starts_row = row.source.is_empty();
            let next = lines.next();
            row.number = if starts_row { lines.number } else { row.number };
            match next {
                Next::Item(line) if starts_row && is_filler(&line) => {}
                Next::Item(line) if row.source.len() + line.len() > MAX_TEXT => break too_much_text(),
                Next::Item(line) => {
                    row.source.extend([&line, "\n"]);
                    if !self.feed(&line, &mut row.values) {
                        continue;
                    }
                    let is_comment =
                        line.starts_with('#') && row.get("board").is_none_or(|board| !board.contains('0'));
                    let repeats_header =
                        row.get("board").is_some_and(|board| board.eq_ignore_ascii_case("board"));
                    if !is_comment && !repeats_header {
                        let error = self.surplus(&row);
                        return Some((row, error));
                    }
                    row = fresh(&self.names);
                }
                Next::Paused => {}
                Next::Failed(error) => break error,
                Next::End if starts_row => return None,
                Next::End => {
                    break ReadError::new(format!("a quote opened on line {} is never closed", row.number));
                }
            }
        };
        self.parser.reset();
        Some((Record { values: Vec::new(), ..row }, Some(error)))
    }

    fn surplus(&self, row: &Record) -> Option<ReadError> {
        let (has, wants) =
            (row.values.iter().rposition(|value| !value.trim().is_empty())? + 1, self.names.len());
        (has > wants).then(|| {
            let advice = "put quotes around a value that contains the separator";
            ReadError::new(format!(
                "line {} has {has} values under {wants} column names; {advice}",
                row.number
            ))
        })
    }
}

/// An empty row, the rule under a header, or a Markdown fence.
fn is_filler(line: &str) -> bool {
    line.chars().all(|c| c.is_whitespace() || ",;|\"-:`\x1a".contains(c))
}
