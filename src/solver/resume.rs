//! Stopping a proof and carrying on: from a checkpoint, or in turns on the machines of a cluster.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::{Mutex, Once, PoisonError};
use std::time::Duration;

use super::checkpoint::{Checkpoint, CheckpointError};
use super::job::{Resume, Turn};
use super::proof::{Proof, WrittenProof};
use super::{Outcome, Solver};
use crate::bounds::{Progress, Watch};
use crate::options::Options;
use crate::platform::{Cores, Instant, locked};
use crate::puzzle::Puzzle;
use crate::search::Stop;

/// With the rest after a write, this keeps what a killed process loses well under a minute.
const SAVE_EVERY: Duration = Duration::from_secs(20);

impl Solver {
    /// Like [`solve_many`](Self::solve_many), and carries on from the file `checkpoint` if it exists.
    ///
    /// The proofs are saved there at least every minute, at a limit, and when `watch` cancels. The limits and the
    /// outcomes' counters are for this run alone. A file for other boards or rules, or a damaged one, is refused.
    pub fn solve_with_checkpoint(
        &self,
        boards: impl Iterator<Item = (String, Result<Puzzle, String>)>,
        options: &Options,
        checkpoint: &Path,
        watch: &Watch,
        sink: impl FnMut(Outcome) -> ControlFlow<()> + Send,
    ) -> Result<(), CheckpointError> {
        let boards: Vec<_> = boards.collect();
        let puzzles = boards.iter().filter_map(|(_, puzzle)| puzzle.as_ref().ok());
        puzzles.clone().try_for_each(|puzzle| check_resumable(puzzle, options))?;
        // Input that was cut short is not the batch that the file is for.
        if puzzles.clone().next().is_none() || watch.cancel.is_cancelled() {
            self.solve_many(boards.into_iter(), options, watch, sink);
            return Ok(());
        }
        let (file, warning) = (Checkpoint::open(checkpoint, puzzles)?, Once::new());
        let solve = |puzzle: &Puzzle, watch: &Watch, cores: &Cores| {
            let save = |proof| {
                if let Err(error) = file.update(puzzle, proof) {
                    warning.call_once(|| watch.report(Progress::Notice(error.to_string())));
                }
            };
            let (from, started) = (file.proof(puzzle), Instant::now());
            let resume = Resume { from, turn: Turn::Whole, every: SAVE_EVERY, started, save: &save };
            self.solve_on(puzzle, options, watch, cores, Some(&resume))
        };
        Self::solve_each(boards.into_iter(), options, watch, solve, sink);
        file.write()
    }

    /// For the Python package, and no part of the interface: works on the JSON `proof` for about `time`, either
    /// leading it or on one piece. Returns the proof as it is then, what this turn came to, and whether only its
    /// time ended it.
    #[doc(hidden)]
    pub fn take_turn(
        &self,
        puzzle: &Puzzle,
        options: &Options,
        watch: &Watch,
        (proof, is_piece, time): (&str, bool, Duration),
    ) -> Result<(String, Outcome, bool), CheckpointError> {
        let from = read(proof, puzzle)?;
        let (latest, turn) = (Mutex::new(from.clone()), if is_piece { Turn::Piece } else { Turn::Lead });
        let resume = Resume {
            from,
            turn,
            every: time,
            started: Instant::now(),
            save: &|proof| *locked(&latest) = proof,
        };
        let outcome =
            self.solve_on(puzzle, options, watch, &Cores::new(options.thread_count()), Some(&resume));
        let is_paused = outcome.reason == Some(Stop::Time.to_string());
        Ok((write(latest.into_inner().unwrap_or_else(PoisonError::into_inner)), outcome, is_paused))
    }

    /// For the Python package, and no part of the interface: the JSON proof in a `checkpoint` of one board, after it
    /// has been replaced by `newer`.
    #[doc(hidden)]
    pub fn exchange_proof(
        puzzle: &Puzzle,
        options: &Options,
        checkpoint: Option<&Path>,
        newer: Option<&str>,
    ) -> Result<String, CheckpointError> {
        let Some(path) = checkpoint else { return Ok(write(Proof::default())) };
        check_resumable(puzzle, options)?;
        let file = Checkpoint::open(path, std::iter::once(puzzle))?;
        if let Some(newer) = newer {
            file.update(puzzle, read(newer, puzzle)?).and_then(|()| file.write())?;
        }
        Ok(write(file.proof(puzzle)))
    }
}

fn check_resumable(puzzle: &Puzzle, options: &Options) -> Result<(), CheckpointError> {
    let refusal = if options.is_textbook() {
        "a named algorithm or heuristic, whose nodes are too many to save"
    } else if options.wants_all() {
        "--all, whose solutions are too many to save"
    } else if puzzle.allows().rigid_pieces {
        "sliding blocks, whose positions are too many to save"
    } else {
        return Ok(());
    };
    Err(CheckpointError(format!("a checkpoint is not for {refusal}")))
}

fn read(json: &str, puzzle: &Puzzle) -> Result<Proof, CheckpointError> {
    let written: WrittenProof =
        serde_json::from_str(json).map_err(|error| CheckpointError(error.to_string()))?;
    written.read(puzzle).map_err(|why| CheckpointError(format!("a proof was refused: {why}")))
}

fn write(proof: Proof) -> String {
    serde_json::to_string(&proof.written()).expect("it has only text keys")
}
