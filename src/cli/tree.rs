//! `slidewise tree`.

use std::ffi::OsString;

use super::options::{LIMITS, NOTATION, PUZZLE, SEARCH, Shared};
use super::{Console, Exit, input};
use crate::{Solver, Status};

/// Draw the tree that a textbook search grows
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A board, a file with one, or - for stdin
    #[arg(value_name = "BOARD|FILE|-", default_value = "-", value_hint = clap::ValueHint::FilePath)]
    board: OsString,
    #[command(flatten)]
    options: Shared<{ PUZZLE | SEARCH | LIMITS | NOTATION }>,
    /// What to print
    #[arg(long, default_value = "text")]
    format: Format,
    /// The most nodes to draw; the search itself goes on
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..))]
    draw_nodes: u32,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Svg,
    Dot,
    Json,
}

const EXAMPLES: &str = "\
Examples:
  slidewise tree EWBWBWB
  slidewise tree \"0 1 2/4 5 3/7 8 6\" --algorithm bfs --format svg > tree.svg";

pub(super) fn run(args: Args, console: &Console) -> anyhow::Result<Exit> {
    let settings = args.options.settings()?;
    let puzzle = input::puzzle(&args.board, &settings, console)?;
    let draw_nodes = args.draw_nodes as usize;
    let tree =
        Solver::new().tree(&puzzle, &settings.options, draw_nodes, settings.notation, &console.watch());
    let format = if args.json { Format::Json } else { args.format };
    let (status, reason) = (tree.outcome.status, tree.outcome.reason.as_deref().unwrap_or_default());
    match status {
        Status::Invalid => console.error(reason),
        Status::Unsolvable | Status::Limit if format != Format::Text => console.note(reason),
        _ => {}
    }
    match format {
        Format::Json => console.print_json(&tree)?,
        _ if status == Status::Invalid => {}
        Format::Text => console.print(|out| write!(out, "{tree}"))?,
        Format::Svg => console.print(|out| out.write_all(tree.to_svg().as_bytes()))?,
        Format::Dot => console.print(|out| out.write_all(tree.to_dot().as_bytes()))?,
    }
    Ok(status.into())
}
