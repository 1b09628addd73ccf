//! `slidewise hop`: the hop exercise's console.

use super::options::{EFFORT, GOAL, HOP, LIMITS, SEARCH, SharedOptions};
use super::prompt::{Question, finish};
use super::{Console, Exit};
use crate::{Puzzle, ReadError, Settings, Solver};

/// The hop puzzle console: read a row such as BBBWWEW, print the path that A* finds
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct HopArgs {
    /// Black tiles, white tiles and one empty cell as B, W and E; asked for when left out
    #[arg(value_name = "STATE")]
    state: Vec<String>,
    #[command(flatten)]
    options: SharedOptions<{ GOAL | HOP | EFFORT | LIMITS | SEARCH }>,
    /// Print the result as solve --json does
    #[arg(long, help_heading = "Output")]
    json: bool,
}

const EXAMPLES: &str = "\
Examples:
  slidewise hop
  slidewise hop BBBWWWE --max-hop 3 --heuristic zero";

pub(super) fn run(args: HopArgs, console: &Console) -> anyhow::Result<Exit> {
    let mut settings = args.options.settings()?;
    settings.options.algorithm.get_or_insert_default();
    let question =
        Question { prompt: "Enter initial state: ", cells: 1, read: &|text| read(text, &settings) };
    let puzzle = question.answer(&args.state, console)?;
    let solver = Solver::new();
    let outcome = solver.solve_watched(&puzzle, &settings.options, &console.watch());
    finish(&outcome, args.json, console, || {
        let boards: Vec<_> = outcome.boards().collect();
        let estimates = solver.estimates(&puzzle, &settings.options, &boards).map_err(anyhow::Error::msg)?;
        let steps = outcome.steps.iter().flatten();
        let costs = steps.map(|step| puzzle.rules().hop_cost.of(step.from().abs_diff(step.to())));
        Ok(console.print(|out| {
            let mut total = 0;
            for ((board, h), cost) in boards.iter().zip(estimates).zip([0].into_iter().chain(costs)) {
                total += cost;
                writeln!(out, "{board} : G(n) = {total} : h(n) = {h}")?;
            }
            writeln!(out, "Total cost {total}\nNumber of states expanded = {}", outcome.expanded)
        })?)
    })
}

fn read(text: &str, settings: &Settings) -> Result<Puzzle, ReadError> {
    crate::notation::expect_hop_state(text)?;
    settings.puzzle(text)
}
