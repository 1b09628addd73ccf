//! An audit for a terminal.

use std::fmt;

use super::verdict::{Audit, Counterexample, Inconsistency, Tightness};
use crate::explain::words::{counted, decimal, describe, grouped, indented};
use crate::notation::Notation;
use crate::puzzle::abridged;

const PLOT_ROWS: usize = 12;
const PLOT_COLUMNS: usize = 64;

impl fmt::Display for Audit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text(Notation::default()).fmt(f)
    }
}

impl Audit {
    /// The report, with the counterexample's moves in `notation`.
    pub fn text(&self, notation: Notation) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            writeln!(f, "Audit of {} on {}", self.heuristic, describe(&self.puzzle))?;
            self.write_extent(f)?;
            let pass = if self.exhaustive { "yes, proven" } else { "no fault found; not proven" };
            match &self.counterexample {
                Some(counterexample) => self.write_counterexample(f, counterexample, notation)?,
                None => writeln!(f, "\nAdmissible: {pass}.")?,
            }
            match &self.inconsistency {
                Some(inconsistency) => write_inconsistency(f, inconsistency)?,
                None if self.counterexample.as_ref().is_some_and(|state| state.optimum == 0) => {
                    writeln!(f, "Consistent across moves: {pass}. But the estimate is not 0 at the goal.")?;
                }
                None => writeln!(f, "Consistent: {pass}.")?,
            }
            write_tightness(f, &self.tightness)
        })
    }

    fn write_extent(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (states, moves) = (counted(self.states, "state"), counted(self.moves, "move"));
        if self.exhaustive {
            return writeln!(
                f,
                "Checked all {states} that can reach the goal, and all {moves} between them."
            );
        }
        writeln!(f, "Checked {states} and {moves}, which is not all of them: a pass is evidence only.")?;
        if let Some(radius) = self.radius {
            let sampled = counted(self.sampled, "optimally solved board");
            writeln!(f, "They include every state within {radius} of the goal, and the paths of {sampled}.")?;
        }
        self.reason.iter().try_for_each(|reason| writeln!(f, "The audit stopped early: {reason}."))
    }

    fn write_counterexample(
        &self,
        f: &mut fmt::Formatter<'_>,
        state: &Counterexample,
        notation: Notation,
    ) -> fmt::Result {
        let Counterexample { board, h, optimum, steps } = state;
        let how_many = grouped(self.overestimated);
        writeln!(
            f,
            "\nAdmissible: no. It is too high on {how_many} of the states. The nearest to the goal:\n"
        )?;
        writeln!(f, "{}\n", indented(board))?;
        let h = exact(*h, (*optimum).into());
        if steps.is_empty() {
            return writeln!(f, "  h = {h}, but this board is solved.\n");
        }
        writeln!(f, "  h = {h}, but this path costs {optimum}:")?;
        if self.puzzle.kind().is_one_word() {
            let mut tiles = board.tiles().to_vec();
            write!(f, "  {board}")?;
            for &step in steps {
                self.puzzle.take_step(&mut tiles, step);
                write!(f, " → {}", board.rearranged(&tiles[..]))?;
            }
            return writeln!(f, "\n");
        }
        writeln!(
            f,
            "  {} from {}\n",
            notation.write(&self.puzzle.starting_from(board.tiles()), steps),
            abridged(board)
        )
    }
}

/// `number` with enough decimals to tell it from `rival`.
fn exact(number: f64, rival: f64) -> String {
    if (number - rival).abs() < 0.02 { number.to_string() } else { decimal(number) }
}

fn write_inconsistency(f: &mut fmt::Formatter<'_>, fall: &Inconsistency) -> fmt::Result {
    let Inconsistency { from, to, h_from, h_to, cost } = fall;
    let (h_from, h_to) = (exact(*h_from, h_to + f64::from(*cost)), exact(*h_to, h_from - f64::from(*cost)));
    writeln!(f, "Consistent: no. This move costs {cost}, but h falls from {h_from} to {h_to}:\n")?;
    let (from, to) = (indented(from), to.draw());
    let width = from.lines().map(str::len).max().unwrap_or(0);
    for (row, (before, after)) in from.lines().zip(to.lines()).enumerate() {
        writeln!(f, "{before:width$}  {}  {after}", if row == 0 { "→" } else { " " })?;
    }
    Ok(())
}

fn write_tightness(f: &mut fmt::Formatter<'_>, levels: &[Tightness]) -> fmt::Result {
    let Some(farthest) = levels.last().map(|level| level.distance as usize).filter(|&far| far > 0) else {
        return Ok(());
    };
    let total =
        |of: fn(&Tightness) -> f64| levels.iter().map(|level| of(level) * level.states as f64).sum::<f64>();
    let share = 100.0 * total(|level| level.mean) / total(|level| level.distance.into());
    writeln!(f, "\nTightness: on average the estimate is {}% of the true distance.", decimal(share.round()))?;
    writeln!(f, "Estimate against true distance (o mean, | range, . exact):\n")?;

    let highest = levels.iter().map(|level| level.max).fold(farthest as f64, f64::max);
    let (rows, columns) = (PLOT_ROWS.min(highest.ceil() as usize), PLOT_COLUMNS.min(2 * farthest));
    let row_of = |estimate: f64| (estimate / highest * rows as f64).round() as usize;
    let mut plot = vec![vec![' '; columns + 1]; rows + 1];
    for level in levels {
        let column = level.distance as usize * columns / farthest;
        plot[row_of(level.distance.into())][column] = '.';
        (row_of(level.min)..=row_of(level.max)).for_each(|row| plot[row][column] = '|');
        plot[row_of(level.mean)][column] = 'o';
    }
    let top = decimal(highest);
    let margin = top.len() + 2;
    for (row, marks) in plot.iter().enumerate().rev() {
        let label = if row == rows {
            &top
        } else if row == 0 {
            "0"
        } else {
            ""
        };
        writeln!(f, "{}", format!("{label:>margin$} │{}", String::from_iter(marks)).trim_end())?;
    }
    writeln!(f, "{:margin$} └{}", "", "─".repeat(columns + 1))?;
    writeln!(f, "{:margin$}  0{farthest:>columns$}", "")
}
