//! `slidewise apply`.

use std::ffi::OsString;

use super::options::{NOTATION, PUZZLE, SharedOptions};
use super::{Console, Exit, input};
use crate::Notation;

/// Show the board that moves lead to, or the one that they come from
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct ApplyArgs {
    #[command(flatten)]
    input: input::BoardArg,
    /// Moves in any form that check reads; or a file with them, or - for stdin
    #[arg(value_hint = clap::ValueHint::FilePath)]
    moves: OsString,
    /// Show the board from which the moves lead to BOARD
    #[arg(long)]
    reverse: bool,
    #[command(flatten)]
    options: SharedOptions<{ PUZZLE | NOTATION }>,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
}

const EXAMPLES: &str = "\
Examples:
  slidewise apply \"1 2 3/4 5 6/7 8 0\" D2R
  slidewise apply \"1 2 3/4 5 6/7 8 0\" LU --reverse";

pub(super) fn run(args: ApplyArgs, console: &Console) -> anyhow::Result<Exit> {
    let settings = args.options.settings()?;
    let (puzzle, moves) = (
        input::puzzle(&args.input.board, &settings, console)?,
        input::solution(&args.moves, &settings, console)?,
    );
    let (notation, given) = (settings.notation, puzzle.clone());
    let play = if args.reverse { Notation::undo } else { Notation::apply };
    let Some(board) = console.unless_interrupted(move || play(notation, &given, &moves)).transpose()? else {
        return Ok(Exit::Interrupted);
    };
    match args.json {
        true => console
            .print_json(&serde_json::json!({ "board": board, "solved": puzzle.is_solved(board.tiles()) }))?,
        false => console.print(|out| writeln!(out, "{board}"))?,
    }
    Ok(Exit::Success)
}
