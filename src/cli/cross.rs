//! `slidewise cross`: the 19-puzzle exercise's console.

use super::options::{EFFORT, GOAL, LIMITS, METRIC, SEARCH, SharedOptions};
use super::prompt::{Question, finish};
use super::{Console, Exit};
use crate::notation::loose_cells;
use crate::{Puzzle, ReadError, Settings, Shape, Solver};

/// The 19-puzzle console: read 20 numbers, print each state of a shortest solution
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct CrossArgs {
    /// The 20 numbers in any layout, or a file with them; asked for when left out
    #[arg(value_name = "BOARD")]
    board: Vec<String>,
    #[command(flatten)]
    options: SharedOptions<{ GOAL | METRIC | EFFORT | LIMITS | SEARCH }>,
    /// Print the result as solve --json does
    #[arg(long, help_heading = "Output")]
    json: bool,
}

const EXAMPLES: &str = "\
Examples:
  slidewise cross
  slidewise cross \"2 1 6 3 4 11 5 7 0 8 10 12 13 14 15 9 16 17 18 19\" --algorithm astar";

pub(super) fn run(args: CrossArgs, console: &Console) -> anyhow::Result<Exit> {
    let mut settings = args.options.settings()?;
    settings.set("shape", "cross")?.solved_puzzle()?;
    let question = Question {
        prompt: "Start State:\n",
        cells: Shape::cross().cells(),
        read: &|text| read(text, &settings),
    };
    let puzzle = question.answer(&args.board, console)?;
    let outcome = Solver::new().solve_watched(&puzzle, &settings.options, &console.watch());
    finish(&outcome, args.json, console, || {
        let mut states = outcome.boards().skip(1).enumerate();
        let gap = |index| if index == 0 { "" } else { "\n" };
        Ok(console.print(|out| {
            states.try_for_each(|(index, board)| writeln!(out, "{}{}", gap(index), board.draw()))
        })?)
    })
}

/// Here the layout means nothing, so four rows of five are a cross too, and a 21st number is never an id.
fn read(text: &str, settings: &Settings) -> Result<Puzzle, ReadError> {
    let wanted = Shape::cross().cells();
    let miscount =
        |count| Err(ReadError::new(format!("the cross takes {wanted} numbers, but there are {count}")));
    match (loose_cells(text), settings.puzzle(text)) {
        (Some(cells), Err(error)) if cells.len() == wanted => {
            let flat = settings.puzzle(&cells.join(" "));
            // Where both readings blame the same thing, point at what was typed.
            flat.map_err(|other| if other.cause() == error.cause() { error } else { other })
        }
        (Some(cells), puzzle) if cells.len() > wanted || puzzle.is_err() => miscount(cells.len()),
        (None, _) if !text.contains(|c: char| c.is_ascii_digit()) => miscount(0),
        (_, puzzle) => puzzle,
    }
}
