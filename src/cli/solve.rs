//! `slidewise solve`.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::mpsc;

use super::options::{EFFORT, LIMITS, NOTATION, PUZZLE, SEARCH, SOLUTIONS, SharedOptions};
use super::report::{Assumed, OutcomePrinter, Show};
use super::{Console, Exit, input};
use crate::{Outcome, Solver, Status};

/// Find the shortest solution to each board
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct SolveArgs {
    #[command(flatten)]
    input: input::BoardsArg,
    #[command(flatten)]
    options: SharedOptions<{ PUZZLE | EFFORT | SOLUTIONS | LIMITS | SEARCH | NOTATION }>,
    /// Save the proofs' progress in this file, and carry on from it if it exists
    #[arg(long, value_name = "FILE", help_heading = "Effort and limits")]
    checkpoint: Option<PathBuf>,
    /// Show only the moves, or also the boards [default: boards when the solution is short]
    #[arg(long, value_name = "WHAT")]
    show: Option<Show>,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

const EXAMPLES: &str = "\
Examples:
  slidewise solve \"0 8 6/2 7 5/1 3 4\"
  slidewise solve 812043765 --goal snail --algorithm astar --heuristic misplaced
  slidewise solve boards.csv --time-limit 2s --json";

pub(super) fn run(args: SolveArgs, console: &Console) -> anyhow::Result<Exit> {
    let settings = args.options.settings()?;
    // Outcomes come back in input order, so what the reader knew of each board can travel beside the solver.
    let (notes, noted) = mpsc::channel();
    let boards = input::entries(&args.input.boards, &settings, console).map(move |entry| {
        let assumed = Assumed::from(&entry);
        let _receiver_outlives_the_batch = notes.send((assumed, entry.puzzle.as_ref().err().cloned()));
        (entry.id, entry.puzzle.map_err(|error| error.to_string()))
    });

    let notation = args.options.has("notation").then_some(settings.notation);
    let mut printer = OutcomePrinter::new(console, notation, args.show, args.input.boards.len() > 1);
    let (mut exit, mut written) = (Exit::Success, Ok(()));
    let (worst, failure) = (&mut exit, &mut written);
    let (solver, watch) = (Solver::new(), console.watch());
    let sink = move |outcome: Outcome| {
        let (assumed, unreadable) = noted.try_recv().unwrap_or_default();
        *worst = Exit::from(outcome.status).max(*worst);
        console.bar.next_board();
        if outcome.status == Status::Invalid {
            printer.complain(&outcome, unreadable.as_ref());
        }
        *failure = match outcome.status {
            _ if args.json => console.print_json(&outcome),
            Status::Invalid => Ok(()),
            _ => printer.print(&outcome, assumed),
        };
        if failure.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    match &args.checkpoint {
        Some(file) => solver.solve_with_checkpoint(boards, &settings.options, file, &watch, sink)?,
        None => solver.solve_many(boards, &settings.options, &watch, sink),
    }
    written?;
    Ok(exit)
}
