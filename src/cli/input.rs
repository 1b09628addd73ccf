//! What an argument stands for: stdin, a file, or itself.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Cursor, ErrorKind, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, bail};

use super::Console;
use super::stream::Stream;
use crate::notation::quoted;
use crate::search::Cancel;
use crate::solver::LONE_ID;
use crate::{Entry, Puzzle, ReadError, Settings};

type Source = Box<dyn Read + Send>;

// A doc comment here would replace the summary of each command that has this argument.
#[derive(clap::Args)]
pub(super) struct BoardsArg {
    /// Boards, files of boards, or - for stdin, which is also the default
    #[arg(value_name = "BOARD|FILE|-", value_hint = clap::ValueHint::FilePath)]
    pub boards: Vec<OsString>,
}

#[derive(clap::Args)]
pub(super) struct BoardArg {
    /// A board, or a file with one
    #[arg(value_hint = clap::ValueHint::FilePath)]
    pub board: OsString,
}

/// The boards in `arguments`, one after another; those of stdin when there is no argument.
pub(super) fn entries<'a>(
    arguments: &[OsString],
    settings: &'a Settings,
    console: &'a Console,
) -> impl Iterator<Item = Entry> + Send + 'a {
    let arguments = match arguments {
        [] => vec!["-".into()],
        [_, _, ..] if is_unquoted_board(arguments, settings) => vec![arguments.join(OsStr::new(" "))],
        _ => arguments.to_vec(),
    };
    let stop = console.stop_switch();
    let all = arguments
        .into_iter()
        .zip(1..)
        .flat_map(|(argument, place)| entries_of(&argument, place, settings, console))
        .inspect(|entry| tell_notices(entry, console));
    // A stop cuts the input short, and what came before the cut is not a board.
    all.take_while(move |_| !stop.is_cancelled())
}

/// The one board in `argument`.
pub(super) fn puzzle(argument: &OsStr, settings: &Settings, console: &Console) -> Result<Puzzle, ReadError> {
    let entry = Entry::only(entries_of(argument, 1, settings, console))?;
    tell_notices(&entry, console);
    entry.puzzle
}

fn tell_notices(entry: &Entry, console: &Console) {
    let name = if entry.id == LONE_ID { String::new() } else { format!("{}: ", entry.id) };
    entry.notices.iter().for_each(|notice| console.note(format_args!("{name}{notice}")));
}

/// The text of a solution. Reading it takes several times its size, so its length is held to the memory limit.
pub(super) fn solution(argument: &OsStr, settings: &Settings, console: &Console) -> anyhow::Result<String> {
    let longest = (settings.options.working_memory() / 8).clamp(1 << 20, 64 << 20);
    text(argument, longest as usize, console.stop_switch())
}

/// The text of the file that `argument` names, of stdin for `-`, or else of `argument` itself.
pub(super) fn text(argument: &OsStr, limit: usize, stop: Cancel) -> anyhow::Result<String> {
    let name = argument.to_string_lossy();
    let Some(source) = open(argument, stop) else { return Ok(name.into_owned()) };
    let mut source = source.with_context(|| format!("cannot read {name}"))?.take(limit as u64 + 1);
    let mut bytes = Vec::new();
    while let Err(error) = source.read_to_end(&mut bytes) {
        if error.kind() != ErrorKind::TimedOut {
            bail!("cannot read {name}: {error}");
        }
    }
    if bytes.len() > limit {
        bail!("{name} has more than {} MiB of text, which is the limit", limit >> 20);
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// `None` if `argument` names no file.
fn open(argument: &OsStr, stop: Cancel) -> Option<io::Result<Source>> {
    if argument == "-" {
        return Some(Ok(Box::new(Stream::stdin(stop))));
    }
    let path = Path::new(argument).to_path_buf();
    Some(match path.metadata() {
        Ok(file) if file.is_dir() => Err(io::Error::other("it is a folder")),
        Ok(file) if file.is_file() => File::open(path).map(|file| Box::new(file) as Source),
        Ok(_) => Ok(Box::new(Stream::new(|| File::open(path), stop))),
        Err(error) if looks_like_path(&path) => Err(error),
        Err(_) => return None,
    })
}

pub(super) fn looks_like_path(path: &Path) -> bool {
    let is_name = |part: &str| part.len() > 1 && part.bytes().all(|byte| byte.is_ascii_alphabetic());
    let is_lower_name =
        |part: &OsStr| part.to_str().is_some_and(|part| is_name(part) && part == part.to_lowercase());
    path.as_os_str()
        .to_str()
        .is_none_or(|text| !text.contains(['\n', ',', '#']) && text.matches(' ').count() < 3)
        && (path.extension().is_some_and(is_lower_name) || path.has_root() && path.iter().any(is_lower_name))
}

/// Whether the shell has cut one board into words, as in `solve 1 2 3/4 0 5/7 8 6`.
fn is_unquoted_board(arguments: &[OsString], settings: &Settings) -> bool {
    let is_word =
        |argument: &OsString| !argument.to_string_lossy().contains(' ') && !Path::new(argument).exists();
    let is_cell = |argument: &OsString| argument.len() <= 2 && argument != "-";
    let is_board =
        |argument: &OsString| argument.len() > 1 && settings.puzzle(&argument.to_string_lossy()).is_ok();
    arguments.iter().all(is_word)
        && arguments.iter().filter(|argument| is_cell(argument)).count() >= 2
        && !arguments.iter().all(is_board)
}

fn entries_of(
    argument: &OsStr,
    place: usize,
    settings: &Settings,
    console: &Console,
) -> Box<dyn Iterator<Item = Entry> + Send> {
    let name = argument.to_string_lossy();
    if name == "-" && io::stdin().is_terminal() {
        console.note("reading boards from the keyboard, such as 1 2 3/4 0 5/7 8 6; Ctrl-D ends");
    }
    match open(argument, console.stop_switch()) {
        Some(Ok(source)) => Box::new(settings.reader(source, if name == "-" { "stdin" } else { &name })),
        Some(Err(error)) => {
            let shown = if name.len() > 200 { quoted(&name) } else { name.to_string() };
            let error = ReadError::new(format!("cannot read {shown}: {error}"));
            Box::new(std::iter::once(Entry::failed(format!("arg:{place}"), error)))
        }
        None => {
            let id = format!("arg:{place}");
            let entries = settings.reader(Cursor::new(name.into_owned()), &id).enumerate();
            Box::new(entries.map(move |(index, mut entry)| {
                if index == 0 && !entry.has_own_id {
                    entry.id.clone_from(&id);
                }
                entry
            }))
        }
    }
}
