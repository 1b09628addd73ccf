//! A comparison as text and as CSV.

use std::fmt;

use super::comparison::{Comparison, Summary};
use super::trial::Trial;
use crate::explain::escape::{for_spreadsheet, for_terminal};
use crate::explain::words::{decimal, duration, grouped};
use crate::solver::Status;

/// A board up to this long is its own best name.
const LONGEST_BOARD_SHOWN: usize = 24;

impl Comparison {
    /// One row for each search on each board, with the fields of [`Trial`] as columns.
    pub fn to_csv(&self) -> String {
        self.csv_rows(true)
    }

    pub(crate) fn csv_rows(&self, with_heading: bool) -> String {
        let mut csv = csv::WriterBuilder::new().has_headers(with_heading).from_writer(Vec::new());
        self.trials().iter().try_for_each(|trial| csv.serialize(harmless(trial))).expect("a trial is flat");
        String::from_utf8_lossy(&csv.into_inner().expect("a vector takes any write")).into()
    }
}

fn harmless(trial: &Trial) -> Trial {
    let mut row = trial.clone();
    let optional = [&mut row.algorithm, &mut row.heuristic, &mut row.reason].into_iter().flatten();
    optional.chain([&mut row.id, &mut row.with]).for_each(|text| *text = for_spreadsheet(text).into_owned());
    row
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.rows(), self.means())
    }
}

impl Comparison {
    /// The table of the trials, with the reasons of those that failed.
    pub(crate) fn rows(&self) -> impl fmt::Display {
        fmt::from_fn(|f| self.write_rows(f))
    }

    /// What follows the last row.
    pub(crate) fn means(&self) -> impl fmt::Display {
        fmt::from_fn(|f| self.write_means(f))
    }

    fn write_rows(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let heading = ["board", "search", "cost", "optimal", "expanded", "generated", "b*", "time"];
        write_table(f, heading, 2, self.trials().iter().map(trial_row))?;

        let mut reasons: Vec<_> =
            self.trials().iter().filter_map(|trial| Some((trial, trial.reason.as_ref()?))).collect();
        reasons.dedup_by_key(|(trial, reason)| (&trial.id, *reason));
        for (index, (trial, reason)) in reasons.into_iter().enumerate() {
            writeln!(f, "{}{}: {}", if index == 0 { "\n" } else { "" }, name(trial), for_terminal(reason))?;
        }
        Ok(())
    }

    fn write_means(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let summaries = self.summaries();
        if summaries.iter().any(|summary| summary.boards > 1) {
            writeln!(f, "\nMeans over the boards that each search solved:")?;
            let heading = ["search", "solved", "cost", "optimal", "expanded", "generated", "b*", "time"];
            write_table(f, heading, 1, summaries.iter().map(summary_row))?;
        }
        writeln!(f, "\nb* is the effective branching factor.")
    }
}

fn name(trial: &Trial) -> String {
    let shown = trial
        .board
        .as_ref()
        .filter(|board| trial.id.starts_with("arg:") && board.len() <= LONGEST_BOARD_SHOWN);
    for_terminal(shown.unwrap_or(&trial.id)).into()
}

fn or_dash(value: Option<f64>, write: fn(f64) -> String) -> String {
    value.map_or("-".into(), write)
}

fn trial_row(trial: &Trial) -> [String; 8] {
    let (cost, optimal) = match (trial.cost, trial.status) {
        (Some(cost), _) => (cost.to_string(), if trial.optimal { "yes" } else { "unproven" }),
        (None, Status::Unsolvable) => ("unsolvable".into(), "-"),
        (None, Status::Limit) => ("limit".into(), "-"),
        (None, _) => ("invalid".into(), "-"),
    };
    [
        name(trial),
        trial.with.clone(),
        cost,
        optimal.into(),
        grouped(trial.expanded),
        grouped(trial.generated),
        or_dash(trial.branching, |factor| format!("{factor:.2}")),
        duration(trial.seconds),
    ]
}

fn summary_row(summary: &Summary) -> [String; 8] {
    [
        summary.with.clone(),
        format!("{}/{}", summary.solved, summary.boards),
        or_dash(summary.cost, decimal),
        format!("{}/{}", summary.optimal, summary.boards),
        or_dash(summary.expanded, |mean| grouped(mean.round() as u64)),
        or_dash(summary.generated, |mean| grouped(mean.round() as u64)),
        or_dash(summary.branching, |factor| format!("{factor:.2}")),
        or_dash(summary.seconds, duration),
    ]
}

/// The first `names` columns are set left, and the figures after them right.
fn write_table<const N: usize>(
    f: &mut fmt::Formatter<'_>,
    heading: [&str; N],
    names: usize,
    rows: impl Iterator<Item = [String; N]>,
) -> fmt::Result {
    let rows: Vec<_> = [heading.map(String::from)].into_iter().chain(rows).collect();
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
    for row in &rows {
        let cells = row.iter().zip(widths).enumerate().map(|(column, (cell, width))| {
            let padding = " ".repeat(width - cell.chars().count());
            if column < names { format!("{cell}{padding}") } else { format!("{padding}{cell}") }
        });
        writeln!(f, "{}", cells.collect::<Vec<_>>().join("  "))?;
    }
    Ok(())
}
