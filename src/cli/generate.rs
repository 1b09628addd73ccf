//! `slidewise generate`.

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};

use super::options::{LIMITS, PUZZLE, SharedOptions};
use super::{Console, Exit, input};
use crate::{GenerateError, Generation, Solver};

/// Make distinct solvable boards, at random or at a given distance from the goal
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct GenerateArgs {
    /// A tray of sliding blocks, whose pieces the positions have, or any board of the puzzle; a file with one, or -
    #[arg(value_name = "BOARD|FILE|-", value_hint = clap::ValueHint::FilePath)]
    board: Option<OsString>,
    /// How many boards
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// The same seed gives the same boards everywhere [default: a random one, which is reported]
    #[arg(long, value_name = "K")]
    seed: Option<u64>,
    /// The proven optimum of every board, or a range of them such as 18..22; each board then has a time limit of
    /// 60s by default
    #[arg(long, value_name = "D|A..B")]
    distance: Option<String>,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: SharedOptions<{ PUZZLE | LIMITS }>,
}

const EXAMPLES: &str = "\
Examples:
  slidewise generate --shape 4x4 --count 100 --seed 1
  slidewise generate --shape 3x3 --count 30 --seed 7 --distance 20 --goal snail
  slidewise generate HAAI/HAAI/JBBK/JNOK/P..Q --count 5 --distance 40";

pub(super) fn run(args: GenerateArgs, console: &Console) -> anyhow::Result<Exit> {
    let settings = args.options.settings()?;
    let solved = match &args.board {
        Some(board) => input::puzzle(board, &settings, console)?,
        None => settings.solved_puzzle()?,
    };
    let mut wanted = Generation::default();
    args.distance.iter().try_for_each(|distance| wanted.set_distance(distance))?;
    let seed = args.seed.unwrap_or_else(|| {
        let seed = RandomState::new().hash_one(()) % 1_000_000_000;
        console.note(format_args!("--seed {seed} gives these boards again"));
        seed
    });
    (wanted.count, wanted.seed) = (args.count, seed);
    // A bare list would be solved towards the default goal, so any other goal travels with the boards.
    let default_goal = solved.shape().default_goal().map(|goal| goal.on(solved.shape())).transpose()?;
    let other_goal =
        solved.goal_text().filter(|_| solved.goal().is_none_or(|goal| Some(goal) != default_goal.as_ref()));

    let solver = Solver::new();
    let boards = match solver.generate(&solved, &wanted, &settings.options, &console.watch()) {
        Ok(boards) => boards,
        Err(error) => return Ok(give_up(&error, console)),
    };
    if other_goal.is_some() && !args.json {
        console.print(|out| writeln!(out, "board\tgoal"))?;
    }
    for board in boards {
        let board = match board {
            Ok(board) => board,
            Err(error) => return Ok(give_up(&error, console)),
        };
        console.bar.next_board();
        match &other_goal {
            _ if args.json => {
                console.print_json(&serde_json::json!({ "board": board, "goal": solved.goal_text() }))?
            }
            Some(goal) => console.print(|out| writeln!(out, "{board}\t{goal}"))?,
            None => console.print(|out| writeln!(out, "{board}"))?,
        }
    }
    Ok(Exit::Success)
}

fn give_up(error: &GenerateError, console: &Console) -> Exit {
    console.error(error);
    match error {
        GenerateError::TooFew { .. } => Exit::Invalid,
        GenerateError::Limit { .. } => Exit::Limit,
    }
}
