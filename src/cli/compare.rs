//! `slidewise compare`.

use super::options::{EFFORT, HEURISTIC, LIMITS, ORDER, PUZZLE, SharedOptions};
use super::{Console, Exit, input};
use crate::explain::{Comparison, Contender};
use crate::{Outcome, Solver, Status};

/// Run several searches on the same boards, and set their cost, work and time side by side
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct CompareArgs {
    #[command(flatten)]
    input: input::BoardsArg,
    /// A search to run, such as bfs or astar:misplaced, or auto for what solve does unasked; repeat it for each
    #[arg(long, value_name = "ALGORITHM[:HEURISTIC]", required = true)]
    with: Vec<Contender>,
    #[command(flatten)]
    options: SharedOptions<{ PUZZLE | HEURISTIC | ORDER | EFFORT | LIMITS }>,
    /// A table, one CSV row for each search on each board, or a chart of the means
    #[arg(long, default_value = "text", help_heading = "Output")]
    format: CompareFormat,
    /// Print each result as solve --json does
    #[arg(long, conflicts_with = "format", help_heading = "Output")]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum CompareFormat {
    Text,
    Csv,
    Svg,
}

/// A long batch is printed in parts that take about this many bytes, at about that many a row besides its board.
const MOST_HELD: usize = 1 << 20;
const ROW_BYTES: usize = 1000;

const EXAMPLES: &str = "\
Examples:
  slidewise compare \"0 8 6/2 7 5/1 3 4\" --with bfs --with greedy:misplaced --time-limit 2000ms
  slidewise compare boards.txt --with astar:manhattan --with astar:pdb --format svg > chart.svg";

pub(super) fn run(args: CompareArgs, console: &Console) -> anyhow::Result<Exit> {
    let settings = args.options.settings()?;
    let (solver, watch) = (Solver::new(), console.watch());
    let mut comparison = Comparison::new(args.with.clone());
    let mut exit = Exit::Success;
    let mut deliver = |outcome: Outcome| {
        exit = exit.max(outcome.status.into());
        console.bar.next_board();
        if outcome.status == Status::Invalid {
            console.error(format_args!("{}: {}", outcome.id, outcome.reason.as_deref().unwrap_or_default()));
        }
        if args.json { console.print_json(&outcome) } else { Ok(()) }
    };
    let (mut has_valid, mut has_printed, mut held) = (false, false, 0);
    let mut print_rows = |comparison: &mut Comparison| {
        let is_first = !std::mem::replace(&mut has_printed, true);
        console.print(|out| match args.format {
            _ if args.json => Ok(()),
            CompareFormat::Text => write!(out, "{}{}", if is_first { "" } else { "\n" }, comparison.rows()),
            CompareFormat::Csv => out.write_all(comparison.csv_rows(is_first).as_bytes()),
            CompareFormat::Svg => Ok(()),
        })?;
        comparison.forget_trials();
        std::io::Result::Ok(())
    };
    for entry in input::entries(&args.input.boards, &settings, console) {
        if held > MOST_HELD {
            print_rows(&mut comparison)?;
            held = 0;
        }
        match entry.puzzle {
            Ok(puzzle) => {
                solver
                    .compare(&entry.id, &puzzle, &mut comparison, &settings.options, &watch)
                    .try_for_each(&mut deliver)?;
            }
            Err(error) => {
                let outcome = Outcome { id: entry.id, ..Outcome::invalid(error) };
                (0..args.with.len()).for_each(|contender| comparison.record(contender, &outcome));
                deliver(outcome)?;
            }
        }
        for trial in comparison.trials().iter().rev().take(args.with.len()) {
            has_valid |= trial.status != Status::Invalid;
            held += ROW_BYTES + trial.id.len() + trial.board.as_ref().map_or(0, String::len);
        }
    }
    if has_valid && !args.json {
        print_rows(&mut comparison)?;
        match args.format {
            CompareFormat::Text => console.print(|out| write!(out, "{}", comparison.means()))?,
            CompareFormat::Csv => {}
            CompareFormat::Svg => console.print(|out| out.write_all(comparison.to_svg().as_bytes()))?,
        }
    }
    Ok(exit)
}
