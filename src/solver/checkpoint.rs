//! The file in which the proofs of a batch outlive a run.
//!
//! ```text
//! slidewise checkpoint, version 1
//! {"puzzle": "…", "proof": {…}}        a line for each board
//! checksum 0123…                       XXH3-128 of all before this line
//! ```

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_128;

use super::proof::{Proof, WrittenProof};
use crate::platform::{Instant, locked, replace_file};
use crate::puzzle::Puzzle;

const HEAD: &str = "slidewise checkpoint, version ";
const VERSION: &str = "1";
/// After a write, the next is not due for this long, nor for twenty times as long as that one took.
const REST: Duration = Duration::from_secs(1);

/// Why a checkpoint cannot be used. A file that is refused is left as it is.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct CheckpointError(pub(super) String);

#[derive(Serialize, Deserialize)]
struct CheckpointLine {
    puzzle: String,
    proof: WrittenProof,
}

pub(super) struct Checkpoint {
    path: PathBuf,
    contents: Mutex<Contents>,
}

struct Contents {
    proofs: BTreeMap<String, WrittenProof>,
    due: Instant,
}

impl Checkpoint {
    /// Reads the file, which must be for just these `puzzles`, or else begins it.
    pub fn open<'a>(
        path: &Path,
        puzzles: impl Iterator<Item = &'a Puzzle> + Clone,
    ) -> Result<Self, CheckpointError> {
        let refuse = |why: &str| CheckpointError(format!("the checkpoint {} {why}", path.display()));
        let fresh: BTreeMap<_, _> =
            puzzles.clone().map(|puzzle| (name(puzzle), WrittenProof::default())).collect();
        let proofs = match path
            .metadata()
            .and_then(|file| if file.is_file() { std::fs::read(path) } else { Ok(Vec::new()) })
        {
            Ok(bytes) => parse(&bytes).map_err(refuse)?,
            Err(error) if error.kind() == ErrorKind::NotFound => fresh.clone(),
            Err(error) => return Err(refuse(&format!("cannot be read: {error}"))),
        };
        if !proofs.keys().eq(fresh.keys()) {
            return Err(refuse(
                "is for other boards, goals or rules; give those again, or name another file",
            ));
        }
        for puzzle in puzzles {
            proofs[&name(puzzle)].read(puzzle).map_err(|why| refuse(&format!("is damaged: {why}")))?;
        }
        let checkpoint =
            Self { path: path.into(), contents: Mutex::new(Contents { proofs, due: Instant::now() }) };
        // A folder that cannot be written should show now, and not after an hour's work.
        checkpoint.write().map(|()| checkpoint)
    }

    /// The proof so far for one of the puzzles.
    pub fn proof(&self, puzzle: &Puzzle) -> Proof {
        locked(&self.contents).proofs[&name(puzzle)].read(puzzle).unwrap_or_default()
    }

    /// Takes a puzzle's newer proof, and writes the file if that is due.
    pub fn update(&self, puzzle: &Puzzle, proof: Proof) -> Result<(), CheckpointError> {
        let (proof, mut contents) = (proof.written(), locked(&self.contents));
        contents.proofs.insert(name(puzzle), proof);
        let is_due = Instant::now() >= contents.due;
        drop(contents);
        if is_due { self.write() } else { Ok(()) }
    }

    pub fn write(&self) -> Result<(), CheckpointError> {
        let (mut contents, started, mut text) =
            (locked(&self.contents), Instant::now(), format!("{HEAD}{VERSION}\n"));
        for (puzzle, proof) in contents.proofs.clone() {
            text += &serde_json::to_string(&CheckpointLine { puzzle, proof }).expect("it has only text keys");
            text.push('\n');
        }
        text += &checksum_line(&text);
        let written = replace_file(&self.path, text.as_bytes());
        contents.due = Instant::now() + REST.max(started.elapsed() * 20);
        written.map_err(|error| {
            CheckpointError(format!("the checkpoint {} cannot be written: {error}", self.path.display()))
        })
    }
}

fn checksum_line(before: &str) -> String {
    format!("checksum {:032x}\n", xxh3_128(before.as_bytes()))
}

fn parse(bytes: &[u8]) -> Result<BTreeMap<String, WrittenProof>, &'static str> {
    const DAMAGED: &str = "is damaged: its checksum is wrong";
    if !bytes.starts_with(HEAD.as_bytes()) {
        return Err("is not a slidewise checkpoint; name a file that does not exist yet");
    }
    let text = str::from_utf8(bytes).map_err(|_| DAMAGED)?;
    let (before, checksum) = text.split_at(text.rfind("checksum ").ok_or(DAMAGED)?);
    let mut lines = before[HEAD.len()..].lines();
    if checksum != checksum_line(before) {
        return Err(DAMAGED);
    } else if lines.next() != Some(VERSION) {
        return Err("was written by a later release of slidewise");
    }
    let proof = |line| serde_json::from_str(line).map(|CheckpointLine { puzzle, proof }| (puzzle, proof));
    lines.map(proof).collect::<Result<_, _>>().map_err(|_| "is damaged: a line of it is no proof")
}

/// All that a proof depends on, in words.
fn name(puzzle: &Puzzle) -> String {
    let (start, rules) = (puzzle.start(), puzzle.rules());
    let goal = puzzle.goal().map(ToString::to_string).or(puzzle.partial_goal().map(ToString::to_string));
    let mut name =
        format!("{start} to {}, metric {}", goal.as_deref().unwrap_or("any order"), rules.metric.name());
    if !puzzle.tile_costs().is_unit() {
        name += &format!(", tile-cost {}", puzzle.tile_costs());
    }
    if puzzle.allows().sorting {
        name += &format!(", max-hop {}, hop-cost {:?}", rules.max_hop, rules.hop_cost).to_lowercase();
    }
    name
}
