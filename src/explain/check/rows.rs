//! Marks as rows of a spreadsheet, and counted by verdict.

use std::collections::BTreeMap;

use super::verdict::{Check, Verdict};
use crate::explain::escape::for_spreadsheet;

impl Check {
    pub(crate) const COLUMNS: [&str; 11] = [
        "id",
        "verdict",
        "legal",
        "solves",
        "cost",
        "optimum",
        "lower_bound",
        "first_illegal",
        "first_wasted",
        "reason",
        "false_claims",
    ];

    pub(crate) fn columns(&self) -> [String; 11] {
        fn or_empty(value: Option<impl ToString>) -> String {
            value.map(|value| value.to_string()).unwrap_or_default()
        }
        [
            self.id.clone(),
            self.verdict.to_string(),
            self.legal.to_string(),
            self.solves.to_string(),
            or_empty(self.cost),
            or_empty(self.optimum),
            or_empty(self.lower_bound),
            or_empty(self.first_illegal),
            or_empty(self.first_wasted),
            or_empty(self.reason.as_ref()),
            self.false_claims.join("; "),
        ]
    }
}

pub(crate) fn csv_line(fields: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let fields = fields.into_iter().map(|field| for_spreadsheet(field.as_ref()).into_owned());
    writer.write_record(fields).expect("memory takes any record");
    String::from_utf8_lossy(&writer.into_inner().expect("memory needs no flush")).into_owned()
}

/// Such as `2 shortest, 1 illegal`.
pub(crate) fn tally(verdicts: impl IntoIterator<Item = Verdict>) -> String {
    let mut counts = BTreeMap::<Verdict, u64>::new();
    verdicts.into_iter().for_each(|verdict| *counts.entry(verdict).or_default() += 1);
    counts.iter().map(|(verdict, count)| format!("{count} {verdict}")).collect::<Vec<_>>().join(", ")
}
