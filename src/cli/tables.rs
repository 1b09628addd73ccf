//! `slidewise tables`.

use anyhow::Context;

use super::options::{LIMITS, PUZZLE, SharedOptions};
use super::{Console, Exit};
use crate::Solver;
use crate::heuristic::Fault;
use crate::options::{Options, cache_folder, cache_in};
use crate::platform::Cores;
use crate::search::Stop;
use crate::store::{TableFile, verify};

/// List, build, verify or clear the cached pattern databases
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct TablesArgs {
    #[command(subcommand)]
    action: TablesAction,
    /// Print one JSON object a line for each table
    #[arg(long, global = true)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum TablesAction {
    /// List the tables in the cache, least recently used first
    #[command(after_help = "Example:\n  slidewise tables list")]
    List,
    /// Build the strongest tables for a shape and goal that fit --max-memory
    #[command(after_help = "Example:\n  slidewise tables build --shape cross --max-memory 4G")]
    Build(Box<BuildArgs>),
    /// Check every entry of every table, which takes as long as building them; exits 1 if one is damaged
    #[command(after_help = "Example:\n  slidewise tables verify")]
    Verify,
    /// Remove slidewise's own files from the cache
    #[command(after_help = "Example:\n  slidewise tables clear")]
    Clear,
}

#[derive(clap::Args)]
struct BuildArgs {
    #[command(flatten)]
    options: SharedOptions<{ PUZZLE | LIMITS }>,
}

const EXAMPLES: &str = "\
Examples:
  slidewise tables build --shape 4x4 --max-memory 2G
  slidewise tables list

SLIDEWISE_CACHE names the cache folder, and SLIDEWISE_CACHE_LIMIT caps its size (default 16G).";

#[derive(serde::Serialize)]
struct TableLine {
    file: String,
    bytes: u64,
    holds: Option<String>,
    fault: Option<String>,
}

pub(super) fn run(args: TablesArgs, console: &Console) -> anyhow::Result<Exit> {
    let cache = cache_in(cache_folder());
    let folder = cache.folder().context("there is no cache folder; set SLIDEWISE_CACHE")?.display();
    let (files, verb) = match &args.action {
        TablesAction::Build(build_args) => return build(build_args, args.json, console),
        TablesAction::List => (cache.files(), "in"),
        TablesAction::Verify => (cache.files(), "checked in"),
        TablesAction::Clear => (cache.shrink_to(0), "removed from"),
    };
    let files = files.with_context(|| format!("cannot use the cache {folder}"))?;
    let mut damaged = 0;
    for file in files.iter().take_while(|_| !console.is_interrupted()) {
        let line = match line(file, &args, console) {
            Ok(line) => line,
            Err(stop) => {
                console.error(format_args!("{} was not verified: {stop}", file.path.display()));
                return Ok(Exit::Limit);
            }
        };
        damaged += usize::from(line.fault.is_some());
        if args.json {
            console.print_json(&line)?;
        } else if let Some(text) =
            line.fault.map(|fault| format!("damaged: {}: {fault}", line.file)).or(line.holds)
        {
            console.print(|out| writeln!(out, "{:>9}  {text}", size(line.bytes)))?;
        }
    }
    if !args.json {
        let (count, bytes) = (files.len(), size(files.iter().map(|file| file.bytes).sum()));
        let tables = if count == 1 { "table" } else { "tables" };
        let faults = if damaged > 0 {
            format!("; {damaged} damaged, to be rebuilt when needed")
        } else {
            String::new()
        };
        console.print(|out| writeln!(out, "{count} {tables}, {bytes}, {verb} {folder}{faults}"))?;
    }
    Ok(if damaged > 0 && matches!(args.action, TablesAction::Verify) {
        Exit::Negative
    } else {
        Exit::Success
    })
}

fn line(file: &TableFile, args: &TablesArgs, console: &Console) -> Result<TableLine, Stop> {
    let holds = match &args.action {
        TablesAction::Clear => Ok(None),
        TablesAction::Verify => {
            let (options, watch) = (Options::default(), console.watch());
            let cores = Cores::new(options.thread_count());
            verify(&file.path, &options.limits(&watch), &cores)?.and_then(|()| file.key()).map(Some)
        }
        _ => file.key().map(Some),
    };
    let fault = holds.as_ref().err().map(ToString::to_string);
    Ok(TableLine {
        file: file.path.display().to_string(),
        bytes: file.bytes,
        holds: holds.unwrap_or(None),
        fault,
    })
}

fn build(args: &BuildArgs, json: bool, console: &Console) -> anyhow::Result<Exit> {
    let settings = args.options.settings()?;
    let (puzzle, started) = (settings.solved_puzzle()?, std::time::Instant::now());
    let (heuristic, bytes) = match Solver::new().build_tables(&puzzle, &settings.options, &console.watch()) {
        Ok(built) => built,
        Err(Fault::Invalid(reason)) => anyhow::bail!(reason),
        Err(Fault::Stopped(_, reason)) => {
            console.error(format_args!("{reason}; the tables finished so far are kept"));
            return Ok(Exit::Limit);
        }
    };
    let seconds = started.elapsed().as_secs_f64();
    if json {
        console
            .print_json(&serde_json::json!({ "heuristic": heuristic, "bytes": bytes, "seconds": seconds }))?;
    } else {
        let (shape, time) = (puzzle.shape(), super::verdict::duration(seconds));
        console.print(|out| {
            writeln!(out, "Tables for {shape}: {}, ready in {time}\n{heuristic}", size(bytes))
        })?;
    }
    Ok(Exit::Success)
}

fn size(bytes: u64) -> String {
    indicatif::HumanBytes(bytes).to_string()
}
