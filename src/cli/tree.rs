//! `slidewise tree`.

use std::fmt::Display;

use anyhow::bail;

use super::options::{LIMITS, NOTATION, PUZZLE, SEARCH, SharedOptions};
use super::{Console, Exit, input};
use crate::explain::escape::for_terminal;
use crate::explain::{Tree, TreeLayout};
use crate::{Outcome, Solver, Status};

/// The nodes drawn by default, and in the two forms that are meant to show a whole search.
const FEW_NODES: u32 = 200;
const MANY_NODES: u32 = 1000;

/// A picture takes many times longer to write than text does.
const CELLS_DRAWN_WHEN_TIME_IS_UP: usize = 90_000;

/// Draw the tree that a textbook search grows
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct TreeArgs {
    #[command(flatten)]
    input: input::BoardsArg,
    #[command(flatten)]
    options: SharedOptions<{ PUZZLE | SEARCH | LIMITS | NOTATION }>,
    /// What to print; trace is the table of open and closed lists [default: text, or svg with --layout]
    #[arg(long)]
    format: Option<TreeFormat>,
    /// How a picture is arranged: wide, or page to fit a sheet of paper [default: wide]
    #[arg(long, value_name = "LAYOUT", conflicts_with = "json")]
    layout: Option<TreeLayout>,
    /// The most nodes to draw; the search itself goes on [default: 200, or 1000 on a page and in a trace]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    draw_nodes: Option<u32>,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum TreeFormat {
    Text,
    Svg,
    Dot,
    Json,
    Trace,
}

const EXAMPLES: &str = "\
Examples:
  slidewise tree EWBWBWB
  slidewise tree EWBWBWB --format trace
  slidewise tree BBBWWEW --format svg --layout page > tree.svg
  slidewise tree \"0 1 2/4 5 3/7 8 6\" --algorithm bfs --format svg > tree.svg";

pub(super) fn run(args: TreeArgs, console: &Console) -> anyhow::Result<Exit> {
    use TreeFormat::*;
    let settings = args.options.settings()?;
    let format = match (args.format, args.layout) {
        _ if args.json => Json,
        (None | Some(Svg), Some(_)) => Svg,
        (Some(_), Some(_)) => bail!("--layout arranges a picture, so it needs --format svg"),
        (format, None) => format.unwrap_or(Text),
    };
    let shows_whole = format == Trace || args.layout == Some(TreeLayout::Page);
    let draw_nodes = args.draw_nodes.unwrap_or(if shows_whole { MANY_NODES } else { FEW_NODES }) as usize;
    let (solver, watch, mut options) = (Solver::new(), console.watch(), settings.options.clone());
    let mut printer =
        TreePrinter { console, format, is_batch: false, has_printed: false, exit: Exit::Success };

    // One picture holds all trees, so they are kept until its size is known, in up to half of the memory.
    let (mut pictures, mut held, memory) = (Vec::new(), 0, options.working_memory());
    let mut entries = input::entries(&args.input.boards, &settings, console).peekable();
    while let Some(entry) = entries.next() {
        if held > memory / 2 {
            console.note("the memory limit was reached, so the picture leaves out the later boards");
            printer.exit = printer.exit.max(Exit::Limit);
            break;
        }
        printer.is_batch = printer.is_batch || entries.peek().is_some();
        let mut tree = match entry.puzzle {
            Err(error) if !printer.is_batch => return Err(error.into()),
            Err(error) => Tree::bare(Outcome::invalid(error)),
            Ok(puzzle) if format == Trace => {
                let trace = solver.trace(&puzzle, &options, draw_nodes, &watch);
                if printer.accepts(&entry.id, trace.outcome()) {
                    printer.print(&entry.id, &trace)?;
                }
                continue;
            }
            Ok(puzzle) => solver.tree(&puzzle, &options, draw_nodes, settings.notation, &watch),
        };
        tree.outcome.id = entry.id;
        if matches!(format, Svg | Dot) {
            tree.cut_if_time_is_up(CELLS_DRAWN_WHEN_TIME_IS_UP);
        }
        let is_valid = printer.accepts(&tree.outcome.id, &tree.outcome);
        match format {
            Json => console.print_json(&tree)?,
            _ if !is_valid => {}
            Text | Trace => printer.print(&tree.outcome.id, &tree)?,
            Dot => console.print(|out| write!(out, "{}", tree.dot()))?,
            Svg => {
                held += tree.bytes();
                options.max_memory = Some(memory.saturating_sub(held));
                pictures.push(tree);
            }
        }
    }
    if !pictures.is_empty() {
        let picture = Tree::svg_of_all(&pictures, args.layout.unwrap_or_default());
        console.print(|out| write!(out, "{picture}"))?;
    }
    Ok(printer.exit)
}

struct TreePrinter<'a> {
    console: &'a Console,
    format: TreeFormat,
    is_batch: bool,
    has_printed: bool,
    exit: Exit,
}

impl TreePrinter<'_> {
    /// Says on stderr what the output would not, and whether there is a search to show.
    fn accepts(&mut self, id: &str, outcome: &Outcome) -> bool {
        self.exit = self.exit.max(outcome.status.into());
        self.console.bar.next_board();
        let name = if self.is_batch { format!("{id}: ") } else { String::new() };
        let reason = name + outcome.reason.as_deref().unwrap_or_default();
        let is_text = matches!(self.format, TreeFormat::Text | TreeFormat::Trace);
        match outcome.status {
            Status::Invalid => self.console.error(reason),
            Status::Unsolvable | Status::Limit if !is_text => self.console.note(reason),
            _ => {}
        }
        outcome.status != Status::Invalid
    }

    fn print(&mut self, id: &str, text: &dyn Display) -> std::io::Result<()> {
        let gap = if std::mem::replace(&mut self.has_printed, true) { "\n" } else { "" };
        self.console.print(|out| match self.is_batch {
            true => write!(out, "{gap}{}\n{text}", for_terminal(id)),
            false => write!(out, "{text}"),
        })
    }
}
