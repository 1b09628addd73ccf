//! Marks as a table, a spreadsheet, or Gradescope's `results.json`.

use std::fmt;

use serde::Serialize;
use serde_json::json;

use crate::explain::check::{Check, Verdict, csv_line, tally};
use crate::explain::escape::for_terminal;

/// The mark for one run of one submission. It serialises to the object that `mark --json` prints.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Mark {
    /// The folder, as it was given.
    pub submission: String,
    /// The mark for its answer, under the board's id.
    #[serde(flatten)]
    pub check: Check,
    /// How long the program ran.
    pub seconds: f64,
}

/// Marks in the order that [`Solver::mark`](crate::Solver::mark) gives them. It displays as a table for each submission.
#[derive(Clone, Copy, Debug)]
pub struct MarkSheet<'a>(pub &'a [Mark]);

impl fmt::Display for MarkSheet<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.0.iter().map(|mark| for_terminal(&mark.check.id).chars().count()).max().unwrap_or(0);
        for (index, marks) in self.0.chunk_by(|a, b| a.submission == b.submission).enumerate() {
            let (gap, verdicts) =
                (if index == 0 { "" } else { "\n" }, marks.iter().map(|mark| mark.check.verdict));
            writeln!(f, "{gap}{}: {}", for_terminal(&marks[0].submission), tally(verdicts))?;
            for Mark { check, seconds, .. } in marks {
                let (id, words) = (for_terminal(&check.id), check.to_string());
                writeln!(
                    f,
                    "  {id:<width$}  {:<10}  {seconds:>5.2} s  {}",
                    check.verdict,
                    for_terminal(&words)
                )?;
            }
        }
        Ok(())
    }
}

impl MarkSheet<'_> {
    /// A row for each run.
    pub fn to_csv(&self) -> String {
        let header = csv_line(["submission"].into_iter().chain(Check::COLUMNS).chain(["seconds"]));
        let row = |mark: &Mark| {
            csv_line(
                [mark.submission.clone()]
                    .into_iter()
                    .chain(mark.check.columns())
                    .chain([format!("{:.3}", mark.seconds)]),
            )
        };
        self.0.iter().map(row).fold(header, |text, row| text + &row)
    }

    /// Gradescope's `results.json`, which is for one submission. A board is worth a point, and a solution that is
    /// longer than need be gets `longer` of it.
    pub fn to_gradescope(&self, longer: f64) -> String {
        let score = |mark: &Mark| match mark.check.verdict {
            Verdict::Shortest | Verdict::Unproven | Verdict::Unsolvable => 1.0,
            Verdict::Longer => longer,
            _ => 0.0,
        };
        let test = |mark: &Mark| {
            let Mark { check, .. } = mark;
            let output = format!("{}: {check}", check.verdict);
            json!({ "name": check.id, "score": score(mark), "max_score": 1.0, "output": output })
        };
        let results = json!({
            "score": self.0.iter().map(score).sum::<f64>(),
            "execution_time": self.0.iter().map(|mark| mark.seconds).sum::<f64>().ceil() as u64,
            "output": tally(self.0.iter().map(|mark| mark.check.verdict)),
            "tests": self.0.iter().map(test).collect::<Vec<_>>(),
        });
        format!("{results:#}\n")
    }
}
