//! `slidewise audit`.

use std::ffi::OsString;

use super::options::{HEURISTIC, LIMITS, NOTATION, PUZZLE, SharedOptions};
use super::{Console, Exit, input};
use crate::Solver;
use crate::explain::{AuditError, Sampling};

/// Prove or refute that a heuristic is admissible and consistent
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct AuditArgs {
    /// Any board of the puzzle, a file with one, or - for stdin; --shape alone will do too
    #[arg(value_name = "BOARD|FILE|-", value_hint = clap::ValueHint::FilePath)]
    board: Option<OsString>,
    /// How many boards to try to solve when there are too many states to check them all
    #[arg(long, value_name = "N", default_value_t = Sampling::default().samples)]
    samples: u32,
    /// The seed of that sample
    #[arg(long, value_name = "K", default_value_t = Sampling::default().seed)]
    seed: u64,
    #[command(flatten)]
    options: SharedOptions<{ HEURISTIC | PUZZLE | LIMITS | NOTATION }>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

const EXAMPLES: &str = "\
Examples:
  slidewise audit EWBWBWB --heuristic inversions
  slidewise audit --shape 3x3 --heuristic \"manhattan + misplaced\"
  slidewise audit --shape 3x3 --heuristic-command \"java Misplaced.java\"";

pub(super) fn run(args: AuditArgs, console: &Console) -> anyhow::Result<Exit> {
    let settings = args.options.settings()?;
    let puzzle = match args.board {
        None if settings.shape.is_some() => settings.solved_puzzle()?,
        board => input::puzzle(&board.unwrap_or("-".into()), &settings, console)?,
    };
    let sampling = Sampling { samples: args.samples, seed: args.seed };
    let audit = match Solver::new().audit(&puzzle, &settings.options, sampling, &console.watch()) {
        Err(AuditError::Limit(reason)) => {
            console.error(reason);
            return Ok(Exit::Limit);
        }
        audit => audit?,
    };
    match args.json {
        true => console.print_json(&audit)?,
        false => console.print(|out| write!(out, "{}", audit.text(settings.notation)))?,
    }
    // Where no proof is to be had, less evidence is still the answer.
    let is_unanswered = audit.states == 0 || (audit.enumerable && !audit.exhaustive);
    Ok(match audit.is_refuted() {
        true => Exit::Negative,
        false if is_unanswered => Exit::Limit,
        false => Exit::Success,
    })
}
